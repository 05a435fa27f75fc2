//! The harness's methods for changing and reading the current game, which is that of the Play screen.

use super::{Harness, human};
use crate::app::computer::Review;
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::requests::FileRequest;
use crate::fixtures::{main_line, moves_played};
use crate::notation::read_move;
use crate::rules::{Game, Player};
use crate::session::{Seat, Session};

// Changing the game.
impl Harness {
    /// Replaces the current game with `game`, as the dialog for a new game does.
    pub(crate) fn start(&mut self, game: Game) {
        self.send(FileRequest::Start(Box::new(game)));
        self.frames(2);
    }

    /// Plays `moves`, separated by spaces, from the shown position. They are sent as commands, not clicked.
    pub(crate) fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            let mv = read_move(self.game().position(), text).unwrap();
            self.send(GameCommand::Play(mv));
        }
    }

    /// Sets who plays one side.
    pub(crate) fn set_seat(&mut self, player: Player, seat: Seat) {
        self.send(GameCommand::SetSeat(player, seat));
    }

    /// Seats humans with these names, beginning with White.
    pub(crate) fn name_players(&mut self, names: &[&str]) {
        for (player, name) in Player::ALL.into_iter().zip(names) {
            self.set_seat(player, human(name));
        }
    }

    /// Waits until the computer has answered the first move of the game.
    pub(crate) fn wait_for_first_reply(&mut self) {
        self.until("the computer's reply", |harness| harness.game().current_line().len() == 2);
    }

    /// Starts the coach's review of the game, and waits until it has judged every move.
    pub(crate) fn run_review(&mut self) {
        self.control(Control::Review);
        self.until("the review", |harness| !harness.get::<Review>().is_running());
    }

    /// Runs the coach's review, and then a few frames in which it opens at the first mistake.
    pub(crate) fn review_and_show_first_mistake(&mut self) {
        self.run_review();
        self.frames(4);
    }
}

// Reading the game.
impl Harness {
    /// Returns the current game. Its cursor is at the shown position.
    pub(crate) fn game(&self) -> &Game {
        self.get::<CurrentGame>().game()
    }

    /// Returns the current game's session, which has its clocks, its result and its match.
    pub(crate) fn session(&self) -> &Session {
        &self.get::<CurrentGame>().session
    }

    /// Returns the moves that lead to the shown position, in machine form. They may be a variation.
    pub(crate) fn shown_moves(&self) -> String {
        moves_played(self.game())
    }

    /// Returns the moves of the game itself, in machine form, whichever position is shown.
    pub(crate) fn main_line(&self) -> String {
        main_line(self.game())
    }

    /// Returns whether a move on the board would be a move in the game itself, rather than a variation.
    pub(crate) fn is_live(&self) -> bool {
        self.get::<CurrentGame>().is_live()
    }

    /// Returns the result, such as "Anna wins: Ben resigns", or an empty string while the game goes on.
    pub(crate) fn ending(&self) -> String {
        match self.session().ending() {
            Some(ending) => ending.to_string(),
            None => String::new(),
        }
    }
}
