//! The arguments of `go`, such as `wtime 60000 btime 60000 depth 8`, and the limits that they set for
//! a search.

use std::time::Duration;

use crate::engine::Limits;
use crate::rules::Player;

/// The keywords for the time that White, Black and Red have left. Red plays only in a game of three.
const CLOCK_KEYWORDS: [&str; 3] = ["wtime", "btime", "rtime"];
/// The keywords for the increments of White, Black and Red.
const INCREMENT_KEYWORDS: [&str; 3] = ["winc", "binc", "rinc"];
/// The keywords that belong to no player.
const OTHER_KEYWORDS: [&str; 8] =
    ["movestogo", "movetime", "depth", "nodes", "mate", "searchmoves", "infinite", "ponder"];
/// How deep `go mate N` searches for each of its N moves. A move is two plies, and that is doubled because
/// the search cuts the depth of the moves that it tries last by about half.
const PLIES_PER_MOVE_OF_MATE: u64 = 4;

/// The parsed arguments of one `go`.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct GoArguments<'a> {
    /// The time that each player has left, indexed by player.
    clocks: [Option<Duration>; 3],
    /// The time that each player gains with a move, indexed by player.
    increments: [Duration; 3],
    /// The number of moves until the next time control.
    moves_to_go: Option<u64>,
    /// A fixed time for this move.
    move_time: Option<Duration>,
    depth: Option<u64>,
    nodes: Option<u64>,
    /// A mate in at most this many moves ends the search.
    pub mate: Option<u64>,
    /// The moves to choose from, as they were written. Empty for all moves.
    pub search_moves: Vec<&'a str>,
    /// Whether the move is held back until `stop`.
    pub is_infinite: bool,
    /// Whether the move is held back until `ponderhit` or `stop`.
    pub is_pondering: bool,
}

impl<'a> GoArguments<'a> {
    /// Parses what follows `go`, and adds the words that mean nothing to `skipped`.
    pub(super) fn parse(text: &'a str, skipped: &mut Vec<&'a str>) -> GoArguments<'a> {
        let mut arguments = GoArguments::default();
        let words: Vec<_> = text.split_whitespace().collect();

        // Each group is a keyword with the words up to the next keyword.
        for group in words.chunk_by(|_, next| !is_keyword(next)) {
            let keyword = group[0];
            let mut values = group[1..].to_vec();
            match keyword {
                "infinite" => arguments.is_infinite = true,
                "ponder" => arguments.is_pondering = true,
                "searchmoves" => arguments.search_moves.append(&mut values),
                // The text begins with an unknown word.
                _ if !is_keyword(keyword) => skipped.push(keyword),
                _ => {
                    if let Some(number) = take_first_number(&mut values) {
                        arguments.set_number(keyword, number);
                    } else {
                        skipped.push(keyword);
                    }
                }
            }
            // The values that remain are those that the keyword had no use for.
            skipped.extend(values);
        }
        arguments
    }

    /// Stores the number that follows a keyword. Times are in milliseconds.
    fn set_number(&mut self, keyword: &str, number: u64) {
        let time = Duration::from_millis(number);
        if let Some(player) = CLOCK_KEYWORDS.iter().position(|&clock| clock == keyword) {
            self.clocks[player] = Some(time);
        }
        if let Some(player) = INCREMENT_KEYWORDS.iter().position(|&increment| increment == keyword) {
            self.increments[player] = time;
        }
        match keyword {
            "movetime" => self.move_time = Some(time),
            "movestogo" if number > 0 => self.moves_to_go = Some(number),
            "depth" => self.depth = Some(number),
            "nodes" => self.nodes = Some(number),
            "mate" => self.mate = Some(number),
            _ => {}
        }
    }

    /// Returns the limits for a search by `mover`, on top of those that the engine's options set.
    ///
    /// Only an `infinite` search is left without any limit, since every other must end without `stop`.
    pub(super) fn limits(&self, mover: Player, option_limits: &Limits) -> Limits {
        let mut limits = Limits {
            depth: self.max_depth().map(|depth| u8::try_from(depth).unwrap_or(u8::MAX)),
            nodes: self.nodes,
            moves_to_go: self.moves_to_go.map(|moves| u32::try_from(moves).unwrap_or(u32::MAX)),
            // The client decides when a game is drawn, and expects a move until then.
            plays_on_after_draw: true,
            ..option_limits.clone()
        };
        if self.is_infinite {
            return limits;
        }

        let clock = self.clocks[mover.index()];
        let increment = self.increments[mover.index()];
        match (self.move_time, clock) {
            // A fixed time for the move must not lose the game on the clock.
            (Some(move_time), Some(time_left)) => limits.time = Some(move_time.min(time_left / 2)),
            (Some(move_time), None) => limits.time = Some(move_time),
            (None, Some(time_left)) => limits.clock = Some((time_left, increment)),
            (None, None) => {}
        }

        if limits.is_endless() {
            limits.time = Limits::for_level(limits.level).time;
        }
        limits
    }

    /// Returns the lesser of the depths in plies that `depth` and `mate` ask for, or `None` if neither
    /// was given.
    fn max_depth(&self) -> Option<u64> {
        let mate_depth = self.mate.map(|moves| moves.saturating_mul(PLIES_PER_MOVE_OF_MATE));
        match (self.depth, mate_depth) {
            (Some(depth), Some(mate_depth)) => Some(depth.min(mate_depth)),
            _ => self.depth.or(mate_depth),
        }
    }
}

