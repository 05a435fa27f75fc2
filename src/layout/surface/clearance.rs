//! How large the pieces may be before two of them touch.

use glam::Vec3;

use crate::layout::KING_HEIGHT;

pub(super) const PIECE_RADIUS: f32 = 0.33;

/// The largest scale, in hundredths up to 1, for pieces at these positions and normals. They are
/// listed third by third.
pub(super) fn largest_scale(stands: &[(Vec3, Vec3)]) -> f32 {
    let mut percent = 100;
    // By symmetry, every pair is like one that has a piece in the first third.
    for (i, &one) in stands[..stands.len() / 3].iter().enumerate() {
        for &other in &stands[i + 1..] {
            while percent > 1 && touch(one, other, percent as f32 / 100.0) {
                percent -= 1;
            }
        }
    }
    percent as f32 / 100.0
}

/// Rounds the pieces' ends off outwards, which errs on the safe side.
fn touch((a, a_up): (Vec3, Vec3), (b, b_up): (Vec3, Vec3), scale: f32) -> bool {
    let height = KING_HEIGHT * scale;
    let offset = b - a;
    let cos = a_up.dot(b_up);
    // The closest points of the two axes: first as lines, then kept within the pieces.
    let on_line = (offset.dot(a_up) - cos * offset.dot(b_up)) / (1.0 - cos * cos).max(1e-6);
    let on_a = a_up * on_line.clamp(0.0, height);
    let on_b = offset + b_up * (on_a - offset).dot(b_up).clamp(0.0, height);
    let on_a = a_up * on_b.dot(a_up).clamp(0.0, height);
    on_a.distance(on_b) <= 2.0 * PIECE_RADIUS * scale
}
