//! A minimal client, and the moves that it plays.

use futures_util::{SinkExt, StreamExt};
use raumschach::{Game, Position, Variant};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::server_process::ServerProcess;

/// A game of Raumschach with an hour on each clock.
const NEW_GAME: &str = "[Variant \"raumschach\"]\n[TimeControl \"3600+5\"]\n[Clocks \"3600 3600\"]\n\n*";

/// A room's id, and the tokens of White and Black.
#[derive(Clone)]
pub(crate) struct Room {
    id: Value,
    tokens: [Value; 2],
}

/// One connection. Each method returns `None` if the connection has ended.
pub(crate) struct Player {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
}

impl Player {
    async fn connect(address: &str, path: &str, greeting: Value) -> Option<Player> {
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let sends_at_once = true;
        let connecting =
            connect_async_with_config(format!("ws://{address}{path}"), Some(config), sends_at_once);
        let (socket, _) = connecting.await.ok()?;

        let mut player = Player { socket };
        player.send(greeting).await?;
        Some(player)
    }

    pub(crate) async fn send(&mut self, message: Value) -> Option<()> {
        self.socket.send(Message::text(message.to_string())).await.ok()
    }

    pub(crate) async fn send_move(&mut self, ply: usize, text: &str) -> Option<()> {
        self.send(json!({ "type": "move", "revision": ply, "text": text, "thought_ms": 0 })).await
    }

    /// Returns the next message of this type, and passes over those that only say who is connected.
    pub(crate) async fn receive(&mut self, wanted_type: &str) -> Option<Value> {
        loop {
            let text = self.socket.next().await?.ok()?.into_text().ok()?;
            let message: Value = serde_json::from_str(&text).ok()?;
            if message["type"] == wanted_type {
                return Some(message);
            }
            assert!(message["type"] == "status" || message["type"] == "pong", "{message}");
        }
    }
}

impl Room {
    pub(crate) async fn open(server: &ServerProcess) -> Room {
        let invitation = json!({ "version": 1, "key": server.key, "game": NEW_GAME });
        let mut host = Player::connect(&server.address, "/socket/invitation", invitation).await.unwrap();
        let answer = host.receive("invited").await.unwrap();
        Room { id: answer["room"].clone(), tokens: [0, 1].map(|seat| answer["seats"][seat]["token"].clone()) }
    }

    /// Connects both players. Returns them with the game as the server has it.
    pub(crate) async fn join(&self, address: &str) -> Option<([Player; 2], Game)> {
        let greeting = |seat: usize| json!({ "version": 1, "room": self.id, "token": self.tokens[seat] });
        let mut white = Player::connect(address, "/socket/game", greeting(0)).await?;
        let mut black = Player::connect(address, "/socket/game", greeting(1)).await?;
        white.receive("game").await?;

        let message = black.receive("game").await?;
        Some(([white, black], Game::from_pgn(message["pgn"].as_str()?).unwrap()))
    }
}

/// Returns so many moves of a game that they do not end, in machine form. Each seed gives another game.
pub(crate) fn random_moves(seed: usize, count: usize) -> Vec<String> {
    let mut game = Game::new(Position::start(&Variant::built_in("raumschach").unwrap()));
    let mut texts = Vec::new();
    let mut random = seed;

    while texts.len() < count {
        // These are the factors of Knuth's linear congruential generator.
        random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let moves = game.position().legal_moves();
        let mv = moves[(random >> 33) % moves.len()];
        texts.push(game.variant().move_name(mv));
        game.push(mv).unwrap();
        if game.outcome().is_some() {
            return random_moves(random, count);
        }
    }
    texts
}
