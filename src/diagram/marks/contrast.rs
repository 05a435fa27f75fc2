//! Lets a mark of any colour stand out: from a pale cell by a dark edge, and from dark glass by its
//! brightness.

use crate::diagram::shape::{Rgba, Stroke};
use crate::models::Rgb;

/// The translucent black of a line's shadow.
pub(super) const SHADOW: Rgba = Rgba::with_alpha(Rgb::BLACK, 150);
/// How much wider a shadow is than its line, in points.
const SHADOW_EXTRA_WIDTH: f32 = 1.6;
/// The least value, out of 255, of the strongest channel of a colour that shows on dark glass.
const MIN_BRIGHTNESS_ON_GLASS: u8 = 190;

/// Returns the stroke to draw underneath a line of this width, so that the line has dark edges.
pub(super) fn shadow_stroke(line_width: f32) -> Stroke {
    Stroke::new(line_width + SHADOW_EXTRA_WIDTH, SHADOW)
}

/// Returns a colour of the same hue that is bright enough to show on clear glass in a dark room.
pub(crate) fn brightened_for_glass(colour: Rgb) -> Rgb {
    let Rgb(channels) = colour;
    let brightness = channels.into_iter().fold(1, u8::max);
    if brightness >= MIN_BRIGHTNESS_ON_GLASS {
        return colour;
    }
    let gain = f32::from(MIN_BRIGHTNESS_ON_GLASS) / f32::from(brightness);
    Rgb(channels.map(|channel| (f32::from(channel) * gain).round() as u8))
}
