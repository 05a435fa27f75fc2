//! One client's WebSocket: reads its messages within the limits, and passes them on.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc;
use tokio::time::{timeout, timeout_at};

use super::lobby::Lobby;
use super::room_task::RoomEvent;
use crate::online::limits::{MAX_INVITATION_BYTES, MAX_QUEUED_UPDATES, MAX_REQUEST_BYTES, MESSAGE_RATE};
use crate::online::protocol::{Greeting, Invitation, Join, Request, Update, VERSION, to_json};
use crate::online::rate_limit::RateLimit;
use crate::online::room::ClientId;
use crate::text::excerpt;

/// The bytes that each connection keeps for reading. The library's default would take 128 kB.
const READ_BUFFER_BYTES: usize = 2 * 1024;

/// How long a connection stays open after the server's last message. Closing it while the client is still
/// sending would make the client's system throw that message away.
const LINGER_TIME: Duration = Duration::from_secs(1);

/// Why a connection ends: the last message for the client, or `None` if there is no more to say.
type Farewell = Option<Box<Update>>;

/// A client's WebSocket, with its limits.
struct Socket {
    stream: WebSocket,
    max_bytes: usize,
    patience: Duration,
    last_heard: Instant,
    rate_limit: RateLimit,
}

/// A room's answer to a request to join, and the queues to and from that room.
struct Admission {
    room: mpsc::Sender<RoomEvent>,
    answer: Utf8Bytes,
    updates: mpsc::Receiver<Utf8Bytes>,
}

pub(super) async fn upgrade_for_game(State(lobby): State<Arc<Lobby>>, upgrade: WebSocketUpgrade) -> Response {
    with_limits(upgrade, MAX_REQUEST_BYTES).on_upgrade(async move |stream| {
        let mut socket = Socket::new(stream, MAX_REQUEST_BYTES, &lobby);
        let Ok(_permit) = lobby.connections.try_acquire() else {
            return socket.turn_away("this server has too many connections").await;
        };
        let Err(farewell) = serve_game(&mut socket, &lobby).await;
        socket.close(farewell).await;
    })
}

pub(super) async fn upgrade_for_invitation(
    State(lobby): State<Arc<Lobby>>,
    upgrade: WebSocketUpgrade,
) -> Response {
    with_limits(upgrade, MAX_INVITATION_BYTES).on_upgrade(async move |stream| {
        let mut socket = Socket::new(stream, MAX_INVITATION_BYTES, &lobby);
        let Ok(_permit) = lobby.invitations.try_acquire() else {
            return socket.turn_away("this server is busy with other invitations").await;
        };
        let answer = match socket.receive_greeting::<Invitation>().await {
            Ok(invitation) => Some(Box::new(lobby.open_room(invitation).await.unwrap_or_else(Update::from))),
            Err(farewell) => farewell,
        };
        socket.close(answer).await;
    })
}

fn with_limits(upgrade: WebSocketUpgrade, max_bytes: usize) -> WebSocketUpgrade {
    upgrade.max_message_size(max_bytes).max_frame_size(max_bytes).read_buffer_size(READ_BUFFER_BYTES)
}

/// Joins a client to the room that it asks for, and serves it until the connection ends.
async fn serve_game(socket: &mut Socket, lobby: &Arc<Lobby>) -> Result<Infallible, Farewell> {
    let join = socket.receive_greeting().await?;
    let client = lobby.new_client_id();
    let Admission { room, answer, mut updates } = ask_to_join(lobby, client, join).await?;

    let ending = match socket.send(answer).await {
        Ok(()) => relay(socket, client, &room, &mut updates).await,
        Err(farewell) => Err(farewell),
    };
    // If the room has gone, it needs no telling.
    let _ = room.send(RoomEvent::Leave(client)).await;
    ending
}

/// Asks a room to let a client in, and waits for its answer.
///
/// A room that is just leaving memory drops the request. The next attempt then loads it again.
async fn ask_to_join(lobby: &Arc<Lobby>, client: ClientId, join: Join) -> Result<Admission, Farewell> {
    const MAX_ATTEMPTS: usize = 5;

    for _ in 0..MAX_ATTEMPTS {
        let room = lobby.find_room(&join.room).map_err(|refusal| Some(Box::new(refusal.into())))?;
        let (outbox, mut updates) = mpsc::channel(MAX_QUEUED_UPDATES);
        let event = RoomEvent::Join { client, token: join.token.clone(), outbox };
        if room.send(event).await.is_ok()
            && let Some(answer) = updates.recv().await
        {
            return Ok(Admission { room, answer, updates });
        }
    }
    Err(for_now("the server cannot open that game"))
}

