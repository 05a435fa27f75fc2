//! Sets up games and plays moves in them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::queries::drawn_by;
use crate::fixtures;
use crate::notation::{read_move, read_position};
use crate::rules::{Draw, Game, Move, Position, Setup, Variant};

/// How many plies [`plies_until_repetition`] plays before it gives up.
const MAX_PLIES_UNTIL_REPETITION: usize = 50;

/// Starts a game of a built-in variant, such as `"chess"` or `"five-board setup=a"`.
pub(crate) fn game_from_start(variant_name: &str) -> Game {
    custom_game_from_start(&fixtures::variant(variant_name))
}

/// Starts a game of a built-in variant from a position such as `"White: K e1, R a1. Black: K h8."`.
#[track_caller]
pub(crate) fn game_from_position(variant_name: &str, position_text: &str) -> Game {
    custom_game_from_position(&fixtures::variant(variant_name), position_text)
}

/// Starts a game of a variant that the test has loaded, usually with [`super::custom_variant`].
pub(crate) fn custom_game_from_start(variant: &Arc<Variant>) -> Game {
    Game::new(Position::start(variant))
}

/// Starts a game of a variant that the test has loaded, from a position written as text.
#[track_caller]
pub(crate) fn custom_game_from_position(variant: &Arc<Variant>, position_text: &str) -> Game {
    Game::new(parse_position(variant, position_text))
}

/// Reads a position such as `"White: K e1, R a1. Black: K h8."`, which must be playable.
#[track_caller]
pub(crate) fn parse_position(variant: &Arc<Variant>, position_text: &str) -> Position {
    read_position(variant, position_text).unwrap()
}

/// Starts a new game from the current position of `game`, as `change` leaves it. That must be playable.
///
/// For example, `with_changed_setup(&game, |setup| setup.turn = Black)` gives Black the move.
pub(crate) fn with_changed_setup(game: &Game, change: impl FnOnce(&mut Setup)) -> Game {
    let mut setup = game.position().to_setup();
    change(&mut setup);
    Game::new(setup.check(game.variant()).unwrap())
}

impl Game {
    /// Plays a line of legal moves such as `"e2e4 e7e5"`, and returns the game.
    ///
    /// Spaces separate the moves, so a move cannot contain one, and there are no move numbers.
    #[track_caller]
    pub(in crate::rules::tests) fn after(mut self, line: &str) -> Game {
        for move_text in line.split_whitespace() {
            let mv = read_move(self.position(), move_text).unwrap();
            self.try_play(mv).unwrap();
        }
        self
    }
}

/// Plays a line over and over until the game is drawn by repetition, and returns the number of plies played.
///
/// Panics if the game ends in another way, or does not end.
pub(crate) fn plies_until_repetition(mut game: Game, line: &str) -> usize {
    let endless_line = line.split(' ').cycle();
    for (ply, move_text) in (1..=MAX_PLIES_UNTIL_REPETITION).zip(endless_line) {
        game = game.after(move_text);
        if game.outcome().is_some() {
            assert_eq!(game.outcome(), drawn_by(Draw::Repetition));
            return ply;
        }
    }
    panic!("`{line}` never draws");
}

/// Plays moves that neither capture, check nor repeat until the game ends, and returns the number of plies.
pub(crate) fn play_quietly_to_the_end(game: &mut Game) -> usize {
    let mut seen_keys = BTreeSet::new();
    while game.outcome().is_none() {
        let mv = first_quiet_move(game.position(), &seen_keys);
        game.try_play(mv).unwrap();
        seen_keys.insert(game.position().key());
    }
    // Every ply has led to a new position.
    seen_keys.len()
}

/// Returns the first legal move that neither captures nor checks, nor leads to a position in `seen_keys`.
fn first_quiet_move(position: &Position, seen_keys: &BTreeSet<u64>) -> Move {
    for mv in position.legal_moves() {
        let next = fixtures::position_after_move(position, mv);
        let is_capture = position.captured_by(mv).is_some();
        let is_check = next.remaining_players().any(|player| next.in_check(player));
        let is_repetition = seen_keys.contains(&next.key());
        if !is_capture && !is_check && !is_repetition {
            return mv;
        }
    }
    panic!("no quiet move is left");
}
