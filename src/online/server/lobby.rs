//! The server's rooms: opens a new one for an invitation, and brings a stored one into memory for a client.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::task::spawn_blocking;

use super::computer::ComputerPool;
use super::room_task::{self, RoomEvent};
use super::store::{Store, StoreFailure};
use crate::notation::{GameFile, VariantCache};
use crate::online::limits::Capacity;
use crate::online::protocol::{Invitation, Update};
use crate::online::room::{ClientId, NO_SUCH_GAME, Room, Save};
use crate::online::token::{RoomId, Token};
use crate::rules::Game;

/// How many events may wait for a room. A client whose request finds the queue full waits itself.
const ROOM_QUEUE_LENGTH: usize = 16;

/// The most characters of a reason that quotes what a client has sent.
const MAX_REASON_CHARS: usize = 600;

/// What all connections of a server share.
pub(super) struct Lobby {
    pub store: Store,
    pub capacity: Capacity,
    pub connections: Semaphore,
    pub invitations: Semaphore,
    pub computer: ComputerPool,
    /// The key that an invitation must have, or `None` if the server is open to everybody.
    required_key: Option<Token>,
    /// The queue of each room that is in memory.
    rooms: Mutex<HashMap<RoomId, mpsc::Sender<RoomEvent>>>,
    rooms_with_own_variant: Arc<Semaphore>,
    rooms_with_computer: Arc<Semaphore>,
    built_in_variants: VariantCache,
    /// Lets one variant that is not built in be compiled at a time, since a huge one takes a core for a while.
    compiling: Semaphore,
    next_client_id: AtomicU64,
}

/// A room in memory, with its share of the server's capacity.
pub(super) struct LoadedRoom {
    pub room: Room,
    _permits: Vec<OwnedSemaphorePermit>,
}

/// Why a client gets no room.
#[derive(Clone, Debug)]
pub(super) enum NoRoom {
    /// Asking again would not help.
    ForGood(String),
    ForNow(String),
}

impl From<StoreFailure> for NoRoom {
    fn from(failure: StoreFailure) -> NoRoom {
        NoRoom::ForNow(failure.to_string())
    }
}

impl From<NoRoom> for Update {
    fn from(refusal: NoRoom) -> Update {
        match refusal {
            NoRoom::ForGood(reason) => Update::closed_for_good(reason),
            NoRoom::ForNow(reason) => Update::closed_for_now(reason),
        }
    }
}

impl Lobby {
    pub(super) fn new(store: Store, required_key: Option<Token>, capacity: Capacity) -> Lobby {
        Lobby {
            store,
            capacity,
            connections: Semaphore::new(capacity.connections),
            invitations: Semaphore::new(capacity.invitations),
            computer: ComputerPool::new(),
            required_key,
            rooms: Mutex::default(),
            rooms_with_own_variant: Arc::new(Semaphore::new(capacity.rooms_with_own_variant)),
            rooms_with_computer: Arc::new(Semaphore::new(capacity.rooms_with_computer)),
            built_in_variants: VariantCache::default(),
            compiling: Semaphore::new(1),
            next_client_id: AtomicU64::new(0),
        }
    }

    pub(super) fn new_client_id(&self) -> ClientId {
        ClientId(self.next_client_id.fetch_add(1, Ordering::Relaxed))
    }

    /// Checks an invitation, stores a new room for it, and returns the answer with the room's tokens.
    pub(super) async fn open_room(&self, invitation: Invitation) -> Result<Update, NoRoom> {
        if self.required_key.is_some() && invitation.key != self.required_key {
            tracing::warn!("refused an invitation that lacks the key");
            return Err(NoRoom::ForGood(
                "starting a game here needs the server's whole link, with its key".into(),
            ));
        }
        self.require_space_in_memory(&self.lock_rooms())?;
        if !self.store.has_space().await? {
            return Err(NoRoom::ForNow("this server has no space for more games".into()));
        }

        let pgn = invitation.game.clone();
        let LoadedRoom { room, .. } =
            self.build_room(pgn, move |game| Room::new(&invitation, game, Instant::now())).await?;
        let id = RoomId::random();
        self.store.save(&id, Save::Room(room.to_stored(Instant::now()))).await?;

        tracing::info!(room = id.as_str(), "opened a game");
        let (seats, watch_token) = room.tokens();
        Ok(Update::Invited { room: id, seats, watch_token })
    }

