//! The `openings` command, which prints a tree of the best first moves.
//!
//! Each row is one line of play and its score, with a tab between them.

use std::io::{self, Write};

use clap::{Args, value_parser};

use super::args::GameArguments;
use super::failure::Failure;
use crate::engine::Engine;
use crate::training::analyse_tree;

// The arguments of the `openings` command.
#[derive(Debug, Args)]
pub(super) struct OpeningArguments {
    #[command(flatten)]
    game: GameArguments,

    /// How many moves to follow at each ply
    #[arg(
        long,
        value_name = "N,N,...",
        value_delimiter = ',',
        default_value = "5,3,2,2",
        value_parser = value_parser!(u8).range(1..)
    )]
    widths: Vec<u8>,

    /// Nodes for each position
    #[arg(long, value_name = "N", default_value_t = 3_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
}

/// Searches the tree from the game's position, and prints each row as soon as it is known.
pub(super) fn run(arguments: &OpeningArguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut game = arguments.game.load()?;
    let mut engine = Engine::new();

    let mut print_row = |row: String| -> io::Result<()> {
        writeln!(out, "{row}")?;
        out.flush()
    };
    analyse_tree(&mut engine, &mut game, (&arguments.widths, arguments.nodes), &mut print_row)?;
    Ok(())
}
