//! Tests of a room's clocks, of lag, and of claims against a player who has left.

use std::time::Duration;

use super::test_room::{BLACK, TestRoom, WATCHER, WHITE};
use crate::online::protocol::Request;
use crate::online::room::Input;
use crate::rules::Player::{Black, White};

const DAY_MILLIS: u64 = 24 * 60 * 60 * 1000;

#[test]
fn the_clocks_start_once_both_have_moved() {
    let mut room = TestRoom::chess(Some((1, 2)));
    room.wait_millis(500_000);
    room.play("Ae2Ae4");
    room.wait_millis(500_000);
    room.play("Ae7Ae5");
    assert_eq!(room.status().clocks_ms, [60_000, 60_000]);

    room.wait_millis(7000);
    room.play("Ag1Af3");
    room.wait_millis(1000);
    assert_eq!(room.status().clocks_ms, [60_000 - 7000 + 2000, 59_000]);
    assert_eq!(room.status().running, Some(Black));
}

#[test]
fn lag_is_given_back_up_to_the_quota_and_costs_the_opponent_nothing() {
    let mut room = TestRoom::chess(Some((1, 0)));
    room.play("Ae2Ae4 Ae7Ae5");

    room.wait_millis(2400);
    room.send_move(WHITE, "Ag1Af3", Some(2000)).unwrap();
    assert_eq!(room.status().clocks_ms, [58_000, 60_000]);

    // Black claims to have moved at once. The quota is three seconds, and one more from the first move.
    room.wait_millis(20_000);
    room.send_move(BLACK, "Ab8Ac6", Some(0)).unwrap();
    assert_eq!(room.status().clocks_ms, [58_000, 44_000]);

    // From then on, the lie gains one second a move.
    room.play("Af1Ac4");
    room.wait_millis(20_000);
    room.send_move(BLACK, "Af8Ac5", Some(0)).unwrap();
    assert_eq!(room.status().clocks_ms, [58_000, 25_000]);
}

#[test]
fn a_move_that_was_made_in_time_counts_though_it_arrives_late() {
    for (thought_ms, ending) in [(59_900, ""), (60_100, "Black wins: White is out of time")] {
        let mut room = TestRoom::chess(Some((1, 0)));
        room.play("Ae2Ae4 Ae7Ae5");
        room.wait_millis(61_000);
        room.send_move(WHITE, "Ag1Af3", Some(thought_ms)).unwrap();
        assert_eq!(room.ending(), ending);
    }
}

#[test]
fn a_flag_falls_while_nobody_is_connected() {
    let mut room = TestRoom::chess(Some((1, 0)));
    room.play("Ae2Ae4 Ae7Ae5");
    for client in [WHITE, BLACK, WATCHER] {
        room.handle(Input::Leave(client));
    }

    room.wait_millis(61_999);
    assert!(!room.room.is_idle());
    assert_eq!(room.ending(), "");

    room.wait_millis(1);
    assert!(room.room.is_idle());
    room.restart();
    assert_eq!(room.ending(), "Black wins: White is out of time");
}

#[test]
fn the_time_of_an_outage_is_nobodys() {
    let mut room = TestRoom::chess(Some((1, 2)));
    room.play("Ae2Ae4 Ae7Ae5");
    room.wait_millis(10_000);
    room.play("Ag1Af3");

    room.now += Duration::from_hours(5);
    room.restart();
    room.wait_millis(3000);
    assert_eq!(room.moves(), "Ae2Ae4 Ae7Ae5 Ag1Af3");
    assert_eq!(room.status().clocks_ms, [52_000, 57_000]);
}

#[test]
fn a_player_who_has_left_a_timed_game_can_be_claimed_against_after_forty_seconds() {
    let mut room = TestRoom::chess(Some((5, 0)));
    room.play("Ae2Ae4 Ae7Ae5");
    let claim = Request::Claim { side: Black };

    // Coming back starts the count afresh.
    room.handle(Input::Leave(BLACK));
    room.wait_millis(39_000);
    room.connect(BLACK);
    room.handle(Input::Leave(BLACK));
    room.wait_millis(39_000);
    assert!(room.ask(WHITE, claim.clone()).is_err());

    room.wait_millis(1000);
    assert_eq!(room.status().claimable, [Black]);
    assert!(room.ask(WATCHER, claim.clone()).is_err());
    room.ask(WHITE, claim).unwrap();
    room.restart();
    assert_eq!(room.ending(), "White wins: Black has left the game");
    assert!(room.stored.pgn.contains("{[%out Black resigns by leaving]} 1-0"), "{}", room.stored.pgn);
}

#[test]
fn a_game_without_clocks_waits_thirty_days_for_the_player_to_move_even_across_a_restart() {
    let mut room = TestRoom::chess(None);
    room.play("Ae2Ae4 Ae7Ae5");

    room.stored.age = Duration::from_millis(29 * DAY_MILLIS);
    room.restart();
    room.wait_millis(DAY_MILLIS - 1);
    assert_eq!(room.status().claimable, []);

    // Both are away, but only White owes a move.
    room.wait_millis(1);
    assert_eq!(room.status().claimable, [White]);
}
