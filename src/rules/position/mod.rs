//! A playable position: where the pieces stand, whose turn it is, and all else that the rules depend on.
//!
//! The board is stored twice, as is usual in chess programs: as a *mailbox* that tells the piece on each
//! cell, and as one bitboard for each player. This file has the type and its simple queries. The legal
//! moves are found in [`super::movegen`].
//!
//! | module | job |
//! | --- | --- |
//! | `edit` | what a move does to the board |
//! | `make_move` | making and unmaking moves |
//! | `turn` | passing the turn to the next player |
//! | `elimination` | players who are out of the game |
//! | `outcome` | wins and draws |
//! | `check_mark` | whether a move is written with a sign for check or mate |
//! | `platforms` | where the movable boards stand |
//! | `zobrist` | the hash of a position |
//! | `setup`, `validation`, `unplayable` | unchecked positions, how they are checked, and what can be wrong |

mod check_mark;
mod edit;
mod elimination;
pub(super) mod make_move;
mod outcome;
mod platforms;
mod setup;
mod turn;
mod unplayable;
mod validation;
mod zobrist;

pub(super) use check_mark::BeforeMove;
pub(crate) use check_mark::CheckMark;
pub(crate) use edit::Edits;
pub use elimination::Elimination;
pub use make_move::Undo;
pub use outcome::{Draw, Outcome};
pub(crate) use platforms::Platforms;
pub(crate) use setup::Setup;
pub(crate) use unplayable::Unplayable;
pub(crate) use zobrist::splitmix64;

use std::sync::Arc;

use crate::rules::ids::{MAX_KINDS, MAX_PLAYERS};
use crate::rules::{Cell, CellSet, CellSets, Kind, Origin, Piece, Player, Variant};

/// A playable position. Every position has either passed the checks for a setup or been reached by play,
/// so code that reads one need not check it again.
#[derive(Clone, Debug)]
pub struct Position {
    pub(in crate::rules) variant: Arc<Variant>,
    /// The mailbox: for each cell, the piece that stands on it.
    pub(in crate::rules) cells: Vec<Option<Piece>>,
    /// For each player, a bitboard of the cells that their pieces stand on.
    pub(in crate::rules) occupancy: CellSets,
    pub(in crate::rules) state: PositionState,
}

/// All of a position but the pieces on the board. It is small enough to be saved whole before each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rules) struct PositionState {
    /// The player to move.
    pub turn: Player,
    /// The move number, from 1. In one round, each player has a turn.
    pub round: u32,
    /// The halfmove clock: the number of turns since the last capture, pawn move or drop. A turn that is
    /// skipped in a game of three counts too.
    pub quiet_turns: u32,
    /// How many pieces are held in reserve, indexed by player and then by kind.
    pub reserves: [[u16; MAX_KINDS]; MAX_PLAYERS],
    /// For each player, their own double step that the others may still answer en passant.
    pub en_passant_rights: [Option<EnPassantRight>; MAX_PLAYERS],
    /// The players who are out of the game and why, in the order in which they went out. The unused
    /// entries come last.
    pub eliminations: [Option<(Player, Elimination)>; MAX_PLAYERS],
    /// For each player, the cell of their king, or `None` if they have no king on the board.
    pub kings: [Option<Cell>; MAX_PLAYERS],
    pub platforms: Platforms,
    /// The Zobrist hash of the pieces on the board, which is one part of [`Position::key`].
    pub cells_hash: u64,
}

/// A pawn's double step that may still be answered en passant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EnPassantRight {
    /// The cell that the pawn has stepped over, to which a capturing pawn moves.
    pub skipped: Cell,
    /// The cell on which the pawn stands.
    pub pawn: Cell,
}

/// Compares the pieces and the state of play, move counters included. The variants are not compared.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.cells == other.cells && self.state == other.state
    }
}

impl Position {
    /// Returns the rules that the position is played by.
    pub fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    /// Returns the player to move.
    pub fn turn(&self) -> Player {
        self.state.turn
    }

    /// Returns the move number, which starts at 1 and goes up after each player has had a turn.
    pub fn round(&self) -> u32 {
        self.state.round
    }

    /// Returns the halfmove clock: the number of turns since the last capture, pawn move or drop.
    pub(crate) fn quiet_turns(&self) -> u32 {
        self.state.quiet_turns
    }

    /// Returns the cells on which the pieces of `player` stand. `W` must be the variant's width.
    #[inline(always)]
    pub(crate) fn cells_of<const W: usize>(&self, player: Player) -> CellSet<W> {
        self.occupancy.get(player.index())
    }

