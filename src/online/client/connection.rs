//! A connection to a game, which runs on a thread of its own and comes back by itself when it is lost.
//!
//! A move is kept until the server has answered it, and is sent again on each new connection. Any other
//! request is refused while there is no connection, since it could mean something else by the time it arrived.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::{Instant, sleep, sleep_until};

use super::remote_game::RemoteGame;
use super::socket::{Failure, Socket, new_runtime};
use crate::notation::VariantCache;
use crate::online::limits::{CLIENT_PATIENCE, MESSAGE_RATE, PING_INTERVAL};
use crate::online::link::GameLink;
use crate::online::protocol::{GAME_PATH, Join, MoveRequest, Request, Update};

/// The wait before the first new attempt to connect. Each further attempt waits twice as long.
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);

/// The longest wait between two attempts. It is short, since the player's clock may be running.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// The least time between two requests, which keeps a quick program well within a server's limit.
const REQUEST_GAP: Duration = Duration::from_millis(1250 / MESSAGE_RATE.per_second as u64);

/// The most refusals that are kept for the user.
const MAX_UNREAD_REFUSALS: usize = 8;

/// The user's end of a connection. Dropping it ends the connection.
pub(crate) struct Connection {
    requests: UnboundedSender<Request>,
    news: Arc<Mutex<News>>,
}

/// What has happened since the user last looked. Only the newest state of the game is kept.
#[derive(Debug, Default)]
pub(crate) struct News {
    pub game: Option<RemoteGame>,
    pub state: Option<ConnectionState>,
    /// Why requests were not carried out.
    pub refusals: Vec<String>,
    /// Whether one of those requests was a move.
    pub is_move_refused: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum ConnectionState {
    /// The first attempt is under way.
    #[default]
    Connecting,
    Connected,
    /// There is no connection, for this reason, and further attempts follow.
    Retrying(String),
    /// There is no connection, for this reason, and no attempt follows.
    Ended(String),
}

/// The thread's end of a connection.
struct Worker {
    link: GameLink,
    requests: UnboundedReceiver<Request>,
    news: Arc<Mutex<News>>,
    /// Tells the user that there is news.
    wake_user: Box<dyn Fn() + Send>,
    game: Option<RemoteGame>,
    variants: VariantCache,
    /// The move that the server has not yet answered.
    unanswered_move: Option<MoveRequest>,
    state: ConnectionState,
}

/// Why the worker stops talking on one socket.
enum Interruption {
    Failure(Failure),
    /// The [`Connection`] has been dropped.
    UserLeft,
}

impl From<Failure> for Interruption {
    fn from(failure: Failure) -> Interruption {
        Interruption::Failure(failure)
    }
}

impl Connection {
    /// Begins to connect. `wake_user` is called on another thread whenever there is news.
    pub(crate) fn open(link: GameLink, wake_user: impl Fn() + Send + 'static) -> Connection {
        let (sender, requests) = unbounded_channel();
        let news = Arc::<Mutex<News>>::default();
        let mut worker = Worker {
            link,
            requests,
            news: news.clone(),
            wake_user: Box::new(wake_user),
            game: None,
            variants: VariantCache::default(),
            unanswered_move: None,
            state: ConnectionState::Connecting,
        };

        std::thread::spawn(move || match new_runtime() {
            Ok(runtime) => runtime.block_on(worker.stay_connected()),
            Err(failure) => worker.set_state(ConnectionState::Ended(failure.reason)),
        });
        Connection { requests: sender, news }
    }

    pub(crate) fn send(&self, request: Request) {
        // This fails only after the connection has ended for good, which the news has said.
        let _ = self.requests.send(request);
    }

