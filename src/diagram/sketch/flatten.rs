//! Projects a [`Sketch`] into flat shapes.
//!
//! Each part is seen in perspective about its own origin, and its elements are sorted from the back to the
//! front (the painter's algorithm).

use glam::{Quat, Vec2, Vec3};

use super::{Element, Sketch, SketchPart};
use crate::diagram::shape::{Rgba, Shape, Stroke};
use crate::layout::Orbit;
use crate::models::{Rgb, SymbolColours};
use crate::rules::Player;

/// The distance from the eye to the origin of each part, in cells.
const EYE_DISTANCE: f32 = 22.0;
/// The direction towards the light, which is above the eye and to its left.
const TOWARDS_LIGHT: Vec3 = Vec3::new(-0.48, 0.6, 0.64);

impl Sketch {
    /// Returns the sketch as seen from `orbit`, fitted into the rectangle from the origin to `area`.
    pub(crate) fn flatten(&self, orbit: Orbit, area: Vec2) -> Vec<Shape> {
        let cell_width = (area / self.size).min_element();

        let mut shapes = Vec::new();
        for part in &self.parts {
            let rotation = if part.rotates { orbit.rotation().inverse() } else { Quat::IDENTITY };
            let projector = PartProjector { part, rotation, cell_width, area_centre: area / 2.0 };

            let mut elements: Vec<&Element> = part.elements.iter().collect();
            elements.sort_by(|a, b| projector.nearness(a).total_cmp(&projector.nearness(b)));
            for element in elements {
                projector.add_shapes(element, &mut shapes);
            }
        }
        shapes
    }
}

/// Projects the elements of one part.
struct PartProjector<'a> {
    part: &'a SketchPart,
    /// Turns the part's coordinates into the viewer's, in which z points at the eye.
    rotation: Quat,
    /// The flat length of one cell, at the depth of the part's origin.
    cell_width: f32,
    /// The flat position of the middle of the sketch.
    area_centre: Vec2,
}

impl PartProjector<'_> {
    /// Adds the flat shapes of one element to `shapes`.
    fn add_shapes(&self, element: &Element, shapes: &mut Vec<Shape>) {
        match *element {
            Element::Face { ref corners, colour, opacity } => {
                if let Some(colour) = self.visible_colour(corners, colour) {
                    let corners = corners.iter().map(|&corner| self.project(corner)).collect();
                    shapes.push(Shape::Face { corners, fill: Rgba::new(colour, opacity) });
                }
            }
            Element::Line { ends: [from, to], width, colour, opacity } => shapes.push(Shape::Segment {
                ends: [self.project(from), self.project(to)],
                stroke: Stroke::new(width * self.magnification(to), Rgba::new(colour, opacity)),
            }),
            Element::Arrow { ends: [from, to], width, colour } => {
                let stroke = Stroke::new(width * self.magnification(to), Rgba::opaque(colour));
                shapes.extend(arrow_shapes(self.project(from), self.project(to), stroke));
            }
            Element::Ball { centre, radius, colour } => shapes.push(Shape::Ball {
                centre: self.project(centre),
                radius: radius * self.magnification(centre),
                colour,
            }),
            Element::Text { centre, size, ref text, colour } => shapes.push(Shape::BoldText {
                centre: self.project(centre),
                size: size * self.cell_width,
                text: text.clone(),
                colour,
            }),
            Element::Symbol { centre, size, ref model } => shapes.push(Shape::Symbol {
                centre: self.project(centre),
                size: size * self.cell_width,
                model: model.clone(),
                owner: Player::White,
                colours: SymbolColours::default_for(Player::White),
                opacity: 1.0,
            }),
        }
    }

    /// Returns the colour in which a face is seen, or `None` if it is on the far side of a solid.
    fn visible_colour(&self, corners: &[Vec3], colour: Rgb) -> Option<Rgb> {
        if !self.part.is_solid {
            return Some(colour);
        }

        // A solid encloses its origin, so the direction of a face's centre serves as the face's normal.
        let centre = self.face_centre(corners);
        let towards_eye = Vec3::Z * EYE_DISTANCE - centre;
        if centre.dot(towards_eye) < 0.0 {
            return None;
        }
        let light = centre.normalize().dot(TOWARDS_LIGHT);
        Some(colour.mix(Rgb::BLACK, 0.3 * (1.0 - light)))
    }

    /// Returns the key by which elements are sorted: nearer ones have larger keys, and are drawn later.
    ///
    /// Each kind gets a small lead over the kinds before it, so that a line shows on the face that it bounds,
    /// and a ball or a symbol covers the lines that end in it. Text covers everything.
    fn nearness(&self, element: &Element) -> f32 {
        let towards_eye = |point: Vec3| (self.rotation * point).z;
        match *element {
            Element::Face { ref corners, .. } => self.face_centre(corners).z,
            Element::Line { ends: [from, to], .. } | Element::Arrow { ends: [from, to], .. } => {
                towards_eye(from.midpoint(to)) + 0.01
            }
            Element::Ball { centre, radius, .. } => towards_eye(centre) + 0.5 + radius,
            Element::Symbol { centre, .. } => towards_eye(centre) + 0.8,
            Element::Text { .. } => f32::MAX,
        }
    }

    /// Returns the mean of a face's corners, in the viewer's coordinates.
    fn face_centre(&self, corners: &[Vec3]) -> Vec3 {
        let sum: Vec3 = corners.iter().sum();
        self.rotation * sum / corners.len() as f32
    }

    /// Returns the flat length of one cell at a point. It grows as the point nears the eye.
    fn magnification(&self, point: Vec3) -> f32 {
        let distance_from_eye = EYE_DISTANCE - (self.rotation * point).z;
        EYE_DISTANCE / distance_from_eye * self.cell_width
    }

    /// Returns the flat position of a point.
    fn project(&self, point: Vec3) -> Vec2 {
        /// A sketch's y axis points up, and a shape's points down.
        const FLIP_Y: Vec2 = Vec2::new(1.0, -1.0);

        let from_part_origin = (self.rotation * point).truncate() * self.magnification(point);
        let from_sketch_centre = from_part_origin + self.part.position * self.cell_width;
        self.area_centre + from_sketch_centre * FLIP_Y
    }
}

/// Returns the shaft and the head of a flat arrow. The head is four times as long as the shaft is wide.
fn arrow_shapes(tail: Vec2, tip: Vec2, stroke: Stroke) -> [Shape; 2] {
    let neck_to_tip = (tip - tail).clamp_length_max(4.0 * stroke.width);
    let neck = tip - neck_to_tip;
    let half_head = neck_to_tip.perp() * 0.45;
    [
        Shape::Segment { ends: [tail, neck], stroke },
        Shape::Face { corners: vec![tip, neck + half_head, neck - half_head], fill: stroke.colour },
    ]
}
