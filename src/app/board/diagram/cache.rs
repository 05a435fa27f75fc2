//! The flat diagram's empty board, which changes far less often than it is shown.
//!
//! Its cells and frames are turned into one mesh, which is kept until the board, its size or the
//! settings change.

use std::sync::Arc;

use bevy::math::Vec2;
use bevy_egui::egui::epaint::{TessellationOptions, Tessellator};
use bevy_egui::egui::{self, Painter, Rect, Stroke, Ui};

use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::app::widgets::{TextBatch, ThemeColours, rgb_to_color32};
use crate::diagram::{Picture, Shape, is_under_a_piece};
use crate::models::Rgb;
use crate::rules::{Player, Variant};

/// A text whose font size would be below this, in points, is left out as unreadable.
const MIN_SHOWN_FONT_SIZE: f32 = 5.5;

/// An empty board that is ready to be painted, and what it was made for.
pub(super) struct CachedBoard {
    pub picture: Picture,
    /// The part of the window that the picture fills.
    area: Rect,
    /// The player whose side is at the bottom.
    seat: Player,
    /// For each cell, the colour that replaces its own. May be empty.
    cell_colours: Vec<Option<Rgb>>,
    /// The cells and the frames, in the window's coordinates.
    mesh: Arc<egui::Mesh>,
    /// The coordinates and the names, in the picture's coordinates.
    texts: Vec<Shape>,
}

impl CachedBoard {
    /// Lays out the board of `state` to fill an area, with `seat`'s side at the bottom.
    pub(super) fn new(
        ui: &Ui,
        area: Rect,
        seat: Player,
        state: &BoardState,
        settings: &Settings,
    ) -> CachedBoard {
        let variant = &state.variant;
        let size = Vec2::new(area.width(), area.height());
        let picture =
            Picture::from_above(variant, seat, size).with_platforms(state.platforms, &state.target_plates);

        let background = background_colour(ui.ctx(), variant, settings);
        let palette = settings.chess_set_for(variant).palette(variant, background);
        let mut shapes =
            picture.board_shapes(&palette, state.notation_style(settings), |cell| state.cell_colour(cell));

        let mesh = Arc::new(mesh_of_areas(&shapes, area, variant, ui.pixels_per_point()));
        shapes.retain(|shape| matches!(shape, Shape::Text { .. }));
        CachedBoard { picture, area, seat, cell_colours: state.cell_colours.clone(), mesh, texts: shapes }
    }

    /// Returns whether this is still the board that `state` has, in this area and from this seat.
    pub(super) fn is_current(&self, area: Rect, seat: Player, state: &BoardState) -> bool {
        let layout = &self.picture.layout;
        self.area == area
            && self.seat == seat
            && Arc::ptr_eq(&layout.variant, &state.variant)
            && self.cell_colours == state.cell_colours
            && layout.arrangement.platforms == state.platforms
            && layout.arrangement.offered == state.target_plates
    }

    /// Paints the cells, frames, coordinates and names. A name is left out where one of `pieces` will stand.
    pub(super) fn paint(&self, painter: &Painter, pieces: &[Shape]) {
        painter.add(self.mesh.clone());

        // Only ghost cells, which lie beyond a seam, have their names where a piece can stand.
        let has_ghost_cells = self.picture.layout.variant.board.has_seams();
        let mut batch = TextBatch::new(painter);
        for shape in &self.texts {
            let Shape::Text { centre, size, ref text, colour: rgb } = *shape else {
                continue;
            };
            if size < MIN_SHOWN_FONT_SIZE || (has_ghost_cells && is_under_a_piece(centre, pieces)) {
                continue;
            }

            // The levels' names are the only texts taller than half a cell. They are set in bold.
            let is_level_name = size > self.picture.cell_width() * 0.5;
            // The limits on the font size are in points. A name must also fit the gap between two rows of
            // levels, which is one cell high.
            let least_name_size = (self.picture.cell_width() * 0.8).clamp(9.0, 12.0);
            let font_size = if is_level_name { size.clamp(least_name_size, 18.0) } else { size.max(8.0) };
            let position = self.area.min + egui::vec2(centre.x, centre.y);
            batch.add_label(position, text, font_size, is_level_name, rgb_to_color32(rgb));
        }
        batch.finish();
    }
}

/// Turns the areas among a picture's shapes into one mesh of triangles, placed in an area of the window.
fn mesh_of_areas(shapes: &[Shape], area: Rect, variant: &Variant, pixels_per_point: f32) -> egui::Mesh {
    /// The width in points of the outline that closes the gaps which smoothed edges leave between neighbours.
    const OUTLINE_WIDTH: f32 = 1.1;
    /// No text is tessellated here, so the size of the font's texture does not matter.
    const FONT_TEXTURE_SIZE: [usize; 2] = [1, 1];

    // The three parts of a three-player board have slanted edges, which need smoothing. Upright squares are
    // crisper without.
    let smooths_edges = variant.board.patches() > 2;
    let options = TessellationOptions { feathering: smooths_edges, ..Default::default() };
    let mut tessellator = Tessellator::new(pixels_per_point, options, FONT_TEXTURE_SIZE, Vec::new());

    let mut mesh = egui::Mesh::default();
    for shape in shapes {
        if let Shape::Area { corners, colour: rgb } = shape {
            let points = corners.iter().map(|corner| area.min + egui::vec2(corner.x, corner.y)).collect();
            let fill = rgb_to_color32(*rgb);
            let outline = if smooths_edges { Stroke::new(OUTLINE_WIDTH, fill) } else { Stroke::NONE };
            tessellator.tessellate_shape(egui::Shape::convex_polygon(points, fill, outline), &mut mesh);
        }
    }
    mesh
}

/// Returns the colour behind the diagram.
///
/// That is usually the colour of the other panels. But a frame in Black's or White's colour would
/// vanish against it, so a board with such frames gets a middle tone from the backdrop.
pub(super) fn background_colour(ctx: &egui::Context, variant: &Variant, settings: &Settings) -> Rgb {
    let has_frames_in_army_colours =
        variant.board.patches() > 1 || variant.has_reserves() || variant.has_platforms();
    if has_frames_in_army_colours {
        return settings.backdrop().glow.mix(Rgb::BLACK, 0.12);
    }
    let [red, green, blue, _alpha] = ThemeColours::of(ctx).panel.to_array();
    Rgb([red, green, blue])
}
