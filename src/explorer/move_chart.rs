//! A chart of how one piece moves from where it stands: a small grid for each level that it reaches.
//!
//! Each grid is centred on the piece's own file and rank, and is turned so that its owner faces up the page.
//! The chart shows the rules and not the position. So no other piece blocks a move, and a grid goes on
//! beyond the sides of the board. Only the levels that the board lacks are left out.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::{Cell, Modality, MoveRule, Piece, Variant, Vector};

/// The fewest squares that a grid has on each side of its centre. Two steps show the direction of a ride.
const MIN_RADIUS: i32 = 2;

/// The most squares that a grid has on each side of its centre.
const MAX_RADIUS: i32 = 5;

/// With more grids than this, a level above the piece and its like below it share one grid.
const MAX_SEPARATE_GRIDS: usize = 3;

/// The most grids in a chart.
const MAX_GRIDS: usize = 8;

/// The number of single steps in a pawn's double step.
const DOUBLE_STEP_LENGTH: u16 = 2;

/// The index of the rank in a [`Vector`].
const RANK_AXIS: usize = 1;

/// The index of the stack in a [`Vector`].
const STACK_AXIS: usize = 3;

/// How a piece moves from one cell.
#[derive(Clone, Debug)]
pub(crate) struct MoveChart {
    /// The number of squares on each side of a grid's centre.
    pub radius: i32,
    /// The grids from the lowest level up, or from the nearest level outwards if some levels share a grid.
    /// The piece's own level has one even if it is empty, unless that would make the chart wide.
    pub grids: Vec<ChartGrid>,
    /// Whether some moves lead too far away to be shown.
    pub is_partial: bool,
}

/// What a piece does on one level, or on several on which it does the same.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChartGrid {
    /// The levels that the grid stands for, the lowest first.
    pub levels: Vec<LevelOffset>,
    pub signs: BTreeMap<Square, Sign>,
    pub paths: BTreeSet<Path>,
}

/// How far a level is from the piece's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LevelOffset {
    /// The distance along the fourth axis, on a board that has several stacks of levels.
    pub stacks: i32,
    /// The number of levels above the piece. It is negative for a level below it.
    pub up: i32,
}

/// A square of a grid, counted from the centre as the piece's owner sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Square {
    pub right: i32,
    pub forward: i32,
}

/// What a piece can do on one square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sign {
    /// Whether it can move there if the cell is empty.
    pub moves: bool,
    /// Whether it can capture there by moving.
    pub captures: bool,
    /// Whether it can capture there without leaving its own cell.
    pub captures_from_afar: bool,
    /// Whether it freezes an enemy that stands there.
    pub freezes: bool,
}

/// The way by which a piece comes to a square, as seen from above. A single step to a neighbour has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Path {
    /// Where the last step began, which may be on another level.
    pub from: Square,
    pub to: Square,
    /// Whether the step passes over any pieces in between.
    pub is_leap: bool,
    /// Whether the piece can repeat the step beyond the edge of the chart.
    pub goes_on: bool,
}

impl MoveChart {
    /// Works out the chart of `piece` on `cell`. It shows first moves only if the piece is unmoved.
    pub(crate) fn new(variant: &Variant, piece: Piece, cell: Cell) -> MoveChart {
        let mut builder = ChartBuilder::new(variant, piece, cell);
        for rule in variant.move_rules_from(piece, cell) {
            builder.add_rule(rule);
        }
        builder.add_freezing();
        builder.finish()
    }
}

impl ChartGrid {
    /// Returns whether this is the grid of the level on which the piece stands.
    pub(crate) fn is_own_level(&self) -> bool {
        self.levels == [LevelOffset::default()]
    }

    /// Returns whether some ride goes on beyond this grid.
    pub(crate) fn goes_on(&self) -> bool {
        self.paths.iter().any(|path| path.goes_on)
    }

    /// Returns how many stacks and levels lie between the piece and this grid's levels.
    fn distance(&self) -> [i32; 2] {
        let LevelOffset { stacks, up } = self.levels[0];
        [stacks.abs(), up.abs()]
    }
}

/// A step on the board in files, ranks, levels and stacks. Its numbers are wide enough to be multiplied.
#[derive(Clone, Copy, PartialEq)]
struct Offset([i32; 4]);

impl Offset {
    fn times(self, count: u16) -> Offset {
        Offset(self.0.map(|extent| extent * i32::from(count)))
    }

    /// Returns the greatest extent along any axis, which is the number of a king's steps.
    fn length(self) -> i32 {
        self.0.into_iter().map(i32::abs).max().unwrap_or(0)
    }

