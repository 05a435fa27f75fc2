//! Trying the likeliest moves first. Most nodes end after one or two, so moves are ranked in stages.

use std::collections::BinaryHeap;

use super::Searcher;
use crate::engine::eval::Tier;
use crate::rules::{CellSet, Move, Origin, Piece, Scope};

// The bands that moves are sorted into. Quiet moves lie around 0.
const WINNING: i32 = 1 << 22;
const KILLER: i32 = 1 << 20;
const LOSING: i32 = -(1 << 22);
/// For a safe check, and the least for saving or hanging a piece, on the scale of the history.
const URGENT: i32 = 4000;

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

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Hint,
    Gains,
    Rest,
}

/// A node's moves that are still to be tried.
#[derive(Clone, Default)]
pub(super) struct Picker {
    stage: Stage,
    hint: u16,
    /// Not yet ranked.
    waiting: Vec<Move>,
    ranked: Vec<Pick>,
    /// Those not yet taken: the rank, and the index in `ranked`.
    ranks: BinaryHeap<(i32, u32)>,
    /// Leaves out the quiet moves that give no check.
    pub only_forcing: bool,
    /// The quiet moves that were tried in vain.
    pub failed: Vec<Move>,
}

#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub mv: Move,
    /// Neither a capture nor a promotion.
    pub quiet: bool,
    /// It does not seem to lose material.
    pub sound: bool,
    /// Known for quiet moves only, like the merit.
    pub checks: bool,
    /// What the history says of it.
    pub merit: i32,
}

impl Picker {
    /// Meaningful only before the first pick.
    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    #[inline(always)]
    fn add(&mut self, pick: Pick, rank: i32) {
        self.ranks.push((rank, self.ranked.len() as u32));
        self.ranked.push(pick);
    }

    #[inline(always)]
    fn take_above(&mut self, least: i32) -> Option<Pick> {
        self.ranks.peek().filter(|&&(rank, _)| rank > least)?;
        self.ranks.pop().map(|(_, index)| self.ranked[index as usize])
    }

    /// Drops the quiet moves that give no check.
    pub(super) fn keep_only_forcing(&mut self) {
        self.only_forcing = true;
        let forces = |pick: &Pick| !pick.quiet || pick.checks;
        self.ranks.retain(|&(_, index)| forces(&self.ranked[index as usize]));
    }
}

impl<const W: usize> Searcher<'_, W> {
    /// The position must have been assessed. The move with the tag `hint` will come first.
    pub(super) fn gather(&mut self, scope: Scope, hint: u16) {
        let picker = &mut self.frames[self.ply].picker;
        picker.waiting.clear();
        picker.ranked.clear();
        picker.ranks.clear();
        picker.failed.clear();
        (picker.stage, picker.hint, picker.only_forcing) = (Stage::Hint, hint, false);
        self.position.push_legal_moves(scope, &mut picker.waiting);
        if self.task.handicap.oversight > 0 && !self.in_check() {
            let all = &self.frames[self.ply].picker.waiting;
            let seen: Vec<_> = all.iter().copied().filter(|&mv| !self.overlooks(mv)).collect();
            if !seen.is_empty() || scope == Scope::Gains {
                self.frames[self.ply].picker.waiting = seen;
            }
        }
    }

    #[inline(always)]
    fn is_quiet(&self, mv: Move) -> bool {
        mv.promotion.is_none() && self.position.captured_by(mv).is_none()
    }

    pub(super) fn pick(&mut self) -> Option<Pick> {
        loop {
            let picker = &mut self.frames[self.ply].picker;
            match picker.stage {
                Stage::Hint => {
                    let hint = std::mem::take(&mut picker.hint);
                    if hint != 0
                        && let Some(index) = picker.waiting.iter().position(|&mv| tag(mv) == hint)
                    {
                        let mv = picker.waiting.swap_remove(index);
                        let quiet = self.is_quiet(mv);
                        return Some(Pick {
                            mv,
                            quiet,
                            sound: true,
                            checks: quiet && self.gives_check(mv),
                            merit: 0,
                        });
                    }
                    self.advance(Stage::Gains, Self::rank_gains);
                }
                Stage::Gains => match picker.take_above(0) {
                    None if !picker.waiting.is_empty() => self.advance(Stage::Rest, Self::rank_quiet),
                    None => picker.stage = Stage::Rest,
                    winning => return winning,
                },
                Stage::Rest => return picker.take_above(i32::MIN),
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, stage: Stage, rank: impl FnOnce(&Self, &mut Picker)) {
        let mut picker = std::mem::take(&mut self.frames[self.ply].picker);
        rank(self, &mut picker);
        picker.stage = stage;
        self.frames[self.ply].picker = picker;
    }

    fn rank_gains(&self, picker: &mut Picker) {
        let (position, judge) = (&self.position, self.task.judge);
        for index in (0..picker.waiting.len()).rev() {
            if self.is_quiet(picker.waiting[index]) {
                continue;
            }
            let mv = picker.waiting.swap_remove(index);
            let (gain, stake) = (
                judge.gain(position, mv),
                position.mover(mv.from).map_or(0, |piece| judge.worth(piece.kind).value),
            );
            let sound = gain >= stake && mv.promotion.is_none() || self.exchange(mv) >= -stake / 8;
            let pick = Pick { mv, quiet: false, sound, checks: false, merit: 0 };
            picker.add(pick, if sound { WINNING } else { LOSING } + 16 * gain - stake);
        }
    }

    fn rank_quiet(&self, picker: &mut Picker) {
        let (frame, position, judge) = (&self.frames[self.ply], &self.position, self.task.judge);
        let (now, ahead) =
            (frame.survey.perils_now(position.turn()), frame.survey.perils_ahead(position.turn()));
        let (context, waiting) = (self.context(), std::mem::take(&mut picker.waiting));
        for moves in waiting.chunk_by(|a, b| a.from == b.from) {
            let (from, Some(piece)) = (moves[0].from.cell(), position.mover(moves[0].from)) else { continue };
            let worth = judge.worth(piece.kind);
            let stake = if worth.tier == Tier::King { 0 } else { URGENT + 8 * worth.value };
            let rescue = if from.is_some_and(|from| now[worth.tier as usize].has(from)) { stake } else { 0 };
            let checking = if from.is_some() { self.checking_cells(piece) } else { CellSet::EMPTY };
            for &mv in moves {
                let checks = checking.has(mv.to) || worth.tier == Tier::Pawn && self.gives_check(mv);
                if picker.only_forcing && !checks {
                    continue;
                }
                let sound = !ahead[worth.tier as usize].has(mv.to);
                let merit = self.history.merit(context, self.history.gesture(position, mv));
                let bonus = match sound {
                    false => -stake,
                    true if tag(mv) == frame.killer => KILLER,
                    true => URGENT * i32::from(checks),
                };
                picker.add(
                    Pick { mv, quiet: true, sound, checks, merit },
                    bonus + merit + rescue + judge.prospect(piece, mv),
                );
            }
        }
        picker.waiting = waiting;
    }

    /// Where an officer would give check, supposing that it moves the same way back.
    #[inline(always)]
    fn checking_cells(&self, piece: Piece) -> CellSet<W> {
        let mut cells = CellSet::EMPTY;
        if matches!(self.task.judge.worth(piece.kind).tier, Tier::Light | Tier::Heavy) {
            for king in self.targets().into_iter().flatten() {
                cells |= self.position.variant().attacks(piece, king, &self.position.occupied());
            }
        }
        cells
    }
}
