//! The reasons why a setup is no playable position, and the messages that explain them.

use crate::rules::{Cell, EnPassantRight, Kind, Player, Variant};

/// Why a [`Setup`](super::Setup) cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unplayable {
    /// The setup names a player whom the variant does not have.
    NoSuchPlayer(Player),
    /// Two pieces stand on this cell.
    TwoPiecesOnCell(Cell),
    /// A piece stands on this cell, which exists only while a platform is there, and none is.
    VacantCell(Cell),
    /// The player has no piece of this kind, although losing the last of them loses the game.
    LacksKind(Player, Kind),
    /// The player has no king, neither on the board nor in reserve.
    NoKing(Player),
    /// The player has more than one king.
    SeveralKings(Player),
    /// The piece on this cell would have promoted on arriving there.
    PawnOnPromotion(Cell),
    /// No pawn can just have made this double step.
    BadEnPassant(EnPassantRight),
    /// The player has a reserve although the variant has none, or one with more pieces than any board
    /// could hold.
    BadReserve(Player),
    /// The player cannot be out as the setup says. For example, they are out twice, their king is still on
    /// the board, or the game cannot go on without them.
    BadElimination(Player),
    /// In a game of two, this player is in check although the other is to move.
    WaitingInCheck(Player),
}

impl Unplayable {
    /// Returns the message for the user, with the names that `variant` gives its cells and players.
    pub(crate) fn explain(&self, variant: &Variant) -> String {
        let cell_name = |cell| variant.board.display_name(cell);
        let player_name = |player| variant.player_name(player);

        match *self {
            Unplayable::NoSuchPlayer(player) => {
                format!("{} does not play in this variant", player_name(player))
            }
            Unplayable::TwoPiecesOnCell(cell) => format!("two pieces stand on {}", cell_name(cell)),
            Unplayable::VacantCell(cell) => {
                format!("a piece stands on {}, where there is no board", cell_name(cell))
            }
            Unplayable::LacksKind(player, kind) => {
                format!("{} has no {}", player_name(player), variant.piece(kind).name)
            }
            Unplayable::NoKing(player) => format!("{} has no king", player_name(player)),
            Unplayable::SeveralKings(player) => format!("{} has more than one king", player_name(player)),
            Unplayable::PawnOnPromotion(cell) => {
                format!("the pawn on {} would have promoted", cell_name(cell))
            }
            Unplayable::BadEnPassant(EnPassantRight { skipped, pawn }) => {
                format!("no pawn can just have stepped over {} to {}", cell_name(skipped), cell_name(pawn))
            }
            Unplayable::BadReserve(player) => {
                format!("{} cannot hold that reserve in this variant", player_name(player))
            }
            Unplayable::BadElimination(player) => format!(
                "{} cannot be out: that takes a game of three, a king off the board, and someone still in",
                player_name(player)
            ),
            Unplayable::WaitingInCheck(player) => {
                format!("{} is in check but not to move", player_name(player))
            }
        }
    }
}
