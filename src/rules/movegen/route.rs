//! The route that a piece takes to its target, for drawing arrows and animating moves.
//!
//! A route is a list of [`RouteSegment`]s. A ride has one segment for each step, and a leap usually
//! has a single one. The routes are recorded while the reference walker follows the move rules.
//!
//! A *seam* is a joint at which two edges of the board are glued together. Where seams meet, one step can
//! lead to two cells, which is a *fork*.

use std::collections::HashMap;

use crate::rules::board::step_table::{DirectionId, RayStep};
use crate::rules::{Cell, EnPassantRight, Modality, MoveRule, Piece, Position, Variant, Vector};

/// The index of the file in a [`Vector`].
const FILE_AXIS: usize = 0;
/// The index of the rank in a [`Vector`].
const RANK_AXIS: usize = 1;

/// One step of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RouteSegment {
    pub from: Cell,
    /// The step as seen from `from`.
    pub leaving: Vector,
    pub to: Cell,
    /// The step as seen from `to`. It can differ from `leaving` across a seam, where two edges of the
    /// board are glued together.
    pub arriving: Vector,
}

/// A route to a cell, which competes with other routes to the same cell.
struct CandidateRoute {
    segments: Vec<RouteSegment>,
    /// The route can only capture and its cell is empty, so it cannot be played.
    only_guards: bool,
}

impl CandidateRoute {
    /// Returns whether this route is strictly better than `other`. One that can be played beats one
    /// that only guards. Otherwise the shorter wins.
    fn is_better_than(&self, other: &CandidateRoute) -> bool {
        if self.only_guards != other.only_guards {
            return other.only_guards;
        }
        self.segments.len() < other.segments.len()
    }
}

impl Position {
    /// Returns a shortest open route to each cell that the piece on `from` reaches or attacks,
    /// including double steps and castling.
    pub(crate) fn routes(&self, from: Cell) -> HashMap<Cell, Vec<RouteSegment>> {
        let Some(piece) = self.piece_on(from) else { return HashMap::new() };
        let mut routes = self.variant.open_routes(piece, from, |cell| self.piece_on(cell));

        for castle in &self.variant.castles {
            if castle.king == from && self.castling_obstacle(castle).is_none() {
                routes.entry(castle.king_target()).or_insert_with(|| castle.king_route());
            }
        }
        routes
    }
}

impl Variant {
    /// Returns a shortest open route to each cell that `piece` reaches or attacks from `from`,
    /// including double steps. `piece_on` says what stands on each cell.
    pub(crate) fn open_routes(
        &self,
        piece: Piece,
        from: Cell,
        piece_on: impl Fn(Cell) -> Option<Piece>,
    ) -> HashMap<Cell, Vec<RouteSegment>> {
        let mut routes = self.routes_by_move_rules(piece, from, &piece_on);
        self.walk_double_steps(piece, from, &piece_on, |double_step| {
            if let Some(first_half) = routes.get(&double_step.skipped)
                && let Some(route) = self.double_step_route(first_half, double_step)
            {
                routes.insert(double_step.pawn, route);
            }
        });
        routes
    }

    /// Returns the route of `double_step`, which goes on in the direction of its `first_half`, the
    /// route to the skipped cell. Returns `None` if that direction does not lead to the pawn's new cell.
    fn double_step_route(
        &self,
        first_half: &[RouteSegment],
        double_step: EnPassantRight,
    ) -> Option<Vec<RouteSegment>> {
        let first_step = *first_half.last()?;
        // On a projected board a piece moves as seen from above, and passes no cell in particular.
        if self.board.is_projected() {
            return Some(vec![RouteSegment { to: double_step.pawn, ..first_step }]);
        }

        let mut landings = self.board.step(first_step.to, first_step.arriving).into_iter().flatten();
        let (to, arriving) = landings.find(|&(cell, _arriving)| cell == double_step.pawn)?;

        let mut route = first_half.to_vec();
        route.push(RouteSegment { from: first_step.to, leaving: first_step.arriving, to, arriving });
        Some(route)
    }

    /// Returns a shortest open route to each cell that the move rules of `piece` reach or attack from
    /// `from`. Double steps and castling are left out.
    pub(super) fn routes_by_move_rules(
        &self,
        piece: Piece,
        from: Cell,
        piece_on: impl Fn(Cell) -> Option<Piece>,
    ) -> HashMap<Cell, Vec<RouteSegment>> {
        let mut best_routes = HashMap::new();
        for rule in self.move_rules(piece) {
            self.improve_routes(piece, from, rule, &piece_on, &mut best_routes);
        }
        best_routes.into_iter().map(|(cell, route)| (cell, route.segments)).collect()
    }

