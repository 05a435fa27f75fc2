//! Tests of `raumschach check`, which reports the faults in games, variants and exhibits.

use super::{SAMPLE_GAMES, command, encode_utf16, path_in, read_file, run, write_file};

#[test]
fn sound_files_pass_in_every_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let utf16 = write_file(&folder, "utf16.pgn", encode_utf16("\u{feff}1. αc2–c3 ½-½\r\n"));
    // In windows-1252 these bytes spell `[White “Müller”]` and `1. Ac2–Ac3 ½-½`.
    let windows_bytes = b"[White \x93M\xfcller\x94]\r\n\r\n1. Ac2\x96Ac3 \xbd-\xbd\r\n";
    let windows = write_file(&folder, "windows.pgn", windows_bytes);
    let utf8_with_mark = write_file(&folder, "mine.ron", "\u{feff}(parent: \"raumschach\")\r\n");

    let checked = run(&["check", SAMPLE_GAMES, &utf16, &windows, &utf8_with_mark]);
    checked.assert_exit_code(0);
    let warning = "this file is not UTF-8, so it is read as windows-1252, which is a guess";
    assert_eq!(checked.stderr, format!("{windows}: warning: {warning}\n"));

    let verdicts: Vec<_> = checked.stdout.lines().collect();
    assert_eq!(verdicts.len(), 4, "{verdicts:?}");
    assert!(verdicts.iter().all(|line| line.contains(": ok")), "{verdicts:?}");
}

#[test]
fn the_encoding_that_was_assumed_is_named_for_every_kind_of_file() {
    // The byte 0xfc is `ü` in windows-1252, and is not valid UTF-8.
    let folder = tempfile::tempdir().unwrap();
    let variant = write_file(&folder, "mine.ron", b"(parent: \"raumschach\", name: \"W\xfcrfel\")");
    let exhibit_bytes = b"(title: \"W\xfcrfel\", steps: [(caption: \"\", variant: \"chess\")])";
    let exhibit = write_file(&folder, "talk.ron", exhibit_bytes);
    let game = write_file(&folder, "game.pgn", b"[White \"M\xfcller\"] *");

    for arguments in [["check", &variant], ["check", &exhibit], ["show", &variant], ["show", &game]] {
        let result = run(&arguments);
        result.assert_exit_code(0);
        assert!(result.stderr.contains("read as windows-1252"), "{arguments:?}: {}", result.stderr);
    }
}

#[test]
fn every_fault_of_every_file_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    // The first game has two illegal moves, the second is sound, and the third has an unknown variant.
    let games_text = "Ac2Ac3 (Ac2Ac5) Dc4Dc1 *\n\nAc2Ac3 *\n\n[Variant \"nope\"]\n*\n";
    let games = write_file(&folder, "games.pgn", games_text);
    let misspelt_variant = write_file(&folder, "bad.ron", "(parent: \"raumschach\",\nsise: (5, 5, 5))");

    let checked = run(&["check", &games, "missing.pgn", &misspelt_variant, SAMPLE_GAMES]);
    checked.assert_exit_code(1);
    for place in ["games.pgn:1:9:", "games.pgn:1:17:", "games.pgn:5:11:", "missing.pgn:", "bad.ron:2:"] {
        checked.assert_stderr_contains(place);
    }
    checked.assert_stdout_contains("faults in 2 of 3 games");
    checked.assert_stdout_contains("ok, 3 sound games");
}

#[test]
fn games_that_name_no_variant_are_checked_as_the_given_one_which_may_be_in_the_users_folder() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("variants")).unwrap();
    write_file(&home, "variants/mine.ron", "(parent: \"six-board\")");
    // The default variant has no file f.
    let game = write_file(&home, "game.pgn", "1. Af2Af3 *");

    let exit_code_with = |flags: &[&str]| {
        let output = command(&["check", &game]).args(flags).env("RAUMSCHACH_HOME", home.path()).output();
        output.unwrap().status.code()
    };
    assert_eq!(exit_code_with(&[]), Some(1));
    assert_eq!(exit_code_with(&["--variant", "six-board"]), Some(0));
    assert_eq!(exit_code_with(&["--variant", "mine"]), Some(0));
}

#[test]
fn a_warning_goes_to_standard_error_and_fails_nothing() {
    let folder = tempfile::tempdir().unwrap();
    // The semicolon starts a comment, which swallows Black's move.
    let game = write_file(&folder, "game.pgn", "1. Bc2-Cc2; Dc4-Cc4");
    let game_warning = "game.pgn:1:11: `; Dc4-Cc4`: warning";
    let variant_text = "(parent: \"raumschach\", pieces: {\"U\": (model: \"girafe\")})";
    let variant = write_file(&folder, "mine.ron", variant_text);

    let checked = run(&["check", &game, &variant]);
    checked.assert_exit_code(0);
    assert_eq!(checked.stdout.matches("with 1 warning\n").count(), 2);
    checked.assert_stderr_contains("mine.ron: warning: there is no model `girafe`");
    checked.assert_stderr_contains(game_warning);

    let listed = run(&["moves", &game]);
    listed.assert_exit_code(0);
    listed.assert_stderr_contains(game_warning);
}

#[test]
fn a_step_whose_variant_has_gone_is_reported_though_its_exhibit_opens() {
    let folder = tempfile::tempdir().unwrap();
    let steps = "(caption: \"Whole\", variant: \"chess\"),\n(caption: \"Lacking\", variant: \"gone\")";
    let exhibit = write_file(&folder, "talk.ron", format!("(format: 1, title: \"T\", steps: [{steps}])"));

    let checked = run(&["check", &exhibit]);
    checked.assert_exit_code(1);
    checked.assert_stderr_contains("talk.ron:2:1: step 2: gone");

    let page_path = path_in(&folder, "talk.html");
    run(&["export", &page_path, "--exhibit", &exhibit]).assert_exit_code(0);
    let page = read_file(&page_path);
    for expected in ["Whole", "Lacking", "needs the variant “gone”"] {
        assert!(page.contains(expected), "{expected}");
    }
}
