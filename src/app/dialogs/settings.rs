//! The settings.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{self, Ui, vec2};

use crate::app::dialog::Dialog;
use crate::app::settings::{Quality, Settings, Theme};
use crate::app::widgets::{
    Docking, OWN_SET, check, choice, choose_set, edit, faded_modal, largest_zoom, named, note, scrolling,
    section,
};
use crate::models::ChessSet;

pub(crate) fn show(
    docking: Res<Docking>,
    mut dialog: ResMut<Dialog>,
    mut settings: ResMut<Settings>,
    mut tries_glass: Local<bool>,
) {
    if !matches!(*dialog, Dialog::Settings) {
        return;
    }
    let opacity = if *tries_glass { 0.0 } else { 1.0 };
    let closed = faded_modal(&docking.ctx, "Settings", vec2(800.0, 410.0), opacity, |ui| {
        edit(&mut settings, |settings| {
            scrolling(ui, "settings", |ui| {
                ui.columns_const(|[left, right]| {
                    *tries_glass = left.vertical(|ui| board(ui, settings)).inner;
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

fn row<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| {
        let used = ui.label(name).rect.width();
        ui.add_space((92.0 - used).max(0.0));
        contents(ui)
    })
    .inner
}

/// Says whether it is being dragged.
fn slider(ui: &mut Ui, name: &str, value: &mut f32, (low, high): (f32, f32), reading: &str) -> bool {
    row(ui, name, |ui| {
        let slider =
            named(ui.add(egui::Slider::new(value, low..=high).step_by(0.05).show_value(false)), name);
        ui.label(reading);
        slider.dragged()
    })
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

/// Says whether the glass is being tried, for which the board must show.
fn board(ui: &mut Ui, settings: &mut Settings) -> bool {
    section(ui, "Board");
    let chosen = settings.chess_set.as_deref().and_then(ChessSet::find);
    row(ui, "Set", |ui| {
        let list = egui::ComboBox::from_id_salt("set")
            .width(200.0)
            .selected_text(chosen.map_or(OWN_SET, |set| &set.name));
        named(list.show_ui(ui, |ui| choose_set(ui, &mut settings.chess_set)).response, "Set");
    });
    ui.allocate_ui(vec2(350.0, 34.0), |ui| {
        ui.set_min_height(34.0);
        note(
            ui,
            chosen.map_or("Glass for Raumschach, card for Maack's games, wood for three players.", |set| {
                &set.about
            }),
        );
    });
    let reading = percent(settings.glass / Settings::GLASS.1);
    let tries_glass = ui.scope(|ui| {
        ui.set_opacity(1.0);
        slider(ui, "Glass opacity", &mut settings.glass, Settings::GLASS, &reading)
    });
    row(ui, "Graphics", |ui| {
        choice(
            ui,
            &mut settings.quality,
            &[(Quality::Automatic, "Automatic"), (Quality::Fast, "Fast"), (Quality::Fine, "Fine")],
        );
    });
    check(ui, &mut settings.diagram, "Show the flat diagram");
    check(ui, &mut settings.symbols, "Flat symbols where the cells are small");
    check(ui, &mut settings.turn_to_mover, "Turn to the player on move");
    check(ui, &mut settings.colour_blind, "Marks for colour-blind eyes");
    check(ui, &mut settings.reduced_motion, "Reduce motion");
    tries_glass.inner
}

fn interface(ui: &mut Ui, settings: &mut Settings) {
    section(ui, "Interface");
    row(ui, "Theme", |ui| {
        _ = choice(ui, &mut settings.theme, &[(Theme::Dark, "Dark"), (Theme::Light, "Light")])
    });
    let (wanted, most) = (settings.interface_size, largest_zoom(ui.ctx()));
    let reading =
        if most < wanted - 0.01 { format!("{}, all that fits", percent(most)) } else { percent(wanted) };
    slider(ui, "Size", &mut settings.interface_size, Settings::INTERFACE_SIZES, &reading);
    check(ui, &mut settings.sound, "Sounds");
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
