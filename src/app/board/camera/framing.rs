//! Finds the points in space that the camera must keep in the picture: the outline of the board, and the
//! names that stand beside its levels.
//!
//! A *plate* is a part of the board that moves as one, such as a level or a tray.

use bevy::prelude::*;

use crate::layout::{Layout, Orbit};

/// How far a level's name and its count of targets reach to the viewer's left, in cells, when they stand
/// beside the level.
const LABEL_REACH_LEFT: f32 = 1.1;

/// How far a level's name reaches down the screen, in cells, when it stands in front of the level.
const LABEL_REACH_DOWN: f32 = 0.25;

/// Half the width of a plate's name, in cells, when it sits on a corner or the plate has a name of its own.
const PLATE_LABEL_HALF_WIDTH: f32 = 0.5;

/// The smallest axis-aligned box that holds some points.
pub(super) struct BoundingBox {
    pub min: Vec3,
    pub max: Vec3,
}

impl BoundingBox {
    /// Returns the box round these points.
    pub(super) fn around(points: &[Vec3]) -> BoundingBox {
        let mut min = Vec3::MAX;
        let mut max = Vec3::MIN;
        for &point in points {
            min = min.min(point);
            max = max.max(point);
        }
        BoundingBox { min, max }
    }

    /// Returns the point in the middle of the box.
    pub(super) fn centre(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Returns the distance between two opposite corners of the box.
    pub(super) fn diagonal(&self) -> f32 {
        self.min.distance(self.max)
    }
}

/// Returns the points that a camera looking from `orbit` must keep in its frame.
pub(super) fn points_to_frame(layout: &Layout, orbit: Orbit) -> Vec<Vec3> {
    parts_to_frame(layout, orbit).concat()
}

/// Returns the points that must be kept in the frame, plate by plate.
///
/// When one level gets the focus, the others fade. As they do, their points slide into the middle of the
/// focused level, so that the camera closes in on it smoothly.
pub(super) fn parts_to_frame(layout: &Layout, orbit: Orbit) -> Vec<Vec<Vec3>> {
    let points_by_plate = points_of_each_plate(layout, orbit);

    let clearest_plate = least_faded_plate(layout);
    let least_fade = layout.plates[clearest_plate].fade;
    let centre_of_focus = BoundingBox::around(&points_by_plate[clearest_plate]).centre();

    let mut parts = Vec::new();
    for (plate, plate_points) in layout.plates.iter().zip(&points_by_plate) {
        let extra_fade = plate.fade - least_fade;
        parts.push(plate_points.iter().map(|point| point.lerp(centre_of_focus, extra_fade)).collect());
    }
    parts
}

/// Returns, for each plate of the layout, points that enclose the plate and its name.
fn points_of_each_plate(layout: &Layout, orbit: Orbit) -> Vec<Vec<Vec3>> {
    let plates = 0..layout.plates.len();
    let mut points_by_plate: Vec<Vec<Vec3>> = plates.map(|plate| layout.hull(Some(plate))).collect();

    // The names face the viewer, so they are measured along the camera's axes and then turned into space.
    let rotation = orbit.rotation();
    let towards_viewer = rotation * Vec3::Z;
    let viewer_right = rotation * Vec3::X;
    let label_reach = if layout.badges_in_front() {
        rotation * (Vec3::NEG_Y * LABEL_REACH_DOWN)
    } else if layout.badges_on_corners() {
        rotation * (Vec3::NEG_X * PLATE_LABEL_HALF_WIDTH)
    } else {
        rotation * (Vec3::NEG_X * LABEL_REACH_LEFT)
    };

    for (plate, label_position) in layout.badges(towards_viewer) {
        let points = &mut points_by_plate[plate];
        points.push(label_position + label_reach);

        if layout.variant.board.has_named_plates() {
            points.push(label_position - viewer_right * PLATE_LABEL_HALF_WIDTH);
            points.push(label_position + viewer_right * PLATE_LABEL_HALF_WIDTH);
        }
    }
    points_by_plate
}

/// Returns the index of the plate that is shown most clearly: the focused one, or the first if none is faded.
fn least_faded_plate(layout: &Layout) -> usize {
    let fade = |plate: usize| layout.plates[plate].fade;
    let plates = 0..layout.plates.len();
    plates.min_by(|&a, &b| fade(a).total_cmp(&fade(b))).unwrap_or(0)
}
