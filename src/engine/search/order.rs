//! Trying the likeliest moves first.

use super::Searcher;
use crate::engine::eval::Tier;
use crate::rules::{Cell, Move, Origin, Player, Position, Scope, Variant};

// The bands that moves are sorted into. Quiet moves lie around 0.
const WINNING: i32 = 1 << 22;
const KILLER: i32 = 1 << 20;
const LOSING: i32 = -(1 << 22);
/// The bound of each history score.
const FAME: i32 = 8192;
const REPLIES: usize = 1 << 17;

/// A digest of a move, never 0.
#[inline(always)]
pub(super) fn tag(mv: Move) -> u16 {
    let from = match mv.from {
        Origin::Cell(cell) => u32::from(cell.0),
        Origin::Reserve(kind) => 4096 + u32::from(kind.0),
    };
    let promotion = mv.promotion.map_or(0, |kind| u32::from(kind.0) + 1);
    ((promotion << 25 | from << 12 | u32::from(mv.to.0)).wrapping_mul(0x9e37_79b1) >> 16).max(1) as u16
}

/// Which quiet moves have refuted others: at all, and in reply to a given move.
pub(super) struct History {
    cells: u32,
    kinds: u32,
    /// By gesture.
    alone: Vec<i16>,
    /// By two gestures, hashed.
    replies: Vec<i16>,
}

impl History {
    pub(super) fn new(variant: &Variant) -> History {
        let (cells, kinds) = (variant.board.cell_count().next_power_of_two(), variant.pieces.len());
        History {
            cells: cells as u32,
            kinds: kinds as u32,
            alone: vec![0; 3 * kinds * cells],
            replies: vec![0; REPLIES],
        }
    }

    /// Numbers a move by its player, its kind of piece and its target.
    #[inline(always)]
    pub(super) fn gesture(&self, position: &Position, mv: Move) -> u32 {
        let kind = position.mover(mv.from).map_or(0, |piece| piece.kind.0);
        (position.turn() as u32 * self.kinds + u32::from(kind)) * self.cells + u32::from(mv.to.0)
    }

    pub(super) fn mover(&self, gesture: u32) -> Player {
        Player::ALL[(gesture / (self.cells * self.kinds)) as usize]
    }

    pub(super) fn target(&self, gesture: u32) -> Cell {
        Cell((gesture & (self.cells - 1)) as u16)
    }

    #[inline(always)]
    fn reply(context: u32, gesture: u32) -> usize {
        (context + gesture) as usize % REPLIES
    }

    #[inline(always)]
    fn merit(&self, context: [u32; 2], gesture: u32) -> i32 {
        i32::from(self.alone[gesture as usize])
            + i32::from(self.replies[History::reply(context[0], gesture)])
            + i32::from(self.replies[History::reply(context[1], gesture)])
    }

    fn reward(&mut self, context: [u32; 2], gesture: u32, bonus: i32) {
        let nudge = |score: &mut i16| *score += (bonus - i32::from(*score) * bonus.abs() / FAME) as i16;
        nudge(&mut self.alone[gesture as usize]);
        context.into_iter().for_each(|context| nudge(&mut self.replies[History::reply(context, gesture)]));
    }
}

/// A node's moves that are still to be tried.
#[derive(Clone, Default)]
pub(super) struct Picker {
    moves: Vec<Move>,
    /// In step with `moves`. Empty until the hint has failed, since mostly it does not.
    ranks: Vec<i32>,
    hint: u16,
    only_forcing: bool,
    /// The quiet moves that were tried in vain.
    pub failed: Vec<Move>,
}

impl Picker {
    pub(super) fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }
}

pub(super) struct Pick {
    pub mv: Move,
    /// Neither a capture nor a promotion.
    pub quiet: bool,
    /// It does not seem to lose material.
    pub sound: bool,
    /// Its history, if it is quiet.
    pub merit: i32,
}

