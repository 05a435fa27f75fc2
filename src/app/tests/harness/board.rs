//! The harness's methods for finding cells on the screen, and for reading what the board shows.
//!
//! They work on the board of whichever screen is shown, be it the game, a lesson or an exhibit.

use bevy::prelude::*;

use super::Harness;
use crate::app::board::{BoardState, CurrentLayout, ProjectedBoard};
use crate::layout::{Layout, Location};
use crate::notation::read_cell;
use crate::rules::Cell;

impl Harness {
    /// Returns the layout, which says where each cell is in space.
    pub(crate) fn layout(&self) -> &Layout {
        &self.get::<CurrentLayout>().layout
    }

    /// Returns the place in the window that lies `height` cells above the middle of the named cell.
    pub(crate) fn place_above(&self, cell_name: &str, height: f32) -> Vec2 {
        let foot = self.layout().poses[self.cell(cell_name).index()].centre;
        self.get::<ProjectedBoard>().projection.project(foot + Vec3::Y * height)
    }

    /// Returns the cell with a name such as `Bc2`.
    pub(crate) fn cell(&self, name: &str) -> Cell {
        read_cell(&self.layout().variant, name).unwrap()
    }

    /// Returns the named cell as a [`Location`], the type that also covers the trays of reserves.
    pub(crate) fn location(&self, cell_name: &str) -> Location {
        Location::Cell(self.cell(cell_name))
    }

    /// Returns where the centre of a location is in the window. Ghost copies of a cell are ignored.
    pub(crate) fn place_of(&self, location: Location) -> Vec2 {
        let tile = self.layout().tiles_of(location).next().unwrap();
        self.get::<ProjectedBoard>().tiles[tile].centre
    }

    /// Returns where the centre of the named cell is in the window.
    pub(crate) fn place_of_cell(&self, name: &str) -> Vec2 {
        self.place_of(self.location(name))
    }

    /// Returns how far apart two cells are in the window, in logical pixels.
    pub(crate) fn pixels_between(&self, first_cell: &str, second_cell: &str) -> f32 {
        self.place_of_cell(first_cell).distance(self.place_of_cell(second_cell))
    }

    /// Returns whether the board shows a piece on the named cell.
    pub(crate) fn has_piece_on(&self, cell_name: &str) -> bool {
        self.get::<BoardState>().piece_at(self.location(cell_name)).is_some()
    }

    /// Returns why the move that was last attempted is illegal, or an empty string if none was refused.
    pub(crate) fn refusal(&self) -> String {
        self.get::<BoardState>().refusal.clone().unwrap_or_default()
    }
}
