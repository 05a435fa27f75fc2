//! The exhaustive search. Nothing is pruned on a guess: the order of moves only saves time.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::ProblemKind;
use crate::rules::{Move, Position};

/// Keeps the table of known positions to about 35 MB.
const MAX_KNOWN: usize = 1_800_000;
const HISTORY_SLOTS: usize = 1 << 14;

pub(super) struct Stopped;

pub(super) type Stoppable<T> = Result<T, Stopped>;

/// What is known of a position with the starter on turn, in moves.
#[derive(Clone, Copy)]
struct Bounds {
    too_few: u32,
    enough: u32,
}

pub(super) struct Search<'a> {
    pub position: Position,
    pub kind: ProblemKind,
    stop: &'a AtomicBool,

    known: HashMap<u64, Bounds>,
    /// By moves left and player: when each move last settled a question. What did once often does again.
    history: Vec<u64>,
    clock: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(position: &Position, kind: ProblemKind, stop: &'a AtomicBool) -> Search<'a> {
        position.variant().compile_tables();
        Search {
            position: position.clone(),
            kind,
            stop,

            known: HashMap::new(),
            history: vec![0; HISTORY_SLOTS],
            clock: 0,
        }
    }

    /// Asks a question of the position after a move.
    pub(super) fn after<T>(&mut self, mv: Move, ask: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.position.play_unchecked(mv);
        let answer = ask(self);
        self.position.undo(&undo);
        answer
    }

    /// Losing the last piece of a vital kind counts as being mated.
    pub(super) fn is_mate(&self) -> bool {
        let turn = self.position.turn();
        match self.position.decision() {
            Some(_) => self.position.is_out(turn),
            None => self.position.in_check(turn) && self.position.legal_moves().is_empty(),
        }
    }

    /// The fewest moves, up to `limit`, that the starter needs if he begins with `mv`.
    pub(super) fn length_with(&mut self, mv: Move, limit: u32) -> Stoppable<Option<u32>> {
        for moves in 1..=limit {
            if self.works(mv, moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The fewest moves, up to `limit`, that the starter needs after the other side's `reply`.
    pub(super) fn length_after(&mut self, reply: Move, limit: u32) -> Stoppable<Option<u32>> {
        for moves in 0..=limit {
            if self.succeeds_after(reply, moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The reply that defeats `mv`, if there is just one.
    pub(super) fn only_refutation(&mut self, mv: Move, moves: u32) -> Stoppable<Option<Move>> {
        self.after(mv, |search| {
            let mut found = None;
            for reply in search.ordered_moves(moves) {
                if !search.succeeds_after(reply, moves - 1)? && found.replace(reply).is_some() {
                    return Ok(None);
                }
            }
            Ok(found)
        })
    }

    pub(super) fn best_defence(&mut self, moves: u32) -> Stoppable<Option<Move>> {
        let mut replies = self.position.legal_moves();
        // Of several escapes, a capture shows best what went wrong.
        replies.sort_by_key(|&reply| self.position.captured_by(reply).is_none());
        let mut lengths = Vec::new();
        for reply in replies {
            let Some(length) = self.length_after(reply, moves)? else { return Ok(Some(reply)) };
            lengths.push((reply, length));
        }
        let longest = lengths.iter().map(|&(_, length)| length).max();
        let mut hardest = Vec::new();
        for (reply, length) in lengths.into_iter().filter(|&(_, length)| Some(length) == longest) {
            hardest.push((reply, self.after(reply, |search| search.continuations(length))?.len()));
        }
        Ok(hardest.into_iter().min_by_key(|&(_, ways)| ways).map(|(reply, _)| reply))
    }

    /// The starter's moves that work within `moves`, each with the fewest that it needs.
    pub(super) fn continuations(&mut self, moves: u32) -> Stoppable<Vec<(Move, u32)>> {
        let mut found = Vec::new();
        for mv in self.position.legal_moves() {
            found.extend(self.length_with(mv, moves)?.map(|length| (mv, length)));
        }
        Ok(found)
    }

    /// Whether the starter, on turn, succeeds within `moves`.
    fn succeeds(&mut self, moves: u32) -> Stoppable<bool> {
        if moves == 0 {
            return Ok(false);
        }
        let key = self.position.key();
        let mut bounds = self.known.get(&key).copied().unwrap_or(Bounds { too_few: 0, enough: u32::MAX });
        // Short solutions are far cheaper to find, so they are looked for first.
        while bounds.too_few < moves && moves < bounds.enough {
            let length = bounds.too_few + 1;
            let works = match (self.kind, length) {
                (ProblemKind::Mate, 1) => self.can_mate(),
                _ => self.any_move(length, |search, mv| search.works(mv, length))?,
            };
            *(if works { &mut bounds.enough } else { &mut bounds.too_few }) = length;
            if self.known.len() >= MAX_KNOWN {
                self.known.clear();
            }
            self.known.insert(key, bounds);
        }
        Ok(bounds.enough <= moves)
    }

    /// Whether the starter succeeds within `moves`, of which `mv` is the first.
    fn works(&mut self, mv: Move, moves: u32) -> Stoppable<bool> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(Stopped);
        }
        self.after(mv, |search| match (search.kind, moves) {
            (ProblemKind::Mate, 1) => Ok(search.is_mate()),
            (ProblemKind::Helpmate, 1) => Ok(search.can_mate()),
            (ProblemKind::Helpmate, _) => {
                search.any_move(moves, |search, reply| search.succeeds_after(reply, moves - 1))
            }
            (ProblemKind::Mate | ProblemKind::Selfmate, _) => {
                let mut can_move = false;
                let escapes = search.any_move(moves, |search, reply| {
                    can_move = true;
                    Ok(!search.succeeds_after(reply, moves - 1)?)
                })?;
                Ok(if can_move { !escapes } else { search.kind == ProblemKind::Mate && search.is_mate() })
            }
        })
    }

    fn succeeds_after(&mut self, reply: Move, moves: u32) -> Stoppable<bool> {
        self.after(reply, |search| {
            Ok(search.kind != ProblemKind::Mate && search.is_mate() || search.succeeds(moves)?)
        })
    }

    fn can_mate(&mut self) -> bool {
        let checks = self.position.likely_checks();
        checks.into_iter().any(|mv| self.after(mv, |search| search.is_mate()))
    }

    fn any_move(
        &mut self,
        moves: u32,
        mut test: impl FnMut(&mut Self, Move) -> Stoppable<bool>,
    ) -> Stoppable<bool> {
        for mv in self.ordered_moves(moves) {
            if test(self, mv)? {
                self.clock += 1;
                let slot = self.slot(mv, moves);
                self.history[slot] = self.clock;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn ordered_moves(&self, moves: u32) -> Vec<Move> {
        let mut list = self.position.legal_moves();
        list.sort_by_cached_key(|&mv| Reverse(self.history[self.slot(mv, moves)]));
        list
    }

    fn slot(&self, mv: Move, moves: u32) -> usize {
        let from = mv.from().cell().unwrap_or(mv.to()).index();
        let ply = moves as usize * 2 + self.position.turn().index();
        (from * 131 + mv.to().index() + ply * 5003) % HISTORY_SLOTS
    }
}
