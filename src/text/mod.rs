//! Plain text: decoding it from bytes, and shaping it for messages.
//!
//! This file has the helpers for words and phrases. `wrap` breaks longer texts into paragraphs and lines, and
//! `encoding` turns a file's bytes into text, and new text into bytes that fit the file.

mod encoding;
mod wrap;

pub(crate) use encoding::{FileEncoding, Unencodable, decode_own_file};
pub(crate) use wrap::{paragraphs, wrap_as_one_paragraph, wrap_to_columns, wrap_to_width};

/// The most characters of a user's text that [`excerpt`] keeps.
const MAX_EXCERPT_LENGTH: usize = 60;

/// Returns the text with `\n` for every kind of line ending.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    // Most texts need no change, and are spared the two replacements.
    if !text.contains('\r') {
        return text.into();
    }
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Joins items as a sentence would: "a, b and c" if the `conjunction` is "and".
pub(crate) fn join_in_words(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// Returns a number followed by its noun, with an "s" for the plural: "1 cell", "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural_ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural_ending}")
}

/// Returns the text with a capital first letter, for use at the start of a sentence.
pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => first.to_uppercase().chain(characters).collect(),
        None => String::new(),
    }
}

/// Returns the text with a small first letter, for use inside a sentence.
pub(crate) fn uncapitalised(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => first.to_lowercase().chain(characters).collect(),
        None => String::new(),
    }
}

/// Returns a message with “curly quotation marks” in place of its backticks.
///
/// Messages quote with backticks, which is the custom in a terminal but looks wrong in a window.
pub(crate) fn with_curly_quotes(message: &str) -> String {
    let mut result = String::new();
    let mut is_inside_quotation = false;
    for part in message.split('`') {
        if is_inside_quotation {
            result.push_str(&format!("“{part}”"));
        } else {
            result.push_str(part);
        }
        is_inside_quotation = !is_inside_quotation;
    }
    result
}

/// Cuts a user's text to one short line that is safe to show in a message.
///
/// Control characters become spaces, so that the text cannot send commands to a terminal. An ellipsis marks a
/// cut.
pub(crate) fn excerpt(text: &str) -> String {
    let mut line = String::new();
    for (index, character) in text.chars().enumerate() {
        if index == MAX_EXCERPT_LENGTH {
            line.push('…');
            break;
        }
        line.push(if character.is_control() { ' ' } else { character });
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_letter_of_any_alphabet_is_made_small() {
        assert_eq!(uncapitalised("Übungsgegner II"), "übungsgegner II");
        assert_eq!(uncapitalised(""), "");
    }
}
