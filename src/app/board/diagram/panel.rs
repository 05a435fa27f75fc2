//! Shows the flat diagram in its panel: the board, the marks and the pieces.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Painter, Pos2, Rect, Response, Sense, Ui};

use super::cache::{CachedBoard, background_colour};
use super::placement::{DockSide, MARGIN, place_diagram};
use super::pointer::DiagramPointer;
use super::visibility::DiagramSwitch;
use crate::app::board::camera::View;
use crate::app::board::input::{BoardInput, GestureTracker, PointerState};
use crate::app::board::marks::Marks;
use crate::app::board::overlay::{ShapePainter, from_pos2, to_pos2};
use crate::app::board::state::BoardState;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, PanelMode, Textures, named, rgb_to_color32, with_spoken_label};
use crate::diagram::{Canvas, MarkContext, MarkLayer, Medium, Picture, Shape, layer_shapes};

/// The smallest width and height of the diagram, in points, however little space there is.
const MIN_SIDE: f32 = 10.0;
/// The opacity of the pieces of a player who is out of the game.
const ELIMINATED_OPACITY: f32 = 0.45;
/// The size of a piece that is being dragged, in cells.
const DRAGGED_PIECE_SIZE: f32 = 1.3;

/// What the diagram remembers from one frame to the next.
#[derive(Resource, Default)]
pub(super) struct DiagramState {
    /// Whether the diagram has been shown in the current frame.
    is_shown: bool,
    cached_board: Option<CachedBoard>,
    /// The pointer button that was pressed over the diagram and is still down, if any is.
    gestures: GestureTracker,
}

/// Shows the diagram if it is switched on: as a floating card, or docked beside or below the 3D view.
pub(super) fn show_diagram(
    mut docking: ResMut<Docking>,
    screen: Res<State<Screen>>,
    mut diagram: FlatDiagram,
) {
    let variant = &diagram.board.variant;
    let switch = DiagramSwitch::current(*screen.get(), variant, &diagram.view);
    diagram.state.is_shown = switch.is_on(&diagram.settings) && docking.mode != PanelMode::Welcome;
    if !diagram.state.is_shown {
        return;
    }

    let background = background_colour(&docking.ctx, variant, &diagram.settings);
    let frame = egui::Frame::new().fill(rgb_to_color32(background)).inner_margin(MARGIN);
    let placement = place_diagram(variant, &diagram.view, &docking);

    if docking.mode == PanelMode::Floating {
        let card = docking.place_in_corner(egui::Align2::LEFT_TOP, placement.size);
        docking.float_card("diagram", card, frame.corner_radius(10), |ui| diagram.show(ui));
        return;
    }
    let panel = match placement.side {
        DockSide::Left => egui::Panel::left("diagram beside").exact_size(placement.size.x),
        DockSide::Bottom => egui::Panel::bottom("diagram below").exact_size(placement.size.y),
    };
    docking.dock("diagram", panel.frame(frame), |ui| diagram.show(ui));
}

/// At the end of a frame in which the diagram was not shown, forgets its state and the cell under
/// the pointer.
///
/// A diagram that has gone cannot itself report that the pointer has left it.
pub(super) fn reset_hidden_diagram(mut state: ResMut<DiagramState>, mut pointer: ResMut<PointerState>) {
    let was_shown = state.is_shown;
    state.is_shown = false;
    if !was_shown {
        *state = DiagramState::default();
        pointer.set_if_neq(PointerState { in_diagram: None, ..*pointer });
    }
}

/// Everything that the diagram shows, and everything that it reports the pointer to.
#[derive(SystemParam)]
pub(super) struct FlatDiagram<'w> {
    state: ResMut<'w, DiagramState>,
    board: Res<'w, BoardState>,
    marks: Res<'w, Marks>,
    settings: Res<'w, Settings>,
    view: Res<'w, View>,
    textures: ResMut<'w, Textures>,
    pointer: ResMut<'w, PointerState>,
    inputs: MessageWriter<'w, BoardInput>,
}

