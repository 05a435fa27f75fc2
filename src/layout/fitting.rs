//! Fits a picture into the part of the screen that the cards lying over it leave free.
//!
//! The picture is clear of a card if a line separates them (the separating axis test), which is tried in a
//! fixed set of directions. At each scale a grid of shifts is tried, and the scale is found by bisection.
//!
//! A *card* is a rectangle of the user interface that covers a part of the picture.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

/// The number of directions in which a separating line is looked for, evenly spaced round the circle.
const DIRECTIONS: usize = 32;
/// The number of shifts that are tried each way from the middle, along each axis.
const SHIFTS_EACH_WAY: i32 = 5;
/// The scale below which the picture does not shrink, even if a card then covers it.
const SMALLEST_SCALE: f32 = 0.4;
/// The number of times that the range of scales is halved, which leaves an error of half a percent.
const BISECTIONS: usize = 7;

/// Returns the shift and the largest scale, as x, y and z, that keep the points within the frame and their
/// convex hull off every card.
///
/// Each card is given by its lowest and its highest corner. Everything is measured from the middle of the
/// frame, in which the points fit at a scale of 1.
pub(crate) fn fit_between(points: &[Vec2], frame_size: Vec2, cards: &[[Vec2; 2]]) -> Vec3 {
    let extents = Extents::measure(points, frame_size, cards);
    if let Some(shift) = extents.smallest_clear_shift(1.0) {
        return shift.extend(1.0);
    }

    let mut best_shift = Vec2::ZERO;
    let mut best_scale = SMALLEST_SCALE;
    let mut too_large = 1.0;
    for _ in 0..BISECTIONS {
        let scale = best_scale.midpoint(too_large);
        if let Some(shift) = extents.smallest_clear_shift(scale) {
            best_shift = shift;
            best_scale = scale;
        } else {
            too_large = scale;
        }
    }
    best_shift.extend(best_scale)
}

/// The picture and the cards, measured along each of the directions.
struct Extents {
    frame_size: Vec2,
    /// Unit vectors, starting with +x and turning towards +y.
    directions: [Vec2; DIRECTIONS],
    /// How far the picture reaches in each direction, at a scale of 1.
    picture_ends: [f32; DIRECTIONS],
    /// Where each card begins in each direction.
    card_starts: Vec<[f32; DIRECTIONS]>,
}

impl Extents {
    fn measure(points: &[Vec2], frame_size: Vec2, cards: &[[Vec2; 2]]) -> Extents {
        let directions: [Vec2; DIRECTIONS] =
            std::array::from_fn(|index| Vec2::from_angle(TAU * index as f32 / DIRECTIONS as f32));

        let picture_end =
            |direction: Vec2| points.iter().map(|point| point.dot(direction)).fold(f32::MIN, f32::max);
        let picture_ends = directions.map(picture_end);

        let mut card_starts = Vec::with_capacity(cards.len());
        for &[low, high] in cards {
            // Taking the smaller product on each axis gives the least dot product of the four corners.
            card_starts
                .push(directions.map(|direction| (low * direction).min(high * direction).element_sum()));
        }
        Extents { frame_size, directions, picture_ends, card_starts }
    }

    /// Returns the shortest of the shifts tried that clears every card, or `None` if none does.
    fn smallest_clear_shift(&self, scale: f32) -> Option<Vec2> {
        let slack = (self.frame_size / 2.0 - self.picture_half_size() * scale).max(Vec2::ZERO);
        let step = slack / SHIFTS_EACH_WAY as f32;

        let steps = || -SHIFTS_EACH_WAY..=SHIFTS_EACH_WAY;
        let shifts = steps().flat_map(|x| steps().map(move |y| Vec2::new(x as f32, y as f32) * step));
        let clear_shifts = shifts.filter(|&shift| self.clears_every_card(shift, scale));
        clear_shifts.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }

    /// Returns whether, for each card, the picture ends before the card begins in some direction.
    fn clears_every_card(&self, shift: Vec2, scale: f32) -> bool {
        let picture_end = |index: usize| self.picture_ends[index] * scale + shift.dot(self.directions[index]);
        self.card_starts.iter().all(|starts| (0..DIRECTIONS).any(|index| picture_end(index) <= starts[index]))
    }

    /// Returns how far the picture reaches from the middle along x and along y, at a scale of 1.
    fn picture_half_size(&self) -> Vec2 {
        let [right, down, left, up] =
            [0, 1, 2, 3].map(|quarter_turns| self.picture_ends[quarter_turns * DIRECTIONS / 4]);
        Vec2::new(right.max(left), down.max(up))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_passes_a_card_in_the_corner_and_a_square_gives_way() {
        let frame_size = Vec2::splat(200.0);
        let card = [Vec2::splat(50.0), Vec2::splat(100.0)];

        let diagonal = [Vec2::new(-100.0, 100.0), Vec2::new(100.0, -100.0)];
        let unshifted_at_full_size = Vec3::Z;
        assert_eq!(fit_between(&diagonal, frame_size, &[card]), unshifted_at_full_size);

        // The card leaves a square of 150, which is three quarters of the frame.
        let square = [diagonal[0], diagonal[1], Vec2::splat(100.0), Vec2::splat(-100.0)];
        let fit = fit_between(&square, frame_size, &[card]);
        let shift = fit.truncate();
        let scale = fit.z;
        assert!((0.74..=0.751).contains(&scale), "{fit}");
        let edge_beside_card = shift.min_element() + 100.0 * scale;
        assert!(edge_beside_card <= 50.01, "{fit}");
    }
}
