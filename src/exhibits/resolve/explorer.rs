//! Sets up the explorer, which shows how a single piece moves, from the `explore` field of a step.

use std::sync::Arc;

use crate::exhibits::script::ScriptExplorer;
use crate::explorer::{Explorer, ExplorerChoices};
use crate::notation::{read_cell, read_piece};
use crate::rules::{Cell, Kind, Player, Variant};

/// A number of steps that shows the whole of any knight's tour or rider's path.
const ALL_STEPS: usize = usize::MAX;

/// Returns an explorer on the board of `variant`, with the choices that the script makes.
/// If the script names no piece or no cell, the explorer's own default stays.
pub(super) fn resolve_explorer(script: &ScriptExplorer, variant: &Arc<Variant>) -> Result<Explorer, String> {
    let mut explorer = Explorer::new(variant, None)?;

    let rival = match &script.rival {
        Some(name) => Some(find_or_invent_piece(&mut explorer, name)?),
        None => None,
    };
    let kind = match &script.piece {
        Some(name) => find_or_invent_piece(&mut explorer, name)?,
        None => explorer.choices.kind,
    };
    let piece_cell = match &script.at {
        Some(name) => read_cell(&explorer.base_variant, name)?,
        None => explorer.choices.piece_cell,
    };

    // The piece that is explored is always White's. No other piece can share its cell.
    let mut blockers = read_blockers(&explorer.base_variant, &script.friends, Player::White)?;
    blockers.extend(read_blockers(&explorer.base_variant, &script.foes, Player::Black)?);
    blockers.retain(|&(cell, _owner)| cell != piece_cell);

    let topic = script.topic;
    if !topic.can_be_shown_on(&explorer.base_variant.board) {
        return Err(format!("this board cannot show the topic {topic:?}"));
    }

    explorer.choices = ExplorerChoices {
        topic,
        kind,
        compared_kind: rival,
        piece_cell,
        blockers,
        shows_lattice: script.lattice,
        shows_solid: script.solid,
        shows_cubes: script.cubes,
        shell: script.shell,
        visible_steps: script.steps.unwrap_or(ALL_STEPS),
        invention: script.invention.clone(),
        ..explorer.choices
    };
    Ok(explorer)
}

/// Returns the kind of piece that `name` stands for in the explorer's catalogue.
///
/// An unknown name with a digit in it is read as the numbers of a leap or a ride, and a piece that
/// moves so is added to the catalogue.
fn find_or_invent_piece(explorer: &mut Explorer, name: &str) -> Result<Kind, String> {
    let known_kind = read_piece(&explorer.catalogue.variant, name);
    let has_digit = name.contains(|character: char| character.is_ascii_digit());
    if known_kind.is_ok() || !has_digit {
        return known_kind;
    }

    // Inventing a piece also selects it.
    explorer.add_typed_piece(name)?;
    Ok(explorer.choices.kind)
}

/// Reads a list of cells, such as `Aa1 Bb2`, as the places of pieces of `owner` that stand in the way.
fn read_blockers(variant: &Variant, cell_names: &str, owner: Player) -> Result<Vec<(Cell, Player)>, String> {
    let mut blockers = Vec::new();
    for name in cell_names.split_whitespace() {
        blockers.push((read_cell(variant, name)?, owner));
    }
    Ok(blockers)
}
