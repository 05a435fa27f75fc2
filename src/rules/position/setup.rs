//! An unchecked description of a position, as a file or the editor gives it.
//!
//! A [`Setup`] becomes a [`Position`] only through [`Setup::check`], which is in [`super::validation`].
//! Even the start of a game takes that route.

use std::sync::Arc;

use crate::rules::{
    Cell, Elimination, EnPassantRight, Kind, Piece, Platforms, Player, Position, Unplayable, Variant,
};

/// A position as a file or the editor describes it. It has not been checked, and may be nonsense.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    /// The pieces on the board, with their cells. A piece keeps its `unmoved` mark only where
    /// [`Variant::never_moved_piece`] allows it.
    pub pieces: Vec<(Cell, Piece)>,
    /// The owner and the kind of each piece in reserve, with one entry for every piece.
    pub reserves: Vec<(Player, Kind)>,
    /// The player to move.
    pub turn: Player,
    /// The move number, from 1.
    pub round: u32,
    /// The number of turns since the last capture, pawn move or drop.
    pub quiet_turns: u32,
    /// The double steps that may still be answered en passant.
    pub en_passant_rights: Vec<EnPassantRight>,
    /// The players who are out and why, in the order in which they went out.
    pub eliminations: Vec<(Player, Elimination)>,
    /// Where the platforms stand, or `None` if they stand as at the start of a game.
    pub platforms: Option<Platforms>,
}

/// An empty board, with White to move in the first round.
impl Default for Setup {
    fn default() -> Setup {
        Setup {
            pieces: Vec::new(),
            reserves: Vec::new(),
            turn: Player::White,
            round: 1,
            quiet_turns: 0,
            en_passant_rights: Vec::new(),
            eliminations: Vec::new(),
            platforms: None,
        }
    }
}

impl Setup {
    /// Returns the setup with which a game of `variant` begins.
    fn start(variant: &Variant) -> Setup {
        let mut setup = Setup::default();
        for &owner in variant.players() {
            let army = variant.army(owner);
            for &(cell, kind) in &army.start {
                setup.pieces.push((cell, Piece { owner, kind, unmoved: true }));
            }
            for &kind in &army.reserve {
                setup.reserves.push((owner, kind));
            }
        }
        setup
    }
}

impl Position {
    /// Returns the position in which a game of this variant begins.
    pub fn start(variant: &Arc<Variant>) -> Position {
        Self::checked_start(variant).expect("a variant is loaded only if its start is playable")
    }

    /// Returns the starting position, or everything that is wrong with it. This is for a variant that is
    /// still being loaded.
    pub(in crate::rules) fn checked_start(variant: &Arc<Variant>) -> Result<Position, Vec<Unplayable>> {
        Setup::start(variant).check(variant)
    }

    /// Returns the setup that [`Setup::check`] turns back into this position.
    pub(crate) fn to_setup(&self) -> Setup {
        let mut reserves = Vec::new();
        for &owner in self.variant.players() {
            for (kind, count) in self.reserve(owner) {
                reserves.extend(std::iter::repeat_n((owner, kind), count.into()));
            }
        }

        Setup {
            pieces: self.pieces().collect(),
            reserves,
            turn: self.state.turn,
            round: self.state.round,
            quiet_turns: self.state.quiet_turns,
            en_passant_rights: self.state.en_passant_rights.into_iter().flatten().collect(),
            eliminations: self.eliminations().collect(),
            platforms: Some(self.platforms()),
        }
    }
}
