//! Who sits where and with how much time.

use std::time::{Duration, Instant};

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui, vec2};

use super::modal;
use crate::app::dialog::Dialog;
use crate::app::play::{Clocks, Command, Desk, Seat, TimeControl};
use crate::app::ui::Chrome;
use crate::app::ui::widgets::{check, confirms, from_right, named, note, primary};
use crate::engine::Level;
use crate::rules::{Game, Player, Variant};

const NUMBER_HELP: &str = "Click and type, or drag.";
const USUAL: TimeControl =
    TimeControl { base: Duration::from_secs(15 * 60), increment: Duration::from_secs(10) };

pub(in crate::app::ui) struct Arrangements {
    seats: [Seat; 3],
    clocks: Option<TimeControl>,
}

impl Arrangements {
    pub(super) fn of(desk: &Desk) -> Arrangements {
        let seats = Player::ALL.map(|player| Seat::of(desk.game(), player));
        Arrangements { seats, clocks: desk.clocks.as_ref().map(|clocks| clocks.control) }
    }

    pub(super) fn write_tags(&self, game: &mut Game) {
        for &player in game.variant().players() {
            self.seats[player.index()].write_tags(game, player);
        }
        if let Some(control) = self.clocks {
            Clocks::new(control).write_tags(game, Instant::now());
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, variant: &Variant) {
        for &player in &variant.order {
            ui.horizontal(|ui| seat(ui, &mut self.seats[player.index()], player));
        }
        ui.horizontal(|ui| {
            let mut timed = self.clocks.is_some();
            check(ui, &mut timed, "Clocks");
            self.clocks = timed.then(|| self.clocks.unwrap_or(USUAL));
            let Some(control) = &mut self.clocks else { return };
            let (mut minutes, mut seconds) = (control.base.as_secs_f64() / 60.0, control.increment.as_secs());
            named(
                ui.add(
                    egui::DragValue::new(&mut minutes)
                        .range(0.25..=600.0)
                        .custom_formatter(|minutes, _| ((minutes * 100.0).round() / 100.0).to_string())
                        .speed(0.25)
                        .suffix(" min"),
                ),
                "Minutes",
            )
            .on_hover_text(NUMBER_HELP);
            ui.label("plus");
            named(
                ui.add(egui::DragValue::new(&mut seconds).range(0..=600).speed(0.1).suffix(" s")),
                "Increment",
            )
            .on_hover_text(NUMBER_HELP);
            ui.label("a move");
            *control = TimeControl {
                base: Duration::from_secs((minutes * 60.0).round() as u64),
                increment: Duration::from_secs(seconds),
            };
        });
    }
}

fn seat(ui: &mut Ui, seat: &mut Seat, player: Player) {
    let describe = |level: Option<Level>| {
        level.map_or("Human".into(), |level| format!("Computer {}: {}", level.number(), level.name()))
    };
    let (label, _) = ui.allocate_exact_size(vec2(42.0, 28.0), egui::Sense::hover());
    let font = egui::TextStyle::Body.resolve(ui.style());
    ui.painter().text(
        label.left_center(),
        egui::Align2::LEFT_CENTER,
        player.name(),
        font,
        ui.visuals().text_color(),
    );
    let list = egui::ComboBox::from_id_salt(player)
        .width(190.0)
        .truncate()
        .selected_text(describe(seat.computer))
        .show_ui(ui, |ui| {
            for level in [None].into_iter().chain(Level::ALL.map(Some)) {
                let row =
                    named(ui.selectable_value(&mut seat.computer, level, describe(level)), &describe(level));
                row.on_hover_text(level.map_or("Someone at this desk.", Level::about));
            }
        });
    named(list.response, &format!("{}'s seat", player.name()));
    let field =
        egui::TextEdit::singleline(&mut seat.name).hint_text("Name").char_limit(200).margin(vec2(8.0, 5.0));
    named(ui.add(field.desired_width(f32::INFINITY)), &format!("{}'s name", player.name()));
}

pub(super) fn show(
    (chrome, desk): (Res<Chrome>, Res<Desk>),
    mut dialog: ResMut<Dialog>,
    mut commands: MessageWriter<Command>,
    mut draft: Local<Option<Arrangements>>,
) {
    if !matches!(*dialog, Dialog::Players) {
        *draft = None;
        return;
    }
    let (draft, variant) = (draft.get_or_insert_with(|| Arrangements::of(&desk)), desk.game().variant());
    let closed = modal(&chrome.ctx, "Players and clocks", vec2(440.0, 0.0), |ui| {
        draft.show(ui, variant);
        note(ui, "The clocks start with the next move. Changing the time sets them afresh.");
        let applies = from_right(ui, |ui| confirms(&primary(ui, "Apply")));
        if applies {
            commands.write_batch(
                variant
                    .players()
                    .iter()
                    .map(|&player| Command::Seat(player, draft.seats[player.index()].clone())),
            );
            commands.write_batch(
                (draft.clocks != Arrangements::of(&desk).clocks).then_some(Command::SetClocks(draft.clocks)),
            );
        }
        applies
    });
    if closed {
        *dialog = Dialog::None;
    }
}
