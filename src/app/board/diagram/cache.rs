//! The diagram's board, which changes far less often than it is shown.

use std::sync::Arc;

use bevy::prelude::Vec2;
use bevy_egui::egui::epaint::{TessellationOptions, Tessellator};
use bevy_egui::egui::{self, Rect, Stroke, Ui};

use crate::app::board::marks::Marks;
use crate::app::board::overlay::Canvas;
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::app::widgets::{TextBatch, ThemeColours, colour};
use crate::diagram::{Mark, Picture, Shape, is_under_a_piece};
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::{Player, Variant};

pub(crate) struct DiagramCache {
    pub area: Rect,
    pub seat: Player,
    paint: Vec<Option<Rgb>>,
    pub picture: Picture,
    cells: Arc<egui::Mesh>,
    texts: Vec<Shape>,
}

/// The panel's own colour would swallow a frame in Black's or White's.
pub(crate) fn ground(ctx: &egui::Context, variant: &Variant, settings: &Settings) -> Rgb {
    let [red, green, blue, _] = ThemeColours::of(ctx).panel.to_array();
    let has_owners = variant.board.patches() > 1 || variant.has_reserves() || variant.has_platforms();
    if has_owners { settings.room().glow.mix(Rgb::BLACK, 0.12) } else { Rgb([red, green, blue]) }
}

impl DiagramCache {
    pub(crate) fn new(
        ui: &Ui,
        area: Rect,
        seat: Player,
        state: &BoardState,
        settings: &Settings,
    ) -> DiagramCache {
        let picture = Picture::plan(&state.variant, seat, Vec2::new(area.width(), area.height()))
            .with_platforms(state.platforms, &state.offered);
        let palette = settings
            .chess_set_for(&state.variant)
            .palette(&state.variant, ground(ui.ctx(), &state.variant, settings));
        // Upright squares are crisper without a soft edge.
        let feathering = state.variant.board.patches() > 2;
        let options = TessellationOptions { feathering, ..Default::default() };
        let mut tessellator = Tessellator::new(ui.pixels_per_point(), options, [1, 1], Vec::new());
        let (mut cells, mut texts) = (egui::Mesh::default(), Vec::new());
        for shape in picture.board(&palette, state.style(settings), |cell| state.paint_of(cell)) {
            let Shape::Area { corners, colour: rgb } = shape else {
                texts.push(shape);
                continue;
            };
            let points = corners.iter().map(|at| area.min + egui::vec2(at.x, at.y)).collect();
            let seam = if feathering { Stroke::new(1.1, colour(rgb)) } else { Stroke::NONE };
            tessellator.tessellate_shape(egui::Shape::convex_polygon(points, colour(rgb), seam), &mut cells);
        }
        DiagramCache { area, seat, paint: state.paint.clone(), picture, cells: Arc::new(cells), texts }
    }

    pub(crate) fn shows(&self, state: &BoardState) -> bool {
        let arrangement = &self.picture.layout.arrangement;
        self.paint == state.paint
            && arrangement.platforms == state.platforms
            && arrangement.offered == state.offered
    }

    pub(crate) fn paint(&self, canvas: &Canvas, state: &BoardState, pieces: &[Shape], marks: &Marks) {
        canvas.painter.add(self.cells.clone());
        let mut batch = TextBatch::new(canvas.painter);
        for shape in &self.texts {
            let Shape::Text { at, size, text, colour: ink } = shape else { continue };
            if *size >= 5.5 && !(state.variant.board.has_seams() && is_under_a_piece(*at, pieces)) {
                let names_level = *size > self.picture.unit() * 0.5;
                let size = if names_level { size.clamp(12.0, 18.0) } else { size.max(8.0) };
                batch.write(canvas.place(*at), text, size, names_level, colour(*ink));
            }
        }
        batch.finish();
        for mark in &marks.0 {
            let (location, rgb, alpha) = match *mark {
                Mark::Tint(location, rgb, alpha) => (location, rgb, alpha),
                Mark::Glow(cell, rgb) => (Location::Cell(cell), rgb, 0.8),
                Mark::Disc(cell, rgb) => {
                    canvas.painter.circle_filled(
                        canvas.centre(cell.index()),
                        canvas.unit(cell.index()) * 0.36,
                        colour(rgb),
                    );
                    continue;
                }
                _ => continue,
            };
            for tile in canvas.layout.tiles_of(location) {
                let corners = canvas.outline(tile, 1.0).into_iter().step_by(2).collect();
                canvas.painter.add(egui::Shape::convex_polygon(
                    corners,
                    colour(rgb).gamma_multiply(alpha.sqrt()),
                    Stroke::NONE,
                ));
            }
        }
    }
}
