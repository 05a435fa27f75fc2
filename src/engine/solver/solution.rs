//! The play after the keys, written out as a tree.

use std::cmp::Reverse;

use super::ProblemKind;
use super::search::{Search, Stoppable};
use crate::rules::Move;

/// A cooked problem can have millions of lines, which nobody would read.
const MAX_LINES: usize = 20_000;

/// A move and what follows it. The starter's moves and the other side's replies alternate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SolutionLine {
    pub mv: Move,
    /// The moves that the starter still needs, counting this one if it is his.
    pub mate_in: u32,
    /// The move gives mate. If it does not and nothing follows, the line was cut short.
    pub mates: bool,
    /// After the starter's move: every defence, the longest first. After a defence: his quickest
    /// continuations, so that more than one is a dual. In a helpmate: every move that works.
    pub next: Vec<SolutionLine>,
}

impl SolutionLine {
    fn is_complete(&self) -> bool {
        self.mates || !self.next.is_empty() && self.next.iter().all(SolutionLine::is_complete)
    }
}

impl Search<'_> {
    pub(super) fn line(&mut self, mv: Move, mate_in: u32) -> SolutionLine {
        SolutionLine { mv, mate_in, mates: self.after(mv, |search| search.is_mate()), next: Vec::new() }
    }

    /// Fills in the play after each key, and says whether there was room for all of it.
    pub(super) fn write_out(&mut self, keys: &mut [SolutionLine], moves: u32) -> Stoppable<bool> {
        let mut room = MAX_LINES;
        for key in keys.iter_mut() {
            // One ply at a time, so that the ends of lines are lost rather than whole defences.
            for _ in 1..2 * moves {
                self.grow(key, 2 * moves - 1, &mut room)?;
            }
        }
        Ok(keys.iter().all(SolutionLine::is_complete))
    }

    /// Adds a ply to the ends of a line. The stipulation allows `plies` more after its first move.
    fn grow(&mut self, line: &mut SolutionLine, plies: u32, room: &mut usize) -> Stoppable<()> {
        if line.mates || *room == 0 {
            return Ok(());
        }
        self.after(line.mv, |search| {
            if !line.next.is_empty() {
                return line.next.iter_mut().try_for_each(|next| search.grow(next, plies - 1, room));
            }
            let moves = plies / 2;
            let found = match (plies % 2 == 1, search.kind) {
                (true, _) => search.replies(moves)?,
                (false, ProblemKind::Helpmate) => search.continuations(moves)?,
                (false, _) => search.continuations(line.mate_in)?,
            };
            *room = room.saturating_sub(found.len());
            line.next = found.into_iter().map(|(mv, length)| search.line(mv, length)).collect();
            line.next.sort_by_key(|next| Reverse(next.mate_in));
            Ok(())
        })
    }

    /// The replies after which the starter succeeds within `moves`, each with the fewest he needs.
    fn replies(&mut self, moves: u32) -> Stoppable<Vec<(Move, u32)>> {
        let mut found = Vec::new();
        for reply in self.position.legal_moves() {
            found.extend(self.length_after(reply, moves)?.map(|length| (reply, length)));
        }
        Ok(found)
    }
}
