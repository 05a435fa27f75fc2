//! Paints one card of the gallery: a picture of the variant's starting position, with its name, its origin
//! and its size below it.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, Rect, Response, Stroke, StrokeKind, Ui, vec2};

use crate::app::widgets::{CORNER_RADIUS, Textures, ThemeColours, bold, paint_paragraphs, regular};
use crate::rules::{Position, Provenance, Variant};
use crate::text::capitalised;

/// The height of the part of a card that holds the text, in points, if the credit takes one line.
const TEXT_HEIGHT: f32 = 70.0;

/// The height of a further line for the credit, which names the inventor and the year, in points.
const CREDIT_LINE_HEIGHT: f32 = 15.0;

/// The width of a card on which the credit of every built-in variant fits in one line, in points.
const WIDTH_FOR_ONE_CREDIT_LINE: f32 = 310.0;

/// The space between the text and the card's edge, in points.
const TEXT_PADDING: egui::Vec2 = vec2(10.0, 8.0);

/// Returns the height of the part that holds the text on a card of this width, in points.
pub(super) fn text_height(card_width: f32) -> f32 {
    TEXT_HEIGHT + (credit_line_count(card_width) - 1) as f32 * CREDIT_LINE_HEIGHT
}

/// Returns how many lines a card of this width has for its credit.
fn credit_line_count(card_width: f32) -> usize {
    if card_width < WIDTH_FOR_ONE_CREDIT_LINE { 2 } else { 1 }
}

/// Paints the card of `variant` in `area`, without its outline.
pub(super) fn paint_card(ui: &Ui, area: Rect, variant: &Arc<Variant>, textures: &mut Textures) {
    ui.painter().rect_filled(area, CORNER_RADIUS, ThemeColours::of(ui.ctx()).inset);

    let (picture_area, text_area) = area.split_top_bottom_at_y(area.bottom() - text_height(area.width()));
    textures.paint_position(ui.painter(), picture_area, &Position::start(variant));
    paint_description(ui, text_area, variant);
    paint_size_and_provenance(ui, text_area, variant);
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

/// Paints the variant's name, and below it its inventor and year.
fn paint_description(ui: &Ui, text_area: Rect, variant: &Variant) {
    let colours = ThemeColours::of(ui.ctx());
    // Each paragraph is its text, its font, its colour and the most lines that it may take.
    let texts = [
        (variant.about.name.clone(), bold(15.0), colours.strong, 1),
        (variant.about.credit(), regular(12.0), colours.text, credit_line_count(text_area.width())),
    ];
    paint_paragraphs(ui, text_area.shrink2(TEXT_PADDING), texts);
}

/// Paints the card's last line: the variant's size, and how well the historical sources support its rules.
fn paint_size_and_provenance(ui: &Ui, text_area: Rect, variant: &Variant) {
    let colours = ThemeColours::of(ui.ctx());
    let bounds = text_area.shrink2(TEXT_PADDING);
    let size = describe_size_and_players(variant);
    ui.painter().text(bounds.left_bottom(), Align2::LEFT_BOTTOM, size, regular(12.0), colours.weak);

    if let Some(provenance) = variant.about.provenance {
        let colour = if provenance == Provenance::Attested { colours.good } else { colours.caution };
        let label = capitalised(provenance.label());
        ui.painter().text(bounds.right_bottom(), Align2::RIGHT_BOTTOM, label, regular(12.0), colour);
    }
}
