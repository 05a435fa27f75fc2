use std::sync::atomic::{AtomicBool, Ordering};

use super::NEVER;
use crate::coach::annotate::annotate;
use crate::coach::review::{MoveReview, ReviewedMove, accuracy, kept_review, review_game};
use crate::engine::{Engine, Judgement, Line, Score};
use crate::fixtures::{game, main_line, read_game};
use crate::notation::{Style, write_game};
use crate::rules::{Game, Player};
use crate::training::Puzzle;

fn reviewed(game: &Game) -> Vec<ReviewedMove> {
    review_game(&mut Engine::new(), game, &NEVER, |_| {})
}

#[test]
fn a_review_is_kept_in_the_file_and_annotating_again_adds_nothing() {
    let mut game = game("chess", None, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7");
    let (moves, line) = (reviewed(&game), main_line(&game));
    annotate(&mut game, &moves, Style::default());
    let text = write_game(&game);
    let again = read_game(&text);
    let blunder = again.notes(again.main_line().nth(5).unwrap());
    assert!(
        blunder.glyphs == [4]
            && blunder.comment.contains("This allows mate: the queen on h5 takes the pawn on f7"),
        "{text}"
    );
    assert_eq!(main_line(&again), line);
    let facts = |moves: &[ReviewedMove]| {
        let fact = |ReviewedMove { review, .. }: &ReviewedMove| {
            (review.best.score, review.played.score, review.judgement().map(|_| review.clone()))
        };
        moves.iter().map(fact).collect::<Vec<_>>()
    };
    assert_eq!(facts(&kept_review(&again)), facts(&moves));
    annotate(&mut game, &moves, Style::default());
    assert_eq!(write_game(&game), text);
    let (start, ..) = Puzzle::of_mistake(&mut game, &moves[5]).unwrap().open().unwrap();
    assert_eq!(start.position(), crate::fixtures::game("chess", None, "e4 e5 Bc4 Nc6 Qh5").position());
}

#[test]
fn the_sample_of_a_review_opens_and_a_spoilt_one_costs_only_its_move() {
    let sample = include_str!("../../../tests/data/games/review-1.pgn");
    let judgements = |text: &str| {
        kept_review(&read_game(text)).iter().map(|reviewed| reviewed.review.judgement()).collect::<Vec<_>>()
    };
    assert_eq!(judgements(sample), [None, None, Some(Judgement::Blunder), None]);
    for spoilt in ["Aa1Ee5", "#x", "1e99", "\u{1}"] {
        assert_eq!(judgements(&sample.replace("-13.00 Ec5Ec4", spoilt)).len(), 3, "{spoilt}");
    }
}

#[test]
fn a_review_that_is_stopped_has_only_whole_moves() {
    let stop = AtomicBool::new(false);
    let moves = review_game(&mut Engine::new(), &game("chess", None, "e4 e5 Nf3"), &stop, |_| {
        stop.store(true, Ordering::Relaxed)
    });
    assert_eq!(moves.len(), 1);
}

#[test]
fn accuracy_halves_with_a_blunder_and_leaves_out_a_decided_game() {
    let moved = |best, played| {
        let [best, played] =
            [best, played].map(|lead| Line { score: Score::Centipawns(lead), moves: Vec::new() });
        ReviewedMove { node: Game::ROOT, mover: Player::White, review: MoveReview { best, played } }
    };
    // 1 / (1 + exp(186 / 300)) is 0.35, which is 0.15 less than a half.
    let moves = [moved(0, 0), moved(0, -186), moved(3000, 3000)];
    assert_eq!([Player::White, Player::Black].map(|player| accuracy(&moves, player)), [Some(75), None]);
}
