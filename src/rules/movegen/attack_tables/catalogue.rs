//! All the attack tables of a variant, and the index that finds the tables of a piece.
//!
//! A piece has up to three tables: one for its quiet moves, one for its attacks, and one for the
//! captures in which it moves to the victim's cell. For most pieces the three are the same table.
//!
//! The *walker* (`movegen::reference`) follows move rules step by step, and stands in for a table that is
//! not compiled. The *move table* is a faster copy of all the tables, for small and plain variants.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::table::AttackTable;
use crate::rules::board::cell_set::{self, CellSet, CellSets};
use crate::rules::ids::{MAX_KINDS, MAX_PLAYERS};
use crate::rules::movegen::move_table::{MOVE_TABLE_WORDS, MoveTable};
use crate::rules::movegen::reference::empty_board;
use crate::rules::{EnPassantRight, Kind, Modality, MoveRule, Piece, Player, Variant};

/// How much memory and time the compiled tables of a variant may take, counted in words of a table.
/// In a very large variant, the tables that do not fit are left to the walker.
const COMPILE_BUDGET: usize = 2 << 20;

/// Everything that the move generator looks up about a variant.
#[derive(Debug, Default)]
pub(in crate::rules) struct AttackTables {
    /// The number of 64-bit words in a set of cells on this board.
    pub(super) cell_set_width: usize,
    /// The distinct tables. Pieces that use the same move rules in the same way share one.
    tables: Vec<AttackTable>,
    /// The tables of each piece, indexed by owner, by kind, and by 0 for moved or 1 for unmoved.
    table_indices: [[[TableIndices; 2]; MAX_KINDS]; MAX_PLAYERS],
    /// Set once the tables are compiled: to the move table, or to `None` if the variant can have none.
    compiled: OnceLock<Option<MoveTable>>,
    /// A list of a single set, which holds every cell of the board.
    all_cells: CellSets,
    /// The cells on which each piece promotes, indexed by [`promotion_zone_index`].
    promotion_zones: CellSets,
    /// For each cell, the double steps that the piece which starts there has on an empty board.
    pub double_steps: Vec<Vec<EnPassantRight>>,
}

/// Where the three tables of a piece are in [`AttackTables::tables`].
#[derive(Clone, Copy, Debug, Default)]
struct TableIndices {
    quiet_moves: u16,
    attacks: u16,
    moving_attacks: u16,
}

impl AttackTables {
    /// Sets up the tables of `variant`, without compiling them.
    pub(in crate::rules) fn new(variant: &Variant) -> AttackTables {
        let cell_set_width = cell_set::width(variant.board.cell_count());
        let mut all_cells = CellSets::new(1, cell_set_width);
        for cell in variant.board.cells() {
            all_cells.insert(0, cell);
        }

        let mut attack_tables = AttackTables {
            cell_set_width,
            all_cells,
            promotion_zones: find_promotion_zones(variant, cell_set_width),
            double_steps: find_double_steps(variant),
            ..AttackTables::default()
        };
        attack_tables.add_tables(variant);
        attack_tables
    }

    /// Gives every piece of `variant` its three tables.
    fn add_tables(&mut self, variant: &Variant) {
        let mut known_tables = HashMap::new();
        for piece in all_piece_states(variant) {
            let mut index_for = |purpose| self.find_or_add_table(variant, piece, purpose, &mut known_tables);
            let indices = TableIndices {
                quiet_moves: index_for(TablePurpose::QuietMoves),
                attacks: index_for(TablePurpose::Attacks),
                moving_attacks: index_for(TablePurpose::MovingAttacks),
            };
            self.table_indices[piece.owner.index()][piece.kind.index()][usize::from(piece.unmoved)] = indices;
        }
    }

    /// Returns the index of the table that serves `piece` for `purpose`. Adds the table, unless an
    /// equal one is among `known_tables`.
    fn find_or_add_table(
        &mut self,
        variant: &Variant,
        piece: Piece,
        purpose: TablePurpose,
        known_tables: &mut HashMap<TableKey, u16>,
    ) -> u16 {
        let mut rule_indices = Vec::new();
        let mut move_rules = Vec::new();
        for (rule_index, rule) in variant.piece(piece.kind).move_rules.iter().enumerate() {
            if rule.is_available_to(piece) && purpose.includes(rule) {
                rule_indices.push(rule_index);
                move_rules.push(rule);
            }
        }

        let is_owner_specific = move_rules.iter().any(|rule| depends_on_owner(rule));
        let owner = if is_owner_specific { Some(piece.owner) } else { None };
        let key = TableKey { kind: piece.kind, rule_indices, owner };
        if let Some(&known_index) = known_tables.get(&key) {
            return known_index;
        }

        let new_index = self.tables.len() as u16;
        self.tables.push(AttackTable::new(piece, &move_rules));
        known_tables.insert(key, new_index);
        new_index
    }

    /// Compiles the tables that fit the budget, and then the move table. Later calls do nothing.
    pub(super) fn compile(&self, variant: &Variant) {
        self.compiled.get_or_init(|| {
            let mut budget = COMPILE_BUDGET;
            for table in &self.tables {
                table.compile(variant, &mut budget);
            }
            MoveTable::new(variant)
        });
    }

