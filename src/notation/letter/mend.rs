//! Finding a letter's words again, after lines were broken within them or joined without a space.
//!
//! Each kind of word has its shape, and the kinds come in a fixed order. Of the ways to cut the text
//! into such words, we take the one that agrees best with the white space. It is a shortest path, in
//! time linear in the text. The checksum then says whether these are the words that were sent.

use std::collections::{BTreeMap, HashMap};

use super::transcript::{Gap, Stretch};
use super::{CLOSING, FIELD_PART, NULL_MOVE, SHARED_TAGS, events, is_move_number};
use crate::notation::names::skip_digits;
use crate::notation::pgn::tag;

/// A longer letter is read only if its words are whole.
const MAX_MENDED_BYTES: usize = 256 << 10;
const LONGEST_ID: usize = 200;
const LONGEST_MOVE: usize = 24;
const RULE_TAGS: [&str; 3] = ["Variant", "Options", "Position"];

/// The cost of each assumption about what has happened to the text. The likeliest is the cheapest.
const ADDED_LINE_BREAK: u32 = 1;
const LOST_GAP: u32 = 3;
const ADDED_SPACE: u32 = 4;
const LOST_FIRST_MOVE_NUMBER: u32 = 5;

/// The kind of the word that was read last, which decides what may follow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum WordKind {
    Opening,
    Id,
    Field,
    /// A part of a field that has the greatest length, so that the field may go on.
    FullField,
    MoveNumber,
    Move,
    /// A null move, a resignation or the like, which has no number.
    Event,
    Closing,
}

/// A place where a word may end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct WordEnd {
    offset: usize,
    kind: WordKind,
}

/// A letter's words without the move numbers, and the text from its checksum on.
pub(super) struct Mended<'a> {
    pub words: Vec<String>,
    pub rest: &'a str,
}

