//! Slider attacks: quick ways to follow a ride as far as the first piece.

use std::collections::HashMap;

use crate::rules::board::cell_set::{self, CellSet, CellSets};
use crate::rules::board::step_table::{RayStep, StepTable};
use crate::rules::{Board, Cell};

/// Straight rays on a board of up to 128 cells. Cell numbers only rise or only fall along one, so
/// the first piece on it is its lowest or highest bit.
#[derive(Debug, Default)]
pub(super) struct RayMasks {
    /// By cell: where its rays begin.
    starts: Vec<u32>,
    /// The rising rays of a cell and then the falling, each group ending in 0. Loops that end so are not
    /// vectorised, which would cost more than their few turns.
    pub masks: Vec<u128>,
    /// Some ray goes beyond the first 64 cells.
    is_wide: bool,
}

impl RayMasks {
    pub(super) const MAX_CELLS: usize = 128;

    /// Takes the cells in order, each with the cells of its rays.
    pub(super) fn push(&mut self, from: Cell, rays: &[Vec<Cell>]) {
        self.starts.push(self.masks.len() as u32);
        for rising in [true, false] {
            let rays = rays.iter().filter(|ray| (ray[0] > from) == rising);
            self.masks.extend(rays.map(|ray| ray.iter().fold(0, |mask, cell| mask | 1 << cell.0)).chain([0]));
        }
        self.is_wide |= rays.iter().flatten().any(|cell| cell.0 >= 64);
    }

    /// In `masks`. Nothing if the cell has no rays.
    pub(super) fn start(&self, from: Cell) -> Option<u32> {
        Some(self.starts[from.index()]).filter(|&start| self.masks[start as usize..][..2] != [0, 0])
    }

    #[inline(always)]
    pub(super) fn follow<const W: usize>(&self, from: Cell, occupied: &CellSet<W>) -> CellSet<W> {
        let masks = &self.masks[self.starts[from.index()] as usize..];
        CellSet::from_bits(match self.is_wide {
            true => follow_masks::<true>(masks, occupied.to_bits()),
            false => follow_masks::<false>(masks, occupied.to_bits()),
        })
    }
}

/// `masks` begins with the rays of one cell.
#[inline(always)]
pub(super) fn follow_masks<const WIDE: bool>(masks: &[u128], occupied: u128) -> u128 {
    macro_rules! reached {
        ($word:ty) => {{
            let (occupied, mut reached, mut rest) = (occupied as $word, 0, masks);
            while let [ray, later @ ..] = rest {
                let (ray, pieces) = (*ray as $word, *ray as $word & occupied);
                rest = later;
                if ray == 0 {
                    break;
                }
                reached |= ray & (pieces ^ pieces.wrapping_sub(1));
            }
            while let [ray, later @ ..] = rest
                && *ray as $word != 0
            {
                reached |= *ray as $word & <$word>::MAX << (*ray as $word & occupied | 1).ilog2();
                rest = later;
            }
            reached
        }};
    }
    if WIDE { reached!(u128) } else { reached!(u64).into() }
}

/// Unlimited rides on a projected board, a column at a time.
#[derive(Debug)]
pub(super) struct ColumnRays {
    /// By square.
    columns: CellSets,
    /// By cell, ray after ray: a square, and the index at which the next ray begins.
    rays: Vec<Vec<(u16, u16)>>,
}

impl ColumnRays {
    /// Takes each cell's rides.
    pub(super) fn new(board: &Board, steps: &StepTable, sliders: &[Vec<RayStep>]) -> ColumnRays {
        let mut columns = CellSets::new(board.files() * board.ranks(), cell_set::width(board.cell_count()));
        board.cells().for_each(|cell| columns.insert(board.square(cell), cell));
        let rays_from = |starts: &Vec<RayStep>| {
            let mut rays = Vec::new();
            for &start in starts {
                let mut squares = Vec::new();
                steps.ray(start, u16::MAX, |_, step, _| {
                    squares.push(board.square(step.cell) as u16);
                    true
                });
                squares.dedup();
                let end = (rays.len() + squares.len()) as u16;
                rays.extend(squares.into_iter().map(|square| (square, end)));
            }
            rays
        };
        ColumnRays { columns, rays: sliders.iter().map(rays_from).collect() }
    }

