//! The stand of a board of named plates: curved arms from one foot for the bases, and a post for each satellite.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::colours::MarkColours;
use super::stand::Bar;
use super::stand::{BRASS, rod};
use crate::layout::{Layout, PlateState, Spread, bases};

const SEGMENTS: usize = 20;
/// How far an arm swings out beyond the point that it holds, for each cell of its height.
const SWING: f32 = 0.32;

/// The bars under a plate, in the order of painting. All that stands on the table is behind the plates or beside them,
/// so it goes with the lowest.
pub(super) fn support(layout: &Layout, plate: usize) -> Vec<Bar> {
    let all = bases(&layout.variant);
    let (bases, satellites): (Vec<_>, Vec<_>) = layout
        .plates_from_below()
        .into_iter()
        .filter(|&other| other < all.len())
        .partition(|&other| all[other] == other);
    let is_aside = |plate: usize| layout.foot_of_post(plate).y == layout.table_height();
    if plate == bases[0] {
        let aside = satellites.into_iter().filter(|&other| is_aside(other));
        let posts = aside.flat_map(|other| post(layout, other));
        let arms = bases.iter().rev().flat_map(|&base| arm(layout, base, base == plate));
        feet(layout, &bases).chain(posts).chain(arms).collect()
    } else if all[plate] == plate || is_aside(plate) {
        Vec::new()
    } else {
        post(layout, plate)
    }
}

/// Just a pin, where no platform is.
fn post(layout: &Layout, plate: usize) -> Vec<Bar> {
    let (own, foot) = (layout.plates[plate], layout.foot_of_post(plate));
    let (at, floor) = (foot.xz(), foot.y);
    let top = own.rest.y - layout.arrangement.chess_set.thickness;
    let mut bars = vec![rod(at, [floor, floor + 0.05], 0.17, BRASS)];
    match own.state {
        PlateState::Vacant => bars.push(rod(at, [floor + 0.05, floor + 0.24], 0.05, BRASS)),
        PlateState::Offered => bars.push(rod(at, [floor + 0.05, top], 0.045, MarkColours::USUAL.route)),
        _ => {
            bars.extend([rod(at, [floor + 0.05, top], 0.06, BRASS), rod(at, [top - 0.07, top], 0.24, BRASS)])
        }
    }
    bars
}

/// From 1 while the arms share a foot, to 0 once each has straightened into a pedestal of its own.
fn closeness(layout: &Layout) -> f32 {
    (Spread::Staircase.amount() - layout.arrangement.spread).clamp(0.0, 1.0)
}

fn feet(layout: &Layout, bases: &[usize]) -> impl Iterator<Item = Bar> {
    let (together, table) = (closeness(layout), layout.table_height());
    let tiers = [(0.0, 0.07, 1.0), (0.07, 0.14, 0.82), (0.14, 0.24, 0.3)];
    tiers.into_iter().flat_map(move |(low, high, share)| {
        bases.iter().take(if together < 1.0 { bases.len() } else { 1 }).map(move |&base| {
            let at = layout.plates[base].rest.xz() * (1.0 - together);
            rod(at, [table + low, table + high], (0.7 + 0.9 * together) * share, BRASS)
        })
    })
}

fn arm(layout: &Layout, plate: usize, is_lowest: bool) -> Vec<Bar> {
    let (rest, table, together) = (layout.plates[plate].rest, layout.table_height(), closeness(layout));
    let foot = rest.xz() * (1.0 - together);
    let top = rest.y - layout.arrangement.chess_set.thickness;
    // An upper plate is held at its far end, which no lower one is likely to reach.
    let outward = if is_lowest { (rest.z - foot.y).signum() } else { -1.0 };
    let reach = if is_lowest { 0.0 } else { (layout.plate_size(plate).y / 2.0 - 0.5) * together };
    let held = Vec3::new(rest.x, top, rest.z + outward * reach);
    let (start, height) = (Vec3::new(foot.x, table + 0.1, foot.y), top - table);
    // It swings to White's left too, where both seats see its curve.
    let aside = if is_lowest { 0.0 } else { -1.0 };
    let swing = held + Vec3::new(aside, 0.0, outward) * SWING * height * together;
    let handles = [start.lerp(swing, 0.8).with_y(start.y + 0.04 * height), swing - Vec3::Y * 0.42 * height];
    let point = |step: usize| {
        let t = step as f32 / SEGMENTS as f32;
        let [a, b, c] = [start.lerp(handles[0], t), handles[0].lerp(handles[1], t), handles[1].lerp(held, t)];
        a.lerp(b, t).lerp(b.lerp(c, t), t)
    };
    let mut bars = Vec::new();
    bars.extend((0..SEGMENTS).map(|step| {
        let (from, to) = (point(step), point(step + 1));
        let radius = 0.15 - 0.06 * step as f32 / SEGMENTS as f32;
        // Each reaches a little into the next, or the outside of the bend would gape.
        Bar { from, to: from.lerp(to, 1.06), half_size: Vec2::splat(radius), colour: BRASS, is_rod: true }
    }));
    bars.push(rod(held.xz(), [top - 0.08, top], 0.36, BRASS));
    bars
}
