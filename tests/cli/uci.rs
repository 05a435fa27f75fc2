//! Tests of `raumschach uci`, which act as the client of the engine.
//!
//! Most send a whole script with [`run_script`]. Those in which timing matters use a [`Dialogue`].
//! `joho` is the specification's own example of an unknown word.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::{command, run_ok, variant_ids, write_file};

/// Sets up the fool's mate, where Black mates by `d8h4`.
const FOOLS_MATE: &str = "position startpos moves f2f3 e7e5 g2g4";
/// A length in bytes that is twice that of the longest line that the engine reads in full.
const OVERLONG_LINE_BYTES: usize = 2 << 20;

/// Starts the engine with pipes for its input and output.
fn start_engine() -> Child {
    command(&["uci"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

/// Sends a whole script to a new engine, closes its input, and returns the lines that it writes.
fn run_script(script: impl AsRef<[u8]>) -> Vec<String> {
    let mut engine = start_engine();
    engine.stdin.as_mut().unwrap().write_all(script.as_ref()).unwrap();

    // This closes the input before it waits.
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(String::from).collect()
}

/// Returns the replies that start with `prefix`, with the prefix removed.
fn replies_after<'a>(replies: &'a [String], prefix: &str) -> Vec<&'a str> {
    replies.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

/// Returns what follows the word `bestmove` in each answer to `go`.
fn best_moves(replies: &[String]) -> Vec<&str> {
    replies_after(replies, "bestmove ")
}

/// Returns the last `info` line of a script that ends with a search. It comes just before `bestmove`.
fn last_info_line(replies: &[String]) -> &str {
    &replies[replies.len() - 2]
}

/// An engine that is sent one request at a time.
struct Dialogue {
    engine: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Dialogue {
    fn start() -> Dialogue {
        let mut engine = start_engine();
        let replies = BufReader::new(engine.stdout.take().unwrap()).lines();
        Dialogue { engine, replies }
    }

    /// Sends a request, and returns the first reply that starts with `awaited_prefix`.
    ///
    /// A `bestmove` is returned too, so that a test sees one that comes too early.
    fn ask(&mut self, request: &str, awaited_prefix: &str) -> String {
        let input = self.engine.stdin.as_mut().unwrap();
        writeln!(input, "{request}").unwrap();

        loop {
            let line = self.replies.next().expect("the engine has ended").unwrap();
            if line.starts_with(awaited_prefix) || line.starts_with("bestmove") {
                return line;
            }
        }
    }

    /// Closes the engine's input, and returns how many more times it says `bestmove`.
    fn close_and_count_best_moves(mut self) -> usize {
        self.engine.stdin = None;
        let last_replies: Vec<_> = self.replies.map(Result::unwrap).collect();
        assert!(self.engine.wait().unwrap().success());
        best_moves(&last_replies).len()
    }
}

#[test]
fn the_handshake_announces_the_options_and_every_variant() {
    let replies = run_script("uci\nisready\nquit\n");
    assert_eq!(replies[replies.len() - 2..], ["uciok", "readyok"]);

    for name in ["Hash", "Threads", "MultiPV"] {
        let announcements = replies_after(&replies, &format!("option name {name} type spin"));
        assert_eq!(announcements.len(), 1);
    }
    assert!(replies.contains(&"option name Ponder type check default false".into()));
    assert!(replies.contains(&"option name Clear Hash type button".into()));

    let variant_list = replies_after(&replies, "option name UCI_Variant type combo default chess var ")[0];
    assert_eq!(variant_list.split(" var ").count(), variant_ids().len());
}

#[test]
fn chess_has_plain_moves_and_fen() {
    // A mate in one, a promotion, a position after castling, and a game that is over.
    let replies = run_script(
        "position startpos moves f2f3 e7e5 g2g4\n\
         go depth 3\n\
         position fen 7k/4P3/6K1/8/8/8/8/8 w - - 0 1\n\
         go depth 3 searchmoves e7e8r e7e8n\n\
         position fen 4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1 moves e1g1 e8e7\n\
         go searchmoves f1f7 nodes 1\n\
         position startpos moves f2f3 e7e5 g2g4 d8h4\n\
         go movetime 10\n",
    );
    assert_eq!(best_moves(&replies), ["d8h4", "e7e8r", "f1f7", "(none)"]);
    assert!(replies.iter().any(|line| line.contains("score mate 1 ") && line.ends_with("pv d8h4")));
}

#[test]
fn every_other_variant_is_played_in_machine_form() {
    for id in variant_ids() {
        if id == "chess" {
            continue;
        }
        let first_move = &run_ok(&["moves", "--variant", &id])[0];
        let replies = run_script(format!(
            "setoption name UCI_Variant value {id}\n\
             position startpos moves {first_move}\n\
             go nodes 200\n"
        ));

        let best_move = best_moves(&replies)[0].to_string();
        let legal_moves = run_ok(&["moves", "--variant", &id, "--moves", first_move]);
        assert!(legal_moves.contains(&best_move), "{id}: {replies:?}");
    }
}

#[test]
fn a_variant_has_its_options_and_a_line_for_each_move_asked_for() {
    let replies = run_script(
        "setoption name UCI_Variant value five-board\n\
         setoption name VariantOptions value setup=a pawns=a\n\
         setoption name multipv value 500\n\
         setoption name Threads value 2\n\
         setoption name Hash value 1\n\
         go depth 1\n",
    );

    let moves = run_ok(&["moves", "--variant", "five-board", "--option", "setup=a", "--option", "pawns=a"]);
    let last_rank = format!(" multipv {} ", moves.len());
    assert!(last_info_line(&replies).contains(&last_rank), "{replies:?}");
}

#[test]
fn an_unknown_line_or_a_refused_option_gets_a_message_and_changes_nothing() {
    let overlong_line = "x".repeat(OVERLONG_LINE_BYTES);
    let unknown_lines: [&[u8]; 3] = [b"castle", b"\xff\xfe\0", overlong_line.as_bytes()];
    let refused_options: [&[u8]; 6] = [
        b"setoption Hash 1",
        b"setoption name Hash value 0",
        b"setoption name Ponder value perhaps",
        b"setoption name Colour value red",
        b"setoption name UCI_Variant value draughts",
        b"setoption name VariantOptions value pawns=many",
    ];

    let mut script = vec![FOOLS_MATE.as_bytes()];
    script.extend(unknown_lines);
    script.extend(refused_options);
    script.push(b"go depth 2\n");
    let replies = run_script(script.join(&b'\n'));

    let messages = replies_after(&replies, "info string ");
    assert_eq!(messages.len(), unknown_lines.len() + refused_options.len(), "{replies:#?}");
    assert_eq!(replies_after(&replies, "info string setoption: ").len(), refused_options.len());
    assert_eq!(best_moves(&replies), ["d8h4"]);
}

#[test]
fn a_refused_position_leaves_no_move_until_the_next_is_set() {
    let overlong_line = format!("{FOOLS_MATE}{} d8h4", " ".repeat(OVERLONG_LINE_BYTES));
    for refused_position in [
        "position",
        "position fen",
        "position fen 8/8 w",
        "position startpos moves e2e4 e2e4",
        "position startpos moves e4",
        "position startpos moves f2f3 e7e5 g2g4 a7a6 a1a8",
        // A player in check may not pass.
        "position startpos moves e2e4 f7f5 d1h5 0000",
        &overlong_line,
    ] {
        let replies = run_script(format!(
            "{FOOLS_MATE}\n\
             {refused_position}\n\
             go depth 2\n\
             go infinite\n\
             {FOOLS_MATE}\n\
             go depth 2\n"
        ));
        assert_eq!(replies_after(&replies, "info string position: ").len(), 1, "{replies:?}");
        assert_eq!(best_moves(&replies), ["(none)", "(none)", "d8h4"]);
    }

    let replies = run_script("position startpos moves e2e4 e2e4\n");
    assert_eq!(replies, ["info string position: move 2, `e2e4`, is not a legal move"]);
}

#[test]
fn every_go_is_answered_once_whatever_words_it_has() {
    let requests = [
        "go depth 3 foo",
        "go depth 1 byoyomi 100",
        "joho go foo depth 2",
        "go depth deep",
        "go nodes",
        "go",
        "go wtime 1000",
        "go movetime -1",
        "go depth 2 searchmoves a1a8",
        "go searchmoves 0000 d8h4 foo depth 2",
        "go mate 1",
        "go mate 50",
    ];
    let replies = run_script(format!("{FOOLS_MATE}\n{}\n", requests.join("\n")));
    assert_eq!(best_moves(&replies), vec!["d8h4"; requests.len()]);

    // Of these three moves only a7a6 is legal.
    let replies = run_script(format!("{FOOLS_MATE}\ngo depth 2 searchmoves a1a8 a7a6 0000\n"));
    assert_eq!(best_moves(&replies), ["a7a6"]);
}

#[test]
fn more_searches_than_may_wait_are_all_answered() {
    // The engine's queue holds 256 searches, and the infinite one keeps it from emptying.
    let short_searches = "go depth 1\n".repeat(300);
    let replies = run_script(format!("{FOOLS_MATE}\ngo infinite\n{short_searches}"));
    assert_eq!(best_moves(&replies).len(), 301);
}

#[test]
fn unknown_words_any_white_space_and_any_line_end_are_taken() {
    let replies = run_script(concat!(
        "joho isready\r",
        "\t isready  foo\r\n",
        "debug on\n",
        "register later\n",
        "register name go code 1\n",
        "stop\n",
        "ponderhit\n",
        "position\tfoo startpos  bar moves\tf2f3 e7e5  g2g4\n\r",
        "go\tdepth\t2\r",
        "position fen 6k1/5ppp/8/8/8/8/5PPP/3R2K1  w - -\t0 1 foo moves\n",
        "go depth 2",
    ));
    assert_eq!(replies.iter().filter(|line| *line == "readyok").count(), 2);
    assert_eq!(best_moves(&replies), ["d8h4", "d1d8"]);
}

#[test]
fn the_names_and_values_of_options_may_be_in_any_case() {
    let replies = run_script(
        "setoption name  SKILL\tlevel value 5.5\n\
         setoption name clear hash\n\
         setoption name ponder value TRUE\n\
         setoption name evalfile value <empty>\n\
         setoption name uci_variant value Five-Board\n\
         setoption name variantoptions value Setup=A\n\
         isready\n",
    );
    // A refused option would have added a message.
    assert_eq!(replies, ["readyok"]);
}

#[test]
fn a_path_keeps_its_spaces() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_file(&folder, "two  spaces value.weights", "{}");

    let replies = run_script(format!("setoption name EvalFile value {path}\nisready\n"));
    assert_eq!(replies, ["readyok"]);
}

#[test]
fn the_null_move_passes_the_turn() {
    let replies = run_script("position startpos moves e2e4 0000\ngo depth 1 searchmoves f1c4\n");
    assert_eq!(best_moves(&replies), ["f1c4"]);
}

#[test]
fn castling_rights_that_a_fen_cannot_have_are_dropped() {
    let replies = run_script("position fen 6k1/5ppp/8/8/8/8/5PPP/3R2K1 w KQkq - 0 1\ngo depth 2\n");
    assert_eq!(best_moves(&replies), ["d1d8"]);
}

#[test]
fn a_draw_that_was_not_claimed_and_an_empty_clock_still_get_a_move() {
    // A threefold repetition, and then two bare kings.
    let replies = run_script(
        "position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8\n\
         go wtime -5 btime 1000 movestogo 1\n\
         position fen 8/8/8/8/8/2k5/8/K7 w - - 0 1\n\
         go depth 2\n",
    );

    // A move has four characters, unlike `(none)`.
    let move_lengths: Vec<_> = best_moves(&replies).iter().map(|mv| mv.len()).collect();
    assert_eq!(move_lengths, [4, 4]);
}

#[test]
fn an_infinite_search_answers_isready_and_keeps_its_move_until_stop() {
    let mut engine = Dialogue::start();
    let info = engine.ask(&format!("{FOOLS_MATE}\ngo infinite depth 2"), "info depth 2");
    assert!(info.contains("mate 1"));
    assert_eq!(engine.ask("ponderhit\nisready", "readyok"), "readyok");
    assert_eq!(engine.ask("stop", "bestmove"), "bestmove d8h4");

    // The end of the input stops an infinite search too.
    assert_eq!(engine.ask("position startpos\ngo infinite\nisready", "readyok"), "readyok");
    assert_eq!(engine.close_and_count_best_moves(), 1);
}

#[test]
fn a_pondering_search_has_no_time_limit_until_ponderhit() {
    let mut engine = Dialogue::start();
    let cases = [("movetime 0", "ponderhit"), ("wtime 1 btime 1", "ponderhit"), ("wtime 9999999", "stop")];
    for (limit, ending_command) in cases {
        let info = engine.ask(&format!("position startpos\ngo ponder {limit}"), "info depth 5 ");
        assert!(info.starts_with("info depth 5 "), "{info}");
        assert_eq!(engine.ask("isready", "readyok"), "readyok");
        assert!(engine.ask(ending_command, "bestmove").starts_with("bestmove "));
    }
    assert_eq!(engine.close_and_count_best_moves(), 0);
}

#[test]
fn a_pondering_search_keeps_even_a_mate_until_the_client_speaks() {
    let mut engine = Dialogue::start();
    let info = engine.ask(&format!("{FOOLS_MATE}\ngo ponder depth 1"), "info depth 1");
    assert!(info.contains("mate 1"));
    assert_eq!(engine.ask("isready", "readyok"), "readyok");
    assert_eq!(engine.ask("ponderhit", "bestmove"), "bestmove d8h4");

    // The end of the input stops a pondering search too.
    assert_eq!(engine.ask("go ponder\nisready", "readyok"), "readyok");
    assert_eq!(engine.close_and_count_best_moves(), 1);
}

#[test]
fn the_search_goes_on_after_ponderhit() {
    let replies = run_script("go ponder depth 5\nponderhit\n");
    assert!(last_info_line(&replies).starts_with("info depth 5 "), "{replies:?}");
}

#[test]
fn with_the_ponder_option_the_expected_reply_is_named() {
    // After the rook's check the king has one cell to go to.
    let search = "position fen 7k/6p1/8/8/8/8/8/R3K3 w - - 0 1\ngo depth 3 searchmoves a1a8";
    let replies = run_script(format!("{search}\nsetoption name Ponder value true\n{search}\n"));
    assert_eq!(best_moves(&replies), ["a1a8", "a1a8 ponder h8h7"]);
}
