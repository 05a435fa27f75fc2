//! Paints one card of the gallery: a picture of the variant's starting position, with a few lines about the
//! variant below it.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Rect, Response, Stroke, StrokeKind, Ui, vec2};

use crate::app::widgets::{CORNER_RADIUS, Textures, ThemeColours, bold, paint_paragraphs, regular};
use crate::rules::{Position, Provenance, Variant};
use crate::text::capitalised;

/// The height of the part of a card that holds the text, in points.
pub(super) const TEXT_HEIGHT: f32 = 162.0;

/// Paints the card of `variant` in `area`, without its outline.
pub(super) fn paint_card(ui: &Ui, area: Rect, variant: &Arc<Variant>, textures: &mut Textures) {
    ui.painter().rect_filled(area, CORNER_RADIUS, ThemeColours::of(ui.ctx()).inset);

    let (picture_area, text_area) = area.split_top_bottom_at_y(area.bottom() - TEXT_HEIGHT);
    textures.paint_position(ui.painter(), picture_area, &Position::start(variant));
    paint_description(ui, text_area, variant);
    paint_provenance(ui, text_area, variant);
}

/// Paints a card's outline, which shows whether it is selected, has the keyboard focus or is under the
/// pointer.
pub(super) fn paint_outline(ui: &Ui, area: Rect, response: &Response, is_selected: bool) {
    let colours = ThemeColours::of(ui.ctx());
    let stroke = if is_selected {
        Stroke::new(2.0, colours.link)
    } else if response.has_focus() {
        Stroke::new(2.0, colours.strong)
    } else if response.hovered() {
        Stroke::new(1.0, colours.weak)
    } else {
        Stroke::new(1.0, colours.line)
    };
    ui.painter().rect_stroke(area, CORNER_RADIUS, stroke, StrokeKind::Inside);
}

/// Returns the size of the variant's board and its number of players, as one line.
pub(super) fn describe_size_and_players(variant: &Variant) -> String {
    format!("{} · {} players", variant.size_name(), variant.players().len())
}

/// Paints the variant's name, its inventor and year, its size and its summary.
fn paint_description(ui: &Ui, text_area: Rect, variant: &Variant) {
    let colours = ThemeColours::of(ui.ctx());
    // Each paragraph is its text, its font, its colour and the most lines that it may take.
    let texts = [
        (variant.about.name.clone(), bold(15.0), colours.strong, 1),
        (variant.about.credit(), regular(12.5), colours.text, 2),
        (describe_size_and_players(variant), regular(12.5), colours.text, 1),
        (variant.about.summary.clone(), regular(12.5), colours.weak, 5),
    ];
    paint_paragraphs(ui, text_area.shrink2(vec2(10.0, 8.0)), texts);
}

/// Paints "Reconstructed" or "House rule" beside the name of a variant that no historical source attests.
fn paint_provenance(ui: &Ui, text_area: Rect, variant: &Variant) {
    let Some(provenance) = variant.about.provenance else {
        return;
    };
    if provenance == Provenance::Attested {
        return;
    }

    let anchor = text_area.right_top() + vec2(-10.0, 11.0);
    let label = capitalised(provenance.label());
    let colour = ThemeColours::of(ui.ctx()).caution;
    ui.painter().text(anchor, Align2::RIGHT_TOP, label, regular(11.5), colour);
}
