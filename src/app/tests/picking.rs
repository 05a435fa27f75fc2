//! Tests of what a click in the 3D view means where pieces and levels lie before each other.

use bevy::prelude::*;

use super::harness::{Harness, game_from, new_game};
use crate::app::board::{BoardState, PointerState, ProjectedBoard};
use crate::app::controls::Control;
use crate::layout::{Location, Spread};

/// Returns what the app takes the pointer to mean at a place in the window.
fn pointed_at(harness: &mut Harness, place: Vec2) -> Option<Location> {
    harness.point_at(place);
    harness.frames(2);
    harness.get::<PointerState>().hover()
}

#[test]
fn the_middle_of_a_piece_means_that_piece_as_a_model_and_as_a_symbol() {
    let mut harness = Harness::with(game_from("kogbetliantz", "White: K Da1, Q Ee4. Black: K Hh8."));
    harness.resize(1440.0, 900.0);

    for spread in [Spread::Cube, Spread::Stack, Spread::Staircase] {
        harness.control(Control::Spread(spread));
        let middle = harness.place_above("Ee4", 0.4);
        assert_eq!(pointed_at(&mut harness, middle), Some(harness.location("Ee4")), "{spread:?}");
    }
}

#[test]
fn an_opponents_piece_is_not_passed_over_for_ones_own_behind_it() {
    let mut harness = Harness::with(game_from("dragon", "White: K Ba1, W Bf5. Black: K Bf4."));

    // The king's head covers the warrior behind it.
    let head = harness.place_above("Bf4", 0.95);
    assert_eq!(pointed_at(&mut harness, head), Some(harness.location("Bf4")));
}

#[test]
fn a_click_on_a_piece_selects_it_even_if_a_target_lies_behind_it() {
    let mut harness = Harness::with(game_from("eight-board", "White: K Ad3, R Ah4. Black: K Hh8."));
    harness.click_cells("Ah4");

    // The rook can go to Ad4, which is partly behind the king's body.
    let body = harness.place_above("Ad3", 0.45);
    let target_tile = &harness.get::<ProjectedBoard>().tiles[harness.cell("Ad4").index()];
    assert!(target_tile.contains(body));

    harness.click(body);
    assert_eq!(harness.get::<BoardState>().selected, Some(harness.location("Ad3")));
}

#[test]
fn a_click_on_the_rim_of_an_attack_board_lifts_it() {
    let mut harness = Harness::with(game_from("tri-d", "White: K d0KL1, N b3W. Black: K d9KL6, P b5N."));
    let cell = harness.cell("z0QL1");
    let attack_board = harness.layout().variant.board.plate_of(cell);

    // The rim lies beyond the cell, whose own side is half a cell from its middle.
    let on_rim = harness.layout().point(cell.index(), Vec2::new(0.3, -0.7)).position;
    harness.click(harness.get::<ProjectedBoard>().projection.project(on_rim));
    assert_eq!(harness.get::<BoardState>().selected_platform, attack_board);
}

#[test]
fn nothing_moves_between_picking_a_piece_and_putting_it_down() {
    let cases = [("kogbetliantz", "Dd2"), ("eight-board", "Ab1"), ("seven-board", "Ab1"), ("dragon", "Cg1")];
    for (variant, piece) in cases {
        let mut harness = Harness::with(new_game(variant));
        harness.resize(1440.0, 900.0);
        let centres = |harness: &Harness| -> Vec<Vec2> {
            harness.get::<ProjectedBoard>().tiles.iter().map(|tile| tile.centre).collect()
        };
        let before = centres(&harness);

        harness.click_cells(piece);
        harness.frames(3);
        assert_eq!(harness.get::<BoardState>().selected, Some(harness.location(piece)), "{variant}");
        assert!(centres(&harness) == before, "{variant}");
    }
}
