//! Accepts connections, and answers plain HTTP requests.
//!
//! No request looks at a client's address, since behind a proxy all clients seem to have the same.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::lobby::Lobby;
use super::sockets;
use crate::online::protocol::{GAME_PATH, INVITATION_PATH};

/// The most bytes in a request's headers.
const MAX_HEADER_BYTES: usize = 16 * 1024;

/// How long the server waits after it has failed to accept a connection, as when it has too many open files.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(500);

/// What a browser shows at a server's link.
const SERVER_PAGE: &str = "This is a Raumschach server.\n\n\
    To start a game here, choose Play a friend, then By link, in Raumschach, and paste this link as the server.\n";

/// What a browser shows at a game's link.
const GAME_PAGE: &str = "You are invited to a game of Raumschach.\n\n\
    Copy this whole link, open Raumschach, and paste it there with Ctrl+V.\n";

/// Serves each connection on a task of its own, for ever.
///
/// `axum::serve` is not used, since it would wait without end for a client that sends no headers.
pub(super) async fn accept_connections(listener: TcpListener, lobby: Arc<Lobby>) {
    let capacity = lobby.capacity;
    let handshakes = Arc::new(Semaphore::new(capacity.handshakes));
    let routes = routes(lobby);

    while let Ok(permit) = handshakes.clone().acquire_owned().await {
        let stream = match listener.accept().await {
            Ok((stream, _address)) => stream,
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
                continue;
            }
        };
        // A move is a small message, and must not wait to be joined with the next.
        let _ = stream.set_nodelay(true);

        let mut builder = http1::Builder::new();
        builder.max_buf_size(MAX_HEADER_BYTES);
        let service = TowerToHyperService::new(routes.clone());
        let connection = builder.serve_connection(TokioIo::new(stream), service).with_upgrades();

        // The connection's future ends as soon as it has become a WebSocket. Its failure is the client's.
        tokio::spawn(async move {
            let _ = tokio::time::timeout(capacity.patience, connection).await;
            drop(permit);
        });
    }
}

fn routes(lobby: Arc<Lobby>) -> Router {
    Router::new()
        .route("/", get(async || plain_page(SERVER_PAGE)))
        .route("/g/{room}", get(async || plain_page(GAME_PAGE)))
        .route("/health", get(report_health))
        .route(GAME_PATH, get(sockets::upgrade_for_game))
        .route(INVITATION_PATH, get(sockets::upgrade_for_invitation))
        .with_state(lobby)
}

fn plain_page(text: &'static str) -> impl IntoResponse {
    ([(header::X_CONTENT_TYPE_OPTIONS, "nosniff")], text)
}

/// Answers `ok` if the store works and has space for new games.
async fn report_health(State(lobby): State<Arc<Lobby>>) -> impl IntoResponse {
    match lobby.store.has_space().await {
        Ok(true) => (StatusCode::OK, "ok\n"),
        Ok(false) => (StatusCode::SERVICE_UNAVAILABLE, "the store is full\n"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the store has failed\n"),
    }
}
