//! Says how opaque the levels are.
//!
//! The *spread* is how far the levels are apart. As they close up into a cube they grow clearer, so that
//! the levels below show through. A *sheet* is a flat or curved board that has no levels.

use crate::layout::{Layout, is_sheet};
use crate::models::Backdrop;

/// The number of steps in which the levels change their look between closed up and apart. There are few,
/// because each step means new meshes.
const SEPARATION_STEPS: f32 = 10.0;
/// The most that the player's setting can raise the opacity of glass to.
const MAX_GLASS_OPACITY: f32 = 0.99;

/// The opacities of the parts of a pane of glass, as multiples of that of its light cells, which are frosted.
pub(super) struct GlassOpacities {
    pub dark_cell: f32,
    pub frame: f32,
}

impl GlassOpacities {
    /// Returns the opacities that suit a backdrop.
    ///
    /// In a dark room, clear glass is dark by itself. In a light one it needs a deeper tint, or the chequer
    /// and the white letters on the frame would not show.
    pub(super) fn against(backdrop: Backdrop) -> GlassOpacities {
        if backdrop.is_light() {
            GlassOpacities { dark_cell: 1.3, frame: 1.8 }
        } else {
            GlassOpacities { dark_cell: 0.66, frame: 0.9 }
        }
    }
}

/// Returns whether the board has levels of glass, which hide nothing behind them.
pub(super) fn has_glass_levels(layout: &Layout) -> bool {
    !is_sheet(&layout.variant) && layout.arrangement.chess_set.is_glass()
}

/// Returns how far apart the levels look, from 0 (closed up into a cube) to 1 (apart), in a few steps.
pub(super) fn level_separation(layout: &Layout) -> f32 {
    // Neither a sheet nor a board whose plates the variant lists one by one ever forms a cube.
    if is_sheet(&layout.variant) || layout.variant.board.has_named_plates() {
        return 1.0;
    }
    let spread = layout.arrangement.spread.min(1.0);
    (spread * SEPARATION_STEPS).round() / SEPARATION_STEPS
}

/// Returns the opacity of the cells. `glass_setting` is the player's factor for the opacity of glass.
///
/// Wood and card turn clear too as the levels close up, or the cube would hide its lower levels.
pub(super) fn cell_opacity(layout: &Layout, glass_setting: f32) -> f32 {
    if is_sheet(&layout.variant) {
        return 1.0;
    }
    let opacity = layout.arrangement.chess_set.opacity(level_separation(layout));
    if has_glass_levels(layout) { (opacity * glass_setting).min(MAX_GLASS_OPACITY) } else { opacity }
}