/// Passes requests to the room and updates to the client, until either ends the connection.
async fn relay(
    socket: &mut Socket,
    client: ClientId,
    room: &mpsc::Sender<RoomEvent>,
    updates: &mut mpsc::Receiver<Utf8Bytes>,
) -> Result<Infallible, Farewell> {
    loop {
        tokio::select! {
            // The updates come first, so that none is lost when a request finds the room gone.
            biased;
            update = updates.recv() => socket.send(update.ok_or(None)?).await?,
            text = socket.receive() => match parse(&text?)? {
                Request::Ping => socket.send(to_json(&Update::Pong).into()).await?,
                request => room.send(RoomEvent::Request(client, request)).await.map_err(|_| None)?,
            },
        }
    }
}

impl Socket {
    fn new(stream: WebSocket, max_bytes: usize, lobby: &Lobby) -> Socket {
        let now = Instant::now();
        Socket {
            stream,
            max_bytes,
            patience: lobby.capacity.patience,
            last_heard: now,
            rate_limit: RateLimit::new(MESSAGE_RATE, now),
        }
    }

    /// Reads the first message. Its version is checked first, since another version may have other fields.
    async fn receive_greeting<T: DeserializeOwned>(&mut self) -> Result<T, Farewell> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let text = self.receive().await?;
        let Versioned { version } = parse(&text)?;
        if version != VERSION {
            let older_end = if version < VERSION { "your program" } else { "the server" };
            let reason = format!(
                "the server speaks version {VERSION} of the protocol, and not {version}: {older_end} needs an update"
            );
            return Err(for_good(reason));
        }
        Ok(parse::<Greeting<T>>(&text)?.contents)
    }

    /// Waits for the next text message.
    async fn receive(&mut self) -> Result<Utf8Bytes, Farewell> {
        loop {
            let deadline = self.last_heard + self.patience;
            let Ok(received) = timeout_at(deadline.into(), self.stream.recv()).await else {
                return Err(for_now("the connection was silent for too long"));
            };
            let message = received.ok_or(None)?.map_err(|error| self.explain(error))?;

            if !self.rate_limit.allows_message(Instant::now()) {
                let reason =
                    format!("a connection may send at most {} messages a second", MESSAGE_RATE.per_second);
                return Err(for_now(reason));
            }
            match message {
                Message::Text(text) => {
                    self.last_heard = Instant::now();
                    return Ok(text);
                }
                Message::Binary(_) => return Err(for_good("a message must be text")),
                Message::Close(_) => return Err(None),
                Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    /// Returns what to tell a client whose message could not be read.
    fn explain(&self, error: axum::Error) -> Farewell {
        use tokio_tungstenite::tungstenite::Error;

        let is_too_large = matches!(error.into_inner().downcast_ref(), Some(Error::Capacity(_)));
        let kilobytes = self.max_bytes / 1024;
        if is_too_large { for_good(format!("a message may have at most {kilobytes} kB")) } else { None }
    }

    /// Sends a message, unless the client takes too long to receive it.
    async fn send(&mut self, text: Utf8Bytes) -> Result<(), Farewell> {
        match timeout(self.patience, self.stream.send(Message::Text(text))).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(None),
        }
    }

    /// Tells a client that there is no capacity for it, and spends no further time on it.
    async fn turn_away(mut self, reason: &str) {
        self.patience = LINGER_TIME;
        self.close(for_now(reason)).await;
    }

    /// Sends the last message, if there is one, and ends the connection.
    async fn close(mut self, farewell: Farewell) {
        if let Some(update) = farewell
            && self.send(to_json(&update).into()).await.is_err()
        {
            return;
        }

        let closing = async {
            let _ = self.stream.send(Message::Close(None)).await;
            while let Some(Ok(_unread)) = self.stream.recv().await {}
        };
        let _ = timeout(LINGER_TIME, closing).await;
    }
}

/// Reads a message. A client that sends a malformed one is not ours, or is broken, so its connection ends.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Farewell> {
    serde_json::from_str(text).map_err(|error| {
        let reason = format!("that message is malformed: {}", excerpt(&error.to_string()));
        for_good(reason)
    })
}

fn for_good(reason: impl ToString) -> Farewell {
    Some(Box::new(Update::closed_for_good(reason)))
}

fn for_now(reason: impl ToString) -> Farewell {
    Some(Box::new(Update::closed_for_now(reason)))
}
