//! Turning the bytes of a file into text, whichever editor saved it.

use encoding_rs::{UTF_8, WINDOWS_1252};

/// A byte-order mark decides; without one it is UTF-8 if it can be, and Windows-1252 if not.
/// Every kind of line ending becomes `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let guess = if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
