//! Telling a title, such as `Maack against Kohtz, 1912`, from a line of moves.
//!
//! In doubt a line counts as moves. A title that is taken for moves gives an error that the user sees,
//! whereas a move that is taken for a title would go missing in silence.

use crate::notation::marks::{after_move_number, read_suffixes, skip_move_numbers};
use crate::notation::names::{
    is_blank, parse_greek_name, parse_roman_numeral, skip_digits, split_first_char,
};
use crate::notation::readings::read_castling;

/// The greatest length of a title, in bytes.
const MAX_TITLE_BYTES: usize = 400;

/// The fewest letters with which a word counts as prose. A piece, a level and a file make
/// three, as in `QCc3`.
const MIN_PROSE_LETTERS: usize = 4;

/// The most digits in the number of a rank. A longer number is something else, such as a year.
const MAX_RANK_DIGITS: usize = 2;

/// The variant is not known while titles are read, so a leading digit is never taken for a level.
const HAS_NUMBERED_LEVELS: bool = false;

/// Returns the first line of a text, or its part before a comment, if that is a title.
pub(super) fn leading_title(text: &str) -> Option<&str> {
    let nearby_bytes = text.bytes().take(MAX_TITLE_BYTES + 1);
    let length = nearby_bytes.take_while(|&byte| byte != b'\n' && byte != b'{').count();
    if length > MAX_TITLE_BYTES {
        return None;
    }

    let line = text[..length].trim_end_matches(is_blank);
    if is_title(line) { Some(line) } else { None }
}

/// Whether a line is surely no part of the moves.
fn is_title(line: &str) -> bool {
    let is_too_short = line.chars().count() <= 1;
    if is_too_short || starts_with_punctuated_move_number(line) {
        return false;
    }

    let after_numbers = skip_move_numbers(line, HAS_NUMBERED_LEVELS);
    let first_word = after_numbers.split(is_blank).next().unwrap_or_default();
    if first_word.is_empty() || is_numbered_glyph(first_word) || is_castling(first_word) {
        return false;
    }

    // A line without a cell's name is a title, and a line with several is moves.
    match count_cell_names(line) {
        0 => true,
        // A title may mention a cell, as in `Mate on Cc3`. With a `1.` in it, the line goes on
        // with the moves.
        1 => {
            let bare_first_word = first_word.trim_matches(|c: char| !c.is_alphanumeric());
            is_prose(bare_first_word) && !line.contains("1.")
        }
        _ => false,
    }
}

/// Whether a line begins with a move number such as `1.` or `1)`. A bare number may open a title:
/// `1912 Hamburg`.
fn starts_with_punctuated_move_number(line: &str) -> bool {
    let Some(after_number) = after_move_number(line, HAS_NUMBERED_LEVELS) else { return false };
    let after_digits = skip_digits(line);
    after_number.len() < after_digits.len()
}

/// Whether a word is a glyph in PGN's numeric form, such as `$14`.
fn is_numbered_glyph(word: &str) -> bool {
    word.starts_with('$') && read_suffixes(word).is_some()
}

/// Whether a word is a castling, with or without marks after it. Such a move names no cell.
fn is_castling(word: &str) -> bool {
    let without_marks = word.trim_end_matches(|c: char| !c.is_alphanumeric());
    read_castling(without_marks).is_some()
}

/// Whether a word belongs to a language, as `Game` and `MATCH` do, rather than opening a move as `QxCc` does.
fn is_prose(word: &str) -> bool {
    let Some((_initial, after_initial)) = split_first_char(word) else { return false };
    if word.chars().count() < MIN_PROSE_LETTERS || !word.chars().all(char::is_alphabetic) {
        return false;
    }

    let has_case_of_prose =
        after_initial.chars().all(char::is_lowercase) || word.chars().all(char::is_uppercase);
    let has_capture_sign = after_initial.contains(['x', 'X']);
    if !has_case_of_prose || has_capture_sign {
        return false;
    }

    // The initial may be a piece's letter, as in `Qgammac`.
    !is_spelt_out_level(word) && !is_spelt_out_level(after_initial)
}

/// Whether a word is a level's Greek name or Roman numeral, with at most a file's letter after it: `gammac`.
fn is_spelt_out_level(word: &str) -> bool {
    match parse_greek_name(word).or_else(|| parse_roman_numeral(word)) {
        Some((_level, rest)) => rest.len() <= 1,
        None => false,
    }
}

/// Counts the places in a line at which letters and a small number stand together, as in a cell's name.
fn count_cell_names(line: &str) -> usize {
    let digits = line.match_indices(|c: char| c.is_ascii_digit());
    digits.filter(|&(offset, _digit)| is_rank_of_cell(line, offset)).count()
}

/// Whether the digit at `offset` begins the rank of something that looks like a cell's name.
fn is_rank_of_cell(line: &str, offset: usize) -> bool {
    let (before_digit, from_digit) = line.split_at(offset);
    if !before_digit.ends_with(|c: char| c.is_ascii_alphabetic()) {
        return false;
    }

    let before_letters = before_digit.trim_end_matches(char::is_alphabetic);
    let letters = &before_digit[before_letters.len()..];
    let digit_count = from_digit.len() - skip_digits(from_digit).len();

    // Neither the `x5` of `5x5x5` nor `Game2` is a cell.
    let is_board_size = letters == "x" && before_letters.ends_with(|c: char| c.is_ascii_digit());
    !is_board_size && !is_prose(letters) && digit_count <= MAX_RANK_DIGITS
}
