//! Parses the name of a level, one of the boards that lie above one another.
//!
//! The third level from the bottom has the index 2. In any variant it may be written `C`, `γ`, `gamma`
//! or `III`, and in a variant that numbers its levels also `3`.

use super::partial_cell::parse_file;
use super::scan::{parse_ordinal, split_first_char, starts_with_digit, strip_prefix_any_case};
use super::{LEVEL_AXIS, Parsed};
use crate::rules::{Board, LevelLabels};

/// The names of the Greek letters, in the order of the levels that they label.
const GREEK_NAMES: [&str; 24] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu",
    "nu", "xi", "omicron", "pi", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];

/// The most levels that a board can have: one for each Latin letter.
const MAX_LEVELS: usize = 26;

/// The length in bytes of the longest Roman numeral that can label a level.
const LONGEST_NUMERAL: usize = "XVIII".len();

/// Parses a level of `board` in any spelling, and gives its index from 0.
pub(in crate::notation) fn parse_level<'a>(board: &Board, text: &'a str) -> Option<Parsed<'a, usize>> {
    if !has_level_axis(board) {
        return None;
    }
    if board.has_numbered_levels() && starts_with_digit(text) {
        return parse_numbered_level(board, text);
    }
    parse_greek_level(board, text).or_else(|| parse_latin_or_roman_level(board, text))
}

/// Returns whether the board has a third axis, so that the name of a cell has a level.
pub(super) fn has_level_axis(board: &Board) -> bool {
    board.axes() > LEVEL_AXIS
}

/// Parses the `2` of `2g3`. A number is a level only before a file, since it could also be a rank.
fn parse_numbered_level<'a>(board: &Board, text: &'a str) -> Option<Parsed<'a, usize>> {
    let (level, rest) = parse_ordinal(text, board.levels())?;
    let is_before_file = parse_file(board, rest).is_some();
    if !is_before_file {
        return None;
    }
    Some(Parsed { value: level, rest, is_miscased: false })
}

/// Parses a level that is written as a Greek letter or as its name: `γ` or `gamma`.
fn parse_greek_level<'a>(board: &Board, text: &'a str) -> Option<Parsed<'a, usize>> {
    let (level, rest) = parse_greek_name(text).or_else(|| parse_greek_letter(text))?;
    if level >= board.levels() {
        return None;
    }
    Some(Parsed { value: level, rest, is_miscased: false })
}

/// Parses a level that is written as a Latin letter or as a Roman numeral: `C` or `III`.
///
/// A single `I`, `V` or `X` can be both. If the board has both levels, the letter is a numeral only on
/// a board that labels its levels with numerals.
fn parse_latin_or_roman_level<'a>(board: &Board, text: &'a str) -> Option<Parsed<'a, usize>> {
    let (letter, after_letter) = split_first_char(text)?;
    let is_miscased = letter.is_ascii_lowercase();
    let latin_level = level_for_latin_letter(letter).filter(|&level| level < board.levels());

    if let Some((roman_level, after_numeral)) = parse_roman_numeral(text)
        && roman_level < board.levels()
    {
        let has_several_letters = after_numeral.len() < after_letter.len();
        if has_several_letters || has_roman_labels(board) || latin_level.is_none() {
            return Some(Parsed { value: roman_level, rest: after_numeral, is_miscased });
        }
    }
    Some(Parsed { value: latin_level?, rest: after_letter, is_miscased })
}

/// Returns whether the board labels its levels with Roman numerals.
fn has_roman_labels(board: &Board) -> bool {
    board.level_label(0) == "I"
}

/// Returns the index of the level that a Latin letter of either case stands for: 0 for `A` or `a`.
pub(super) fn level_for_latin_letter(letter: char) -> Option<usize> {
    if !letter.is_ascii_alphabetic() {
        return None;
    }
    Some(letter.to_ascii_uppercase() as usize - 'A' as usize)
}

/// Parses a Greek letter of either case, and returns its index in the alphabet and the rest of the text.
fn parse_greek_letter(text: &str) -> Option<(usize, &str)> {
    let (written, rest) = split_first_char(text)?;

    // Some letters have a second form in print, or a Latin letter that looks like them.
    let letter = match written {
        'ϑ' => 'θ',
        'ϵ' | 'ɛ' => 'ε',
        'ϐ' | 'ß' => 'β',
        _ => written.to_lowercase().next()?,
    };
    let level = LevelLabels::GREEK.chars().position(|greek| greek == letter)?;
    Some((level, rest))
}

/// Parses the name of a Greek letter in any case, such as `gamma`. Returns the index of the level that
/// it labels, and the rest of the text.
pub(in crate::notation) fn parse_greek_name(text: &str) -> Option<(usize, &str)> {
    for (level, name) in GREEK_NAMES.into_iter().enumerate() {
        let Some(rest) = strip_prefix_any_case(text, name) else { continue };

        // Before a digit, the name's last letter is a file instead: `Pi3` is a pawn's move to i3.
        if starts_with_digit(rest) {
            return None;
        }
        return Some((level, rest));
    }
    None
}

/// Parses a Roman numeral that is all capitals or all small letters, such as `III` or `iii`. Returns
/// the index of the level that it labels, and the rest of the text.
pub(in crate::notation) fn parse_roman_numeral(text: &str) -> Option<(usize, &str)> {
    let roman_digits = if text.starts_with(char::is_uppercase) { b"IVX" } else { b"ivx" };
    // One more byte is taken, since a file that looks like a Roman digit may follow the numeral.
    let leading_bytes = text.bytes().take(LONGEST_NUMERAL + 1);
    let mut length = leading_bytes.take_while(|byte| roman_digits.contains(byte)).count();
    if length == 0 {
        return None;
    }

    // A letter just before a rank is a file: `vii3` is the square i3 on level VI.
    let ends_in_file = length > 1 && starts_with_digit(&text[length..]);
    if ends_in_file {
        length -= 1;
    }

    let (numeral, rest) = text.split_at(length);
    let level =
        (0..MAX_LEVELS).find(|&level| LevelLabels::Roman.label(level).eq_ignore_ascii_case(numeral))?;
    Some((level, rest))
}
