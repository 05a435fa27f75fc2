//! The reference walker: the one definition of where a piece goes and what it attacks.
//!
//! It follows a piece's move rules step by step. The attack tables are compiled from it, and leave
//! the rare cases to it.
//!
//! The walker needs no position. Each function takes a `piece_on` closure that says what stands on a
//! cell, so that a caller can walk a real board, an [`empty_board`] or an imagined one.
//!
//! Where glued edges meet, one step can lead to two cells; the board is said to *fork* there. On a
//! *projected* board, pieces move as seen from above.

use crate::rules::board::step_table::{DirectionId, RayStep};
use crate::rules::{Cell, EnPassantRight, MoveRule, Piece, Variant, Vector};

/// How many single steps a double step takes.
const DOUBLE_STEP_LENGTH: u16 = 2;

/// The `piece_on` argument for walking a board without pieces.
pub(super) fn empty_board(_cell: Cell) -> Option<Piece> {
    None
}

impl Variant {
    /// Returns the move rules that `piece` may use. Some depend on whether it has moved.
    pub(in crate::rules) fn move_rules(&self, piece: Piece) -> impl Iterator<Item = &MoveRule> {
        self.piece(piece.kind).move_rules.iter().filter(move |rule| rule.is_available_to(piece))
    }

    /// Calls `visit` with each cell that `rule` reaches from `from`, up to and including the first
    /// piece on each ray. A cell that is reached along several rays is visited for each.
    #[inline]
    pub(super) fn walk_rule(
        &self,
        piece: Piece,
        from: Cell,
        rule: &MoveRule,
        piece_on: impl Fn(Cell) -> Option<Piece>,
        mut visit: impl FnMut(Cell),
    ) {
        self.walk_steps(piece, from, rule, piece_on, |_previous, step| {
            let may_end_here = self.army(piece.owner).is_within(&rule.to, step.cell);
            if may_end_here {
                visit(step.cell);
            }
        });
    }

    /// Calls `visit` with the previous step and the new step, for each step that `rule` takes from
    /// `from`. Unlike [`Variant::walk_rule`], it includes cells outside the region where the move may end.
    #[inline]
    pub(super) fn walk_steps(
        &self,
        piece: Piece,
        from: Cell,
        rule: &MoveRule,
        piece_on: impl Fn(Cell) -> Option<Piece>,
        mut visit: impl FnMut(RayStep, RayStep),
    ) {
        let army = self.army(piece.owner);
        let may_start_here = army.is_within(&rule.from, from);
        if !may_start_here {
            return;
        }
        if self.via_cells(piece, from, rule).any(|cell| piece_on(cell).is_some()) {
            return;
        }

        // A jump has no direction, and goes straight to any other cell.
        if rule.is_jump {
            let start = RayStep { cell: from, direction: DirectionId::JUMP };
            for to in self.board.cells() {
                if to != from {
                    visit(start, RayStep { cell: to, direction: DirectionId::JUMP });
                }
            }
        }

        for &direction in rule.directions(army.facing[from.index()]) {
            let start = RayStep { cell: from, direction };
            // The closure returns whether the ray goes on.
            self.steps.follow_ray(start, rule.range, |previous, step, _distance| {
                if self.is_leap_blocked(rule, start, &piece_on) {
                    return false;
                }
                visit(previous, step);
                piece_on(step.cell).is_none()
            });
        }
    }

    /// Returns the cells that must be empty for `piece` to use `rule` from `from`.
    pub(super) fn via_cells(&self, piece: Piece, from: Cell, rule: &MoveRule) -> impl Iterator<Item = Cell> {
        let facing = self.army(piece.owner).facing[from.index()];
        rule.via.iter().flat_map(move |&via| self.cells_at_offset(from, facing.orient(via)))
    }

    /// Returns the cells at `offset` from `from`. That is usually one cell, but two where the board
    /// forks, and a whole column on a projected board, where moves are made as seen from above.
    #[inline]
    fn cells_at_offset(&self, from: Cell, offset: Vector) -> impl Iterator<Item = Cell> {
        // Only one of the two holds any cells, since only a projected board has columns.
        let column = self.board.column_at(from, offset, 1).unwrap_or_default();
        let landings =
            if self.board.is_projected() { [None, None] } else { self.steps.step_ends(from, offset) };
        landings.into_iter().flatten().chain(column.iter().copied())
    }

