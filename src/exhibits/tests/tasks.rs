//! Tests how a learner's moves and clicks are judged, on tasks from the built-in lessons.

use crate::exhibits::{Attempt, AttemptVerdict, Presentation};
use crate::fixtures::cell;
use crate::notation::read_move;
use crate::rules::{Move, Origin, Player};

/// Starts an attempt at the task in a lesson's step. Steps are numbered from 1.
fn start_attempt(lesson_id: &str, step_number: usize) -> Attempt {
    let lesson = Presentation::open_built_in(lesson_id).unwrap();
    Attempt::new(&lesson.steps[step_number - 1]).unwrap()
}

/// Starts an attempt at the task in a lesson's step, and plays these legal moves.
fn attempt_after(lesson_id: &str, step_number: usize, moves: &str) -> Attempt {
    let mut attempt = start_attempt(lesson_id, step_number);
    for move_text in moves.split_whitespace() {
        let mv = read_move(attempt.game.position(), move_text).unwrap();
        attempt = attempt.play(mv);
    }
    attempt
}

/// Returns what the learner is told about a wrong attempt. Panics if the attempt is not wrong.
fn correction(attempt: Attempt) -> String {
    match attempt.verdict {
        AttemptVerdict::Wrong(correction) => correction,
        verdict => panic!("the attempt is not wrong, but {verdict:?}"),
    }
}

#[test]
fn the_turn_comes_back_where_nobody_replies() {
    let unfinished = attempt_after("rook", 2, "Aa1Da1 Da1Da2 Da2Da4");
    assert_eq!(unfinished.verdict, AttemptVerdict::InProgress);
    assert_eq!(unfinished.move_count, 3);
    assert_eq!(unfinished.game.position().turn(), Player::White);

    // The same holds on a board for three players.
    assert_eq!(attempt_after("centre", 3, "b2k3").game.position().turn(), Player::White);
    assert_eq!(attempt_after("centre", 3, "b2s3 s3k3").verdict, AttemptVerdict::Solved);
}

#[test]
fn a_wrong_move_is_told_why() {
    let other_piece = attempt_after("rook", 3, "Aa1Ab1 Aa2Aa3");
    assert_eq!(correction(other_piece), "Move only the rook on Ab1.");

    let no_check = attempt_after("check", 1, "Ac1Bd2");
    assert_eq!(correction(no_check), "That does not attack the king.");

    let no_check_for_mate = attempt_after("mate", 2, "Dd1Dd2");
    assert_eq!(correction(no_check_for_mate), "A mate must attack the king, and that does not.");

    let checker_is_taken = attempt_after("mate", 4, "Cb4Ec4");
    assert_eq!(correction(checker_is_taken), "Check, but not mate: the pawn on Ed5 takes the knight on Ec4.");

    let king_escapes = attempt_after("mate", 2, "Dd1Ee1");
    assert!(correction(king_escapes).contains("king escapes"));

    let dead_end = attempt_after("pawns", 3, "Cc3Cc4 Cc4Dc4 Dc4Ec4");
    assert_eq!(correction(dead_end), "From there it can no longer be done.");
}

#[test]
fn an_illegal_move_is_told_which_piece_forbids_it() {
    let attempt = start_attempt("check", 2);
    let variant = attempt.game.variant();
    let illegal_move = Move::plain(Origin::Cell(cell(variant, "Ac1")), cell(variant, "Ab1"));

    assert!(correction(attempt.play(illegal_move)).contains("rook on Ae1"));
}

#[test]
fn a_wrong_click_is_told_why() {
    let attempt = start_attempt("cells", 2);
    let click_on = |cell_name| attempt.click(cell(attempt.game.variant(), cell_name));

    assert_eq!(correction(click_on("Bc3")), "That is Bc3. Only the level is wrong.");
    assert_eq!(correction(click_on("Aa1")), "That is Aa1. Look for Cc3.");
}