    pub(crate) fn take_news(&self) -> News {
        std::mem::take(&mut lock(&self.news))
    }
}

impl Worker {
    /// Connects again and again, until the user leaves or the server refuses for good.
    async fn stay_connected(&mut self) {
        let mut pause = SHORTEST_PAUSE;
        loop {
            let began = Instant::now();
            let Err(Interruption::Failure(failure)) = self.talk().await else {
                return;
            };
            if !failure.may_retry {
                return self.set_state(ConnectionState::Ended(failure.reason));
            }

            let has_lasted = self.state == ConnectionState::Connected && began.elapsed() > LONGEST_PAUSE;
            if has_lasted {
                pause = SHORTEST_PAUSE;
            }
            self.set_state(ConnectionState::Retrying(failure.reason));
            if self.while_unconnected(sleep(pause)).await.is_err() {
                return;
            }
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
    }

    /// Makes one connection, and uses it for as long as it lasts.
    async fn talk(&mut self) -> Result<Infallible, Interruption> {
        let (mut socket, first_update) = self.while_unconnected(join(self.link.clone())).await??;
        if !matches!(first_update, Update::Game { .. }) {
            return Err(Failure::nonsense().into());
        }
        self.take_update(first_update)?;
        self.set_state(ConnectionState::Connected);
        if let Some(unanswered) = &self.unanswered_move {
            socket.send(&Request::Move(unanswered.clone())).await?;
        }

        let mut last_heard = Instant::now();
        let mut last_sent = Instant::now();
        loop {
            let request = tokio::select! {
                update = socket.receive() => {
                    self.take_update(update?)?;
                    last_heard = Instant::now();
                    continue;
                }
                () = sleep_until(last_heard + CLIENT_PATIENCE) => return Err(Failure::no_answer().into()),
                () = sleep_until(last_sent + PING_INTERVAL) => Request::Ping,
                request = self.requests.recv() => request.ok_or(Interruption::UserLeft)?,
            };

            if let Request::Move(new_move) = &request {
                self.unanswered_move = Some(new_move.clone());
            }
            sleep_until(last_sent + REQUEST_GAP).await;
            socket.send(&request).await?;
            last_sent = Instant::now();
        }
    }

    /// Waits for `work`. Meanwhile a move is kept for later, and any other request is refused.
    async fn while_unconnected<T>(&mut self, work: impl Future<Output = T>) -> Result<T, Interruption> {
        let mut work = std::pin::pin!(work);
        loop {
            tokio::select! {
                result = &mut work => return Ok(result),
                request = self.requests.recv() => match request.ok_or(Interruption::UserLeft)? {
                    Request::Move(new_move) => self.unanswered_move = Some(new_move),
                    _ => self.report_refusal("there is no connection; try that again when it is back".into(), false),
                },
            }
        }
    }

    fn take_update(&mut self, update: Update) -> Result<(), Failure> {
        match (update, &mut self.game) {
            (Update::Pong, _) => return Ok(()),
            (Update::Refused { reason }, _) => {
                let is_move_refused = self.unanswered_move.take().is_some();
                self.report_refusal(reason, is_move_refused);
                return Ok(());
            }
            (Update::Game { pgn, sides, status }, game) => {
                *game = Some(RemoteGame::read(&pgn, sides, status, game.as_ref(), &self.variants)?);
            }
            (Update::Moved { text, status }, Some(game)) => game.add_move(&text, status)?,
            (Update::Status { status }, Some(game)) => game.update_status(status)?,
            _ => return Err(Failure::nonsense()),
        }

        let revision = self.game.as_ref().map(|game| game.status.revision);
        self.unanswered_move.take_if(|unanswered| Some(unanswered.revision) != revision);
        lock(&self.news).game.clone_from(&self.game);
        (self.wake_user)();
        Ok(())
    }

    fn report_refusal(&self, reason: String, is_move_refused: bool) {
        {
            let mut news = lock(&self.news);
            news.is_move_refused |= is_move_refused;
            if news.refusals.len() < MAX_UNREAD_REFUSALS {
                news.refusals.push(reason);
            }
        }
        (self.wake_user)();
    }

    fn set_state(&mut self, state: ConnectionState) {
        if state != self.state {
            self.state = state.clone();
            lock(&self.news).state = Some(state);
            (self.wake_user)();
        }
    }
}

/// Connects to a room, and returns the socket with the server's first message.
async fn join(link: GameLink) -> Result<(Socket, Update), Failure> {
    let greeting = Join { room: link.room, token: link.token };
    let mut socket = Socket::open(&link.origin, GAME_PATH, greeting).await?;
    let answer = tokio::time::timeout(CLIENT_PATIENCE, socket.receive()).await;
    Ok((socket, answer.map_err(|_| Failure::no_answer())??))
}

fn lock(news: &Mutex<News>) -> MutexGuard<'_, News> {
    news.lock().unwrap_or_else(PoisonError::into_inner)
}
