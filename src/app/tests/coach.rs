//! Tests of the coach: hints, threats, the warning before a blunder, and the review of a game.

use super::harness::{Harness, computer, game_after, game_from, new_game};
use crate::app::board::TransientMarks;
use crate::app::computer::{Advice, AdviceKind, Review, SolvingResult};
use crate::app::controls::Control;
use crate::app::persistence::StoredProgress;
use crate::app::screens::play::{Sideline, Walkthrough};
use crate::app::settings::Settings;
use crate::diagram::Mark;
use crate::engine::{Judgement, SkillLevel};
use crate::rules::Player;
use crate::training::PuzzleTheme;

/// A position in which White's rook can take the queen, which nothing guards.
const QUEEN_HANGS: &str = "White: K Aa1, R Cc1, P Ae2. Black: K Ee5, Q Cc5, P Ea4.";

#[test]
fn a_hint_gives_the_idea_then_the_piece_and_only_then_the_move() {
    let mut harness = Harness::with(game_from("raumschach", QUEEN_HANGS));
    let rooks_cell = "Cc1";

    let idea = ask_for_hint(&mut harness);
    assert!(!idea.contains(rooks_cell), "{idea}");
    assert!(!advice_has_arrow(&harness));

    let piece = ask_for_hint(&mut harness);
    assert!(piece.contains(rooks_cell), "{piece}");
    assert!(!advice_has_arrow(&harness));

    let whole_move = ask_for_hint(&mut harness);
    assert!(whole_move.contains(rooks_cell), "{whole_move}");
    assert!(advice_has_arrow(&harness));
}

#[test]
fn one_key_says_what_is_threatened() {
    let position = format!("{QUEEN_HANGS} Black to move.");
    let mut harness = Harness::with(game_from("raumschach", &position));

    harness.control(Control::Threat);

    let threat = wait_for_advice(&mut harness);
    assert!(threat.contains("rook on Cc1 takes the queen"), "{threat}");
}

#[test]
fn the_computer_asks_before_it_punishes_a_blunder() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.get_mut::<Settings>().asks_before_blunders = true;
    harness.set_seat(Player::Black, computer(SkillLevel::NOVICE));
    let queen_takes_guarded_pawn = "Bc1Ec4";

    harness.play(queen_takes_guarded_pawn);
    let warning = wait_for_advice(&mut harness);
    assert!(warning.contains("queen"), "{warning}");
    assert_eq!(harness.get::<Advice>().kind(), Some(AdviceKind::Blunder));
    assert_eq!(harness.main_line(), queen_takes_guarded_pawn, "the computer has not replied");

    harness.press("Take it back");
    assert_eq!(harness.shown_moves(), "");

    harness.play(queen_takes_guarded_pawn);
    wait_for_advice(&mut harness);
    harness.press("Play it anyway");
    harness.wait_for_first_reply();
}

#[test]
fn a_review_finds_the_queen_thrown_away() {
    let mut harness = Harness::with(game_after("raumschach", "Bc1Ec4 Ec5Ec4"));

    harness.run_review();

    let reviewed_moves = &harness.get::<Review>().moves;
    assert_eq!(reviewed_moves.len(), 2);
    assert_eq!(reviewed_moves[0].review.judgement(), Some(Judgement::Blunder));
}

#[test]
fn a_mistake_can_be_tried_again_is_kept_with_the_game_and_comes_back_as_a_puzzle() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());

    // White moves a pawn instead of taking the queen, and the queen then takes the rook.
    harness.start(game_from("raumschach", QUEEN_HANGS));
    harness.play("Ae2Ae3 Cc5Cc1");
    harness.review_and_show_first_mistake();
    assert_eq!(harness.shown_moves(), "Ae2Ae3", "it opens at the first mistake");

    // Finding the better move does not change the game.
    harness.press("Try again");
    harness.click_cells("Cc1 Cc5");
    let Some(Sideline::Retry(retry)) = &harness.get::<Walkthrough>().sideline else {
        panic!("the move is not being tried again");
    };
    assert!(matches!(retry.result, Some(SolvingResult::Solved)));
    assert_eq!(harness.main_line(), "Ae2Ae3 Cc5Cc1");

    assert!(harness.try_to_quit());
    drop(harness);

    let harness = Harness::at_home(home.path());
    assert_eq!(harness.get::<Review>().moves.len(), 2);

    let puzzles = harness.get::<StoredProgress>().all_puzzles();
    let own_mistakes = puzzles.filter(|puzzle| puzzle.theme == PuzzleTheme::OwnMistake);
    let solutions: Vec<&str> = own_mistakes.map(|puzzle| &*puzzle.solution).collect();
    assert_eq!(solutions, ["Cc1Cc5"]);
}

/// Asks for the next hint, and returns its text.
fn ask_for_hint(harness: &mut Harness) -> String {
    harness.control(Control::Hint);
    wait_for_advice(harness)
}

/// Waits until the coach's hint, threat or warning is on the screen, and returns its text.
fn wait_for_advice(harness: &mut Harness) -> String {
    harness.until("advice", |harness| harness.get::<Advice>().answer.is_some());
    harness.frames(3);

    let answer = harness.get::<Advice>().answer.as_ref().unwrap();
    answer.text.clone()
}

/// Returns whether the coach's advice shows a move on the board.
fn advice_has_arrow(harness: &Harness) -> bool {
    let marks = &harness.get::<TransientMarks>().advice;
    marks.iter().any(|mark| matches!(mark, Mark::Arrow(..) | Mark::Attack(..)))
}
