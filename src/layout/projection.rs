//! Treats the camera as plain geometry: projects space onto the screen, and frames a set of points.
//!
//! In the camera's own axes x points right, y up, and z from the board towards the eye.

use glam::{EulerRot, Quat, Vec2, Vec3};

/// The lens's angle over the height of the framed space, in radians. A long lens sees every level from
/// nearly the same angle, so that none is edge-on.
pub(super) const FIELD_OF_VIEW: f32 = 0.17;

/// The least depth that a point is taken to have, in cells, so that one behind the eye can be divided by.
const LEAST_DEPTH: f32 = 0.01;

/// The direction from the board to the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orbit {
    /// The angle round the board, in radians. It is 0 on White's side, and grows towards White's right.
    pub yaw: f32,
    /// The angle above the horizontal, in radians.
    pub pitch: f32,
}

impl Orbit {
    /// Returns the angles of a direction, which need not have unit length.
    pub(super) fn from_direction(direction: Vec3) -> Orbit {
        Orbit { yaw: direction.x.atan2(direction.z), pitch: direction.normalize().y.asin() }
    }

    /// Returns the rotation from the camera's axes to those of space.
    pub(crate) fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }
}

/// A perspective camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ViewProjection {
    /// The camera's position.
    pub eye: Vec3,
    /// The rotation from the camera's axes to those of space.
    pub rotation: Quat,
    /// The focal length, in pixels.
    pub focal: f32,
    /// Where on the screen the line of sight falls.
    pub centre: Vec2,
    /// The distance from the eye to the middle of what is framed.
    pub distance: f32,
}

impl ViewProjection {
    /// Returns the nearest camera in the direction `orbit` that keeps every point within the rectangle of
    /// the screen that has this `centre` and `size`.
    pub(crate) fn framing(points: &[Vec3], orbit: Orbit, centre: Vec2, size: Vec2) -> ViewProjection {
        let rotation = orbit.rotation();
        let size = size.max(Vec2::ONE);
        let focal = size.y / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
        // The camera sees a pyramid, whose half width and half height grow by this for each unit of depth.
        let slope = size / 2.0 / focal;

        // Push each of the pyramid's four faces out until it clears every point, and note where it
        // crosses the plane z = 0 of the camera's axes.
        let mut right_and_top = Vec2::MIN;
        let mut left_and_bottom = Vec2::MIN;
        let mut nearest_z = f32::MIN;
        let mut farthest_z = f32::MAX;
        for &point in points {
            let seen = rotation.inverse() * point;
            right_and_top = right_and_top.max(seen.truncate() + slope * seen.z);
            left_and_bottom = left_and_bottom.max(-seen.truncate() + slope * seen.z);
            nearest_z = nearest_z.max(seen.z);
            farthest_z = farthest_z.min(seen.z);
        }

        // Each pair of opposite faces meets at some z, and the eye must be as far back as both.
        let eye_z = ((right_and_top + left_and_bottom) / (2.0 * slope)).max_element();
        let eye_xy = (right_and_top - left_and_bottom) / 2.0;
        let eye = rotation * eye_xy.extend(eye_z);
        let distance = eye_z - (nearest_z + farthest_z) / 2.0;
        ViewProjection { eye, rotation, focal, centre, distance }
    }

    /// Returns this camera moved by `pan` cells right and up, and magnified about the middle of the frame.
    pub(crate) fn zoomed_and_panned(self, zoom: f32, pan: Vec2) -> ViewProjection {
        let eye = self.eye + self.rotation * pan.extend(0.0);
        ViewProjection { eye, focal: self.focal * zoom, ..self }
    }

    /// Returns the unit direction from the board towards the eye.
    pub(crate) fn towards_eye(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    /// Returns how far a point lies in front of the eye, along the line of sight. It is always positive.
    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        (self.eye - point).dot(self.towards_eye()).max(LEAST_DEPTH)
    }

    /// Returns how many pixels wide a cell appears at a point.
    pub(crate) fn magnification(&self, point: Vec3) -> f32 {
        self.focal / self.depth(point)
    }

    /// Returns where a point appears on the screen.
    pub(crate) fn project(&self, point: Vec3) -> Vec2 {
        let seen = self.rotation.inverse() * (point - self.eye);
        let depth = (-seen.z).max(LEAST_DEPTH);
        // The screen's y points down.
        self.centre + Vec2::new(seen.x, -seen.y) * self.focal / depth
    }

    /// Returns the point that appears at `screen_position` and has the same depth as `depth_reference`.
    pub(crate) fn unproject(&self, screen_position: Vec2, depth_reference: Vec3) -> Vec3 {
        let from_centre = (screen_position - self.centre) / self.focal;
        let ray = self.rotation * Vec3::new(from_centre.x, -from_centre.y, -1.0);
        self.eye + ray * self.depth(depth_reference)
    }
}
