//! A real server on loopback, with a temporary store, and clients that talk to it.

use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use crate::online::client::{InvitationOptions, invite};
use crate::online::limits::Capacity;
use crate::online::protocol::{GAME_PATH, Greeting, Join, Update, VERSION, to_json};
use crate::online::server::{Server, ServerOptions};
use crate::online::{GameLink, Origin, ServerLink};
use crate::rules::Game;

/// How long a test waits before it fails. Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct RunningServer {
    server: Option<Server>,
    pub options: ServerOptions,
    pub link: ServerLink,
    _folder: TempDir,
}

impl RunningServer {
    /// Starts a server that waits for a slow test as long as the test waits for it.
    pub(crate) fn start() -> RunningServer {
        RunningServer::with(|_| {})
    }

    pub(crate) fn with(adjust: impl FnOnce(&mut ServerOptions)) -> RunningServer {
        let folder = tempfile::tempdir().unwrap();
        let mut options = ServerOptions::new(folder.path(), (Ipv4Addr::LOCALHOST, 0).into());
        options.capacity = Capacity { patience: PATIENCE, ..Capacity::default() };
        adjust(&mut options);

        let server = Server::start(options.clone()).unwrap();
        options.address = server.address;
        let link = ServerLink { origin: Origin::at(server.address), key: Some(server.key.clone()) };
        RunningServer { server: Some(server), options, link, _folder: folder }
    }

    pub(crate) fn stop(&mut self) {
        self.server = None;
    }

    /// Starts the server again at its old address. Another test's client may hold that port for a moment.
    pub(crate) fn resume(&mut self) {
        self.server = Some(wait_for("the port", || Server::start(self.options.clone()).ok()));
    }

    /// Starts a game, and returns the links of its seats followed by the one for watching.
    pub(crate) fn invite(&self, game: &Game) -> Result<Vec<GameLink>, String> {
        let links =
            invite(&self.link, game, &InvitationOptions::default()).map_err(|failure| failure.reason)?;
        Ok(links.seats.into_iter().map(|seat| seat.link).chain([links.watch]).collect())
    }

    /// Opens a WebSocket, and sends nothing.
    pub(super) fn connect(&self, path: &str) -> RawClient {
        let stream = self.connect_plainly();
        let (socket, _) = tungstenite::client(self.link.origin.socket_url(path), stream).unwrap();
        RawClient { socket }
    }

    pub(super) fn connect_plainly(&self) -> TcpStream {
        let stream = TcpStream::connect(self.options.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// Opens a WebSocket, and asks to join with a link.
    pub(super) fn join(&self, link: &GameLink) -> RawClient {
        let mut client = self.connect(GAME_PATH);
        let contents = Join { room: link.room.clone(), token: link.token.clone() };
        client.send(&to_json(&Greeting { version: VERSION, contents }));
        client
    }
}

/// A client that sends whatever text it is given.
pub(super) struct RawClient {
    socket: WebSocket<TcpStream>,
}

impl RawClient {
    /// Sends a text. A failure is ignored, since the server may have ended the connection on purpose.
    pub(super) fn send(&mut self, text: &str) {
        let _ = self.socket.send(Message::text(text));
    }

    /// Reads messages until `select` finds what it is looking for. Returns `None` if the connection ends first.
    pub(super) fn read_until<T>(&mut self, select: impl Fn(Update) -> Option<T>) -> Option<T> {
        loop {
            let Message::Text(text) = self.socket.read().ok()? else { return None };
            if let Some(found) = select(serde_json::from_str(&text).unwrap()) {
                return Some(found);
            }
        }
    }

    /// Waits for the whole game, and returns its PGN.
    pub(super) fn game(&mut self) -> String {
        self.read_until(|update| if let Update::Game { pgn, .. } = update { Some(pgn) } else { None })
            .unwrap()
    }

    /// Waits for a move, and returns its text.
    pub(super) fn next_move(&mut self) -> String {
        self.read_until(|update| if let Update::Moved { text, .. } = update { Some(text) } else { None })
            .unwrap()
    }

    /// Waits for the server to end the connection, and returns its reason.
    pub(super) fn farewell(&mut self) -> String {
        self.read_until(|update| if let Update::Closed { reason, .. } = update { Some(reason) } else { None })
            .unwrap()
    }
}

/// Tries something again and again until it succeeds.
pub(super) fn wait_for<T>(awaited: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "still waiting for {awaited}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
