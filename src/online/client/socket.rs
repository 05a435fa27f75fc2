//! A client's WebSocket, which speaks the protocol's messages and words every failure for the user.

use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::online::limits::{CLIENT_PATIENCE, MAX_UPDATE_BYTES};
use crate::online::link::Origin;
use crate::online::protocol::{Greeting, Update, VERSION, to_json};
use crate::storage::describe_io_error;

/// The most characters that are shown of a reason which a server gives.
const MAX_REASON_CHARS: usize = 600;

/// The reason for a failure that a connection gives when it just ends.
const CONNECTION_LOST: &str = "the connection was lost";

pub(crate) struct Socket {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
}

/// Why a connection has ended, or could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct Failure {
    pub reason: String,
    /// Whether a new connection may succeed.
    pub may_retry: bool,
}

impl Failure {
    pub(super) fn for_now(reason: impl ToString) -> Failure {
        Failure { reason: reason.to_string(), may_retry: true }
    }

    pub(super) fn for_good(reason: impl ToString) -> Failure {
        Failure { reason: reason.to_string(), may_retry: false }
    }

    /// Returns the failure for a server that has stayed silent for too long.
    pub(super) fn no_answer() -> Failure {
        Failure::for_now("the server does not answer")
    }

    /// Returns the failure for a message that no sound server sends.
    pub(super) fn nonsense() -> Failure {
        Failure::for_good("the server has sent something that this program does not understand")
    }
}

impl Socket {
    /// Connects to a path of a server, and sends the greeting. A redirection is not followed, since it would
    /// lead to an address that the user has not given.
    pub(crate) async fn open(
        origin: &Origin,
        path: &str,
        contents: impl Serialize,
    ) -> Result<Socket, Failure> {
        let config = WebSocketConfig::default()
            .max_message_size(Some(MAX_UPDATE_BYTES))
            .max_frame_size(Some(MAX_UPDATE_BYTES));
        let sends_at_once = true;
        let connecting = connect_async_with_config(origin.socket_url(path), Some(config), sends_at_once);

        let connected = timeout(CLIENT_PATIENCE, connecting).await;
        let connected = connected.map_err(|_| Failure::for_now(format!("{origin} does not answer")))?;
        let (stream, _response) = connected.map_err(|error| explain_failure_to_connect(origin, error))?;

        let mut socket = Socket { stream };
        socket.send(&Greeting { version: VERSION, contents }).await?;
        Ok(socket)
    }

    pub(crate) async fn send(&mut self, message: &impl Serialize) -> Result<(), Failure> {
        let sent = timeout(CLIENT_PATIENCE, self.stream.send(Message::text(to_json(message)))).await;
        sent.map_err(|_| Failure::no_answer())?.map_err(|_| Failure::for_now(CONNECTION_LOST))
    }

    /// Waits for the next message. [`Update::Closed`] comes back as a failure.
    pub(crate) async fn receive(&mut self) -> Result<Update, Failure> {
        loop {
            let text = match self.stream.next().await {
                Some(Ok(Message::Text(text))) => text,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                Some(Ok(Message::Binary(_)) | Err(Error::Capacity(_))) => return Err(Failure::nonsense()),
                _ => return Err(Failure::for_now(CONNECTION_LOST)),
            };

            return match serde_json::from_str(&text).map_err(|_| Failure::nonsense())? {
                Update::Closed { reason, may_retry } => {
                    Err(Failure { reason: harmless_text(&reason), may_retry })
                }
                Update::Refused { reason } => Ok(Update::Refused { reason: harmless_text(&reason) }),
                update => Ok(update),
            };
        }
    }
}

/// Returns a runtime that runs a client on the calling thread.
pub(crate) fn new_runtime() -> Result<Runtime, Failure> {
    tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Failure::for_good)
}

fn explain_failure_to_connect(origin: &Origin, error: Error) -> Failure {
    match error {
        Error::Io(error) => {
            Failure::for_now(format!("{origin} cannot be reached: {}", describe_io_error(&error)))
        }
        // A proxy answers with an error of its own while the server behind it restarts.
        Error::Http(response) => Failure::for_now(format!(
            "{origin} answers with “{}”, and not as a Raumschach server",
            response.status()
        )),
        other => {
            Failure::for_now(format!("{origin} cannot be reached: {}", harmless_text(&other.to_string())))
        }
    }
}

/// Returns a server's text cut to a sensible length, without characters that could command a terminal.
pub(super) fn harmless_text(text: &str) -> String {
    let harmless = text.chars().filter(|&character| character == '\n' || !character.is_control());
    harmless.take(MAX_REASON_CHARS).collect()
}
