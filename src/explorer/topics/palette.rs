//! The colours with which the topics fill cells. All are pale, so that a dark label can be read on them.

use crate::models::Rgb;

/// The first colour of the palette.
pub(super) const PALE_GREEN: Rgb = Rgb::hex(0x8fd19e);

/// The second colour of the palette.
pub(super) const PALE_YELLOW: Rgb = Rgb::hex(0xf7e27a);

/// The colours that tell groups of cells apart.
pub(super) const PALETTE: [Rgb; 15] = [
    PALE_GREEN,
    PALE_YELLOW,
    Rgb::hex(0xf5b06e),
    Rgb::hex(0xee8f9c),
    Rgb::hex(0xc2a2e6),
    Rgb::hex(0x86bdf0),
    Rgb::hex(0x72d6d0),
    Rgb::hex(0xc9d67a),
    Rgb::hex(0xd9b99b),
    Rgb::hex(0xf2b8e0),
    Rgb::hex(0xa9b4f5),
    Rgb::hex(0xbfc5cc),
    Rgb::hex(0xfff6d8),
    Rgb::hex(0xd8f0ff),
    Rgb::hex(0xe8a0a0),
];

/// Returns the colour of a group of cells, counted from 0. After its last colour the palette starts again.
pub(super) fn group_colour(group_index: usize) -> Rgb {
    PALETTE[group_index % PALETTE.len()]
}
