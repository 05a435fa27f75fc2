//! Tests of `raumschach match` against mock engines: shell scripts that misbehave in chosen ways.

use tempfile::TempDir;

use super::engine_match::{assert_refused, our_engine, run_match};
use super::{Run, path_in, read_file, write_file};

/// The flags for a pair of games of chess from the usual start.
const ONE_PAIR: &str = "--variant chess --games 2 --nodes 50 --opening-plies 0";

/// A shell script that speaks just enough UCI, and logs what it is sent.
struct MockEngine {
    /// The command that starts the script.
    command: String,
    /// The folder that holds the script and its log.
    folder: TempDir,
}

impl MockEngine {
    /// Writes a script that completes the handshake, and answers every `go` with the illegal move `a1a1`.
    ///
    /// `overrides` changes that behaviour. It holds branches of a shell `case` on each line's first word,
    /// such as `go) exit;;`, in which `$rest` is the rest of the line.
    fn new(overrides: &str) -> MockEngine {
        let script = format!(
            r#"while read -r word rest; do
                echo "$word $rest" >> "$0.log"
                case $word in
                    {overrides}
                    uci) echo uciok;;
                    isready) echo readyok;;
                    go) echo bestmove a1a1;;
                    quit) exit;;
                esac
            done"#
        );
        let folder = tempfile::tempdir().unwrap();
        let path = write_file(&folder, "program.sh", script);
        MockEngine { command: format!("sh '{path}'"), folder }
    }

    /// Runs a match with our engine as the first program and this mock as the second. The arguments are
    /// as for [`run_match`].
    fn play_our_engine(&self, flags: &str, more_arguments: &[&str]) -> Run {
        run_match(&our_engine(), &self.command, flags, more_arguments)
    }

    /// Checks that the mock was sent these lines. The log has a space after a command without arguments.
    #[track_caller]
    fn assert_received(&self, expected: &str) {
        let log = read_file(&path_in(&self.folder, "program.sh.log"));
        assert!(log.contains(expected), "no {expected:?} in:\n{log}");
    }
}

#[test]
fn an_illegal_move_is_a_rules_infraction_and_no_path_gets_into_the_file() {
    let nameless = MockEngine::new("");
    let named_after_its_path = MockEngine::new("uci) echo id name $0; echo uciok;;");
    for mock in [nameless, named_after_its_path] {
        let pgn = path_in(&mock.folder, "games.pgn");
        let result = mock.play_our_engine("--variant chess --games 2 --nodes 50", &["--pgn", &pgn]);
        result.assert_stdout_contains("+2 =0 -0");
        result.assert_stderr_contains("illegal move a1a1");
        assert!(!result.stderr.contains("resigns"));

        let text = read_file(&pgn);
        assert_eq!(text.matches("[Termination \"rules infraction\"]").count(), 2);
        assert!(text.contains("[Result \"1-0\"]"), "{text}");
        assert!(text.contains("[Result \"0-1\"]"), "{text}");
        assert!(text.contains("program.sh\"]"), "{text}");
        assert!(!text.contains('/'), "{text}");
        assert!(!text.contains("resigns"), "{text}");
    }
}

