//! The game that the arguments describe.

use std::path::Path;

use super::args::GameArguments;
use super::{Failure, bad_input, complain};
use crate::notation::{GameFile, StartOptions, play_moves};
use crate::rules::{Definition, Game};
use crate::storage::{is_variant_file, load_variant, open_variant};

/// What to do about the later games of a file that holds several.
#[derive(Clone, Copy, PartialEq)]
enum LaterGames {
    Ignore,
    Mention,
}

impl GameArguments {
    /// Returns the game, and prints the reader's warnings.
    pub(super) fn load(&self) -> Result<Game, Failure> {
        self.read(LaterGames::Ignore)
    }

    /// Like [`GameArguments::load`], for a command whose result could be taken to cover the whole file.
    /// It warns if the file holds further games.
    pub(super) fn load_first(&self) -> Result<Game, Failure> {
        self.read(LaterGames::Mention)
    }

    /// Returns the file among the arguments, unless that is a variant.
    pub(super) fn game_file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| !is_variant_file(path))
    }

    fn read(&self, later_games: LaterGames) -> Result<Game, Failure> {
        let given = StartOptions {
            definition: self.definition()?,
            options: self.options.clone(),
            position: self.position.clone(),
        };
        let mut game = match self.game_file() {
            Some(path) => first_game(path, &given, later_games)?,
            None => given.start().map_err(bad_input)?,
        };
        let moves = self.moves.as_deref().unwrap_or_default();
        if !moves.trim().is_empty() {
            // Moves after a resignation or a recorded result are played in its place.
            if game.is_closed() {
                game.take_back();
            }
            let warnings = play_moves(&mut game, "--moves", moves).map_err(bad_input)?;
            warnings.iter().for_each(complain);
        }
        Ok(game)
    }

    /// Loads the variant that the arguments name, if they name one.
    fn definition(&self) -> Result<Option<Definition>, Failure> {
        let variant_file = self.file.as_deref().filter(|path| is_variant_file(path));
        let loaded = match (&self.variant, variant_file) {
            (Some(_), Some(_)) => {
                return Err(bad_input("give either a variant file or `--variant`, not both"));
            }
            (Some(name), None) => open_variant(name),
            (None, Some(path)) => load_variant(path),
            (None, None) => return Ok(None),
        };
        let definition = loaded.map_err(bad_input)?;
        definition.encoding_warnings().iter().for_each(complain);
        Ok(Some(definition))
    }
}

fn first_game(path: &Path, given: &StartOptions, later_games: LaterGames) -> Result<Game, Failure> {
    let file = GameFile::open(path).map_err(bad_input)?;
    if let Some(warning) = file.encoding_warning() {
        complain(warning);
    }
    let (game, warnings) = file.game_and_warnings(0, given).map_err(bad_input)?;
    warnings.iter().for_each(complain);
    if later_games == LaterGames::Mention && file.len() > 1 {
        complain(format!("{}: warning: only the first of the {} games is used", path.display(), file.len()));
    }
    Ok(game)
}
