//! Sharing the window out among the panels, and leaving the rest to the board.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::theme::{ThemeColours, install_fonts, largest_zoom, restyle};
use crate::app::dialog::Dialog;
use crate::app::platform::{PendingScreenshot, Redraw, Viewport};
use crate::app::settings::{Settings, Theme};

/// The panels' context, and the room that those shown so far have left.
#[derive(Resource)]
pub(crate) struct Docking {
    pub ctx: egui::Context,
    pub free: egui::Rect,
    /// Fonts take effect a frame after they are set, and a window of no size has no room for anything.
    pub ready: bool,
    /// Something else fills the board's place.
    pub is_covered: bool,
    /// An exhibit has the whole screen.
    pub is_lecture: bool,
    /// The height of what lies over the top of the free room.
    pub top_strip: f32,
    /// The empty middle of the top bar.
    pub bar_gap: egui::Rect,
    pub mode: PanelMode,
    /// Those that float over the free room.
    pub cards: Vec<egui::Rect>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PanelMode {
    #[default]
    Docked,
    /// The scene fills the window, and the panels are cards in its corners.
    Floating,
    /// The first start shows nothing but the set and its offer.
    Welcome,
}

/// Round a card that floats.
pub(crate) const CARD_MARGIN: f32 = 12.0;

impl Default for Docking {
    fn default() -> Docking {
        Docking {
            ctx: egui::Context::default(),
            free: egui::Rect::ZERO,
            ready: false,
            is_covered: false,
            is_lecture: false,
            top_strip: 0.0,
            bar_gap: egui::Rect::ZERO,
            mode: PanelMode::Docked,
            cards: Vec::new(),
        }
    }
}

impl Docking {
    pub(crate) fn root(&self, name: &str) -> egui::Ui {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(self.free);
        let mut ui = egui::Ui::new(self.ctx.clone(), egui::Id::new(name), builder);
        ui.set_clip_rect(self.free);
        ui
    }

    /// Shows a panel at one edge of the free room, and takes its share away.
    pub(crate) fn dock(&mut self, name: &str, panel: egui::Panel, contents: impl FnOnce(&mut egui::Ui)) {
        let mut root = self.root(name);
        panel.resizable(false).show_separator_line(false).show(&mut root, contents);
        self.free = root.available_rect_before_wrap();
    }

    /// The place nearest to a corner of the free room that no card has taken.
    pub(crate) fn corner(&self, corner: egui::Align2, size: egui::Vec2) -> egui::Rect {
        let mut place = corner.align_size_within_rect(size, self.free.shrink(CARD_MARGIN));
        for card in &self.cards {
            if card.intersects(place) {
                let way = if corner.y() == egui::Align::Min {
                    card.bottom() - place.top() + CARD_MARGIN
                } else {
                    card.top() - place.bottom() - CARD_MARGIN
                };
                let aside = if corner.x() == egui::Align::Min {
                    card.right() - place.left() + CARD_MARGIN
                } else {
                    card.left() - place.right() - CARD_MARGIN
                };
                // A card as tall as the room can only be passed at its side.
                let above_or_below = place.translate(egui::vec2(0.0, way));
                place = if self.free.contains_rect(above_or_below) {
                    above_or_below
                } else {
                    place.translate(egui::vec2(aside, 0.0))
                };
            }
        }
        place
    }

    /// Shows a card over the scene, which the board then keeps clear of.
    pub(crate) fn float(
        &mut self,
        name: &str,
        place: egui::Rect,
        frame: egui::Frame,
        contents: impl FnOnce(&mut egui::Ui),
    ) {
        let area = egui::Area::new(egui::Id::new(name)).order(egui::Order::Middle).fade_in(false);
        area.fixed_pos(place.min).default_size(place.size()).constrain(false).show(&self.ctx, |ui| {
            ui.set_min_size(place.size());
            let inner = place - frame.inner_margin;
            ui.painter().add(frame.paint(inner));
            let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(inner));
            inner.set_clip_rect(place);
            contents(&mut inner);
        });
        self.cards.push(place);
    }

    pub(crate) fn has_room(&self) -> bool {
        self.free.size().min_elem() > 60.0 && !self.is_covered
    }

    pub(crate) fn card_frame(&self) -> egui::Frame {
        egui::Frame::new().fill(ThemeColours::of(&self.ctx).panel).corner_radius(10).inner_margin(10)
    }