    fn level(self) -> LevelOffset {
        let [_, _, up, stacks] = self.0;
        LevelOffset { stacks, up }
    }
}

/// A chart while its moves are being added.
struct ChartBuilder<'a> {
    variant: &'a Variant,
    piece: Piece,
    cell: Cell,
    radius: i32,
    grids: BTreeMap<LevelOffset, ChartGrid>,
    is_partial: bool,
}

impl<'a> ChartBuilder<'a> {
    /// Starts a chart that has only the empty grid of the piece's own level.
    fn new(variant: &'a Variant, piece: Piece, cell: Cell) -> ChartBuilder<'a> {
        let grids = BTreeMap::from([(LevelOffset::default(), ChartGrid::default())]);
        let mut builder = ChartBuilder { variant, piece, cell, radius: 0, grids, is_partial: false };
        builder.radius = builder.needed_radius().clamp(MIN_RADIUS, MAX_RADIUS);
        builder
    }

    /// Returns the radius that holds the first step of every ride without end, and all other moves.
    fn needed_radius(&self) -> i32 {
        let mut offsets = self.freezing_offsets();
        for rule in self.variant.move_rules_from(self.piece, self.cell) {
            let range = if self.variant.is_unlimited(rule) { 1 } else { self.range_of(rule) };
            offsets.extend(self.steps_of(rule).into_iter().map(|step| step.times(range)));
        }
        offsets.into_iter().map(Offset::length).max().unwrap_or(0)
    }

    /// Returns how often the piece may take a step of `rule`, counting a pawn's double step.
    fn range_of(&self, rule: &MoveRule) -> u16 {
        let has_double_step = self.piece.unmoved && self.variant.piece(self.piece.kind).has_double_step;
        if has_double_step && rule.can_be_doubled() { DOUBLE_STEP_LENGTH } else { rule.range }
    }

    /// Returns the steps of `rule` as this piece takes them, without those to a level that the board lacks.
    fn steps_of(&self, rule: &MoveRule) -> Vec<Offset> {
        let mut steps: Vec<Offset> = rule.vectors.iter().map(|&vector| self.orient(vector)).collect();
        // On a projected board a piece moves as seen from above, so a step loses its level.
        if self.variant.board.is_projected() {
            for Offset([_, _, levels, _]) in &mut steps {
                *levels = 0;
            }
        }
        steps.retain(|&step| step.length() > 0 && self.has_level(step));
        steps
    }

    /// Returns the offsets at which the piece freezes enemies.
    fn freezing_offsets(&self) -> Vec<Offset> {
        let vectors = &self.variant.piece(self.piece.kind).freeze_offsets;
        vectors.iter().map(|&vector| self.orient(vector)).filter(|&offset| self.has_level(offset)).collect()
    }

    /// Converts a step as White takes it to the step that this piece takes.
    fn orient(&self, vector: Vector) -> Offset {
        let facing = self.variant.army(self.piece.owner).facing[self.cell.index()];
        Offset(facing.orient(vector).map(i32::from))
    }

    /// Returns the coordinates at `offset` from the piece. They may lie outside the board.
    fn coordinates_at(&self, offset: Offset) -> [i32; 4] {
        let start = self.variant.board.coordinates(self.cell).by_axis;
        std::array::from_fn(|axis| i32::from(start[axis]) + offset.0[axis])
    }

    /// Returns whether the board has the level that lies at `offset` from the piece.
    fn has_level(&self, offset: Offset) -> bool {
        let board = &self.variant.board;
        let [_, _, level, stack] = self.coordinates_at(offset);
        (0..board.levels() as i32).contains(&level) && (0..board.extent(STACK_AXIS) as i32).contains(&stack)
    }

    /// Returns the square at `offset`. An owner who faces the other way sees the board turned half round.
    fn square_at(&self, offset: Offset) -> Square {
        let facing = self.variant.army(self.piece.owner).facing[self.cell.index()];
        let direction = if facing.reverses(RANK_AXIS) { -1 } else { 1 };
        let [files, ranks, ..] = offset.0;
        Square { right: files * direction, forward: ranks * direction }
    }

    /// Returns whether `rule` may end at `offset`. Beyond the side of the board, it may if it can end on
    /// every cell of that level.
    fn may_end_at(&self, rule: &MoveRule, offset: Offset) -> bool {
        if rule.to.is_none() {
            return true;
        }
        let board = &self.variant.board;
        let is_allowed = |cell| self.variant.army(self.piece.owner).is_within(&rule.to, cell);
        let coordinates = self.coordinates_at(offset);
        let [file, rank, level, stack] = coordinates;

        if board.is_projected() {
            let is_in_column = |&cell: &Cell| {
                let other = board.coordinates(cell);
                other.file() as i32 == file && other.rank() as i32 == rank
            };
            return board.cells().filter(is_in_column).any(is_allowed);
        }
        if let Some(cell) = board.cell_at(board.coordinates(self.cell).patch.into(), coordinates) {
            return is_allowed(cell);
        }
        let is_on_level = |&cell: &Cell| {
            let [_, _, other_level, other_stack] = board.coordinates(cell).by_axis.map(i32::from);
            other_level == level && other_stack == stack
        };
        board.cells().filter(is_on_level).all(is_allowed)
    }

    /// Adds each step of `rule`, repeated as far as its range and the chart allow.
    fn add_rule(&mut self, rule: &MoveRule) {
        let range = self.range_of(rule);
        for step in self.steps_of(rule) {
            let fitting_count = (self.radius / step.length()) as u16;
            let shown_count = range.min(fitting_count);
            let is_cut_off = range > shown_count && self.has_level(step.times(shown_count + 1));
            self.is_partial |= shown_count == 0;

            for count in 1..=shown_count {
                let goes_on = is_cut_off && count == shown_count;
                self.add_step(rule, step, count, goes_on);
            }
        }
    }

    /// Adds the square that the piece reaches by taking `step` `count` times, and its path there.
    fn add_step(&mut self, rule: &MoveRule, step: Offset, count: u16, goes_on: bool) {
        let offset = step.times(count);
        if !self.has_level(offset) {
            return;
        }
        let is_long_step = step.length() > 1;
        let path = Path {
            from: self.square_at(step.times(count - 1)),
            to: self.square_at(offset),
            is_leap: is_long_step && !rule.is_blockable && rule.via.is_empty(),
            goes_on,
        };
        let has_path = (is_long_step && !rule.is_remote) || self.range_of(rule) > 1;
        let may_end_here = self.may_end_at(rule, offset);

        // A ride passes over the cells on which it may not end.
        let is_passing = rule.range > 1;
        if has_path && (may_end_here || is_passing) {
            self.grids.entry(offset.level()).or_default().paths.insert(path);
        }
        if may_end_here {
            // Only a double step goes beyond the rule's own range, and it never captures.
            let may_capture = rule.modality != Modality::Move && count <= rule.range;
            let sign = self.sign_at(offset);
            sign.moves |= rule.modality != Modality::Capture;
            sign.captures |= may_capture && !rule.is_remote;
            sign.captures_from_afar |= may_capture && rule.is_remote;
        }
    }

    /// Adds the squares on which the piece freezes enemies.
    fn add_freezing(&mut self) {
        for offset in self.freezing_offsets() {
            if offset.length() <= self.radius {
                self.sign_at(offset).freezes = true;
            } else {
                self.is_partial = true;
            }
        }
    }

    /// Returns the sign at `offset` for changing. It and its grid are added if the chart lacks them.
    fn sign_at(&mut self, offset: Offset) -> &mut Sign {
        let square = self.square_at(offset);
        self.grids.entry(offset.level()).or_default().signs.entry(square).or_default()
    }

    /// Puts the grids in order, and reduces their number if there are many.
    fn finish(self) -> MoveChart {
        let mut grids = Vec::new();
        for (level, grid) in self.grids {
            grids.push(ChartGrid { levels: vec![level], ..grid });
        }
        if grids.len() > MAX_SEPARATE_GRIDS {
            grids = merge_like_grids(grids);
        }

        if grids.len() > MAX_SEPARATE_GRIDS {
            grids.retain(|grid| !grid.signs.is_empty() || !grid.paths.is_empty());
        }

        let has_too_many = grids.len() > MAX_GRIDS;
        let has_shared_grids = grids.iter().any(|grid| grid.levels.len() > 1);
        if has_too_many || has_shared_grids {
            grids.sort_by_key(ChartGrid::distance);
        }
        grids.truncate(MAX_GRIDS);
        MoveChart { radius: self.radius, grids, is_partial: self.is_partial || has_too_many }
    }
}

/// Makes one grid of all those that are equally far from the piece and have the same signs.
fn merge_like_grids(grids: Vec<ChartGrid>) -> Vec<ChartGrid> {
    let mut merged: Vec<ChartGrid> = Vec::new();
    for grid in grids {
        let is_alike =
            |other: &&mut ChartGrid| other.distance() == grid.distance() && other.signs == grid.signs;
        match merged.iter_mut().find(is_alike) {
            Some(other) => {
                other.levels.extend(grid.levels);
                other.paths.extend(grid.paths);
            }
            None => merged.push(grid),
        }
    }
    merged
}
