//! Tests of the animation in which a game first shows its famous shape, and then the view for playing.

use bevy::prelude::*;

use super::harness::{Harness, new_game};
use crate::app::board::BoardState;
use crate::app::platform::Redraw;
use crate::layout::Spread;

/// The time that each frame of these tests takes.
const FRAME_SECONDS: f32 = 0.1;

/// Returns an app in which a game of this variant has just been started, and animations take their time.
fn just_opened(variant: &str) -> Harness {
    let mut harness = Harness::with(new_game("millennium"));
    harness.get_mut::<Redraw>().fixed_step = Some(FRAME_SECONDS);
    harness.start(new_game(variant));
    harness
}

#[test]
fn a_game_opens_on_its_famous_shape_and_is_ready_within_two_seconds() {
    let cases = [
        ("raumschach", Spread::Cube, Spread::Staircase),
        ("kogbetliantz", Spread::Stack, Spread::Staircase),
        ("dragon", Spread::Stack, Spread::Staircase),
    ];
    for (variant, famous, playing) in cases {
        let mut harness = just_opened(variant);
        assert_eq!(harness.layout().arrangement.spread, famous.amount(), "{variant}");

        harness.frames(20);
        assert_eq!(harness.layout().arrangement.spread, playing.amount(), "{variant}");
    }
}

#[test]
fn the_pretzel_opens_curled_and_unfolds() {
    let mut harness = just_opened("three-torus");
    assert_eq!(harness.layout().arrangement.curve, 1.0);

    harness.frames(20);
    assert_eq!(harness.layout().arrangement.curve, 0.0);
}

#[test]
fn a_click_skips_the_opening_and_picks_up_nothing() {
    let mut harness = just_opened("raumschach");
    harness.click_cells("Bc2");

    assert_eq!(harness.layout().arrangement.spread, Spread::Staircase.amount());
    assert_eq!(harness.get::<BoardState>().selected, None);

    // The board has come to rest at once.
    let place = harness.place_of_cell("Bc2");
    harness.frames(10);
    assert!(harness.place_of_cell("Bc2").distance(place) < 0.5);
}

#[test]
fn moving_the_pointer_does_not_skip_the_opening() {
    let mut harness = just_opened("raumschach");
    harness.point_at(Vec2::new(500.0, 500.0));
    harness.frames(1);
    assert_eq!(harness.layout().arrangement.spread, Spread::Cube.amount());
}
