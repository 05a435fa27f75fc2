//! The random texts in a link: a secret token, and the public id of a room.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

/// The number of hexadecimal digits in a token, which make 128 bits.
const TOKEN_DIGITS: usize = 32;

/// The number of hexadecimal digits in a room's id.
const ROOM_ID_DIGITS: usize = 16;

/// A secret: a server's key, a seat, or the right to watch.
///
/// It has no `Display`, and its `Debug` hides it, so that it cannot get into a log by mistake.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Token(String);

/// The name of a room. It is no secret, since nothing can be seen or done with it alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct RoomId(String);

/// A text is not as many hexadecimal digits as a token or an id has.
#[derive(Debug, thiserror::Error)]
#[error("expected {0} hexadecimal digits")]
pub(crate) struct WrongDigits(usize);

impl Token {
    pub(crate) fn random() -> Token {
        Token(random_digits(TOKEN_DIGITS))
    }

    /// Returns the secret, for a link or the store.
    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }
}

/// The comparison takes the same time wherever two tokens differ, so timing it tells nothing.
impl PartialEq for Token {
    fn eq(&self, other: &Token) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Token")
    }
}

impl FromStr for Token {
    type Err = WrongDigits;

    fn from_str(text: &str) -> Result<Token, WrongDigits> {
        read_digits(text, TOKEN_DIGITS).map(Token)
    }
}

impl TryFrom<String> for Token {
    type Error = WrongDigits;

    fn try_from(text: String) -> Result<Token, WrongDigits> {
        text.parse()
    }
}

impl RoomId {
    pub(crate) fn random() -> RoomId {
        RoomId(random_digits(ROOM_ID_DIGITS))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for RoomId {
    type Err = WrongDigits;

    fn from_str(text: &str) -> Result<RoomId, WrongDigits> {
        read_digits(text, ROOM_ID_DIGITS).map(RoomId)
    }
}

impl TryFrom<String> for RoomId {
    type Error = WrongDigits;

    fn try_from(text: String) -> Result<RoomId, WrongDigits> {
        text.parse()
    }
}

/// Returns an even number of hexadecimal digits from the operating system's source of randomness.
fn random_digits(count: usize) -> String {
    let mut bytes = vec![0u8; count / 2];
    getrandom::fill(&mut bytes).expect("the operating system has a source of randomness");
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Returns a text in small letters if it is exactly `count` hexadecimal digits.
fn read_digits(text: &str, count: usize) -> Result<String, WrongDigits> {
    if text.len() != count || !text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(WrongDigits(count));
    }
    Ok(text.to_ascii_lowercase())
}
