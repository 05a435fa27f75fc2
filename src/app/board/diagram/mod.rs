//! The flat diagram: the same board as the 3D view, and as playable.

mod cache;
mod pointer;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Rect, Sense};
use cache::{DiagramCache, ground};
use pointer::follow_pointer;

use super::camera::View;
use super::input::{BoardInput, Grip, PointerState};
use super::marks::Marks;
use super::overlay::{Canvas, view_bar};
use super::state::BoardState;
use crate::app::controls::Control;
use crate::app::schedule::{AppSet, PanelSet, Screen};
use crate::app::settings::Settings;
use crate::app::widgets::{CARD_MARGIN, Docking, PanelMode, Textures, colour, named, spoken};
use crate::diagram::{Picture, Shape};
use crate::layout::{is_large, is_sheet, panels, plate_count};
use crate::rules::Variant;

const MARGIN: f32 = 8.0;

pub(crate) fn plugin(app: &mut App) {
    let systems =
        (panel.after(view_bar::bar).in_set(PanelSet::BelowBoard), forget_pointer.in_set(PanelSet::End));
    app.init_resource::<DiagramState>()
        .add_systems(Update, toggle_diagram.in_set(AppSet::Interpret))
        .add_systems(EguiPrimaryContextPass, systems);
}

/// The switch that counts just now. Where the diagram would crowd the board, it has one of its own.
fn switch<'s>(settings: &'s mut Settings, screen: Screen, variant: &Variant, view: &View) -> &'s mut bool {
    match screen {
        Screen::Museum => &mut settings.diagram_in_museum,
        _ if is_large(variant) && view.spread > 2.5 => &mut settings.diagram_of_large_boards,
        _ => &mut settings.diagram,
    }
}

fn toggle_diagram(
    mut controls: MessageReader<Control>,
    (screen, state, view): (Res<State<Screen>>, Res<BoardState>, Res<View>),
    mut settings: ResMut<Settings>,
) {
    for _ in controls.read().filter(|&&control| control == Control::Diagram) {
        *switch(&mut settings, *screen.get(), &state.variant, &view) ^= true;
    }
}

/// A diagram that has gone can no longer say that the pointer has left it.
fn forget_pointer(mut state: ResMut<DiagramState>, mut pointer: ResMut<PointerState>) {
    if !std::mem::take(&mut state.is_shown) {
        *state = DiagramState::default();
        pointer.set_if_neq(PointerState { in_diagram: None, ..*pointer });
    }
}

#[derive(Resource, Default)]
struct DiagramState {
    is_shown: bool,
    cache: Option<DiagramCache>,
    grip: Grip,
}

/// Whether it goes beside the board, as for a flat or a tall one, or else in a row; and its size.
fn room_for(variant: &Variant, view: &View, docking: &Docking) -> (bool, egui::Vec2) {
    let (board, floats) = (&variant.board, docking.mode == PanelMode::Floating);
    let free = docking.free.size() - egui::Vec2::splat(if floats { 2.0 * CARD_MARGIN } else { 0.0 });
    if is_sheet(variant) || plate_count(variant) == 1 {
        let share = if floats && !view.curved { 0.19 } else { 0.27 };
        return (true, egui::Vec2::splat((free.x * share).min(free.y).round()));
    }
    let (plates, size) = panels(variant);
    let level = egui::vec2(size.x + 0.25, size.y + 0.75);
    // Trays, or several stacks, make it wide after all.
    let is_tall = view.is_upright() && board.extent(3) == 1 && !variant.has_reserves() && free.x > free.y;
    let grid = |columns: usize| level * egui::vec2(columns as f32, plates.div_ceil(columns) as f32);
    let cell_in = |columns: usize| {
        let rows = plates.div_ceil(columns) as f32;
        let share = match (is_tall, floats) {
            (true, true) => egui::vec2(0.14 + 0.11 * view.spread.min(1.0).round(), 1.0),
            (true, false) => egui::vec2(0.38, 1.0),
            (false, true) => egui::vec2(0.41, 0.17 + 0.065 * rows),
            (false, false) => egui::vec2(1.0, 0.15 + 0.065 * rows),
        };
        // A second row takes room from the board, so it must make the cells much larger.
        let worth = if is_tall || rows == 1.0 { 1.0 } else { 0.8 };
        let cell = ((free * share - egui::Vec2::splat(2.0 * MARGIN)) / grid(columns)).min_elem();
        (cell * worth, cell)
    };
    let choices = if is_tall { 1 } else { plates.div_ceil(2) }..=plates;
    let columns = choices.max_by(|&a, &b| cell_in(a).0.total_cmp(&cell_in(b).0)).unwrap_or(1);
    (is_tall, (grid(columns) * cell_in(columns).1 + egui::Vec2::splat(2.0 * MARGIN)).round())
}

