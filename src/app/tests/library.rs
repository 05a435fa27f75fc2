//! Tests of the library's dialog, which lists the games that have been saved automatically.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use super::harness::{Harness, game_after, new_game, own_variant};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::persistence::Browser;
use crate::app::requests::{FileRequest, Save, SaveSubject};
use crate::fixtures::main_line;
use crate::library::SortOrder;
use crate::notation::GameFile;
use crate::rules::{Game, Position};

/// Starts the app on `home`, and begins three games. Anna's is finished, Ben's is left before its first
/// move, and Cleo's is the current one.
fn after_three_games(home: &Path) -> Harness {
    let mut harness = Harness::at_home(home);

    harness.start(game_after("raumschach", "Bc2Cc2 1-0"));
    harness.name_players(&["Anna"]);

    harness.start(new_game("raumschach"));
    harness.name_players(&["Ben"]);

    harness.start(game_after("raumschach", "Aa2Aa3"));
    harness.name_players(&["Cleo"]);

    harness
}

#[test]
fn the_list_calls_the_sides_as_their_variant_does_even_if_that_is_the_players_own() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.start(game_after("dragon", "Bc2Bc3 0-1"));
    harness.open_library();
    assert_eq!(harness.listed_games(), ["Gold – Scarlet: Scarlet wins"]);
    harness.press("Close");

    let variant = own_variant(r#"(parent: "dragon", black: (name: "Crimson"))"#);
    harness.start(Game::new(Position::start(&variant)));
    harness.click_cells("Cc2 Cd3");
    harness.open_library();

    let players = |harness: &Harness| harness.get::<Browser>().shown_entry(0).unwrap().players;
    harness.until("the game's preview", |harness| {
        let browser = harness.get::<Browser>();
        browser.row(0).is_some_and(|entry| browser.preview(entry).is_some())
    });
    assert_eq!(players(&harness), "Gold – Crimson");
}

#[test]
fn opening_a_game_and_looking_through_it_changes_no_file_and_the_next_start_resumes_it() {
    let home = tempfile::tempdir().unwrap();
    let harness = after_three_games(home.path());
    drop(harness);
    let files_before = snapshot_game_files(home.path());

    let mut harness = Harness::at_home(home.path());
    harness.open_library();
    assert_eq!(harness.listed_games(), ["Cleo – Black: Unfinished", "Anna – Black: Anna wins"]);

    harness.press_each(&["Row 2", "Open"]);
    harness.control(Control::First);
    harness.control(Control::Forward);
    harness.control(Control::Last);
    drop(harness);

    let next_start = Harness::at_home(home.path());
    assert_eq!(next_start.ending(), "Anna wins: the recorded result");
    drop(next_start);
    assert_eq!(snapshot_game_files(home.path()), files_before);
}

#[test]
fn games_are_renamed_and_deleted_and_come_back_whole_whether_current_or_not() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = after_three_games(home.path());
    harness.open_library();

    // The first row is the current game.
    rename_row(&mut harness, 0, "Adjourned");
    rename_row(&mut harness, 1, "Brilliancy");
    let renamed_games = ["Adjourned: Unfinished", "Brilliancy: Anna wins"];
    assert_eq!(snapshot_game_files(home.path()).len(), 2);
    assert_eq!(harness.listed_games(), renamed_games);

    harness.press("Delete");
    harness.press("Delete");
    harness.open_library();
    assert_eq!(harness.listed_games().len(), 0);
    assert_eq!(harness.shown_moves(), "");

    harness.press("Undo the deletion");
    harness.press("Undo the deletion");
    assert_eq!(harness.listed_games(), renamed_games);

    harness.press_each(&["Row 1", "Open"]);
    assert_eq!(harness.shown_moves(), "Aa2Aa3");
    assert_eq!(harness.game().tag("Event"), Some("Adjourned"));
}

/// Gives a new title to the game in a row of the list. Rows are counted from 0.
fn rename_row(harness: &mut Harness, row: usize, title: &str) {
    let entry = harness.get::<Browser>().row(row).unwrap();
    let path = entry.path.clone().unwrap();
    harness.send(FileRequest::Rename(path, title.into()));
}

#[test]
fn what_a_search_finds_is_exported_to_one_file() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = after_three_games(home.path());
    harness.open_library();

    harness.press("Export the list…");
    assert!(matches!(harness.get::<Dialog>(), Dialog::ChooseFile(_)));

    // This is what the file chooser sends once a path has been chosen.
    let path = home.path().join("evening.pgn");
    let subject = SaveSubject::Entries(harness.get::<Browser>().games_to_export.clone());
    harness.send(FileRequest::SaveAs(Save { path: path.clone(), subject }));

    let file = GameFile::open(&path).unwrap();
    let exported: Vec<_> =
        (0..file.game_count()).map(|index| main_line(&file.game(index).unwrap())).collect();
    assert_eq!(exported, ["Bc2Cc2", "Aa2Aa3"]);

    harness.get_mut::<Browser>().set_query("anna".into(), SortOrder::Date);
    assert_eq!(harness.listed_games(), ["Anna – Black: Anna wins"]);
}

#[test]
fn a_file_of_many_games_in_the_library_folder_is_listed_and_never_cut() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("games/club.pgn");
    let two_games = "[White \"A\"] 1. Aa2Aa3 *\n\n[White \"B\"] 1. Ab2Ab3 *\n";
    fs::create_dir(home.path().join("games")).unwrap();
    fs::write(&path, two_games).unwrap();

    let mut harness = Harness::at_home(home.path());
    harness.open_library();
    assert_eq!(harness.listed_games().len(), 2);
    assert!(!harness.shows_widget("Delete"));

    // Playing on in one of its games does not autosave over the file.
    harness.press("Open");
    harness.play("Ea4Ea3");
    drop(harness);
    assert_eq!(fs::read_to_string(path).unwrap(), two_games);
}

#[test]
fn a_file_that_was_only_looked_at_leaves_no_copy() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("theirs.pgn");
    fs::write(&path, "1. Aa2Aa3 *").unwrap();

    let mut harness = Harness::at_home(home.path());
    harness.send(FileRequest::Open(path));
    drop(harness);

    // The game is resumed, but the library forgets it as soon as another one begins.
    let mut harness = Harness::at_home(home.path());
    assert_eq!(harness.shown_moves(), "Aa2Aa3");
    harness.start(new_game("four-board"));
    harness.open_library();
    assert_eq!(harness.listed_games(), Vec::<String>::new());
}

/// What a file holds, and when it was last written.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct FileSnapshot {
    contents: Vec<u8>,
    modified: SystemTime,
}

/// Returns a snapshot of each game file in the library, in an order that does not depend on the file system.
fn snapshot_game_files(home: &Path) -> Vec<FileSnapshot> {
    let mut snapshots = Vec::new();
    for entry in fs::read_dir(home.join("games")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "pgn") {
            let contents = fs::read(&path).unwrap();
            let modified = path.metadata().unwrap().modified().unwrap();
            snapshots.push(FileSnapshot { contents, modified });
        }
    }
    snapshots.sort();
    snapshots
}
