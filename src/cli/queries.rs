//! The `variants`, `moves`, `perft` and `reach` commands, which print plain lists for scripts to read.
//!
//! Moves and cells are written in *machine form*, such as `Ac2Ac3`, which is the same in every style of
//! notation.

use std::io::Write;

use super::failure::{Failure, bad_input};
use crate::notation::{machine_text, read_cell, read_piece};
use crate::rules::{Game, Modality, Move, Position, built_in_variants};

/// The `variants` command: prints a line about each built-in variant.
pub(super) fn list_variants(out: &mut impl Write) -> Result<(), Failure> {
    for variant in built_in_variants() {
        let id = variant.id();
        let year = variant.about.year.map(|year| year.to_string()).unwrap_or_default();
        let size = variant.size_name().replace('×', "x");
        let player_count = variant.players().len();
        let name = &variant.about.name;
        writeln!(out, "{id:<20}{year:<6}{size:<11}{player_count} players  {name}")?;
    }
    Ok(())
}

/// The `moves` command: prints the legal moves, one on each line.
pub(super) fn list_moves(game: &Game, out: &mut impl Write) -> Result<(), Failure> {
    for legal_move in sorted_legal_moves(game.position()) {
        writeln!(out, "{}", legal_move.name)?;
    }
    Ok(())
}

/// The `perft` command: prints the number of legal move sequences that are `depth` plies long.
///
/// With `divide`, a line with the count for each first move comes before the total.
pub(super) fn perft(game: &Game, depth: u32, divide: bool, out: &mut impl Write) -> Result<(), Failure> {
    // Counting is much faster with the variant's attack tables, which are made only on request.
    game.variant().compile_tables();
    let mut position = game.position().clone();

    if !divide || depth == 0 {
        writeln!(out, "{}", position.perft(depth))?;
        return Ok(());
    }

    let mut total = 0;
    for first_move in sorted_legal_moves(&position) {
        let count = position.perft_after(first_move.mv, depth - 1);
        writeln!(out, "{} {count}", first_move.name)?;
        // A count may take long, so each is shown as soon as it is known.
        out.flush()?;
        total += count;
    }
    writeln!(out, "{total}")?;
    Ok(())
}

/// The `reach` command: prints the cells to which a piece could move on the empty board, or with `captures`
/// those on which it could capture.
///
/// The piece belongs to the player to move. It has the rights of a first move, such as a pawn's double step,
/// if it stands where the game starts such a piece.
pub(super) fn list_reach(
    game: &Game,
    piece_name: &str,
    cell_name: &str,
    captures: bool,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let variant = game.variant();
    let kind = read_piece(variant, piece_name).map_err(bad_input)?;
    let from = read_cell(variant, cell_name).map_err(bad_input)?;
    let piece = variant.never_moved_piece(game.position().turn(), kind, from);

    let modality = if captures { Modality::Capture } else { Modality::Move };
    let cells = variant.reach(piece, from, modality);

    let mut names: Vec<String> = cells.into_iter().map(|cell| variant.board.machine_name(cell)).collect();
    names.sort();
    for name in names {
        writeln!(out, "{name}")?;
    }
    Ok(())
}

/// A move, and its text in machine form.
struct NamedMove {
    mv: Move,
    name: String,
}

/// Returns the legal moves sorted by name, so that the output does not depend on how they are generated.
fn sorted_legal_moves(position: &Position) -> Vec<NamedMove> {
    let mut moves = Vec::new();
    for mv in position.legal_moves() {
        moves.push(NamedMove { mv, name: machine_text(position.variant(), mv) });
    }
    moves.sort_by(|a, b| a.name.cmp(&b.name));
    moves
}
