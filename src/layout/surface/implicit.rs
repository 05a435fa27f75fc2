//! Defines a shape as an implicit surface: the points at which a function of space, its field, is zero.
//!
//! Newton's method moves a point onto such a surface.
//!
//! A *third* is one player's part of a board for three.

use std::f32::consts::PI;

use glam::Vec3;

use super::gluing::Gluing;

/// The square root of 3, which is the tangent of the 60 degrees from a third's middle to its side.
pub(super) const SQRT_3: f32 = 1.732_050_8;

/// The horizontal unit directions that point between the thirds, starting on White's right.
pub(super) const BETWEEN_THIRDS: [Vec3; 3] =
    [Vec3::new(SQRT_3 / 2.0, 0.0, 0.5), Vec3::new(-SQRT_3 / 2.0, 0.0, 0.5), Vec3::NEG_Z];

/// The number of Newton steps that project a point. A fixed number keeps the result continuous.
const PROJECTION_STEPS: usize = 4;
/// The longest Newton step, in cells. Where the field is nearly flat, a full step could land on another
/// part of the surface.
const LONGEST_STEP: f32 = 0.5;
/// How far to each side of a point the field is sampled to find its gradient, in cells.
const GRADIENT_STEP: f32 = 0.02;

/// A shape with threefold symmetry about the y axis. White's third lies towards +z.
pub(super) trait ImplicitSurface: Sync {
    /// Returns the size of White's third, and which of its edges are glued.
    fn gluing(&self) -> Gluing;

    /// Returns a smooth value that is zero on the surface, and positive on the side where pieces stand.
    fn field(&self, point: Vec3) -> f32;

    /// Returns a smooth value that is zero where the surface ends. A shape without a rim is never asked.
    fn rim_field(&self, _point: Vec3) -> f32 {
        0.0
    }

    /// Returns a rough place for a point of White's third.
    ///
    /// `across` runs from -1 to 1 over the files, and `along` from 0 to 1 up the ranks. Points where six
    /// cells meet must be on the y axis.
    fn sketch(&self, across: f32, along: f32) -> Vec3;

    /// Returns a direction, of any length, from the centre towards White's camera.
    fn seat(&self) -> Vec3;

    /// Returns the unit normal at a point of the surface.
    fn normal(&self, point: Vec3) -> Vec3 {
        gradient(|sample| self.field(sample), point).normalize()
    }

    /// Returns the point of the surface that is near `point`.
    fn project(&self, mut point: Vec3) -> Vec3 {
        for _ in 0..PROJECTION_STEPS {
            point = newton_step(|sample| self.field(sample), point);
        }
        point
    }
}

/// Moves a point towards the nearest zero of `field`, by one step of Newton's method.
pub(super) fn newton_step(field: impl Fn(Vec3) -> f32, point: Vec3) -> Vec3 {
    let slope = gradient(&field, point);
    let full_step = slope * field(point) / slope.length_squared();
    point - full_step.clamp_length_max(LONGEST_STEP)
}

/// Estimates the gradient of `field` at a point, by central differences.
fn gradient(field: impl Fn(Vec3) -> f32, point: Vec3) -> Vec3 {
    let rise = |axis: Vec3| field(point + axis * GRADIENT_STEP) - field(point - axis * GRADIENT_STEP);
    Vec3::new(rise(Vec3::X), rise(Vec3::Y), rise(Vec3::Z)) / (2.0 * GRADIENT_STEP)
}

/// Returns a point on a half circle from the bottom of the y axis (`along` 0) to the top (`along` 1).
///
/// The half circle is moved sideways by `x`, and cut short at both ends where it meets the neighbouring
/// thirds, like a mitre joint.
pub(super) fn point_on_arch(radius: f32, x: f32, along: f32) -> Vec3 {
    let mitre_angle = (x.abs() / (SQRT_3 * radius)).min(1.0).asin();
    let angle = mitre_angle + along * (PI - 2.0 * mitre_angle);
    let (sin, cos) = angle.sin_cos();
    Vec3::new(x, -radius * cos, radius * sin)
}
