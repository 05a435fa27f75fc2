//! The shapes that a part can have. Each lays out a sequence of rings, which `skin` then covers with
//! triangles.
//!
//! Lengths are in hundredths of a cell, and y points up. In every shape, `sides` is the number of points in a
//! ring.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};
use serde::Deserialize;

use super::curve::{Curve, spline};
use super::mesh::Triangle;
use super::skin::{Coat, Ring, skin};

/// A surface of revolution: a profile that is spun round the upright axis, as on a lathe.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Turned {
    /// The outline in side view, with x as the radius.
    profile: Curve,
    sides: usize,
    /// Spins the profile through only this many degrees. The profile must then be closed and convex.
    arc: Option<f32>,
    /// Draws the rim out into points.
    points: Option<RimPoints>,
}

/// The points into which the rim of a [`Turned`] shape is drawn out, as on a coronet or a ruff.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RimPoints {
    count: usize,
    /// The radius at which the surface begins to be pulled, and the radius from which it is pulled fully.
    between: [f32; 2],
    /// How far the tip of a point is pulled outwards and upwards.
    pull: [f32; 2],
}

impl Turned {
    pub(super) fn triangles(&self) -> Vec<Triangle> {
        // A corner of the profile ends one run and starts the next. So it gives two equal rings, and a sharp
        // edge.
        let profile = self.profile.smooth_runs().concat();
        let rings = match self.arc {
            None => self.rings_of_full_turn(&profile),
            Some(degrees) => self.rings_of_sector(&profile, degrees),
        };
        skin(&rings, Coat::Plain)
    }

    /// Returns one horizontal ring for each point of the profile.
    fn rings_of_full_turn(&self, profile: &[Vec2]) -> Vec<Ring> {
        profile.iter().map(|&point| ring(self.sides, |angle| self.spin(point, angle))).collect()
    }

    /// Returns copies of the profile itself as rings, fanned out evenly to both sides of +x.
    fn rings_of_sector(&self, profile: &[Vec2], degrees: f32) -> Vec<Ring> {
        let mut rings = Vec::new();
        for side in 0..=self.sides {
            let angle = degrees.to_radians() * (side as f32 / self.sides as f32 - 0.5);
            rings.push(profile.iter().map(|&point| self.spin(point, angle)).collect());
        }
        with_flat_ends(rings)
    }

    /// Returns where a point of the profile lies at this angle round the axis.
    fn spin(&self, point: Vec2, angle: f32) -> Vec3 {
        let pull = match &self.points {
            Some(rim_points) => rim_points.pull_at(point.x, angle),
            None => Vec2::ZERO,
        };
        revolve(point + pull, angle)
    }
}

impl RimPoints {
    /// Returns how far the surface moves outwards and upwards at this radius and angle.
    fn pull_at(&self, radius: f32, angle: f32) -> Vec2 {
        let [inner_radius, outer_radius] = self.between;
        let share_by_radius = ((radius - inner_radius) / (outer_radius - inner_radius)).clamp(0.0, 1.0);
        // This is 1 in a sharp peak at each tip, and falls to 0 in a round valley between two tips.
        let share_by_angle = 1.0 - (angle * self.count as f32 / 2.0).sin().abs();
        Vec2::from(self.pull) * share_by_radius * share_by_angle
    }
}

/// A body such as a horse's neck. It is drawn in side view as straight ribs, and each rib swells along z into
/// an oval.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Carved {
    /// Each rib has the x and y of its first end, the x and y of its second end, and half its thickness.
    ribs: Vec<[f32; 5]>,
    sides: usize,
    /// The number of rings from one rib to the next.
    steps: usize,
    /// The form of the cross-section, from 0 for an oval to nearly 1 for a rectangle.
    #[serde(default)]
    boxy: f32,
    /// How much thicker a rib is at its second end than in its middle, as a share of the thickness.
    #[serde(default)]
    wedge: f32,
    #[serde(default)]
    coat: Coat,
}

