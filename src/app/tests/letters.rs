//! Two desks, and the letters between them.

use std::time::Instant;

use super::{Harness, game};
use crate::app::board::{BoardState, View};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::requests::FileRequest;
use crate::rules::Player;
use crate::session::covering_line;

impl Harness {
    /// As "Copy for my opponent" makes it. The clipboard belongs to whoever runs the tests.
    fn letter(&mut self) -> String {
        let letter = self.get_mut::<CurrentGame>().session.letter(Instant::now());
        self.frames(1);
        format!("{}\n\n{letter}", covering_line(self.session(), Default::default()))
    }

    fn receive(&mut self, letter: &str) {
        self.send(FileRequest::Paste(format!("Hello,\n> {}", letter.replace('\n', "\n> "))));
    }
}

#[test]
fn a_letter_finds_its_game_shows_the_new_move_and_tells_of_a_difference() {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [mut anna, mut ben] = [0, 1].map(|current| Harness::at_home(homes[current].path()));
    anna.name_players(&["Anna", "Ben"]);
    anna.play("Bc2Cc2");
    let first = anna.letter();
    assert!(first.starts_with("Anna – Ben, Raumschach: 1. Bc2–Cc2. Ben to move."), "{first}");
    anna.start(game("three-standard", None, "e2e4"));

    ben.receive(&first);
    assert_eq!((&*ben.moves(), ben.get::<View>().player()), ("Bc2Cc2", Player::Black));
    ben.play("Dc4Cc4");
    anna.receive(&ben.letter());
    assert_eq!(
        (&*anna.moves(), &*anna.notices()),
        ("Bc2Cc2 Dc4Cc4", "The letter brings 1… Dc4–Cc4. Anna to move.")
    );
    assert!(anna.get::<BoardState>().arrival.is_some());
    anna.receive(&first);
    assert!(anna.notices().contains("an old one") && anna.main_line() == "Bc2Cc2 Dc4Cc4");

    ben.control(Control::TakeBack);
    ben.play("Ea4Ea3");
    for (answer, expected) in [("Keep my game", "Bc2Cc2 Dc4Cc4"), ("Follow the letter", "Bc2Cc2 Ea4Ea3")] {
        anna.receive(&ben.letter());
        anna.press(answer);
        assert_eq!(anna.main_line(), expected);
    }
    anna.open_library();
    assert_eq!(anna.listed().len(), 2);
}

#[test]
fn a_letter_whose_game_is_open_in_another_window_makes_no_second_copy() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Harness::at_home(home.path());
    first.play("Bc2Cc2");
    let letter = first.letter();
    first.flush();
    let mut second = Harness::at_home(home.path());
    second.receive(&letter);
    assert!(second.notices().contains("Paste the letter there"), "{}", second.notices());
    assert_eq!(second.moves(), "");
    second.open_library();
    assert_eq!(second.listed().len(), 1);
}
