//! The review on the coach's card.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{RichText, Ui};

use super::card::{coach_card, title};
use super::graph::{graph, judgement_ink};
use super::state::{ReviewCommand, Sideline, Walkthrough, mistakes};
use crate::app::computer::{Advice, Review, Solving, SolvingState};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::platform::PendingScreenshot;
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, Icon, ThemeColours, bold, button, button_if, from_right, icon_button, note, primary, progress,
    say, wire,
};
use crate::coach::accuracy;
use crate::text::counted;

/// For most sentences, so that the board does not move from one mistake to the next.
const TEXT_HEIGHT: f32 = 84.0;

pub(crate) fn show(
    mut docking: ResMut<Docking>,
    (current, review, walkthrough): (Res<CurrentGame>, Res<Review>, Res<Walkthrough>),
    (settings, advice, screenshot): (Res<Settings>, Res<Advice>, Res<PendingScreenshot>),
    (mut controls, mut wishes, mut commands): (
        MessageWriter<Control>,
        MessageWriter<ReviewCommand>,
        MessageWriter<GameCommand>,
    ),
) {
    if walkthrough.open_for.is_none() || advice.is_shown() || screenshot.is_exporting() {
        return;
    }
    let (game, colours) = (current.game(), ThemeColours::of(&docking.ctx));
    coach_card(&mut docking, "review", |ui| {
        let heading = match &walkthrough.sideline {
            Some(Sideline::Retry(_)) => "Try again",
            Some(Sideline::Playback { title, .. }) => title,
            None => "Review",
        };
        wishes.write_batch(title(ui, heading, colours.strong).then_some(ReviewCommand::Close));
        commands.write_batch(graph(ui, game, &review).map(GameCommand::GoTo));
        if review.is_running() {
            progress(ui, review.moves.len() as f32 / review.length as f32, "Reviewing");
            wishes.write_batch(button(ui, "Cancel the review").clicked().then_some(ReviewCommand::Close));
            return;
        }
        summary(ui, &current, &review, &mut controls);
        ui.scope(|ui| {
            ui.set_min_height(TEXT_HEIGHT + 26.0);
            match (&walkthrough.sideline, &walkthrough.fault) {
                (Some(Sideline::Retry(solving)), Some(fault)) => retry(ui, solving, &fault.name, &settings),
                (Some(Sideline::Playback { text, .. }), _) => say(ui, text, colours.text),
                (_, Some(fault)) => {
                    let verdict = format!("{}: {}", fault.judgement.name(), fault.name);
                    ui.label(RichText::new(verdict).font(bold(15.0)).color(judgement_ink(fault.judgement, colours)));
                    say(ui, &fault.explanation.text, colours.text);
                }
                _ if review.length == 0 => say(ui, "There is no move to review yet.", colours.weak),
                _ if mistakes(&review, &current).is_empty() => say(ui, "The computer finds no fault with your moves.", colours.good),
                _ => say(ui, "The arrows lead from mistake to mistake. Those with a clear reason come back as puzzles, under Train.", colours.weak),
            }
        });
        ui.horizontal(|ui| actions(ui, &walkthrough, &mut wishes, &mut controls));
    });
}

/// Each player's accuracy, and the way through the mistakes.
fn summary(ui: &mut Ui, current: &CurrentGame, review: &Review, controls: &mut MessageWriter<Control>) {
    let (variant, nodes) = (current.game().variant(), mistakes(review, current));
    let share =
        |&player| Some(format!("{} {}%", variant.player_name(player), accuracy(&review.moves, player)?));
    note(
        ui,
        &format!("Accuracy: {}", variant.players().iter().filter_map(share).collect::<Vec<_>>().join(" · ")),
    );
    ui.horizontal(|ui| {
        for (icon, step) in [(Icon::BACK, -1), (Icon::FORWARD, 1)] {
            wire(
                ui.add_enabled_ui(!nodes.is_empty(), |ui| icon_button(ui, icon, 34.0, false)).inner,
                Control::Mistake(step),
                controls,
            );
        }
        ui.label(match nodes.iter().position(|&node| node == current.game().current()) {
            Some(index) => format!("Mistake {} of {}", index + 1, nodes.len()),
            None => counted(nodes.len(), "mistake"),
        });
        if review.moves.len() < review.length {
            controls.write_batch(
                from_right(ui, |ui| button(ui, "Review again").clicked()).then_some(Control::Review),
            );
        }
    });
}

fn retry(ui: &mut Ui, solving: &Solving, played: &str, settings: &Settings) {
    let (colours, text) = (ThemeColours::of(ui.ctx()), solving.explanation(settings).text);
    match solving.state {
        SolvingState::Open => {
            say(ui, &format!("Find a better move than {played}."), colours.strong);
            say(ui, &text, colours.link);
        }
        SolvingState::Waiting => say(ui, "Thinking…", colours.weak),
        SolvingState::Wrong(_) => say(ui, &text, colours.caution),
        _ => say(ui, &format!("✓ Well done. {text}"), colours.good),
    }
}

fn actions(
    ui: &mut Ui,
    walkthrough: &Walkthrough,
    wishes: &mut MessageWriter<ReviewCommand>,
    controls: &mut MessageWriter<Control>,
) {
    let has_refutation = walkthrough.fault.as_ref().is_some_and(|fault| fault.has_refutation);
    let mut offer = |clicked: bool, wish| _ = wishes.write_batch(clicked.then_some(wish));
    match &walkthrough.sideline {
        Some(Sideline::Retry(solving)) if !solving.is_over() => {
            offer(
                button_if(ui, matches!(solving.state, SolvingState::Wrong(_)), "Once more").clicked(),
                ReviewCommand::TryAgain,
            );
            offer(button(ui, "Give a hint").clicked(), ReviewCommand::Hint);
            offer(button(ui, "Answer").clicked(), ReviewCommand::Answer);
        }
        Some(_) => {
            let next = primary(ui, "Go on").on_hover_text("To the next mistake").clicked();
            offer(button(ui, "Back to the review").clicked() || next, ReviewCommand::Close);
            controls.write_batch(next.then_some(Control::Mistake(1)));
        }
        None if walkthrough.fault.is_some() => {
            offer(
                primary(ui, "Try again").on_hover_text("Look for a better move").clicked(),
                ReviewCommand::TryAgain,
            );
            offer(
                button_if(ui, has_refutation, "Refutation")
                    .on_hover_text("Play out what goes wrong")
                    .clicked(),
                ReviewCommand::Refutation,
            );
            offer(
                button(ui, "Answer").on_hover_text("Play out the better move").clicked(),
                ReviewCommand::Answer,
            );
        }
        None => ui.set_min_height(28.0),
    }
}
