//! Making and unmaking moves, and passing the turn.

use super::PositionState;
use crate::rules::{
    Cell, Edits, Elimination, EnPassantRight, Kind, MateRule, Move, MoveType, Piece, PieceType, Player,
    Position,
};

/// The cells that were changed, each with what stood there before.
#[derive(Clone, Debug)]
pub(in crate::rules) struct Changes {
    /// Enough for a move's four cells, two kings that go out, and all nine castling pieces. A platform
    /// takes no king, and uncovers at most four cells.
    cells: [(Cell, Option<Piece>); 16],
    count: usize,
}

impl Default for Changes {
    #[inline]
    fn default() -> Changes {
        Changes { cells: [(Cell(0), None); 16], count: 0 }
    }
}

/// What it takes to go back one step.
#[derive(Clone, Debug)]
pub struct Undo {
    state: PositionState,
    changes: Changes,
}

impl Position {
    /// Trusts the caller that `mv` is one of [`Position::legal_moves`].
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
    /// Any other move may panic, or leave a position that makes no sense.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) -> Undo {
        // Made where the caller keeps it, since it is too large to be worth a copy.
        let mut undo = Undo { state: self.state, changes: Changes::default() };
        self.make_move(mv, &mut undo.changes);
        undo
    }

    fn make_move(&mut self, mv: Move, changes: &mut Changes) {
        let (player, edits) = (self.turn(), self.edits(mv));
        // Only an empty platform moves without a piece.
        let Some(Piece { kind, unmoved, .. }) = self.mover(mv.from()) else {
            self.apply(edits, changes);
            self.pass_turn();
            return self.settle_turn(changes);
        };
        let PieceType { pawn, resets_clock, vital, .. } = *self.variant.piece(kind);
        if mv.is(MoveType::Drop) {
            self.state.reserves[player.index()][kind.index()] -= 1;
        } else if mv.is(MoveType::DoubleStep) && self.variant.game_rules.en_passant && edits.place.is_none() {
            self.state.en_passant_rights[player.index()] = self.double_step_of(mv);
        }
        let captured = self.apply(edits, changes);
        if unmoved && !pawn || captured.is_some_and(|victim| victim.unmoved) {
            self.drop_lost_castling_rights(changes);
        }
        if vital && mv.promotion().is_some() && !self.is_decided() {
            self.check_extinction(player, kind, self.next_after(player), changes);
        }
        self.pass_turn();
        if captured.is_some() || mv.is(MoveType::Drop) || resets_clock {
            self.state.quiet_turns = 0;
        }
        self.settle_turn(changes);
    }

    /// Returns the piece that is captured.
    #[inline(always)]
    pub(in crate::rules) fn apply(&mut self, edits: Edits, changes: &mut Changes) -> Option<Piece> {
        let captured = edits.remove.and_then(|cell| self.capture(cell, changes));
        let moved = |piece: Option<Piece>| piece.map(|piece| Piece::new(piece.owner, piece.kind));
        if let [Some((from, to)), second] = edits.relocate {
            let piece = self.change(from, None, changes);
            if let Some((from, to)) = second {
                let piece = self.change(from, None, changes);
                self.change(to, moved(piece), changes);
            }
            self.change(to, moved(piece), changes);
        }
        if let Some((cell, piece)) = edits.place {
            self.change(cell, Some(piece), changes);
        }
        if let Some((from, to)) = edits.shift {
            self.shift_platform(from, to, changes);
        }
        captured
    }

    /// The first of the ways to its cell that is open.
    fn double_step_of(&self, mv: Move) -> Option<EnPassantRight> {
        let steps = &self.variant.attack_tables.double_steps[mv.from().cell()?.index()];
        steps.iter().copied().find(|step| step.pawn == mv.to() && self.is_passable(step.skipped))
    }

    /// Makes a null move. No rule allows it, but a search learns much from trying.
    pub(crate) fn pass(&mut self) -> Undo {
        let mut undo = Undo { state: self.state, changes: Changes::default() };
        self.pass_turn();
        self.settle_turn(&mut undo.changes);
        undo
    }

    /// Takes a player out of a game of three, in or out of turn.
    pub(in crate::rules) fn retire(&mut self, player: Player, elimination: Elimination) -> Undo {
        let mut undo = Undo { state: self.state, changes: Changes::default() };
        if self.variant.players().len() > 2 {
            self.eliminate(player, elimination, &mut undo.changes);
            self.settle_turn(&mut undo.changes);
        }
        undo
    }

    /// Takes back the last move that was made on this position. Any other `undo` spoils it.
    pub fn undo(&mut self, undo: &Undo) {
        for &(cell, piece) in undo.changes.cells[..undo.changes.count].iter().rev() {
            self.replace(cell, piece);
        }
        self.state = undo.state;
    }

    #[inline(always)]
    pub(in crate::rules) fn change(
        &mut self,
        cell: Cell,
        piece: Option<Piece>,
        changes: &mut Changes,
    ) -> Option<Piece> {
        let old = self.put(cell, piece);
        changes.cells[changes.count] = (cell, old);
        changes.count += 1;
        old
    }

    fn capture(&mut self, cell: Cell, changes: &mut Changes) -> Option<Piece> {
        let victim = self.change(cell, None, changes)?;
        self.state.en_passant_rights[victim.owner.index()].take_if(|right| right.pawn == cell);
        if self.variant.piece(victim.kind).royal {
            self.eliminate(victim.owner, Elimination::KingTaken { by: self.turn() }, changes);
        } else if self.variant.game_rules.recruit {
            self.state.reserves[self.turn().index()][victim.kind.index()] += 1;
        }
        if self.variant.piece(victim.kind).vital {
            self.check_extinction(victim.owner, victim.kind, self.turn(), changes);
        }
        Some(victim)
    }

    #[cold]
    fn check_extinction(&mut self, player: Player, kind: Kind, by: Player, changes: &mut Changes) {
        if !self.is_out(player) && !self.holds(player, kind) {
            self.eliminate(player, Elimination::Extinct { kind, by }, changes);
        }
    }

    fn eliminate(&mut self, player: Player, elimination: Elimination, changes: &mut Changes) {
        if let Some(king) = self.king(player) {
            self.change(king, None, changes);
            self.drop_lost_castling_rights(changes);
        }
        self.state.eliminations[self.eliminations().count()] = Some((player, elimination));
    }

    fn pass_turn(&mut self) {
        let state = &mut self.state;
        state.turn = self.variant.next_after(state.turn);
        state.round = state.round.saturating_add((state.turn == self.variant.order[0]).into());
        state.quiet_turns = state.quiet_turns.saturating_add(1);
        state.en_passant_rights[state.turn.index()] = None;
    }

    /// With three players, passes the turn on until it rests with one who must move, or who ends
    /// the game by having no move.
    #[inline(always)]
    pub(super) fn settle_turn(&mut self, changes: &mut Changes) {
        if self.variant.players().len() > 2 {
            self.skip_turns(changes);
        }
    }

    fn skip_turns(&mut self, changes: &mut Changes) {
        let mut before_skips = None;
        while !self.is_decided() {
            if !self.is_out(self.turn()) {
                let plays_on = self.variant.game_rules.ending == MateRule::LastStanding;
                if !plays_on || self.count_moves() > 0 {
                    return;
                }
                if let Some(elimination) = self.defeat() {
                    self.eliminate(self.turn(), elimination, changes);
                    continue;
                }
                if self.players_in().count() == 2 {
                    return;
                }
                // If all three are stalemated, no round of skips has been played.
                if let Some(before) = before_skips.filter(|before: &PositionState| before.turn == self.turn())
                {
                    self.state = before;
                    return;
                }
                before_skips.get_or_insert(self.state);
            }
            self.pass_turn();
        }
    }
}
