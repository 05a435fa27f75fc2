//! What can happen in a game: a move, or one of the events that take a player out or end the game.

use crate::rules::{CheckMark, Elimination, Move, Piece, Player};

/// Something that happens in a game, and leads from one node of its tree to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move(PlayedMove),
    /// An annotator lets this player pass, to show a threat. The number is the round of the pass.
    NullMove(Player, u32),
    /// The player leaves the game, with [`Elimination::Resigned`], [`Elimination::OutOfTime`] or
    /// [`Elimination::Left`].
    Retire(Player, Elimination),
    /// The players agree to a draw.
    AgreeDraw,
    /// The game's record gives the win to this player without saying why. The position stays as it is.
    Award(Player),
}

/// A move, with all that is needed to write it down once the position has moved on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlayedMove {
    pub mv: Move,
    /// The player who made the move.
    pub player: Player,
    /// The piece that the move captured.
    pub captured: Option<Piece>,
    /// Whether the move gave check or mate.
    pub mark: Option<CheckMark>,
    /// The move number, from 1.
    pub round: u32,
}
