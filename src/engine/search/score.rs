//! The scale of the search's scores, and the alpha-beta window.
//!
//! A score is in centipawns, from the view of the side to move. The static evaluation never reaches
//! `EVAL_LIMIT` in either direction, and the scores beyond that are mates.

use crate::engine::eval::EVAL_LIMIT;

/// The score of a mate at the root. A mate `n` plies from the root scores `MATE - n`, so that the search
/// prefers the quicker one.
pub(super) const MATE: i32 = 30_000;

/// A value above every score. `-INFINITE` is the best score of a node at which nothing is searched yet.
pub(super) const INFINITE: i32 = MATE + 1;

/// The score of a drawn game.
pub(super) const DRAW: i32 = 0;

/// Returns whether the score is a mate, for either side.
#[inline(always)]
pub(super) fn is_mate(score: i32) -> bool {
    score.abs() > EVAL_LIMIT
}

/// Returns whether the score says that the side to move is mated. `-INFINITE` counts as a loss too.
#[inline(always)]
pub(super) fn is_loss(score: i32) -> bool {
    score < -EVAL_LIMIT
}

/// The range of scores that a search must tell apart.
///
/// A result of at most `alpha` *fails low*, and is only an upper bound. A result of at least `beta`
/// *fails high*, and is only a lower bound.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The score that the side to move can already reach.
    pub alpha: i32,
    /// The score at which the other side would avoid this position.
    pub beta: i32,
}

impl Window {
    /// Returns the zero window that only asks whether the score is above `alpha`.
    #[inline(always)]
    pub(super) fn zero_at_alpha(alpha: i32) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// Returns the zero window that only asks whether the score reaches `beta`.
    #[inline(always)]
    pub(super) fn zero_at_beta(beta: i32) -> Window {
        Window { alpha: beta - 1, beta }
    }

    /// Returns whether this is a zero window, in which every result fails low or high. A node with a
    /// wider window is a PV node: it may lie on the principal variation.
    #[inline(always)]
    pub(super) fn is_zero(self) -> bool {
        self.beta - self.alpha == 1
    }

    /// Returns whether `alpha` has reached `beta`, which is a beta cutoff.
    #[inline(always)]
    pub(super) fn is_closed(self) -> bool {
        self.alpha >= self.beta
    }

    /// Returns whether the score fails neither low nor high.
    #[inline(always)]
    pub(super) fn contains(self, score: i32) -> bool {
        self.alpha < score && score < self.beta
    }

    /// Returns the window as the other side sees it.
    #[inline(always)]
    pub(super) fn negated(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// Raises `alpha` to the score, if that is higher.
    #[inline(always)]
    pub(super) fn raise_alpha(&mut self, score: i32) {
        self.alpha = self.alpha.max(score);
    }
}
