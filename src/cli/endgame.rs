//! The command that builds endgame tables and says what is in them.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use clap::Args;

use super::args::GameArguments;
use super::progress::progress;
use super::{Failure, bad_input};
use crate::engine::tablebase::{Dtm, Material, Summary, TablebaseError, Tablebases};
use crate::notation::{machine, write_position};
use crate::rules::Position;

#[derive(Debug, Args)]
pub(super) struct EndgameArguments {
    /// White's pieces and Black's, such as KQ-K. Without it, the game's position is looked up
    #[arg(long, short, value_name = "PIECES")]
    material: Option<String>,
    #[command(flatten)]
    game: GameArguments,
}

pub(super) fn cache_folder() -> Option<PathBuf> {
    Some(crate::storage::Folders::find()?.cache)
}

pub(super) fn endgame(arguments: &EndgameArguments, out: &mut impl Write) -> Result<(), Failure> {
    let game = arguments.game.load()?;
    let (position, variant) = (game.position(), game.variant());
    let material = match &arguments.material {
        Some(text) => Material::parse(variant, text).map_err(bad_input)?,
        None => Material::try_of(position).map_err(|reason| match reason {
            TablebaseError::Board | TablebaseError::Unsupported(_) => bad_input(reason),
            _ => bad_input(format!("{reason}: give another position, or --material KQ-K")),
        })?,
    };
    let tablebase = Tablebases::new(cache_folder());
    let report = progress();
    tablebase.build(variant, material, &AtomicBool::new(false), report).map_err(bad_input)?;
    if arguments.material.is_none() {
        return write_play(&tablebase, position.clone(), out);
    }
    let Some(summary) = tablebase.summary(variant, material) else { return Ok(()) };
    let Summary { stronger, positions, won, lost, longest } = &summary;
    writeln!(out, "{}, {} to move: {positions} positions", material.name(variant), stronger.name())?;
    writeln!(out, "Won: {won} ({})", summary.share_won())?;
    writeln!(out, "Drawn: {}", positions - won - lost)?;
    writeln!(out, "Lost: {lost}")?;
    let Some((_, hardest)) = longest else { return Ok(()) };
    writeln!(out, "Longest: {}", write_position(hardest))?;
    write_play(&tablebase, hardest.clone(), out)
}

/// The verdict, then perfect play to the mate, or one move that keeps the draw.
fn write_play(tablebase: &Tablebases, mut position: Position, out: &mut impl Write) -> Result<(), Failure> {
    let (variant, turn) = (position.variant().clone(), position.turn());
    let Some(verdict) = tablebase.probe(&position) else { return Ok(()) };
    match verdict {
        Dtm::Win(moves) => writeln!(out, "{} mates in {moves}.", turn.name())?,
        Dtm::Draw => writeln!(out, "Drawn.")?,
        Dtm::Loss(0) => writeln!(out, "{} is mated.", turn.name())?,
        Dtm::Loss(moves) => writeln!(out, "{} is mated in {moves}.", turn.name())?,
    }
    let mut line = Vec::new();
    while let Some(mv) = tablebase.best_move(&position).filter(|_| verdict != Dtm::Draw || line.is_empty()) {
        line.push(machine(&variant, mv));
        position.play_unchecked(mv);
    }
    if !line.is_empty() {
        writeln!(out, "{}", line.join(" "))?;
    }
    Ok(())
}
