//! Resolves the move of a platform, such as `QL1–QL3` or just `QL3`.
//!
//! A platform is a small board that moves, such as an attack board of Tri-D chess. The named places
//! where it can stand are plates.

use super::{MoveError, Resolver};
use crate::notation::readings::PlatformReading;
use crate::rules::{Cell, Move, Origin, PlateId};

impl Resolver<'_> {
    /// Returns the one legal move of a platform that fits `reading`.
    pub(super) fn resolve_platform_move(&self, reading: &PlatformReading) -> Result<Move, MoveError> {
        // The rules take any cell of the new plate as the target of a platform's move.
        let target = self.board().plate(reading.to).cells[0];

        let is_match = |&mv: &Move| self.matches_platform_move(reading, target, mv);
        let moves: Vec<Move> = self.legal_moves.iter().copied().filter(is_match).collect();
        match moves[..] {
            [] => Err(self.illegal_platform_move_error(reading, target)),
            [mv] => Ok(mv),
            _ => Err(self.ambiguity_error(&moves)),
        }
    }

    /// Returns whether `mv` takes a platform to the plate of `target`, and agrees with `reading`.
    fn matches_platform_move(&self, reading: &PlatformReading, target: Cell, mv: Move) -> bool {
        let Origin::Platform(from) = mv.from() else { return false };
        reading.from.is_none_or(|named_plate| named_plate == from)
            && self.position.aims_at(mv, target)
            && reading.promotion.is_none_or(|kind| mv.promotion() == Some(kind))
    }

    /// Explains why no legal move fits `reading`. `target` is a cell of its destination.
    fn illegal_platform_move_error(&self, reading: &PlatformReading, target: Cell) -> MoveError {
        let Some(from) = reading.from.or_else(|| self.likeliest_platform_to_reach(reading.to)) else {
            let platform = self.variant().platform_name();
            let plate = &self.board().plate(reading.to).name;
            return MoveError::Illegal(format!("no {platform} can reach {plate}"));
        };

        match self.position.why_illegal(Origin::Platform(from), target) {
            Some(reason) => self.illegal_move_error(reason),
            // The platform may go there, so only the promotion can be wrong.
            None => MoveError::Illegal("this move is no such promotion".into()),
        }
    }

    /// Returns the plate of a platform that is one move away from `destination`. One that the player to
    /// move controls is preferred.
    fn likeliest_platform_to_reach(&self, destination: PlateId) -> Option<PlateId> {
        let occupied_plates = self.position.platforms().plates();
        let within_reach =
            occupied_plates.filter(|&plate| self.variant().platform_moves(plate).contains(&destination));
        // `false` sorts before `true`, and of equal keys the first is taken.
        within_reach.min_by_key(|&plate| self.is_opponents_platform(plate))
    }

    /// Returns whether the platform on `plate` is controlled by someone other than the player to move.
    fn is_opponents_platform(&self, plate: PlateId) -> bool {
        let owner = self.position.platforms().owner(plate);
        let controller = self.position.platform_mover(plate).or(owner);
        controller != Some(self.position.turn())
    }
}
