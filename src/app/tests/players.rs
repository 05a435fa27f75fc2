//! Tests of who plays which side, and of matches, which carry the players and the score from game to game.
//!
//! A *seat* says who plays one side: their name, and whether they are a human or the computer.

use super::harness::{Harness, computer, game_after, human, new_game};
use crate::app::board::View;
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::persistence::Storage;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::engine::SkillLevel;
use crate::rules::Player;
use crate::session::{Seat, TimeControl, local_time};

#[test]
fn a_match_goes_on_after_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.control(Control::Players);
    harness.press_each(&["5+3", "Apply"]);
    harness.name_players(&["Anna", "Ben"]);

    harness.play("Bc2Cc2");
    harness.expand_panel();
    harness.press_each(&["Resign", "Ben resigns"]);
    assert_eq!(harness.ending(), "Anna wins: Ben resigns");
    harness.press("Rematch");
    drop(harness);

    // In the rematch, the players have changed sides.
    let harness = Harness::at_home(home.path());
    let session = harness.session();
    assert_eq!(Seat::from_tags(harness.game(), Player::White).name, "Ben");
    assert_eq!(Seat::from_tags(harness.game(), Player::Black).name, "Anna");
    assert_eq!(session.points(Player::White).to_string(), "0");
    assert_eq!(session.points(Player::Black).to_string(), "1");
    assert_eq!(session.setup().time_control, Some(TimeControl::minutes_plus_seconds(5, 3)));

    let this_year = local_time().strftime("%Y.").to_string();
    assert!(harness.game().tag("Date").unwrap().starts_with(&this_year));
}

#[test]
fn a_rematch_from_an_earlier_game_follows_the_latest() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.name_players(&["Anna", "Ben"]);
    for _ in 0..3 {
        harness.play("Bc2Cc2");
        harness.expand_panel();
        harness.press_each(&["Resign", "Ben resigns", "Rematch"]);
    }

    // The library lists the newest game first.
    let oldest_game = harness.get::<Storage>().library.paths().pop().unwrap();
    harness.send(FileRequest::Open(oldest_game));
    assert_eq!(harness.session().game_number(), 1);

    harness.press("Rematch");
    assert_eq!(harness.session().game_number(), 4);
    assert_eq!(harness.session().match_score(), "Anna: 3,  Ben: 0");
}

#[test]
fn playing_from_a_position_keeps_the_players_and_seats_the_one_human() {
    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2"));
    harness.set_seat(Player::White, Seat { name: "Hal".into(), computer: Some(SkillLevel::CLUB) });
    harness.set_seat(Player::Black, human("Anna"));
    harness.send(GameCommand::SetClocks(Some(TimeControl::minutes_plus_seconds(600, 5))));
    let setup_before = harness.session().setup();

    harness.control(Control::Show(Screen::Editor));
    harness.press("Play from here");

    assert_eq!(harness.session().setup(), setup_before);
    assert_eq!(harness.main_line(), "");
    assert_eq!(harness.get::<View>().player(), Player::Black, "the camera is on Anna's side");
}

#[test]
fn the_computer_does_not_inherit_a_name() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.name_players(&["Anna", "Ben"]);

    harness.control(Control::Players);
    harness.press("Black's seat");
    harness.press(&novice_menu_item());
    harness.press("Apply");

    let title_of = |player: Player| Seat::from_tags(harness.game(), player).title(player.name());
    assert_eq!(title_of(Player::White), "Anna");
    assert_eq!(title_of(Player::Black), "Computer");
}

#[test]
fn a_typed_name_stays_when_its_seat_changes_hands_and_an_inherited_one_follows_its_bearer() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.name_players(&["Anna"]);
    harness.set_seat(Player::Black, computer(SkillLevel::NOVICE));

    // The dialog inherits "Anna" from the current game. "Ben" is typed while the computer has that seat.
    harness.control(Control::NewGame);
    harness.press("Black's name");
    harness.type_text("Ben");
    harness.press_each(&["Black's seat", "Human"]);

    // Anna's seat goes to the computer, and then back to a human.
    harness.press_each(&["White's seat", &novice_menu_item()]);
    harness.press_each(&["White's seat", "Human"]);
    harness.press("Start the game");

    let seats = harness.session().setup().seats;
    assert_eq!(seats[0], human("Anna"));
    assert_eq!(seats[1], human("Ben"));
}

#[test]
fn a_seat_can_be_chosen_however_often_its_list_has_been_open() {
    let mut harness = Harness::with(new_game("raumschach"));

    for level in [SkillLevel::CASUAL, SkillLevel::CLUB, SkillLevel::NOVICE] {
        harness.control(Control::Players);
        harness.press("Black's seat");
        harness.press(&format!("Computer: {} ({})", level.name(), level.rating()));
        harness.press("Apply");

        assert_eq!(Seat::from_tags(harness.game(), Player::Black), computer(level));
    }
}

/// Returns the text of the item in a seat's menu that gives the seat to the computer as a novice.
fn novice_menu_item() -> String {
    format!("Computer: Novice ({})", SkillLevel::NOVICE.rating())
}
