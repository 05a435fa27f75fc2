//! Writing a game's tags.

use crate::notation::pgn::escape::escape_tag;
use crate::notation::pgn::header::CURRENT_FORMAT_VERSION;
use crate::notation::pgn::lexer::is_tag_name_char;
use crate::notation::pgn::tag;
use crate::notation::{write_fen, write_position};
use crate::rules::{Game, Position, Variant};

/// A tag's name and its value, as [`Game::tags`] holds them.
type NameAndValue = (String, String);

/// Returns all of a game's tags, one to a line. `result` is the value for the `Result` tag.
///
/// The game's own tags come first, and then those that are derived from its variant and its first position.
pub(super) fn write_header(game: &Game, result: &str) -> String {
    let mut tags = own_tags(game);

    // `Result` is the last tag of PGN's Seven Tag Roster.
    let roster_length = tags.iter().take_while(|(name, _value)| tag::is_among(&tag::ROSTER, name)).count();
    tags.insert(roster_length, (tag::RESULT.into(), result.into()));

    tags.extend(variant_and_options_tags(game.variant()));
    if let Some(position_tag) = position_tag(game) {
        // Other programs need FEN, whereas `Position` also says what FEN cannot.
        tags.push(position_tag);
        if let Some(fen) = write_fen(game.start()) {
            tags.push((tag::SET_UP.into(), "1".into()));
            tags.push((tag::FEN.into(), fen));
        }
    }
    tags.push((tag::FORMAT_VERSION.into(), CURRENT_FORMAT_VERSION.to_string()));
    tags.extend(variant_text_tags(game.variant()));

    tags.iter().map(|(name, value)| write_tag(name, value)).collect()
}

/// Returns the line for one tag, such as `[Event "Club night"]`, with its line break.
pub(in crate::notation) fn write_tag(name: &str, value: &str) -> String {
    let escaped_value = escape_tag(value);
    format!("[{name} \"{escaped_value}\"]\n")
}

/// Returns the name and the value of each tag that is needed to set up a game's variant and first position.
pub(in crate::notation) fn rule_tags(game: &Game) -> Vec<NameAndValue> {
    let mut tags = variant_and_options_tags(game.variant());
    if let Some(position_tag) = position_tag(game) {
        tags.push(position_tag);
    }
    tags.extend(variant_text_tags(game.variant()));
    tags
}

/// Returns those of [`Game::tags`] that belong in a file, with `_` for each character that a
/// name may not have.
fn own_tags(game: &Game) -> Vec<NameAndValue> {
    let mut tags = Vec::new();
    for (name, value) in &game.tags {
        let name = name.replace(|c| !is_tag_name_char(c), "_");
        let is_left_out =
            name.is_empty() || tag::is_derived(&name) || tag::is_among(&tag::AUTOSAVE_ONLY, &name);
        if !is_left_out {
            tags.push((name, value.clone()));
        }
    }
    tags
}

/// Returns the `Variant` tag, and the `Options` tag if the variant has any options.
fn variant_and_options_tags(variant: &Variant) -> Vec<NameAndValue> {
    let mut tags = vec![(tag::VARIANT.into(), variant.id().into())];

    let choices: Vec<String> =
        variant.choices().iter().map(|(key, value)| format!("{key}={value}")).collect();
    if !choices.is_empty() {
        tags.push((tag::OPTIONS.into(), choices.join(" ")));
    }
    tags
}

/// Returns the `Position` tag, or `None` if the game begins from its variant's usual start.
fn position_tag(game: &Game) -> Option<NameAndValue> {
    if *game.start() == Position::start(game.variant()) {
        return None;
    }
    Some((tag::POSITION.into(), write_position(game.start())))
}

/// Returns the tags that carry the files of a user's own variant. A built-in variant needs none.
fn variant_text_tags(variant: &Variant) -> Vec<NameAndValue> {
    let mut tags = Vec::new();
    for (index, text) in variant.definition.user_texts().enumerate() {
        tags.push((tag::variant_text(index + 1), text.into()));
    }
    tags
}
