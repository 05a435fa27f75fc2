//! The command line, through the real binary.

mod check;
mod coach;
mod computer;
mod diagram;
mod engine_match;
mod errors;
mod export;
mod overwriting;
mod queries;
mod tune;
mod uci;

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/games/format-1.pgn");

struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_raumschach"));
    command
        .args(arguments)
        .env("RAUMSCHACH_HOME", env!("CARGO_TARGET_TMPDIR"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

fn run(arguments: &[&str]) -> Run {
    let output = command(arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code(), out, err }
}

/// What a call that must succeed prints.
fn lines(arguments: &[&str]) -> Vec<String> {
    let Run { code, out, err } = run(arguments);
    assert_eq!((code, &*err), (Some(0), ""), "{arguments:?}");
    out.lines().map(String::from).collect()
}

fn last_line(arguments: &[&str]) -> String {
    lines(arguments).pop().unwrap()
}

fn write(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> String {
    let path: PathBuf = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    path.display().to_string()
}