    /// Kept out of the other boards' loops, which it would slow down.
    #[inline(never)]
    pub(super) fn reach<const W: usize>(&self, from: Cell, occupied: CellSet<W>) -> CellSet<W> {
        let (rays, mut index, mut found) = (&self.rays[from.index()], 0, CellSet::EMPTY);
        while let Some(&(square, end)) = rays.get(index) {
            let column = self.columns.get(square.into());
            found |= column;
            index = if column.meets(occupied) { end.into() } else { index + 1 };
        }
        found
    }
}

const END: u32 = u32::MAX;

/// A cell on a ride, and where the ride goes from there.
#[derive(Clone, Copy, Debug)]
struct RayLink {
    cell: Cell,
    /// Numbered from 1 where rides merge, since only there can one come upon its own track.
    junction: u8,
    next: u32,
    fork: u32,
}

/// Unlimited rides on any board, as linked cells. They may fork, merge and come round again.
#[derive(Debug, Default)]
pub(super) struct LinkedRays {
    /// By cell: the links that its rides enter first.
    firsts: Vec<Vec<u32>>,
    links: Vec<RayLink>,
}

impl LinkedRays {
    /// Takes each cell's rides. Fails if there are more junctions than [`LinkedRays::follow`] can remember.
    pub(super) fn new(steps: &StepTable, sliders: &[Vec<RayStep>]) -> Option<LinkedRays> {
        let mut nodes: Vec<RayStep> = Vec::new();
        let mut numbers = HashMap::new();
        let mut number = |step: RayStep, nodes: &mut Vec<RayStep>| {
            *numbers.entry(step).or_insert_with(|| {
                nodes.push(step);
                nodes.len() as u32 - 1
            })
        };
        let mut linked = LinkedRays::default();
        // With its start as a link too, a ride's way into a loop always shows as a merge.
        for &start in sliders.iter().flatten() {
            number(start, &mut nodes);
        }
        for starts in sliders {
            let landings = starts.iter().flat_map(|&start| steps.landings(start));
            linked.firsts.push(landings.map(|step| number(step, &mut nodes)).collect());
        }
        while let Some(&step) = nodes.get(linked.links.len()) {
            let mut onward = steps.landings(step).map(|next| number(next, &mut nodes));
            let (next, fork) = (onward.next().unwrap_or(END), onward.next().unwrap_or(END));
            linked.links.push(RayLink { cell: step.cell, junction: 0, next, fork });
        }
        let mut ways_in = vec![0; nodes.len()];
        for next in linked.links.iter().flat_map(|link| [link.next, link.fork]).filter(|&next| next != END) {
            ways_in[next as usize] += 1;
        }
        let mut junctions = 1..128;
        for (link, _) in linked.links.iter_mut().zip(ways_in).filter(|&(_, ways)| ways > 1) {
            link.junction = junctions.next()?;
        }
        Some(linked)
    }

    #[inline(always)]
    pub(super) fn follow<const W: usize>(&self, from: Cell, occupied: &CellSet<W>) -> CellSet<W> {
        let (stops, mut passed, mut found) = (occupied.with(from), 0, CellSet::EMPTY);
        for &first in &self.firsts[from.index()] {
            self.run(first, &stops, &mut passed, &mut found);
        }
        found.without(from)
    }

    #[inline(always)]
    fn run<const W: usize>(
        &self,
        mut at: u32,
        stops: &CellSet<W>,
        passed: &mut u128,
        found: &mut CellSet<W>,
    ) {
        while let Some(link) = self.links.get(at as usize) {
            found.insert(link.cell);
            if stops.has(link.cell) {
                return;
            }
            if link.junction != 0 {
                if *passed >> link.junction & 1 == 1 {
                    return;
                }
                *passed |= 1 << link.junction;
            }
            if link.fork != END {
                self.branch(link.fork, stops, passed, found);
            }
            at = link.next;
        }
    }

    #[inline(never)]
    fn branch<const W: usize>(&self, at: u32, stops: &CellSet<W>, passed: &mut u128, found: &mut CellSet<W>) {
        self.run(at, stops, passed, found);
    }
}
