//! Tests of `raumschach export`, which writes a game, an exhibit or a variant's rules to a file.

use std::path::Path;

use super::{SAMPLE_GAMES, last_line, path_in, read_file, run, run_ok, write_file};

#[test]
fn a_game_is_written_with_the_seven_tag_roster_and_opens_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(&folder, "out.pgn");
    let fen = "4k3/8/4K3/8/8/8/8/7R w - - 0 1";
    run_ok(&["export", &path, "--position", fen, "--moves", "h1h8"]);

    let text = read_file(&path);
    let roster = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
                  [White \"?\"]\n[Black \"?\"]\n[Result \"1-0\"]\n";
    assert!(text.starts_with(roster), "{text}");
    assert!(text.contains(&format!("[SetUp \"1\"]\n[FEN \"{fen}\"]")), "{text}");
    assert!(text.ends_with("\n1. Rh8# 1-0\n"), "{text}");

    assert_eq!(last_line(&["show", &path]), "White wins: Black is mated");
}

/// Checks that an export with these arguments fails, and leaves a file with these contents as it is.
#[track_caller]
fn assert_not_written_over(contents: &str, arguments: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let path = write_file(&folder, "out.pgn", contents);
    run(&[&["export", &path], arguments].concat()).assert_exit_code(1);
    assert_eq!(read_file(&path), contents);
}

#[test]
fn nothing_but_a_single_game_is_written_over_and_only_by_another() {
    assert_not_written_over("Ac2Ac3 *", &[]);
    assert_not_written_over("Ac2Ac3 *\nAb2Ab3 *", &[SAMPLE_GAMES]);
    assert_not_written_over("Dear diary", &[SAMPLE_GAMES]);
    assert_not_written_over(r#"{"playedMoves": []}"#, &[SAMPLE_GAMES]);

    // A game may be replaced by its own continuation.
    let folder = tempfile::tempdir().unwrap();
    let path = write_file(&folder, "out.pgn", "Ac2Ac3 *");
    run_ok(&["export", &path, &path, "--moves", "Dc4Dc3"]);
    assert!(read_file(&path).ends_with("1. Ac2Ac3 Dc4Dc3 *\n"));

    run(&["export", &path, SAMPLE_GAMES]).assert_stderr_contains("only the first of the 3 games");
}

/// Checks that an export to a file of this name succeeds, and that the file begins with `signature`.
#[track_caller]
fn assert_exported(name: &str, arguments: &[&str], signature: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(&folder, name);
    run_ok(&[&["export", &path], arguments].concat());
    assert!(std::fs::read(path).unwrap().starts_with(signature), "{name}");
}

#[test]
fn exhibits_games_and_rules_are_exported_with_no_display() {
    let exhibit_file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/exhibits/format-1.ron");
    assert_exported("talk.html", &["--exhibit", exhibit_file], b"<!doctype html>");
    assert_exported("ours.pdf", &["--exhibit", "five-board"], b"%PDF-");
    assert_exported("rules.pdf", &["--rules", "--variant", "tri-d"], b"%PDF-");
    assert_exported("game.gif", &["--moves", "Aa2Aa3"], b"GIF89a");
}

/// Checks that exporting an exhibit to a file of this name fails for `reason`, and creates no file.
#[track_caller]
fn assert_exhibit_not_exported(name: &str, exhibit: &str, reason: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(&folder, name);
    let refused = run(&["export", &path, "--exhibit", exhibit]);
    refused.assert_exit_code(1);
    refused.assert_stderr_contains(reason);
    assert!(!Path::new(&path).exists());
}

#[test]
fn a_bad_exhibit_or_ending_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let text_with_illegal_move =
        "(title: \"T\", steps: [\n(caption: \"\", variant: \"chess\", moves: \"e5\")])";
    let bad_exhibit = write_file(&folder, "talk.ron", text_with_illegal_move);

    assert_exhibit_not_exported("a.html", &bad_exhibit, "talk.ron:2:1: step 1");
    assert_exhibit_not_exported("a.docx", "five-board", "must end in .html");
    assert_exhibit_not_exported("a.pdf", "nine-board", "there is no exhibit");
    run(&["check", &bad_exhibit]).assert_exit_code(1);
}
