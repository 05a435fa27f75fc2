//! The state of the player's walk through the mistakes that the review has found.

use bevy::prelude::*;

use super::mistakes::ShownMistake;
use super::sideline::Sideline;
use crate::app::computer::{Advice, Review};
use crate::app::game::CurrentGame;
use crate::app::platform::Redraw;
use crate::app::settings::Settings;
use crate::coach::MoveReview;

/// Where the player is in the review: whether it is open, which mistake is shown, and any sideline.
#[derive(Resource, Default)]
pub(crate) struct Walkthrough {
    /// The serial number of the game whose review is open, or `None` if the review is closed.
    pub(super) open_game_serial: Option<u64>,
    /// The move that led to the game's shown position, if the review is open and counts it as a mistake.
    pub mistake: Option<ShownMistake>,
    /// The moves that the board shows in place of the game, if any.
    pub sideline: Option<Sideline>,
    /// Whether the review was still being computed when last checked, in order to notice when it ends.
    pub(super) was_review_running: bool,
}

impl Walkthrough {
    /// Returns whether the player has opened the review and not yet closed it.
    pub(crate) fn is_open(&self) -> bool {
        self.open_game_serial.is_some()
    }

    /// Makes the shown mistake follow the game's cursor, and returns whether it has changed. A change also
    /// closes the sideline, which belonged to the previous mistake.
    fn update_mistake(&mut self, current: &CurrentGame, review: &Review, settings: &Settings) -> bool {
        let here = current.shown_node();
        let wanted = self.review_to_explain(current, review);

        let is_up_to_date = match &self.mistake {
            Some(shown) => shown.place == here && wanted == Some(&shown.review),
            None => wanted.is_none(),
        };
        if is_up_to_date {
            return false;
        }

        self.mistake = wanted.and_then(|move_review| ShownMistake::new(current, move_review, settings));
        self.sideline = None;
        true
    }

    /// Returns the review of the move at the game's cursor, if that is a mistake and the review is open.
    fn review_to_explain<'a>(&self, current: &CurrentGame, review: &'a Review) -> Option<&'a MoveReview> {
        if !self.is_open() {
            return None;
        }
        review.for_node(current.game().current()).filter(|move_review| move_review.judgement().is_some())
    }
}

/// Keeps the [`Walkthrough`] in step with the game, and lets its sideline advance.
pub(crate) fn update_walkthrough(
    current: Res<CurrentGame>,
    review: Res<Review>,
    settings: Res<Settings>,
    mut walkthrough: ResMut<Walkthrough>,
    mut advice: ResMut<Advice>,
    mut redraw: ResMut<Redraw>,
) {
    // A change of the resource rebuilds the board's description, so only a visible change is reported.
    let state = walkthrough.bypass_change_detection();

    // The review closes when its game is replaced.
    if state.open_game_serial != Some(current.serial) {
        state.open_game_serial = None;
    }
    let mut has_changed = state.update_mistake(&current, &review, &settings);

    // Advice concerns the game's position, which is not the one on the board during a sideline.
    if state.sideline.is_some() && advice.kind().is_some() {
        advice.dismiss();
    }

    match &mut state.sideline {
        Some(Sideline::Retry(solving)) => has_changed |= solving.update(),
        Some(Sideline::Playback(playback)) if !playback.is_finished() => {
            has_changed |= playback.play_move_if_due();
            redraw.wake_after(playback.time_until_next_move());
        }
        _ => {}
    }

    if has_changed {
        walkthrough.set_changed();
    }
}
