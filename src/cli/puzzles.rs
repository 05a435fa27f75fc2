//! The `puzzles` command, which lets the computer play itself and prints the puzzles that arise, as JSON
//! lines.

use std::io::{self, Write};

use clap::Args;

use super::args::GameArguments;
use super::failure::{Failure, bad_input};
use super::progress::progress_bar;
use crate::training::PuzzleMiner;

// The arguments of the `puzzles` command.
#[derive(Debug, Args)]
pub(super) struct PuzzleArguments {
    #[command(flatten)]
    game: GameArguments,

    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 20)]
    games: u32,

    /// The most puzzles of any one theme
    #[arg(long, value_name = "N", default_value_t = 100)]
    quota: usize,

    /// The seed of the first game
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

/// Plays the games, each from the position that the arguments describe, and prints the puzzles of each as it
/// ends.
pub(super) fn run(arguments: &PuzzleArguments, out: &mut impl Write) -> Result<(), Failure> {
    let start = arguments.game.load()?;
    if start.variant().players().len() != 2 {
        return Err(bad_input("puzzles are made from games of two players"));
    }

    let mut miner = PuzzleMiner::new(arguments.quota);
    let mut show_progress = progress_bar();
    for game_index in 0..arguments.games {
        show_progress(game_index as usize, arguments.games as usize);

        let seed = u64::from(arguments.seed) + u64::from(game_index);
        for puzzle in miner.mine(&start, seed) {
            let json = serde_json::to_string(&puzzle).map_err(io::Error::from)?;
            writeln!(out, "{json}")?;
        }
        out.flush()?;
    }
    Ok(())
}
