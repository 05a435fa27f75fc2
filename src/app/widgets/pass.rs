//! The first and the last system of each egui pass. The first marks the whole window as free, the panels then
//! take their shares, and the last hands what is left to the board.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use super::docking::{Docking, PanelMode};
use super::fonts::install_fonts;
use crate::app::dialog::Dialog;
use crate::app::platform::{PendingScreenshot, Redraw, Viewport};

/// Panels are shown only if the window is wider and taller than this. A smaller one has no space for them.
const MIN_WINDOW_SIDE: f32 = 200.0;

/// The gap that the board keeps from a floating card.
const GAP_ROUND_CARDS: f32 = 4.0;

/// The longest press that counts as a click, in seconds. One slow frame must not turn a click into a hold.
const MAX_CLICK_SECONDS: f64 = 3.0;

/// Resets [`Docking`] for this pass. In the first pass, also sets up egui's context.
pub(super) fn begin_pass(
    mut contexts: EguiContexts,
    mut docking: ResMut<Docking>,
    mut redraw: ResMut<Redraw>,
) -> Result {
    let ctx = contexts.ctx_mut()?.clone();
    let is_new_context = ctx != docking.ctx;
    if is_new_context {
        set_up_context(&ctx);
        redraw.request();
    }

    // Fonts take effect only in the frame after they are installed.
    let has_fonts = !is_new_context;
    let window_area = ctx.content_rect();
    docking.is_ready = has_fonts && window_area.size().min_elem() > MIN_WINDOW_SIDE;

    docking.ctx = ctx;
    docking.free_area = window_area;
    docking.is_covered = false;
    docking.is_lecture = false;
    docking.top_banner_height = 0.0;
    docking.top_bar_gap = egui::Rect::ZERO;
    docking.mode = PanelMode::Docked;
    docking.cards.clear();
    Ok(())
}

/// Gives a new context the app's fonts and input options.
fn set_up_context(ctx: &egui::Context) {
    install_fonts(ctx);
    ctx.options_mut(|options| {
        // The zoom of the interface follows the settings alone.
        options.zoom_with_keyboard = false;
        options.input_options.max_click_duration = MAX_CLICK_SECONDS;
    });
}

/// Writes the space that the panels have left into the [`Viewport`].
pub(super) fn end_pass(
    docking: Res<Docking>,
    dialog: Res<Dialog>,
    screenshot: Res<PendingScreenshot>,
    mut viewport: ResMut<Viewport>,
    mut redraw: ResMut<Redraw>,
) {
    let ctx = &docking.ctx;
    let zoom = ctx.zoom_factor();
    let area = match screenshot.tile {
        // During an export the board is framed in the whole picture, of which the window shows a part.
        Some(tile) => tile.picture,
        None => to_logical_pixels(docking.free_area, zoom),
    };
    let cards: Vec<Rect> =
        docking.cards.iter().map(|card| to_logical_pixels(card.expand(GAP_ROUND_CARDS), zoom)).collect();

    // The camera was placed earlier in this frame, so it needs another to follow a change.
    if area != viewport.area || cards != viewport.cards {
        redraw.request();
    }

    let is_board_unavailable = docking.is_covered || screenshot.is_exporting();
    let has_dialog_or_menu = dialog.is_open() || egui::Popup::is_any_open(ctx);
    *viewport = Viewport {
        area,
        cards,
        egui_context: Some(ctx.clone()),
        is_blocked: is_board_unavailable || has_dialog_or_menu,
    };
}

/// Converts a rectangle from egui's points to logical pixels. The result is at least one pixel wide and high.
fn to_logical_pixels(rect: egui::Rect, zoom: f32) -> Rect {
    let min = Vec2::new(rect.min.x, rect.min.y) * zoom;
    let max = Vec2::new(rect.max.x, rect.max.y) * zoom;
    Rect { min, max: max.max(min + 1.0) }
}
