//! The components that say what a piece's entity is and where it is shown.
//!
//! No piece is ever culled. Bevy culls as if the line of sight passed through the middle of the window,
//! but this camera centres the board in the space that the panels leave free.
//!
//! A *tile* is one square that is drawn, named by its index in the layout.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use crate::app::board::entities::material::PieceAppearance;
use crate::rules::Piece;

/// A piece on the board or in a tray. Its entity is a child of its cell's entity.
///
/// A piece keeps its entity when it moves and when it is promoted.
#[derive(Component)]
pub(crate) struct BoardPiece {
    /// The index in the layout of the tile that the piece stands on or is moving to.
    pub tile: usize,
    pub piece: Piece,
    /// How far the piece has risen because it is selected, from 0 to 1.
    pub(super) lift: f32,
}

/// Where and how a piece is shown, on the board or beside it. Its shadow and its flat symbol follow this.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(NoFrustumCulling)]
pub(crate) struct PiecePose {
    pub piece: Piece,
    /// The position of the piece's foot, in world space.
    pub position: Vec3,
    /// The piece's size in world space, where 1 fits an ordinary cell.
    pub scale: f32,
    /// The piece's tint and opacity.
    pub appearance: PieceAppearance,
}

impl PiecePose {
    /// Returns the pose of an ordinary, opaque piece.
    pub(super) fn solid(piece: Piece, position: Vec3, scale: f32) -> PiecePose {
        PiecePose { piece, position, scale, appearance: PieceAppearance::Solid }
    }

    /// Returns the pose of a new piece, which has no size until it is placed later in the frame.
    pub(super) fn unplaced(piece: Piece) -> PiecePose {
        PiecePose::solid(piece, Vec3::ZERO, 0.0)
    }
}

/// A faint copy of a piece. Its entity is a child of the piece's entity.
#[derive(Component, Clone, Copy)]
#[require(NoFrustumCulling)]
pub(crate) enum PieceCopy {
    /// Shows through a curved board while the piece is on the far side.
    SeenThrough,
    /// Marks the tile on which no move can end because the piece blocks its transfer.
    ///
    /// A *transfer* takes a piece from the end of its move to a matching cell elsewhere, as in Alice chess.
    Twin { tile: usize },
}
