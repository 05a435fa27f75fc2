//! The card that shows the review of the game.
//!
//! From top to bottom it has a title, the graph of scores, each player's accuracy, the arrows that lead from
//! mistake to mistake, the coach's text, and a row of buttons.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{RichText, Ui};

use super::card::{show_coach_card, title_with_close_button};
use super::graph::show_graph;
use super::input::ReviewCommand;
use super::mistakes::{ShownMistake, mistake_nodes};
use super::sideline::Sideline;
use super::walkthrough::Walkthrough;
use crate::app::computer::{Advice, Review, Solving, SolvingState};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::platform::PendingScreenshot;
use crate::app::screens::play::buttons::icon_button_if;
use crate::app::screens::play::scores::judgement_colour;
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, Icon, ThemeColours, bind_to_control, bold, button, button_enabled_if, note, primary_button,
    progress_bar, right_to_left_row, teaching_text,
};
use crate::coach::accuracy;
use crate::text::counted;

/// The least height of the coach's text, in points. It holds a heading and most explanations, so that the
/// card keeps its size, and the board its place, from one mistake to the next.
const MIN_TEXT_HEIGHT: f32 = 110.0;
/// The height of the row of buttons, in points, which the row keeps while it is empty.
const BUTTON_ROW_HEIGHT: f32 = 28.0;
/// The width of the arrows to the previous and the next mistake, in points.
const ARROW_WIDTH: f32 = 34.0;

/// The text for a position that no mistake has led to, in a game that has some.
const INSTRUCTIONS: &str =
    "The arrows lead from mistake to mistake. Those with a clear reason come back as puzzles, under Train.";

/// What the contents of the card read, and where its buttons send their messages.
#[derive(SystemParam)]
pub(crate) struct ReviewCardParams<'w> {
    current: Res<'w, CurrentGame>,
    review: Res<'w, Review>,
    walkthrough: Res<'w, Walkthrough>,
    settings: Res<'w, Settings>,
    controls: MessageWriter<'w, Control>,
    review_commands: MessageWriter<'w, ReviewCommand>,
    game_commands: MessageWriter<'w, GameCommand>,
}

/// Shows the card while the review is open, unless the card with advice has taken its place.
pub(crate) fn show_review_card(
    mut docking: ResMut<Docking>,
    advice: Res<Advice>,
    screenshot: Res<PendingScreenshot>,
    mut params: ReviewCardParams,
) {
    if !params.walkthrough.is_open() || advice.is_shown() || screenshot.is_exporting() {
        return;
    }

    show_coach_card(&mut docking, "review", |ui| {
        show_title(ui, &mut params);
        if let Some(node) = show_graph(ui, params.current.game(), &params.review) {
            params.game_commands.write(GameCommand::GoTo(node));
        }

        if params.review.is_running() {
            show_progress(ui, &mut params);
            return;
        }

        show_accuracies(ui, &params.current, &params.review);
        ui.horizontal(|ui| show_mistake_navigation(ui, &mut params));
        ui.scope(|ui| {
            ui.set_min_height(MIN_TEXT_HEIGHT);
            show_coach_text(ui, &params);
        });
        ui.horizontal(|ui| show_buttons(ui, &mut params));
    });
}

/// Shows the title, which names the sideline if one is open, and the close button.
fn show_title(ui: &mut Ui, params: &mut ReviewCardParams) {
    let title = match &params.walkthrough.sideline {
        Some(Sideline::Retry(_)) => "Try again",
        Some(Sideline::Playback(playback)) => playback.title,
        None => "Review",
    };
    let colours = ThemeColours::of(ui.ctx());
    if title_with_close_button(ui, title, colours.strong).clicked() {
        params.review_commands.write(ReviewCommand::Close);
    }
}

/// Shows how far a running review has got, and a button to cancel it.
fn show_progress(ui: &mut Ui, params: &mut ReviewCardParams) {
    let fraction_done = params.review.moves.len() as f32 / params.review.total_moves as f32;
    progress_bar(ui, fraction_done, "Reviewing");
    if button(ui, "Cancel the review").clicked() {
        params.review_commands.write(ReviewCommand::Close);
    }
}

/// Shows a line such as "Accuracy: White 91% · Black 78%".
fn show_accuracies(ui: &mut Ui, current: &CurrentGame, review: &Review) {
    let variant = current.game().variant();

    let mut entries = Vec::new();
    for &player in variant.players() {
        if let Some(percent) = accuracy(&review.moves, player) {
            entries.push(format!("{} {percent}%", variant.player_name(player)));
        }
    }
    note(ui, &format!("Accuracy: {}", entries.join(" · ")));
}

/// Shows the arrows to the previous (-1) and the next (1) mistake, and which mistake is on the board. If the
/// review does not cover every move, it also offers to review again.
fn show_mistake_navigation(ui: &mut Ui, params: &mut ReviewCardParams) {
    let mistakes = mistake_nodes(&params.review, &params.current);
    let has_mistakes = !mistakes.is_empty();

    let previous = icon_button_if(ui, has_mistakes, Icon::BACK, ARROW_WIDTH);
    bind_to_control(previous, Control::GoToMistake(-1), &mut params.controls);
    let next = icon_button_if(ui, has_mistakes, Icon::FORWARD, ARROW_WIDTH);
    bind_to_control(next, Control::GoToMistake(1), &mut params.controls);

    let cursor = params.current.game().current();
    let count_text = match mistakes.iter().position(|&node| node == cursor) {
        Some(index) => format!("Mistake {} of {}", index + 1, mistakes.len()),
        None => counted(mistakes.len(), "mistake"),
    };
    ui.label(count_text);

    let is_incomplete = params.review.moves.len() < params.review.total_moves;
    if is_incomplete {
        let review_again = right_to_left_row(ui, |ui| button(ui, "Review again"));
        if review_again.clicked() {
            params.controls.write(Control::Review);
        }
    }
}

