//! Tests of how the levels of each variant lie at each *spread*, which is how far they have slid apart: as a
//! tight cube, a stack, a staircase, or side by side.
//!
//! The variant `kogbetliantz` has the largest board, of 8×8×8 cells.

use bevy::prelude::*;

use super::measures::{assert_no_level_hides_another, share_filled_by_board, share_filled_by_level};
use crate::app::board::ProjectedBoard;
use crate::app::controls::Control;
use crate::app::tests::harness::{Harness, game_from, new_game};
use crate::layout::Spread;
use crate::rules::built_in_variants;

#[test]
fn no_two_cells_of_the_cube_line_up() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::Spread(Spread::Cube));

    let tiles = &harness.get::<ProjectedBoard>().tiles;
    let mut smallest_gap = f32::MAX;
    for (index, tile) in tiles.iter().enumerate() {
        for other in &tiles[..index] {
            smallest_gap = smallest_gap.min(tile.centre.distance(other.centre));
        }
    }
    assert!(smallest_gap > 30.0, "{smallest_gap} pixels");
}

#[test]
fn no_level_of_any_variant_hides_another_once_they_are_apart() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.expand_panel();

    let variants_with_levels = built_in_variants().iter().filter(|variant| variant.board.levels() > 1);
    for variant in variants_with_levels {
        harness.start(new_game(variant.id()));

        for spread in [Spread::Stack, Spread::Staircase, Spread::SideBySide] {
            harness.control(Control::Spread(spread));

            assert_no_level_hides_another(&harness);
            let share = share_filled_by_board(&harness);
            assert!(share.max_element() > 0.75, "{} {spread:?}", variant.id());
        }
    }
}

#[test]
fn a_large_board_gives_its_space_to_the_levels_in_play_and_keeps_neighbours_together() {
    let mut harness = Harness::with(new_game("kogbetliantz"));
    harness.resize(1440.0, 900.0);

    // Level D has pieces at the start, and level B is empty.
    let large_cell = cell_width_on_level(&harness, 'D');
    let small_cell = cell_width_on_level(&harness, 'B');
    assert!(large_cell > 38.0, "{large_cell}");
    assert!(small_cell >= 19.0, "{small_cell}");
    assert!(small_cell < 0.6 * large_cell, "{small_cell} against {large_cell}");
    assert!(harness.get::<ProjectedBoard>().has_symbols);

    // A level is eight cells wide, so each one lies next to the one above it.
    let levels = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'];
    for neighbours in levels.windows(2) {
        let lower_cell = format!("{}d4", neighbours[0]);
        let upper_cell = format!("{}d4", neighbours[1]);
        assert!(harness.pixels_between(&lower_cell, &upper_cell) < 11.0 * large_cell, "{neighbours:?}");
    }

    harness.play("Cd1Bd2");
    assert_eq!(cell_width_on_level(&harness, 'D'), large_cell, "one piece more on a level moves nothing");

    // With all the pieces on level B, level B is the large level.
    harness.start(game_from("kogbetliantz", "White: K Ba1, Q Bc2. Black: K Bh8."));
    assert!(cell_width_on_level(&harness, 'B') > 1.8 * cell_width_on_level(&harness, 'D'));
}

#[test]
fn one_key_makes_the_largest_board_readable() {
    let mut harness = Harness::with(new_game("kogbetliantz"));
    harness.control(Control::Spread(Spread::Cube));

    harness.control(Control::Spread(Spread::SideBySide));
    assert!(harness.get::<ProjectedBoard>().has_symbols);
    let cell_width = cell_width_on_level(&harness, 'D');
    assert!(cell_width >= 45.0, "{cell_width}");

    let level = 3;
    harness.control(Control::FocusLevel(level));
    assert!(share_filled_by_level(&harness, level).max_element() > 0.7);
}

/// Returns the width in pixels of a cell in the middle of one of the levels of Kogbetliantz's board.
fn cell_width_on_level(harness: &Harness, level: char) -> f32 {
    harness.pixels_between(&format!("{level}d4"), &format!("{level}e4"))
}

#[test]
fn nothing_is_rebuilt_while_only_the_camera_moves() {
    // A piece is selected, and the pointer rests off the board, so that no cell passes under it.
    let mut harness = Harness::with(new_game("kogbetliantz"));
    harness.click_cells("Dd2");
    harness.point_at(Vec2::ZERO);
    harness.frames(3);

    // Bevy sends an event whenever a mesh is added, changed or removed.
    type MeshEvents = Messages<AssetEvent<Mesh>>;
    let mut cursor = harness.get::<MeshEvents>().get_cursor_current();
    let mut count_new_mesh_events = |harness: &Harness| cursor.read(harness.get::<MeshEvents>()).count();

    let orbit_right = Control::Orbit(1, 0);
    for _ in 0..10 {
        harness.control(orbit_right);
        assert_eq!(count_new_mesh_events(&harness), 0);
    }

    harness.control(Control::Spread(Spread::Cube));
    assert!(count_new_mesh_events(&harness) > 0, "the test would not notice a rebuild");
}
