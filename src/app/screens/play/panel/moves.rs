//! Draws the move list, with a column for each player, and variations indented below their moves.
//!
//! The rows come from `play::move_list`. They all have one height, so only those in view are drawn. A click
//! on a move shows its position, and a right click opens a menu that edits the game.
//!
//! An *event* is an entry that is not a move, such as a resignation. The game is *live* while a move on the
//! board would be a move in the game itself, rather than a variation.

use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::params::PlayParams;
use crate::app::game::{CurrentGame, GameCommand, GameNode};
use crate::app::screens::play::move_list::{MAX_INDENT_DEPTH, MoveListRow};
use crate::app::screens::play::scores::judgement_colour;
use crate::app::widgets::{CORNER_RADIUS, ThemeColours, button, named, paint_truncated_line, regular};
use crate::notation::glyph_text;
use crate::rules::NodeId;
use crate::session::{Rewrite, format_clock_time};

/// The height of every row, in points.
const ROW_HEIGHT: f32 = 26.0;
/// The width of the column with the move numbers, in points.
const NUMBER_COLUMN_WIDTH: f32 = 30.0;
/// How far each level of variations is indented, in points.
const INDENT_WIDTH: f32 = 7.0;
/// The largest move number that fits its column at the usual font size.
const MAX_FULL_SIZE_NUMBER: u32 = 999;
/// The smallest font size to which a long move is shrunk, in points.
const MIN_FONT_SIZE: f32 = 9.0;
/// The corner radius of a move's highlight, in points. It is a little less than that of the list round it.
const HIGHLIGHT_RADIUS: u8 = CORNER_RADIUS - 2;

/// The scrolling move list, with what it remembers between frames.
#[derive(Default)]
pub(super) struct MoveListView {
    /// What the list last scrolled to. Until that changes, the player is free to scroll elsewhere.
    last_target: Option<ScrollTarget>,
}

/// A position whose move is to be in view, and the height of the list, since a resize can hide the move.
#[derive(Clone, Copy, PartialEq)]
struct ScrollTarget {
    place: GameNode,
    list_height: f32,
}

/// The font size and the colour of a move or an event.
#[derive(Clone, Copy)]
struct MoveStyle {
    font_size: f32,
    colour: Color32,
}

impl MoveListView {
    /// Shows the move list in all the space that is left in `ui`.
    pub(super) fn show(&mut self, ui: &mut Ui, play: &mut PlayParams) {
        let area = ui.available_rect_before_wrap();
        if area.height() < ROW_HEIGHT {
            return;
        }
        ui.painter().rect_filled(area, CORNER_RADIUS, ThemeColours::of(ui.ctx()).inset);
        if play.move_list.rows.is_empty() {
            if !play.current.is_over() {
                paint_placeholder(ui, area);
            }
            return;
        }

        let target = ScrollTarget { place: play.current.shown_node(), list_height: area.height() };
        let should_scroll = self.last_target != Some(target);
        self.last_target = Some(target);

        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll_area =
            egui::ScrollArea::vertical().id_salt("moves").auto_shrink(false).min_scrolled_height(0.0);
        scroll_area.show_viewport(ui, |ui, viewport| {
            let list_area = ui.max_rect();
            ui.set_height(play.move_list.rows.len() as f32 * ROW_HEIGHT);
            if should_scroll {
                let index = play.move_list.current_row.unwrap_or(0);
                scroll_to_row(ui, row_area(list_area, index), area.height());
            }
            show_visible_rows(ui, list_area, viewport, play);
        });
    }
}

/// Paints a first instruction in the middle of an empty list.
fn paint_placeholder(ui: &Ui, area: Rect) {
    let colour = ThemeColours::of(ui.ctx()).weak;
    let text = "Click a piece to see where it can go.".to_owned();
    let wrap_width = area.width() - 24.0;

    let galley = ui.painter().layout(text, regular(13.0), colour, wrap_width);
    ui.painter().galley(area.center() - galley.size() / 2.0, galley, colour);
}

/// Returns the place of a row on the screen. `list_area` begins at the first row, even if that has been
/// scrolled out of view.
fn row_area(list_area: Rect, index: usize) -> Rect {
    let top_left = list_area.min + vec2(0.0, index as f32 * ROW_HEIGHT);
    Rect::from_min_size(top_left, vec2(list_area.width(), ROW_HEIGHT))
}

/// Scrolls just far enough to show a row, along with its neighbours if the list is tall enough.
fn scroll_to_row(ui: &Ui, row: Rect, visible_height: f32) {
    let margin = ROW_HEIGHT.min(visible_height / 4.0);
    ui.scroll_to_rect(row.expand2(vec2(0.0, margin)), None);
}

