//! Tests of the exported files, and the helpers that they share.
//!
//! - `documents` checks what web pages, animations and rules sheets contain, and cancelling.
//! - `long_texts` checks that long texts are exported whole, and stay on the page.

mod documents;
mod long_texts;

use super::Document;
use crate::exhibits::Presentation;
use crate::rules::Game;

/// Returns the document that shows a game move by move.
fn game_document(game: &Game) -> Document {
    Document::Presentation(Box::new(Presentation::from_game(game)))
}

/// Returns the contents of the file that `document` gives under a name with this extension.
fn render(document: &Document, extension: &str) -> Vec<u8> {
    let mut never_cancel = |_parts_done, _part_count| true;
    document.render(Some(extension), &mut never_cancel).unwrap()
}

/// Returns the text of the web page of `document`.
fn render_html(document: &Document) -> String {
    String::from_utf8(render(document, "html")).unwrap()
}
