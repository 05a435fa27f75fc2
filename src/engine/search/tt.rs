//! The transposition table (TT), which remembers what the search has found for each position.
//!
//! The low bits of a position's key choose a *bucket* of four *slots*, and the entry may be in any of them.
//!
//! Threads share the table by Hyatt and Mann's lockless hashing. A slot is two words: the packed entry, and
//! that word xor the key. If two threads write a slot at once, its halves do not fit together, and it
//! matches no key.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::score::Window;
use crate::rules::Move;
use crate::rules::cpu::prefetch;

/// The size to which the table may grow unless another is set, in megabytes.
pub(crate) const DEFAULT_HASH_MB: usize = 64;

/// The size of a bucket, which is that of one line of the processor's cache.
const BUCKET_BYTES: usize = 64;
/// The size of a bucket in words, two for each slot.
const BUCKET_WORDS: usize = BUCKET_BYTES / size_of::<u64>();
/// The number of entries that a bucket holds.
const SLOTS_PER_BUCKET: u64 = BUCKET_WORDS as u64 / 2;
/// The size of the smallest table, in buckets.
const MIN_BUCKETS: u64 = 1 << 10;
/// The bytes in a megabyte.
const MEGABYTE: u64 = 1 << 20;

/// Searches are numbered modulo this, which is all that six bits can tell apart.
const GENERATIONS: u64 = 64;
/// When a bucket is full, each search since an entry was stored weighs like this many plies less depth.
const PLIES_PER_GENERATION: i32 = 4;
/// A bound does not replace this search's entry for the same position if that is deeper by more than this.
const REPLACEMENT_DEPTH_SLACK: i32 = 3;

/// Where the 16 bits of the score start in a packed entry. The move takes the 32 bits below them.
const SCORE_SHIFT: u32 = 32;
/// Where the 8 bits of the depth start in a packed entry.
const DEPTH_SHIFT: u32 = 48;
/// Where the 2 bits of the bound start in a packed entry. They are 0 in an empty slot.
const BOUND_SHIFT: u32 = 56;
/// Where the 6 bits of the generation start in a packed entry.
const GENERATION_SHIFT: u32 = 58;

/// The place of one entry: the packed entry, and then that word xor the position's key.
type Slot = [AtomicU64; 2];

/// A hash table from positions to search results. It must be prepared before each search.
#[derive(Debug, Default)]
pub(in crate::engine) struct TranspositionTable {
    /// The buckets, and one bucket's worth of padding so that they can start on a cache line.
    words: Vec<AtomicU64>,
    /// The index in `words` at which the first bucket starts.
    first_word: usize,
    /// The number of buckets: a power of two, or 0 until the table is prepared.
    bucket_count: usize,
    /// The number of the current search, modulo [`GENERATIONS`].
    generation: u64,
    /// The size to which the table may grow, in megabytes, or `None` for [`DEFAULT_HASH_MB`].
    pub(in crate::engine) max_megabytes: Option<usize>,
}

/// What a search of one position has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) struct TtEntry {
    /// The best move, if one beat `alpha`. It is checked for legality before it is played, so a collision
    /// of keys does no harm.
    pub best_move: Option<Move>,
    /// The score for the side to move.
    pub score: i32,
    /// The depth of the search, in plies.
    pub depth: i32,
    pub bound: Bound,
}

/// How a stored score relates to the true one. The numbers are those in a packed entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Bound {
    /// The search failed high, so the true score is at least the stored one.
    Lower = 1,
    /// The search failed low, so the true score is at most the stored one.
    Upper = 2,
    /// The score lay within the window.
    Exact = 3,
}

impl TranspositionTable {
    /// Readies the table for a search of about this many nodes. If the table has to change its size, it
    /// loses its entries.
    ///
    /// It grows no more than the search calls for, since a small table stays in the processor's cache.
    pub(in crate::engine) fn prepare(&mut self, expected_nodes: u64) {
        let max_buckets = self.max_buckets();
        let needed_buckets = expected_nodes / SLOTS_PER_BUCKET;
        let bucket_count = needed_buckets.clamp(MIN_BUCKETS, max_buckets).next_power_of_two() as usize;

        let is_too_small = self.bucket_count < bucket_count;
        let is_too_large = self.bucket_count as u64 > max_buckets;
        if is_too_small || is_too_large {
            self.clear();
            self.allocate(bucket_count);
        }
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    /// Returns the most buckets that the limit of size allows, rounded down to a power of two.
    fn max_buckets(&self) -> u64 {
        let megabytes = self.max_megabytes.unwrap_or(DEFAULT_HASH_MB).max(1);
        let bytes = MEGABYTE << megabytes.ilog2();
        bytes / BUCKET_BYTES as u64
    }

    /// Gives the table this many empty buckets, each on a cache line of its own.
    fn allocate(&mut self, bucket_count: usize) {
        // Zeroed pages come from the system untouched, and the conversion to atomics is made in place, so
        // this takes no time.
        let zeros = vec![0; (bucket_count + 1) * BUCKET_WORDS];
        self.words = zeros.into_iter().map(AtomicU64::new).collect();

        let address = self.words.as_ptr().addr();
        let padding_bytes = address.next_multiple_of(BUCKET_BYTES) - address;
        self.first_word = padding_bytes / size_of::<u64>();
        self.bucket_count = bucket_count;
    }

    /// Forgets every entry and frees the memory. Only the limit of size is kept.
    pub(in crate::engine) fn clear(&mut self) {
        *self = TranspositionTable { max_megabytes: self.max_megabytes, ..TranspositionTable::default() };
    }

    /// Returns the slots in which the entry for this key may be.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot] {
        let bucket_index = key as usize & (self.bucket_count - 1);
        let start = self.first_word + bucket_index * BUCKET_WORDS;
        let (slots, _) = self.words[start..][..BUCKET_WORDS].as_chunks();
        slots
    }

