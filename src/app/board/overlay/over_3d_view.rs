//! The system that draws over the 3D view: coordinates, names and marks.
//!
//! All of it is drawn flat by egui, so text is always upright and nothing in the scene can hide it.
//!
//! A *tile* is one square that is drawn, named by its index in the layout.

use bevy::math::{Rect, Vec2};
use bevy::prelude::{MessageWriter, Query, Res, ResMut};
use bevy_egui::egui::Pos2;

use super::cell_names::draw_cell_names;
use super::context::{OverlayContext, space_round_tag};
use super::coordinates::draw_coordinates;
use super::flame::draw_flame;
use super::level_names::{draw_level_names_under_pieces, show_level_badges};
use super::marks_in_3d::mark_shapes_in_3d;
use super::piece_symbols::draw_piece_symbols;
use super::shape_painter::ShapePainter;
use super::silhouettes::PieceSilhouettes;
use crate::app::board::camera::{CameraCommand, CurrentLayout, ProjectedBoard};
use crate::app::board::entities::{Motion, PieceMeshes, PiecePose};
use crate::app::board::input::PointerState;
use crate::app::board::marks::Marks;
use crate::app::board::state::BoardState;
use crate::app::platform::PendingScreenshot;
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, Textures};
use crate::diagram::{Canvas, Mark, MarkContext, Medium, plate_name};
use crate::layout::Layout;
use crate::notation::NotationStyle;

/// Draws everything that lies over the 3D view. Later steps cover earlier ones.
pub(super) fn draw_overlay(
    docking: Res<Docking>,
    settings: Res<Settings>,
    pointer: Res<PointerState>,
    screenshot: Res<PendingScreenshot>,
    state: Res<BoardState>,
    marks: Res<Marks>,
    current_layout: Res<CurrentLayout>,
    projected: Res<ProjectedBoard>,
    piece_meshes: Res<PieceMeshes>,
    poses: Query<&PiecePose>,
    moving_pieces: Query<(&PiecePose, &Motion)>,
    piece_silhouettes: PieceSilhouettes,
    mut textures: ResMut<Textures>,
    mut camera: MessageWriter<CameraCommand>,
) {
    let ui = docking.background_ui("labels");
    let layout = &current_layout.layout;
    let points_per_pixel = 1.0 / docking.ctx.zoom_factor();
    let mut canvas = canvas_of_3d_view(layout, &projected, points_per_pixel);
    // Only marks need the silhouettes, and the first picture of a game has none.
    if !marks.is_empty() {
        canvas.silhouettes = piece_silhouettes.find(&canvas, &state, &projected);
        canvas.fixed_tags = tags_on_empty_cells(&marks, &state, &canvas);
    }
    let mark_context = MarkContext { canvas: &canvas, pieces: &state.pieces, targets: &state.targets };
    let level_names = level_names(layout, state.notation_style(&settings));
    let overlay = OverlayContext {
        painter: ui.painter(),
        canvas: &canvas,
        projected: &projected,
        state: &state,
        settings: &settings,
        hovered: pointer.hover().filter(|_| !screenshot.is_pending()),
        level_names: &level_names,
        tag_areas: tag_areas(&marks, &mark_context),
    };

    // A board that is drawn as a lattice of rods has no frames and no levels.
    let has_levels = !state.lattice;
    if has_levels {
        draw_coordinates(&overlay, &piece_meshes);
    }
    draw_cell_names(&overlay);
    if projected.has_symbols {
        draw_piece_symbols(&overlay, poses.iter().collect(), &mut textures);
    }
    if has_levels && layout.is_cube() {
        draw_level_names_under_pieces(&overlay);
    }

    let mut shape_painter =
        ShapePainter { painter: ui.painter(), textures: &mut textures, origin: Pos2::ZERO };
    shape_painter.paint_marks(&mark_shapes_in_3d(&marks, &mark_context, &level_names));

    for (attacker, motion) in &moving_pieces {
        if let Some((victim_tile, progress)) = motion.strike() {
            draw_flame(&overlay, attacker, victim_tile, progress);
        }
    }
    show_level_badges(&overlay, &ui, &mut camera);
}

/// Returns where the tiles of the 3D view lie in the window. The canvas has no silhouettes yet.
fn canvas_of_3d_view<'a>(
    layout: &'a Layout,
    projected: &'a ProjectedBoard,
    points_per_pixel: f32,
) -> Canvas<'a> {
    Canvas {
        medium: Medium::View3d,
        layout,
        projection: &projected.projection,
        origin: Vec2::ZERO,
        scale: points_per_pixel,
        hidden_tiles: projected.tiles.iter().map(|tile| tile.is_hidden).collect(),
        silhouettes: Vec::new(),
        fixed_tags: Vec::new(),
    }
}

/// Returns the name of each plate of the board. Trays have none.
fn level_names(layout: &Layout, style: NotationStyle) -> Vec<String> {
    (0..layout.board_plate_count()).map(|plate| plate_name(layout, plate, style)).collect()
}

/// Returns where the marks that are tags will be drawn, so that other text can keep clear of them.
fn tag_areas(marks: &[Mark], context: &MarkContext) -> Vec<Rect> {
    let mut areas = Vec::new();
    for mark in marks {
        if let Mark::Tag(cell, text, _) = mark {
            areas.push(space_round_tag(context.tag_centre(*cell), text));
        }
    }
    areas
}

/// Returns the middle of each empty cell that bears a tag.
fn tags_on_empty_cells(marks: &[Mark], state: &BoardState, canvas: &Canvas) -> Vec<Vec2> {
    let mut centres = Vec::new();
    for mark in marks {
        if let Mark::Tag(cell, ..) = mark
            && state.pieces[cell.index()].is_none()
        {
            centres.push(canvas.tile_centre(cell.index()));
        }
    }
    centres
}
