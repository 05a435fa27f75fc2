//! The `endgame` command, which builds endgame tables (tablebases) and says what is in them.
//!
//! It looks up the game's position, or with `--material` sums up a whole table. A table is built when it is
//! first needed, and kept in the user's cache folder.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::Args;

use super::args::GameArguments;
use super::failure::{Failure, bad_input};
use super::progress::progress_bar;
use crate::engine::tablebase::{Dtm, Material, Summary, TablebaseError, Tablebases};
use crate::notation::{machine_text, write_position};
use crate::rules::{Position, Variant};
use crate::storage::Folders;

// The arguments of the `endgame` command.
#[derive(Debug, Args)]
pub(super) struct EndgameArguments {
    /// White's pieces and Black's, such as KQ-K. Without it, the game's position is looked up
    #[arg(long, short, value_name = "PIECES")]
    material: Option<String>,

    #[command(flatten)]
    game: GameArguments,
}

/// Builds the table that the arguments need, and prints its summary or its verdict on the position.
pub(super) fn run(arguments: &EndgameArguments, out: &mut impl Write) -> Result<(), Failure> {
    let game = arguments.game.load()?;
    let variant = game.variant();
    let material = match &arguments.material {
        Some(text) => Material::parse(variant, text).map_err(bad_input)?,
        None => material_in_position(game.position())?,
    };

    let tablebases = open_tablebases();
    let never_stop = AtomicBool::new(false);
    tablebases.build(variant, material, &never_stop, progress_bar()).map_err(bad_input)?;

    if arguments.material.is_some() {
        print_summary(&tablebases, variant, material, out)?;
    } else {
        print_verdict_and_play(&tablebases, game.position(), out)?;
    }
    Ok(())
}

/// Returns the endgame tables that are kept in the user's cache folder, or only in memory if there is none.
pub(super) fn open_tablebases() -> Tablebases {
    let cache_folder = Folders::find().map(|folders| folders.cache);
    Tablebases::new(cache_folder)
}

/// Returns the pieces of a position as the material of a table, or fails if no table covers the position.
fn material_in_position(position: &Position) -> Result<Material, Failure> {
    Material::try_from_position(position).map_err(|error| match error {
        // These errors are about the variant, so another position would not help.
        TablebaseError::UnsupportedBoard | TablebaseError::Unsupported(_) => bad_input(error),
        _ => bad_input(format!("{error}: give another position, or --material KQ-K")),
    })
}

/// Prints how many of a table's positions are won, drawn and lost, and then its longest mate.
fn print_summary(
    tablebases: &Tablebases,
    variant: &Arc<Variant>,
    material: Material,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(summary) = tablebases.summary(variant, material) else {
        return Ok(());
    };
    let Summary { stronger, positions, won, lost, longest_mate } = &summary;
    let drawn = positions - won - lost;

    writeln!(out, "{}, {} to move: {positions} positions", material.name(variant), stronger.name())?;
    writeln!(out, "Won: {won} ({})", summary.share_won())?;
    writeln!(out, "Drawn: {drawn}")?;
    writeln!(out, "Lost: {lost}")?;

    if let Some((_moves_to_mate, hardest_position)) = longest_mate {
        writeln!(out, "Longest: {}", write_position(hardest_position))?;
        print_verdict_and_play(tablebases, hardest_position, out)?;
    }
    Ok(())
}

/// Prints who wins a position and in how many moves, and then a line of perfect play.
fn print_verdict_and_play(
    tablebases: &Tablebases,
    position: &Position,
    out: &mut impl Write,
) -> io::Result<()> {
    // The verdict is a distance to mate (DTM), for the player to move.
    let Some(verdict) = tablebases.probe(position) else {
        return Ok(());
    };
    let player = position.turn().name();
    match verdict {
        Dtm::Win(moves) => writeln!(out, "{player} mates in {moves}.")?,
        Dtm::Draw => writeln!(out, "Drawn.")?,
        Dtm::Loss(0) => writeln!(out, "{player} is mated.")?,
        Dtm::Loss(moves) => writeln!(out, "{player} is mated in {moves}.")?,
    }

    let moves = perfect_play(tablebases, position, verdict);
    if !moves.is_empty() {
        writeln!(out, "{}", moves.join(" "))?;
    }
    Ok(())
}

/// Returns the best moves of both sides from `start` to the mate, as text.
///
/// A drawn game could go on for ever, so for a draw this returns only one move that keeps it.
fn perfect_play(tablebases: &Tablebases, start: &Position, verdict: Dtm) -> Vec<String> {
    let mut position = start.clone();
    let mut moves = Vec::new();
    while let Some(best_move) = tablebases.best_move(&position) {
        moves.push(machine_text(start.variant(), best_move));
        if verdict == Dtm::Draw {
            break;
        }
        position.play_unchecked(best_move);
    }
    moves
}
