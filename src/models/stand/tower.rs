//! The stand of a large board: a tower, out of which the levels slide on runners.
//!
//! The tower's middle is at the origin. Its posts stand behind and before the levels, which pass between
//! them. The two front posts would then cover pieces, so they sink into the feet as the levels slide out,
//! and the back posts carry everything. "Back" is away from the seated player.
//!
//! A `Vec2` in this file is a place seen from above: its x and y are the x and z in space.

use glam::{Vec2, Vec3};

use super::{BRASS, Bar, EBONY, OAK, StandBars, beam, upright_rod};
use crate::layout::{Layout, Plate, Spread};
use crate::models::Rgb;
use crate::models::Stand;

/// Half the width of a back post and of a front post.
const BACK_POST_HALF_WIDTH: f32 = 0.26;
const FRONT_POST_HALF_WIDTH: f32 = 0.13;
/// How far a back post rises above the highest level that it carries.
const POST_TIP_LENGTH: f32 = 0.05;
/// The height of the brass cap on a back post.
const CAP_HEIGHT: f32 = 0.16;
/// A post carries a level whose edge is no farther away than this. The runner bridges the gap.
const LONGEST_BRIDGE: f32 = 3.0;
/// The colour of metal runners. Brass would show through the glass as bright stripes across the cells.
const DARK_BRONZE: Rgb = Rgb::hex(0x57452b);
/// Half the width and half the height of a runner.
const RUNNER_HALF_SIZE: Vec2 = Vec2::new(0.12, 0.16);
/// Half the width and half the height of an arm, which runs forward from a runner under a level's side.
const ARM_HALF_SIZE: Vec2 = Vec2::new(0.07, 0.09);
/// The thickness of a part of brass, as a share of that of the same part of wood.
const BRASS_SLIMNESS: f32 = 0.75;
/// Half the width and half the height of a foot, which runs forward on the table from a back post.
const FOOT_HALF_SIZE: Vec2 = Vec2::new(0.42, 0.13);
/// How far a foot reaches out beyond the posts.
const FOOT_OVERHANG: f32 = 0.7;

/// A level needs a brace once its middle is this far from the tower's, as a share of its half width.
const LEAST_BRACED_SHIFT: f32 = 0.5;
/// How far out along a runner its brace ends, as a share of the runner's overhang.
const BRACE_REACH_SHARE: f32 = 0.4;
/// The height of a brace, as a share of its reach.
const BRACE_SLOPE: f32 = 0.55;
const BRACE_RADIUS: f32 = 0.06;

/// The signs of x on the left and on the right.
const SIDES: [f32; 2] = [-1.0, 1.0];

/// Returns the bars below and above one level.
pub(super) fn bars_of_level(layout: &Layout, level: usize) -> StandBars {
    let tower = Tower::new(layout);
    let centre = layout.plates[level].rest;

    let mut below = Vec::new();
    if level == 0 {
        below.extend(tower.feet());
        tower.add_posts(&mut below, tower.top_of_feet(), centre.y);
    }
    below.push(tower.runner(centre));
    below.extend(tower.brace(centre));
    below.extend(SIDES.map(|side| tower.arm(centre, side)));

    let mut above = Vec::new();
    let is_highest = level + 1 == layout.board_plate_count();
    let next_height = if is_highest { f32::INFINITY } else { layout.plates[level + 1].rest.y };
    tower.add_posts(&mut above, centre.y, next_height);
    StandBars { below, above }
}

/// The measures of a tower.
struct Tower<'a> {
    /// The board's levels, from the lowest up.
    levels: &'a [Plate],
    /// Half the width and depth of a level with its frame.
    level_half_size: Vec2,
    level_thickness: f32,
    table_height: f32,
    /// The sign of z at the back of the tower.
    back: f32,
    /// The height at which the front posts end.
    front_post_top: f32,
    /// Whether the tower is of wood. Otherwise it is of brass.
    is_wooden: bool,
}

