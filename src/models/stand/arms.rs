//! The stand of a board of named plates, such as Tri-Dimensional Chess.
//!
//! A *plate* is one of the separate boards that make up the whole. The large plates are called *bases*, and
//! each is held by a curved arm from a common foot. A small plate that belongs to a base, such as an attack
//! board, is its *satellite*, and stands on a post. As the levels slide apart, each arm straightens into a
//! pedestal with a foot of its own.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{BRASS, Bar, EBONY, upright_rod};
use crate::layout::{Layout, PlateState, Spread, bases};
use crate::models::{MarkColours, Rgb};

/// The number of straight bars that make up one curved arm.
const ARM_SEGMENTS: usize = 20;

/// How far an arm swings out beyond the point that it holds, for each cell of its height.
const ARM_SWING: f32 = 0.32;

/// The radius of an arm at its foot.
const ARM_RADIUS: f32 = 0.21;

/// How much smaller an arm's radius is at its top.
const ARM_TAPER: f32 = 0.1;

/// Each segment is lengthened by this factor, or the outside of the bend would show gaps.
const SEGMENT_OVERLAP: f32 = 1.06;

/// How far above the table an arm starts, inside its foot.
const ARM_START_HEIGHT: f32 = 0.35;

/// The radius of the foot of a single pedestal.
const FOOT_RADIUS: f32 = 0.7;

/// How much larger the radius of the foot is while all the arms share it.
const SHARED_FOOT_GROWTH: f32 = 2.1;

/// A flat brass disc at the end of a post or an arm.
struct Disc {
    height: f32,
    radius: f32,
}

const POST_SOCKET: Disc = Disc { height: 0.05, radius: 0.17 };
const POST_CAP: Disc = Disc { height: 0.07, radius: 0.24 };
const ARM_CAP: Disc = Disc { height: 0.08, radius: 0.36 };

const POST_RADIUS: f32 = 0.07;

/// The radius of the coloured post that shows where the selected platform can be put.
const OFFERED_POST_RADIUS: f32 = 0.045;

/// The height of the bare pin that marks a place without a platform.
const PIN_HEIGHT: f32 = 0.24;
const PIN_RADIUS: f32 = 0.05;

/// One of the stacked discs that make up a foot. The heights are measured from the table.
struct FootTier {
    bottom: f32,
    top: f32,
    /// The disc's radius, as a share of the foot's.
    radius_share: f32,
    colour: Rgb,
}

const FOOT_TIERS: [FootTier; 4] = [
    FootTier { bottom: 0.0, top: 0.06, radius_share: 1.0, colour: BRASS },
    FootTier { bottom: 0.06, top: 0.24, radius_share: 0.96, colour: EBONY },
    FootTier { bottom: 0.24, top: 0.28, radius_share: 0.42, colour: BRASS },
    FootTier { bottom: 0.28, top: 0.38, radius_share: 0.24, colour: BRASS },
];

/// Returns the bars under a plate, in the order in which they must be drawn.
///
/// Everything that stands on the table lies behind or beside the plates, so all of it is listed with the
/// lowest base.
pub(super) fn bars_below(layout: &Layout, plate: usize) -> Vec<Bar> {
    let base_of_plate = bases(&layout.variant);
    let is_base = |plate: usize| base_of_plate[plate] == plate;

    let mut board_plates = layout.plates_from_below();
    board_plates.retain(|&plate| plate < base_of_plate.len());
    let (base_plates, satellites): (Vec<usize>, Vec<usize>) =
        board_plates.into_iter().partition(|&plate| is_base(plate));

    if plate == base_plates[0] {
        return bars_on_table(layout, &base_plates, &satellites);
    }
    if is_base(plate) || stands_on_table(layout, plate) {
        return Vec::new();
    }
    satellite_post(layout, plate)
}

/// Returns whether a satellite's post stands on the table, and not on its base.
fn stands_on_table(layout: &Layout, satellite: usize) -> bool {
    layout.foot_of_post(satellite).y == layout.table_height()
}

/// Returns the feet, the posts that stand on the table, and the arms. `base_plates` starts with the lowest.
fn bars_on_table(layout: &Layout, base_plates: &[usize], satellites: &[usize]) -> Vec<Bar> {
    let mut bars = feet(layout, base_plates);
    for &satellite in satellites {
        if stands_on_table(layout, satellite) {
            bars.extend(satellite_post(layout, satellite));
        }
    }
    for &base in base_plates.iter().rev() {
        let is_lowest = base == base_plates[0];
        bars.extend(arm(layout, base, is_lowest));
    }
    bars
}

