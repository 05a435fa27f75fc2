//! What no fit can learn from results: how to finish a won game, and which leads cannot be won.

use super::attack_map::{AttackMap, SideMap};
use super::{Evaluator, PAWN, PieceClass};
use crate::rules::{Cell, CellSet, Kind, Piece, Player, Variant};

// The mop-up, in centipawns: for the way from the centre to a corner, for each flight, and for each
// step that the king or another piece is away.
const CENTRE: i32 = 160;
const FLIGHT: i32 = 8;
const KING_DISTANCE: i32 = 25;
const PIECE_DISTANCE: i32 = 6;

/// The scale factor that leaves a lead as it is.
pub(super) const FULL_SCALE: i32 = 24;
/// How many of the cells with the fewest neighbours are tried for a mate.
const CORNERS: usize = 8;

impl Evaluator {
    /// Mop-up evaluation, for a player who is far behind and has little left. It leads a search towards
    /// a mate, or a last capture, that lies beyond its horizon.
    #[inline(always)]
    pub(super) fn mop_up<const W: usize>(&self, map: &AttackMap<W>, player: Player) -> Option<i32> {
        let own = &map.sides[player.index()];
        if 3 * own.non_pawn >= self.start_non_pawn {
            return None;
        }
        let enemy = &map.sides[map.main_enemy(player).index()];
        (enemy.non_pawn > own.non_pawn && enemy.material > 2 * own.material + 2 * PAWN)
            .then(|| self.hunt(own, enemy, map.against(player).once))
    }

    /// Each part is measured from the loser's best case, so that starting the mop-up is never a loss.
    #[inline(never)]
    fn hunt<const W: usize>(&self, own: &SideMap<W>, enemy: &SideMap<W>, attacked: CellSet<W>) -> i32 {
        // The cell breaks ties, since the order of the list depends on the moves that led here.
        let loser =
            own.pieces.iter().max_by_key(|info| (info.class, self.kind(info.piece.kind).value, info.cell));
        let Some(loser) = loser else { return 0 };
        let flights = (loser.attacks - own.cells - attacked).len() as i32;
        let mut score = CENTRE * (i32::from(self.geometry.centrality[loser.cell.index()]) - 16) / 32
            + FLIGHT * (flights - (2.0 * self.kind(loser.piece.kind).mean_mobility) as i32);
        for attacker in enemy.pieces.iter().filter(|attacker| attacker.class != PieceClass::Pawn) {
            let weight = if attacker.class == PieceClass::King { KING_DISTANCE } else { PIECE_DISTANCE };
            score +=
                weight * (self.geometry.distance(loser.cell, attacker.cell).max(2) - self.geometry.width);
        }
        score
    }

    /// How much of its lead a side can expect to keep, of [`FULL_SCALE`].
    #[inline(always)]
    pub(super) fn scale_factor<const W: usize>(&self, ahead: &SideMap<W>, behind: &SideMap<W>) -> i32 {
        if ahead.material > ahead.non_pawn || self.variant.king().is_none() {
            return FULL_SCALE;
        }
        let officers = ahead.pieces.len().saturating_sub(1);
        let is_weak =
            !self.has_reserves && !ahead.pieces.iter().any(|info| self.kind(info.piece.kind).mates_alone);
        match officers {
            0 | 1 if is_weak && behind.material == 0 => 0,
            0 | 1 if is_weak => 2,
            2 if is_weak && behind.material == 0 && self.has_two_like_leapers(ahead) => 0,
            // In space a king has too many flights for two such pieces.
            2 if is_weak && self.is_space => 3,
            // Without pawns, a slight edge in officers seldom mates.
            _ if 6 * (ahead.non_pawn - behind.non_pawn) < self.start_non_pawn.min(4 * behind.non_pawn) => 8,
            _ => FULL_SCALE,
        }
    }

    /// Whether a side has just two pieces beside its king, both leapers of one kind. If such a leaper
    /// cannot mate alone, two of them cannot force mate either, as with two knights in chess.
    #[inline(never)]
    fn has_two_like_leapers<const W: usize>(&self, side: &SideMap<W>) -> bool {
        let mut officers = side.pieces.iter().filter(|info| info.class != PieceClass::King);
        let (Some(first), Some(second), None) = (officers.next(), officers.next(), officers.next()) else {
            return false;
        };
        first.piece.kind == second.piece.kind && !self.kind(first.piece.kind).slides
    }
}

/// Whether there is any position in which one such piece and its king mate a bare king in a corner.
pub(super) fn mates_alone<const W: usize>(variant: &Variant, kind: Kind) -> bool {
    let Some(king) = variant.king().filter(|&king| king != kind) else { return false };
    let attacks =
        |kind, from, occupied| variant.attacks::<W>(Piece::new(Player::White, kind), from, &occupied);
    let zone = |cell| attacks(king, cell, CellSet::EMPTY);
    let mut corners: Vec<Cell> = variant.board.cells().collect();
    corners.sort_by_cached_key(|&cell| zone(cell).len());
    corners.into_iter().take(CORNERS).any(|corner| {
        let flights = zone(corner);
        let helpers =
            flights.into_iter().fold(CellSet::EMPTY, |all, cell| all | zone(cell)) - flights.with(corner);
        // Looking from the corner would do for most pieces, but not for all.
        let checks = |&from: &Cell| {
            variant.attacks_cell::<W>(Piece::new(Player::White, kind), from, corner, &CellSet::EMPTY)
        };
        variant.board.cells().filter(checks).any(|from| {
            let left = flights - attacks(kind, from, CellSet::EMPTY);
            helpers.without(from).into_iter().any(|helper| (left - zone(helper)).is_empty())
        })
    })
}
