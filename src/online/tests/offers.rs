//! Tests of draws, take-backs, rematches and aborting.

use super::test_room::{BLACK, RED, TestRoom, WHITE, new_game};
use crate::engine::{Score, SkillLevel};
use crate::notation::{machine_text, read_move};
use crate::online::protocol::MoveRequest;
use crate::online::protocol::OfferKind::{Draw, Rematch, TakeBack};
use crate::online::protocol::Request::{self, Abort, Accept, Decline, Offer, Resign};
use crate::online::room::{ClientId, ComputerMove, Input};
use crate::rules::Player::{Black, Red, White};
use crate::session::Seat;

/// Plays the first legal move for each of the next players, each from the client of their side.
fn play_any(room: &mut TestRoom, count: usize) {
    for _ in 0..count {
        let position = room.room.session().live_position();
        let text = machine_text(position.variant(), position.legal_moves()[0]);
        room.play(&text);
    }
}

#[test]
fn an_offer_of_a_draw_outlasts_ones_own_move_and_a_restart_but_not_the_opponents_move() {
    let mut room = TestRoom::chess(None);
    room.ask(WHITE, Offer { kind: Draw }).unwrap();
    assert!(room.ask(WHITE, Accept { kind: Draw }).is_err());
    room.play("Ae2Ae4");
    room.restart();
    room.connect_everybody();
    assert_eq!(room.status().offer.unwrap().awaiting, [Black]);

    room.play("Ae7Ae5");
    room.restart();
    room.connect_everybody();
    assert!(room.ask(BLACK, Accept { kind: Draw }).is_err());

    room.ask(BLACK, Offer { kind: Draw }).unwrap();
    room.ask(WHITE, Offer { kind: Draw }).unwrap();
    assert_eq!(room.ending(), "Draw: agreed by the players");
}

#[test]
fn a_declined_offer_cannot_be_repeated_until_the_next_move() {
    let mut room = TestRoom::chess(None);
    room.ask(WHITE, Offer { kind: Draw }).unwrap();
    room.ask(BLACK, Decline).unwrap();
    assert!(room.ask(WHITE, Offer { kind: Draw }).is_err());

    room.play("Ae2Ae4");
    assert_eq!(room.ask(WHITE, Offer { kind: Draw }), Ok(()));
}

#[test]
fn a_take_back_goes_to_before_the_askers_last_move_and_a_late_copy_of_that_move_is_refused() {
    let mut room = TestRoom::chess(Some((1, 0)));
    assert!(room.ask(WHITE, Offer { kind: TakeBack }).is_err());
    room.play("Ae2Ae4 Ae7Ae5");
    let old_revision = room.room.revision();
    room.play("Ad1Ah5 Ab8Ac6");

    room.ask(WHITE, Offer { kind: TakeBack }).unwrap();
    assert_eq!(room.moves(), "Ae2Ae4 Ae7Ae5 Ad1Ah5 Ab8Ac6");
    room.ask(BLACK, Accept { kind: TakeBack }).unwrap();
    assert_eq!(room.moves(), "Ae2Ae4 Ae7Ae5");
    assert_eq!(room.status().running, Some(White));

    let late_copy = MoveRequest { revision: old_revision, text: "Ad1Ah5".into(), thought_ms: None };
    assert!(room.ask(WHITE, Request::Move(late_copy)).is_err());
    room.play("Ag1Af3");
    room.restart();
    assert_eq!(room.moves(), "Ae2Ae4 Ae7Ae5 Ag1Af3");
}

#[test]
fn a_game_can_be_aborted_only_until_everybody_has_moved() {
    let mut early = TestRoom::chess(None);
    early.play("Ae2Ae4");
    early.ask(BLACK, Abort).unwrap();
    assert!(early.status().is_aborted);
    assert_eq!(early.send_move(BLACK, "Ae7Ae5", None), Err("the game is over".into()));
    assert_eq!(early.ending(), "");

    let mut late = TestRoom::chess(None);
    late.play("Ae2Ae4 Ae7Ae5");
    assert!(late.ask(BLACK, Abort).is_err());
}

