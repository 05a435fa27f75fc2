//! Parses what stands around a move without being part of it. `12. Nxf7+!? $14` has all three kinds:
//!
//! - The move number, `12.`.
//! - A mark, `+`, which repeats what the rules know anyway: check, mate, stalemate or en passant.
//! - The glyphs `!?` and `$14`, which give an annotator's opinion. Each glyph is identified by its
//!   number among PGN's numeric annotation glyphs (NAGs).
//!
//! Marks and glyphs follow the move in any order, and are together called its suffixes.

use super::names::{is_blank, parse_number, skip_blanks, skip_digits, strip_prefix_any_case, text_before};

/// The six common glyphs, each with the sign that is both read and written for it.
const COMMON_GLYPHS: [(u8, &str); 6] = [(1, "!"), (2, "?"), (3, "!!"), (4, "??"), (5, "!?"), (6, "?!")];

/// The other signs that are read for each glyph: as in print, and in the ASCII of the program Scid.
const OTHER_GLYPH_SIGNS: [(u8, &[&str]); 29] = [
    // Good, poor, very good, very poor, interesting, dubious and forced moves.
    (1, &["(!)"]),
    (2, &["(?)"]),
    (3, &["‼"]),
    (4, &["⁇"]),
    (5, &["⁉", "(!?)"]),
    (6, &["⁈", "(?!)"]),
    (7, &["□", "[]"]),
    // An equal position, and an unclear one.
    (10, &["="]),
    (13, &["∞", "~"]),
    // A slight, moderate, decisive or crushing advantage, each for White and then for Black.
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+"]),
    (16, &["±", "+/-", "+/−"]),
    (17, &["∓", "-/+", "−/+"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+"]),
    (20, &["+--"]),
    (21, &["--+"]),
    // Zugzwang, space, development, initiative, attack, compensation, counterplay and time trouble.
    (22, &["⊙", "⨀", "(.)"]),
    (26, &["○"]),
    (32, &["⟳", "↻"]),
    (36, &["↑", "|^"]),
    (40, &["→", "->"]),
    (44, &["=∞", "=/∞", "∞/=", "⯹", "~="]),
    (132, &["⇆", "⇄", "<=>"]),
    (138, &["⊕", "⨁", "(+)"]),
    // "With the idea", "aimed against", "better is" and "worse is".
    (140, &["∆", "△", "/\\"]),
    (141, &["∇"]),
    (142, &["⌓", "≥", ">="]),
    (143, &["≤", "<="]),
];

/// The glyph for a remark by the editor.
const EDITORIAL_COMMENT: u8 = 145;

/// The glyph for a novelty, a move that is new to opening theory.
pub(super) const NOVELTY: u8 = 146;

/// The glyph that asks for a diagram of the position.
const DIAGRAM: u8 = 201;

/// The marks that are written as one sign: check, mate, and `≡` for stalemate.
const MARK_SIGNS: [char; 6] = ['+', '#', '†', '‡', '✝', '≡'];

/// The marks that are written as a word, in any case.
const MARK_WORDS: [&str; 11] =
    ["e.p.", "e. p.", "e.p", "ep", "checkmate", "check", "mate", "ch", "stalemate", "boardmate", "spacemate"];

/// Returns the text of a glyph: a sign such as `!?` for the six common ones, and `$14` for the others.
pub(crate) fn glyph_text(glyph: u8) -> String {
    for (common_glyph, sign) in COMMON_GLYPHS {
        if common_glyph == glyph {
            return sign.into();
        }
    }
    format!("${glyph}")
}

/// Returns the glyph that a word of letters may stand for.
///
/// `N` and `D` may also be a piece or a level, which the caller has to rule out.
pub(super) fn glyph_for_word(word: &str) -> Option<u8> {
    match word {
        "RR" => Some(EDITORIAL_COMMENT),
        "TN" | "N" => Some(NOVELTY),
        "D" => Some(DIAGRAM),
        _ => None,
    }
}

/// Parses the sign of a glyph from the front of `text`, and returns the glyph and the rest.
///
/// The longest sign is taken, so `!?` is one glyph and not two.
pub(super) fn parse_glyph_sign(text: &str) -> Option<(u8, &str)> {
    let matching_signs = all_glyph_signs().filter_map(|(glyph, sign)| {
        let rest = text.strip_prefix(sign)?;
        Some((glyph, rest))
    });
    matching_signs.min_by_key(|(_, rest)| rest.len())
}

/// Returns every sign that is read as a glyph, as pairs of the glyph and the sign.
fn all_glyph_signs() -> impl Iterator<Item = (u8, &'static str)> {
    let other_signs =
        OTHER_GLYPH_SIGNS.iter().flat_map(|&(glyph, signs)| signs.iter().map(move |&sign| (glyph, sign)));
    COMMON_GLYPHS.into_iter().chain(other_signs)
}

/// Parses a glyph that is given by its number, such as `$14`, and returns it and the rest of the text.
fn parse_glyph_number(text: &str) -> Option<(u8, &str)> {
    let after_dollar = text.strip_prefix('$')?;
    let (value, rest) = parse_number(after_dollar)?;
    let glyph = u8::try_from(value).ok()?;
    Some((glyph, rest))
}

/// Splits a move's text into the move itself and the glyphs after it, and drops the marks.
///
/// For example, `Nxf7+!?` gives `Nxf7` and the glyph 5. Every place is tried as the start of the
/// suffixes, so the text should be short.
pub(super) fn split_suffixes(text: &str) -> (&str, Vec<u8>) {
    for (offset, character) in text.char_indices() {
        let (move_text, suffixes) = text.split_at(offset);

        // A mark such as `ep` never starts in the middle of a word.
        let is_within_word = character.is_alphabetic() && move_text.ends_with(char::is_alphabetic);
        if is_within_word {
            continue;
        }
        if let Some(glyphs) = read_suffixes(suffixes) {
            return (move_text, glyphs);
        }
    }
    (text, Vec::new())
}

/// Reads a text that consists of marks, glyphs and punctuation, such as `+!, $14`, and returns its glyphs.
///
/// Returns `None` if the text has anything else in it.
pub(super) fn read_suffixes(mut text: &str) -> Option<Vec<u8>> {
    let mut glyphs = Vec::new();
    loop {
        text = text.trim_start_matches(|c| is_blank(c) || ".,;".contains(c));
        if text.is_empty() {
            return Some(glyphs);
        }

        let suffix = parse_suffix(text)?;
        if let Some(glyph) = suffix.glyph {
            glyphs.push(glyph);
        }

        // A last `N` is usually a promotion to a knight, but after `!` or `?` it can only be a novelty.
        let ends_in_novelty = suffix.rest == "N" && text_before(text, suffix.rest).ends_with(['!', '?']);
        if ends_in_novelty {
            glyphs.push(NOVELTY);
            return Some(glyphs);
        }
        text = suffix.rest;
    }
}

/// One mark or glyph that was parsed from the front of a text.
struct Suffix<'a> {
    /// The glyph, or `None` for a mark.
    glyph: Option<u8>,
    /// The text that follows.
    rest: &'a str,
}

/// Parses one mark or glyph from the front of `text`.
fn parse_suffix(text: &str) -> Option<Suffix<'_>> {
    if text.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        let rest = after_mark_word(text)?;
        return Some(Suffix { glyph: None, rest });
    }

    // Glyphs are tried before marks, since a sign such as `+=` starts with the mark for check.
    if let Some((glyph, rest)) = parse_glyph_sign(text).or_else(|| parse_glyph_number(text)) {
        return Some(Suffix { glyph: Some(glyph), rest });
    }

    let rest = text.strip_prefix(MARK_SIGNS).or_else(|| strip_prefix_any_case(text, "(e.p.)"))?;
    Some(Suffix { glyph: None, rest })
}

