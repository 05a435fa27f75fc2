//! Where the flat diagram goes in the window, and how large it is.
//!
//! The diagram shows the levels and trays as a grid of panels. It may take a certain share of the
//! space that the other panels have left. Its levels lie as they do in the 3D view: in a column beside a
//! stack, in a row below a staircase, and in the same rows as the flights of a large board. Only where there
//! are too many panels for that does it take the number of columns that makes the cells largest.
//!
//! The *spread* is how far the levels are slid apart: 0 is the cube, 1 the stack, 2 the staircase, and 3 is
//! side by side.

use bevy_egui::egui::{Vec2, vec2};

use crate::app::board::camera::View;
use crate::app::widgets::{CARD_MARGIN, Docking, PanelMode};
use crate::layout::{flight_length, is_sheet, panels, plate_count};
use crate::rules::Variant;

/// The space between the diagram and the edge of its panel, in points.
pub(super) const MARGIN: f32 = 8.0;
/// The space that each level needs beyond its frame, in cells: a gap beside it, and its name below it.
const LEVEL_SPACING: Vec2 = vec2(0.25, 0.75);

/// The most panels that are put in a single column or row.
const MOST_PANELS_IN_LINE: usize = 6;

/// The index of the fourth axis, along which a four-dimensional board has several stacks of levels.
const STACK_AXIS: usize = 3;

/// The side and the size of the diagram's panel.
pub(super) struct Placement {
    /// Where the panel docks. A diagram that floats is always in the top left corner.
    pub side: DockSide,
    /// In points, with the margins.
    pub size: Vec2,
}

/// The side of the 3D view at which the diagram docks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DockSide {
    /// For a square or tall diagram.
    Left,
    /// For a diagram with its levels in a row.
    Bottom,
}

/// Returns where the diagram of a variant goes, given the view and the space that is still free.
pub(super) fn place_diagram(variant: &Variant, view: &View, docking: &Docking) -> Placement {
    let is_floating = docking.mode == PanelMode::Floating;
    let mut free_space = docking.free_area.size();
    if is_floating {
        free_space -= Vec2::splat(2.0 * CARD_MARGIN);
    }

    // A board without levels gets a square.
    if is_sheet(variant) || plate_count(variant) == 1 {
        let share_of_width = if is_floating && !view.curved { 0.19 } else { 0.27 };
        let side_length = (free_space.x * share_of_width).min(free_space.y).round();
        return Placement { side: DockSide::Left, size: Vec2::splat(side_length) };
    }

    // Levels that lie above each other leave space at their side, unless trays or further stacks take it.
    let has_one_stack = variant.board.extent(STACK_AXIS) == 1;
    let is_board_tall = view.is_upright() && has_one_stack && !variant.has_reserves();
    let is_window_wide = free_space.x > free_space.y;
    let (panel_count, framed_level) = panels(variant);
    let fits_in_line = panel_count <= MOST_PANELS_IN_LINE;
    let flight_columns = flight_length(variant).filter(|_| !(is_board_tall && fits_in_line));

    let is_diagram_tall = is_board_tall || flight_columns.is_some();
    let side = if is_diagram_tall && is_window_wide { DockSide::Left } else { DockSide::Bottom };
    let line_columns = if side == DockSide::Left { 1 } else { panel_count };
    let matching_columns = flight_columns.or(fits_in_line.then_some(line_columns));

    let grid = LevelGrid {
        panel_count,
        panel_size: vec2(framed_level.x, framed_level.y) + LEVEL_SPACING,
        side,
        is_floating,
        spread: view.spread,
        free_space,
    };
    let columns = matching_columns.unwrap_or_else(|| grid.best_column_count());
    Placement { side, size: grid.size_in_points(columns) }
}

/// A grid of levels and trays whose number of columns is still to be chosen.
struct LevelGrid {
    /// The number of levels and trays.
    panel_count: usize,
    /// The space that each of them needs, in cells.
    panel_size: Vec2,
    side: DockSide,
    is_floating: bool,
    /// How far apart the levels of the 3D view are.
    spread: f32,
    /// The space that the diagram shares with the 3D view, in points.
    free_space: Vec2,
}

impl LevelGrid {
    /// Returns the number of columns that makes the cells largest.
    fn best_column_count(&self) -> usize {
        // Below the 3D view there are at most two rows.
        let min_columns = match self.side {
            DockSide::Left => 1,
            DockSide::Bottom => self.panel_count.div_ceil(2),
        };
        let column_counts = min_columns..=self.panel_count;
        column_counts.max_by(|&a, &b| self.score(a).total_cmp(&self.score(b))).unwrap_or(1)
    }

    /// Returns the diagram's size in points, with its margins.
    fn size_in_points(&self, columns: usize) -> Vec2 {
        let grid_size = self.size_in_cells(columns) * self.cell_width(columns);
        (grid_size + Vec2::splat(2.0 * MARGIN)).round()
    }

    /// Rates a number of columns by the width that it gives a cell. Higher is better.
    fn score(&self, columns: usize) -> f32 {
        /// A second row takes height from the 3D view, so it must make the cells much larger to be worth it.
        const SECOND_ROW_DISCOUNT: f32 = 0.8;

        let has_second_row_below = self.side == DockSide::Bottom && self.rows(columns) != 1;
        let cell_width = self.cell_width(columns);
        if has_second_row_below { cell_width * SECOND_ROW_DISCOUNT } else { cell_width }
    }

    /// Returns the largest width of a cell, in points, with which the grid stays within its share
    /// of the space.
    fn cell_width(&self, columns: usize) -> f32 {
        let allowed_size = self.free_space * self.share_of_space(columns) - Vec2::splat(2.0 * MARGIN);
        (allowed_size / self.size_in_cells(columns)).min_elem()
    }

    /// Returns the shares of the free width and of the free height that the diagram may take.
    fn share_of_space(&self, columns: usize) -> Vec2 {
        let rows = self.rows(columns) as f32;
        match self.side {
            DockSide::Left if self.is_floating => {
                // The stack is narrower on the screen than the cube, and so leaves more space beside it.
                // A spread of 0.5 is halfway from the cube to the stack. Several columns need that space too.
                let is_stack = self.spread >= 0.5;
                let extra_width = if is_stack || columns > 1 { 0.11 } else { 0.0 };
                vec2(0.14 + extra_width, 1.0)
            }
            DockSide::Left => vec2(0.38, 1.0),
            DockSide::Bottom if self.is_floating => vec2(0.41, 0.17 + 0.065 * rows),
            DockSide::Bottom => vec2(1.0, 0.15 + 0.065 * rows),
        }
    }

    fn size_in_cells(&self, columns: usize) -> Vec2 {
        self.panel_size * vec2(columns as f32, self.rows(columns) as f32)
    }

    fn rows(&self, columns: usize) -> usize {
        self.panel_count.div_ceil(columns)
    }
}
