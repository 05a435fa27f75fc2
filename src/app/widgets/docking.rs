//! Sharing the window out among the panels, and leaving the rest to the board.
//!
//! Each panel is drawn by a Bevy system of its own, so they cannot pass one `Ui` along as egui expects. They
//! share the [`Docking`] resource instead. Its free area starts as the whole window in each frame. A docked
//! panel cuts a strip off an edge of it, and a card floats over one of its corners.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Frame, Ui, vec2};

use super::theme::ThemeColours;

/// The gap between a floating card and its neighbours or the edge of the free area.
pub(crate) const CARD_MARGIN: f32 = 12.0;

/// The board is shown only if the free area is wider and taller than this.
const MIN_BOARD_SIDE: f32 = 60.0;

/// The share of the free area's width that the side panel takes, within the two limits below.
const SIDE_PANEL_SHARE: f32 = 0.2;

/// The width of the side panel in a narrow window.
const MIN_SIDE_PANEL_WIDTH: f32 = 300.0;

/// The width of the side panel in a wide window.
const MAX_SIDE_PANEL_WIDTH: f32 = 360.0;

/// egui's context, and the space that the panels of this frame have left so far.
///
/// Every field is set afresh at the beginning of each egui pass.
#[derive(Resource)]
pub(crate) struct Docking {
    pub ctx: egui::Context,
    /// The part of the window that no docked panel has taken.
    pub free_area: egui::Rect,
    /// Whether panels can be shown. They cannot before the fonts are loaded, nor in a tiny window.
    pub is_ready: bool,
    /// Whether something else, such as an illustration, fills the board's place.
    pub is_covered: bool,
    /// Whether an exhibit is being shown on the full screen, with large text and without the bars.
    pub is_lecture: bool,
    /// The height of a banner that lies over the top of the free area, or 0 if there is none.
    pub top_banner_height: f32,
    /// The part in the middle of the top bar that is still empty.
    pub top_bar_gap: egui::Rect,
    pub mode: PanelMode,
    /// The places of the cards that float over the free area.
    pub cards: Vec<egui::Rect>,
}

/// How the panels of the visible screen are arranged.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PanelMode {
    /// The panels lie along the edges of the window, and the scene gets the rest.
    #[default]
    Docked,
    /// The scene fills the window, and the panels are cards in its corners.
    Floating,
    /// The first start shows only the board and a card that offers ways to begin.
    Welcome,
}

impl Default for Docking {
    /// Makes the state before the first egui pass, with a placeholder for the context.
    fn default() -> Docking {
        Docking {
            ctx: egui::Context::default(),
            free_area: egui::Rect::ZERO,
            is_ready: false,
            is_covered: false,
            is_lecture: false,
            top_banner_height: 0.0,
            top_bar_gap: egui::Rect::ZERO,
            mode: PanelMode::Docked,
            cards: Vec::new(),
        }
    }
}

impl Docking {
    /// Returns a `Ui` that fills the free area, behind all cards and menus. `name` gives it its id.
    pub(crate) fn background_ui(&self, name: &str) -> Ui {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(self.free_area);
        let mut ui = Ui::new(self.ctx.clone(), egui::Id::new(name), builder);
        ui.set_clip_rect(self.free_area);
        ui
    }

    /// Shows a panel at one edge of the free area, and takes its space out of that area.
    pub(crate) fn dock(&mut self, name: &str, panel: egui::Panel, contents: impl FnOnce(&mut Ui)) {
        let mut ui = self.background_ui(name);
        panel.resizable(false).show_separator_line(false).show(&mut ui, contents);
        self.free_area = ui.available_rect_before_wrap();
    }

    /// Docks the visible screen's main panel at the right.
    pub(crate) fn dock_side_panel(&mut self, contents: impl FnOnce(&mut Ui)) {
        let proportional_width = self.free_area.width() * SIDE_PANEL_SHARE;
        let width = proportional_width.clamp(MIN_SIDE_PANEL_WIDTH, MAX_SIDE_PANEL_WIDTH).round();

        let frame = self.panel_frame().inner_margin(12);
        let panel = egui::Panel::right("side panel").exact_size(width).frame(frame);
        self.dock("side", panel, contents);
    }

