//! Tests the shapes of glued boards, as worked out from their loaded graphs of cells.
//!
//! A glued board is made of flat *patches* whose edges are joined by *seams*. A board for three players has a
//! patch for each: files a to h, i to p, and q to x. A *rim* is a loop of edges that are glued to nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::helpers::topology::{Topology, keeps_handedness, topology_of};
use super::helpers::{
    custom_variant, game_from_position, letter_on, parse_position, total_reach, white_piece,
};
use crate::fixtures;
use crate::rules::Player::White;
use crate::rules::{Board, Cell, Modality, Side, Variant};

/// The six files that meet where the middles of the three patches are glued together.
const MIDDLE_FILES: &str = "delmtu";

/// The six files that meet if each patch is also rolled into a tube, with its left edge glued to its right.
const OUTER_FILES: &str = "ahipqx";

#[test]
fn the_six_boards_are_the_surfaces_described() {
    // A hexagon, which is a disc
    let standard = Topology {
        cell_count: 96,
        rim_count: 1,
        euler_characteristic: 1,
        crowded_vertices: vertices_at(&[MIDDLE_FILES], &[4]),
    };
    assert_surface("three-standard", &standard);

    // Three tubes that meet at one end
    let closed_ranks = Topology {
        cell_count: 96,
        rim_count: 3,
        euler_characteristic: -1,
        crowded_vertices: vertices_at(&[MIDDLE_FILES, OUTER_FILES], &[4]),
    };
    assert_surface("three-closed-ranks", &closed_ranks);

    // Three bands that meet at both ends
    let closed_files = Topology {
        cell_count: 168,
        rim_count: 3,
        euler_characteristic: -1,
        crowded_vertices: vertices_at(&[MIDDLE_FILES], &[1, 7]),
    };
    assert_surface("three-closed-files", &closed_files);

    // The same bands with half a turn each, which joins the three rims into one
    let twisted = Topology {
        cell_count: 168,
        rim_count: 1,
        euler_characteristic: -1,
        crowded_vertices: vertices_at(&[MIDDLE_FILES], &[1, 7]),
    };
    assert_surface("three-twisted", &twisted);

    // Three tubes that meet at both ends, with or without half a turn
    let pretzel = Topology {
        cell_count: 168,
        rim_count: 0,
        euler_characteristic: -2,
        crowded_vertices: vertices_at(&[MIDDLE_FILES, OUTER_FILES], &[1, 7]),
    };
    assert_surface("three-torus", &pretzel);
    assert_surface("three-klein", &pretzel);
}

/// Asserts that a built-in variant's board has this topology, and that none of its seams mirrors it.
#[track_caller]
fn assert_surface(variant_name: &str, expected: &Topology) {
    let variant = fixtures::variant(variant_name);
    assert_eq!(&topology_of(&variant), expected, "{variant_name}");
    assert!(keeps_handedness(&variant.board), "{variant_name}");
}

/// Returns a vertex for each group of files on each rank, as the names of the cells round it.
///
/// For example, the files `"delmtu"` on rank 4 give d4, e4, l4, m4, t4 and u4.
fn vertices_at(file_groups: &[&str], ranks: &[u8]) -> BTreeSet<BTreeSet<String>> {
    let mut vertices = BTreeSet::new();
    for files in file_groups {
        for rank in ranks {
            let cell_names = files.chars().map(|file| format!("{file}{rank}")).collect();
            vertices.insert(cell_names);
        }
    }
    vertices
}

/// The number of cells that each piece reaches on the empty board, added up over all its origins.
struct ReachSums {
    rook: usize,
    bishop: usize,
    knight: usize,
    king: usize,
}

