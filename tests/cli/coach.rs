use super::{last_line, lines, run, write};

#[test]
fn a_review_says_which_unicorn_wins_the_knight_and_which_the_queen() {
    let moves = "Ab1Aa3 Dc4Dc3 Ad1Bd3 Dd5Cc4 Bc2Cc2 Ec4Dc4 Bc1Cb2 Cc4Bd3 Ad2Bd3 Eb5Db3 Cb2Cb4 Da5Cb4";
    let review = lines(&["review", "--moves", moves]);
    let text = review.join(" ");
    for expected in [
        "the unicorn on Cc4 takes the knight on Bd3, through the corners",
        "the unicorn on Da5 takes the queen on Cb4, through the corners",
        "Accuracy: White ",
    ] {
        assert!(text.contains(expected), "{text}");
    }
    let folder = tempfile::tempdir().unwrap();
    let file = write(&folder, "review.pgn", review.join("\n"));
    assert_eq!(lines(&["show", &file]), lines(&["show", "--moves", moves]));
    assert!(run(&["review"]).err.contains("no move to review"));
}

#[test]
fn mined_puzzles_and_opening_trees_have_legal_moves() {
    let puzzles = lines(&["puzzles", "--variant", "four-board", "--games", "10", "--quota", "1"]);
    assert!(!puzzles.is_empty());
    for line in puzzles {
        let puzzle: serde_json::Value = serde_json::from_str(&line).unwrap();
        let [position, last, solution] =
            ["position", "last", "solution"].map(|field| puzzle[field].as_str().unwrap());
        last_line(&[
            "show",
            "--variant",
            "four-board",
            "--position",
            position,
            "--moves",
            &format!("{last} {solution}"),
        ]);
    }
    assert!(run(&["puzzles", "--variant", "three-standard"]).err.contains("two players"));
    let tree = lines(&["openings", "--widths", "2,1", "--nodes", "500"]);
    assert_eq!(tree.iter().map(|row| row.split(' ').count()).collect::<Vec<_>>(), [1, 2, 1, 2]);
}

#[test]
fn a_review_has_the_whole_roster_and_no_private_or_stale_tag() {
    let folder = tempfile::tempdir().unwrap();
    let game = r#"[White "Ames"] [ECO "C20"] [PlyCount "1"] [LetterId "af7738cc01"]
        [AutosaveSource "(path:\"/home/ames/club.pgn\",index:0,fingerprint:1)"] 1. e4 *"#;
    let file = write(&folder, "game.pgn", game);
    let review = lines(&["review", &file, "--moves", "e5"]);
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
