//! Tests that the drills ask sound questions, and accept only the right answers.

use crate::engine::Prng;
use crate::fixtures::{position_after_move, variant};
use crate::notation::NotationStyle;
use crate::rules::{Cell, Move, Position, built_in_variants};
use crate::training::{Drill, DrillTask, Question};

// The three states of a question.
const STILL_OPEN: Option<bool> = None;
const CORRECT: Option<bool> = Some(true);
const WRONG: Option<bool> = Some(false);

#[test]
fn every_variant_has_every_drill_and_only_the_right_answers_pass() {
    for (seed, variant) in (0..).zip(built_in_variants()) {
        for drill in Drill::ALL {
            let Some(question) = Question::new(drill, variant, &mut Prng(seed)) else {
                panic!("{} {drill:?}", variant.id());
            };
            assert_only_right_answers_pass(&question);
        }
    }
}

/// Tries right, wrong and incomplete answers to the question.
fn assert_only_right_answers_pass(question: &Question) {
    let variant_id = question.variant.id();
    match &question.task {
        DrillTask::Name { cell, offered } => {
            assert_eq!(state_after(question, &[*cell]), CORRECT);
            assert!(offered.is_empty() || offered.contains(cell));
            for choice in offered {
                let expected = if choice == cell { CORRECT } else { WRONG };
                assert_eq!(state_after(question, &[*choice]), expected);
            }
        }
        DrillTask::Attackers { attackers, .. } => {
            let all_but_one = &attackers[1..];
            assert_eq!(state_after(question, all_but_one), STILL_OPEN);
            assert_eq!(state_after(question, attackers), CORRECT);
        }
        DrillTask::SafeCell { position, moves, .. } => {
            for &(mv, _) in moves {
                let expected = if can_be_taken_after(position, mv) { WRONG } else { CORRECT };
                assert_eq!(state_after(question, &[mv.to()]), expected, "{variant_id}");
            }
        }
        DrillTask::Route { shortest, .. } => {
            // The goal is more than one move away, so a click straight on it is ignored.
            let goal = *shortest.last().unwrap();
            assert_eq!(state_after(question, &[goal]), STILL_OPEN, "{variant_id}");

            let cells_after_start = &shortest[1..];
            assert_eq!(state_after(question, cells_after_start), CORRECT, "{variant_id}");
        }
    }
}

/// Gives these answers to a copy of the question, and returns its state. Also checks that there is a
/// correction if and only if the answer is wrong.
fn state_after(question: &Question, answers: &[Cell]) -> Option<bool> {
    let mut question = question.clone();
    for &cell in answers {
        question.answer(cell);
    }
    let has_correction = question.correction(NotationStyle::default()).is_some();
    assert_eq!(has_correction, question.is_correct == WRONG);
    question.is_correct
}

/// Returns whether any opponent has a legal move that takes the piece that makes `mv`.
fn can_be_taken_after(position: &Position, mv: Move) -> bool {
    let after_move = position_after_move(position, mv);
    for opponent in after_move.remaining_players().filter(|&other| other != position.turn()) {
        let their_turn = after_move.with_turn(opponent);
        for reply in their_turn.legal_moves() {
            if their_turn.captured_by(reply).is_some() && their_turn.victim_cell(reply) == mv.to() {
                return true;
            }
        }
    }
    false
}

#[test]
fn a_rooks_fewest_moves_are_the_coordinates_that_differ() {
    let variant = variant("raumschach");
    let mut routes_checked = 0;

    for seed in 0..60 {
        let question = Question::new(Drill::Route, &variant, &mut Prng(seed)).unwrap();
        let DrillTask::Route { piece, shortest } = question.task else {
            continue;
        };
        if variant.piece(piece.kind).letter != 'R' {
            continue;
        }

        let move_count = shortest.len() - 1;
        let start = variant.board.coordinates(shortest[0]).by_axis;
        let goal = variant.board.coordinates(shortest[move_count]).by_axis;
        let differing_coordinates = (0..start.len()).filter(|&axis| start[axis] != goal[axis]).count();
        assert_eq!(move_count, differing_coordinates);
        routes_checked += 1;
    }
    assert!(routes_checked > 2);
}
