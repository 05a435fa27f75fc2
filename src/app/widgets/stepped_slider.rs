//! A slider whose stops have names.

use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, vec2};

use super::names::named;
use super::theme::{BODY, RADIUS, ThemeColours, regular};

/// Named stops with a thumb. `value` counts stops from 0. The thumb can rest anywhere up to
/// `free_until`, and beyond that goes to the nearest stop when let go.
pub(crate) fn stops(ui: &mut Ui, value: &mut f32, free_until: f32, names: &[(&str, String)]) -> bool {
    let colours = ThemeColours::of(ui.ctx());
    let widths: Vec<_> = names
        .iter()
        .map(|(name, _)| {
            ui.painter().layout_no_wrap((*name).into(), regular(BODY), colours.text).size().x + 18.0
        })
        .collect();
    let (track, _) = ui.allocate_exact_size(vec2(widths.iter().sum(), 28.0), Sense::hover());
    let lefts = widths.iter().scan(track.left(), |left, width| Some(std::mem::replace(left, *left + width)));
    let places: Vec<_> = lefts
        .zip(&widths)
        .map(|(left, &width)| Rect::from_min_size(egui::pos2(left, track.top()), vec2(width, 28.0)))
        .collect();
    let lower = (*value as usize).min(names.len() - 2);
    ui.painter().rect_filled(track, RADIUS, colours.well);
    ui.painter().rect_filled(
        places[lower].lerp_towards(&places[lower + 1], *value - lower as f32),
        RADIUS,
        colours.wash,
    );
    let mut clicked = false;
    for (index, ((name, tip), &place)) in names.iter().zip(&places).enumerate() {
        let response =
            named(ui.interact(place, ui.id().with(name), Sense::click_and_drag()), name).on_hover_text(tip);
        let is_near = (*value - index as f32).abs() < 0.5;
        let ink = if is_near { colours.link } else { ui.style().interact(&response).text_color() };
        ui.painter().text(place.center(), Align2::CENTER_CENTER, name, regular(BODY), ink);
        if response.clicked() {
            (*value, clicked) = (index as f32, true);
        } else if response.drag_stopped() && *value > free_until {
            *value = value.round();
        } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let share = |pair: &[Rect]| {
                egui::remap_clamp(pointer.x, pair[0].center().x..=pair[1].center().x, 0.0..=1.0)
            };
            *value = places.windows(2).map(share).sum();
        }
    }
    clicked
}
