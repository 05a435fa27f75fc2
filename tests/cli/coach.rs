//! Tests of the commands that help a player to improve: `review`, `puzzles` and `openings`.

use super::{last_line, run, run_ok, write_file};

#[test]
fn a_review_says_which_unicorn_wins_the_knight_and_which_the_queen() {
    let moves = "Ab1Aa3 Dc4Dc3 Ad1Bd3 Dd5Cc4 Bc2Cc2 Ec4Dc4 Bc1Cb2 Cc4Bd3 Ad2Bd3 Eb5Db3 Cb2Cb4 Da5Cb4";
    let review = run_ok(&["review", "--moves", moves]);

    // A sentence may be wrapped over several lines.
    let text = review.join(" ");
    for expected in [
        "the unicorn on Cc4 takes the knight on Bd3, through the corners",
        "the unicorn on Da5 takes the queen on Cb4, through the corners",
        "Accuracy: White ",
    ] {
        assert!(text.contains(expected), "{text}");
    }

    // The review is a game file that leads to the same position.
    let folder = tempfile::tempdir().unwrap();
    let review_file = write_file(&folder, "review.pgn", review.join("\n"));
    assert_eq!(run_ok(&["show", &review_file]), run_ok(&["show", "--moves", moves]));

    run(&["review"]).assert_stderr_contains("no move to review");
}

#[test]
fn mined_puzzles_and_opening_trees_have_legal_moves() {
    let puzzles = run_ok(&["puzzles", "--variant", "four-board", "--games", "10", "--quota", "1"]);
    assert!(!puzzles.is_empty());
    for line in puzzles {
        let puzzle: serde_json::Value = serde_json::from_str(&line).unwrap();
        let position = puzzle["position"].as_str().unwrap();
        let last_move = puzzle["last"].as_str().unwrap();
        let solution = puzzle["solution"].as_str().unwrap();

        // `show` fails if a move is illegal.
        let moves = format!("{last_move} {solution}");
        last_line(&["show", "--variant", "four-board", "--position", position, "--moves", &moves]);
    }
    run(&["puzzles", "--variant", "three-standard"]).assert_stderr_contains("two players");

    // Two first moves, each followed by a row that adds one reply.
    let tree = run_ok(&["openings", "--widths", "2,1", "--nodes", "500"]);
    let moves_per_row: Vec<_> = tree.iter().map(|row| row.split(' ').count()).collect();
    assert_eq!(moves_per_row, [1, 2, 1, 2]);
}

/// The roster is the seven tags that PGN requires. `LetterId` and `AutosaveSource` are private, and
/// `PlyCount` is stale once a move has been added.
#[test]
fn a_review_has_the_whole_roster_and_no_private_or_stale_tag() {
    let folder = tempfile::tempdir().unwrap();
    let game = r#"[White "Ames"] [ECO "C20"] [PlyCount "1"] [LetterId "af7738cc01"]
        [AutosaveSource "(path:\"/home/ames/club.pgn\",index:0,fingerprint:1)"] 1. e4 *"#;
    let file = write_file(&folder, "game.pgn", game);

    let review = run_ok(&["review", &file, "--moves", "e5"]);
    let tags: Vec<_> = review.iter().take_while(|line| !line.is_empty()).collect();
    let expected = [
        r#"[Event "?"]"#,
        r#"[Site "?"]"#,
        r#"[Date "????.??.??"]"#,
        r#"[Round "?"]"#,
        r#"[White "Ames"]"#,
        r#"[Black "?"]"#,
        r#"[Result "*"]"#,
        r#"[ECO "C20"]"#,
        r#"[Variant "chess"]"#,
        r#"[RaumschachFormat "1"]"#,
    ];
    assert_eq!(tags, expected);
}