#[test]
fn a_rematch_swaps_the_seats_and_keeps_the_score() {
    let mut room = TestRoom::chess(Some((1, 0)));
    room.ask(WHITE, Request::Name { side: White, name: "Anna".into() }).unwrap();
    room.ask(BLACK, Request::Name { side: Black, name: "Ben".into() }).unwrap();
    assert!(room.ask(WHITE, Offer { kind: Rematch }).is_err());
    room.play("Af2Af3 Ae7Ae5 Ag2Ag4 Ad8Ah4");

    room.ask(WHITE, Offer { kind: Rematch }).unwrap();
    room.ask(BLACK, Accept { kind: Rematch }).unwrap();
    room.restart();
    room.connect_everybody();

    assert_eq!(room.name_of(White), "Ben");
    assert_eq!(room.room.session().match_score(), "Ben: 1,  Anna: 0");
    assert_eq!(room.status().clocks_ms, [60_000, 60_000]);
    assert_eq!(room.send_move(WHITE, "Ae2Ae4", None), Err("it is not your turn".into()));
    assert_eq!(room.send_move(BLACK, "Ae2Ae4", None), Ok(()));
}

#[test]
fn among_three_a_draw_needs_everybody_and_one_seat_answers_for_both_of_its_sides() {
    let mut apart = TestRoom::with(new_game("three-standard", None), &[]);
    play_any(&mut apart, 3);
    apart.ask(WHITE, Offer { kind: Draw }).unwrap();
    apart.ask(RED, Accept { kind: Draw }).unwrap();
    assert_eq!(apart.ending(), "");
    apart.ask(BLACK, Accept { kind: Draw }).unwrap();
    assert_eq!(apart.ending(), "Draw: agreed by the players");

    let mut shared = TestRoom::with(new_game("three-standard", None), &[White, Red]);
    assert_eq!(shared.tokens.len(), 3, "two seats and the watchers");
    shared.ask(BLACK, Offer { kind: Draw }).unwrap();
    shared.ask(WHITE, Accept { kind: Draw }).unwrap();
    assert_eq!(shared.ending(), "Draw: agreed by the players");
}

#[test]
fn in_three_rematches_each_of_three_players_has_each_colour() {
    let mut room = TestRoom::with(new_game("three-standard", None), &[]);
    room.ask(WHITE, Request::Name { side: White, name: "Anna".into() }).unwrap();

    let mut annas_sides = Vec::new();
    for _game in 0..3 {
        let side = [White, Black, Red].into_iter().find(|&side| room.name_of(side) == "Anna").unwrap();
        annas_sides.push(side);
        let other_side = if side == White { Black } else { White };
        assert!(room.ask(WHITE, Resign { side: other_side }).is_err());
        assert_eq!(room.ask(WHITE, Request::Name { side, name: "Anna".into() }), Ok(()));

        room.ask(WHITE, Abort).unwrap();
        for client in (0..3).map(ClientId) {
            room.ask(client, Offer { kind: Rematch }).unwrap();
        }
    }
    annas_sides.sort();
    assert_eq!(annas_sides, [White, Black, Red]);
}

#[test]
fn the_computer_allows_a_take_back_and_draws_only_when_it_stands_badly() {
    let mut game = new_game("chess", None);
    Seat { name: String::new(), computer: Some(SkillLevel::BEGINNER) }.write_tags(&mut game, Black);
    let mut room = TestRoom::with(game, &[]);
    let reply = |room: &mut TestRoom, text: &str, centipawns| {
        let task = room.room.computer_task(room.now).unwrap();
        let mv = read_move(task.game.position(), text).unwrap();
        room.handle(Input::ComputerMove(ComputerMove {
            revision: task.revision,
            mv,
            score: Score::Centipawns(centipawns),
        }));
    };

    room.play("Ae2Ae4");
    reply(&mut room, "Ae7Ae5", 300);
    assert_eq!(room.ask(WHITE, Offer { kind: Draw }), Err("the computer declines the draw".into()));
    room.ask(WHITE, Offer { kind: TakeBack }).unwrap();
    assert_eq!(room.moves(), "");

    room.play("Ad2Ad4");
    reply(&mut room, "Ad7Ad5", -900);
    room.ask(WHITE, Offer { kind: Draw }).unwrap();
    assert_eq!(room.ending(), "Draw: agreed by the players");
}
