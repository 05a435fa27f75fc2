//! The features of single pieces: placement, open files, mobility, guards, outposts and pairs.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::FeatureCounter;
use crate::engine::eval::piece_values::PieceClass;
use crate::engine::eval::tally::Tally;
use crate::engine::eval::terms::{PieceTerm, Term, slot};
use crate::rules::Kind;

impl<const W: usize> FeatureCounter<'_, W> {
    /// Counts the features of each of the player's pieces that is not part of the pawn structure.
    #[inline(always)]
    pub(super) fn count_pieces(&self, tally: &mut impl Tally) {
        let own = self.own;
        let geometry = &self.evaluator.geometry;
        let structure = &self.map.pawn_structure;
        let enemy_attacks = self.map.attacks_against(self.player);
        let pawn_paths = geometry.pawn_paths(self.player);
        let own_pawns = &structure.pawns[self.player.index()];
        let all_pawns = structure.all_pawns();
        let outposts = structure.outposts(self.player);
        let king_distances = own.king.map(|king| geometry.distances_from(king));

        let mut pairs = PairFinder::default();
        for info in &own.pieces {
            let kind = self.evaluator.kind(info.piece.kind);
            tally.add_placement(kind, self.player, info.cell);

            // An unusual pawn, which the pawn structure leaves out, still gains by advancing.
            if info.class == PieceClass::Pawn {
                let distance_slot = pawn_paths.distance_slot(info.cell);
                tally.add(Term::PawnAdvance, Term::PawnAdvance.capped_slot(distance_slot), 1);
                continue;
            }

            // On any board, the "file" ahead of a piece is the path that a pawn would take from its cell.
            let file = pawn_paths.front_span::<W>(info.cell);
            tally.add_for_kind_if(kind, PieceTerm::OpenFile, slot::HALF_OPEN, !file.intersects(*own_pawns));
            tally.add_for_kind_if(kind, PieceTerm::OpenFile, slot::FULLY_OPEN, !file.intersects(all_pawns));
            if info.class == PieceClass::King {
                continue;
            }

            let safe_cells = info.attacks - own.cells - enemy_attacks.by_cheaper_class[info.class.index()];
            tally.add_mobility(kind, safe_cells.len());
            tally.add_for_kind_if(kind, PieceTerm::Guarded, slot::ONLY, own.guarded.once.contains(info.cell));
            tally.add_for_kind_if(kind, PieceTerm::Outpost, slot::ONLY, outposts.contains(info.cell));

            let completes_pair = pairs.add_piece(info.piece.kind);
            tally.add_for_kind_if(kind, PieceTerm::Pair, slot::ONLY, completes_pair);

            if let Some(king_distances) = king_distances {
                let distance = self.relative_king_distance(king_distances, info.cell);
                tally.add_for_kind(kind, PieceTerm::KingDistance, slot::OWN_KING, distance);
            }
        }
    }
}

/// Spots the second piece of each kind in a list. Each field has one bit for each kind.
#[derive(Default)]
struct PairFinder {
    seen_once: u32,
    seen_twice: u32,
}

impl PairFinder {
    /// Notes one more piece, and returns whether it is exactly the second of its kind.
    #[inline(always)]
    fn add_piece(&mut self, kind: Kind) -> bool {
        let kind_bit = 1 << kind.index();
        let is_second = (self.seen_once & !self.seen_twice & kind_bit) != 0;
        self.seen_twice |= self.seen_once & kind_bit;
        self.seen_once |= kind_bit;
        is_second
    }
}
