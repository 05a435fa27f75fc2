//! The arguments of `go`, and the limits that they set for a search.

use std::time::Duration;

use crate::engine::Limits;
use crate::rules::Player;

/// The keywords for the time that each player has left, in the order of the players.
const CLOCKS: [&str; 3] = ["wtime", "btime", "rtime"];
/// The keywords for each player's increment, in the order of the players.
const INCREMENTS: [&str; 3] = ["winc", "binc", "rinc"];
const OTHER_KEYWORDS: [&str; 8] =
    ["movestogo", "movetime", "depth", "nodes", "mate", "searchmoves", "infinite", "ponder"];
/// A mate takes twice its moves in plies, and late moves are searched about half as deep.
const PLIES_FOR_A_MOVE_OF_MATE: u64 = 4;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct GoArguments<'a> {
    clocks: [Option<Duration>; 3],
    increments: [Duration; 3],
    moves_to_go: Option<u64>,
    move_time: Option<Duration>,
    depth: Option<u64>,
    nodes: Option<u64>,
    /// A mate in at most this many moves ends the search.
    pub mate: Option<u64>,
    pub search_moves: Vec<&'a str>,
    /// The move is held back until `stop`.
    pub infinite: bool,
    /// The move is held back until `ponderhit` or `stop`.
    pub ponder: bool,
}

impl<'a> GoArguments<'a> {
    /// Reads what follows `go`, and adds the words that mean nothing to `skipped`.
    pub(super) fn parse(text: &'a str, skipped: &mut Vec<&'a str>) -> GoArguments<'a> {
        let mut go = GoArguments::default();
        let words: Vec<_> = text.split_whitespace().collect();
        // Each group is a keyword with the words up to the next keyword.
        for group in words.chunk_by(|_, next| !is_keyword(next)) {
            let keyword = group[0];
            let mut values = group[1..].to_vec();
            match keyword {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => go.search_moves.append(&mut values),
                _ if !is_keyword(keyword) => skipped.push(keyword),
                _ => match take_first_number(&mut values) {
                    Some(number) => go.set_number(keyword, number),
                    None => skipped.push(keyword),
                },
            }
            skipped.extend(values);
        }
        go
    }

    fn set_number(&mut self, keyword: &str, number: u64) {
        let time = Duration::from_millis(number);
        if let Some(player) = CLOCKS.iter().position(|&clock| clock == keyword) {
            self.clocks[player] = Some(time);
        }
        if let Some(player) = INCREMENTS.iter().position(|&increment| increment == keyword) {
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

    /// The limits for a search by `turn`, on top of those that the options set. Only an `infinite`
    /// search is left without any, since every other must be answered unasked.
    pub(super) fn limits(&self, turn: Player, from_options: &Limits) -> Limits {
        let mate_depth = self.mate.map(|moves| moves.saturating_mul(PLIES_FOR_A_MOVE_OF_MATE));
        let depth = self.depth.into_iter().chain(mate_depth).min();
        let mut limits = Limits {
            depth: depth.map(|depth| u8::try_from(depth).unwrap_or(u8::MAX)),
            nodes: self.nodes,
            moves_to_go: self.moves_to_go.map(|moves| u32::try_from(moves).unwrap_or(u32::MAX)),
            plays_on_after_draw: true,
            ..from_options.clone()
        };
        if self.infinite {
            return limits;
        }
        match (self.move_time, self.clocks[turn.index()]) {
            // A time for the move must not lose the game on the clock.
            (Some(time), Some(left)) => limits.time = Some(time.min(left / 2)),
            (Some(time), None) => limits.time = Some(time),
            (None, Some(left)) => limits.clock = Some((left, self.increments[turn.index()])),
            (None, None) => {}
        }
        if limits.is_endless() {
            limits.time = Limits::for_level(limits.level).time;
        }
        limits
    }
}

fn is_keyword(word: &str) -> bool {
    CLOCKS.contains(&word) || INCREMENTS.contains(&word) || OTHER_KEYWORDS.contains(&word)
}

/// Takes the first number out of the words. Some clients send a fraction, or a clock that has run
/// below zero, so it is brought into the range of whole numbers from 0.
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

    fn limits(text: &str, turn: Player) -> Limits {
        GoArguments::parse(text, &mut Vec::new()).limits(turn, &Limits::default())
    }

    #[test]
    fn unknown_words_are_skipped_wherever_they_stand() {
        let mut skipped = Vec::new();
        let go =
            GoArguments::parse("joho depth\t3 byoyomi 100 nodes movetime about 50 ponder on", &mut skipped);
        let expected = GoArguments {
            depth: Some(3),
            move_time: Some(Duration::from_millis(50)),
            ponder: true,
            ..GoArguments::default()
        };
        assert_eq!(go, expected);
        assert_eq!(skipped, ["joho", "byoyomi", "100", "nodes", "about", "on"]);
    }

    #[test]
    fn a_number_out_of_range_is_brought_into_it() {
        let found = limits("btime -5 binc 10.7 depth 99999999999999999999999 movestogo 0", Player::Black);
        assert_eq!(found.clock, Some((Duration::ZERO, Duration::from_millis(10))));
        assert_eq!(found.depth, Some(u8::MAX));
        assert_eq!(found.moves_to_go, None);
    }

    #[test]
    fn only_an_infinite_search_has_no_limit() {
        for text in ["", "depth deep", "byoyomi 100", "wtime 1000", "searchmoves e7e5", "ponder"] {
            assert!(!limits(text, Player::Black).is_endless(), "{text}");
        }
        assert!(limits("infinite btime 1000 movetime 5", Player::Black).is_endless());
    }
}
