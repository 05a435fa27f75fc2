//! A transfer in the window.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Harness, game};
use crate::app::board::{BoardPiece, BoardState, CurrentLayout, PieceCopy};
use crate::app::game::GameCommand;
use crate::app::platform::Redraw;
use crate::engine::SkillLevel;
use crate::notation::read_position;
use crate::rules::{Definition, Game, Player, Variant};
use crate::rules_text::{game_rules, movement};
use crate::session::Seat;

impl Harness {
    /// The names of the cells that the matching entities stand on. One that is between cells has none.
    fn cells_under<C: Component>(&mut self) -> Vec<String> {
        let world = self.app.world_mut();
        let places: Vec<_> = world
            .query_filtered::<&GlobalTransform, With<C>>()
            .iter(world)
            .map(GlobalTransform::translation)
            .collect();
        let layout = &self.get::<CurrentLayout>().layout;
        let board = &layout.variant.board;
        let is_under = |centre: Vec3| places.iter().any(|place| place.distance(centre) < 0.02);
        board
            .cells()
            .filter(|cell| is_under(layout.poses[cell.index()].centre))
            .map(|cell| board.display_name(cell))
            .collect()
    }
}

#[test]
fn the_two_boards_lie_beside_each_other_in_a_wide_window() {
    let mut harness = Harness::with(game("alice", None, ""));
    for (width, height) in [(1920.0, 1080.0), (1280.0, 720.0)] {
        harness.resize(width, height);
        let [a, b] = ["Ad4", "Bd4"].map(|cell| harness.place_of(harness.location(cell)));
        assert!(b.x > a.x && (b.y - a.y).abs() < 1.0, "{a} {b} at {width}");
    }
}

#[test]
fn every_piece_has_a_twin_on_the_other_board() {
    let mut harness = Harness::with(game("alice", Some("White: K Ae1, R Ba1. Black: K Bh8."), ""));
    assert_eq!(harness.cells_under::<PieceCopy>(), ["Aa1", "Ah8", "Be1"]);
    harness.click_cells("Ba1 Ba5");
    assert_eq!(harness.cells_under::<PieceCopy>(), ["Ah8", "Be1", "Ba5"]);
}

#[test]
fn a_move_is_made_on_one_board_and_then_passes_through() {
    let mut harness = Harness::with(game("alice", None, ""));
    harness.get_mut::<Redraw>().fixed_step = Some(0.01);
    harness.play("Nf3");
    let mut seen = Vec::new();
    for _ in 0..150 {
        harness.frames(1);
        seen.extend(harness.cells_under::<BoardPiece>().into_iter().filter(|cell| cell.ends_with("f3")));
    }
    seen.dedup();
    assert_eq!(seen, ["Af3", "Bf3"]);
}

#[test]
fn a_refused_move_says_why() {
    for (position, clicks, reason) in [
        ("White: K Ae1, R Aa1. Black: K Bh8, P Ba5.", "Aa1 Aa5", "Ba5"),
        ("White: K Ae1, P Ab7. Black: K Bh5, N Ba8.", "Ab7 Ba8", "Ba8"),
        ("White: K Ae1, R Aa1. Black: K Bh8, R Bd8.", "Ae1 Ad1", "Bd8"),
        ("White: K Ae1, R Aa1. Black: K Bh8, R Ad8.", "Ae1 Bd1", "Ad8"),
    ] {
        let mut harness = Harness::with(game("alice", Some(position), ""));
        harness.click_cells(clicks);
        let refusal = harness.get::<BoardState>().refusal.clone().unwrap_or_default();
        assert!(refusal.contains(reason) && harness.moves().is_empty(), "{clicks}: {refusal}");
    }
}

#[test]
fn the_computer_finds_the_fools_mate() {
    let mut harness = Harness::with(game("alice", None, "e4 d6 Bc4 Qxd2"));
    harness.send(GameCommand::Seat(
        Player::White,
        Seat { name: String::new(), computer: Some(SkillLevel::CLUB) },
    ));
    harness.until("the mate", |harness| !harness.ending().is_empty());
    assert!(harness.moves().ends_with("Bc4Ab5"), "{}", harness.moves());
}

#[test]
fn the_rules_describe_its_moves_as_flat_ones() {
    let variant = crate::fixtures::variant("alice");
    let queen = variant.kind_lettered('Q').unwrap();
    assert_eq!(movement(&variant, queen), ["It goes any distance along a file or rank or diagonally."]);
}

fn own(text: &str) -> Arc<Variant> {
    Definition::carried("own", &[text.into()]).unwrap().build(&[]).unwrap()
}

#[test]
fn a_cell_that_is_one_moves_target_and_anothers_end_means_the_first() {
    let variant = own(r#"(parent: "raumschach", transfer: {"C": "D", "D": "C"})"#);
    let position = read_position(&variant, "White: K Aa1, R Bc3. Black: K Ee5, P Ea4.").unwrap();
    for (clicks, end) in [("Bc3 Cc3", "Dc3"), ("Bc3 Dc3", "Cc3")] {
        let mut harness = Harness::with(Game::new(position.clone()));
        harness.click_cells(clicks);
        assert!(harness.get::<BoardState>().piece_at(harness.location(end)).is_some(), "{clicks}");
    }
}

#[test]
fn the_rules_say_where_a_piece_passes_on_to() {
    for (text, words) in [
        (r#"(parent: "alice")"#, "on from level A to level B and from level B to level A."),
        (
            r#"(parent: "chess", en_passant: false, transfer: {"a4": "h5", "h5": "a4"})"#,
            "on from a4 to h5 and from h5 to a4.",
        ),
    ] {
        let sentences = game_rules(&own(text)).into_iter().flat_map(|part| part.1).collect::<String>();
        assert!(sentences.contains(words), "{sentences}");
    }
}
