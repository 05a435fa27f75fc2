//! Lays plates side by side, in rows that fill the screen as well as they can.
//!
//! What is laid out here is a panel: a level, a large board with the small ones that stand over it (a *base*
//! with its *satellites*), or the *tray* that holds a player's reserve.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3};

use super::plate::STACK_AXIS;
use super::{Layout, is_sheet, plate_count, plate_of};
use crate::rules::{Cell, Position, Variant};

/// The size of a level with few pieces, at which it can still be read.
const IDLE_SCALE: f32 = 0.52;

/// A board is large if its levels, laid in one row, would be wider than this many cells.
const WIDEST_ROW: usize = 42;

/// The panels that are to be laid out in rows.
pub(super) struct Rows {
    /// The width and depth of a panel at full size, in cells.
    pub panel_size: Vec2,
    /// The gaps between two columns and between two rows, in cells.
    pub gap: Vec2,
    /// The factor by which the camera shortens the depth; 1 from straight above.
    pub foreshortening: f32,
    /// The number of panels that show the board. The trays are numbered after them.
    pub board_panels: usize,
    pub trays: usize,
}

/// The panels, laid out in a certain number of columns.
struct Grid {
    /// The middle of each panel, measured from the near left corner of the grid.
    centres: Vec<Vec2>,
    /// The width and depth of the whole grid.
    size: Vec2,
}

impl Rows {
    /// Returns the offset of each panel from the first.
    pub(super) fn offsets(&self, layout: &Layout) -> Vec<Vec3> {
        let columns = self.best_column_count(layout);
        let centres = self.lay_out(layout, columns, &layout.arrangement.scales).centres;
        let rotation = rotation_for_viewer(layout);

        let mut offsets = Vec::with_capacity(centres.len());
        for &centre in &centres {
            let from_first = centre - centres[0];
            offsets.push(rotation * Vec3::new(from_first.x, 0.0, -from_first.y));
        }
        offsets
    }

    /// Returns the number of columns at which the panels appear largest. A tie goes to fewer columns.
    fn best_column_count(&self, layout: &Layout) -> usize {
        let variant = &layout.variant;
        let arrangement = &layout.arrangement;

        // Judge by the start of the game, so that the rows do not regroup as it goes on.
        let start_scales = if arrangement.scales.is_empty() {
            Vec::new()
        } else {
            level_scales(variant, Position::start(variant).pieces().map(|(cell, _)| cell))
        };
        let magnification = |columns: usize| {
            let size = self.lay_out(layout, columns, &start_scales).size;
            (arrangement.aspect / size.x).min(1.0 / (size.y * self.foreshortening))
        };

        // Where there are several stacks, a row holds whole stacks only.
        let levels = variant.board.levels();
        let stacks = variant.board.extent(STACK_AXIS);
        let candidates = (1..=self.panel_count()).filter(|columns| stacks == 1 || columns % levels == 0);
        candidates.rev().max_by(|&a, &b| magnification(a).total_cmp(&magnification(b))).unwrap_or(1)
    }

    /// Lays the panels out with so many to a row. Every row runs from left to right, as a flight of the
    /// staircase does, and is as deep as its largest panel.
    fn lay_out(&self, layout: &Layout, columns: usize, scales: &[f32]) -> Grid {
        let size_with_gap = |panel: usize| {
            let scale = scales.get(panel).copied().unwrap_or(1.0);
            self.panel_size * scale + self.gap
        };

        let mut grid = Grid { centres: vec![Vec2::ZERO; self.panel_count()], size: Vec2::ZERO };
        for row in self.panels_in_order(layout).chunks(columns) {
            let depth = row.iter().map(|&panel| size_with_gap(panel).y).fold(0.0, f32::max);
            let mut width = 0.0;
            for &panel in row {
                let panel_width = size_with_gap(panel).x;
                grid.centres[panel] = Vec2::new(width + panel_width / 2.0, grid.size.y + depth / 2.0);
                width += panel_width;
            }
            grid.size = Vec2::new(grid.size.x.max(width), grid.size.y + depth);
        }
        grid
    }

    /// Returns the panels in the order in which they are laid out. Beside a single stack, White's tray comes
    /// before the levels, and the other trays after them.
    fn panels_in_order(&self, layout: &Layout) -> Vec<usize> {
        let mut panels: Vec<usize> = (0..self.panel_count()).collect();
        let is_one_stack = layout.variant.board.extent(STACK_AXIS) == 1;
        if self.trays > 0 && is_one_stack {
            let white_tray = self.board_panels;
            panels[..=white_tray].rotate_right(1);
        }
        panels
    }

    fn panel_count(&self) -> usize {
        self.board_panels + self.trays
    }
}

/// Returns the rotation of the rows that gives Black, too, the first level on their left.
fn rotation_for_viewer(layout: &Layout) -> Quat {
    let arrangement = &layout.arrangement;
    let half_turns = if arrangement.for_black { 1.0 } else { -arrangement.lean.min(0.0) };
    // The ranks of named plates run on from one to the next, so those must keep their order.
    let angle = if layout.variant.board.has_named_plates() { 0.0 } else { PI * half_turns };
    Quat::from_rotation_y(angle)
}

/// Returns whether a board has so many wide levels that its pieces are small when they lie side by side.
pub(crate) fn is_large(variant: &Variant) -> bool {
    let board = &variant.board;
    !is_sheet(variant) && !board.has_named_plates() && board.levels() * (board.files() + 1) > WIDEST_ROW
}

/// Returns the size of each level when they lie side by side, or an empty list if all keep their full size.
///
/// On a large board the levels in play take space from the idle ones, which hold at most half the average
/// number of pieces. So a piece that strays onto an idle level does not make the board shift.
pub(crate) fn level_scales(variant: &Variant, occupied: impl Iterator<Item = Cell>) -> Vec<f32> {
    if !is_large(variant) || variant.has_reserves() {
        return Vec::new();
    }

    let levels = plate_count(variant);
    let mut piece_counts = vec![0; levels];
    for cell in occupied {
        piece_counts[plate_of(&variant.board, cell)] += 1;
    }

    let total: usize = piece_counts.iter().sum();
    let is_in_play = |pieces: usize| 2 * pieces * levels > total;
    piece_counts.iter().map(|&pieces| if is_in_play(pieces) { 1.0 } else { IDLE_SCALE }).collect()
}
