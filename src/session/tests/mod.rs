//! Tests of a [`Session`], by topic, and the helpers that they share.
//!
//! A game without a `Variant` tag is Raumschach, or ordinary chess if its moves are written as in chess. A
//! Raumschach move such as `Bc2Cc2` names two cells, each by level, file and rank.

mod editing;
mod letters;
mod limits;
mod matches;
mod model;
mod random_use;
mod records;

use std::time::Instant;

use super::{PlayerAction, Rejected, Rewrite, Seat, Session};
use crate::fixtures::read_game;
use crate::notation::{read_move, write_game};

/// Opens a session on a game that is written in PGN.
fn session_from_pgn(pgn: &str) -> Session {
    Session::new(read_game(pgn))
}

/// Returns the seat of a human with this name.
fn human_named(name: &str) -> Seat {
    Seat { name: name.into(), computer: None }
}

impl Session {
    /// Plays one move in the game itself, at the given time.
    fn play_at(&mut self, move_text: &str, now: Instant) {
        let mv = read_move(self.live_position(), move_text).unwrap();
        let mover = self.player_to_move().unwrap();
        self.submit(mover, PlayerAction::Move(mv), now).unwrap();
    }

    /// Plays moves in the game itself. They are separated by spaces.
    fn play_all(&mut self, moves: &str) {
        for move_text in moves.split(' ') {
            self.play_at(move_text, Instant::now());
        }
    }

    /// Tries moves from the cursor, one at a time. They are separated by spaces.
    fn try_all(&mut self, moves: &str) {
        for move_text in moves.split(' ') {
            let mv = read_move(self.game.position(), move_text).unwrap();
            self.try_moves(&[mv]).unwrap();
        }
    }

    /// Asks for a rewrite that a finished game would refuse.
    fn rewrite_unless_finished(&mut self, rewrite: Rewrite) -> Result<(), Rejected> {
        let may_reopen = false;
        self.rewrite(rewrite, may_reopen, Instant::now())
    }

    /// Returns the game's PGN without its tags, on one line.
    fn movetext(&self) -> String {
        let pgn = write_game(&self.game);
        let (_tags, movetext) = pgn.split_once("\n\n").unwrap();
        movetext.trim().replace('\n', " ")
    }
}
