//! The opening animation. A game first shows the shape that it is known by, such as a cube, a tower or a
//! curved surface, and then slides or unfolds into the view in which it is played.

use bevy::input::keyboard::KeyboardInput;
use bevy::picking::pointer::{PointerAction, PointerInput};
use bevy::prelude::*;

use crate::app::platform::Redraw;
use crate::layout::{Arrangement, Spread, is_sheet};
use crate::models::Stand;
use crate::rules::Variant;

/// How long the famous shape is shown before it starts to move, in seconds.
const HOLD_SECONDS: f32 = 0.7;
/// How long the famous shape takes to become the playing view, in seconds.
const UNFOLD_SECONDS: f32 = 1.1;

/// The progress of the opening animation.
#[derive(Resource, Default)]
pub(crate) struct Opening {
    /// The time since the animation began, or `None` while it is not running.
    elapsed_seconds: Option<f32>,
}

impl Opening {
    /// Returns an animation that is at its start.
    pub(super) fn started() -> Opening {
        Opening { elapsed_seconds: Some(0.0) }
    }

    /// Returns whether the board is still on its way to the playing view.
    pub(crate) fn is_running(&self) -> bool {
        self.elapsed_seconds.is_some()
    }

    /// Advances the animation by one frame, and returns this frame's arrangement on the way to `target`.
    pub(super) fn advance(
        &mut self,
        variant: &Variant,
        target: Arrangement,
        redraw: &mut Redraw,
    ) -> Arrangement {
        let famous = famous_shape(variant, &target);
        let elapsed = self.elapsed_seconds.unwrap_or(f32::INFINITY) + redraw.step_seconds;
        let progress = (elapsed - HOLD_SECONDS) / UNFOLD_SECONDS;
        if progress >= 1.0 || famous == target {
            self.elapsed_seconds = None;
            return target;
        }
        self.elapsed_seconds = Some(elapsed);
        redraw.keep_moving();

        let eased = EaseFunction::SmoothStep.sample_clamped(progress);
        Arrangement {
            spread: famous.spread.lerp(target.spread, eased),
            curve: famous.curve.lerp(target.curve, eased),
            ..target
        }
    }
}

/// Returns `playing` with the board closed or curled into the shape that its game is known by.
fn famous_shape(variant: &Variant, playing: &Arrangement) -> Arrangement {
    if is_sheet(variant) {
        let curve = if variant.shape.is_some() { 1.0 } else { 0.0 };
        return Arrangement { curve, ..playing.clone() };
    }

    // A set with a stand of its own is known as it was built, which is as a tower. For a board of named
    // plates, the cube is the view from the side.
    let board = &variant.board;
    let is_cubic = board.levels() == board.files() && playing.chess_set.stand == Stand::Posts;
    let is_known_as_cube = is_cubic || board.has_named_plates();
    let stop = if is_known_as_cube { Spread::Cube } else { Spread::Stack };
    Arrangement { spread: stop.amount(), ..playing.clone() }
}

/// Ends the animation at once when the player presses a key or a button, or scrolls.
pub(super) fn skip_on_input(
    opening: Res<Opening>,
    mut keys: MessageReader<KeyboardInput>,
    mut pointers: MessageReader<PointerInput>,
    mut redraw: ResMut<Redraw>,
) {
    let is_deliberate = |input: &&PointerInput| {
        matches!(input.action, PointerAction::Press(_) | PointerAction::Scroll { .. })
    };
    // Counting reads all the messages, so that none is left to skip a later animation.
    let key_presses = keys.read().filter(|key| key.state.is_pressed()).count();
    let pointer_actions = pointers.read().filter(is_deliberate).count();

    if opening.is_running() && key_presses + pointer_actions > 0 {
        // An infinite step also ends the easing of the camera, so nothing moves after this frame.
        redraw.step_seconds = f32::INFINITY;
    }
}