/// Returns what follows one of the [`MARK_WORDS`], if `text` starts with it as a whole word.
fn after_mark_word(text: &str) -> Option<&str> {
    MARK_WORDS
        .iter()
        .filter_map(|word| strip_prefix_any_case(text, word))
        .find(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Returns `text` without the move numbers and blanks at its front: `12. ... Nf6` gives `Nf6`.
///
/// See [`after_move_number`] for `has_numbered_levels`.
pub(super) fn skip_move_numbers(mut text: &str, has_numbered_levels: bool) -> &str {
    while let Some(rest) = after_move_number(skip_blanks(text), has_numbered_levels) {
        text = rest;
    }
    skip_blanks(text)
}

/// Returns what follows a move number at the front of `text`, or `None` if there is no such number.
///
/// A move number is `12.`, `12...`, `12)`, `12:`, a bare `12`, or just the dots that stand for another
/// player's move. `has_numbered_levels` says that the variant writes a level as a number before the
/// square, so that the `2` of `2e4` is no move number.
pub(super) fn after_move_number(text: &str, has_numbered_levels: bool) -> Option<&str> {
    let after_digits = skip_digits(text);
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    let has_dots = after_dots.len() < after_digits.len();
    if has_dots {
        return Some(after_dots);
    }

    let digits = text_before(text, after_digits);
    // A leading zero belongs to a castling or a result, such as `0-0` or `0:1`, unless `)` follows.
    let has_leading_zero = digits.starts_with('0') && !after_digits.starts_with(')');
    if digits.is_empty() || has_leading_zero {
        return None;
    }

    if let Some(rest) = after_digits.strip_prefix([')', ':']) {
        return Some(rest);
    }
    if can_follow_bare_number(after_digits, has_numbered_levels) { Some(after_digits) } else { None }
}

/// Returns whether `text` can follow a move number that has no punctuation: it is empty, or starts
/// with a blank, a comment or a move.
fn can_follow_bare_number(text: &str, has_numbered_levels: bool) -> bool {
    let Some(next) = text.chars().next() else { return true };
    let is_file_after_level = has_numbered_levels && next.is_lowercase();
    let opens_move = next.is_alphabetic() && !is_file_after_level;
    let opens_comment = next == '{';
    is_blank(next) || opens_move || opens_comment
}
