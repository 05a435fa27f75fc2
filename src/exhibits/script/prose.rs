//! Joins the lines of titles and captions, which a file may wrap and indent as it likes.

/// Returns the words of a text on one line, with one space between them.
pub(super) fn join_into_one_line(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ")
}

/// Returns each paragraph of a text on one line, with one blank line between them.
/// In `text`, it takes a blank line to start a paragraph.
pub(crate) fn join_into_paragraphs(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).collect();

    let mut paragraphs = Vec::new();
    for paragraph_lines in lines.split(|line| line.is_empty()) {
        if !paragraph_lines.is_empty() {
            paragraphs.push(join_into_one_line(&paragraph_lines.join(" ")));
        }
    }
    paragraphs.join("\n\n")
}
