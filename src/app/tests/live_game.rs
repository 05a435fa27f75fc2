//! Tests that looking back and trying moves do no harm to the game in progress.
//!
//! The game itself is the main line of a tree of moves, and its end is the *live* position. A move that is
//! played anywhere else becomes a variation.

use std::time::{Duration, Instant};

use super::harness::{Harness, game_after, new_game};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand};
use crate::fixtures::{SeededRng, main_line, read_game};
use crate::notation::write_game;
use crate::rules::Player;
use crate::session::TimeControl;

/// The main line of the game in these tests. After it, Black is to move.
const OPENING: &str = "Bc2Cc2 Dc4Cc4 Aa2Aa3 Ea4Ea3 Ab2Ab3";

/// Starts the app on a game in which the [`OPENING`] has been played.
fn after_opening() -> Harness {
    Harness::with(game_after("raumschach", OPENING))
}

#[test]
fn resigning_and_agreeing_while_looking_back_end_the_game_where_it_stands() {
    assert_ends_game_while_looking_back(&["Resign", "White resigns"], "0-1");
    assert_ends_game_while_looking_back(&["Draw", "Draw agreed"], "1/2-1/2");
}

/// Presses `buttons` while an earlier position is shown, and checks that the whole game gets `result`.
fn assert_ends_game_while_looking_back(buttons: &[&str], result: &str) {
    let mut harness = after_opening();
    harness.repeat_control(Control::Back, 3);
    harness.expand_panel();
    harness.press_each(buttons);

    let pgn = write_game(&harness.get::<CurrentGame>().record());
    assert!(pgn.contains(&format!("[Result \"{result}\"]")), "{pgn}");
    assert!(!pgn.contains('('), "there should be no variation: {pgn}");
    assert_eq!(main_line(&read_game(&pgn)), OPENING);
    assert!(harness.is_live());
}

#[test]
fn a_sideline_leaves_the_clocks_alone_and_there_are_four_ways_back() {
    let mut harness = Harness::with(new_game("raumschach"));
    let ten_hours = TimeControl::minutes_plus_seconds(600, 0);
    harness.send(GameCommand::SetClocks(Some(ten_hours)));
    harness.play(OPENING);
    let whites_time_before = whites_time(&harness);

    let ways_back: [fn(&mut Harness); 4] = [
        // The game's last move, in the move list.
        |harness| harness.press("Ab2–b3"),
        |harness| harness.press("Back to the game"),
        |harness| harness.control(Control::Last),
        |harness| harness.control(Control::Cancel),
    ];
    for go_back in ways_back {
        harness.repeat_control(Control::Back, 3);
        harness.play("Ad2Ad3 Ed4Ed3");
        assert!(harness.shows_widget("Back to the game"));

        go_back(&mut harness);
        assert!(harness.is_live());
        assert!(!harness.shows_widget("Back to the game"));
        assert_eq!(harness.shown_moves(), OPENING);
        assert_eq!(harness.session().clocks().unwrap().running_player(), Some(Player::Black));
        assert_eq!(whites_time(&harness), whites_time_before);
    }
}

/// Returns the time that is left on White's clock.
fn whites_time(harness: &Harness) -> Duration {
    let clocks = harness.session().clocks().unwrap();
    clocks.time_left(Player::White, Instant::now())
}

#[test]
fn analysis_that_runs_through_the_live_position_stays_analysis() {
    let mut harness = after_opening();

    // Playing the game's last move again leads to the live position, but what follows is only tried.
    harness.control(Control::Back);
    harness.click_cells("Ab2 Ab3 Eb4 Eb3");
    harness.control(Control::Back);
    harness.click_cells("Ed4 Ed3");

    // However often the analysis is undone, no move of the game is taken back.
    harness.repeat_control(Control::Undo, 5);
    assert_eq!(harness.main_line(), OPENING);
    assert!(!harness.is_live());

    harness.control(Control::Last);
    harness.control(Control::TryMoves);
    harness.click_cells("Eb4 Eb3");
    assert_eq!(harness.main_line(), OPENING);
    assert_eq!(harness.shown_moves(), format!("{OPENING} Eb4Eb3"));
}

#[test]
fn no_way_of_looking_or_trying_changes_the_game() {
    let mut harness = after_opening();
    let mut rng = SeededRng::new(7);

    for _ in 0..600 {
        look_or_try_at_random(&mut harness, &mut rng);
        assert_eq!(harness.main_line(), OPENING);
    }
}

/// Does one random thing that is not meant to change the game: navigating, or editing a variation.
fn look_or_try_at_random(harness: &mut Harness, rng: &mut SeededRng) {
    /// `Back` is listed twice, so that the test often leaves the live position.
    const NAVIGATION: [Control; 10] = [
        Control::Back,
        Control::Back,
        Control::Forward,
        Control::First,
        Control::Last,
        Control::SwitchVariation(1),
        Control::SwitchVariation(-1),
        Control::Cancel,
        Control::Replay,
        Control::TryMoves,
    ];

    let mv = rng.pick(&harness.game().position().legal_moves());

    // In the live position, a move or an undo would rightly change the game.
    let may_edit = !harness.is_live();

    match rng.below(10) {
        0..4 if may_edit => harness.send(GameCommand::Play(mv)),
        4 => {
            let shown_node = harness.get::<CurrentGame>().shown_node();
            harness.send(GameCommand::TryLine(shown_node, vec![mv]));
        }
        5 if may_edit => harness.control(rng.pick(&[Control::Undo, Control::Redo])),
        _ => harness.control(rng.pick(&NAVIGATION)),
    }
}

#[test]
fn going_on_from_an_earlier_position_keeps_the_old_line_and_can_be_undone() {
    let mut harness = after_opening();

    harness.repeat_control(Control::Back, 4);
    harness.press("Continue from here");
    assert_eq!(harness.main_line(), "Bc2Cc2");
    assert!(harness.is_live());

    harness.expand_panel();
    harness.press("Undo");
    assert_eq!(harness.main_line(), OPENING);

    harness.control(Control::Redo);
    harness.play("Eb4Eb3");
    let pgn = write_game(harness.game());
    assert!(pgn.contains("1. Bc2Cc2 Eb4Eb3 (1... Dc4Cc4 2. Aa2Aa3 Ea4Ea3 3. Ab2Ab3) *"), "{pgn}");
}

#[test]
fn undo_asks_before_it_touches_a_finished_game() {
    let won_by_white = read_game(&format!("{OPENING} 1-0"));
    let mut harness = Harness::with(won_by_white);
    let pgn_before = write_game(harness.game());

    harness.repeat_control(Control::Undo, 2);
    assert!(matches!(harness.get::<Dialog>(), Dialog::Reopen(_)));
    harness.press("Keep the result");
    assert_eq!(write_game(harness.game()), pgn_before);

    // A move can still be tried, and the result stands.
    harness.click_cells("Eb4 Eb3");
    assert_eq!(harness.shown_moves(), format!("{OPENING} Eb4Eb3"));
    assert_eq!(harness.ending(), "White wins: the recorded result");
}

#[test]
fn undo_reverses_take_back_and_leaves_older_analysis_alone() {
    let mut harness = after_opening();

    // The first of these moves is a variation, and the second is a move in the game.
    harness.repeat_control(Control::Back, 2);
    harness.play("Ed4Ed3");
    harness.control(Control::Last);
    harness.play("Eb4Eb3");
    let pgn_before = write_game(harness.game());

    harness.press("Take back");
    assert_eq!(harness.main_line(), OPENING);

    harness.control(Control::Undo);
    assert_eq!(write_game(harness.game()), pgn_before);
}
