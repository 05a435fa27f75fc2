//! The games and seats that tests begin with. A *seat* says who plays one side.
//!
//! Variants are named by their ids, such as `raumschach` or `tri-d`. For a game that has both a position of
//! its own and moves, call [`game`] itself.

use std::sync::Arc;

use crate::engine::SkillLevel;
use crate::fixtures::game;
use crate::rules::{Definition, Game, Variant};
use crate::session::Seat;

/// Returns a game in the variant's starting position.
pub(crate) fn new_game(variant: &str) -> Game {
    game(variant, None, "")
}

/// Returns a game in which `moves`, separated by spaces, have been played from the starting position.
pub(crate) fn game_after(variant: &str, moves: &str) -> Game {
    game(variant, None, moves)
}

/// Returns a game that starts from `position`, such as `White: K Aa1, R Cc3. Black: K Ee5.`
pub(crate) fn game_from(variant: &str, position: &str) -> Game {
    game(variant, Some(position), "")
}

/// Compiles the text of a variant file, with the default for each of its options.
pub(crate) fn own_variant(text: &str) -> Arc<Variant> {
    let definition = Definition::from_texts("own", &[text.into()]).unwrap();
    definition.build(&[]).unwrap()
}

/// Returns the seat of a human player.
pub(crate) fn human(name: &str) -> Seat {
    Seat { name: name.into(), computer: None }
}

/// Returns the seat of a computer player that has no name of its own.
pub(crate) fn computer(level: SkillLevel) -> Seat {
    Seat { name: String::new(), computer: Some(level) }
}
