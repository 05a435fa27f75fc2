//! One hub with three stubs of tube: a plate with three rounded notches, inflated.

use std::f32::consts::PI;

use glam::Vec3;

use super::model::{GAPS, ImplicitSurface, SQRT_3};
use super::net::{Gluing, Outer};

/// From the axis to a tube's mouth.
const REACH: f32 = 5.2;
/// Half the plate's thickness, before the notches thin it.
const THICKNESS: f32 = 1.75;
/// Sets the tubes' width: how far a notch's sides stay from a tube's centre line.
const NOTCH_SETBACK: f32 = 1.15;
/// Rounds the crotch between two tubes, where pieces lean towards each other.
const NOTCH_ROUNDING: f32 = 1.1;
/// How quickly the plate thins towards a notch.
const NOTCH_STEEPNESS: f32 = 1.2;
const SKETCH_TUBE_RADIUS: f32 = 1.3;

pub(super) struct Hub;

impl ImplicitSurface for Hub {
    fn gluing(&self) -> Gluing {
        Gluing { rows: 4, outer: Outer::Rim, closed_ranks: true }
    }

    fn level(&self, p: Vec3) -> f32 {
        // A notch is a hyperbola whose arms run along the two tubes beside it.
        let notch = |gap: Vec3| {
            let depth = p.dot(gap) - NOTCH_ROUNDING.hypot(gap.cross(p).y / SQRT_3);
            (NOTCH_STEEPNESS * (depth - NOTCH_SETBACK)).exp()
        };
        (p.y / THICKNESS).powi(2) + GAPS.into_iter().map(notch).sum::<f32>() - 1.0
    }

    fn rim_level(&self, p: Vec3) -> f32 {
        p.z - REACH
    }

    fn sketch(&self, across: f32, along: f32) -> Vec3 {
        let (x, y) = (across * PI).sin_cos();
        let mouth = (Vec3::new(x, y, 0.0) * SKETCH_TUBE_RADIUS).with_z(REACH);
        mouth.lerp(mouth.with_z(mouth.x.abs() / SQRT_3), along)
    }

    fn seat(&self) -> Vec3 {
        Vec3::new(0.0, 1.0, 1.0)
    }
}