/// Shows what the coach says about the sideline, or else the mistake on the board, or else the whole game.
fn show_coach_text(ui: &mut Ui, params: &ReviewCardParams) {
    let colours = ThemeColours::of(ui.ctx());

    match (&params.walkthrough.sideline, &params.walkthrough.mistake) {
        (Some(Sideline::Retry(solving)), Some(mistake)) => {
            show_retry_text(ui, solving, mistake, &params.settings);
        }
        (Some(Sideline::Playback(playback)), _) => teaching_text(ui, &playback.text, colours.text),
        (_, Some(mistake)) => show_mistake_text(ui, mistake),
        (_, None) => show_overview_text(ui, &params.current, &params.review),
    }
}

/// Shows the task of finding a better move than `mistake`, or the verdict on the player's try.
fn show_retry_text(ui: &mut Ui, solving: &Solving, mistake: &ShownMistake, settings: &Settings) {
    let colours = ThemeColours::of(ui.ctx());
    let feedback = solving.explanation(settings).text;

    match solving.state {
        SolvingState::LearnersTurn => {
            teaching_text(ui, &format!("Find a better move than {}.", mistake.move_text), colours.strong);
            teaching_text(ui, &feedback, colours.link);
        }
        SolvingState::Waiting => teaching_text(ui, "Thinking…", colours.weak),
        SolvingState::Wrong(_) => teaching_text(ui, &feedback, colours.caution),
        SolvingState::Solved | SolvingState::SolutionShown => {
            teaching_text(ui, &format!("✓ Well done. {feedback}"), colours.good);
        }
    }
}

/// Shows the judgement on a mistake as a heading, and its explanation below.
fn show_mistake_text(ui: &mut Ui, mistake: &ShownMistake) {
    let colours = ThemeColours::of(ui.ctx());
    let heading = format!("{}: {}", mistake.judgement.name(), mistake.move_text);
    let heading_colour = judgement_colour(mistake.judgement, colours);

    ui.label(RichText::new(heading).font(bold(15.0)).color(heading_colour));
    teaching_text(ui, &mistake.explanation.text, colours.text);
}

/// Says how to reach the mistakes, or that there are none.
fn show_overview_text(ui: &mut Ui, current: &CurrentGame, review: &Review) {
    let colours = ThemeColours::of(ui.ctx());
    if review.total_moves == 0 {
        teaching_text(ui, "There is no move to review yet.", colours.weak);
    } else if mistake_nodes(review, current).is_empty() {
        teaching_text(ui, "The computer finds no fault with your moves.", colours.good);
    } else {
        teaching_text(ui, INSTRUCTIONS, colours.weak);
    }
}

/// Shows the buttons that suit the sideline, or else the mistake on the board.
fn show_buttons(ui: &mut Ui, params: &mut ReviewCardParams) {
    let commands = &mut params.review_commands;

    match (&params.walkthrough.sideline, &params.walkthrough.mistake) {
        (Some(Sideline::Retry(solving)), _) if !solving.is_over() => {
            show_retry_buttons(ui, solving, commands)
        }
        (Some(_), _) => show_leave_sideline_buttons(ui, commands, &mut params.controls),
        (None, Some(mistake)) => show_mistake_buttons(ui, mistake, commands),
        (None, None) => ui.set_min_height(BUTTON_ROW_HEIGHT),
    }
}

/// Shows the buttons that help while the player looks for a better move.
fn show_retry_buttons(ui: &mut Ui, solving: &Solving, commands: &mut MessageWriter<ReviewCommand>) {
    let was_try_wrong = matches!(solving.state, SolvingState::Wrong(_));
    if button_enabled_if(ui, was_try_wrong, "Once more").clicked() {
        commands.write(ReviewCommand::TryAgain);
    }
    if button(ui, "Give a hint").clicked() {
        commands.write(ReviewCommand::GiveHint);
    }
    if button(ui, "Answer").clicked() {
        commands.write(ReviewCommand::ShowBetterMove);
    }
}

/// Shows the buttons that close a sideline: one goes on to the next mistake, the other back to this one.
fn show_leave_sideline_buttons(
    ui: &mut Ui,
    commands: &mut MessageWriter<ReviewCommand>,
    controls: &mut MessageWriter<Control>,
) {
    let goes_on = primary_button(ui, "Go on").on_hover_text("To the next mistake").clicked();
    let goes_back = button(ui, "Back to the review").clicked();

    if goes_on || goes_back {
        commands.write(ReviewCommand::Close);
    }
    if goes_on {
        controls.write(Control::GoToMistake(1));
    }
}

/// Shows the buttons that open each kind of sideline for a mistake.
fn show_mistake_buttons(ui: &mut Ui, mistake: &ShownMistake, commands: &mut MessageWriter<ReviewCommand>) {
    if primary_button(ui, "Try again").on_hover_text("Look for a better move").clicked() {
        commands.write(ReviewCommand::TryAgain);
    }
    let refutation = button_enabled_if(ui, mistake.has_refutation, "Refutation");
    if refutation.on_hover_text("Play out what goes wrong").clicked() {
        commands.write(ReviewCommand::ShowRefutation);
    }
    if button(ui, "Answer").on_hover_text("Play out the better move").clicked() {
        commands.write(ReviewCommand::ShowBetterMove);
    }
}
