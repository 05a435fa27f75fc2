//! The shortest solution of a task in which one piece moves and nobody replies.

use std::collections::{HashSet, VecDeque};

use super::TaskGoal;
use crate::rules::{Cell, Kind, Modality, Piece, Position};

/// A task with many pieces to take has too many to try.
const MOST_STATES: usize = 200_000;

/// Where the piece stands, what it is by now, and the cells on which it has captured.
#[derive(Clone, PartialEq, Eq, Hash)]
struct PlanState {
    cell: Cell,
    piece: Piece,
    taken: Vec<Cell>,
}

/// The cell and kind of the piece after each move. The aim's `piece` is where it stands now.
pub(super) fn shortest(position: &Position, aim: TaskGoal) -> Option<Vec<(Cell, Kind)>> {
    let (variant, start) = (position.variant(), aim.piece()?);
    let first = position.piece_on(start)?;
    let enemies = position.pieces().filter(|(_, piece)| piece.owner != first.owner).count();
    let is_done = |state: &PlanState| match aim {
        TaskGoal::Visit { target, .. } => state.cell == target,
        TaskGoal::Promote { .. } => state.piece.kind != first.kind,
        _ => state.taken.len() == enemies,
    };
    let mut seen = HashSet::new();
    let mut waiting =
        VecDeque::from([(PlanState { cell: start, piece: first, taken: Vec::new() }, Vec::new())]);
    while let Some((state, path)) = waiting.pop_front().filter(|_| seen.len() < MOST_STATES) {
        let on = |cell| position.piece_on(cell).filter(|_| cell != start && !state.taken.contains(&cell));
        let sight = |modality| variant.sight(state.piece, state.cell, modality, on).into_iter();
        let moves = sight(Modality::Move).filter(|&to| on(to).is_none());
        let captures = sight(Modality::Capture).filter(|&to| on(to).is_some_and(|p| p.owner != first.owner));
        for to in captures.chain(moves) {
            let mut taken = state.taken.clone();
            taken.extend(on(to).map(|_| to));
            taken.sort_unstable();
            let same = [state.piece.kind];
            let kinds = if variant.promotes(state.piece, to) {
                &variant.piece(state.piece.kind).promotions[..]
            } else {
                &same
            };
            for &kind in kinds {
                let next = PlanState { cell: to, piece: Piece::new(first.owner, kind), taken: taken.clone() };
                if seen.insert(next.clone()) {
                    let longer = [&path[..], &[(to, kind)]].concat();
                    if is_done(&next) {
                        return Some(longer);
                    }
                    waiting.push_back((next, longer));
                }
            }
        }
    }
    None
}

impl TaskGoal {
    /// The cell of the one piece that moves, in a task without replies.
    pub(super) fn piece(self) -> Option<Cell> {
        match self {
            TaskGoal::TakeAll { piece } | TaskGoal::Visit { piece, .. } | TaskGoal::Promote { piece } => {
                Some(piece)
            }
            _ => None,
        }
    }

    pub(super) fn with_piece_on(mut self, cell: Cell) -> TaskGoal {
        if let TaskGoal::TakeAll { piece } | TaskGoal::Visit { piece, .. } | TaskGoal::Promote { piece } =
            &mut self
        {
            *piece = cell;
        }
        self
    }
}
