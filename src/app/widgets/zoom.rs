//! The zoom factor of the interface, which scales everything that egui draws.

use bevy::prelude::*;
use bevy_egui::egui;

use super::docking::Docking;
use crate::app::platform::{PendingScreenshot, Redraw};
use crate::app::settings::Settings;

/// The least space that the panels need.
const NEEDED_SIZE: egui::Vec2 = egui::vec2(900.0, 540.0);

/// The largest zoom that fits is rounded down to a whole number of steps. With 20 to the unit, a step is 5%.
const STEPS_PER_UNIT: f32 = 20.0;

/// A small part of a step, added before rounding down so that a rounding error does not cost a whole step.
const ROUNDING_TOLERANCE: f32 = 0.01;

/// The zoom factor below which the interface never shrinks, however small the window.
const MIN_ZOOM: f32 = 0.5;

/// Sets egui's zoom factor from the settings, as far as the window's size allows.
///
/// egui also draws the marks and the coordinates on the board. So they grow with the large text of a lecture,
/// and with an exported picture.
pub(super) fn apply_zoom(
    docking: Res<Docking>,
    settings: Res<Settings>,
    screenshot: Res<PendingScreenshot>,
    mut redraw: ResMut<Redraw>,
) {
    let ctx = &docking.ctx;
    let (_, largest_setting) = Settings::INTERFACE_SIZES;
    let wanted_zoom = if docking.is_lecture { largest_setting } else { settings.interface_size };
    let zoom = match screenshot.tile {
        Some(tile) => tile.zoom,
        None => largest_zoom(ctx).min(wanted_zoom),
    };

    // A change during a drag would move the slider for this setting away from under the pointer.
    let is_button_down = ctx.input(|input| input.pointer.any_down());
    if zoom != ctx.zoom_factor() && !is_button_down {
        ctx.set_zoom_factor(zoom);
        redraw.request();
    }
}

/// Returns the largest zoom factor at which the panels fit in the window.
pub(crate) fn largest_zoom(ctx: &egui::Context) -> f32 {
    let window_size_in_logical_pixels = ctx.content_rect().size() * ctx.zoom_factor();
    let exact_fit = (window_size_in_logical_pixels / NEEDED_SIZE).min_elem();

    let whole_steps = (exact_fit * STEPS_PER_UNIT + ROUNDING_TOLERANCE).floor();
    (whole_steps / STEPS_PER_UNIT).max(MIN_ZOOM)
}
