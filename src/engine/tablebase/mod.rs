//! Endgame tables: the distance to mate of every position with a given few pieces, on a cube of
//! four or five cells a side. The draws by repetition and by fifty moves play no part.

mod blocker_table;
mod cache;
mod claims;
mod endgame;
mod index;
mod material;
pub(super) mod probe;
mod retro;
mod summary;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use claims::claims;
pub(crate) use material::Material;
pub(crate) use summary::Summary;

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use endgame::Endgame;
use index::Index;
use value::DtmCode;

use crate::rules::{Mechanism, Move, Position, Variant};

/// What perfect play gives the player on turn. The count is of the winner's moves, so that
/// `Loss(0)` is mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dtm {
    Win(u32),
    Draw,
    Loss(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TablebaseError {
    #[error("expected White's pieces, a dash and Black's, each with one king, such as KQ-K")]
    Malformed,
    #[error("this variant has no piece `{0}`")]
    NoSuchPiece(char),
    #[error("tables are for up to four pieces without pawns, and for king and pawn against king")]
    TooMany,
    #[error("this game is beyond the tables, which are for a cube of four or five cells a side")]
    Board,
    #[error("tables do not cover {}", .0.name())]
    Unsupported(Mechanism),
    #[error("tables do not cover pieces in reserve, or pieces with the rights of a first move")]
    Rights,
    #[error("this ending has mates too long for a table")]
    TooLong,
    #[error("the table was stopped before it was finished")]
    Stopped,
}

/// Tables are right for these mechanisms only, and only once no right to use them is left.
fn check_mechanisms(mut used: impl Iterator<Item = Mechanism>) -> Result<(), TablebaseError> {
    use Mechanism::*;
    let unknown = used.find(|mechanism| ![Drops, Castling, DoubleStep, FirstMove].contains(mechanism));
    unknown.map(TablebaseError::Unsupported).map_or(Ok(()), Err)
}

struct Tablebase {
    index: Index,
    values: Vec<u8>,
}

/// The tables in memory and on disk. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct Tablebases {
    cache: Option<Arc<PathBuf>>,
    loaded: Arc<Mutex<HashMap<Endgame, Arc<Tablebase>>>>,
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Tables").field("cache", &self.cache).finish_non_exhaustive()
    }
}

impl Tablebases {
    /// `cache` is a folder, which is made when it is first needed.
    pub(crate) fn new(cache: Option<PathBuf>) -> Tablebases {
        Tablebases { cache: cache.map(Arc::new), loaded: Arc::default() }
    }

    /// Makes sure of this table and of those that captures and promotions lead to. `progress` is
    /// told how many steps of how many are done.
    pub(crate) fn build(
        &self,
        variant: &Variant,
        material: Material,
        stop: &AtomicBool,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<(), TablebaseError> {
        variant.compile_tables();
        self.build_ending(variant, &material.arrange(variant)?.endgame, stop, &mut progress)?;
        progress(retro::STEPS, retro::STEPS);
        Ok(())
    }

    /// Nothing unless the table has been built, in this run or an earlier one.
    pub(crate) fn probe(&self, position: &Position) -> Option<Dtm> {
        self.value(position).map(DtmCode::verdict)
    }

    /// The quickest win, a move that keeps the draw, or the longest defence.
    pub(crate) fn best_move(&self, position: &Position) -> Option<Move> {
        self.ranked_moves(position)?.first().map(|&(mv, _)| mv)
    }

    /// Every legal move with what it gives its player, the best first.
    pub(super) fn ranked_moves(&self, position: &Position) -> Option<Vec<(Move, Dtm)>> {
        self.value(position)?;
        let mut ranked = Vec::new();
        for mv in position.legal_moves() {
            let mut next = position.clone();
            next.play_unchecked(mv);
            ranked.push((mv, self.value(&next)?.before()));
        }
        // Between equals, a capture leaves the opponent least to hope for.
        ranked.sort_by_key(|&(mv, value)| (-value.rank(), position.captured_by(mv).is_none()));
        Some(ranked.into_iter().map(|(mv, value)| (mv, value.verdict())).collect())
    }

    /// Nothing unless the table has been built. This reads all of it, so keep the answer.
    pub(crate) fn summary(&self, variant: &Arc<Variant>, material: Material) -> Option<Summary> {
        let arranged = material.arrange(variant).ok()?;
        Some(summary::summarise(variant, material, &arranged, &*self.find(&arranged.endgame)?))
    }

    fn value(&self, position: &Position) -> Option<DtmCode> {
        let material = Material::of(position)?;
        let arranged = material.arrange(position.variant()).ok()?;
        let table = self.find(&arranged.endgame)?;
        let cells = arranged.sort(material::cells(position));
        Some(DtmCode(table.values[table.index.slot(cells, arranged.side(position.turn().index()))]))
    }

    fn build_ending(
        &self,
        variant: &Variant,
        endgame: &Endgame,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Arc<Tablebase>, TablebaseError> {
        let mut conversions = Vec::new();
        for conversion in endgame.conversions() {
            // These are over in a moment.
            let table = self.build_ending(variant, &conversion.arranged.endgame, stop, &mut |_, _| ())?;
            conversions.push((conversion, table));
        }
        if let Some(table) = self.find(endgame) {
            return Ok(table);
        }
        let table = retro::analyse(variant, endgame, &conversions, stop, progress)?;
        if let Some(folder) = &self.cache {
            // A cache that cannot be written costs only time in the next run.
            let _ = cache::save(folder, endgame, &table.values);
        }
        Ok(self.keep(endgame, table))
    }

    fn find(&self, endgame: &Endgame) -> Option<Arc<Tablebase>> {
        if let Some(table) = self.loaded().get(endgame) {
            return Some(table.clone());
        }
        let values = cache::load(self.cache.as_deref()?, endgame)?;
        let index = Index::new(endgame);
        (values.len() == index.len()).then(|| self.keep(endgame, Tablebase { index, values }))
    }

    fn keep(&self, endgame: &Endgame, table: Tablebase) -> Arc<Tablebase> {
        self.loaded().entry(endgame.clone()).or_insert(Arc::new(table)).clone()
    }

    fn loaded(&self) -> MutexGuard<'_, HashMap<Endgame, Arc<Tablebase>>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
