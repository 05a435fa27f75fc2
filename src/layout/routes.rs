//! A piece's route as points in space.

use glam::Vec2;

use super::{Layout, Point, is_sheet};
use crate::rules::{RouteSegment, Vector};

/// The points on the way from a cell's middle to its edge.
const HALF_STEP: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub point: Point,
    pub tile: usize,
    /// The route leaves the picture before this point, and comes back in here.
    pub jump: bool,
}

impl Layout {
    /// Straight from cell to cell in a lattice; on a glued board along the surface, through the
    /// middle of each side or corner that it crosses.
    pub(crate) fn waypoints(&self, route: &[RouteSegment]) -> Vec<Waypoint> {
        let at = |tile: usize, at: Vec2| Waypoint { point: self.point(tile, at), tile, jump: false };
        let half = |vector: Vector| Vec2::new(vector[0].into(), vector[1].into()) / 2.0;
        let mut points: Vec<_> =
            route.first().map(|leg| at(leg.from.index(), Vec2::ZERO)).into_iter().collect();
        for leg in route {
            let (from, to) = (leg.from.index(), leg.to.index());
            if !is_sheet(&self.variant) || half(leg.leaving).abs().max_element() > 0.5 {
                points.push(at(to, Vec2::ZERO));
                continue;
            }
            let part = |step: usize| step as f32 / HALF_STEP as f32;
            points.extend((1..=HALF_STEP).map(|step| at(from, half(leg.leaving) * part(step))));
            let (exit, entry) = (at(from, half(leg.leaving)), at(to, -half(leg.arriving)));
            if exit.point.position.distance(entry.point.position) > 0.05 {
                points.push(Waypoint { jump: true, ..entry });
            }
            points.extend((0..HALF_STEP).rev().map(|step| at(to, -half(leg.arriving) * part(step))));
        }
        points
    }

    /// The point that lies this share of the way along a route. A jump takes no time.
    pub(crate) fn along(&self, route: &[RouteSegment], share: f32) -> Option<Point> {
        let points = self.waypoints(route);
        let stretches: Vec<_> = points.windows(2).filter(|pair| !pair[1].jump).collect();
        let distance = share.clamp(0.0, 1.0) * stretches.len() as f32;
        let index = (distance as usize).min(stretches.len().checked_sub(1)?);
        Some(stretches[index][0].point.lerp(stretches[index][1].point, distance - index as f32))
    }
}
