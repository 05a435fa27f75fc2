//! Where the platforms stand, and so which cells exist at the moment.
//!
//! A *platform* is a small board that the players can move, like the attack boards of tri-dimensional
//! chess. Each place where one can stand is a movable *plate*. The cells of those plates are always
//! numbered, but they are *vacant* unless a platform stands there. A piece on a platform is its *passenger*.
//!
//! A variant may *defer* a promotion: the pawn waits while a platform stands above or below its cell, and
//! promotes when the platform leaves.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::make_move::Changes;
use crate::rules::ids::MAX_PLAYERS;
use crate::rules::{Cell, CellSet, Piece, PlateId, Player, Position, Variant};

/// Where the platforms stand, and who owns each of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Platforms {
    /// For each player, a set of plates: bit `n` is set if one of their platforms stands on plate `n`.
    plates_by_owner: [u32; MAX_PLAYERS],
}

impl Platforms {
    /// Returns the plates on which the platforms of `owner` stand, with bit `n` for plate `n`.
    #[inline(always)]
    pub(super) fn plate_bits(self, owner: Player) -> u32 {
        self.plates_by_owner[owner.index()]
    }

    /// Returns the owner of the platform on `plate`, or `None` if no platform stands there.
    pub(crate) fn owner(self, plate: PlateId) -> Option<Player> {
        let plate_bit = 1 << plate.index();
        Player::ALL.into_iter().find(|&player| self.plate_bits(player) & plate_bit != 0)
    }

    /// Puts a platform of `owner` on `plate`, in place of any other. `None` leaves the plate vacant.
    pub(crate) fn set(&mut self, plate: PlateId, owner: Option<Player>) {
        let plate_bit = 1 << plate.index();
        for plates in &mut self.plates_by_owner {
            *plates &= !plate_bit;
        }
        if let Some(owner) = owner {
            self.plates_by_owner[owner.index()] |= plate_bit;
        }
    }

    /// Returns the plates on which any platform stands, in ascending order.
    pub(crate) fn plates(self) -> impl Iterator<Item = PlateId> {
        let mut all_plates = 0;
        for plates in self.plates_by_owner {
            all_plates |= plates;
        }

        // A bitboard of one word lists the set bits. Here its "cells" are the numbers of plates.
        let set_bits = CellSet([u64::from(all_plates)]);
        set_bits.into_iter().map(|Cell(number)| PlateId(number as u8))
    }

    /// Returns whether `cell` exists while the platforms stand here: it is either part of the fixed board,
    /// or on a platform.
    pub(crate) fn has_cell(self, variant: &Variant, cell: Cell) -> bool {
        match variant.movable_plate_of(cell) {
            Some(plate) => self.owner(plate).is_some(),
            None => true,
        }
    }

    /// Returns the platforms after the one on the plate `from` has moved to the plate `to`.
    pub(in crate::rules) fn after_shift(mut self, from: PlateId, to: PlateId) -> Platforms {
        let owner = self.owner(from);
        self.set(to, owner);
        self.set(from, None);
        self
    }

    /// Returns the cells on which a promotion of `player` has to wait, because a platform stands above or
    /// below them.
    pub(in crate::rules) fn deferred_promotion_cells(
        self,
        variant: &Variant,
        player: Player,
    ) -> impl Iterator<Item = Cell> {
        let deferrals = variant.platform_rules.deferrals.iter();
        deferrals
            .filter(move |deferral| deferral.player == player && self.stands_on_any(&deferral.plates))
            .map(|deferral| deferral.cell)
    }

    /// Returns whether a platform stands on any of `plates`.
    #[inline(always)]
    fn stands_on_any(self, plates: &[PlateId]) -> bool {
        plates.iter().any(|&plate| self.owner(plate).is_some())
    }

    /// Returns whether `piece` promotes on `cell` while the platforms stand here: the cell is in the
    /// piece's promotion zone, and no platform defers the promotion.
    pub(in crate::rules) fn promotes_on(self, variant: &Variant, piece: Piece, cell: Cell) -> bool {
        if !variant.is_in_promotion_zone(piece, cell) {
            return false;
        }
        let is_deferred =
            self.deferred_promotion_cells(variant, piece.owner).any(|deferred_cell| deferred_cell == cell);
        !is_deferred
    }
}

impl Position {
    /// Returns where the platforms stand.
    pub(crate) fn platforms(&self) -> Platforms {
        self.state.platforms
    }

    /// Returns whether `cell` exists in this position: it is part of the fixed board, or on a platform.
    pub(crate) fn has_cell(&self, cell: Cell) -> bool {
        self.platforms().has_cell(&self.variant, cell)
    }

    /// Returns the cells of the movable plates on which no platform stands.
    #[inline(always)]
    pub(crate) fn vacant_cells<const W: usize>(&self) -> CellSet<W> {
        if !self.variant.has_platforms() {
            return CellSet::EMPTY;
        }

        // The list has a set for each plate, and then one more with the cells of all movable plates.
        let cells_by_plate = &self.variant.platform_rules.cells;
        let plate_count = self.variant.platform_rules.moves.len();
        let mut vacant = cells_by_plate.get(plate_count);
        for plate in self.platforms().plates() {
            vacant -= cells_by_plate.get(plate.index());
        }
        vacant
    }

    /// Returns whether `piece` promotes if it arrives on `cell`.
    pub(crate) fn promotes_on(&self, piece: Piece, cell: Cell) -> bool {
        self.platforms().promotes_on(&self.variant, piece, cell)
    }

    /// Returns the pieces that stand on `plate`, with their cells.
    pub(crate) fn passengers(&self, plate: PlateId) -> impl Iterator<Item = (Cell, Piece)> {
        let cells = &self.variant.board.plate(plate).cells;
        cells.iter().filter_map(|&cell| {
            let piece = self.piece_on(cell)?;
            Some((cell, piece))
        })
    }

    /// Returns the player who may move the platform on `plate`: the owner of its only passenger, or the
    /// platform's owner while it is empty. Returns `None` if it has several passengers, or if there is no
    /// platform.
    pub(crate) fn platform_mover(&self, plate: PlateId) -> Option<Player> {
        let mut passengers = self.passengers(plate);
        let Some((_cell, first_passenger)) = passengers.next() else {
            return self.platforms().owner(plate);
        };

        let has_second_passenger = passengers.next().is_some();
        if has_second_passenger {
            return None;
        }
        Some(first_passenger.owner)
    }

    /// Moves the platform on the plate `from` to the plate `to`, and carries out the promotions that were
    /// waiting for it to leave. The caller moves the passenger.
    #[cold]
    pub(super) fn shift_platform(&mut self, from: PlateId, to: PlateId, changes: &mut Changes) {
        self.state.platforms = self.platforms().after_shift(from, to);

        // The loop counts indices because it changes `self`, and so cannot keep the deferrals borrowed.
        for index in 0..self.variant.platform_rules.deferrals.len() {
            let cell = self.variant.platform_rules.deferrals[index].cell;
            let Some(piece) = self.piece_on(cell) else { continue };
            if self.promotes_on(piece, cell) {
                // The player does not choose: the piece becomes the first and most valuable of its choices.
                let new_kind = self.variant.piece(piece.kind).promotions[0];
                self.change_cell(cell, Some(Piece::new(piece.owner, new_kind)), changes);
            }
        }
    }
}
