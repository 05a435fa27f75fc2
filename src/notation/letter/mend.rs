//! Finds a correspondence letter's words again after lines were broken within them, or joined without a
//! space.
//!
//! For example, `1. Bc2C c2Dc4Cc4` is mended to `1. Bc2Cc2 Dc4Cc4`. Each kind of word has its shape, and
//! the kinds come in a fixed order. Of all the ways to cut the text into such words, the one that agrees
//! best with the white space is taken. The checksum then says whether these are the words that were sent.
//!
//! The best cut is a shortest path in a graph. A node is a place where a word may end, an edge is a word,
//! and its cost is the damage that must be assumed for it. Every edge leads forward and no word is long,
//! so one pass over the nodes in the order of the text finds the path in linear time.

use std::collections::{BTreeMap, HashMap};

use super::format::{
    CLOSING_WORD, FIELD_PART_LENGTH, NULL_MOVE_WORD, after_field_name, all_events, is_move_number,
    plies_in_id_word, starts_with_checksum,
};
use super::move_shape::has_shape_of_move;
use super::transcript::{Gap, TranscriptSlice};

/// The most bytes that are searched. A longer letter is read only if its words are whole.
const MAX_MENDED_BYTES: usize = 256 * 1024;

/// The greatest length in bytes that is tried for the id word.
const MAX_ID_LENGTH: usize = 200;

/// The greatest length in bytes that is tried for a move, or for any other word among the moves.
const MAX_MOVE_WORD_LENGTH: usize = 24;

/// The cost of assuming that a line was broken within a word. This is the likeliest damage, and so the
/// cheapest.
const ADDED_LINE_BREAK_COST: u32 = 1;

/// The cost of assuming that the white space between two words was lost.
const LOST_GAP_COST: u32 = 3;

/// The cost of assuming that a space was added within a word.
const ADDED_SPACE_COST: u32 = 4;

/// The cost of assuming that the number before the first move was lost. This is the least likely damage.
const LOST_FIRST_MOVE_NUMBER_COST: u32 = 5;

/// The restored words of a letter.
pub(super) struct Mended<'a> {
    /// The words between the opening and the closing word, without the move numbers.
    pub words: Vec<String>,
    /// The text from the checksum on.
    pub after_closing: &'a str,
}

/// Cuts the text of a letter into its likeliest words, or returns `None` if it cannot be cut into any.
pub(super) fn mend(letter: TranscriptSlice<'_>) -> Option<Mended<'_>> {
    let searched_length = letter.text.len().min(MAX_MENDED_BYTES);
    let letter = letter.slice(0..searched_length);

    let path = find_cheapest_path(letter)?;
    let words = words_along(&path, letter.text);
    Some(Mended { words, after_closing: &letter.text[path.last.offset..] })
}

/// The kind of a word, which decides what may follow it. The kinds are in the order of a letter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum WordKind {
    Opening,
    /// The game's id with its number of plies.
    Id,
    /// A field such as `White=Anna`, or the last part of a long one.
    Field,
    /// A part of a field that has the greatest length, so that the field may go on in the next word.
    FullField,
    MoveNumber,
    Move,
    /// A null move, a resignation or the like, which has no number.
    Event,
    Closing,
}

/// A node of the graph: a place where a word of some kind may end. Nodes sort in the order of the text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct WordEnd {
    /// The offset in bytes just after the word.
    offset: usize,
    kind: WordKind,
}

/// An edge of the graph: a word that may stand at the front of a text.
struct PossibleWord {
    /// The word's length in bytes.
    length: usize,
    kind: WordKind,
}

/// A path through the graph from the opening word to a closing word.
struct Path {
    /// The end of the closing word.
    last: WordEnd,
    /// For each node that was reached, the node before it on the cheapest path there.
    previous: HashMap<WordEnd, WordEnd>,
}

/// Finds the cheapest path to any closing word, or returns `None` if none can be reached.
fn find_cheapest_path(letter: TranscriptSlice) -> Option<Path> {
    let event_words: Vec<String> = all_events().map(|event| event.word).collect();

    // The nodes that are reached but not yet visited, each with the least cost that is known for it.
    let start = WordEnd { offset: 0, kind: WordKind::Opening };
    let mut unvisited = BTreeMap::from([(start, 0)]);
    let mut previous = HashMap::new();
    let mut closings = Vec::new();

    // All edges into the first node come from nodes that have been visited, so its cost is final.
    while let Some((from, cost_so_far)) = unvisited.pop_first() {
        if from.kind == WordKind::Closing {
            closings.push((cost_so_far, from));
            continue;
        }
        for word in possible_next_words(&letter.text[from.offset..], from.kind, &event_words) {
            let to = WordEnd { offset: from.offset + word.length, kind: word.kind };
            let cost = cost_so_far + cost_of_word(letter, from, to);
            let is_cheapest_yet = unvisited.get(&to).is_none_or(|&known_cost| cost < known_cost);
            if is_cheapest_yet {
                unvisited.insert(to, cost);
                previous.insert(to, from);
            }
        }
    }

    let (_, cheapest_closing) = closings.into_iter().min()?;
    Some(Path { last: cheapest_closing, previous })
}

