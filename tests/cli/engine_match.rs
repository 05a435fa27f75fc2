//! Tests of `raumschach match`, with our own engine on both sides.
//!
//! A match prints its report on standard output, and one line for each game on standard error.

use super::{Run, encode_utf16, path_in, read_file, run, write_file};

/// Returns the command that starts our own engine.
pub(super) fn our_engine() -> String {
    format!("'{}' uci", env!("CARGO_BIN_EXE_raumschach"))
}

/// Runs a match between two programs.
///
/// `flags` is split at spaces. `more_arguments` follow it unsplit, so they may hold spaces, as a path may.
pub(super) fn run_match(first: &str, second: &str, flags: &str, more_arguments: &[&str]) -> Run {
    let mut arguments = vec!["match", first, second];
    arguments.extend(flags.split_whitespace());
    arguments.extend(more_arguments);
    run(&arguments)
}

/// Checks that a match was refused for this reason before any game.
#[track_caller]
pub(super) fn assert_refused(result: &Run, reason: &str) {
    result.assert_exit_code(1);
    assert_eq!(result.stdout, "", "{}", result.stderr);
    result.assert_stderr_contains(reason);
    assert!(!result.stderr.contains("game 1"), "{reason}: {}", result.stderr);
}

/// Runs a match of our engine against itself, with arguments as for [`run_match`].
fn run_self_match(flags: &str, more_arguments: &[&str]) -> Run {
    run_match(&our_engine(), &our_engine(), flags, more_arguments)
}

#[test]
fn a_program_draws_level_with_itself_since_each_opening_is_played_from_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = path_in(&folder, "games.pgn");

    let result = run_self_match("--variant four-board --games 4 --nodes 200", &["--pgn", &pgn]);
    result.assert_stdout_contains("50.0%\npairs  0 0 2 0 0\nElo    +0 ±");
    assert_eq!(result.stderr.lines().count(), 4);
    run(&["check", &pgn]).assert_stdout_contains("ok, 4 sound games");
}

#[test]
fn the_sprt_ends_a_lopsided_match_early() {
    let flags = "--variant chess --depth 4 --sprt 0,200 --resign 500";
    let result = run_self_match(flags, &["--second-option", "Skill Level=1"]);
    assert!(result.stdout.ends_with("H1 accepted\n"), "{}", result.stdout);

    let game_count = result.stderr.lines().count();
    assert!(game_count < 20, "{}", result.stdout);
}

/// Checks that a match of our engine against `second` fails with this exit code and reason.
#[track_caller]
fn assert_match_fails(second: &str, flags: &str, exit_code: i32, reason: &str) {
    let result = run_match(&our_engine(), second, flags, &[]);
    result.assert_exit_code(exit_code);
    result.assert_stderr_contains(reason);
}

#[test]
fn a_match_that_cannot_be_played_says_why() {
    const BAD_INPUT: i32 = 1;
    const WRONG_CALL: i32 = 2;

    let engine = our_engine();
    assert_match_fails("no-such-program", "--games 2", BAD_INPUT, "`no-such-program` cannot be started");
    assert_match_fails("'unclosed", "--games 2", BAD_INPUT, "missing closing quote");
    assert_match_fails(&engine, "--variant three-torus", BAD_INPUT, "two players");
    assert_match_fails(&engine, "--second-option Colour=red", BAD_INPUT, "has no option Colour");
    assert_match_fails(&engine, "--nodes 5 --time 5", WRONG_CALL, "cannot be used with");
    assert_match_fails(&engine, "--sprt 5,0", WRONG_CALL, "two rising numbers");
    assert_match_fails(&engine, "--clock nan+1", WRONG_CALL, "expected seconds");
}

#[test]
fn games_are_added_to_a_file_in_its_encoding_and_to_no_other_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--variant four-board --games 2 --depth 1";

    let first_game = encode_utf16("\u{feff}1. Aa2Aa3 *\r\n");
    let games = write_file(&folder, "utf16.pgn", &first_game);
    run_self_match(flags, &["--pgn", &games]).assert_exit_code(0);
    assert!(std::fs::read(&games).unwrap().starts_with(&first_game));
    run(&["check", &games]).assert_stdout_contains("ok, 3 sound games");

    let json = r#"{"playedMoves": []}"#;
    let json_file = write_file(&folder, "save.json", json);
    let result = run_self_match(flags, &["--pgn", &json_file]);
    assert_refused(&result, "no game can be added");
    assert_eq!(read_file(&json_file), json);
}

