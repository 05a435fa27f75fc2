//! Tests of the computer as an opponent, an analyst and a solver of problems.

use super::harness::{Harness, computer, game_from, new_game};
use crate::app::board::TransientMarks;
use crate::app::computer::{Computer, Problem};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::settings::Settings;
use crate::diagram::Mark;
use crate::engine::SkillLevel;
use crate::notation::describe_state;
use crate::rules::Player;

#[test]
fn it_answers_a_move_and_take_back_undoes_both() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.set_seat(Player::Black, computer(SkillLevel::NOVICE));
    harness.play("Bc2Cc2");
    harness.wait_for_first_reply();

    harness.control(Control::TakeBack);

    assert_eq!(harness.game().current_line().len(), 0);
    assert!(!harness.get::<Computer>().is_thinking());
}

#[test]
fn a_search_is_dropped_with_its_game() {
    // The computer begins to search for White's first move, and the game is replaced meanwhile.
    let mut harness = Harness::with(new_game("raumschach"));
    harness.set_seat(Player::White, computer(SkillLevel::MASTER));
    harness.start(new_game("four-board"));
    assert!(!harness.get::<Computer>().is_thinking());

    // A hint needs the same engine, so once it is shown the old search has ended. Its move is not played.
    // The third hint shows the whole move.
    harness.repeat_control(Control::Hint, 3);
    harness.until("the hint", |harness| !harness.get::<TransientMarks>().advice.is_empty());
    assert_eq!(harness.shown_moves(), "");
}

#[test]
fn two_computers_play_a_won_ending_to_mate() {
    let mut harness = Harness::with(game_from("four-board", "White: K Aa1, Q Ab1. Black: K Cc3."));
    harness.set_seat(Player::White, computer(SkillLevel::MASTER));
    harness.set_seat(Player::Black, computer(SkillLevel::MASTER));

    harness.control(Control::Pause);
    assert!(!harness.get::<Computer>().is_thinking());
    assert!(harness.get::<CurrentGame>().computer_to_move().is_none());

    harness.press("Go on");
    harness.until("the end", |harness| harness.game().outcome().is_some());
    assert_eq!(describe_state(harness.game()), "White wins: Black is mated");

    let plies = harness.game().current_line().len();
    assert!(plies <= 7, "the longest mate on this board is in four");
}

#[test]
fn analysis_points_at_a_mate() {
    let mut harness = Harness::with(game_from("raumschach", "White: K Cc3, Q Be5. Black: K Ac3."));

    harness.control(Control::Analyse);
    harness.until("a mate", has_found_mate_in_one);

    let Mark::Arrow(from, to, ..) = harness.get::<TransientMarks>().advice[0] else { panic!("no arrow") };
    assert_eq!(from, harness.cell("Be5"));
    assert_eq!(to, harness.cell("Bc3"));
}

/// Returns whether the computer's latest analysis gives a mate in one move.
fn has_found_mate_in_one(harness: &Harness) -> bool {
    match &harness.get::<Computer>().latest_analysis {
        Some((analysis, _written_lines)) => analysis.score().to_string() == "#1",
        None => false,
    }
}

#[test]
fn the_solver_shows_the_one_key_and_a_click_adds_it_as_a_variation() {
    let mate_in_three = "White: K βb3, R βd1, R γd2. Black: K αc1.";
    let mut harness = Harness::with(game_from("five-board", mate_in_three));
    harness.get_mut::<Problem>().stipulation.moves = 3;

    harness.expand_panel();
    harness.press_each(&["Solve", "Solve it"]);
    harness.until("the answer", |harness| harness.get::<Problem>().answer.is_some());

    // A *key* is a first move that solves the problem.
    let Some(Ok(solution)) = &harness.get::<Problem>().answer else { panic!("the solver has failed") };
    assert_eq!(solution.keys.len(), 1);

    // In machine form, the levels β and γ are B and C.
    harness.press("1. R γd2–βd2  (in 3)");
    assert_eq!(harness.shown_moves(), "Cd2Bd2");
    assert_eq!(harness.main_line(), "");
}

#[test]
fn it_weighs_a_draw_whoever_is_to_move() {
    // The computer plays Black, and White is to move. The computer declines while it is ahead.
    assert_declines_draw("raumschach", "White: K Aa1. Black: K Ee5, Q Ec4, R Eb4.");
    assert_accepts_draw("raumschach", "White: K Aa1, Q Ac2, R Ab2. Black: K Ee5.");

    assert_declines_draw("three-standard", "White: K e1. Black: K m1, Q l2, Q k2. Red: K u1.");
    assert_accepts_draw("three-standard", "White: K e1, Q d2, Q c2. Black: K m1. Red: K u1.");
}

fn assert_accepts_draw(variant: &str, position: &str) {
    let harness = after_draw_offer(variant, position);
    assert_eq!(harness.ending(), "Draw: agreed by the players", "{position}");
    assert_eq!(harness.notices(), "", "{position}");
}

fn assert_declines_draw(variant: &str, position: &str) {
    let harness = after_draw_offer(variant, position);
    assert_eq!(harness.ending(), "", "{position}");
    assert_eq!(harness.notices(), "Computer declines the draw.", "{position}");
}

/// Starts a game with the computer as Black, offers it a draw, and waits for its answer.
fn after_draw_offer(variant: &str, position: &str) -> Harness {
    let mut harness = Harness::with(game_from(variant, position));
    harness.set_seat(Player::Black, computer(SkillLevel::NOVICE));

    harness.expand_panel();
    harness.press_each(&["Draw", "Offer a draw"]);
    harness.until("the computer's answer", |harness| harness.session().player_to_answer_draw().is_none());
    harness
}

#[test]
fn it_resigns_a_hopeless_game_only_if_it_may() {
    let bare_black_king = "White: K Aa1, Q Ab1, Q Ba1, R Ab2, R Bb1, P Ae2. Black: K Ed3.";

    for may_resign in [false, true] {
        let mut harness = Harness::with(game_from("raumschach", bare_black_king));
        harness.get_mut::<Settings>().computer_resigns = may_resign;
        harness.set_seat(Player::Black, computer(SkillLevel::CASUAL));

        // The computer gives up at its third hopeless move in a row, so White only makes waiting moves.
        for mv in ["Ae2Ae3", "Ae3Ae4", "Ae4Ae5"] {
            harness.play(mv);
            harness.until("the computer's reply", |harness| {
                harness.session().player_to_move() != Some(Player::Black)
            });
        }

        let expected = if may_resign { "White wins: Computer resigns" } else { "" };
        assert_eq!(harness.ending(), expected);
    }
}
