//! Tests of the exit codes and error messages that all commands share.

use super::{SAMPLE_GAMES, command, run, run_ok};

/// Checks that a call exits with 1, prints no result, and gives `reason` on standard error.
#[track_caller]
fn assert_bad_input(arguments: &[&str], reason: &str) {
    let result = run(arguments);
    result.assert_exit_code(1);
    assert_eq!(result.stdout, "");
    result.assert_stderr_contains(reason);
}

/// Checks that a call exits with 2 and prints no result.
#[track_caller]
fn assert_wrong_call(arguments: &[&str]) {
    let result = run(arguments);
    result.assert_exit_code(2);
    assert_eq!(result.stdout, "");
}

#[test]
fn bad_input_exits_with_1_and_says_why() {
    assert_bad_input(&["moves", "--variant", "five-bord"], "five-board");
    assert_bad_input(&["moves", "--option", "pawns=a"], "unknown option");
    assert_bad_input(&["moves", "--moves", "Ac2Ac3 Ac3Ac4"], "--moves:1:8: `Ac3Ac4`");
    assert_bad_input(&["moves", "--position", "White: K Aa1, Q Zz1"], "--position:1:15: `Q Zz1`");
    assert_bad_input(&["show", "missing.pgn"], "missing.pgn: cannot be read");
    assert_bad_input(&["show", SAMPLE_GAMES, "--variant", "chess"], "`--variant` names `chess`");
    assert_bad_input(&["reach", "Z", "Aa1"], "not a piece");
    assert_bad_input(&["reach", "Q", "Aa6"], "not a cell");

    // A file without a command is opened in the window.
    let reason = if cfg!(feature = "gui") { "cannot be read" } else { "no window" };
    assert_bad_input(&["missing.pgn"], reason);
}

#[test]
fn a_wrong_call_exits_with_2() {
    assert_wrong_call(&["perft"]);
    assert_wrong_call(&["perft", "-1"]);
    assert_wrong_call(&["perft", "4000000000"]);
    assert_wrong_call(&["check"]);
    assert_wrong_call(&["moves", "--option", "pawns"]);
    assert_wrong_call(&["moves", "--nope"]);
    assert_wrong_call(&["mvoes"]);

    // Each width is one pixel outside the allowed range.
    assert_wrong_call(&["--size", "63x64"]);
    assert_wrong_call(&["screenshot", "out.png", "--size", "8193x64"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);

    let output = command(&["perft", "2", "--divide"]).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(run_ok(&["--version"]), [concat!("raumschach ", env!("CARGO_PKG_VERSION"))]);
}

#[cfg(not(feature = "gui"))]
#[test]
fn a_build_without_the_window_says_so() {
    for result in [run(&[]), run(&["screenshot", "out.png"])] {
        result.assert_exit_code(1);
        result.assert_stderr_contains("no window");
    }
}
