//! Tests how a script is resolved, how its faults are reported, and that the manual's examples work.
//!
//! A *script* is the file of an exhibit or a lesson. To *resolve* it is to play it through, which turns its
//! texts into games, cells and views.

use crate::exhibits::Presentation;
use crate::notation::{GameFile, Viewpoint};
use crate::rules::Player;

/// The manual's page on exhibits.
const MANUAL: &str = include_str!("../../../docs/exhibits.md");

/// Opens a script with the id `t`, whose list of steps has this text.
fn open_steps(steps: &str) -> Result<Presentation, String> {
    let script = format!(r#"(title: "T", summary: "S", steps: [{steps}])"#);
    Presentation::from_text("t", &script)
}

/// Returns the part of the manual that begins with the text `start`, and stops before the text `end`.
fn manual_excerpt(start: &str, end: &str) -> &'static str {
    let start_offset = MANUAL.find(start).unwrap();
    let end_offset = MANUAL.find(end).unwrap();
    &MANUAL[start_offset..end_offset]
}

#[test]
fn a_step_goes_on_from_the_one_before() {
    let presentation = open_steps(
        r#"
        (caption: "A", variant: "raumschach", moves: "Ac2Ac3", camera: (layout: Cube, from: Side, level: 3)),
        (caption: "B", moves: "Ec4Ec3"),
        (caption: "C", position: "White: K Aa1. Black: K Ee5, P Ee4.")
        "#,
    );
    let steps = presentation.unwrap().steps;

    // The second step adds a move to the game of the first, and the third starts afresh.
    let move_counts: Vec<_> = steps.iter().map(|step| step.game().current_line().len()).collect();
    assert_eq!(move_counts, [1, 2, 0]);

    // All keep the camera of the first. A script counts levels from 1, and a viewpoint from 0.
    // `spread` says how far the levels are slid apart. The angles are those of `from: Side`, in degrees.
    let cube_spread = 0.0;
    let side_yaw = 55.0;
    let side_pitch = 7.0;
    let cube_from_side = Viewpoint {
        spread: cube_spread,
        yaw: Some(side_yaw),
        pitch: Some(side_pitch),
        focused_level: Some(2),
        ..Viewpoint::default()
    };
    for step in &steps {
        assert_eq!(step.camera, Some(cube_from_side));
    }
}

#[test]
fn a_faulty_script_says_where_and_why() {
    // Each row has the faulty fields of a second step, and words that the error must have.
    let cases = [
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
        // "Figure" is the manual's word for a placeholder in braces, which stands for a number.
        (r#"task: (aim: Mate, hint: "{size}", praise: "")"#, "`{size}`: there is no such figure"),
        (r#"task: (aim: Mate, hint: "{cells", praise: "")"#, "has no `}`"),
        ("colour: 3", "colour"),
    ];
    for (faulty_fields, expected_words) in cases {
        let steps = format!(r#"(caption: "A", variant: "raumschach"), (caption: "B", {faulty_fields})"#);
        let error = open_steps(&steps).unwrap_err();
        assert!(error.contains(expected_words), "{error}");
    }

    assert_eq!(open_steps("").unwrap_err(), "t: there are no steps");
    assert_eq!(Presentation::open_built_in("x").unwrap_err(), "there is no exhibit or lesson `x`");
}

#[test]
fn the_script_in_the_manual_opens() {
    // The example ends with its code block, which the sentence "Only `title` and `steps` are needed" follows.
    let end_of_example = "```\n\nOnly";
    let script = manual_excerpt("(\n    title", end_of_example);
    let steps = Presentation::from_text("docs", script).unwrap().steps;

    assert_eq!(steps[0].caption, "From the centre it has 16 moves.");
    assert!(steps[1].game().position().in_check(Player::Black));
}

#[test]
fn the_annotated_game_in_the_manual_opens() {
    let pgn = manual_excerpt("[Event", "### Cameras");
    let game = GameFile::from_text("docs", pgn).unwrap().game(0).unwrap();

    let steps = Presentation::from_game(&game).steps;
    assert_eq!(steps[1].camera.unwrap().seat, Player::Black);
}
