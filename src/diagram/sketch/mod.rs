//! A small drawing in space, made of faces, lines, balls and words. The illustrations are drawn this way.
//!
//! This file builds a [`Sketch`], and `flatten` projects it into flat shapes for the window or for print. All
//! lengths in a sketch are in cells, and y points up.

mod flatten;

use glam::{Vec2, Vec3};

use crate::layout::Orbit;
use crate::models::{PieceModel, Rgb};

/// A drawing in space that can be looked at from any direction.
pub(crate) struct Sketch {
    /// The width and height that hold the whole sketch, however it is turned.
    pub size: Vec2,
    /// The parts, of which later ones are drawn over earlier ones.
    pub parts: Vec<SketchPart>,
}

impl Sketch {
    /// The usual direction to look from. From here no two faces, edges or corners of a cube line up.
    pub(crate) const DEFAULT_ORBIT: Orbit = Orbit { yaw: -0.44, pitch: 0.3 };
}

/// A group of elements that turn together about their own origin.
pub(crate) struct SketchPart {
    /// The position of the part's origin, measured from the middle of the sketch.
    pub position: Vec2,
    /// Whether the part turns when the viewer turns the sketch. Words and charts stay fixed.
    pub rotates: bool,
    /// Whether the part's faces enclose its origin. If so, the far faces are left out and the near
    /// ones are lit.
    pub is_solid: bool,
    pub elements: Vec<Element>,
}

/// One item of a sketch. Its coordinates are measured from its part's origin.
#[derive(Clone, Debug)]
pub(crate) enum Element {
    /// A flat, convex polygon.
    Face { corners: Vec<Vec3>, colour: Rgb, opacity: f32 },
    /// A straight line.
    Line { ends: [Vec3; 2], width: f32, colour: Rgb, opacity: f32 },
    /// An opaque line with an arrowhead at its second end.
    Arrow { ends: [Vec3; 2], width: f32, colour: Rgb },
    /// A sphere.
    Ball { centre: Vec3, radius: f32, colour: Rgb },
    /// One line of text, which always faces the viewer and has the same size at any depth.
    Text { centre: Vec3, size: f32, text: String, colour: Rgb },
    /// A white piece's symbol, which always faces the viewer and has the same size at any depth.
    Symbol { centre: Vec3, size: f32, model: PieceModel },
}

impl SketchPart {
    /// Returns an empty part that turns with the sketch, about this position.
    pub(crate) fn rotating(position: Vec2) -> SketchPart {
        SketchPart { position, rotates: true, is_solid: false, elements: Vec::new() }
    }

    /// Returns an empty part that never turns, with its origin in the middle of the sketch.
    pub(crate) fn fixed() -> SketchPart {
        SketchPart { position: Vec2::ZERO, rotates: false, is_solid: false, elements: Vec::new() }
    }

    /// Adds a flat, convex polygon.
    pub(crate) fn add_face(&mut self, corners: impl Into<Vec<Vec3>>, colour: Rgb, opacity: f32) {
        self.elements.push(Element::Face { corners: corners.into(), colour, opacity });
    }

    /// Adds a straight line.
    pub(crate) fn add_line(&mut self, ends: [Vec3; 2], width: f32, colour: Rgb, opacity: f32) {
        self.elements.push(Element::Line { ends, width, colour, opacity });
    }

    /// Adds an arrow from the first end to the second.
    pub(crate) fn add_arrow(&mut self, ends: [Vec3; 2], width: f32, colour: Rgb) {
        self.elements.push(Element::Arrow { ends, width, colour });
    }

    /// Adds a sphere, unless its radius is 0, as it is before an animation has let it grow.
    pub(crate) fn add_ball(&mut self, centre: Vec3, radius: f32, colour: Rgb) {
        if radius > 0.0 {
            self.elements.push(Element::Ball { centre, radius, colour });
        }
    }

    /// Adds one line of text. `size` is the font size.
    pub(crate) fn add_text(&mut self, centre: Vec3, size: f32, text: impl ToString, colour: Rgb) {
        self.elements.push(Element::Text { centre, size, text: text.to_string(), colour });
    }

    /// Adds the symbol of a white piece.
    pub(crate) fn add_symbol(&mut self, centre: Vec3, size: f32, model: PieceModel) {
        self.elements.push(Element::Symbol { centre, size, model });
    }

    /// Adds a glass cube whose faces have this opacity and whose edges are stronger, unless its side is 0.
    pub(crate) fn add_cube(&mut self, centre: Vec3, side: f32, colour: Rgb, opacity: f32) {
        if side <= 0.0 {
            return;
        }
        let edge_width = 0.022 * side.sqrt();
        let edge_opacity = (opacity * 4.0).min(0.9);

        for face in cube_faces() {
            // The top is fully lit, the front and back are half lit, and the other faces are unlit.
            let [normal, ..] = face;
            let light = normal.y.max(normal.z.abs() * 0.5);
            let face_colour = colour.mix(Rgb::BLACK, 0.25 * (1.0 - light));

            let corners = cube_face_corners(face).map(|corner| centre + corner * side / 2.0);
            self.add_face(corners, face_colour, opacity);

            // Each edge belongs to two faces, so each face draws only two of its four.
            self.add_line([corners[0], corners[1]], edge_width, colour, edge_opacity);
            self.add_line([corners[2], corners[3]], edge_width, colour, edge_opacity);
        }
    }
}

/// Returns the six faces of a cube. Each is given as its outward normal, followed by the two axes along it.
pub(crate) fn cube_faces() -> [[Vec3; 3]; 6] {
    [
        [Vec3::X, Vec3::Y, Vec3::Z],
        [Vec3::Y, Vec3::Z, Vec3::X],
        [Vec3::Z, Vec3::X, Vec3::Y],
        [-Vec3::X, Vec3::Y, Vec3::Z],
        [-Vec3::Y, Vec3::Z, Vec3::X],
        [-Vec3::Z, Vec3::X, Vec3::Y],
    ]
}

/// Returns the corners of one of the [`cube_faces`], in order round it, on the cube that runs from -1 to 1.
pub(crate) fn cube_face_corners(face: [Vec3; 3]) -> [Vec3; 4] {
    let [normal, u, v] = face;
    [normal + u + v, normal + u - v, normal - u - v, normal - u + v]
}
