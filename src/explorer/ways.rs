//! The ways of a rider over a glued board, and the way round its rim.

use std::collections::{BTreeSet, HashSet};

use crate::rules::{Board, Cell, PieceType, RouteSegment, Side, Vector};

#[derive(Debug, Default)]
pub(crate) struct Ways {
    /// Each begins at the piece, or at the fork where it leaves an earlier one.
    pub branches: Vec<Vec<RouteSegment>>,
    /// The cells from which a step can lead to either of two.
    pub forks: BTreeSet<Cell>,
}

/// A way ends at a rim, at the piece, or where it would run on in its own track.
pub(crate) fn ways(board: &Board, piece: &PieceType, from: Cell) -> Ways {
    let rides = piece.move_rules.iter().filter(|rule| rule.range > 1);
    let (mut ways, mut seen) = (Ways::default(), HashSet::new());
    let mut legs_from = |cell: Cell, leaving: Vector| {
        let mut landings: Vec<_> = board.step(cell, leaving).into_iter().flatten().collect();
        landings.dedup();
        ways.forks.extend((landings.len() > 1).then_some(cell));
        landings.retain(|&landing| landing.0 != from && seen.insert(landing));
        landings
            .into_iter()
            .map(|(to, arriving)| RouteSegment { from: cell, leaving, to, arriving })
            .collect::<Vec<_>>()
    };
    let mut branches = Vec::new();
    for &vector in rides.flat_map(|rule| &rule.vectors) {
        let mut waiting = legs_from(from, vector);
        while let Some(mut leg) = waiting.pop() {
            let mut branch = vec![leg];
            while let [next, others @ ..] = &legs_from(leg.to, leg.arriving)[..] {
                leg = *next;
                branch.push(leg);
                waiting.extend(others);
            }
            branches.push(branch);
        }
    }
    Ways { branches, ..ways }
}

/// Each rim as a closed way through the cells along it.
pub(crate) fn rims(board: &Board) -> Vec<Vec<RouteSegment>> {
    let step = |cell, vector| board.step(cell, vector).into_iter().flatten().next();
    let turned = |[x, y, ..]: Vector| [-y, x, 0, 0];
    let opposite = |vector: Vector| vector.map(|part| -part);
    let (mut rims, mut seen) = (Vec::new(), HashSet::new());
    for start in board.cells().flat_map(|cell| Side::ALL.map(|side| (cell, side.outward()))) {
        let ((mut cell, mut outward), mut rim) = (start, Vec::new());
        let mut heading = turned(outward);
        while step(cell, outward).is_none() && seen.insert((cell, outward)) {
            let Some((to, arriving)) = step(cell, heading) else {
                (outward, heading) = (heading, opposite(outward));
                continue;
            };
            rim.push(RouteSegment { from: cell, leaving: heading, to, arriving });
            // A seam may have turned the board over, so the rim can be on either hand.
            let aside =
                if heading == turned(outward) { opposite(turned(arriving)) } else { turned(arriving) };
            outward = if step(to, aside).is_none() { aside } else { opposite(aside) };
            (cell, heading) = (to, arriving);
        }
        rims.extend((!rim.is_empty()).then_some(rim));
    }
    rims
}
