//! What holds a level up, as bars for any renderer to draw.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::chess_set::Stand;
use super::colours::Rgb;
use crate::layout::{Layout, is_sheet};

const IRON: Rgb = Rgb::hex(0x70757a);
pub(super) const BRASS: Rgb = Rgb::hex(0xc9a050);
const BASE_BOARD: Rgb = Rgb::hex(0x2e211a);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bar {
    pub from: Vec3,
    pub to: Vec3,
    /// Across it: level, and then the other way.
    pub half_size: Vec2,
    pub colour: Rgb,
    /// Round and of metal, or else square and of wood.
    pub is_rod: bool,
}

pub(super) fn rod(at: Vec2, [low, high]: [f32; 2], radius: f32, colour: Rgb) -> Bar {
    let [from, to] = [low, high].map(|y| Vec3::new(at.x, y, at.y));
    Bar { from, to, half_size: Vec2::splat(radius), colour, is_rod: true }
}

/// The bars below a plate, and those that stand on it or beside it; each in the order of painting.
pub(crate) fn stand(layout: &Layout, plate: usize) -> [Vec<Bar>; 2] {
    let (mut under, mut over) = (Vec::new(), Vec::new());
    if is_sheet(&layout.variant) && plate < layout.board_plates() {
        return [under, over];
    }
    if layout.variant.board.has_plates() && plate < layout.board_plates() {
        return [super::stand_arms::support(layout, plate), over];
    }
    let (set, own) = (layout.arrangement.chess_set, layout.plates[plate]);
    let out = if set.stand == Stand::Frame { set.margin } else { set.margin / 2.0 };
    let half = (layout.plate_size(plate) / 2.0 + out) * own.scale;
    let corners = |centre: Vec2, half: Vec2| {
        [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|corner| centre + half * Vec2::from(corner))
    };
    let (here, underside, table) = (own.rest.xz(), own.rest.y - set.thickness, layout.table_height());
    // Where the level before or after this one lies under or over it.
    let overlap = |other: Option<usize>| {
        let other = layout.plates[other.filter(|&other| other.max(plate) < layout.board_plates())?].rest;
        let shared = half - (other.xz() - here).abs() / 2.0;
        ((other.y - own.rest.y).abs() > 0.3 && shared.min_element() > 0.0).then_some((
            here.midpoint(other.xz()),
            shared,
            other.y,
        ))
    };
    let post = |bars: &mut Vec<Bar>, at: Vec2, [low, high]: [f32; 2]| match set.stand {
        Stand::Posts => {
            bars.extend([rod(at, [low, low + 0.06], 0.1, BRASS), rod(at, [low + 0.06, high], 0.042, BRASS)])
        }
        Stand::Rods => {
            bars.extend([rod(at, [low, low + 0.07], 0.13, BRASS), rod(at, [low + 0.07, high], 0.075, BRASS)])
        }
        Stand::Frame => bars.push(Bar { is_rod: false, ..rod(at, [low, high], 0.17 * own.scale, set.frame) }),
    };

    let below = overlap(plate.checked_sub(1));
    let floor = table + if set.stand == Stand::Rods { set.stand.foot() - set.thickness } else { 0.0 };
    if set.stand == Stand::Rods && below.is_none() && own.rest.y < 0.3 {
        let (middle, half) = (Vec3::new(here.x, table.midpoint(floor), here.y), half + 0.55 * own.scale);
        let [from, to] = [-1.0, 1.0].map(|end| middle + Vec3::X * end * half.x);
        let half_size = Vec2::new(half.y, (floor - table) / 2.0);
        under.push(Bar { from, to, half_size, colour: BASE_BOARD, is_rod: false });
    } else {
        let rests = |at: &Vec2| {
            below.is_some_and(|(centre, shared, _)| ((*at - centre).abs() - shared).max_element() < 0.5)
        };
        let mut legs = corners(here, half);
        if plate >= layout.board_plates() {
            // A tray's front row may be short.
            let places = layout.tiles.iter().filter(|tile| tile.plate == plate).count();
            legs[3].x -= (layout.plate_size(plate).element_product() - places as f32) * own.scale;
        }
        legs.into_iter().filter(|at| !rests(at)).for_each(|at| post(&mut under, at, [table, underside]));
    }
    if set.stand == Stand::Frame {
        for side in [-1.0, 1.0] {
            let middle = own.rest + Vec3::new(0.0, -set.thickness - 0.11, side * half.y);
            let [from, to] = [-1.0, 1.0].map(|end| middle + Vec3::X * end * half.x);
            let half_size = Vec2::new(0.17 * own.scale, 0.11);
            under.push(Bar { from, to, half_size, colour: set.frame, is_rod: false });
        }
    }
    match overlap(Some(plate + 1)) {
        // The cube is crowded enough.
        Some(_) if layout.is_cube() && set.stand == Stand::Posts => {}
        Some((centre, shared, height)) => {
            // A step that only just reaches over this one rests on its two corners there.
            let is_needed = |at: &Vec2| shared.x > half.x / 2.0 || (at.x - here.x).abs() > half.x - 0.01;
            for at in corners(centre, shared).into_iter().filter(is_needed) {
                post(&mut over, at, [own.rest.y, height - set.thickness]);
            }
        }
        None if set.stand == Stand::Rods && below.is_some() => {
            over.extend(
                corners(here, half).map(|at| rod(at, [own.rest.y, own.rest.y + 0.275], 0.0625, IRON)),
            );
        }
        None => {}
    }
    [under, over]
}

impl Stand {
    /// From the table to the top of the lowest level.
    pub(crate) fn foot(self) -> f32 {
        match self {
            Stand::Posts | Stand::Frame => 0.5,
            Stand::Rods => 0.725,
        }
    }
}
