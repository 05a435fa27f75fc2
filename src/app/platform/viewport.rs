//! The part of the window that belongs to the board. The panels write it at the end of the egui pass, and the
//! camera and the pointer read it in the next frame.

use bevy::prelude::*;
use bevy_egui::egui;

/// The ratio of width to height above which a card counts as taking a row of the viewport, and not a column.
const WIDE_CARD_ASPECT: f32 = 1.3;

/// The part of the window that the panels leave to the board. All places are in logical pixels.
#[derive(Resource, Default)]
pub(crate) struct Viewport {
    /// The rectangle between the docked panels.
    pub area: Rect,
    /// The cards (small panels) that float over `area`. The camera keeps the board clear of them.
    pub cards: Vec<Rect>,
    /// egui's context, which knows where the menus and dialogs are. `None` before the first egui pass.
    pub egui_context: Option<egui::Context>,
    /// Whether the board must ignore the pointer: because it is covered or being exported, or because a menu
    /// or dialog is open and the next click is meant to close that.
    pub is_blocked: bool,
}

impl Viewport {
    /// Returns the size that is left for a board with no empty corners for the cards to lie in. Each card
    /// then takes a whole row or column of the area.
    pub(crate) fn size_between_cards(&self) -> Vec2 {
        let mut taken = Vec2::ZERO;
        for card in &self.cards {
            let is_wide = card.width() > WIDE_CARD_ASPECT * card.height();
            if is_wide {
                taken.y += card.height();
            } else {
                taken.x += card.width();
            }
        }
        self.area.size() - taken
    }

    /// Returns whether a pointer at `place` acts on the board, and not on a panel, card, menu or dialog.
    pub(crate) fn accepts_pointer_at(&self, place: Vec2) -> bool {
        self.area.contains(place) && !self.is_blocked && !self.is_under_floating_layer(place)
    }

    /// Returns whether egui shows something that floats at `place`, such as a card or a menu.
    fn is_under_floating_layer(&self, place: Vec2) -> bool {
        let Some(ctx) = &self.egui_context else {
            return false;
        };
        let in_egui_points = egui::pos2(place.x, place.y) / ctx.zoom_factor();
        let top_layer = ctx.layer_id_at(in_egui_points);
        top_layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }
}
