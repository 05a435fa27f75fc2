//! An X server, the program on it, and a hand. It waits for what the window reports, never for a fixed time.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a hang takes this long, however slow the machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(180);

type Report = HashMap<String, String>;

pub(crate) fn program(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_raumschach"));
    command.env("RAUMSCHACH_HOME", home).env_remove("WAYLAND_DISPLAY").env_remove("RAUMSCHACH_REPORT");
    command
}

/// A child process that is killed when it is dropped.
pub(crate) struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    window: Option<Process>,
    _server: Process,
    display: String,
    pub home: TempDir,
    pub environment: Vec<(&'static str, PathBuf)>,
}

impl Desktop {
    pub(crate) fn new() -> Desktop {
        let arguments = ["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"];
        let mut server = Process(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Desktop {
            window: None,
            _server: server,
            display: format!(":{number}"),
            home: tempfile::tempdir().unwrap(),
            environment: Vec::new(),
        }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = program(self.home.path());
        command.env("DISPLAY", &self.display).envs(self.environment.clone());
        command
    }

    pub(crate) fn open(&mut self, arguments: &[&str]) {
        self.window = None;
        let report = self.home.path().join("report");
        let _ = std::fs::remove_file(&report);
        let errors = std::fs::File::create(self.home.path().join("stderr")).unwrap();
        let mut command = self.command();
        command.args(arguments).env("RAUMSCHACH_REPORT", report).stderr(errors);
        self.window = Some(Process(command.spawn().unwrap()));
        self.wait("the panels", |report| report.contains_key("button Help"));
        // No window manager is there to do it.
        self.xdotool(&["search", "--name", "Raumschach", "windowfocus"]);
    }

    /// Returns what the open window has written to standard error.
    pub(crate) fn errors(&self) -> String {
        std::fs::read_to_string(self.home.path().join("stderr")).unwrap_or_default()
    }

    pub(crate) fn xdotool(&self, arguments: &[&str]) {
        assert!(
            Command::new("xdotool")
                .args(arguments)
                .env("DISPLAY", &self.display)
                .status()
                .expect("xdotool")
                .success()
        );
    }

    pub(crate) fn wait(&self, what: &str, holds: impl Fn(&Report) -> bool) -> Report {
        let start = Instant::now();
        loop {
            let text = std::fs::read_to_string(self.home.path().join("report")).unwrap_or_default();
            let report: Report = text
                .lines()
                .filter_map(|line| line.split_once('\t'))
                .map(|(name, value)| (name.into(), value.into()))
                .collect();
            if report.get("settled").is_some_and(|settled| settled == "true") && holds(&report) {
                return report;
            }
            assert!(
                start.elapsed() < PATIENCE,
                "still waiting for {what}:\n{}\n{}",
                text.lines().take(12).collect::<Vec<_>>().join("\n"),
                self.errors()
            );
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    pub(crate) fn fact(&self, name: &str) -> String {
        self.wait(name, |report| report.contains_key(name)).remove(name).unwrap()
    }

    pub(crate) fn wait_for(&self, name: &str, value: &str) {
        self.wait(&format!("{name} to be `{value}`"), |report| report[name] == value);
    }

    /// Until no frame has been drawn for a while. A window that never rests runs out the patience.
    pub(crate) fn wait_until_it_rests(&self) {
        self.wait("a rest", |report| {
            std::thread::sleep(Duration::from_secs(3));
            self.fact("frames") == report["frames"]
        });
    }

    fn point_at(&self, name: &str) {
        let place = self.fact(name);
        self.xdotool(&["mousemove"].into_iter().chain(place.split(' ')).collect::<Vec<_>>());
    }

    pub(crate) fn click(&self, name: &str) {
        self.point_at(name);
        let releases = self.fact("releases");
        self.xdotool(&["click", "1"]);
        self.wait("the click to be felt", |report| report["releases"] != releases);
    }

    pub(crate) fn drag(&self, from: &str, to: &str) {
        self.point_at(from);
        self.xdotool(&["mousedown", "1"]);
        self.point_at(to);
        self.xdotool(&["mouseup", "1"]);
    }

    pub(crate) fn select(&self, cell: &str) {
        self.click(&format!("cell {cell}"));
        self.wait_for("selected", cell);
    }

    pub(crate) fn play(&self, from: &str, target: &str) {
        let before = self.fact("moves");
        self.select(from);
        self.click(target);
        self.wait(&format!("{from} to go to {target}"), |report| report["moves"] != before);
    }
}
