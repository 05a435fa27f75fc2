//! A playable position, and the questions that can be asked of it.

pub(super) mod edit;
pub(super) mod make_move;
pub(super) mod outcome;
pub(super) mod platforms;
pub(super) mod setup;
pub(super) mod zobrist;

use std::sync::Arc;

use crate::rules::board::cell_set::{CellSet, CellSets};
use crate::rules::ids::{MAX_KINDS, MAX_PLAYERS};
use crate::rules::{Cell, Elimination, Kind, Origin, Piece, Platforms, Player, Variant};

/// A playable position. It comes from a checked setup or from play, so nothing that reads it need doubt it.
#[derive(Clone, Debug)]
pub struct Position {
    pub(in crate::rules) variant: Arc<Variant>,
    pub(in crate::rules) cells: Vec<Option<Piece>>,
    /// By player: the cells of his pieces.
    pub(in crate::rules) sets: CellSets,
    pub(in crate::rules) state: PositionState,
}

/// Everything but the cells; small enough to copy on every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rules) struct PositionState {
    pub turn: Player,
    pub round: u32,
    /// Turns since a capture, pawn move or placement. A skipped seat counts as one.
    pub quiet_turns: u32,
    pub reserves: [[u16; MAX_KINDS]; MAX_PLAYERS],
    pub en_passant_rights: [Option<EnPassantRight>; MAX_PLAYERS],
    /// Who is out, in the order of going.
    pub eliminations: [Option<(Player, Elimination)>; MAX_PLAYERS],
    pub kings: [Option<Cell>; MAX_PLAYERS],
    pub platforms: Platforms,
    pub cells_hash: u64,
}

/// A double step that may still be answered en passant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EnPassantRight {
    pub skipped: Cell,
    pub pawn: Cell,
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.cells == other.cells && self.state == other.state
    }
}

impl Position {
    pub fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    /// The player on turn.
    pub fn turn(&self) -> Player {
        self.state.turn
    }

    /// The move number, from 1.
    pub fn round(&self) -> u32 {
        self.state.round
    }

    /// Turns since a capture, pawn move or placement.
    pub(crate) fn quiet_turns(&self) -> u32 {
        self.state.quiet_turns
    }

    #[inline(always)]
    pub(crate) fn cells_of<const W: usize>(&self, player: Player) -> CellSet<W> {
        self.sets.get(player.index())
    }

    #[inline(always)]
    pub(crate) fn occupied<const W: usize>(&self) -> CellSet<W> {
        self.sets.get(0) | self.sets.get(1) | self.sets.get(2)
    }

    /// # Panics
    ///
    /// It may panic on a cell of another variant.
    #[inline]
    pub fn piece_on(&self, cell: Cell) -> Option<Piece> {
        self.cells[cell.index()]
    }

    /// Those on the board.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        (0..).zip(&self.cells).filter_map(|(index, piece)| Some((Cell(index), (*piece)?)))
    }

    pub(crate) fn king(&self, player: Player) -> Option<Cell> {
        self.state.kings[player.index()]
    }

    /// The kinds that a player holds in reserve, and how many of each.
    pub fn reserve(&self, player: Player) -> impl Iterator<Item = (Kind, u16)> {
        let counts = &self.state.reserves[player.index()];
        self.variant.kinds().map(|kind| (kind, counts[kind.index()])).filter(|&(_, count)| count > 0)
    }

    /// Those of every player.
    pub(crate) fn reserves(&self) -> Vec<(Player, Kind, u16)> {
        let held = |&player: &Player| self.reserve(player).map(move |(kind, count)| (player, kind, count));
        self.variant.players().iter().flat_map(held).collect()
    }

    /// The players who are out, and why, in the order of their going.
    pub(crate) fn eliminations(&self) -> impl Iterator<Item = (Player, Elimination)> + use<> {
        self.state.eliminations.into_iter().flatten()
    }

    #[inline]
    pub(crate) fn is_out(&self, player: Player) -> bool {
        self.state.eliminations[0].is_some() && self.eliminations().any(|(gone, _)| gone == player)
    }

    pub(crate) fn players_in(&self) -> impl Iterator<Item = Player> {
        self.variant.order.iter().copied().filter(|&player| !self.is_out(player))
    }

    /// The next player after `player` who is still in.
    pub(crate) fn next_after(&self, player: Player) -> Player {
        let next = self.variant.next_after(player);
        if self.is_out(next) { self.variant.next_after(next) } else { next }
    }

    /// The piece that a move of the player on turn starts with. An empty platform has none.
    #[inline(always)]
    pub(crate) fn mover(&self, from: Origin) -> Option<Piece> {
        match from {
            Origin::Cell(cell) => self.piece_on(cell),
            Origin::Reserve(kind) => Some(Piece::new(self.turn(), kind)),
            Origin::Platform(plate) => self.passengers(plate).next().map(|(_, piece)| piece),
        }
    }

    /// Whether the player has a piece of this kind, on the board or in reserve.
    pub(in crate::rules) fn holds(&self, player: Player, kind: Kind) -> bool {
        self.state.reserves[player.index()][kind.index()] > 0
            || self.pieces().any(|(_, piece)| (piece.owner, piece.kind) == (player, kind))
    }

    /// The one way to change a cell, since it keeps the hash and the kings' cells right.
    #[inline(always)]
    pub(in crate::rules) fn put(&mut self, cell: Cell, piece: Option<Piece>) -> Option<Piece> {
        let old = self.replace(cell, piece);
        if let Some(old) = old {
            self.update_state(cell, old, None);
        }
        if let Some(piece) = piece {
            self.update_state(cell, piece, Some(cell));
        }
        old
    }

    #[inline(always)]
    fn update_state(&mut self, cell: Cell, piece: Piece, king: Option<Cell>) {
        self.state.cells_hash ^= zobrist::piece_key(cell, piece);
        if self.variant.piece(piece.kind).royal {
            self.state.kings[piece.owner.index()] = king;
        }
    }

    /// Leaves the state alone, which is right only when that is about to be restored.
    #[inline(always)]
    pub(in crate::rules) fn replace(&mut self, cell: Cell, piece: Option<Piece>) -> Option<Piece> {
        let old = std::mem::replace(&mut self.cells[cell.index()], piece);
        if let Some(old) = old {
            self.sets.toggle(old.owner.index(), cell);
        }
        if let Some(piece) = piece {
            self.sets.toggle(piece.owner.index(), cell);
        }
        old
    }
}
