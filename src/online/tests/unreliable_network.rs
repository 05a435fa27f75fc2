//! Whole games in which requests are lost, delayed, repeated and reordered, connections are cut, and the server
//! crashes. Each client keeps its copy from the room's messages alone.

use super::test_room::{TestRoom, new_game};
use crate::fixtures::{SeededRng, main_line};
use crate::notation::VariantCache;
use crate::online::client::RemoteGame;
use crate::online::protocol::{Request, Update, to_json};
use crate::online::room::{ClientId, Effects, Input};

const STEPS: usize = 500;

struct Network {
    room: TestRoom,
    /// Each client's copy of the game, in the order of `room.tokens`.
    copies: Vec<Option<RemoteGame>>,
    requests_on_their_way: Vec<(ClientId, Request)>,
    /// The longest line of moves that any client has been told of.
    announced_moves: String,
    variants: VariantCache,
}

impl Network {
    /// Passes the room's messages to the clients, through their text.
    fn deliver(&mut self, effects: Effects) {
        for (clients, update) in effects.messages {
            for client in clients {
                let index = self.room.tokens.iter().position(|(listed, _)| *listed == client).unwrap();
                self.receive(index, serde_json::from_str(&to_json(&update)).unwrap());
            }
        }
    }

    fn receive(&mut self, index: usize, update: Update) {
        let copy = &mut self.copies[index];
        match update {
            Update::Game { pgn, sides, status } => {
                *copy = Some(RemoteGame::read(&pgn, sides, status, None, &self.variants).unwrap());
            }
            Update::Moved { text, status } => copy.as_mut().unwrap().add_move(&text, status).unwrap(),
            Update::Status { status } => copy.as_mut().unwrap().update_status(status).unwrap(),
            _ => return,
        }

        let moves = main_line(&copy.as_ref().unwrap().game);
        assert!(
            moves.starts_with(&self.announced_moves),
            "a move is lost: {moves} after {}",
            self.announced_moves
        );
        self.announced_moves = moves;
    }

    fn take_random_step(&mut self, random: &mut SeededRng) {
        let index = random.below(self.copies.len());
        let client = self.room.tokens[index].0;

        match (random.below(40), &self.copies[index]) {
            (0, _) => {
                self.room.restart();
                self.copies.fill(None);
            }
            (_, None) => {
                let effects = self.room.connect(client);
                self.deliver(effects);
            }
            (1..=2, _) => {
                self.copies[index] = None;
                let effects = self.room.handle(Input::Leave(client));
                self.deliver(effects);
            }
            (_, Some(copy)) if copy.is_own_turn() => {
                let moves = copy.game.position().legal_moves();
                let request = Request::Move(copy.request_move(moves[random.below(moves.len())]));
                let copy_count = random.below(3);
                self.requests_on_their_way.extend(std::iter::repeat_n((client, request), copy_count));
            }
            _ if !self.requests_on_their_way.is_empty() => {
                let (sender, request) =
                    self.requests_on_their_way.swap_remove(random.below(self.requests_on_their_way.len()));
                let mut effects = self.room.handle(Input::Request(sender, request));
                effects.messages.retain(|(_, update)| !matches!(update, Update::Refused { .. }));
                self.deliver(effects);
            }
            _ => self.room.wait_millis(random.below(300) as u64),
        }
    }
}

#[test]
fn no_announced_move_is_lost_and_every_copy_agrees_with_the_room() {
    for (seed, variant) in (1..).zip(["raumschach", "three-torus", "tri-d", "tabula-rasa", "alice", "chess"])
    {
        let mut room = TestRoom::with(new_game(variant, Some((10, 2))), &[]);
        room.restart();
        let mut network = Network {
            copies: vec![None; room.tokens.len()],
            room,
            requests_on_their_way: Vec::new(),
            announced_moves: String::new(),
            variants: VariantCache::default(),
        };

        let mut random = SeededRng::new(seed);
        for _ in 0..STEPS {
            network.take_random_step(&mut random);
            for copy in network.copies.iter().flatten() {
                assert_eq!(main_line(&copy.game), network.room.moves(), "{variant}");
            }
        }
        assert!(network.room.moves().split(' ').count() >= 10, "{variant}: {}", network.room.moves());
    }
}
