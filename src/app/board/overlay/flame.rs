//! The jet of flame with which a piece captures from afar, without leaving its cell.
//!
//! The jet is a stream of round puffs. Each sets off a little after the one before, and as it flies it grows,
//! drifts aside, reddens and fades.

use bevy::math::Vec3;

use super::context::OverlayContext;
use super::shape_painter::to_pos2;
use crate::app::board::entities::PiecePose;
use crate::app::board::marks::FIRE_COLOUR;
use crate::app::widgets::rgb_to_color32;
use crate::diagram::direction;
use crate::models::Rgb;
use crate::rules::splitmix64;

/// The number of puffs in one jet.
const PUFF_COUNT: u64 = 46;
/// The age at which a puff vanishes. A puff sets off at age 0, and reaches the victim at age 1.
const PUFF_LIFETIME: f32 = 1.1;
/// How much later than the first puff the last one sets off, in the units of a puff's age.
const LAST_PUFF_DELAY: f32 = 1.1;
/// The pale yellow of a puff that has just set off.
const HOTTEST_COLOUR: Rgb = Rgb::hex(0xfff3b0);
/// The height above the attacker's foot at which the jet starts, in cells.
const MOUTH_HEIGHT: f32 = 0.85;
/// The height above the victim's cell at which the jet ends, in cells.
const IMPACT_HEIGHT: f32 = 0.3;

/// Draws the jet from an attacker to the tile of its victim. `progress` runs from 0 to 1.
pub(super) fn draw_flame(overlay: &OverlayContext, attacker: &PiecePose, victim_tile: usize, progress: f32) {
    let canvas = overlay.canvas;
    let up = Vec3::Y * attacker.scale;
    let mouth = attacker.position + MOUTH_HEIGHT * up;
    let impact = canvas.layout.poses[victim_tile].centre + IMPACT_HEIGHT * up;

    let cell_width = canvas.projection.magnification(impact) * canvas.scale;
    let start = canvas.project(mouth);
    let end = canvas.project(impact);
    let sideways = -direction(start, end).perp();

    let age_of_first_puff = progress * (LAST_PUFF_DELAY + PUFF_LIFETIME);
    for puff in 0..PUFF_COUNT {
        let age = age_of_first_puff - LAST_PUFF_DELAY * puff as f32 / PUFF_COUNT as f32;
        if !(0.0..PUFF_LIFETIME).contains(&age) {
            continue;
        }
        let drift = sideways * scatter(puff) * 0.3 * cell_width * age;
        let centre = start.lerp(end, age) + drift;
        let radius = (0.06 + 0.24 * age) * cell_width;
        let fill =
            rgb_to_color32(HOTTEST_COLOUR.mix(FIRE_COLOUR, age.min(1.0))).gamma_multiply(puff_opacity(age));
        overlay.painter.circle_filled(to_pos2(centre), radius, fill);
    }
}

/// Returns a number from -1 to 1 that looks random, but is the same for a puff in every frame.
fn scatter(puff: u64) -> f32 {
    let top_24_bits_of_hash = splitmix64(puff + 1) >> 40;
    let from_0_to_2 = top_24_bits_of_hash as f32 / (1 << 23) as f32;
    from_0_to_2 - 1.0
}

/// Returns a puff's opacity, which is steady at first and then falls evenly.
fn puff_opacity(age: f32) -> f32 {
    const FULL_OPACITY: f32 = 0.75;
    /// The age at which the opacity would reach 0.
    const FADE_END: f32 = 1.15;
    const FADE_DURATION: f32 = 0.6;

    let fade_left = (FADE_END - age).min(FADE_DURATION);
    FULL_OPACITY * fade_left / FADE_DURATION
}
