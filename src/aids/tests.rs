//! Tests of the aids, on small positions whose answers follow from the rules.

use super::{
    Flight, attack_counts, attackers_and_defenders, central_colour_class, colour_class, colour_class_count,
    find_hazard, king_flight_cells, legal_moves_of_piece, threats_against,
};
use crate::explorer::bare_boards;
use crate::fixtures::{cell, position, sorted_cell_names, variant};
use crate::notation::read_move;
use crate::rules::{Cell, Modality, Origin, Piece, Player, Position};

/// What is expected of the colour classes of one board.
struct ExpectedClasses {
    /// The letter of the piece that moves through the corners of that board's cells.
    letter: char,
    /// How many cells each class has.
    sizes: &'static [usize],
    /// The class of the central cell, if there is one.
    central_class: Option<usize>,
}

#[test]
fn the_colour_classes_are_those_of_the_corner_riders() {
    // In the order of `bare_boards()`: 8×8, 4×4×4, 5×5×5, 7×7×7, 8×8×8 and 4×4×4×4.
    let expectations = [
        ExpectedClasses { letter: 'B', sizes: &[32; 2], central_class: None },
        ExpectedClasses { letter: 'U', sizes: &[16; 4], central_class: None },
        ExpectedClasses { letter: 'U', sizes: &[35, 30, 30, 30], central_class: Some(0) },
        ExpectedClasses { letter: 'U', sizes: &[91, 84, 84, 84], central_class: Some(0) },
        ExpectedClasses { letter: 'U', sizes: &[128; 4], central_class: None },
        ExpectedClasses { letter: 'L', sizes: &[32; 8], central_class: None },
    ];

    for (bare_board, expected) in bare_boards().into_iter().zip(expectations) {
        let variant = bare_board.variant();
        let board = &variant.board;
        let rider = Piece::new(Player::White, variant.kind_with_letter(expected.letter).unwrap());

        let mut sizes = vec![0; colour_class_count(board)];
        for from in board.cells() {
            let class = colour_class(board, from);
            sizes[class] += 1;
            for to in variant.reach(rider, from, Modality::Both) {
                assert_eq!(colour_class(board, to), class);
            }
        }
        assert_eq!(sizes, expected.sizes);
        assert_eq!(central_colour_class(board), expected.central_class);
    }
}

#[test]
fn a_pawn_has_an_attacker_and_three_defenders_at_the_start() {
    let start = Position::start(&variant("raumschach"));
    let variant = start.variant();

    let on_pawn = attackers_and_defenders(&start, cell(variant, "Aa2"), None);
    assert_eq!(sorted_cell_names(variant, &on_pawn.attackers), "Dd5");
    assert_eq!(sorted_cell_names(variant, &on_pawn.defenders), "Aa1 Ba1 Bb1");
}

#[test]
fn attacks_are_counted_where_a_piece_could_capture() {
    let position = position("raumschach", "White: K Aa1, P Bb2. Black: K Ee5.");
    let counts = attack_counts(&position, Player::White);
    let count_on = |name| counts[cell(position.variant(), name).index()];

    // A king in a corner attacks 7 cells, and a pawn 5.
    assert_eq!(counts.iter().sum::<u16>(), 7 + 5);
    assert_eq!(count_on("Bb2"), 1);
    assert_eq!(count_on("Bb3"), 0);
    assert_eq!(count_on("Cb3"), 1);
}

/// Checks that the white pieces that Black could win are those on the `expected` cells.
#[track_caller]
fn assert_threatened(position_text: &str, expected: &str) {
    let position = position("raumschach", position_text);
    let victims: Vec<Cell> =
        threats_against(&position, Player::White).iter().map(|threat| threat.victim).collect();
    assert_eq!(sorted_cell_names(position.variant(), &victims), expected, "{position_text}");
}

#[test]
fn a_piece_hangs_if_taking_it_pays() {
    // The knight is not guarded.
    assert_threatened("White: K Aa1, N Cc3. Black: K Ee4, R Cc5.", "Cc3");
    // The pawn is guarded, and worth less than the rook that attacks it. The queen is worth more.
    assert_threatened("White: K Aa1, P Cc3, R Cc1. Black: K Ee4, R Cc5.", "");
    assert_threatened("White: K Aa1, Q Cc3, R Cc1. Black: K Ee4, R Cc5.", "Cc3");
    // The pawn is still guarded, though its king is in check.
    assert_threatened("White: K Aa1, P Cc3, R Cc1. Black: K Ee4, R Cc5, R Ae1.", "");
    // The attacker is pinned.
    assert_threatened("White: K Aa1, N Cc3, R Ca5, R Aa5. Black: K Ce5, R Cc5.", "");
    // The guard is pinned.
    assert_threatened("White: K Cb1, P Cc3, R Cc1. Black: K Ee4, R Cc5, R Ce1.", "Cc3");
}

