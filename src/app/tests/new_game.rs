//! Tests of starting a game: the opponent, the colour, the search, the recent games and the welcome.

use super::harness::{Harness, game_after, new_game};
use crate::app::controls::Control;
use crate::app::platform::Redraw;
use crate::notation::tag;
use crate::rules::Player::{Black, Red, White};

fn search(harness: &mut Harness, words: &str) {
    harness.control(Control::NewGame);
    harness.frames(3);
    harness.type_text(words);
    harness.frames(2);
}

#[test]
fn typing_finds_a_game_and_it_comes_first_the_next_time() {
    let mut harness = Harness::with(new_game("raumschach"));
    search(&mut harness, "gygax");
    assert!(!harness.shows_widget("card raumschach"));
    harness.press("Start the game");
    assert_eq!(harness.game().variant().id(), "dragon");

    harness.control(Control::NewGame);
    harness.frames(3);
    let recent = harness.place_of_widget("card dragon");
    assert!(recent.y < harness.place_of_widget("card tri-d").y);
}

#[test]
fn a_button_jumps_to_its_family() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::NewGame);
    harness.frames(3);
    let window_height = harness.window_mut().height();
    assert!(harness.place_of_widget("card cylinder").y > window_height);

    harness.press("Example variants");
    harness.until("the scrolling", |app| app.get::<Redraw>().is_settled());
    assert!(harness.place_of_widget("card cylinder").y < window_height);
}

#[test]
fn the_player_takes_black_and_a_third_seat_goes_to_the_computer_too() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::NewGame);
    harness.press_each(&["Computer", "Black", "Search the games"]);
    harness.type_text("three-torus");
    harness.press("Start the game");

    assert_eq!(harness.game().variant().id(), "three-torus");
    assert_eq!(harness.session().humans().collect::<Vec<_>>(), [Black]);
    assert!([White, Red].iter().all(|&side| harness.session().computer_level(side).is_some()));
}

#[test]
fn a_game_by_letter_begins_with_the_buttons_for_its_letters() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::PlayFriend);
    harness.press_each(&["By letter", "Start the game"]);

    assert!(harness.game().tag(tag::LETTER_ID).is_some());
    assert!(harness.shows_widget("Copy mine"));
    assert!(harness.shows_widget("Paste theirs"));
}

#[test]
fn the_logo_leads_back_to_the_welcome_and_leaves_the_game_as_it_is() {
    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2"));
    assert!(harness.shows_widget("Resign") && harness.shows_widget("Draw"));

    harness.press_each(&["Museum", "Welcome", "Play the computer", "Close"]);
    assert_eq!(harness.main_line(), "Bc2Cc2");
    assert_eq!(harness.session().computer_level(Black), None);

    harness.press_each(&["Welcome", "Back to the game"]);
    assert!(harness.shows_widget("Resign"));
}
