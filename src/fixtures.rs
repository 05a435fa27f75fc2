//! What the tests of several modules need.

use std::sync::Arc;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::notation::{GameFile, StartOptions, machine, play_moves, read_cell, read_position};
use crate::rules::{Action, Cell, Choices, Game, Move, NodeId, Position, Variant};

/// Takes an id and then any choices: `five-board setup=a`.
pub(crate) fn variant(name: &str) -> Arc<Variant> {
    let mut words = name.split(' ');
    let definition = crate::storage::open_variant(words.next().unwrap()).unwrap();
    let pairs = words.map(|word| word.split_once('=').unwrap());
    let variant =
        definition.build(&pairs.map(|(key, value)| (key.into(), value.into())).collect::<Choices>()).unwrap();
    variant.compile_tables();
    variant
}

pub(crate) fn cell(variant: &Variant, name: &str) -> Cell {
    read_cell(variant, name).unwrap()
}

pub(crate) fn after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

/// Those that lead to the cursor, in machine form.
pub(crate) fn moves_played(game: &Game) -> String {
    moves_to(game, game.current())
}

/// In machine form.
pub(crate) fn main_line(game: &Game) -> String {
    moves_to(game, game.main_line_end())
}

fn moves_to(game: &Game, end: NodeId) -> String {
    let name = |node| match game.action(node)? {
        Action::Move(played) => Some(machine(game.variant(), played.mv)),
        _ => None,
    };
    let mut names: Vec<_> = game.ancestry(end).filter_map(name).collect();
    names.reverse();
    names.join(" ")
}

/// The first game of a file.
pub(crate) fn read_game(text: &str) -> Game {
    GameFile::from_text("t.pgn", text).unwrap().game(0).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub(crate) fn game(variant: &str, position: Option<&str>, moves: &str) -> Game {
    let given = StartOptions {
        definition: Some(crate::storage::open_variant(variant).unwrap()),
        options: Vec::new(),
        position: position.map(String::from),
    };
    let mut game = given.start().unwrap();
    play_moves(&mut game, "moves", moves).unwrap();
    game
}

pub(crate) struct SeededRng(TestRng);

impl SeededRng {
    pub(crate) fn new(seed: u8) -> SeededRng {
        SeededRng(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Plays on at random, but never into the end of the game.
    pub(crate) fn wander(&mut self, game: &mut Game, plies: usize) {
        for _ in 0..plies {
            let mut moves = game.position().legal_moves();
            while !moves.is_empty() {
                game.try_play(moves.swap_remove(self.below(moves.len())));
                match game.outcome() {
                    Some(_) => game.take_back(),
                    None => break,
                }
            }
        }
    }
}

pub(crate) fn position(id: &str, text: &str) -> Position {
    read_position(&variant(id), text).unwrap()
}

/// In machine form and in alphabetical order.
pub(crate) fn names(variant: &Variant, cells: &[Cell]) -> String {
    let mut names: Vec<_> = cells.iter().map(|&cell| variant.board.machine_name(cell)).collect();
    names.sort();
    names.join(" ")
}
