//! Colours that the 3D view, the diagrams and the exports share.

use serde::Deserialize;

use super::piece::SymbolColours;
use crate::rules::{Brush, Player, Variant};

/// In sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "u32")]
pub(crate) struct Rgb(pub [u8; 3]);

impl From<u32> for Rgb {
    fn from(code: u32) -> Rgb {
        Rgb::hex(code)
    }
}

impl Rgb {
    pub(crate) const WHITE: Rgb = Rgb::hex(0xffffff);
    pub(crate) const BLACK: Rgb = Rgb::hex(0x000000);
    pub(crate) const ICE: Rgb = Rgb::hex(0xbfe6ff);

    pub(crate) const fn hex(code: u32) -> Rgb {
        let [_, red, green, blue] = code.to_be_bytes();
        Rgb([red, green, blue])
    }

    pub(crate) fn mix(self, other: Rgb, share: f32) -> Rgb {
        Rgb(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8
        }))
    }

    /// Near-black or near-white, whichever can be read on this colour.
    pub(crate) fn ink(self) -> Rgb {
        let [red, green, blue] = self.0.map(f32::from);
        Rgb::hex(if 0.3 * red + 0.59 * green + 0.11 * blue > 135.0 { 0x1c2228 } else { 0xeef2f5 })
    }

    /// Light, dark and in between, so that lightness alone tells the three apart.
    pub(crate) fn usual_army(player: Player) -> Rgb {
        Rgb::hex([0xf7e6c0, 0x382e2b, 0xc4452b][player.index()])
    }

    pub(crate) fn army(variant: &Variant, player: Player) -> Rgb {
        Rgb::own_army(variant, player).unwrap_or(Rgb::usual_army(player))
    }

    /// Where the variant gives one.
    pub(crate) fn own_army(variant: &Variant, player: Player) -> Option<Rgb> {
        variant.armies.get(player.index())?.colour.map(Rgb::hex)
    }

    /// Tells the levels apart in the cube, together with their names.
    pub(crate) fn level(plate: usize) -> Rgb {
        const COLOURS: [u32; 8] =
            [0xf0a33a, 0x5cb8f2, 0xe288c2, 0x4fd6a8, 0xb29cff, 0xff8a70, 0xc2d96a, 0xc9cdd1];
        Rgb::hex(COLOURS[plate % COLOURS.len()])
    }

    pub(crate) fn brush(brush: Brush) -> Rgb {
        Rgb::hex(match brush {
            Brush::Green => 0x1f9a2a,
            Brush::Red => 0xc42b2b,
            Brush::Blue => 0x1f6ff0,
            Brush::Yellow => 0xe69a00,
        })
    }

    /// From Okabe and Ito's palette for colour-blind readers (2008).
    pub(crate) fn seam(number: usize) -> Rgb {
        const COLOURS: [u32; 7] = [0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0xcc79a7, 0x0072b2, 0xd55e00];
        Rgb::hex(COLOURS[number % COLOURS.len()])
    }
}

impl SymbolColours {
    pub(crate) fn army(variant: &Variant, player: Player) -> SymbolColours {
        let own = |fill: Rgb| SymbolColours {
            fill: fill.0,
            outline: fill.mix(Rgb::BLACK, 0.88).0,
            detail: fill.ink().0,
        };
        Rgb::own_army(variant, player).map_or(SymbolColours::usual(player), own)
    }

    pub(crate) fn usual(player: Player) -> SymbolColours {
        match player {
            Player::White => SymbolColours { fill: [255, 252, 245], outline: [20; 3], detail: [20; 3] },
            Player::Black => SymbolColours { fill: [40, 38, 38], outline: [8; 3], detail: [235; 3] },
            Player::Red => SymbolColours {
                fill: Rgb::usual_army(player).0,
                outline: [30, 8, 8],
                detail: [255, 240, 225],
            },
        }
    }
}

/// The colours of a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Palette {
    pub light: Rgb,
    pub dark: Rgb,
    pub frame: Rgb,
    /// What the board stands in front of. Ghost cells fade towards it.
    pub ground: Rgb,
    /// Cells have the colours that their variant gives them, if it does.
    pub own_colours: bool,
}

impl Palette {
    /// For the small pictures that explain a rule.
    pub(crate) const FIGURE: Palette = Palette {
        light: Rgb::hex(0xd5e8e0),
        dark: Rgb::hex(0x7fb0aa),
        frame: Rgb::hex(0x2f5754),
        ground: Backdrop::DARK.glow,
        own_colours: true,
    };
    pub(crate) const PRINT: Palette = Palette {
        light: Rgb::WHITE,
        dark: Rgb::hex(0xc3ccd3),
        frame: Rgb::hex(0xe9edf0),
        ground: Rgb::WHITE,
        own_colours: false,
    };
}

/// The table that a set stands on, and the backdrop behind that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Backdrop {
    /// The backdrop behind the set, and in the corners of the picture.
    pub glow: Rgb,
    pub shade: Rgb,
    pub table: Rgb,
    /// How deep its shadows are, from 0 to 1.
    pub contrast: f32,
}

impl Backdrop {
    pub(crate) const DARK: Backdrop = Backdrop {
        glow: Rgb::hex(0x5b686c),
        shade: Rgb::hex(0x14181b),
        table: Rgb::hex(0x734c33),
        contrast: 1.0,
    };
    pub(crate) const LIGHT: Backdrop = Backdrop {
        glow: Rgb::hex(0xf1eee7),
        shade: Rgb::hex(0xbfbcb6),
        table: Rgb::hex(0xd6bb96),
        contrast: 0.45,
    };
}

/// The colours that mean something on a board. Each meaning has a shape of its own too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MarkColours {
    pub target: Rgb,
    /// The line to a target, which must show on the ground as well as on a cell.
    pub route: Rgb,
    pub selected: Rgb,
    pub last_move: Rgb,
    pub promotion: Rgb,
    pub danger: Rgb,
    /// A target that is not safe.
    pub caution: Rgb,
    /// A second piece, or a second opinion.
    pub other: Rgb,
}

impl MarkColours {
    pub(crate) const USUAL: MarkColours = MarkColours {
        target: Rgb::hex(0x17752b),
        route: Rgb::hex(0x63dd6e),
        selected: Rgb::hex(0x4cb13c),
        last_move: Rgb::hex(0xe8cf3a),
        promotion: Rgb::hex(0xf2b01e),
        danger: Rgb::hex(0xf0281c),
        caution: Rgb::hex(0xd9480f),
        other: Rgb::hex(0x8a3fd1),
    };
    /// After Okabe and Ito (2008): no pair differs by red and green alone.
    pub(crate) const COLOUR_BLIND: MarkColours = MarkColours {
        target: Rgb::hex(0x0a4fb0),
        route: Rgb::hex(0x56b4e9),
        selected: Rgb::hex(0x1f74d6),
        last_move: Rgb::hex(0xf0e442),
        promotion: Rgb::hex(0xcc79a7),
        danger: Rgb::hex(0xe86a00),
        caution: Rgb::hex(0xd55e00),
        other: Rgb::hex(0xb8860b),
    };
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
