//! Platforms, freezing, captures from afar and forced captures in the window.

use bevy::prelude::*;

use super::{Harness, game};
use crate::app::board::{BoardState, CurrentLayout, ProjectedBoard};
use crate::app::controls::Control;
use crate::app::platform::Viewport;
use crate::app::schedule::Screen;
use crate::app::screens::editor::Editor;
use crate::app::screens::lessons::{Activity, Course};
use crate::diagram::Mark;
use crate::fixtures::variant;
use crate::layout::Location;
use crate::notation::{read_position, write_position};
use crate::rules::Game;

fn tri_d(more: &str) -> Harness {
    Harness::with(game("tri-d", Some(&format!("White: K d0KL1. Black: K d9KL6. {more}")), ""))
}

impl Harness {
    fn is_ringed(&self, name: &str) -> bool {
        let is_ring =
            |mark: &Mark| matches!(*mark, Mark::Ring(cell, _) if Location::Cell(cell) == self.location(name));
        self.get::<BoardState>().marks.iter().any(is_ring)
    }
}

#[test]
fn a_platform_is_picked_up_by_an_empty_cell_and_put_on_a_free_pin() {
    let mut harness = tri_d("White: R a1QL1.");
    harness.click_cells("z0QL1");
    let state = harness.get::<BoardState>();
    let pins: Vec<_> = state.offered.iter().map(|&plate| &*state.variant.board.plate(plate).name).collect();
    assert_eq!(pins, ["QL2", "QL3"]);
    harness.click_cells("z3QL3");
    assert_eq!(harness.moves(), "QL1QL3");
    assert!(harness.get::<BoardState>().piece_at(harness.location("a3QL3")).is_some());
}

#[test]
fn a_platform_can_be_dragged() {
    let mut harness = tri_d("Black: P b7B.");
    let [from, to] = ["z0QL1", "z4QL2"].map(|cell| harness.place_of(harness.location(cell)));
    harness.drag(MouseButton::Left, from, to);
    assert_eq!(harness.moves(), "QL1QL2");
}

#[test]
fn a_blocked_move_shows_the_piece_that_blocks_it() {
    let mut harness = tri_d("White: R b2W. Black: Q b7B, N b4N.");
    harness.click_cells("b2W b7B");
    let refusal = harness.get::<BoardState>().refusal.clone().unwrap_or_default();
    assert!(refusal.contains("the knight on b4N is in the way"), "{refusal}");
    assert!(harness.is_ringed("b4N") && harness.moves().is_empty());
}

#[test]
fn a_frozen_piece_is_shown_so_and_a_strike_leaves_the_dragon_in_place() {
    let position = "Gold: K 2a1, R 3g4, B 1c5. Scarlet: K 2l8, M 2g5, O 2c5.";
    let mut harness = Harness::with(game("dragon", Some(position), ""));
    let frozen = &harness.get::<BoardState>().frozen;
    assert_eq!(
        frozen.iter().map(|&cell| Location::Cell(cell)).collect::<Vec<_>>(),
        [harness.location("2c5")]
    );
    harness.click_cells("3g4 2g5");
    let state = harness.get::<BoardState>();
    assert_eq!(["3g4", "2g5"].map(|cell| state.piece_at(harness.location(cell)).is_some()), [true, false]);
    assert!(state.last_moves[0].is_remote);
}

#[test]
fn a_forced_capture_is_shown_before_any_click_and_named_in_a_refusal() {
    let position = "White: K Aa1, R Cc1. Black: K Af6, B Cc5.";
    let mut harness =
        Harness::with(Game::new(read_position(&variant("parton-cubic compulsion=on"), position).unwrap()));
    let victim = harness.location("Cc5");
    let is_capture = |mark: &Mark| matches!(*mark, Mark::Capture(cell, _) if Location::Cell(cell) == victim);
    assert!(harness.get::<BoardState>().marks.iter().any(is_capture));
    harness.click_cells("Aa1 Aa2");
    let refusal = harness.get::<BoardState>().refusal.clone().unwrap_or_default();
    assert!(refusal.contains("who can capture must") && harness.moves().is_empty(), "{refusal}");
}

#[test]
fn the_rules_lead_to_the_lesson_of_their_game() {
    let mut harness = tri_d("");
    harness.control(Control::Rules);
    harness.press("Take the lesson");
    harness.until("the lesson", |harness| harness.screen() == Screen::Lessons);
    let Some(Activity::Lesson(_, presenter)) = &harness.get::<Course>().activity else { panic!("no lesson") };
    assert_eq!(presenter.tour.card.id, "attack-boards");
}

#[test]
fn the_end_banner_keeps_clear_of_a_tall_diagram() {
    let mut harness = tri_d("");
    let (banner, diagram) = (harness.widget("Rematch"), harness.get::<Viewport>().cards.clone());
    assert!(
        diagram.iter().any(|card| card.height() > 800.0) && !diagram.iter().any(|card| card.contains(banner))
    );
}

#[test]
fn a_click_on_a_free_pin_puts_the_platform_there() {
    let mut harness = tri_d("Black: P b7B.");
    harness.click_cells("z0QL1");
    let layout = &harness.get::<CurrentLayout>().layout;
    let pin = layout.foot_of_post(layout.tiles[harness.location("z2QL3").cell().unwrap().index()].plate);
    harness.click(harness.get::<ProjectedBoard>().projection.project(pin));
    assert_eq!(harness.moves(), "QL1QL3");
}

#[test]
fn castling_onto_the_rook_is_refused_with_the_reason_and_later_written_as_castling() {
    let mut harness = Harness::with(game("tri-d", None, ""));
    harness.click_cells("d0KL1 e0KL1");
    assert!(harness.get::<BoardState>().refusal.as_ref().unwrap().contains("before move 2"));
    let castled = game("tri-d", None, "b3W b6B O-O");
    assert_eq!(crate::exhibits::Presentation::from_game(&castled).steps[3].moves, "2. O-O");
}

#[test]
fn the_editor_moves_a_platform_with_all_its_pieces() {
    let mut harness = tri_d("White: N z1QL1, R a1QL1.");
    harness.control(Control::Show(Screen::Editor));
    harness.click_cells("z0QL1 d4KL5");
    let text = write_position(&harness.get::<Editor>().position().unwrap());
    assert!(text.contains("R e5KL5, N d5KL5") && text.contains("White boards: KL1, KL5."), "{text}");
}
