//! Reviewing a game, and making puzzles and opening trees.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use clap::{Args, value_parser};

use super::args::GameArguments;
use super::progress::progress;
use super::{Failure, bad_input};
use crate::coach::{annotate, review_game};
use crate::engine::Engine;
use crate::notation::{Style, tag, write_game};
use crate::training::{Miner, analyse_tree};

/// The tags by which letters and rematches find a game. They must not find its reviewed copy.
const IDENTITY_TAGS: [&str; 2] = [tag::LETTER_ID, tag::MATCH_ID];
/// The tags that describe where a game stopped. They no longer hold once moves have been added.
const ENDING_TAGS: [&str; 4] = ["PlyCount", "Termination", "CurrentPosition", tag::CLOCKS];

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

#[derive(Debug, Args)]
pub(super) struct OpeningArguments {
    #[command(flatten)]
    game: GameArguments,
    /// How many moves to follow at each ply
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', default_value = "5,3,2,2", value_parser = value_parser!(u8).range(1..))]
    widths: Vec<u8>,
    /// Nodes for each position
    #[arg(long, value_name = "N", default_value_t = 3_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
}

pub(super) fn review(arguments: &GameArguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut game = arguments.load_first()?;
    let mut bar = progress();
    let length = game.main_line().count();
    let moves =
        review_game(&mut Engine::new(), &game, &AtomicBool::new(false), move |done| bar(done.len(), length));
    if moves.is_empty() {
        return Err(bad_input("there is no move to review; give a game file, or `--moves`"));
    }
    annotate(&mut game, &moves, Style::default());
    game.tags.retain(|(name, _)| !tag::is_among(&IDENTITY_TAGS, name));
    if arguments.moves.as_deref().is_some_and(|moves| !moves.trim().is_empty()) {
        game.tags.retain(|(name, _)| !tag::is_among(&ENDING_TAGS, name));
    }
    tag::complete_roster(&mut game);
    Ok(out.write_all(write_game(&game).as_bytes())?)
}

pub(super) fn puzzles(arguments: &PuzzleArguments, out: &mut impl Write) -> Result<(), Failure> {
    let (start, mut miner, mut bar) = (arguments.game.load()?, Miner::new(arguments.quota), progress());
    if start.variant().players().len() != 2 {
        return Err(bad_input("puzzles are made from games of two players"));
    }
    for game in 0..arguments.games {
        bar(game as usize, arguments.games as usize);
        for puzzle in miner.mine(&start, u64::from(arguments.seed) + u64::from(game)) {
            writeln!(out, "{}", serde_json::to_string(&puzzle).map_err(io::Error::from)?)?;
        }
        out.flush()?;
    }
    Ok(())
}

pub(super) fn openings(arguments: &OpeningArguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut write = |row| writeln!(out, "{row}").and_then(|()| out.flush());
    Ok(analyse_tree(
        &mut Engine::new(),
        &mut arguments.game.load()?,
        (&arguments.widths, arguments.nodes),
        &mut write,
    )?)
}
