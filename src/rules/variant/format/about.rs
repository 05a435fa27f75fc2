//! Reading the description of a variant: its name, origin, summary, notes and presets.

use super::options::{PROVENANCES, check_choice};
use super::reader::FieldReader;
use super::tree::{Entry, Node};
use crate::rules::variant::{About, Preset, VariantOption};
use crate::rules::{Choices, Provenance};
use crate::text::excerpt;

/// The most presets that a variant may have. The variant is built with each one when its file is loaded.
const MAX_PRESETS: usize = 64;

/// The latest year that a file may give.
const MAX_YEAR: i32 = 9999;

/// Reads the description from the tree of the variant's own file. A variant without a name is called by its
/// `id`.
///
/// The family and the chess set stay `None`. They are inherited, so they are read with the merged rules.
pub(super) fn read_about(
    reader: &mut FieldReader,
    file: &Node,
    id: &str,
    options: &[VariantOption],
) -> About {
    let notes = read_notes(reader, file.get("notes"));
    let preset_entries = reader.read_table(file.get("presets"));
    let preset_entries = reader.limit_entries(preset_entries, MAX_PRESETS, "presets");

    About {
        name: reader.read_name(file.get("name")).unwrap_or_else(|| id.into()),
        inventor: reader.read_prose(file.get("inventor")),
        year: reader.read_number(file.get("year"), 1..=MAX_YEAR),
        summary: reader.read_prose(file.get("summary")).unwrap_or_default(),
        provenance: reader.read_word(file.get("provenance"), PROVENANCES),
        notes,
        presets: preset_entries.iter().map(|entry| read_preset(reader, entry, options)).collect(),
        family: None,
        chess_set: None,
    }
}

/// Reads a list of notes, such as `[(HouseRule, "The setup is ours.")]`.
fn read_notes(reader: &mut FieldReader, list: Option<&Node>) -> Vec<(Provenance, String)> {
    let mut notes = Vec::new();
    for note in reader.read_list(list) {
        let [provenance, text] = reader.read_list(Some(note)) else {
            reader.report(&note.location, "a note is a pair, such as `(HouseRule, \"Why\")`");
            continue;
        };

        let provenance = reader.read_word(Some(provenance), PROVENANCES);
        let text = reader.read_prose(Some(text));
        if let (Some(provenance), Some(text)) = (provenance, text) {
            notes.push((provenance, text));
        }
    }
    notes
}

/// Reads one preset, such as `"Fortress": (about: "A slow game.", options: {"wall": "high"})`.
fn read_preset(reader: &mut FieldReader, entry: &Entry, options: &[VariantOption]) -> Preset {
    let preset = &entry.node;
    reader.check_keys(preset, &["about", "options"]);

    let mut choices = Choices::new();
    for option_entry in reader.read_table(preset.get("options")) {
        let Some(choice_key) = reader.read_text(Some(&option_entry.node)) else {
            continue;
        };
        match check_choice(options, &option_entry.key, choice_key) {
            Ok(()) => choices.push((option_entry.key.clone(), choice_key.into())),
            Err(reason) => reader.report(&option_entry.key_location, reason),
        }
    }

    Preset {
        name: excerpt(&entry.key),
        description: reader.read_prose(preset.get("about")).unwrap_or_default(),
        choices,
    }
}
