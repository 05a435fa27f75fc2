//! The `solve` command, which solves chess problems: mates, helpmates and selfmates in N moves.
//!
//! It uses the terms of problemists. A *key* is a first move that solves the problem. A *try* is a first move
//! that fails to just one defence, its *refutation*. A *dual* is a later move of the solution that has an
//! equally good alternative.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use clap::{Args, value_parser};

use super::args::GameArguments;
use super::failure::{Failure, bad_input};
use super::progress::progress_bar;
use crate::engine::solver::{self, MAX_MOVES, ProblemKind, Solution, SolutionLine, Stipulation};
use crate::notation::machine_text;
use crate::rules::{Move, Variant};

// The arguments of the `solve` command.
#[derive(Debug, Args)]
pub(super) struct SolveArguments {
    /// The most moves that the player to move may take
    #[arg(value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_MOVES)))]
    length: u32,

    #[command(flatten)]
    game: GameArguments,

    /// Both sides work together to mate the player to move
    #[arg(long, conflicts_with = "selfmate")]
    helpmate: bool,

    /// The player to move forces the other to give mate
    #[arg(long)]
    selfmate: bool,

    /// Give the play after each key, with duals, and the tries with their refutations
    #[arg(long)]
    tree: bool,
}

impl SolveArguments {
    /// Returns what the problem asks for, such as mate in two.
    fn stipulation(&self) -> Stipulation {
        let kind = if self.helpmate {
            ProblemKind::Helpmate
        } else if self.selfmate {
            ProblemKind::Selfmate
        } else {
            ProblemKind::Mate
        };
        Stipulation { kind, moves: self.length }
    }
}

/// Solves the problem, and prints its keys or, with `--tree`, its whole solution.
pub(super) fn run(arguments: &SolveArguments, out: &mut impl Write) -> Result<(), Failure> {
    let game = arguments.game.load()?;
    let position = game.position();
    let stipulation = arguments.stipulation();
    let never_stop = AtomicBool::new(false);

    if arguments.tree {
        let solution =
            solver::solve(position, stipulation, &never_stop, progress_bar()).map_err(bad_input)?;
        print_solution(position.variant(), &solution, out)?;
    } else {
        let keys =
            solver::find_keys(position, stipulation, &never_stop, progress_bar()).map_err(bad_input)?;
        print_keys(position.variant(), &keys, out)?;
    }
    Ok(())
}

/// Prints the keys in alphabetical order, one on each line.
fn print_keys(variant: &Variant, keys: &[Move], out: &mut impl Write) -> io::Result<()> {
    let mut names: Vec<String> = keys.iter().map(|&key| machine_text(variant, key)).collect();
    names.sort();
    for name in names {
        writeln!(out, "{name}")?;
    }
    Ok(())
}

/// Prints each key with the play that follows it, and then the tries.
fn print_solution(variant: &Variant, solution: &Solution, out: &mut impl Write) -> io::Result<()> {
    if solution.keys.is_empty() {
        writeln!(out, "No solution.")?;
    }
    print_tree(variant, &solution.keys, 0, out)?;
    if !solution.is_complete {
        writeln!(out, "There are too many lines to give them all in full.")?;
    }

    for attempt in &solution.tries {
        let first_move = machine_text(variant, attempt.mv);
        let refutation = machine_text(variant, attempt.refutation);
        writeln!(out, "Try: 1. {first_move}? {refutation}!")?;
    }
    Ok(())
}

/// Prints the moves that can be played at `ply`, which is 0 for the keys. Below each goes all that follows
/// it, indented further.
fn print_tree(
    variant: &Variant,
    alternatives: &[SolutionLine],
    ply: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let is_key = ply == 0;
    let is_reply = ply % 2 == 1;

    let indent = "  ".repeat(ply);
    let move_number = ply / 2 + 1;
    let dots = if is_reply { "..." } else { "." };

    for line in alternatives {
        write!(out, "{indent}{move_number}{dots} {}", machine_text(variant, line.mv))?;
        if line.gives_mate {
            write!(out, "#")?;
        }
        if is_key {
            write!(out, "! (in {})", line.mate_in)?;
        } else if !is_reply && alternatives.len() > 1 {
            write!(out, " (dual)")?;
        }
        writeln!(out)?;

        print_tree(variant, &line.next, ply + 1, out)?;
    }
    Ok(())
}
