//! Attack tables: the compiled form of the reference walker, as a set of cells for each origin.
//!
//! They are compiled only when [`Variant::compile_tables`] is called. Until then every answer is the
//! same, and comes from the walker.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::move_table::MoveTable;
use super::sliders::{ColumnRays, LinkedRays, RayMasks};
use crate::rules::board::cell_set::{self, CellSet, CellSets};
use crate::rules::board::step_table::RayStep;
use crate::rules::ids::{MAX_KINDS, MAX_PLAYERS};
use crate::rules::{Cell, EnPassantRight, Modality, MoveRule, Piece, Variant};

/// Bounds the memory and the time that the tables of an outsized variant take, in table words.
const BUDGET: usize = 2 << 20;

#[derive(Debug, Default)]
pub(in crate::rules) struct AttackTables {
    pub width: usize,
    tables: Vec<AttackTable>,
    /// Set once the tables are compiled.
    compiled: OnceLock<Option<MoveTable>>,
    /// By owner, kind and whether unmoved: the indices of its tables of quiet moves, of attacks, and of
    /// the attacks in which it moves.
    slots: [[[[u16; 3]; 2]; MAX_KINDS]; MAX_PLAYERS],
    /// One set: the whole board.
    pub cells: CellSets,
    /// By kind and player.
    promotes: CellSets,
    /// By cell, for the pawn that starts there.
    pub double_steps: Vec<Vec<EnPassantRight>>,
}

/// The cells that one piece moves to, or those that it attacks.
#[derive(Debug)]
pub(in crate::rules) struct AttackTable {
    piece: Piece,
    move_rules: Vec<MoveRule>,
    cell_tables: OnceLock<CellTables>,
    /// No piece in the way makes any difference.
    pub(super) only_leaps: bool,
    /// A piece can be in the way without standing on a cell that is reached.
    pub(in crate::rules) blockable: bool,
}

#[derive(Debug)]
struct CellTables {
    /// By cell: what is reached whatever stands in the way.
    leaps: CellSets,
    /// By cell: what is reached on the empty board.
    pseudo_attacks: CellSets,
    sliders: Sliders,
    /// The move rules that no table covers, which are walked step by step.
    walked: Vec<MoveRule>,
}

#[derive(Debug)]
enum Sliders {
    None,
    RayMasks(RayMasks),
    LinkedRays(LinkedRays),
    ColumnRays(ColumnRays),
}

impl AttackTables {
    pub(in crate::rules) fn new(variant: &Variant) -> AttackTables {
        let count = variant.board.cell_count();
        let width = cell_set::width(count);
        let mut attack_tables = AttackTables {
            width,
            cells: CellSets::new(1, width),
            promotes: CellSets::new(MAX_KINDS * MAX_PLAYERS, width),
            double_steps: vec![Vec::new(); count],
            ..AttackTables::default()
        };
        variant.board.cells().for_each(|cell| attack_tables.cells.insert(0, cell));
        for &owner in variant.players() {
            let army = variant.army(owner);
            for (kind, cell) in
                variant.kinds().flat_map(|kind| variant.board.cells().map(move |cell| (kind, cell)))
            {
                if variant.promotes(Piece::new(owner, kind), cell) {
                    attack_tables.promotes.insert(kind.index() * MAX_PLAYERS + owner.index(), cell);
                }
            }
            for &(cell, kind) in &army.start {
                let steps = &mut attack_tables.double_steps[cell.index()];
                variant.double_steps(
                    Piece { owner, kind, unmoved: true },
                    cell,
                    |_| None,
                    |step| steps.push(step),
                );
            }
        }
        attack_tables.add_tables(variant);
        attack_tables
    }

    /// Pieces that use the same move rules in the same way share one table.
    fn add_tables(&mut self, variant: &Variant) {
        let mut known = HashMap::new();
        for (kind, &owner) in
            variant.kinds().flat_map(|kind| variant.players().iter().map(move |p| (kind, p)))
        {
            for piece in [false, true].map(|unmoved| Piece { owner, kind, unmoved }) {
                self.slots[owner.index()][kind.index()][usize::from(piece.unmoved)] =
                    [(Modality::Capture, false), (Modality::Move, true), (Modality::Move, false)].map(
                        |(other, remote)| {
                            let all = variant.piece(kind).move_rules.iter().enumerate();
                            let (numbers, move_rules): (Vec<_>, Vec<_>) = all
                                .filter(|(_, rule)| {
                                    rule.open_to(piece) && rule.modality != other && (remote || !rule.remote)
                                })
                                .unzip();
                            let facing = move_rules
                                .iter()
                                .any(|rule| rule.exact || rule.from.is_some() || rule.to.is_some())
                                .then_some(owner);
                            *known.entry((kind, numbers, facing)).or_insert_with(|| {
                                self.tables.push(AttackTable::new(piece, &move_rules));
                                self.tables.len() as u16 - 1
                            })
                        },
                    );
            }
        }
    }

