//! Runs the program on an X server of its own, and works it with `xdotool`.
//!
//! After every frame, the window writes a *report* of its state into a file, as lines of a name and a value. The
//! report also gives the screen position of each cell and button, under names such as `cell Aa1` and `button Help`.
//! Frames are slow without a graphics card, so the tests wait for the report to change, and never for a fixed time.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// How long a test waits before it fails. Only a hang takes this long, however slow the machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(180);

const POLL_INTERVAL: Duration = Duration::from_millis(30);

/// The window counts as resting once it has drawn no frame for this long.
const REST_DURATION: Duration = Duration::from_secs(3);

/// The first lines of a report describe the game. The rest are screen positions, which a failure need not show.
const REPORT_LINES_SHOWN: usize = 12;

/// The values of a report, by name.
type Report = HashMap<String, String>;

/// Returns a command that runs the program with `home` as its data folder.
pub(crate) fn program(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_raumschach"));
    command.env("RAUMSCHACH_HOME", home).env_remove("WAYLAND_DISPLAY").env_remove("RAUMSCHACH_REPORT");
    command
}

/// A child process that is killed when it is dropped.
pub(crate) struct Process {
    pub child: Child,
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the process has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// An X server with an empty data folder, on which the program's window can be opened.
pub(crate) struct Desktop {
    /// This comes before the server, so that it is dropped first.
    window: Option<Process>,
    _server: Process,
    /// The value of `DISPLAY` for this server.
    display: String,
    /// The program's data folder.
    pub home: TempDir,
    /// Further environment variables for the program.
    pub environment: Vec<(&'static str, PathBuf)>,
}

impl Desktop {
    pub(crate) fn new() -> Desktop {
        // With `-displayfd 1`, the server picks a free display and prints its number when it is ready.
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]);
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process { child: command.spawn().expect("Xvfb") };

        let server_output = BufReader::new(server.child.stdout.take().unwrap());
        let display_number = server_output.lines().next().unwrap().unwrap();
        Desktop {
            window: None,
            _server: server,
            display: format!(":{display_number}"),
            home: tempfile::tempdir().unwrap(),
            environment: Vec::new(),
        }
    }

    /// Returns a command that runs the program on this desktop.
    pub(crate) fn command(&self) -> Command {
        let mut command = program(self.home.path());
        command.env("DISPLAY", &self.display).envs(self.environment.clone());
        command
    }

    /// Kills any open window, starts the program with these arguments, and waits until it shows its panels.
    pub(crate) fn open(&mut self, arguments: &[&str]) {
        self.window = None;
        // There is no old report at the first start.
        let _ = std::fs::remove_file(self.report_path());

        let errors = std::fs::File::create(self.errors_path()).unwrap();
        let mut command = self.command();
        command.args(arguments).env("RAUMSCHACH_REPORT", self.report_path()).stderr(errors);
        self.window = Some(Process { child: command.spawn().unwrap() });
        self.wait("the panels", |report| report.contains_key("button Help"));

        // There is no window manager to give the window the keyboard.
        self.xdotool(&["search", "--name", "Raumschach", "windowfocus"]);
    }

    /// Returns what the open window has written to standard error.
    pub(crate) fn errors(&self) -> String {
        std::fs::read_to_string(self.errors_path()).unwrap_or_default()
    }

    /// Runs `xdotool` on this desktop, to move the mouse or press keys.
    pub(crate) fn xdotool(&self, arguments: &[&str]) {
        let mut command = Command::new("xdotool");
        command.args(arguments).env("DISPLAY", &self.display);
        assert!(command.status().expect("xdotool").success());
    }

    /// Waits until no animation is running and the report meets `condition`, and returns that report.
    /// `description` names what is awaited, for the message of a failure.
    pub(crate) fn wait(&self, description: &str, condition: impl Fn(&Report) -> bool) -> Report {
        let start = Instant::now();
        loop {
            let text = std::fs::read_to_string(self.report_path()).unwrap_or_default();
            let report = parse_report(&text);
            let is_settled = report.get("settled").is_some_and(|value| value == "true");
            if is_settled && condition(&report) {
                return report;
            }
            if start.elapsed() >= PATIENCE {
                let first_lines: Vec<&str> = text.lines().take(REPORT_LINES_SHOWN).collect();
                panic!("still waiting for {description}:\n{}\n{}", first_lines.join("\n"), self.errors());
            }
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    /// Waits until the report has a value of this name, and returns it.
    pub(crate) fn fact(&self, name: &str) -> String {
        let report = self.wait(name, |report| report.contains_key(name));
        report[name].clone()
    }

    /// Waits until the report gives `value` for this name.
    pub(crate) fn wait_for(&self, name: &str, value: &str) {
        self.wait(&format!("{name} to be `{value}`"), |report| report[name] == value);
    }

    /// Waits until the window has stopped drawing. This fails if it never stops.
    pub(crate) fn wait_until_it_rests(&self) {
        self.wait("a rest", |report| {
            std::thread::sleep(REST_DURATION);
            self.fact("frames") == report["frames"]
        });
    }

    /// Clicks the cell or button of this name in the report, and waits until the window has seen the click.
    pub(crate) fn click(&self, name: &str) {
        self.point_at(name);
        let releases_before = self.fact("releases");
        self.xdotool(&["click", "1"]);
        self.wait("the click to arrive", |report| report["releases"] != releases_before);
    }

    /// Drags with the left button between two named places of the report.
    pub(crate) fn drag(&self, from: &str, to: &str) {
        self.point_at(from);
        self.xdotool(&["mousedown", "1"]);
        self.point_at(to);
        self.xdotool(&["mouseup", "1"]);
    }

    /// Clicks the piece on a cell, such as `Aa1`, and waits until it is selected.
    pub(crate) fn select(&self, cell: &str) {
        self.click(&format!("cell {cell}"));
        self.wait_for("selected", cell);
    }

    /// Plays moves such as `Bc2-Cc2 Dc4-Cc4`, with two clicks each.
    pub(crate) fn play_moves(&self, moves: &str) {
        for text in moves.split(' ') {
            let (from, to) = text.split_once('-').unwrap();
            self.move_piece(from, &format!("cell {to}"));
        }
    }

    /// Selects the piece on the cell `from`, clicks the named place of the report, and waits for the move.
    pub(crate) fn move_piece(&self, from: &str, target: &str) {
        let moves_before = self.fact("moves");
        self.select(from);
        self.click(target);
        self.wait(&format!("{from} to go to {target}"), |report| report["moves"] != moves_before);
    }

    fn point_at(&self, name: &str) {
        let position = self.fact(name);
        let (x, y) = position.split_once(' ').unwrap();
        self.xdotool(&["mousemove", x, y]);
    }

    fn report_path(&self) -> PathBuf {
        self.home.path().join("report")
    }

    fn errors_path(&self) -> PathBuf {
        self.home.path().join("stderr")
    }
}

/// Reads the lines of a report, each of which has a tab between its name and its value.
fn parse_report(text: &str) -> Report {
    let pairs = text.lines().filter_map(|line| line.split_once('\t'));
    pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}