/// Returns None if the text cannot be cut into the words of a letter.
pub(super) fn mend(letter: Stretch<'_>) -> Option<Mended<'_>> {
    let letter = letter.part(0..letter.text.len().min(MAX_MENDED_BYTES));
    let event_words: Vec<_> = events().map(|(_, word)| word).collect();
    let mut costs = BTreeMap::from([(WordEnd { offset: 0, kind: WordKind::Opening }, 0)]);
    let mut previous = HashMap::new();
    let mut closings = Vec::new();
    while let Some((from, cost)) = costs.pop_first() {
        if from.kind == WordKind::Closing {
            closings.push((cost, from));
            continue;
        }
        for (length, kind) in next_words(&letter.text[from.offset..], from.kind, &event_words) {
            let to = WordEnd { offset: from.offset + length, kind };
            let mut cost = cost + cost_of_word(letter, from.offset, to.offset);
            if kind == WordKind::Move && matches!(from.kind, WordKind::Field | WordKind::FullField) {
                cost += LOST_FIRST_MOVE_NUMBER;
            }
            if costs.get(&to).is_none_or(|&known| cost < known) {
                costs.insert(to, cost);
                previous.insert(to, from);
            }
        }
    }
    let (_, closing) = closings.into_iter().min()?;
    let mut words = Vec::new();
    let mut end = closing;
    while let Some(&start) = previous.get(&end) {
        if !matches!(end.kind, WordKind::MoveNumber | WordKind::Closing) {
            words.push(letter.text[start.offset..end.offset].to_owned());
        }
        end = start;
    }
    words.reverse();
    Some(Mended { words, rest: &letter.text[closing.offset..] })
}

fn cost_of_word(letter: Stretch, start: usize, end: usize) -> u32 {
    let cost_of_gap = |offset| match letter.gap_before(offset) {
        Gap::None => 0,
        Gap::LineBreak => ADDED_LINE_BREAK,
        Gap::Space => ADDED_SPACE,
    };
    let within: u32 = (start + 1..end).map(cost_of_gap).sum();
    if letter.gap_before(end) == Gap::None { within + LOST_GAP } else { within }
}

/// Returns the length and kind of each word that may stand at the front of a text, after a word of kind `last`.
fn next_words(text: &str, last: WordKind, event_words: &[String]) -> Vec<(usize, WordKind)> {
    let prefixes = |longest: usize| (1..=longest.min(text.len())).map(|length| &text[..length]);
    let mut words = Vec::new();
    if last == WordKind::Opening {
        let ids = prefixes(LONGEST_ID).filter(|word| plies_of_id(word).is_some());
        return ids.map(|word| (word.len(), WordKind::Id)).collect();
    }
    if matches!(last, WordKind::Id | WordKind::Field | WordKind::FullField)
        && let Some(value) = after_field_name(text)
    {
        words.extend(field_words(text, value, FIELD_PART));
    }
    if last == WordKind::FullField
        && let Some(value) = text.strip_prefix('=')
    {
        words.extend(field_words(text, value, FIELD_PART + 1));
    }
    if last == WordKind::Id {
        return words;
    }
    for word in prefixes(LONGEST_MOVE) {
        if is_move(word) {
            words.push((word.len(), WordKind::Move));
        } else if last == WordKind::MoveNumber {
            continue;
        } else if is_move_number(word) && !word.starts_with(['0', '.', ')']) {
            words.push((word.len(), WordKind::MoveNumber));
        } else if word == NULL_MOVE || event_words.iter().any(|event| event == word) {
            words.push((word.len(), WordKind::Event));
        } else if word == CLOSING && starts_with_checksum(&text[word.len()..]) {
            words.push((word.len(), WordKind::Closing));
        }
    }
    words
}

/// Returns each word that a field at the front of `text` may be. Its value is at the front of `value`.
fn field_words(
    text: &str,
    value: &str,
    full_length: usize,
) -> impl Iterator<Item = (usize, WordKind)> + use<> {
    let shortest = text.len() - value.len();
    let value_length = value.bytes().take(full_length).take_while(|&byte| byte != b'=').count();
    let longest = full_length.min(shortest + value_length);
    let kind = move |length| if length == full_length { WordKind::FullField } else { WordKind::Field };
    (shortest..=longest).map(move |length| (length, kind(length)))
}

/// Returns what follows the name and `=` of a field at the front of a text.
pub(super) fn after_field_name(text: &str) -> Option<&str> {
    if let Some(numbered) = text.strip_prefix(tag::CARRIED) {
        return skip_digits(numbered).strip_prefix('=');
    }
    let mut names = SHARED_TAGS.into_iter().chain(RULE_TAGS);
    names.find_map(|name| text.strip_prefix(name)?.strip_prefix('='))
}

/// Returns the number of plies in a letter's first word, such as `4be0c1a97d-3`.
pub(super) fn plies_of_id(word: &str) -> Option<usize> {
    let (id, plies) = word.rsplit_once('-')?;
    if id.contains('=') { None } else { plies.parse().ok() }
}

pub(super) fn starts_with_checksum(text: &str) -> bool {
    let code = text.get(..super::CHECKSUM_LENGTH);
    code.is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// Whether a word has the shape of a move in machine form, escaped: `Ec4Ec5Q`, `l2l4`, `N%40Cc3` or `QL1QL3`.
fn is_move(word: &str) -> bool {
    let after_placement = || {
        let cell = after_capital(word)?.strip_prefix("%40")?;
        after_cell(cell).or_else(|| after_square(cell))
    };
    let twice = |after_part: fn(&str) -> Option<&str>| after_part(after_part(word)?);
    let rest = twice(after_cell).or_else(|| twice(after_square)).or_else(|| twice(after_plate));
    match rest {
        Some(promotion) => promotion.is_empty() || after_capital(promotion) == Some(""),
        None => after_placement() == Some(""),
    }
}

fn after_capital(text: &str) -> Option<&str> {
    text.strip_prefix(|c: char| c.is_ascii_uppercase())
}

/// Skips one digit or two.
fn after_number(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(|c: char| c.is_ascii_digit())?;
    Some(rest.strip_prefix(|c: char| c.is_ascii_digit()).unwrap_or(rest))
}

fn after_square(text: &str) -> Option<&str> {
    after_number(text.strip_prefix(|c: char| c.is_ascii_lowercase())?)
}

/// Skips a level, a square, and the stack of a board with four axes.
fn after_cell(text: &str) -> Option<&str> {
    let rest = after_square(after_capital(text)?)?;
    match rest.strip_prefix("%5F") {
        Some(stack) => after_number(stack),
        None => Some(rest),
    }
}

fn after_plate(text: &str) -> Option<&str> {
    after_number(after_capital(text)?.trim_start_matches(|c: char| c.is_ascii_uppercase()))
}
