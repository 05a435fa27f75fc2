//! The pawn hash table, which spares working out the same pawn structure again.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::evaluator::Evaluator;
use super::pawn_structure::PawnStructure;
use super::players::MAX_PLAYERS;
use crate::rules::{CellSet, splitmix64};

/// The size of the largest table in bytes, before its number of entries is rounded up to a power of two.
const MAX_TABLE_BYTES: usize = 512 * 1024;

/// A table gets one entry for this many nodes of the search, since few moves make a new structure.
const NODES_PER_ENTRY: u64 = 32;

/// 2⁶⁴ divided by the golden ratio: the usual multiplier for hashing.
const HASH_MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15;

/// A cache of pawn structures. They hold scores, so a table must be used with one evaluator only.
pub(crate) struct PawnTable<const W: usize> {
    /// The number of entries is a power of two.
    entries: Vec<PawnStructure<W>>,
}

impl<const W: usize> PawnTable<W> {
    /// Makes a table to suit the length of a search. A short one would spend more time on clearing a large
    /// table than it gains.
    pub(crate) fn new(expected_nodes: u64) -> Self {
        let max_entries = (MAX_TABLE_BYTES / size_of::<PawnStructure<W>>()) as u64;
        let entry_count = (expected_nodes / NODES_PER_ENTRY).clamp(1, max_entries).next_power_of_two();
        PawnTable { entries: vec![PawnStructure::empty(); entry_count as usize] }
    }

    /// Returns the structure of these pawns. If the table lacks it, it is worked out and stored.
    #[inline(always)]
    pub(super) fn get(
        &mut self,
        evaluator: &Evaluator,
        pawns: &[CellSet<W>; MAX_PLAYERS],
    ) -> &PawnStructure<W> {
        let key = hash_pawns(pawns);
        let index_mask = self.entries.len() - 1;
        let entry = &mut self.entries[key as usize & index_mask];
        // The move picker generates moves from these sets, so equal keys are not proof enough.
        if entry.pawns != *pawns {
            *entry = PawnStructure::new(evaluator, pawns, key);
        }
        entry
    }
}

/// Hashes the sets word by word. Each step multiplies to 128 bits, and folds the two halves together.
#[inline(always)]
fn hash_pawns<const W: usize>(pawns: &[CellSet<W>; MAX_PLAYERS]) -> u64 {
    let mut hash = 0u64;
    for CellSet(words) in pawns {
        for &word in words {
            let product = u128::from(hash ^ word) * HASH_MULTIPLIER;
            let low_half = product as u64;
            let high_half = (product >> 64) as u64;
            hash = low_half ^ high_half;
        }
    }
    splitmix64(hash)
}
