//! The rules and notation of chess beyond the flat board: space chess, and chess for three.
//!
//! A [`Variant`] holds the rules of one game. A [`Position`] lists and plays its moves, and a [`Game`]
//! adds the history and PGN. Set `default-features = false` to leave out the window, and with it Bevy.
//!
//! ```
//! use raumschach::{Game, Position, Variant};
//!
//! let variant = Variant::built_in("raumschach")?;
//! let mut game = Game::new(Position::start(&variant));
//! assert_eq!(game.position().legal_moves().len(), 61);
//!
//! game.push(game.position().parse_move("Bc2-Cc2")?)?;
//! assert!(game.to_pgn().contains("1. Bc2Cc2"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Parts of the rules serve only the window. The default build reports what is truly unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod aids;
mod api;
#[cfg(feature = "gui")]
mod app;
mod cli;
mod coach;
mod diagram;
mod engine;
mod exhibits;
mod explorer;
mod export;
#[cfg(test)]
mod fixtures;
mod illustrations;
mod layout;
mod library;
mod models;
mod notation;
mod online;
mod rules;
mod rules_text;
mod session;
mod storage;
mod text;
mod training;
mod uci;

pub use api::PgnError;
pub use notation::{MoveError, PositionError};
pub use rules::{
    Cell, Draw, Elimination, Faults as VariantError, Game, Kind, Move, Outcome, Piece, Player, Position,
    Undo, Variant,
};

/// Runs the program with the arguments of this process.
///
/// The exit code is 0 on success, 1 for bad input and 2 for a wrong call.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
