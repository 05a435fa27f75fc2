//! Tests of where a piece gets in one move and in several, and of its mobility over the whole board.

use super::{bare_catalogue, built_in_catalogue, lone_reach, white_piece};
use crate::explorer::catalogue::Catalogue;
use crate::explorer::distances::distances;
use crate::explorer::mobility::{empty_board_sum, mobility_by_cell};
use crate::explorer::neighbours::count_king_steps;
use crate::explorer::reach::reach;
use crate::explorer::table_of_sums::{BoardSums, table_of_sums};
use crate::fixtures::{cell, sorted_cell_names};
use crate::rules::{Cell, Piece, Player};

#[test]
fn the_table_of_sums() {
    let table = table_of_sums();
    let [flat, four_cubed, five_cubed, seven_cubed] = table.as_slice() else {
        panic!("the table should have four rows: {table:?}");
    };

    // The sums are those of the rook, the bishop, the knight, the unicorn and the giraffe.
    assert_eq!(piece_sums(flat), [896, 560, 336]);
    assert_eq!(piece_sums(four_cubed), [576, 672, 576, 288]);
    assert_eq!(piece_sums(five_cubed), [1500, 1800, 1440, 800]);
    assert_eq!(piece_sums(seven_cubed), [6174, 7644, 5040, 3528, 9792]);

    // On n cells a line has 3n - 2 pairs at most one apart, so a cube has (3n - 2)³ - n³ king steps.
    assert_eq!(flat.king_steps, 420);
    assert_eq!(four_cubed.king_steps, 936);
    assert_eq!(five_cubed.king_steps, 2072);
    assert_eq!(seven_cubed.king_steps, 19 * 19 * 19 - 343);
}

/// Returns the sums in one row of the table, without the names of the pieces.
fn piece_sums(row: &BoardSums) -> Vec<usize> {
    row.pieces.iter().map(|(_name, sum)| *sum).collect()
}

#[test]
fn sums_on_the_surfaces() {
    let standard = SurfaceSums { rook: 1344, bishop: 936, knight: 528, king: 636 };
    assert_eq!(surface_sums("three-standard"), standard);

    let klein = SurfaceSums { rook: 7896, bishop: 13944, knight: 1440, king: 1368 };
    assert_eq!(surface_sums("three-klein"), klein);
}

/// The number of cells that each piece reaches, added up over every cell of an empty board.
#[derive(Debug, PartialEq)]
struct SurfaceSums {
    rook: usize,
    bishop: usize,
    knight: usize,
    king: usize,
}

/// Works out the sums on the board of a built-in variant.
fn surface_sums(id: &str) -> SurfaceSums {
    let variant = built_in_catalogue(id).variant;
    let sum = |letter| empty_board_sum(&variant, variant.kind_with_letter(letter).unwrap());
    SurfaceSums { rook: sum('R'), bishop: sum('B'), knight: sum('N'), king: count_king_steps(&variant.board) }
}

#[test]
fn pawns_move_and_capture_by_three_rules() {
    let catalogue = bare_catalogue("5×5×5");
    let variant = &catalogue.variant;

    let pawn_a = lone_reach(&catalogue, "pawn a", "Cc3");
    assert_eq!(sorted_cell_names(variant, &pawn_a.moves), "Bc3 Cc4 Dc3");
    assert_eq!(sorted_cell_names(variant, &pawn_a.threats), "Bc4 Cb4 Cd4 Dc4");

    let pawn_b = lone_reach(&catalogue, "pawn b", "Cc3");
    assert_eq!(sorted_cell_names(variant, &pawn_b.moves), "Cc4 Dc3");
    assert_eq!(sorted_cell_names(variant, &pawn_b.threats), "Cb4 Cd4 Dc4");

    let pawn_c = lone_reach(&catalogue, "pawn c", "Cc3");
    assert_eq!(sorted_cell_names(variant, &pawn_c.moves), "Cc4 Dc3");
    assert_eq!(sorted_cell_names(variant, &pawn_c.threats), "Cb4 Cd4 Db3 Dc4 Dd3");
}

#[test]
fn blockers_cut_rays_and_lengthen_paths() {
    let catalogue = bare_catalogue("5×5×5");
    let variant = &catalogue.variant;
    let cell_named = |name| cell(variant, name);

    // The studied rook stands in a corner, with a friend two levels up and an enemy two files along.
    let corner = cell_named("Aa1");
    let white_rook = white_piece(&catalogue, "rook");
    let black_rook = Piece::new(Player::Black, white_rook.kind);
    let pieces = [(corner, white_rook), (cell_named("Ca1"), white_rook), (cell_named("Ac1"), black_rook)];

    let in_one_move = reach(variant, &pieces, corner);
    assert_eq!(sorted_cell_names(variant, &in_one_move.moves), "Aa2 Aa3 Aa4 Aa5 Ab1 Ba1");
    assert_eq!(sorted_cell_names(variant, &in_one_move.captures), "Ac1");
    assert_eq!(in_one_move.routes[&cell_named("Aa5")].len(), 4);

    // The rook gets past the enemy by capturing it, but has to go round the friend.
    let paths = distances(variant, &pieces, corner);
    assert_eq!(paths.moves_to(corner), Some(0));
    assert_eq!(paths.moves_to(cell_named("Ae1")), Some(2));
    assert_eq!(paths.moves_to(cell_named("Da1")), Some(3));
    assert_eq!(paths.moves_to(cell_named("Ca1")), None);
    assert_eq!(sorted_cell_names(variant, &paths.path_to(cell_named("Ae1"))), "Aa1 Ac1 Ae1");
    assert_eq!(paths.path_to(cell_named("Ca1")), []);

    let mobility = mobility_by_cell(variant, &pieces, corner);
    assert_eq!(mobility[corner.index()], 7);
    assert_eq!(mobility[cell_named("Ca1").index()], 0);
    assert_eq!(mobility[cell_named("Ee5").index()], 12);

    // Nothing is reached from a cell that is off the board, or from an empty one.
    assert_eq!(reach(variant, &pieces, Cell(999)).count(), 0);
    assert_eq!(reach(variant, &[], corner).count(), 0);
}

#[test]
fn distances_show_the_cells_that_a_piece_is_bound_to() {
    let five_cubed = bare_catalogue("5×5×5");
    assert_eq!(count_reachable_cells(&five_cubed, "unicorn", "Cc3"), 35);
    assert_eq!(count_reachable_cells(&five_cubed, "unicorn", "Bb1"), 30);
    assert_eq!(count_reachable_cells(&five_cubed, "bishop", "Cc3"), 63);
    assert_eq!(count_reachable_cells(&five_cubed, "knight", "Cc3"), 125);

    let seven_cubed = bare_catalogue("7×7×7");
    assert_eq!(count_reachable_cells(&seven_cubed, "unicorn", "Dd4"), 91);
    assert_eq!(count_reachable_cells(&seven_cubed, "giraffe", "Aa1"), 172);
}

/// Returns the number of cells that a lone piece gets to in any number of moves, its own included.
fn count_reachable_cells(catalogue: &Catalogue, piece_name: &str, cell_name: &str) -> usize {
    let from = cell(&catalogue.variant, cell_name);
    let lone_piece = [(from, white_piece(catalogue, piece_name))];
    distances(&catalogue.variant, &lone_piece, from).move_counts.iter().flatten().count()
}
