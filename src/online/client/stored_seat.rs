//! The user's seats in games by link, which are kept apart from the games so that no saved game holds a token.
//!
//! Each seat has a file in a private folder. Its name is the `MatchId` tag of the seat's games in the library.

use std::fs;
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::requests::RoomLinks;
use crate::online::link::GameLink;
use crate::online::protocol::MoveRequest;
use crate::rules::Player;
use crate::session::is_valid_id;
use crate::storage::{create_private_folder, read_at_most, write_safely};

/// The version of the format of a seat's file.
const FORMAT_VERSION: u32 = 1;

/// The most bytes that are read of one of these files.
const MAX_FILE_BYTES: u64 = 64 * 1024;

/// The name of the file that holds the link of the server that the user last started a game on.
const SERVER_LINK_FILE: &str = "server-link.txt";

/// What is remembered about one seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredSeat {
    version: u32,
    pub link: GameLink,
    /// The number of the match's latest game.
    pub game_number: u32,
    /// The sides that the user plays in that game. A watcher plays none.
    pub sides: Vec<Player>,
    pub allows_help: bool,
    /// The links of the whole room, if the user has started it.
    pub room_links: Option<RoomLinks>,
    /// Where the window listens, if it hosts the game itself.
    pub hosted_at: Option<SocketAddr>,
    /// A move that was made while there was no connection, and may not have reached the server.
    pub unsent_move: Option<MoveRequest>,
}

impl StoredSeat {
    /// Returns the seat of a link, about whose game nothing is known yet.
    pub(crate) fn new(link: GameLink) -> StoredSeat {
        StoredSeat {
            version: FORMAT_VERSION,
            link,
            game_number: 1,
            sides: Vec::new(),
            allows_help: false,
            room_links: None,
            hosted_at: None,
            unsent_move: None,
        }
    }
}

/// The folder of the user's seats.
#[derive(Clone, Debug)]
pub(crate) struct SeatFolder {
    folder: PathBuf,
}

impl SeatFolder {
    pub(crate) fn new(folder: &Path) -> SeatFolder {
        SeatFolder { folder: folder.into() }
    }

    /// Reads the seat of a match. Returns `None` if there is none that this program can read.
    pub(crate) fn read(&self, match_id: &str) -> Option<StoredSeat> {
        // The id comes from a game's tag, and must not lead out of the folder.
        if !is_valid_id(match_id) {
            return None;
        }
        let bytes = read_at_most(&self.path_of(match_id), MAX_FILE_BYTES).ok()?;
        let seat: StoredSeat = serde_json::from_slice(&bytes).ok()?;
        (seat.version <= FORMAT_VERSION).then_some(seat)
    }

    pub(crate) fn write(&self, match_id: &str, seat: &StoredSeat) -> io::Result<()> {
        create_private_folder(&self.folder)?;
        write_safely(&self.path_of(match_id), &serde_json::to_vec_pretty(seat)?)
    }

    /// Finds the seat that has a link's room and token, and the id of its match. The address may differ, since
    /// a server may have moved.
    pub(crate) fn find(&self, link: &GameLink) -> Option<(String, StoredSeat)> {
        let paths = fs::read_dir(&self.folder).ok()?.flatten().map(|entry| entry.path());
        let ids = paths.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        let mut seats = ids.filter_map(|id| self.read(&id).map(|seat| (id, seat)));
        seats.find(|(_, seat)| seat.link.room == link.room && seat.link.token == link.token)
    }

    /// Returns the folder for the store of a game that the window hosts.
    pub(super) fn hosted_store(&self, match_id: &str) -> io::Result<PathBuf> {
        create_private_folder(&self.folder)?;
        Ok(self.folder.join(match_id))
    }

    /// Returns the link of the server that the user last started a game on. It is empty if there is none.
    pub(crate) fn server_link(&self) -> String {
        let bytes = read_at_most(&self.folder.join(SERVER_LINK_FILE), MAX_FILE_BYTES).unwrap_or_default();
        String::from_utf8_lossy(&bytes).trim().into()
    }

    pub(crate) fn set_server_link(&self, link: &str) -> io::Result<()> {
        create_private_folder(&self.folder)?;
        write_safely(&self.folder.join(SERVER_LINK_FILE), link.as_bytes())
    }

    fn path_of(&self, match_id: &str) -> PathBuf {
        self.folder.join(match_id).with_extension("json")
    }
}
