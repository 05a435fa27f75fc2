//! The animations of the pieces on the board: moving, striking from afar, appearing and vanishing.
//!
//! A moving piece belongs to its new tile from the start. Its [`Motion`] says where to draw it until it
//! has arrived, so no rule ever waits for an animation.
//!
//! A *transfer* takes a piece from the end of its move to a matching cell elsewhere, as in Alice chess.
//! Such a move is shown in three phases: the move itself, a pause, and the transfer.
//!
//! A *tile* is one square that is drawn, named by its index in the layout.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::components::BoardPiece;
use crate::app::platform::Redraw;
use crate::layout::{KING_HEIGHT, Layout, Point, is_leap, is_sheet};
use crate::rules::RouteSegment;

/// The time that an ordinary move takes.
const MOVE_SECONDS: f32 = 0.42;
/// The time that each segment adds to a winding route, so that the eye can follow it.
const SECONDS_PER_WINDING_SEGMENT: f32 = 0.06;
/// The longest time that a winding route may take.
const MAX_WINDING_SECONDS: f32 = 1.2;
/// The time that a move and its transfer take together.
const TRANSFER_SECONDS: f32 = 0.9;
/// The time that a capture from afar takes.
const STRIKE_SECONDS: f32 = 1.0;
/// The time that a piece takes to appear or to vanish.
const APPEAR_SECONDS: f32 = 0.6 * MOVE_SECONDS;

/// The share of a move's time, at its end, in which the piece has arrived and only sinks onto its cell.
const SETTLING_SHARE: f32 = 0.14;
/// The share of a move's time, at its start, in which the piece only rises and has not set off yet.
const TAKE_OFF_SHARE: f32 = SETTLING_SHARE / 2.0;
/// The share of a move's time that the piece takes to gain its full height, and again to lose it.
const CLIMBING_SHARE: f32 = 2.0 * SETTLING_SHARE;
/// The progress at which a move that has a transfer reaches its target, and pauses.
const PAUSE_START: f32 = 0.34;
/// The progress at which that pause ends, and the transfer begins.
const PAUSE_END: f32 = 0.5;

/// The height at which a piece travels, in cells.
const TRAVEL_HEIGHT: f32 = 0.3;
/// The height of the arc of a leap above that, as a share of the leap's length.
const LEAP_HEIGHT_SHARE: f32 = 0.26;
/// The least and the greatest height of that arc, in cells. The least clears a king.
const MIN_LEAP_HEIGHT: f32 = 0.8 * KING_HEIGHT;
const MAX_LEAP_HEIGHT: f32 = 2.0;
/// The height of the arc of a transfer, in cells.
const TRANSFER_ARC_HEIGHT: f32 = 1.2;
/// The height to which a striking piece rears up, in cells.
const STRIKE_HEIGHT: f32 = 0.3;
/// The farthest that a striking piece lunges towards its victim, in cells.
const STRIKE_REACH: f32 = 0.3;
/// The share of its size by which a striking piece swells.
const STRIKE_GROWTH: f32 = 0.25;

/// An animation that a piece is playing. The component is removed when the animation ends.
#[derive(Component)]
pub(crate) struct Motion {
    kind: MotionKind,
    /// The share of the animation's time that has passed, from 0 to 1.
    pub(super) progress: f32,
    /// The length of the whole animation.
    seconds: f32,
}

/// What an animated piece is doing.
pub(super) enum MotionKind {
    /// The piece moves to its tile from another.
    Travel(Travel),
    /// The piece captures from afar, without leaving its own tile.
    Strike { victim_tile: usize },
    /// The piece grows from nothing.
    Appear,
    /// The piece shrinks to nothing, and is then despawned.
    Vanish,
}

/// The path of a piece that moves to its tile from another.
pub(super) struct Travel {
    pub from_tile: usize,
    /// The steps of the move, which are empty if they are not known.
    pub route: Vec<RouteSegment>,
    /// The tile on which the move itself ends, if a transfer then takes the piece on to its own tile.
    pub transfer_tile: Option<usize>,
}

