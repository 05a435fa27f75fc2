//! Tests of the advice that a player can ask for during a game: hints, and what is threatened.

use super::{NEVER_STOP, chess_position, read_line};
use crate::coach::{explain_threat, find_threat, hint};
use crate::engine::{Engine, Score};
use crate::fixtures::game;
use crate::models::Rgb;
use crate::notation::NotationStyle;

#[test]
fn a_hint_gives_the_idea_then_the_piece_and_then_the_move() {
    let position = chess_position("r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1");
    let best = read_line(&position, Score::Centipawns(400), "Nc7 Kd7 Nxa8");
    let hint_at_step = |step| hint(&position, &best, step, NotationStyle::default(), Rgb::WHITE).unwrap();

    let idea = hint_at_step(1);
    assert_eq!(idea.text, "Look for a fork.");
    assert!(idea.marks.is_empty());

    let piece = hint_at_step(2);
    assert!(piece.text.ends_with("Move the knight on d5."));

    let whole_move = hint_at_step(3);
    assert!(whole_move.text.contains("goes to c7"));
}

/// Returns what the coach says is threatened after these moves of ordinary chess.
fn threat_after(moves: &str) -> String {
    let game = game("chess", None, moves);
    let threat = find_threat(&mut Engine::new(), game.position(), &NEVER_STOP);
    explain_threat(game.position(), threat.as_ref(), NotationStyle::default(), Rgb::WHITE).text
}

#[test]
fn a_threat_is_what_follows_a_pass() {
    assert_eq!(
        threat_after("e4 e5 Bc4 Nc6 Qh5"),
        "White threatens mate: the queen on h5 takes the pawn on f7, along the diagonal, and mates."
    );
    assert_eq!(threat_after("e4 f6 Qh5"), "The king is in check from the queen on h5.");
    assert_eq!(threat_after("a3"), "The computer sees no direct threat.");
}

#[test]
fn a_piece_that_can_be_won_is_named_even_if_the_engine_finds_no_tactic() {
    let game = game("chess", None, "e4 Nf6 e5");
    let no_tactic = None;
    let explanation = explain_threat(game.position(), no_tactic, NotationStyle::default(), Rgb::WHITE);
    assert_eq!(explanation.text, "The pawn on e5 attacks the knight on f6.");
}
