//! Helpers that the tests of several modules, and the benchmarks, share.
//!
//! They make variants, positions and games from short texts, and panic if a text is wrong. *Machine form*
//! is the ASCII notation for cells and moves, such as `Cc3` and `Bb2Bb3`.

use std::sync::Arc;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::notation::{GameFile, StartOptions, machine_text, play_moves, read_cell, read_position};
use crate::rules::{Cell, Choices, Game, Move, NodeId, Position, Variant};

/// Loads a variant with its attack tables. `description` is an id and then any options, such as
/// `five-board setup=a`.
pub(crate) fn variant(description: &str) -> Arc<Variant> {
    let mut words = description.split(' ');
    let id = words.next().unwrap();
    let definition = crate::storage::load_variant_by_name(id).unwrap();

    let mut choices = Choices::new();
    for option in words {
        let (key, value) = option.split_once('=').unwrap();
        choices.push((key.into(), value.into()));
    }

    let variant = definition.build(&choices).unwrap();
    variant.compile_tables();
    variant
}

/// Returns the cell with this name.
pub(crate) fn cell(variant: &Variant, name: &str) -> Cell {
    read_cell(variant, name).unwrap()
}

/// Returns the names of `cells` in machine form, in alphabetical order and separated by spaces.
pub(crate) fn sorted_cell_names(variant: &Variant, cells: &[Cell]) -> String {
    let mut cell_names: Vec<String> = cells.iter().map(|&cell| variant.board.machine_name(cell)).collect();
    cell_names.sort();
    cell_names.join(" ")
}

/// Reads a position from FEN or a list of pieces. `variant_description` is what [`variant`] takes.
pub(crate) fn position(variant_description: &str, text: &str) -> Position {
    read_position(&variant(variant_description), text).unwrap()
}

/// Returns the position after the legal move `mv`.
pub(crate) fn position_after_move(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

/// Returns a game in which `moves` have been played, from `start_position` or else from the variant's
/// usual start.
pub(crate) fn game(variant_id: &str, start_position: Option<&str>, moves: &str) -> Game {
    let start_options = StartOptions {
        definition: Some(crate::storage::load_variant_by_name(variant_id).unwrap()),
        options: Vec::new(),
        position: start_position.map(String::from),
    };
    let mut game = start_options.new_game().unwrap();

    let name_in_errors = "moves";
    play_moves(&mut game, name_in_errors, moves).unwrap();
    game
}

/// Reads the first game of a PGN text.
pub(crate) fn read_game(text: &str) -> Game {
    let file = GameFile::from_text("t.pgn", text).unwrap();
    match file.game(0) {
        Ok(game) => game,
        Err(error) => panic!("{error}\n{text}"),
    }
}

/// Returns the moves that lead to the game's cursor, in machine form and separated by spaces.
pub(crate) fn moves_played(game: &Game) -> String {
    moves_up_to(game, game.current())
}

/// Returns the moves of the game's main line, in machine form and separated by spaces.
pub(crate) fn main_line(game: &Game) -> String {
    moves_up_to(game, game.main_line_end())
}

/// Returns the moves that lead to the node `end`, in machine form and separated by spaces.
fn moves_up_to(game: &Game, end: NodeId) -> String {
    let mut move_names = Vec::new();
    for node in game.ancestry(end) {
        if let Some(played) = game.move_leading_to(node) {
            move_names.push(machine_text(game.variant(), played.mv));
        }
    }
    move_names.reverse();
    move_names.join(" ")
}

/// A source of random numbers that gives the same ones on every run with the same seed.
pub(crate) struct SeededRng {
    generator: TestRng,
}

impl SeededRng {
    pub(crate) fn new(seed: u8) -> SeededRng {
        // ChaCha takes a seed of 32 bytes.
        let generator = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        SeededRng { generator }
    }

    /// Returns a random number in `0..limit`.
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.generator.next_u32() as usize % limit
    }

    /// Returns a random one of `items`, which must not be empty.
    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        let index = self.below(items.len());
        items[index].clone()
    }

    /// Plays up to `plies` random moves, none of which ends the game.
    pub(crate) fn play_random_moves(&mut self, game: &mut Game, plies: usize) {
        for _ in 0..plies {
            self.play_random_move(game);
        }
    }

    /// Plays a random move that does not end the game, if there is one.
    fn play_random_move(&mut self, game: &mut Game) {
        let mut untried_moves = game.position().legal_moves();
        while !untried_moves.is_empty() {
            let index = self.below(untried_moves.len());
            let mv = untried_moves.swap_remove(index);

            game.try_play(mv);
            if game.outcome().is_none() {
                return;
            }
            game.take_back();
        }
    }
}
