//! The special rules that a variant uses, beyond two kings and pieces that simply leap or ride.
//!
//! Code that takes a short cut, such as the pin test, the solver or the tablebases, lists the [`Mechanism`]s
//! for which it is known to be right. It does not run for a variant that uses any other. So a new mechanism
//! cannot silently break a short cut: it is refused until someone adds it to the list.

use super::{Goal, PieceType, Variant, When};

/// A special rule that a variant may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mechanism {
    ThirdPlayer,
    /// The goal is to capture all of an opponent's pieces.
    TakeAll,
    /// Edges of the board are glued together.
    Seams,
    /// Players hold pieces in reserve, and may place one instead of moving.
    Drops,
    /// A captured piece joins the reserve of the player who captured it.
    Recruitment,
    Castling,
    /// A piece may step twice on its first move.
    DoubleStep,
    /// A move is allowed only before, or only after, the piece's first move.
    FirstMove,
    /// A leap needs the cells on its path to be empty.
    BlockableLeap,
    /// A piece has both a double step and a blockable leap.
    BlockableDoubleStep,
    /// A move may start or end only in a part of the board.
    Region,
    /// A move needs certain other cells to be empty.
    Via,
    /// A piece captures without leaving its cell.
    RemoteCapture,
    /// A piece that moves to a cell passes on to another, as in Alice Chess.
    Transfer,
    /// A piece keeps nearby enemies from moving and attacking.
    Freezing,
    /// The board lacks some cells of its grid.
    MissingCells,
    /// Pieces move as seen from above, and may end on any level.
    Projection,
    /// Small boards move from place to place.
    Platforms,
    /// A player who can capture must do so.
    ForcedCapture,
    /// A player loses with their last piece of a vital kind.
    Extinction,
}

impl Mechanism {
    /// Returns a noun phrase for the mechanism, for a message that says what is not supported.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Mechanism::ThirdPlayer => "a third player",
            Mechanism::TakeAll => "a game that is not won by mate",
            Mechanism::Seams => "seams",
            Mechanism::Drops => "pieces in reserve",
            Mechanism::Recruitment => "the recruiting of captured pieces",
            Mechanism::Castling => "castling",
            Mechanism::DoubleStep => "double steps",
            Mechanism::FirstMove => "moves that depend on having moved",
            Mechanism::BlockableLeap => "leaps that can be blocked",
            Mechanism::BlockableDoubleStep => "double steps by leaps that can be blocked",
            Mechanism::Region => "moves that are bound to a region",
            Mechanism::Via => "moves by way of an empty cell",
            Mechanism::RemoteCapture => "captures without moving",
            Mechanism::Transfer => "pieces that pass on to another cell after moving",
            Mechanism::Freezing => "pieces that freeze others",
            Mechanism::MissingCells => "a board with missing cells",
            Mechanism::Projection => "moves that are made as seen from above",
            Mechanism::Platforms => "boards that move",
            Mechanism::ForcedCapture => "forced captures",
            Mechanism::Extinction => "a game that is won by taking all of one kind",
        }
    }
}

impl Variant {
    /// Returns the first mechanism that the game or any piece uses and that is not in `supported`.
    pub(crate) fn unsupported_mechanism(&self, supported: &[Mechanism]) -> Option<Mechanism> {
        let piece_mechanisms = self.pieces.iter().flat_map(PieceType::mechanisms);
        let mut used = self.game_mechanisms().chain(piece_mechanisms);
        used.find(|mechanism| !supported.contains(mechanism))
    }

    /// Returns the mechanisms that the game uses, apart from those in the moves of single pieces.
    pub(crate) fn game_mechanisms(&self) -> impl Iterator<Item = Mechanism> {
        keep_used([
            (Mechanism::ThirdPlayer, self.players().len() > 2),
            (Mechanism::TakeAll, self.game_rules.goal == Goal::TakeAll),
            (Mechanism::Seams, self.board.has_seams()),
            (Mechanism::Drops, self.has_reserves()),
            (Mechanism::Recruitment, self.game_rules.has_recruitment),
            (Mechanism::Castling, self.has_castling()),
            (Mechanism::Transfer, self.has_transfer()),
            (Mechanism::Platforms, self.has_platforms()),
            (Mechanism::Projection, self.board.is_projected()),
            (Mechanism::MissingCells, self.board.has_missing_cells()),
            (Mechanism::ForcedCapture, self.game_rules.has_forced_capture),
            (Mechanism::Extinction, self.pieces.iter().any(|piece| piece.is_vital)),
            (Mechanism::Freezing, self.has_freezing),
        ])
    }
}

impl PieceType {
    /// Returns the mechanisms that the piece's moves use. A mechanism comes once for each rule that uses it.
    pub(crate) fn mechanisms(&self) -> impl Iterator<Item = Mechanism> {
        self.move_rules.iter().flat_map(|rule| {
            keep_used([
                (Mechanism::DoubleStep, self.has_double_step),
                (Mechanism::FirstMove, rule.when != When::Always),
                (Mechanism::BlockableLeap, rule.is_blockable),
                (Mechanism::BlockableDoubleStep, rule.is_blockable && self.has_double_step),
                (Mechanism::Region, rule.from.is_some() || rule.to.is_some()),
                (Mechanism::Via, !rule.via.is_empty()),
                (Mechanism::RemoteCapture, rule.is_remote),
            ])
        })
    }
}

/// Takes a table of mechanisms, each with whether it is used, and returns the used ones in the same order.
fn keep_used<const N: usize>(table: [(Mechanism, bool); N]) -> impl Iterator<Item = Mechanism> {
    table.into_iter().filter(|&(_, is_used)| is_used).map(|(mechanism, _)| mechanism)
}
