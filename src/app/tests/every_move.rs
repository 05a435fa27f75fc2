//! Tests that every legal move can be played by clicking the piece and then its target.
//!
//! The clicks go through the real picking, so a test fails if a piece or another level gets in the way of a
//! cell. Most positions are tried at each *spread*, which is how far the levels have slid apart.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::harness::{Harness, game_from, new_game};
use crate::app::board::{BoardInput, ProjectedBoard};
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::notices::Notices;
use crate::fixtures::SeededRng;
use crate::layout::{Location, Spread};
use crate::notation::machine_text;
use crate::rules::{Action, Game, Move, Origin, Position};
use crate::session::Rewrite;

/// A position with fewer legal moves than this would prove too little.
const MIN_LEGAL_MOVES: usize = 15;

#[test]
fn every_move_of_the_start() {
    click_every_move_at_every_spread(new_game("raumschach"), "start");
}

#[test]
fn every_move_of_a_middlegame() {
    click_every_move_at_every_spread(after_random_plies("raumschach", 30), "middlegame");
}

#[test]
fn every_move_of_black_from_his_own_seat() {
    // After an odd number of plies, Black is to move.
    let mut harness = Harness::with(after_random_plies("raumschach", 21));
    harness.control(Control::NextSeat);
    click_every_move(&mut harness, "Black");
}

#[test]
fn every_move_of_alice_by_either_of_its_cells() {
    click_every_move_at_every_spread(after_random_plies("alice", 14), "alice");
}

#[test]
fn every_move_of_the_stacked_games() {
    for variant in ["tri-d", "dragon", "millennium", "parton-cubic"] {
        let mut harness = Harness::with(after_random_plies(variant, 24));
        click_every_move(&mut harness, variant);
    }

    // Here Tri-D's platforms, which it calls attack boards, are empty enough to be moved.
    let movable_platforms = game_from("tri-d", "White: K d0KL1, R a1QL1, N b3W. Black: K d9KL6, P b5N.");
    click_every_move_at_every_spread(movable_platforms, "attack boards");
}

#[test]
fn every_move_on_kogbetliantzs_board() {
    click_every_move_at_every_spread(new_game("kogbetliantz"), "kogbetliantz");
}

#[test]
fn every_move_on_the_seven_board() {
    click_every_move_at_every_spread(new_game("seven-board"), "seven-board");
}

#[test]
fn every_move_of_a_middlegame_on_the_large_boards() {
    for variant in ["kogbetliantz", "seven-board"] {
        let mut harness = Harness::with(after_random_plies(variant, 20));
        click_every_move(&mut harness, variant);
    }
}

#[test]
fn every_move_on_the_six_flat_boards_for_three() {
    for board in ["standard", "closed-ranks", "closed-files", "twisted", "torus", "klein"] {
        let variant = format!("three-{board}");

        let mut harness = Harness::with(new_game(&variant));
        click_every_move(&mut harness, &variant);

        harness.start(after_random_plies(&variant, 31));
        click_every_move(&mut harness, &variant);
    }
}

/// Returns a game without moves that starts where `plies` random moves lead. They are the same in every run.
fn after_random_plies(variant: &str, plies: usize) -> Game {
    let mut game = new_game(variant);
    SeededRng::new(7).play_random_moves(&mut game, plies);
    Game::new(game.position().clone())
}

/// Runs [`click_every_move`] at each named spread, from the tight cube to the levels side by side.
fn click_every_move_at_every_spread(game: Game, label: &str) {
    let mut harness = Harness::with(game);
    for spread in Spread::ALL {
        harness.control(Control::Spread(spread));
        click_every_move(&mut harness, &format!("{label}, {spread:?}"));
    }
}

/// Clicks each legal move and deletes it again. Fails, with `label` in its message, if any was not played.
fn click_every_move(harness: &mut Harness, label: &str) {
    let moves = harness.game().position().legal_moves();
    assert!(moves.len() >= MIN_LEGAL_MOVES, "{label} is too poor a test");

    let mut missed = Vec::new();
    for &mv in &moves {
        for tile in tiles_that_complete(harness, mv) {
            click_move(harness, mv, tile);
            if !is_last_move(harness.game(), mv) {
                missed.push(machine_text(harness.game().variant(), mv));
            }
            delete_last_move(harness);
        }
    }
    assert!(missed.is_empty(), "{label}: {missed:?} of {} moves", moves.len());
}

/// Returns each tile on which a click should complete `mv`. A *tile* is one square that is drawn.
///
/// There may be several. A transfer, as in Alice chess, makes a move end on another cell than its target,
/// and either can be clicked. A cell near a glued edge also has ghost copies beyond that edge.
fn tiles_that_complete(harness: &Harness, mv: Move) -> Vec<usize> {
    let target = harness.game().position().target(mv);
    let distinct_cells = BTreeSet::from([target, mv.to()]);

    let layout = harness.layout();
    distinct_cells.into_iter().flat_map(|cell| layout.tiles_of(Location::Cell(cell))).collect()
}

/// Clicks the origin of `mv` and then `target_tile`, and chooses the piece if the move is a promotion.
fn click_move(harness: &mut Harness, mv: Move, target_tile: usize) {
    let origin = harness.place_of(location_to_pick_up(harness.game().position(), mv));
    let target = harness.get::<ProjectedBoard>().tiles[target_tile].centre;

    click_in_one_frame(harness, origin);
    click_in_one_frame(harness, target);
    if let Some(kind) = mv.promotion() {
        harness.send(BoardInput::Promote(kind));
    }
}

/// Returns what the player clicks to begin `mv`. A platform is picked up by any of its empty cells.
fn location_to_pick_up(position: &Position, mv: Move) -> Location {
    match mv.from() {
        Origin::Cell(cell) => Location::Cell(cell),
        Origin::Reserve(kind) => Location::Reserve(position.turn(), kind),
        Origin::Platform(plate) => {
            let cells = &position.variant().board.plate(plate).cells;
            let empty_cell = cells.iter().copied().find(|&cell| position.piece_on(cell).is_none());
            Location::Cell(empty_cell.unwrap())
        }
    }
}

/// Clicks like [`Harness::click`], but runs only one frame.
fn click_in_one_frame(harness: &mut Harness, place: Vec2) {
    harness.point_at(place);
    harness.mouse_down(MouseButton::Left);
    harness.mouse_up(MouseButton::Left);
    harness.frames(1);
}

/// Returns whether `mv` is the move that led to the shown position.
fn is_last_move(game: &Game, mv: Move) -> bool {
    let last_action = game.action(game.current());
    matches!(last_action, Some(Action::Move(played)) if played.mv == mv)
}

/// Deletes the move that led to the shown position, even if it ended the game.
fn delete_last_move(harness: &mut Harness) {
    let deletion = Rewrite::Delete(harness.game().current());
    harness.queue(GameCommand::ConfirmedRewrite(deletion));
    harness.frames(1);

    // The notice that offers to undo the deletion could cover a cell.
    harness.get_mut::<Notices>().withdraw_undo();
}
