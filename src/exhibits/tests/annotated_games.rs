//! Tests that a game with comments, arrows and saved cameras opens as a presentation.

use crate::exhibits::Presentation;
use crate::notation::GameFile;
use crate::rules::{Game, Player};

/// A game of two moves and a resignation, with a variation on the first move.
const ANNOTATED_GAME: &str = r#"[Event "Talk"] [Date "2024.??.??"] [White "Ada"] [Black "?"]
    {Welcome} 1. Ac2Ac3! {[%cam spread=2] [%cal GAc3Ac4] A start} (1. Aa2Aa3)
    Ec4Ec3 {[%out White resigns]}"#;

#[test]
fn an_annotated_game_opens_as_a_presentation() {
    // The presentation follows the main line, even though the cursor is in the variation.
    let mut game = GameFile::from_text("talk", ANNOTATED_GAME).unwrap().game(0).unwrap();
    let variation = game.children(Game::ROOT)[1];
    game.go_to(variation);
    let presentation = Presentation::from_game(&game);

    let info = &presentation.info;
    assert_eq!(info.title, "Talk");
    assert_eq!(info.year, "2024");
    assert_eq!(info.summary, "Ada");

    let [start, first_move, second_move, resignation] = presentation.steps.as_slice() else {
        panic!("there are {} steps", presentation.steps.len());
    };

    assert_eq!(start.moves, "");
    assert_eq!(start.caption, "Welcome");

    assert_eq!(first_move.moves, "1. Ac2–c3!");
    assert_eq!(first_move.caption, "A start");
    assert_eq!(first_move.highlights.drawings.len(), 1);
    assert_eq!(first_move.game().position().turn(), Player::Black);

    assert_eq!(second_move.moves, "1… Ec4–c3");
    assert_eq!(second_move.caption, "");

    assert!(resignation.caption.starts_with("Black wins"));

    // The camera that is saved with the first move holds from then on.
    let spreads: Vec<_> =
        presentation.steps.iter().map(|step| step.camera.map(|camera| camera.spread)).collect();
    assert_eq!(spreads, [None, Some(2.0), Some(2.0), Some(2.0)]);
}
