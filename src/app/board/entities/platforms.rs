//! Animates platforms as they are lifted, carried and put down.
//!
//! A *platform* is a small board that a player can move from one place to another. The layout has a plate
//! for each such place, so a move only changes which plates are vacant. The animation shifts a plate's
//! entity away from its place in the layout. Its cells and pieces are its descendants, and follow.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::levels::PartOfLevel;
use super::material::LevelPart;
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::input::PointerState;
use crate::app::board::state::BoardState;
use crate::app::platform::Redraw;
use crate::layout::Layout;
use crate::rules::{PlateId, Platforms};

/// The time that a selected platform takes to rise.
const LIFT_SECONDS: f32 = 0.18;
/// The height at which a selected platform hovers, in cells.
const LIFTED_HEIGHT: f32 = 0.45;
/// The time that a platform takes to reach its new place.
const FLIGHT_SECONDS: f32 = 0.75;
/// The greatest height of the arc in which a platform flies, in cells.
const MAX_ARC_HEIGHT: f32 = 0.9;

/// What [`move_platforms`] remembers from one frame to the next.
#[derive(Default)]
pub(super) struct PlatformAnimation {
    /// Identifies the board of the last frame; see [`CurrentLayout::generation`].
    last_generation: u32,
    /// Where the platforms stood in the last frame.
    last_platforms: Platforms,
    lifted: Option<LiftedPlatform>,
    flight: Option<Flight>,
}

/// The platform that the player has picked up.
#[derive(Clone, Copy)]
struct LiftedPlatform {
    /// The plate from which the platform was picked up.
    plate: PlateId,
    /// The offset from that plate's place to where the platform is shown.
    displacement: Vec3,
}

/// A platform that has been moved, and is on its way to its new plate.
#[derive(Clone, Copy)]
struct Flight {
    destination: PlateId,
    /// The offset from the destination to where the flight began.
    start_displacement: Vec3,
    /// The share of the flight's time that has passed, from 0 to 1.
    progress: f32,
}

/// Shifts the plate of a platform that is lifted or in flight, and keeps all others in their places.
pub(super) fn move_platforms(
    state: Res<BoardState>,
    current_layout: Res<CurrentLayout>,
    projected: Res<ProjectedBoard>,
    pointer: Res<PointerState>,
    mut parts: Query<(&PartOfLevel, &mut Transform)>,
    mut redraw: ResMut<Redraw>,
    mut animation: Local<PlatformAnimation>,
) {
    let layout = &current_layout.layout;
    if !layout.variant.has_platforms() {
        return;
    }
    animation.follow_layout(&current_layout);

    // A lifted platform follows the pointer while it is dragged, and otherwise rises to hover in place.
    let last_height = animation.lifted.map_or(0.0, |lifted| lifted.displacement.y);
    animation.lifted = None;
    if let Some(plate) = state.selected_platform {
        let displacement = match drag_displacement(layout, &state, &pointer, &projected) {
            Some(displacement) => displacement,
            None => Vec3::Y * redraw.approach(last_height, LIFTED_HEIGHT, LIFT_SECONDS),
        };
        animation.lifted = Some(LiftedPlatform { plate, displacement });
    }

    if let Some(flight) = &mut animation.flight {
        flight.progress += redraw.step_seconds / FLIGHT_SECONDS;
        if flight.progress < 1.0 {
            redraw.keep_moving();
        } else {
            animation.flight = None;
        }
    }

    for (&PartOfLevel { plate, part }, mut transform) in &mut parts {
        let displacement = animation.displacement(plate);
        let translation = match part {
            LevelPart::Plate => layout.plates[plate].offset + displacement,
            // The post under a platform travels with it. Its mesh is built in world space.
            LevelPart::StandBelow => displacement,
            LevelPart::Shadows | LevelPart::StandAbove => continue,
        };
        transform.set_if_neq(Transform { translation, ..*transform });
    }
}

impl PlatformAnimation {
    /// Compares the layout with that of the last frame, and starts a flight if one platform has moved.
    fn follow_layout(&mut self, current_layout: &CurrentLayout) {
        let layout = &current_layout.layout;
        let platforms = layout.arrangement.platforms;

        if self.last_generation != current_layout.generation {
            self.lifted = None;
            self.flight = None;
        } else if let Some(origin) = single_plate_only_in(self.last_platforms, platforms)
            && let Some(destination) = single_plate_only_in(platforms, self.last_platforms)
        {
            self.start_flight(layout, origin, destination);
        }

        self.last_generation = current_layout.generation;
        self.last_platforms = platforms;
    }

    /// Starts the flight of a platform that has moved. If it was lifted, it sets off from where it hovers.
    fn start_flight(&mut self, layout: &Layout, origin: PlateId, destination: PlateId) {
        let lifted_by = match self.lifted {
            Some(lifted) if lifted.plate == origin => lifted.displacement,
            _ => Vec3::ZERO,
        };
        let start = layout.plates[origin.index()].offset + lifted_by;
        let start_displacement = start - layout.plates[destination.index()].offset;
        self.flight = Some(Flight { destination, start_displacement, progress: 0.0 });
    }

    /// Returns the offset from a plate's place in the layout to where it is shown.
    fn displacement(&self, plate: usize) -> Vec3 {
        match (self.lifted, self.flight) {
            (Some(lifted), _) if lifted.plate.index() == plate => lifted.displacement,
            (_, Some(flight)) if flight.destination.index() == plate => flight.displacement(),
            _ => Vec3::ZERO,
        }
    }
}

impl Flight {
    /// Returns the offset from the destination to where the platform is in its arc.
    fn displacement(self) -> Vec3 {
        let eased = EaseFunction::CubicInOut.sample_clamped(self.progress);
        let remaining = self.start_displacement * (1.0 - eased);
        // A short flight has a low arc.
        let arc_height = MAX_ARC_HEIGHT.min(self.start_displacement.length() / 3.0);
        remaining + Vec3::Y * arc_height * (eased * PI).sin()
    }
}

/// Returns the plate that has a platform in `platforms` but not in `others`, if there is exactly one.
fn single_plate_only_in(platforms: Platforms, others: Platforms) -> Option<PlateId> {
    let mut plates = platforms.plates().filter(|&plate| others.owner(plate).is_none());
    let first = plates.next()?;
    let is_only_one = plates.next().is_none();
    is_only_one.then_some(first)
}

/// Returns the offset that puts a platform's grabbed cell under the pointer, or `None` if there is no drag.
fn drag_displacement(
    layout: &Layout,
    state: &BoardState,
    pointer: &PointerState,
    projected: &ProjectedBoard,
) -> Option<Vec3> {
    let screen_position = pointer.drag_position?;
    let grabbed_cell = state.selected?.cell()?;
    let cell_centre = layout.poses[grabbed_cell.index()].centre;
    let under_pointer = projected.projection.unproject(screen_position, cell_centre);
    Some(under_pointer - cell_centre)
}
