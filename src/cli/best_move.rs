//! The `best` command, which finds the computer's move.
//!
//! Each finished depth of the search is reported on standard error. Standard output gets the final analysis,
//! and then the move on a line of its own.

use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::{Args, value_parser};

use super::endgame::open_tablebases;
use super::failure::{Failure, bad_input, print_to_stderr};
use crate::engine::{Analysis, Engine, Limits, SkillLevel};
use crate::notation::{describe_state, machine_text};
use crate::rules::Game;

// The arguments of the `best` command that say how to search.
#[derive(Debug, Args)]
pub(super) struct LimitArguments {
    /// How long to think, in milliseconds [default: the level's own time, unless a depth or nodes are given]
    #[arg(long, value_name = "MS")]
    time: Option<u64>,

    /// How many plies deep to search
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..100))]
    depth: Option<u8>,

    /// How many positions to search
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// How many threads to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,

    /// From 1, a beginner, to 6, full strength; tenths count, as in 2.5
    #[arg(long, value_name = "N", default_value = "6")]
    level: SkillLevel,

    /// How many of the best moves to show a line for
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    lines: u16,

    /// Any number but 0 varies the opening
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl LimitArguments {
    /// Returns the limits for the engine's search.
    fn to_limits(&self) -> Limits {
        let level_limits = Limits::for_level(self.level);

        let has_other_limit = self.depth.is_some() || self.nodes.is_some();
        let time = match self.time {
            Some(milliseconds) => Some(Duration::from_millis(milliseconds)),
            None if has_other_limit => None,
            None => level_limits.time,
        };

        Limits {
            time,
            depth: self.depth,
            nodes: self.nodes,
            threads: self.threads.into(),
            line_count: self.lines.into(),
            seed: self.seed,
            ..level_limits
        }
    }
}

/// Searches the game's position, and prints the analysis and the best move. Fails if the game is over.
pub(super) fn run(game: &Game, arguments: &LimitArguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut engine = Engine::new();
    engine.use_tablebases(open_tablebases());

    let never_stop = AtomicBool::new(false);
    let report_depth = |analysis: &Analysis| print_to_stderr(describe_analysis(game, analysis));
    let analysis = engine.think(game, &arguments.to_limits(), &never_stop, report_depth);
    if let Some(warning) = &analysis.warning {
        print_to_stderr(format!("warning: {warning}"));
    }

    let Some(best_move) = analysis.best_move() else {
        return Err(bad_input(format!("there is no move to find: {}", describe_state(game))));
    };
    writeln!(out, "{}", describe_analysis(game, &analysis))?;
    writeln!(out, "{}", machine_text(game.variant(), best_move))?;
    Ok(())
}

/// Returns a row of text for each line of play in an analysis: the depth, the score, the nodes and the moves.
fn describe_analysis(game: &Game, analysis: &Analysis) -> String {
    let depth = analysis.depth;
    let nodes = analysis.nodes;

    let mut rows = Vec::new();
    for line in &analysis.lines {
        let moves: Vec<String> = line.moves.iter().map(|&mv| machine_text(game.variant(), mv)).collect();
        rows.push(format!("depth {depth}  score {}  nodes {nodes}  {}", line.score, moves.join(" ")));
    }
    rows.join("\n")
}
