//! Tests of `serve`, `invite` and `join`, with real processes on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use tempfile::TempDir;

use crate::{command, path_in, read_file, run, run_ok, write_file};

/// How long a test waits before it fails. Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process whose output is read line by line. It is killed when it is dropped.
struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    fn start(arguments: &[&str]) -> Process {
        let mut command = command(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());

        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Process { child, lines }
    }

    /// Returns the next line of the output, or `None` at its end.
    fn next_line(&mut self) -> Option<String> {
        let received = self.lines.recv_timeout(PATIENCE);
        assert_ne!(received, Err(RecvTimeoutError::Timeout), "still waiting for a line");
        received.ok()
    }

    fn type_text(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// Ends the input, and returns the rest of the output with the exit code.
    fn finish(&mut self) -> (Vec<String>, Option<i32>) {
        self.child.stdin = None;
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        (lines, self.child.wait().unwrap().code())
    }

    fn errors(&mut self) -> String {
        let mut text = String::new();
        self.child.stderr.as_mut().unwrap().read_to_string(&mut text).unwrap();
        text
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the process has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

struct Server {
    process: Process,
    link: String,
    folder: TempDir,
}

impl Server {
    fn start() -> Server {
        let folder = tempfile::tempdir().unwrap();
        let mut process =
            Process::start(&["serve", "--listen", "127.0.0.1:0", "--data", &path_in(&folder, "server")]);
        Server { link: process.next_line().unwrap(), process, folder }
    }

    /// Kills the server and starts it again. Another test's client may hold its port for a moment.
    fn kill_and_restart(&mut self) {
        self.process.child.kill().unwrap();
        self.process.child.wait().unwrap();

        let address = self.link.split('/').nth(2).unwrap();
        for _attempt in 0..100 {
            self.process =
                Process::start(&["serve", "--listen", address, "--data", &path_in(&self.folder, "server")]);
            if let Some(link) = self.process.next_line() {
                return assert_eq!(link, self.link);
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!("the server does not start: {}", self.process.errors());
    }

    /// Starts a game, checks the words before its links, and returns the links.
    fn invite(&self, arguments: &[&str], expected_words: &[&str]) -> Vec<String> {
        let lines = run_ok(&[&["invite", &self.link], arguments].concat());
        let (words, links): (Vec<_>, Vec<_>) = lines.iter().map(|line| line.split_once(' ').unwrap()).unzip();
        assert_eq!(words, expected_words);
        links.into_iter().map(String::from).collect()
    }

    fn invite_two(&self, arguments: &[&str]) -> Vec<String> {
        self.invite(arguments, &["White", "Black", "Watch"])
    }
}

#[test]
fn a_piped_game_goes_on_after_the_server_is_killed_and_each_move_is_printed_once() {
    let mut server = Server::start();
    let links = server.invite_two(&["--variant", "chess", "--clock", "5+3"]);
    let mut white = Process::start(&["join", &links[0], "--name", "Anna"]);
    let mut black = Process::start(&["join", &links[1]]);
    let mut watcher = Process::start(&["join", &links[2]]);

    white.type_text("\u{feff}f3\r\n\r\nKe3\r\n");
    black.type_text("Ae7Ae5\nQh4#");
    for process in [&mut white, &mut black, &mut watcher] {
        assert_eq!([process.next_line().unwrap(), process.next_line().unwrap()], ["Af2Af3", "Ae7Ae5"]);
    }

    server.kill_and_restart();
    white.type_text("g4\n");
    for process in [&mut black, &mut white, &mut watcher] {
        assert_eq!(process.finish(), (vec!["Ag2Ag4".into(), "Ad8Ah4".into(), "0-1".into()], Some(0)));
    }
    assert!(white.errors().contains("Ke3"));

    // A link is also a game.
    assert!(run_ok(&["show", &links[2]]).join("\n").contains("is mated"));
    let path = path_in(&server.folder, "game.pgn");
    run_ok(&["export", &path, &links[0]]);
    let exported = read_file(&path);
    assert!(
        exported.contains("[White \"Anna\"]") && exported.contains("[TimeControl \"300+3\"]"),
        "{exported}"
    );
    assert!(!exported.contains(links[0].split_once('#').unwrap().1));
}

#[test]
fn a_computer_plays_a_variant_that_only_the_host_has() {
    let server = Server::start();
    let variant = write_file(&server.folder, "mine.ron", r#"(name: "Mine", parent: "chess")"#);
    let links =
        server.invite_two(&[&variant, "--position", "White: K f6, R a1. Black: K h8. Black to move."]);
    std::fs::remove_file(variant).unwrap();

    let mut white = Process::start(&["join", &links[0], "--level", "5"]);
    let mut black = Process::start(&["join", &links[1]]);
    black.type_text("Kh7\n");
    assert_eq!(black.next_line().unwrap(), "Ah8Ah7");
    black.next_line().unwrap();
    black.type_text("resign\n");

    let (lines, code) = white.finish();
    assert_eq!((lines.len(), lines[2].as_str(), code), (3, "1-0", Some(0)));
}

#[test]
fn three_players_get_their_links_in_the_order_of_play_and_agree_a_draw() {
    let server = Server::start();
    let links = server.invite(&["--variant", "three-torus"], &["White", "Red", "Black", "Watch"]);
    let mut players = [0, 1, 2].map(|seat| Process::start(&["join", &links[seat]]));
    for (player, text) in players.iter_mut().zip(["d5d7\n", "t5t7\n", "l5l7\n"]) {
        player.type_text(text);
    }
    for player in &mut players {
        assert_eq!([(); 3].map(|()| player.next_line().unwrap()), ["d5d7", "t5t7", "l5l7"]);
        player.type_text("draw\n");
    }
    for player in &mut players {
        assert_eq!(player.finish(), (vec!["1/2-1/2-1/2".into()], Some(0)));
    }
}

#[test]
fn join_fails_on_a_wrong_link_and_when_it_has_no_move_left_to_play() {
    let server = Server::start();
    let links = server.invite_two(&[]);
    let (address, _) = links[0].split_once('#').unwrap();

    for (link, reason) in [
        (format!("{address}#{}", "0".repeat(32)), "no game with that link"),
        (address.into(), "cut short"),
        (links[0].clone(), "the input has ended"),
    ] {
        let result = run(&["join", &link]);
        result.assert_exit_code(1);
        result.assert_stderr_contains(reason);
    }

    let (without_key, _) = server.link.split_once('#').unwrap();
    run(&["invite", without_key]).assert_stderr_contains("with its key");
}

#[cfg(unix)]
#[test]
fn the_server_stops_cleanly_and_its_log_holds_no_secret() {
    let mut server = Server::start();
    let links = server.invite_two(&[]);
    let mut white = Process::start(&["join", &links[0]]);
    white.type_text("abort\n");
    assert_eq!(white.finish(), (vec!["*".into()], Some(0)));

    let process_id = server.process.child.id();
    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {process_id}")]).status().unwrap();
    assert_eq!(server.process.finish(), (Vec::new(), Some(0)));

    let log = server.process.errors();
    assert!(log.contains("opened a game") && log.contains("stopped"), "{log}");
    for link in links.iter().chain([&server.link]) {
        assert!(!log.contains(link.split_once('#').unwrap().1), "{log}");
    }
}
