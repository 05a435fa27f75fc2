//! A board of named plates, which need not lie right above each other. A small plate over a larger one is
//! its satellite, and keeps with that base as the board slides apart.

use glam::{Vec2, Vec3};

use super::rows::Rows;
use super::stack::{BADGE, between, rows_pitch};
use super::{Layout, Plate, PlateState, Spread, plate_count};
use crate::rules::{Board, PlateId, Variant};

/// From one level to the next in the cube, the stack and the staircase.
const RISES: [f32; 3] = [1.55, 1.95, 0.6];
/// In the stack a satellite's post is longer by this, so that the pieces under it show.
const POST_EXTRA: f32 = 0.75;
/// Between a base's frame and a satellite's, once they lie side by side.
const GAP: f32 = 0.08;

/// The rectangle round a plate's cells, in files and ranks.
#[derive(Clone, Copy)]
pub(super) struct PlateBounds {
    pub low: Vec2,
    pub size: Vec2,
    pub level: usize,
}

impl PlateBounds {
    pub(super) fn of(board: &Board, plate: usize) -> PlateBounds {
        let cells = &board.plate(PlateId(plate as u8)).cells;
        let corners = cells
            .iter()
            .map(|&cell| board.place(cell))
            .map(|at| Vec2::new(at.file() as f32, at.rank() as f32));
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        PlateBounds { low, size: high - low + 1.0, level: board.place(cells[0]).level() }
    }

    fn centre(self) -> Vec2 {
        self.low + self.size / 2.0
    }

    fn carries(self, other: PlateBounds) -> bool {
        let overlaps = (self.centre() - other.centre()).abs().cmplt((self.size + other.size) / 2.0).all();
        overlaps && self.level < other.level && other.size.cmple(self.size / 2.0).all()
    }
}

/// By plate of the board: the highest base that it stands on, or else itself.
pub(crate) fn bases(variant: &Variant) -> Vec<usize> {
    let plates = 0..plate_count(variant);
    if !variant.board.has_plates() {
        return plates.collect();
    }
    let bounds: Vec<_> = plates.clone().map(|plate| PlateBounds::of(&variant.board, plate)).collect();
    let is_base = |&plate: &usize| bounds.iter().all(|other| !other.carries(bounds[plate]));
    let all: Vec<_> = plates.clone().filter(is_base).collect();
    let base = |plate: usize| {
        let below = all.iter().copied().filter(|&base| bounds[base].carries(bounds[plate]));
        below.max_by_key(|&base| bounds[base].level).unwrap_or(plate)
    };
    plates.map(base).collect()
}

impl Layout {
    /// Where a satellite's post stands: on its base, or on the table once it has slid aside.
    pub(crate) fn foot_of_post(&self, plate: usize) -> Vec3 {
        let base = bases(&self.variant)[plate];
        let (own, below) = (self.plates[plate].rest, self.plates[base].rest);
        let is_aside = (own - below).x.abs() > self.plate_size(base).x / 2.0 + self.margin();
        own.with_y(if is_aside { self.table_height() } else { below.y })
    }
}

/// The bases with their satellites, each group laid out flat.
pub(super) struct Groups {
    bounds: Vec<PlateBounds>,
    bases: Vec<usize>,
    /// The bases, from the lowest.
    order: Vec<usize>,
    /// By plate: from the middle of its base, once that is clear of it.
    aside: Vec<Vec2>,
    /// Of the largest group, with its frames.
    size: Vec2,
}

impl Groups {
    pub(super) fn new(variant: &Variant, margin: f32) -> Groups {
        let bases = bases(variant);
        let bounds: Vec<_> = (0..bases.len()).map(|plate| PlateBounds::of(&variant.board, plate)).collect();
        let mut order: Vec<_> = (0..bases.len()).filter(|&plate| bases[plate] == plate).collect();
        order.sort_by_key(|&base| bounds[base].level);
        let mut aside: Vec<Vec2> = Vec::new();
        for (plate, own) in bounds.iter().enumerate() {
            let base = bounds[bases[plate]];
            let mut at = own.centre() - base.centre();
            if bases[plate] != plate {
                // Its ranks stay in line with the base's. It gives way to those that are already there.
                at.x = ((base.size.x + own.size.x) / 2.0 + 2.0 * margin + GAP).copysign(at.x);
                let collides = |at: Vec2, other: usize| {
                    let room = (bounds[other].size + own.size) / 2.0 + margin;
                    bases[other] == bases[plate] && (aside[other] - at).abs().cmplt(room).all()
                };
                while (0..plate).any(|other| collides(at, other)) {
                    at.x += (own.size.x + 2.0 * margin + GAP).copysign(at.x);
                }
            }
            aside.push(at);
        }
        let extent = |(at, own): (&Vec2, &PlateBounds)| 2.0 * (at.abs() + margin) + own.size;
        let size = aside.iter().zip(&bounds).map(extent).fold(Vec2::ZERO, Vec2::max);
        Groups { bounds, bases, order, aside, size }
    }

