//! The numbers in a caption, worked out from the step's position: `{reach:Cc3}`.

use std::collections::HashSet;

use super::resolve::piece_cell;
use super::{TaskGoal, plan};
use crate::aids;
use crate::aids::Flight;
use crate::explorer::{distances, empty_board_sum};
use crate::notation::read_piece;
use crate::rules::{Modality, Piece, Player, Position};

pub(super) fn fill(text: &str, position: &Position, aim: Option<TaskGoal>) -> Result<String, String> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, opened)) = rest.split_once('{') {
        if let Some(after) = opened.strip_prefix('{') {
            (filled, rest) = (filled + before + "{", after);
            continue;
        }
        let (name, after) =
            opened.split_once('}').ok_or("a `{` has no `}`; write `{{` for the sign itself")?;
        let number = figure(name, position, aim)
            .map_err(|why| format!("`{{{}}}`: {why}", crate::text::excerpt(name)))?;
        filled += &format!("{before}{number}");
        rest = after;
    }
    Ok(filled + rest)
}

fn figure(text: &str, position: &Position, aim: Option<TaskGoal>) -> Result<usize, String> {
    let (name, argument) = text.split_once(':').unwrap_or((text, ""));
    let variant = position.variant();
    let pieces: Vec<_> = position.pieces().collect();
    let kind = || read_piece(variant, argument);
    let cell = || piece_cell(position, argument);
    let whites = || pieces.iter().map(|entry| entry.1).filter(|piece| piece.owner == Player::White);
    let directions = |barred: Modality| {
        let piece = Piece::new(Player::White, kind()?);
        let move_rules = variant.piece(piece.kind).move_rules.iter();
        let open = move_rules.filter(|move_rule| move_rule.open_to(piece) && move_rule.modality != barred);
        Ok::<_, String>(open.flat_map(|move_rule| &move_rule.vectors).collect::<HashSet<_>>().len())
    };
    let flights =
        || Some(aids::net(position, position.turn())).filter(|net| !net.is_empty()).ok_or("there is no king");
    Ok(match name {
        "cells" => variant.board.cell_count(),
        "levels" => variant.board.levels(),
        "colours" => aids::colour_count(&variant.board),
        "army" => whites().count(),
        "count" => kind().map(|kind| whites().filter(|piece| piece.kind == kind).count())?,
        "reserve" => position.reserve(Player::White).map(|(_, count)| usize::from(count)).sum(),
        "moves" => position.legal_moves().len(),
        "directions" => directions(Modality::Capture)?,
        "captures" => directions(Modality::Move)?,
        "mobility" => empty_board_sum(variant, kind()?),
        "reach" => aids::one_for_each_cell(aids::moves_if_on_turn(position, cell()?)).len(),
        "class" => {
            let from = cell()?;
            let alone: Vec<_> = pieces.iter().copied().filter(|entry| entry.0 == from).collect();
            distances(variant, &alone, from).moves.iter().flatten().count()
        }
        "flights" => flights()?.len(),
        "free" => flights()?.iter().filter(|flight| flight.1 == Flight::Free).count(),
        "par" => aim.and_then(|aim| plan::shortest(position, aim)).ok_or("the task has no solution")?.len(),
        _ => return Err("there is no such figure".into()),
    })
}
