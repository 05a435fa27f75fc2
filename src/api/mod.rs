//! The public methods of the library that need both the rules and the notation.
//!
//! The rules know nothing of text or files, so methods such as `Position::parse` and `Game::to_pgn` are
//! added to their types here, with one file for each type. Whatever is `pub` is a promise to the library's
//! users, and must keep working in later releases.

mod game;
mod position;
mod variant;

pub use game::PgnError;
