//! The way that a piece takes to its target, for drawing and animation.

use std::collections::HashMap;

use crate::rules::board::step_table::{DirectionId, RayStep};
use crate::rules::{Cell, Modality, Piece, Position, Variant, Vector};

/// One step of a route. Across a seam it may leave in one direction and arrive in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RouteSegment {
    pub from: Cell,
    pub leaving: Vector,
    pub to: Cell,
    pub arriving: Vector,
}

impl Variant {
    /// A shortest route to each cell that the piece reaches or attacks.
    pub(in crate::rules) fn routes(
        &self,
        piece: Piece,
        from: Cell,
        piece_on: impl Fn(Cell) -> Option<Piece>,
    ) -> HashMap<Cell, Vec<RouteSegment>> {
        // A route that can be played beats a shorter one that only guards an empty cell.
        let mut routes: HashMap<Cell, (bool, Vec<RouteSegment>)> = HashMap::new();
        for rule in self.move_rules(piece) {
            let mut so_far: HashMap<RayStep, Vec<RouteSegment>> = HashMap::new();
            self.walk_steps(piece, from, rule, &piece_on, |before, step| {
                // Seen from above, a piece passes no cell in particular.
                let before =
                    RayStep { cell: if self.board.is_projected() { from } else { before.cell }, ..before };
                let mut route = so_far.get(&before).cloned().unwrap_or_default();
                route.extend(self.legs(before, step));
                let empty = piece_on(step.cell).is_none();
                let only_guards = empty && rule.modality == Modality::Capture;
                let beats =
                    |known: &(bool, Vec<RouteSegment>)| (only_guards, route.len()) < (known.0, known.1.len());
                if (empty || rule.modality != Modality::Move)
                    && self.army(piece.owner).is_within(&rule.to, step.cell)
                    && routes.get(&step.cell).is_none_or(beats)
                {
                    routes.insert(step.cell, (only_guards, route.clone()));
                }
                so_far.insert(step, route);
            });
        }
        routes.into_iter().map(|(cell, (_, route))| (cell, route)).collect()
    }

    /// [`Variant::routes`] with the double steps. `piece_on` stands in for the board.
    pub(crate) fn open_routes(
        &self,
        piece: Piece,
        from: Cell,
        piece_on: impl Fn(Cell) -> Option<Piece>,
    ) -> HashMap<Cell, Vec<RouteSegment>> {
        let mut routes = self.routes(piece, from, &piece_on);
        // A double step goes on as it began.
        self.double_steps(piece, from, &piece_on, |step| {
            let Some(&first) = routes.get(&step.skipped).and_then(|route| route.last()) else { return };
            if self.board.is_projected() {
                routes.insert(step.pawn, vec![RouteSegment { to: step.pawn, ..first }]);
                return;
            }
            let mut landings = self.board.step(first.to, first.arriving).into_iter().flatten();
            if let Some((to, arriving)) = landings.find(|&(cell, _)| cell == step.pawn) {
                let second = RouteSegment { from: first.to, leaving: first.arriving, to, arriving };
                routes.insert(to, [routes[&step.skipped].as_slice(), &[second]].concat());
            }
        });
        routes
    }

    /// The cells that a route passes on the way to its last.
    pub(crate) fn passed_cells(&self, route: &[RouteSegment]) -> Vec<Cell> {
        let Some((last, earlier)) = route.split_last() else { return Vec::new() };
        let columns = (1..).map_while(|distance| self.board.column_at(last.from, last.leaving, distance));
        let passed = columns.take_while(|column| !column.contains(&last.to)).flatten().copied();
        earlier.iter().map(|leg| leg.to).chain(passed).collect()
    }

    /// On a glued board a leap is spelt out cell by cell, since no straight line shows it there.
    fn legs(&self, start: RayStep, end: RayStep) -> Vec<RouteSegment> {
        if start.direction == DirectionId::JUMP {
            let [from, to] = [start, end].map(|step| self.board.place(step.cell).at);
            let offset = std::array::from_fn(|axis| to[axis] as i8 - from[axis] as i8);
            return vec![RouteSegment { from: start.cell, leaving: offset, to: end.cell, arriving: offset }];
        }
        let [leaving, arriving] = [start, end].map(|step| self.steps.vector(step.direction));
        let walked = |first_axis| {
            let mut legs = Vec::new();
            let landing = self.board.walk(start.cell, leaving, first_axis, |from, leaving, to, arriving| {
                legs.push(RouteSegment { from, leaving, to, arriving });
            });
            (landing == Some((end.cell, arriving))).then_some(legs)
        };
        let longer = usize::from(leaving[1].abs() > leaving[0].abs());
        let spelt_out = self.board.has_seams() && leaving[longer].abs() > 1;
        spelt_out
            .then(|| walked(longer).or_else(|| walked(1 - longer)))
            .flatten()
            .unwrap_or_else(|| vec![RouteSegment { from: start.cell, leaving, to: end.cell, arriving }])
    }
}

impl Position {
    /// A shortest open route to each cell that the piece on `from` reaches or attacks.
    pub(crate) fn routes(&self, from: Cell) -> HashMap<Cell, Vec<RouteSegment>> {
        let Some(piece) = self.piece_on(from) else { return HashMap::new() };
        let mut routes = self.variant.open_routes(piece, from, |cell| self.piece_on(cell));
        for castle in self.variant.castles.iter().filter(|castle| castle.king == from) {
            if self.castling_obstacle(castle).is_none() {
                routes.entry(castle.target()).or_insert_with(|| castle.route());
            }
        }
        routes
    }
}
