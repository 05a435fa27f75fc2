//! Building the move table from a variant's compiled attack tables.

use super::table::{MOVE_TABLE_WORDS, MoveEntry, MoveTable, PIECE_INDEX_COUNT, piece_index};
use crate::rules::movegen::attack_tables::{AttackTable, all_piece_states};
use crate::rules::movegen::sliders::{NARROW_BOARD_CELLS, RayMasks};
use crate::rules::{Cell, CellSet, EnPassantRight, Piece, Variant};

/// The entries of one piece for all cells, before they are added to the table.
struct Row<'a> {
    /// The attack table whose ray masks the entries point into.
    attack_table: &'a AttackTable,
    entries: Vec<MoveEntry>,
}

/// What one attack table holds for one cell.
#[derive(Clone, Copy)]
struct CellMoves {
    leaps: u128,
    /// Where the cell's rays begin among the attack table's ray masks, or `None` if it has none.
    first_ray_mask: Option<u32>,
}

impl MoveTable {
    /// Builds the move table of `variant`, whose attack tables must have been compiled.
    ///
    /// Returns `None` unless the board is small, the rules are plain, pins decide legality, and every
    /// move is a simple leap or a straight ride.
    pub(in crate::rules) fn new(variant: &Variant) -> Option<MoveTable> {
        let cell_count = variant.board.cell_count();
        if cell_count > RayMasks::MAX_CELLS || !variant.is_plain || !variant.pins_suffice {
            return None;
        }

        let mut table = MoveTable {
            row_starts: [0; PIECE_INDEX_COUNT],
            entries: Vec::new(),
            ray_masks: Vec::new(),
            is_wide: cell_count > NARROW_BOARD_CELLS,
        };

        // Pieces that move alike share a row, so the table takes less of the processor's cache.
        let mut added_rows: Vec<Row> = Vec::new();
        for piece in all_piece_states(variant) {
            let row = Row::new(variant, piece)?;
            let row_number = match added_rows.iter().position(|added| added.is_same_as(&row)) {
                Some(row_number) => row_number,
                None => {
                    table.append_row(&row)?;
                    added_rows.push(row);
                    added_rows.len() - 1
                }
            };
            table.row_starts[piece_index(piece)] = (row_number * cell_count) as u32;
        }
        Some(table)
    }

    /// Appends the entries of `row` and the ray masks that they use. Returns `None` if the row's attack
    /// table holds more than leaps and straight rides.
    fn append_row(&mut self, row: &Row) -> Option<()> {
        // The row's masks are copied behind those of the earlier rows, so its indices shift.
        let mask_offset = self.ray_masks.len() as u32;
        for entry in &row.entries {
            let first_ray_mask = entry.first_ray_mask.map(|index| index + mask_offset);
            self.entries.push(MoveEntry { first_ray_mask, ..*entry });
        }

        if let Some(rays) = row.attack_table.leaps_and_rays()?.rays {
            self.ray_masks.extend(&rays.masks);
        }
        Some(())
    }
}

impl<'a> Row<'a> {
    /// Returns the row of `piece`, or `None` if it has more than leaps and straight rides.
    fn new(variant: &'a Variant, piece: Piece) -> Option<Self> {
        let mut entries = Vec::new();
        for from in variant.board.cells() {
            entries.push(MoveEntry::new(variant, piece, from)?);
        }
        Some(Row { attack_table: variant.attack_tables.attacks(piece), entries })
    }

    /// Returns whether the rows have equal entries, which point into the same ray masks.
    fn is_same_as(&self, other: &Row) -> bool {
        std::ptr::eq(self.attack_table, other.attack_table) && self.entries == other.entries
    }
}

impl MoveEntry {
    /// Returns the entry of `piece` on `from`, or `None` if it has more than leaps and straight rides.
    fn new(variant: &Variant, piece: Piece, from: Cell) -> Option<MoveEntry> {
        let attack_table = variant.attack_tables.attacks(piece);
        let quiet_table = variant.attack_tables.separate_quiet_moves(piece);
        let attacks = CellMoves::new(attack_table, from)?;
        let quiet_moves = match quiet_table {
            Some(quiet_table) => CellMoves::new(quiet_table, from)?,
            None => attacks,
        };

        // An entry has one set of rays, which must serve for captures and quiet moves alike.
        let has_rides = attacks.first_ray_mask.is_some() || quiet_moves.first_ray_mask.is_some();
        let may_have_separate_rides = quiet_table.is_some() && has_rides;

        let has_double_step = variant.piece(piece.kind).has_double_step;
        let double_steps = double_steps_from(variant, piece, from);
        let double_step = if has_double_step { double_steps.first().copied() } else { None };

        Some(MoveEntry {
            leap_attacks: attacks.leaps,
            quiet_leaps: quiet_moves.leaps,
            pseudo_attacks: attack_table.pseudo_attacks::<MOVE_TABLE_WORDS>(from).to_bits(),
            double_step,
            first_ray_mask: attacks.first_ray_mask,
            is_complete: !may_have_separate_rides && !has_special_moves(variant, piece, from),
        })
    }
}

impl CellMoves {
    /// Returns what `table` holds for `from`, or `None` if it has more than leaps and straight rides.
    fn new(table: &AttackTable, from: Cell) -> Option<CellMoves> {
        let parts = table.leaps_and_rays()?;
        Some(CellMoves {
            leaps: parts.leaps.get::<MOVE_TABLE_WORDS>(from.index()).to_bits(),
            first_ray_mask: parts.rays.and_then(|rays| rays.first_mask_index(from)),
        })
    }
}

/// Returns the double steps of the piece that starts on `from`, or none if `piece` has moved.
fn double_steps_from(variant: &Variant, piece: Piece, from: Cell) -> &[EnPassantRight] {
    if piece.unmoved { &variant.attack_tables.double_steps[from.index()] } else { &[] }
}

/// Returns whether `piece` on `from` may have a move that an entry cannot describe: a promotion, or an
/// unusual double step.
fn has_special_moves(variant: &Variant, piece: Piece, from: Cell) -> bool {
    let tables = &variant.attack_tables;
    let mut reach: CellSet<MOVE_TABLE_WORDS> = tables.attacks(piece).pseudo_attacks(from);
    if let Some(quiet_table) = tables.separate_quiet_moves(piece) {
        reach |= quiet_table.pseudo_attacks(from);
    }

    // An entry holds one double step. That must not lead to a cell which another move reaches too,
    // and must not be a king's, since the move table does not test where it ends for safety.
    let double_steps = double_steps_from(variant, piece, from);
    let double_step_targets: CellSet<MOVE_TABLE_WORDS> = double_steps.iter().map(|step| step.pawn).collect();
    let piece_type = variant.piece(piece.kind);
    let has_unusual_double_step = double_steps.len() > 1
        || reach.intersects(double_step_targets)
        || (piece_type.is_royal && piece_type.has_double_step);

    let may_promote = (reach | double_step_targets).intersects(tables.promotion_zone(piece));
    has_unusual_double_step || may_promote
}