    #[inline(always)]
    pub(super) fn move_table<const W: usize>(&self) -> Option<&MoveTable> {
        if W == 2 { self.compiled.get()?.as_ref() } else { None }
    }

    #[inline(always)]
    pub(super) fn promotion_zone<const W: usize>(&self, piece: Piece) -> CellSet<W> {
        self.promotes.get(piece.kind.index() * MAX_PLAYERS + piece.owner.index())
    }

    #[inline(always)]
    fn slots(&self, piece: Piece) -> [u16; 3] {
        self.slots[piece.owner.index()][piece.kind.index()][usize::from(piece.unmoved)]
    }

    #[inline(always)]
    pub(in crate::rules) fn attacks(&self, piece: Piece) -> &AttackTable {
        &self.tables[usize::from(self.slots(piece)[1])]
    }

    pub(super) fn moving_attacks(&self, piece: Piece) -> &AttackTable {
        &self.tables[usize::from(self.slots(piece)[2])]
    }

    /// Nothing if the piece moves as it captures.
    #[inline(always)]
    pub(in crate::rules) fn quiet_moves(&self, piece: Piece) -> Option<&AttackTable> {
        let [quiet, attacks, _] = self.slots(piece);
        (quiet != attacks).then(|| &self.tables[usize::from(quiet)])
    }
}

impl AttackTable {
    fn new(piece: Piece, move_rules: &[&MoveRule]) -> AttackTable {
        let blockable = move_rules.iter().any(|rule| rule.has_hidden_blockers());
        AttackTable {
            piece,
            move_rules: move_rules.iter().copied().cloned().collect(),
            cell_tables: OnceLock::new(),
            only_leaps: !blockable && move_rules.iter().all(|rule| rule.range == 1),
            blockable,
        }
    }

    /// Up to and including the first piece on each ride.
    #[inline(always)]
    pub(in crate::rules) fn cells<const W: usize>(
        &self,
        variant: &Variant,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        let Some(CellTables { leaps, sliders, walked, .. }) = self.cell_tables.get() else {
            return self.walk(variant, &self.move_rules, from, *occupied);
        };
        let found = leaps.get(from.index())
            | match sliders {
                Sliders::None => CellSet::EMPTY,
                Sliders::RayMasks(rays) => rays.follow(from, occupied),
                Sliders::LinkedRays(linked) => linked.follow(from, occupied),
                Sliders::ColumnRays(rays) => rays.reach(from, *occupied),
            };
        if walked.is_empty() { found } else { found | self.walk(variant, walked, from, *occupied) }
    }

    /// Nothing unless they are compiled, and there is no more to it.
    pub(super) fn leaps_and_rays(&self) -> Option<(&CellSets, Option<&RayMasks>)> {
        let CellTables { leaps, sliders, .. } =
            self.cell_tables.get().filter(|tables| tables.walked.is_empty())?;
        match sliders {
            Sliders::None => Some((leaps, None)),
            Sliders::RayMasks(rays) => Some((leaps, Some(rays))),
            Sliders::LinkedRays(_) | Sliders::ColumnRays(_) => None,
        }
    }

    #[cold]
    fn walk<const W: usize>(
        &self,
        variant: &Variant,
        move_rules: &[MoveRule],
        from: Cell,
        occupied: CellSet<W>,
    ) -> CellSet<W> {
        let mut found = CellSet::EMPTY;
        for rule in move_rules {
            let piece_on = |cell| occupied.has(cell).then_some(self.piece);
            variant.walk_rule(self.piece, from, rule, piece_on, |to| found.insert(to));
        }
        found
    }

    /// Holds at least every cell that is reached on the empty board.
    #[inline(always)]
    pub(super) fn pseudo_attacks<const W: usize>(&self, from: Cell) -> CellSet<W> {
        match self.cell_tables.get() {
            Some(cell_tables) => cell_tables.pseudo_attacks.get(from.index()),
            None => CellSet::ALL,
        }
    }

    /// Whether `to` is among the pseudo-attacks.
    #[inline(always)]
    pub(in crate::rules) fn pseudo_attacks_cell(&self, from: Cell, to: Cell) -> bool {
        match self.cell_tables.get() {
            Some(cell_tables) => cell_tables.pseudo_attacks.has(from.index(), to),
            None => true,
        }
    }
}

