//! The stand of an ordinary stack. Where one level lies over another, posts stand between them. A corner with
//! no level below it gets a leg down to the table.
//!
//! A *plate* here is a level, or a *tray* of pieces in reserve. A `Vec2` in this file is a place seen from
//! above: its x and y are the x and z in space.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{BRASS, Bar, OAK, StandBars, beam, upright_rod};
use crate::layout::Layout;
use crate::models::{ChessSet, Rgb, Stand};

const IRON: Rgb = Rgb::hex(0x70757a);
const BASE_BOARD_COLOUR: Rgb = Rgb::hex(0x2e211a);

/// Plates whose heights differ by less than this lie side by side, and not above each other.
const LEAST_HEIGHT_DIFFERENCE: f32 = 0.3;

/// A corner needs no leg if it overhangs the level below by less than this.
const LARGEST_OVERHANG: f32 = 0.5;

/// How far the base board of a stand of rods reaches out beyond the rods.
const BASE_BOARD_MARGIN: f32 = 0.55;

/// Half the width of the posts and runners of a wooden frame.
const BEAM_HALF_WIDTH: f32 = 0.17;

/// Half the height of the runners of a wooden frame.
const RUNNER_HALF_HEIGHT: f32 = 0.11;

/// How far the iron rods stick out above the top level.
const ROD_TIP_LENGTH: f32 = 0.275;
const ROD_TIP_RADIUS: f32 = 0.0625;

/// The measures of a brass post, which stands on a wider foot.
struct BrassPost {
    foot_height: f32,
    foot_radius: f32,
    radius: f32,
}

const PLAIN_POST: BrassPost = BrassPost { foot_height: 0.07, foot_radius: 0.13, radius: 0.072 };

/// The brass sleeve that covers an iron rod between two levels.
const ROD_SLEEVE: BrassPost = BrassPost { foot_height: 0.07, foot_radius: 0.13, radius: 0.075 };

/// Returns the bars below and above one level or tray.
pub(super) fn bars_of_plate(layout: &Layout, plate: usize) -> StandBars {
    let builder = PostBuilder::new(layout, plate);
    let level_below = plate.checked_sub(1).and_then(|previous| builder.overlap_with(previous));
    StandBars {
        below: builder.bars_below(level_below.as_ref()),
        above: builder.bars_above(level_below.is_some()),
    }
}

/// A rectangle seen from above.
#[derive(Clone, Copy)]
struct Rectangle {
    centre: Vec2,
    half_size: Vec2,
}

impl Rectangle {
    fn corners(self) -> [Vec2; 4] {
        let directions =
            [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::new(1.0, 1.0)];
        directions.map(|direction| self.centre + self.half_size * direction)
    }

    /// Returns how far a point lies outside the rectangle, along the axis on which that is farthest.
    fn distance_outside(self, point: Vec2) -> f32 {
        ((point - self.centre).abs() - self.half_size).max_element()
    }
}

/// The area in which another level lies directly below or above a plate.
struct Overlap {
    area: Rectangle,
    /// The height of the top of the other level.
    other_height: f32,
}

/// The measures of one plate, from which its part of the stand is built.
struct PostBuilder<'a> {
    layout: &'a Layout,
    set: &'a ChessSet,
    plate: usize,
    /// The middle of the plate's top, when it is not pulled out.
    centre: Vec3,
    /// How large the plate is drawn, where 1 is its full size.
    scale: f32,
    /// The rectangle at whose corners the plate's posts stand.
    outline: Rectangle,
}

