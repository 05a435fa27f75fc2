//! Tests that no command replaces a game, a variant or an exhibit with something else.

use std::fs;

use super::{SAMPLE_GAMES, path_in, read_file, run, run_ok, write_file};

/// The contents of a user's game file.
const GAME: &str = "[White \"Anna\"]\n[Variant \"chess\"]\n\n1. e4 {My favourite.} e5 *\n";
/// The contents of a user's variant file.
const VARIANT: &str = "// Mine.\n(parent: \"raumschach\", name: \"Mine\")\n";
/// The contents of a user's exhibit file.
const EXHIBIT: &str = "(title: \"Talk\", steps: [(caption: \"One\", variant: \"chess\")])\n";

#[test]
fn no_export_replaces_a_game_a_variant_or_an_exhibit_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    for contents in [GAME, VARIANT, EXHIBIT] {
        for name in ["mygame", "a.pgn", "a.rgn", "a.png", "a.pdf"] {
            let path = write_file(&folder, name, contents);
            let calls: [&[&str]; 6] = [
                &["screenshot", &path],
                &["diagram", &path],
                &["export", &path, "--rules"],
                &["export", &path, "--exhibit", "five-board"],
                &["export", &path, "--variant", "chess"],
                &["export", &path, "--moves", "Aa2Aa3"],
            ];
            for arguments in calls {
                let refused = run(arguments);
                assert_eq!(refused.code, Some(1), "{arguments:?}");
                assert!(refused.stderr.contains("would be lost"), "{arguments:?}: {}", refused.stderr);
                assert_eq!(read_file(&path), contents);
            }
        }
    }
}

#[test]
fn a_game_replaces_neither_a_variant_nor_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    for contents in [VARIANT, EXHIBIT, "<svg></svg>"] {
        let path = write_file(&folder, "mine", contents);
        run(&["export", &path, SAMPLE_GAMES]).assert_exit_code(1);
        assert_eq!(read_file(&path), contents);
    }
}

#[test]
fn a_command_may_be_repeated_onto_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    let calls = [("diagram", "picture"), ("diagram", "a.svg"), ("export", "a.html"), ("export", "a.pgn")];
    for (command, name) in calls {
        let path = path_in(&folder, name);
        run_ok(&[command, &path, "--moves", "Aa2Aa3"]);
        let first_output = fs::read(&path).unwrap();

        run_ok(&[command, &path, "--moves", "Ab2Ab3"]);
        let second_output = fs::read(&path).unwrap();
        assert_ne!(second_output, first_output, "{name}");
    }
}

#[test]
fn a_command_that_uses_one_game_of_several_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let two_games = "[Variant \"chess\"]\n1. f3 *\n\n[Variant \"chess\"]\n1. d4 *\n";
    let games = write_file(&folder, "two.pgn", two_games);
    let page = path_in(&folder, "a.html");
    let picture = path_in(&folder, "a.svg");

    let calls: [&[&str]; 3] =
        [&["export", &page, &games], &["diagram", &picture, &games], &["review", &games]];
    for arguments in calls {
        let result = run(arguments);
        result.assert_exit_code(0);
        assert!(result.stderr.contains("only the first of the 2 games"), "{arguments:?}: {}", result.stderr);
    }
}

#[test]
fn a_game_that_is_replaced_by_another_files_game_is_kept_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_file(&folder, "mine.pgn", GAME);
    let other_game = write_file(&folder, "other.pgn", "[White \"Ben\"]\n\n1. d4 *\n");

    let replaced = run(&["export", &path, &other_game]);
    replaced.assert_exit_code(0);
    replaced.assert_stderr_contains("mine.pgn.old-1");
    assert_eq!(read_file(&path_in(&folder, "mine.pgn.old-1")), GAME);

    // Repeating the export loses nothing, so it makes no second backup.
    let repeated = run(&["export", &path, &other_game]);
    assert_eq!(repeated.stderr, "");
    assert!(!folder.path().join("mine.pgn.old-2").exists());
}
