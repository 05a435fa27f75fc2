//! Fits a picture into the part of the screen that the cards lying over it leave free.
//!
//! The picture has several parts, such as levels. A part is clear of a card if a line separates them (the separating axis test), which is tried in a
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

/// Returns the shift and the largest scale, as x, y and z, that keep all points within the frame, and the
/// convex hull of each part's points off every card.
///
/// Each card is given by its lowest and its highest corner. Everything is measured from the middle of the
/// frame, in which the points fit at a scale of 1.
pub(crate) fn fit_between(parts: &[Vec<Vec2>], frame_size: Vec2, cards: &[[Vec2; 2]]) -> Vec3 {
    let extents = Extents::measure(parts, frame_size, cards);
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
    /// How far each part of the picture reaches in each direction, at a scale of 1.
    part_ends: Vec<[f32; DIRECTIONS]>,
    /// How far the whole picture reaches from the middle along x and along y, at a scale of 1.
    picture_half_size: Vec2,
    /// Where each card begins in each direction.
    card_starts: Vec<[f32; DIRECTIONS]>,
}

impl Extents {
    fn measure(parts: &[Vec<Vec2>], frame_size: Vec2, cards: &[[Vec2; 2]]) -> Extents {
        let directions: [Vec2; DIRECTIONS] =
            std::array::from_fn(|index| Vec2::from_angle(TAU * index as f32 / DIRECTIONS as f32));

        let mut part_ends = Vec::with_capacity(parts.len());
        for points in parts {
            let end =
                |direction: Vec2| points.iter().map(|point| point.dot(direction)).fold(f32::MIN, f32::max);
            part_ends.push(directions.map(end));
        }
        let picture_half_size =
            parts.iter().flatten().fold(Vec2::ZERO, |farthest, point| farthest.max(point.abs()));

        let mut card_starts = Vec::with_capacity(cards.len());
        for &[low, high] in cards {
            // Taking the smaller product on each axis gives the least dot product of the four corners.
            card_starts
                .push(directions.map(|direction| (low * direction).min(high * direction).element_sum()));
        }
        Extents { frame_size, directions, part_ends, picture_half_size, card_starts }
    }

    /// Returns the shortest of the shifts tried that clears every card, or `None` if none does.
    fn smallest_clear_shift(&self, scale: f32) -> Option<Vec2> {
        let slack = (self.frame_size / 2.0 - self.picture_half_size * scale).max(Vec2::ZERO);
        let step = slack / SHIFTS_EACH_WAY as f32;

        let steps = || -SHIFTS_EACH_WAY..=SHIFTS_EACH_WAY;
        let shifts = steps().flat_map(|x| steps().map(move |y| Vec2::new(x as f32, y as f32) * step));
        let clear_shifts = shifts.filter(|&shift| self.clears_every_card(shift, scale));
        clear_shifts.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }

    /// Returns whether each part ends before each card begins, in some direction.
    fn clears_every_card(&self, shift: Vec2, scale: f32) -> bool {
        let are_apart = |part_ends: &[f32; DIRECTIONS], card_starts: &[f32; DIRECTIONS]| {
            let part_end = |index: usize| part_ends[index] * scale + shift.dot(self.directions[index]);
            (0..DIRECTIONS).any(|index| part_end(index) <= card_starts[index])
        };
        self.card_starts.iter().all(|card| self.part_ends.iter().all(|part| are_apart(part, card)))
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
        assert_eq!(fit_between(&[diagonal.into()], frame_size, &[card]), unshifted_at_full_size);

        // The card leaves a square of 150, which is three quarters of the frame.
        let square = [diagonal[0], diagonal[1], Vec2::splat(100.0), Vec2::splat(-100.0)];
        let fit = fit_between(&[square.into()], frame_size, &[card]);
        let shift = fit.truncate();
        let scale = fit.z;
        assert!((0.74..=0.751).contains(&scale), "{fit}");
        let edge_beside_card = shift.min_element() + 100.0 * scale;
        assert!(edge_beside_card <= 50.01, "{fit}");
    }

    #[test]
    fn a_card_may_lie_in_a_corner_between_two_parts() {
        let card = [Vec2::splat(10.0), Vec2::splat(100.0)];
        let top_edge = vec![Vec2::new(-100.0, -100.0), Vec2::new(100.0, 0.0)];
        let left_edge = vec![Vec2::new(-100.0, -100.0), Vec2::new(0.0, 100.0)];

        let unshifted_at_full_size = Vec3::Z;
        assert_eq!(fit_between(&[top_edge, left_edge], Vec2::splat(200.0), &[card]), unshifted_at_full_size);
    }
}
