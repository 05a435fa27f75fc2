//! Collects all the marks that the board currently has, in the order in which they are drawn.
//!
//! The 3D view, the flat diagram and the export all draw this one list.
//!
//! A *platform* is a small board that a player can move, and a *plate* is a place where one can stand. A
//! *transfer* takes a piece from the end of its move to a matching cell elsewhere, as in Alice chess.

use std::collections::HashSet;

use bevy::prelude::*;

use super::input::PointerState;
use super::state::{BoardState, TransientMarks};
use crate::app::platform::PendingScreenshot;
use crate::app::settings::Settings;
use crate::diagram::{MAX_LINES_FROM_A_PIECE, Mark, MoveTarget};
use crate::layout::{Location, is_sheet};
use crate::models::{MarkColours, Rgb};
use crate::rules::{Cell, PlateId, Vector};

/// The colour of a capture from afar, in which the capturing piece stays where it is.
pub(super) const FIRE_COLOUR: Rgb = Rgb::hex(0xff8a1e);
/// The colour of the cell under the pointer, and of the cells above and below it.
const HOVER_COLOUR: Rgb = Rgb::hex(0xb4d4ff);
/// The most directions in which guides lead from a piece while there are others on the board. A unicorn has
/// this many.
const MAX_GUIDES_AMONG_PIECES: usize = 8;

/// How strongly each kind of cell is tinted, from 0 to 1.
mod tint_opacity {
    /// The cells of the last move and, with three players, of the move before it.
    pub(super) const LAST_MOVES: [f32; 2] = [0.62, 0.4];
    /// The share of a last move's tint that is left on a cell whose platform has moved away.
    pub(super) const SHARE_ON_VACANT_CELL: f32 = 0.3;
    /// The cells on which the selected pawn would promote.
    pub(super) const PROMOTION: f32 = 0.3;
    /// The cells on which a transfer or a platform's move would end.
    pub(super) const LANDING: f32 = 0.3;
    /// The selected piece's cell.
    pub(super) const SELECTED: f32 = 0.8;
    /// The cells of the selected platform, and of the plate that the pointer aims it at.
    pub(super) const SELECTED_PLATFORM: f32 = 0.6;
    /// A target under the pointer.
    pub(super) const HOVERED_TARGET: f32 = 0.7;
    /// Any other cell under the pointer.
    pub(super) const HOVERED: f32 = 0.55;
    /// The cells above and below the one under the pointer.
    pub(super) const HOVERED_COLUMN: f32 = 0.45;
}

/// The board's current marks. Later ones are drawn over earlier ones.
#[derive(Resource, Default, PartialEq, Deref)]
pub(crate) struct Marks(pub Vec<Mark>);

/// Lists the marks again whenever something that they depend on has changed.
pub(crate) fn update_marks(
    state: Res<BoardState>,
    transient: Res<TransientMarks>,
    pointer: Res<PointerState>,
    settings: Res<Settings>,
    screenshot: Res<PendingScreenshot>,
    mut marks: ResMut<Marks>,
) {
    let is_outdated = state.is_changed()
        || transient.is_changed()
        || pointer.is_changed()
        || settings.is_changed()
        || screenshot.is_changed();
    if !is_outdated {
        return;
    }

    // A screenshot should not show where the pointer happened to be.
    let pointer = if screenshot.is_pending() { PointerState::default() } else { *pointer };
    marks.set_if_neq(Marks(list_marks(&state, &transient, &pointer, settings.mark_colours())));
}

/// Returns all the marks of a board, in the order in which they are drawn.
pub(crate) fn list_marks(
    state: &BoardState,
    transient: &TransientMarks,
    pointer: &PointerState,
    colours: MarkColours,
) -> Vec<Mark> {
    let mut list = MarkList { state, hovered: pointer.hover(), colours, marks: Vec::new() };

    list.add_discs();
    list.add_promotion_cells();
    list.add_last_moves();
    list.add_frozen_pieces();
    list.add_selection();
    list.add_hover_tint();
    list.add_checked_kings();
    match state.selected_platform {
        Some(platform) => list.add_selected_platform(platform),
        None => list.add_hovered_column(),
    }

    list.add_guides();
    list.add_check_routes();
    list.add_route_to_hovered_target();
    list.add_marks_from_screen(transient);
    list.add_targets();
    list.add_moved_piece();

    let mut marks = list.marks;
    let drawings = state.drawings.iter().chain(&pointer.unfinished_drawing);
    marks.extend(drawings.copied().map(Mark::from));
    marks.extend(Mark::for_reserves(&state.reserves));
    if let Some(cursor) = pointer.cursor {
        marks.push(Mark::Cursor(cursor));
    }
    marks
}

