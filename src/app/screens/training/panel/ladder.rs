//! The panel of the Ladder tab: the player's rating in the current variant, and the computer's levels.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{RichText, Ui};

use crate::app::persistence::StoredProgress;
use crate::app::screens::training::command::TrainingCommand;
use crate::app::widgets::{
    ThemeColours, bold, card, heading, list_row, note, primary_button, right_to_left_row, section_heading,
};
use crate::engine::SkillLevel;
use crate::rules::{Variant, name_of_variant};
use crate::training::Rating;

/// The font size of the player's rating, in points.
const RATING_FONT_SIZE: f32 = 28.0;

const ABOUT_THE_SCALE: &str = "The ratings are our own scale, from Raumschach games between the levels. \
    They do not compare with those of chess.";

pub(super) fn show(
    ui: &mut Ui,
    variant: &Variant,
    progress: &StoredProgress,
    commands: &mut MessageWriter<TrainingCommand>,
) {
    let rating = progress.rating(variant.id());
    heading(ui, &variant.about.name);
    card(ui, |ui| show_rating(ui, rating, commands));
    note(ui, ABOUT_THE_SCALE);

    ui.spacing_mut().item_spacing.y = 0.0;
    list_levels(ui, rating.next_opponent(), commands);
    list_other_ratings(ui, variant, progress);
}

/// Shows the rating and the results behind it, with a button to play the level that is nearest to it.
fn show_rating(ui: &mut Ui, rating: Rating, commands: &mut MessageWriter<TrainingCommand>) {
    let colours = ThemeColours::of(ui.ctx());
    let opponent = rating.next_opponent();

    ui.horizontal(|ui| {
        let elo = format!("{:.0}", rating.elo);
        ui.label(RichText::new(elo).font(bold(RATING_FONT_SIZE)).color(colours.strong));

        let play_button =
            right_to_left_row(ui, |ui| primary_button(ui, &format!("Play {}", opponent.name())));
        if play_button.clicked()
            && let Some(index) = SkillLevel::ladder().position(|level| level == opponent)
        {
            commands.write(TrainingCommand::Choose(index));
        }
    });
    ui.label(describe_results(rating));
}

/// Shows a row for each of the computer's levels, with its rating. The `suggested` one is highlighted.
fn list_levels(ui: &mut Ui, suggested: SkillLevel, commands: &mut MessageWriter<TrainingCommand>) {
    for (index, level) in SkillLevel::ladder().enumerate() {
        let row = list_row(ui, level == suggested, &level.name(), &level.rating().to_string());
        if row.on_hover_text(level.description()).clicked() {
            commands.write(TrainingCommand::Choose(index));
        }
    }
}

/// Shows the player's ratings in all the variants but this one.
fn list_other_ratings(ui: &mut Ui, variant: &Variant, progress: &StoredProgress) {
    let others: Vec<_> = progress.ratings.iter().filter(|(id, _)| *id != variant.id()).collect();
    if others.is_empty() {
        return;
    }

    section_heading(ui, "Your other games");
    for (id, &rating) in others {
        ui.add_space(6.0);
        ui.label(format!("{}: {:.0}", name_of_variant(id), rating.elo));
        note(ui, &describe_results(rating));
    }
}

/// Returns a sentence on the games that a rating comes from.
fn describe_results(rating: Rating) -> String {
    if rating.games() == 0 {
        return "This rating is a first guess, until you have played.".into();
    }
    format!("Won {}, drawn {}, lost {}.", rating.wins, rating.draws, rating.losses)
}
