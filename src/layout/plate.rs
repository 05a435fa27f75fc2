//! Describes plates, the parts of a layout that move as one, and says how they are numbered.
//!
//! The board's own plates come first. One tray for each player follows if the variant has reserves.

use glam::{Vec2, Vec3};

use super::satellites::{Groups, PlateBounds};
use super::stack::level_size;
use super::trays::tray_size;
use super::{Layout, tray_count};
use crate::rules::{Board, Cell, Player, Variant};

/// The width of the frame round a plate in a diagram, in cells.
pub(crate) const FRAME: f32 = 0.36;

/// The index of the board's fourth axis. Each step along it is another stack of levels.
pub(super) const STACK_AXIS: usize = 3;

/// A part of the layout that moves as one: a level, a player's third, or a tray of reserves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plate {
    /// Where the origin of the plate's tiles is in space.
    pub offset: Vec3,
    /// The offset that the plate would have if it were not pulled out like a drawer.
    pub rest: Vec3,
    /// How far the plate is faded to let another stand out, from 0 (fully shown) to 1.
    pub fade: f32,
    /// The plate's size, where 1 is full size.
    pub scale: f32,
    pub state: PlateState,
}

impl Plate {
    /// Returns a fixed plate of full size that is neither faded nor pulled out.
    pub(super) fn resting_at(offset: Vec3) -> Plate {
        Plate { offset, rest: offset, ..Plate::default() }
    }
}

impl Default for Plate {
    fn default() -> Plate {
        Plate { offset: Vec3::ZERO, rest: Vec3::ZERO, fade: 0.0, scale: 1.0, state: PlateState::Fixed }
    }
}

/// Whether a plate is there. A platform is a small board that the players move from plate to plate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlateState {
    /// The plate is always there.
    Fixed,
    /// A platform stands here, and belongs to this player.
    Platform(Player),
    /// No platform stands here, but one can be put here on this move.
    Offered,
    /// No platform stands here.
    Vacant,
}

impl Layout {
    /// Returns the number of plates that are not trays.
    pub(crate) fn board_plate_count(&self) -> usize {
        plate_count(&self.variant)
    }

    /// Returns the width and depth of a level or a tray, in cells and without its frame.
    pub(crate) fn plate_size(&self, plate: usize) -> Vec2 {
        let board = &self.variant.board;
        if plate >= self.board_plate_count() {
            tray_size(&self.variant)
        } else if board.has_named_plates() {
            PlateBounds::new(board, plate).size
        } else {
            level_size(board)
        }
    }

    /// Returns the indices of the plates in the order in which they are painted: the board's from the
    /// lowest up, and then the trays.
    pub(crate) fn plates_from_below(&self) -> Vec<usize> {
        let board = &self.variant.board;
        let mut plates: Vec<_> = (0..self.plates.len()).collect();
        if board.has_named_plates() {
            plates[..self.board_plate_count()].sort_by_key(|&plate| PlateBounds::new(board, plate).level);
        }
        plates
    }
}

/// Returns the number of plates of the variant's board, not counting the trays.
pub(crate) fn plate_count(variant: &Variant) -> usize {
    let board = &variant.board;
    if board.has_named_plates() {
        board.plate_ids().count()
    } else {
        board.levels() * board.extent(STACK_AXIS) * board.patches()
    }
}

/// Returns the index of the plate that holds a cell.
pub(crate) fn plate_of(board: &Board, cell: Cell) -> usize {
    if let Some(named_plate) = board.plate_of(cell) {
        return named_plate.index();
    }

    // A board has several patches or several stacks but never both, so one of the two terms is 0.
    let place = board.coordinates(cell);
    let patch_or_stack = usize::from(place.patch) + usize::from(place.by_axis[STACK_AXIS]);
    patch_or_stack * board.levels() + place.level()
}

/// Returns how many panels a diagram of levels has, and the size of each with its frame, in cells.
///
/// A panel shows a level, a base with its satellites, or a tray.
pub(crate) fn panels(variant: &Variant) -> (usize, Vec2) {
    let trays = tray_count(variant);
    if variant.board.has_named_plates() {
        let groups = Groups::new(variant, FRAME);
        (groups.count() + trays, groups.largest_size)
    } else {
        (plate_count(variant) + trays, level_size(&variant.board) + 2.0 * FRAME)
    }
}