fn panel(
    (mut docking, mut textures): (ResMut<Docking>, ResMut<Textures>),
    (board_state, marks, settings, view): (Res<BoardState>, Res<Marks>, Res<Settings>, Res<View>),
    (screen, mut pointer): (Res<State<Screen>>, ResMut<PointerState>),
    mut inputs: MessageWriter<BoardInput>,
    mut state: ResMut<DiagramState>,
) {
    state.is_shown = *switch(&mut settings.clone(), *screen.get(), &board_state.variant, &view)
        && docking.mode != PanelMode::Welcome;
    if !state.is_shown {
        return;
    }
    let frame = egui::Frame::new()
        .fill(colour(ground(&docking.ctx, &board_state.variant, &settings)))
        .inner_margin(MARGIN);
    let (is_beside, size) = room_for(&board_state.variant, &view, &docking);
    let contents = |ui: &mut egui::Ui| {
        let (area, response) = ui.allocate_exact_size(
            ui.available_size().max(egui::Vec2::splat(10.0)),
            Sense::CLICK | Sense::DRAG,
        );
        let is_current = |cache: &DiagramCache| {
            (cache.area, cache.seat) == (area, view.player())
                && Arc::ptr_eq(&cache.picture.layout.variant, &board_state.variant)
        };
        let DiagramState { cache, grip, .. } = &mut *state;
        let kept = cache
            .take()
            .filter(is_current)
            .filter(|cache| cache.shows(&board_state) && !settings.is_changed());
        let cache = cache.insert(
            kept.unwrap_or_else(|| DiagramCache::new(ui, area, view.player(), &board_state, &settings)),
        );
        let Picture { layout, projection } = &cache.picture;
        let painter = ui.painter().with_clip_rect(area.expand(MARGIN));
        let canvas = Canvas {
            painter: &painter,
            layout,
            projection,
            projected: None,
            origin: area.min,
            scale: 1.0,
            bodies: Vec::new(),
        };
        let mut moved = *pointer;
        let carried = follow_pointer(&response, &canvas, &board_state, grip, &mut moved, &mut inputs);
        pointer.set_if_neq(moved);
        let pieces = cache.picture.pieces(|location| board_state.piece_at(location));
        cache.paint(&canvas, &board_state, &pieces, &marks);
        for shape in pieces {
            let Shape::Piece { at, size, piece, opacity } = shape else { continue };
            let mut painter = painter.clone();
            painter.set_opacity(if board_state.out.contains(&piece.owner) { 0.45 } else { opacity });
            textures.piece(&painter, &board_state.variant, piece, canvas.place(at), size);
        }
        canvas.annotate(&marks, &board_state, &[]);
        if let Some((place, piece)) =
            carried.zip(board_state.selected.and_then(|location| board_state.piece_at(location)))
        {
            textures.piece(&painter, &board_state.variant, piece, place, cache.picture.unit() * 1.3);
        }
        // Two corners, from which a script can find any cell.
        for (name, tile) in [("first", 0), ("last", board_state.variant.board.cell_count() - 1)] {
            named(
                spoken(response.clone(), "Flat diagram").with_new_rect(Rect::from_pos(canvas.centre(tile))),
                &format!("diagram {name}"),
            );
        }
    };
    if docking.mode == PanelMode::Floating {
        let place = docking.corner(egui::Align2::LEFT_TOP, size);
        docking.float("diagram", place, frame.corner_radius(10), contents);
    } else if is_beside {
        docking.dock(
            "diagram",
            egui::Panel::left("diagram beside").exact_size(size.x).frame(frame),
            contents,
        );
    } else {
        docking.dock(
            "diagram",
            egui::Panel::bottom("diagram below").exact_size(size.y).frame(frame),
            contents,
        );
    }
}
