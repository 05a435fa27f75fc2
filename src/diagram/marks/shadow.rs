//! The dark edge that lets a line of any colour stand out from a cell of any colour.

use crate::diagram::shape::{Rgba, Stroke};
use crate::models::Rgb;

/// The translucent black of a line's shadow.
pub(super) const SHADOW: Rgba = Rgba::with_alpha(Rgb::BLACK, 150);
/// How much wider a shadow is than its line, in points.
const SHADOW_EXTRA_WIDTH: f32 = 1.6;

/// Returns the stroke to draw underneath a line of this width, so that the line has dark edges.
pub(crate) fn shadow_stroke(line_width: f32) -> Stroke {
    Stroke::new(line_width + SHADOW_EXTRA_WIDTH, SHADOW)
}
