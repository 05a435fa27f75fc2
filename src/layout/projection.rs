//! The camera as plain geometry: from space to the screen, and framing a set of points.

use glam::{EulerRot, Quat, Vec2, Vec3};

/// Over the height of the framed space, in radians. A long lens sees every level from nearly
/// the same angle, so that none is edge-on.
pub(super) const FIELD_OF_VIEW: f32 = 0.17;

/// The direction from the board to the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orbit {
    /// 0 is on White's side, and it grows towards his right.
    pub yaw: f32,
    pub pitch: f32,
}

impl Orbit {
    pub(super) fn from_direction(direction: Vec3) -> Orbit {
        Orbit { yaw: direction.x.atan2(direction.z), pitch: direction.normalize().y.asin() }
    }

    pub(crate) fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, -self.pitch, 0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ViewProjection {
    pub eye: Vec3,
    pub rotation: Quat,
    /// In pixels.
    pub focal: f32,
    /// Where on the screen the line of sight falls.
    pub centre: Vec2,
    /// From the eye to the middle of what is framed.
    pub distance: f32,
}

impl ViewProjection {
    /// The nearest camera in this direction that keeps every point within a rectangle of the screen.
    pub(crate) fn framing(points: &[Vec3], orbit: Orbit, centre: Vec2, size: Vec2) -> ViewProjection {
        let rotation = orbit.rotation();
        let size = size.max(Vec2::ONE);
        let focal = size.y / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
        let slope = size / 2.0 / focal;
        let (mut high, mut low, mut depths) = (Vec2::MIN, Vec2::MIN, Vec2::MIN);
        for seen in points.iter().map(|&point| rotation.inverse() * point) {
            high = high.max(seen.truncate() + slope * seen.z);
            low = low.max(-seen.truncate() + slope * seen.z);
            depths = depths.max(Vec2::new(seen.z, -seen.z));
        }
        let back = ((high + low) / (2.0 * slope)).max_element();
        let eye = rotation * ((high - low) / 2.0).extend(back);
        ViewProjection { eye, rotation, focal, centre, distance: back - (depths.x - depths.y) / 2.0 }
    }

    /// Magnified about the middle of the frame, after moving that by `pan` cells right and up.
    pub(crate) fn adjusted(self, zoom: f32, pan: Vec2) -> ViewProjection {
        ViewProjection { eye: self.eye + self.rotation * pan.extend(0.0), focal: self.focal * zoom, ..self }
    }

    /// From the board towards the eye.
    pub(crate) fn towards(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        (self.eye - point).dot(self.towards()).max(0.01)
    }

    /// Pixels for one cell's width at a point.
    pub(crate) fn magnification(&self, point: Vec3) -> f32 {
        self.focal / self.depth(point)
    }

    pub(crate) fn project(&self, point: Vec3) -> Vec2 {
        let seen = self.rotation.inverse() * (point - self.eye);
        self.centre + Vec2::new(seen.x, -seen.y) * self.focal / (-seen.z).max(0.01)
    }

    /// The point that shows at a place on the screen and is as far away as `like`.
    pub(crate) fn unproject(&self, place: Vec2, like: Vec3) -> Vec3 {
        let across = (place - self.centre) / self.focal;
        self.eye + self.rotation * Vec3::new(across.x, -across.y, -1.0) * self.depth(like)
    }
}
