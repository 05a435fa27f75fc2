//! The statistics of a match: the Elo difference, its error, and the sequential probability ratio test
//! (SPRT), which ends a match as soon as the results decide between two hypotheses.
//!
//! Each opening is played twice, with the colours swapped. Those two games are not independent, so the
//! pair counts as one sample with five possible results, from 0 to 2 points: the pentanomial model.

/// The number of standard deviations to either side of the mean that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_964;
/// The chance of either wrong verdict of the SPRT.
const ERROR_RATE: f64 = 0.05;
/// The variance of one pair whose five results are equally likely. It is added to the observed sum of
/// squares, so that a few equal results do not look like certainty.
const PRIOR_VARIANCE: f64 = 0.125;
/// The lead in Elo at which a player expects ten times as many points as the opponent.
const ELO_SCALE: f64 = 400.0;
/// The half points that are at stake in a pair of games.
const HALF_POINTS_PER_PAIR: f64 = 4.0;

/// The results of a match so far, from the first program's point of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MatchScore {
    /// The numbers of games lost, drawn and won. The index is the half points that were scored.
    pub games: [u32; 3],
    /// The numbers of pairs of games, indexed by the half points that were scored in both games together.
    pub pairs: [u32; 5],
}

/// A lead in Elo, with its 95% confidence interval. Any of the three numbers may be infinite.
pub(crate) struct EloLead {
    pub estimate: f64,
    pub lowest: f64,
    pub highest: f64,
}

impl MatchScore {
    /// Counts a game in which the first program scored 0, 1 or 2 half points.
    pub(crate) fn add_game(&mut self, half_points: usize) {
        self.games[half_points] += 1;
    }

    /// Counts the two games of an opening as one sample, after each has been added as a game.
    pub(crate) fn add_pair(&mut self, half_points: [usize; 2]) {
        let total: usize = half_points.iter().sum();
        self.pairs[total] += 1;
    }

    /// Returns the first program's lead in Elo.
    pub(crate) fn elo(&self) -> EloLead {
        let mean = self.mean_share();
        let margin = Z_95 * self.variance_of_mean().sqrt();

        let estimate = elo_from_share(mean);
        let lowest = elo_from_share(mean - margin);
        let highest = elo_from_share(mean + margin);
        EloLead { estimate, lowest, highest }
    }

    /// Returns the number of pairs, but at least 1, so that it can be divided by.
    fn sample_size(&self) -> f64 {
        let pair_count: u32 = self.pairs.iter().sum();
        f64::from(pair_count.max(1))
    }

    /// Sums `term(share)` over all pairs, where `share` is the first program's share of a pair's points.
    fn sum_over_pairs(&self, term: impl Fn(f64) -> f64) -> f64 {
        let mut sum = 0.0;
        for (half_points, &pair_count) in self.pairs.iter().enumerate() {
            let share = half_points as f64 / HALF_POINTS_PER_PAIR;
            sum += f64::from(pair_count) * term(share);
        }
        sum
    }

    /// Returns the first program's share of the points, from 0 to 1.
    fn mean_share(&self) -> f64 {
        self.sum_over_pairs(|share| share) / self.sample_size()
    }

    /// Returns the variance of [`MatchScore::mean_share`], which is the square of its standard error.
    fn variance_of_mean(&self) -> f64 {
        let mean = self.mean_share();
        let sum_of_squares = self.sum_over_pairs(|share| (share - mean).powi(2));
        (sum_of_squares + PRIOR_VARIANCE) / self.sample_size().powi(2)
    }
}

/// A sequential probability ratio test between two hypotheses about the first program's lead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    /// The lead in Elo under the null hypothesis, H0.
    pub elo0: f64,
    /// The greater lead in Elo under the alternative hypothesis, H1.
    pub elo1: f64,
}

/// Which hypothesis of an [`Sprt`] the results support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SprtVerdict {
    /// The lead is `elo0` rather than `elo1`.
    H0,
    /// The lead is `elo1` rather than `elo0`.
    H1,
    /// More games are needed.
    Undecided,
}

impl Sprt {
    /// Returns how far from 0 the log-likelihood ratio must be for the test to end.
    pub(crate) fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// Returns the logarithm of how much likelier the results are under H1 than under H0, taking the mean
    /// share of the points to be normally distributed.
    pub(crate) fn log_likelihood_ratio(self, score: &MatchScore) -> f64 {
        let share0 = share_from_elo(self.elo0);
        let share1 = share_from_elo(self.elo1);
        let mean = score.mean_share();
        (share1 - share0) * (2.0 * mean - share0 - share1) / (2.0 * score.variance_of_mean())
    }

    /// Returns the hypothesis that the results so far establish, if any.
    pub(crate) fn verdict(self, score: &MatchScore) -> SprtVerdict {
        let ratio = self.log_likelihood_ratio(score);
        if ratio >= Sprt::bound() {
            SprtVerdict::H1
        } else if ratio <= -Sprt::bound() {
            SprtVerdict::H0
        } else {
            SprtVerdict::Undecided
        }
    }
}

/// Returns the lead in Elo that a share of the points implies. It is infinite at or beyond 0 and 1.
fn elo_from_share(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    ELO_SCALE * (share / (1.0 - share)).log10()
}

/// Returns the share of the points that a player with this lead in Elo expects.
fn share_from_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / ELO_SCALE))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPRT: Sprt = Sprt { elo0: 0.0, elo1: 10.0 };

    /// Makes a score from the numbers of pairs that brought 0, ½, 1, 1½ and 2 points.
    fn score_with_pairs(pairs: [u32; 5]) -> MatchScore {
        MatchScore { pairs, ..MatchScore::default() }
    }

    fn assert_close(found: f64, expected: f64) {
        assert!((found - expected).abs() < 0.001, "{found} is not {expected}");
    }

    /// The expected values are from Python's `statistics.NormalDist`.
    #[test]
    fn elo_and_the_ratio_agree_with_a_separate_calculation() {
        let score = score_with_pairs([5, 20, 40, 25, 10]);
        let EloLead { estimate, lowest, highest } = score.elo();
        assert_close(estimate, 26.1067);
        assert_close(lowest, -8.7915);
        assert_close(highest, 61.5406);
        assert_close(SPRT.log_likelihood_ratio(&score), 0.6660);
    }

    #[test]
    fn a_verdict_needs_evidence() {
        let two_won_pairs = score_with_pairs([0, 0, 0, 0, 2]);
        let lead_in_long_match = score_with_pairs([50, 200, 400, 250, 100]);
        let deficit_in_long_match = score_with_pairs([100, 250, 400, 200, 50]);
        assert_eq!(SPRT.verdict(&two_won_pairs), SprtVerdict::Undecided);
        assert_eq!(SPRT.verdict(&lead_in_long_match), SprtVerdict::H1);
        assert_eq!(SPRT.verdict(&deficit_in_long_match), SprtVerdict::H0);

        let estimate = two_won_pairs.elo().estimate;
        assert_eq!(estimate, f64::INFINITY);
    }
}
