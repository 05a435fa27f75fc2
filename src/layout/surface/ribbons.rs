//! Three half-twisted ribbons between two hubs: the Seifert surface of a trefoil knot, its one rim.
//!
//! Pieces stand on top of both hubs. A ribbon has a formula of its own, so nothing is relaxed.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::model::SQRT_3;

/// The ranks that its length is made for.
pub(super) const ROWS: usize = 7;
/// Half a ribbon's width at the hubs, and how much of that it loses on the way.
const HALF_WIDTH: f32 = 3.0;
const WAIST: f32 = 0.14;
/// The hubs are flat as far as the ribbons touch. Between them runs a half circle of this radius.
const FLAT: f32 = HALF_WIDTH / SQRT_3;
const RADIUS: f32 = 4.15;
const LENGTH: f32 = 2.0 * FLAT + PI * RADIUS;

/// Half way up, where the army stands, a ribbon faces sideways.
pub(super) const SEAT: Vec3 = Vec3::new(1.0, 0.42, 0.62);

/// `across` runs from -1 to 1, and `distance` along the middle from the lower hub's centre.
fn position(across: f32, distance: f32) -> Vec3 {
    let share = ((distance - FLAT) / (PI * RADIUS)).clamp(0.0, 1.0);
    let (sin, cos) = (share * PI).sin_cos();
    let middle = Vec3::new(0.0, -RADIUS * cos, FLAT.min(distance).min(LENGTH - distance) + RADIUS * sin);
    let twist = Vec2::from_angle(PI * share * share * (3.0 - 2.0 * share));
    let sideways = Vec3::NEG_X * twist.x - Vec3::new(0.0, -cos, sin) * twist.y;
    middle + sideways * across * HALF_WIDTH * (1.0 - WAIST * sin * sin)
}

/// Position and normal of White's third, with `file` and `rank` from 0 to 1.
pub(super) fn point(file: f32, rank: f32) -> (Vec3, Vec3) {
    const STEP: f32 = 0.01;
    let across = 2.0 * file - 1.0;
    // Both ends are mitred to meet the neighbouring thirds.
    let mitre = FLAT * across.abs();
    let distance = mitre + rank * (LENGTH - 2.0 * mitre);
    let along_file = position(across + STEP, distance) - position(across - STEP, distance);
    let along_rank = position(across, distance + STEP) - position(across, distance - STEP);
    (position(across, distance), along_file.cross(along_rank).normalize())
}
