//! The collection of tables. It builds them, keeps them in memory and on disk, and answers questions about
//! positions from them.
//!
//! Only [`Tablebases::build`] makes a table. Everything else uses those that exist, from this run or an
//! earlier one.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::cache;
use super::coverage::TablebaseError;
use super::dtm::{Dtm, DtmCode};
use super::endgame::Endgame;
use super::index::Index;
use super::material::{Material, to_endgame_position};
use super::retrograde::{PROGRESS_STEPS, build_table};
use super::summary::{Summary, summarise};
use super::table::{SubTable, Table};
use crate::rules::{Move, Position, Variant};

/// The tables in memory and on disk. Clones share them, and may be used from any thread.
#[derive(Clone, Default)]
pub(crate) struct Tablebases {
    /// The folder that the tables are saved in, or `None` to keep them in memory only.
    cache_folder: Option<Arc<PathBuf>>,
    loaded: Arc<Mutex<HashMap<Endgame, Arc<Table>>>>,
}

/// A legal move, and its result for the player who makes it.
pub(super) struct RankedMove {
    pub mv: Move,
    pub result: DtmCode,
}

impl Tablebases {
    /// Creates a collection with no table in memory. The cache folder is made when it is first needed.
    pub(crate) fn new(cache_folder: Option<PathBuf>) -> Tablebases {
        Tablebases { cache_folder: cache_folder.map(Arc::new), loaded: Arc::default() }
    }

    /// Builds the table for this material, and those that its captures and promotions lead into, unless
    /// they exist already.
    ///
    /// `progress` is called with the number of steps that are done and their total. Setting `stop` ends the
    /// work with [`TablebaseError::Stopped`].
    pub(crate) fn build(
        &self,
        variant: &Variant,
        material: Material,
        stop: &AtomicBool,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<(), TablebaseError> {
        variant.compile_tables();
        let canonical = material.to_endgame(variant)?;
        self.find_or_build(variant, &canonical.endgame, stop, &mut progress)?;
        progress(PROGRESS_STEPS, PROGRESS_STEPS);
        Ok(())
    }

    /// Returns the result of perfect play for the player to move, or `None` if there is no table for the
    /// position.
    pub(crate) fn probe(&self, position: &Position) -> Option<Dtm> {
        self.look_up(position).map(DtmCode::decode)
    }

    /// Returns the quickest win, a move that keeps the draw, or the longest defence. Returns `None` if there
    /// is no table for the position, or no legal move.
    pub(crate) fn best_move(&self, position: &Position) -> Option<Move> {
        let ranked = self.ranked_moves(position)?;
        ranked.first().map(|best| best.mv)
    }

    /// Returns every legal move with its result, the best first, or `None` if a table is missing.
    pub(super) fn ranked_moves(&self, position: &Position) -> Option<Vec<RankedMove>> {
        // The position needs a table of its own, even if all its moves lead into other tables.
        self.look_up(position)?;

        let mut ranked = Vec::new();
        for mv in position.legal_moves() {
            let mut after_move = position.clone();
            after_move.play_unchecked(mv);
            let result = self.look_up(&after_move)?.one_ply_earlier();
            ranked.push(RankedMove { mv, result });
        }

        // Of two moves with the same result, a capture comes first: it leaves the opponent least to hope for.
        ranked.sort_by_key(|ranked_move| {
            let is_capture = position.captured_by(ranked_move.mv).is_some();
            Reverse((ranked_move.result.preference(), is_capture))
        });
        Some(ranked)
    }

    /// Counts the results in the table for this material, or returns `None` if that has not been built.
    ///
    /// This reads the whole table, so keep the answer.
    pub(crate) fn summary(&self, variant: &Arc<Variant>, material: Material) -> Option<Summary> {
        let canonical = material.to_endgame(variant).ok()?;
        let table = self.find(&canonical.endgame)?;
        Some(summarise(variant, material, &canonical, &table))
    }

    /// Returns the position's entry in its table, or `None` if there is no such table.
    fn look_up(&self, position: &Position) -> Option<DtmCode> {
        let material = Material::from_position(position)?;
        let canonical = material.to_endgame(position.variant()).ok()?;
        let table = self.find(&canonical.endgame)?;
        Some(table.look_up(canonical.canonical_position(to_endgame_position(position))))
    }

    /// Returns the ending's table, which is built and saved if it does not exist.
    fn find_or_build(
        &self,
        variant: &Variant,
        endgame: &Endgame,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Arc<Table>, TablebaseError> {
        // The smaller tables come first even if this one exists, since playing from it needs them too. They
        // take only a moment, so they report no progress.
        let mut sub_tables = Vec::new();
        for conversion in endgame.conversions() {
            let table = self.find_or_build(variant, &conversion.result.endgame, stop, &mut |_, _| ())?;
            sub_tables.push(SubTable { conversion, table });
        }
        if let Some(table) = self.find(endgame) {
            return Ok(table);
        }

        let table = build_table(variant, endgame, &sub_tables, stop, progress)?;
        if let Some(folder) = &self.cache_folder {
            // A cache that cannot be written costs only time in the next run.
            let _ = cache::save(folder, endgame, &table.slots);
        }
        Ok(self.keep_in_memory(endgame, table))
    }

    /// Returns the ending's table from memory or from the cache, or `None` if it is in neither.
    fn find(&self, endgame: &Endgame) -> Option<Arc<Table>> {
        if let Some(table) = self.lock_loaded().get(endgame) {
            return Some(Arc::clone(table));
        }

        let folder = self.cache_folder.as_deref()?;
        let slots = cache::load(folder, endgame)?;
        let index = Index::new(endgame);
        if slots.len() != index.slot_count() {
            return None;
        }
        Some(self.keep_in_memory(endgame, Table { index, slots }))
    }

    /// Adds a table to those in memory and returns it. If another thread was quicker, its table is used.
    fn keep_in_memory(&self, endgame: &Endgame, table: Table) -> Arc<Table> {
        let mut loaded = self.lock_loaded();
        let kept = loaded.entry(endgame.clone()).or_insert(Arc::new(table));
        Arc::clone(kept)
    }

    /// Locks the tables in memory. Only finished tables are ever added, so a poisoned lock does no harm.
    fn lock_loaded(&self) -> MutexGuard<'_, HashMap<Endgame, Arc<Table>>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Leaves out the tables themselves, which hold millions of bytes.
impl fmt::Debug for Tablebases {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Tables").field("cache", &self.cache_folder).finish_non_exhaustive()
    }
}
