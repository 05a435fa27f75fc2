//! The two ways in which the players end a game.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::vec2;

use super::modal;
use crate::app::dialog::Dialog;
use crate::app::play::{Command, Desk, Seat};
use crate::app::ui::Chrome;
use crate::app::ui::widgets::{button, from_right, note, primary};
use crate::rules::Player;

pub(super) fn confirm(
    (chrome, desk): (Res<Chrome>, Res<Desk>),
    mut dialog: ResMut<Dialog>,
    mut commands: MessageWriter<Command>,
) {
    let game = desk.game();
    let (title, answers): (_, Vec<_>) = match *dialog {
        Dialog::Draw => ("Agree a draw?", vec![("Draw agreed".to_owned(), Command::AgreeDraw)]),
        Dialog::Resign => {
            // A name as long as a button has room for, if it tells the players apart.
            let name = |player: Player| {
                let name = Seat::of(game, player).name;
                let is_shared = game
                    .position()
                    .players_in()
                    .any(|other| other != player && Seat::of(game, other).name == name);
                if is_shared || !(1..=10).contains(&name.chars().count()) {
                    player.name().into()
                } else {
                    name
                }
            };
            let humans =
                game.position().players_in().filter(|&player| Seat::of(game, player).computer.is_none());
            (
                "Resign?",
                humans.map(|player| (format!("{} resigns", name(player)), Command::Resign(player))).collect(),
            )
        }
        _ => return,
    };
    let closed = modal(&chrome.ctx, title, vec2(if answers.len() > 2 { 600.0 } else { 460.0 }, 0.0), |ui| {
        note(ui, "Take back undoes this, as it does a move.");
        ui.add_space(8.0);
        from_right(ui, |ui| {
            let plays_on = button(ui, "Play on").clicked();
            let given: Vec<_> = answers
                .into_iter()
                .rev()
                .filter(|(text, _)| primary(ui, text).clicked())
                .map(|(_, command)| command)
                .collect();
            plays_on | (commands.write_batch(given).count() > 0)
        })
    });
    if closed {
        *dialog = Dialog::None;
    }
}
