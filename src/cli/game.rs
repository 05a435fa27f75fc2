//! The game that the arguments describe.

use super::args::GameArguments;
use super::{Failure, bad_input};
use crate::notation::{read_move, read_position};
use crate::rules::{Game, Position, Recipe};

impl GameArguments {
    pub(super) fn load(&self) -> Result<Game, Failure> {
        if self.file.is_some() {
            return Err(bad_input("game files cannot be read yet"));
        }
        let recipe = Recipe::open(self.variant.as_deref().unwrap_or("raumschach")).map_err(bad_input)?;
        let variant = recipe.build(&self.options).map_err(bad_input)?;
        let position = self.position.as_ref().map(|text| read_position(&variant, text));
        let mut game =
            Game::new(position.unwrap_or_else(|| Ok(Position::start(&variant))).map_err(bad_input)?);
        for text in self.moves.iter().flat_map(|moves| moves.split_whitespace()) {
            game.try_play(read_move(game.position(), text).map_err(bad_input)?);
        }
        Ok(game)
    }
}
