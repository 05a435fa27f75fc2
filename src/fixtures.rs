//! What the tests of several modules need.

use std::sync::Arc;

use crate::notation::{machine, read_cell};
use crate::rules::{Action, Cell, Choices, Game, Move, Position, Recipe, Variant};

/// Takes an id and then any choices: `five-board setup=a`.
pub(crate) fn variant(name: &str) -> Arc<Variant> {
    let mut words = name.split(' ');
    let recipe = Recipe::open(words.next().unwrap()).unwrap();
    let pairs = words.map(|word| word.split_once('=').unwrap());
    recipe.build(&pairs.map(|(key, value)| (key.into(), value.into())).collect::<Choices>()).unwrap()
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
    let name = |node| match game.action(node)? {
        Action::Move(played) => Some(machine(game.variant(), played.mv)),
        _ => None,
    };
    let mut names: Vec<_> = game.ancestry(game.current()).filter_map(name).collect();
    names.reverse();
    names.join(" ")
}
