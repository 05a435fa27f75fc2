//! Selects a neighbouring card of the gallery with the arrow keys.
//!
//! The rows of all groups count as one grid. Left and right follow the reading order from row to row, and
//! up and down keep to the column as far as the rows are long enough.

use std::sync::Arc;

use bevy_egui::egui::{FocusDirection, Key, Ui};

use super::groups::VariantGroup;
use super::selection::Selection;
use crate::rules::Variant;

/// Moves the selection if an arrow key was pressed. The cards of `groups` are laid out in `column_count`
/// columns.
pub(super) fn handle_arrow_keys(
    ui: &Ui,
    groups: &[VariantGroup],
    column_count: usize,
    selection: &mut Selection,
) {
    if !selection.accepts_arrow_keys {
        return;
    }

    let grid = CardGrid::new(groups, column_count);
    // If the selected variant has no card, the keys move on from the first card.
    let place = grid.find_selected(selection).unwrap_or_default();
    let neighbours = [
        (Key::ArrowLeft, grid.card_before(place)),
        (Key::ArrowRight, grid.card_after(place)),
        (Key::ArrowUp, grid.card_above(place)),
        (Key::ArrowDown, grid.card_below(place)),
    ];

    for (key, neighbour) in neighbours {
        if let Some(variant) = neighbour
            && ui.input(|input| input.key_pressed(key))
        {
            selection.select(variant.clone());
            selection.needs_focus = true;
            // Keep egui from also using the key to move the focus to another widget.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }
}

/// The variants as their cards are laid out. The last row of a group may be short, but no row is empty.
struct CardGrid<'a> {
    rows: Vec<&'a [Arc<Variant>]>,
}

/// The place of a card in the [`CardGrid`], counted from 0 at the top left.
#[derive(Clone, Copy, Default)]
struct GridPlace {
    row: usize,
    column: usize,
}

impl<'a> CardGrid<'a> {
    /// Breaks each group into rows of at most `column_count` cards.
    fn new(groups: &'a [VariantGroup], column_count: usize) -> CardGrid<'a> {
        let rows = groups.iter().flat_map(|group| group.variants.chunks(column_count)).collect();
        CardGrid { rows }
    }

    /// Returns the place of the selected variant's card, or `None` if it has no card.
    fn find_selected(&self, selection: &Selection) -> Option<GridPlace> {
        for (row, variants) in self.rows.iter().enumerate() {
            if let Some(column) = variants.iter().position(|variant| selection.is_selected(variant)) {
                return Some(GridPlace { row, column });
            }
        }
        None
    }

    /// Returns the card to the left of `place`, or else the last card of the row above.
    fn card_before(&self, place: GridPlace) -> Option<&Arc<Variant>> {
        if place.column > 0 {
            return self.rows[place.row].get(place.column - 1);
        }
        let row_above = place.row.checked_sub(1)?;
        self.rows[row_above].last()
    }

    /// Returns the card to the right of `place`, or else the first card of the row below.
    fn card_after(&self, place: GridPlace) -> Option<&Arc<Variant>> {
        if let Some(variant) = self.rows[place.row].get(place.column + 1) {
            return Some(variant);
        }
        self.rows.get(place.row + 1)?.first()
    }

    /// Returns the nearest card in the row above `place`, or `None` in the top row.
    fn card_above(&self, place: GridPlace) -> Option<&Arc<Variant>> {
        let row_above = place.row.checked_sub(1)?;
        self.nearest_card_in_row(row_above, place.column)
    }

    /// Returns the nearest card in the row below `place`, or `None` in the bottom row.
    fn card_below(&self, place: GridPlace) -> Option<&Arc<Variant>> {
        self.nearest_card_in_row(place.row + 1, place.column)
    }

    /// Returns the card of `row` that is in `column`, or the row's last card if the row is too short.
    fn nearest_card_in_row(&self, row: usize, column: usize) -> Option<&Arc<Variant>> {
        let variants = self.rows.get(row)?;
        variants.get(column).or(variants.last())
    }
}
