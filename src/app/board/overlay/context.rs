//! What all the parts of the overlay on the 3D view need in order to draw.
//!
//! A *tile* is one square that is drawn: a cell, a ghost cell (a dim copy of a cell beyond a glued edge), or
//! a place in a tray. A *plate* is a part of the board that moves as one, such as a level or a tray.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::Painter;

use super::shape_painter::to_pos2;
use crate::app::board::camera::ProjectedBoard;
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::diagram::Canvas;
use crate::layout::{Location, plate_of};

/// The smallest font size that is worth drawing, in pixels. Smaller text would only be noise.
const MIN_FONT_SIZE_IN_PIXELS: f32 = 6.5;
/// How far other text keeps away from the middle of a tag of one letter, in points.
const TAG_CLEARANCE: f32 = 18.0;
/// How much wider a tag gets with each further letter, in points, at the largest font size of a tag.
const TAG_LETTER_WIDTH: f32 = 10.0;

/// The 3D view of the current frame, and the means to draw over it.
pub(super) struct OverlayContext<'a> {
    pub painter: &'a Painter,
    /// Where the tiles are, in egui's points.
    pub canvas: &'a Canvas<'a>,
    /// Where the tiles are in pixels, and how far from the camera.
    pub projected: &'a ProjectedBoard,
    pub state: &'a BoardState,
    pub settings: &'a Settings,
    /// The place that the player is pointing at.
    pub hovered: Option<Location>,
    /// The name of each plate of the board, by the plate's index.
    pub level_names: &'a [String],
    /// The space round each *tag*, a mark that shows a short text on a coloured background.
    pub tag_areas: Vec<Rect>,
}

impl OverlayContext<'_> {
    /// Returns whether text of this font size, in points, is too small to draw.
    ///
    /// The limit is in pixels. A limit in points would hide legible text when the interface is enlarged.
    pub(super) fn is_too_small(&self, font_size: f32) -> bool {
        font_size < MIN_FONT_SIZE_IN_PIXELS * self.canvas.scale
    }

    /// Returns whether a short text at this position is wholly in view. In a close-up, the view's
    /// edge may cut it.
    pub(super) fn is_in_view(&self, centre: Vec2, font_size: f32) -> bool {
        let half_extent = 0.7 * font_size;
        self.painter.clip_rect().shrink(half_extent).contains(to_pos2(centre))
    }

    /// Returns whether a text at this position would collide with a tag.
    pub(super) fn is_near_a_tag(&self, position: Vec2) -> bool {
        self.tag_areas.iter().any(|area| area.contains(position))
    }

    /// Returns the index of the plate whose cell the player is pointing at.
    pub(super) fn hovered_plate(&self) -> Option<usize> {
        let cell = self.hovered?.cell()?;
        Some(plate_of(&self.state.variant.board, cell))
    }

    /// Returns the width in pixels of a cell in the middle of the board.
    pub(super) fn typical_cell_width(&self) -> f32 {
        self.canvas.projection.focal / self.canvas.projection.distance
    }
}

/// Returns the space that other text leaves free round a tag with this centre and this text.
pub(super) fn space_round_tag(centre: Vec2, text: &str) -> Rect {
    let further_letters = text.chars().count().saturating_sub(1);
    let half_width = TAG_CLEARANCE + further_letters as f32 * TAG_LETTER_WIDTH / 2.0;
    Rect::from_center_half_size(centre, Vec2::new(half_width, TAG_CLEARANCE))
}
