//! Describes the board in words for a screen reader, through invisible AccessKit labels.

use bevy::prelude::Res;
use bevy_egui::egui::accesskit::{Live, Role};
use bevy_egui::egui::{Context, Id, accesskit_root_id};

use crate::app::board::input::PointerState;
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::app::widgets::Docking;
use crate::layout::Location;
use crate::notation::{NotationStyle, cell_name};
use crate::rules::{Cell, Piece, Variant};

/// Describes the position, the last move, the selected piece, the cell under the cursor and any refusal.
///
/// Each is read out when it changes, except the whole position, which is read only on request.
pub(super) fn describe_board(
    docking: Res<Docking>,
    state: Res<BoardState>,
    pointer: Res<PointerState>,
    settings: Res<Settings>,
) {
    let ctx = &docking.ctx;
    let style = state.notation_style(&settings);
    ctx.accesskit_node_builder(accesskit_root_id(), |window| window.set_label("Raumschach"));

    add_label(ctx, "Position", Live::Off, || Some(describe_position(&state, style)));
    add_label(ctx, "Last move", Live::Polite, || describe_last_move(&state, style));
    add_label(ctx, "In hand", Live::Polite, || describe_selected_piece(&state, style));
    add_label(ctx, "Cursor", Live::Polite, || describe_hovered_cell(&state, &pointer, style));
    if state.refusal.is_some() {
        add_label(ctx, "Refused", Live::Assertive, || state.refusal.clone());
    }
}

/// Adds a label that reads "topic: description", or "topic: none" if there is no description.
///
/// `urgency` says whether and how soon a change is read out. `describe` runs only while AccessKit is active.
fn add_label(ctx: &Context, topic: &str, urgency: Live, describe: impl FnOnce() -> Option<String>) {
    ctx.accesskit_node_builder(Id::new(("spoken", topic)), |node| {
        let description = describe().unwrap_or_else(|| "none".into());
        node.set_role(Role::Label);
        node.set_live(urgency);
        node.set_value(format!("{topic}: {description}"));
    });
}

/// Lists every piece with its cell.
fn describe_position(state: &BoardState, style: NotationStyle) -> String {
    let occupied_cells = state.variant.board.cells().filter(|cell| state.pieces[cell.index()].is_some());
    let pieces: Vec<String> = occupied_cells.map(|cell| describe_cell(state, cell, style)).collect();
    pieces.join(", ")
}

/// Returns the last move, such as "White rook, Aa1 to Aa4, check", or `None` before the first move.
fn describe_last_move(state: &BoardState, style: NotationStyle) -> Option<String> {
    let cells = &state.last_moves.first()?.cells;
    let mut description = String::new();

    let moved_piece = cells.iter().find_map(|&cell| state.pieces[cell.index()]);
    if let Some(piece) = moved_piece {
        description += &piece_name(&state.variant, piece);
        description += ", ";
    }

    let cell_names: Vec<String> = cells.iter().map(|&cell| cell_name(&state.variant, cell, style)).collect();
    description += &cell_names.join(" to ");

    if !state.checks.is_empty() {
        description += ", check";
    }
    Some(description)
}

/// Returns the selected piece with its targets, or `None` if no piece on the board is selected.
fn describe_selected_piece(state: &BoardState, style: NotationStyle) -> Option<String> {
    let selected_cell = state.selected?.cell()?;
    let piece = describe_cell(state, selected_cell, style);

    let target_cells =
        state.variant.board.cells().filter(|&cell| state.target_at(Location::Cell(cell)).is_some());
    let targets: Vec<String> = target_cells.map(|cell| describe_cell(state, cell, style)).collect();
    if targets.is_empty() {
        return Some(format!("{piece}, which cannot move"));
    }
    Some(format!("{piece}, which can go to {}", targets.join(", ")))
}

/// Returns the cell under the pointer or the keyboard's cursor, unless the screen keeps cells' names secret.
fn describe_hovered_cell(state: &BoardState, pointer: &PointerState, style: NotationStyle) -> Option<String> {
    if state.hides_names {
        return None;
    }
    let cell = pointer.hover()?.cell()?;
    Some(describe_cell(state, cell, style))
}

/// Returns "White rook on Aa1" for an occupied cell, and only the cell's name for an empty one.
fn describe_cell(state: &BoardState, cell: Cell, style: NotationStyle) -> String {
    let name = cell_name(&state.variant, cell, style);
    match state.piece_at(Location::Cell(cell)) {
        Some(piece) => format!("{} on {name}", piece_name(&state.variant, piece)),
        None => name,
    }
}

/// Returns a piece's owner and kind, such as "White rook".
fn piece_name(variant: &Variant, piece: Piece) -> String {
    format!("{} {}", variant.player_name(piece.owner), variant.piece(piece.kind).name)
}
