//! The *colour classes* of the piece that moves along all axes at once: the sets of cells it cannot leave.
//!
//! On a flat board that piece is the bishop, and the two classes are the light and the dark squares. In space
//! it is the unicorn, which has four classes. Each further axis doubles their number.

use crate::aids::COLOUR_CLASSES;
use crate::models::Rgb;

/// Returns the class, counted from 0, of a point that has one coordinate for each axis.
///
/// A step along all axes changes every coordinate by one. So the sum of the first coordinate and any other
/// stays odd, or stays even. Each such sum gives one bit of the class.
pub(super) fn colour_class(point: &[i32]) -> usize {
    let first_coordinate = point[0];
    let mut class = 0;
    for (bit, coordinate) in point[1..].iter().enumerate() {
        let is_sum_odd = (coordinate + first_coordinate) % 2 != 0;
        if is_sum_odd {
            class |= 1 << bit;
        }
    }
    class
}

/// Returns the colour in which the cells of a class are drawn.
pub(super) fn class_colour(class: usize) -> Rgb {
    let (hex_code, _name) = COLOUR_CLASSES[class];
    Rgb::hex(hex_code)
}

/// Returns the name of a class's colour, such as "green".
pub(super) fn class_name(class: usize) -> &'static str {
    let (_hex_code, name) = COLOUR_CLASSES[class];
    name
}
