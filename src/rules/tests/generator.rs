//! Compares the fast move generator, which looks moves up in tables, with the reference walker, which follows
//! each move rule step by step.
//!
//! The generator keeps cells in bit sets whose width depends on the board, so boards of every size are tried.

use std::collections::HashSet;
use std::sync::Arc;

use super::helpers::{EVERY_FIELD, custom_variant, legal_moves_by_walker};
use crate::fixtures::{self, SeededRng};
use crate::rules::{Move, Position, Scope, Variant, Vector, splitmix64};

/// The built-in variants to try.
const BUILT_IN_VARIANTS: [&str; 4] =
    ["raumschach", "kogbetliantz", "tabula-rasa recruit=on", "three-torus ending=last-standing"];

/// Variant files that each make the generator follow a ride in some other way, or use another width of set.
const UNUSUAL_VARIANTS: [&str; 11] = [
    r#"(parent: "raumschach", pieces: {
        "N": (moves: [(ride: (2, 1, 0))]),
        "R": (moves: [(like: "rook", range: 2)]),
    })"#,
    r#"(parent: "raumschach", size: (5, 6, 6), recruit: true, pieces: {
        "Q": (moves: [(like: "queen", range: 3)]),
    })"#,
    r#"(parent: "raumschach", size: (5, 12, 12))"#,
    r#"(parent: "raumschach", size: (5, 15, 15))"#,
    r#"(parent: "three-klein", pieces: {
        "N": (moves: [(ride: (2, 1))]),
        "B": (moves: [(like: "bishop", range: 5)]),
    })"#,
    r#"(parent: "three-closed-ranks", pieces: {"N": (moves: [(leap: (2, 1), blockable: true)])})"#,
    r#"(parent: "cylinder", pieces: {"K": (moves: [(like: "queen", range: 2)])})"#,
    r#"(parent: "chess", pieces: {"R": (moves: [(steps: [(0, 1), (1, 0), (1, -1)], range: 7)])})"#,
    r#"(parent: "chess")"#,
    r#"(parent: "chess", pieces: {
        "K": (moves: [(like: "queen", range: 2)]),
        "N": (moves: [(ride: (2, 1))]),
    })"#,
    r#"(parent: "chess", size: (8, 10), pieces: {
        "R": (moves: [(like: "rook", only: Move), (like: "bishop", only: Capture)]),
    })"#,
];

/// How many plies are played in each variant. A game that ends sooner is followed by a new one.
const PLIES_PER_VARIANT: u64 = 300;

#[test]
fn listing_counting_and_walking_give_the_same_moves() {
    let mut variants: Vec<Arc<Variant>> = Vec::new();
    variants.extend(BUILT_IN_VARIANTS.map(fixtures::variant));
    variants.extend(UNUSUAL_VARIANTS.map(custom_variant));
    variants.push(custom_variant(EVERY_FIELD));

    for (variant_number, variant) in (0..).zip(&variants) {
        let mut position = Position::start(variant);
        for ply in 0..PLIES_PER_VARIANT {
            let moves = position.legal_moves();
            if moves.is_empty() {
                position = Position::start(variant);
                continue;
            }

            let label = format!("variant {variant_number}, ply {ply}");
            assert_list_and_count_match_the_walker(&position, &moves, &label);
            assert_tactical_moves_are_captures_and_promotions(&position, &moves);

            // Hashing the variant's number and the ply gives a random number that is the same on every run.
            let roll = splitmix64((variant_number << 32) | ply) as usize;
            position.play_unchecked(choose_move(&position, &moves, roll));
        }
    }
}

/// Asserts that the generator lists each of the walker's moves once and no other, and counts as many.
fn assert_list_and_count_match_the_walker(position: &Position, legal_moves: &[Move], label: &str) {
    let expected = legal_moves_by_walker(position);
    let listed: HashSet<Move> = legal_moves.iter().copied().collect();
    assert_eq!(listed, expected, "{label}");
    assert_eq!(legal_moves.len(), expected.len(), "{label}");
    assert_eq!(position.count_moves() as usize, expected.len(), "{label}");
}

/// Asserts that asking for tactical moves gives the captures and promotions, in the order of the full list.
fn assert_tactical_moves_are_captures_and_promotions(position: &Position, legal_moves: &[Move]) {
    let mut tactical_moves = Vec::new();
    position.push_legal_moves(Scope::Tactical, &mut tactical_moves);

    let mut expected = legal_moves.to_vec();
    expected.retain(|&mv| mv.promotion().is_some() || position.captured_by(mv).is_some());
    assert_eq!(tactical_moves, expected);
}

/// Chooses a legal move by the random number `roll`.
///
/// Checks are where generators go wrong, so half of the time the move is a check if there is one.
fn choose_move(position: &Position, legal_moves: &[Move], roll: usize) -> Move {
    let random_index = roll % legal_moves.len();
    // One of the higher bits of the roll serves as a coin.
    let prefers_check = (roll >> 20) & 1 == 0;

    if prefers_check {
        for offset in 0..legal_moves.len() {
            let mv = legal_moves[(random_index + offset) % legal_moves.len()];
            let next = fixtures::position_after_move(position, mv);
            if next.in_check(next.turn()) {
                return mv;
            }
        }
    }
    legal_moves[random_index]
}

/// On a board without seams, the step table adds packed coordinates instead of looking the step up.
#[test]
fn a_step_on_a_lattice_ends_where_its_coordinates_say() {
    // Zero is the most common, so that enough steps stay on the board. 25 is the longest step allowed.
    let step_lengths = [0, 0, 0, 0, 1, -1, 2, -5, 25, -25];

    for size in ["(26, 26)", "(26, 6, 26)", "(2, 26, 3, 26)"] {
        let variant = custom_variant(&format!(r#"(parent: "basic", size: {size}, reserve: "K")"#));
        let mut rng = SeededRng::new(3);
        for cell in variant.board.cells() {
            let step: Vector = std::array::from_fn(|_axis| rng.pick(&step_lengths));
            let [end, end_of_fork] = variant.steps.step_ends(cell, step);
            assert_eq!(end, variant.board.cell_at_offset(cell, step));
            assert_eq!(end_of_fork, None);
        }
    }
}
