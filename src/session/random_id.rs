//! Short random ids, by which a letter (a game sent by mail or chat) finds its game and the games of a match
//! find each other.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

/// The number of characters in an id.
const ID_LENGTH: usize = 10;

/// Returns a new id of hexadecimal digits.
pub(crate) fn random_id() -> String {
    // The standard hasher is seeded at random, which spares a dependency on a random number generator.
    let random_bits = RandomState::new().hash_one(Instant::now());
    let digits = format!("{random_bits:016x}");
    digits[..ID_LENGTH].into()
}

/// Returns whether a text can serve as an id: it has the right length, and only ASCII letters and digits.
pub(crate) fn is_valid_id(text: &str) -> bool {
    text.len() == ID_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}