    /// Returns whether `rule` is a blockable leap, and a piece blocks it from `start`.
    #[inline(always)]
    fn is_leap_blocked(
        &self,
        rule: &MoveRule,
        start: RayStep,
        piece_on: impl Fn(Cell) -> Option<Piece>,
    ) -> bool {
        if !rule.is_blockable {
            return false;
        }
        let leap = self.steps.vector(start.direction);
        self.leap_blocker(start.cell, leap, piece_on).is_some()
    }

    /// Returns the cell of the first piece in the way of a blockable `leap` from `from`.
    ///
    /// The leap goes straight first and turns diagonal last, like the horse of xiangqi. So a leap of
    /// (2, 1) passes (1, 0), and a leap of (3, 2) passes (1, 0) and (2, 1).
    pub(super) fn leap_blocker(
        &self,
        from: Cell,
        leap: Vector,
        piece_on: impl Fn(Cell) -> Option<Piece>,
    ) -> Option<Cell> {
        let is_occupied = |cell| piece_on(cell).is_some();

        for steps_left in (1..leap_length(leap)).rev() {
            let offset = shorten_leap(leap, steps_left);

            // On a projected board, a piece anywhere in the column blocks the leap.
            let column = self.board.column_at(from, offset, 1).unwrap_or_default();
            if let Some(&blocker) = column.iter().find(|&&cell| is_occupied(cell)) {
                return Some(blocker);
            }

            // Where the board forks, the offset has two landings, and both must be occupied.
            let [landing, other_landing] = self.steps.step_ends(from, offset);
            if landing.is_some_and(is_occupied) && other_landing.is_none_or(is_occupied) {
                return landing;
            }
        }
        None
    }

    /// Calls `visit` with each double step that is open to `piece` on `from`. A double step is given
    /// as the en passant right that it creates: the cell that is skipped, and the pawn's new cell.
    pub(super) fn walk_double_steps(
        &self,
        piece: Piece,
        from: Cell,
        piece_on: impl Fn(Cell) -> Option<Piece>,
        mut visit: impl FnMut(EnPassantRight),
    ) {
        if !piece.unmoved || !self.piece(piece.kind).has_double_step {
            return;
        }

        let army = self.army(piece.owner);
        for rule in self.move_rules(piece) {
            if !rule.can_be_doubled() || !army.is_within(&rule.from, from) {
                continue;
            }
            for &direction in rule.directions(army.facing[from.index()]) {
                let start = RayStep { cell: from, direction };
                // The closure returns whether the ray goes on.
                self.steps.follow_ray(start, DOUBLE_STEP_LENGTH, |previous, step, distance| {
                    if piece_on(step.cell).is_some() || self.is_leap_blocked(rule, previous, &piece_on) {
                        return false;
                    }
                    // On a projected board the first step may cross a column without cells. Then
                    // no cell is skipped, and there is no double step.
                    if distance == DOUBLE_STEP_LENGTH && previous.cell != from {
                        visit(EnPassantRight { skipped: previous.cell, pawn: step.cell });
                    }
                    true
                });
            }
        }
    }
}

/// Returns how many king's steps `leap` spans, which is its greatest extent along any axis.
#[inline]
fn leap_length(leap: Vector) -> i8 {
    let [file, rank, level, fourth] = leap;
    file.abs().max(rank.abs()).max(level.abs()).max(fourth.abs())
}

/// Returns the offset that `leap` has reached with `steps_left` king's steps still to go. Each axis
/// is shortened by that many steps, but not past zero.
#[inline]
fn shorten_leap(leap: Vector, steps_left: i8) -> Vector {
    let shorten = |extent: i8| extent.signum() * (extent.abs() - steps_left).max(0);
    let [file, rank, level, fourth] = leap;
    [shorten(file), shorten(rank), shorten(level), shorten(fourth)]
}
