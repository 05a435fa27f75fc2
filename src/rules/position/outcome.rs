//! How games end.

use crate::rules::{Cell, Goal, Kind, MateRule, Move, Origin, Player, Position};

const QUIET_ROUNDS: u32 = 50;

/// Why a player lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Elimination {
    Mated {
        by: Player,
    },
    KingTaken {
        by: Player,
    },
    /// The last piece of a vital kind is gone.
    Extinct {
        kind: Kind,
        by: Player,
    },
    /// Every piece is gone, in a game without kings.
    WipedOut,
    Resigned,
    OutOfTime,
}

impl Elimination {
    pub(crate) fn by(self) -> Option<Player> {
        match self {
            Elimination::Mated { by } | Elimination::KingTaken { by } | Elimination::Extinct { by, .. } => {
                Some(by)
            }
            Elimination::WipedOut | Elimination::Resigned | Elimination::OutOfTime => None,
        }
    }
}

/// Why a game is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Draw {
    Stalemate,
    Repetition,
    FiftyMoves,
    BareKings,
    Agreement,
    /// The time of `flagged` has run out, but `opponent` could never win.
    OutOfTime {
        flagged: Player,
        opponent: Player,
    },
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// `loser` is the player whose defeat ended the game.
    Win {
        winner: Player,
        loser: Player,
        elimination: Elimination,
    },
    Draw(Draw),
}

/// What a move does to the enemy, as the move list marks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CheckMark {
    Check,
    /// A check to which every legal reply is a king move to another level.
    BoardMate,
    Mate,
}

impl Position {
    /// The end that players' going out has brought about, if any.
    pub(crate) fn decision(&self) -> Option<Outcome> {
        let (loser, elimination) = self.eliminations().last()?;
        let winner = match elimination.by() {
            Some(by) if self.variant.game_rules.ending == MateRule::FirstMate => by,
            _ => self.players_in().next().filter(|_| self.players_in().count() == 1)?,
        };
        Some(Outcome::Win { winner, loser, elimination })
    }

    #[inline]
    pub(in crate::rules) fn is_decided(&self) -> bool {
        self.state.eliminations[0].is_some() && self.decision().is_some()
    }

    /// How the player on turn has lost, given that he has no move; nothing for a stalemate.
    pub(crate) fn defeat(&self) -> Option<Elimination> {
        let player = self.turn();
        if self.variant.game_rules.goal == Goal::TakeAll {
            let has_pieces = self.pieces().any(|(_, piece)| piece.owner == player);
            return (!has_pieces && self.reserve(player).next().is_none()).then_some(Elimination::WipedOut);
        }
        let owners = self.checkers(player).into_iter().filter_map(|cell| self.piece_on(cell));
        let next = self.next_after(player);
        owners.map(|piece| piece.owner).max_by_key(|&owner| owner == next).map(|by| Elimination::Mated { by })
    }

    /// The end of the game as far as one position shows it: all but repetition and agreement.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(decision) = self.decision() {
            return Some(decision);
        }
        if self.count_moves() == 0 {
            let loser = self.turn();
            return Some(self.defeat().map_or(Outcome::Draw(Draw::Stalemate), |elimination| Outcome::Win {
                winner: elimination.by().unwrap_or(self.next_after(loser)),
                loser,
                elimination,
            }));
        }
        if self.has_bare_kings() {
            return Some(Outcome::Draw(Draw::BareKings));
        }
        (self.quiet_turns() >= self.quiet_limit()).then_some(Outcome::Draw(Draw::FiftyMoves))
    }

    /// The number of quiet turns that draws the game.
    pub(crate) fn quiet_limit(&self) -> u32 {
        QUIET_ROUNDS * self.variant.players().len() as u32
    }

    fn has_bare_kings(&self) -> bool {
        let king = self.variant.king().or_else(|| self.variant.sole_vital_kind());
        self.players_in().all(|player| self.reserve(player).next().is_none())
            && self.pieces().all(|(_, p)| self.is_out(p.owner) || Some(p.kind) == king)
    }

    /// The checks on players who are not on turn, as the king's owner and the checker's cell. Only a
    /// game of three has any.
    pub(in crate::rules) fn standing_checks(&self) -> Vec<(Player, Cell)> {
        let waiting =
            self.players_in().filter(|&player| player != self.turn() && self.variant.players().len() > 2);
        waiting.flat_map(|player| self.checkers(player).into_iter().map(move |cell| (player, cell))).collect()
    }

    /// The mark for the move by `mover` that led here, when `eliminated_before` players were out. A check
    /// that was `standing` before the move is not the move's doing.
    pub(in crate::rules) fn mark(
        &self,
        mover: Player,
        eliminated_before: usize,
        standing: &[(Player, Cell)],
    ) -> Option<CheckMark> {
        if self.eliminations().count() > eliminated_before {
            return Some(CheckMark::Mate);
        }
        let is_newly_checked = |player: Player| {
            player != mover
                && self.checkers(player).into_iter().any(|cell| !standing.contains(&(player, cell)))
        };
        if !is_newly_checked(self.turn()) {
            let is_mated = self.in_check(self.turn()) && self.count_moves() == 0;
            let check = || self.players_in().any(is_newly_checked).then_some(CheckMark::Check);
            return is_mated.then_some(CheckMark::Mate).or_else(check);
        }
        let replies = self.legal_moves();
        let flees = |mv: &Move| {
            self.king(self.turn()).is_some_and(|king| {
                mv.from() == Origin::Cell(king) && !self.variant.board.same_level(king, self.target(*mv))
            })
        };
        Some(match replies.iter().all(flees) {
            true if replies.is_empty() => CheckMark::Mate,
            // Seen from above, no level is a refuge.
            true if !self.variant.board.is_projected() => CheckMark::BoardMate,
            _ => CheckMark::Check,
        })
    }
}
