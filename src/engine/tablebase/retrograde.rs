//! Builds a table by retrograde analysis, which works backwards from the mates.
//!
//! 1. A first sweep over the table marks the legal positions.
//! 2. A second fills in what is known at once: the mates, and the results that a capture or a promotion
//!    decides. Those moves are *conversions*, and are looked up in the tables that they lead into.
//! 3. Then there is one pass for each distance to mate, which takes back one ply from the positions at that
//!    distance. A position is won if some move leads to a loss for the opponent. It is lost once every
//!    move leads to a win for the opponent.
//!
//! Whatever is undecided at the end is a draw. A *slot* is a position's index in the table.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use super::coverage::TablebaseError;
use super::dtm::DtmCode;
use super::endgame::{Endgame, KING_COUNT};
use super::endgame_rules::EndgameRules;
use super::table::{SubTable, Table};
use crate::rules::Variant;

/// The number of steps in which progress is reported.
pub(super) const PROGRESS_STEPS: usize = 1000;
/// The steps of progress that each of the two sweeps counts for.
const STEPS_PER_SWEEP: usize = PROGRESS_STEPS / 5;
/// The steps of progress that all the passes together count for.
const STEPS_FOR_PASSES: usize = PROGRESS_STEPS - 2 * STEPS_PER_SWEEP;

/// The number of slots between two reports of progress, and so between two looks at the stop flag.
const BATCH_SLOTS: usize = 1 << 14;

/// Builds the table of an ending whose pieces are from this variant.
///
/// `sub_tables` must hold every conversion of the ending. `progress` is called with the number of steps
/// that are done and their total.
pub(super) fn build_table(
    variant: &Variant,
    endgame: &Endgame,
    sub_tables: &[SubTable],
    stop: &AtomicBool,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Table, TablebaseError> {
    let rules = EndgameRules::new(variant, endgame, sub_tables);
    let mut builder = TableBuilder {
        rules: &rules,
        slots: vec![DtmCode::ILLEGAL.byte; rules.index.slot_count()],
        longest_mate: DtmCode::DRAW,
        legal_count: 0,
        settled_count: 0,
        stop,
        progress,
    };

    builder.mark_legal_positions()?;
    builder.set_initial_codes()?;
    // Bare kings are a draw by rule.
    if endgame.pieces.len() > KING_COUNT {
        builder.run_passes()?;
    }

    let slots = builder.slots;
    Ok(Table { index: rules.index, slots })
}

/// A table while it is being built.
struct TableBuilder<'a> {
    rules: &'a EndgameRules<'a>,
    /// The byte of a [`DtmCode`] for each slot. A position that is undecided has the code of a draw.
    slots: Vec<u8>,
    /// The greatest code of a win or a loss so far. The passes go on until they have dealt with it.
    longest_mate: DtmCode,
    /// The number of legal positions.
    legal_count: usize,
    /// The number of positions that a pass has taken moves back from. It only measures progress.
    settled_count: usize,
    stop: &'a AtomicBool,
    progress: &'a mut dyn FnMut(usize, usize),
}

