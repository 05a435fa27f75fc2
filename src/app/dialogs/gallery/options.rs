//! The widgets in the gallery that change a variant's rules.
//!
//! A variant may have options, each with a few values to choose from. It may also have presets, which set
//! several options at once. A list of [`Choices`] pairs the key of each option with the key of its value.

use bevy_egui::egui::{self, Ui};

use crate::app::widgets::{named, provenance_note, section_heading};
use crate::rules::{Choices, Variant};

/// Shows the presets and the options of `variant`.
///
/// Returns the new values of all options if the player has changed any in this frame, and otherwise `None`.
pub(super) fn show(ui: &mut Ui, variant: &Variant) -> Option<Choices> {
    let old_choices = variant.choices();
    let mut new_choices = old_choices.clone();

    if !variant.about.presets.is_empty() {
        section_heading(ui, "Ready choices");
        ui.horizontal_wrapped(|ui| show_presets(ui, variant, &old_choices, &mut new_choices));
    }

    // The choices are in the same order as the variant's options.
    for (option_index, (_option_key, value)) in new_choices.iter_mut().enumerate() {
        show_option(ui, variant, option_index, value);
    }

    if new_choices == old_choices {
        return None;
    }
    Some(new_choices)
}

/// Shows a button for each preset, which is highlighted if `old_choices` has all of the preset's values.
/// A click applies the preset to `new_choices`.
fn show_presets(ui: &mut Ui, variant: &Variant, old_choices: &Choices, new_choices: &mut Choices) {
    for preset in &variant.about.presets {
        let is_in_effect = preset.choices.iter().all(|choice| old_choices.contains(choice));
        let button = egui::Button::new(&preset.name).selected(is_in_effect);
        let response = named(ui.add(button), &preset.name).on_hover_text(&preset.description);
        if response.clicked() {
            apply_preset(&preset.choices, new_choices);
        }
    }
}

/// Sets the options that a preset names, and leaves the others as they are.
fn apply_preset(preset_choices: &Choices, choices: &mut Choices) {
    for (option_key, value) in choices {
        for (preset_key, preset_value) in preset_choices {
            if preset_key == option_key {
                value.clone_from(preset_value);
            }
        }
    }
}

/// Shows a drop-down menu for one of the variant's options, and explains the choice that is in effect.
/// Picking another choice writes its key to `value`.
fn show_option(ui: &mut Ui, variant: &Variant, option_index: usize, value: &mut String) {
    let option = &variant.options[option_index];
    let chosen = &option.choices[option.chosen];
    section_heading(ui, &option.name);

    let combo_box = egui::ComboBox::from_id_salt(&option.key).width(340.0).selected_text(&chosen.name);
    let menu = combo_box.show_ui(ui, |ui| {
        for choice in &option.choices {
            let row = ui.selectable_value(value, choice.key.clone(), &choice.name);
            named(row, &choice.name)
                .on_hover_ui(|ui| provenance_note(ui, choice.provenance, &choice.description));
        }
    });
    named(menu.response, &option.name);

    provenance_note(ui, chosen.provenance, &chosen.description);
}
