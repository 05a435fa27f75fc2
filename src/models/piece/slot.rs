//! Saws a slot into a convex solid, as into a bishop's mitre.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::skin::{Triangle, Vertex};

/// A slot right through along z. Its walls take the colour that the solid has not.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Cleft {
    /// The middle of the slot's floor.
    floor: [f32; 2],
    /// The direction in which it opens, in degrees from +x towards +y.
    towards: f32,
    width: f32,
}

impl Cleft {
    pub(super) fn cut(&self, solid: &[Triangle]) -> Vec<Triangle> {
        let floor = Vec2::from(self.floor).extend(0.0);
        let opening = Vec2::from_angle(self.towards.to_radians()).extend(0.0);
        let (mut facets, rim) = clip(solid, floor, opening);
        let (upper, _) = clip(solid, floor, -opening);
        let accent = !solid[0].accent;
        let mut bed = lid(&rim, accent);
        for side in [opening.cross(Vec3::Z), Vec3::Z.cross(opening)] {
            let wall = floor + side * self.width / 2.0;
            let (lip, mut edges) = clip(&upper, wall, -side);
            let (narrowed, foot) = clip(&bed, wall, side);
            edges.extend(foot);
            facets.extend(lip);
            facets.extend(lid(&edges, accent));
            bed = narrowed;
        }
        facets.extend(bed);
        facets
    }
}

/// What lies behind a plane, and the edges that the cut leaves open.
fn clip(facets: &[Triangle], origin: Vec3, normal: Vec3) -> (Vec<Triangle>, Vec<[Vec3; 2]>) {
    let height = |corner: Vertex| (corner.position - origin).dot(normal);
    let (mut kept, mut edges) = (Vec::new(), Vec::new());
    for facet in facets {
        let mut polygon = Vec::new();
        let (mut entry, mut exit) = (None, None);
        for index in 0..3 {
            let (from, to) = (facet.corners[index], facet.corners[(index + 1) % 3]);
            let inside = height(from) < 0.0;
            if inside {
                polygon.push(from);
            }
            if inside != (height(to) < 0.0) {
                let t = height(from) / (height(from) - height(to));
                let position = from.position.lerp(to.position, t);
                let normal = from.normal.lerp(to.normal, t).normalize();
                polygon.push(Vertex { position, normal });
                *(if inside { &mut exit } else { &mut entry }) = Some(position);
            }
        }
        edges.extend(entry.zip(exit).map(<[Vec3; 2]>::from));
        kept.extend((2..polygon.len()).map(|index| Triangle {
            corners: [polygon[0], polygon[index - 1], polygon[index]],
            accent: facet.accent,
        }));
    }
    (kept, edges)
}

/// Closes a flat, convex opening.
fn lid(edges: &[[Vec3; 2]], accent: bool) -> Vec<Triangle> {
    let centre = edges.iter().flatten().sum::<Vec3>() / (2 * edges.len()) as f32;
    let wedge = |&[from, to]: &[Vec3; 2]| Triangle::flat([centre, from, to], accent);
    edges.iter().map(wedge).collect()
}
