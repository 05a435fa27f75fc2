//! The solver's exhaustive search. Nothing is pruned on a guess: the order of moves only saves time.
//!
//! It answers questions of the form "does the starter succeed within so many moves?". The *starter* is the
//! player who makes the problem's first move, and a move of the other side is called a *reply*. To
//! *succeed* is to bring about the mate that the kind of problem asks for.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::move_order::MoveOrder;
use super::problem::{ProblemKind, SolveError};
use crate::rules::{Move, Position};

/// The most positions whose results are remembered. It keeps their table to about 35 MB.
const MAX_KNOWN_POSITIONS: usize = 1_800_000;

/// The search of one problem.
pub(super) struct Search<'a> {
    /// The position that the search has reached. Every method leaves it as it found it.
    pub position: Position,
    pub kind: ProblemKind,
    /// The flag by which the caller stops the search.
    stop: &'a AtomicBool,
    /// The transposition table: what is known of positions with the starter to move, by Zobrist key.
    known_positions: HashMap<u64, LengthBounds>,
    move_order: MoveOrder,
}

/// What is known of the number of moves that the starter needs from a position.
#[derive(Clone, Copy)]
struct LengthBounds {
    /// The greatest number that is known not to suffice.
    too_few: u32,
    /// The least number that is known to suffice.
    enough: u32,
}

impl LengthBounds {
    /// The bounds of a position that has not been searched.
    const UNKNOWN: LengthBounds = LengthBounds { too_few: 0, enough: u32::MAX };
}

/// A move after which the starter succeeds, and how quickly.
#[derive(Clone, Copy)]
pub(super) struct Continuation {
    pub mv: Move,
    /// The fewest moves that the starter needs, counting `mv` if it is the starter's.
    pub length: u32,
}

/// The error by which a search that has been told to stop unwinds.
pub(super) struct Stopped;

/// The result of a search that may be stopped.
pub(super) type Stoppable<T> = Result<T, Stopped>;

impl From<Stopped> for SolveError {
    fn from(_: Stopped) -> SolveError {
        SolveError::Stopped
    }
}