    /// Asks for the key's bucket to be brought into the processor's cache, ahead of a probe.
    #[inline(always)]
    pub(in crate::engine) fn prefetch(&self, key: u64) {
        prefetch(&self.bucket(key)[0]);
    }

    /// Returns the entry that is stored under this key, if there is one.
    #[inline(always)]
    pub(in crate::engine) fn probe(&self, key: u64) -> Option<TtEntry> {
        for [data_word, key_word] in self.bucket(key) {
            let data = data_word.load(Relaxed);
            let stored_key = data ^ key_word.load(Relaxed);
            if stored_key == key {
                return TtEntry::unpack(data);
            }
        }
        None
    }

    /// Stores an entry under this key, unless the table holds a much better one for it.
    ///
    /// The entry takes the first slot of its bucket that is empty or has the same key. Failing that, it
    /// replaces the entry that is worth least, by depth and age.
    pub(in crate::engine) fn store(&self, key: u64, mut entry: TtEntry) {
        let bucket = self.bucket(key);
        let mut chosen_slot = &bucket[0];
        let mut lowest_worth = i32::MAX;

        for slot in bucket {
            let [data_word, key_word] = slot;
            let data = data_word.load(Relaxed);
            let Some(old_entry) = TtEntry::unpack(data) else {
                chosen_slot = slot;
                break;
            };
            let age = self.age_of(data);

            let stored_key = data ^ key_word.load(Relaxed);
            if stored_key == key {
                let is_much_shallower = entry.depth + REPLACEMENT_DEPTH_SLACK < old_entry.depth;
                if age == 0 && entry.bound != Bound::Exact && is_much_shallower {
                    return;
                }
                // A search that fails low finds no best move, so the old one is still the best guess.
                entry.best_move = entry.best_move.or(old_entry.best_move);
                chosen_slot = slot;
                break;
            }

            let worth = old_entry.depth - PLIES_PER_GENERATION * age;
            if worth < lowest_worth {
                lowest_worth = worth;
                chosen_slot = slot;
            }
        }

        let data = entry.pack(self.generation);
        let [data_word, key_word] = chosen_slot;
        data_word.store(data, Relaxed);
        key_word.store(data ^ key, Relaxed);
    }

    /// Returns how many searches ago a packed entry was stored, modulo [`GENERATIONS`].
    #[inline(always)]
    fn age_of(&self, data: u64) -> i32 {
        let stored_generation = data >> GENERATION_SHIFT;
        (self.generation.wrapping_sub(stored_generation) % GENERATIONS) as i32
    }
}

impl TtEntry {
    /// Returns whether the stored score answers a search with this window. The depth is not looked at.
    #[inline]
    pub(super) fn allows_cutoff(&self, window: Window) -> bool {
        match self.bound {
            Bound::Lower => self.score >= window.beta,
            Bound::Upper => self.score <= window.alpha,
            Bound::Exact => true,
        }
    }

    /// Packs the entry, and the number of the search that stores it, into one word.
    #[inline(always)]
    fn pack(self, generation: u64) -> u64 {
        let move_bits = u64::from(self.best_move.map_or(0, Move::to_bits));
        let score_bits = u64::from(self.score as u16) << SCORE_SHIFT;
        let depth_bits = u64::from(self.depth as u8) << DEPTH_SHIFT;
        let bound_bits = (self.bound as u64) << BOUND_SHIFT;
        let generation_bits = generation << GENERATION_SHIFT;
        move_bits | score_bits | depth_bits | bound_bits | generation_bits
    }

    /// Reads a packed entry, or returns `None` for the word of an empty slot.
    #[inline(always)]
    fn unpack(data: u64) -> Option<TtEntry> {
        let bound = match (data >> BOUND_SHIFT) & 0b11 {
            0 => return None,
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        };
        // Each cast cuts off the fields above the one that is read.
        Some(TtEntry {
            best_move: Move::from_bits(data as u32),
            score: i32::from((data >> SCORE_SHIFT) as i16),
            depth: i32::from((data >> DEPTH_SHIFT) as u8),
            bound,
        })
    }
}
