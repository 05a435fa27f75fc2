//! The small types that the rest of the rules are written in: cells, players, kinds of piece and pieces.

/// The most players that a variant may have.
pub(super) const MAX_PLAYERS: usize = 3;

/// The most kinds of piece that a variant may have. Each kind is named by a letter from A to Z.
pub(super) const MAX_KINDS: usize = 26;

/// A place on the board where a piece can stand, like a square in chess.
///
/// A cell is only a number, and has a meaning only for the variant that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u16);

impl Cell {
    /// Returns the cell's number as an index into a list.
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// One of the players. The variant decides in which order they move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Player {
    White,
    Black,
    /// The third player, whom only a game of three has.
    Red,
}

impl Player {
    /// Every player, in the order of [`Player::index`].
    pub(crate) const ALL: [Player; MAX_PLAYERS] = [Player::White, Player::Black, Player::Red];

    /// Returns the player's index into a list with an entry for each player.
    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// Returns the name that files use for the player. A variant may show another name to people.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Player::White => "White",
            Player::Black => "Black",
            Player::Red => "Red",
        }
    }
}

/// A kind of piece, such as the rook or the unicorn.
///
/// A kind is only a number, and has a meaning only for the variant that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(crate) u8);

impl Kind {
    /// Returns the kind's number as an index into a list.
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub owner: Player,
    pub kind: Kind,
    /// Whether the piece still has the rights of its first move, such as castling or a double step. This
    /// is set only while some rule can still depend on it, so that equal positions compare equal.
    pub(crate) unmoved: bool,
}

impl Piece {
    /// Creates a piece without the rights of a first move.
    pub(crate) fn new(owner: Player, kind: Kind) -> Piece {
        Piece { owner, kind, unmoved: false }
    }
}
