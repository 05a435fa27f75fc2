//! Making and unmaking moves.
//!
//! A move is made in place. Its [`Undo`] holds a copy of the small [`PositionState`] and a log of the
//! cells that were changed. Unmaking restores both, so it needs to know nothing about the move.
//!
//! A *vital* kind is one whose last piece a player must not lose. A *platform* is a small movable board.

use super::PositionState;
use crate::rules::{Cell, Edits, Elimination, EnPassantRight, Move, MoveType, Piece, Player, Position};

/// The most changes to cells that one move can make: four for the move itself, two for kings that go out,
/// and nine for all the kings and rooks that can lose their castling rights. A platform's move captures no
/// king, and triggers at most four deferred promotions.
const MAX_CHANGES: usize = 16;

/// What [`Position::undo`] needs to take back one move.
#[derive(Clone, Debug)]
pub struct Undo {
    /// The state before the move.
    state: PositionState,
    changes: Changes,
}

/// A log of the changes that one move has made to cells. Its size is fixed, so that making a move
/// allocates nothing.
#[derive(Clone, Debug)]
pub(in crate::rules) struct Changes {
    /// The changes in the order in which they were made. Only the first `count` are in use.
    entries: [CellChange; MAX_CHANGES],
    count: usize,
}

/// One change to a cell.
#[derive(Clone, Copy, Debug)]
struct CellChange {
    cell: Cell,
    /// What stood on the cell before the change.
    old_piece: Option<Piece>,
}

impl Default for Changes {
    #[inline]
    fn default() -> Changes {
        const UNUSED: CellChange = CellChange { cell: Cell(0), old_piece: None };
        Changes { entries: [UNUSED; MAX_CHANGES], count: 0 }
    }
}

