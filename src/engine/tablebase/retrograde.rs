//! Retrograde analysis. Starting from the mates, each pass takes one move back: a position is won
//! if some move leads to a loss, and lost once every move leads to a win.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::blocker_table::{BlockerTable, members};
use super::endgame::{Bitboard, Cells, Conversion, Endgame};
use super::index::Index;
use super::value::DtmCode;
use super::{Tablebase, TablebaseError};
use crate::rules::Variant;

/// The scale of progress. The two opening sweeps take a fifth of it each.
pub(super) const STEPS: usize = 1000;
const SWEEP_STEPS: usize = STEPS / 5;

/// Slots between two looks at the stop flag.
const BATCH: usize = 1 << 14;

struct Mover {
    man: usize,
    moves: BlockerTable,
    unmoves: BlockerTable,
    captures: BlockerTable,
    promotes_on: Bitboard,
}

/// The rules of an ending, on positions that are slots of its table.
struct Retrograde<'a> {
    index: Index,
    men: usize,
    /// By side.
    movers: [Vec<Mover>; 2],
    conversions: &'a [(Conversion, Arc<Tablebase>)],
}

pub(super) fn analyse(
    variant: &Variant,
    endgame: &Endgame,
    conversions: &[(Conversion, Arc<Tablebase>)],
    stop: &AtomicBool,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Tablebase, TablebaseError> {
    let retro = Retrograde::new(variant, endgame, conversions);
    let len = retro.index.len();
    let batches = || (0..len).step_by(BATCH).map(|start| start..len.min(start + BATCH));
    let mut report = |steps: usize| {
        progress(steps, STEPS);
        if stop.load(Ordering::Relaxed) { Err(TablebaseError::Stopped) } else { Ok(()) }
    };
    let share =
        |steps: usize, done: usize, of: usize| (steps as u64 * done as u64 / of.max(1) as u64) as usize;

    let mut values = vec![DtmCode::ILLEGAL.0; len];
    let mut legal = 0;
    for batch in batches() {
        report(share(SWEEP_STEPS, batch.start, len))?;
        for slot in batch.filter(|&slot| retro.is_legal(slot)) {
            values[slot] = DtmCode::DRAW.0;
            legal += 1;
        }
    }
    let mut longest = DtmCode::DRAW;
    for batch in batches() {
        report(SWEEP_STEPS + share(SWEEP_STEPS, batch.start, len))?;
        for slot in batch {
            if values[slot] != DtmCode::ILLEGAL.0 {
                let value = retro.first_value(&values, slot);
                values[slot] = value.0;
                longest = longest.max(value);
            }
        }
    }

    // Many wins lead back to one position, so it is noted here and examined only once a pass.
    let mut suspects = vec![false; len];
    let (mut level, mut settled) = (DtmCode::MATED, 0);
    // Bare kings are a draw by rule.
    while level <= longest && retro.men > 2 {
        if longest > DtmCode::LIMIT {
            return Err(TablebaseError::TooLong);
        }
        let steps = |settled| 2 * SWEEP_STEPS + share(STEPS - 2 * SWEEP_STEPS, settled, legal);
        let next = level.before();
        for batch in batches() {
            report(steps(settled))?;
            let mut slot = batch.start;
            while let Some(skipped) = values[slot..batch.end].iter().position(|&value| value == level.0) {
                slot += skipped;
                settled += 1;
                if level.is_win() {
                    retro.each_earlier(slot, |earlier| suspects[earlier] = true);
                } else {
                    retro.each_earlier(slot, |earlier| {
                        let known = DtmCode(values[earlier]);
                        if known.0 == DtmCode::DRAW.0 || known.is_win() && known.0 > next.0 {
                            values[earlier] = next.0;
                            longest = longest.max(next);
                        }
                    });
                }
                slot += 1;
            }
        }
        for batch in batches().filter(|_| level.is_win()) {
            report(steps(settled))?;
            let mut slot = batch.start;
            while let Some(skipped) = suspects[slot..batch.end].iter().position(|&suspect| suspect) {
                slot += skipped;
                suspects[slot] = false;
                if values[slot] == DtmCode::DRAW.0
                    && let Some(loss) = retro.loss(&values, slot, level)
                {
                    values[slot] = loss.0;
                    longest = longest.max(loss);
                }
            }
        }
        level = next;
    }
    Ok(Tablebase { index: retro.index, values })
}

impl<'a> Retrograde<'a> {
    fn new(
        variant: &Variant,
        endgame: &Endgame,
        conversions: &'a [(Conversion, Arc<Tablebase>)],
    ) -> Retrograde<'a> {
        let mut movers = [Vec::new(), Vec::new()];
        for (index, (side, man)) in endgame.men.iter().enumerate() {
            let (piece, cells, men) = (man.piece_in(variant), endgame.cell_count(), endgame.men.len());
            let moves =
                BlockerTable::new(cells, men, |from, occupied| variant.quiet_moves(piece, from, occupied));
            movers[*side].push(Mover {
                man: index,
                unmoves: moves.reversed(),
                moves,
                captures: BlockerTable::new(cells, men, |from, occupied| {
                    variant.attacks(piece, from, occupied)
                }),
                promotes_on: man.promotes_on,
            });
        }
        Retrograde { index: Index::new(endgame), men: endgame.men.len(), movers, conversions }
    }

    fn is_legal(&self, slot: usize) -> bool {
        let (cells, turn) = self.index.position(slot);
        let mut taken: Bitboard = 0;
        for movers in &self.movers {
            for mover in movers {
                let cell = 1 << cells[mover.man];
                if (taken | mover.promotes_on) & cell != 0 {
                    return false;
                }
                taken |= cell;
            }
        }
        !self.gives_check(turn, &cells)
    }

    #[inline(always)]
    fn gives_check(&self, side: usize, cells: &Cells) -> bool {
        self.movers[side]
            .iter()
            .any(|mover| mover.captures.attacks_cell(cells[mover.man], cells[1 - side], cells))
    }

    /// What can be said before any pass. A win by capture or promotion may yet give way to a quicker one.
    fn first_value(&self, values: &[u8], slot: usize) -> DtmCode {
        let (cells, turn) = self.index.position(slot);
        match self.best_conversion(cells, turn) {
            Some(converted) if converted.is_win() => converted,
            _ if !self.every_move(values, cells, turn, |_| false) => DtmCode::DRAW,
            Some(converted) => converted,
            None if self.gives_check(1 - turn, &cells) => DtmCode::MATED,
            None => DtmCode::DRAW,
        }
    }

    /// The position's value if it is lost, when all wins up to `level` are known.
    fn loss(&self, values: &[u8], slot: usize, level: DtmCode) -> Option<DtmCode> {
        let (cells, turn) = self.index.position(slot);
        if !self.every_move(values, cells, turn, |value| value.is_win() && value.0 <= level.0) {
            return None;
        }
        match self.best_conversion(cells, turn) {
            Some(DtmCode::DRAW) => None,
            converted => converted.max(Some(level.before())),
        }
    }

    /// Whether every legal move that stays within the table leads to a value that passes the test.
    #[inline(always)]
    fn every_move(&self, values: &[u8], cells: Cells, turn: usize, test: impl Fn(DtmCode) -> bool) -> bool {
        for mover in &self.movers[turn] {
            let mut next = cells;
            for to in members(mover.moves.empty_targets(cells[mover.man], &cells) & !mover.promotes_on) {
                next[mover.man] = to;
                let value = values[self.index.slot(next, 1 - turn)];
                if value != DtmCode::ILLEGAL.0 && !test(DtmCode(value)) {
                    return false;
                }
            }
        }
        true
    }

    /// The value of the best legal capture or promotion.
    fn best_conversion(&self, cells: Cells, turn: usize) -> Option<DtmCode> {
        let mut best: Option<DtmCode> = None;
        for (conversion, table) in self.conversions {
            let mut consider = |man: usize, to: usize| {
                let mut next = cells;
                next[man] = to;
                let slot =
                    table.index.slot(conversion.arranged.sort(next), conversion.arranged.side(1 - turn));
                let value = DtmCode(table.values[slot]);
                if value != DtmCode::ILLEGAL && best.is_none_or(|best| best.rank() < value.before().rank()) {
                    best = Some(value.before());
                }
            };
            let movers = &self.movers[turn];
            match movers.iter().find(|mover| mover.man == conversion.man) {
                // A pawn faces a lone king, so it never promotes by capturing.
                Some(pawn) if conversion.promotes => {
                    let targets = pawn.moves.empty_targets(cells[pawn.man], &cells) & pawn.promotes_on;
                    members(targets).for_each(|to| consider(pawn.man, to));
                }
                None if !conversion.promotes => {
                    for mover in movers {
                        if mover.captures.attacks_cell(cells[mover.man], cells[conversion.man], &cells) {
                            consider(mover.man, cells[conversion.man]);
                        }
                    }
                }
                _ => {}
            }
        }
        best
    }

    /// Visits the slots, legal or not, from which one move leads here.
    #[inline(always)]
    fn each_earlier(&self, slot: usize, mut visit: impl FnMut(usize)) {
        let (cells, turn) = self.index.position(slot);
        for mover in &self.movers[1 - turn] {
            let origins = members(mover.unmoves.empty_targets(cells[mover.man], &cells));
            let mut earlier = cells;
            if mover.man < 2 {
                for from in origins {
                    earlier[mover.man] = from;
                    self.index.each_slot(earlier, 1 - turn, &mut visit);
                }
            } else {
                // The kings stay, so the position's mirror images in this slice look after their own.
                earlier[mover.man] = 0;
                let (first, stride) = (self.index.slot(earlier, 1 - turn), self.index.stride(mover.man));
                for from in origins {
                    visit(first + from * stride);
                }
            }
        }
    }
}
