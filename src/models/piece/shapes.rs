//! The ways a part is shaped. Each lays out a stack of rings and skins it.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};
use serde::Deserialize;

use super::curve::{Curve, spline};
use super::skin::{Coat, Triangle, skin};

/// A profile (x is the radius) spun about the upright axis, as on a lathe.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Turned {
    profile: Curve,
    sides: usize,
    /// Spins a closed, convex profile through only this many degrees.
    arc: Option<f32>,
    points: Option<PointRows>,
}

/// Draws a turned rim out into the points of a coronet or a ruff.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PointRows {
    count: usize,
    /// The radius at which the pull begins and the one at which it is full.
    between: [f32; 2],
    /// How far a tip moves outwards and upwards.
    pull: [f32; 2],
}

impl PointRows {
    fn offset(&self, radius: f32, angle: f32) -> Vec2 {
        let [inner, outer] = self.between;
        let reach = ((radius - inner) / (outer - inner)).clamp(0.0, 1.0);
        let scallop = 1.0 - (angle * self.count as f32 / 2.0).sin().abs();
        Vec2::from(self.pull) * reach * scallop
    }
}

impl Turned {
    pub(super) fn facets(&self) -> Vec<Triangle> {
        // Neighbouring runs both hold their common corner, which keeps it crisp.
        let profile = self.profile.smooth_runs().concat();
        let spin = |point: Vec2, angle: f32| {
            let pull = self.points.as_ref().map(|p| p.offset(point.x, angle));
            lathe(point + pull.unwrap_or_default(), angle)
        };
        let rings: Vec<Vec<Vec3>> = match self.arc {
            None => profile.iter().map(|&point| ring(self.sides, |angle| spin(point, angle))).collect(),
            Some(arc) => capped(
                (0..=self.sides)
                    .map(|side| arc.to_radians() * (side as f32 / self.sides as f32 - 0.5))
                    .map(|angle| profile.iter().map(|&point| spin(point, angle)).collect())
                    .collect(),
            ),
        };
        skin(&rings, Coat::Plain)
    }
}

/// A body drawn in side view as ribs, each swelling into an oval across z.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Carved {
    /// The x and y of one end, those of the other, and half the thickness.
    ribs: Vec<[f32; 5]>,
    sides: usize,
    steps: usize,
    /// From 0 for an oval section towards 1 for a square one.
    #[serde(default)]
    boxy: f32,
    /// How much thicker the ribs are at their second end than in the middle.
    #[serde(default)]
    wedge: f32,
    #[serde(default)]
    coat: Coat,
}

impl Carved {
    pub(super) fn facets(&self) -> Vec<Triangle> {
        let section = ring(self.sides, |angle| {
            let round = Vec2::from_angle(angle);
            let power = 2.0 / (1.0 - self.boxy);
            let oval = round / round.abs().powf(power).element_sum().powf(1.0 / power);
            Vec2::new(oval.x, oval.y * (1.0 + self.wedge * oval.x))
        });
        let rings = spline(&self.ribs, self.steps).into_iter().map(|[x0, y0, x1, y1, thickness]| {
            let along = |t: f32| Vec2::new(x0, y0).lerp(Vec2::new(x1, y1), (t + 1.0) / 2.0);
            let place = |point: &Vec2| along(point.x).extend(point.y * thickness);
            section.iter().map(place).collect()
        });
        skin(&capped(rings.collect()), self.coat)
    }
}

/// A round rod of changing girth along a curve in space.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tube {
    /// Points as x, y, z and radius.
    spine: Vec<[f32; 4]>,
    sides: usize,
    steps: usize,
    /// Makes it two strands wound this many times about each other.
    twist: Option<f32>,
}

