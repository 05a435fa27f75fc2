//! Draws one grid of the piece card's chart: a small chequered board with the signs of the moves on it.

use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::signs::{Glyph, GlyphPen};
use crate::app::widgets::{ThemeColours, emblem_background, rgb_to_color32};
use crate::explorer::{ChartGrid, Square};
use crate::models::Rgb;

/// The width that a grid has if its squares allow, in points.
const USUAL_WIDTH: f32 = 92.0;

/// The smallest side of a square on which the signs can be told apart, in points.
const MIN_SQUARE_SIDE: f32 = 11.0;

/// How much of a level's own colour is mixed into its squares.
const TINT_SHARE: f32 = 0.26;

/// Draws the grids of one chart, which all have the same size.
pub(super) struct GridPen {
    /// The number of squares on each side of the centre.
    radius: i32,
    pub glyphs: GlyphPen,
}

impl GridPen {
    pub(super) fn new(radius: i32, colours: ThemeColours) -> GridPen {
        let squares_across = (2 * radius + 1) as f32;
        let side = (USUAL_WIDTH / squares_across).floor().max(MIN_SQUARE_SIDE);
        GridPen { radius, glyphs: GlyphPen { colours, side } }
    }

    /// Returns the width and height of a grid, in points.
    pub(super) fn width(&self) -> f32 {
        (2 * self.radius + 1) as f32 * self.glyphs.side
    }

    /// Returns the shapes of a grid round `centre`, without the symbol of the piece.
    pub(super) fn shapes(&self, grid: &ChartGrid, tint: Option<Rgb>, centre: Pos2) -> Vec<Shape> {
        let mut shapes = self.squares(tint, centre);
        for &path in &grid.paths {
            let [from, to] = [path.from, path.to].map(|square| self.position(square, centre));
            shapes.extend(self.glyphs.path(path, from, to));
        }
        shapes.push(self.middle_square(grid, centre));

        for (&square, &sign) in &grid.signs {
            for glyph in Glyph::of_sign(sign) {
                shapes.extend(self.glyphs.glyph(glyph, self.position(square, centre)));
            }
        }
        shapes
    }

    /// Returns the chequered squares.
    fn squares(&self, tint: Option<Rgb>, centre: Pos2) -> Vec<Shape> {
        let colours = self.glyphs.colours;
        let tinted = |colour: Color32| match tint {
            Some(tint) => colour.lerp_to_gamma(rgb_to_color32(tint), TINT_SHARE),
            None => colour,
        };

        let whole_grid = Rect::from_center_size(centre, Vec2::splat(self.width()));
        let mut shapes = vec![Shape::rect_filled(whole_grid, 0, tinted(colours.inset))];
        for forward in -self.radius..=self.radius {
            for right in -self.radius..=self.radius {
                let is_like_the_centre = (forward + right) % 2 == 0;
                if is_like_the_centre {
                    let bounds = self.square_around(self.position(Square { right, forward }, centre));
                    shapes.push(Shape::rect_filled(bounds, 0, tinted(colours.button)));
                }
            }
        }
        shapes.push(Shape::rect_stroke(whole_grid, 0, Stroke::new(1.0, colours.line), StrokeKind::Outside));
        shapes
    }

    /// Returns the background for the piece's symbol or, on another level, a frame round the square that
    /// lies straight above or below the piece.
    fn middle_square(&self, grid: &ChartGrid, centre: Pos2) -> Shape {
        const CORNER_RADIUS: u8 = 2;

        let bounds = self.square_around(centre);
        if grid.is_own_level() {
            return Shape::rect_filled(bounds, CORNER_RADIUS, emblem_background());
        }
        Shape::rect_stroke(
            bounds,
            CORNER_RADIUS,
            Stroke::new(1.0, self.glyphs.colours.weak),
            StrokeKind::Inside,
        )
    }

    /// Returns the centre of a square in the grid round `centre`. Forward is up the page.
    fn position(&self, square: Square, centre: Pos2) -> Pos2 {
        centre + vec2(square.right as f32, -square.forward as f32) * self.glyphs.side
    }

    fn square_around(&self, centre: Pos2) -> Rect {
        Rect::from_center_size(centre, Vec2::splat(self.glyphs.side))
    }
}
