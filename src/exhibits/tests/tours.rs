//! The format, the judging of tasks, and annotated games.

use crate::exhibits::*;
use crate::fixtures::cell;
use crate::notation::{GameFile, Viewpoint, read_move};
use crate::rules::{Game, Move, Origin, Player};

fn tour(steps: &str) -> Result<Presentation, String> {
    Presentation::from_text("t", &format!(r#"(title: "T", summary: "S", steps: [{steps}])"#))
}

fn attempt(lesson: &str, step: usize, moves: &str) -> Attempt {
    let start = Attempt::new(&Presentation::open(lesson).unwrap().steps[step - 1]).unwrap();
    moves.split_whitespace().fold(start, |now, text| now.play(read_move(now.game.position(), text).unwrap()))
}

fn wrong(reason: &str) -> AttemptVerdict {
    AttemptVerdict::Wrong(reason.into())
}

#[test]
fn a_step_goes_on_from_the_one_before() {
    let steps = tour(
        r#"(caption: "A", variant: "raumschach", moves: "Ac2Ac3", camera: (layout: Cube, from: Side, level: 3)),
           (caption: "B", moves: "Ec4Ec3"), (caption: "C", position: "White: K Aa1. Black: K Ee5, P Ee4.")"#,
    );
    let steps = steps.unwrap().steps;
    assert_eq!(steps.iter().map(|step| step.game().line().len()).collect::<Vec<_>>(), [1, 2, 0]);
    let camera =
        Viewpoint { spread: 0.0, yaw: Some(55.0), pitch: Some(7.0), level: Some(2), ..Viewpoint::default() };
    assert!(steps.iter().all(|step| step.camera == Some(camera)));
}

#[test]
fn a_faulty_tour_says_where_and_why() {
    let faults = [
        (r#"moves: "Ac2Ac4""#, "step 2: moves:1:1: `Ac2Ac4`"),
        (r#"position: "White: K Aa1.""#, "Black has no king"),
        (r#"options: "pawns=a""#, "name a `variant`"),
        (r#"variant: "five-board", options: "pawns""#, "not KEY=VALUE"),
        (r#"variant: "raumschack""#, "unknown variant"),
        (r#"show: [Reach("Cc3")]"#, "no piece stands on Cc3"),
        (r#"show: [Mark("Fa1")]"#, "`Fa1` is not a cell"),
        ("camera: (layout: Surface)", "no layout Surface"),
        ("camera: (layout: Cube, level: 0)", "there is no level 0"),
        ("camera: (layout: Cube, from: Red)", "Red does not play"),
        (r#"task: (aim: TakeAll("Aa1"), hint: "", praise: "")"#, "needs `practice: true`"),
        (r#"task: (aim: Escape, hint: "", praise: "")"#, "no check to escape"),
        (r#"task: (aim: Mate, hint: "{size}", praise: "")"#, "`{size}`: there is no such figure"),
        (r#"task: (aim: Mate, hint: "{cells", praise: "")"#, "has no `}`"),
        ("colour: 3", "colour"),
    ];
    for (field, reason) in faults {
        let error =
            tour(&format!(r#"(caption: "A", variant: "raumschach"), (caption: "B", {field})"#)).unwrap_err();
        assert!(error.contains(reason), "{error}");
    }
    assert_eq!(tour("").unwrap_err(), "t: there are no steps");
    assert_eq!(Presentation::open("x").unwrap_err(), "there is no exhibit or lesson `x`");
}

#[test]
fn the_turn_comes_back_where_nobody_replies() {
    let going = attempt("rook", 2, "Aa1Da1 Da1Da2 Da2Da4");
    assert_eq!(
        (going.verdict, going.moves, going.game.position().turn()),
        (AttemptVerdict::Going, 3, Player::White)
    );
    assert_eq!(attempt("centre", 3, "b2k3").game.position().turn(), Player::White);
    assert_eq!(attempt("centre", 3, "b2s3 s3k3").verdict, AttemptVerdict::Done);
}

#[test]
fn a_wrong_attempt_is_told_why() {
    assert_eq!(attempt("rook", 3, "Aa1Ab1 Aa2Aa3").verdict, wrong("Move only the rook on Ab1."));
    assert_eq!(attempt("check", 1, "Ac1Bd2").verdict, wrong("That does not attack the king."));
    assert_eq!(
        attempt("mate", 2, "Dd1Dd2").verdict,
        wrong("A mate must attack the king, and that does not.")
    );
    let taken = "Check, but not mate: the pawn on Ed5 takes the knight on Ec4.";
    assert_eq!(attempt("mate", 4, "Cb4Ec4").verdict, wrong(taken));
    assert!(
        matches!(attempt("mate", 2, "Dd1Ee1").verdict, AttemptVerdict::Wrong(why) if why.contains("king escapes"))
    );
    assert_eq!(
        attempt("pawns", 3, "Cc3Cc4 Cc4Dc4 Dc4Ec4").verdict,
        wrong("From there it can no longer be done.")
    );

    let start = attempt("check", 2, "");
    let on = |name| cell(start.game.variant(), name);
    let refused = start.play(Move::plain(Origin::Cell(on("Ac1")), on("Ab1")));
    assert!(matches!(refused.verdict, AttemptVerdict::Wrong(why) if why.contains("rook on Ae1")));
    let click = |name| attempt("cells", 2, "").click(on(name)).verdict;
    assert_eq!(click("Bc3"), wrong("That is Bc3. Only the level is wrong."));
    assert_eq!(click("Aa1"), wrong("That is Aa1. Look for Cc3."));
}

#[test]
fn an_annotated_game_opens_as_a_tour() {
    let text = r#"[Event "Talk"] [Date "2024.??.??"] [White "Ada"] [Black "?"]
        {Welcome} 1. Ac2Ac3! {[%cam spread=2] [%cal GAc3Ac4] A start} (1. Aa2Aa3) Ec4Ec3 {[%out White resigns]}"#;
    let mut game = GameFile::from_text("talk", text).unwrap().game(0).unwrap();
    game.go_to(game.children(Game::ROOT)[1]);
    let Presentation { card, steps, .. } = Presentation::from_game(&game);
    assert_eq!([card.title, card.year, card.summary], ["Talk", "2024", "Ada"]);
    let texts: Vec<_> = steps.iter().map(|step| (&*step.moves, &*step.caption)).collect();
    assert_eq!(texts[..3], [("", "Welcome"), ("1. Ac2–c3!", "A start"), ("1… Ec4–c3", "")]);
    assert!(texts[3].1.starts_with("Black wins"));
    let spreads: Vec<_> = steps.iter().map(|step| step.camera.map(|camera| camera.spread)).collect();
    assert_eq!(spreads, [None, Some(2.0), Some(2.0), Some(2.0)]);
    assert_eq!(steps[1].highlights.drawings.len(), 1);
    assert_eq!(steps[1].game().position().turn(), Player::Black);
}

#[test]
fn the_examples_in_the_docs_open() {
    let page = include_str!("../../../docs/exhibits.md");
    let between = |start, end| &page[page.find(start).unwrap()..page.find(end).unwrap()];
    let steps = Presentation::from_text("docs", between("(\n    title", "```\n\nOnly")).unwrap().steps;
    assert_eq!(steps[0].caption, "From the centre it has 16 moves.");
    assert!(steps[1].game().position().in_check(Player::Black));
    let game = GameFile::from_text("docs", between("[Event", "### Cameras")).unwrap().game(0).unwrap();
    assert_eq!(Presentation::from_game(&game).steps[1].camera.unwrap().seat, Player::Black);
}