impl Position {
    /// Plays `mv` without checking that it is one of [`Position::legal_moves`], and returns what is
    /// needed to take it back.
    ///
    /// ```
    /// # use raumschach::{Position, Variant};
    /// let start = Position::start(&Variant::built_in("raumschach")?);
    /// let mut position = start.clone();
    /// for mv in start.legal_moves() {
    ///     let undo = position.play_unchecked(mv);
    ///     assert_ne!(position, start);
    ///     position.undo(&undo);
    /// }
    /// assert_eq!(position, start);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// A move that is not legal may panic, or leave a position that makes no sense.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) -> Undo {
        // An `Undo` is large. Inlining this function builds it where the caller keeps it, without a copy.
        let mut undo = Undo { state: self.state, changes: Changes::default() };
        self.make_move(mv, &mut undo.changes);
        undo
    }

    /// Takes back the last move that was played on this position. `undo` must be what that move returned;
    /// any other leaves a position that makes no sense.
    pub fn undo(&mut self, undo: &Undo) {
        // One cell can have been changed twice, so the latest change is taken back first.
        let changes = &undo.changes.entries[..undo.changes.count];
        for change in changes.iter().rev() {
            self.set_cell_without_state(change.cell, change.old_piece);
        }
        self.state = undo.state;
    }

    /// Makes a null move: passes the turn without moving. No rule allows that, but the search uses it to
    /// prune, and an annotator to show a threat.
    pub(crate) fn pass(&mut self) -> Undo {
        let mut undo = Undo { state: self.state, changes: Changes::default() };
        self.pass_turn();
        self.settle_turn(&mut undo.changes);
        undo
    }

    /// Takes `player` out of a game of three, whether or not it is their turn. In a game of two, the
    /// position stays as it is.
    pub(in crate::rules) fn retire(&mut self, player: Player, elimination: Elimination) -> Undo {
        let mut undo = Undo { state: self.state, changes: Changes::default() };
        if self.is_game_of_three() {
            self.eliminate(player, elimination, &mut undo.changes);
            self.settle_turn(&mut undo.changes);
        }
        undo
    }

    /// Plays `mv` with all its consequences, and logs the changed cells in `changes`.
    fn make_move(&mut self, mv: Move, changes: &mut Changes) {
        let player = self.turn();
        let edits = self.edits(mv);
        let Some(piece) = self.moving_piece(mv.from()) else {
            // Only an empty platform moves without a piece.
            self.apply_edits(edits, changes);
            self.pass_turn();
            self.settle_turn(changes);
            return;
        };

        // These are copied out, since the piece's type cannot stay borrowed while the position changes.
        let piece_type = self.variant.piece(piece.kind);
        let is_pawn = piece_type.is_pawn;
        let is_vital = piece_type.is_vital;
        let resets_quiet_turns = piece_type.resets_clock;

        if mv.is(MoveType::Drop) {
            self.state.reserves[player.index()][piece.kind.index()] -= 1;
        } else if mv.is(MoveType::DoubleStep) {
            // A pawn that promotes by its double step cannot be captured en passant.
            let promotes = edits.place.is_some();
            if self.variant.game_rules.has_en_passant && !promotes {
                self.state.en_passant_rights[player.index()] = self.en_passant_right_after(mv);
            }
        }

        let captured = self.apply_edits(edits, changes);

        // When an unmoved king or rook moves or is captured, its partner loses the right to castle too.
        let may_have_moved_castling_piece = piece.unmoved && !is_pawn;
        if may_have_moved_castling_piece || captured.is_some_and(|victim| victim.unmoved) {
            self.clear_lost_castling_rights(changes);
        }

        // A player who promotes their last piece of a vital kind loses, and the next player gets the credit.
        if is_vital && mv.promotion().is_some() && !self.is_decided() {
            self.eliminate_if_extinct(player, piece.kind, self.next_after(player), changes);
        }

        self.pass_turn();
        if captured.is_some() || mv.is(MoveType::Drop) || resets_quiet_turns {
            self.state.quiet_turns = 0;
        }
        self.settle_turn(changes);
    }

    /// Returns the right to capture en passant that the double step `mv` gives the other players.
    ///
    /// A pawn may have several routes to the same cell. It counts as taking the first that is not blocked.
    fn en_passant_right_after(&self, mv: Move) -> Option<EnPassantRight> {
        let from = mv.from().cell()?;
        let routes = &self.variant.attack_tables.double_steps[from.index()];
        routes.iter().copied().find(|route| route.pawn == mv.to() && self.is_passable(route.skipped))
    }

    /// Applies `edits` to the board without passing the turn, and returns the piece that is captured.
    #[inline(always)]
    pub(in crate::rules) fn apply_edits(&mut self, edits: Edits, changes: &mut Changes) -> Option<Piece> {
        let mut captured = None;
        if let Some(victim_cell) = edits.remove {
            captured = self.capture(victim_cell, changes);
        }

        let [mover_relocation, rook_relocation] = edits.relocate;
        if let Some((from, to)) = mover_relocation {
            // In castling, each piece may end where the other began. So the rook moves while the king is
            // off the board.
            let mover = self.lift_piece(from, changes);
            if let Some((rook_from, rook_to)) = rook_relocation {
                let rook = self.lift_piece(rook_from, changes);
                self.change_cell(rook_to, rook, changes);
            }
            self.change_cell(to, mover, changes);
        }

        if let Some((cell, piece)) = edits.place {
            self.change_cell(cell, Some(piece), changes);
        }
        if let Some((old_plate, new_plate)) = edits.shift {
            self.shift_platform(old_plate, new_plate, changes);
        }
        captured
    }

    /// Empties `cell`, and returns its piece as it will be put down: without the rights of a first move.
    #[inline(always)]
    fn lift_piece(&mut self, cell: Cell, changes: &mut Changes) -> Option<Piece> {
        let piece = self.change_cell(cell, None, changes)?;
        Some(Piece::new(piece.owner, piece.kind))
    }

    /// Captures the piece on `cell` for the player to move, and returns it.
    fn capture(&mut self, cell: Cell, changes: &mut Changes) -> Option<Piece> {
        let captor = self.turn();
        let victim = self.change_cell(cell, None, changes)?;

        // In a game of three, the third player must not capture the same pawn again en passant.
        let en_passant_right = &mut self.state.en_passant_rights[victim.owner.index()];
        if en_passant_right.is_some_and(|right| right.pawn == cell) {
            *en_passant_right = None;
        }

        if self.variant.piece(victim.kind).is_royal {
            self.eliminate(victim.owner, Elimination::KingTaken { by: captor }, changes);
        } else if self.variant.game_rules.has_recruitment {
            // With recruitment, the captured piece joins the captor's reserve.
            self.state.reserves[captor.index()][victim.kind.index()] += 1;
        }
        if self.variant.piece(victim.kind).is_vital {
            self.eliminate_if_extinct(victim.owner, victim.kind, captor, changes);
        }
        Some(victim)
    }

    /// Puts `piece` on `cell`, or empties the cell for `None`, and logs that in `changes`. Returns what
    /// stood on the cell before.
    #[inline(always)]
    pub(in crate::rules) fn change_cell(
        &mut self,
        cell: Cell,
        piece: Option<Piece>,
        changes: &mut Changes,
    ) -> Option<Piece> {
        let old_piece = self.set_cell(cell, piece);
        changes.entries[changes.count] = CellChange { cell, old_piece };
        changes.count += 1;
        old_piece
    }
}