/// Where a piece is drawn at one moment of its animation.
pub(super) struct MotionFrame {
    /// The piece's foot in world space, with the direction that is up for it.
    pub foot: Point,
    /// The piece's size, as a multiple of its size at rest.
    pub size: f32,
}

/// Advances every piece's animation by one frame, and ends those that are complete.
pub(crate) fn advance_motions(
    mut commands: Commands,
    mut moving_pieces: Query<(Entity, &mut Motion, &mut BoardPiece)>,
    mut redraw: ResMut<Redraw>,
) {
    for (entity, mut motion, mut board_piece) in &mut moving_pieces {
        motion.progress += redraw.step_seconds / motion.seconds;
        // Only pieces that have changed are placed again, and the last frame must place this one too.
        board_piece.set_changed();
        redraw.keep_moving();

        if motion.progress < 1.0 {
            continue;
        }
        if motion.is_vanishing() {
            commands.entity(entity).despawn();
        } else {
            commands.entity(entity).remove::<Motion>();
        }
    }
}

impl Motion {
    /// Returns an animation that is at its start.
    pub(super) fn new(kind: MotionKind) -> Motion {
        let seconds = match &kind {
            MotionKind::Travel(travel) => travel.seconds(),
            MotionKind::Strike { .. } => STRIKE_SECONDS,
            MotionKind::Appear | MotionKind::Vanish => APPEAR_SECONDS,
        };
        Motion { kind, progress: 0.0, seconds }
    }

    /// Returns whether the piece has left the board, and is shown only until it has shrunk away.
    pub(super) fn is_vanishing(&self) -> bool {
        matches!(self.kind, MotionKind::Vanish)
    }

    /// Returns the victim's tile and the progress from 0 to 1, if the piece is capturing from afar.
    pub(crate) fn strike(&self) -> Option<(usize, f32)> {
        match self.kind {
            MotionKind::Strike { victim_tile } => Some((victim_tile, self.progress)),
            _ => None,
        }
    }

    /// Returns how much of its transfer the piece has made, from 0 to 1, or 1 if it has none to make.
    pub(super) fn transfer_share(&self) -> f32 {
        match &self.kind {
            MotionKind::Travel(travel) => travel.transfer_share(self.progress),
            _ => 1.0,
        }
    }

    /// Returns where to draw the piece, which belongs to `tile`, at this moment.
    pub(super) fn current_frame(&self, layout: &Layout, tile: usize) -> MotionFrame {
        let home = layout.point(tile, Vec2::ZERO);
        let eased = ease_between(0.0, 1.0, self.progress);

        match &self.kind {
            MotionKind::Travel(travel) => {
                MotionFrame { foot: travel.foot(layout, home, self.progress), size: 1.0 }
            }
            MotionKind::Strike { victim_tile } => {
                strike_frame(home, layout.poses[*victim_tile].centre, eased)
            }
            MotionKind::Appear => MotionFrame { foot: home, size: eased },
            MotionKind::Vanish => MotionFrame { foot: home, size: 1.0 - eased * eased },
        }
    }
}

impl Travel {
    /// Returns the time that the animation takes.
    fn seconds(&self) -> f32 {
        if self.transfer_tile.is_some() {
            return TRANSFER_SECONDS;
        }
        // A route winds where it changes direction across a seam, where edges of the board are glued.
        let is_winding = self.route.iter().any(|segment| segment.leaving != segment.arriving);
        if !is_winding {
            return MOVE_SECONDS;
        }
        let extra_seconds = SECONDS_PER_WINDING_SEGMENT * self.route.len() as f32;
        (MOVE_SECONDS + extra_seconds).min(MAX_WINDING_SECONDS)
    }

    /// Returns where the piece's foot is at `progress`, on its way to the centre of its tile at `home`.
    fn foot(&self, layout: &Layout, home: Point, progress: f32) -> Point {
        let ground = self.ground_point(layout, home, progress);
        let height = self.height(progress) + self.leap_height(layout, progress);
        Point { position: ground.lifted(height), ..ground }
    }