/// Shows the rows that lie in `viewport`, which is measured from the top of the whole list.
fn show_visible_rows(ui: &Ui, list_area: Rect, viewport: Rect, play: &mut PlayParams) {
    let first = (viewport.top().max(0.0) / ROW_HEIGHT) as usize;
    let last = (viewport.bottom() / ROW_HEIGHT) as usize;
    let end = (last + 1).min(play.move_list.rows.len());

    for index in first..end {
        // The row is cloned because writing out its moves updates a cache in the move list.
        let row = play.move_list.rows[index].clone();
        show_row(ui, row_area(list_area, index), row, play);
    }
}

/// Shows one row of the list in `area`.
fn show_row(ui: &Ui, area: Rect, row: MoveListRow, play: &mut PlayParams) {
    let colours = ThemeColours::of(ui.ctx());
    paint_variation_lines(ui, area, &row);

    let indent = INDENT_WIDTH * row.depth().min(MAX_INDENT_DEPTH) as f32;
    let content_area = area.with_min_x(area.left() + NUMBER_COLUMN_WIDTH + indent);
    let is_main_line = row.depth() == 0;
    let style = if is_main_line {
        MoveStyle { font_size: 14.0, colour: colours.text }
    } else {
        MoveStyle { font_size: 13.0, colour: colours.weak }
    };

    match row {
        MoveListRow::Round { number, moves, .. } => {
            paint_move_number(ui, content_area, number);
            show_move_columns(ui, content_area, &moves, style, play);
        }
        MoveListRow::Event { node, .. } => {
            show_move(ui, content_area, node, MoveStyle { colour: colours.caution, ..style }, play);
        }
        MoveListRow::Comment { node, text, .. } => show_comment_line(ui, content_area, node, text, play),
    }
}

/// Paints a vertical line at the left of a row for each level of variations that the row lies in.
fn paint_variation_lines(ui: &Ui, area: Rect, row: &MoveListRow) {
    let stroke = Stroke::new(2.0, ThemeColours::of(ui.ctx()).hover);
    let starts_variation = matches!(row, MoveListRow::Round { starts_variation: true, .. });

    for level in 0..row.depth().min(MAX_INDENT_DEPTH) {
        // A gap in the innermost line separates a variation from the one above it.
        let is_innermost = level + 1 == row.depth();
        let gap = if is_innermost && starts_variation { 6.0 } else { 0.0 };

        let x = area.left() + 6.0 + INDENT_WIDTH * level as f32;
        let top = area.top() + gap;
        ui.painter().vline(x, top..=area.bottom(), stroke);
    }
}

/// Paints a move number just to the left of `moves_area`.
fn paint_move_number(ui: &Ui, moves_area: Rect, number: u32) {
    let font_size = if number > MAX_FULL_SIZE_NUMBER { 9.0 } else { 12.0 };
    let anchor = moves_area.left_center() - vec2(5.0, 0.0);
    let colour = ThemeColours::of(ui.ctx()).weak;
    ui.painter().text(anchor, Align2::RIGHT_CENTER, number, regular(font_size), colour);
}

/// Shows the moves of one row, each in its player's column. An empty column before a move gets an ellipsis.
fn show_move_columns(ui: &Ui, area: Rect, moves: &[Option<NodeId>], style: MoveStyle, play: &mut PlayParams) {
    let column_count = play.current.game().variant().players().len();
    let column_width = area.width() / column_count as f32;

    for column in 0..column_count {
        let top_left = area.min + vec2(column_width * column as f32, 0.0);
        let column_area = Rect::from_min_size(top_left, vec2(column_width, ROW_HEIGHT));

        if let Some(node) = moves[column] {
            show_move(ui, column_area, node, style, play);
        } else if moves[column..].iter().any(Option::is_some) {
            paint_truncated_line(
                ui,
                column_area,
                "…".into(),
                regular(style.font_size),
                ThemeColours::of(ui.ctx()).weak,
            );
        }
    }
}

/// Shows one line of a comment. A click on it shows the position that it comments on.
fn show_comment_line(ui: &Ui, area: Rect, node: NodeId, text: String, play: &mut PlayParams) {
    paint_truncated_line(ui, area, text, regular(13.0), ThemeColours::of(ui.ctx()).good);

    // The lines of one comment share their node, so the row's height on the screen makes the id unique.
    let id = ui.id().with((node, area.top() as i32));
    if ui.interact(area, id, Sense::CLICK).clicked() {
        play.commands.write(GameCommand::GoTo(node));
    }
}