/// A list of marks that is being put together.
struct MarkList<'a> {
    state: &'a BoardState,
    /// The place under the pointer, or under the keyboard's cursor.
    hovered: Option<Location>,
    colours: MarkColours,
    marks: Vec<Mark>,
}

impl MarkList<'_> {
    fn add_tint(&mut self, cell: Cell, colour: Rgb, opacity: f32) {
        self.marks.push(Mark::Tint(Location::Cell(cell), colour, opacity));
    }

    fn add_discs(&mut self) {
        for (cell, &disc_colour) in self.state.variant.board.cells().zip(&self.state.discs) {
            if let Some(colour) = disc_colour {
                self.marks.push(Mark::Disc(cell, colour));
            }
        }
    }

    fn add_promotion_cells(&mut self) {
        for &cell in &self.state.promotion_cells {
            self.add_tint(cell, self.colours.promotion, tint_opacity::PROMOTION);
        }
    }

    /// Tints the cells of the last moves, and shows the route that each took.
    fn add_last_moves(&mut self) {
        let colour = self.colours.last_move;
        for (past_move, opacity) in self.state.last_moves.iter().zip(tint_opacity::LAST_MOVES) {
            for &cell in &past_move.cells {
                if self.state.has_cell(cell) {
                    self.add_tint(cell, colour, opacity);
                } else {
                    self.add_tint(cell, colour, tint_opacity::SHARE_ON_VACANT_CELL * opacity);
                }
            }

            let route = past_move.route.clone();
            if past_move.is_remote {
                self.marks.push(Mark::Attack(route, FIRE_COLOUR));
            } else {
                self.marks.push(Mark::Trail(route, colour));
            }
        }
    }

    /// Points out the piece that made the last move.
    fn add_moved_piece(&mut self) {
        if let Some(cell) = self.state.last_moves.first().and_then(|past_move| past_move.piece_cell) {
            self.marks.push(Mark::Moved(cell, self.colours.last_move));
        }
    }

    fn add_frozen_pieces(&mut self) {
        for &cell in &self.state.frozen {
            self.marks.extend(Mark::for_frozen_piece(cell));
        }
    }

    /// Tints the selected piece's cell, and the cells on which a transfer or the selected platform
    /// would land.
    fn add_selection(&mut self) {
        let is_platform_selected = self.state.selected_platform.is_some();
        for target in &self.state.targets {
            if target.landing != target.cell || is_platform_selected {
                self.add_tint(target.landing, self.colours.route, tint_opacity::LANDING);
            }
        }

        if !is_platform_selected && let Some(selected) = self.state.selected {
            self.marks.push(Mark::Tint(selected, self.colours.selected, tint_opacity::SELECTED));
        }
    }

    /// Tints the place under the pointer, unless it is tinted as the selected one.
    fn add_hover_tint(&mut self) {
        let Some(hovered) = self.hovered else {
            return;
        };
        if self.state.selected == Some(hovered) {
            return;
        }
        // A cell without a platform can be pointed at only while a platform can be put somewhere.
        let is_vacant = hovered.cell().is_some_and(|cell| !self.state.has_cell(cell));
        if is_vacant && self.state.target_plates.is_empty() {
            return;
        }

        if self.state.target_at(hovered).is_some() {
            self.marks.push(Mark::Tint(hovered, self.colours.selected, tint_opacity::HOVERED_TARGET));
        } else {
            self.marks.push(Mark::Tint(hovered, HOVER_COLOUR, tint_opacity::HOVERED));
        }
    }

    fn add_checked_kings(&mut self) {
        for king in self.state.checked_kings() {
            self.marks.push(Mark::Glow(king, self.colours.danger));
        }
    }

    /// Tints the selected platform, and the plate under the pointer if the platform can go there.
    fn add_selected_platform(&mut self, platform: PlateId) {
        let hovered_cell = self.hovered.and_then(Location::cell);
        let hovered_plate = hovered_cell.and_then(|cell| self.state.variant.board.plate_of(cell));
        if let Some(plate) = hovered_plate
            && self.state.target_plates.contains(&plate)
        {
            self.tint_plate(plate);
        }
        self.tint_plate(platform);
    }

    fn tint_plate(&mut self, plate: PlateId) {
        for &cell in &self.state.variant.board.plate(plate).cells {
            self.add_tint(cell, self.colours.selected, tint_opacity::SELECTED_PLATFORM);
        }
    }

    /// Outlines the cells above and below the one under the pointer.
    fn add_hovered_column(&mut self) {
        let state = self.state;
        let Some(hovered_cell) = self.hovered.and_then(Location::cell) else {
            return;
        };
        if is_sheet(&state.variant) {
            return;
        }

        let board = &state.variant.board;
        let is_in_column =
            |cell: Cell| board.column_index(cell) == board.column_index(hovered_cell) && state.has_cell(cell);
        let column: Vec<Cell> = board.cells().filter(|&cell| is_in_column(cell)).collect();
        let other_cells = column.iter().copied().filter(|&cell| cell != hovered_cell);
        self.marks.extend(other_cells.clone().map(Mark::Outline));

        // Where moves are made as seen from above, a column counts as one square, so its cells are joined.
        if board.is_projected() {
            for cell in other_cells {
                self.add_tint(cell, HOVER_COLOUR, tint_opacity::HOVERED_COLUMN);
            }
            for &[cell, next_cell] in column.array_windows() {
                self.marks.push(Mark::Ray(cell, next_cell, HOVER_COLOUR));
            }
        }
    }

    /// Adds faint lines along the steps by which the selected piece changes its level, unless they would be
    /// a tangle.
    fn add_guides(&mut self) {
        let state = self.state;
        let board = &state.variant.board;
        if board.is_projected() {
            return;
        }

        // The routes to the targets along one line share their first steps, which are drawn only once.
        let mut drawn_steps = HashSet::new();
        let mut steps = Vec::new();
        for &step in state.targets.iter().flat_map(|target| &target.route) {
            // A board that is drawn as a lattice has no levels to guide the eye, so every step gets a line.
            let needs_guide = state.lattice || !board.are_on_same_level(step.from, step.to);
            if needs_guide && drawn_steps.insert((step.from, step.to)) {
                steps.push(step);
            }
        }

        // A piece that is shown by itself, as in the explorer, has room for many more lines.
        let is_alone = state.pieces.iter().flatten().count() <= 1;
        let max_directions = if is_alone { MAX_LINES_FROM_A_PIECE } else { MAX_GUIDES_AMONG_PIECES };
        let directions: HashSet<Vector> = steps.iter().map(|step| step.leaving).collect();
        if directions.len() <= max_directions {
            self.marks.extend(steps.into_iter().map(|step| Mark::Guide(step, self.colours.route)));
        }
    }

    /// Shows the route from each checking piece to the king.
    fn add_check_routes(&mut self) {
        for route in &self.state.checks {
            self.marks.push(Mark::Attack(route.clone(), self.colours.danger));
        }
    }

    /// Shows the route to the target under the pointer, and an arrow for a transfer that would follow.
    fn add_route_to_hovered_target(&mut self) {
        const TRANSFER_ARROW_WEIGHT: f32 = 0.4;

        let state = self.state;
        let Some(target) = self.hovered.and_then(|hovered| state.target_at(hovered)) else {
            return;
        };
        let colour = self.colours.route;
        self.marks.push(Mark::Route(target.route.clone(), colour));
        if target.landing != target.cell {
            self.marks.push(Mark::Arrow(target.cell, target.landing, colour, TRANSFER_ARROW_WEIGHT));
        }
    }

    /// Adds the screen's own marks, those that explain the cell under the pointer, and the computer's advice.
    fn add_marks_from_screen(&mut self, transient: &TransientMarks) {
        self.marks.extend_from_slice(&self.state.marks);
        if self.hovered.is_some() {
            self.marks.extend_from_slice(&transient.hover.marks);
        }
        self.marks.extend_from_slice(&transient.advice);
    }

    /// Marks the targets of the selected piece or platform.
    fn add_targets(&mut self) {
        for target in &self.state.targets {
            if is_marked(self.state, target) {
                self.add_target(target);
            }
        }
    }

    /// Adds a dot for a quiet move and a ring for a capture. An unsafe target gets a warning sign,
    /// and no dot.
    fn add_target(&mut self, target: &MoveTarget) {
        let cell = target.cell;
        let colour = if target.is_hazard { self.colours.caution } else { self.colours.target };
        if target.is_capture {
            self.marks.push(Mark::Capture(cell, colour));
        }

        if target.is_hazard {
            self.marks.push(Mark::Hazard(cell, colour));
        } else if !target.is_capture {
            let is_hovered = self.hovered == Some(Location::Cell(cell));
            self.marks.push(if is_hovered { Mark::LargeDot(cell, colour) } else { Mark::Dot(cell, colour) });
        }
    }
}

/// Returns whether a target gets a mark. Every target of a piece does.
///
/// A platform has a whole plate of targets for each move, but gets only one dot there: on the cell that
/// corresponds to the one by which it was picked up. Warnings are always shown.
fn is_marked(state: &BoardState, target: &MoveTarget) -> bool {
    let Some(platform) = state.selected_platform else {
        return true;
    };
    if target.is_hazard {
        return true;
    }
    let corresponding_cell = state.variant.cell_after_platform_move(target.cell, platform);
    corresponding_cell.map(Location::Cell) == state.selected
}
