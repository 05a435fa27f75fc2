//! Defines the shape of three half-twisted ribbons between two hubs.
//!
//! Its one rim is a trefoil knot, of which it is the Seifert surface. Pieces stand on top of both hubs. A
//! ribbon has a formula of its own, so nothing is relaxed. All lengths are in cells.
//!
//! A *hub* is a place where the three players' parts of the board meet. Each player's part, or *third*, is
//! one ribbon.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::implicit::SQRT_3;
use crate::layout::Point;

/// The number of ranks that a ribbon's length is made for.
pub(super) const ROWS: usize = 7;
/// Half a ribbon's width at the hubs.
const HALF_WIDTH: f32 = 3.0;
/// The share of its width that a ribbon has lost half way between the hubs.
const WAIST_NARROWING: f32 = 0.14;
/// The length of a ribbon's flat part at each hub. The hubs are flat as far as the ribbons touch.
const FLAT_LENGTH: f32 = HALF_WIDTH / SQRT_3;
/// The radius of the half circle that a ribbon follows between its flat parts.
const RADIUS: f32 = 4.15;
/// The length of a ribbon's centre line, from the middle of one hub to the middle of the other.
const LENGTH: f32 = 2.0 * FLAT_LENGTH + PI * RADIUS;
/// How far to each side of a point the ribbon is sampled to find its normal.
const NORMAL_STEP: f32 = 0.01;

/// The direction towards White's camera. Half way up, where the army stands, a ribbon faces sideways.
pub(super) const SEAT: Vec3 = Vec3::new(1.0, 0.42, 0.62);

/// Returns the point of White's third at these shares, from 0 to 1, of its files and ranks.
pub(super) fn point(file_share: f32, rank_share: f32) -> Point {
    let across = 2.0 * file_share - 1.0;
    // The outer files are shorter at both ends, where they meet the neighbouring thirds in a mitre joint.
    let mitre = FLAT_LENGTH * across.abs();
    let distance = mitre + rank_share * (LENGTH - 2.0 * mitre);

    let towards_higher_files =
        position(across + NORMAL_STEP, distance) - position(across - NORMAL_STEP, distance);
    let towards_higher_ranks =
        position(across, distance + NORMAL_STEP) - position(across, distance - NORMAL_STEP);
    let normal = towards_higher_files.cross(towards_higher_ranks).normalize();
    Point { position: position(across, distance), normal }
}

/// Returns a position on White's ribbon. `across` runs from -1 to 1, and `distance` is measured along the
/// centre line from the middle of the lower hub.
fn position(across: f32, distance: f32) -> Vec3 {
    // The centre line runs flat out of the lower hub, round the half circle, and flat into the upper hub.
    let arc_share = ((distance - FLAT_LENGTH) / (PI * RADIUS)).clamp(0.0, 1.0);
    let (sin, cos) = (arc_share * PI).sin_cos();
    let flat_part = FLAT_LENGTH.min(distance).min(LENGTH - distance);
    let on_centre_line = Vec3::new(0.0, -RADIUS * cos, flat_part + RADIUS * sin);

    // The half twist follows a smoothstep curve, so that it starts and ends gently.
    let twist_angle = PI * arc_share * arc_share * (3.0 - 2.0 * arc_share);
    let Vec2 { x: twist_cos, y: twist_sin } = Vec2::from_angle(twist_angle);
    let out_of_arc = Vec3::new(0.0, -cos, sin);
    let sideways = Vec3::NEG_X * twist_cos - out_of_arc * twist_sin;

    let width_share = 1.0 - WAIST_NARROWING * sin * sin;
    on_centre_line + sideways * across * HALF_WIDTH * width_share
}
