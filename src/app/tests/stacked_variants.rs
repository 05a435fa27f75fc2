//! Tests of the special rules of Tri-D chess, Dragonchess and Parton's cube, as they show in the window:
//! platforms, frozen pieces, captures from afar and forced captures.
//!
//! A *platform* is a small board that is moved like a piece, which Tri-D calls an attack board. It stands on
//! one of several *pins*, such as `QL1`. A cell's name ends in its pin or level, as in `z0QL1` or `b2W`.

use bevy::prelude::*;

use super::harness::{Harness, game_after, game_from, new_game};
use crate::app::board::{BoardState, ProjectedBoard};
use crate::app::controls::Control;
use crate::app::platform::Viewport;
use crate::app::schedule::Screen;
use crate::app::screens::editor::Editor;
use crate::diagram::Mark;
use crate::exhibits::Presentation;
use crate::fixtures::position;
use crate::notation::write_position;
use crate::rules::Game;

/// Starts the app on a game of Tri-D with the two kings and `other_pieces`, such as `White: R a1QL1.`
fn tri_d_with_kings_and(other_pieces: &str) -> Harness {
    let position = format!("White: K d0KL1. Black: K d9KL6. {other_pieces}");
    Harness::with(game_from("tri-d", &position))
}

/// Starts the app on a game of Tri-D with only the two kings, which is drawn from the start.
fn tri_d_with_bare_kings() -> Harness {
    tri_d_with_kings_and("")
}

#[test]
fn a_platform_is_picked_up_by_an_empty_cell_and_put_on_a_free_pin() {
    let mut harness = tri_d_with_kings_and("White: R a1QL1.");

    harness.click_cells("z0QL1");
    let state = harness.get::<BoardState>();
    let board = &state.variant.board;
    let offered_pins: Vec<&str> =
        state.target_plates.iter().map(|&plate| &*board.plate(plate).name).collect();
    assert_eq!(offered_pins, ["QL2", "QL3"]);

    harness.click_cells("z3QL3");
    assert_eq!(harness.shown_moves(), "QL1QL3");
    assert!(harness.has_piece_on("a3QL3"), "the rook rides along");
}

#[test]
fn a_platform_can_be_dragged() {
    let mut harness = tri_d_with_kings_and("Black: P b7B.");
    let on_platform = harness.place_of_cell("z0QL1");
    let on_free_pin = harness.place_of_cell("z4QL2");

    harness.drag(MouseButton::Left, on_platform, on_free_pin);

    assert_eq!(harness.shown_moves(), "QL1QL2");
}

#[test]
fn a_click_on_a_free_pin_puts_the_platform_there() {
    let mut harness = tri_d_with_kings_and("Black: P b7B.");
    harness.click_cells("z0QL1");

    // The click is on the foot of the post that would carry the platform, rather than on one of its cells.
    let layout = harness.layout();
    let plate = layout.tiles[harness.cell("z2QL3").index()].plate;
    let pin = harness.get::<ProjectedBoard>().projection.project(layout.foot_of_post(plate));
    harness.click(pin);

    assert_eq!(harness.shown_moves(), "QL1QL3");
}

#[test]
fn the_editor_moves_a_platform_with_all_its_pieces() {
    let mut harness = tri_d_with_kings_and("White: N z1QL1, R a1QL1.");
    harness.control(Control::Show(Screen::Editor));

    harness.click_cells("z0QL1 d4KL5");

    let text = write_position(&harness.get::<Editor>().position().unwrap());
    assert!(text.contains("R e5KL5, N d5KL5"), "{text}");
    assert!(text.contains("White boards: KL1, KL5."), "{text}");
}

#[test]
fn a_blocked_move_shows_the_piece_that_blocks_it() {
    let mut harness = tri_d_with_kings_and("White: R b2W. Black: Q b7B, N b4N.");

    harness.click_cells("b2W b7B");

    let refusal = harness.refusal();
    assert!(refusal.contains("the knight on b4N is in the way"), "{refusal}");
    assert_eq!(harness.shown_moves(), "");

    let knight = harness.cell("b4N");
    let marks = &harness.get::<BoardState>().marks;
    assert!(marks.iter().any(|mark| matches!(*mark, Mark::Ring(cell, _) if cell == knight)));
}

#[test]
fn castling_onto_the_rook_is_refused_with_the_reason_and_later_written_as_castling() {
    // In Tri-D the king castles by moving onto the rook's cell, but not as the first move.
    let mut harness = Harness::with(new_game("tri-d"));
    harness.click_cells("d0KL1 e0KL1");
    assert!(harness.refusal().contains("before move 2"));

    // The first step of the presentation is the starting position, and one follows for each ply.
    let castled = game_after("tri-d", "b3W b6B O-O");
    let presentation = Presentation::from_game(&castled);
    assert_eq!(presentation.steps[3].moves, "2. O-O");
}

#[test]
fn the_rules_lead_to_the_lesson_of_their_game() {
    let mut harness = tri_d_with_bare_kings();

    harness.control(Control::Rules);
    harness.press("Take the lesson");
    harness.until("the lesson", |harness| harness.screen() == Screen::Lessons);

    let lesson = harness.lesson().expect("a lesson is open");
    assert_eq!(lesson.presentation.info.id, "attack-boards");
}

#[test]
fn the_end_banner_keeps_clear_of_a_tall_diagram() {
    let mut harness = tri_d_with_bare_kings();
    let button_on_banner = harness.place_of_widget("Rematch");

    // The diagram is one of the cards that float over the 3D view.
    let cards = &harness.get::<Viewport>().cards;
    assert!(cards.iter().any(|card| card.height() > 800.0));
    assert!(!cards.iter().any(|card| card.contains(button_on_banner)));
}

#[test]
fn a_frozen_piece_is_shown_so_and_a_strike_leaves_the_dragon_in_place() {
    // The basilisk (B) freezes the piece above it. The dragon (R) captures below it without moving.
    let position = "Gold: K 2a1, R 3g4, B 1c5. Scarlet: K 2l8, M 2g5, O 2c5.";
    let mut harness = Harness::with(game_from("dragon", position));
    assert_eq!(harness.get::<BoardState>().frozen, [harness.cell("2c5")]);

    harness.click_cells("3g4 2g5");

    assert!(harness.has_piece_on("3g4"));
    assert!(!harness.has_piece_on("2g5"));
    assert!(harness.get::<BoardState>().last_moves[0].is_remote);
}

#[test]
fn a_forced_capture_is_shown_before_any_click_and_named_in_a_refusal() {
    let rook_must_capture =
        position("parton-cubic compulsion=on", "White: K Aa1, R Cc1. Black: K Af6, B Cc5.");
    let mut harness = Harness::with(Game::new(rook_must_capture));

    let victim = harness.cell("Cc5");
    let marks = &harness.get::<BoardState>().marks;
    assert!(marks.iter().any(|mark| matches!(*mark, Mark::Capture(cell, _) if cell == victim)));

    harness.click_cells("Aa1 Ab1");
    let refusal = harness.refusal();
    assert!(refusal.contains("who can capture must"), "{refusal}");
    assert_eq!(harness.shown_moves(), "");
}
