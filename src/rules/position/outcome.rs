//! How games end, and which of those endings a position shows by itself.
//!
//! A repetition, an agreement and the clock need more than one position. [`crate::rules::Game`] adds them.

use crate::rules::{Elimination, MateRule, Player, Position};

/// The fifty-move rule: the game is drawn after this many rounds without a capture, pawn move or drop.
const QUIET_ROUNDS_FOR_DRAW: u32 = 50;

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// One player has won.
    Win {
        winner: Player,
        /// The player whose defeat ended the game.
        loser: Player,
        /// Why `loser` lost.
        elimination: Elimination,
    },
    /// Nobody has won.
    Draw(Draw),
}

/// Why a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    /// The player to move has no legal move, but has not lost.
    Stalemate,
    /// The same position has occurred for the third time.
    Repetition,
    /// Fifty rounds have passed without a capture, a pawn move or a drop from the reserve.
    FiftyMoves,
    /// The players have nothing left but their kings.
    BareKings,
    /// The players have agreed to a draw.
    Agreement,
    /// The time of `flagged` has run out, but `opponent` could never win.
    OutOfTime { flagged: Player, opponent: Player },
}

impl Position {
    /// Returns how the game has ended, or `None` if it goes on.
    ///
    /// Only this one position counts. For a draw by repetition or agreement, ask
    /// [`Game::outcome`](crate::Game::outcome).
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(outcome) = self.outcome_by_elimination() {
            return Some(outcome);
        }
        if self.count_moves() == 0 {
            return Some(self.outcome_without_moves());
        }
        if self.has_bare_kings() {
            return Some(Outcome::Draw(Draw::BareKings));
        }
        if self.quiet_turns() >= self.quiet_turn_limit() {
            return Some(Outcome::Draw(Draw::FiftyMoves));
        }
        None
    }

    /// Returns the win that follows from the players who are out, or `None` if those leave the game open.
    pub(crate) fn outcome_by_elimination(&self) -> Option<Outcome> {
        let (loser, elimination) = self.eliminations().last()?;

        // Even if the first mate wins, two players play on after an elimination that credits nobody,
        // such as a resignation.
        let first_mate_wins = self.variant.game_rules.mate_rule == MateRule::FirstMate;
        let winner = match elimination.caused_by() {
            Some(opponent) if first_mate_wins => opponent,
            _ => self.sole_remaining_player()?,
        };
        Some(Outcome::Win { winner, loser, elimination })
    }

    /// Returns whether the game is won because players are out. See [`Position::outcome_by_elimination`].
    #[inline]
    pub(in crate::rules) fn is_decided(&self) -> bool {
        self.is_anyone_out() && self.outcome_by_elimination().is_some()
    }

    /// Returns the only player who is still in the game, or `None` unless there is exactly one.
    fn sole_remaining_player(&self) -> Option<Player> {
        if self.remaining_players().count() != 1 {
            return None;
        }
        self.remaining_players().next()
    }

    /// Returns how the game ends, given that the player to move has no legal move.
    fn outcome_without_moves(&self) -> Outcome {
        let Some(elimination) = self.defeat_without_moves() else {
            return Outcome::Draw(Draw::Stalemate);
        };
        let loser = self.turn();
        let winner = elimination.caused_by().unwrap_or(self.next_after(loser));
        Outcome::Win { winner, loser, elimination }
    }

    /// Returns the number of [quiet turns](Position::quiet_turns) at which the fifty-move rule draws the
    /// game: 100 with two players, and 150 with three.
    pub(crate) fn quiet_turn_limit(&self) -> u32 {
        let turns_per_round = self.variant.players().len() as u32;
        QUIET_ROUNDS_FOR_DRAW * turns_per_round
    }

    /// Returns whether the players who are still in the game have nothing but their kings.
    fn has_bare_kings(&self) -> bool {
        if self.remaining_players().any(|player| self.has_reserve(player)) {
            return false;
        }

        // In a game that is won by capturing the king, the king is not royal but the only vital kind.
        let king_kind = self.variant.king().or_else(|| self.variant.sole_vital_kind());
        self.pieces().all(|(_cell, piece)| self.is_out(piece.owner) || Some(piece.kind) == king_kind)
    }
}
