//! The settings.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Ui, vec2};

use super::modal;
use crate::app::dialog::Dialog;
use crate::app::store::{Quality, Settings, Theme};
use crate::app::ui::Chrome;
use crate::app::ui::widgets::{check, choice, edit, named, note, scrolling, section};
use crate::app::view::Look;

pub(super) fn show(chrome: Res<Chrome>, mut dialog: ResMut<Dialog>, mut settings: ResMut<Settings>) {
    if !matches!(*dialog, Dialog::Settings) {
        return;
    }
    let closed = modal(&chrome.ctx, "Settings", vec2(800.0, 410.0), |ui| {
        edit(&mut settings, |settings| {
            scrolling(ui, "settings", |ui| {
                ui.columns_const(|[left, right]| {
                    left.vertical(|ui| board(ui, settings));
                    right.vertical(|ui| {
                        interface(ui, settings);
                        notation(ui, settings);
                    });
                });
            });
        });
        false
    });
    if closed {
        *dialog = Dialog::None;
    }
}

fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let used = ui.label(name).rect.width();
        ui.add_space((92.0 - used).max(0.0));
        contents(ui);
    });
}

fn percentage(ui: &mut Ui, name: &str, value: &mut f32, (low, high): (f32, f32)) {
    row(ui, name, |ui| {
        named(ui.add(egui::Slider::new(value, low..=high).step_by(0.05).show_value(false)), name);
        ui.label(format!("{:.0}%", *value * 100.0));
    });
}

fn board(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "Board");
    for look in Look::ALL {
        named(ui.radio_value(&mut settings.look, look, look.name()), look.name());
    }
    ui.allocate_ui(vec2(350.0, 34.0), |ui| {
        ui.set_min_height(34.0);
        note(ui, settings.look.about());
    });
    percentage(ui, "Glass opacity", &mut settings.glass, Settings::GLASS);
    row(ui, "Graphics", |ui| {
        choice(
            ui,
            &mut settings.quality,
            &[(Quality::Automatic, "Automatic"), (Quality::Fast, "Fast"), (Quality::Fine, "Fine")],
        );
    });
    check(ui, &mut settings.diagram, "Show the flat diagram");
    check(ui, &mut settings.turn_to_mover, "Turn to the player on move");
    check(ui, &mut settings.colour_blind, "Marks for colour-blind eyes");
    check(ui, &mut settings.reduced_motion, "Reduce motion");
}

fn interface(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "Interface");
    row(ui, "Theme", |ui| {
        _ = choice(ui, &mut settings.theme, &[(Theme::Dark, "Dark"), (Theme::Light, "Light")])
    });
    percentage(ui, "Size", &mut settings.interface_size, Settings::INTERFACE_SIZES);
    ui.add_enabled_ui(cfg!(feature = "sound"), |ui| {
        let mut sound = settings.sound && cfg!(feature = "sound");
        if check(
            ui,
            &mut sound,
            if cfg!(feature = "sound") { "Sounds" } else { "Sounds (not in this build)" },
        )
        .on_disabled_hover_text("The README says how to add them.")
        .changed()
        {
            settings.sound = sound;
        }
    });
}

fn notation(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "Notation");
    let style = &mut settings.notation;
    for (name, value, off, on) in [
        ("Levels", &mut style.latin_levels, "The variant's own", "A–E"),
        ("Pieces", &mut style.figurines, "Letters", "Figurines"),
        ("Checks", &mut style.plus_marks, "† †† †††", "+ #"),
        ("Moves", &mut style.short, "Long", "Short"),
    ] {
        row(ui, name, |ui| _ = choice(ui, value, &[(false, off), (true, on)]));
    }
    check(ui, &mut settings.centre_coordinates, "Maack's coordinates from the centre, on hover");
}
