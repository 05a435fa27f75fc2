//! Translates each kind of flat [`Shape`] into egui's own shapes.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect};

use crate::app::widgets::{TextBatch, Textures, bold, regular, rgb_to_color32};
use crate::diagram::{DASH_LENGTH, Rgba, Shape, Stroke, ball_outline_colour, tag_extent};
use crate::models::Rgb;

/// Paints [`Shape`]s with egui.
pub(crate) struct ShapePainter<'a> {
    pub painter: &'a Painter,
    /// The cache of the piece symbols' images.
    pub textures: &'a mut Textures,
    /// Where the origin of the shapes' coordinates lies in the window.
    pub origin: Pos2,
}

impl ShapePainter<'_> {
    /// Paints the shapes of a board's marks, with their labels on top of the rest.
    ///
    /// Hundreds of cells may have labels, many of them equal, so those are laid out together in one batch.
    pub(crate) fn paint_marks(&mut self, shapes: &[Shape]) {
        const IS_BOLD: bool = true;

        let mut labels = TextBatch::new(self.painter);
        for shape in shapes {
            if let Shape::BoldText { centre, size, text, colour: rgb } = shape {
                labels.add_label(self.place(*centre), text, *size, IS_BOLD, rgb_to_color32(*rgb));
            } else {
                self.paint(shape);
            }
        }
        labels.finish();
    }

    /// Paints one shape over everything that has been painted so far.
    pub(crate) fn paint(&mut self, shape: &Shape) {
        match *shape {
            Shape::Area { ref corners, colour: rgb } => {
                // The outline closes the gaps that smoothed edges leave between neighbours.
                let fill = Rgba::opaque(rgb);
                self.paint_polygon(corners, fill, Stroke::new(1.0, fill));
            }
            Shape::Face { ref corners, fill } => self.paint_face(corners, fill),
            Shape::Polygon { ref corners, fill, outline } => self.paint_polygon(corners, fill, outline),
            Shape::Circle { centre, radius, fill, outline } => {
                self.paint_circle(centre, radius, fill, outline)
            }
            Shape::Ball { centre, radius, colour: rgb } => self.paint_ball(centre, radius, rgb),
            Shape::Segment { ends, stroke } => {
                self.painter.line_segment(ends.map(|end| self.place(end)), to_egui_stroke(stroke));
            }
            Shape::Polyline { ref points, stroke } => {
                self.painter.line(self.place_all(points), to_egui_stroke(stroke));
            }
            Shape::DashedLine { ref points, stroke } => self.paint_dashed_line(points, stroke),
            Shape::Text { centre, size, ref text, colour: rgb } => {
                self.paint_text(centre, text, regular(whole_font_size(size)), rgb);
            }
            Shape::BoldText { centre, size, ref text, colour: rgb } => {
                self.paint_text(centre, text, bold(whole_font_size(size)), rgb);
            }
            Shape::Tag { centre, size, ref text, background } => {
                paint_tag(self.painter, self.place(centre), text, size, background);
            }
            Shape::Symbol { centre, size, ref model, colours, opacity, .. } => {
                let mut faded_painter = self.painter.clone();
                faded_painter.set_opacity(opacity);
                let centre = self.place(centre);
                self.textures.paint_symbol(&faded_painter, model.clone(), colours, centre, size);
            }
        }
    }

    fn paint_polygon(&self, corners: &[Vec2], fill: Rgba, outline: Stroke) {
        let corners = self.place_all(corners);
        self.painter.add(egui::Shape::convex_polygon(corners, to_color32(fill), to_egui_stroke(outline)));
    }

    /// Paints a polygon as a plain fan of triangles. egui's own polygons have a smoothed rim, which
    /// would shoot out in spikes when the face is seen edge-on.
    fn paint_face(&self, corners: &[Vec2], fill: Rgba) {
        let mut mesh = egui::Mesh::default();
        for &corner in corners {
            mesh.colored_vertex(self.place(corner), to_color32(fill));
        }
        for corner in 2..corners.len() as u32 {
            mesh.add_triangle(0, corner - 1, corner);
        }
        self.painter.add(egui::Shape::mesh(mesh));
    }

    fn paint_circle(&self, centre: Vec2, radius: f32, fill: Rgba, outline: Stroke) {
        self.painter.circle(self.place(centre), radius, to_color32(fill), to_egui_stroke(outline));
    }

    /// Paints a circle with a dark outline, and a highlight in its upper left.
    fn paint_ball(&self, centre: Vec2, radius: f32, rgb: Rgb) {
        let outline = Stroke::new(1.0, Rgba::opaque(ball_outline_colour(rgb)));
        self.paint_circle(centre, radius, Rgba::opaque(rgb), outline);

        let highlight_centre = centre - Vec2::splat(0.3 * radius);
        let highlight_colour = Rgba::opaque(rgb.mix(Rgb::WHITE, 0.45));
        self.paint_circle(highlight_centre, 0.35 * radius, highlight_colour, Stroke::NONE);
    }

    fn paint_dashed_line(&self, points: &[Vec2], stroke: Stroke) {
        let points = self.place_all(points);
        self.painter.extend(egui::Shape::dashed_line(
            &points,
            to_egui_stroke(stroke),
            DASH_LENGTH,
            DASH_LENGTH,
        ));
    }

    fn paint_text(&self, centre: Vec2, text: &str, font: egui::FontId, rgb: Rgb) {
        self.painter.text(self.place(centre), Align2::CENTER_CENTER, text, font, rgb_to_color32(rgb));
    }

    /// Converts a position from the shapes' coordinates to the window's.
    fn place(&self, position: Vec2) -> Pos2 {
        self.origin + egui::vec2(position.x, position.y)
    }

    fn place_all(&self, positions: &[Vec2]) -> Vec<Pos2> {
        positions.iter().map(|&position| self.place(position)).collect()
    }
}

/// Paints a short text on a rounded background of its own, so that it can be read on top of anything.
pub(super) fn paint_tag(painter: &Painter, centre: Pos2, text: &str, font_size: f32, background: Rgb) {
    let galley = painter.layout_no_wrap(
        text.into(),
        bold(font_size.round()),
        rgb_to_color32(background.contrasting()),
    );
    let extent = tag_extent(galley.size().x, font_size);
    let background_rect = Rect::from_center_size(centre, egui::vec2(extent.x, extent.y));
    // egui limits the radius to half the height, so the ends are half circles.
    let corner_radius = font_size;

    painter.rect_filled(background_rect, corner_radius, rgb_to_color32(background));
    painter.galley(centre - galley.size() / 2.0, galley, Color32::WHITE);
}

/// Converts a position on a canvas into egui's type.
pub(crate) fn to_pos2(position: Vec2) -> Pos2 {
    Pos2::new(position.x, position.y)
}

/// Converts one of egui's positions into a position on a canvas.
pub(crate) fn from_pos2(position: Pos2) -> Vec2 {
    Vec2::new(position.x, position.y)
}

/// Rounds a font size to a whole, positive number, since egui renders the glyphs anew for each size.
fn whole_font_size(size: f32) -> f32 {
    size.round().max(1.0)
}

fn to_color32(rgba: Rgba) -> Color32 {
    rgb_to_color32(rgba.rgb).gamma_multiply(rgba.opacity)
}

fn to_egui_stroke(stroke: Stroke) -> egui::Stroke {
    egui::Stroke::new(stroke.width, to_color32(stroke.colour))
}
