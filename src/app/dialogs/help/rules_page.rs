//! The page of the Help dialog that explains a variant's rules.
//!
//! The `rules_text` module writes the sentences from the variant's definition, so the page also works for
//! a variant that the player has made.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use super::featured_piece::FeaturedPiece;
use super::{glued_board, piece_card};
use crate::app::settings::Settings;
use crate::app::widgets::{Textures, card, heading, note, provenance_note, section_heading};
use crate::rules::{Provenance, Variant};
use crate::rules_text;

/// Shows the rules of `variant`, with the `featured` piece highlighted.
pub(super) fn show(
    ui: &mut Ui,
    variant: &Arc<Variant>,
    featured: Option<FeaturedPiece>,
    settings: &Settings,
    textures: &mut Textures,
) {
    show_introduction(ui, variant);
    glued_board::show(ui, variant, textures);

    // The rules that are needed to make sense of the pieces come before them, and the others after.
    let (sections_before_pieces, sections_after_pieces) = rules_text::describe_game(variant)
        .into_iter()
        .partition(|(title, _paragraphs)| rules_text::HEADINGS_BEFORE_PIECES.contains(title));
    show_sections(ui, sections_before_pieces);
    show_pieces(ui, variant, featured, settings, textures);
    show_sections(ui, sections_after_pieces);

    show_unattested_notes(ui, variant);
}

/// Shows the variant's name and summary, its chosen options, and the notes that historical sources attest.
fn show_introduction(ui: &mut Ui, variant: &Variant) {
    heading(ui, &format!("{} ({})", variant.about.name, variant.size_name()));
    ui.label(&variant.about.summary);

    for option in &variant.options {
        let chosen = &option.choices[option.chosen];
        provenance_note(
            ui,
            chosen.provenance,
            &format!("{}: {}. {}", option.name, chosen.name, chosen.description),
        );
    }

    for (provenance, text) in &variant.about.notes {
        if *provenance == Provenance::Attested {
            note(ui, text);
        }
    }
}

/// Shows sections of text, each given as a title and its paragraphs.
fn show_sections(ui: &mut Ui, sections: Vec<(&str, Vec<String>)>) {
    for (title, paragraphs) in sections {
        section_heading(ui, title);
        for paragraph in paragraphs {
            ui.label(paragraph);
        }
    }
}

/// Shows a card for each kind of piece that can appear in a game.
fn show_pieces(
    ui: &mut Ui,
    variant: &Arc<Variant>,
    featured: Option<FeaturedPiece>,
    settings: &Settings,
    textures: &mut Textures,
) {
    section_heading(ui, "Pieces");
    note(ui, "On the empty board. Where moves and captures differ, a cross marks the captures.");
    for kind in variant.kinds() {
        // A position that was set up by hand may hold a piece that no game from the start has.
        let featured = featured.filter(|featured| featured.kind == kind);
        if !variant.is_in_play(kind) && featured.is_none() {
            continue;
        }
        let scope = ui.scope(|ui| card(ui, |ui| piece_card::show(ui, variant, kind, settings, textures)));
        if let Some(featured) = featured {
            featured.highlight(ui, scope.response.rect);
        }
    }
}

/// Shows the notes on rules that are reconstructions or house rules, if the variant has any.
fn show_unattested_notes(ui: &mut Ui, variant: &Variant) {
    let notes = &variant.about.notes;
    let unattested_notes: Vec<_> =
        notes.iter().filter(|(provenance, _text)| *provenance != Provenance::Attested).collect();
    if unattested_notes.is_empty() {
        return;
    }

    section_heading(ui, "What no source says");
    for (provenance, text) in unattested_notes {
        provenance_note(ui, Some(*provenance), text);
    }
}