    /// Returns the queue of a room, and starts its task if it is not in memory. That task finds out whether
    /// the room exists.
    pub(super) fn find_room(self: &Arc<Lobby>, id: &RoomId) -> Result<mpsc::Sender<RoomEvent>, NoRoom> {
        let mut rooms = self.lock_rooms();
        if let Some(queue) = rooms.get(id) {
            return Ok(queue.clone());
        }
        self.require_space_in_memory(&rooms)?;

        let (queue, events) = mpsc::channel(ROOM_QUEUE_LENGTH);
        rooms.insert(id.clone(), queue.clone());
        tokio::spawn(room_task::run(self.clone(), id.clone(), events));
        Ok(queue)
    }

    /// Reads a room from the store.
    pub(super) async fn load_room(&self, id: &RoomId) -> Result<LoadedRoom, NoRoom> {
        let stored = self.store.load(id).await?.ok_or(NoRoom::ForGood(NO_SUCH_GAME.into()))?;
        let pgn = stored.pgn.clone();
        self.build_room(pgn, move |game| Room::restore(&stored, game, Instant::now())).await
    }

    /// Notes that a room has left memory.
    pub(super) fn forget_room(&self, id: &RoomId) {
        self.lock_rooms().remove(id);
    }

    /// Reads a game and makes a room of it, on a thread that may block.
    async fn build_room(
        &self,
        pgn: String,
        make_room: impl FnOnce(Game) -> Result<Room, String> + Send + 'static,
    ) -> Result<LoadedRoom, NoRoom> {
        let mut permits = Vec::new();
        let mut file = GameFile::from_text("the game", &pgn).map_err(|error| refusal(&error.to_string()))?;

        let mut _turn_to_compile = None;
        if file.carries_variant(0) {
            permits.push(take_permit(&self.rooms_with_own_variant, "games of people's own variants")?);
            _turn_to_compile = self.compiling.acquire().await.ok();
        } else {
            file = file.with_variant_cache(&self.built_in_variants);
        }

        let build = move || make_room(file.game(0).map_err(|error| error.to_string())?);
        let built = spawn_blocking(build).await.map_err(|_| refusal("the server cannot read that game"))?;
        let room = built.map_err(|reason| refusal(&reason))?;

        let session = room.session();
        if session.game().variant().players().iter().any(|&side| session.computer_level(side).is_some()) {
            permits.push(take_permit(&self.rooms_with_computer, "games against the computer")?);
        }
        Ok(LoadedRoom { room, _permits: permits })
    }

    fn require_space_in_memory(
        &self,
        rooms: &HashMap<RoomId, mpsc::Sender<RoomEvent>>,
    ) -> Result<(), NoRoom> {
        if rooms.len() >= self.capacity.rooms {
            return Err(NoRoom::ForNow("this server has too many games going on".into()));
        }
        Ok(())
    }

    fn lock_rooms(&self) -> MutexGuard<'_, HashMap<RoomId, mpsc::Sender<RoomEvent>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes a share of the capacity for one kind of game.
fn take_permit(semaphore: &Arc<Semaphore>, kind_of_games: &str) -> Result<OwnedSemaphorePermit, NoRoom> {
    let permit = semaphore.clone().try_acquire_owned();
    permit.map_err(|_| NoRoom::ForNow(format!("this server has too many {kind_of_games} going on")))
}

fn refusal(reason: &str) -> NoRoom {
    NoRoom::ForGood(reason.chars().take(MAX_REASON_CHARS).collect())
}
