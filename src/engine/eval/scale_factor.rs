//! Scale factors: shrinking a lead that can seldom or never be turned into a mate.
//!
//! Two knights against a bare king are a large lead in material, but a draw. No weight can say that, so the
//! evaluation multiplies the lead by a scale factor, out of [`FULL_SCALE`].
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::evaluator::Evaluator;
use super::piece_values::PieceClass;
use super::side_map::SideMap;
use crate::rules::{Cell, CellSet, Kind, Piece, Player, Variant};

/// The scale factor that leaves a lead as it is.
pub(super) const FULL_SCALE: i32 = 24;

/// The scale factor for a slight edge in officers, without pawns, which seldom mates.
const SLIGHT_EDGE_SCALE: i32 = 8;

/// The scale factor for two weak officers in space, where a king has too many flight cells for them.
const TWO_WEAK_OFFICERS_SCALE: i32 = 3;

/// The scale factor for at most one weak officer, against a king that its own pieces might hem in.
const ONE_WEAK_OFFICER_SCALE: i32 = 2;

/// The scale factor for material that cannot force mate.
const DRAWN_SCALE: i32 = 0;

/// How many of the cells with the fewest neighbours are tried for a mate. A cube has eight corners.
const CORNERS_TRIED: usize = 8;

impl Evaluator {
    /// Returns how much of its lead the side that is `ahead` can expect to keep, out of [`FULL_SCALE`].
    #[inline(always)]
    pub(super) fn scale_factor<const W: usize>(&self, ahead: &SideMap<W>, behind: &SideMap<W>) -> i32 {
        // A pawn may yet promote, and a game without kings is not won by mate.
        let has_pawns = ahead.material > ahead.non_pawn_material;
        if has_pawns || self.variant.king().is_none() {
            return FULL_SCALE;
        }

        // An officer is *weak* if it cannot mate with the help of its king alone.
        let has_only_weak_officers =
            !self.has_reserves && !ahead.pieces.iter().any(|info| self.kind(info.piece.kind).can_mate_alone);
        if has_only_weak_officers {
            // One of the pieces is the king.
            let officer_count = ahead.pieces.len().saturating_sub(1);
            let faces_bare_king = behind.material == 0;
            match officer_count {
                0 | 1 if faces_bare_king => return DRAWN_SCALE,
                0 | 1 => return ONE_WEAK_OFFICER_SCALE,
                2 if faces_bare_king && self.has_two_like_leapers(ahead) => return DRAWN_SCALE,
                2 if self.is_played_in_space => return TWO_WEAK_OFFICERS_SCALE,
                _ => {}
            }
        }

        if self.is_slight_edge(ahead, behind) { SLIGHT_EDGE_SCALE } else { FULL_SCALE }
    }

    /// Whether the edge in officers is less than a sixth of an army's officers at the start, and also less
    /// than two thirds of the defender's officers.
    #[inline(always)]
    fn is_slight_edge<const W: usize>(&self, ahead: &SideMap<W>, behind: &SideMap<W>) -> bool {
        let edge = ahead.non_pawn_material - behind.non_pawn_material;
        6 * edge < self.start_non_pawn_material.min(4 * behind.non_pawn_material)
    }

    /// Whether a side has just two pieces besides its king, both leapers of one kind. If such a leaper
    /// cannot mate alone, two of them cannot force mate either, as with two knights in chess.
    #[inline(never)]
    fn has_two_like_leapers<const W: usize>(&self, side: &SideMap<W>) -> bool {
        let mut officers = side.pieces.iter().filter(|info| info.class != PieceClass::King);
        let (Some(first), Some(second)) = (officers.next(), officers.next()) else {
            return false;
        };
        let has_third = officers.next().is_some();
        !has_third && first.piece.kind == second.piece.kind && !self.kind(first.piece.kind).is_slider
    }
}

/// Whether there is any position in which one piece of this kind and its king mate a bare king in a corner.
pub(super) fn can_mate_alone<const W: usize>(variant: &Variant, kind: Kind) -> bool {
    let Some(king_kind) = variant.king() else {
        return false;
    };
    if king_kind == kind {
        return false;
    }
    let king = Piece::new(Player::White, king_kind);
    let officer = Piece::new(Player::White, kind);

    // On a board of any shape, the corners are the cells on which a king has the fewest moves.
    let mut cells: Vec<Cell> = variant.board.cells().collect();
    cells.sort_by_cached_key(|&cell| attacks_on_empty_board::<W>(variant, king, cell).len());
    let mut corners = cells.into_iter().take(CORNERS_TRIED);
    corners.any(|corner| has_mate_in_corner::<W>(variant, king, officer, corner))
}

/// Whether `king` and `officer` can be placed so that they mate a bare king on `corner`.
fn has_mate_in_corner<const W: usize>(variant: &Variant, king: Piece, officer: Piece, corner: Cell) -> bool {
    let king_attacks = |cell| attacks_on_empty_board::<W>(variant, king, cell);
    let flights = king_attacks(corner);

    // The attacking king must stand next to a flight cell, but not next to the other king.
    let mut next_to_a_flight = CellSet::EMPTY;
    for flight in flights {
        next_to_a_flight |= king_attacks(flight);
    }
    let king_cells = next_to_a_flight - flights.with(corner);

    // Looking outwards from the corner would find the checks of most pieces, but not of all.
    for officer_cell in variant.board.cells() {
        if !variant.attacks_cell::<W>(officer, officer_cell, corner, &CellSet::EMPTY) {
            continue;
        }
        let open_flights = flights - attacks_on_empty_board(variant, officer, officer_cell);
        for king_cell in king_cells.without(officer_cell) {
            if (open_flights - king_attacks(king_cell)).is_empty() {
                return true;
            }
        }
    }
    false
}

fn attacks_on_empty_board<const W: usize>(variant: &Variant, piece: Piece, from: Cell) -> CellSet<W> {
    variant.attacks(piece, from, &CellSet::EMPTY)
}
