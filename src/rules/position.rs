//! A playable position, and the questions that can be asked of it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::ids::{MAX_KINDS, MAX_PLAYERS};
use super::{Cell, Exit, Kind, Move, Origin, Piece, Player, Role, Special, Variant};

/// Comes from [`super::Setup::check`] or from play, so that nothing that reads it need doubt it.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    pub(super) variant: Arc<Variant>,
    pub(super) cells: Vec<Option<Piece>>,
    pub(super) state: State,
}

/// Everything but the cells; small enough to copy on every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub turn: Player,
    pub round: u32,
    /// Turns since a capture, pawn move or placement. A skipped seat counts as one.
    pub quiet_turns: u32,
    pub reserves: [[u16; MAX_KINDS]; MAX_PLAYERS],
    pub passants: [Option<Passant>; MAX_PLAYERS],
    /// Who is out, in the order of going.
    pub exits: [Option<(Player, Exit)>; MAX_PLAYERS],
    pub kings: [Option<Cell>; MAX_PLAYERS],
    pub cells_hash: u64,
}

/// A double step that may still be answered en passant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Passant {
    pub skipped: Cell,
    pub pawn: Cell,
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.cells == other.cells && self.state == other.state
    }
}

impl Position {
    pub(crate) fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    pub(crate) fn turn(&self) -> Player {
        self.state.turn
    }

    /// The move number, from 1.
    pub(crate) fn round(&self) -> u32 {
        self.state.round
    }

    #[inline]
    pub(crate) fn piece_on(&self, cell: Cell) -> Option<Piece> {
        self.cells[cell.index()]
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> {
        (0..).zip(&self.cells).filter_map(|(index, piece)| Some((Cell(index), (*piece)?)))
    }

    pub(crate) fn king(&self, player: Player) -> Option<Cell> {
        self.state.kings[player.index()]
    }

    /// The kinds that a player holds in reserve, and how many of each.
    pub(crate) fn reserve(&self, player: Player) -> impl Iterator<Item = (Kind, u16)> {
        let counts = &self.state.reserves[player.index()];
        self.variant.kinds().map(|kind| (kind, counts[kind.index()])).filter(|&(_, count)| count > 0)
    }

    /// The players who are out, and why, in the order of their going.
    pub(crate) fn exits(&self) -> impl Iterator<Item = (Player, Exit)> + use<> {
        self.state.exits.into_iter().flatten()
    }

    #[inline]
    pub(crate) fn is_out(&self, player: Player) -> bool {
        self.state.exits[0].is_some() && self.exits().any(|(gone, _)| gone == player)
    }

    pub(crate) fn players_in(&self) -> impl Iterator<Item = Player> {
        self.variant.order.iter().copied().filter(|&player| !self.is_out(player))
    }

    /// The next player after `player` who is still in.
    pub(crate) fn next_after(&self, player: Player) -> Player {
        let next = self.variant.next_after(player);
        if self.is_out(next) { self.variant.next_after(next) } else { next }
    }

    /// The piece that a move of the player on turn starts with.
    pub(crate) fn mover(&self, from: Origin) -> Option<Piece> {
        match from {
            Origin::Cell(cell) => self.piece_on(cell),
            Origin::Reserve(kind) => Some(Piece::new(self.turn(), kind)),
        }
    }

    pub(crate) fn captured_by(&self, mv: Move) -> Option<Piece> {
        self.piece_on(mv.victim_cell())
    }

    /// Equal for positions that count as the same under the repetition rule.
    pub(crate) fn key(&self) -> u64 {
        let state = &self.state;
        let mut hasher = DefaultHasher::new();
        (state.cells_hash, state.turn, state.reserves, self.exits().count()).hash(&mut hasher);
        for (owner, passant) in Player::ALL.into_iter().zip(state.passants) {
            passant.filter(|&passant| self.can_be_taken_in_passing(owner, passant)).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn can_be_taken_in_passing(&self, owner: Player, passant: Passant) -> bool {
        let takes = |mv: &Move| mv.special == Special::EnPassant { victim: passant.pawn };
        // One who has let the chance go by does not move again before it lapses.
        let seats = std::iter::successors(Some(self.turn()), |&seat| Some(self.variant.next_after(seat)));
        seats.take_while(|&seat| seat != owner).filter(|&seat| !self.is_out(seat)).any(|player| {
            let mut view = self.clone();
            view.state.turn = player;
            view.legal_moves().iter().any(takes)
        })
    }

    /// The one way to change a cell, since it keeps the hash and the kings' cells right.
    pub(super) fn put(&mut self, cell: Cell, piece: Option<Piece>) -> Option<Piece> {
        let old = std::mem::replace(&mut self.cells[cell.index()], piece);
        for (piece, king) in [(old, None), (piece, Some(cell))] {
            let Some(piece) = piece else { continue };
            self.state.cells_hash ^= piece_hash(cell, piece);
            if self.variant.piece(piece.kind).role == Role::King {
                self.state.kings[piece.owner.index()] = king;
            }
        }
        old
    }
}

/// A Zobrist key without a table: Steele, Lea and Flood's SplitMix64 mixer.
fn piece_hash(cell: Cell, piece: Piece) -> u64 {
    let [high, low] = cell.0.to_be_bytes();
    let bytes = [1, 0, 0, high, low, piece.owner as u8, piece.kind.0, piece.unmoved.into()];
    let mut bits = u64::from_be_bytes(bytes).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
