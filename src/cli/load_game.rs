//! Making the game that a command's arguments describe.
//!
//! The game is the one behind a link, or the first in a game file, or else a new one of the given variant, options and position. Then
//! `--moves` are played. A variant's `.ron` file may stand in the place of the game file.

use std::path::Path;

use super::args::GameArguments;
use super::failure::{Failure, bad_input, print_to_stderr};
use crate::notation::{GameFile, StartOptions, play_moves};
use crate::online::client::fetch_game;
use crate::online::{GameLink, is_link};
use crate::rules::{Definition, Game};
use crate::storage::{is_variant_file, load_variant, load_variant_by_name};

/// What to do about the later games of a file that holds several.
#[derive(Clone, Copy, PartialEq)]
enum LaterGames {
    /// Pass over them in silence.
    Ignore,
    /// Warn that they are not used.
    Warn,
}

impl GameArguments {
    /// Returns the game that the arguments describe, and prints any warnings about its text.
    pub(super) fn load(&self) -> Result<Game, Failure> {
        self.make_game(LaterGames::Ignore)
    }

    /// Like [`GameArguments::load`], but also warns if the file holds further games.
    ///
    /// This is for a command whose result could be taken to cover the whole file.
    pub(super) fn load_and_warn_of_later_games(&self) -> Result<Game, Failure> {
        self.make_game(LaterGames::Warn)
    }

    /// Returns the file among the arguments, unless there is none or it is a variant file or a link.
    pub(super) fn game_file(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| !is_variant_file(path) && self.link_text().is_none())
    }

    /// Returns the link that stands in the place of the file, if one does. Fails if that link is malformed.
    pub(super) fn link(&self) -> Result<Option<GameLink>, Failure> {
        self.link_text().map(str::parse).transpose().map_err(bad_input)
    }

    fn link_text(&self) -> Option<&str> {
        self.file.as_deref()?.to_str().filter(|text| is_link(text))
    }

    /// Returns the text of `--moves`, unless there is none or it is blank.
    pub(super) fn moves_to_play(&self) -> Option<&str> {
        self.moves.as_deref().filter(|moves| !moves.trim().is_empty())
    }

    /// Whether any of `--variant`, `--option`, `--position` and `--moves` is given.
    pub(super) fn has_flags(&self) -> bool {
        self.variant.is_some() || !self.options.is_empty() || self.position.is_some() || self.moves.is_some()
    }

    /// Reads or starts the game, and plays `--moves` in it.
    fn make_game(&self, later_games: LaterGames) -> Result<Game, Failure> {
        let start_options = StartOptions {
            definition: self.load_definition()?,
            options: self.options.clone(),
            position: self.position.clone(),
        };
        let mut game = if let Some(link) = self.link()? {
            fetch_game(&link).map_err(bad_input)?.game
        } else if let Some(path) = self.game_file() {
            read_first_game(path, &start_options, later_games)?
        } else {
            start_options.new_game().map_err(bad_input)?
        };

        if let Some(moves) = self.moves_to_play() {
            play_further_moves(&mut game, moves)?;
        }
        Ok(game)
    }

    /// Loads the variant that the arguments name. Returns `None` if they name none.
    fn load_definition(&self) -> Result<Option<Definition>, Failure> {
        let variant_file = self.file.as_deref().filter(|path| is_variant_file(path));
        let definition = match (&self.variant, variant_file) {
            (None, None) => return Ok(None),
            (Some(name), None) => load_variant_by_name(name).map_err(bad_input)?,
            (None, Some(path)) => load_variant(path).map_err(bad_input)?,
            (Some(_), Some(_)) => {
                return Err(bad_input("give either a variant file or `--variant`, not both"));
            }
        };

        for warning in definition.encoding_warnings() {
            print_to_stderr(warning);
        }
        Ok(Some(definition))
    }
}

/// Reads the first game of a file, and prints the warnings about it.
fn read_first_game(
    path: &Path,
    start_options: &StartOptions,
    later_games: LaterGames,
) -> Result<Game, Failure> {
    let file = GameFile::open(path).map_err(bad_input)?;
    if let Some(warning) = file.encoding_warning() {
        print_to_stderr(warning);
    }

    let (game, warnings) = file.game_and_warnings(0, start_options).map_err(bad_input)?;
    for warning in warnings {
        print_to_stderr(warning);
    }

    let game_count = file.game_count();
    if later_games == LaterGames::Warn && game_count > 1 {
        let path = path.display();
        print_to_stderr(format!("{path}: warning: only the first of the {game_count} games is used"));
    }
    Ok(game)
}

/// Plays the text of `--moves` at the end of a game, and prints the warnings about it.
fn play_further_moves(game: &mut Game, moves: &str) -> Result<(), Failure> {
    // No move can follow a resignation or a recorded result, so that ending is taken back first.
    if game.is_closed() {
        game.take_back();
    }

    let name_in_messages = "--moves";
    let warnings = play_moves(game, name_in_messages, moves).map_err(bad_input)?;
    for warning in warnings {
        print_to_stderr(warning);
    }
    Ok(())
}
