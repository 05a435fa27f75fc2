//! The window's side of the library, which is the folder in which every game is saved as it is played.
//!
//! - `autosave`: keeping the current game's file up to date.
//! - `resume`: opening the last game again when the program starts.
//! - `browser`: the list of games that the player chooses from, with its search and its selection.
//! - `scan`: filling that list on other threads.
//! - `preview`: what the list shows of a game once it has been played through.

mod autosave;
mod browser;
mod preview;
mod resume;
mod scan;

pub(super) use autosave::{UnsavedGames, autosave_current_game};
pub(crate) use browser::Browser;
pub(super) use browser::plugin as browser_plugin;
