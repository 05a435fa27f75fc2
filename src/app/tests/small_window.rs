//! Tests of the menus and the notices in a small window.

use bevy::prelude::*;
use bevy_egui::egui;

use super::harness::{Harness, new_game};
use crate::app::board::BoardState;
use crate::app::notices::Notices;
use crate::app::widgets::Docking;
use crate::layout::Location;

/// The size of a small laptop's screen, in logical pixels.
const SMALL_WINDOW: Vec2 = Vec2::new(1024.0, 600.0);

#[test]
fn the_last_item_of_the_longest_menu_is_in_the_window() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.resize(SMALL_WINDOW.x, SMALL_WINDOW.y);
    harness.press("Game");

    let half_an_item = 10.0;
    assert!(harness.place_of_widget("Quit").y + half_an_item < SMALL_WINDOW.y);
}

#[test]
fn a_notice_lies_within_the_window_and_over_no_piece() {
    for variant in ["raumschach", "dragon", "tri-d"] {
        let mut harness = Harness::with(new_game(variant));
        harness.resize(SMALL_WINDOW.x, SMALL_WINDOW.y);
        let text = "The letter is on the clipboard. Send it by mail or chat, and paste the answer here.";
        harness.get_mut::<Notices>().warn(text);
        harness.frames(4);

        let ctx = &harness.get::<Docking>().ctx;
        let notice = ctx.memory(|memory| memory.area_rect("notices")).unwrap();
        assert!(ctx.content_rect().contains_rect(notice), "{variant}");

        let state = harness.get::<BoardState>();
        for location in state.variant.board.cells().map(Location::Cell) {
            let place = harness.place_of(location) / ctx.zoom_factor();
            let is_covered = notice.contains(egui::pos2(place.x, place.y));
            assert!(!is_covered || state.piece_at(location).is_none(), "{variant} {location:?}");
        }
    }
}
