//! The player's Elo rating.
//!
//! After each result, the rating changes by K × (points scored − points expected). The factor K starts large
//! and shrinks with every game, so that a newcomer soon meets their equals.

use crate::engine::SkillLevel;

/// The rating of a player who has no results yet.
const FIRST_RATING: f32 = 600.0;

/// A rating never falls below this.
const LOWEST_RATING: f32 = 100.0;

/// The difference in rating at which the stronger player's odds are ten to one. It defines Elo's scale.
const RATING_GAP_FOR_TENFOLD_ODDS: f32 = 400.0;

/// K is this number divided by the sum of the games played and [`K_HEAD_START_GAMES`].
const K_NUMERATOR: f32 = 1000.0;

/// The games that count as played before the first, which makes the first K 250.
const K_HEAD_START_GAMES: f32 = 4.0;

/// K never falls below this, so that the rating can still follow a player who improves.
const LOWEST_K: f32 = 32.0;

/// A rating, with the results that have led to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rating {
    /// The rating itself, on the scale of [`SkillLevel::rating`].
    pub elo: f32,
    /// The rating points that the last result earned. It is negative if it cost points.
    pub last_change: f32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Default for Rating {
    /// Returns the rating of a newcomer.
    fn default() -> Rating {
        Rating { elo: FIRST_RATING, last_change: 0.0, wins: 0, draws: 0, losses: 0 }
    }
}

impl Rating {
    /// Returns how many results have been counted.
    pub(crate) fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// Returns the computer's level whose rating is nearest to this one.
    pub(crate) fn next_opponent(self) -> SkillLevel {
        let rating_gap = |level: &SkillLevel| (f32::from(level.rating()) - self.elo).abs() as u32;
        SkillLevel::ladder().min_by_key(rating_gap).unwrap_or(SkillLevel::BEGINNER)
    }

    /// Counts a game against opponents with these ratings, in which the player scored `points`, from 0 to 1.
    pub(super) fn update(&mut self, opponents: &[u16], points: f32) {
        let k_factor = (K_NUMERATOR / (self.games() as f32 + K_HEAD_START_GAMES)).max(LOWEST_K);
        let surprise = points.clamp(0.0, 1.0) - self.expected_points(opponents);
        self.last_change = k_factor * surprise;
        self.elo = (self.elo + self.last_change).max(LOWEST_RATING);

        if points >= 1.0 {
            self.wins += 1;
        } else if points <= 0.0 {
            self.losses += 1;
        } else {
            self.draws += 1;
        }
    }

    /// Returns the points that the player can expect against opponents with these ratings, from 0 to 1.
    ///
    /// The odds of the opponents add up, so a player can expect a third of a point against two equals.
    fn expected_points(self, opponents: &[u16]) -> f32 {
        let odds_of = |&rating: &u16| {
            let rating_gap = f32::from(rating) - self.elo;
            10_f32.powf(rating_gap / RATING_GAP_FOR_TENFOLD_ODDS)
        };
        let odds_against: f32 = opponents.iter().map(odds_of).sum();
        1.0 / (1.0 + odds_against)
    }
}
