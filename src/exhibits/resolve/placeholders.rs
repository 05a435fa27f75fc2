//! Fills in the numbers of a caption, a hint or a praise from the step's position.
//!
//! A script says "From the centre it has {reach:Cc3} moves", and the rules supply the 16. So a text cannot
//! disagree with the board beside it. A placeholder is `{name}` or `{name:argument}`, and `{{` gives a
//! brace. `docs/exhibits.md` lists the placeholders, and calls them figures.

use std::collections::HashSet;

use super::read_occupied_cell;
use crate::aids::{self, Flight};
use crate::exhibits::script::join_into_paragraphs;
use crate::exhibits::task::{TaskGoal, shortest_solution};
use crate::explorer::{distances, empty_board_sum};
use crate::notation::read_piece;
use crate::rules::{Cell, Kind, Modality, Piece, Player, Position, Variant};
use crate::text::excerpt;

/// Returns a text of a script as it is shown: with its lines joined, and its placeholders filled in.
/// `goal` is the goal of the step's task, if it has one.
pub(super) fn resolve_text(
    text: &str,
    position: &Position,
    goal: Option<TaskGoal>,
) -> Result<String, String> {
    let text = join_into_paragraphs(text);

    let mut filled = String::new();
    let mut rest = text.as_str();
    while let Some((before_brace, after_brace)) = rest.split_once('{') {
        filled += before_brace;

        if let Some(after_second_brace) = after_brace.strip_prefix('{') {
            filled.push('{');
            rest = after_second_brace;
            continue;
        }

        let Some((placeholder, after_placeholder)) = after_brace.split_once('}') else {
            return Err("a `{` has no `}`; write `{{` for the sign itself".into());
        };
        let number = evaluate(placeholder, position, goal)
            .map_err(|reason| format!("`{{{}}}`: {reason}", excerpt(placeholder)))?;
        filled += &number.to_string();
        rest = after_placeholder;
    }
    filled += rest;
    Ok(filled)
}

/// Returns the number that a placeholder stands for. It comes without its braces, as in `reach:Cc3`.
fn evaluate(placeholder: &str, position: &Position, goal: Option<TaskGoal>) -> Result<usize, String> {
    let (name, argument) = placeholder.split_once(':').unwrap_or((placeholder, ""));
    let variant = position.variant();
    let argument_as_kind = || read_piece(variant, argument);
    let argument_as_cell = || read_occupied_cell(position, argument);

    let number = match name {
        // The board.
        "cells" => variant.board.cell_count(),
        "levels" => variant.board.levels(),
        "colours" => aids::colour_class_count(&variant.board),

        // White's pieces.
        "army" => white_pieces(position).count(),
        "count" => {
            let kind = argument_as_kind()?;
            white_pieces(position).filter(|piece| piece.kind == kind).count()
        }
        "reserve" => position.reserve(Player::White).map(|(_kind, count)| usize::from(count)).sum(),

        // A kind of piece.
        "directions" => count_directions(variant, argument_as_kind()?, Modality::Move),
        "captures" => count_directions(variant, argument_as_kind()?, Modality::Capture),
        "mobility" => empty_board_sum(variant, argument_as_kind()?),

        // The piece on a cell.
        "reach" => count_targets(position, argument_as_cell()?),
        "class" => count_cells_ever_reachable(position, argument_as_cell()?),

        // The player to move.
        "moves" => position.legal_moves().len(),
        "flights" => king_flights(position)?.len(),
        "free" => king_flights(position)?.iter().filter(|&flight| *flight == Flight::Free).count(),

        // The task.
        "par" => {
            let solution = goal.and_then(|goal| shortest_solution(position, goal));
            solution.ok_or("the task has no solution")?.len()
        }

        _ => return Err("there is no such figure".into()),
    };
    Ok(number)
}

/// Returns White's pieces on the board.
fn white_pieces(position: &Position) -> impl Iterator<Item = Piece> {
    position.pieces().map(|(_cell, piece)| piece).filter(|piece| piece.owner == Player::White)
}

/// Counts the directions in which a white piece of this kind moves, or captures, as `modality` says.
/// Moves that only an unmoved piece has are left out.
fn count_directions(variant: &Variant, kind: Kind, modality: Modality) -> usize {
    let piece = Piece::new(Player::White, kind);
    let mut directions = HashSet::new();
    for rule in &variant.piece(kind).move_rules {
        let has_modality = rule.modality == modality || rule.modality == Modality::Both;
        if has_modality && rule.is_available_to(piece) {
            directions.extend(rule.vectors.iter().copied());
        }
    }
    directions.len()
}

/// Counts the cells that the piece on `from` could move to if it were its owner's turn.
fn count_targets(position: &Position, from: Cell) -> usize {
    let moves = aids::legal_moves_of_piece(position, from);
    aids::one_move_per_cell(moves).len()
}

/// Counts the cells that the piece on `from` could visit in any number of moves, were it alone on the board.
fn count_cells_ever_reachable(position: &Position, from: Cell) -> usize {
    let piece_alone: Vec<_> = position.pieces().filter(|&(cell, _piece)| cell == from).collect();
    let moves_to_each_cell = distances(position.variant(), &piece_alone, from).move_counts;
    moves_to_each_cell.iter().filter(|moves| moves.is_some()).count()
}

/// Returns, for each cell round the king of the player to move, whether the king can step there.
fn king_flights(position: &Position) -> Result<Vec<Flight>, String> {
    let flight_cells = aids::king_flight_cells(position, position.turn());
    if flight_cells.is_empty() {
        return Err("there is no king".into());
    }
    Ok(flight_cells.into_iter().map(|(_cell, flight)| flight).collect())
}
