//! Acts on what the player does in the review: keys, the buttons of its card, and moves in a sideline.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::mistakes::{mistake_nodes, neighbouring_mistake};
use super::sideline::Sideline;
use super::walkthrough::Walkthrough;
use crate::app::board::BoardInput;
use crate::app::computer::Review;
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::platform::Waker;
use crate::app::settings::Settings;

/// What a button on the review's card asks for.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReviewCommand {
    /// Lets the player look for a better move than the mistake, or takes back a wrong try.
    TryAgain,
    /// Plays back how the mistake is punished.
    ShowRefutation,
    /// Plays back the engine's best line in place of the mistake.
    ShowBetterMove,
    /// Gives the next hint while the player looks for a better move.
    GiveHint,
    /// Closes the sideline if there is one, and otherwise the review.
    Close,
}

/// What the review's input reads and changes.
#[derive(SystemParam)]
pub(crate) struct ReviewInputParams<'w> {
    current: Res<'w, CurrentGame>,
    settings: Res<'w, Settings>,
    waker: Res<'w, Waker>,
    walkthrough: ResMut<'w, Walkthrough>,
    review: ResMut<'w, Review>,
    game_commands: MessageWriter<'w, GameCommand>,
}

/// Opens and closes the review, moves between its mistakes, and steers its sidelines.
pub(crate) fn handle_review_input(
    mut controls: MessageReader<Control>,
    mut review_commands: MessageReader<ReviewCommand>,
    mut board_inputs: MessageReader<BoardInput>,
    mut params: ReviewInputParams,
) {
    let mut queued_commands: Vec<ReviewCommand> = review_commands.read().copied().collect();

    for &control in controls.read() {
        let is_open = params.walkthrough.is_open();
        let has_sideline = params.walkthrough.sideline.is_some();
        match control {
            Control::Review | Control::GoToMistake(_) if !is_open => params.open_review(),
            Control::Review => params.review.start(&params.current, &params.waker),
            Control::GoToMistake(step) => params.go_to_neighbouring_mistake(step),
            Control::Cancel if has_sideline => queued_commands.push(ReviewCommand::Close),
            Control::Hint if has_sideline => queued_commands.push(ReviewCommand::GiveHint),
            _ => {}
        }
    }

    params.go_to_first_mistake_once_ready();

    for command in queued_commands {
        params.apply_command(command);
    }

    for &input in board_inputs.read() {
        if let Some(Sideline::Retry(solving)) = &mut params.walkthrough.sideline {
            solving.handle(input, &params.waker);
        }
    }
}

impl ReviewInputParams<'_> {
    /// Opens the review's card, and has the review computed unless it is complete already.
    fn open_review(&mut self) {
        self.review.start(&self.current, &self.waker);
        self.walkthrough.open_game_serial = Some(self.current.serial);
        // A review that was complete already thus counts as just finished, and opens at its first mistake.
        self.walkthrough.was_review_running = true;
    }

    /// Shows the previous mistake if `step` is negative, and otherwise the next.
    fn go_to_neighbouring_mistake(&mut self, step: i8) {
        if let Some(node) = neighbouring_mistake(&self.review, &self.current, step) {
            self.game_commands.write(GameCommand::GoTo(node));
        }
    }

    /// Shows the first mistake if the review has just finished, unless the player is already looking at
    /// some other move.
    fn go_to_first_mistake_once_ready(&mut self) {
        let is_running = self.review.is_running();
        if self.walkthrough.was_review_running == is_running {
            return;
        }
        self.walkthrough.was_review_running = is_running;

        if is_running || !self.walkthrough.is_open() || !self.current.is_live() {
            return;
        }
        if let Some(&first) = mistake_nodes(&self.review, &self.current).first() {
            self.game_commands.write(GameCommand::GoTo(first));
        }
    }

    fn apply_command(&mut self, command: ReviewCommand) {
        let walkthrough = &mut *self.walkthrough;
        let current = &*self.current;
        let style = self.settings.notation;
        // Without a mistake on the board, no sideline can be opened.
        let shown_review = walkthrough.mistake.as_ref().map(|mistake| &mistake.review);

        match command {
            ReviewCommand::TryAgain => match &mut walkthrough.sideline {
                Some(Sideline::Retry(solving)) if !solving.is_over() => solving.try_again(),
                _ => walkthrough.sideline = shown_review.map(|review| Sideline::retry(current, review)),
            },
            ReviewCommand::ShowRefutation => {
                walkthrough.sideline =
                    shown_review.map(|review| Sideline::refutation(current, review, style));
            }
            ReviewCommand::ShowBetterMove => {
                walkthrough.sideline =
                    shown_review.map(|review| Sideline::better_move(current, review, style));
            }
            ReviewCommand::GiveHint => {
                if let Some(Sideline::Retry(solving)) = &mut walkthrough.sideline {
                    solving.give_hint();
                }
            }
            ReviewCommand::Close if walkthrough.sideline.is_some() => walkthrough.sideline = None,
            ReviewCommand::Close => self.close_review(),
        }
    }

    /// Closes the review's card, and cancels the review if it is still being computed.
    fn close_review(&mut self) {
        self.walkthrough.open_game_serial = None;
        if self.review.is_running() {
            self.review.cancel();
        }
    }
}
