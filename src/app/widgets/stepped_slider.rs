//! A slider with named stops. It looks like a row of joined buttons, with a highlight (the thumb) that can
//! also be dragged to rest between two of them.

use bevy_egui::egui::{self, Align2, Rect, Response, Sense, Ui, pos2, vec2};

use super::buttons::BUTTON_HEIGHT;
use super::fonts::{BODY_FONT_SIZE, regular};
use super::names::named;
use super::theme::{CORNER_RADIUS, ThemeColours};

/// How much wider than its name a stop is.
const STOP_PADDING: f32 = 18.0;

/// Shows a slider with these stops, each given as its name and its tooltip. There must be at least two.
///
/// `value` is the thumb's position, counted in stops: 0 is the first stop, and 1.5 is halfway between the
/// second and the third. The thumb can rest anywhere up to `snap_above`. If it is dropped beyond that, it
/// goes to the nearest stop.
///
/// Returns whether a stop was clicked. A drag changes `value`, but does not count as a click.
pub(crate) fn stepped_slider(
    ui: &mut Ui,
    value: &mut f32,
    snap_above: f32,
    labels: &[(&str, String)],
) -> bool {
    let widths: Vec<f32> = labels.iter().map(|(name, _)| text_width(ui, name) + STOP_PADDING).collect();
    let track_size = vec2(widths.iter().sum(), BUTTON_HEIGHT);
    let (track, _) = ui.allocate_exact_size(track_size, Sense::hover());
    let stop_rects = divide_track(track, &widths);

    let colours = ThemeColours::of(ui.ctx());
    ui.painter().rect_filled(track, CORNER_RADIUS, colours.inset);
    ui.painter().rect_filled(thumb_rect(&stop_rects, *value), CORNER_RADIUS, colours.selection);

    let mut is_any_clicked = false;
    for (index, (name, tooltip)) in labels.iter().enumerate() {
        let stop_value = index as f32;
        let is_nearest_to_thumb = (*value - stop_value).abs() < 0.5;
        let stop = show_stop(ui, stop_rects[index], name, tooltip, is_nearest_to_thumb);

        if stop.clicked() {
            *value = stop_value;
            is_any_clicked = true;
        } else if stop.drag_stopped() && *value > snap_above {
            *value = value.round();
        } else if stop.dragged()
            && let Some(pointer) = stop.interact_pointer_pos()
        {
            *value = value_under_pointer(&stop_rects, pointer.x);
        }
    }
    is_any_clicked
}

/// Returns the width of a text in the ordinary font.
fn text_width(ui: &Ui, text: &str) -> f32 {
    let colours = ThemeColours::of(ui.ctx());
    let galley = ui.painter().layout_no_wrap(text.into(), regular(BODY_FONT_SIZE), colours.text);
    galley.size().x
}

/// Divides the track into rectangles of these widths, from left to right.
fn divide_track(track: Rect, widths: &[f32]) -> Vec<Rect> {
    let mut rects = Vec::with_capacity(widths.len());
    let mut left = track.left();
    for &width in widths {
        rects.push(Rect::from_min_size(pos2(left, track.top()), vec2(width, BUTTON_HEIGHT)));
        left += width;
    }
    rects
}

/// Returns the thumb's rectangle, which is a blend of the two stops that `value` lies between.
fn thumb_rect(stop_rects: &[Rect], value: f32) -> Rect {
    let last_but_one = stop_rects.len() - 2;
    let left_stop = (value as usize).min(last_but_one);
    let share_towards_right = value - left_stop as f32;
    stop_rects[left_stop].lerp_towards(&stop_rects[left_stop + 1], share_towards_right)
}

/// Paints the name of one stop, and makes its rectangle respond to clicks and drags.
fn show_stop(ui: &Ui, rect: Rect, name: &str, tooltip: &str, is_highlighted: bool) -> Response {
    let stop = ui.interact(rect, ui.id().with(name), Sense::click_and_drag());
    let stop = named(stop, name).on_hover_text(tooltip);

    let text_colour = if is_highlighted {
        ThemeColours::of(ui.ctx()).link
    } else {
        ui.style().interact(&stop).text_color()
    };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, name, regular(BODY_FONT_SIZE), text_colour);
    stop
}

/// Returns the slider's value for a pointer at `pointer_x`.
///
/// Each stretch between the centres of two neighbouring stops adds the share of it that the pointer has
/// passed.
fn value_under_pointer(stop_rects: &[Rect], pointer_x: f32) -> f32 {
    let mut value = 0.0;
    for [left_stop, right_stop] in stop_rects.array_windows() {
        let stretch = left_stop.center().x..=right_stop.center().x;
        value += egui::remap_clamp(pointer_x, stretch, 0.0..=1.0);
    }
    value
}
