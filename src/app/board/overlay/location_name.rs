//! What the cards call the location that is pointed at.

use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::layout::Location;
use crate::notation::cell_name;
use crate::rules::{Board, Cell};

/// Returns a cell's name, or "Reserve". The name of its level follows if that has one, and then its
/// coordinates from the centre if the settings ask for them.
pub(super) fn location_name(state: &BoardState, settings: &Settings, location: Location) -> String {
    let Location::Cell(cell) = location else {
        return "Reserve".into();
    };
    let board = &state.variant.board;
    let mut name = cell_name(&state.variant, cell, state.notation_style(settings));
    if let Some(level_name) = board.level_name(board.coordinates(cell).level()) {
        name += &format!(" ({level_name})");
    }

    // A board of several patches has no single set of axes.
    if settings.centre_coordinates && board.patches() == 1 {
        return format!("{name}  {}", coordinates_from_centre(board, cell));
    }
    name
}

/// Returns a cell's coordinates counted from the centre of the board, such as "(−2, +1, 0)".
///
/// This is the "scientific notation" of Ferdinand Maack, who invented Raumschach.
fn coordinates_from_centre(board: &Board, cell: Cell) -> String {
    let mut coordinates = Vec::new();
    for axis in 0..board.axes() {
        // A board of even size has its centre between two cells, so distances are counted in half cells.
        let edge_to_cell = 2 * i32::from(board.coordinates(cell).by_axis[axis]) + 1;
        let edge_to_centre = board.extent(axis) as i32;
        coordinates.push(format_halves(edge_to_cell - edge_to_centre));
    }
    format!("({})", coordinates.join(", "))
}

/// Writes a number of halves with its sign: 0 as "0", −1 as "−½", 2 as "+1" and 3 as "+1½".
fn format_halves(halves: i32) -> String {
    if halves == 0 {
        return "0".into();
    }
    let sign = if halves < 0 { "−" } else { "+" };
    let whole = halves.abs() / 2;
    let has_half = halves % 2 != 0;

    if !has_half {
        format!("{sign}{whole}")
    } else if whole == 0 {
        format!("{sign}½")
    } else {
        format!("{sign}{whole}½")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures;

    /// Returns the coordinates of a named cell in the variant with this id.
    fn coordinates_of(variant_id: &str, cell_name: &str) -> String {
        let variant = fixtures::variant(variant_id);
        coordinates_from_centre(&variant.board, fixtures::cell(&variant, cell_name))
    }

    #[test]
    fn coordinates_count_from_the_middle_of_the_board() {
        // The order is file, rank, level. Raumschach has five cells along each axis, so Cc3 is its centre.
        assert_eq!(coordinates_of("raumschach", "Cc3"), "(0, 0, 0)");
        assert_eq!(coordinates_of("raumschach", "Ea4"), "(−2, +1, +2)");
        // With four cells along each axis, the centre lies between the second and the third.
        assert_eq!(coordinates_of("four-board", "Ab4"), "(−½, +1½, −1½)");
    }
}