#[test]
fn a_piece_does_not_defend_its_own_target_but_one_behind_it_does() {
    let position = position("raumschach", "White: K Aa1, Q Cc2, R Cc1. Black: K Ee5, R Ce4.");
    let variant = position.variant();
    let queen = cell(variant, "Cc2");

    let on_target = attackers_and_defenders(&position, cell(variant, "Cc4"), Some(queen));
    assert_eq!(sorted_cell_names(variant, &on_target.attackers), "Ce4");
    assert_eq!(sorted_cell_names(variant, &on_target.defenders), "Cc1");
}

/// Checks which piece could win the one that makes the move. `None` means that the move is safe.
#[track_caller]
fn assert_hazard(position_text: &str, move_text: &str, expected_attacker: Option<&str>) {
    let position = position("raumschach", position_text);
    let mv = read_move(&position, move_text).unwrap();
    let attacker =
        find_hazard(&position, mv).map(|threat| sorted_cell_names(position.variant(), &[threat.attacker]));
    assert_eq!(attacker.as_deref(), expected_attacker, "{position_text} {move_text}");
}

#[test]
fn a_target_is_a_hazard_if_the_exchange_there_loses() {
    // The unicorn on Da5 attacks Cb4 through a corner, but not Cd2.
    assert_hazard("White: K Aa1, N Bb2. Black: K Ee1, U Da5.", "Bb2Cb4", Some("Da5"));
    assert_hazard("White: K Aa1, N Bb2. Black: K Ee1, U Da5.", "Bb2Cd2", None);
    // A rook for a rook is fair, but a rook for a pawn is not.
    assert_hazard("White: K Aa1, R Cc1. Black: K Ee4, R Cc4, R Ce4.", "Cc1Cc4", None);
    assert_hazard("White: K Aa1, R Cc1. Black: K Ee4, P Cc4, R Ce4.", "Cc1Cc4", Some("Ce4"));
    // The second rook takes back from behind the first, and the queen would be lost for it.
    assert_hazard("White: K Aa1, R Cc1, R Cc2. Black: K Ee5, Q Ce4.", "Cc2Cc4", None);
    // The rook that would take is pinned.
    assert_hazard("White: K Aa1, N Bb2, R Ca5. Black: K Ce5, R Cb5.", "Bb2Cb4", None);
}

#[test]
fn an_enemy_piece_shows_its_legal_moves() {
    let position = position("raumschach", "White: K Aa1, R Ca5. Black: K Ce5, R Cc5.");
    let variant = position.variant();
    let targets_from = |name| {
        let moves = legal_moves_of_piece(&position, cell(variant, name));
        let targets: Vec<Cell> = moves.iter().map(|mv| mv.to()).collect();
        sorted_cell_names(variant, &targets)
    };

    // The black rook is pinned, so it stays on its line. Cc3 is empty.
    assert_eq!(targets_from("Cc5"), "Ca5 Cb5 Cd5");
    assert_eq!(targets_from("Cc3"), "");
}

#[test]
fn attacks_on_flight_cells_pass_through_the_king() {
    let position = position("raumschach", "White: K Ac1, P Bc1. Black: K Ec5, R Ae1, R Ae2, N Bb2.");
    let variant = position.variant();
    assert_eq!(sorted_cell_names(variant, &position.checkers(Player::White)), "Ae1");

    let flights = king_flight_cells(&position, Player::White);
    let flight_to = |name| {
        let wanted = cell(variant, name);
        let (_, flight) = flights.iter().find(|(to, _)| *to == wanted).unwrap();
        flight.clone()
    };
    // A king in the middle of an edge of the cube has 11 neighbouring cells.
    assert_eq!(flights.len(), 11);
    // Ab1 lies behind the king, as seen from the rook that gives check.
    assert_eq!(flight_to("Ab1"), Flight::Covered(vec![cell(variant, "Ae1")]));
    assert_eq!(flight_to("Ad2"), Flight::Covered(vec![cell(variant, "Ae2"), cell(variant, "Bb2")]));
    assert_eq!(flight_to("Bc1"), Flight::Blocked);
    assert_eq!(flight_to("Bb2"), Flight::Free);
}

#[test]
fn the_free_flight_cells_agree_with_the_legal_moves_through_whole_games() {
    /// A large prime, which scatters the choice of move from one ply to the next.
    const SCATTER: usize = 7919;
    const MAX_PLIES: usize = 120;

    for id in ["raumschach", "four-board", "three-standard", "three-klein"] {
        let mut position = Position::start(&variant(id));
        for ply in 0..MAX_PLIES {
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            let Some(king) = position.king(position.turn()) else {
                break;
            };

            for (to, flight) in king_flight_cells(&position, position.turn()) {
                let is_legal =
                    moves.iter().any(|&mv| mv.from() == Origin::Cell(king) && position.target(mv) == to);
                assert_eq!(flight == Flight::Free, is_legal, "{id} at ply {ply}");
            }
            position.play_unchecked(moves[ply * SCATTER % moves.len()]);
        }
    }
}
