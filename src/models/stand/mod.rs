//! The stand that holds the levels up, as a list of straight bars for any renderer to draw.
//!
//! - `posts` makes the posts, rods or wooden frame of an ordinary stack, and the legs of the trays.
//! - `tower` makes the tower of a large board, out of which its levels slide.
//! - `arms` makes the curved arms and the pins of a board of named plates, such as Tri-Dimensional Chess.
//!
//! A *plate* is a part of the board that is drawn as one: a level, a small board, or a *tray* of pieces in
//! reserve. All lengths are in cells, and y points up.

mod arms;
mod posts;
mod tower;

use glam::{Vec2, Vec3};

use super::Rgb;
use crate::layout::{Layout, is_sheet};

const BRASS: Rgb = Rgb::hex(0xc9a050);
/// The dark wood of the feet of a brass stand.
const EBONY: Rgb = Rgb::hex(0x1d1917);
/// The light wood of a frame.
const OAK: Rgb = Rgb::hex(0x9a6c3c);

/// A straight part of a stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bar {
    /// The centre of one end.
    pub from: Vec3,
    /// The centre of the other end.
    pub to: Vec3,
    /// Half the size of the bar's cross-section: x is horizontal, and y is the remaining direction.
    pub half_size: Vec2,
    pub colour: Rgb,
    /// Whether the bar is a round metal rod. Otherwise it is a square wooden beam.
    pub is_rod: bool,
}

/// The part of the stand that belongs to one plate. Each list is in the order in which it must be drawn.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct StandBars {
    /// The bars under the plate, which are drawn before it.
    pub below: Vec<Bar>,
    /// The bars that stand on the plate, which are drawn after it.
    pub above: Vec<Bar>,
}

/// Returns the part of the stand that belongs to one plate, which is a level, a platform or a tray.
pub(crate) fn stand(layout: &Layout, plate: usize) -> StandBars {
    let is_tray = plate >= layout.board_plate_count();
    if is_tray {
        return posts::bars_of_plate(layout, plate);
    }
    if is_sheet(&layout.variant) {
        // A flat board lies directly on the table.
        return StandBars::default();
    }
    if layout.variant.board.has_named_plates() {
        return StandBars { below: arms::bars_below(layout, plate), above: Vec::new() };
    }
    if layout.is_tower() {
        return tower::bars_of_level(layout, plate);
    }
    posts::bars_of_plate(layout, plate)
}

/// Makes a wooden beam between the centres of its two ends.
fn beam(from: Vec3, to: Vec3, half_size: Vec2, colour: Rgb) -> Bar {
    Bar { from, to, half_size, colour, is_rod: false }
}

/// Makes an upright round bar at `place`, the x and z of its axis, between two heights.
fn upright_rod(place: Vec2, bottom: f32, top: f32, radius: f32, colour: Rgb) -> Bar {
    Bar {
        from: Vec3::new(place.x, bottom, place.y),
        to: Vec3::new(place.x, top, place.y),
        half_size: Vec2::splat(radius),
        colour,
        is_rod: true,
    }
}
