//! The notices, in the corner that hides least of the board.

use std::time::Instant;

use bevy::prelude::{Commands, Local, Res, ResMut};
use bevy_egui::egui::{self, Align2, Stroke, vec2};

use crate::app::board::{ProjectedBoard, clearest_corner};
use crate::app::notices::{NoticeAction, Notices};
use crate::app::platform::{PendingScreenshot, Redraw};
use crate::app::widgets::{Docking, Icon, ThemeColours, button, icon_button, named, regular};
use crate::text::quoted;

const MOST_LINES: usize = 8;

pub(crate) fn show(
    (docking, screenshot, projected): (Res<Docking>, Res<PendingScreenshot>, Res<ProjectedBoard>),
    mut corner: Local<Option<Align2>>,
    mut notices: ResMut<Notices>,
    mut redraw: ResMut<Redraw>,
    mut commands: Commands,
) {
    let (ctx, now) = (&docking.ctx, Instant::now());
    notices.0.retain(|notice| notice.until.is_none_or(|until| until > now));
    if notices.0.is_empty() || screenshot.is_pending() {
        return;
    }
    let room = |corner| {
        if docking.free.area() > 0.0 {
            docking.corner(corner, vec2(420.0, 70.0))
        } else {
            ctx.content_rect().shrink(12.0)
        }
    };
    // It stays where it is while the board is being turned.
    corner.take_if(|_| !redraw.is_moving() && !ctx.input(|input| input.pointer.any_down()));
    let corners = [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_TOP];
    let corner =
        *corner.get_or_insert_with(|| clearest_corner(&docking, &corners, vec2(420.0, 70.0), &projected));
    let colours = ThemeColours::of(ctx);
    let escapes = ctx.input(|input| input.key_pressed(egui::Key::Escape));
    let area =
        egui::Area::new("notices".into()).order(egui::Order::Foreground).pivot(corner).default_width(560.0);
    area.fixed_pos(corner.pos_in_rect(&room(corner).translate(vec2(0.0, -40.0 * corner.y().to_sign()))))
        .show(ctx, |ui| {
            notices.0.retain(|notice| {
                let edge = if notice.until.is_some() { colours.line } else { colours.danger };
                notice.until.inspect(|&until| redraw.wake_after(until - now));
                let frame = egui::Frame::popup(ui.style())
                    .stroke(Stroke::new(1.0, edge))
                    .inner_margin(vec2(12.0, 6.0));
                let dismissed = frame.show(ui, |ui| {
                    let mut job = egui::text::LayoutJob::simple(
                        quoted(&notice.text),
                        regular(14.0),
                        colours.text,
                        430.0,
                    );
                    job.wrap.max_rows = MOST_LINES;
                    let row = ui.horizontal(|ui| {
                        ui.label(ui.painter().layout_job(job));
                        let label = |remedy: &NoticeAction| remedy.label;
                        let chosen =
                            notice.remedy.as_ref().filter(|remedy| button(ui, label(remedy)).clicked());
                        chosen.inspect(|remedy| (remedy.apply)(&mut commands));
                        chosen.is_some()
                            || notice.until.is_none()
                                && named(icon_button(ui, Icon::CLOSE, 28.0, false), "Dismiss").clicked()
                    });
                    row.inner
                });
                !dismissed.inner && !escapes
            });
        });
}
