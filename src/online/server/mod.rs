//! The server, which `raumschach serve` runs and which a window runs while it hosts a game.
//!
//! Each connection and each room is a task of its own, and the tasks share nothing but bounded queues. So a
//! slow client holds up only itself.
//!
//! - `http` accepts connections, and answers the few plain requests.
//! - `sockets` reads a WebSocket's messages within the limits.
//! - `lobby` finds, opens and loads the rooms.
//! - `room_task` runs one room: it stores each change, and then tells the clients.
//! - `computer` searches for the computer's moves.
//! - `store` has the thread that owns the database, and `database` has the SQL.

mod computer;
mod database;
mod http;
mod lobby;
mod room_task;
mod sockets;
mod store;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tokio::sync::oneshot;

use self::database::{Database, DatabaseError};
use self::lobby::Lobby;
use self::store::Store;
use super::limits::Capacity;
use super::token::Token;
use crate::storage::describe_io_error;

/// How a server is to run.
#[derive(Clone, Debug)]
pub(crate) struct ServerOptions {
    /// The folder of the store, which is created if need be.
    pub folder: PathBuf,
    pub address: SocketAddr,
    /// Whether anybody may start games, without the key.
    pub is_open: bool,
    pub capacity: Capacity,
}

/// A running server. Dropping it stops the server, and waits until its port and its store are free.
pub(crate) struct Server {
    /// The address that it listens on. The port is the true one, even if the options asked for any.
    pub address: SocketAddr,
    /// The key for starting games. It is kept in the store, so it lasts across restarts.
    pub key: Token,
    /// Dropping this tells the server's thread to stop.
    stop_signal: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

/// Why a server cannot start.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error("{}: {cause}", folder.display())]
    Store { folder: PathBuf, cause: DatabaseError },
    #[error("cannot listen on {address}: {}", describe_io_error(cause))]
    Listen { address: SocketAddr, cause: io::Error },
}

impl ServerOptions {
    /// Returns the options of a server that only the holders of its key can start games on.
    pub(crate) fn new(folder: &Path, address: SocketAddr) -> ServerOptions {
        ServerOptions { folder: folder.into(), address, is_open: false, capacity: Capacity::default() }
    }
}

impl Server {
    /// Opens the store, begins to listen, and serves on other threads.
    pub(crate) fn start(options: ServerOptions) -> Result<Server, StartError> {
        let store_error = |cause| StartError::Store { folder: options.folder.clone(), cause };
        let database = Database::open(&options.folder).map_err(store_error)?;
        let key = database.key().map_err(store_error)?;

        let listen_error = |cause| StartError::Listen { address: options.address, cause };
        let runtime = tokio::runtime::Runtime::new().map_err(listen_error)?;
        let listener = listen(options.address, &runtime).map_err(listen_error)?;
        let address = listener.local_addr().map_err(listen_error)?;

        let (store, store_thread) = Store::start(database);
        let required_key = if options.is_open { None } else { Some(key.clone()) };
        let lobby = Arc::new(Lobby::new(store, required_key, options.capacity));

        let (stop_signal, stopped) = oneshot::channel();
        let thread = thread::spawn(move || {
            runtime.spawn(http::accept_connections(listener, lobby));
            let _signal_dropped = stopped.blocking_recv();

            // This ends every task, and with them the handles on the store, whose thread then ends too.
            drop(runtime);
            let _ = store_thread.join();
        });
        Ok(Server { address, key, stop_signal: Some(stop_signal), thread: Some(thread) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop_signal = None;
        if let Some(thread) = self.thread.take() {
            // A panic of that thread has been reported already.
            let _ = thread.join();
        }
    }
}

/// Binds a port, for use by the tasks of `runtime`.
fn listen(address: SocketAddr, runtime: &tokio::runtime::Runtime) -> io::Result<tokio::net::TcpListener> {
    let listener = TcpListener::bind(address)?;
    listener.set_nonblocking(true)?;
    let _within_runtime = runtime.enter();
    tokio::net::TcpListener::from_std(listener)
}
