//! The names of the tags that the program writes, and helpers for a game's tags.
//!
//! A tag is a line such as `[Event "Club night"]` above a game's moves. Names are compared without regard to
//! case.

use crate::notation::names::strip_prefix_any_case;
use crate::rules::{Game, Player};

/// The tournament or occasion. The window keeps a game's title here.
pub(crate) const EVENT: &str = "Event";
/// The place where the game was played.
pub(crate) const SITE: &str = "Site";
/// The day on which the game began, such as `2026.12.25`.
pub(crate) const DATE: &str = "Date";
/// The local time at which the game began.
pub(crate) const TIME: &str = "Time";
/// The round of a tournament, or the game's number in a match.
pub(crate) const ROUND: &str = "Round";
/// The time for each player and the increment, in seconds, such as `300+2`.
pub(crate) const TIME_CONTROL: &str = "TimeControl";
/// The seconds that each player has left.
pub(crate) const CLOCKS: &str = "Clocks";
/// Each player's points in the match before this game.
pub(crate) const MATCH_SCORE: &str = "MatchScore";
/// The id that all games of one match share.
pub(crate) const MATCH_ID: &str = "MatchId";
/// The id by which a letter, which carries a correspondence move, finds its game.
pub(crate) const LETTER_ID: &str = "LetterId";
/// How the game is played. A game by link has the value [`MODE_BY_LINK`].
pub(crate) const MODE: &str = "Mode";
/// PGN's word for a game that is played through a server.
pub(crate) const MODE_BY_LINK: &str = "ICS";
/// The name of the third player.
pub(super) const RED: &str = "Red";

/// The place in one of the player's own files that an autosaved game belongs to.
pub(crate) const AUTOSAVE_SOURCE: &str = "AutosaveSource";
/// The move at which an autosaved game opens.
pub(crate) const AUTOSAVE_CURSOR: &str = "AutosaveCursor";
/// The tags that only an autosave may have. [`write_game`](super::write_game) leaves them out.
pub(crate) const AUTOSAVE_ONLY: [&str; 3] = [AUTOSAVE_SOURCE, AUTOSAVE_CURSOR, "AutosaveTitle"];

/// The first six tags of the Seven Tag Roster, which PGN asks of every game. The seventh is [`RESULT`].
pub(crate) const ROSTER: [&str; 6] = [EVENT, SITE, DATE, ROUND, "White", "Black"];

/// The game's result, such as `1-0`.
pub(super) const RESULT: &str = "Result";
/// The variant's id or name.
pub(super) const VARIANT: &str = "Variant";
/// The variant's options, as `KEY=VALUE` pairs.
pub(super) const OPTIONS: &str = "Options";
/// The game's first position, if that is not the variant's usual start.
pub(super) const POSITION: &str = "Position";
/// The game's first position in Forsyth–Edwards Notation, which other programs read.
pub(super) const FEN: &str = "FEN";
/// The tag whose value `1` tells other programs that the game starts from its [`FEN`].
pub(super) const SET_UP: &str = "SetUp";
/// The version of this program's file format.
pub(super) const FORMAT_VERSION: &str = "RaumschachFormat";

/// The common start of the tags `VariantText1`, `VariantText2` and so on, in which a game *carries* a
/// user's own variant. The first holds the text of the variant's file, and the others each ancestor that
/// is not built in.
pub(in crate::notation) const VARIANT_TEXT_PREFIX: &str = "VariantText";

/// Returns the name of the tag that carries one file of a user's variant. `number` counts from 1.
pub(super) fn variant_text(number: usize) -> String {
    format!("{}{number}", VARIANT_TEXT_PREFIX)
}

/// Returns the name of the tag that holds a player's skill level, if that player is the computer.
pub(crate) fn computer_level(player: Player) -> &'static str {
    match player {
        Player::White => "WhiteLevel",
        Player::Black => "BlackLevel",
        Player::Red => "RedLevel",
    }
}

/// Whether `name` is one of `names`, without regard to case.
pub(crate) fn is_among(names: &[&str], name: &str) -> bool {
    names.iter().any(|listed| listed.eq_ignore_ascii_case(name))
}

/// Whether a tag is derived from the game's state when the game is written, and so is not kept in
/// [`Game::tags`].
pub(super) fn is_derived(name: &str) -> bool {
    const DERIVED: [&str; 7] = [VARIANT, OPTIONS, POSITION, RESULT, FEN, SET_UP, FORMAT_VERSION];

    is_among(&DERIVED, name) || is_variant_text(name)
}

/// Whether a tag is one of `VariantText1`, `VariantText2` and so on.
fn is_variant_text(name: &str) -> bool {
    strip_prefix_any_case(name, VARIANT_TEXT_PREFIX).is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Whether the program may add this tag to a game that lacks it.
pub(super) fn is_added_by_program(name: &str) -> bool {
    const OTHER_TAGS: [&str; 7] = [RED, TIME, TIME_CONTROL, CLOCKS, MATCH_SCORE, MATCH_ID, LETTER_ID];

    is_derived(name)
        || is_among(&ROSTER, name)
        || is_among(&OTHER_TAGS, name)
        || is_among(&AUTOSAVE_ONLY, name)
        || is_among(&Player::ALL.map(computer_level), name)
}

/// Whether a tag's value says anything. PGN writes `?`, `????.??.??` or `-` for what is not known.
pub(crate) fn is_known(value: &str) -> bool {
    let is_placeholder = |c: char| matches!(c, '?' | '.' | '-') || c.is_whitespace();
    !value.chars().all(is_placeholder)
}

/// Returns the value of a game's tag, or `None` if the tag is missing or says that the value is not known.
pub(crate) fn known_value<'a>(game: &'a Game, name: &str) -> Option<&'a str> {
    game.tag(name).filter(|value| is_known(value))
}

/// Puts the tags of the [`ROSTER`] first and in order. A missing one is added, with PGN's sign for "unknown".
pub(crate) fn complete_roster(game: &mut Game) {
    // Each tag is moved to the front, so the last one must be moved first.
    for name in ROSTER.into_iter().rev() {
        let value = remove_tag(game, name).unwrap_or_else(|| unknown_value(name).into());
        game.tags.insert(0, (name.into(), value));
    }
}

/// Removes the first tag of this name from a game, and returns its value.
fn remove_tag(game: &mut Game, name: &str) -> Option<String> {
    let index = game.tags.iter().position(|(tag_name, _value)| tag_name.eq_ignore_ascii_case(name))?;
    let (_name, value) = game.tags.remove(index);
    Some(value)
}

/// Returns what PGN writes in a tag of the [`ROSTER`] whose value is not known.
fn unknown_value(name: &str) -> &'static str {
    if name == DATE { "????.??.??" } else { "?" }
}
