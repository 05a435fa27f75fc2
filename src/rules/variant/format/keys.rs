//! The keys that may stand at the top level of a variant file.
//!
//! The order of the keys shows in the message about an unknown key, which may list them.

use crate::rules::Player;

/// The keys that say how a file is to be read and combined with others.
const STRUCTURE_KEYS: &[&str] = &["format", "parent", "options"];

/// The keys that describe one variant only, so that a child does not inherit them.
const ABOUT_KEYS: &[&str] = &["name", "inventor", "year", "summary", "provenance", "notes", "presets"];

/// The keys that a child inherits and an option may set.
pub(super) const RULE_KEYS: &[&str] = &[
    // The board.
    "size",
    "levels",
    "level_names",
    "file_letters",
    "first_rank",
    "missing",
    "plates",
    "project",
    "platforms",
    "chequer",
    "colours",
    "patches",
    "seams",
    "shape",
    // The pieces.
    "patterns",
    "pieces",
    // The players and their armies.
    "regions",
    "army",
    "reserve",
    "players",
    "white",
    "black",
    "red",
    "order",
    "home_rank",
    // The rules of play.
    "promote_on",
    "promote_to",
    "double_step",
    "en_passant",
    "castling",
    "recruit",
    "transfer",
    "forced_capture",
    "extinction",
    "goal",
    "ending",
    // How the variant is listed and shown.
    "family",
    "chess_set",
];

/// Returns every key that may stand at the top level of a file.
pub(super) fn top_level_keys() -> Vec<&'static str> {
    [STRUCTURE_KEYS, ABOUT_KEYS, RULE_KEYS].concat()
}

/// Returns the key under which a file says something about one player: `white`, `black` or `red`.
pub(super) fn player_key(player: Player) -> String {
    player.name().to_lowercase()
}
