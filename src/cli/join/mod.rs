//! The `join` command: plays or watches a game by link.
//!
//! Standard output gets each move once, and then the result. Everything else goes to standard error.
//!
//! - `transcript` prints what happens in the game.
//! - `typed_player` takes its moves from standard input, and `computer_player` from the engine.

mod computer_player;
mod transcript;
mod typed_player;

use std::io::Write;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use clap::Args;

use self::computer_player::ComputerPlayer;
use self::transcript::Transcript;
use self::typed_player::TypedPlayer;
use super::failure::{Failure, bad_input, print_to_stderr};
use crate::engine::SkillLevel;
use crate::online::client::{Connection, ConnectionState, RemoteGame};
use crate::online::protocol::Request;
use crate::online::{GameLink, clean_name};

/// How long the command tries to reach a server that it has never reached. Later it tries without end.
const FIRST_CONNECTION_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Args)]
pub(super) struct JoinArguments {
    /// The link of a seat, or the one for watching
    // This is parsed later, since a message from `clap` would repeat the token.
    #[arg(value_name = "LINK")]
    link: String,

    /// Let the computer play, from 1, a beginner, to 6, full strength
    #[arg(long, value_name = "N")]
    level: Option<SkillLevel>,

    /// The name that the other players see
    #[arg(long)]
    name: Option<String>,
}

/// Whoever decides what a seat does.
trait SeatPlayer {
    /// Returns the next request to send in this state of the game, if there is one.
    fn next_request(&mut self, remote: &RemoteGame) -> Result<Option<Request>, Failure>;

    /// Learns that a request has been refused.
    fn note_refusal(&mut self, is_move_refused: bool) -> Result<(), Failure>;
}

/// Takes part in the game until it is over.
pub(super) fn run(arguments: &JoinArguments, out: &mut impl Write) -> Result<(), Failure> {
    let link: GameLink = arguments.link.parse().map_err(bad_input)?;

    // One call that is waiting is enough to wake the loop, so a full channel is no failure.
    let (wake_sender, wake_calls) = mpsc::sync_channel(1);
    let wake = move || {
        let _ = wake_sender.try_send(());
    };
    let connection = Connection::open(link, wake.clone());
    let mut player: Box<dyn SeatPlayer> = match arguments.level {
        Some(level) => Box::new(ComputerPlayer::new(level)),
        None => Box::new(TypedPlayer::new(wake)),
    };

    let started = Instant::now();
    let mut transcript = Transcript::default();
    let mut state = ConnectionState::Connecting;
    let mut latest: Option<RemoteGame> = None;
    loop {
        let news = connection.take_news();
        news.refusals.iter().for_each(print_to_stderr);

        if let Some(remote) = news.game {
            if latest.is_none() {
                send_name(&connection, &remote, arguments.name.as_deref());
            }
            transcript.follow(&remote, out)?;
            if remote.is_over() {
                return Ok(());
            }
            latest = Some(remote);
        }
        if !news.refusals.is_empty() {
            player.note_refusal(news.is_move_refused)?;
        }
        if let Some(new_state) = news.state {
            report_connection(&state, &new_state)?;
            state = new_state;
        }

        match (&latest, &state) {
            (None, ConnectionState::Retrying(reason)) if started.elapsed() > FIRST_CONNECTION_PATIENCE => {
                return Err(bad_input(reason));
            }
            (Some(remote), ConnectionState::Connected) if !remote.sides.is_empty() => {
                while let Some(request) = player.next_request(remote)? {
                    connection.send(request);
                }
            }
            _ => {}
        }
        // The timeout lets the loop give up on a first connection that brings no news.
        let _ = wake_calls.recv_timeout(Duration::from_secs(1));
    }
}

fn send_name(connection: &Connection, remote: &RemoteGame, name: Option<&str>) {
    if let (Some(name), Some(&side)) = (name, remote.sides.first()) {
        connection.send(Request::Name { side, name: clean_name(name) });
    }
}

/// Says when the connection goes and when it is back. Fails if it has ended for good.
fn report_connection(old: &ConnectionState, new: &ConnectionState) -> Result<(), Failure> {
    let was_retrying = matches!(old, ConnectionState::Retrying(_));
    match new {
        ConnectionState::Ended(reason) => return Err(bad_input(reason)),
        ConnectionState::Retrying(reason) if !was_retrying => {
            print_to_stderr(format!("{reason}; trying again"))
        }
        ConnectionState::Connected if was_retrying => print_to_stderr("connected"),
        _ => {}
    }
    Ok(())
}
