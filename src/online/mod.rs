//! Playing by link: a server that keeps the games, and the client that the window and the command line use.
//!
//! A *room* is one match on a server: a game, and then its rematches. A *seat* is a secret token that lets
//! its holder play one or more sides in a room. A *link* holds a server's address, a room's id and a token.
//! `docs/protocol.md` describes the messages.
//!
//! | module | job |
//! | --- | --- |
//! | `token` | the secrets, and the ids of rooms |
//! | `link` | reads and writes links |
//! | `protocol` | the messages between a client and a server |
//! | `limits`, `rate_limit` | the most that a server accepts, and the counting of messages |
//! | `room` | the rules of a room, without any input or output |
//! | `server` | the network, the store of games, and the computer's moves |
//! | `client` | invites, joins, and keeps a connection up |
//! | `address` | finds this computer's address on the local network |

mod address;
pub(crate) mod client;
pub(crate) mod limits;
mod link;
pub(crate) mod protocol;
mod rate_limit;
mod room;
pub(crate) mod server;
#[cfg(test)]
pub(crate) mod tests;
mod token;

pub(crate) use address::{DEFAULT_PORT, local_network_address};
pub(crate) use link::{GameLink, LinkError, Origin, ServerLink, is_link, links_in};
pub(crate) use room::clean_name;
