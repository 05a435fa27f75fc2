//! The moves of platforms: small boards that a player moves instead of a piece.
//!
//! Each place where a platform can stand is a *plate*. A platform moves to a free plate, either empty
//! or with one piece on it, its *passenger*. With a passenger it may not go backward.

use super::Scope;
use super::move_sink::MoveSink;
use crate::rules::{Cell, IllegalMove, Move, Origin, PlateId, Position};

/// The index of the rank among the axes of a board.
const RANK_AXIS: usize = 1;

impl Position {
    /// Adds the legal platform moves of the player to move. Unless `scope` is [`Scope::All`], it adds
    /// only those that promote the passenger.
    pub(super) fn generate_platform_moves(&self, scope: Scope, sink: &mut impl MoveSink) {
        for from in self.platforms().plates() {
            if self.platform_mover(from) != Some(self.turn()) {
                continue;
            }
            for &to in self.variant.platform_moves(from) {
                self.generate_platform_move(from, to, scope, sink);
            }
        }
    }

    /// Adds the move of the platform on `from` to `to` if it is legal, once for each promotion.
    fn generate_platform_move(&self, from: PlateId, to: PlateId, scope: Scope, sink: &mut impl MoveSink) {
        let variant = &*self.variant;
        let Ok(mv) = self.pseudo_legal_platform_move(from, to) else { return };

        // Whether the passenger promotes depends on where the platforms stand after the move.
        let platforms_after = self.platforms().after_shift(from, to);
        if let Some(passenger) = self.moving_piece(mv.from())
            && platforms_after.promotes_on(variant, passenger, mv.to())
        {
            for &kind in &variant.piece(passenger.kind).promotions {
                let promotion = mv.with_promotion(Some(kind));
                if self.test_legality(promotion).is_ok() {
                    sink.add_move(promotion);
                }
            }
        } else if scope == Scope::All && self.test_legality(mv).is_ok() {
            sink.add_move(mv);
        }
    }

    /// Returns the move of the platform on `from` to `to`, without any promotion, or what forbids it.
    /// The king's safety is not tested.
    pub(super) fn pseudo_legal_platform_move(&self, from: PlateId, to: PlateId) -> Result<Move, IllegalMove> {
        let variant = &*self.variant;
        if self.platforms().owner(from).is_none() {
            return Err(IllegalMove::NoPlatform(from));
        }
        let Some(entitled_player) = self.platform_mover(from) else {
            return Err(IllegalMove::PlatformCrowded);
        };
        if entitled_player != self.turn() {
            return Err(IllegalMove::PlatformOfOtherPlayer(entitled_player));
        }
        if !variant.platform_moves(from).contains(&to) {
            return Err(IllegalMove::PlatformOutOfReach(from));
        }
        if self.platforms().owner(to).is_some() {
            return Err(IllegalMove::PlateTaken(to));
        }

        let Some((passenger_cell, _passenger)) = self.passengers(from).next() else {
            // The move of an empty platform names the first cell of its new plate.
            return Ok(Move::plain(Origin::Platform(from), self.first_cell_of_plate(to)));
        };
        if self.is_platform_move_backward(from, to, passenger_cell) {
            return Err(IllegalMove::PlatformBackward);
        }
        if let Some(freezer) = self.freezer_of(passenger_cell) {
            return Err(IllegalMove::Frozen(freezer));
        }

        let Some(landing) = variant.cell_after_platform_move(passenger_cell, to) else {
            return Err(IllegalMove::PlatformOutOfReach(from));
        };
        Ok(Move::plain(Origin::Platform(from), landing))
    }

    /// Returns whether plate `to` lies behind plate `from`, as the player to move sees it from
    /// `passenger_cell`.
    fn is_platform_move_backward(&self, from: PlateId, to: PlateId, passenger_cell: Cell) -> bool {
        let board = &self.variant.board;
        let start_rank = board.coordinates(self.first_cell_of_plate(from)).rank();
        let end_rank = board.coordinates(self.first_cell_of_plate(to)).rank();

        let facing = self.variant.army(self.turn()).facing[passenger_cell.index()];
        if facing.reverses(RANK_AXIS) { end_rank > start_rank } else { end_rank < start_rank }
    }

    /// Returns the cell of `plate` that has the lowest number.
    fn first_cell_of_plate(&self, plate: PlateId) -> Cell {
        self.variant.board.plate(plate).cells[0]
    }
}
