//! No command replaces a game, a variant or an exhibit with something else.

use std::fs;

use super::{SAMPLE, lines, run, write};

const GAME: &str = "[White \"Anna\"]\n[Variant \"chess\"]\n\n1. e4 {My favourite.} e5 *\n";
const VARIANT: &str = "// Mine.\n(parent: \"raumschach\", name: \"Mine\")\n";
const EXHIBIT: &str = "(title: \"Talk\", steps: [(caption: \"One\", variant: \"chess\")])\n";

#[test]
fn no_export_replaces_a_game_a_variant_or_an_exhibit_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let commands: [(&str, &[&str]); 6] = [
        ("screenshot", &[]),
        ("diagram", &[]),
        ("export", &["--rules"]),
        ("export", &["--exhibit", "five-board"]),
        ("export", &["--variant", "chess"]),
        ("export", &["--moves", "Aa2Aa3"]),
    ];
    for contents in [GAME, VARIANT, EXHIBIT] {
        for name in ["mygame", "a.pgn", "a.rgn", "a.png", "a.pdf"] {
            let path = write(&folder, name, contents);
            for (command, flags) in commands {
                let refused = run(&[&[command, &path], flags].concat());
                assert_eq!(refused.code, Some(1), "{command} {name} {flags:?}");
                assert!(refused.err.contains("would be lost"), "{command} {name}: {}", refused.err);
                assert_eq!(fs::read_to_string(&path).unwrap(), contents);
            }
        }
    }
}

#[test]
fn a_game_replaces_neither_a_variant_nor_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    for contents in [VARIANT, EXHIBIT, "<svg></svg>"] {
        let path = write(&folder, "mine", contents);
        assert_eq!(run(&["export", &path, SAMPLE]).code, Some(1));
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
    }
}

#[test]
fn a_command_may_be_repeated_onto_its_own_output() {
    let folder = tempfile::tempdir().unwrap();
    for (command, name) in
        [("diagram", "picture"), ("diagram", "a.svg"), ("export", "a.html"), ("export", "a.pgn")]
    {
        let path = folder.path().join(name).display().to_string();
        lines(&[command, &path, "--moves", "Aa2Aa3"]);
        let first = fs::read(&path).unwrap();
        lines(&[command, &path, "--moves", "Ab2Ab3"]);
        assert_ne!(fs::read(&path).unwrap(), first, "{name}");
    }
}

#[test]
fn a_command_that_uses_one_game_of_several_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let games = write(&folder, "two.pgn", "[Variant \"chess\"]\n1. f3 *\n\n[Variant \"chess\"]\n1. d4 *\n");
    let out = |name: &str| folder.path().join(name).display().to_string();
    for arguments in
        [&["export", &out("a.html"), &games][..], &["diagram", &out("a.svg"), &games], &["review", &games]]
    {
        let run = run(arguments);
        assert_eq!(run.code, Some(0), "{}", run.err);
        assert!(run.err.contains("only the first of the 2 games"), "{arguments:?}: {}", run.err);
    }
}

#[test]
fn a_game_that_is_replaced_by_another_files_game_is_kept_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = write(&folder, "mine.pgn", GAME);
    let other = write(&folder, "other.pgn", "[White \"Ben\"]\n\n1. d4 *\n");
    let replaced = run(&["export", &path, &other]);
    assert_eq!(replaced.code, Some(0), "{}", replaced.err);
    assert!(replaced.err.contains("mine.pgn.old-1"), "{}", replaced.err);
    assert_eq!(fs::read_to_string(folder.path().join("mine.pgn.old-1")).unwrap(), GAME);

    assert_eq!(run(&["export", &path, &other]).err, "");
    assert!(!folder.path().join("mine.pgn.old-2").exists());
}