    /// Draws in the board's place.
    pub(crate) fn cover(&mut self, contents: impl FnOnce(&mut egui::Ui)) {
        contents(&mut self.root("cover"));
        self.is_covered = true;
    }

    /// Takes all the room that is left.
    pub(crate) fn page(&mut self, contents: impl FnOnce(&mut egui::Ui)) {
        let frame =
            egui::Frame::new().fill(ThemeColours::of(&self.ctx).panel).inner_margin(egui::vec2(24.0, 14.0));
        self.cover(|ui| drop(egui::CentralPanel::default().frame(frame).show(ui, contents)));
        self.free = egui::Rect::from_pos(self.free.left_bottom());
    }

    /// The panel on the right.
    pub(crate) fn side(&mut self, contents: impl FnOnce(&mut egui::Ui)) {
        let width = (self.free.width() * 0.2).clamp(300.0, 360.0).round();
        let frame = egui::Frame::new().fill(ThemeColours::of(&self.ctx).panel).inner_margin(12);
        self.dock("side", egui::Panel::right("side panel").exact_size(width).frame(frame), contents);
    }
}

pub(crate) fn shows_board(docking: Res<Docking>) -> bool {
    docking.has_room()
}

pub(crate) fn shows_bars(docking: Res<Docking>) -> bool {
    !docking.is_lecture
}

pub(crate) fn begin(
    mut contexts: EguiContexts,
    mut docking: ResMut<Docking>,
    mut redraw: ResMut<Redraw>,
) -> Result {
    let ctx = contexts.ctx_mut()?.clone();
    let is_new = ctx != docking.ctx;
    if is_new {
        install_fonts(&ctx);
        redraw.request();
    }
    let ready = !is_new && ctx.content_rect().size().min_elem() > 200.0;
    (docking.free, docking.ready) = (ctx.content_rect(), ready);
    (docking.is_covered, docking.is_lecture, docking.mode) = (false, false, PanelMode::Docked);
    (docking.top_strip, docking.bar_gap, docking.ctx) = (0.0, egui::Rect::ZERO, ctx);
    docking.cards.clear();
    Ok(())
}

pub(crate) fn end(
    docking: Res<Docking>,
    (dialog, screenshot): (Res<Dialog>, Res<PendingScreenshot>),
    mut viewport: ResMut<Viewport>,
    mut redraw: ResMut<Redraw>,
) {
    let in_pixels = |place: egui::Rect| {
        let [min, max] =
            [place.min, place.max].map(|corner| Vec2::new(corner.x, corner.y) * docking.ctx.zoom_factor());
        Rect { min, max: max.max(min + 1.0) }
    };
    let (area, cards) =
        (in_pixels(docking.free), docking.cards.iter().map(|&card| in_pixels(card.expand(4.0))).collect());
    let area = screenshot.tile.map_or(area, |tile| tile.picture);
    if area != viewport.area || cards != viewport.cards {
        redraw.request();
    }
    let blocked = dialog.is_open()
        || docking.is_covered
        || screenshot.is_exporting()
        || egui::Popup::is_any_open(&docking.ctx);
    *viewport = Viewport { area, cards, panels: Some(docking.ctx.clone()), blocked };
}

pub(crate) fn apply_theme(docking: Res<Docking>, settings: Res<Settings>, mut applied: Local<Option<Theme>>) {
    let ctx = &docking.ctx;
    if applied.replace(settings.theme) != Some(settings.theme) {
        ctx.set_theme(if settings.theme == Theme::Dark { egui::Theme::Dark } else { egui::Theme::Light });
        let colours = ThemeColours::of(ctx);
        ctx.global_style_mut(|style| restyle(style, colours));
    }
}

/// Marks and coordinates are drawn by egui, so they grow with the type of a talk and with an exported picture.
pub(crate) fn apply_zoom(
    (docking, settings, screenshot): (Res<Docking>, Res<Settings>, Res<PendingScreenshot>),
    mut redraw: ResMut<Redraw>,
) {
    let ctx = &docking.ctx;
    let wanted = if docking.is_lecture { Settings::INTERFACE_SIZES.1 } else { settings.interface_size };
    let zoom = screenshot.tile.map_or(largest_zoom(ctx).min(wanted), |tile| tile.zoom);
    if zoom != ctx.zoom_factor() && !ctx.input(|input| input.pointer.any_down()) {
        ctx.set_zoom_factor(zoom);
        redraw.request();
    }
}
