use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::{command, lines};

/// Sets up the fool's mate, where Black mates by `d8h4`.
const FOOLS_MATE: &str = "position startpos moves f2f3 e7e5 g2g4";

/// What the engine says to a whole script.
fn session(script: impl AsRef<[u8]>) -> Vec<String> {
    let mut engine = command(&["uci"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(script.as_ref()).unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

fn after<'a>(said: &'a [String], start: &str) -> Vec<&'a str> {
    said.iter().filter_map(|line| line.strip_prefix(start)).collect()
}

/// An engine that is spoken to a line at a time.
struct Dialogue {
    engine: Child,
    said: Lines<BufReader<ChildStdout>>,
}

impl Dialogue {
    fn start() -> Dialogue {
        let mut engine = command(&["uci"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(engine.stdout.take().unwrap()).lines();
        Dialogue { engine, said }
    }

    /// Sends a request, and returns the first line that starts with `answer` or with `bestmove`.
    fn ask(&mut self, request: &str, answer: &str) -> String {
        writeln!(self.engine.stdin.as_mut().unwrap(), "{request}").unwrap();
        let is_answer = |line: &String| line.starts_with(answer) || line.starts_with("bestmove");
        self.said.by_ref().map(Result::unwrap).find(is_answer).unwrap()
    }

    /// Ends the input, and returns how many more times the engine says `bestmove`.
    fn finish(mut self) -> usize {
        drop(self.engine.stdin.take());
        let said: Vec<_> = self.said.map(Result::unwrap).collect();
        assert!(self.engine.wait().unwrap().success());
        after(&said, "bestmove ").len()
    }
}

#[test]
fn the_handshake_announces_the_options_and_every_variant() {
    let said = session("uci\nisready\nquit\n");
    assert_eq!(said[said.len() - 2..], ["uciok", "readyok"]);
    for name in ["Hash", "Threads", "MultiPV"] {
        assert_eq!(after(&said, &format!("option name {name} type spin")).len(), 1);
    }
    assert!(said.contains(&"option name Ponder type check default false".into()));
    assert!(said.contains(&"option name Clear Hash type button".into()));
    let variants = after(&said, "option name UCI_Variant type combo default chess var ");
    assert_eq!(variants[0].split(" var ").count(), lines(&["variants"]).len());
}

#[test]
fn chess_has_plain_moves_and_fen() {
    let said = session(
        "position startpos moves f2f3 e7e5 g2g4\ngo depth 3\n\
         position fen 7k/4P3/6K1/8/8/8/8/8 w - - 0 1\ngo depth 3 searchmoves e7e8r e7e8n\n\
         position fen 4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1 moves e1g1 e8e7\ngo searchmoves f1f7 nodes 1\n\
         position startpos moves f2f3 e7e5 g2g4 d8h4\ngo movetime 10\n",
    );
    assert_eq!(after(&said, "bestmove "), ["d8h4", "e7e8r", "f1f7", "(none)"]);
    assert!(said.iter().any(|line| line.contains("score mate 1 ") && line.ends_with("pv d8h4")));
}

#[test]
fn every_other_variant_is_played_in_machine_form() {
    for row in lines(&["variants"]).iter().filter(|row| !row.starts_with("chess ")) {
        let id = row.split(' ').next().unwrap();
        let first = &lines(&["moves", "--variant", id])[0];
        let said = session(format!(
            "setoption name UCI_Variant value {id}\nposition startpos moves {first}\ngo nodes 200\n"
        ));
        let replies = lines(&["moves", "--variant", id, "--moves", first]);
        assert!(replies.contains(&after(&said, "bestmove ")[0].into()), "{id}: {said:?}");
    }
}

#[test]
fn a_variant_has_its_options_and_a_line_for_each_move_asked_for() {
    let said = session(
        "setoption name UCI_Variant value five-board\nsetoption name VariantOptions value setup=a pawns=a\n\
         setoption name multipv value 500\nsetoption name Threads value 2\nsetoption name Hash value 1\ngo depth 1\n",
    );
    let moves = lines(&["moves", "--variant", "five-board", "--option", "setup=a", "--option", "pawns=a"]);
    assert!(said[said.len() - 2].contains(&format!(" multipv {} ", moves.len())), "{said:?}");
}

#[test]
fn an_unknown_line_or_a_refused_option_gets_a_message_and_changes_nothing() {
    let long = "x".repeat(2 << 20);
    let bad: [&[u8]; 9] = [
        b"castle",
        b"\xff\xfe\0",
        long.as_bytes(),
        b"setoption Hash 1",
        b"setoption name Hash value 0",
        b"setoption name Ponder value perhaps",
        b"setoption name Colour value red",
        b"setoption name UCI_Variant value draughts",
        b"setoption name VariantOptions value pawns=many",
    ];
    let said = session([FOOLS_MATE.as_bytes(), &bad.join(&b'\n'), b"go depth 2\n"].join(&b'\n'));
    assert_eq!(after(&said, "info string ").len(), bad.len(), "{said:#?}");
    assert_eq!(after(&said, "info string setoption: ").len(), 6);
    assert_eq!(after(&said, "bestmove "), ["d8h4"]);
}

#[test]
fn a_refused_position_leaves_no_move_until_the_next_is_set() {
    let long = format!("{FOOLS_MATE}{} d8h4", " ".repeat(2 << 20));
    for refused in [
        "position",
        "position fen",
        "position fen 8/8 w",
        "position startpos moves e2e4 e2e4",
        "position startpos moves e4",
        "position startpos moves f2f3 e7e5 g2g4 a7a6 a1a8",
        "position startpos moves e2e4 f7f5 d1h5 0000",
        &long,
    ] {
        let said =
            session(format!("{FOOLS_MATE}\n{refused}\ngo depth 2\ngo infinite\n{FOOLS_MATE}\ngo depth 2\n"));
        assert_eq!(after(&said, "info string position: ").len(), 1, "{said:?}");
        assert_eq!(after(&said, "bestmove "), ["(none)", "(none)", "d8h4"]);
    }
    let said = session("position startpos moves e2e4 e2e4\n");
    assert_eq!(said, ["info string position: move 2, `e2e4`, is not a legal move"]);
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
    let said = session(format!("{FOOLS_MATE}\n{}\n", requests.join("\n")));
    assert_eq!(after(&said, "bestmove "), vec!["d8h4"; requests.len()]);
    let said = session(format!("{FOOLS_MATE}\ngo depth 2 searchmoves a1a8 a7a6 0000\n"));
    assert_eq!(after(&said, "bestmove "), ["a7a6"]);
}

#[test]
fn more_searches_than_may_wait_are_all_answered() {
    let said = session(format!("{FOOLS_MATE}\ngo infinite\n{}", "go depth 1\n".repeat(300)));
    assert_eq!(after(&said, "bestmove ").len(), 301);
}

#[test]
fn unknown_words_any_white_space_and_any_line_end_are_taken() {
    let said = session(
        "joho isready\r\t isready  foo\r\ndebug on\nregister later\nregister name go code 1\nstop\nponderhit\n\
         position\tfoo startpos  bar moves\tf2f3 e7e5  g2g4\n\rgo\tdepth\t2\r\
         position fen 6k1/5ppp/8/8/8/8/5PPP/3R2K1  w - -\t0 1 foo moves\ngo depth 2",
    );
    assert_eq!(said.iter().filter(|line| *line == "readyok").count(), 2);
    assert_eq!(after(&said, "bestmove "), ["d8h4", "d1d8"]);
}

#[test]
fn the_names_and_values_of_options_may_be_in_any_case() {
    let said = session(
        "setoption name  SKILL\tlevel value 5.5\nsetoption name clear hash\nsetoption name ponder value TRUE\n\
         setoption name evalfile value <empty>\nsetoption name uci_variant value Five-Board\n\
         setoption name variantoptions value Setup=A\nisready\n",
    );
    assert_eq!(said, ["readyok"]);
}

#[test]
fn a_path_keeps_its_spaces() {
    let folder = tempfile::tempdir().unwrap();
    let path = super::write(&folder, "two  spaces value.weights", "{}");
    assert_eq!(session(format!("setoption name EvalFile value {path}\nisready\n")), ["readyok"]);
}

#[test]
fn the_null_move_passes_the_turn() {
    let said = session("position startpos moves e2e4 0000\ngo depth 1 searchmoves f1c4\n");
    assert_eq!(after(&said, "bestmove "), ["f1c4"]);
}

#[test]
fn castling_rights_that_a_fen_cannot_have_are_dropped() {
    let said = session("position fen 6k1/5ppp/8/8/8/8/5PPP/3R2K1 w KQkq - 0 1\ngo depth 2\n");
    assert_eq!(after(&said, "bestmove "), ["d1d8"]);
}

#[test]
fn a_draw_that_was_not_claimed_and_an_empty_clock_still_get_a_move() {
    let said = session(
        "position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8\ngo wtime -5 btime 1000 movestogo 1\n\
         position fen 8/8/8/8/8/2k5/8/K7 w - - 0 1\ngo depth 2\n",
    );
    assert_eq!(after(&said, "bestmove ").iter().map(|mv| mv.len()).collect::<Vec<_>>(), [4, 4]);
}

#[test]
fn an_infinite_search_answers_isready_and_keeps_its_move_until_stop() {
    let mut engine = Dialogue::start();
    assert!(engine.ask(&format!("{FOOLS_MATE}\ngo infinite depth 2"), "info depth 2").contains("mate 1"));
    assert_eq!(engine.ask("ponderhit\nisready", "readyok"), "readyok");
    assert_eq!(engine.ask("stop", "bestmove"), "bestmove d8h4");
    assert_eq!(engine.ask("position startpos\ngo infinite\nisready", "readyok"), "readyok");
    assert_eq!(engine.finish(), 1);
}

#[test]
fn a_pondering_search_has_no_time_limit_until_ponderhit() {
    let mut engine = Dialogue::start();
    for (limit, end) in
        [("movetime 0", "ponderhit"), ("wtime 1 btime 1", "ponderhit"), ("wtime 9999999", "stop")]
    {
        let pondering = engine.ask(&format!("position startpos\ngo ponder {limit}"), "info depth 5 ");
        assert!(pondering.starts_with("info depth 5 "), "{pondering}");
        assert_eq!(engine.ask("isready", "readyok"), "readyok");
        assert!(engine.ask(end, "bestmove").starts_with("bestmove "));
    }
    assert_eq!(engine.finish(), 0);
}

#[test]
fn a_pondering_search_keeps_even_a_mate_until_the_client_speaks() {
    let mut engine = Dialogue::start();
    assert!(engine.ask(&format!("{FOOLS_MATE}\ngo ponder depth 1"), "info depth 1").contains("mate 1"));
    assert_eq!(engine.ask("isready", "readyok"), "readyok");
    assert_eq!(engine.ask("ponderhit", "bestmove"), "bestmove d8h4");
    assert_eq!(engine.ask("go ponder\nisready", "readyok"), "readyok");
    assert_eq!(engine.finish(), 1);
}

#[test]
fn the_search_goes_on_after_ponderhit() {
    let said = session("go ponder depth 5\nponderhit\n");
    assert!(said[said.len() - 2].starts_with("info depth 5 "), "{said:?}");
}

#[test]
fn with_the_ponder_option_the_expected_reply_is_named() {
    // After the rook's check the king has one cell to go to.
    let search = "position fen 7k/6p1/8/8/8/8/8/R3K3 w - - 0 1\ngo depth 3 searchmoves a1a8";
    let said = session(format!("{search}\nsetoption name Ponder value true\n{search}\n"));
    assert_eq!(after(&said, "bestmove "), ["a1a8", "a1a8 ponder h8h7"]);
}
