//! Tests of the routes that the explorer animates: knight's tours, rims, and the forks of a rider.

use super::tally;
use crate::explorer::bare_boards::BareBoard;
use crate::explorer::knights_tour::find_knights_tour;
use crate::explorer::rider_routes::trace_rider_routes;
use crate::explorer::rims::trace_rims;
use crate::fixtures::{cell, variant};
use crate::rules::{Cell, Definition, Modality, Piece, Player, Variant};

#[test]
fn knights_tours_visit_every_cell_once() {
    // Only a board with an even number of cells can have a closed tour.
    for board_name in ["8×8", "4×4×4", "8×8×8", "4×4×4×4"] {
        assert_has_tour(board_name, Ending::Closed);
    }
    for board_name in ["5×5×5", "7×7×7"] {
        assert_has_tour(board_name, Ending::Open);
    }
}

/// Whether a knight's tour ends one leap from its start.
#[derive(PartialEq)]
enum Ending {
    Closed,
    Open,
}

/// Checks that the search finds a tour of a bare board, that it is valid, and that it ends as expected.
fn assert_has_tour(board_name: &str, ending: Ending) {
    let variant = BareBoard::named(board_name).unwrap().variant();
    let tour = find_knights_tour(&variant.board).expect(board_name);
    assert_eq!(tour.is_closed, ending == Ending::Closed, "{board_name}");

    let different_cells = tally(&tour.cells).len();
    assert_eq!(different_cells, variant.board.cell_count());
    assert_eq!(tour.cells.len(), variant.board.cell_count());

    let mut path = tour.cells.clone();
    if ending == Ending::Closed {
        path.push(tour.cells[0]);
    }
    let knight = Piece::new(Player::White, variant.kind_with_letter('N').unwrap());
    for leap in path.windows(2) {
        assert!(variant.reach(knight, leap[0], Modality::Both).contains(&leap[1]), "{board_name}");
    }
}

#[test]
fn the_smallest_cube_has_no_knights_tour() {
    // No leap reaches its centre.
    let text = r#"(parent: "basic", size: (3, 3, 3), army: {"Aa1": "K"})"#.into();
    let variant = Definition::from_texts("tiny", &[text]).unwrap().build(&[]).unwrap();
    assert!(find_knights_tour(&variant.board).is_none());
}

#[test]
fn each_surface_has_its_number_of_rims() {
    let count_rims = |id| trace_rims(&variant(id).board).len();

    assert_eq!(count_rims("three-standard"), 1);
    assert_eq!(count_rims("three-closed-ranks"), 3);
    assert_eq!(count_rims("three-closed-files"), 3);
    assert_eq!(count_rims("three-twisted"), 1);
    assert_eq!(count_rims("three-torus"), 0);
    assert_eq!(count_rims("three-klein"), 0);
}

#[test]
fn a_bishop_forks_where_six_cells_meet_and_a_rook_does_not() {
    // The cell d4 is one of the six that touch the middle of the board.
    let variant = variant("three-standard");
    assert_eq!(forks(&variant, 'B', "a1"), [cell(&variant, "d4")]);
    assert_eq!(forks(&variant, 'R', "d1"), []);
}

/// Returns the cells at which the routes of the piece with this letter fork.
fn forks(variant: &Variant, letter: char, cell_name: &str) -> Vec<Cell> {
    let piece = variant.piece(variant.kind_with_letter(letter).unwrap());
    let routes = trace_rider_routes(&variant.board, piece, cell(variant, cell_name));
    routes.forks.into_iter().collect()
}
