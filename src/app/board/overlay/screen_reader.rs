//! The board in words, for a screen reader.

use bevy::prelude::Res;
use bevy_egui::egui::accesskit::{Live, Role};
use bevy_egui::egui::{Id, accesskit_root_id};

use crate::app::board::input::PointerState;
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::app::widgets::Docking;
use crate::layout::Location;
use crate::notation::{Style, cell_name};
use crate::rules::Cell;

/// Each is read out when it changes, but for the whole position.
pub(crate) fn describe(
    docking: Res<Docking>,
    state: Res<BoardState>,
    (pointer, settings): (Res<PointerState>, Res<Settings>),
) {
    let style = state.style(&settings);
    docking.ctx.accesskit_node_builder(accesskit_root_id(), |node| node.set_label("Raumschach"));
    let offer = |name: &str, live: Live, text: &dyn Fn() -> Option<String>| {
        docking.ctx.accesskit_node_builder(Id::new(("spoken", name)), |node| {
            node.set_role(Role::Label);
            node.set_live(live);
            node.set_value(format!("{name}: {}", text().unwrap_or("none".into())));
        });
    };
    offer("Position", Live::Off, &|| Some(position(&state, style)));
    offer("Last move", Live::Polite, &|| last_move(&state, style));
    offer("In hand", Live::Polite, &|| in_hand(&state, style));
    let pointed_at = pointer.hover().and_then(Location::cell).filter(|_| !state.hides_names);
    offer("Cursor", Live::Polite, &|| Some(occupant(&state, pointed_at?, style)));
    if state.refusal.is_some() {
        offer("Refused", Live::Assertive, &|| state.refusal.clone());
    }
}

fn occupant(state: &BoardState, cell: Cell, style: Style) -> String {
    let (variant, name) = (&state.variant, cell_name(&state.variant, cell, style));
    match state.piece_at(Location::Cell(cell)) {
        Some(piece) => {
            format!("{} {} on {name}", variant.player_name(piece.owner), variant.piece(piece.kind).name)
        }
        None => name,
    }
}

fn position(state: &BoardState, style: Style) -> String {
    let occupied = state.variant.board.cells().filter(|cell| state.pieces[cell.index()].is_some());
    occupied.map(|cell| occupant(state, cell, style)).collect::<Vec<_>>().join(", ")
}

fn last_move(state: &BoardState, style: Style) -> Option<String> {
    let cells = &state.last_moves.first()?.cells;
    let (variant, piece) = (&state.variant, cells.iter().find_map(|&cell| state.pieces[cell.index()]));
    let mover = piece
        .map(|piece| format!("{} {}, ", variant.player_name(piece.owner), variant.piece(piece.kind).name));
    let way: Vec<_> = cells.iter().map(|&cell| cell_name(variant, cell, style)).collect();
    let check = if state.checks.is_empty() { "" } else { ", check" };
    Some(mover.unwrap_or_default() + &way.join(" to ") + check)
}

fn in_hand(state: &BoardState, style: Style) -> Option<String> {
    let cell = state.selected?.cell()?;
    let targets = state.variant.board.cells().filter(|&cell| state.target(Location::Cell(cell)).is_some());
    let targets: Vec<_> = targets.map(|cell| occupant(state, cell, style)).collect();
    let reach =
        if targets.is_empty() { "cannot move".into() } else { format!("can go to {}", targets.join(", ")) };
    Some(format!("{}, which {reach}", occupant(state, cell, style)))
}
