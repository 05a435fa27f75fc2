//! What defines a shape, and how to land a point on it.

use std::f32::consts::PI;

use glam::Vec3;

use super::net::Gluing;

pub(super) const SQRT_3: f32 = 1.732_050_8;

/// A shape with threefold symmetry about the y axis. White's third lies towards +z.
pub(super) trait ImplicitSurface: Sync {
    fn gluing(&self) -> Gluing;

    /// Smooth, zero on the surface, and positive on the side where pieces stand.
    fn level(&self, p: Vec3) -> f32;

    /// Zero where the surface ends. A shape without a rim is never asked.
    fn rim_level(&self, _p: Vec3) -> f32 {
        0.0
    }

    /// A rough place for a point of White's third: `across` runs from -1 to 1 over the files and
    /// `along` from 0 to 1 up the ranks. Points where six cells meet must be on the axis.
    fn sketch(&self, across: f32, along: f32) -> Vec3;

    /// A direction from the centre towards White's camera.
    fn seat(&self) -> Vec3;

    fn normal(&self, p: Vec3) -> Vec3 {
        gradient(|p| self.level(p), p).normalize()
    }

    /// The point of the surface near `p`.
    fn project(&self, p: Vec3) -> Vec3 {
        // A fixed number of steps keeps the result continuous in `p`.
        (0..4).fold(p, |p, _| newton_step(|p| self.level(p), p))
    }
}

/// Moves `p` towards the nearest zero of `level`.
pub(super) fn newton_step(level: impl Fn(Vec3) -> f32, p: Vec3) -> Vec3 {
    /// Where the level is nearly flat, a full step could land on another sheet.
    const LONGEST_STEP: f32 = 0.5;
    let slope = gradient(&level, p);
    p - (slope * level(p) / slope.length_squared()).clamp_length_max(LONGEST_STEP)
}

fn gradient(level: impl Fn(Vec3) -> f32, p: Vec3) -> Vec3 {
    const H: f32 = 0.02;
    let rise = |axis: Vec3| level(p + axis * H) - level(p - axis * H);
    Vec3::new(rise(Vec3::X), rise(Vec3::Y), rise(Vec3::Z)) / (2.0 * H)
}

/// The horizontal unit directions that point between the thirds.
pub(super) const GAPS: [Vec3; 3] =
    [Vec3::new(SQRT_3 / 2.0, 0.0, 0.5), Vec3::new(-SQRT_3 / 2.0, 0.0, 0.5), Vec3::NEG_Z];

/// A point on a half circle from the bottom of the axis (`along` 0) to the top (1), moved
/// sideways by `x` and mitred at both ends to meet the neighbouring thirds.
pub(super) fn arch(radius: f32, x: f32, along: f32) -> Vec3 {
    let mitre = (x.abs() / (SQRT_3 * radius)).min(1.0).asin();
    let (sin, cos) = (mitre + along * (PI - 2.0 * mitre)).sin_cos();
    Vec3::new(x, -radius * cos, radius * sin)
}