impl Carved {
    pub(super) fn triangles(&self) -> Vec<Triangle> {
        let cross_section = ring(self.sides, |angle| self.cross_section_point(angle));

        let mut rings = Vec::new();
        for [first_x, first_y, second_x, second_y, half_thickness] in spline(&self.ribs, self.steps) {
            let first_end = Vec2::new(first_x, first_y);
            let second_end = Vec2::new(second_x, second_y);
            let place_on_rib = |point: &Vec2| {
                let in_side_view = first_end.lerp(second_end, (point.x + 1.0) / 2.0);
                in_side_view.extend(point.y * half_thickness)
            };
            rings.push(cross_section.iter().map(place_on_rib).collect());
        }
        skin(&with_flat_ends(rings), self.coat)
    }

    /// Returns a point of the cross-section, which is a superellipse. Its x runs along the rib from -1 to 1.
    fn cross_section_point(&self, angle: f32) -> Vec2 {
        let direction = Vec2::from_angle(angle);
        let exponent = 2.0 / (1.0 - self.boxy);
        let norm = direction.abs().powf(exponent).element_sum().powf(1.0 / exponent);
        let point = direction / norm;
        Vec2::new(point.x, point.y * (1.0 + self.wedge * point.x))
    }
}

/// A round rod of changing thickness that follows a curve in space, such as a horn.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tube {
    /// The points that the rod passes through. Each has its x, y and z, and the rod's radius there.
    spine: Vec<[f32; 4]>,
    sides: usize,
    /// The number of rings from one point of the spine to the next.
    steps: usize,
    /// Makes the rod look like two strands that are wound round each other this many times.
    twist: Option<f32>,
}

impl Tube {
    pub(super) fn triangles(&self) -> Vec<Triangle> {
        /// The depth of the grooves between two twisted strands, as a share of the radius.
        const GROOVE_DEPTH: f32 = 0.2;

        let spine = spline(&self.spine, self.steps);
        let centres: Vec<Vec3> = spine.iter().map(|sample| Vec3::from_slice(sample)).collect();
        let last = spine.len() - 1;
        let groove_depth = if self.twist.is_some() { GROOVE_DEPTH } else { 0.0 };

        let mut orientation = Quat::IDENTITY;
        let mut rings = Vec::new();
        for (index, &[_, _, _, radius]) in spine.iter().enumerate() {
            // Turning the previous ring's orientation as little as possible keeps the surface from twisting.
            let heading = (centres[(index + 1).min(last)] - centres[index.saturating_sub(1)]).normalize();
            orientation = (Quat::from_rotation_arc(orientation * Vec3::Y, heading) * orientation).normalize();

            let twist_angle = self.twist.unwrap_or(0.0) * TAU * index as f32 / last as f32;
            rings.push(ring(self.sides, |angle| {
                let grooved_radius = radius * (1.0 + groove_depth * (2.0 * angle).cos());
                centres[index] + orientation * revolve(Vec2::X * grooved_radius, angle + twist_angle)
            }));
        }
        skin(&with_flat_ends(rings), Coat::Plain)
    }
}

/// A raised letter: pen strokes in the xy plane, with a depth along z, round ends and a bevel.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Raised {
    /// The centre lines of the strokes.
    strokes: Curve,
    width: f32,
    depth: f32,
}

/// A point on the centre line of a stroke, with the direction from there to the stroke's outline.
struct OutlinePoint {
    centre: Vec2,
    outwards: Vec2,
}

/// One ring of a stroke: its outline, at some distance from the centre line and at some depth.
#[derive(Clone, Copy)]
struct Contour {
    distance: f32,
    z: f32,
}

impl Raised {
    pub(super) fn triangles(&self) -> Vec<Triangle> {
        let contours = self.contours();
        let mut triangles = Vec::new();
        for centre_line in self.strokes.smooth_runs() {
            let outline = stroke_outline(&centre_line);
            let ring_at = |contour: &Contour| {
                let place = |point: &OutlinePoint| {
                    (point.centre + point.outwards * contour.distance).extend(contour.z)
                };
                outline.iter().map(place).collect()
            };
            let rings: Vec<Ring> = contours.iter().map(ring_at).collect();
            triangles.extend(skin(&rings, Coat::Plain));
        }
        triangles
    }