/// Returns the post under a satellite. Where no platform stands, there is only a short pin.
fn satellite_post(layout: &Layout, satellite: usize) -> Vec<Bar> {
    let plate = layout.plates[satellite];
    let foot = layout.foot_of_post(satellite);
    let place = foot.xz();
    let top_of_socket = foot.y + POST_SOCKET.height;
    let top = plate.rest.y - layout.arrangement.chess_set.thickness;

    let mut bars = vec![upright_rod(place, foot.y, top_of_socket, POST_SOCKET.radius, BRASS)];
    match plate.state {
        PlateState::Vacant => {
            bars.push(upright_rod(place, top_of_socket, foot.y + PIN_HEIGHT, PIN_RADIUS, BRASS));
        }
        PlateState::Offered => {
            bars.push(upright_rod(
                place,
                top_of_socket,
                top,
                OFFERED_POST_RADIUS,
                MarkColours::DEFAULT.route,
            ));
        }
        PlateState::Fixed | PlateState::Platform(_) => {
            bars.push(upright_rod(place, top_of_socket, top, POST_RADIUS, BRASS));
            bars.push(upright_rod(place, top - POST_CAP.height, top, POST_CAP.radius, BRASS));
        }
    }
    bars
}

/// Returns 1 while the arms share a foot, falling to 0 once each has straightened into a pedestal of its own.
fn closeness(layout: &Layout) -> f32 {
    (Spread::Staircase.amount() - layout.arrangement.spread).clamp(0.0, 1.0)
}

/// Returns the place of the foot of a base's arm, seen from above. It moves from the middle of the table to
/// below the base as the levels slide apart.
fn foot_place(layout: &Layout, base: usize) -> Vec2 {
    layout.plates[base].rest.xz() * (1.0 - closeness(layout))
}

/// Returns the discs of the feet, from the lowest tier up.
fn feet(layout: &Layout, base_plates: &[usize]) -> Vec<Bar> {
    let closeness = closeness(layout);
    let table = layout.table_height();
    let foot_radius = FOOT_RADIUS + SHARED_FOOT_GROWTH * closeness;
    let foot_count = if closeness < 1.0 { base_plates.len() } else { 1 };

    let mut bars = Vec::new();
    for tier in FOOT_TIERS {
        let radius = foot_radius * tier.radius_share;
        for &base in &base_plates[..foot_count] {
            bars.push(upright_rod(
                foot_place(layout, base),
                table + tier.bottom,
                table + tier.top,
                radius,
                tier.colour,
            ));
        }
    }
    bars
}

/// Returns the segments of the arm that holds a base, and the cap on which the base lies.
fn arm(layout: &Layout, base: usize, is_lowest: bool) -> Vec<Bar> {
    let curve = arm_curve(layout, base, is_lowest);
    let point_after = |segments: usize| curve.point(segments as f32 / ARM_SEGMENTS as f32);

    let mut bars = Vec::new();
    for segment in 0..ARM_SEGMENTS {
        let from = point_after(segment);
        let to = from.lerp(point_after(segment + 1), SEGMENT_OVERLAP);
        let radius = ARM_RADIUS - ARM_TAPER * segment as f32 / ARM_SEGMENTS as f32;
        bars.push(Bar { from, to, half_size: Vec2::splat(radius), colour: BRASS, is_rod: true });
    }

    let top = curve.end.y;
    bars.push(upright_rod(curve.end.xz(), top - ARM_CAP.height, top, ARM_CAP.radius, BRASS));
    bars
}

/// Returns the curve of an arm, from its foot to the underside of its base.
fn arm_curve(layout: &Layout, base: usize, is_lowest: bool) -> CubicBezier {
    // These shape the curve so that it leaves the foot nearly level, and rises steeply to the base.
    const FIRST_HANDLE_REACH: f32 = 0.8;
    const FIRST_HANDLE_RISE: f32 = 0.04;
    const SECOND_HANDLE_DROP: f32 = 0.42;

    let closeness = closeness(layout);
    let centre = layout.plates[base].rest;
    let foot = foot_place(layout, base);
    let start = Vec3::new(foot.x, layout.table_height() + ARM_START_HEIGHT, foot.y);

    let mut end = centre.with_y(centre.y - layout.arrangement.chess_set.thickness);
    let swing_direction = if is_lowest {
        Vec3::Z * (centre.z - foot.y).signum()
    } else {
        // An upper base is held under the middle of its farthest rank, which no lower base is likely to
        // reach.
        let to_farthest_rank = layout.plate_size(base).y / 2.0 - 0.5;
        end.z -= to_farthest_rank * closeness;
        // Its arm swings away from White, and also to White's left, where both players see the curve.
        Vec3::new(-1.0, 0.0, -1.0)
    };

    let height = end.y - layout.table_height();
    let swung_out = end + swing_direction * ARM_SWING * height * closeness;
    CubicBezier {
        start,
        first_handle: start.lerp(swung_out, FIRST_HANDLE_REACH).with_y(start.y + FIRST_HANDLE_RISE * height),
        second_handle: swung_out - Vec3::Y * SECOND_HANDLE_DROP * height,
        end,
    }
}

/// A cubic Bézier curve in space.
struct CubicBezier {
    start: Vec3,
    first_handle: Vec3,
    second_handle: Vec3,
    end: Vec3,
}

impl CubicBezier {
    /// Returns the point at `t`, from 0 at the start to 1 at the end, by de Casteljau's algorithm.
    fn point(&self, t: f32) -> Vec3 {
        let a = self.start.lerp(self.first_handle, t);
        let b = self.first_handle.lerp(self.second_handle, t);
        let c = self.second_handle.lerp(self.end, t);
        a.lerp(b, t).lerp(b.lerp(c, t), t)
    }
}
