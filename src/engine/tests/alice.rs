//! The computer, the solver and the tablebases under a transfer.
//!
//! Alice chess has two levels, A and B. A piece moves on its own level, and then passes to the same square of
//! the other.

use super::helpers::{after_moves, best_move_text, depth_limit, game_from_position, new_game};
use crate::engine::eval::{AttackMap, Evaluator};
use crate::engine::solver;
use crate::engine::tablebase::{Material, TablebaseError};
use crate::fixtures::variant;
use crate::notation::read_move;
use crate::rules::{Definition, Mechanism};

/// The 128 cells of Alice chess fit into sets of this many words.
const SET_WORDS: usize = 2;

#[test]
fn the_computer_and_the_solver_find_the_fools_mate() {
    let game = after_moves(new_game("alice"), "e4 d6 Bc4 Qxd2");
    assert_eq!(best_move_text(&game, depth_limit(3)), "Bc4Ab5");

    let mate = read_move(game.position(), "Bb5").unwrap();
    let mates_in_one = solver::mating_keys(game.position(), 1);
    assert_eq!(mates_in_one, [mate]);
}

/// Returns the static exchange evaluation of White's rook on Ad1 taking the pawn on Ad5, to end on Bd5.
/// It is in centipawns, so winning the pawn gives 100.
fn see_of_rook_takes_pawn(pieces: &str) -> i32 {
    let game = game_from_position("alice", pieces);
    let position = game.position();
    let evaluator = Evaluator::new(game.variant()).unwrap();
    let map = AttackMap::<SET_WORDS>::from_position(&evaluator, position);
    let capture = read_move(position, "Ad1Bd5").unwrap();
    map.see(&evaluator, position, capture)
}

#[test]
fn a_captor_is_taken_back_on_the_level_where_it_ends() {
    // A rook on level A cannot take back, so White wins the pawn.
    assert_eq!(see_of_rook_takes_pawn("White: K Ah1, R Ad1. Black: K Ah8, P Ad5, R Ad8."), 100);
    // A rook on level B can.
    assert!(see_of_rook_takes_pawn("White: K Ah1, R Ad1. Black: K Ah8, P Ad5, R Bd8.") < 0);

    // Black's rook then ends on Ad5, where a second white rook on level B does not reach it.
    assert!(see_of_rook_takes_pawn("White: K Ah1, R Ad1, R Ba5. Black: K Ah8, P Ad5, R Bd8.") < 0);
    // A second white rook on level A does.
    assert_eq!(see_of_rook_takes_pawn("White: K Ah1, R Ad1, R Aa5. Black: K Ah8, P Ad5, R Bd8."), 100);
}

#[test]
fn the_tablebases_refuse_a_transfer() {
    // Alice chess is refused already for the shape of its board.
    assert_eq!(Material::parse(&variant("alice"), "KQ-K"), Err(TablebaseError::UnsupportedBoard));

    let text = r#"(parent: "raumschach", transfer: {"Cc3": "Cc4", "Cc4": "Cc3"})"#;
    let definition = Definition::from_texts("cube", &[text.into()]).unwrap();
    let cube_with_transfer = definition.build(&[]).unwrap();
    let refusal = TablebaseError::Unsupported(Mechanism::Transfer);
    assert_eq!(Material::parse(&cube_with_transfer, "KQ-K"), Err(refusal));
}
