//! Players who are out of the game, and why.
//!
//! A game of three can go on without one player. That player's king leaves the board, and their other
//! pieces stay where they are but neither move nor attack.
//!
//! A mate that ends the game at once is not recorded in the position. [`Position::outcome`] finds it from
//! the lack of legal moves.

use super::make_move::Changes;
use crate::rules::{Goal, Kind, Player, Position};

/// Why a player lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Elimination {
    /// The player was checkmated by the player `by`.
    Mated { by: Player },
    /// The player `by` captured the king. That can happen in a game of three, where a check may stand
    /// while another player moves.
    KingTaken { by: Player },
    /// The player has no piece of `kind` left, and the variant makes that a loss. The player `by` gets the
    /// credit.
    Extinct { kind: Kind, by: Player },
    /// The player has no piece left, in a game without kings.
    WipedOut,
    /// The player gave up.
    Resigned,
    /// The player's time ran out.
    OutOfTime,
    /// The player stayed away from a game by link for so long that an opponent claimed against them.
    Left,
}

impl Elimination {
    /// Returns the opponent who gets the credit for the elimination, or `None` if no one is named.
    pub(crate) fn caused_by(self) -> Option<Player> {
        match self {
            Elimination::Mated { by } | Elimination::KingTaken { by } | Elimination::Extinct { by, .. } => {
                Some(by)
            }
            Elimination::WipedOut | Elimination::Resigned | Elimination::OutOfTime | Elimination::Left => {
                None
            }
        }
    }
}

impl Position {
    /// Returns the players who are out and why, in the order in which they went out.
    pub(crate) fn eliminations(&self) -> impl Iterator<Item = (Player, Elimination)> + use<> {
        self.state.eliminations.into_iter().flatten()
    }

    /// Returns whether any player is out. This is a quick test for the usual case that none is.
    #[inline(always)]
    pub(super) fn is_anyone_out(&self) -> bool {
        self.state.eliminations[0].is_some()
    }

    /// Returns whether `player` is out of the game.
    #[inline]
    pub(crate) fn is_out(&self, player: Player) -> bool {
        self.is_anyone_out() && self.eliminations().any(|(eliminated, _reason)| eliminated == player)
    }

    /// Returns the players who are still in the game, in the order in which they move.
    pub(crate) fn remaining_players(&self) -> impl Iterator<Item = Player> {
        self.variant.turn_order.iter().copied().filter(|&player| !self.is_out(player))
    }

    /// Returns the next player after `player` who is still in the game.
    pub(crate) fn next_after(&self, player: Player) -> Player {
        // One skip is enough, since the game is over once two players are out.
        let next = self.variant.next_after(player);
        if self.is_out(next) { self.variant.next_after(next) } else { next }
    }

    /// Returns how the player to move has lost, or `None` if they are only stalemated. The caller must
    /// know that the player has no legal move.
    pub(crate) fn defeat_without_moves(&self) -> Option<Elimination> {
        let player = self.turn();
        if self.variant.game_rules.goal == Goal::TakeAll {
            let has_piece_on_board = self.pieces().any(|(_cell, piece)| piece.owner == player);
            if has_piece_on_board || self.has_reserve(player) {
                return None;
            }
            return Some(Elimination::WipedOut);
        }

        let mating_player = self.mating_player(player)?;
        Some(Elimination::Mated { by: mating_player })
    }

    /// Returns the opponent who gets the credit for mating `victim`, or `None` if `victim` is not in
    /// check. If both opponents give check, it is the one who moves next after `victim`.
    fn mating_player(&self, victim: Player) -> Option<Player> {
        let next_player = self.next_after(victim);
        let mut checking_player = None;
        for checker_cell in self.checkers(victim) {
            let Some(checker) = self.piece_on(checker_cell) else { continue };
            if checker.owner == next_player {
                return Some(next_player);
            }
            checking_player = Some(checker.owner);
        }
        checking_player
    }

    /// Takes `player` out of the game, and their king off the board.
    pub(super) fn eliminate(&mut self, player: Player, elimination: Elimination, changes: &mut Changes) {
        if let Some(king_cell) = self.king(player) {
            self.change_cell(king_cell, None, changes);
            self.clear_lost_castling_rights(changes);
        }

        let first_unused_entry = self.eliminations().count();
        self.state.eliminations[first_unused_entry] = Some((player, elimination));
    }

    /// Takes `player` out of the game if they have no piece of `vital_kind` left. The player `by` gets
    /// the credit.
    #[cold]
    pub(super) fn eliminate_if_extinct(
        &mut self,
        player: Player,
        vital_kind: Kind,
        by: Player,
        changes: &mut Changes,
    ) {
        if !self.is_out(player) && !self.has_piece_of_kind(player, vital_kind) {
            self.eliminate(player, Elimination::Extinct { kind: vital_kind, by }, changes);
        }
    }
}
