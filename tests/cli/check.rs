use super::{SAMPLE, command, run, write};

#[test]
fn sound_files_pass_in_every_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<_> = "\u{feff}1. αc2–c3 ½-½\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        write(&folder, "utf16.pgn", utf16),
        write(&folder, "windows.pgn", b"[White \x93M\xfcller\x94]\r\n\r\n1. Ac2\x96Ac3 \xbd-\xbd\r\n"),
        write(&folder, "mine.ron", "\u{feff}(parent: \"raumschach\")\r\n"),
    ];
    let run = run(&["check", SAMPLE, &files[0], &files[1], &files[2]]);
    let verdicts: Vec<_> = run.out.lines().collect();
    assert_eq!(run.code, Some(0));
    assert_eq!(
        run.err,
        format!(
            "{}: warning: this file is not UTF-8, so it is read as windows-1252, which is a guess\n",
            files[1]
        )
    );
    assert!(verdicts.len() == 4 && verdicts.iter().all(|line| line.contains(": ok")), "{verdicts:?}");
}

#[test]
fn the_encoding_that_was_assumed_is_named_for_every_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let variant = write(&folder, "mine.ron", b"(parent: \"raumschach\", name: \"W\xfcrfel\")");
    let exhibit =
        write(&folder, "talk.ron", b"(title: \"W\xfcrfel\", steps: [(caption: \"\", variant: \"chess\")])");
    let game = write(&folder, "game.pgn", b"[White \"M\xfcller\"] *");
    for arguments in [["check", &variant], ["check", &exhibit], ["show", &variant], ["show", &game]] {
        let run = run(&arguments);
        assert!(
            run.code == Some(0) && run.err.contains("read as windows-1252"),
            "{arguments:?}: {}",
            run.err
        );
    }
}

#[test]
fn every_fault_of_every_file_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let games =
        write(&folder, "games.pgn", "Ac2Ac3 (Ac2Ac5) Dc4Dc1 *\n\nAc2Ac3 *\n\n[Variant \"nope\"]\n*\n");
    let variant = write(&folder, "bad.ron", "(parent: \"raumschach\",\nsise: (5, 5, 5))");
    let run = run(&["check", &games, "missing.pgn", &variant, SAMPLE]);
    assert_eq!(run.code, Some(1));
    for place in ["games.pgn:1:9:", "games.pgn:1:17:", "games.pgn:5:11:", "missing.pgn:", "bad.ron:2:"] {
        assert!(run.err.contains(place), "{place} in {}", run.err);
    }
    assert!(run.out.contains("faults in 2 of 3 games") && run.out.contains("ok, 3 sound games"));
}

#[test]
fn games_that_name_no_variant_are_checked_as_the_given_one_which_may_be_in_the_users_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("variants")).unwrap();
    write(&folder, "variants/mine.ron", "(parent: \"six-board\")");
    let game = write(&folder, "game.pgn", "1. Af2Af3 *");
    let check = |flags: &[&str]| {
        command(&[&["check", &game], flags].concat())
            .env("RAUMSCHACH_HOME", folder.path())
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(
        [check(&[]), check(&["--variant", "six-board"]), check(&["--variant", "mine"])],
        [1, 0, 0].map(Some)
    );
}

#[test]
fn a_warning_goes_to_standard_error_and_fails_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let game = write(&folder, "game.pgn", "1. Bc2-Cc2; Dc4-Cc4");
    let variant =
        write(&folder, "mine.ron", "(parent: \"raumschach\", pieces: {\"U\": (model: \"girafe\")})");
    let checked = run(&["check", &game, &variant]);
    assert_eq!((checked.code, checked.out.matches("with 1 warning\n").count()), (Some(0), 2));
    assert!(checked.err.contains("mine.ron: warning: there is no model `girafe`"), "{}", checked.err);
    for run in [checked, run(&["moves", &game])] {
        assert!(
            run.code == Some(0) && run.err.contains("game.pgn:1:11: `; Dc4-Cc4`: warning"),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_step_whose_variant_has_gone_is_reported_though_its_exhibit_opens() {
    let folder = tempfile::tempdir().unwrap();
    let steps = "(caption: \"Whole\", variant: \"chess\"),\n(caption: \"Lacking\", variant: \"gone\")";
    let talk = write(&folder, "talk.ron", format!("(format: 1, title: \"T\", steps: [{steps}])"));
    let checked = run(&["check", &talk]);
    assert!(checked.code == Some(1) && checked.err.contains("talk.ron:2:1: step 2: gone"), "{}", checked.err);

    let page = folder.path().join("talk.html");
    assert_eq!(run(&["export", &page.display().to_string(), "--exhibit", &talk]).code, Some(0));
    let page = std::fs::read_to_string(page).unwrap();
    assert!(["Whole", "Lacking", "needs the variant “gone”"].iter().all(|text| page.contains(text)));
}
