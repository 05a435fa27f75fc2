//! The names of the tags that the program writes.

use crate::notation::names::after_word;
use crate::rules::{Game, Player};

pub(crate) const EVENT: &str = "Event";
pub(crate) const SITE: &str = "Site";
pub(crate) const DATE: &str = "Date";
pub(crate) const TIME: &str = "Time";
pub(crate) const ROUND: &str = "Round";
pub(crate) const TIME_CONTROL: &str = "TimeControl";
/// Each player's seconds left.
pub(crate) const CLOCKS: &str = "Clocks";
/// Each player's points in the match before this game.
pub(crate) const MATCH_SCORE: &str = "MatchScore";
/// Shared by the games of one match.
pub(crate) const MATCH_ID: &str = "MatchId";
/// By which a letter finds its game.
pub(crate) const LETTER_ID: &str = "LetterId";
pub(crate) const AUTOSAVE_SOURCE: &str = "AutosaveSource";
pub(crate) const AUTOSAVE_CURSOR: &str = "AutosaveCursor";
/// The tags that only an autosave may have. [`write_game`](super::write_game) leaves them out.
pub(crate) const AUTOSAVE: [&str; 3] = [AUTOSAVE_SOURCE, AUTOSAVE_CURSOR, "AutosaveTitle"];

/// PGN's Seven Tag Roster up to its last, `Result`.
pub(crate) const ROSTER: [&str; 6] = [EVENT, SITE, DATE, ROUND, "White", "Black"];

pub(super) const RESULT: &str = "Result";
pub(super) const FEN: &str = "FEN";
pub(super) const SET_UP: &str = "SetUp";
pub(super) const FORMAT: &str = "RaumschachFormat";
/// With a number from 1: the text of a user's variant, then of each ancestor that is not built in.
pub(in crate::notation) const CARRIED: &str = "VariantText";

/// Holds the level of a computer player.
pub(crate) fn level(player: Player) -> &'static str {
    ["WhiteLevel", "BlackLevel", "RedLevel"][player.index()]
}

pub(crate) fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a tag is written from the game's state, and so has no place among a game's own.
pub(super) fn is_derived(name: &str) -> bool {
    is_among(&["Variant", "Options", "Position", RESULT, FEN, SET_UP, FORMAT], name)
        || after_word(name, CARRIED).is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Whether the program may add this tag to a game that lacks it.
pub(super) fn is_ours(name: &str) -> bool {
    let others = ["Red", TIME, TIME_CONTROL, CLOCKS, MATCH_SCORE, MATCH_ID, LETTER_ID];
    is_derived(name)
        || [&ROSTER[..], &others, &AUTOSAVE, &Player::ALL.map(level)]
            .iter()
            .any(|names| is_among(names, name))
}

/// PGN writes question marks, or a dash, for what is not known.
pub(crate) fn is_known(value: &str) -> bool {
    value.contains(|c: char| !matches!(c, '?' | '.' | '-') && !c.is_whitespace())
}

pub(crate) fn known<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
    game.tag(name).filter(|value| is_known(value))
}

/// Puts the tags of the [`ROSTER`] first and in order, with PGN's sign for "unknown" in those that are missing.
pub(crate) fn complete_roster(game: &mut Game) {
    for name in ROSTER.into_iter().rev() {
        let value = match game.tags.iter().position(|(given, _)| given.eq_ignore_ascii_case(name)) {
            Some(place) => game.tags.remove(place).1,
            None if name == DATE => "????.??.??".into(),
            None => "?".into(),
        };
        game.tags.insert(0, (name.into(), value));
    }
}
