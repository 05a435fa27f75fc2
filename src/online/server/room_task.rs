//! The task that runs one room. It stores each change, and only then tells the clients.

use std::collections::HashMap;
use std::future::pending;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use tokio::sync::mpsc;

use super::computer::Search;
use super::lobby::Lobby;
use super::store::StoreFailure;
use crate::online::protocol::{Request, Update, to_json};
use crate::online::room::{ClientId, ComputerMove, Input, Room, Save};
use crate::online::token::{RoomId, Token};

/// What a connection tells a room.
pub(super) enum RoomEvent {
    /// A client asks to be let in. Dropping `outbox` ends its connection.
    Join {
        client: ClientId,
        token: Token,
        outbox: mpsc::Sender<Utf8Bytes>,
    },
    Request(ClientId, Request),
    Leave(ClientId),
}

/// A room's place in the lobby. Dropping it gives up that place, even if the task has panicked.
struct RoomTask {
    lobby: Arc<Lobby>,
    id: RoomId,
    events: mpsc::Receiver<RoomEvent>,
    outboxes: HashMap<ClientId, mpsc::Sender<Utf8Bytes>>,
    search: Option<Search>,
}

/// Loads a room, and runs it until it is idle.
pub(super) async fn run(lobby: Arc<Lobby>, id: RoomId, events: mpsc::Receiver<RoomEvent>) {
    let mut task = RoomTask { lobby, id, events, outboxes: HashMap::new(), search: None };

    match task.lobby.load_room(&task.id).await {
        Ok(mut loaded) => {
            // After a failure the room is ahead of the store, so it is dropped, and later loaded again.
            if let Err(failure) = task.serve(&mut loaded.room).await {
                let everybody: Vec<ClientId> = task.outboxes.keys().copied().collect();
                task.send(&everybody, &Update::closed_for_now(failure));
            }
        }
        Err(refusal) => task.turn_away(&refusal.into()).await,
    }
}

impl RoomTask {
    async fn serve(&mut self, room: &mut Room) -> Result<(), StoreFailure> {
        loop {
            let input = self.next_input(room).await;
            let was_over = room.session().outcome().is_some();
            let effects = room.handle(input, Instant::now());

            if let Some(save) = effects.save {
                let has_just_ended = matches!(&save, Save::Room(stored) if stored.is_over && !was_over);
                self.lobby.store.save(&self.id, save).await?;
                if has_just_ended {
                    tracing::info!(room = self.id.as_str(), "a game has ended");
                }
            }
            for (clients, update) in &effects.messages {
                self.send(clients, update);
            }

            if room.is_idle() && self.events.is_empty() {
                return Ok(());
            }
            self.update_search(room);
        }
    }

    /// Waits for a client, for the computer or for the room's next deadline.
    async fn next_input(&mut self, room: &Room) -> Input {
        let event = tokio::select! {
            Some(event) = self.events.recv() => event,
            found = wait_for_move(&mut self.search) => return found.map_or(Input::Deadline, Input::ComputerMove),
            () = wait_until(room.next_deadline()) => return Input::Deadline,
        };

        match event {
            RoomEvent::Join { client, token, outbox } => {
                self.outboxes.insert(client, outbox);
                Input::Join(client, token)
            }
            RoomEvent::Request(client, request) => Input::Request(client, request),
            RoomEvent::Leave(client) => {
                self.outboxes.remove(&client);
                Input::Leave(client)
            }
        }
    }

    /// Starts the search that the room is waiting for, in place of one for an earlier position.
    fn update_search(&mut self, room: &Room) {
        if self.search.as_ref().is_none_or(|search| search.revision != room.revision()) {
            self.search = room.computer_task(Instant::now()).map(|task| self.lobby.computer.start(task));
        }
    }

    /// Queues a message without waiting. A client whose queue is full is disconnected, and gets the whole game
    /// when it comes back.
    fn send(&mut self, clients: &[ClientId], update: &Update) {
        let text = Utf8Bytes::from(to_json(update));
        let is_last_message = matches!(update, Update::Closed { .. });

        for client in clients {
            let is_queued =
                self.outboxes.get(client).is_some_and(|outbox| outbox.try_send(text.clone()).is_ok());
            if !is_queued || is_last_message {
                self.outboxes.remove(client);
            }
        }
    }

    /// Gives the same answer to the client that has asked for the room, and to any others that are waiting.
    async fn turn_away(&mut self, answer: &Update) {
        while let Some(event) = self.events.recv().await {
            if let RoomEvent::Join { outbox, .. } = event {
                // The queue is new and empty, so this fails only if the client has gone.
                let _ = outbox.try_send(to_json(answer).into());
            }
            if self.events.is_empty() {
                return;
            }
        }
    }
}

impl Drop for RoomTask {
    fn drop(&mut self) {
        self.lobby.forget_room(&self.id);
    }
}

/// Waits for a search to end, and then removes it. Without a search, waits for ever.
async fn wait_for_move(search: &mut Option<Search>) -> Option<ComputerMove> {
    let Some(running) = search else {
        return pending().await;
    };
    let found = running.result().await;
    *search = None;
    found
}

/// Waits until a time. Without one, waits for ever.
async fn wait_until(deadline: Option<Instant>) {
    match deadline {
        Some(time) => tokio::time::sleep_until(time.into()).await,
        None => pending().await,
    }
}
