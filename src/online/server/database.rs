//! The server's SQLite database: its key, its rooms, and the moves since each room was last stored whole.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OptionalExtension, params};

use crate::online::limits::{FINISHED_GAME_LIFETIME, IDLE_GAME_LIFETIME, MAX_STORE_BYTES};
use crate::online::protocol::to_json;
use crate::online::room::{Save, StoredRoom};
use crate::online::token::{RoomId, Token};
use crate::storage::{create_private_folder, describe_io_error};

/// The name of the database's file in the server's folder.
const FILE_NAME: &str = "games.sqlite";

/// The version of the store's format, which SQLite keeps as the `user_version`.
const FORMAT_VERSION: i32 = 1;

/// The exclusive lock keeps a second server out. A full sync makes a commit survive a loss of power.
const SETTINGS: &str = "
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;";

/// The tables. Times are in seconds since 1970.
const TABLES: &str = "
    CREATE TABLE server (key TEXT NOT NULL);
    CREATE TABLE rooms (
        id TEXT PRIMARY KEY,
        is_over INTEGER NOT NULL,
        stored_at INTEGER NOT NULL,
        state TEXT NOT NULL,
        pgn TEXT NOT NULL
    );
    CREATE TABLE moves (
        number INTEGER PRIMARY KEY,
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        stored_at INTEGER NOT NULL,
        move TEXT NOT NULL
    );
    CREATE INDEX moves_by_room ON moves (room);";

pub(super) struct Database {
    connection: Connection,
}

/// Why the database cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DatabaseError {
    #[error("{}", describe_io_error(.0))]
    Folder(#[from] std::io::Error),
    #[error("another server is using these games")]
    InUse,
    #[error("these games need a newer program; this one reads format {FORMAT_VERSION}")]
    TooNew,
    #[error("the stored games are damaged")]
    Damaged,
    #[error("{0}")]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> DatabaseError {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy) => DatabaseError::InUse,
            _ => DatabaseError::Sqlite(error),
        }
    }
}

impl Database {
    /// Opens the database in a folder, and creates both if need be.
    pub(super) fn open(folder: &Path) -> Result<Database, DatabaseError> {
        create_private_folder(folder)?;
        let path = folder.join(FILE_NAME);
        create_private_file(&path)?;

        let mut connection = Connection::open(path)?;
        connection.busy_timeout(Duration::ZERO)?;
        connection.execute_batch(SETTINGS)?;

        let transaction = connection.transaction_with_behavior(rusqlite::TransactionBehavior::Exclusive)?;
        let version: i32 = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version > FORMAT_VERSION {
            return Err(DatabaseError::TooNew);
        }
        if version == 0 {
            transaction.execute_batch(TABLES)?;
            transaction.execute("INSERT INTO server VALUES (?)", [Token::random().reveal()])?;
            transaction.pragma_update(None, "user_version", FORMAT_VERSION)?;
        }
        transaction.commit()?;
        Ok(Database { connection })
    }

    pub(super) fn key(&self) -> Result<Token, DatabaseError> {
        let key: String = self.connection.query_row("SELECT key FROM server", [], |row| row.get(0))?;
        key.parse().map_err(|_| DatabaseError::Damaged)
    }

    /// Stores changes to any rooms in one transaction, so that they share one wait for the disk.
    pub(super) fn save<'a>(
        &mut self,
        saves: impl Iterator<Item = (&'a RoomId, &'a Save)>,
    ) -> Result<(), DatabaseError> {
        let transaction = self.connection.transaction()?;
        for (id, save) in saves {
            let id = id.as_str();
            match save {
                Save::Move(stored) => {
                    let insert = "INSERT INTO moves (room, stored_at, move) VALUES (?, unixepoch(), ?)";
                    transaction.execute(insert, [id, &to_json(stored)])?;
                }
                Save::Room(room) => {
                    transaction.execute("DELETE FROM moves WHERE room = ?", [id])?;
                    let replace = "INSERT OR REPLACE INTO rooms VALUES (?, ?, unixepoch(), ?, ?)";
                    transaction.execute(replace, params![id, room.is_over, room.state, room.pgn])?;
                }
            }
        }
        Ok(transaction.commit()?)
    }

    /// Reads a room, or returns `None` if there is none with this id.
    pub(super) fn load(&self, id: &RoomId) -> Result<Option<StoredRoom>, DatabaseError> {
        let select_room = "SELECT state, pgn, is_over, unixepoch() - stored_at FROM rooms WHERE id = ?";
        let read_room = |row: &rusqlite::Row| {
            let age = seconds(row.get(3)?);
            Ok(StoredRoom {
                state: row.get(0)?,
                pgn: row.get(1)?,
                is_over: row.get(2)?,
                age,
                moves: Vec::new(),
            })
        };
        let Some(mut room) = self.connection.query_row(select_room, [id.as_str()], read_room).optional()?
        else {
            return Ok(None);
        };

        let select_moves = "SELECT move, unixepoch() - stored_at FROM moves WHERE room = ? ORDER BY number";
        let mut statement = self.connection.prepare(select_moves)?;
        let mut rows = statement.query([id.as_str()])?;
        while let Some(row) = rows.next()? {
            let json: String = row.get(0)?;
            room.moves.push(serde_json::from_str(&json).map_err(|_| DatabaseError::Damaged)?);
            room.age = seconds(row.get(1)?);
        }
        Ok(Some(room))
    }

    /// Whether the games take so much space that no further one may be started.
    pub(super) fn is_full(&self) -> Result<bool, DatabaseError> {
        let select = "SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        let used_bytes: i64 = self.connection.query_row(select, [], |row| row.get(0))?;
        Ok(used_bytes > MAX_STORE_BYTES)
    }

    /// Deletes the rooms that have outlived their time, and returns how many there were.
    pub(super) fn delete_old_rooms(&self) -> Result<usize, DatabaseError> {
        let delete = "DELETE FROM rooms WHERE
            unixepoch() - coalesce((SELECT max(stored_at) FROM moves WHERE room = rooms.id), stored_at)
            > iif(is_over, ?, ?)";
        let lifetimes =
            [FINISHED_GAME_LIFETIME, IDLE_GAME_LIFETIME].map(|lifetime| lifetime.as_secs() as i64);
        Ok(self.connection.execute(delete, lifetimes)?)
    }
}

/// Creates an empty file if it is missing. On Unix only its owner can read it, and SQLite gives its journal
/// the same rights.
fn create_private_file(path: &Path) -> std::io::Result<()> {
    // Closing a file would release every lock that this process has on it, so an existing one is not opened.
    if path.exists() {
        return Ok(());
    }
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)?;
    Ok(())
}

/// Converts an age in seconds. It is negative if the system's clock has been set back.
fn seconds(age: i64) -> Duration {
    Duration::from_secs(age.max(0).unsigned_abs())
}