impl<'a> PostBuilder<'a> {
    fn new(layout: &'a Layout, plate: usize) -> PostBuilder<'a> {
        let set = layout.arrangement.chess_set;
        let centre = layout.plates[plate].rest;
        let scale = layout.plates[plate].scale;

        // Wooden posts stand at the outer edge of a level's frame, and metal ones in the middle of it.
        let post_margin = if set.stand == Stand::Frame { set.margin } else { set.margin / 2.0 };
        let half_size = (layout.plate_size(plate) / 2.0 + post_margin) * scale;
        let outline = Rectangle { centre: centre.xz(), half_size };
        PostBuilder { layout, set, plate, centre, scale, outline }
    }

    /// Returns where the plate `other` lies below or above this one. Returns `None` if it does not, or if
    /// either of them is no level of the board.
    fn overlap_with(&self, other: usize) -> Option<Overlap> {
        if other.max(self.plate) >= self.layout.board_plate_count() {
            return None;
        }
        let other_centre = self.layout.plates[other].rest;
        let is_at_other_height = (other_centre.y - self.centre.y).abs() > LEAST_HEIGHT_DIFFERENCE;

        let shift = (other_centre.xz() - self.outline.centre).abs();
        let half_size = self.outline.half_size - shift / 2.0;
        if !is_at_other_height || half_size.min_element() <= 0.0 {
            return None;
        }
        let centre = self.outline.centre.midpoint(other_centre.xz());
        Some(Overlap { area: Rectangle { centre, half_size }, other_height: other_centre.y })
    }

    /// Returns the bars under the plate: a base board or legs, and the runners of a wooden frame.
    fn bars_below(&self, level_below: Option<&Overlap>) -> Vec<Bar> {
        let mut bars = Vec::new();
        let is_lowest = level_below.is_none() && self.centre.y < LEAST_HEIGHT_DIFFERENCE;
        if self.set.stand == Stand::Rods && is_lowest {
            bars.push(self.base_board());
        } else {
            self.add_legs(&mut bars, level_below);
        }
        if self.set.stand == Stand::Frame {
            self.add_runners(&mut bars);
        }
        bars
    }

    /// Returns the bars that stand on the plate: the posts of the next level, or the tips of the rods.
    fn bars_above(&self, has_level_below: bool) -> Vec<Bar> {
        let Some(level_above) = self.overlap_with(self.plate + 1) else {
            let is_top_of_rods = self.set.stand == Stand::Rods && has_level_below;
            return if is_top_of_rods { self.rod_tips() } else { Vec::new() };
        };
        self.posts_up_to(&level_above)
    }

    /// Returns the wooden board between the table and the lowest level of a stand of rods.
    fn base_board(&self) -> Bar {
        let bottom = self.layout.table_height();
        let top = bottom + (self.set.stand.lowest_level_height() - self.set.thickness);
        let middle = self.centre.with_y(bottom.midpoint(top));
        let half_extent = self.outline.half_size + BASE_BOARD_MARGIN * self.scale;
        let half_size = Vec2::new(half_extent.y, (top - bottom) / 2.0);
        beam_along_x(middle, half_extent.x, half_size, BASE_BOARD_COLOUR)
    }

    /// Adds a leg down to the table at each corner that does not rest on the level below.
    fn add_legs(&self, bars: &mut Vec<Bar>, level_below: Option<&Overlap>) {
        let mut corners = self.outline.corners();
        let is_tray = self.plate >= self.layout.board_plate_count();
        if is_tray {
            // A tray's front row may be short, so the leg at that row's end moves inwards.
            let [.., front_right] = &mut corners;
            front_right.x -= self.missing_tray_places() * self.scale;
        }

        let underside = self.centre.y - self.set.thickness;
        for corner in corners {
            let is_supported =
                level_below.is_some_and(|below| below.area.distance_outside(corner) < LARGEST_OVERHANG);
            if !is_supported {
                self.add_post(bars, corner, self.layout.table_height(), underside);
            }
        }
    }

    /// Returns how many places a tray lacks to fill its rectangle.
    fn missing_tray_places(&self) -> f32 {
        let places = self.layout.tiles.iter().filter(|tile| tile.plate == self.plate).count();
        self.layout.plate_size(self.plate).element_product() - places as f32
    }

    /// Adds the two wooden runners under the back and front edges of a level.
    fn add_runners(&self, bars: &mut Vec<Bar>) {
        let half_size = Vec2::new(BEAM_HALF_WIDTH * self.scale, RUNNER_HALF_HEIGHT);
        for side in [-1.0, 1.0] {
            let offset =
                Vec3::new(0.0, -self.set.thickness - RUNNER_HALF_HEIGHT, side * self.outline.half_size.y);
            bars.push(beam_along_x(self.centre + offset, self.outline.half_size.x, half_size, OAK));
        }
    }

    /// Returns the posts that stand on this level and carry the one above.
    fn posts_up_to(&self, level_above: &Overlap) -> Vec<Bar> {
        /// Allows for rounding, in deciding whether a corner lies on the level's edge.
        const TOLERANCE: f32 = 0.01;

        let half_width = self.outline.half_size.x;
        let is_wide_overlap = level_above.area.half_size.x > half_width / 2.0;
        let top = level_above.other_height - self.set.thickness;

        let mut bars = Vec::new();
        for corner in level_above.area.corners() {
            // A step of the staircase that only just reaches over this level rests on two posts at its edge.
            let is_at_edge = (corner.x - self.centre.x).abs() > half_width - TOLERANCE;
            if is_wide_overlap || is_at_edge {
                self.add_post(&mut bars, corner, self.centre.y, top);
            }
        }
        bars
    }

    /// Returns the bare ends of the four iron rods, above the top level.
    fn rod_tips(&self) -> Vec<Bar> {
        let bottom = self.centre.y;
        let tip = |corner| upright_rod(corner, bottom, bottom + ROD_TIP_LENGTH, ROD_TIP_RADIUS, IRON);
        self.outline.corners().map(tip).into()
    }

    /// Adds one upright post, in the style of the set.
    fn add_post(&self, bars: &mut Vec<Bar>, place: Vec2, bottom: f32, top: f32) {
        let post = match self.set.stand {
            Stand::Posts => PLAIN_POST,
            Stand::Rods => ROD_SLEEVE,
            Stand::Frame => {
                let upright = upright_rod(place, bottom, top, BEAM_HALF_WIDTH * self.scale, OAK);
                bars.push(Bar { is_rod: false, ..upright });
                return;
            }
        };
        let top_of_foot = bottom + post.foot_height;
        bars.push(upright_rod(place, bottom, top_of_foot, post.foot_radius, BRASS));
        bars.push(upright_rod(place, top_of_foot, top, post.radius, BRASS));
        if self.set.stand == Stand::Posts {
            // The glass rests on a collar like the foot.
            bars.push(upright_rod(place, top - post.foot_height, top, post.foot_radius, BRASS));
        }
    }
}

/// Makes a horizontal wooden beam that runs from White's left to White's right.
fn beam_along_x(middle: Vec3, half_length: f32, half_size: Vec2, colour: Rgb) -> Bar {
    let to_end = Vec3::X * half_length;
    beam(middle - to_end, middle + to_end, half_size, colour)
}