impl Tube {
    pub(super) fn facets(&self) -> Vec<Triangle> {
        let spine = spline(&self.spine, self.steps);
        let last = spine.len() - 1;
        let centre = |index: usize| Vec3::from_slice(&spine[index.min(last)]);
        let mut frame = Quat::IDENTITY;
        let rings = (0..=last).map(|index| {
            // Turning the previous frame the least possible keeps the skin from wringing.
            let heading = (centre(index + 1) - centre(index.saturating_sub(1))).normalize();
            frame = (Quat::from_rotation_arc(frame * Vec3::Y, heading) * frame).normalize();
            let wound = self.twist.unwrap_or(0.0) * TAU * index as f32 / last as f32;
            let groove = self.twist.map_or(0.0, |_| 0.2);
            ring(self.sides, |angle| {
                let radius = spine[index][3] * (1.0 + groove * (2.0 * angle).cos());
                centre(index) + frame * lathe(Vec2::X * radius, angle + wound)
            })
        });
        skin(&capped(rings.collect()), Coat::Plain)
    }
}

/// Pen strokes in the xy plane, given depth, round ends and a bevel.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Raised {
    strokes: Curve,
    width: f32,
    depth: f32,
}

impl Raised {
    pub(super) fn facets(&self) -> Vec<Triangle> {
        let (edge, face) = (self.width / 2.0, self.depth / 2.0);
        let bevel = edge * 0.35;
        let front = [(0.0, face), (edge - bevel, face), (edge - bevel, face), (edge, face - bevel)];
        let back = front.iter().rev().map(|&(offset, z)| (offset, -z));
        let section: Vec<(f32, f32)> = front.iter().copied().chain(back).collect();
        let stroke = |run: Vec<Vec2>| {
            let returning: Vec<Vec2> = run.iter().rev().copied().collect();
            let outline = [flank(&run), flank(&returning)].concat();
            let contour = |&(offset, z): &(f32, f32)| {
                let place = |&(point, out): &(Vec2, Vec2)| (point + out * offset).extend(z);
                outline.iter().map(place).collect()
            };
            let rings: Vec<Vec<Vec3>> = section.iter().map(contour).collect();
            skin(&rings, Coat::Plain)
        };
        let runs = self.strokes.smooth_runs();
        runs.into_iter().flat_map(stroke).collect()
    }
}

/// Points and outward directions along a stroke's right side and round its end.
fn flank(run: &[Vec2]) -> Vec<(Vec2, Vec2)> {
    const END_STEPS: usize = 4;
    let last = run.len() - 1;
    let right = |index: usize| {
        let heading = run[(index + 1).min(last)] - run[index.saturating_sub(1)];
        -heading.normalize().perp()
    };
    let end = (1..END_STEPS).map(|step| Vec2::from_angle(PI * step as f32 / END_STEPS as f32));
    (0..=last)
        .map(|index| (run[index], right(index)))
        .chain(end.map(|turn| (run[last], turn.rotate(right(last)))))
        .collect()
}

pub(super) fn ball(radius: f32, sides: usize) -> Vec<Triangle> {
    let bands = sides.div_ceil(2);
    let rings: Vec<Vec<Vec3>> = (0..=bands)
        .map(|band| Vec2::from_angle(PI * (band as f32 / bands as f32 - 0.5)) * radius)
        .map(|point| ring(sides, |angle| lathe(point, angle)))
        .collect();
    skin(&rings, Coat::Plain)
}

fn ring<T>(sides: usize, point_at: impl Fn(f32) -> T) -> Vec<T> {
    (0..sides).map(|side| point_at(TAU * side as f32 / sides as f32)).collect()
}

fn lathe(point: Vec2, angle: f32) -> Vec3 {
    Vec3::new(point.x * angle.cos(), point.y, point.x * angle.sin())
}

/// Closes both ends flat, with a crisp edge.
fn capped(rings: Vec<Vec<Vec3>>) -> Vec<Vec<Vec3>> {
    let hub = |ring: &[Vec3]| vec![ring.iter().sum::<Vec3>() / ring.len() as f32; ring.len()];
    let (first, last) = (&rings[0], &rings[rings.len() - 1]);
    let (start, end) = ([hub(first), first.clone()], [last.clone(), hub(last)]);
    start.into_iter().chain(rings).chain(end).collect()
}
