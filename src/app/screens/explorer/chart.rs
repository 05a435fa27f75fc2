//! Maack's table of sums as bars. Each board is scaled to its own strongest piece.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};

use crate::app::widgets::{ThemeColours, regular, strong};
use crate::explorer::Sums;
use crate::text::capitalised;

pub(crate) fn show(ui: &mut Ui, table: &[Sums]) {
    let colours = ThemeColours::of(ui.ctx());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for row in table {
            strong(ui, row.board);
            let most = row.pieces.iter().map(|piece| piece.1).max().unwrap_or(1) as f32;
            for (name, sum) in &row.pieces {
                let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
                let bar = Rect::from_min_size(
                    line.min + vec2(58.0, 1.0),
                    vec2((line.width() - 98.0) * *sum as f32 / most, 12.0),
                );
                ui.painter().text(
                    line.left_center(),
                    Align2::LEFT_CENTER,
                    capitalised(name),
                    regular(12.5),
                    colours.weak,
                );
                ui.painter().rect_filled(bar, 2, colours.accent);
                ui.painter().text(
                    bar.right_center() + vec2(5.0, 0.0),
                    Align2::LEFT_CENTER,
                    sum,
                    regular(12.5),
                    colours.text,
                );
            }
            ui.painter().text(
                ui.cursor().min,
                Align2::LEFT_TOP,
                format!("King's steps: {}", row.king_steps),
                regular(12.5),
                colours.weak,
            );
            ui.add_space(20.0);
        }
    });
}