    pub(super) fn count_and_size(&self) -> (usize, Vec2) {
        (self.order.len(), self.size)
    }
}

/// Those of the board, and then the trays.
pub(super) fn plates(layout: &Layout) -> Vec<Plate> {
    let (variant, arrangement) = (&layout.variant, &layout.arrangement);
    let groups = Groups::new(variant, layout.margin());
    let (boards, trays) = (groups.bases.len(), super::tray_count(variant));
    let whole = Vec2::new(variant.board.files() as f32, variant.board.ranks() as f32);
    let tray = super::stack::tray_size(variant) + 2.0 * layout.margin();
    let rows = Rows {
        size: if trays > 0 { groups.size.max(tray) } else { groups.size },
        gap: if arrangement.plan { Vec2::new(0.4, 0.9) } else { Vec2::new(0.6, BADGE + 0.4) },
        squash: if arrangement.plan { 1.0 } else { rows_pitch(variant).to_radians().sin() },
        boards: groups.order.len(),
        trays,
    };
    let side_by_side = rows.offsets(layout);
    let depth = |base: usize| {
        let own = (0..boards).filter(|&plate| groups.bases[plate] == base);
        own.map(|plate| 2.0 * groups.aside[plate].y.abs() + groups.bounds[plate].size.y).fold(0.0, f32::max)
    };
    let run = groups.order.iter().map(|&base| depth(base)).fold(0.0, f32::max) + 2.0 * layout.margin() + 0.3;
    let in_space = |at: Vec2, height: f32| Vec3::new(at.x, height, -at.y);
    let offset = |stop: Spread, plate: usize| {
        if let Some(seat) = plate.checked_sub(boards) {
            let beside = (whole.x + tray.x) / 2.0 + 2.0 * BADGE;
            return match stop {
                Spread::SideBySide => side_by_side[groups.order.len() + seat],
                _ => in_space(Vec2::new(beside, (seat as f32 - 0.5) * (tray.y + 1.0)), 0.0),
            };
        }
        let (own, base) = (groups.bounds[plate], groups.bounds[groups.bases[plate]]);
        let step = groups.order.iter().position(|&other| other == groups.bases[plate]).unwrap_or(0);
        let post = if groups.bases[plate] == plate || stop == Spread::Cube { 0.0 } else { POST_EXTRA };
        match stop {
            Spread::Cube | Spread::Stack => {
                in_space(own.centre() - whole / 2.0, own.level as f32 * RISES[stop as usize] + post)
            }
            Spread::Staircase => {
                let along = (step as f32 - (groups.order.len() - 1) as f32 / 2.0) * run;
                in_space(
                    groups.aside[plate] + Vec2::new(base.centre().x - whole.x / 2.0, along),
                    base.level as f32 * RISES[2],
                )
            }
            Spread::SideBySide => side_by_side[step] + in_space(groups.aside[plate], 0.0),
        }
    };
    let plate = |index: usize| {
        let rest = between(arrangement.spread, |stop| offset(stop, index), Vec3::lerp);
        let drawer =
            |stop| if stop == Spread::SideBySide { Vec3::Y * 1.6 } else { Vec3::X * (whole.x + 1.4) };
        let pull = arrangement.pulls.get(index).copied().unwrap_or(0.0);
        let id = Some(PlateId(index as u8)).filter(|&id| index < boards && variant.is_movable(id));
        let state = match id.map(|id| (id, arrangement.platforms.owner(id))) {
            None => PlateState::Fixed,
            Some((_, Some(owner))) => PlateState::Platform(owner),
            Some((id, None)) if arrangement.offered.contains(&id) => PlateState::Offered,
            Some((_, None)) => PlateState::Vacant,
        };
        Plate {
            offset: rest + between(arrangement.spread, drawer, Vec3::lerp) * pull,
            rest,
            state,
            ..Plate::default()
        }
    };
    (0..boards + trays).map(plate).collect()
}
