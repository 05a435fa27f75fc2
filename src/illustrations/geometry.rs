//! Points and polygons in the space of a sketch, where x points right, y up and z towards the viewer.

use glam::Vec3;

use crate::diagram::SketchPart;
use crate::explorer::LatticePoint;
use crate::models::Rgb;

/// A point is a corner of a polygon if its distance from the centre is at least this share of the greatest
/// distance. The margin allows for rounding.
const CORNER_DISTANCE_SHARE: f32 = 0.99;

/// Returns where a file, a rank and a level lie in a sketch. Higher ranks are farther from the viewer.
pub(super) fn sketch_position(point: LatticePoint) -> Vec3 {
    let [file, rank, level] = point;
    Vec3::new(file as f32, level as f32, -rank as f32)
}

/// Returns the corners, in order round it, of the square that reaches from -1 to 1 along two axes.
pub(super) fn square_corners(u: Vec3, v: Vec3) -> [Vec3; 4] {
    [u + v, u - v, -u - v, v - u]
}

/// Returns a polygon whose corners are those of `points` that are farthest from their centre, in order round
/// it.
///
/// The points must lie in one plane, and there must be at least one.
pub(super) fn outer_polygon(points: &[LatticePoint]) -> Vec<Vec3> {
    let mut corners: Vec<Vec3> = points.iter().copied().map(sketch_position).collect();
    let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let radius = corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f32::max);
    corners.retain(|corner| corner.distance(centre) >= CORNER_DISTANCE_SHARE * radius);

    sort_round_centre(&mut corners, centre);
    corners
}

/// Sorts points of one plane by their angle round a centre in that plane.
fn sort_round_centre(points: &mut [Vec3], centre: Vec3) {
    // Angles are measured from the first point. Any other point that is not in line with it gives the plane's
    // normal, and if all are in line, any normal will do.
    let zero_direction = points[0] - centre;
    let normal = points.iter().find_map(|&point| zero_direction.cross(point - centre).try_normalize());
    let quarter_turn_direction = normal.unwrap_or(Vec3::Y).cross(zero_direction);

    let angle = |point: Vec3| {
        let offset = point - centre;
        f32::atan2(quarter_turn_direction.dot(offset), zero_direction.dot(offset))
    };
    points.sort_by(|&a, &b| angle(a).total_cmp(&angle(b)));
}

/// Draws a line along each side of a polygon.
pub(super) fn draw_outline(model: &mut SketchPart, corners: &[Vec3], width: f32, colour: Rgb, opacity: f32) {
    for (index, &corner) in corners.iter().enumerate() {
        let next_corner = corners[(index + 1) % corners.len()];
        model.add_line([corner, next_corner], width, colour, opacity);
    }
}
