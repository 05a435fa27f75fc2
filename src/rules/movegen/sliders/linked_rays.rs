//! Slider attacks on any board, by following linked lists of cells.
//!
//! Each *link* is a cell together with a direction of travel, and points to the link that a ride
//! enters next. On a board whose edges are glued along seams, a ride may fork, merge with another, or
//! come round in a loop. A link that can be entered from several others is a *junction*. Only at a
//! junction can a ride come upon its own track, so only junctions are remembered to prevent looping.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use std::collections::HashMap;

use crate::rules::board::step_table::{RayStep, StepTable};
use crate::rules::{Cell, CellSet};

/// The index that stands for no link. It lies beyond the end of any list of links.
const NO_LINK: u32 = u32::MAX;

/// The junction number of a link that is no junction.
const NO_JUNCTION: u8 = 0;

/// The highest junction number, which is the highest bit of a [`JunctionSet`].
const MAX_JUNCTION: u8 = 127;

/// A set of junctions, in which bit `n` stands for the junction with number `n`.
type JunctionSet = u128;

/// The unlimited rides of one piece from every cell.
#[derive(Debug)]
pub(in crate::rules) struct LinkedRays {
    /// For each cell, the indices of the links that its rides enter first.
    first_links: Vec<Vec<u32>>,
    links: Vec<RayLink>,
}

/// A cell on a ride, and where the ride goes from there.
#[derive(Clone, Copy, Debug)]
struct RayLink {
    cell: Cell,
    /// The link's number among the junctions, from 1, or [`NO_JUNCTION`].
    junction: u8,
    /// The index of the next link, or [`NO_LINK`] at the rim of the board.
    next: u32,
    /// The index of a second next link where the ride forks, or else [`NO_LINK`].
    fork: u32,
}

impl LinkedRays {
    /// Links up the rides. `ride_starts` gives, for each cell, the start of each of its rides.
    ///
    /// Returns `None` if there are more junctions than a [`JunctionSet`] can remember.
    pub(in crate::rules) fn new(steps: &StepTable, ride_starts: &[Vec<RayStep>]) -> Option<LinkedRays> {
        let mut numbering = LinkNumbering::default();
        // The start of a ride gets a link too, so that its entry into a loop always shows as a junction.
        for &start in ride_starts.iter().flatten() {
            numbering.index_of(start);
        }

        let mut first_links = Vec::new();
        for starts in ride_starts {
            let landings = starts.iter().flat_map(|&start| steps.landings(start));
            first_links.push(landings.map(|landing| numbering.index_of(landing)).collect());
        }

        // Each numbered step gets its link. That may number further steps, which the loop reaches later.
        let mut links = Vec::new();
        while let Some(&step) = numbering.steps.get(links.len()) {
            let mut onward_links = steps.landings(step).map(|landing| numbering.index_of(landing));
            let next = onward_links.next().unwrap_or(NO_LINK);
            let fork = onward_links.next().unwrap_or(NO_LINK);
            links.push(RayLink { cell: step.cell, junction: NO_JUNCTION, next, fork });
        }

        let links = number_junctions(links)?;
        Some(LinkedRays { first_links, links })
    }

    /// Returns the cells on the rides from `from`, up to and including the first `occupied` cell of each.
    #[inline(always)]
    pub(in crate::rules) fn reached_cells<const W: usize>(
        &self,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        // A ride that comes round to its own cell ends there, and does not count that cell as reached.
        let blockers = occupied.with(from);
        let mut passed_junctions = 0;
        let mut reached = CellSet::EMPTY;
        for &first_link in &self.first_links[from.index()] {
            self.follow_ride(first_link, &blockers, &mut passed_junctions, &mut reached);
        }
        reached.without(from)
    }

    /// Follows a ride from `first_link` and adds its cells to `reached`. The ride ends at the rim, on
    /// one of `blockers`, or on one of `passed_junctions`.
    #[inline(always)]
    fn follow_ride<const W: usize>(
        &self,
        first_link: u32,
        blockers: &CellSet<W>,
        passed_junctions: &mut JunctionSet,
        reached: &mut CellSet<W>,
    ) {
        let mut link_index = first_link;
        // `NO_LINK` is out of bounds, so the bounds check also finds the end of the ride.
        while let Some(link) = self.links.get(link_index as usize) {
            reached.insert(link.cell);
            if blockers.contains(link.cell) {
                return;
            }

            if link.junction != NO_JUNCTION {
                let was_passed = (*passed_junctions >> link.junction) & 1 == 1;
                if was_passed {
                    return;
                }
                *passed_junctions |= 1 << link.junction;
            }

            if link.fork != NO_LINK {
                self.follow_fork(link.fork, blockers, passed_junctions, reached);
            }
            link_index = link.next;
        }
    }

    /// Follows the second branch of a fork. The recursion goes through this function so that
    /// [`LinkedRays::follow_ride`] itself can be inlined.
    #[inline(never)]
    fn follow_fork<const W: usize>(
        &self,
        first_link: u32,
        blockers: &CellSet<W>,
        passed_junctions: &mut JunctionSet,
        reached: &mut CellSet<W>,
    ) {
        self.follow_ride(first_link, blockers, passed_junctions, reached);
    }
}

/// Gives each step of a ride the index of its link, in the order in which the steps are first met.
#[derive(Default)]
struct LinkNumbering {
    /// The steps, in the order of their indices.
    steps: Vec<RayStep>,
    indices: HashMap<RayStep, u32>,
}

impl LinkNumbering {
    /// Returns the index of `step`. A step that is new gets the next free index.
    fn index_of(&mut self, step: RayStep) -> u32 {
        *self.indices.entry(step).or_insert_with(|| {
            let new_index = self.steps.len() as u32;
            self.steps.push(step);
            new_index
        })
    }
}

/// Gives a junction number to each link that several others lead to. Returns `None` if there are
/// more than [`MAX_JUNCTION`] such links.
fn number_junctions(mut links: Vec<RayLink>) -> Option<Vec<RayLink>> {
    let mut entrance_counts = vec![0; links.len()];
    for link in &links {
        for onward_link in [link.next, link.fork] {
            if onward_link != NO_LINK {
                entrance_counts[onward_link as usize] += 1;
            }
        }
    }

    let mut free_numbers = 1..=MAX_JUNCTION;
    for (link, entrance_count) in links.iter_mut().zip(entrance_counts) {
        if entrance_count > 1 {
            link.junction = free_numbers.next()?;
        }
    }
    Some(links)
}
