//! Tests of the Explore screen, which shows how far each piece reaches.

use super::harness::{Harness, game_after, new_game};
use crate::app::board::{BoardState, View};
use crate::app::controls::Control;
use crate::app::screens::explorer::CurrentFindings;
use crate::layout::Spread;

#[test]
fn the_reach_follows_the_piece_and_the_current_game_is_untouched() {
    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2"));

    // From the centre, Cc3, the unicorn goes two cells in each of eight directions.
    harness.press_each(&["Explore", "Reach"]);
    assert_eq!(reached_cell_count(&harness), 16);
    assert_eq!(headline(&harness), "Unicorn: 16 cells");

    // A friendly piece next to it blocks one direction.
    harness.press("Adds friend");
    harness.click_cells("Dd4");
    assert_eq!(reached_cell_count(&harness), 14);

    // Once the unicorn is picked up, its reach is shown from the cell under the pointer.
    harness.click_cells("Cc3");
    harness.point_at_cell("Aa1");
    harness.frames(3);
    assert_eq!(reached_cell_count(&harness), 2, "Bb2 and Cc3, before the button is pressed again");

    // Neither the explorer's pieces nor its view carry over to the game.
    harness.control(Control::Spread(Spread::Cube));
    harness.press("Play");
    assert_eq!(harness.shown_moves(), "Bc2Cc2");
    assert_eq!(harness.get::<View>(), &View::default());
    let piece_count = harness.get::<BoardState>().pieces.iter().flatten().count();
    assert_eq!(piece_count, 40);
}

#[test]
fn the_giraffe_that_is_stuck_in_the_middle_is_offered_a_larger_board() {
    let mut harness = Harness::with(new_game("raumschach"));

    harness.press_each(&["Explore", "Reach", "Giraffe"]);
    assert_eq!(headline(&harness), "Giraffe: 0 cells");

    harness.press("Show it on 7×7×7");
    assert_eq!(headline(&harness), "Giraffe: 72 cells");
}

/// Returns the number of cells that the board marks as within the piece's reach.
fn reached_cell_count(harness: &Harness) -> usize {
    harness.get::<BoardState>().targets.len()
}

/// Returns the line in which the explorer's panel sums up what it has found.
fn headline(harness: &Harness) -> &str {
    let CurrentFindings(findings) = harness.get::<CurrentFindings>();
    &findings.headline
}
