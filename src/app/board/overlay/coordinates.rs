//! The file letters and rank numbers on the frames of the 3D view.
//!
//! A *plate* is a part of the board that moves as one, such as a level or a tray.

use std::collections::HashMap;

use bevy::math::Vec3;
use bevy_egui::egui::{Color32, Shape};

use super::context::OverlayContext;
use super::engraving::Engraving;
use super::shape_painter::to_pos2;
use crate::app::board::entities::PieceMeshes;
use crate::app::widgets::rgb_to_color32;
use crate::layout::is_sheet;

/// The font size of the coordinates, as a share of the width of the frame.
const FONT_SHARE_OF_FRAME: f32 = 0.8;
/// The opacity of the coordinates, and of the shadow in their grooves.
const LETTER_OPACITY: f32 = 0.95;
const GROOVE_OPACITY: f32 = 0.7;
/// Coordinates grow with the board up to this font size, in points.
const MAX_FONT_SIZE: f32 = 22.0;
/// Coordinates that are drawn at all have at least this font size, in points.
const MIN_FONT_SIZE: f32 = 10.0;

/// Draws the coordinates on the sides of the frames that face the camera, except where something is
/// in the way.
pub(super) fn draw_coordinates(overlay: &OverlayContext, piece_meshes: &PieceMeshes) {
    let canvas = overlay.canvas;
    let layout = canvas.layout;

    // All coordinates have one size, so that no level is left without them while its neighbour has them.
    let frame_width = overlay.typical_cell_width() * canvas.scale * layout.margin();
    let fitting_size = (frame_width * FONT_SHARE_OF_FRAME).min(MAX_FONT_SIZE);
    if overlay.is_too_small(fitting_size) {
        return;
    }
    let font_size = fitting_size.max(MIN_FONT_SIZE);
    let palette = overlay.settings.palette(&layout.variant);
    let labels = layout.coordinates(towards_viewer(overlay));

    // Seen from above, plates that overlap would write their coordinates on each other. The last one wins.
    let collides_with_later_label = |index: usize| {
        let label = &labels[index];
        let centre = canvas.project(label.position);
        let mut later_labels = labels[index + 1..].iter().filter(|other| other.plate != label.plate);
        later_labels.any(|other| canvas.project(other.position).distance(centre) < fitting_size)
    };
    let plates_may_overlap = layout.variant.board.has_named_plates();

    let engraving = Engraving::new(canvas.projection, baseline(overlay), font_size);
    // Most coordinates repeat from level to level, so each is laid out only once.
    let mut galleys = HashMap::new();
    for (index, label) in labels.iter().enumerate() {
        let centre = canvas.project(label.position);
        if !has_coordinates(overlay, label.plate) || !overlay.is_in_view(centre, font_size) {
            continue;
        }
        if plates_may_overlap && collides_with_later_label(index) {
            continue;
        }
        if overlay.is_near_a_tag(centre) || is_behind_a_piece(overlay, piece_meshes, label.position) {
            continue;
        }

        // In the cube the frame is too thin to hold a letter, which is then seen against the backdrop.
        let background = if layout.is_cube() {
            overlay.settings.backdrop().glow
        } else {
            palette.frame_colour(layout, label.plate)
        };
        let ink = background.contrasting();
        let galley = galleys.entry((&label.text, ink)).or_insert_with(|| {
            let letter_colour = rgb_to_color32(ink).gamma_multiply(LETTER_OPACITY);
            let groove_colour = rgb_to_color32(ink.contrasting()).gamma_multiply(GROOVE_OPACITY);
            engraving.lay_out(overlay.painter, &label.text, letter_colour, groove_colour)
        });
        let top_left = to_pos2(centre) - galley.size() / 2.0;
        overlay.painter.add(Shape::galley(top_left, galley.clone(), Color32::PLACEHOLDER));
    }
}

/// Returns the direction in space along which the coordinates are written: that of the files or the ranks,
/// whichever runs more nearly from the viewer's left to right.
fn baseline(overlay: &OverlayContext) -> Vec3 {
    let right = overlay.canvas.projection.rotation * Vec3::X;
    // The frames of several patches run in more than two directions.
    if overlay.state.variant.board.patches() > 1 {
        return right;
    }
    if right.x.abs() >= right.z.abs() { Vec3::X * right.x.signum() } else { Vec3::Z * right.z.signum() }
}

/// Returns the direction from the board to the viewer, which decides the sides that get the coordinates.
///
/// It leans a little towards the bottom of the screen, so that it picks a side even from straight above.
fn towards_viewer(overlay: &OverlayContext) -> Vec3 {
    let projection = overlay.canvas.projection;
    let down_the_screen = projection.rotation * Vec3::NEG_Y;
    projection.towards_eye() + down_the_screen * 0.1
}

/// Returns whether a plate's frame should bear coordinates in the current arrangement.
fn has_coordinates(overlay: &OverlayContext, plate_index: usize) -> bool {
    let layout = overlay.canvas.layout;
    let plate = &layout.plates[plate_index];

    let is_clearly_shown = plate.fade < 0.5 && plate.scale > 0.9;
    let is_selected_platform =
        overlay.state.selected_platform.is_some_and(|platform| platform.index() == plate_index);
    if !is_clearly_shown || is_selected_platform {
        return false;
    }
    if !layout.is_cube() {
        return true;
    }

    // In the tight cube, the upper levels' coordinates would be written all over the lower levels.
    let is_lowest = plate_index == 0;
    let is_pulled_out = plate.offset != plate.rest;
    let others_are_faded = layout.plates.iter().any(|other| other.fade > 0.5);
    is_lowest || is_pulled_out || others_are_faded
}

/// Returns whether a piece covers a point of the frame. On a flat board, pieces stand in front of
/// the far frames.
fn is_behind_a_piece(overlay: &OverlayContext, piece_meshes: &PieceMeshes, point: Vec3) -> bool {
    let layout = overlay.canvas.layout;
    let projection = overlay.canvas.projection;
    if !is_sheet(&layout.variant) {
        return false;
    }

    let pixel = projection.project(point);
    for (tile, &piece) in overlay.state.pieces.iter().enumerate() {
        if let Some(piece) = piece
            && piece_meshes.covers(piece, layout, tile, projection, pixel)
        {
            return true;
        }
    }
    false
}