#[test]
fn a_variant_that_a_program_does_not_offer_is_an_error() {
    let without_variants = MockEngine::new("");
    let result = without_variants.play_our_engine("--variant alice", &[]);
    assert_refused(&result, "has no option UCI_Variant");

    let shogi_only =
        MockEngine::new("uci) echo option name UCI_Variant type combo default shogi var shogi; echo uciok;;");
    let variant_file = write_file(&shogi_only.folder, "little.ron", r#"(parent: "chess")"#);
    for variant in ["alice", "chess", &variant_file] {
        let result = shogi_only.play_our_engine("", &["--variant", variant]);
        assert_refused(&result, "does not offer");
    }
}

#[test]
fn options_are_read_and_sent_whatever_their_white_space_and_case() {
    let mock = MockEngine::new(
        r"uci) printf 'option\tname\tMove \tOverhead\ttype\tspin\tmin\t0\tmax\t9\r\n'
               printf 'option name Clear Hash type button\njoho uciok\n';;",
    );
    let options = ["--second-option", "move overhead=9", "--second-option", "Clear Hash="];
    mock.play_our_engine(ONE_PAIR, &options).assert_exit_code(0);

    mock.assert_received("setoption name Move Overhead value 9\n");
    mock.assert_received("setoption name Clear Hash\n");
}

#[test]
fn what_a_program_refuses_in_words_is_an_error_and_no_forfeit() {
    let announce_option = "uci) echo option name Net type string; echo uciok;;";
    for (refusal, reason) in [
        ("setoption) echo info string ERROR: no network;;", "refused Net=typo.nnue"),
        ("go) echo info string cannot open typo.nnue; echo bestmove e7e5;;", "refused `typo.nnue`"),
        ("go) echo info string ERROR: no network; exit;;", "ERROR: no network"),
        ("position) echo info string Invalid position;;", "refused the position"),
        ("isready) echo copyprotection error;;", "copy protection"),
    ] {
        let mock = MockEngine::new(&format!("{announce_option} {refusal}"));
        let result = mock.play_our_engine(ONE_PAIR, &["--second-option", "Net=typo.nnue"]);
        assert_eq!(result.code, Some(1), "{refusal}");
        assert_eq!(result.stdout, "", "{refusal}");
        result.assert_stderr_contains(reason);
    }
}

#[test]
fn a_program_that_dies_leaves_the_report_so_far_and_an_error() {
    for (fatal_game, report) in [
        (2, "games  1: +1 =0 -0, 100.0%\n"),
        (7, "games  6: +6 =0 -0, 100.0%\npairs  0 0 0 0 3\n"),
        (8, "games  7: +7 =0 -0, 100.0%\npairs  0 0 0 0 3\n"),
    ] {
        // The mock counts the games, and exits at the start of the fatal one.
        let mock = MockEngine::new(&format!("ucinewgame) n=$((n + 1)); [ $n = {fatal_game} ] && exit;;"));
        let result = mock.play_our_engine("--variant chess --nodes 50 --opening-plies 0", &[]);
        result.assert_exit_code(1);
        result.assert_stdout_contains(report);

        let error = result.stderr.lines().last().unwrap();
        assert!(error.starts_with(&format!("game {fatal_game}: ")), "{error}");
        assert!(error.contains("ended too soon"), "{error}");
    }
}

#[test]
fn a_program_that_overruns_its_time_gets_a_remark() {
    let slow = MockEngine::new("go) sleep 0.3; echo bestmove a1a1;;");
    let result = slow.play_our_engine("--variant chess --games 2 --time 5 --opening-plies 0", &[]);
    result.assert_stdout_contains("the second overran `movetime 5` in 2 of 2 moves");
}

#[test]
fn a_game_with_a_null_move_is_sent_from_the_position_after_it() {
    let mock = MockEngine::new("");
    let start = write_file(&mock.folder, "start.pgn", "[Variant \"chess\"]\n\n1. e4 -- 2. d4 *\n");
    run_match(&mock.command, &mock.command, "--games 2 --opening-plies 0", &[&start]);

    let after_null_move = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2";
    mock.assert_received(&format!("position fen {after_null_move} moves d2d4\n"));
}

#[test]
fn a_pondering_program_is_told_whether_its_guess_came_true() {
    // White expects the replies h8h7 and h7g8, and is silent while it ponders.
    let white = MockEngine::new(
        "uci) echo option name Ponder type check default false; echo uciok;;
         go) case $rest in ponder*) ;; *) echo bestmove a1a8 ponder h8h7;; esac;;
         ponderhit) echo bestmove a8a7 ponder h7g8;;
         stop) echo bestmove a1a1;;",
    );
    // Black remembers the last move of each position. It plays h8h7 as expected, but then h7h6.
    let black = MockEngine::new(
        "position) last=${rest##* };;
         go) [ $last = a1a8 ] && echo bestmove h8h7 || echo bestmove h7h6;;",
    );

    let position = "7k/6p1/8/8/8/8/8/R3K3 w - - 0 1";
    let arguments = ["--position", position, "--first-option", "Ponder=true"];
    run_match(&white.command, &black.command, ONE_PAIR, &arguments);

    white.assert_received(&format!(
        "position fen {position} moves a1a8 h8h7\ngo ponder nodes 50\nponderhit \n\
         position fen {position} moves a1a8 h8h7 a8a7 h7g8\ngo ponder nodes 50\nstop \n\
         position fen {position} moves a1a8 h8h7 a8a7 h7h6\ngo nodes 50\n"
    ));
}

/// Plays a pair of games from a position. In both, the program to move runs out of time at once.
fn run_out_of_time(position: &str) -> Run {
    let slow = MockEngine::new("go) sleep 0.2; echo bestmove a1a2;;");
    let flags = "--variant chess --games 2 --opening-plies 0 --clock 0.1+0";
    run_match(&slow.command, &slow.command, flags, &["--position", position])
}

#[test]
fn a_fallen_flag_loses_against_a_player_who_can_mate() {
    let result = run_out_of_time("7r/8/8/3k4/8/8/3K4/R7 w - - 0 1");
    result.assert_stdout_contains("+1 =0 -1");
}

#[test]
fn a_fallen_flag_draws_against_a_bare_king() {
    let result = run_out_of_time("8/8/8/3k4/8/8/3K4/R7 w - - 0 1");
    result.assert_stdout_contains("+0 =2 -0");
}
