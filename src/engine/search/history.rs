//! What the search learns about quiet moves as it goes.

use super::Searcher;
use super::picker::tag;
use crate::rules::{Cell, Move, Player, Position, Variant};

/// The bound of each score.
const FAME: i32 = 8192;
const REPLIES: usize = 1 << 17;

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
    pub(super) fn merit(&self, context: [u32; 2], gesture: u32) -> i32 {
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

impl<const W: usize> Searcher<'_, W> {
    /// Where the replies to the last two moves lie in the history.
    #[inline]
    pub(super) fn context(&self) -> [u32; 2] {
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