    /// Returns whether [`AttackTables::compile`] has run.
    #[cfg(test)]
    pub(super) fn is_compiled(&self) -> bool {
        self.compiled.get().is_some()
    }

    /// Returns the move table, or `None` if the variant has none or is not compiled yet.
    #[inline(always)]
    pub(in crate::rules) fn move_table<const W: usize>(&self) -> Option<&MoveTable> {
        // `W` is a constant, so the code for larger boards does not even contain the look-up.
        if W != MOVE_TABLE_WORDS {
            return None;
        }
        self.compiled.get()?.as_ref()
    }

    /// Returns the set of all cells of the board.
    #[inline(always)]
    pub(in crate::rules) fn all_cells<const W: usize>(&self) -> CellSet<W> {
        self.all_cells.get(0)
    }

    /// Returns the cells on which `piece` promotes. The set is empty for a piece that never does.
    #[inline(always)]
    pub(in crate::rules) fn promotion_zone<const W: usize>(&self, piece: Piece) -> CellSet<W> {
        self.promotion_zones.get(promotion_zone_index(piece))
    }

    /// Returns the table of the cells that `piece` attacks.
    #[inline(always)]
    pub(in crate::rules) fn attacks(&self, piece: Piece) -> &AttackTable {
        &self.tables[usize::from(self.table_indices(piece).attacks)]
    }

    /// Returns the table of the cells on which `piece` captures by moving there, not remotely.
    pub(in crate::rules) fn moving_attacks(&self, piece: Piece) -> &AttackTable {
        &self.tables[usize::from(self.table_indices(piece).moving_attacks)]
    }

    /// Returns the table of the quiet moves of `piece`, or `None` if the piece moves as it captures.
    #[inline(always)]
    pub(in crate::rules) fn separate_quiet_moves(&self, piece: Piece) -> Option<&AttackTable> {
        let indices = self.table_indices(piece);
        if indices.quiet_moves == indices.attacks {
            return None;
        }
        Some(&self.tables[usize::from(indices.quiet_moves)])
    }

    #[inline(always)]
    fn table_indices(&self, piece: Piece) -> TableIndices {
        self.table_indices[piece.owner.index()][piece.kind.index()][usize::from(piece.unmoved)]
    }
}

/// Which of a piece's move rules a table is made from.
#[derive(Clone, Copy)]
enum TablePurpose {
    /// The rules by which the piece moves to an empty cell.
    QuietMoves,
    /// The rules by which the piece captures.
    Attacks,
    /// The rules by which the piece captures by moving to its victim's cell, not remotely.
    MovingAttacks,
}

impl TablePurpose {
    fn includes(self, rule: &MoveRule) -> bool {
        match self {
            TablePurpose::QuietMoves => rule.modality != Modality::Capture && !rule.is_remote,
            TablePurpose::Attacks => rule.modality != Modality::Move,
            TablePurpose::MovingAttacks => rule.modality != Modality::Move && !rule.is_remote,
        }
    }
}

/// What decides the contents of a table. Pieces with equal keys share one table.
#[derive(PartialEq, Eq, Hash)]
struct TableKey {
    kind: Kind,
    /// Which of the kind's move rules the table is made from.
    rule_indices: Vec<usize>,
    /// The owner, or `None` if those rules are the same for every player.
    owner: Option<Player>,
}

/// Returns whether `rule` may differ between players. Steps that are listed one by one, such as a
/// pawn's, and regions are both given as White sees them, and are flipped for the others.
fn depends_on_owner(rule: &MoveRule) -> bool {
    rule.has_listed_steps || rule.from.is_some() || rule.to.is_some()
}

/// Returns a piece of each kind and owner in `variant`, both as moved and as unmoved.
pub(in crate::rules) fn all_piece_states(variant: &Variant) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for kind in variant.kinds() {
        for &owner in variant.players() {
            pieces.push(Piece { owner, kind, unmoved: false });
            pieces.push(Piece { owner, kind, unmoved: true });
        }
    }
    pieces
}

/// Returns the index of the set for `piece` in [`AttackTables::promotion_zones`].
#[inline(always)]
fn promotion_zone_index(piece: Piece) -> usize {
    piece.kind.index() * MAX_PLAYERS + piece.owner.index()
}

/// Returns the promotion zone of each piece, indexed by [`promotion_zone_index`].
fn find_promotion_zones(variant: &Variant, cell_set_width: usize) -> CellSets {
    let mut zones = CellSets::new(MAX_KINDS * MAX_PLAYERS, cell_set_width);
    for &owner in variant.players() {
        for kind in variant.kinds() {
            let piece = Piece::new(owner, kind);
            for cell in variant.board.cells() {
                if variant.is_in_promotion_zone(piece, cell) {
                    zones.insert(promotion_zone_index(piece), cell);
                }
            }
        }
    }
    zones
}

/// Returns, for each cell, the double steps that the piece which starts there has on an empty board.
fn find_double_steps(variant: &Variant) -> Vec<Vec<EnPassantRight>> {
    let mut double_steps = vec![Vec::new(); variant.board.cell_count()];
    for &owner in variant.players() {
        for &(cell, kind) in &variant.army(owner).start {
            let piece = Piece { owner, kind, unmoved: true };
            variant.walk_double_steps(piece, cell, empty_board, |double_step| {
                double_steps[cell.index()].push(double_step);
            });
        }
    }
    double_steps
}
