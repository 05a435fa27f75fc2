//! A client's copy of the game on a server.
//!
//! Nothing that a server says is taken on trust. Its game is read as a stranger's file is, every move is
//! checked against the rules, and its numbers must fit the variant.

use std::time::{Duration, Instant};

use super::socket::{Failure, harmless_text};
use crate::notation::{GameFile, VariantCache, machine_text, read_move, tag};
use crate::online::limits::{MAX_BASE_TIME, MAX_INCREMENT, MAX_PLIES};
use crate::online::protocol::{MoveRequest, Offer, Status};
use crate::online::room::clean_name;
use crate::rules::{Game, Move, Player};
use crate::session::{Seat, round_down_to_tenths};

/// The tags of a server's game that a client keeps, besides those of the seats.
const KEPT_TAGS: [&str; 6] =
    [tag::DATE, tag::TIME, tag::ROUND, tag::MATCH_SCORE, tag::TIME_CONTROL, tag::CLOCKS];

/// What a server has last said about a game.
#[derive(Clone, Debug)]
pub(crate) struct RemoteGame {
    /// The game, with its cursor at the end of its main line.
    pub game: Game,
    /// The sides that this client plays. A watcher plays none.
    pub sides: Vec<Player>,
    pub status: Status,
    /// When `status` arrived, which is when its clock readings held.
    pub received_at: Instant,
    /// When this client first saw the present position.
    position_seen_at: Instant,
}

impl RemoteGame {
    /// Reads the whole game that a server has sent. `earlier` is the client's copy before that message.
    pub(crate) fn read(
        pgn: &str,
        sides: Vec<Player>,
        status: Status,
        earlier: Option<&RemoteGame>,
        variants: &VariantCache,
    ) -> Result<RemoteGame, Failure> {
        let unreadable = |reason: String| {
            Failure::for_good(format!("the server's game cannot be read: {}", harmless_text(&reason)))
        };
        let file = GameFile::from_text("the game", pgn).map_err(|error| unreadable(error.to_string()))?;
        let sent_game =
            file.with_variant_cache(variants).game(0).map_err(|error| unreadable(error.to_string()))?;
        let game = bare_copy(&sent_game).ok_or_else(Failure::nonsense)?;

        let players = game.variant().players();
        if sides.len() > players.len() || !sides.iter().all(|side| players.contains(side)) {
            return Err(Failure::nonsense());
        }

        let now = Instant::now();
        let with_same_position = earlier.filter(|earlier| earlier.status.revision == status.revision);
        let position_seen_at = with_same_position.map_or(now, |earlier| earlier.position_seen_at);
        let mut remote =
            RemoteGame { game, sides, status: Status::default(), received_at: now, position_seen_at };
        remote.set_status(status)?;
        Ok(remote)
    }

    /// Plays a move that the server has announced.
    pub(crate) fn add_move(&mut self, text: &str, status: Status) -> Result<(), Failure> {
        let is_next_revision = self.status.revision.checked_add(1) == Some(status.revision);
        if !is_next_revision || self.is_over() || self.game.main_line().count() > MAX_PLIES {
            return Err(Failure::nonsense());
        }

        let mover = self.game.position().turn();
        let mv = read_move(self.game.position(), text).map_err(|_| Failure::nonsense())?;
        let node = self.game.try_play(mv).ok_or_else(Failure::nonsense)?;
        self.set_status(status)?;

        self.game.notes_mut(node).clock =
            self.clock_readings().get(mover.index()).copied().map(round_down_to_tenths);
        self.position_seen_at = self.received_at;
        Ok(())
    }

    /// Takes a status that comes without a change to the game.
    pub(crate) fn update_status(&mut self, status: Status) -> Result<(), Failure> {
        if status.revision != self.status.revision {
            return Err(Failure::nonsense());
        }
        self.set_status(status)
    }

    /// Returns each player's time at [`RemoteGame::received_at`].
    pub(crate) fn clock_readings(&self) -> Vec<Duration> {
        self.status.clocks_ms.iter().copied().map(Duration::from_millis).collect()
    }

    /// Whether the game has a result, or was called off.
    pub(crate) fn is_over(&self) -> bool {
        self.status.is_aborted || self.game.outcome().is_some()
    }

    /// Whether one of this client's sides is to move.
    pub(crate) fn is_own_turn(&self) -> bool {
        !self.is_over() && self.sides.contains(&self.game.position().turn())
    }

    /// Returns the offer that waits for this client's answer, if there is one.
    pub(crate) fn offer_to_answer(&self) -> Option<&Offer> {
        let offer = self.status.offer.as_ref()?;
        offer.awaiting.iter().any(|side| self.sides.contains(side)).then_some(offer)
    }

    /// Returns the game's number in its match, counted from 1.
    pub(crate) fn game_number(&self) -> u32 {
        self.game.tag(tag::ROUND).and_then(|round| round.parse().ok()).unwrap_or(1)
    }

    /// Returns the request that plays a move in the present position.
    pub(crate) fn request_move(&self, mv: Move) -> MoveRequest {
        MoveRequest {
            revision: self.status.revision,
            text: machine_text(self.game.variant(), mv),
            thought_ms: Some(self.position_seen_at.elapsed().as_millis() as u64),
        }
    }

    fn set_status(&mut self, status: Status) -> Result<(), Failure> {
        let players = self.game.variant().players();
        let mut named_sides = status.claimable.clone();
        named_sides.extend(status.running);
        if let Some(offer) = &status.offer {
            named_sides.push(offer.by);
            named_sides.extend(&offer.awaiting);
        }

        let most_time = MAX_BASE_TIME + MAX_INCREMENT * MAX_PLIES as u32;
        let fits_variant = status.presence.len() == players.len()
            && status.claimable.len() <= players.len()
            && [0, players.len()].contains(&status.clocks_ms.len())
            && status.clocks_ms.iter().all(|&millis| Duration::from_millis(millis) <= most_time)
            && named_sides.iter().all(|side| players.contains(side));
        if !fits_variant {
            return Err(Failure::nonsense());
        }

        self.status = status;
        self.received_at = Instant::now();
        Ok(())
    }
}

/// Returns a server's game with only its main line, its clock readings and the tags that a game by link has.
///
/// Other tags could tie the game to one of the user's own files, letters or matches.
fn bare_copy(sent_game: &Game) -> Option<Game> {
    let mut game = Game::new(sent_game.start().clone());
    for sent_node in sent_game.main_line() {
        let node = game.apply_action(sent_game.action(sent_node)?)?;
        game.notes_mut(node).clock = sent_game.notes(sent_node).clock;
    }

    for &side in sent_game.variant().players() {
        let seat = Seat::from_tags(sent_game, side);
        Seat { name: clean_name(&seat.name), ..seat }.write_tags(&mut game, side);
    }
    for name in KEPT_TAGS {
        game.set_tag(name, &clean_name(sent_game.tag(name).unwrap_or_default()));
    }
    game.set_tag(tag::MODE, tag::MODE_BY_LINK);
    Some(game)
}
