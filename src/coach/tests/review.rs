//! Tests of reviewing a game, of storing the review in its file, and of the accuracy.

use std::sync::atomic::{AtomicBool, Ordering};

use super::NEVER_STOP;
use crate::coach::{MoveReview, ReviewedMove, accuracy, annotate, read_stored_review, review_game};
use crate::engine::{Engine, Judgement, Line, Score};
use crate::fixtures::{self, main_line, read_game};
use crate::notation::{NotationStyle, write_game};
use crate::rules::{Game, Player};
use crate::training::Puzzle;

/// Returns a game of ordinary chess with these moves.
fn chess_game(moves: &str) -> Game {
    fixtures::game("chess", None, moves)
}

/// The parts of a move's review that a game file keeps.
#[derive(Debug, PartialEq)]
struct StoredParts {
    best_score: Score,
    played_score: Score,
    /// The whole review, which is only kept for an inaccuracy, a mistake or a blunder.
    review_of_bad_move: Option<MoveReview>,
}

/// Returns the parts of each review that should survive saving and opening the game.
fn stored_parts(moves: &[ReviewedMove]) -> Vec<StoredParts> {
    let mut parts = Vec::new();
    for ReviewedMove { review, .. } in moves {
        let is_bad_move = review.judgement().is_some();
        parts.push(StoredParts {
            best_score: review.best.score,
            played_score: review.played.score,
            review_of_bad_move: if is_bad_move { Some(review.clone()) } else { None },
        });
    }
    parts
}

#[test]
fn a_review_is_kept_in_the_file_and_annotating_again_adds_nothing() {
    /// The index of Nf6, which allows the scholar's mate.
    const BLUNDER_PLY: usize = 5;
    /// The number of the glyph `??` in PGN.
    const BLUNDER_GLYPH: u8 = 4;

    let mut game = chess_game("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7");
    let moves = review_game(&mut Engine::new(), &game, &NEVER_STOP, |_| {});
    let original_main_line = main_line(&game);
    annotate(&mut game, &moves, NotationStyle::default());
    let pgn = write_game(&game);

    // The file has the annotations, the same main line and the review.
    let reopened = read_game(&pgn);
    let blunder_notes = reopened.notes(reopened.main_line().nth(BLUNDER_PLY).unwrap());
    assert_eq!(blunder_notes.glyphs, [BLUNDER_GLYPH], "{pgn}");
    let expected_comment = "This allows mate: the queen on h5 takes the pawn on f7";
    assert!(blunder_notes.comment.contains(expected_comment), "{pgn}");
    assert_eq!(main_line(&reopened), original_main_line);
    assert_eq!(stored_parts(&read_stored_review(&reopened)), stored_parts(&moves));

    // Annotating again changes nothing.
    annotate(&mut game, &moves, NotationStyle::default());
    assert_eq!(write_game(&game), pgn);

    // The blunder makes a puzzle, which starts just before it.
    let puzzle = Puzzle::from_mistake(&mut game, &moves[BLUNDER_PLY]).unwrap();
    let puzzle_game = puzzle.open().unwrap().game;
    assert_eq!(puzzle_game.position(), chess_game("e4 e5 Bc4 Nc6 Qh5").position());
}

/// Returns the judgement of each move whose review can be read from the PGN.
fn stored_judgements(pgn: &str) -> Vec<Option<Judgement>> {
    let moves = read_stored_review(&read_game(pgn));
    moves.iter().map(|reviewed| reviewed.review.judgement()).collect()
}

#[test]
fn the_sample_of_a_review_opens_and_a_spoilt_one_costs_only_its_move() {
    let sample = include_str!("../../../tests/data/games/review-1.pgn");
    assert_eq!(stored_judgements(sample), [None, None, Some(Judgement::Blunder), None]);

    let blunders_score_and_answer = "-13.00 Ec5Ec4";
    for nonsense in ["Aa1Ee5", "#x", "1e99", "\u{1}"] {
        let spoilt = sample.replace(blunders_score_and_answer, nonsense);
        // Three of the sample's four moves still have their review.
        assert_eq!(stored_judgements(&spoilt).len(), 3, "{nonsense}");
    }
}

#[test]
fn a_review_that_is_stopped_has_only_whole_moves() {
    let game = chess_game("e4 e5 Nf3");
    let stop = AtomicBool::new(false);
    let stop_after_first_move = |_: &[ReviewedMove]| stop.store(true, Ordering::Relaxed);

    let moves = review_game(&mut Engine::new(), &game, &stop, stop_after_first_move);
    assert_eq!(moves.len(), 1);
}

/// Returns the review of a move of White's that has only scores.
fn whites_move(best_centipawns: i32, played_centipawns: i32) -> ReviewedMove {
    let best = Line { score: Score::Centipawns(best_centipawns), moves: Vec::new() };
    let played = Line { score: Score::Centipawns(played_centipawns), moves: Vec::new() };
    ReviewedMove { node: Game::ROOT, mover: Player::White, review: MoveReview { best, played } }
}

#[test]
fn accuracy_halves_with_a_blunder_and_leaves_out_a_decided_game() {
    let perfect_move = whites_move(0, 0);
    // The expected points fall from 0.5 to 1 / (1 + exp(186 / 300)) = 0.35. That loss of 0.15 scores 50%.
    let blunder = whites_move(0, -186);
    let move_in_decided_game = whites_move(3000, 3000);

    let moves = [perfect_move, blunder, move_in_decided_game];
    assert_eq!(accuracy(&moves, Player::White), Some(75));
    assert_eq!(accuracy(&moves, Player::Black), None);
}
