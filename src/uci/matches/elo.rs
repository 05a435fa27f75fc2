//! Elo, its error and the sequential probability ratio test (SPRT), from pairs of games.
//!
//! The two games of an opening are not independent, so the pair is the sample: the pentanomial model.

/// Standard deviations to either side that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_964;
/// The chance of either wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// That of one pair whose five results are equally likely. It is added to the observed sum of
/// squares, so that a few equal results do not look like certainty.
const PRIOR_VARIANCE: f64 = 0.125;

/// From the first program's view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MatchScore {
    /// By half points: the games lost, drawn and won.
    pub games: [u32; 3],
    /// By half points too.
    pub pairs: [u32; 5],
}

/// The two hypotheses, as the first program's lead in Elo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SprtVerdict {
    H0,
    H1,
    Undecided,
}

impl MatchScore {
    pub(crate) fn add_game(&mut self, half_points: usize) {
        self.games[half_points] += 1;
    }

    /// Counts the two games of an opening as one sample, after each has been added as a game.
    pub(crate) fn add_pair(&mut self, half_points: [usize; 2]) {
        self.pairs[half_points[0] + half_points[1]] += 1;
    }

    fn count(&self) -> f64 {
        self.pairs.iter().sum::<u32>().max(1).into()
    }

    /// Sums a function of each pair's share of the points.
    fn sum(&self, of: impl Fn(f64) -> f64) -> f64 {
        (0..)
            .zip(self.pairs)
            .map(|(half_points, count)| f64::from(count) * of(f64::from(half_points) / 4.0))
            .sum()
    }

    /// The share of the points, from 0 to 1.
    fn mean(&self) -> f64 {
        self.sum(|share| share) / self.count()
    }

    fn variance_of_mean(&self) -> f64 {
        let mean = self.mean();
        (self.sum(|share| (share - mean).powi(2)) + PRIOR_VARIANCE) / self.count().powi(2)
    }

    /// The estimate, and the two ends of its 95% interval. Any may be infinite.
    pub(crate) fn elo(&self) -> [f64; 3] {
        let error = Z_95 * self.variance_of_mean().sqrt();
        [0.0, -error, error].map(|offset| {
            let share = (self.mean() + offset).clamp(0.0, 1.0);
            400.0 * (share / (1.0 - share)).log10()
        })
    }
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from 0.
    pub(crate) fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// By the normal approximation.
    pub(crate) fn log_likelihood_ratio(self, score: &MatchScore) -> f64 {
        let [share0, share1] = [self.elo0, self.elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        (share1 - share0) * (2.0 * score.mean() - share0 - share1) / (2.0 * score.variance_of_mean())
    }

    pub(crate) fn verdict(self, score: &MatchScore) -> SprtVerdict {
        match self.log_likelihood_ratio(score) {
            ratio if ratio >= Sprt::bound() => SprtVerdict::H1,
            ratio if ratio <= -Sprt::bound() => SprtVerdict::H0,
            _ => SprtVerdict::Undecided,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPRT: Sprt = Sprt { elo0: 0.0, elo1: 10.0 };

    fn score(pairs: [u32; 5]) -> MatchScore {
        MatchScore { pairs, ..MatchScore::default() }
    }

    /// The expected values are from Python's `statistics.NormalDist`.
    #[test]
    fn elo_and_the_ratio_agree_with_a_separate_calculation() {
        let score = score([5, 20, 40, 25, 10]);
        let [elo, low, high] = score.elo();
        for (found, expected) in
            [(elo, 26.1067), (low, -8.7915), (high, 61.5406), (SPRT.log_likelihood_ratio(&score), 0.6660)]
        {
            assert!((found - expected).abs() < 0.001, "{found} is not {expected}");
        }
    }

    #[test]
    fn a_verdict_needs_evidence() {
        assert_eq!(SPRT.verdict(&score([0, 0, 0, 0, 2])), SprtVerdict::Undecided);
        assert_eq!(SPRT.verdict(&score([50, 200, 400, 250, 100])), SprtVerdict::H1);
        assert_eq!(SPRT.verdict(&score([100, 250, 400, 200, 50])), SprtVerdict::H0);
        assert_eq!(score([0, 0, 0, 0, 2]).elo()[0], f64::INFINITY);
    }
}
