//! Tests of the command line, which run the real binary. This file holds the helpers that they share.
//!
//! The exit code is 0 for success, 1 for bad input such as an illegal move, and 2 for a wrong call such
//! as an unknown flag.

mod check;
mod coach;
mod computer;
mod diagram;
mod engine_match;
mod errors;
mod export;
#[cfg(unix)]
mod mock_match;
mod online;
mod overwriting;
mod queries;
mod tune;
mod uci;

use std::process::Command;

use tempfile::TempDir;

/// The path of a file with three sound games.
const SAMPLE_GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/games/format-1.pgn");

/// The result of running the binary once.
struct Run {
    /// The exit code, or `None` if a signal ended the process.
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    #[track_caller]
    fn assert_exit_code(&self, expected: i32) {
        assert_eq!(self.code, Some(expected), "{}{}", self.stdout, self.stderr);
    }

    #[track_caller]
    fn assert_stdout_contains(&self, expected: &str) {
        assert!(self.stdout.contains(expected), "no {expected:?} in:\n{}{}", self.stdout, self.stderr);
    }

    #[track_caller]
    fn assert_stderr_contains(&self, expected: &str) {
        assert!(self.stderr.contains(expected), "no {expected:?} in:\n{}", self.stderr);
    }
}

/// Prepares a call of the binary that can reach neither the user's own files nor a display.
fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_raumschach"));
    command
        .args(arguments)
        .env("RAUMSCHACH_HOME", env!("CARGO_TARGET_TMPDIR"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs the binary to its end.
fn run(arguments: &[&str]) -> Run {
    let output = command(arguments).output().unwrap();
    Run {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs a call that must succeed without any warning, and returns the lines that it prints.
fn run_ok(arguments: &[&str]) -> Vec<String> {
    let result = run(arguments);
    assert_eq!(result.stderr, "", "{arguments:?}");
    assert_eq!(result.code, Some(0), "{arguments:?}");
    result.stdout.lines().map(String::from).collect()
}

/// Runs a call that must succeed without any warning, and returns the last line that it prints.
fn last_line(arguments: &[&str]) -> String {
    run_ok(arguments).pop().unwrap()
}

/// Returns the ids of the built-in variants, in the order in which `raumschach variants` lists them.
fn variant_ids() -> Vec<String> {
    let rows = run_ok(&["variants"]);
    rows.iter().map(|row| row.split(' ').next().unwrap().to_string()).collect()
}

/// Returns the path of a file in a temporary folder, without creating the file.
fn path_in(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).display().to_string()
}

/// Writes a file into a temporary folder, and returns its path.
fn write_file(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = path_in(folder, name);
    std::fs::write(&path, contents).unwrap();
    path
}

/// Reads a file that must exist and be UTF-8.
fn read_file(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// Encodes a text as little-endian UTF-16.
fn encode_utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}
