//! Puts shapes in their places to make up a piece.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3};
use serde::Deserialize;

use super::catalogue;
use super::shapes::{Carved, Raised, Tube, Turned, ball};
use super::skin::Triangle;
use super::slot::Cleft;

/// A shape and what is done to it, in the order of the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    shape: PartShape,
    #[serde(default)]
    accent: bool,
    cleft: Option<Cleft>,
    scale: Option<[f32; 3]>,
    /// Degrees about z, then x, then y, written as (x, y, z).
    #[serde(default)]
    turn: [f32; 3],
    #[serde(default)]
    at: [f32; 3],
    /// Repeats the part on the piece's other cheek.
    #[serde(default)]
    paired: bool,
    /// Repeats the part this many times round the upright axis.
    around: Option<usize>,
}

#[derive(Deserialize)]
enum PartShape {
    Turned(Turned),
    Carved(Carved),
    Tube(Tube),
    Raised(Raised),
    Ball { radius: f32, sides: usize },
    Group(Vec<Part>),
    Shared(String),
}

pub(super) fn assemble(parts: &[Part]) -> Vec<Triangle> {
    parts.iter().flat_map(Part::facets).collect()
}

impl Part {
    fn facets(&self) -> Vec<Triangle> {
        let mut facets = match &self.shape {
            PartShape::Turned(shape) => shape.facets(),
            PartShape::Carved(shape) => shape.facets(),
            PartShape::Tube(shape) => shape.facets(),
            PartShape::Raised(shape) => shape.facets(),
            PartShape::Ball { radius, sides } => ball(*radius, *sides),
            PartShape::Group(parts) => assemble(parts),
            PartShape::Shared(name) => assemble(catalogue::shared_parts(name)),
        };
        for facet in &mut facets {
            facet.accent |= self.accent;
        }
        if let Some(cleft) = &self.cleft {
            facets = cleft.cut(&facets);
        }
        self.placements().into_iter().flat_map(|placement| moved(&facets, placement)).collect()
    }

    fn placements(&self) -> Vec<Affine3A> {
        let [x, y, z] = self.turn.map(f32::to_radians);
        let first = Affine3A::from_scale_rotation_translation(
            self.scale.map_or(Vec3::ONE, Vec3::from),
            Quat::from_euler(EulerRot::YXZ, y, x, z),
            self.at.into(),
        );
        let twin = Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0)) * first;
        let count = self.around.unwrap_or(1);
        std::iter::once(first)
            .chain(self.paired.then_some(twin))
            .flat_map(|placement| {
                (0..count)
                    .map(move |step| Affine3A::from_rotation_y(TAU * step as f32 / count as f32) * placement)
            })
            .collect()
    }
}

fn moved(facets: &[Triangle], placement: Affine3A) -> impl Iterator<Item = Triangle> {
    let for_normals = placement.matrix3.inverse().transpose();
    let mirrors = placement.matrix3.determinant() < 0.0;
    facets.iter().copied().map(move |mut facet| {
        for corner in &mut facet.corners {
            corner.position = placement.transform_point3(corner.position);
            corner.normal = (for_normals * corner.normal).normalize_or_zero();
        }
        if mirrors {
            facet.corners.swap(1, 2);
        }
        facet
    })
}
