//! The materials of the pieces: one for each army and each state in which a piece can be shown.

use bevy::prelude::*;

use super::board_material::{BoardMaterial, Finish, PipelineKey, to_linear};
use super::draw_order::Pass;
use crate::models::Rgb;
use crate::rules::Player;

/// The number of materials that each army has: one for each way in which a piece can be shown.
pub(super) const MATERIALS_PER_ARMY: usize = 8;

/// The accent colours of the usual armies, indexed by player.
const USUAL_ACCENTS: [Rgb; 3] = [Rgb::hex(0xdcbc88), Rgb::hex(0x4e4039), Rgb::hex(0x9c3220)];
/// The brown that is mixed into a variant's own army colour to make its accent colour.
const ACCENT_STAIN: Rgb = Rgb::hex(0x40200a);
/// The tint of a piece that is greyed out.
const GREY: Rgb = Rgb::hex(0x8a8f94);
/// The tint of a frozen piece.
const ICE_BLUE: Rgb = Rgb::hex(0x8fd0ff);

/// The way in which a piece is shown, which decides its tint and its opacity.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PieceAppearance {
    /// An ordinary, opaque piece.
    Solid,
    /// A greyed piece, whose player is out of the game.
    Eliminated,
    /// A translucent piece on a ghost cell, which is a dim copy of a cell beyond a seam.
    Ghost,
    /// An almost invisible piece, on a level that has faded because another level has the focus.
    Faded,
    /// A translucent copy that shows through a curved board while the piece is behind it.
    SeenThrough,
    /// A translucent copy on the cell whose transfer the piece blocks.
    Twin,
    /// An ice-blue piece, which is frozen and cannot move.
    Frozen,
    /// The reflection of a piece in the glass that it stands on.
    Reflected,
}

/// Everything besides its player that the materials of an army depend on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ArmyLook {
    /// The colour that the variant gives the army, if it gives one.
    pub(super) variant_colour: Option<Rgb>,
    /// Whether the room is light. A rim of light on a dark piece would then look like a grey fringe.
    pub(super) is_room_light: bool,
}

/// Returns the materials of one player's pieces, in the order of the variants of [`PieceAppearance`].
pub(super) fn army_materials(player: Player, look: ArmyLook) -> [BoardMaterial; MATERIALS_PER_ARMY] {
    let colours = PieceColours::for_army(player, look.variant_colour);

    let solid = colours.opaque_material();
    let eliminated = colours.tinted(GREY, 0.6).opaque_material();
    let ghost = colours.translucent_material(0.6, Finish::Piece);
    let faded = colours.translucent_material(0.05, Finish::Piece);
    let seen_through = colours.translucent_material(0.42, Finish::OccludedPiece);
    // A twin keeps its army's own colour, and is opaque enough for that to show on any cell.
    let twin = colours.translucent_material(0.55, Finish::Piece);
    let reflected = colours.material(1.0, Finish::ReflectedPiece, Pass::Reflections);

    // A frozen piece keeps its army's colour as its accent, so that its owner is still recognisable.
    let frozen_colours = PieceColours { body: colours.body.mix(ICE_BLUE, 0.72), accent: colours.body };
    let frozen = frozen_colours.opaque_material();

    let rim_light = if look.is_room_light { 0.0 } else { 1.0 };
    let materials = [solid, eliminated, ghost, faded, seen_through, twin, frozen, reflected];
    materials.map(|material| BoardMaterial { rim_light, ..material })
}

/// The two colours of a piece.
#[derive(Clone, Copy)]
struct PieceColours {
    body: Rgb,
    /// The colour of manes and finials, which are of the same wood but stained a little differently.
    accent: Rgb,
}

impl PieceColours {
    /// Returns the colours of a player's pieces: the variant's own if it has any, or else the usual ones.
    fn for_army(player: Player, variant_colour: Option<Rgb>) -> PieceColours {
        match variant_colour {
            Some(body) => PieceColours { body, accent: body.mix(ACCENT_STAIN, 0.36) },
            None => PieceColours { body: Rgb::default_army(player), accent: USUAL_ACCENTS[player.index()] },
        }
    }

    /// Mixes a share of `tint`, from 0 to 1, into both colours.
    fn tinted(self, tint: Rgb, share: f32) -> PieceColours {
        PieceColours { body: self.body.mix(tint, share), accent: self.accent.mix(tint, share) }
    }

    /// Returns the material of an opaque piece in these colours.
    fn opaque_material(self) -> BoardMaterial {
        self.material(1.0, Finish::Piece, Pass::Opaque)
    }

    /// Returns the material of a piece in these colours, with an opacity below 1.
    fn translucent_material(self, opacity: f32, finish: Finish) -> BoardMaterial {
        self.material(opacity, finish, Pass::TranslucentPieces)
    }

    fn material(self, opacity: f32, finish: Finish, pass: Pass) -> BoardMaterial {
        BoardMaterial {
            body: to_linear(self.body, opacity),
            accent: to_linear(self.accent, 1.0),
            // A piece's grain is baked into its vertex colours, so it needs no texture.
            grain_strength: Vec2::ZERO,
            rim_light: 0.0,
            texture: None,
            pipeline_key: PipelineKey { finish, is_behind_pieces: false },
            pass,
        }
    }
}
