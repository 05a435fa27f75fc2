//! Draws the solid whose corners are a leaper's targets: their convex hull.
//!
//! The knight's is a truncated octahedron, of 6 squares and 8 hexagons. In the animation's first phase the
//! edges appear, and each further phase fills the faces of one shape.

use glam::{Vec2, Vec3};

use super::frame::{Frame, TextLine};
use super::geometry::{draw_outline, outer_polygon, sketch_position};
use super::leaps::{Leap, Leaper, SYMBOL_SIZE_PER_RADIUS, leap_targets, model_radius};
use crate::diagram::{Sketch, SketchPart};
use crate::explorer::{LatticePoint, hull_faces};
use crate::models::Rgb;
use crate::text::counted;

/// The opacity of a face, once it is filled.
const FACE_OPACITY: f32 = 0.72;

/// The opacity of an edge, once it has appeared.
const EDGE_OPACITY: f32 = 0.5;

/// The width of an edge, as a share of the model's radius.
const EDGE_WIDTH_PER_RADIUS: f32 = 0.007;

/// The radius of the ball on a target, as a share of the model's radius.
const BALL_SIZE_PER_RADIUS: f32 = 0.026;

/// The off-white colour of the ball on a target.
const BALL_COLOUR: Rgb = Rgb::hex(0xf4f4f0);

/// The difference in length, in cells, below which two sides of a face count as equal.
const SIDE_TOLERANCE: f32 = 0.01;

/// A shape that the faces of a solid can have.
#[derive(Clone, Copy)]
struct FaceShape {
    sides: usize,
    name: &'static str,
    colour: Rgb,
}

/// The shapes of the faces that are filled and counted, in the order in which they appear.
const FACE_SHAPES: [FaceShape; 4] = [
    FaceShape { sides: 3, name: "triangle", colour: Rgb::hex(0xf06ba6) },
    FaceShape { sides: 4, name: "rectangle", colour: Rgb::hex(0xf0b21e) },
    FaceShape { sides: 6, name: "hexagon", colour: Rgb::hex(0x3fa9f0) },
    FaceShape { sides: 8, name: "octagon", colour: Rgb::hex(0x3ec79a) },
];

/// All the faces of a solid that have one shape.
struct FaceGroup<'a> {
    shape: FaceShape,
    /// The corners of each face, in order round it.
    faces: Vec<&'a [Vec3]>,
}

/// Draws the solid of a piece with these leaps, names it if it has a name, and counts its faces.
pub(super) fn draw_solid(leaps: &[Leap], frame: Frame) -> Sketch {
    let leaper = Leaper::with_exactly(leaps);
    let radius = model_radius(leaps);
    let targets: Vec<LatticePoint> = leaps.iter().flat_map(|&leap| leap_targets(leap)).collect();
    let faces = face_polygons(&targets);
    let groups = group_by_shape(&faces);

    let mut lines = vec![frame.plain_line(leaper.title)];
    if let Some(name) = solid_name(&faces) {
        lines.push(frame.plain_line(name));
    }
    for group in &groups {
        lines.push(TextLine { text: group.describe(), colour: group.shape.colour });
    }

    let mut model = SketchPart::rotating(Vec2::ZERO);
    model.is_solid = true;
    let phase_count = 1 + groups.len();
    for (index, group) in groups.iter().enumerate() {
        let opacity = FACE_OPACITY * frame.phase_progress(1 + index, phase_count);
        for &face in &group.faces {
            model.add_face(face, group.shape.colour, opacity);
        }
    }

    let edge_opacity = EDGE_OPACITY * frame.phase_progress(0, phase_count);
    for face in &faces {
        draw_outline(&mut model, face, EDGE_WIDTH_PER_RADIUS * radius, frame.foreground(), edge_opacity);
    }
    for &target in &targets {
        model.add_ball(sketch_position(target), BALL_SIZE_PER_RADIUS * radius, BALL_COLOUR);
    }

    model.add_symbol(Vec3::ZERO, SYMBOL_SIZE_PER_RADIUS * radius, leaper.model);
    frame.model_beside_text(model, radius, lines)
}

/// Returns each face of the convex hull of the targets, as its corners in order round it.
fn face_polygons(targets: &[LatticePoint]) -> Vec<Vec<Vec3>> {
    let mut polygons = Vec::new();
    for face in hull_faces(targets) {
        let points: Vec<LatticePoint> = face.point_indices.iter().map(|&index| targets[index]).collect();
        polygons.push(outer_polygon(&points));
    }
    polygons
}

/// Returns a group for each of the [`FACE_SHAPES`] that some of these faces have.
fn group_by_shape(all_faces: &[Vec<Vec3>]) -> Vec<FaceGroup<'_>> {
    let mut groups = Vec::new();
    for shape in FACE_SHAPES {
        let faces: Vec<&[Vec3]> =
            all_faces.iter().map(Vec::as_slice).filter(|face| face.len() == shape.sides).collect();
        if !faces.is_empty() {
            groups.push(FaceGroup { shape, faces });
        }
    }
    groups
}

/// Returns the name of the solid with these faces, or `None` if it is not one of the well-known solids.
fn solid_name(faces: &[Vec<Vec3>]) -> Option<&'static str> {
    let count_with_sides = |sides: usize| faces.iter().filter(|face| face.len() == sides).count();
    let triangles = count_with_sides(3);
    let rectangles = count_with_sides(4);
    let hexagons = count_with_sides(6);
    let octagons = count_with_sides(8);

    match (triangles, rectangles, hexagons, octagons) {
        (8, 0, 0, 0) => Some("octahedron"),
        (0, 6, 0, 0) => Some("cube"),
        (8, 6, 0, 0) => Some("cuboctahedron"),
        (0, 6, 8, 0) => Some("truncated octahedron"),
        (8, 18, 0, 0) => Some("rhombicuboctahedron"),
        (8, 0, 0, 6) => Some("truncated cube"),
        (0, 12, 8, 6) => Some("truncated cuboctahedron"),
        _ => None,
    }
}

impl FaceGroup<'_> {
    /// Returns a line such as "8 hexagons". Rectangles are called squares if all of them are.
    fn describe(&self) -> String {
        let are_all_squares = self.faces.iter().all(|face| is_square(face));
        let noun = if are_all_squares { "square" } else { self.shape.name };
        counted(self.faces.len(), noun)
    }
}

/// Returns whether a face has four corners, and two sides of equal length that meet at one of them.
fn is_square(face: &[Vec3]) -> bool {
    let &[a, b, c, _] = face else {
        return false;
    };
    (a.distance(b) - b.distance(c)).abs() < SIDE_TOLERANCE
}