/// Shows a move or an event as a clickable label, with its tooltip and its context menu.
fn show_move(ui: &Ui, area: Rect, node: NodeId, mut style: MoveStyle, play: &mut PlayParams) {
    let game = play.current.game();
    let notes = game.notes(node);
    let mut label = play.move_list.label(game, node);

    // A mistake that the review has found gets its colour, and its glyph unless the move has one already.
    if let Some(judgement) = play.review.for_node(node).and_then(|review| review.judgement()) {
        style.colour = judgement_colour(judgement, ThemeColours::of(ui.ctx()));
        if notes.glyphs.is_empty() {
            label.push_str(&glyph_text(judgement.glyph()));
        }
    }

    let mut response = named(ui.interact(area, ui.id().with(node), Sense::CLICK), &label);
    if let Some(time_left) = notes.clock {
        response = response.on_hover_ui(|ui| {
            ui.label(format!("{} left after this move", format_clock_time(time_left)));
        });
    }

    if node == game.current() {
        style.colour = paint_current_move_highlight(ui, area, &play.current);
    } else {
        paint_other_move_highlight(ui, area, node, response.hovered(), &play.current);
    }
    paint_label(ui, area, label, style);

    if response.clicked() {
        play.commands.write(GameCommand::GoTo(node));
    }
    // Most frames have no menu open, and then no move needs to set one up.
    if response.secondary_clicked() || egui::Popup::is_any_open(ui.ctx()) {
        response.context_menu(|ui| show_move_menu(ui, node, play));
    }
}

/// Fills the background of the move whose position is on the board, and returns the colour for text on it.
/// The background is amber, like the board's border, unless the game is live.
fn paint_current_move_highlight(ui: &Ui, area: Rect, current: &CurrentGame) -> Color32 {
    if current.is_live() {
        ui.painter().rect_filled(area.shrink(1.0), HIGHLIGHT_RADIUS, ThemeColours::of(ui.ctx()).accent);
        Color32::WHITE
    } else {
        ui.painter().rect_filled(area.shrink(1.0), HIGHLIGHT_RADIUS, ThemeColours::DARK.caution);
        Color32::BLACK
    }
}

/// Highlights any other move if it is under the pointer. The latest move of the game also gets an outline,
/// which shows where to click in order to return to play.
fn paint_other_move_highlight(ui: &Ui, area: Rect, node: NodeId, is_hovered: bool, current: &CurrentGame) {
    let colours = ThemeColours::of(ui.ctx());
    let area = area.shrink(1.0);

    if node == current.session.live() {
        ui.painter().rect_stroke(area, HIGHLIGHT_RADIUS, Stroke::new(1.0, colours.link), StrokeKind::Inside);
    }
    if is_hovered {
        ui.painter().rect_filled(area, HIGHLIGHT_RADIUS, colours.button);
    }
}

/// Paints a move's text. A long move gets a smaller font rather than cut short.
fn paint_label(ui: &Ui, area: Rect, label: String, style: MoveStyle) {
    let galley = ui.painter().layout_no_wrap(label, regular(style.font_size), style.colour);
    let scale_to_fit = (area.width() - 8.0) / galley.size().x;

    if scale_to_fit >= 1.0 {
        let top_left = area.left_center() + vec2(5.0, -galley.size().y / 2.0);
        ui.painter().galley(top_left, galley, style.colour);
    } else {
        let font_size = (style.font_size * scale_to_fit).floor().max(MIN_FONT_SIZE);
        paint_truncated_line(ui, area, galley.text().into(), regular(font_size), style.colour);
    }
}

/// Shows the entries of a move's context menu, leaving out those that would change nothing.
fn show_move_menu(ui: &mut Ui, node: NodeId, play: &mut PlayParams) {
    let game = play.current.game();
    let is_in_variation = !game.is_on_main_line(node);
    let is_latest_move = node == play.current.session.live();

    if is_in_variation && button(ui, "Make this the main line").clicked() {
        play.commands.write(GameCommand::Rewrite(Rewrite::ContinueFrom(game.line_end(node))));
    }
    if !is_latest_move && button(ui, "Continue from this move").clicked() {
        play.commands.write(GameCommand::Rewrite(Rewrite::ContinueFrom(node)));
    }
    if button(ui, "Delete from here").clicked() {
        play.commands.write(GameCommand::Rewrite(Rewrite::Delete(node)));
    }
}
