//! Paints one row of the game browser. From left to right, a row has a picture of the game's last position,
//! a description of the game, and its result.

use bevy_egui::egui::{Color32, Rect, Response, Stroke, StrokeKind, Ui, vec2};

use super::params::BrowserParams;
use crate::app::widgets::{CORNER_RADIUS, ThemeColours, bold, paint_truncated_line, regular, rgb_to_color32};
use crate::library::GameEntry;
use crate::models::Palette;

/// The width of the column with the result, in points.
const RESULT_WIDTH: f32 = 130.0;

/// The height of a line of text, in points.
const LINE_HEIGHT: f32 = 20.0;

/// In a column of two lines, how far each is above or below the middle of the row, in points.
const TWO_LINE_OFFSET: f32 = 11.0;

/// In a column of three lines, how far the outer ones are above or below the middle of the row, in points.
const THREE_LINE_OFFSET: f32 = 20.0;

/// Paints the row for `entry` in the rectangle of `response`.
pub(super) fn paint_row(
    ui: &Ui,
    response: &Response,
    entry: &GameEntry,
    is_selected: bool,
    params: &mut BrowserParams,
) {
    paint_background(ui, response, is_selected);

    let row = response.rect;
    let picture_width = (row.width() * 0.33).min(260.0).round();
    let (picture_area, text_area) = row.shrink(4.0).split_left_right_at_x(row.left() + picture_width);
    let text_area = text_area.with_min_x(text_area.left() + 7.0);
    let (description_area, result_area) = text_area.split_left_right_at_x(text_area.right() - RESULT_WIDTH);

    paint_last_position(ui, picture_area, entry, params);
    paint_description(ui, description_area, entry);
    paint_result(ui, result_area, entry, params);
}

/// Paints the last position of a game, or a plain background if the game has not been read.
pub(super) fn paint_last_position(ui: &Ui, area: Rect, entry: &GameEntry, params: &mut BrowserParams) {
    if let Some(Ok(preview)) = params.browser.preview(entry) {
        params.textures.paint_position(ui.painter(), area, &preview.position);
    } else {
        ui.painter().rect_filled(area, CORNER_RADIUS, rgb_to_color32(Palette::RULE_PICTURE.background));
    }
}

/// Paints the row's fill and outline, which show whether it is selected or under the pointer.
fn paint_background(ui: &Ui, response: &Response, is_selected: bool) {
    let colours = ThemeColours::of(ui.ctx());
    let fill = if is_selected { colours.selection } else { colours.inset };
    let outline = if is_selected {
        colours.link
    } else if response.hovered() {
        colours.weak
    } else {
        colours.inset
    };
    ui.painter().rect(response.rect, CORNER_RADIUS, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
}

/// Paints the game's name, and below it the date, the variant and the round.
///
/// A game without a title is named after its players. One with a title lists them on a line in between.
fn paint_description(ui: &Ui, area: Rect, entry: &GameEntry) {
    let colours = ThemeColours::of(ui.ctx());
    let has_title = !entry.title.is_empty();
    let offset = if has_title { THREE_LINE_OFFSET } else { TWO_LINE_OFFSET };

    let mut facts = vec![entry.date.as_str(), entry.variant.as_str(), entry.round.as_str()];
    facts.retain(|fact| !fact.is_empty());

    paint_truncated_line(ui, line_area(area, -offset), entry.name().into(), bold(15.0), colours.strong);
    if has_title {
        paint_truncated_line(ui, line_area(area, 1.0), entry.players.clone(), regular(13.0), colours.text);
    }
    paint_truncated_line(ui, line_area(area, offset), facts.join("  ·  "), regular(13.0), colours.weak);
}

/// Paints the game's result, or else why it has none.
fn paint_result(ui: &Ui, area: Rect, entry: &GameEntry, params: &BrowserParams) {
    let colours = ThemeColours::of(ui.ctx());
    let result = describe_result(ui, entry, params);
    paint_truncated_line(
        ui,
        line_area(area, -TWO_LINE_OFFSET),
        result.headline.into(),
        bold(15.0),
        result.headline_colour,
    );
    paint_truncated_line(
        ui,
        line_area(area, TWO_LINE_OFFSET),
        result.detail.into(),
        regular(13.0),
        colours.weak,
    );
}

/// The two lines of a row's result column.
struct ResultText<'a> {
    /// The upper line: the score, or a word such as "Unfinished".
    headline: &'a str,
    headline_colour: Color32,
    /// The lower line, such as "Anna wins" or "12 moves". It may be empty.
    detail: &'a str,
}

/// Returns what the result column says of a game.
fn describe_result<'a>(ui: &Ui, entry: &'a GameEntry, params: &'a BrowserParams) -> ResultText<'a> {
    let colours = ThemeColours::of(ui.ctx());
    let preview = params.browser.preview(entry);

    if matches!(preview, Some(Err(_))) {
        return ResultText { headline: "Unreadable", headline_colour: colours.danger, detail: "" };
    }
    if !entry.score.is_empty() {
        return ResultText { headline: &entry.score, headline_colour: colours.strong, detail: &entry.result };
    }
    if params.is_current_game(entry) {
        return ResultText { headline: "In play", headline_colour: colours.link, detail: "On the board now" };
    }

    let length = match preview {
        Some(Ok(preview)) => preview.length.as_str(),
        _ => "",
    };
    ResultText { headline: "Unfinished", headline_colour: colours.caution, detail: length }
}

/// Returns the rectangle for a line of text whose centre is `offset` points below the centre of `column`.
fn line_area(column: Rect, offset: f32) -> Rect {
    Rect::from_center_size(column.center() + vec2(0.0, offset), vec2(column.width(), LINE_HEIGHT))
}
