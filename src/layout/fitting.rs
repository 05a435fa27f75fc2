//! Fitting a picture into the room that the cards over it leave.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

const DIRECTIONS: usize = 32;
/// The places that are tried each way from the middle.
const PLACES: i32 = 5;
const SMALLEST: f32 = 0.4;

/// The shift and the largest scale, as x, y and z, that keep the points within `room` and their
/// convex hull off every card. All is measured from the middle of the room, where the points fit at a scale of 1.
pub(crate) fn fit_between(points: &[Vec2], room: Vec2, cards: &[[Vec2; 2]]) -> Vec3 {
    let ways: [Vec2; DIRECTIONS] =
        std::array::from_fn(|i| Vec2::from_angle(TAU * i as f32 / DIRECTIONS as f32));
    let reach = ways.map(|way| points.iter().map(|point| point.dot(way)).fold(f32::MIN, f32::max));
    let nearest = |&[low, high]: &[Vec2; 2]| ways.map(|way| (low * way).min(high * way).element_sum());
    let cards: Vec<_> = cards.iter().map(nearest).collect();
    let half =
        Vec2::new(reach[0].max(reach[DIRECTIONS / 2]), reach[DIRECTIONS / 4].max(reach[3 * DIRECTIONS / 4]));
    let place = |scale: f32| {
        let step = (room / 2.0 - half * scale).max(Vec2::ZERO) / PLACES as f32;
        let shifts = (-PLACES..=PLACES)
            .flat_map(|x| (-PLACES..=PLACES).map(move |y| Vec2::new(x as f32, y as f32) * step));
        let is_clear = |shift: &Vec2| {
            cards.iter().all(|card| (0..DIRECTIONS).any(|i| reach[i] * scale + shift.dot(ways[i]) <= card[i]))
        };
        Some(
            shifts
                .filter(is_clear)
                .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?
                .extend(scale),
        )
    };
    place(1.0).unwrap_or_else(|| {
        let (mut best, mut too_large) = (Vec3::Z * SMALLEST, 1.0);
        for _ in 0..7 {
            let scale = best.z.midpoint(too_large);
            match place(scale) {
                Some(found) => best = found,
                None => too_large = scale,
            }
        }
        best
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_passes_a_card_in_the_corner_and_a_square_gives_way() {
        let (room, card) = (Vec2::splat(200.0), [Vec2::splat(50.0), Vec2::splat(100.0)]);
        let diagonal = [Vec2::new(-100.0, 100.0), Vec2::new(100.0, -100.0)];
        assert_eq!(fit_between(&diagonal, room, &[card]), Vec3::Z);
        // The card leaves a square of 150.
        let square = [diagonal[0], diagonal[1], Vec2::splat(100.0), Vec2::splat(-100.0)];
        let fit = fit_between(&square, room, &[card]);
        assert!(
            (0.74..=0.751).contains(&fit.z) && fit.truncate().min_element() + 100.0 * fit.z <= 50.01,
            "{fit}"
        );
    }
}
