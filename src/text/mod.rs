//! Shaping plain text for messages.

mod wrap;

pub(crate) use wrap::{paragraphs, wrapped, wrapped_by, wrapped_whole};

/// Returns the text with `\n` for every kind of line ending.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = String>, link: &str) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {link} {last}", items.join(", ")) }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Returns the text with a small first letter, for use inside a sentence.
pub(crate) fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// Messages quote with backticks, as is the custom of a terminal but not of a window.
pub(crate) fn quoted(message: &str) -> String {
    let parts = message.split('`').enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { format!("“{part}”") } else { part.into() }).collect()
}

/// A user's text, cut to one short line that cannot steer a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut short: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}

/// "1 cell", "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::uncapitalised;

    #[test]
    fn a_first_letter_of_any_alphabet_is_made_small() {
        assert_eq!(uncapitalised("Übungsgegner II"), "übungsgegner II");
        assert_eq!(uncapitalised(""), "");
    }
}
