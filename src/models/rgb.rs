//! A colour, and the fixed colours of armies, levels, arrows and seams.

use std::fmt;

use serde::Deserialize;

use crate::rules::{Brush, Player, Variant};

/// A colour in sRGB, as its red, green and blue bytes. A file writes it as a number, such as `0xff8000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "u32")]
pub(crate) struct Rgb(pub [u8; 3]);

impl Rgb {
    pub(crate) const WHITE: Rgb = Rgb::hex(0xffffff);
    pub(crate) const BLACK: Rgb = Rgb::hex(0x000000);
    /// The colour of the cell under a frozen piece.
    pub(crate) const ICE: Rgb = Rgb::hex(0xbfe6ff);

    /// Makes a colour from a number of the form `0xRRGGBB`.
    pub(crate) const fn hex(code: u32) -> Rgb {
        let [_, red, green, blue] = code.to_be_bytes();
        Rgb([red, green, blue])
    }

    /// Blends this colour with `other`. A `share` of 0 gives this colour, and 1 gives `other`.
    pub(crate) fn mix(self, other: Rgb, share: f32) -> Rgb {
        let Rgb(own_channels) = self;
        let Rgb(other_channels) = other;
        let blend = |channel: usize| {
            let own_part = f32::from(own_channels[channel]) * (1.0 - share);
            let other_part = f32::from(other_channels[channel]) * share;
            (own_part + other_part).round() as u8
        };
        Rgb(std::array::from_fn(blend))
    }

    /// Returns near-black or near-white, whichever is easier to read on this colour.
    pub(crate) fn contrasting(self) -> Rgb {
        /// The luma, from 0 to 255, above which a colour needs dark text.
        const LIGHT_LUMA: f32 = 135.0;
        const NEAR_BLACK: Rgb = Rgb::hex(0x1c2228);
        const NEAR_WHITE: Rgb = Rgb::hex(0xeef2f5);

        let [red, green, blue] = self.0.map(f32::from);
        let luma = 0.3 * red + 0.59 * green + 0.11 * blue;
        if luma > LIGHT_LUMA { NEAR_BLACK } else { NEAR_WHITE }
    }

    /// Returns this colour as an opaque paint for `tiny_skia`.
    pub(crate) fn to_skia_paint(self) -> tiny_skia::Paint<'static> {
        let Rgb([red, green, blue]) = self;
        let mut paint = tiny_skia::Paint::default();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    }

    /// Returns the colour of a player's pieces in this variant.
    pub(crate) fn army(variant: &Variant, player: Player) -> Rgb {
        Rgb::custom_army(variant, player).unwrap_or(Rgb::default_army(player))
    }

    /// Returns the colour that the variant's file gives a player's pieces, or `None` if it gives none.
    pub(crate) fn custom_army(variant: &Variant, player: Player) -> Option<Rgb> {
        let army = variant.armies.get(player.index())?;
        army.colour.map(Rgb::hex)
    }

    /// Returns the default colour of a player's pieces. The three are light, dark and in between, so that
    /// lightness alone tells them apart.
    pub(crate) fn default_army(player: Player) -> Rgb {
        match player {
            Player::White => Rgb::hex(0xf7e6c0),
            Player::Black => Rgb::hex(0x382e2b),
            Player::Red => Rgb::hex(0xc4452b),
        }
    }

    /// Returns the colour by which the Cube view tells the level with this plate index from the others.
    pub(crate) fn level(plate: usize) -> Rgb {
        const COLOURS: [u32; 8] =
            [0xf0a33a, 0x5cb8f2, 0xe288c2, 0x4fd6a8, 0xb29cff, 0xff8a70, 0xc2d96a, 0xc9cdd1];
        Rgb::hex(COLOURS[plate % COLOURS.len()])
    }

    /// Returns the colour of the arrows and circles that a player draws with this brush.
    pub(crate) fn brush(brush: Brush) -> Rgb {
        match brush {
            Brush::Green => Rgb::hex(0x1f9a2a),
            Brush::Red => Rgb::hex(0xc42b2b),
            Brush::Blue => Rgb::hex(0x1f6ff0),
            Brush::Yellow => Rgb::hex(0xe69a00),
        }
    }
}

impl From<u32> for Rgb {
    fn from(code: u32) -> Rgb {
        Rgb::hex(code)
    }
}

/// Writes the colour as SVG and CSS do: `#ff8000`.
impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rgb([red, green, blue]) = self;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}
