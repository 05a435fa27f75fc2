//! The words of a letter, their escapes and the checksum: all that its writer and reader must agree on.
//!
//! A letter is the short text that carries a correspondence game by mail or chat.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::notation::names::skip_digits;
use crate::notation::pgn::tag;
use crate::rules::{Action, Elimination, Player};

/// The word with which every letter starts.
pub(super) const OPENING_WORD: &str = "Raumschach-letter";

/// The word that stands between the last move and the checksum.
pub(super) const CLOSING_WORD: &str = "end";

/// The word for a null move, with which a player passes.
pub(super) const NULL_MOVE_WORD: &str = "Z0";

/// The number of hexadecimal digits in the checksum.
pub(super) const CHECKSUM_LENGTH: usize = 8;

/// The greatest length of a line. It leaves space for a few signs of quoting within the 78 characters of a
/// line of mail.
pub(super) const LINE_WIDTH: usize = 68;

/// The most characters of a field (`Name=value`) that go in one word.
///
/// A longer field goes on in further words, each of which is `=` and up to this many characters. So every
/// word fits on a line.
pub(super) const FIELD_PART_LENGTH: usize = LINE_WIDTH - 1;

/// The tags that the opponent is sent besides the game's rules. Comments and variations stay private.
pub(super) const SHARED_TAGS: [&str; 7] =
    [tag::EVENT, tag::DATE, tag::ROUND, "White", "Black", "Red", tag::MATCH_SCORE];

/// The tags that give the game's rules and first position, apart from the text of a user's own variant.
const RULE_TAGS: [&str; 3] = ["Variant", "Options", "Position"];

/// The ASCII characters that are percent-encoded: all but letters, digits, `.,-` and the space.
const ESCAPED_CHARACTERS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b',').remove(b'-').remove(b' ');

/// Percent-encodes a text, with `+` for a space: `Jürgen K.` becomes `J%C3%BCrgen+K.`
pub(super) fn escape(text: &str) -> String {
    let encoded = utf8_percent_encode(text, ESCAPED_CHARACTERS).to_string();
    encoded.replace(' ', "+")
}

/// Undoes [`escape`]. Bytes that are no UTF-8 become the replacement character.
pub(super) fn unescape(word: &str) -> String {
    let encoded = word.replace('+', " ");
    percent_decode_str(&encoded).decode_utf8_lossy().into_owned()
}

/// Returns the checksum of a letter: the CRC-32 of its words joined by spaces, in hexadecimal.
///
/// `words` are those between the opening and the closing word, without the move numbers.
pub(super) fn checksum(words: &[String]) -> String {
    let crc = crc32fast::hash(words.join(" ").as_bytes());
    format!("{crc:08x}")
}

/// Returns whether `text` starts with as many hexadecimal digits as a checksum has.
pub(super) fn starts_with_checksum(text: &str) -> bool {
    let Some(code) = text.get(..CHECKSUM_LENGTH) else { return false };
    code.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Returns whether a word is a move number: `12.`, or `12)` in a list that a chat program has renumbered.
pub(super) fn is_move_number(word: &str) -> bool {
    let Some(digits) = word.strip_suffix(['.', ')']) else { return false };
    // A checksum may be all digits and end a sentence, but it is too long to be a move number.
    digits.len() < CHECKSUM_LENGTH && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns the number of plies in a letter's id word, such as the 3 of `4be0c1a97d-3`, or `None` if `word`
/// has not that shape.
pub(super) fn plies_in_id_word(word: &str) -> Option<usize> {
    let (id, plies) = word.rsplit_once('-')?;
    let is_field = id.contains('=');
    if is_field { None } else { plies.parse().ok() }
}

/// Returns what follows the name and the `=` of a field at the front of `text`, or `None` if the text
/// starts with no field that a letter can have.
pub(super) fn after_field_name(text: &str) -> Option<&str> {
    // The text of a user's own variant is carried in numbered tags: `VariantText1`, `VariantText2`, …
    if let Some(from_number_on) = text.strip_prefix(tag::VARIANT_TEXT_PREFIX) {
        return skip_digits(from_number_on).strip_prefix('=');
    }

    for name in SHARED_TAGS.into_iter().chain(RULE_TAGS) {
        if let Some(after_name) = text.strip_prefix(name)
            && let Some(after_equals) = after_name.strip_prefix('=')
        {
            return Some(after_equals);
        }
    }
    None
}

/// An action other than a move, with the word that stands for it in a letter, such as `Black-resigns`.
pub(super) struct Event {
    pub action: Action,
    pub word: String,
}

/// Returns every event that a letter can report: a resignation, a loss on time or an awarded win for each
/// player, and an agreed draw.
pub(super) fn all_events() -> impl Iterator<Item = Event> {
    let agreed_draw = Event { action: Action::AgreeDraw, word: "draw-agreed".into() };
    Player::ALL.into_iter().flat_map(events_of_player).chain([agreed_draw])
}

/// Returns the events whose word starts with the name of `player`.
fn events_of_player(player: Player) -> [Event; 4] {
    let name = player.name();
    [
        Event { action: Action::Retire(player, Elimination::Resigned), word: format!("{name}-resigns") },
        Event { action: Action::Retire(player, Elimination::OutOfTime), word: format!("{name}-out-of-time") },
        Event { action: Action::Retire(player, Elimination::Left), word: format!("{name}-has-left") },
        Event { action: Action::Award(player), word: format!("{name}-wins") },
    ]
}
