//! When the computer accepts a draw, and when it resigns.

use super::Score;

/// At this score or below, in centipawns, the computer accepts a draw at any time.
const CLEARLY_WORSE: i32 = -100;

/// At this score or below, in centipawns, the computer accepts a draw once the opening is over.
const ABOUT_EQUAL: i32 = 25;

/// How many moves of each player count as the opening.
const OPENING_ROUNDS: u32 = 20;

/// At this score or below, in centipawns, a position is hopeless. It is more than a queen on the flat board.
const HOPELESS: i32 = -1200;

/// How many searches in a row must be hopeless before the computer resigns. A single search can be wrong, or
/// catch the middle of an exchange.
const HOPELESS_SEARCHES_TO_RESIGN: u8 = 3;

/// Whether the computer accepts a draw at move number `round`, with `score` from its own view.
///
/// `is_set_up` says that the game did not begin at the variant's start position, and so has no opening.
pub(crate) fn accepts_draw(score: Score, round: u32, is_set_up: bool) -> bool {
    let is_past_opening = is_set_up || round > OPENING_ROUNDS;
    match score {
        Score::Centipawns(lead) if is_past_opening => lead <= ABOUT_EQUAL,
        Score::Centipawns(lead) => lead <= CLEARLY_WORSE,
        Score::Mates(_) => false,
        Score::Mated(_) => true,
    }
}

/// Counts how many of one player's searches in a row have been hopeless.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ResignCounter {
    hopeless_searches: u8,
}

impl ResignCounter {
    /// Counts one more search, and returns whether it is time to resign. If so, the count starts afresh.
    pub(crate) fn resigns_after(&mut self, score: Score) -> bool {
        if !is_hopeless(score) {
            self.hopeless_searches = 0;
            return false;
        }

        self.hopeless_searches += 1;
        if self.hopeless_searches < HOPELESS_SEARCHES_TO_RESIGN {
            return false;
        }
        self.hopeless_searches = 0;
        true
    }
}

fn is_hopeless(score: Score) -> bool {
    match score {
        Score::Centipawns(lead) => lead <= HOPELESS,
        Score::Mates(_) => false,
        Score::Mated(_) => true,
    }
}

#[cfg(test)]
mod tests {
    use super::Score::{Centipawns, Mated, Mates};
    use super::*;

    /// Whether a draw is accepted at each of three moments.
    #[derive(Debug, PartialEq)]
    struct Answers {
        in_opening: bool,
        after_opening: bool,
        in_set_up_position: bool,
    }

    fn answers_to_draw_offer(score: Score) -> Answers {
        let from_the_start = false;
        let set_up = true;
        let early_round = 5;
        let late_round = 30;
        let first_round = 1;
        Answers {
            in_opening: accepts_draw(score, early_round, from_the_start),
            after_opening: accepts_draw(score, late_round, from_the_start),
            in_set_up_position: accepts_draw(score, first_round, set_up),
        }
    }

    #[test]
    fn a_draw_is_taken_when_behind_or_when_level_after_the_opening() {
        let never = Answers { in_opening: false, after_opening: false, in_set_up_position: false };
        assert_eq!(answers_to_draw_offer(Centipawns(1700)), never);
        assert_eq!(answers_to_draw_offer(Mates(9)), never);

        let not_in_opening = Answers { in_opening: false, after_opening: true, in_set_up_position: true };
        assert_eq!(answers_to_draw_offer(Centipawns(0)), not_in_opening);

        let always = Answers { in_opening: true, after_opening: true, in_set_up_position: true };
        assert_eq!(answers_to_draw_offer(Centipawns(-300)), always);
        assert_eq!(answers_to_draw_offer(Mated(9)), always);
    }

    #[test]
    fn it_resigns_at_the_third_hopeless_move_in_a_row() {
        let mut counter = ResignCounter::default();
        let lost = Centipawns(-2000);
        assert!(!counter.resigns_after(lost));
        assert!(!counter.resigns_after(lost));

        // A score that is bad but not hopeless breaks the run.
        assert!(!counter.resigns_after(Centipawns(-300)));

        assert!(!counter.resigns_after(lost));
        assert!(!counter.resigns_after(Mated(7)));
        assert!(counter.resigns_after(lost));

        // The count has started afresh.
        assert!(!counter.resigns_after(lost));
    }
}