    /// Walks `rule`, and enters each of its routes in `best_routes` unless that has an equally good route.
    fn improve_routes(
        &self,
        piece: Piece,
        from: Cell,
        rule: &MoveRule,
        piece_on: impl Fn(Cell) -> Option<Piece>,
        best_routes: &mut HashMap<Cell, CandidateRoute>,
    ) {
        // The route to each step so far, which the next step on the same ray extends.
        let mut route_to_step: HashMap<RayStep, Vec<RouteSegment>> = HashMap::new();

        self.walk_steps(piece, from, rule, &piece_on, |mut previous, step| {
            // On a projected board a piece moves as seen from above, and passes no cell in particular.
            if self.board.is_projected() {
                previous.cell = from;
            }
            let mut segments = route_to_step.get(&previous).cloned().unwrap_or_default();
            segments.extend(self.segments_of_step(previous, step));
            route_to_step.insert(step, segments.clone());

            let is_empty = piece_on(step.cell).is_none();
            let is_blocked = !is_empty && rule.modality == Modality::Move;
            let may_end_here = self.army(piece.owner).is_within(&rule.to, step.cell);
            if is_blocked || !may_end_here {
                return;
            }

            let only_guards = is_empty && rule.modality == Modality::Capture;
            let candidate = CandidateRoute { segments, only_guards };
            if best_routes.get(&step.cell).is_none_or(|best| candidate.is_better_than(best)) {
                best_routes.insert(step.cell, candidate);
            }
        });
    }

    /// Returns the segments of the step from `start` to `end`.
    ///
    /// That is usually one segment. But on a board with seams no straight line shows a long leap, so
    /// there it is spelt out cell by cell.
    fn segments_of_step(&self, start: RayStep, end: RayStep) -> Vec<RouteSegment> {
        if start.direction == DirectionId::JUMP {
            return vec![self.jump_segment(start.cell, end.cell)];
        }

        let leaving = self.steps.vector(start.direction);
        let arriving = self.steps.vector(end.direction);
        let whole_step = RouteSegment { from: start.cell, leaving, to: end.cell, arriving };

        let is_longer_along_ranks = leaving[RANK_AXIS].abs() > leaving[FILE_AXIS].abs();
        let longer_axis = if is_longer_along_ranks { RANK_AXIS } else { FILE_AXIS };
        let shorter_axis = if is_longer_along_ranks { FILE_AXIS } else { RANK_AXIS };

        let is_long_leap = leaving[longer_axis].abs() > 1;
        if self.board.has_seams() && is_long_leap {
            // Where the board forks, only one order of the two axes leads to `end`.
            for first_axis in [longer_axis, shorter_axis] {
                if let Some(segments) = self.spell_out_leap(whole_step, first_axis) {
                    return segments;
                }
            }
        }
        vec![whole_step]
    }

    /// Returns the segment of a jump, which has no direction of its own and so takes the difference
    /// between the coordinates of its two cells.
    fn jump_segment(&self, from: Cell, to: Cell) -> RouteSegment {
        let start = self.board.coordinates(from).by_axis;
        let end = self.board.coordinates(to).by_axis;
        let offset = std::array::from_fn(|axis| end[axis] as i8 - start[axis] as i8);
        RouteSegment { from, leaving: offset, to, arriving: offset }
    }

    /// Walks `leap` one cell at a time, all the way along `first_axis` first, and returns the steps.
    /// Returns `None` if that walk does not end as the leap does.
    fn spell_out_leap(&self, leap: RouteSegment, first_axis: usize) -> Option<Vec<RouteSegment>> {
        let mut segments = Vec::new();
        let landing = self.board.walk(leap.from, leap.leaving, first_axis, |from, leaving, to, arriving| {
            segments.push(RouteSegment { from, leaving, to, arriving });
        });
        if landing != Some((leap.to, leap.arriving)) {
            return None;
        }
        Some(segments)
    }

    /// Returns the cells that `route` passes between its first cell and its last, nearest first.
    pub(crate) fn passed_cells(&self, route: &[RouteSegment]) -> Vec<Cell> {
        let Some((last, earlier)) = route.split_last() else { return Vec::new() };
        let mut passed: Vec<Cell> = earlier.iter().map(|segment| segment.to).collect();

        // On a projected board a whole ride is one segment, which passes every cell of the columns
        // before its target's. Other boards have no columns.
        let mut distance = 1;
        while let Some(column) = self.board.column_at(last.from, last.leaving, distance) {
            if column.contains(&last.to) {
                break;
            }
            passed.extend(column);
            distance += 1;
        }
        passed
    }
}
