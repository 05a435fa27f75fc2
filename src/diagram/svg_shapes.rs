//! Translates each kind of [`Shape`] into SVG elements.

use glam::Vec2;

use super::shape::{DASH_LENGTH, Rgba, Shape, Stroke, ball_outline_colour, tag_extent};
use super::svg::Svg;
use super::typeset::{Weight, text_width};
use crate::models::Rgb;

impl Svg {
    /// Draws shapes in order, over everything that has been drawn so far.
    pub(crate) fn draw_shapes(&mut self, shapes: &[Shape]) {
        for shape in shapes {
            self.draw_shape(shape);
        }
    }

    /// Draws one shape over everything that has been drawn so far.
    pub(crate) fn draw_shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Area { ref corners, colour } => {
                // The hairline closes the gaps that viewers leave between neighbours.
                self.draw_polygon(
                    corners,
                    &format!(r#"fill="{colour}" stroke="{colour}" stroke-width="0.4""#),
                );
            }
            Shape::Face { ref corners, fill } => self.draw_polygon(corners, &fill_attributes(fill)),
            Shape::Polygon { ref corners, fill, outline } => {
                self.draw_polygon(corners, &fill_and_outline_attributes(fill, outline));
            }
            Shape::Circle { centre, radius, fill, outline } => {
                self.draw_circle(centre, radius, &fill_and_outline_attributes(fill, outline));
            }
            Shape::Ball { centre, radius, colour } => {
                let outline_colour = ball_outline_colour(colour);
                self.draw_circle(centre, radius, &format!(r#"fill="{colour}" stroke="{outline_colour}""#));
            }
            Shape::Segment { ends, stroke } => self.draw_polyline(&ends, &stroke_attributes(stroke)),
            Shape::Polyline { ref points, stroke } => {
                self.draw_polyline(points, &fill_and_outline_attributes(Rgba::TRANSPARENT, stroke));
            }
            Shape::DashedLine { ref points, stroke } => {
                let attributes = fill_and_outline_attributes(Rgba::TRANSPARENT, stroke);
                self.draw_polyline(points, &format!(r#"{attributes} stroke-dasharray="{DASH_LENGTH}""#));
            }
            Shape::Text { centre, size, ref text, colour } => self.draw_text(centre, size, text, colour),
            Shape::BoldText { centre, size, ref text, colour } => {
                self.draw_bold_text(centre, size, text, colour)
            }
            Shape::Tag { centre, size, ref text, background } => {
                self.draw_tag(centre, size, text, background)
            }
            Shape::Symbol { centre, size, ref model, colours, opacity, .. } => {
                self.draw_symbol(centre, size, model, colours, opacity);
            }
        }
    }

    fn draw_polygon(&mut self, corners: &[Vec2], attributes: &str) {
        self.body += &format!("<polygon points=\"{}\" {attributes}/>\n", point_list(corners));
    }

    fn draw_polyline(&mut self, points: &[Vec2], attributes: &str) {
        self.body += &format!("<polyline points=\"{}\" {attributes}/>\n", point_list(points));
    }

    fn draw_circle(&mut self, centre: Vec2, radius: f32, attributes: &str) {
        let Vec2 { x, y } = centre;
        self.body += &format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" {attributes}/>\n");
    }

    fn draw_bold_text(&mut self, centre: Vec2, font_size: f32, text: &str, colour: Rgb) {
        let attributes = format!(r#"fill="{colour}" font-weight="{}""#, Weight::SemiBold.svg_value());
        self.draw_styled_text(centre, font_size, text, &attributes);
    }

    /// Draws a text on a background with round ends.
    fn draw_tag(&mut self, centre: Vec2, font_size: f32, text: &str, background: Rgb) {
        let extent = tag_extent(text_width(text, font_size, Weight::SemiBold), font_size);
        let top_left = centre - extent / 2.0;
        let position = format!(r#"x="{:.2}" y="{:.2}""#, top_left.x, top_left.y);
        let size = format!(r#"width="{:.2}" height="{:.2}""#, extent.x, extent.y);
        let corner_radius = extent.y / 2.0;
        self.body += &format!("<rect {position} {size} rx=\"{corner_radius:.2}\" fill=\"{background}\"/>\n");

        self.draw_bold_text(centre, font_size, text, background.contrasting());
    }
}

/// Returns the value of a `points` attribute, such as `1.00,2.00 3.00,4.00`.
fn point_list(points: &[Vec2]) -> String {
    let pairs: Vec<String> = points.iter().map(|point| format!("{:.2},{:.2}", point.x, point.y)).collect();
    pairs.join(" ")
}

/// Returns the attributes of a shape that has a fill, an outline or both.
fn fill_and_outline_attributes(fill: Rgba, outline: Stroke) -> String {
    if outline == Stroke::NONE {
        fill_attributes(fill)
    } else if fill == Rgba::TRANSPARENT {
        format!(r#"fill="none" {}"#, stroke_attributes(outline))
    } else {
        format!("{} {}", fill_attributes(fill), stroke_attributes(outline))
    }
}

fn fill_attributes(fill: Rgba) -> String {
    let Rgba { rgb, opacity } = fill;
    format!(r#"fill="{rgb}" fill-opacity="{opacity:.2}""#)
}

fn stroke_attributes(stroke: Stroke) -> String {
    let Rgba { rgb, opacity } = stroke.colour;
    let width = stroke.width;
    format!(r#"stroke="{rgb}" stroke-width="{width:.2}" stroke-opacity="{opacity:.2}""#)
}
