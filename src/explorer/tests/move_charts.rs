//! Tests of the charts of a piece's moves.

use std::collections::BTreeSet;

use crate::explorer::{ChartGrid, LevelOffset, MoveChart, Sign, Square};
use crate::fixtures;
use crate::rules::{Cell, Definition, Modality, Piece, Player, Variant, built_in_variants};

/// Returns the chart of the piece with this letter on the named cell, as it is before its first move.
fn chart(variant: &Variant, owner: Player, letter: char, cell_name: &str) -> MoveChart {
    let cell = fixtures::cell(variant, cell_name);
    let kind = variant.kind_with_letter(letter).unwrap();
    MoveChart::new(variant, variant.never_moved_piece(owner, kind, cell), cell)
}

/// Writes each grid as the levels that it stands for, and then its rows from the farthest to the nearest.
///
/// The signs are `o` (moves or captures), `m` (only moves), `x` (only captures), `*` (captures from afar)
/// and `f` (freezes).
fn drawn(chart: &MoveChart) -> Vec<String> {
    let draw_row = |grid: &ChartGrid, forward| -> String {
        let squares = (-chart.radius..=chart.radius).map(|right| Square { right, forward });
        squares.map(|square| grid.signs.get(&square).map_or('.', sign_letter)).collect()
    };

    let mut grids = Vec::new();
    for grid in &chart.grids {
        let levels: Vec<i32> = grid.levels.iter().map(|level| level.up).collect();
        let rows: Vec<String> = (-chart.radius..=chart.radius).rev().map(|row| draw_row(grid, row)).collect();
        grids.push(format!("{levels:?} {}", rows.join(" ")));
    }
    grids
}

fn sign_letter(sign: &Sign) -> char {
    match sign {
        Sign { moves: true, captures: true, .. } => 'o',
        Sign { moves: true, .. } => 'm',
        Sign { captures: true, .. } => 'x',
        Sign { captures_from_afar: true, .. } => '*',
        _ => 'f',
    }
}

#[test]
fn the_pieces_of_dragonchess_are_charted_from_the_level_on_which_they_stand() {
    let variant = fixtures::variant("dragon");
    let gold = |letter, cell_name| drawn(&chart(&variant, Player::White, letter, cell_name));

    let dragon = ["[-1] ..... ..*.. .***. ..*.. .....", "[0] o...o .ooo. .o.o. .ooo. o...o"];
    assert_eq!(gold('R', "Cg1"), dragon);

    let basilisk = ["[0] ..... .ooo. ..... ..m.. .....", "[1] ..... ..... ..f.. ..... ....."];
    assert_eq!(gold('B', "Ac1"), basilisk);

    let sylph_in_the_sky = ["[-1] ..... ..... ..x.. ..... .....", "[0] ..... .mxm. ..... ..... ....."];
    assert_eq!(gold('S', "Ca2"), sylph_in_the_sky);

    // On the ground a griffon goes back to the sky, but never down to the underworld.
    let griffon_on_the_ground = ["[0] ..... .o.o. ..... .o.o. .....", "[1] ..... .o.o. ..... .o.o. ....."];
    assert_eq!(gold('G', "Ba1"), griffon_on_the_ground);
}

#[test]
fn a_black_pawn_faces_up_the_page_and_still_goes_down_the_levels() {
    let variant = fixtures::variant("raumschach");
    let pawn = ["[-1] ..... ..x.. .xmx. ..... .....", "[0] ..... .xmx. ..... ..... ....."];
    assert_eq!(drawn(&chart(&variant, Player::Black, 'P', "Dc4")), pawn);
}

#[test]
fn a_ride_through_space_is_followed_for_two_levels_and_goes_on_where_the_board_does() {
    let variant = fixtures::variant("raumschach");

    let from_the_middle = chart(&variant, Player::White, 'U', "Cc3");
    let unicorn = [
        "[0] ..... ..... ..... ..... .....",
        "[-1, 1] ..... .o.o. ..... .o.o. .....",
        "[-2, 2] o...o ..... ..... ..... o...o",
    ];
    assert_eq!(drawn(&from_the_middle), unicorn);
    assert!(!from_the_middle.grids[2].goes_on());

    let from_the_bottom = chart(&variant, Player::White, 'U', "Aa1");
    let goes_on: Vec<bool> = from_the_bottom.grids.iter().map(ChartGrid::goes_on).collect();
    assert_eq!(goes_on, [false, false, true]);
}

