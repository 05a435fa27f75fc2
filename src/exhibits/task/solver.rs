//! Finds the shortest solution of a task in which one piece moves and nobody replies.
//!
//! This is a breadth-first search. Since all other pieces stand still, a state needs no whole position:
//! only where the piece stands, what it has become, and which enemies it has captured.

use std::collections::{HashSet, VecDeque};
use std::slice;

use super::TaskGoal;
use crate::rules::{Cell, Kind, Modality, Piece, Position};

/// The search gives up once it has seen this many states. Each further piece to capture doubles their
/// number, so a task with many has too many to try.
const MAX_STATES: usize = 200_000;

/// One move of a solution.
#[derive(Clone, Copy)]
pub(crate) struct SolutionMove {
    pub to: Cell,
    /// The kind of the piece after the move, which differs from that before if it promotes.
    pub kind_after: Kind,
}

/// Returns the fewest moves that reach `goal` from `position`.
///
/// Returns `None` if there are none, if the search is too large, or if the goal is not for a single piece.
pub(crate) fn shortest_solution(position: &Position, goal: TaskGoal) -> Option<Vec<SolutionMove>> {
    let task = SoloTask::new(position, goal)?;

    let mut seen = HashSet::new();
    let mut queue = VecDeque::new();
    queue.push_back(QueueEntry { state: task.start_state(), moves: Vec::new() });

    while let Some(entry) = queue.pop_front() {
        if seen.len() >= MAX_STATES {
            return None;
        }
        for next_state in task.successors(&entry.state) {
            let is_new = seen.insert(next_state.clone());
            if !is_new {
                continue;
            }

            let last_move = SolutionMove { to: next_state.cell, kind_after: next_state.piece.kind };
            let moves = [entry.moves.as_slice(), &[last_move]].concat();
            if task.is_solved(&next_state) {
                return Some(moves);
            }
            queue.push_back(QueueEntry { state: next_state, moves });
        }
    }
    None
}

/// All that changes while the piece moves.
#[derive(Clone, PartialEq, Eq, Hash)]
struct SearchState {
    /// Where the piece stands.
    cell: Cell,
    /// What the piece is by now.
    piece: Piece,
    /// The cells on which it has captured. They are sorted, so that the order of the captures does not
    /// make two states differ.
    captured_cells: Vec<Cell>,
}

/// A state that waits to be searched, with the moves that lead to it.
struct QueueEntry {
    state: SearchState,
    moves: Vec<SolutionMove>,
}

/// All that stays the same while the piece moves.
struct SoloTask<'a> {
    /// The position in which the search starts.
    position: &'a Position,
    goal: TaskGoal,
    start_cell: Cell,
    start_piece: Piece,
    /// How many pieces the other players have at the start.
    enemy_count: usize,
}

impl<'a> SoloTask<'a> {
    /// Returns `None` if the goal is not for a single piece, or if no piece stands where it says.
    fn new(position: &'a Position, goal: TaskGoal) -> Option<SoloTask<'a>> {
        let start_cell = goal.solo_piece_cell()?;
        let start_piece = position.piece_on(start_cell)?;
        let enemy_count = position.pieces().filter(|(_cell, piece)| piece.owner != start_piece.owner).count();
        Some(SoloTask { position, goal, start_cell, start_piece, enemy_count })
    }

    /// Returns the state before the first move.
    fn start_state(&self) -> SearchState {
        SearchState { cell: self.start_cell, piece: self.start_piece, captured_cells: Vec::new() }
    }

    /// Returns whether the goal has been reached in `state`.
    fn is_solved(&self, state: &SearchState) -> bool {
        match self.goal {
            TaskGoal::Visit { target, .. } => state.cell == target,
            TaskGoal::Promote { .. } => state.piece.kind != self.start_piece.kind,
            // The only other goal for a single piece is to capture every enemy.
            _ => state.captured_cells.len() == self.enemy_count,
        }
    }

    /// Returns the states that one move leads to from `state`.
    fn successors(&self, state: &SearchState) -> Vec<SearchState> {
        let mut successors = Vec::new();
        for to in self.targets(state) {
            let mut captured_cells = state.captured_cells.clone();
            if self.other_piece_on(state, to).is_some() {
                captured_cells.push(to);
                captured_cells.sort_unstable();
            }

            for &kind in self.kinds_on_arrival(&state.piece, to) {
                let piece = Piece::new(self.start_piece.owner, kind);
                successors.push(SearchState { cell: to, piece, captured_cells: captured_cells.clone() });
            }
        }
        successors
    }

    /// Returns the cells that the piece can go to in `state`: first its captures, then its quiet moves.
    fn targets(&self, state: &SearchState) -> impl Iterator<Item = Cell> {
        let variant = self.position.variant();
        let piece_on = |cell| self.other_piece_on(state, cell);
        let holds_enemy = |cell| piece_on(cell).is_some_and(|piece| piece.owner != self.start_piece.owner);

        let mut captures = variant.sight(state.piece, state.cell, Modality::Capture, piece_on);
        captures.retain(|&cell| holds_enemy(cell));

        let mut quiet_moves = variant.sight(state.piece, state.cell, Modality::Move, piece_on);
        quiet_moves.retain(|&cell| piece_on(cell).is_none());

        captures.into_iter().chain(quiet_moves)
    }

    /// Returns what stands on `cell` in `state`, apart from the moving piece.
    fn other_piece_on(&self, state: &SearchState, cell: Cell) -> Option<Piece> {
        let piece = self.position.piece_on(cell)?;
        let has_gone = cell == self.start_cell || state.captured_cells.contains(&cell);
        if has_gone { None } else { Some(piece) }
    }

    /// Returns the kinds that `piece` can be after a move to `cell`: its promotions, or else its own.
    fn kinds_on_arrival(&self, piece: &'a Piece, cell: Cell) -> &'a [Kind] {
        let variant = self.position.variant();
        if variant.is_in_promotion_zone(*piece, cell) {
            &variant.piece(piece.kind).promotions
        } else {
            slice::from_ref(&piece.kind)
        }
    }
}
