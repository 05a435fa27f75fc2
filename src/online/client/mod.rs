//! The client, which the window and the command line share. Its functions block, or start a thread, so their
//! callers need no asynchronous runtime.
//!
//! - `socket` sends and receives the messages.
//! - `remote_game` checks what a server says, as it would a stranger's file.
//! - `connection` keeps a connection to a game up.
//! - `requests` starts a game, or fetches one, over a connection that ends at once.
//! - `stored_seat` remembers the user's seats, so that a game can go on after a restart.
//! - `hosting` runs a server for one of those games.

mod connection;
mod hosting;
mod remote_game;
mod requests;
mod socket;
mod stored_seat;

pub(crate) use connection::{Connection, ConnectionState};
pub(crate) use hosting::{host_new_game, resume_hosting};
pub(crate) use remote_game::RemoteGame;
pub(crate) use requests::{InvitationOptions, fetch_game, invite};
pub(crate) use stored_seat::{SeatFolder, StoredSeat};
