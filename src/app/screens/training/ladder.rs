//! The player's rating among the computer's levels.

use bevy_egui::egui::{RichText, Ui};

use super::command::{TrainingCommand, TrainingParams, Wishes};
use crate::app::computer::ladder_game;
use crate::app::persistence::StoredProgress;
use crate::app::requests::FileRequest;
use crate::app::widgets::{ThemeColours, bold, card, from_right, heading, list_row, note, primary, section};
use crate::engine::SkillLevel;
use crate::rules::{Variant, name_of_variant};
use crate::training::Rating;

pub(crate) fn apply(command: TrainingCommand, params: &mut TrainingParams) {
    if let TrainingCommand::Choose(index) = command {
        let game = SkillLevel::ladder()
            .nth(index)
            .map(|level| ladder_game(params.current.game().variant(), level, &params.progress));
        params.requests.write_batch(game.map(|game| FileRequest::Start(Box::new(game))));
    }
}

fn record(rating: Rating) -> String {
    match rating.games() {
        0 => "A first guess, until you have played.".into(),
        _ => format!("Won {}, drawn {}, lost {}.", rating.wins, rating.draws, rating.losses),
    }
}

pub(crate) fn panel(ui: &mut Ui, variant: &Variant, progress: &StoredProgress, wishes: &mut Wishes) {
    let (rating, colours) = (progress.rating(variant.id()), ThemeColours::of(ui.ctx()));
    let next = rating.next_opponent();
    heading(ui, &variant.about.name);
    card(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("{:.0}", rating.elo)).font(bold(28.0)).color(colours.strong));
            from_right(ui, |ui| {
                let plays = primary(ui, &format!("Play {}", next.name())).clicked();
                wishes.extend(
                    SkillLevel::ladder()
                        .position(|level| level == next && plays)
                        .map(TrainingCommand::Choose),
                );
            });
        });
        ui.label(record(rating));
    });
    note(
        ui,
        "The ratings are our own scale, from Raumschach games between the levels. They do not compare with those of chess.",
    );
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, level) in SkillLevel::ladder().enumerate() {
        let row = list_row(ui, level == next, &level.name(), &level.rating().to_string())
            .on_hover_text(level.about());
        wishes.extend(row.clicked().then_some(TrainingCommand::Choose(index)));
    }
    let others: Vec<_> = progress.ratings.iter().filter(|(id, _)| *id != variant.id()).collect();
    if !others.is_empty() {
        section(ui, "Your other games");
    }
    for (id, &rating) in others {
        ui.add_space(6.0);
        ui.label(format!("{}: {:.0}", name_of_variant(id), rating.elo));
        note(ui, &record(rating));
    }
}
