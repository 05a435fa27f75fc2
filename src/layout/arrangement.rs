//! Holds the settings from which a layout works out its poses.
//!
//! A *pose* says where one drawn square is in space. A *plate* is a part of the board that moves as one, such
//! as a level.

use super::{Spread, is_sheet};
use crate::models::ChessSet;
use crate::rules::{PlateId, Platforms, Variant};

/// Everything about a layout that can change.
///
/// The amounts are continuous, so a change of view can be animated. The platforms change all at once.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Arrangement {
    /// The chess set, which gives the plates their thickness and their frames.
    pub chess_set: &'static ChessSet,
    /// How far the plates are apart, from 0 to [`Spread::MAX`].
    pub spread: f32,
    /// How far a three-player board is curled, from 0 (flat) to 1 (on its curved surface).
    pub curve: f32,
    /// Width over height of the space to fill.
    pub aspect: f32,
    /// Whether the layout is for a diagram, which is seen from straight above and has no standing pieces.
    pub is_diagram: bool,
    /// Whether rows of levels rise away from Black rather than from White.
    pub for_black: bool,
    /// How far each plate is pulled out like a drawer, from 0 to 1. Missing entries count as 0.
    pub pulls: Vec<f32>,
    /// How far each plate is faded, from 0 to 1. Missing entries count as 0.
    pub fades: Vec<f32>,
    /// The size of each plate once the plates lie side by side. Missing entries count as 1.
    pub scales: Vec<f32>,
    /// How the steps of the staircase overlap. At 1 they overlap and rise to White's right, and at -1 to
    /// Black's. At 0 they are clear of each other even from above.
    pub lean: f32,
    /// Where the movable platforms stand, and who owns them.
    pub platforms: Platforms,
    /// The vacant plates that are shown as places to which a platform can move.
    pub offered: Vec<PlateId>,
}

impl Arrangement {
    /// Returns an arrangement for White, with the platforms of the start and nothing curled, faded or
    /// pulled out.
    pub(crate) fn new(variant: &Variant, spread: f32, aspect: f32) -> Arrangement {
        Arrangement {
            chess_set: ChessSet::for_variant(variant),
            spread,
            curve: 0.0,
            aspect,
            is_diagram: false,
            for_black: false,
            pulls: Vec::new(),
            fades: Vec::new(),
            scales: Vec::new(),
            lean: 0.0,
            platforms: variant.start_platforms(),
            offered: Vec::new(),
        }
    }

    /// Returns the arrangement of a flat diagram: levels lie side by side, and patches stay together.
    pub(crate) fn for_diagram(variant: &Variant, aspect: f32) -> Arrangement {
        let spread = if is_sheet(variant) { 0.0 } else { Spread::MAX };
        Arrangement { is_diagram: true, ..Arrangement::new(variant, spread, aspect) }
    }

    /// Returns how far a plate is pulled out, from 0 to 1.
    pub(super) fn pull(&self, plate: usize) -> f32 {
        self.pulls.get(plate).copied().unwrap_or(0.0)
    }
}
