//! The computer as a player and an adviser.

use super::{Harness, game};
use crate::app::board::TransientMarks;
use crate::app::computer::{Computer, Problem, Review};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::settings::Settings;
use crate::diagram::Mark;
use crate::engine::{Judgement, SkillLevel};
use crate::layout::Location;
use crate::notation::describe_state;
use crate::rules::Player;
use crate::session::Seat;

fn computer(level: SkillLevel) -> Seat {
    Seat { name: String::new(), computer: Some(level) }
}

#[test]
fn it_answers_a_move_and_take_back_undoes_both() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.send(GameCommand::Seat(Player::Black, computer(SkillLevel::NOVICE)));
    harness.play("Bc2Cc2");
    harness.until("its reply", |harness| harness.game().line().len() == 2);
    harness.control(Control::TakeBack);
    assert_eq!((harness.game().line().len(), harness.get::<Computer>().is_thinking()), (0, false));
}

#[test]
fn a_thought_is_dropped_with_its_game() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.send(GameCommand::Seat(Player::White, computer(SkillLevel::MASTER)));
    harness.start(game("four-board", None, ""));
    assert!(!harness.get::<Computer>().is_thinking());
    // The hint waits for the engine, so by then the old thought has ended.
    (0..3).for_each(|_| harness.control(Control::Hint));
    harness.until("the hint", |harness| !harness.get::<TransientMarks>().advice.is_empty());
    assert_eq!(harness.moves(), "");
}

#[test]
fn two_computers_play_a_won_ending_to_mate() {
    let mut harness = Harness::with(game("four-board", Some("White: K Aa1, Q Ab1. Black: K Cc3."), ""));
    [Player::White, Player::Black]
        .into_iter()
        .for_each(|player| harness.send(GameCommand::Seat(player, computer(SkillLevel::MASTER))));
    harness.control(Control::Pause);
    assert!(
        !harness.get::<Computer>().is_thinking() && harness.get::<CurrentGame>().computer_on_turn().is_none()
    );
    harness.press("Go on");
    harness.until("the end", |harness| harness.game().outcome().is_some());
    assert_eq!(describe_state(harness.game()), "White wins: Black is mated");
    assert!(harness.game().line().len() <= 7, "the longest mate on this board is in four");
}

#[test]
fn analysis_points_at_a_mate() {
    let mut harness = Harness::with(game("raumschach", Some("White: K Cc3, Q Be5. Black: K Ac3."), ""));
    harness.control(Control::Analyse);
    harness.until("a mate", |harness| {
        harness
            .get::<Computer>()
            .opinion
            .as_ref()
            .is_some_and(|opinion| opinion.0.score().to_string() == "#1")
    });
    let Mark::Arrow(from, to, ..) = harness.get::<TransientMarks>().advice[0] else { panic!("no arrow") };
    assert_eq!([from, to].map(Location::Cell), ["Be5", "Bc3"].map(|cell| harness.location(cell)));
}

#[test]
fn a_review_finds_the_queen_thrown_away() {
    let mut harness = Harness::with(game("raumschach", None, "Bc1Ec4 Ec5Ec4"));
    harness.control(Control::Review);
    harness.until("the review", |harness| !harness.get::<Review>().is_running());
    let moves = &harness.get::<Review>().moves;
    assert_eq!((moves.len(), moves[0].review.judgement()), (2, Some(Judgement::Blunder)));
}

#[test]
fn the_solver_shows_the_one_key_and_a_click_adds_it_as_a_variation() {
    let mut harness =
        Harness::with(game("five-board", Some("White: K βb3, R βd1, R γd2. Black: K αc1."), ""));
    harness.get_mut::<Problem>().stipulation.moves = 3;
    harness.expand();
    harness.press("Solve");
    harness.press("Solve it");
    harness.until("the answer", |harness| harness.get::<Problem>().answer.is_some());
    assert_eq!(harness.get::<Problem>().answer.as_ref().unwrap().as_ref().ok().unwrap().keys.len(), 1);
    harness.press("1. R γd2–βd2  (in 3)");
    assert_eq!((&*harness.moves(), &*harness.main_line()), ("Cd2Bd2", ""));
}

#[test]
fn a_seat_can_be_chosen_however_often_its_list_has_been_open() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    for level in [SkillLevel::CASUAL, SkillLevel::CLUB, SkillLevel::NOVICE] {
        harness.control(Control::Players);
        harness.press("Black's seat");
        harness.press(&format!("Computer: {} ({})", level.name(), level.rating()));
        harness.press("Apply");
        assert_eq!(Seat::of(harness.game(), Player::Black), computer(level));
    }
}

#[test]
fn it_weighs_a_draw_whoever_is_on_turn() {
    let rich = "White: K Aa1. Black: K Ee5, Q Ec4, R Eb4.";
    let poor = "White: K Aa1, Q Ac2, R Ab2. Black: K Ee5.";
    let three = |rich: &str| {
        format!(
            "White: K e1{}. Black: K m1{}. Red: K u1.",
            if rich == "White" { ", Q d2, Q c2" } else { "" },
            if rich == "Black" { ", Q l2, Q k2" } else { "" }
        )
    };
    for (variant, position, is_drawn) in [
        ("raumschach", rich, false),
        ("raumschach", poor, true),
        ("three-standard", &three("Black"), false),
        ("three-standard", &three("White"), true),
    ] {
        let mut harness = Harness::with(game(variant, Some(position), ""));
        harness.send(GameCommand::Seat(Player::Black, computer(SkillLevel::NOVICE)));
        harness.expand();
        harness.press("Draw");
        harness.press("Offer a draw");
        harness.until("its answer", |harness| harness.session().draw_awaits().is_none());
        let answer =
            if is_drawn { ("Draw: agreed by the players", "") } else { ("", "Computer declines the draw.") };
        assert_eq!((&*harness.ending(), &*harness.notices()), answer, "{position}");
    }
}

#[test]
fn it_resigns_a_hopeless_game_only_if_it_may() {
    for may in [false, true] {
        let mut harness = Harness::with(game(
            "raumschach",
            Some("White: K Aa1, Q Ab1, Q Ba1, R Ab2, R Bb1, P Ae2. Black: K Ed3."),
            "",
        ));
        harness.get_mut::<Settings>().computer_resigns = may;
        harness.send(GameCommand::Seat(Player::Black, computer(SkillLevel::CASUAL)));
        for mv in ["Ae2Ae3", "Ae3Ae4", "Ae4Ae5"] {
            harness.play(mv);
            harness.until("its reply", |harness| harness.session().turn() != Some(Player::Black));
        }
        assert_eq!(harness.ending(), if may { "White wins: Computer resigns" } else { "" });
    }
}
