//! Finds how large the pieces on a curved board may be before two of them touch.

use crate::layout::{KING_HEIGHT, Point};

/// The radius of the cylinder that holds any piece at a scale of 1, in cells.
pub(super) const PIECE_RADIUS: f32 = 0.33;

/// The least squared sine of the angle between two pieces. It avoids dividing by zero for parallel ones.
const LEAST_SINE_SQUARED: f32 = 1e-6;

/// Returns the largest scale, in hundredths up to 1, at which kings on all these cells stand clear of each
/// other. The cells are listed third by third.
pub(super) fn largest_piece_scale(cell_centres: &[Point]) -> f32 {
    // By symmetry, every pair is like one that has a piece in the first third.
    let first_third = &cell_centres[..cell_centres.len() / 3];

    let mut percent = 100;
    for (index, &one) in first_third.iter().enumerate() {
        for &other in &cell_centres[index + 1..] {
            while percent > 1 && pieces_touch(one, other, percent as f32 / 100.0) {
                percent -= 1;
            }
        }
    }
    percent as f32 / 100.0
}

/// Returns whether kings that stand on two points touch.
///
/// Each is taken as a capsule, a cylinder with its ends rounded off outwards, which errs on the safe side.
fn pieces_touch(first: Point, second: Point, scale: f32) -> bool {
    let height = KING_HEIGHT * scale;
    // All positions below are measured from the foot of the first piece.
    let second_foot = second.position - first.position;

    // Find how far up the first axis the two axes come closest, as endless lines.
    let cos = first.normal.dot(second.normal);
    let sine_squared = (1.0 - cos * cos).max(LEAST_SINE_SQUARED);
    let closest_height =
        (second_foot.dot(first.normal) - cos * second_foot.dot(second.normal)) / sine_squared;

    // Keep that point within the first piece, then find the nearest within the second, and back again.
    let first_guess = first.normal * closest_height.clamp(0.0, height);
    let height_on_second = (first_guess - second_foot).dot(second.normal).clamp(0.0, height);
    let on_second = second_foot + second.normal * height_on_second;
    let on_first = first.normal * on_second.dot(first.normal).clamp(0.0, height);

    on_first.distance(on_second) <= 2.0 * PIECE_RADIUS * scale
}
