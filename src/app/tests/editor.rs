//! Tests of the editor, in which the player sets up a position by hand.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::harness::{Harness, game_after, game_from, new_game};
use crate::app::controls::Control;
use crate::app::schedule::Screen;
use crate::app::screens::editor::Editor;
use crate::notation::write_position;

#[test]
fn a_position_is_set_up_by_hand_and_played_only_once_it_is_sound() {
    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2"));
    harness.control(Control::Show(Screen::Editor));
    harness.press("Clear the board");
    place_piece(&mut harness, "White king", "Aa1");
    place_piece(&mut harness, "White unicorn", "Cc3");

    // Black has no king yet, so no game begins.
    harness.press("Play from here");
    assert_eq!(harness.screen(), Screen::Editor);
    assert_eq!(harness.shown_moves(), "Bc2Cc2");

    place_piece(&mut harness, "Black king", "Ee5");
    harness.press("Move");
    harness.click_cells("Cc3 Cc4");
    harness.press("Play from here");

    // Black is to move, as in the game from which the editor was opened.
    let expected = game_from("raumschach", "White: K Aa1, U Cc4. Black: K Ee5. Black to move.");
    assert_eq!(write_position(harness.game().position()), write_position(expected.position()));
}

/// Chooses a piece by the name of its button, and clicks the cell on which it is to stand.
fn place_piece(harness: &mut Harness, piece_name: &str, cell_name: &str) {
    harness.press(piece_name);
    harness.click_cells(cell_name);
}

#[test]
fn the_editor_deletes_the_piece_pointed_at_and_takes_changes_back_in_turn() {
    let piece_count = |harness: &Harness| harness.get::<Editor>().setup.pieces.len();

    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::Show(Screen::Editor));
    harness.frames(4);

    harness.point_at_cell("Aa1");
    harness.tap_key(KeyCode::Delete, Key::Delete);
    // The game starts with 40 pieces.
    assert_eq!(piece_count(&harness), 39);

    // Two undos lead back to the full set of pieces, and a third finds nothing to undo.
    harness.press("Clear the board");
    for count_before_undo in [0, 39, 40, 40] {
        assert_eq!(piece_count(&harness), count_before_undo);
        harness.control(Control::Undo);
    }
}