#[test]
fn an_option_that_is_not_taken_as_given_is_an_error() {
    for (option, reason) in [
        ("EvalFile=typo.weights", "typo.weights: cannot be read"),
        ("Skill Level=0", "takes a number from 1 to 6 for Skill Level"),
        ("Hash=1.5", "takes a number from 1 to 4096"),
        ("Ponder=yes", "takes `true` or `false`"),
        ("Clear Hash=now", "takes no value"),
        ("EvalFile=a\nquit", "several lines"),
        ("UCI_Variant=alice", "the rules are those of `--variant`"),
    ] {
        let result = run_self_match("--variant chess --games 2 --nodes 1", &["--first-option", option]);
        assert_refused(&result, reason);
    }
}

#[test]
fn faulty_weights_are_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let variant = write_file(&folder, "little.ron", r#"(parent: "chess")"#);
    let weights = write_file(&folder, "little.weights", "{ nonsense");

    // The weights are found beside the variant's file.
    let result = run_self_match("--games 2 --nodes 1", &["--variant", &variant]);
    assert_refused(&result, "little.weights");

    // The weights are named in an option.
    let option = format!("EvalFile={weights}");
    let result = run_self_match("--games 2 --nodes 1 --variant chess", &["--second-option", &option]);
    assert_refused(&result, "little.weights");
}

#[test]
fn a_game_that_is_over_on_the_board_starts_no_match() {
    let result = run_self_match("--variant chess", &["--moves", "f3 e5 g4 Qh4"]);
    assert_refused(&result, "White is mated");
}

#[test]
fn a_match_goes_on_from_the_moves_of_a_game_and_keeps_nothing_else_of_it() {
    // "Stale" marks the text that must not get into the match's games.
    let start_text = "[Event \"Stale\"]\n[Date \"1908.01.01\"]\n[White \"Stale\"]\n[Result \"1-0\"]\n\
                      [WhiteElo \"Stale\"]\n[Termination \"Stale\"]\n\
                      [AutosaveSource \"/home/Stale/a.pgn\"]\n[Variant \"chess\"]\n\n\
                      {Stale} 1. e4 $1 {Stale} (1. h4) 1... -- 2. d4 1-0\n";
    let folder = tempfile::tempdir().unwrap();
    let start = write_file(&folder, "start.pgn", start_text);
    let pgn = path_in(&folder, "games.pgn");

    let date_before = today();
    let flags = "--games 2 --nodes 50 --opening-plies 0 --max-moves 4";
    let result = run_self_match(flags, &[&start, "--pgn", &pgn]);
    result.assert_stdout_contains("+0 =2 -0");

    // The match may have run past midnight.
    let text = read_file(&pgn);
    let possible_rosters = [second_game_roster(&date_before), second_game_roster(&today())];
    assert!(possible_rosters.iter().any(|roster| text.contains(roster)), "{text}");

    assert_eq!(text.matches("\n1. e4 -- 2. d4 ").count(), 2, "{text}");
    assert!(!text.contains("Stale"), "{text}");
    assert!(!text.contains("1-0"), "{text}");
}

/// Returns the seven standard tags of a drawn second game of our engine against itself.
fn second_game_roster(date: &str) -> String {
    let name = concat!("Raumschach ", env!("CARGO_PKG_VERSION"));
    format!(
        "[Event \"Engine match\"]\n[Site \"?\"]\n[Date \"{date}\"]\n[Round \"2\"]\n\
         [White \"{name}\"]\n[Black \"{name}\"]\n[Result \"1/2-1/2\"]\n"
    )
}

/// Returns today's date as PGN writes it.
fn today() -> String {
    jiff::ZonedDateTime::now().datetime().strftime("%Y.%m.%d").to_string()
}

#[test]
fn two_pondering_programs_play_legal_games() {
    let options = ["--first-option", "ponder=true", "--second-option", "Ponder=true"];
    let result = run_self_match("--variant chess --games 2 --depth 3 --max-moves 8", &options);
    result.assert_exit_code(0);
    result.assert_stdout_contains("+0 =2 -0");
}
