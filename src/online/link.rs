//! The links that people send each other.
//!
//! ```text
//! http://192.168.1.20:1908/#KEY            a server's link, with which games are started
//! http://192.168.1.20:1908/g/ROOM#TOKEN    a game's link, for one seat or for watching
//! ```
//!
//! The secret stands after the `#`. A browser never sends that part, so it reaches no log of a proxy, and a
//! chat program that fetches a link for its preview takes no seat. No error message repeats a link.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use axum::http::Uri;
use serde::{Deserialize, Serialize};

use super::token::{RoomId, Token};

/// What stands between a server's address and a room's id.
const ROOM_PATH: &str = "/g/";

/// The most bytes in a link.
const MAX_LINK_BYTES: usize = 2000;

/// The characters that people and chat programs put round a link. No link of ours begins or ends with one.
const SURROUNDING_MARKS: &str = "<>()[]\"'`“”„‘’«».,;:!?*_\u{feff}\u{200b}\u{200e}\u{200f}";

/// Where a server is: `http` or `https`, a host, and perhaps a path. It has no slash at its end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Origin(String);

/// A server's link.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ServerLink {
    pub origin: Origin,
    /// The key for starting games. A server that is open to everybody needs none.
    pub key: Option<Token>,
}

/// The link to a seat in a room, or for watching it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct GameLink {
    pub origin: Origin,
    pub room: RoomId,
    pub token: Token,
}

/// Why a text is not the link that is wanted.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("this is no link: it should begin with http:// or https:// and a host")]
    Malformed,
    #[error("the link is cut short or mistyped: it should end in `#` and 32 letters and digits")]
    BadSecret,
    #[error("this link leads to no game: a game's link has `/g/` and 16 letters and digits before its `#`")]
    NoRoom,
    #[error("this is the link of a game, and not that of a server")]
    NotAServer,
}

impl Origin {
    /// Returns the origin of a server that is reached directly at this address.
    pub(crate) fn at(address: SocketAddr) -> Origin {
        Origin(format!("http://{address}"))
    }

    /// Returns the WebSocket address of a path such as `/socket/game`.
    pub(crate) fn socket_url(&self, path: &str) -> String {
        self.0.replacen("http", "ws", 1) + path
    }
}

impl FromStr for Origin {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<Origin, LinkError> {
        if text.len() > MAX_LINK_BYTES || !is_link(text) {
            return Err(LinkError::Malformed);
        }
        let uri: Uri = text.parse().map_err(|_| LinkError::Malformed)?;
        let (Some(scheme), Some(authority)) = (uri.scheme_str(), uri.authority()) else {
            return Err(LinkError::Malformed);
        };

        // In `http://club.example@other.example`, the host that a reader sees first is not the true one.
        let hides_its_host = authority.as_str().contains('@');
        if hides_its_host || authority.host().is_empty() {
            return Err(LinkError::Malformed);
        }
        let path = uri.path().trim_end_matches('/');
        Ok(Origin(format!("{}://{authority}{path}", scheme.to_ascii_lowercase())))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl FromStr for ServerLink {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<ServerLink, LinkError> {
        if text.parse::<GameLink>().is_ok() {
            return Err(LinkError::NotAServer);
        }

        let (origin, secret) = split_at_secret(text)?;
        let key = match secret {
            "" => None,
            _ => Some(secret.parse().map_err(|_| LinkError::BadSecret)?),
        };
        Ok(ServerLink { origin, key })
    }
}

impl fmt::Display for ServerLink {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.key {
            Some(key) => write!(formatter, "{}/#{}", self.origin, key.reveal()),
            None => write!(formatter, "{}/", self.origin),
        }
    }
}

impl FromStr for GameLink {
    type Err = LinkError;

    fn from_str(text: &str) -> Result<GameLink, LinkError> {
        let (Origin(address), secret) = split_at_secret(text)?;
        let (server, room) = address.rsplit_once(ROOM_PATH).ok_or(LinkError::NoRoom)?;
        Ok(GameLink {
            room: room.parse().map_err(|_| LinkError::NoRoom)?,
            origin: server.parse()?,
            token: secret.parse().map_err(|_| LinkError::BadSecret)?,
        })
    }
}

impl fmt::Display for GameLink {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{ROOM_PATH}{}#{}", self.origin, self.room.as_str(), self.token.reveal())
    }
}

impl TryFrom<String> for GameLink {
    type Error = LinkError;

    fn try_from(text: String) -> Result<GameLink, LinkError> {
        text.parse()
    }
}

impl From<GameLink> for String {
    fn from(link: GameLink) -> String {
        link.to_string()
    }
}

/// Whether a text is meant as a link, be it a sound one or not.
pub(crate) fn is_link(text: &str) -> bool {
    let Some((scheme, _)) = without_surroundings(text).split_once("://") else {
        return false;
    };
    scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
}

/// Returns the words of a message that are meant as links.
pub(crate) fn links_in(message: &str) -> Vec<&str> {
    message.split_whitespace().filter(|word| is_link(word)).collect()
}

/// Returns the part of a link before its `#`, and the part after it, which may be empty.
fn split_at_secret(text: &str) -> Result<(Origin, &str), LinkError> {
    let link = without_surroundings(text);
    let (address, secret) = link.split_once('#').unwrap_or((link, ""));
    Ok((address.parse()?, secret))
}

fn without_surroundings(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || SURROUNDING_MARKS.contains(character))
}
