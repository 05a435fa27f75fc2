//! Puts a piece together from its parts. A part is a shape that is coloured, cut, moved into place and
//! repeated.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3};
use serde::Deserialize;

use super::catalogue;
use super::mesh::Triangle;
use super::shapes::{Carved, Raised, Tube, Turned, ball};
use super::slot::Slot;

/// One part of a piece, as its file describes it. The options are applied in the order of the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Part {
    shape: PartShape,
    /// Whether the part has the army's accent colour instead of its main colour.
    #[serde(default)]
    accent: bool,
    /// A slot to cut into the shape.
    cleft: Option<Slot>,
    /// The factors by which the part is stretched along x, y and z.
    scale: Option<[f32; 3]>,
    /// The angles about x, y and z, in degrees. The part turns about z first, then x, and then y.
    #[serde(default)]
    turn: [f32; 3],
    /// The position of the part's origin.
    #[serde(default)]
    at: [f32; 3],
    /// Whether a mirror image is added on the other side of z = 0, as for eyes and ears.
    #[serde(default)]
    paired: bool,
    /// How many copies are spaced evenly round the upright axis.
    around: Option<usize>,
}

/// The shape of a part.
#[derive(Deserialize)]
enum PartShape {
    Turned(Turned),
    Carved(Carved),
    Tube(Tube),
    Raised(Raised),
    Ball {
        radius: f32,
        sides: usize,
    },
    /// Several parts that are moved as one.
    Group(Vec<Part>),
    /// The parts that have this name in `shared/common.ron`.
    Shared(String),
}

/// Returns the triangles of all these parts.
pub(super) fn assemble(parts: &[Part]) -> Vec<Triangle> {
    parts.iter().flat_map(Part::triangles).collect()
}

impl PartShape {
    fn triangles(&self) -> Vec<Triangle> {
        match self {
            PartShape::Turned(shape) => shape.triangles(),
            PartShape::Carved(shape) => shape.triangles(),
            PartShape::Tube(shape) => shape.triangles(),
            PartShape::Raised(shape) => shape.triangles(),
            PartShape::Ball { radius, sides } => ball(*radius, *sides),
            PartShape::Group(parts) => assemble(parts),
            PartShape::Shared(name) => assemble(catalogue::shared_parts(name)),
        }
    }
}

impl Part {
    /// Returns the triangles of every copy of this part, in their places on the piece.
    fn triangles(&self) -> Vec<Triangle> {
        let mut triangles = self.shape.triangles();
        if self.accent {
            for triangle in &mut triangles {
                triangle.accent = true;
            }
        }
        if let Some(slot) = &self.cleft {
            triangles = slot.cut_into(&triangles);
        }

        let mut placed = Vec::new();
        for transform in self.transforms() {
            placed.extend(transformed(&triangles, transform));
        }
        placed
    }

    /// Returns the transform of each copy of the part.
    fn transforms(&self) -> Vec<Affine3A> {
        let [about_x, about_y, about_z] = self.turn.map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::YXZ, about_y, about_x, about_z);
        let scale = self.scale.map_or(Vec3::ONE, Vec3::from);
        let original = Affine3A::from_scale_rotation_translation(scale, rotation, self.at.into());

        let mut both_sides = vec![original];
        if self.paired {
            let mirror = Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0));
            both_sides.push(mirror * original);
        }

        let copies = self.around.unwrap_or(1);
        let mut transforms = Vec::new();
        for side in both_sides {
            for copy in 0..copies {
                let angle = TAU * copy as f32 / copies as f32;
                transforms.push(Affine3A::from_rotation_y(angle) * side);
            }
        }
        transforms
    }
}

/// Returns copies of the triangles with `transform` applied.
fn transformed(triangles: &[Triangle], transform: Affine3A) -> Vec<Triangle> {
    // The inverse transpose keeps a normal at right angles to its surface under uneven scaling.
    let normal_matrix = transform.matrix3.inverse().transpose();
    let is_mirrored = transform.matrix3.determinant() < 0.0;

    let mut copies = triangles.to_vec();
    for triangle in &mut copies {
        for corner in &mut triangle.corners {
            corner.position = transform.transform_point3(corner.position);
            corner.normal = (normal_matrix * corner.normal).normalize_or_zero();
        }
        // Mirroring reverses the winding order, which would turn the triangle inside out.
        if is_mirrored {
            triangle.corners.swap(1, 2);
        }
    }
    copies
}
