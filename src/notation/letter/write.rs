//! Writes a game as a letter, the few lines that a correspondence player sends after each move.

use super::format::{
    CLOSING_WORD, FIELD_PART_LENGTH, LINE_WIDTH, NULL_MOVE_WORD, OPENING_WORD, SHARED_TAGS, all_events,
    checksum, escape, is_move_number,
};
use crate::notation::machine_text;
use crate::notation::pgn::{rule_tags, tag};
use crate::rules::{Action, Game};
use crate::text::wrap_as_one_paragraph;

/// Writes the main line of a game as a letter, which ends with a line break.
///
/// The game should have a [`tag::LETTER_ID`], by which the opponent's program finds its own copy.
pub(crate) fn write_letter(game: &Game) -> String {
    let id = escape(game.tag(tag::LETTER_ID).unwrap_or_default());
    let plies = game.main_line().count();
    let mut words = vec![format!("{id}-{plies}")];
    words.extend(field_words(game));
    words.extend(move_words(game));

    // Chat programs renumber lists, so the checksum leaves out the move numbers.
    let checked_words: Vec<String> = words.iter().filter(|word| !is_move_number(word)).cloned().collect();
    let code = checksum(&checked_words);

    let text = format!("{OPENING_WORD} {} {CLOSING_WORD} {code}", words.join(" "));
    let lines = wrap_as_one_paragraph(&text, LINE_WIDTH);
    lines.join("\n") + "\n"
}

/// Returns the words for the tags that the opponent is sent, and then for those that give the rules.
fn field_words(game: &Game) -> Vec<String> {
    let mut words = Vec::new();
    for name in SHARED_TAGS {
        if let Some(value) = tag::known_value(game, name) {
            push_field(&mut words, name, value);
        }
    }
    for (name, value) in rule_tags(game) {
        push_field(&mut words, &name, &value);
    }
    words
}

/// Appends the field `Name=value` to `words`. A long field goes on in further words that start with `=`.
fn push_field(words: &mut Vec<String>, name: &str, value: &str) {
    let field = format!("{name}={}", escape(value));

    // The escaped field is ASCII, so it can be cut after any byte.
    for (index, bytes) in field.as_bytes().chunks(FIELD_PART_LENGTH).enumerate() {
        let part = String::from_utf8_lossy(bytes);
        let word = if index == 0 { part.into_owned() } else { format!("={part}") };
        words.push(word);
    }
}

/// Returns the words for the main line: its move numbers, moves, and events such as a resignation.
fn move_words(game: &Game) -> Vec<String> {
    let mut words = Vec::new();
    let mut previous_round = None;
    for action in game.main_line().filter_map(|node| game.action(node)) {
        match action {
            Action::Move(played) => {
                let opens_round = previous_round != Some(played.round);
                previous_round = Some(played.round);

                // A number that is too long for the reader to recognise is left out.
                let number = format!("{}.", played.round);
                if opens_round && is_move_number(&number) {
                    words.push(number);
                }
                words.push(escape(&machine_text(game.variant(), played.mv)));
            }
            Action::NullMove(..) => words.push(NULL_MOVE_WORD.into()),
            _ => {
                if let Some(event) = all_events().find(|event| event.action == action) {
                    words.push(event.word);
                }
            }
        }
    }
    words
}
