//! Lays out the gallery's cards in rows, and handles clicks on them.
//!
//! A row holds as many cards as fit at their minimum width, and they are then widened to fill it.

use std::sync::Arc;

use bevy_egui::egui::{Rect, Sense, Ui, vec2};

use super::card_painting::{paint_card, paint_outline, text_height};
use super::selection::Selection;
use crate::app::widgets::{Textures, named};
use crate::rules::Variant;

/// The least width of a card, in points, unless there is no space for even one.
const MIN_CARD_WIDTH: f32 = 250.0;

/// The height of the picture on a card, as a fraction of the card's width.
const PICTURE_HEIGHT_RATIO: f32 = 0.94;

/// The greatest height of the picture on a card, in points.
const MAX_PICTURE_HEIGHT: f32 = 320.0;

/// The space between two cards of a row, in points.
const COLUMN_GAP: f32 = 10.0;

/// The space below each row, in points, on top of egui's usual spacing.
const ROW_GAP: f32 = 4.0;

/// The space that keeps the cards clear of the scroll bar, in points.
const SCROLL_BAR_MARGIN: f32 = 6.0;

/// Shows a card for each of `variants`. A click selects a card.
///
/// Returns whether the selected card was double-clicked, which starts the game.
pub(super) fn show(
    ui: &mut Ui,
    variants: &[Arc<Variant>],
    selection: &mut Selection,
    textures: &mut Textures,
) -> bool {
    let row_width = row_width(ui);
    let column_count = column_count(ui);
    let card_width = ((row_width + COLUMN_GAP) / column_count as f32 - COLUMN_GAP).floor();
    let picture_height = (card_width * PICTURE_HEIGHT_RATIO).round().min(MAX_PICTURE_HEIGHT);
    let card_height = picture_height + text_height(card_width);

    let mut is_double_clicked = false;
    for row in variants.chunks(column_count) {
        let (row_area, _) = ui.allocate_exact_size(vec2(row_width, card_height + ROW_GAP), Sense::hover());
        let card_size = vec2(card_width, row_area.height() - ROW_GAP);

        for (column, variant) in row.iter().enumerate() {
            let offset = vec2((card_width + COLUMN_GAP) * column as f32, 0.0);
            let card_area = Rect::from_min_size(row_area.min + offset, card_size);
            is_double_clicked |= show_card(ui, card_area, variant, selection, textures);
        }
    }
    is_double_clicked
}

/// Returns how many cards fit side by side in the available width, which is at least one.
pub(super) fn column_count(ui: &Ui) -> usize {
    // The last card has no gap after it, so one gap is added to the width before dividing.
    let cards_that_fit = (row_width(ui) + COLUMN_GAP) / (MIN_CARD_WIDTH + COLUMN_GAP);
    cards_that_fit.max(1.0).floor() as usize
}

/// Returns the width that a row of cards may take, in points.
fn row_width(ui: &Ui) -> f32 {
    ui.available_width() - SCROLL_BAR_MARGIN
}

/// Shows the card of `variant` in `area`. Returns whether it was double-clicked while selected.
fn show_card(
    ui: &Ui,
    area: Rect,
    variant: &Arc<Variant>,
    selection: &mut Selection,
    textures: &mut Textures,
) -> bool {
    // Two variants may have the same id, so the widget is identified by the variant's address.
    let widget_id = ui.id().with(Arc::as_ptr(variant));
    let response = ui.interact(area, widget_id, Sense::click());
    let response = named(response, &format!("card {}", variant.id()));
    let is_selected = selection.is_selected(variant);

    // The summary of the selected variant is in the panel already.
    if !is_selected && !variant.about.summary.is_empty() {
        response.clone().on_hover_text(&variant.about.summary);
    }

    if response.gained_focus() || (is_selected && selection.needs_focus) {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(area) {
        paint_card(ui, area, variant, textures);
        paint_outline(ui, area, &response, is_selected);
    }

    // Selecting the same card again would discard the options that the player has chosen.
    if response.clicked() && !is_selected {
        selection.select(variant.clone());
    }
    response.double_clicked() && is_selected
}