/// Returns the words on `path` that the checksum covers: all but the move numbers and the closing word.
fn words_along(path: &Path, text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut end = path.last;
    while let Some(&start) = path.previous.get(&end) {
        if !matches!(end.kind, WordKind::MoveNumber | WordKind::Closing) {
            words.push(text[start.offset..end.offset].to_owned());
        }
        end = start;
    }

    // The path was followed backwards.
    words.reverse();
    words
}

/// Returns the cost of the damage that must be assumed if the text between `from` and `to` is one word.
fn cost_of_word(letter: TranscriptSlice, from: WordEnd, to: WordEnd) -> u32 {
    let mut cost = 0;
    for offset in from.offset + 1..to.offset {
        match letter.gap_before(offset) {
            Gap::None => {}
            Gap::LineBreak => cost += ADDED_LINE_BREAK_COST,
            Gap::Space => cost += ADDED_SPACE_COST,
        }
    }

    if letter.gap_before(to.offset) == Gap::None {
        cost += LOST_GAP_COST;
    }

    let follows_field = matches!(from.kind, WordKind::Field | WordKind::FullField);
    if to.kind == WordKind::Move && follows_field {
        cost += LOST_FIRST_MOVE_NUMBER_COST;
    }
    cost
}

/// Returns each word that may stand at the front of `text`, after a word of the kind `last_kind`.
fn possible_next_words(text: &str, last_kind: WordKind, event_words: &[String]) -> Vec<PossibleWord> {
    let mut words = Vec::new();
    match last_kind {
        WordKind::Opening => add_id_words(text, &mut words),
        // Every letter has a field, for its variant if for nothing else.
        WordKind::Id => add_new_fields(text, &mut words),
        WordKind::Field => {
            add_new_fields(text, &mut words);
            add_main_line_words(text, event_words, &mut words);
        }
        WordKind::FullField => {
            add_new_fields(text, &mut words);
            add_field_continuations(text, &mut words);
            add_main_line_words(text, event_words, &mut words);
        }
        WordKind::MoveNumber => add_moves(text, &mut words),
        WordKind::Move | WordKind::Event => add_main_line_words(text, event_words, &mut words),
        WordKind::Closing => {}
    }
    words
}

/// Returns the prefixes of an ASCII text, from one byte long up to `max_length`.
fn prefixes(text: &str, max_length: usize) -> impl Iterator<Item = &str> {
    let longest = max_length.min(text.len());
    (1..=longest).map(|length| &text[..length])
}

/// Adds each prefix of `text` that has the shape of an id word, such as `4be0c1a97d-3`.
fn add_id_words(text: &str, words: &mut Vec<PossibleWord>) {
    for prefix in prefixes(text, MAX_ID_LENGTH) {
        if plies_in_id_word(prefix).is_some() {
            words.push(PossibleWord { length: prefix.len(), kind: WordKind::Id });
        }
    }
}

/// Adds each prefix of `text` that can be the first word of a field, such as `White=An` or `White=Anna`.
fn add_new_fields(text: &str, words: &mut Vec<PossibleWord>) {
    if let Some(from_value_on) = after_field_name(text) {
        let value_start = text.len() - from_value_on.len();
        add_field_parts(text, value_start, FIELD_PART_LENGTH, words);
    }
}

/// Adds each prefix of `text` that can be a further word of a long field: `=` and more of its value.
fn add_field_continuations(text: &str, words: &mut Vec<PossibleWord>) {
    if text.starts_with('=') {
        let value_start = "=".len();
        add_field_parts(text, value_start, value_start + FIELD_PART_LENGTH, words);
    }
}

/// Adds a word for each place where a field's value, which starts at the offset `value_start`, may end.
///
/// A value has no shape, so it may end anywhere before the next `=`. The word is at most `full_length`
/// bytes long.
fn add_field_parts(text: &str, value_start: usize, full_length: usize, words: &mut Vec<PossibleWord>) {
    let value_bytes = text[value_start..].bytes().take(full_length);
    let longest_value = value_bytes.take_while(|&byte| byte != b'=').count();
    let longest_word = full_length.min(value_start + longest_value);

    for length in value_start..=longest_word {
        let kind = if length == full_length { WordKind::FullField } else { WordKind::Field };
        words.push(PossibleWord { length, kind });
    }
}

/// Adds each prefix of `text` that has the shape of a move.
fn add_moves(text: &str, words: &mut Vec<PossibleWord>) {
    for prefix in prefixes(text, MAX_MOVE_WORD_LENGTH) {
        if has_shape_of_move(prefix) {
            words.push(PossibleWord { length: prefix.len(), kind: WordKind::Move });
        }
    }
}

/// Adds each prefix of `text` that is a move, a move number, an event or the closing word.
fn add_main_line_words(text: &str, event_words: &[String], words: &mut Vec<PossibleWord>) {
    for prefix in prefixes(text, MAX_MOVE_WORD_LENGTH) {
        let rest = &text[prefix.len()..];
        // A move number has at least one digit, and no leading zero.
        let starts_like_number = !prefix.starts_with(['0', '.', ')']);

        let kind = if has_shape_of_move(prefix) {
            WordKind::Move
        } else if is_move_number(prefix) && starts_like_number {
            WordKind::MoveNumber
        } else if prefix == NULL_MOVE_WORD || event_words.iter().any(|event_word| event_word == prefix) {
            WordKind::Event
        } else if prefix == CLOSING_WORD && starts_with_checksum(rest) {
            WordKind::Closing
        } else {
            continue;
        };
        words.push(PossibleWord { length: prefix.len(), kind });
    }
}
