//! Tests of matches: who gets which colour in a rematch, and how the score is carried on.

use std::time::Instant;

use super::{human_named, session_from_pgn};
use crate::engine::SkillLevel;
use crate::fixtures::game;
use crate::notation::write_game;
use crate::rules::Player::{Black, Red, White};
use crate::session::{PlayerAction, Seat, Session, TimeControl};

/// Returns each player's title and points in the order White, Black, Red, such as "Anna 1, Ben 0".
fn score_by_colour(session: &Session) -> String {
    let mut entries = Vec::new();
    for &player in session.game.variant().players() {
        let title = Seat::from_tags(&session.game, player).long_title(player.name());
        entries.push(format!("{title} {}", session.points(player)));
    }
    entries.join(", ")
}

/// Opens the next game of the match. It is written and read again, to show that its tags hold all it needs.
fn open_rematch(session: &Session) -> Session {
    let pgn = write_game(&session.rematch());
    session_from_pgn(&pgn)
}

#[test]
fn a_rematch_swaps_the_colours_and_keeps_the_score_the_clock_and_the_position() {
    let position = "White: K Aa1, Q Ab1. Black: K Ee5, Q Ed5.";
    let time_control = TimeControl::minutes_plus_seconds(3, 2);
    let mut first = Session::new(game("raumschach", Some(position), ""));
    first.set_seat(White, &human_named("Anna"));
    first.set_seat(Black, &Seat { name: String::new(), computer: Some(SkillLevel::NOVICE) });
    first.set_time_control(Some(time_control));

    first.submit(Black, PlayerAction::Resign, Instant::now()).unwrap();
    let ending = first.ending().unwrap();
    assert_eq!(ending.headline, "Anna wins");
    assert_eq!(ending.reason, "Computer resigns");

    let mut second = open_rematch(&first);
    assert_eq!(score_by_colour(&second), "Computer (novice) 0, Anna 1");
    assert_eq!(second.game_number(), 2);
    assert_eq!(second.live_position().key(), first.game.start().key());
    assert_eq!(second.setup().time_control, Some(time_control));

    for player in [White, Black] {
        second.submit(player, PlayerAction::AgreeToDraw, Instant::now()).unwrap();
    }

    let third = open_rematch(&second);
    assert_eq!(score_by_colour(&third), "Anna 1½, Computer (novice) ½");
    assert_eq!(third.game_number(), 3);
}

#[test]
fn three_players_take_every_colour_in_turn() {
    // The order of play is White, Red, Black, so Red is Player 2. Red wins this first game.
    let mut session = session_from_pgn(r#"[Variant "three-standard"] e2e4 0-0-1"#);

    let score_before_each_rematch = [
        "Player 2 1, Player 1 0, Player 3 0",
        "Player 3 0, Player 2 2, Player 1 0",
        "Player 1 0, Player 3 1, Player 2 2",
    ];
    for expected in score_before_each_rematch {
        session = open_rematch(&session);
        assert_eq!(score_by_colour(&session), expected);

        // White wins every rematch.
        for player in [Black, Red] {
            session.submit(player, PlayerAction::Resign, Instant::now()).unwrap();
        }
    }
}
