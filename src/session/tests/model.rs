//! A simple model of a session, against which `random_use` checks the real one.
//!
//! The model has no tree, no cursor and no undo history, but only the main line as a list. It counts all time
//! in whole tenths of a second.

use crate::rules::{Elimination, Game, Move, Player, Position};
use crate::session::PlayerAction;

/// The time that each player starts with, in tenths of a second.
pub(super) const BASE_TENTHS: u64 = 900;

/// The time that a player gains with each move, in tenths of a second.
pub(super) const INCREMENT_TENTHS: u64 = 20;

/// The time that a player gets when their loss on time is taken back, in tenths of a second.
const REPRIEVE_TENTHS: u64 = 600;

/// What a session's main line, clocks and offer of a draw should be.
pub(super) struct Model {
    start: Position,
    pub main_line: Vec<Event>,
    /// Each player's time left, indexed by [`Player::index`].
    pub tenths_left: [u64; 3],
    are_clocks_running: bool,
    agreed_to_draw: Vec<Player>,
    /// Whether the main line has been rewritten since the last move, so that undo may rightly change it.
    pub is_rewritten: bool,
}

/// One entry in a line of play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    Move(Move),
    Eliminated(Player, Elimination),
    Draw,
}

impl Model {
    /// Returns the model of a game that has not begun, with full clocks.
    pub(super) fn new(start: Position) -> Model {
        Model {
            start,
            main_line: Vec::new(),
            tenths_left: [BASE_TENTHS; 3],
            are_clocks_running: false,
            agreed_to_draw: Vec::new(),
            is_rewritten: false,
        }
    }

    /// Plays the main line in a new game, so that the rules can say whose turn it is and whether it is over.
    pub(super) fn replay(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        for &event in &self.main_line {
            let node = match event {
                Event::Move(mv) => game.try_play(mv),
                Event::Eliminated(player, elimination) => game.retire(player, elimination),
                Event::Draw => game.agree_draw(),
            };
            assert!(node.is_some(), "the rules refuse {event:?}");
        }
        game
    }

    /// Returns the player to move, or `None` if the game is over.
    fn player_to_move(&self) -> Option<Player> {
        let game = self.replay();
        if game.outcome().is_some() {
            return None;
        }
        Some(game.position().turn())
    }

    pub(super) fn is_over(&self) -> bool {
        self.player_to_move().is_none()
    }

    /// Returns the player whose clock is running, or `None` if the clocks are stopped.
    pub(super) fn running_player(&self) -> Option<Player> {
        if !self.are_clocks_running {
            return None;
        }
        self.player_to_move()
    }

    /// Lets time pass, and eliminates the player to move if theirs runs out.
    pub(super) fn wait(&mut self, tenths: u64) {
        let Some(player) = self.running_player() else {
            return;
        };

        let tenths_left = &mut self.tenths_left[player.index()];
        *tenths_left = tenths_left.saturating_sub(tenths);
        if *tenths_left == 0 {
            self.add_event(Event::Eliminated(player, Elimination::OutOfTime));
        }
    }

    /// Stops the clocks if they are running, and else starts them unless the game is over.
    pub(super) fn toggle_pause(&mut self) {
        self.are_clocks_running = !self.are_clocks_running && !self.is_over();
    }

    /// Carries out a player's action if it is allowed, and returns whether it is.
    pub(super) fn submit(&mut self, player: Player, action: PlayerAction) -> bool {
        let position = self.replay().position().clone();
        let moves_out_of_turn = matches!(action, PlayerAction::Move(_)) && player != position.turn();
        if self.is_over() || position.is_out(player) || moves_out_of_turn {
            return false;
        }

        match action {
            PlayerAction::Leave => self.add_event(Event::Eliminated(player, Elimination::Left)),
            PlayerAction::Move(mv) => self.play_move(player, mv),
            PlayerAction::Resign => self.add_event(Event::Eliminated(player, Elimination::Resigned)),
            PlayerAction::DeclineDraw => self.agreed_to_draw.clear(),
            PlayerAction::AgreeToDraw => {
                self.agreed_to_draw.push(player);
                let have_all_agreed =
                    position.remaining_players().all(|other| self.agreed_to_draw.contains(&other));
                if have_all_agreed {
                    self.add_event(Event::Draw);
                }
            }
        }
        true
    }

    /// Plays a move, which starts the clocks and declines any offer of a draw that the mover has not joined.
    fn play_move(&mut self, mover: Player, mv: Move) {
        if self.are_clocks_running {
            self.tenths_left[mover.index()] += INCREMENT_TENTHS;
        }
        self.are_clocks_running = true;

        if !self.agreed_to_draw.contains(&mover) {
            self.agreed_to_draw.clear();
        }
        self.add_event(Event::Move(mv));
    }

    /// Adds an event to the end of the main line.
    fn add_event(&mut self, event: Event) {
        self.main_line.push(event);
        self.is_rewritten = false;

        let is_over = self.is_over();
        if is_over {
            self.are_clocks_running = false;
        }

        let is_move = matches!(event, Event::Move(_));
        if is_over || !is_move {
            self.agreed_to_draw.clear();
        }
    }

    /// Replaces the main line, as a rewrite does.
    pub(super) fn replace_main_line(&mut self, main_line: Vec<Event>) {
        self.main_line = main_line;
        self.agreed_to_draw.clear();
        self.is_rewritten = true;
        if self.is_over() {
            self.are_clocks_running = false;
        }

        for player in Player::ALL {
            let has_lost_on_time =
                self.main_line.contains(&Event::Eliminated(player, Elimination::OutOfTime));
            let tenths_left = &mut self.tenths_left[player.index()];
            if has_lost_on_time {
                *tenths_left = 0;
            } else if *tenths_left == 0 {
                *tenths_left = REPRIEVE_TENTHS;
            }
        }
    }

    /// Forgets what a file does not store, as saving the game and opening it again does.
    pub(super) fn restart(&mut self) {
        self.are_clocks_running = false;
        self.agreed_to_draw.clear();
        self.is_rewritten = false;
    }
}
