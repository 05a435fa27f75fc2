//! Ending a game, and opening one again that has ended.

use std::collections::BTreeSet;

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::vec2;

use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::widgets::{Docking, button, from_right, modal, primary};
use crate::rules::Player;
use crate::session::{Rewrite, Seat};

pub(crate) fn confirm(
    (docking, current): (Res<Docking>, Res<CurrentGame>),
    mut dialog: ResMut<Dialog>,
    mut commands: MessageWriter<GameCommand>,
) {
    let (session, game) = (&current.session, current.game());
    let asks_computer = session.live_position().players_in().any(|player| session.computer(player).is_some());
    let (title, text, answers): (_, String, Vec<_>) = match *dialog {
        // A flag may fall while the question is open.
        Dialog::Draw | Dialog::Resign if session.outcome().is_some() || session.humans().next().is_none() => {
            return *dialog = Dialog::None;
        }
        Dialog::Draw if asks_computer => {
            let text = "The computer takes a draw when it stands worse, or level once the opening is over.";
            ("Offer a draw?", text.into(), vec![("Offer a draw".to_owned(), GameCommand::AgreeToDraw)])
        }
        Dialog::Draw => (
            "Agree a draw?",
            "It takes every player's consent.".into(),
            vec![("Draw agreed".to_owned(), GameCommand::AgreeToDraw)],
        ),
        Dialog::Reopen(rewrite) => {
            let ending = session
                .ending()
                .map(|(headline, reason)| format!("{headline}: {reason}. "))
                .unwrap_or_default();
            let fate = match rewrite {
                Rewrite::Delete(_) => "Deleting these moves takes that result away.",
                _ => "If you change that, the old ending stays as a variation.",
            };
            (
                "This game is over",
                ending + fate,
                vec![("Reopen the game".to_owned(), GameCommand::Reopen(rewrite))],
            )
        }
        Dialog::Resign => {
            // First names, if they fit the buttons and tell everybody apart; else the colours.
            let first_name =
                |player| Seat::of(game, player).name.split(' ').next().unwrap_or_default().to_owned();
            let names: BTreeSet<_> = session
                .humans()
                .map(first_name)
                .filter(|name| (1..=12).contains(&name.chars().count()))
                .collect();
            let name = |player: Player| {
                if names.len() == session.humans().count() {
                    first_name(player)
                } else {
                    session.game().variant().player_name(player).into()
                }
            };
            let answers = session
                .humans()
                .map(|player| (format!("{} resigns", name(player)), GameCommand::Resign(player)));
            let text = format!("The game stands at move {}.", session.live_position().round());
            ("Resign?", text, answers.collect())
        }
        _ => return,
    };
    let refusal = if session.outcome().is_some() { "Keep the result" } else { "Play on" };
    let closed = modal(&docking.ctx, title, vec2(if answers.len() > 2 { 600.0 } else { 460.0 }, 0.0), |ui| {
        ui.label(text);
        ui.add_space(8.0);
        from_right(ui, |ui| {
            let plays_on = button(ui, refusal).clicked();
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
