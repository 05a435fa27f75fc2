//! Draws the notices as toasts: small boxes in whichever corner hides least of the board.
//!
//! A notice with an expiry time goes away by itself. A notice without one reports a fault, and stays
//! until the player dismisses it. Escape dismisses them all.

use std::time::Instant;

use bevy::prelude::{Commands, Local, Res, ResMut};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align2, Pos2, Stroke, Ui, Vec2, vec2};

use crate::app::board::{ProjectedBoard, clearest_corner};
use crate::app::notices::{Notice, Notices};
use crate::app::platform::{PendingScreenshot, Redraw};
use crate::app::widgets::{Docking, Icon, ThemeColours, button, icon_button, named, regular};
use crate::text::with_curly_quotes;

/// The corners in which the notices may appear, in order of preference.
const CORNERS: [Align2; 3] = [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_TOP];

/// The size of a typical notice in points, which is assumed when looking for a clear corner.
const TYPICAL_SIZE: Vec2 = vec2(420.0, 70.0);

/// How far the notices are moved up from a bottom corner, or down from a top one, in points.
const VERTICAL_INSET: f32 = 40.0;

/// The width at which the text of a notice wraps, in points.
const TEXT_WIDTH: f32 = 430.0;

/// The most lines of text in one notice. A longer text is cut short.
const MAX_LINES: usize = 8;

/// Draws the notices, and removes those that have expired or that the player dismisses.
pub(super) fn show_notices(
    docking: Res<Docking>,
    screenshot: Res<PendingScreenshot>,
    projected: Res<ProjectedBoard>,
    mut chosen_corner: Local<Option<Align2>>,
    mut notices: ResMut<Notices>,
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) {
    let ctx = &docking.ctx;
    let now = Instant::now();

    let Notices(notices) = &mut *notices;
    notices.retain(|notice| notice.expires_at.is_none_or(|expiry| expiry > now));
    if notices.is_empty() || screenshot.is_pending() {
        return;
    }

    // The corner is chosen afresh only while the board is still, so that the notices do not jump
    // about as the player turns it.
    let is_board_still = !redraw.is_moving() && !ctx.input(|input| input.pointer.any_down());
    if is_board_still {
        *chosen_corner = None;
    }
    let corner =
        *chosen_corner.get_or_insert_with(|| clearest_corner(&docking, &CORNERS, TYPICAL_SIZE, &projected));

    let is_escape_pressed = ctx.input(|input| input.key_pressed(egui::Key::Escape));
    let area = egui::Area::new("notices".into())
        .order(egui::Order::Foreground)
        .pivot(corner)
        .default_width(560.0)
        .fixed_pos(anchor_point(&docking, corner));
    area.show(ctx, |ui| {
        notices.retain(|notice| {
            // The window may be asleep when the notice expires, and must wake to remove it.
            if let Some(expiry) = notice.expires_at {
                redraw.wake_after(expiry - now);
            }
            let is_dismissed = show_notice(ui, notice, &mut commands);
            !is_dismissed && !is_escape_pressed
        });
    });
}

/// Returns the point of the window at which the notices are pinned, near the given corner.
fn anchor_point(docking: &Docking, corner: Align2) -> Pos2 {
    // Where the panels leave no free space, as on the museum's timeline, the whole window serves.
    let bounds = if docking.free_area.area() > 0.0 {
        docking.place_in_corner(corner, TYPICAL_SIZE)
    } else {
        docking.ctx.content_rect().shrink(12.0)
    };
    let towards_middle = vec2(0.0, -VERTICAL_INSET * corner.y().to_sign());
    corner.pos_in_rect(&bounds.translate(towards_middle))
}

/// Draws one notice in its frame, and returns whether the player has clicked one of its buttons.
fn show_notice(ui: &mut Ui, notice: &Notice, commands: &mut Commands) -> bool {
    let colours = ThemeColours::of(ui.ctx());
    let border_colour = if is_fault(notice) { colours.danger } else { colours.line };
    let frame =
        egui::Frame::popup(ui.style()).stroke(Stroke::new(1.0, border_colour)).inner_margin(vec2(12.0, 6.0));

    let mut text =
        LayoutJob::simple(with_curly_quotes(&notice.text), regular(14.0), colours.text, TEXT_WIDTH);
    text.wrap.max_rows = MAX_LINES;

    let framed = frame.show(ui, |ui| {
        let row = ui.horizontal(|ui| {
            ui.label(ui.painter().layout_job(text));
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
    let width = 28.0;
    let close_button = icon_button(ui, Icon::CLOSE, width, is_selected);
    named(close_button, "Dismiss").clicked()
}

/// Returns whether a notice reports a fault, and so never expires.
fn is_fault(notice: &Notice) -> bool {
    notice.expires_at.is_none()
}
