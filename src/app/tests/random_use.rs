//! A monkey test: thousands of random moves, keys, clicks and drags, in every built-in variant.
//!
//! Nothing may panic, and after each action the 3D entities must still show the position that they should.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use super::harness::Harness;
use crate::app::board::{BoardCell, BoardPiece, BoardState, ProjectedBoard};
use crate::app::controls::{CONTROLS, Control};
use crate::app::dialog::Dialog;
use crate::app::game::GameCommand;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::engine::SkillLevel;
use crate::fixtures::SeededRng;
use crate::layout::Location;
use crate::rules::{Game, Piece, Position, built_in_variants};
use crate::session::Seat;

/// The number of random actions that follow the start of each variant.
const ACTIONS_PER_VARIANT: usize = 120;

/// The controls that the test leaves out, because the clipboard belongs to whoever runs the tests.
const CLIPBOARD_CONTROLS: [Control; 5] =
    [Control::CopyLetter, Control::CopyGame, Control::CopyPosition, Control::CopyFen, Control::Paste];

#[test]
fn the_entities_follow_the_game_through_thousands_of_random_commands() {
    let home = tempfile::tempdir().unwrap();
    let saved_game = home.path().join("saved.pgn");
    let mut harness = Harness::at_home(home.path());
    let mut rng = SeededRng::new(1);

    let mut visited_screens = HashSet::new();
    for variant in built_in_variants() {
        harness.start(Game::new(Position::start(variant)));

        for _ in 0..ACTIONS_PER_VARIANT {
            act_at_random(&mut harness, &mut rng, &saved_game);

            assert_entities_match_board_state(&mut harness);
            if harness.screen() == Screen::Play {
                assert_board_state_matches_game(&harness);
            }
            visited_screens.insert(harness.screen());
        }
    }
    let screen_count = 6;
    assert_eq!(visited_screens.len(), screen_count, "every screen should be visited: {visited_screens:?}");
}

/// Does one random thing. `saved_game` is the only file that it saves to or opens by name.
fn act_at_random(harness: &mut Harness, rng: &mut SeededRng, saved_game: &Path) {
    // The width of each range is the chance of its action, in per cent.
    match rng.below(100) {
        0..25 => play_random_move(harness, rng),
        25..45 => send_random_control(harness, rng),
        45..60 => click_or_drag_on_board(harness, rng),
        60..85 => click_random_widget(harness, rng),
        85..90 => start_random_variant(harness, rng),
        90..92 => seat_random_computer(harness, rng),
        92..94 => harness.save_as(saved_game),
        94..96 => harness.send(FileRequest::Open(saved_game.into())),
        _ => close_dialog(harness),
    }

    // Random clicks in the file chooser could write anywhere.
    if matches!(harness.get::<Dialog>(), Dialog::ChooseFile(_)) {
        close_dialog(harness);
    }
    harness.frames(1);
}

fn play_random_move(harness: &mut Harness, rng: &mut SeededRng) {
    let moves = harness.game().position().legal_moves();
    if !moves.is_empty() {
        harness.send(GameCommand::Play(rng.pick(&moves)));
    }
}

fn send_random_control(harness: &mut Harness, rng: &mut SeededRng) {
    let mut controls: Vec<Control> = CONTROLS.iter().map(|binding| binding.control).collect();
    controls.retain(|control| !CLIPBOARD_CONTROLS.contains(control));

    // The controls that act on one level are not in the table.
    controls.extend([Control::FocusLevel(1), Control::PullLevel(2)]);

    harness.control(rng.pick(&controls));
}

/// Presses a button on a random tile, and releases it there or on another one.
fn click_or_drag_on_board(harness: &mut Harness, rng: &mut SeededRng) {
    let start = place_of_random_tile(harness, rng);
    let elsewhere = place_of_random_tile(harness, rng);
    let button = rng.pick(&[MouseButton::Left, MouseButton::Left, MouseButton::Right]);
    let end = rng.pick(&[start, elsewhere]);

    harness.drag(button, start, end);
}

fn place_of_random_tile(harness: &Harness, rng: &mut SeededRng) -> Vec2 {
    let tiles = &harness.get::<ProjectedBoard>().tiles;
    tiles[rng.below(tiles.len())].centre
}

/// Clicks any widget on the screen that does not use the clipboard.
fn click_random_widget(harness: &mut Harness, rng: &mut SeededRng) {
    let mut widgets = harness.named_widgets();
    widgets.retain(|widget| !widget.name.starts_with("Copy") && !widget.name.starts_with("Paste"));

    if !widgets.is_empty() {
        harness.click(rng.pick(&widgets).place);
    }
}

fn start_random_variant(harness: &mut Harness, rng: &mut SeededRng) {
    let variant = rng.pick(built_in_variants());
    harness.start(Game::new(Position::start(&variant)));
}

/// Gives a random side to a weak computer, under a name that would need escaping in markup.
fn seat_random_computer(harness: &mut Harness, rng: &mut SeededRng) {
    let weakest_levels = &SkillLevel::NAMED[..3];
    let level = rng.pick(weakest_levels);
    let player = rng.pick(harness.game().variant().players());

    harness.set_seat(player, Seat { name: "<&>".into(), computer: Some(level) });
}

fn close_dialog(harness: &mut Harness) {
    *harness.get_mut::<Dialog>() = Dialog::None;
}

/// A piece, and the index of the tile on which it stands. A *tile* is one square that is drawn.
#[derive(Debug, PartialEq)]
struct PieceOnTile {
    tile: usize,
    piece: Piece,
}

/// Checks that there is one entity for each tile, and one for each piece that the [`BoardState`] puts on one.
fn assert_entities_match_board_state(harness: &mut Harness) {
    let world = harness.app.world_mut();
    let cell_entity_count = world.query::<&BoardCell>().iter(world).count();

    let mut drawn_pieces = Vec::new();
    for drawn in world.query::<&BoardPiece>().iter(world) {
        drawn_pieces.push(PieceOnTile { tile: drawn.tile, piece: drawn.piece });
    }
    drawn_pieces.sort_by_key(|drawn| drawn.tile);

    let tiles = &harness.layout().tiles;
    let state = harness.get::<BoardState>();
    let mut expected_pieces = Vec::new();
    for (index, tile) in tiles.iter().enumerate() {
        if let Some(piece) = state.piece_at(tile.location) {
            expected_pieces.push(PieceOnTile { tile: index, piece });
        }
    }

    assert_eq!(drawn_pieces, expected_pieces);
    assert_eq!(cell_entity_count, tiles.len());
}

/// Checks that the layout and the [`BoardState`] are those of the current game's shown position.
fn assert_board_state_matches_game(harness: &Harness) {
    let position = harness.game().position();
    let variant = &harness.layout().variant;
    assert!(Arc::ptr_eq(position.variant(), variant));

    let state = harness.get::<BoardState>();
    for cell in variant.board.cells() {
        // The board's pieces do not record whether they have moved.
        let expected = position.piece_on(cell).map(|piece| Piece::new(piece.owner, piece.kind));
        assert_eq!(state.piece_at(Location::Cell(cell)), expected);
    }
}
