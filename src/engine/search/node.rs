//! The main search, and what it dares to leave out.

use super::picker::Pick;
use super::{INFINITE, MATE, Searcher, is_mate};
use crate::engine::eval::{LIMIT, Tier};
use crate::rules::{Move, Piece, Scope};

/// How many plies less a late quiet move gets.
pub(super) fn reduction(depth: i32, index: usize) -> i32 {
    // In sixteenths, and without floats so that every machine searches the same tree.
    let log = |value: u32| (16 * value.ilog2() + (value << 4 >> value.ilog2() & 15)) as i32;
    (900 + log(depth.max(1) as u32) * log(index as u32 + 1)) / 1150
}

impl<const W: usize> Searcher<'_, W> {
    /// The score for the side on move. Outside the window it is only a bound.
    pub(super) fn search(&mut self, depth: i32, alpha: i32, beta: i32) -> i32 {
        if depth <= 0 {
            return self.quiesce(0, alpha, beta);
        }
        if let Some(score) = self.enter() {
            return score;
        }
        if self.follows_rival() {
            return self.follow(depth, alpha, beta);
        }
        let (scout, soonest) = (beta - alpha == 1, MATE - self.ply as i32);
        let (alpha, beta) = (alpha.max(-soonest), beta.min(soonest - 1));
        if alpha >= beta {
            return alpha;
        }
        let known = self.recall();
        if let Some(entry) = known.filter(|entry| scout && entry.depth >= depth && entry.settles(alpha, beta))
        {
            return entry.score;
        }
        let eval = self.assess();
        let hope = known
            .filter(|entry| !is_mate(entry.score) && entry.settles(eval, eval))
            .map_or(eval, |entry| entry.score);
        if scout
            && !self.in_check()
            && !is_mate(beta)
            && let Some(score) = self.shortcut(depth, hope, beta)
        {
            return score;
        }
        let hint = known.map_or(0, |entry| entry.tag);
        // With no move to try first, a shallower search is the cheapest way to get one.
        let depth = depth - i32::from(hint == 0 && depth >= 4);
        self.gather(Scope::All, hint);
        if self.frames[self.ply].picker.is_empty() {
            return self.without_moves();
        }
        let (best, score) = self.try_moves(depth, alpha, beta);
        if !self.halted {
            self.remember(best, score, depth, (alpha, beta));
        }
        score
    }

    /// A score of at least `beta`, if the side on move is so far ahead that it need not try.
    fn shortcut(&mut self, depth: i32, hope: i32, beta: i32) -> Option<i32> {
        if hope < beta || self.is_hard_pressed() {
            return None;
        }
        if depth <= 5 && hope - 100 * depth >= beta {
            return Some((hope + beta) / 2);
        }
        if depth < 2 || self.frames[self.ply - 1].tried.is_none() || self.leads_rival() {
            return None;
        }
        let rest = depth - 4 - depth / 4 - ((hope - beta) / 200).min(2);
        let score = self.after(None, (beta - 1, beta), |next, alpha, beta| {
            if rest > 0 { next.search(rest, alpha, beta) } else { next.quiesce(0, alpha, beta) }
        });
        (score >= beta).then_some(if is_mate(score) { beta } else { score })
    }

    /// Without officers, having to move may be the very trouble.
    pub(super) fn is_hard_pressed(&self) -> bool {
        !self.frames[self.ply].survey.has_officers(self.position.turn())
    }

    fn try_moves(&mut self, depth: i32, mut alpha: i32, beta: i32) -> (Option<Move>, i32) {
        let (eval, in_check, scout) = (self.frames[self.ply].eval, self.in_check(), beta - alpha == 1);
        let round = self.task.rivals as usize + 1;
        let improving = self.ply < round || eval > self.frames[self.ply - round].eval;
        let patience = ((4 + 2 * depth * depth) >> i32::from(!improving)) as usize;
        let (mut best, mut best_score) = (None, -INFINITE);
        if self.leads_rival() && !in_check {
            best_score = self.after(None, (alpha, beta), |next, alpha, beta| next.search(depth, alpha, beta));
            alpha = alpha.max(best_score);
        }
        let (mut tried, ceiling) = (0, eval + 80 + 90 * depth);
        // So far behind that no quiet move can help, unless it checks.
        if scout && !in_check && depth <= 5 && ceiling <= alpha && !is_mate(alpha) {
            self.frames[self.ply].picker.only_forcing = true;
            best_score = best_score.max(ceiling);
        }
        while alpha < beta
            && let Some(Pick { mv, quiet, sound, checks, merit }) = self.pick()
        {
            if best_score >= -LIMIT && !in_check {
                if quiet && !checks && tried >= patience {
                    self.frames[self.ply].picker.keep_only_forcing();
                    continue;
                }
                if !sound && depth <= 4 && self.exchange(mv) < -120 * (depth - i32::from(quiet)) {
                    continue;
                }
            }
            let mut less = 0;
            if depth >= 2 && tried >= 2 && (quiet || !sound) {
                less = reduction(depth, tried) + i32::from(!improving) + i32::from(!sound)
                    - i32::from(!scout)
                    - i32::from(checks || in_check)
                    - merit / 6000;
            }
            let score = self.try_move(
                mv,
                depth,
                less.clamp(0, (depth - 2).max(0)),
                best_score == -INFINITE,
                alpha,
                beta,
            );
            if self.halted {
                break;
            }
            tried += 1;
            best_score = best_score.max(score);
            if score > alpha {
                (best, alpha) = (Some(mv), score);
                if !scout {
                    self.extend_line(mv);
                }
            }
            if quiet && alpha >= beta {
                self.learn(mv, depth);
            } else if quiet {
                self.frames[self.ply].picker.failed.push(mv);
            }
        }
        (best, best_score)
    }

    /// Any move but the first is only asked whether it beats `alpha`, and in full only if it does.
    pub(super) fn try_move(
        &mut self,
        mv: Move,
        depth: i32,
        less: i32,
        first: bool,
        alpha: i32,
        beta: i32,
    ) -> i32 {
        let hero_moved = self.hero_moves();
        self.after(Some(mv), (alpha, beta), |next, low, high| {
            if first {
                return next.search(depth - 1, low, high);
            }
            let same_side = next.hero_moves() == hero_moved;
            let (scout, sign) = if same_side { (low, 1) } else { (high - 1, -1) };
            let mut score = next.search(depth - 1 - less, scout, scout + 1);
            if less > 0 && sign * score > alpha {
                score = next.search(depth - 1, scout, scout + 1);
            }
            if low < score && score < high { next.search(depth - 1, low, high) } else { score }
        })
    }

    /// Whether the piece that moves gives check itself.
    #[inline]
    pub(super) fn gives_check(&self, mv: Move) -> bool {
        let (position, variant) = (&self.position, self.position.variant());
        let Some((from, piece)) = mv.from.cell().and_then(|from| Some((from, position.piece_on(from)?)))
        else {
            return false;
        };
        let piece = Piece::new(piece.owner, mv.promotion.unwrap_or(piece.kind));
        let occupied = position.occupied::<W>().without(from);
        self.task.judge.worth(piece.kind).tier != Tier::King
            && self.targets().into_iter().flatten().any(|king| variant.hits(piece, mv.to, king, &occupied))
    }

    pub(super) fn exchange(&self, mv: Move) -> i32 {
        self.frames[self.ply].survey.exchange(self.task.judge, &self.position, mv)
    }
}