#[test]
fn a_knight_leaps_and_a_double_step_does_not() {
    let chess = fixtures::variant("chess");

    let knight = chart(&chess, Player::White, 'N', "b1");
    assert_eq!(knight.grids[0].paths.iter().filter(|path| path.is_leap).count(), 8);

    let pawn = chart(&chess, Player::White, 'P', "e2");
    assert_eq!(drawn(&pawn), ["[0] ..m.. .xmx. ..... ..... ....."]);
    assert!(pawn.grids[0].paths.iter().all(|path| !path.is_leap));
    assert_eq!(drawn(&chart(&chess, Player::White, 'P', "e3")), ["[0] ..... .xmx. ..... ..... ....."]);
}

#[test]
fn a_lopsided_piece_is_seen_from_its_owners_seat_and_a_far_leap_is_owned_up_to() {
    let text =
        r#"(parent: "chess", pieces: {"N": (moves: [(steps: [(1, 1)])]), "B": (moves: [(leap: (7, 3))])})"#;
    let variant = Definition::from_texts("own", &[text.into()]).unwrap().build(&[]).unwrap();

    // Both sides step towards file h, which is on White's right and on Black's left.
    assert_eq!(drawn(&chart(&variant, Player::White, 'N', "b1")), ["[0] ..... ...o. ..... ..... ....."]);
    assert_eq!(drawn(&chart(&variant, Player::Black, 'N', "b8")), ["[0] ..... .o... ..... ..... ....."]);

    assert!(!chart(&variant, Player::White, 'N', "b1").is_partial);
    assert!(chart(&variant, Player::White, 'B', "c1").is_partial);
}

/// The move generator's reference walker is the separate calculation. A board with seams or projected
/// moves has no cell at a fixed offset, and so is left out.
#[test]
fn every_chart_agrees_with_the_move_generator_within_its_radius() {
    for variant in built_in_variants() {
        let board = &variant.board;
        if board.has_seams() || board.is_projected() {
            continue;
        }
        // This stride shares no factor with a board's sides, so the cells lie on all files and levels.
        for cell in board.cells().step_by(37) {
            for kind in variant.kinds() {
                for &owner in variant.players() {
                    assert_chart_agrees(variant, Piece { owner, kind, unmoved: true }, cell);
                }
            }
        }
    }
}

/// Asserts that the chart of a piece has signs for just the moves and captures that the rules give it.
fn assert_chart_agrees(variant: &Variant, piece: Piece, from: Cell) {
    let board = &variant.board;
    let chart = MoveChart::new(variant, piece, from);
    let context = format!("{} {piece:?} on {}", variant.id(), board.machine_name(from));
    assert!(!chart.is_partial, "{context}");

    // A jump has no direction, and is told in words.
    if variant.move_rules_from(piece, from).any(|rule| rule.is_jump) {
        return;
    }
    let is_within_radius = |&cell: &Cell| {
        let mut pairs = board.coordinates(cell).by_axis.into_iter().zip(board.coordinates(from).by_axis);
        pairs.all(|(end, start)| i32::from(end.abs_diff(start)) <= chart.radius)
    };
    let reach = |modality| -> BTreeSet<Cell> {
        variant.reach(piece, from, modality).into_iter().filter(is_within_radius).collect()
    };

    let mut moves = BTreeSet::new();
    let mut captures = BTreeSet::new();
    for grid in &chart.grids {
        for (&square, sign) in &grid.signs {
            let cells = grid.levels.iter().filter_map(|&level| cell_at(variant, piece, from, square, level));
            moves.extend(cells.clone().filter(|_| sign.moves));
            captures.extend(cells.filter(|_| sign.captures || sign.captures_from_afar));
        }
    }
    assert_eq!(moves, reach(Modality::Move), "{context}");
    assert_eq!(captures, reach(Modality::Capture), "{context}");
}

/// Returns the cell that a square of a chart stands for. Black sits opposite White.
fn cell_at(variant: &Variant, piece: Piece, from: Cell, square: Square, level: LevelOffset) -> Option<Cell> {
    let direction = if piece.owner == Player::Black { -1 } else { 1 };
    let offset = [square.right * direction, square.forward * direction, level.up, level.stacks];
    variant.board.cell_at_offset(from, offset.map(|extent| extent as i8))
}
