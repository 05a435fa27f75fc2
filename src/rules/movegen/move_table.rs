//! The attack tables of a small, straight board, laid flat: one cache line for each piece on each cell, in
//! plain integers. It serves the usual case, and leaves checks, pins, promotions and en passant to the rest.

use super::attack_tables::AttackTable;
use super::pins::CheckInfo;
use super::sliders::{RayMasks, follow_masks};
use super::{MoveSink, Scope};
use crate::rules::{Cell, CellSet, Move, MoveType, Origin, Piece, Position, Variant};

#[derive(Debug)]
pub(super) struct MoveTable {
    /// By [`slot`]: where the piece's entries begin.
    rows: [u32; 256],
    entries: Vec<MoveEntry>,
    masks: Vec<u128>,
    /// The board has more than 64 cells.
    pub is_wide: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct MoveEntry {
    leap_attacks: u128,
    quiet_leaps: u128,
    pseudo_attacks: u128,
    /// The cell that is skipped, and the target.
    double_step: Option<[Cell; 2]>,
    /// Where its rays begin among the masks.
    rays: Option<u32>,
    /// The fields above give all its moves.
    is_complete: bool,
}

/// A byte, so that no bound need be checked.
#[inline(always)]
fn slot(piece: Piece) -> usize {
    usize::from((piece.owner as u8) << 6 | piece.kind.0 << 1 | u8::from(piece.unmoved))
}

/// Lets the compiler drop the upper word on a board that has no use for it.
#[inline(always)]
fn narrowed<const WIDE: bool>(bits: u128) -> u128 {
    if WIDE { bits } else { u128::from(bits as u64) }
}

#[inline(always)]
fn bit<const WIDE: bool>(cell: Cell) -> u128 {
    if WIDE { 1 << (cell.0 % 128) } else { u128::from(1u64 << (cell.0 % 64)) }
}

impl MoveEntry {
    fn new(variant: &Variant, piece: Piece, from: Cell) -> Option<MoveEntry> {
        let tables = &variant.attack_tables;
        let (attacks, quiet) = (tables.attacks(piece), tables.quiet_moves(piece));
        let parts = |table: &AttackTable| {
            let (leaps, rays) = table.leaps_and_rays()?;
            Some((leaps.get::<2>(from.index()).to_bits(), rays.and_then(|rays| rays.start(from))))
        };
        let (leap_attacks, rays) = parts(attacks)?;
        let (quiet_leaps, quiet_rays) = quiet.map_or(Some((leap_attacks, rays)), parts)?;
        let double_steps = if piece.unmoved { &tables.double_steps[from.index()][..] } else { &[] };
        let mut reach = attacks.pseudo_attacks::<2>(from) | quiet.unwrap_or(attacks).pseudo_attacks(from);
        let steps_plainly = double_steps.len() < 2 && double_steps.iter().all(|step| !reach.has(step.pawn));
        reach |= double_steps.iter().map(|step| step.pawn).collect();
        Some(MoveEntry {
            leap_attacks,
            quiet_leaps,
            pseudo_attacks: attacks.pseudo_attacks::<2>(from).to_bits(),
            double_step: double_steps
                .first()
                .filter(|_| variant.piece(piece.kind).double_step)
                .map(|step| [step.skipped, step.pawn]),
            rays,
            is_complete: steps_plainly
                && (quiet.is_none() || rays.or(quiet_rays).is_none())
                && !(variant.piece(piece.kind).royal && variant.piece(piece.kind).double_step)
                && !reach.meets(tables.promotion_zone(piece)),
        })
    }
}

impl MoveTable {
    /// Nothing unless every move is a plain leap or a straight ride, and pins suffice.
    pub(super) fn new(variant: &Variant) -> Option<MoveTable> {
        let (tables, count) = (&variant.attack_tables, variant.board.cell_count());
        if count > RayMasks::MAX_CELLS || !variant.is_plain || !variant.pins_suffice {
            return None;
        }
        let mut table =
            MoveTable { rows: [0; 256], entries: Vec::new(), masks: Vec::new(), is_wide: count > 64 };
        // Pieces that move alike share a row, which spares the cache.
        let mut known: Vec<(&AttackTable, Vec<MoveEntry>)> = Vec::new();
        for (kind, &owner) in
            variant.kinds().flat_map(|kind| variant.players().iter().map(move |p| (kind, p)))
        {
            for piece in [false, true].map(|unmoved| Piece { owner, kind, unmoved }) {
                let row = variant.board.cells().map(|from| MoveEntry::new(variant, piece, from));
                let (attacks, row) = (tables.attacks(piece), row.collect::<Option<Vec<_>>>()?);
                let same = known.iter().position(|other| std::ptr::eq(other.0, attacks) && other.1 == row);
                table.rows[slot(piece)] = (same.unwrap_or(known.len()) * count) as u32;
                if same.is_none() {
                    let offset = table.masks.len() as u32;
                    let shifted = |&entry: &MoveEntry| MoveEntry {
                        rays: entry.rays.map(|start| start + offset),
                        ..entry
                    };
                    table.entries.extend(row.iter().map(shifted));
                    table.masks.extend(attacks.leaps_and_rays()?.1.iter().flat_map(|rays| &rays.masks));
                    known.push((attacks, row));
                }
            }
        }
        Some(table)
    }