impl CellTables {
    fn new(variant: &Variant, piece: Piece, all: &[MoveRule], budget: &mut usize) -> Option<CellTables> {
        let (count, seams) = (variant.board.cell_count(), variant.board.has_seams());
        let directions: usize = all.iter().map(|rule| rule.vectors.len()).sum();
        let cost = count * (2 * cell_set::width(count) + directions * if seams { count / 64 + 1 } else { 1 });
        *budget = budget.checked_sub(cost)?;
        let projected = variant.board.is_projected();
        let straight = !seams && !projected && count <= RayMasks::MAX_CELLS;
        let (tabled, walked): (Vec<_>, _) = all.iter().cloned().partition(|rule| {
            !rule.has_hidden_blockers() && (straight || [1, MoveRule::UNLIMITED].contains(&rule.range))
        });
        let mut pseudo_attacks = CellSets::new(count, cell_set::width(count));
        let mut leaps = pseudo_attacks.clone();
        let (mut rays, mut starts) = (RayMasks::default(), Vec::new());
        for from in variant.board.cells() {
            for rule in all {
                variant.walk_rule(piece, from, rule, |_| None, |to| pseudo_attacks.insert(from.index(), to));
            }
            let (mut lines, mut sliders) = (Vec::new(), Vec::new());
            let army = variant.army(piece.owner);
            for rule in tabled.iter().filter(|rule| army.is_within(&rule.from, from)) {
                if rule.range == 1 {
                    variant.walk_rule(piece, from, rule, |_| None, |to| leaps.insert(from.index(), to));
                    continue;
                }
                for &direction in rule.directions(army.facing[from.index()]) {
                    let (start, mut line) = (RayStep { cell: from, direction }, Vec::new());
                    if !straight {
                        sliders.push(start);
                        continue;
                    }
                    variant.steps.ray(start, rule.range, |_, step, _| {
                        line.push(step.cell);
                        true
                    });
                    if line.len() > 1 {
                        lines.push(line);
                    } else {
                        line.into_iter().for_each(|cell| leaps.insert(from.index(), cell));
                    }
                }
            }
            rays.push(from, &lines);
            starts.push(sliders);
        }
        let sliders = match straight {
            _ if tabled.iter().all(|rule| rule.range == 1) => Sliders::None,
            _ if projected => Sliders::ColumnRays(ColumnRays::new(&variant.board, &variant.steps, &starts)),
            true => Sliders::RayMasks(rays),
            false => Sliders::LinkedRays(LinkedRays::new(&variant.steps, &starts)?),
        };
        Some(CellTables { leaps, pseudo_attacks, sliders, walked })
    }
}

impl Variant {
    /// Makes attacks several times as quick, for all who share the variant. On a large board that takes a
    /// moment and tens of megabytes, so it is left to those who will look at many positions.
    pub(crate) fn compile_tables(&self) {
        self.attack_tables.compiled.get_or_init(|| {
            let mut budget = BUDGET;
            for AttackTable { piece, move_rules, cell_tables, .. } in &self.attack_tables.tables {
                if let Some(compiled) = CellTables::new(self, *piece, move_rules, &mut budget) {
                    cell_tables.get_or_init(|| compiled);
                }
            }
            MoveTable::new(self)
        });
    }

    #[cfg(test)]
    pub(crate) fn has_compiled_tables(&self) -> bool {
        self.attack_tables.compiled.get().is_some()
    }

    /// The width of the [`CellSet`]s on this board.
    #[inline(always)]
    pub(crate) fn set_width(&self) -> usize {
        self.attack_tables.width
    }

    /// The cells that a piece attacks, whoever stands on them.
    #[inline(always)]
    pub(crate) fn attacks<const W: usize>(
        &self,
        piece: Piece,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        match self.attack_tables.move_table::<W>() {
            Some(table) => CellSet::from_bits(table.attacks(piece, from, occupied.to_bits())),
            None => self.attack_tables.attacks(piece).cells(self, from, occupied),
        }
    }

    /// The cells that a piece could go to without capturing, and the first piece on each such ride.
    pub(crate) fn quiet_moves<const W: usize>(
        &self,
        piece: Piece,
        from: Cell,
        occupied: &CellSet<W>,
    ) -> CellSet<W> {
        let tables = &self.attack_tables;
        tables.quiet_moves(piece).unwrap_or(tables.attacks(piece)).cells(self, from, occupied)
    }

    #[inline(always)]
    pub(crate) fn attacks_cell<const W: usize>(
        &self,
        piece: Piece,
        from: Cell,
        to: Cell,
        occupied: &CellSet<W>,
    ) -> bool {
        let table = self.attack_tables.attacks(piece);
        table.pseudo_attacks_cell(from, to) && table.cells(self, from, occupied).has(to)
    }
}
