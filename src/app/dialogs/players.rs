//! Who sits where and with how much time.

use std::time::Duration;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui, vec2};

use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, check, confirms, edit, from_right, modal, named, note, primary, toggle};
use crate::engine::SkillLevel;
use crate::rules::Variant;
use crate::session::{GameSetup, Seat, TimeControl};

const NUMBER_HELP: &str = "Click and type, or drag.";

/// Shows each player's row, and then the clocks'. `inherited` is what the dialog opened with.
pub(crate) fn arrange(
    ui: &mut Ui,
    arrangements: &mut GameSetup,
    inherited: &GameSetup,
    variant: &Variant,
    settings: &mut ResMut<Settings>,
) {
    for &player in &variant.order {
        let index = player.index();
        ui.horizontal(|ui| {
            seat(ui, &mut arrangements.seats[index], &inherited.seats[index], variant.player_name(player))
        });
    }
    let computer =
        variant.players().iter().filter_map(|player| arrangements.seats[player.index()].computer).max();
    edit(settings, |settings| {
        switch_warnings(ui, settings, computer);
        if computer.is_some() {
            check(ui, &mut settings.computer_resigns, "The computer resigns a hopeless game");
            ask_before_blunders(ui, settings);
        }
    });
    ui.horizontal(|ui| presets(ui, &mut arrangements.time_control));
    // The row is there in any case, so that the presets stay under the pointer.
    ui.horizontal(|ui| {
        row_label(ui, "");
        match &mut arrangements.time_control {
            Some(control) => time_control(ui, control),
            None => note(ui, "No limit on thinking time."),
        }
    });
}

pub(crate) fn switch_warnings(ui: &mut Ui, settings: &mut Settings, computer: Option<SkillLevel>) {
    check(ui, settings.warnings.against(computer), "Warn of danger")
        .on_hover_text("Marks the targets where a piece could be won, and the pieces that are threatened.");
}

pub(crate) fn ask_before_blunders(ui: &mut Ui, settings: &mut Settings) {
    check(ui, &mut settings.asks_before_blunders, "Ask before a blunder")
        .on_hover_text("The computer says why, and lets you take the move back. Not in games with clocks.");
}

fn row_label(ui: &mut Ui, text: &str) {
    let (label, _) = ui.allocate_exact_size(vec2(42.0, 28.0), egui::Sense::hover());
    let font = egui::TextStyle::Body.resolve(ui.style());
    ui.painter().text(label.left_center(), egui::Align2::LEFT_CENTER, text, font, ui.visuals().text_color());
}

fn presets(ui: &mut Ui, chosen: &mut Option<TimeControl>) {
    row_label(ui, "Clock");
    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 6.0);
    for preset in [None].into_iter().chain(TimeControl::PRESETS.map(Some)) {
        let figures = preset.map(|control| (control.base.as_secs() / 60, control.increment.as_secs()));
        let (name, help) = figures.map_or(("None".into(), "No clocks".into()), |(minutes, seconds)| {
            (
                format!("{minutes}+{seconds}"),
                format!("{minutes} minutes each, and {seconds} seconds more for every move"),
            )
        });
        if toggle(ui, *chosen == preset, &name).on_hover_text(help).clicked() {
            *chosen = preset;
        }
    }
}

fn time_control(ui: &mut Ui, control: &mut TimeControl) {
    let (mut minutes, mut seconds) = (control.base.as_secs_f64() / 60.0, control.increment.as_secs());
    let base = egui::DragValue::new(&mut minutes)
        .range(0.25..=600.0)
        .custom_formatter(|minutes, _| ((minutes * 100.0).round() / 100.0).to_string())
        .speed(0.25)
        .suffix(" min");
    named(ui.add(base), "Minutes").on_hover_text(NUMBER_HELP);
    ui.label("plus");
    let increment = egui::DragValue::new(&mut seconds).range(0..=600).speed(0.1).suffix(" s");
    named(ui.add(increment), "Increment").on_hover_text(NUMBER_HELP);
    ui.label("a move");
    *control = TimeControl {
        base: Duration::from_secs((minutes * 60.0).round() as u64),
        increment: Duration::from_secs(seconds),
    };
}

/// Adjusts the name after a seat has passed from a person to the computer, or back. A name that was typed
/// in this dialog stays. The name from the last game leaves the seat with its bearer, and returns with him.
fn follow_change_of_occupant(seat: &mut Seat, inherited: &Seat) {
    let is_inherited_occupant = seat.computer.is_some() == inherited.computer.is_some();
    if is_inherited_occupant && seat.name.is_empty() {
        seat.name = inherited.name.clone();
    } else if !is_inherited_occupant && seat.name == inherited.name {
        seat.name.clear();
    }
}

fn seat(ui: &mut Ui, seat: &mut Seat, inherited: &Seat, side: &str) {
    let describe = |level: Option<SkillLevel>| {
        level.map_or("Human".into(), |level| format!("Computer: {} ({})", level.name(), level.rating()))
    };
    row_label(ui, side);
    let was_human = seat.computer.is_none();
    let list = egui::ComboBox::from_id_salt(side)
        .width(132.0)
        .height(520.0)
        .truncate()
        .selected_text(seat.computer.map_or("Human".into(), SkillLevel::name))
        .show_ui(ui, |ui| {
            for level in [None].into_iter().chain(SkillLevel::ladder().map(Some)) {
                let row =
                    named(ui.selectable_value(&mut seat.computer, level, describe(level)), &describe(level));
                row.on_hover_text(level.map_or("Someone at this desk.", SkillLevel::about));
            }
        });
    if was_human != seat.computer.is_none() {
        follow_change_of_occupant(seat, inherited);
    }
    named(list.response, &format!("{}'s seat", side));
    let field =
        egui::TextEdit::singleline(&mut seat.name).hint_text("Name").char_limit(200).margin(vec2(8.0, 5.0));
    named(ui.add(field.desired_width(f32::INFINITY)), &format!("{}'s name", side));
}

pub(crate) fn show(
    (docking, current): (Res<Docking>, Res<CurrentGame>),
    (mut dialog, mut settings): (ResMut<Dialog>, ResMut<Settings>),
    mut commands: MessageWriter<GameCommand>,
    mut draft: Local<Option<GameSetup>>,
) {
    if !matches!(*dialog, Dialog::Players) {
        *draft = None;
        return;
    }
    let (draft, variant) =
        (draft.get_or_insert_with(|| current.session.arrangements()), current.game().variant());
    let closed = modal(&docking.ctx, "Players and clocks", vec2(440.0, 0.0), |ui| {
        arrange(ui, draft, &current.session.arrangements(), variant, &mut settings);
        note(ui, "The clocks start with the next move. Changing the time sets them afresh.");
        let applies = from_right(ui, |ui| confirms(&primary(ui, "Apply")));
        if applies {
            commands.write_batch(
                variant
                    .players()
                    .iter()
                    .map(|&player| GameCommand::Seat(player, draft.seats[player.index()].clone())),
            );
            commands.write_batch(
                (draft.time_control != current.session.arrangements().time_control)
                    .then_some(GameCommand::SetClocks(draft.time_control)),
            );
        }
        applies
    });
    if closed {
        *dialog = Dialog::None;
    }
}
