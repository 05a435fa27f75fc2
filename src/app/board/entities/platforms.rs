//! Platforms as they are lifted, carried and put down. Their cells and passengers are their children, and follow.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::levels::PartOfLevel;
use super::material::LevelPart;
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::input::PointerState;
use crate::app::board::state::BoardState;
use crate::app::platform::Redraw;
use crate::layout::Location;
use crate::rules::{PlateId, Platforms};

const FLIGHT_SECONDS: f32 = 0.75;
/// In cells.
const HELD_HEIGHT: f32 = 0.45;
const FLIGHT_HEIGHT: f32 = 0.9;

#[derive(Default)]
pub(super) struct PlatformMotion {
    /// The board's generation, and its platforms as last seen.
    seen: (u32, Platforms),
    /// The platform in hand, and how far it is from its plate.
    held: Option<(PlateId, Vec3)>,
    /// A platform on its way to this plate: from how far off it came, and how much of the way is done.
    flight: Option<(PlateId, Vec3, f32)>,
}

pub(super) fn displace(
    (state, current_layout, projected, pointer): (
        Res<BoardState>,
        Res<CurrentLayout>,
        Res<ProjectedBoard>,
        Res<PointerState>,
    ),
    mut parts: Query<(&PartOfLevel, &mut Transform)>,
    mut redraw: ResMut<Redraw>,
    mut motion: Local<PlatformMotion>,
) {
    let (layout, now) = (&current_layout.layout, current_layout.layout.arrangement.platforms);
    if !layout.variant.has_platforms() {
        return;
    }
    let (generation, before) = std::mem::replace(&mut motion.seen, (current_layout.generation, now));
    let only_in = |some: Platforms, others: Platforms| {
        let mut plates = some.plates().filter(move |&plate| others.owner(plate).is_none());
        plates.next().filter(|_| plates.next().is_none())
    };
    if generation != current_layout.generation {
        (motion.held, motion.flight) = (None, None);
    } else if let Some((from, to)) = only_in(before, now).zip(only_in(now, before)) {
        let in_hand = motion.held.filter(|held| held.0 == from).map_or(Vec3::ZERO, |held| held.1);
        motion.flight =
            Some((to, layout.plates[from.index()].offset + in_hand - layout.plates[to.index()].offset, 0.0));
    }
    let height = motion.held.map_or(0.0, |held| held.1.y);
    motion.held = state.lifted.map(|plate| {
        let handle = state.selected.and_then(Location::cell).map(|cell| layout.poses[cell.index()].centre);
        let carried = pointer
            .carried
            .zip(handle)
            .map(|(place, handle)| projected.projection.unproject(place, handle) - handle);
        (plate, carried.unwrap_or_else(|| Vec3::Y * redraw.approach(height, HELD_HEIGHT, 0.18)))
    });
    let flight =
        motion.flight.take().map(|(plate, start, done)| (plate, start, done + redraw.step / FLIGHT_SECONDS));
    motion.flight = flight.filter(|flight| flight.2 < 1.0).inspect(|_| redraw.keep_moving());
    let flying = motion.flight.map(|(plate, start, done)| {
        let eased = EaseFunction::CubicInOut.sample_clamped(done);
        (
            plate,
            start * (1.0 - eased) + Vec3::Y * FLIGHT_HEIGHT.min(start.length() / 3.0) * (eased * PI).sin(),
        )
    });
    for (&PartOfLevel(plate, part), mut transform) in &mut parts {
        let away = motion
            .held
            .into_iter()
            .chain(flying)
            .find(|moved| moved.0.index() == plate)
            .map_or(Vec3::ZERO, |moved| moved.1);
        let translation = match part {
            LevelPart::Pane => layout.plates[plate].offset + away,
            LevelPart::Under => away,
            LevelPart::Shadows | LevelPart::Over => continue,
        };
        transform.set_if_neq(Transform { translation, ..*transform });
    }
}
