//! Draws the notices as toasts: small boxes in whichever place hides least of the board.
//!
//! A notice with an expiry time goes away by itself. A notice without one reports a fault, and stays
//! until the player dismisses it. Escape dismisses them all.

use std::sync::Arc;
use std::time::Instant;

use bevy::prelude::{Commands, Local, Res, ResMut};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align2, Galley, Id, Stroke, Ui, Vec2, vec2};

use crate::app::board::{FreeSpace, PlaceCache};
use crate::app::dialog::Dialog;
use crate::app::notices::{Notice, Notices};
use crate::app::platform::{PendingScreenshot, Redraw};
use crate::app::widgets::{BODY_FONT_SIZE, Docking, Icon, ThemeColours, button, icon_button, named, regular};
use crate::text::with_curly_quotes;

/// The widths at which the text of a notice may wrap, in points. The narrower fits into smaller gaps.
const TEXT_WIDTHS: [f32; 2] = [430.0, 230.0];

/// The space between a notice's contents and its border, in points.
const PADDING: Vec2 = vec2(12.0, 6.0);

/// The width of a notice's border, in points.
const BORDER_WIDTH: f32 = 1.0;

/// The width of the button that dismisses a fault, in points.
const CLOSE_BUTTON_WIDTH: f32 = 28.0;

/// How far the notices keep from the window's corner while no board is in sight, in points. They then lie
/// above a dialog's last row.
const INSET_WITHOUT_BOARD: Vec2 = vec2(12.0, 52.0);

/// The most lines of text in one notice of the full width. A longer text is cut short.
const MAX_LINES: usize = 8;

/// Draws the notices, and removes those that have expired or that the player dismisses.
pub(super) fn show_notices(
    docking: Res<Docking>,
    screenshot: Res<PendingScreenshot>,
    dialog: Res<Dialog>,
    free_space: FreeSpace,
    mut place_cache: Local<PlaceCache>,
    mut notices: ResMut<Notices>,
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) {
    let ctx = &docking.ctx;
    let now = Instant::now();

    let Notices(notices) = &mut *notices;
    notices.retain(|notice| notice.expires_at.is_none_or(|expiry| expiry > now));
    if notices.is_empty() || screenshot.is_pending() {
        *place_cache = PlaceCache::default();
        return;
    }

    let id = Id::new("notices");
    let (place, text_width) = if dialog.is_open() || !docking.has_space_for_board() {
        let [text_width, _] = TEXT_WIDTHS;
        let bounds = ctx.content_rect().shrink2(INSET_WITHOUT_BOARD);
        (Align2::LEFT_BOTTOM.align_size_within_rect(measure(ctx, notices, text_width), bounds), text_width)
    } else {
        // The notices must not jump about as the player turns the board or opens a menu.
        let is_view_moving = redraw.is_moving()
            || ctx.input(|input| input.pointer.any_down())
            || egui::Popup::is_any_open(ctx);
        let sizes = TEXT_WIDTHS.map(|text_width| measure(ctx, notices, text_width));
        let request = free_space.request(id, sizes.into(), docking.free_area.center_bottom());
        let placement = place_cache.place(request, is_view_moving);
        (placement.area, TEXT_WIDTHS[placement.size_index])
    };

    let is_escape_pressed = ctx.input(|input| input.key_pressed(egui::Key::Escape));
    let area = egui::Area::new(id).order(egui::Order::Foreground).constrain(false).fixed_pos(place.min);
    area.show(ctx, |ui| {
        ui.set_max_width(place.width());
        notices.retain(|notice| {
            // The window may be asleep when the notice expires, and must wake to remove it.
            if let Some(expiry) = notice.expires_at {
                redraw.wake_after(expiry - now);
            }
            let is_dismissed = show_notice(ui, notice, text_width, &mut commands);
            !is_dismissed && !is_escape_pressed
        });
    });
}

/// Returns the size of all the notices, one below the other, if their texts wrap at `text_width`.
fn measure(ctx: &egui::Context, notices: &[Notice], text_width: f32) -> Vec2 {
    let style = ctx.global_style();
    let gap = style.spacing.item_spacing;

    let mut total = vec2(0.0, -gap.y);
    for notice in notices {
        let mut contents = lay_out(ctx, &notice.text, text_width).size();
        contents.y = contents.y.max(style.spacing.interact_size.y);
        if let Some(action) = &notice.action {
            let label_width = lay_out(ctx, action.label, text_width).size().x;
            contents.x += gap.x + label_width + 2.0 * style.spacing.button_padding.x;
        }
        if is_fault(notice) {
            contents.x += gap.x + CLOSE_BUTTON_WIDTH;
        }
        let size = contents + 2.0 * (PADDING + Vec2::splat(BORDER_WIDTH));
        total = vec2(total.x.max(size.x), total.y + gap.y + size.y);
    }
    total.ceil()
}

/// Lays out a notice's text. A narrow text may take more lines, so that it is not cut short any earlier.
fn lay_out(ctx: &egui::Context, text: &str, text_width: f32) -> Arc<Galley> {
    let [full_width, _] = TEXT_WIDTHS;
    let colour = ThemeColours::of(ctx).text;
    let mut job = LayoutJob::simple(with_curly_quotes(text), regular(BODY_FONT_SIZE), colour, text_width);
    job.wrap.max_rows = MAX_LINES * (full_width / text_width).ceil() as usize;
    ctx.fonts_mut(|fonts| fonts.layout_job(job))
}

/// Draws one notice in its frame, and returns whether the player has clicked one of its buttons.
fn show_notice(ui: &mut Ui, notice: &Notice, text_width: f32, commands: &mut Commands) -> bool {
    let colours = ThemeColours::of(ui.ctx());
    let border_colour = if is_fault(notice) { colours.danger } else { colours.line };
    let frame =
        egui::Frame::popup(ui.style()).stroke(Stroke::new(BORDER_WIDTH, border_colour)).inner_margin(PADDING);
    let text = lay_out(ui.ctx(), &notice.text, text_width);

    let framed = frame.show(ui, |ui| {
        let row = ui.horizontal(|ui| {
            ui.label(text);
            show_buttons(ui, notice, commands)
        });
        row.inner
    });
    framed.inner
}

/// Draws the buttons of a notice: its action, such as "Undo", if it has one, and a close button
/// for a fault. Returns whether either was clicked.
fn show_buttons(ui: &mut Ui, notice: &Notice, commands: &mut Commands) -> bool {
    if let Some(action) = &notice.action
        && button(ui, action.label).clicked()
    {
        (action.apply)(commands);
        return true;
    }
    if !is_fault(notice) {
        return false;
    }

    let is_selected = false;
    let close_button = icon_button(ui, Icon::CLOSE, CLOSE_BUTTON_WIDTH, is_selected);
    named(close_button, "Dismiss").clicked()
}

/// Returns whether a notice reports a fault, and so never expires.
fn is_fault(notice: &Notice) -> bool {
    notice.expires_at.is_none()
}
