//! The colour schemes that the 3D view, the diagrams and the exports share.

use super::Rgb;
use crate::rules::{Player, Variant};

/// The colours of a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Palette {
    /// The colour of the light cells.
    pub light: Rgb,
    /// The colour of the dark cells.
    pub dark: Rgb,
    /// The colour of the frame round each level.
    pub frame: Rgb,
    /// The colour behind the board. Ghost cells, the copies of the cells beyond a seam, fade towards it.
    pub background: Rgb,
    /// Whether the colours that a variant gives its cells, if any, replace `light` and `dark`.
    pub uses_variant_colours: bool,
}

impl Palette {
    /// The palette of the small pictures that explain a rule.
    pub(crate) const RULE_PICTURE: Palette = Palette {
        light: Rgb::hex(0xd5e8e0),
        dark: Rgb::hex(0x7fb0aa),
        frame: Rgb::hex(0x2f5754),
        background: Backdrop::DARK.glow,
        uses_variant_colours: true,
    };

    /// The palette of diagrams for print.
    pub(crate) const PRINT: Palette = Palette {
        light: Rgb::WHITE,
        dark: Rgb::hex(0xc3ccd3),
        frame: Rgb::hex(0xe9edf0),
        background: Rgb::WHITE,
        uses_variant_colours: false,
    };
}

/// The colours of one army's flat symbols, each as red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolColours {
    pub fill: [u8; 3],
    pub outline: [u8; 3],
    /// The colour of the lines and dots inside a symbol, which must stand out against `fill`.
    pub detail: [u8; 3],
}

impl SymbolColours {
    /// Returns the colours of a player's symbols in this variant.
    pub(crate) fn army(variant: &Variant, player: Player) -> SymbolColours {
        /// How much black is mixed into the fill to make the outline.
        const OUTLINE_DARKNESS: f32 = 0.88;

        let Some(fill) = Rgb::custom_army(variant, player) else {
            return SymbolColours::default_for(player);
        };
        let outline = fill.mix(Rgb::BLACK, OUTLINE_DARKNESS);
        let detail = fill.contrasting();
        SymbolColours { fill: fill.0, outline: outline.0, detail: detail.0 }
    }

    /// Returns the colours of a player's symbols in a variant that gives its armies no colours.
    pub(crate) fn default_for(player: Player) -> SymbolColours {
        match player {
            Player::White => SymbolColours { fill: [255, 252, 245], outline: [20; 3], detail: [20; 3] },
            Player::Black => SymbolColours { fill: [40, 38, 38], outline: [8; 3], detail: [235; 3] },
            Player::Red => SymbolColours {
                fill: Rgb::default_army(player).0,
                outline: [30, 8, 8],
                detail: [255, 240, 225],
            },
        }
    }
}

/// The colours of the table that a set stands on, and of the wall behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Backdrop {
    /// The colour of the wall, and of the plain background right behind the set.
    pub glow: Rgb,
    /// The colour of the plain background in the corners of the picture.
    pub shade: Rgb,
    pub table: Rgb,
    /// How dark the shadows in the room are, from 0 to 1.
    pub contrast: f32,
}

impl Backdrop {
    /// The backdrop of the dark theme.
    pub(crate) const DARK: Backdrop = Backdrop {
        glow: Rgb::hex(0x7f8e92),
        shade: Rgb::hex(0x2b3338),
        table: Rgb::hex(0x6a4832),
        contrast: 1.0,
    };

    /// The backdrop of the light theme.
    pub(crate) const LIGHT: Backdrop = Backdrop {
        glow: Rgb::hex(0xf1eee7),
        shade: Rgb::hex(0xbfbcb6),
        table: Rgb::hex(0xd6bb96),
        contrast: 0.45,
    };

    /// Returns whether this is the backdrop of a light room.
    pub(crate) fn is_light(self) -> bool {
        self == Backdrop::LIGHT
    }
}

/// The colours of the marks on a board. Each meaning also has a shape of its own, so none depends on
/// colour alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MarkColours {
    /// The colour of a cell that the selected piece can move to.
    pub target: Rgb,
    /// The colour of the line to a target. It must show against the background as well as on a cell.
    pub route: Rgb,
    pub selected: Rgb,
    pub last_move: Rgb,
    /// The colour of the cells on which the selected pawn would promote.
    pub promotion: Rgb,
    /// The colour of checks and threats.
    pub danger: Rgb,
    /// The colour of a target on which the opponent could win the moved piece.
    pub caution: Rgb,
    /// The colour of a second piece's moves, or of a hint.
    pub secondary: Rgb,
}

impl MarkColours {
    /// The default colours: green for moves, and red for danger.
    pub(crate) const DEFAULT: MarkColours = MarkColours {
        target: Rgb::hex(0x17752b),
        route: Rgb::hex(0x63dd6e),
        selected: Rgb::hex(0x4cb13c),
        last_move: Rgb::hex(0xe8cf3a),
        promotion: Rgb::hex(0xf2b01e),
        danger: Rgb::hex(0xf0281c),
        caution: Rgb::hex(0xd9480f),
        secondary: Rgb::hex(0x8a3fd1),
    };

    /// Colours for colour-blind players, after Okabe and Ito (2008). No two differ only in red and green.
    pub(crate) const COLOUR_BLIND: MarkColours = MarkColours {
        target: Rgb::hex(0x0a4fb0),
        route: Rgb::hex(0x56b4e9),
        selected: Rgb::hex(0x1f74d6),
        last_move: Rgb::hex(0xf0e442),
        promotion: Rgb::hex(0xcc79a7),
        danger: Rgb::hex(0xe86a00),
        caution: Rgb::hex(0xd55e00),
        secondary: Rgb::hex(0xb8860b),
    };
}
