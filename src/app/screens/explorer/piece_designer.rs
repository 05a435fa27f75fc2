//! The panel for making a piece.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Ui, vec2};

use crate::app::requests::FileRequest;
use crate::app::widgets::{button_if, choice, from_right, named, note, primary, section};
use crate::explorer::{Explorer, Invention, Symmetry};

const UNNAMED: &str = "new piece";

pub(crate) fn show(
    ui: &mut Ui,
    explorer: &mut Explorer,
    name: &mut String,
    requests: &mut MessageWriter<FileRequest>,
) {
    let (base, choices) = (&explorer.source, &mut explorer.choices);
    section(ui, "A click adds");
    choice(ui, &mut choices.rides, &[(false, "A leap"), (true, "A ride")]);
    let symmetries = [
        (Symmetry::All, "All ways"),
        (Symmetry::Level, "Round"),
        (Symmetry::Mirror, "Mirrored"),
        (Symmetry::None, "Alone"),
    ];
    choice(ui, &mut choices.symmetry, &symmetries);
    note(
        ui,
        match choices.symmetry {
            Symmetry::All => "With every turn and mirror image, as Maack's pieces have.",
            Symmetry::Level => "With its turns about the upright, and the same downward.",
            Symmetry::Mirror => "With its mirror image, left and right.",
            Symmetry::None => "Just that one, as White sees it.",
        },
    );
    section(ui, "Its name");
    let field = egui::TextEdit::singleline(name).hint_text(UNNAMED).char_limit(40).margin(vec2(8.0, 6.0));
    named(ui.add(field.desired_width(f32::INFINITY)), "Piece's name");
    let old = &base.piece(choices.kind).name;
    note(ui, &format!("In {} it takes the place and the figure of the {old}.", base.about.name));
    from_right(ui, |ui| {
        let is_made = !choices.invention.is_empty();
        if ui.add_enabled_ui(is_made, |ui| primary(ui, "Play with it")).inner.clicked() {
            let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(UNNAMED);
            let text = choices.invention.variant_file(base, choices.kind, name);
            requests.write(FileRequest::CreateVariant { name: name.into(), text, choices: base.choices() });
        }
        if button_if(ui, is_made, "Start again").clicked() {
            choices.invention = Invention::default();
        }
    });
}