impl<'a> Search<'a> {
    /// Creates a search that stands at this position and knows nothing yet.
    pub(super) fn new(position: &Position, kind: ProblemKind, stop: &'a AtomicBool) -> Search<'a> {
        position.variant().compile_tables();
        Search {
            position: position.clone(),
            kind,
            stop,
            known_positions: HashMap::new(),
            move_order: MoveOrder::new(),
        }
    }

    /// Makes the move, calls `examine` in the new position, and takes the move back.
    pub(super) fn after_move<T>(&mut self, mv: Move, examine: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.position.play_unchecked(mv);
        let answer = examine(self);
        self.position.undo(&undo);
        answer
    }

    /// Returns whether the player to move is mated. Losing the last piece of a vital kind counts as that.
    pub(super) fn is_mate(&self) -> bool {
        let turn = self.position.turn();
        if self.position.outcome_by_elimination().is_some() {
            return self.position.is_out(turn);
        }
        self.position.in_check(turn) && self.position.legal_moves().is_empty()
    }

    /// Returns the fewest moves in which the starter succeeds by beginning with `mv`, or `None` if
    /// `max_moves` are too few.
    pub(super) fn length_with_move(&mut self, mv: Move, max_moves: u32) -> Stoppable<Option<u32>> {
        for length in 1..=max_moves {
            if self.succeeds_with_move(mv, length)? {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    /// Returns the fewest moves in which the starter succeeds after the other side's reply, or `None` if
    /// `max_moves` are too few. It is 0 if the reply itself gives the mate that is asked for.
    pub(super) fn length_after_reply(&mut self, reply: Move, max_moves: u32) -> Stoppable<Option<u32>> {
        for length in 0..=max_moves {
            if self.succeeds_after_reply(reply, length)? {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }

    /// Returns the moves with which the starter, who is to move, succeeds within `max_moves`.
    pub(super) fn successful_moves(&mut self, max_moves: u32) -> Stoppable<Vec<Continuation>> {
        let mut found = Vec::new();
        for mv in self.position.legal_moves() {
            if let Some(length) = self.length_with_move(mv, max_moves)? {
                found.push(Continuation { mv, length });
            }
        }
        Ok(found)
    }

    /// Returns the replies of the other side, which is to move, after which the starter succeeds within
    /// `max_moves`.
    pub(super) fn replies_allowing_success(&mut self, max_moves: u32) -> Stoppable<Vec<Continuation>> {
        let mut found = Vec::new();
        for reply in self.position.legal_moves() {
            if let Some(length) = self.length_after_reply(reply, max_moves)? {
                found.push(Continuation { mv: reply, length });
            }
        }
        Ok(found)
    }

    /// Returns the reply that defeats the starter's move `mv`, if there is exactly one. `moves_left`
    /// counts `mv`.
    pub(super) fn only_refutation(&mut self, mv: Move, moves_left: u32) -> Stoppable<Option<Move>> {
        self.after_move(mv, |search| {
            let mut refutation = None;
            for reply in search.move_order.sorted_moves(&search.position, moves_left) {
                if search.succeeds_after_reply(reply, moves_left - 1)? {
                    continue;
                }
                let is_second_refutation = refutation.is_some();
                if is_second_refutation {
                    return Ok(None);
                }
                refutation = Some(reply);
            }
            Ok(refutation)
        })
    }

    /// Returns whether the starter, who is to move, succeeds within `moves_left`.
    fn succeeds(&mut self, moves_left: u32) -> Stoppable<bool> {
        if moves_left == 0 {
            return Ok(false);
        }
        let key = self.position.key();
        let mut bounds = self.known_positions.get(&key).copied().unwrap_or(LengthBounds::UNKNOWN);

        // Iterative deepening, until the bounds answer the question: short solutions are far cheaper to
        // find, so they are looked for first.
        while bounds.too_few < moves_left && moves_left < bounds.enough {
            let length = bounds.too_few + 1;
            if self.has_successful_move(length)? {
                bounds.enough = length;
            } else {
                bounds.too_few = length;
            }
            self.remember(key, bounds);
        }
        Ok(bounds.enough <= moves_left)
    }

    /// Stores what is known of a position. A table that is full is emptied first.
    fn remember(&mut self, key: u64, bounds: LengthBounds) {
        if self.known_positions.len() >= MAX_KNOWN_POSITIONS {
            self.known_positions.clear();
        }
        self.known_positions.insert(key, bounds);
    }

    /// Searches the starter's moves for one that succeeds within `moves_left`.
    fn has_successful_move(&mut self, moves_left: u32) -> Stoppable<bool> {
        if self.kind == ProblemKind::Mate && moves_left == 1 {
            return Ok(self.has_mate_in_one());
        }
        self.any_move(moves_left, |search, mv| search.succeeds_with_move(mv, moves_left))
    }

    /// Returns whether the starter succeeds within `moves_left`, of which `mv` is the first.
    fn succeeds_with_move(&mut self, mv: Move, moves_left: u32) -> Stoppable<bool> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(Stopped);
        }

        let is_last_move = moves_left == 1;
        self.after_move(mv, |search| match search.kind {
            ProblemKind::Mate if is_last_move => Ok(search.is_mate()),
            ProblemKind::Mate | ProblemKind::Selfmate => search.succeeds_against_every_reply(moves_left),
            ProblemKind::Helpmate if is_last_move => Ok(search.has_mate_in_one()),
            ProblemKind::Helpmate => search
                .any_move(moves_left, |search, reply| search.succeeds_after_reply(reply, moves_left - 1)),
        })
    }

    /// Returns whether the starter succeeds whatever the other side, which is to move, replies.
    /// `moves_left` counts the move that the starter has just made.
    fn succeeds_against_every_reply(&mut self, moves_left: u32) -> Stoppable<bool> {
        let mut has_reply = false;
        let has_refutation = self.any_move(moves_left, |search, reply| {
            has_reply = true;
            let succeeds = search.succeeds_after_reply(reply, moves_left - 1)?;
            Ok(!succeeds)
        })?;

        if !has_reply {
            // A stalemate is a failure, and so is giving mate in a selfmate.
            return Ok(self.kind == ProblemKind::Mate && self.is_mate());
        }
        Ok(!has_refutation)
    }

    /// Returns whether the starter succeeds within `moves_left` after the other side's reply.
    fn succeeds_after_reply(&mut self, reply: Move, moves_left: u32) -> Stoppable<bool> {
        self.after_move(reply, |search| {
            let starter_is_to_be_mated = search.kind != ProblemKind::Mate;
            if starter_is_to_be_mated && search.is_mate() {
                return Ok(true);
            }
            search.succeeds(moves_left)
        })
    }

    /// Returns whether the player to move can mate at once.
    fn has_mate_in_one(&mut self) -> bool {
        let checks = self.position.likely_checks();
        checks.into_iter().any(|mv| self.after_move(mv, |search| search.is_mate()))
    }

    /// Returns whether any legal move passes the test. The move that does is tried first the next time that
    /// the same player is to move with the same `moves_left`.
    fn any_move(
        &mut self,
        moves_left: u32,
        mut test: impl FnMut(&mut Self, Move) -> Stoppable<bool>,
    ) -> Stoppable<bool> {
        for mv in self.move_order.sorted_moves(&self.position, moves_left) {
            if test(self, mv)? {
                self.move_order.record_cutoff(&self.position, moves_left, mv);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
