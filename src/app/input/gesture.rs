//! One press of a button, from down to up.

use bevy::math::Vec2;

use super::Touch;
use crate::app::scene::Scene;
use crate::layout::Spot;
use crate::rules::{Brush, Drawing};

/// Less travel than this is a click with an unsteady hand.
const DRAG_DISTANCE: f32 = 5.0;

pub(in crate::app) fn brush(shift_or_control: bool, alt: bool) -> Brush {
    match (shift_or_control, alt) {
        (false, false) => Brush::Green,
        (true, false) => Brush::Red,
        (false, true) => Brush::Blue,
        (true, true) => Brush::Yellow,
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::app) struct Gesture {
    start: Vec2,
    spot: Option<Spot>,
    purpose: Purpose,
    dragging: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    Hold {
        was_selected: bool,
    },
    /// A click, or else a turn of the camera.
    Point,
    Draw(Brush),
}

impl Gesture {
    pub(in crate::app) fn press(scene: &Scene, spot: Option<Spot>, start: Vec2) -> (Gesture, Option<Touch>) {
        let held = spot.filter(|spot| scene.movable.contains(spot) && scene.promotion.is_none());
        let purpose = held.map_or(Purpose::Point, |_| Purpose::Hold { was_selected: scene.selected == held });
        (Gesture { start, spot, purpose, dragging: false }, held.map(Touch::Grab))
    }

    pub(in crate::app) fn draw(spot: Option<Spot>, start: Vec2, brush: Brush) -> Gesture {
        Gesture { start, spot, purpose: Purpose::Draw(brush), dragging: false }
    }

    pub(in crate::app) fn move_to(&mut self, place: Vec2) {
        self.dragging |= place.distance(self.start) > DRAG_DISTANCE;
    }

    pub(in crate::app) fn is_carrying(&self) -> bool {
        self.dragging && matches!(self.purpose, Purpose::Hold { .. })
    }

    pub(super) fn is_orbiting(&self) -> bool {
        self.dragging && self.purpose == Purpose::Point
    }

    pub(in crate::app) fn sketch(&self, over: Option<Spot>) -> Option<Drawing> {
        let Purpose::Draw(brush) = self.purpose else { return None };
        Some(Drawing { from: self.spot?.cell()?, to: over?.cell()?, brush })
    }

    pub(in crate::app) fn release(self, over: Option<Spot>) -> Option<Touch> {
        match (self.purpose, self.dragging) {
            (Purpose::Draw(_), _) => self.sketch(over).map(Touch::Draw),
            (Purpose::Hold { .. }, true) => Some(Touch::Drop(over)),
            (Purpose::Hold { was_selected: true } | Purpose::Point, false) => Some(Touch::Click(self.spot)),
            (Purpose::Hold { was_selected: false }, false) | (Purpose::Point, true) => None,
        }
    }
}