/// Returns whether a word is one of the keywords of `go`.
fn is_keyword(word: &str) -> bool {
    CLOCK_KEYWORDS.contains(&word) || INCREMENT_KEYWORDS.contains(&word) || OTHER_KEYWORDS.contains(&word)
}

/// Removes the first number from `words`, and returns it.
///
/// Some clients send a fraction, or a clock that has run below zero, so the number is rounded down and
/// clamped to the range of `u64`.
fn take_first_number(words: &mut Vec<&str>) -> Option<u64> {
    for (index, word) in words.iter().enumerate() {
        if let Ok(number) = word.parse::<f64>()
            && number.is_finite()
        {
            words.remove(index);
            return Some(number as u64);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the limits that the arguments of a `go` set for Black.
    fn limits_for_black(text: &str) -> Limits {
        let arguments = GoArguments::parse(text, &mut Vec::new());
        arguments.limits(Player::Black, &Limits::default())
    }

    #[test]
    fn unknown_words_are_skipped_wherever_they_stand() {
        let text = "joho depth\t3 byoyomi 100 nodes movetime about 50 ponder on";
        let mut skipped = Vec::new();
        let arguments = GoArguments::parse(text, &mut skipped);

        let expected = GoArguments {
            depth: Some(3),
            move_time: Some(Duration::from_millis(50)),
            is_pondering: true,
            ..GoArguments::default()
        };
        assert_eq!(arguments, expected);
        assert_eq!(skipped, ["joho", "byoyomi", "100", "nodes", "about", "on"]);
    }

    #[test]
    fn a_number_out_of_range_is_brought_into_it() {
        let limits = limits_for_black("btime -5 binc 10.7 depth 99999999999999999999999 movestogo 0");
        assert_eq!(limits.clock, Some((Duration::ZERO, Duration::from_millis(10))));
        assert_eq!(limits.depth, Some(u8::MAX));
        assert_eq!(limits.moves_to_go, None);
    }

    #[test]
    fn only_an_infinite_search_has_no_limit() {
        for text in ["", "depth deep", "byoyomi 100", "wtime 1000", "searchmoves e7e5", "ponder"] {
            assert!(!limits_for_black(text).is_endless(), "{text}");
        }
        assert!(limits_for_black("infinite btime 1000 movetime 5").is_endless());
    }
}
