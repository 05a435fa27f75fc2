//! Sorts a board's named plates into groups that stay together as the board slides apart.
//!
//! A small plate over a larger one is its satellite, and the larger one is the base. A group is a base with
//! its satellites. Positions here are in files and ranks.
//!
//! *Named plates* are small boards that the variant lists one by one, as Tri-Dimensional Chess does.

use glam::Vec2;

use super::plate_count;
use crate::rules::{Board, PlateId, Variant};

/// The gap between a base's frame and a satellite's once they lie side by side, in cells.
const SATELLITE_GAP: f32 = 0.08;

/// The rectangle round a plate's cells, in files and ranks, and the level that it lies on.
#[derive(Clone, Copy)]
pub(super) struct PlateBounds {
    /// The lowest file and rank.
    pub low: Vec2,
    pub size: Vec2,
    pub level: usize,
}

impl PlateBounds {
    /// Measures one of the board's named plates.
    pub(super) fn new(board: &Board, plate: usize) -> PlateBounds {
        let cells = &board.plate(PlateId(plate as u8)).cells;
        let mut low = Vec2::MAX;
        let mut high = Vec2::MIN;
        for &cell in cells {
            let place = board.coordinates(cell);
            let position = Vec2::new(place.file() as f32, place.rank() as f32);
            low = low.min(position);
            high = high.max(position);
        }
        PlateBounds { low, size: high - low + 1.0, level: board.coordinates(cells[0]).level() }
    }

    pub(super) fn centre(self) -> Vec2 {
        self.low + self.size / 2.0
    }

    /// Returns whether `other` could be this plate's satellite: it lies over this plate, and is at most
    /// half as wide and half as deep.
    fn carries(self, other: PlateBounds) -> bool {
        let distance = (self.centre() - other.centre()).abs();
        let overlaps = distance.cmplt((self.size + other.size) / 2.0).all();
        let is_small = other.size.cmple(self.size / 2.0).all();
        overlaps && self.level < other.level && is_small
    }
}

/// Returns the base of each of the board's plates: the highest base that it stands on, or else itself.
pub(crate) fn bases(variant: &Variant) -> Vec<usize> {
    let plates = 0..plate_count(variant);
    if !variant.board.has_named_plates() {
        return plates.collect();
    }

    let bounds = measure_plates(variant);
    let is_carried = |plate: usize| bounds.iter().any(|other| other.carries(bounds[plate]));
    let all_bases: Vec<_> = plates.clone().filter(|&plate| !is_carried(plate)).collect();

    let base_of = |plate: usize| {
        let bases_below = all_bases.iter().copied().filter(|&base| bounds[base].carries(bounds[plate]));
        bases_below.max_by_key(|&base| bounds[base].level).unwrap_or(plate)
    };
    plates.map(base_of).collect()
}

/// Returns the bounds of each of the board's named plates.
fn measure_plates(variant: &Variant) -> Vec<PlateBounds> {
    (0..plate_count(variant)).map(|plate| PlateBounds::new(&variant.board, plate)).collect()
}

/// The bases with their satellites, each group laid out flat.
pub(super) struct Groups {
    /// The bounds of each plate.
    pub bounds: Vec<PlateBounds>,
    /// The base of each plate. A base is its own.
    pub bases: Vec<usize>,
    /// The offset of each plate from the middle of its base, once the satellites have slid off the base.
    pub flat_offsets: Vec<Vec2>,
    /// The width and depth that hold any one group with its frames.
    pub largest_size: Vec2,
    /// The bases, from the lowest.
    bases_from_below: Vec<usize>,
}

impl Groups {
    /// Groups a board's named plates. `margin` is the width of the frame round each.
    pub(super) fn new(variant: &Variant, margin: f32) -> Groups {
        let bases = bases(variant);
        let bounds = measure_plates(variant);
        let mut bases_from_below: Vec<_> = (0..bases.len()).filter(|&plate| bases[plate] == plate).collect();
        bases_from_below.sort_by_key(|&base| bounds[base].level);

        let mut groups =
            Groups { bounds, bases, flat_offsets: Vec::new(), largest_size: Vec2::ZERO, bases_from_below };
        for plate in 0..groups.bases.len() {
            let offset = groups.find_flat_offset(plate, margin);
            groups.flat_offsets.push(offset);

            let size_needed = 2.0 * (offset.abs() + margin) + groups.bounds[plate].size;
            groups.largest_size = groups.largest_size.max(size_needed);
        }
        groups
    }

    /// Finds a free place for a plate in its flat group. The plates before it must have theirs already.
    ///
    /// A satellite slides off its base to the nearer side, so its ranks stay in line with the base's. It
    /// goes on past any satellites that are already there.
    fn find_flat_offset(&self, plate: usize, margin: f32) -> Vec2 {
        let own = self.bounds[plate];
        let base = self.bounds[self.bases[plate]];
        let mut offset = own.centre() - base.centre();
        if self.is_base(plate) {
            return offset;
        }

        let clear_of_base = (base.size.x + own.size.x) / 2.0 + 2.0 * margin + SATELLITE_GAP;
        offset.x = clear_of_base.copysign(offset.x);

        let one_place_further = own.size.x + 2.0 * margin + SATELLITE_GAP;
        while self.collides_with_earlier(plate, offset, margin) {
            offset.x += one_place_further.copysign(offset.x);
        }
        offset
    }

    /// Returns whether a plate at this offset would overlap an earlier plate of its group.
    fn collides_with_earlier(&self, plate: usize, offset: Vec2, margin: f32) -> bool {
        let mut earlier_in_group = (0..plate).filter(|&other| self.bases[other] == self.bases[plate]);
        earlier_in_group.any(|other| {
            let least_distance = (self.bounds[other].size + self.bounds[plate].size) / 2.0 + margin;
            (self.flat_offsets[other] - offset).abs().cmplt(least_distance).all()
        })
    }

    /// Returns the number of groups.
    pub(super) fn count(&self) -> usize {
        self.bases_from_below.len()
    }

    pub(super) fn is_base(&self, plate: usize) -> bool {
        self.bases[plate] == plate
    }

    /// Returns the number of a plate's group, counted from the lowest.
    pub(super) fn group_of(&self, plate: usize) -> usize {
        self.bases_from_below.iter().position(|&base| base == self.bases[plate]).unwrap_or(0)
    }

    /// Returns the depth that holds any one flat group without its frames, in ranks.
    pub(super) fn largest_depth(&self) -> f32 {
        let mut depth: f32 = 0.0;
        for (offset, bounds) in self.flat_offsets.iter().zip(&self.bounds) {
            depth = depth.max(2.0 * offset.y.abs() + bounds.size.y);
        }
        depth
    }
}
