//! Deciding whether a player could still win. The cases that an outline of a mate cannot describe are
//! all taken to be winnable, and the rest are handed to the search.
//!
//! An *outline* is an imagined arrangement of pieces that may be a mate; see the parent module.

use super::material::{LocatedPiece, all_pieces, group_pieces};
use super::search::MateSearch;
use crate::rules::{Goal, Mechanism, Player, Position};

/// The mechanisms under which every win is a mate that has an outline.
const MECHANISMS_WITH_OUTLINES: &[Mechanism] = &[
    Mechanism::ThirdPlayer,
    Mechanism::Seams,
    Mechanism::Drops,
    Mechanism::Recruitment,
    Mechanism::Castling,
    Mechanism::DoubleStep,
    Mechanism::FirstMove,
    Mechanism::BlockableLeap,
    Mechanism::BlockableDoubleStep,
    Mechanism::Region,
    Mechanism::Via,
    Mechanism::RemoteCapture,
    Mechanism::Transfer,
    Mechanism::Freezing,
    Mechanism::MissingCells,
    Mechanism::Projection,
    Mechanism::Platforms,
    Mechanism::ForcedCapture,
];

/// The most pieces that are searched for a mate. A larger army is taken to be enough. In chess, the
/// largest army that may fail to mate is a king and ten bishops.
const MAX_SEARCHED_ARMY: usize = 11;

impl Position {
    /// Returns whether `player` might still beat `opponent`, the only other player who is still in, by
    /// some series of legal moves. Only the material counts, so a locked position is not recognised.
    pub(in crate::rules) fn could_beat(&self, player: Player, opponent: Player) -> bool {
        let variant = &*self.variant;
        let is_won_only_by_outlines = variant.game_rules.goal == Goal::Mate
            && variant.unsupported_mechanism(MECHANISMS_WITH_OUTLINES).is_none();
        if !is_won_only_by_outlines {
            return true;
        }
        // When a third player goes out, a king can be left open to capture.
        if self.turn() == player && self.in_check(opponent) {
            return true;
        }

        let pieces = all_pieces(self);
        // Where captured pieces are recruited, any piece but a king may end up in the player's army.
        let may_recruit =
            variant.game_rules.has_recruitment && pieces.iter().any(|located| !located.is_king(variant));

        let (attackers, mut blockers): (Vec<LocatedPiece>, Vec<LocatedPiece>) =
            pieces.into_iter().partition(|located| located.piece.owner == player);
        let has_special_moves = attackers.iter().any(|attacker| attacker.has_special_moves(variant));
        if may_recruit || attackers.len() > MAX_SEARCHED_ARMY || has_special_moves {
            return true;
        }

        let is_enemy_king =
            |located: &LocatedPiece| located.piece.owner == opponent && located.is_king(variant);
        let Some(enemy_king) = blockers.iter().copied().find(is_enemy_king) else {
            return true;
        };
        blockers.retain(|located| !is_enemy_king(located));

        let attacker_groups = group_pieces(variant, &attackers);
        let blocker_groups = group_pieces(variant, &blockers);
        let mut search = MateSearch::new(variant, enemy_king.piece, attacker_groups, blocker_groups);
        search.may_have_outline()
    }
}