    /// Returns the height in cells that the arc of a leap adds at `progress`, or 0 if the move is no leap.
    fn leap_height(&self, layout: &Layout, progress: f32) -> f32 {
        let Some(last_segment) = self.route.last().filter(|_| is_leap(&self.route)) else {
            return 0.0;
        };
        let length =
            layout.poses[self.from_tile].centre.distance(layout.poses[last_segment.to.index()].centre);
        let apex = (LEAP_HEIGHT_SHARE * length).clamp(MIN_LEAP_HEIGHT, MAX_LEAP_HEIGHT);
        let share = self.move_share(progress);
        apex * 4.0 * share * (1.0 - share)
    }

    /// Returns the point of the path that the piece is above at `progress`.
    fn ground_point(&self, layout: &Layout, home: Point, progress: f32) -> Point {
        let move_share = self.move_share(progress);

        // On a board without levels the piece follows its route over the surface. Otherwise it flies
        // in a straight line.
        if is_sheet(&layout.variant)
            && let Some(point) = layout.point_along_route(&self.route, move_share)
        {
            return point;
        }

        let start = layout.point(self.from_tile, Vec2::ZERO);
        let mut move_target = home;
        let mut transfer_share = 0.0;
        if let Some(transfer_tile) = self.transfer_tile {
            move_target = layout.point(transfer_tile, Vec2::ZERO);
            transfer_share = self.transfer_share(progress);
        }
        start.lerp(move_target, move_share).lerp(home, transfer_share)
    }

    /// Returns the piece's height above its path at `progress`, in cells.
    fn height(&self, progress: f32) -> f32 {
        // The piece rises at the start of the move itself, and sinks again towards its end.
        let end_of_move = progress_at_end_of_move(self.transfer_tile);
        let share_from_nearer_end = progress.min(end_of_move - progress) / end_of_move;
        let risen = (share_from_nearer_end / CLIMBING_SHARE).clamp(0.0, 1.0);
        let move_height = TRAVEL_HEIGHT * EaseFunction::SmoothStep.sample_clamped(risen);

        let transfer_height = TRANSFER_ARC_HEIGHT * (self.transfer_share(progress) * PI).sin();
        move_height + transfer_height
    }

    /// Returns how much of the move itself is done at `progress`, from 0 to 1.
    fn move_share(&self, progress: f32) -> f32 {
        if self.transfer_tile.is_some() {
            ease_between(0.0, PAUSE_START, progress)
        } else {
            ease_between(TAKE_OFF_SHARE, 1.0 - SETTLING_SHARE, progress)
        }
    }

    /// Returns how much of the transfer is done at `progress`, from 0 to 1, or 1 if there is none.
    fn transfer_share(&self, progress: f32) -> f32 {
        if self.transfer_tile.is_some() { ease_between(PAUSE_END, 1.0, progress) } else { 1.0 }
    }
}

/// Returns the progress at which a move reaches its target, with only the transfer left if it has one.
pub(super) fn progress_at_end_of_move(transfer_tile: Option<usize>) -> f32 {
    if transfer_tile.is_some() { PAUSE_START } else { 1.0 }
}

/// Returns the frame of a piece at `home` that rears up, lunges towards `victim`, and falls back.
fn strike_frame(home: Point, victim: Vec3, eased_progress: f32) -> MotionFrame {
    let lunge = (victim - home.position).with_y(0.0).clamp_length_max(STRIKE_REACH);
    // This goes from 0 up to 1, and back to 0.
    let intensity = (eased_progress * PI).sin();

    let position = home.lifted(STRIKE_HEIGHT * intensity) + lunge * intensity;
    MotionFrame { foot: Point { position, ..home }, size: 1.0 + STRIKE_GROWTH * intensity }
}

/// Returns a value that eases from 0 to 1 while `progress` goes from `start` to `end`.
fn ease_between(start: f32, end: f32, progress: f32) -> f32 {
    EaseFunction::CubicInOut.sample_clamped(f32::inverse_lerp(start, end, progress))
}