    /// Shows `contents` in the board's place.
    pub(crate) fn cover_board(&mut self, contents: impl FnOnce(&mut Ui)) {
        let mut ui = self.background_ui("cover");
        contents(&mut ui);
        self.is_covered = true;
    }

    /// Shows a panel that takes all of the free area, and leaves nothing for the board or later panels.
    pub(crate) fn fill_with_page(&mut self, contents: impl FnOnce(&mut Ui)) {
        let frame = self.panel_frame().inner_margin(vec2(24.0, 14.0));
        self.cover_board(|ui| {
            egui::CentralPanel::default().frame(frame).show(ui, contents);
        });
        self.free_area = egui::Rect::from_pos(self.free_area.left_bottom());
    }

    /// Returns the place for a card of this size, as near to a corner of the free area as the other cards
    /// allow.
    pub(crate) fn place_in_corner(&self, corner: Align2, size: egui::Vec2) -> egui::Rect {
        let mut place = corner.align_size_within_rect(size, self.free_area.shrink(CARD_MARGIN));
        for &card in &self.cards {
            if card.intersects(place) {
                place = self.move_past_card(place, card, corner);
            }
        }
        place
    }

    /// Moves `place` away from `corner` until it is clear of `card`: up or down if it fits there, else
    /// sideways.
    fn move_past_card(&self, place: egui::Rect, card: egui::Rect, corner: Align2) -> egui::Rect {
        let is_top_corner = corner.y() == Align::Min;
        let vertical_shift = if is_top_corner {
            card.bottom() - place.top() + CARD_MARGIN
        } else {
            card.top() - place.bottom() - CARD_MARGIN
        };
        let above_or_below = place.translate(vec2(0.0, vertical_shift));
        if self.free_area.contains_rect(above_or_below) {
            return above_or_below;
        }

        // A card that is as tall as the free area can be passed only at its side.
        let is_left_corner = corner.x() == Align::Min;
        let horizontal_shift = if is_left_corner {
            card.right() - place.left() + CARD_MARGIN
        } else {
            card.left() - place.right() - CARD_MARGIN
        };
        place.translate(vec2(horizontal_shift, 0.0))
    }

    /// Shows a card that floats over the scene at exactly `place`. The camera then keeps the board clear of
    /// it.
    pub(crate) fn float_card(
        &mut self,
        name: &str,
        place: egui::Rect,
        frame: Frame,
        contents: impl FnOnce(&mut Ui),
    ) {
        let area = egui::Area::new(egui::Id::new(name))
            .order(egui::Order::Middle)
            .fade_in(false)
            .fixed_pos(place.min)
            .default_size(place.size())
            .constrain(false);

        area.show(&self.ctx, |ui| {
            ui.set_min_size(place.size());

            // The frame is painted by hand, and the contents go in a child, so that they cannot enlarge the
            // card.
            let content_area = place - frame.inner_margin;
            ui.painter().add(frame.paint(content_area));
            let mut content_ui = ui.new_child(egui::UiBuilder::new().max_rect(content_area));
            content_ui.set_clip_rect(place);
            contents(&mut content_ui);
        });
        self.cards.push(place);
    }

    /// Returns the usual frame of a floating card.
    pub(crate) fn card_frame(&self) -> Frame {
        self.panel_frame().corner_radius(10).inner_margin(10)
    }

    /// Returns whether the board can be shown: enough space is left, and nothing covers it.
    pub(crate) fn has_space_for_board(&self) -> bool {
        self.free_area.size().min_elem() > MIN_BOARD_SIDE && !self.is_covered
    }

    /// Returns a frame with the panels' background colour, and no margin.
    fn panel_frame(&self) -> Frame {
        Frame::new().fill(ThemeColours::of(&self.ctx).panel)
    }
}

/// Run condition: the board is visible.
pub(crate) fn shows_board(docking: Res<Docking>) -> bool {
    docking.has_space_for_board()
}
