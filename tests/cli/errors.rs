use super::{SAMPLE, command, lines, run};

#[test]
fn bad_input_exits_with_1_and_says_why() {
    let calls: [(&[&str], &str); 9] = [
        (&["moves", "--variant", "five-bord"], "five-board"),
        (&["moves", "--option", "pawns=a"], "unknown option"),
        (&["moves", "--moves", "Ac2Ac3 Ac3Ac4"], "--moves:1:8: `Ac3Ac4`"),
        (&["moves", "--position", "White: K Aa1, Q Zz1"], "--position:1:15: `Q Zz1`"),
        (&["show", "missing.pgn"], "missing.pgn: cannot be read"),
        (&["show", SAMPLE, "--variant", "chess"], "`--variant` names `chess`"),
        (&["reach", "Z", "Aa1"], "not a piece"),
        (&["reach", "Q", "Aa6"], "not a cell"),
        (&["missing.pgn"], if cfg!(feature = "gui") { "cannot be read" } else { "no window" }),
    ];
    for (arguments, reason) in calls {
        let run = run(arguments);
        assert_eq!((run.code, &*run.out), (Some(1), ""), "{arguments:?}");
        assert!(run.err.contains(reason), "{}", run.err);
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    let calls: [&[&str]; 9] = [
        &["perft"],
        &["perft", "-1"],
        &["perft", "4000000000"],
        &["check"],
        &["moves", "--option", "pawns"],
        &["moves", "--nope"],
        &["mvoes"],
        &["--size", "63x64"],
        &["screenshot", "out.png", "--size", "8193x64"],
    ];
    for arguments in calls {
        let run = run(arguments);
        assert_eq!((run.code, &*run.out), (Some(2), ""), "{arguments:?}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&["perft", "2", "--divide"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]));
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(lines(&["--version"]), [concat!("raumschach ", env!("CARGO_PKG_VERSION"))]);
}

#[cfg(not(feature = "gui"))]
#[test]
fn a_build_without_the_window_says_so() {
    for arguments in [&[][..], &["screenshot", "out.png"]] {
        let run = run(arguments);
        assert!(run.code == Some(1) && run.err.contains("no window"), "{}", run.err);
    }
}