impl TableBuilder<'_> {
    /// The first sweep: marks every legal position as undecided.
    fn mark_legal_positions(&mut self) -> Result<(), TablebaseError> {
        let slot_count = self.slots.len();
        for batch in batches(slot_count) {
            self.report(share_of(STEPS_PER_SWEEP, batch.start, slot_count))?;
            for slot in batch {
                if self.rules.is_legal(slot) {
                    self.slots[slot] = DtmCode::DRAW.byte;
                    self.legal_count += 1;
                }
            }
        }
        Ok(())
    }

    /// The second sweep: gives every legal position the code that can be known before any pass.
    fn set_initial_codes(&mut self) -> Result<(), TablebaseError> {
        let slot_count = self.slots.len();
        for batch in batches(slot_count) {
            self.report(STEPS_PER_SWEEP + share_of(STEPS_PER_SWEEP, batch.start, slot_count))?;
            for slot in batch {
                if self.code(slot) != DtmCode::ILLEGAL {
                    self.set_code(slot, self.initial_code(slot));
                }
            }
        }
        Ok(())
    }

    /// Returns what is known of a legal position without the results of its quiet moves. A win by a
    /// conversion may later give way to a quicker one.
    fn initial_code(&self, slot: usize) -> DtmCode {
        let position = self.rules.index.position(slot);
        let best_conversion = self.rules.best_conversion(position);
        if let Some(code) = best_conversion
            && code.is_win()
        {
            return code;
        }

        // A test that nothing passes holds for all the moves only if there are none.
        let has_quiet_move = !self.rules.all_quiet_moves_lead_to(&self.slots, position, |_| false);
        if has_quiet_move {
            return DtmCode::DRAW;
        }
        if let Some(code) = best_conversion {
            return code;
        }

        // There is no move at all, so this is mate or stalemate.
        if self.rules.is_in_check(position.turn, &position.cells) { DtmCode::MATED } else { DtmCode::DRAW }
    }

    /// Runs one pass for each distance to mate, from the mates upwards. Losses and wins alternate.
    fn run_passes(&mut self) -> Result<(), TablebaseError> {
        // Many wins lead back to the same position. It is only noted here, and then examined once a pass.
        let mut may_be_lost = vec![false; self.slots.len()];

        let mut current = DtmCode::MATED;
        while current <= self.longest_mate {
            if self.longest_mate > DtmCode::LONGEST_MATE {
                return Err(TablebaseError::MateTooLong);
            }
            if current.is_win() {
                self.note_predecessors_of_wins(current, &mut may_be_lost)?;
                self.mark_losses(current, &mut may_be_lost)?;
            } else {
                self.mark_wins(current)?;
            }
            current = current.one_ply_earlier();
        }
        Ok(())
    }

    /// Marks as won every position with a move into one whose code is `loss`, unless it is decided already.
    /// Only a slower win is replaced.
    fn mark_wins(&mut self, loss: DtmCode) -> Result<(), TablebaseError> {
        let rules = self.rules;
        let win = loss.one_ply_earlier();

        for mut batch in batches(self.slots.len()) {
            self.report_pass()?;
            while let Some(slot) = take_next_match(&self.slots, &mut batch, loss.byte) {
                self.settled_count += 1;
                rules.for_each_predecessor(slot, |predecessor| {
                    let known = self.code(predecessor);
                    let is_slower_win = known.is_win() && known > win;
                    if known == DtmCode::DRAW || is_slower_win {
                        self.set_code(predecessor, win);
                    }
                });
            }
        }
        Ok(())
    }

    /// Sets `may_be_lost` for every position with a move into one whose code is `win`.
    fn note_predecessors_of_wins(
        &mut self,
        win: DtmCode,
        may_be_lost: &mut [bool],
    ) -> Result<(), TablebaseError> {
        for mut batch in batches(self.slots.len()) {
            self.report_pass()?;
            while let Some(slot) = take_next_match(&self.slots, &mut batch, win.byte) {
                self.settled_count += 1;
                self.rules.for_each_predecessor(slot, |predecessor| may_be_lost[predecessor] = true);
            }
        }
        Ok(())
    }

    /// Marks as lost those of the noted positions in which every move loses, now that all the wins up to
    /// `latest_win` are final. It clears the notes.
    fn mark_losses(&mut self, latest_win: DtmCode, may_be_lost: &mut [bool]) -> Result<(), TablebaseError> {
        let noted = true;
        for mut batch in batches(self.slots.len()) {
            self.report_pass()?;
            while let Some(slot) = take_next_match(may_be_lost, &mut batch, noted) {
                may_be_lost[slot] = false;
                if self.code(slot) == DtmCode::DRAW
                    && let Some(loss) = self.code_if_lost(slot, latest_win)
                {
                    self.set_code(slot, loss);
                }
            }
        }
        Ok(())
    }

    /// Returns the code of an undecided position if every move loses, given that the wins up to
    /// `latest_win` are final.
    fn code_if_lost(&self, slot: usize, latest_win: DtmCode) -> Option<DtmCode> {
        let position = self.rules.index.position(slot);
        let is_final_win = |code: DtmCode| code.is_win() && code <= latest_win;
        if !self.rules.all_quiet_moves_lead_to(&self.slots, position, is_final_win) {
            return None;
        }

        // No conversion wins, or the position would not be undecided. But one may draw, or lose more slowly.
        let loss_by_quiet_move = latest_win.one_ply_earlier();
        match self.rules.best_conversion(position) {
            None => Some(loss_by_quiet_move),
            Some(DtmCode::DRAW) => None,
            Some(loss_by_conversion) => Some(loss_by_conversion.max(loss_by_quiet_move)),
        }
    }

    /// Returns the code that a slot has so far.
    #[inline(always)]
    fn code(&self, slot: usize) -> DtmCode {
        DtmCode { byte: self.slots[slot] }
    }

    /// Stores the code of a legal position, and keeps `longest_mate` up to date.
    #[inline(always)]
    fn set_code(&mut self, slot: usize, code: DtmCode) {
        self.slots[slot] = code.byte;
        self.longest_mate = self.longest_mate.max(code);
    }

    /// Reports the progress of the passes, by the share of the legal positions that they have settled.
    fn report_pass(&mut self) -> Result<(), TablebaseError> {
        let steps_of_sweeps = 2 * STEPS_PER_SWEEP;
        self.report(steps_of_sweeps + share_of(STEPS_FOR_PASSES, self.settled_count, self.legal_count))
    }

    /// Reports that this many steps are done, and fails if the caller has asked to stop.
    fn report(&mut self, steps_done: usize) -> Result<(), TablebaseError> {
        (self.progress)(steps_done, PROGRESS_STEPS);
        if self.stop.load(Ordering::Relaxed) {
            return Err(TablebaseError::Stopped);
        }
        Ok(())
    }
}

/// Divides the slots of a table into ranges of at most [`BATCH_SLOTS`].
fn batches(slot_count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..slot_count).step_by(BATCH_SLOTS).map(move |start| start..slot_count.min(start + BATCH_SLOTS))
}

/// Returns the first index within `range` at which `items` holds `wanted`, and moves the start of the range
/// past it. The items may change between two calls.
#[inline(always)]
fn take_next_match<T: Copy + PartialEq>(items: &[T], range: &mut Range<usize>, wanted: T) -> Option<usize> {
    let offset = items[range.clone()].iter().position(|&item| item == wanted)?;
    let index = range.start + offset;
    range.start = index + 1;
    Some(index)
}

/// Returns the part of `steps` that stands for `done` out of `total`, rounded down.
fn share_of(steps: usize, done: usize, total: usize) -> usize {
    // The product may not fit in 32 bits.
    (steps as u64 * done as u64 / total.max(1) as u64) as usize
}
