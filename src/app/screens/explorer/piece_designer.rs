//! The widgets of the topic "Make a piece".
//!
//! The player gives a new piece its moves by clicking target cells on the board. "Play with it"
//! then saves and starts a variant in which the new piece replaces the one chosen in the palette.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Ui, vec2};

use crate::app::requests::FileRequest;
use crate::app::widgets::{
    button_enabled_if, named, note, primary_button, right_to_left_row, section_heading, segmented_choice,
};
use crate::explorer::{Explorer, ExplorerChoices, Invention, Symmetry};

/// The name of a piece for which the player has typed none.
const DEFAULT_NAME: &str = "new piece";

/// The most characters in the name of a piece.
const MAX_NAME_LENGTH: usize = 40;

/// The symmetries with the labels of their buttons. A symmetry decides which further targets come
/// with the one that is clicked.
const SYMMETRIES: [(Symmetry, &str); 4] = [
    (Symmetry::All, "All ways"),
    (Symmetry::Level, "Round"),
    (Symmetry::Mirror, "Mirrored"),
    (Symmetry::None, "Alone"),
];

/// Draws the piece designer. `typed_name` is the text in its name box.
pub(super) fn show_designer(
    ui: &mut Ui,
    explorer: &mut Explorer,
    typed_name: &mut String,
    requests: &mut MessageWriter<FileRequest>,
) {
    show_click_options(ui, &mut explorer.choices);
    show_name_box(ui, typed_name);

    let variant_name = &explorer.source_variant.about.name;
    let replaced_piece = &explorer.source_variant.piece(explorer.choices.kind).name;
    note(ui, &format!("In {variant_name} it takes the place and the look of the {replaced_piece}."));

    let has_moves = !explorer.choices.invention.is_empty();
    right_to_left_row(ui, |ui| {
        let play_button = ui.add_enabled_ui(has_moves, |ui| primary_button(ui, "Play with it")).inner;
        if play_button.clicked() {
            requests.write(new_variant_request(explorer, typed_name));
        }
        if button_enabled_if(ui, has_moves, "Start again").clicked() {
            explorer.choices.invention = Invention::default();
        }
    });
}

/// Draws the choices that decide which moves a click on the board adds.
fn show_click_options(ui: &mut Ui, choices: &mut ExplorerChoices) {
    section_heading(ui, "A click adds");
    // A leap goes straight to its target, as a knight does. A ride repeats its step, as a rook does.
    segmented_choice(ui, &mut choices.adds_rides, &[(false, "A leap"), (true, "A ride")]);
    segmented_choice(ui, &mut choices.symmetry, &SYMMETRIES);
    note(ui, explain_symmetry(choices.symmetry));
}

/// Returns the sentence that tells the player what a symmetry adds to the clicked target.
fn explain_symmetry(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::All => "Adds the target in every direction, as for Maack's pieces.",
        Symmetry::Level => "Adds the target turned round the upright axis, and the same downward.",
        Symmetry::Mirror => "Adds the target and its mirror image, left and right.",
        Symmetry::None => "Adds only that target, as White sees it.",
    }
}

/// Draws the text box for the new piece's name.
fn show_name_box(ui: &mut Ui, typed_name: &mut String) {
    section_heading(ui, "Its name");
    let name_box = egui::TextEdit::singleline(typed_name)
        .hint_text(DEFAULT_NAME)
        .char_limit(MAX_NAME_LENGTH)
        .margin(vec2(8.0, 6.0))
        .desired_width(f32::INFINITY);
    named(ui.add(name_box), "Piece's name");
}

/// Returns the request to save and start a variant that has the designed piece.
fn new_variant_request(explorer: &Explorer, typed_name: &str) -> FileRequest {
    let typed_name = typed_name.trim();
    let name = if typed_name.is_empty() { DEFAULT_NAME } else { typed_name };

    let parent = &explorer.source_variant;
    let replaced_kind = explorer.choices.kind;
    let text = explorer.choices.invention.variant_file(parent, replaced_kind, name);
    FileRequest::CreateVariant { name: name.into(), text, choices: parent.choices() }
}
