//! Wording an input or output error for the user.

use std::io;

/// Returns the reason for an error alone, in lower case, to be used inside a sentence.
///
/// "No space left on device (os error 28)" becomes "no space left on device".
pub(crate) fn describe_io_error(error: &io::Error) -> String {
    let message = error.to_string();
    let without_code = text_before(&message, " (os error");
    // The `tempfile` crate adds the path of its temporary file, which means nothing to the user.
    let without_path = text_before(without_code, " at path ");
    without_path.to_lowercase()
}

/// Returns the text before the first `marker`, or all of it if there is no marker.
fn text_before<'a>(text: &'a str, marker: &str) -> &'a str {
    match text.split_once(marker) {
        Some((before, _)) => before,
        None => text,
    }
}
