//! Playing out the captures at the horizon, so that no position is judged in mid-exchange.

use super::{INFINITE, Searcher, is_mate};
use crate::engine::eval::LIMIT;
use crate::rules::Scope;

/// What a capture may bring besides its material.
const BONUS: i32 = 150;
/// From this many plies beyond the horizon, only the piece that has just moved may be taken.
const FREE_FOR_ALL: i32 = 4;

impl<const W: usize> Searcher<'_, W> {
    /// `beyond` counts the plies since the horizon.
    pub(super) fn quiesce(&mut self, beyond: i32, mut alpha: i32, beta: i32) -> i32 {
        if let Some(score) = self.enter() {
            return score;
        }
        let (window, known) = ((alpha, beta), self.recall());
        if let Some(entry) = known.filter(|entry| beta - alpha == 1 && entry.settles(alpha, beta)) {
            return entry.score;
        }
        let eval = self.assess();
        let in_check = self.in_check();
        let spent = beyond >= self.task.handicap.exchanges;
        // Stalemate is worth a look only where it is likely.
        let stuck = if in_check { spent } else { self.is_hard_pressed() };
        if stuck && self.position.count_moves() == 0 {
            return self.without_moves();
        }
        if spent || !in_check && eval >= beta {
            return eval;
        }
        let (mut best, mut best_score) = (None, if in_check { -INFINITE } else { eval });
        if !in_check && self.leads_rival() {
            best_score = self.after(None, window, |next, alpha, beta| next.quiesce(beyond, alpha, beta));
        }
        alpha = alpha.max(best_score);
        self.gather(if in_check { Scope::All } else { Scope::Gains }, known.map_or(0, |entry| entry.tag));
        if self.frames[self.ply].picker.is_empty() && in_check {
            return self.without_moves();
        }
        let last = self.frames[self.ply - 1].tried.map(|gesture| self.history.target(gesture));
        while alpha < beta
            && let Some(pick) = self.pick()
        {
            if best_score >= -LIMIT {
                if pick.quiet || !pick.sound {
                    break;
                }
                let gain = self.task.judge.gain(&self.position, pick.mv);
                let idle =
                    beyond >= FREE_FOR_ALL && last != Some(pick.mv.to) || !self.hurts_other_side(pick.mv);
                if !in_check
                    && (idle || eval + gain + BONUS <= alpha && !is_mate(alpha) && !self.gives_check(pick.mv))
                {
                    continue;
                }
            }
            let score = self.after(Some(pick.mv), (alpha, beta), |next, alpha, beta| {
                next.quiesce(beyond + 1, alpha, beta)
            });
            best_score = best_score.max(score);
            if score > alpha {
                (best, alpha) = (Some(pick.mv), score);
            }
        }
        if !self.halted {
            self.remember(best, best_score, 0, window);
        }
        best_score
    }
}
