//! Tests of opening, saving and pasting games, and of the files of the player's own variants.

use std::fs;
use std::path::Path;

use bevy::window::FileDragAndDrop;

use super::harness::{Harness, game_after, new_game};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::app::persistence::{Browser, OwnVariants};
use crate::app::requests::FileRequest;
use crate::fixtures::moves_played;
use crate::notation::GameFile;

/// A PGN file of three games of one move each. The app would not write the last one this way itself.
pub(super) const THREE_GAMES: &str =
    "[White \"A\"]\n1. Aa2Aa3 *\n\n[White \"B\"]\n1. Ab2Ab3 *\n\n[White \"C\"] ; as it came\n1. Ac2-Ac3 *\n";

#[test]
fn saving_one_game_of_a_file_keeps_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pgn");
    fs::write(&path, THREE_GAMES).unwrap();

    // The file is dropped on the window, and its second game is chosen from the list.
    let mut harness = Harness::with(new_game("raumschach"));
    harness.send(FileDragAndDrop::DroppedFile { window: harness.window, path_buf: path.clone() });
    harness.until("the list of games", |harness| harness.get::<Browser>().entry_count() == 3);
    harness.press_each(&["Row 2", "Open"]);

    for mv in ["Ea4Ea3", "Aa2Aa3"] {
        harness.play(mv);
        harness.control(Control::Save);
    }
    assert_eq!(games_in(&path), ["Aa2Aa3", "Ab2Ab3 Ea4Ea3 Aa2Aa3", "Ac2Ac3"]);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.ends_with("[White \"C\"] ; as it came\n1. Ac2-Ac3 *\n"), "{text}");

    // Something else changes the file, so the game cannot take its old place and is added at the end.
    fs::write(&path, THREE_GAMES).unwrap();
    harness.control(Control::Save);
    assert_eq!(games_in(&path), ["Aa2Aa3", "Ab2Ab3", "Ac2Ac3", "Ab2Ab3 Ea4Ea3 Aa2Aa3"]);

    // If the file has become something other than games, the app asks first.
    let zip_header = b"PK\x03\x04\0\0";
    fs::write(&path, zip_header).unwrap();
    harness.control(Control::Save);
    assert!(harness.shows_widget("Destroy and replace"));
    assert!(fs::read(&path).unwrap().starts_with(b"PK"));
}

#[test]
fn adding_to_a_file_and_replacing_it_are_different_questions() {
    /// The buttons that the player presses when saving to a file of three games, and what it then holds.
    struct Case {
        answers: &'static [&'static str],
        games_after: &'static [&'static str],
    }
    let cases = [
        Case { answers: &["Cancel"], games_after: &["Aa2Aa3", "Ab2Ab3", "Ac2Ac3"] },
        Case { answers: &["Replace the file…", "Cancel"], games_after: &["Aa2Aa3", "Ab2Ab3", "Ac2Ac3"] },
        Case { answers: &["Add the game"], games_after: &["Aa2Aa3", "Ab2Ab3", "Ac2Ac3", "Bc2Cc2"] },
        Case { answers: &["Replace the file…", "Replace 3 games"], games_after: &["Bc2Cc2"] },
    ];

    let folder = tempfile::tempdir().unwrap();
    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2"));
    for (index, case) in cases.iter().enumerate() {
        let path = folder.path().join(format!("{index}.pgn"));
        fs::write(&path, THREE_GAMES).unwrap();

        harness.save_as(&path);
        harness.press_each(case.answers);

        assert_eq!(games_in(&path), case.games_after, "{:?}", case.answers);
    }
}

#[test]
fn the_sound_part_of_a_broken_game_is_offered_and_cannot_be_saved_over_it() {
    // The move at line 2, column 4 is illegal.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("broken.pgn");
    fs::write(&path, "1. Aa2Aa3 Ea4Ea3\n2. Aa3Aa5 Ea3Ea2").unwrap();

    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2"));
    harness.send(FileRequest::Open(path));
    let Dialog::Unreadable(reason, _) = harness.get::<Dialog>() else { panic!("no fault is reported") };
    assert!(reason.contains("broken.pgn:2:4"), "{reason}");
    assert_eq!(harness.shown_moves(), "Bc2Cc2");

    // The game has no source file, so "Save" cannot cut the rest from it.
    harness.press("Open it as far as move 1");
    assert_eq!(harness.shown_moves(), "Aa2Aa3 Ea4Ea3");
    assert_eq!(harness.get::<CurrentGame>().source(), None);
}

