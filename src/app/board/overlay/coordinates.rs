//! The file letters and rank numbers on the frames of the 3D view.
//!
//! A *plate* is a part of the board that moves as one, such as a level or a tray.

use bevy::math::Vec3;

use super::context::OverlayContext;
use super::shape_painter::to_pos2;
use crate::app::board::entities::PieceMeshes;
use crate::app::widgets::{TextBatch, rgb_to_color32};
use crate::layout::{FRAME, is_sheet};

/// Coordinates grow with the board up to this font size, in points.
const MAX_FONT_SIZE: f32 = 17.0;
/// Coordinates that are drawn at all have at least this font size, in points.
const MIN_FONT_SIZE: f32 = 10.0;

/// Draws the coordinates on the sides of the frames that face the camera, except where something is
/// in the way.
pub(super) fn draw_coordinates(overlay: &OverlayContext, piece_meshes: &PieceMeshes) {
    const IS_BOLD: bool = true;

    let canvas = overlay.canvas;
    let layout = canvas.layout;

    // All coordinates have one size, so that no level is left without them while its neighbour has them.
    let fitting_size = (overlay.typical_cell_width() * canvas.scale * FRAME * 0.66).min(MAX_FONT_SIZE);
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

    let mut batch = TextBatch::new(overlay.painter);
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
        let text_colour = rgb_to_color32(background.contrasting()).gamma_multiply(0.9);
        batch.add_label(to_pos2(centre), &label.text, font_size, IS_BOLD, text_colour);
    }
    batch.finish();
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
    for (piece, pose) in overlay.state.pieces.iter().zip(&layout.poses) {
        if let Some(piece) = piece
            && piece_meshes.covers(piece.kind, pose, projection, pixel)
        {
            return true;
        }
    }
    false
}