#[test]
fn the_six_boards_have_their_empty_board_sums() {
    let boards = [
        ("three-standard", ReachSums { rook: 1344, bishop: 936, knight: 528, king: 636 }),
        ("three-closed-ranks", ReachSums { rook: 1344, bishop: 1464, knight: 672, king: 708 }),
        ("three-closed-files", ReachSums { rook: 3360, bishop: 2532, knight: 1140, king: 1230 }),
        ("three-twisted", ReachSums { rook: 7896, bishop: 2496, knight: 1140, king: 1230 }),
        ("three-torus", ReachSums { rook: 3360, bishop: 13944, knight: 1440, king: 1368 }),
        ("three-klein", ReachSums { rook: 7896, bishop: 13944, knight: 1440, king: 1368 }),
    ];
    for (variant_name, expected) in boards {
        let variant = fixtures::variant(variant_name);
        assert_eq!(total_reach(&variant, 'R'), expected.rook, "{variant_name}");
        assert_eq!(total_reach(&variant, 'B'), expected.bishop, "{variant_name}");
        assert_eq!(total_reach(&variant, 'N'), expected.knight, "{variant_name}");
        assert_eq!(total_reach(&variant, 'K'), expected.king, "{variant_name}");

        // As in chess, the first cell of each player's patch is dark.
        for first_cell in ["a1", "i1", "q1"] {
            assert!(variant.board.is_dark(fixtures::cell(&variant, first_cell)), "{variant_name}");
        }
    }
}

/// A *pretzel* is a closed surface with two holes.
#[test]
fn on_a_pretzel_a_bishop_reaches_every_other_cell_of_its_colour() {
    for variant_name in ["three-torus", "three-klein"] {
        let variant = fixtures::variant(variant_name);
        let board = &variant.board;
        let bishop = white_piece(&variant, 'B');

        for from in board.cells() {
            let others_of_same_colour: Vec<Cell> =
                board.cells().filter(|&to| to != from && board.is_dark(to) == board.is_dark(from)).collect();
            assert_eq!(variant.reach(bishop, from, Modality::Both), others_of_same_colour);
        }
    }
}

#[test]
fn a_twisted_file_is_42_cells_long_and_passes_each_army_twice() {
    // The officers stand on rank 4, and coordinates count from 0.
    let officers_rank = 3;

    for variant_name in ["three-twisted", "three-klein"] {
        let variant = fixtures::variant(variant_name);
        let file = follow_file(&variant.board, fixtures::cell(&variant, "c4"));
        assert_eq!(file.len(), 42);

        let mut passes_by_patch = [0; 3];
        for cell in file {
            let coordinates = variant.board.coordinates(cell);
            if coordinates.rank() == officers_rank {
                passes_by_patch[usize::from(coordinates.patch)] += 1;
            }
        }
        assert_eq!(passes_by_patch, [2; 3]);
    }
}

/// Walks up a file and straight on across every seam, until the walk repeats itself or leaves the board.
/// Returns the cells passed, starting with `start`.
fn follow_file(board: &Board, start: Cell) -> Vec<Cell> {
    let start_direction = Side::Top.outward();
    let mut cells = Vec::new();
    let mut cell = start;
    let mut direction = start_direction;
    loop {
        cells.push(cell);
        // A straight step never forks, so only the first of its two possible ends matters.
        let [Some((next_cell, next_direction)), _] = board.step(cell, direction) else {
            return cells;
        };
        if next_cell == start && next_direction == start_direction {
            return cells;
        }
        cell = next_cell;
        direction = next_direction;
    }
}

