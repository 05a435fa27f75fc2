//! The smallest steps of parsing: blanks, dashes, single characters, words and numbers.

/// Returns whether a character is white space, or one of the invisible characters that pasted text
/// brings along.
pub(in crate::notation) fn is_blank(character: char) -> bool {
    let is_invisible = matches!(
        character,
        '\u{1a}' // The end-of-file mark of DOS.
            | '\u{200b}'
            ..='\u{200f}' // Zero-width spaces and joiners, and marks of writing direction.
            | '\u{2060}' // The word joiner.
            | '\u{fe0e}' // The selector that asks for a symbol to be drawn as text.
            | '\u{fe0f}' // The selector that asks for a symbol to be drawn as an emoji.
            | '\u{feff}' // The byte-order mark.
    );
    character.is_whitespace() || is_invisible
}

/// Returns whether a character is a hyphen, a typographic dash of any length, or the minus sign.
pub(in crate::notation) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Returns `text` without the blanks at its front.
pub(in crate::notation) fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

/// Returns whether `text` starts with an ASCII digit.
pub(in crate::notation) fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Returns `text` without the ASCII digits at its front.
pub(in crate::notation) fn skip_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

/// Returns the first character of `text` and the rest, or `None` if the text is empty.
pub(in crate::notation) fn split_first_char(text: &str) -> Option<(char, &str)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    Some((first, characters.as_str()))
}

/// Returns what follows `prefix` at the front of `text`, ignoring ASCII case.
///
/// The prefix need not end a word: `WHITEBOARD` without `White` is `BOARD`.
pub(in crate::notation) fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (front, rest) = text.split_at_checked(prefix.len())?;
    if front.eq_ignore_ascii_case(prefix) { Some(rest) } else { None }
}

/// Returns the part of `text` that comes before `rest`, which must be its tail.
///
/// This recovers what a parser has consumed: with the text `12. e4` and the rest `. e4`, it is `12`.
pub(in crate::notation) fn text_before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

/// Parses the digits at the front of `text`, and returns their number and the rest.
///
/// Returns `None` if there is no digit, or if the number is too large for a `u32`.
pub(in crate::notation) fn parse_number(text: &str) -> Option<(u32, &str)> {
    let rest = skip_digits(text);
    let value = text_before(text, rest).parse().ok()?;
    Some((value, rest))
}

/// Parses a number from 1 to `count`, and returns it as an index from 0, with the rest of the text.
pub(super) fn parse_ordinal(text: &str, count: usize) -> Option<(usize, &str)> {
    let (ordinal, rest) = parse_number(text)?;
    let index = (ordinal as usize).checked_sub(1)?;
    if index < count { Some((index, rest)) } else { None }
}