    #[inline(always)]
    fn entry(&self, piece: Piece, from: Cell) -> &MoveEntry {
        &self.entries[self.rows[slot(piece)] as usize + from.index()]
    }

    #[inline(always)]
    fn rides<const WIDE: bool>(&self, entry: &MoveEntry, occupied: u128) -> u128 {
        match entry.rays {
            Some(start) => follow_masks::<WIDE>(&self.masks[start as usize..], occupied),
            None => 0,
        }
    }

    #[inline(always)]
    pub(super) fn attacks(&self, piece: Piece, from: Cell, occupied: u128) -> u128 {
        let entry = self.entry(piece, from);
        entry.leap_attacks
            | if self.is_wide {
                self.rides::<true>(entry, occupied)
            } else {
                self.rides::<false>(entry, occupied)
            }
    }

    /// The cells that the king must not go to. Nothing if he is missing or in check, or a piece is pinned to him.
    #[inline(always)]
    fn king_danger<const WIDE: bool>(&self, position: &Position, [own, occupied]: [u128; 2]) -> Option<u128> {
        let cell = position.king(position.turn())?;
        let (royal, king) = (self.entry(position.piece_on(cell)?, cell), bit::<WIDE>(cell));
        let zone = narrowed::<WIDE>((royal.pseudo_attacks | royal.quiet_leaps) & !own) | king;
        let (mut danger, opponents) = (0, position.opponents::<2>(position.turn()).to_bits());
        for from in CellSet::<2>::from_bits(narrowed::<WIDE>(opponents)) {
            let entry = self.entry(position.piece_on(from)?, from);
            if entry.pseudo_attacks & zone == 0 {
                continue;
            }
            let rides = self.rides::<WIDE>(entry, occupied);
            danger |= entry.leap_attacks | rides;
            let screens = rides & own;
            if entry.pseudo_attacks & king != 0 && self.rides::<WIDE>(entry, occupied ^ screens) & king != 0 {
                return None;
            }
        }
        (danger & king == 0 && royal.is_complete).then_some(narrowed::<WIDE>(danger))
    }

    /// All moves but castlings and drops. It adds none, and says so, if they call for a [`CheckInfo`].
    #[inline(always)]
    pub(super) fn generate_legal<const WIDE: bool>(
        &self,
        position: &Position,
        scope: Scope,
        sink: &mut impl MoveSink,
    ) -> bool {
        let sets = Self::own_and_occupied::<WIDE>(position);
        let Some(danger) = self.king_danger::<WIDE>(position, sets) else { return false };
        self.generate::<WIDE>(position, sets[0], danger, scope, sink);
        true
    }

    #[inline(always)]
    fn own_and_occupied<const WIDE: bool>(position: &Position) -> [u128; 2] {
        let (own, occupied) = (position.cells_of::<2>(position.turn()), position.occupied::<2>());
        [narrowed::<WIDE>(own.to_bits()), narrowed::<WIDE>(occupied.to_bits())]
    }

    /// The moves of the pieces on `origins`, of which only the king's are tested, against `king_danger`.
    #[inline(always)]
    pub(super) fn generate<const WIDE: bool>(
        &self,
        position: &Position,
        origins: u128,
        king_danger: u128,
        scope: Scope,
        sink: &mut impl MoveSink,
    ) {
        let ([own, occupied], king) =
            (Self::own_and_occupied::<WIDE>(position), position.king(position.turn()));
        let (enemies, mut skipped) = (occupied ^ own, 0);
        for right in position.state.en_passant_rights.iter().flatten() {
            skipped |= bit::<WIDE>(right.skipped);
        }
        let empty = if scope == Scope::All { narrowed::<WIDE>(!occupied) } else { 0 };
        for from in CellSet::<2>::from_bits(narrowed::<WIDE>(origins)) {
            let Some(piece) = position.piece_on(from) else { continue };
            let entry = self.entry(piece, from);
            let may_take_en_passant = entry.pseudo_attacks & narrowed::<WIDE>(skipped) != 0
                && position.variant.piece(piece.kind).double_step;
            if !entry.is_complete || may_take_en_passant {
                position.generate_unpinned(from, scope, sink);
                continue;
            }
            let rides = self.rides::<WIDE>(entry, occupied);
            let targets = (entry.leap_attacks | rides) & enemies | (entry.quiet_leaps | rides) & empty;
            let barred = if Some(from) == king { king_danger } else { 0 };
            sink.many(Origin::Cell(from), CellSet::<2>::from_bits(targets & !barred), None);
            if let Some([over, to]) = entry.double_step
                && (bit::<WIDE>(over) | bit::<WIDE>(to)) & !empty == 0
            {
                sink.one(Move::new(from, to, MoveType::DoubleStep));
            }
        }
    }
}

impl Position {
    #[inline(never)]
    fn generate_unpinned(&self, from: Cell, scope: Scope, sink: &mut impl MoveSink) {
        let occupied = self.occupied::<2>();
        let sets = (occupied - self.cells_of(self.turn()), occupied);
        self.generate_for::<2, true>(from, scope, &CheckInfo::without_king(self, occupied), sets, sink);
    }
}
