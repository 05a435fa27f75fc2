//! Covers a sequence of rings with a smooth surface of triangles. This is also known as lofting.
//!
//! All rings have the same number of points, and each point is joined to the matching point of the next ring.
//! A ring that is given twice makes a sharp edge, and a ring that has shrunk to a single point closes the
//! end.

use glam::Vec3;
use serde::Deserialize;

use super::mesh::{NEGLIGIBLE, Triangle, Vertex, area_vector};

/// A closed loop of points round a shape.
pub(super) type Ring = Vec<Vec3>;

/// The pattern in which an animal's coat shows the accent colour.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) enum Coat {
    #[default]
    Plain,
    /// Every second band between two rings has the accent colour, as on a zebra.
    Striped,
    /// Small patches have the accent colour, as on a giraffe.
    Dappled,
}

/// Names one point of one ring.
#[derive(Clone, Copy)]
struct RingPoint {
    ring: usize,
    /// The index of the point within its ring.
    spoke: usize,
}

/// A triangle of the surface, by its three corners.
type Face = [RingPoint; 3];

/// Returns the triangles that cover the rings, facing outwards and with smooth normals.
pub(super) fn skin(rings: &[Ring], coat: Coat) -> Vec<Triangle> {
    let mut faces = faces_between(rings);
    faces.retain(|&face| area_vector(positions(rings, face)).length() > NEGLIGIBLE);

    // Finding the outside here means that a drawing may list its rings in either direction.
    if signed_volume(rings, &faces) < 0.0 {
        for face in &mut faces {
            face.swap(1, 2);
        }
    }

    let normals = vertex_normals(rings, &faces);
    let vertex = |RingPoint { ring, spoke }| Vertex {
        position: rings[ring][spoke],
        normal: normals[ring][spoke].normalize(),
    };
    faces
        .into_iter()
        .map(|face| Triangle { corners: face.map(vertex), accent: coat.has_accent_on(face) })
        .collect()
}

/// Returns two triangles for each four-sided gap between neighbouring rings.
fn faces_between(rings: &[Ring]) -> Vec<Face> {
    let spokes = rings[0].len();
    let mut faces = Vec::new();
    for ring in 0..rings.len() - 1 {
        for spoke in 0..spokes {
            let next_spoke = (spoke + 1) % spokes;
            let here = RingPoint { ring, spoke };
            let beside = RingPoint { ring, spoke: next_spoke };
            let above = RingPoint { ring: ring + 1, spoke };
            let diagonal = RingPoint { ring: ring + 1, spoke: next_spoke };
            faces.push([here, beside, diagonal]);
            faces.push([here, diagonal, above]);
        }
    }
    faces
}

fn positions(rings: &[Ring], face: Face) -> [Vec3; 3] {
    face.map(|point| rings[point.ring][point.spoke])
}

/// Returns a multiple of the volume that the faces enclose. It is negative if they face inwards.
fn signed_volume(rings: &[Ring], faces: &[Face]) -> f32 {
    let point_count = rings.len() * rings[0].len();
    let centre = rings.iter().flatten().sum::<Vec3>() / point_count as f32;

    let mut volume = 0.0;
    for &face in faces {
        let corners = positions(rings, face);
        volume += area_vector(corners).dot(corners[0] - centre);
    }
    volume
}

/// Returns a normal for each point of each ring, not yet normalised.
///
/// It is the sum of the normals of the faces that meet there, each weighted by the face's angle at that
/// point.
fn vertex_normals(rings: &[Ring], faces: &[Face]) -> Vec<Vec<Vec3>> {
    let mut normals = vec![vec![Vec3::ZERO; rings[0].len()]; rings.len()];
    for &face in faces {
        let corners = positions(rings, face);
        let face_normal = area_vector(corners).normalize();
        for (corner, point) in face.into_iter().enumerate() {
            let first_edge = corners[(corner + 1) % 3] - corners[corner];
            let second_edge = corners[(corner + 2) % 3] - corners[corner];
            normals[point.ring][point.spoke] += face_normal * first_edge.angle_between(second_edge);
        }
    }

    // The points of a ring that has shrunk to a pole are really one point, so they share one normal.
    for (ring, ring_normals) in rings.iter().zip(&mut normals) {
        let is_pole = ring.iter().all(|point| point.distance(ring[0]) < NEGLIGIBLE);
        if is_pole {
            let pole_normal = ring_normals.iter().sum();
            ring_normals.fill(pole_normal);
        }
    }
    normals
}

impl Coat {
    fn has_accent_on(self, face: Face) -> bool {
        match self {
            Coat::Plain => false,
            Coat::Striped => face[0].ring % 2 == 1,
            // The six faces round a chosen point make one patch.
            Coat::Dappled => face.into_iter().any(is_centre_of_patch),
        }
    }
}

/// Returns whether a patch of a dappled coat is centred on this point.
fn is_centre_of_patch(point: RingPoint) -> bool {
    const RINGS_PER_ROW: usize = 3;
    const SPOKES_PER_PATCH: usize = 4;

    // Every second row of patches is shifted by half their spacing.
    let row = point.ring / RINGS_PER_ROW;
    let shift = (row % 2) * (SPOKES_PER_PATCH / 2);
    point.ring % RINGS_PER_ROW == 1 && point.spoke % SPOKES_PER_PATCH == shift
}