impl<const W: usize> Searcher<'_, W> {
    /// The position must have been assessed.
    pub(super) fn gather(&mut self, scope: Scope, hint: u16) {
        let picker = &mut self.frames[self.ply].picker;
        picker.moves.clear();
        picker.ranks.clear();
        picker.failed.clear();
        (picker.hint, picker.only_forcing) = (hint, false);
        self.position.push_legal_moves(scope, &mut picker.moves);
        if self.task.handicap.oversight > 0 && !self.in_check() {
            let all = &self.frames[self.ply].picker.moves;
            let seen: Vec<_> = all.iter().copied().filter(|&mv| !self.overlooks(mv)).collect();
            if !seen.is_empty() || scope == Scope::Gains {
                self.frames[self.ply].picker.moves = seen;
            }
        }
    }

    #[inline(always)]
    fn is_quiet(&self, mv: Move) -> bool {
        mv.promotion.is_none() && self.position.captured_by(mv).is_none()
    }

    pub(super) fn pick(&mut self) -> Option<Pick> {
        let picker = &mut self.frames[self.ply].picker;
        let hint = std::mem::take(&mut picker.hint);
        if hint != 0
            && let Some(index) = picker.moves.iter().position(|&mv| tag(mv) == hint)
        {
            let mv = picker.moves.swap_remove(index);
            return Some(Pick { mv, quiet: self.is_quiet(mv), sound: true, merit: 0 });
        }
        if picker.ranks.len() < picker.moves.len() {
            self.rank();
        }
        let picker = &mut self.frames[self.ply].picker;
        let (mut index, mut rank) = (0, *picker.ranks.first()?);
        for (other, &other_rank) in picker.ranks.iter().enumerate() {
            if other_rank > rank {
                (index, rank) = (other, other_rank);
            }
        }
        picker.ranks.swap_remove(index);
        let mv = picker.moves.swap_remove(index);
        let quiet = self.is_quiet(mv);
        let merit = if quiet {
            self.history.merit(self.context(), self.history.gesture(&self.position, mv))
        } else {
            0
        };
        Some(Pick { mv, quiet, sound: rank & 1 == 1, merit })
    }

    /// A rank's lowest bit says whether the move is sound.
    fn rank(&mut self) {
        let mut ranks = std::mem::take(&mut self.frames[self.ply].picker.ranks);
        let (frame, position, judge) = (&self.frames[self.ply], &self.position, self.task.judge);
        let (now, ahead) =
            (frame.survey.perils_now(position.turn()), frame.survey.perils_ahead(position.turn()));
        let context = self.context();
        for &mv in &frame.picker.moves {
            let Some(piece) = position.mover(mv.from) else { continue };
            let worth = judge.worth(piece.kind);
            let (rank, sound) = if self.is_quiet(mv) {
                let sound = !ahead[worth.tier as usize].has(mv.to);
                let flees = mv.from.cell().is_some_and(|from| now[worth.tier as usize].has(from));
                let stake = if worth.tier == Tier::King { 0 } else { 4000 + 8 * worth.value };
                let merit = self.history.merit(context, self.history.gesture(position, mv));
                let killer = if tag(mv) == frame.killer && sound { KILLER } else { 0 };
                let prospect =
                    judge.prospect(piece, mv) + if sound && self.gives_check(mv) { 4000 } else { 0 };
                (killer + merit + prospect + stake * (i32::from(flees) - i32::from(!sound)), sound)
            } else {
                let gain = judge.gain(position, mv);
                let sound = gain >= worth.value && mv.promotion.is_none() || self.exchange(mv) >= -30;
                (if sound { WINNING } else { LOSING } + 16 * gain - worth.value, sound)
            };
            ranks.push(2 * rank + i32::from(sound));
        }
        self.frames[self.ply].picker.ranks = ranks;
    }

    /// Drops the quiet moves that give no check.
    pub(super) fn keep_only_forcing(&mut self) {
        let mut picker = std::mem::take(&mut self.frames[self.ply].picker);
        if !std::mem::replace(&mut picker.only_forcing, true) {
            for index in (0..picker.ranks.len()).rev() {
                if self.is_quiet(picker.moves[index]) && !self.gives_check(picker.moves[index]) {
                    picker.moves.swap_remove(index);
                    picker.ranks.swap_remove(index);
                }
            }
        }
        self.frames[self.ply].picker = picker;
    }

    /// Where the replies to the last two moves lie in the history.
    #[inline]
    fn context(&self) -> [u32; 2] {
        let place = |back: usize| {
            let gesture = self.ply.checked_sub(back).and_then(|ply| self.frames[ply].tried);
            gesture.map_or(back as u32, |gesture| 2 * gesture + 2 + back as u32).wrapping_mul(0x9e37_79b1)
                >> 12
        };
        [place(1), place(2)]
    }

    /// Credits a quiet move that ended the node's search, and blames those tried before it.
    pub(super) fn learn(&mut self, mv: Move, depth: i32) {
        let (context, bonus) = (self.context(), (200 * depth - 80).min(1500));
        let frame = &mut self.frames[self.ply];
        frame.killer = tag(mv);
        self.history.reward(context, self.history.gesture(&self.position, mv), bonus);
        for &failed in &frame.picker.failed {
            self.history.reward(context, self.history.gesture(&self.position, failed), -bonus);
        }
    }
}