    /// Returns the contours of every stroke, from the middle of its front face to the middle of its back.
    fn contours(&self) -> Vec<Contour> {
        /// The width of the bevel, as a share of half the stroke's width.
        const BEVEL_SHARE: f32 = 0.35;

        let half_width = self.width / 2.0;
        let half_depth = self.depth / 2.0;
        let bevel = half_width * BEVEL_SHARE;

        let middle_of_face = Contour { distance: 0.0, z: half_depth };
        let edge_of_face = Contour { distance: half_width - bevel, z: half_depth };
        let foot_of_bevel = Contour { distance: half_width, z: half_depth - bevel };
        // The edge of the face is given twice, which makes it sharp.
        let front = [middle_of_face, edge_of_face, edge_of_face, foot_of_bevel];

        let back = front.iter().rev().map(|contour| Contour { distance: contour.distance, z: -contour.z });
        front.into_iter().chain(back).collect()
    }
}

/// Returns the outline all round a stroke: out along its right side, and back along its left.
fn stroke_outline(centre_line: &[Vec2]) -> Vec<OutlinePoint> {
    let reversed: Vec<Vec2> = centre_line.iter().rev().copied().collect();
    let mut outline = right_side_and_end(centre_line);
    outline.extend(right_side_and_end(&reversed));
    outline
}

/// Returns the half of a stroke's outline that runs along its right side and round its far end.
fn right_side_and_end(centre_line: &[Vec2]) -> Vec<OutlinePoint> {
    /// The number of straight lines that make up a round end.
    const END_STEPS: usize = 4;

    let last = centre_line.len() - 1;
    let rightwards = |index: usize| {
        let heading = centre_line[(index + 1).min(last)] - centre_line[index.saturating_sub(1)];
        -heading.normalize().perp()
    };

    let mut points = Vec::new();
    for (index, &centre) in centre_line.iter().enumerate() {
        points.push(OutlinePoint { centre, outwards: rightwards(index) });
    }
    for step in 1..END_STEPS {
        let rotation = Vec2::from_angle(PI * step as f32 / END_STEPS as f32);
        points.push(OutlinePoint { centre: centre_line[last], outwards: rotation.rotate(rightwards(last)) });
    }
    points
}

/// Returns the triangles of a sphere round the origin.
pub(super) fn ball(radius: f32, sides: usize) -> Vec<Triangle> {
    let bands = sides.div_ceil(2);
    let mut rings = Vec::new();
    for band in 0..=bands {
        let latitude = PI * (band as f32 / bands as f32 - 0.5);
        let profile_point = Vec2::from_angle(latitude) * radius;
        rings.push(ring(sides, |angle| revolve(profile_point, angle)));
    }
    skin(&rings, Coat::Plain)
}

/// Calls `point_at` with `sides` evenly spaced angles of a full turn, and collects the points.
fn ring<T>(sides: usize, point_at: impl Fn(f32) -> T) -> Vec<T> {
    (0..sides).map(|side| point_at(TAU * side as f32 / sides as f32)).collect()
}

/// Turns a point of a profile, whose x is its radius and whose y is its height, round the upright axis.
fn revolve(point: Vec2, angle: f32) -> Vec3 {
    Vec3::new(point.x * angle.cos(), point.y, point.x * angle.sin())
}

/// Closes both ends of a sequence of rings with a flat face. Each end ring is repeated, to give the face a
/// sharp edge.
fn with_flat_ends(rings: Vec<Ring>) -> Vec<Ring> {
    let first = rings[0].clone();
    let last = rings[rings.len() - 1].clone();
    let centre_of_last = shrunk_to_centre(&last);

    let mut closed = vec![shrunk_to_centre(&first), first];
    closed.extend(rings);
    closed.push(last);
    closed.push(centre_of_last);
    closed
}

/// Returns a ring with as many points as `ring`, all of them at its centre.
fn shrunk_to_centre(ring: &[Vec3]) -> Ring {
    let centre = ring.iter().sum::<Vec3>() / ring.len() as f32;
    vec![centre; ring.len()]
}