    /// Returns the cells on which any piece stands. `W` must be the variant's width.
    #[inline(always)]
    pub(crate) fn occupied<const W: usize>(&self) -> CellSet<W> {
        // In a game of two, Red's set is empty.
        self.cells_of(Player::White) | self.cells_of(Player::Black) | self.cells_of(Player::Red)
    }

    /// Returns the piece on `cell`, or `None` if the cell is empty.
    ///
    /// # Panics
    ///
    /// May panic if the cell belongs to another variant.
    #[inline]
    pub fn piece_on(&self, cell: Cell) -> Option<Piece> {
        self.cells[cell.index()]
    }

    /// Returns every piece on the board, with its cell. Pieces in reserve are left out.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.cells.iter().enumerate().filter_map(|(index, &occupant)| {
            let piece = occupant?;
            Some((Cell(index as u16), piece))
        })
    }

    /// Returns the cell of the king of `player`, or `None` if they have no king on the board.
    pub(crate) fn king(&self, player: Player) -> Option<Cell> {
        self.state.kings[player.index()]
    }

    /// Returns each kind that `player` holds in reserve, with the number of such pieces. A piece in
    /// reserve is off the board, and may be dropped onto it as a move.
    pub fn reserve(&self, player: Player) -> impl Iterator<Item = (Kind, u16)> {
        let counts = &self.state.reserves[player.index()];
        let every_kind = self.variant.kinds().map(|kind| (kind, counts[kind.index()]));
        every_kind.filter(|&(_kind, count)| count > 0)
    }

    /// Returns whether `player` holds any piece in reserve.
    fn has_reserve(&self, player: Player) -> bool {
        self.reserve(player).next().is_some()
    }

    /// Returns the reserves of all players, as `(owner, kind, count)`.
    pub(crate) fn reserves(&self) -> Vec<(Player, Kind, u16)> {
        let mut reserves = Vec::new();
        for &owner in self.variant.players() {
            for (kind, count) in self.reserve(owner) {
                reserves.push((owner, kind, count));
            }
        }
        reserves
    }

    /// Returns the piece that would move if the player to move started a move at `from`. Returns `None`
    /// for an empty cell or an empty platform.
    #[inline(always)]
    pub(crate) fn moving_piece(&self, from: Origin) -> Option<Piece> {
        match from {
            Origin::Cell(cell) => self.piece_on(cell),
            Origin::Reserve(kind) => Some(Piece::new(self.turn(), kind)),
            Origin::Platform(plate) => self.passengers(plate).next().map(|(_cell, piece)| piece),
        }
    }

    /// Returns whether `player` has a piece of this kind, on the board or in reserve.
    fn has_piece_of_kind(&self, player: Player, kind: Kind) -> bool {
        let is_in_reserve = self.state.reserves[player.index()][kind.index()] > 0;
        is_in_reserve || self.pieces().any(|(_cell, piece)| piece.owner == player && piece.kind == kind)
    }

    /// Puts `piece` on `cell`, or empties the cell for `None`, and returns what stood there before.
    ///
    /// Every change to the board goes through here, apart from unmaking a move. That keeps the hash and
    /// the kings' cells up to date.
    #[inline(always)]
    fn set_cell(&mut self, cell: Cell, piece: Option<Piece>) -> Option<Piece> {
        let old_piece = self.set_cell_without_state(cell, piece);

        // XOR undoes itself, so the same operation takes a piece out of the hash and puts one in.
        if let Some(removed) = old_piece {
            self.state.cells_hash ^= zobrist::piece_key(cell, removed);
            if self.variant.piece(removed.kind).is_royal {
                self.state.kings[removed.owner.index()] = None;
            }
        }
        if let Some(added) = piece {
            self.state.cells_hash ^= zobrist::piece_key(cell, added);
            if self.variant.piece(added.kind).is_royal {
                self.state.kings[added.owner.index()] = Some(cell);
            }
        }
        old_piece
    }

    /// Changes `cell` in the mailbox and the bitboards, and returns what stood there before. The caller
    /// must then update or restore the [`PositionState`].
    #[inline(always)]
    fn set_cell_without_state(&mut self, cell: Cell, piece: Option<Piece>) -> Option<Piece> {
        let old_piece = std::mem::replace(&mut self.cells[cell.index()], piece);
        if let Some(removed) = old_piece {
            self.occupancy.toggle(removed.owner.index(), cell);
        }
        if let Some(added) = piece {
            self.occupancy.toggle(added.owner.index(), cell);
        }
        old_piece
    }
}
