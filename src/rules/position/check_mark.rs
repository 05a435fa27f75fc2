//! Deciding whether a move is written with a sign for check or mate.
//!
//! In a game of three, a check can stand while another player moves. Such a *standing check* is not the
//! doing of that move, so the decision needs some facts from before the move: a [`BeforeMove`].

use crate::rules::{Cell, Move, Origin, Player, Position};

/// What a move does to an opponent's king, as the move list shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CheckMark {
    Check,
    /// A check to which every legal reply is a move of the king to another level.
    BoardMate,
    /// A checkmate, or any other move that puts a player out of the game.
    Mate,
}

/// What [`Position::check_mark`] needs to know of the position before a move.
pub(in crate::rules) struct BeforeMove {
    /// The player who makes the move.
    mover: Player,
    /// The number of players who were out already.
    elimination_count: usize,
    /// The checks on the players who were not to move. Only a game of three has any.
    standing_checks: Vec<Check>,
}

/// One piece's attack on a king.
#[derive(PartialEq)]
struct Check {
    king_owner: Player,
    checker_cell: Cell,
}

impl BeforeMove {
    /// Notes the facts about `position`, in which a move is about to be made.
    pub(in crate::rules) fn new(position: &Position) -> BeforeMove {
        BeforeMove {
            mover: position.turn(),
            elimination_count: position.eliminations().count(),
            standing_checks: position.standing_checks(),
        }
    }
}

impl Position {
    /// Returns the mark for the move that has led to this position, or `None` if it needs none.
    pub(in crate::rules) fn check_mark(&self, before: &BeforeMove) -> Option<CheckMark> {
        if self.eliminations().count() > before.elimination_count {
            return Some(CheckMark::Mate);
        }

        let player_to_move = self.turn();
        if self.is_newly_checked(player_to_move, before) {
            return Some(self.grade_check());
        }

        // A move can turn a standing check into mate, by taking away the last reply to it.
        if self.in_check(player_to_move) && self.count_moves() == 0 {
            return Some(CheckMark::Mate);
        }
        // The move may have checked the third player, who does not have to reply yet.
        if self.remaining_players().any(|player| self.is_newly_checked(player, before)) {
            return Some(CheckMark::Check);
        }
        None
    }

    /// Returns the checks on the players who are not to move.
    fn standing_checks(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        if !self.is_game_of_three() {
            return checks;
        }

        for king_owner in self.remaining_players().filter(|&player| player != self.turn()) {
            for checker_cell in self.checkers(king_owner) {
                checks.push(Check { king_owner, checker_cell });
            }
        }
        checks
    }

    /// Returns whether the last move has put the opponent `king_owner` in a check that did not stand
    /// before it.
    fn is_newly_checked(&self, king_owner: Player, before: &BeforeMove) -> bool {
        if king_owner == before.mover {
            return false;
        }
        self.checkers(king_owner).into_iter().any(|checker_cell| {
            let check = Check { king_owner, checker_cell };
            !before.standing_checks.contains(&check)
        })
    }

    /// Returns the mark for the check on the player to move, judged by the replies that they have.
    fn grade_check(&self) -> CheckMark {
        let replies = self.legal_moves();
        if replies.is_empty() {
            return CheckMark::Mate;
        }

        let king_must_leave_level = replies.iter().all(|&reply| self.is_king_move_to_other_level(reply));
        // Where pieces move as seen from above, another level is no refuge, so there is no board mate.
        if king_must_leave_level && !self.variant.board.is_projected() {
            return CheckMark::BoardMate;
        }
        CheckMark::Check
    }

    /// Returns whether `mv` takes the king of the player to move to another level.
    fn is_king_move_to_other_level(&self, mv: Move) -> bool {
        let Some(king_cell) = self.king(self.turn()) else {
            return false;
        };
        mv.from() == Origin::Cell(king_cell)
            && !self.variant.board.are_on_same_level(king_cell, self.target(mv))
    }
}
