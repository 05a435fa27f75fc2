//! A bar chart of the "table of sums" by Ferdinand Maack, the inventor of Raumschach.
//!
//! The table compares the pieces on boards of several sizes. A piece's *sum* is the number of cells
//! that it reaches, added up over every cell of the empty board.

use bevy_egui::egui::{Align2, Rect, Sense, Ui, vec2};

use crate::app::widgets::{ThemeColours, regular, strong_label};
use crate::explorer::BoardSums;
use crate::text::capitalised;

/// The width of the column of piece names at the left of the bars, in points.
const NAME_WIDTH: f32 = 58.0;

/// The width that is left free for the number at the right of the longest bar, in points.
const NUMBER_WIDTH: f32 = 40.0;

/// The height of the row of one piece, in points.
const ROW_HEIGHT: f32 = 14.0;

/// The gap between a bar and the top or the bottom of its row, in points.
const BAR_MARGIN: f32 = 1.0;

/// The size of the names and the numbers, in points.
const FONT_SIZE: f32 = 12.5;

/// Draws a group of bars for each board of the table.
pub(super) fn show_chart(ui: &mut Ui, table: &[BoardSums]) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for sums in table {
            show_board_group(ui, sums);
        }
    });
}

/// Draws the bars of one board. They are scaled to that board's own strongest piece.
fn show_board_group(ui: &mut Ui, sums: &BoardSums) {
    strong_label(ui, sums.board);

    let largest_sum = sums.pieces.iter().map(|&(_, sum)| sum).max().unwrap_or(1);
    for (piece_name, sum) in &sums.pieces {
        show_bar(ui, piece_name, *sum, largest_sum);
    }

    // Painted text takes up no space in the layout, so the space for it is added afterwards.
    let colours = ThemeColours::of(ui.ctx());
    let king_steps = format!("King's steps: {}", sums.king_steps);
    ui.painter().text(ui.cursor().min, Align2::LEFT_TOP, king_steps, regular(FONT_SIZE), colours.weak);
    ui.add_space(20.0);
}

/// Draws the row of one piece: its name, its bar and its sum.
fn show_bar(ui: &mut Ui, piece_name: &str, sum: usize, largest_sum: usize) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let full_length = row.width() - (NAME_WIDTH + NUMBER_WIDTH);
    let bar_size = vec2(full_length * sum as f32 / largest_sum as f32, ROW_HEIGHT - 2.0 * BAR_MARGIN);
    let bar = Rect::from_min_size(row.min + vec2(NAME_WIDTH, BAR_MARGIN), bar_size);
    let number_position = bar.right_center() + vec2(5.0, 0.0);

    let colours = ThemeColours::of(ui.ctx());
    let painter = ui.painter();
    let label = capitalised(piece_name);
    painter.text(row.left_center(), Align2::LEFT_CENTER, label, regular(FONT_SIZE), colours.weak);
    let corner_radius = 2;
    painter.rect_filled(bar, corner_radius, colours.accent);
    painter.text(number_position, Align2::LEFT_CENTER, sum, regular(FONT_SIZE), colours.text);
}