#[test]
fn a_failed_save_says_so_can_be_tried_again_and_makes_quitting_ask() {
    let home = tempfile::tempdir().unwrap();
    let missing_folder = home.path().join("missing");
    let path = missing_folder.join("game.pgn");
    let mut harness = Harness::at_home(home.path());
    harness.play("Bc2Cc2");

    harness.save_as(&path);
    harness.assert_notice("was not saved");
    assert_eq!(harness.shown_moves(), "Bc2Cc2");
    assert_eq!(harness.get::<CurrentGame>().source(), None);

    harness.control(Control::Quit);
    harness.press("Do not quit");

    fs::create_dir(missing_folder).unwrap();
    harness.press("Try again");
    assert_eq!(games_in(&path), ["Bc2Cc2"]);
    assert!(harness.try_to_quit());
}

/// Returns the moves of each game in a PGN file.
fn games_in(path: &Path) -> Vec<String> {
    let file = GameFile::open(path).unwrap();
    (0..file.game_count()).map(|index| moves_played(&file.game(index).unwrap())).collect()
}

#[test]
fn a_paste_is_a_position_or_a_game_of_the_current_variant_unless_it_names_another() {
    let mut harness = Harness::with(new_game("four-board"));

    // A position is read in the current variant.
    paste(&mut harness, "White: K αa1, Q βb2. Black: K δd3.");
    assert_eq!(variant_id(&harness), "four-board");
    assert_eq!(piece_count(&harness), 3);

    // A position with a fault has no sound part to offer.
    paste(&mut harness, "White: K αa1, Q βz9. Black: K δd3.");
    let Dialog::Unreadable(reason, None) = harness.get::<Dialog>() else {
        panic!("no fault is reported, or a part is offered");
    };
    assert!(reason.contains("z9"), "{reason}");

    // A game can name its variant.
    paste(&mut harness, "[Variant \"three-standard\"]\r\n1. e2–e4");
    assert_eq!(variant_id(&harness), "three-standard");
    assert_eq!(piece_count(&harness), 48);
    assert_eq!(harness.shown_moves(), "e2e4");

    // Bare moves are read in the current variant.
    paste(&mut harness, "1. d2-d3");
    assert_eq!(variant_id(&harness), "three-standard");
    assert_eq!(piece_count(&harness), 48);
    assert_eq!(harness.shown_moves(), "d2d3");

    // The FEN of an ordinary board is chess.
    paste(&mut harness, "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert_eq!(variant_id(&harness), "chess");
    assert_eq!(piece_count(&harness), 3);

    // So are moves of chess that make no sense in the current variant.
    harness.start(new_game("raumschach"));
    paste(&mut harness, "1. e4 e5");
    assert_eq!(variant_id(&harness), "chess");
    assert_eq!(piece_count(&harness), 32);
    assert_eq!(harness.shown_moves(), "Ae2Ae4 Ae7Ae5");
}

/// Gives the app `text` as if it came from the clipboard.
fn paste(harness: &mut Harness, text: &str) {
    harness.send(FileRequest::Paste(text.into()));
}

fn variant_id(harness: &Harness) -> &str {
    harness.game().variant().id()
}

fn piece_count(harness: &Harness) -> usize {
    harness.game().position().pieces().count()
}

#[test]
fn a_variant_of_ones_own_is_read_again_when_saved_and_never_disturbs_a_game() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    let path = home.path().join("variants/mine.ron");

    fs::write(&path, r#"(parent: "raumschach", name: "One")"#).unwrap();
    harness.until("the variant in the gallery", has_loaded_own_variant);
    harness.send(FileRequest::Open(path.clone()));

    // Until a move has been played, the game follows the file.
    fs::write(&path, r#"(parent: "raumschach", name: "Two")"#).unwrap();
    harness.until("the new rules", |harness| variant_name(harness) == "Two");

    // After that, a fault or a change is only reported.
    harness.play("Bc2Cc2");
    fs::write(&path, r#"(parent: "raumschach", nmae: "Three")"#).unwrap();
    harness.until("the misspelt key", |harness| harness.notices().contains("nmae"));

    fs::write(&path, r#"(parent: "raumschach", name: "Four")"#).unwrap();
    harness.until("the news of the change", |harness| {
        let notices = harness.notices();
        notices.contains("Four has changed") && !notices.contains("nmae")
    });
    assert_eq!(variant_name(&harness), "Two");
    assert_eq!(harness.shown_moves(), "Bc2Cc2");
}

/// Returns whether the app has found a variant of the player's own that has no faults.
fn has_loaded_own_variant(harness: &Harness) -> bool {
    let files = &harness.get::<OwnVariants>().files;
    files.iter().any(|(_path, variant)| variant.is_ok())
}

fn variant_name(harness: &Harness) -> &str {
    &harness.game().variant().about.name
}
