//! Tests of correspondence play, in which each player has an app of their own.
//!
//! A *letter* is the text that a player sends after their move. It holds the whole game, with an id by which
//! the opponent's app finds its own copy.

use std::time::Instant;

use super::harness::{Harness, game_after};
use crate::app::board::{BoardState, View};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::requests::FileRequest;
use crate::notation::NotationStyle;
use crate::rules::Player;
use crate::session::letter_introduction;

#[test]
fn a_letter_finds_its_game_shows_the_new_move_and_tells_of_a_difference() {
    let annas_home = tempfile::tempdir().unwrap();
    let bens_home = tempfile::tempdir().unwrap();
    let mut anna = Harness::at_home(annas_home.path());
    let mut ben = Harness::at_home(bens_home.path());

    // Anna writes the first letter, and then turns to another game.
    anna.name_players(&["Anna", "Ben"]);
    anna.play("Bc2Cc2");
    let first_letter = write_letter(&mut anna);
    assert!(first_letter.starts_with("Anna – Ben, Raumschach: 1. Bc2–Cc2. Ben to move."), "{first_letter}");
    anna.start(game_after("three-standard", "e2e4"));

    // Ben gets the game, seen from his own side.
    paste_letter(&mut ben, &first_letter);
    assert_eq!(ben.shown_moves(), "Bc2Cc2");
    assert_eq!(ben.get::<View>().player(), Player::Black);

    // His answer brings Anna's game back from her library, and his move is animated.
    ben.play("Dc4Cc4");
    paste_letter(&mut anna, &write_letter(&mut ben));
    assert_eq!(anna.shown_moves(), "Bc2Cc2 Dc4Cc4");
    assert_eq!(anna.notices(), "The letter brings 1… Dc4–Cc4. Anna to move.");
    assert!(anna.get::<BoardState>().arrival.is_some());

    // An old letter changes nothing.
    paste_letter(&mut anna, &first_letter);
    anna.assert_notice("an old one");
    assert_eq!(anna.main_line(), "Bc2Cc2 Dc4Cc4");

    // Ben changes his move, so Anna is asked which game counts.
    ben.control(Control::TakeBack);
    ben.play("Ea4Ea3");
    paste_letter(&mut anna, &write_letter(&mut ben));
    anna.press("Keep my game");
    assert_eq!(anna.main_line(), "Bc2Cc2 Dc4Cc4");

    paste_letter(&mut anna, &write_letter(&mut ben));
    anna.press("Follow the letter");
    assert_eq!(anna.main_line(), "Bc2Cc2 Ea4Ea3");

    // No letter has added a copy to the two games that Anna began.
    anna.open_library();
    assert_eq!(anna.listed_games().len(), 2);
}

#[test]
fn a_letter_whose_game_is_open_in_another_window_makes_no_second_copy() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Harness::at_home(home.path());
    first.play("Bc2Cc2");
    let letter = write_letter(&mut first);
    first.flush_to_disk();

    let mut second = Harness::at_home(home.path());
    paste_letter(&mut second, &letter);
    second.assert_notice("Paste the letter there");
    assert_eq!(second.shown_moves(), "");

    second.open_library();
    assert_eq!(second.listed_games().len(), 1);
}

/// Returns the text that "Copy for my opponent" makes. That control is not used itself, because it would
/// overwrite the clipboard of whoever runs the tests.
fn write_letter(sender: &mut Harness) -> String {
    let letter = sender.get_mut::<CurrentGame>().session.compose_letter(Instant::now());
    sender.frames(1);

    let first_line = letter_introduction(sender.session(), NotationStyle::default());
    format!("{first_line}\n\n{letter}")
}

/// Pastes a letter as it might arrive by e-mail: after a greeting, and with every line quoted.
fn paste_letter(recipient: &mut Harness, letter: &str) {
    let quoted = letter.replace('\n', "\n> ");
    recipient.send(FileRequest::Paste(format!("Hello,\n> {quoted}")));
}
