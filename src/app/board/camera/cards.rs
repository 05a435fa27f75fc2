//! Keeps the board clear of the *cards*, the small panels that float over the 3D view.
//!
//! The picture of the board is shifted away from the cards, and shrunk only if shifting is not enough.

use bevy::prelude::*;

use super::current_layout::CurrentLayout;
use super::framing::parts_to_frame;
use super::orbit::{CardFit, OrbitCamera, approach_point};
use crate::app::platform::{Redraw, Viewport};
use crate::layout::{Layout, ViewProjection, fit_between};

/// About how long the board takes to make way for a card, in seconds.
const MAKE_WAY_SECONDS: f32 = 0.4;

/// The unit in which the shift is animated, in logical pixels.
///
/// An animation ends when it is within a few thousandths of its target. In this unit that is a fraction
/// of a pixel, so no frames are drawn for a motion too small to see.
const SHIFT_UNIT: f32 = 100.0;

/// The last fit that was worked out, and what it was worked out for.
#[derive(Default)]
pub(super) struct FitCache {
    /// The [`CurrentLayout::generation`] of the board, or `None` before the first frame.
    generation: Option<u32>,
    /// Where the cards were.
    cards: Vec<Rect>,
    /// The fit that the camera is easing towards.
    target: CardFit,
}

/// Eases the camera towards the largest picture of the board that no card covers.
pub(super) fn avoid_cards(
    current_layout: Res<CurrentLayout>,
    viewport: Res<Viewport>,
    mut orbit_camera: ResMut<OrbitCamera>,
    mut redraw: ResMut<Redraw>,
    mut cache: Local<FitCache>,
) {
    let is_new_board = cache.generation != Some(current_layout.generation);
    let have_cards_changed = cache.cards != viewport.cards;

    // The cards are few and seldom change, so the search for a fit runs only when something has changed.
    if is_new_board || have_cards_changed || current_layout.is_changed() || orbit_camera.is_changed() {
        cache.generation = Some(current_layout.generation);
        cache.cards.clone_from(&viewport.cards);
        cache.target = find_fit(&current_layout.layout, &orbit_camera, &viewport.cards);
    }

    let mut next_camera = *orbit_camera;
    if is_new_board {
        next_camera.card_fit = cache.target;
    } else {
        next_camera.card_fit = approach_fit(&mut redraw, orbit_camera.card_fit, cache.target);
    }
    orbit_camera.set_if_neq(next_camera);
}

/// Returns the shift and the largest scale at which the whole board is clear of `cards`.
fn find_fit(layout: &Layout, camera: &OrbitCamera, cards: &[Rect]) -> CardFit {
    let frame_size = camera.frame_size();
    let frame_centre = camera.area.center();

    // `fit_between` wants the board and the cards in pixels, measured from the middle of the frame.
    let parts = parts_to_frame(layout, camera.orbit);
    let projection = ViewProjection::framing(&parts.concat(), camera.orbit, Vec2::ZERO, frame_size);
    let on_screen = |points: &Vec<Vec3>| points.iter().map(|&point| projection.project(point)).collect();
    let parts_on_screen: Vec<Vec<Vec2>> = parts.iter().map(on_screen).collect();
    let card_corners: Vec<[Vec2; 2]> =
        cards.iter().map(|card| [card.min - frame_centre, card.max - frame_centre]).collect();

    let [shift_x, shift_y, scale] = fit_between(&parts_on_screen, frame_size, &card_corners).to_array();
    CardFit { shift: Vec2::new(shift_x, shift_y), scale }
}

/// Returns this frame's fit on the way from `current` to `target`.
fn approach_fit(redraw: &mut Redraw, current: CardFit, target: CardFit) -> CardFit {
    let shift_in_units =
        approach_point(redraw, current.shift / SHIFT_UNIT, target.shift / SHIFT_UNIT, MAKE_WAY_SECONDS);
    let scale = redraw.approach(current.scale, target.scale, MAKE_WAY_SECONDS);
    CardFit { shift: shift_in_units * SHIFT_UNIT, scale }
}