impl FlatDiagram<'_> {
    /// Fills a `Ui` with the diagram, and handles the pointer over it.
    fn show(&mut self, ui: &mut Ui) {
        let size = ui.available_size().max(egui::Vec2::splat(MIN_SIDE));
        let (area, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);

        let cached_board = self.take_or_build_board(ui, area);
        let picture = &cached_board.picture;
        // The picture was made to the area's size in points, so it needs no scaling.
        let canvas = Canvas::flat(Medium::FlatDiagram, picture, from_pos2(area.min), 1.0);
        let drag_position = self.follow_pointer(&response, &canvas);

        // Marks and the dragged piece may reach into the margin.
        let painter = ui.painter().with_clip_rect(area.expand(MARGIN));
        let pieces = self.piece_shapes(picture);
        cached_board.paint(&painter, &pieces);
        self.paint_marks(&painter, &canvas, MarkLayer::UnderPieces);
        self.paint_pieces(&painter, area, &pieces);
        self.paint_marks(&painter, &canvas, MarkLayer::OverPieces);
        if let Some(position) = drag_position {
            self.paint_dragged_piece(&painter, position, picture.cell_width() * DRAGGED_PIECE_SIZE);
        }

        name_for_scripts(&response, &canvas);
        self.state.cached_board = Some(cached_board);
    }

    /// Takes the empty board out of the cache, or builds a new one if that is out of date.
    fn take_or_build_board(&mut self, ui: &Ui, area: Rect) -> CachedBoard {
        let seat = self.view.player();
        if let Some(cached_board) = self.state.cached_board.take()
            && cached_board.is_current(area, seat, &self.board)
            && !self.settings.is_changed()
        {
            return cached_board;
        }
        CachedBoard::new(ui, area, seat, &self.board, &self.settings)
    }

    /// Handles this frame's pointer events, and returns where the selected piece is being dragged, if it is.
    fn follow_pointer(&mut self, response: &Response, canvas: &Canvas) -> Option<Pos2> {
        // The work is done on a copy, so that the resource counts as changed only if it really is.
        let mut pointer = *self.pointer;
        let diagram_pointer = DiagramPointer { response, canvas, board: &self.board };
        let drag_position = diagram_pointer.follow(&mut self.state.gestures, &mut pointer, &mut self.inputs);
        self.pointer.set_if_neq(pointer);
        drag_position
    }

    /// Returns the pieces' symbols, in the picture's coordinates. Those of a player who is out are faint.
    fn piece_shapes(&self, picture: &Picture) -> Vec<Shape> {
        let mut shapes = picture.piece_shapes(|location| self.board.piece_at(location));
        for shape in &mut shapes {
            if let Shape::Symbol { owner, opacity, .. } = shape
                && self.board.eliminated.contains(owner)
            {
                *opacity = ELIMINATED_OPACITY;
            }
        }
        shapes
    }

    fn paint_pieces(&mut self, painter: &Painter, area: Rect, pieces: &[Shape]) {
        let mut shape_painter = ShapePainter { painter, textures: &mut self.textures, origin: area.min };
        for piece in pieces {
            shape_painter.paint(piece);
        }
    }

    fn paint_marks(&mut self, painter: &Painter, canvas: &Canvas, layer: MarkLayer) {
        let context = MarkContext { canvas, pieces: &self.board.pieces, targets: &self.board.targets };
        let shapes = layer_shapes(&self.marks, layer, &context);
        // The canvas has already placed these shapes in the window.
        let mut shape_painter = ShapePainter { painter, textures: &mut self.textures, origin: Pos2::ZERO };
        shape_painter.paint_marks(&shapes);
    }

    /// Paints the selected piece at the pointer.
    fn paint_dragged_piece(&mut self, painter: &Painter, position: Pos2, size: f32) {
        let selected_piece = self.board.selected.and_then(|location| self.board.piece_at(location));
        if let Some(piece) = selected_piece {
            self.textures.paint_piece(painter, &self.board.variant, piece, position, size);
        }
    }
}

/// Names the diagram for screen readers, and publishes the positions of its first and last cell, from which a
/// script can work out any other.
fn name_for_scripts(response: &Response, canvas: &Canvas) {
    let last_cell = canvas.layout.variant.board.cell_count() - 1;
    for (name, tile) in [("diagram first", 0), ("diagram last", last_cell)] {
        let cell_centre = Rect::from_pos(to_pos2(canvas.tile_centre(tile)));
        named(with_spoken_label(response.clone(), "Flat diagram").with_new_rect(cell_centre), name);
    }
}