#[test]
fn a_cylinder_for_two() {
    let cylinder = glued_chessboard(r#"("left a", "right h")"#);
    assert_eq!(topology_of(&cylinder), chessboard_topology_with_rims(2));
    assert_moves_as_on_wrapped_plane(&cylinder, |Square { file, rank }| Square {
        file: file.rem_euclid(8),
        rank,
    });

    // The pawn on a5 takes the one on h5 en passant, across the seam.
    let game =
        game_from_position("cylinder", "White: K e1, P a4. Black: K e8, P h7.").after("a4a5 h7h5 a5h6");
    assert_eq!(letter_on(&game, "h5"), None);
}

#[test]
fn a_torus_for_two() {
    let torus = glued_chessboard(r#"("left a", "right h"), ("top a-h", "bottom a-h")"#);
    assert_eq!(topology_of(&torus), chessboard_topology_with_rims(0));
    assert_moves_as_on_wrapped_plane(&torus, |Square { file, rank }| Square {
        file: file.rem_euclid(8),
        rank: rank.rem_euclid(8),
    });

    // The corners h8 and a1 are diagonal neighbours.
    assert!(parse_position(&torus, "White: K a1. Black: K e5, B h8.").in_check(White));
}

#[test]
fn a_moebius_band_for_two() {
    let band = glued_chessboard(r#"("left a", "right h 8-1")"#);
    assert_eq!(topology_of(&band), chessboard_topology_with_rims(1));
    assert_moves_as_on_wrapped_plane(&band, |Square { file, rank }| {
        // Each crossing of the seam turns the ranks upside down.
        let crossings = file.div_euclid(8);
        let wrapped_rank = if crossings % 2 == 0 { rank } else { 7 - rank };
        Square { file: file.rem_euclid(8), rank: wrapped_rank }
    });
    assert!(!keeps_handedness(&band.board));

    // Rank 8 runs on into rank 1.
    assert!(parse_position(&band, "White: K a1. Black: K e5, R c8.").in_check(White));
}

/// Loads an 8×8 board that has these seams, and no pieces but the kings.
fn glued_chessboard(seams: &str) -> Arc<Variant> {
    let army = r#"{"1": None, "2": None, "e3": "K"}"#;
    custom_variant(&format!(r#"(parent: "flat", size: (8, 8), army: {army}, seams: {{"all": [{seams}]}})"#))
}

/// Returns the topology of a chessboard whose opposite edges are glued, leaving this many rims.
fn chessboard_topology_with_rims(rim_count: usize) -> Topology {
    Topology { cell_count: 64, rim_count, euler_characteristic: 0, crowded_vertices: BTreeSet::new() }
}

/// A square of an endless plane, of which the chessboard is files 0 to 7 and ranks 0 to 7.
struct Square {
    file: i32,
    rank: i32,
}

/// How a piece moves on the endless plane.
struct PlanePiece {
    letter: char,
    /// One of its steps. The others have the two numbers swapped or negated.
    step: [i32; 2],
    /// How often it may repeat a step.
    range: i32,
}

/// The pieces that are tried on each glued chessboard. Sixteen steps take a rider twice round the board,
/// which is what it needs on a Möbius band.
const PLANE_PIECES: [PlanePiece; 3] = [
    PlanePiece { letter: 'R', step: [1, 0], range: 16 },
    PlanePiece { letter: 'B', step: [1, 1], range: 16 },
    PlanePiece { letter: 'N', step: [2, 1], range: 1 },
];

/// Asserts that pieces move on a glued chessboard as they do on an endless plane that is wrapped round it.
///
/// `wrap` says where a square of the plane comes to lie. That may be off the board, beyond a rim.
fn assert_moves_as_on_wrapped_plane(variant: &Variant, wrap: fn(Square) -> Square) {
    for piece in &PLANE_PIECES {
        for from in variant.board.cells() {
            let reached = variant.reach(white_piece(variant, piece.letter), from, Modality::Both);
            let expected = reach_on_wrapped_plane(&variant.board, piece, from, wrap);
            assert_eq!(reached, expected, "{} from {from:?}", piece.letter);
        }
    }
}

/// Returns, in order, the cells that a piece reaches by moving on the plane that `wrap` lays on the board.
fn reach_on_wrapped_plane(
    board: &Board,
    piece: &PlanePiece,
    from: Cell,
    wrap: fn(Square) -> Square,
) -> Vec<Cell> {
    let only_patch = 0;
    let [from_file, from_rank, ..] = board.coordinates(from).by_axis.map(i32::from);
    let [x, y] = piece.step;
    let steps = [[x, y], [-x, y], [x, -y], [-x, -y], [y, x], [-y, x], [y, -x], [-y, -x]];

    let mut reached = BTreeSet::new();
    for [file_step, rank_step] in steps {
        for distance in 1..=piece.range {
            let on_plane =
                Square { file: from_file + distance * file_step, rank: from_rank + distance * rank_step };
            let wrapped = wrap(on_plane);
            let Some(cell) = board.cell_at(only_patch, [wrapped.file, wrapped.rank, 0, 0]) else {
                break;
            };
            reached.insert(cell);
        }
    }

    // A ride that goes right round the board and ends where it began is not a move.
    reached.remove(&from);
    reached.into_iter().collect()
}
