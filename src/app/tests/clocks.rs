//! Tests of what happens when a player runs out of time, which in chess is called the fall of their flag.

use std::time::{Duration, Instant};

use super::harness::{Harness, game_from, new_game};
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::notation::describe_state;
use crate::rules::{Outcome, Player};
use crate::session::TimeControl;

/// A time control so short that a test can wait for it to run out.
const ONE_SECOND: TimeControl = TimeControl { base: Duration::from_secs(1), increment: Duration::ZERO };

#[test]
fn a_flag_falls_where_play_stands_even_while_another_move_is_shown() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.send(GameCommand::SetClocks(Some(ONE_SECOND)));
    harness.play("Bc2Cc2");

    harness.control(Control::First);
    harness.until("the flag", |harness| {
        let game = harness.game();
        game.outcome_at(game.main_line_end()).is_some()
    });

    harness.control(Control::Last);
    assert_eq!(harness.shown_moves(), "Bc2Cc2");
    assert_eq!(describe_state(harness.game()), "White wins: Black is out of time");

    // Reopening the game gives Black the time back.
    harness.control(Control::TakeBack);
    harness.press("Reopen the game");
    let clocks = harness.session().clocks().unwrap();
    assert_eq!(clocks.time_left_text(Player::Black, Instant::now()), "0:01.0");
}

#[test]
fn a_flag_that_falls_against_a_bare_king_draws() {
    let rook_against_bare_king = "8/8/8/3k4/8/8/3K4/R7 b - - 0 1";
    let mut harness = Harness::with(game_from("chess", rook_against_bare_king));
    harness.send(GameCommand::SetClocks(Some(ONE_SECOND)));

    // Black moves, and White, who has the rook, lets the time run out.
    harness.play("Ke5");
    harness.until("the flag", |harness| harness.session().outcome().is_some());

    assert!(matches!(harness.session().outcome(), Some(Outcome::Draw(_))), "{}", harness.ending());
}
