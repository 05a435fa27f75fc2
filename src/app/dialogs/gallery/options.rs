//! A variant's ready choices and options.

use bevy_egui::egui::{self, Ui};

use crate::app::widgets::{founded, named, section};
use crate::rules::{Choices, Variant};

/// The new choices, if the player changed any.
pub(crate) fn show(ui: &mut Ui, variant: &Variant) -> Option<Choices> {
    let before = variant.choices();
    let mut choices = before.clone();
    if !variant.about.presets.is_empty() {
        section(ui, "Ready choices");
        ui.horizontal_wrapped(|ui| {
            for preset in &variant.about.presets {
                let is_on = preset.choices.iter().all(|choice| before.contains(choice));
                if named(ui.add(egui::Button::new(&preset.name).selected(is_on)), &preset.name)
                    .on_hover_text(&preset.about)
                    .clicked()
                {
                    for (key, value) in &mut choices {
                        preset
                            .choices
                            .iter()
                            .filter(|choice| choice.0 == *key)
                            .for_each(|choice| value.clone_from(&choice.1));
                    }
                }
            }
        });
    }
    for (option, (_, value)) in variant.options.iter().zip(&mut choices) {
        section(ui, &option.name);
        let chosen = &option.choices[option.chosen];
        let list = egui::ComboBox::from_id_salt(&option.key)
            .width(340.0)
            .selected_text(&chosen.name)
            .show_ui(ui, |ui| {
                for choice in &option.choices {
                    let row = ui.selectable_value(value, choice.key.clone(), &choice.name);
                    named(row, &choice.name).on_hover_ui(|ui| founded(ui, choice.provenance, &choice.about));
                }
            });
        named(list.response, &option.name);
        founded(ui, chosen.provenance, &chosen.about);
    }
    (choices != before).then_some(choices)
}
