//! The Settings dialog, with the board's settings on the left and those of the interface and the notation
//! on the right. Every change takes effect at once.
//!
//! A chess *set* is the material and the stand of a board, such as glass or wood.

use std::ops::RangeInclusive;

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{self, Response, Ui, vec2};

use crate::app::dialog::Dialog;
use crate::app::settings::{Quality, Settings, Theme};
use crate::app::widgets::{
    Docking, OWN_SET_LABEL, checkbox, chess_set_options, edit_resource, faded_modal, largest_zoom, named,
    note, section_heading, segmented_choice, text_field, vertical_scroll_area,
};
use crate::models::ChessSet;

/// The size of the dialog in points, where the window is large enough.
const DIALOG_SIZE: egui::Vec2 = vec2(800.0, 440.0);

/// The width in points to which the label of a row is padded, so that the widgets after it line up.
const LABEL_WIDTH: f32 = 92.0;

/// The space for the description of the chess set, in points. It has the height of two lines whatever the
/// text, so that the rows below it stay where they are.
const SET_DESCRIPTION_SIZE: egui::Vec2 = vec2(350.0, 34.0);

/// The smallest change that a slider makes.
const SLIDER_STEP: f64 = 0.05;

/// Shows the Settings dialog while it is open.
///
/// While the slider for the opacity of the glass is dragged, the rest of the dialog is invisible, so that
/// the player sees the effect on the board behind it.
pub(super) fn show(
    docking: Res<Docking>,
    mut dialog: ResMut<Dialog>,
    mut settings: ResMut<Settings>,
    mut is_dragging_glass_slider: Local<bool>,
) {
    if !matches!(*dialog, Dialog::Settings) {
        return;
    }

    let opacity = if *is_dragging_glass_slider { 0.0 } else { 1.0 };
    let should_close = faded_modal(&docking.ctx, "Settings", DIALOG_SIZE, opacity, |ui| {
        edit_resource(&mut settings, |settings| {
            vertical_scroll_area(ui, "settings", |ui| {
                show_columns(ui, settings, &mut is_dragging_glass_slider)
            });
        });
        // The contents have no button that closes the dialog.
        false
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

/// Shows the two columns of settings, and records whether the slider for the glass is being dragged.
fn show_columns(ui: &mut Ui, settings: &mut Settings, is_dragging_glass_slider: &mut bool) {
    ui.columns_const(|[left, right]| {
        left.vertical(|ui| show_board_section(ui, settings, is_dragging_glass_slider));
        right.vertical(|ui| {
            show_interface_section(ui, settings);
            show_notation_section(ui, settings);
            show_hosting_section(ui, settings);
        });
    });
}

/// Shows the settings for the look of the board, and records whether the slider for the glass is being
/// dragged.
fn show_board_section(ui: &mut Ui, settings: &mut Settings, is_dragging_glass_slider: &mut bool) {
    section_heading(ui, "Board");
    show_chess_set_menu(ui, settings);

    let glass_slider = show_glass_slider(ui, settings);
    *is_dragging_glass_slider = glass_slider.dragged();

    let qualities = [(Quality::Automatic, "Automatic"), (Quality::Fast, "Fast"), (Quality::Fine, "Fine")];
    choice_row(ui, "Graphics", &mut settings.quality, &qualities);

    checkbox(ui, &mut settings.diagram, "Show the flat diagram");
    checkbox(ui, &mut settings.symbols, "Flat symbols where the cells are small");
    checkbox(ui, &mut settings.piece_cards, "Show a piece's moves when pointing at it");
    checkbox(ui, &mut settings.turn_to_mover, "Turn to the player to move");
    checkbox(ui, &mut settings.colour_blind, "Marks for colour-blind eyes");
    checkbox(ui, &mut settings.reduced_motion, "Reduce motion");
}

/// Shows the drop-down menu of chess sets, and below it a description of the chosen set.
fn show_chess_set_menu(ui: &mut Ui, settings: &mut Settings) {
    // If no set is chosen, each variant is shown with its own set.
    let chosen_set = settings.chess_set.as_deref().and_then(ChessSet::find);

    let name = chosen_set.map_or(OWN_SET_LABEL, |set| &set.name);
    labelled_row(ui, "Set", |ui| {
        let combo_box = egui::ComboBox::from_id_salt("set").width(200.0).selected_text(name);
        let menu = combo_box.show_ui(ui, |ui| chess_set_options(ui, &mut settings.chess_set));
        named(menu.response, "Set");
    });

    let description: &str = match chosen_set {
        Some(set) => &set.about,
        None => "Glass for most stacked games, card for Maack's own model, wood for flat boards.",
    };
    ui.allocate_ui(SET_DESCRIPTION_SIZE, |ui| {
        ui.set_min_height(SET_DESCRIPTION_SIZE.y);
        note(ui, description);
    });
}

/// Shows the slider for the opacity of the glass levels, and returns its response.
fn show_glass_slider(ui: &mut Ui, settings: &mut Settings) -> Response {
    let (clearest, most_opaque) = Settings::GLASS_OPACITIES;
    let reading = format_percentage(settings.glass / most_opaque);

    let scope = ui.scope(|ui| {
        // This row stays visible while the rest of the dialog is not.
        ui.set_opacity(1.0);
        slider_row(ui, "Glass opacity", &mut settings.glass, clearest..=most_opaque, &reading)
    });
    scope.inner
}

/// Shows the settings for the theme, the size of the interface, and sound.
fn show_interface_section(ui: &mut Ui, settings: &mut Settings) {
    section_heading(ui, "Interface");
    choice_row(ui, "Theme", &mut settings.theme, &[(Theme::Dark, "Dark"), (Theme::Light, "Light")]);

    let (smallest, largest) = Settings::INTERFACE_SIZES;
    let reading = describe_interface_size(ui.ctx(), settings.interface_size);
    slider_row(ui, "Size", &mut settings.interface_size, smallest..=largest, &reading);

    checkbox(ui, &mut settings.sound, "Sounds");
}

/// Returns the size of the interface as a percentage. If the window is too small for `wanted_size`, returns
/// the size that is used instead, and says so.
fn describe_interface_size(ctx: &egui::Context, wanted_size: f32) -> String {
    /// A shortfall of less than one percentage point is not worth mentioning.
    const TOLERANCE: f32 = 0.01;

    let largest_that_fits = largest_zoom(ctx);
    if largest_that_fits < wanted_size - TOLERANCE {
        format!("{}, all that fits", format_percentage(largest_that_fits))
    } else {
        format_percentage(wanted_size)
    }
}

/// Shows the settings for how moves and cells are written.
fn show_notation_section(ui: &mut Ui, settings: &mut Settings) {
    section_heading(ui, "Notation");

    let style = &mut settings.notation;
    choice_row(ui, "Levels", &mut style.latin_levels, &[(false, "The variant's own"), (true, "A–E")]);
    choice_row(ui, "Pieces", &mut style.figurines, &[(false, "Letters"), (true, "Figurines")]);
    choice_row(ui, "Checks", &mut style.plus_marks, &[(false, "† †† †††"), (true, "+ #")]);
    choice_row(ui, "Moves", &mut style.short, &[(false, "Long"), (true, "Short")]);

    checkbox(ui, &mut settings.centre_coordinates, "Maack's coordinates from the centre, on hover");
}

/// Shows the setting for the address at which the window hosts a game by link.
fn show_hosting_section(ui: &mut Ui, settings: &mut Settings) {
    const MAX_ADDRESS_LENGTH: usize = 60;

    section_heading(ui, "Games by link");
    labelled_row(ui, "Host at", |ui| {
        let field = text_field(&mut settings.host_address, "The local network", MAX_ADDRESS_LENGTH);
        named(ui.add(field), "Host at")
            .on_hover_text("One of this computer's IP addresses, with or without a port.");
    });
}

/// Shows a row with a label and a toggle for each of `options`, given as a value and its name.
fn choice_row<T: PartialEq + Copy>(ui: &mut Ui, label: &str, value: &mut T, options: &[(T, &str)]) {
    labelled_row(ui, label, |ui| segmented_choice(ui, value, options));
}

/// Shows a row with a label, a slider, and `reading`, which is the value as text. Returns the slider's
/// response.
fn slider_row(
    ui: &mut Ui,
    label: &str,
    value: &mut f32,
    range: RangeInclusive<f32>,
    reading: &str,
) -> Response {
    labelled_row(ui, label, |ui| {
        let slider = egui::Slider::new(value, range).step_by(SLIDER_STEP).show_value(false);
        let response = named(ui.add(slider), label);
        ui.label(reading);
        response
    })
}

/// Shows a row with a label and then the widgets of `add_widgets`, and returns that function's result.
fn labelled_row<R>(ui: &mut Ui, label: &str, add_widgets: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let text_width = ui.label(label).rect.width();
        ui.add_space((LABEL_WIDTH - text_width).max(0.0));
        add_widgets(ui)
    });
    row.inner
}

/// Writes a fraction as a whole percentage, so that 0.75 becomes "75%".
fn format_percentage(fraction: f32) -> String {
    format!("{:.0}%", fraction * 100.0)
}
