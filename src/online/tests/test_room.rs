//! A room with a clock that the test sets, a client for each seat, and a stand-in for the store.

use std::time::{Duration, Instant};

use crate::fixtures::{self, main_line, read_game};
use crate::notation::tag;
use crate::online::protocol::{Invitation, MoveRequest, Request, Status, Update};
use crate::online::room::{ClientId, Effects, Input, Room, Save, StoredRoom};
use crate::online::token::Token;
use crate::rules::{Game, Player, Position};
use crate::session::{GameSetup, TimeControl};

/// The clients of the seats, which are named after their sides in the room's first game.
pub(super) const WHITE: ClientId = ClientId(0);
pub(super) const BLACK: ClientId = ClientId(1);
pub(super) const RED: ClientId = ClientId(2);
pub(super) const WATCHER: ClientId = ClientId(3);

pub(super) struct TestRoom {
    pub room: Room,
    pub now: Instant,
    /// What a store would hold.
    pub stored: StoredRoom,
    /// Each client with its token.
    pub tokens: Vec<(ClientId, Token)>,
}

/// Returns a new game of a built-in variant, with clocks of so many minutes and seconds or with none.
pub(super) fn new_game(variant: &str, clock: Option<(u64, u64)>) -> Game {
    let mut game = Game::new(Position::start(&fixtures::variant(variant)));
    let time_control = clock.map(|(minutes, seconds)| TimeControl::minutes_plus_seconds(minutes, seconds));
    GameSetup { time_control, ..GameSetup::default() }.write_tags(&mut game);
    game
}

pub(super) fn invitation(shared_sides: &[Player]) -> Invitation {
    Invitation { key: None, game: String::new(), shared_sides: shared_sides.into(), allows_help: false }
}

impl TestRoom {
    /// Opens a room for ordinary chess, to which everybody is connected.
    pub(super) fn chess(clock: Option<(u64, u64)>) -> TestRoom {
        TestRoom::with(new_game("chess", clock), &[])
    }

    /// Opens a room to which everybody is connected.
    pub(super) fn with(game: Game, shared_sides: &[Player]) -> TestRoom {
        let now = Instant::now();
        let room = Room::new(&invitation(shared_sides), game, now).unwrap();
        let (seats, watch_token) = room.tokens();
        let mut tokens: Vec<_> =
            seats.into_iter().map(|seat| (ClientId(seat.sides[0].index() as u64), seat.token)).collect();
        tokens.push((WATCHER, watch_token));

        let mut test_room = TestRoom { stored: room.to_stored(now), room, now, tokens };
        test_room.connect_everybody();
        test_room
    }

    pub(super) fn connect_everybody(&mut self) {
        for (client, _) in self.tokens.clone() {
            self.connect(client);
        }
    }

    pub(super) fn connect(&mut self, client: ClientId) -> Effects {
        let (_, token) = self.tokens.iter().find(|(listed, _)| *listed == client).unwrap();
        self.handle(Input::Join(client, token.clone()))
    }

    /// Gives the room an input, and stores what it asks to have stored.
    pub(super) fn handle(&mut self, input: Input) -> Effects {
        let effects = self.room.handle(input, self.now);
        match effects.save.clone() {
            Some(Save::Room(stored)) => self.stored = stored,
            Some(Save::Move(stored)) => self.stored.moves.push(stored),
            None => {}
        }
        effects
    }

    /// Sends a request, and returns the reason if it is refused.
    pub(super) fn ask(&mut self, client: ClientId, request: Request) -> Result<(), String> {
        for (_, update) in self.handle(Input::Request(client, request)).messages {
            if let Update::Refused { reason } = update {
                return Err(reason);
            }
        }
        Ok(())
    }

    /// Sends a move for the present position, for which the client says that it thought so many milliseconds.
    pub(super) fn send_move(
        &mut self,
        client: ClientId,
        text: &str,
        thought_ms: Option<u64>,
    ) -> Result<(), String> {
        let request = MoveRequest { revision: self.room.revision(), text: text.into(), thought_ms };
        self.ask(client, Request::Move(request))
    }

    /// Plays moves of the first game, each from the client of the side to move.
    pub(super) fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            let mover = self.room.session().live_position().turn();
            self.send_move(ClientId(mover.index() as u64), text, None).unwrap();
        }
    }

    /// Lets time pass, and wakes the room at each of its deadlines as its task would.
    pub(super) fn wait_millis(&mut self, millis: u64) {
        let end = self.now + Duration::from_millis(millis);
        while let Some(deadline) = self.room.next_deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            self.handle(Input::Deadline);
        }
        self.now = end;
    }

    /// Replaces the room with what the store holds, as after a crash. Nobody is connected then.
    pub(super) fn restart(&mut self) {
        let game = read_game(&self.stored.pgn);
        self.room = Room::restore(&self.stored, game, self.now).unwrap();
    }

    pub(super) fn status(&self) -> Status {
        self.room.status(self.now)
    }

    pub(super) fn moves(&self) -> String {
        main_line(self.room.session().game())
    }

    /// Says how the game has ended. It is empty while the game goes on.
    pub(super) fn ending(&self) -> String {
        self.room.session().ending().map(|ending| ending.to_string()).unwrap_or_default()
    }

    pub(super) fn name_of(&self, side: Player) -> &str {
        tag::known_value(self.room.session().game(), side.name()).unwrap_or_default()
    }
}