impl Tower<'_> {
    fn new(layout: &Layout) -> Tower<'_> {
        let arrangement = &layout.arrangement;
        let set = arrangement.chess_set;
        let table_height = layout.table_height();

        let levels = &layout.plates[..layout.board_plate_count()];
        let highest_level = levels[levels.len() - 1].rest.y;
        let share_slid_out = (arrangement.spread - Spread::Stack.amount()).clamp(0.0, 1.0);
        Tower {
            levels,
            level_half_size: layout.plate_size(0) / 2.0 + set.margin,
            level_thickness: set.thickness,
            table_height,
            back: if arrangement.lean < 0.0 { 1.0 } else { -1.0 },
            front_post_top: highest_level + (table_height - highest_level) * share_slid_out,
            is_wooden: set.stand == Stand::Frame,
        }
    }

    fn top_of_feet(&self) -> f32 {
        self.table_height + 2.0 * FOOT_HALF_SIZE.y
    }

    /// Returns the place of the back post on the left or the right.
    fn back_post(&self, side: f32) -> Vec2 {
        (self.level_half_size + BACK_POST_HALF_WIDTH) * Vec2::new(side, self.back)
    }

    /// Returns the two wooden feet, and the beam that joins them under the middle of the tower.
    fn feet(&self) -> [Bar; 3] {
        let post = self.back_post(1.0);
        let half_length = post.y.abs() + FOOT_OVERHANG;
        let on_table = |x: f32, z: f32| Vec3::new(x, self.table_height + FOOT_HALF_SIZE.y, z);
        let colour = if self.is_wooden { OAK } else { EBONY };

        let crossbeam = beam(on_table(-post.x, 0.0), on_table(post.x, 0.0), FOOT_HALF_SIZE, colour);
        let [left, right] = SIDES.map(|side| {
            let x = side * post.x;
            beam(on_table(x, -half_length), on_table(x, half_length), FOOT_HALF_SIZE, colour)
        });
        [crossbeam, left, right]
    }

    /// Returns the height at which the back post on the left or the right ends.
    fn top_of_back_post(&self, side: f32) -> f32 {
        let post = self.back_post(side);
        let is_carried =
            |level: &&Plate| (level.rest.x - post.x).abs() < self.level_half_size.x + LONGEST_BRIDGE;
        let carried_heights = self.levels.iter().filter(is_carried).map(|level| level.rest.y);
        carried_heights.fold(0.0, f32::max) + POST_TIP_LENGTH
    }

    /// Adds the stretch of the posts that lies between two heights.
    fn add_posts(&self, bars: &mut Vec<Bar>, bottom: f32, top: f32) {
        for side in SIDES {
            let place = self.back_post(side);
            let end = self.top_of_back_post(side);
            if end <= bottom {
                continue;
            }
            bars.push(self.in_own_material(upright_rod(
                place,
                bottom,
                top.min(end),
                BACK_POST_HALF_WIDTH,
                BRASS,
            )));
            if end <= top {
                bars.push(upright_rod(place, end, end + CAP_HEIGHT, BACK_POST_HALF_WIDTH, BRASS));
            }
        }

        let front_top = top.min(self.front_post_top);
        if front_top <= bottom {
            return;
        }
        for side in SIDES {
            let place = self.level_half_size * Vec2::new(side, -self.back);
            bars.push(self.in_own_material(upright_rod(
                place,
                bottom,
                front_top,
                FRONT_POST_HALF_WIDTH,
                BRASS,
            )));
        }
    }

    /// Returns the runner under the back edge of a level. It reaches both posts, if both are high enough.
    fn runner(&self, level_centre: Vec3) -> Bar {
        let post_x = self.back_post(1.0).x;
        let is_below_both_tops = SIDES.iter().all(|&side| level_centre.y < self.top_of_back_post(side));
        let least_reach = if is_below_both_tops { post_x } else { -post_x };
        let left = (level_centre.x - self.level_half_size.x).min(-least_reach);
        let right = (level_centre.x + self.level_half_size.x).max(least_reach);
        let height = level_centre.y - self.level_thickness - RUNNER_HALF_SIZE.y;
        let z = self.back * self.level_half_size.y;
        self.part(Vec3::new(left, height, z), Vec3::new(right, height, z), RUNNER_HALF_SIZE)
    }

    /// Returns the arm under the left or the right edge of a level.
    fn arm(&self, level_centre: Vec3, side: f32) -> Bar {
        let x = level_centre.x + side * (self.level_half_size.x - ARM_HALF_SIZE.x);
        let height = level_centre.y - self.level_thickness - ARM_HALF_SIZE.y;
        let back = self.back * self.level_half_size.y;
        self.part(Vec3::new(x, height, back), Vec3::new(x, height, -back), ARM_HALF_SIZE)
    }

    /// Returns the strut from a post up to a level's runner, or `None` if the level does not reach far out.
    fn brace(&self, level_centre: Vec3) -> Option<Bar> {
        let overhang = level_centre.x.abs();
        if overhang < LEAST_BRACED_SHIFT * self.level_half_size.x {
            return None;
        }
        let side = level_centre.x.signum();
        let post = self.back_post(side);
        let reach = overhang * BRACE_REACH_SHARE;

        let to = self.runner(level_centre).from.with_x(post.x + side * reach);
        let foot_height = (to.y - reach * BRACE_SLOPE).max(self.top_of_feet());
        let from = Vec3::new(post.x, foot_height, post.y);
        Some(Bar { from, to, half_size: Vec2::splat(BRACE_RADIUS), colour: BRASS, is_rod: true })
    }

    /// Returns a straight part of the tower, in its own material.
    fn part(&self, from: Vec3, to: Vec3, half_size: Vec2) -> Bar {
        self.in_own_material(Bar { from, to, half_size, colour: DARK_BRONZE, is_rod: true })
    }

    /// Returns a metal rod as a square beam if the tower is of wood, and else a little slimmer.
    fn in_own_material(&self, rod: Bar) -> Bar {
        if self.is_wooden {
            Bar { colour: OAK, is_rod: false, ..rod }
        } else {
            Bar { half_size: rod.half_size * BRASS_SLIMNESS, ..rod }
        }
    }
}
