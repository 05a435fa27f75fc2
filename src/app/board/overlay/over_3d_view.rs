//! The system that draws over the 3D view: coordinates, names and marks.
//!
//! All of it is drawn flat by egui, so text is always upright and nothing in the scene can hide it.
//!
//! A *tile* is one square that is drawn, named by its index in the layout.

use bevy::math::{Vec2, Vec3};
use bevy::prelude::{MessageWriter, Query, Res, ResMut};
use bevy_egui::egui::Pos2;

use super::cell_names::draw_cell_names;
use super::context::OverlayContext;
use super::coordinates::draw_coordinates;
use super::flame::draw_flame;
use super::level_names::{draw_level_names_under_pieces, show_level_badges};
use super::marks_in_3d::mark_shapes_in_3d;
use super::piece_symbols::draw_piece_symbols;
use super::shape_painter::ShapePainter;
use crate::app::board::camera::{CameraCommand, CurrentLayout, ProjectedBoard};
use crate::app::board::entities::{Motion, PieceAppearance, PieceMeshes, PiecePose};
use crate::app::board::input::PointerState;
use crate::app::board::marks::Marks;
use crate::app::board::state::BoardState;
use crate::app::platform::PendingScreenshot;
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, Textures};
use crate::diagram::{Canvas, Mark, MarkContext, Medium, Silhouette, plate_name};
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
    mut textures: ResMut<Textures>,
    mut camera: MessageWriter<CameraCommand>,
) {
    let ui = docking.background_ui("labels");
    let layout = &current_layout.layout;
    let points_per_pixel = 1.0 / docking.ctx.zoom_factor();
    let canvas = canvas_of_3d_view(layout, &projected, points_per_pixel, &poses);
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
        tag_centres: tag_centres(&marks, &mark_context),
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

/// Returns where the tiles and the pieces of the 3D view lie in the window.
fn canvas_of_3d_view<'a>(
    layout: &'a Layout,
    projected: &'a ProjectedBoard,
    points_per_pixel: f32,
    poses: &Query<&PiecePose>,
) -> Canvas<'a> {
    let mut canvas = Canvas {
        medium: Medium::View3d,
        layout,
        projection: &projected.projection,
        origin: Vec2::ZERO,
        scale: points_per_pixel,
        hidden_tiles: projected.tiles.iter().map(|tile| tile.is_hidden).collect(),
        silhouettes: Vec::new(),
    };

    // Lines show through a piece that is faded or only a copy.
    for pose in poses.iter().filter(|pose| pose.appearance == PieceAppearance::Solid) {
        if layout.is_curved() || projected.has_symbols {
            let silhouette = silhouette_at_foot(&canvas, pose);
            canvas.silhouettes.push(silhouette);
        } else {
            let silhouettes = silhouettes_of_upright_model(&canvas, pose);
            canvas.silhouettes.extend(silhouettes);
        }
    }
    canvas
}

/// Returns one circle round a piece's foot, for a flat symbol or for a model that may point in any direction.
fn silhouette_at_foot(canvas: &Canvas, pose: &PiecePose) -> Silhouette {
    Silhouette { centre: canvas.project(pose.position), radius: 0.33 * piece_size(canvas, pose) }
}

/// Returns two circles that roughly cover an upright model: one for its base, and one for its head.
fn silhouettes_of_upright_model(canvas: &Canvas, pose: &PiecePose) -> [Silhouette; 2] {
    // Heights and radii are in cells.
    let is_pawn = canvas.layout.variant.piece(pose.piece.kind).is_pawn;
    let base_height = 0.14;
    let head_height = if is_pawn { 0.45 } else { 0.68 };

    let at_height = |height: f32| canvas.project(pose.position + Vec3::Y * height * pose.scale);
    let size = piece_size(canvas, pose);
    [
        Silhouette { centre: at_height(base_height), radius: 0.3 * size },
        Silhouette { centre: at_height(head_height), radius: 0.23 * size },
    ]
}

/// Returns the length in points of one cell of a piece's model.
fn piece_size(canvas: &Canvas, pose: &PiecePose) -> f32 {
    canvas.projection.magnification(pose.position) * pose.scale * canvas.scale
}

/// Returns the name of each plate of the board. Trays have none.
fn level_names(layout: &Layout, style: NotationStyle) -> Vec<String> {
    (0..layout.board_plate_count()).map(|plate| plate_name(layout, plate, style)).collect()
}

/// Returns where the marks that are tags will be drawn, so that other text can keep clear of them.
fn tag_centres(marks: &[Mark], context: &MarkContext) -> Vec<Vec2> {
    let mut centres = Vec::new();
    for mark in marks {
        if let Mark::Tag(cell, ..) = *mark {
            centres.push(context.tag_centre(cell));
        }
    }
    centres
}
