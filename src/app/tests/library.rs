//! The library in the window.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use super::{Harness, game, main_line};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::persistence::Browser;
use crate::app::requests::{FileRequest, Save, Subject};
use crate::library::SortOrder;
use crate::notation::GameFile;

impl Harness {
    pub(super) fn open_library(&mut self) {
        self.control(Control::Library);
        self.until("the list", |harness| !harness.get::<Browser>().is_scanning());
    }

    pub(super) fn listed(&self) -> Vec<String> {
        self.get::<Browser>().rows().map(|entry| format!("{}: {}", entry.name(), entry.result)).collect()
    }
}

/// Anna's game is finished, Ben's was left before it began, and Cleo's is in hand.
fn evening(home: &Path) -> Harness {
    let mut harness = Harness::at_home(home);
    for (name, moves) in [("Anna", "Bc2Cc2 1-0"), ("Ben", ""), ("Cleo", "Aa2Aa3")] {
        harness.start(game("raumschach", None, moves));
        harness.name_players(&[name]);
    }
    harness
}

/// Each game file with its bytes and the time of its last change.
fn files(home: &Path) -> Vec<(Vec<u8>, SystemTime)> {
    let paths = fs::read_dir(home.join("games")).unwrap().map(|entry| entry.unwrap().path());
    let games = paths.filter(|path| path.extension().is_some_and(|ending| ending == "pgn"));
    let mut files: Vec<_> =
        games.map(|path| (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap())).collect();
    files.sort();
    files
}

#[test]
fn opening_a_game_and_looking_through_it_changes_no_file_and_the_next_start_resumes_it() {
    let home = tempfile::tempdir().unwrap();
    drop(evening(home.path()));
    let before = files(home.path());
    let mut harness = Harness::at_home(home.path());
    harness.open_library();
    assert_eq!(harness.listed(), ["Cleo – Black: Unfinished", "Anna – Black: Anna wins"]);
    ["Row 2", "Open"].iter().for_each(|name| harness.press(name));
    [Control::First, Control::Forward, Control::Last]
        .into_iter()
        .for_each(|control| harness.control(control));
    drop(harness);
    assert_eq!(Harness::at_home(home.path()).ending(), "Anna wins: the recorded result");
    assert_eq!(files(home.path()), before);
}

#[test]
fn games_are_renamed_and_deleted_and_come_back_whole_in_hand_or_not() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = evening(home.path());
    harness.open_library();
    for (row, title) in [(0, "Adjourned"), (1, "Brilliancy")] {
        let path = harness.get::<Browser>().row(row).unwrap().path.clone().unwrap();
        harness.send(FileRequest::Rename(path, title.into()));
    }
    let (listed, before) = (["Adjourned: Unfinished", "Brilliancy: Anna wins"], files(home.path()).len());
    assert_eq!(harness.listed(), listed);
    (0..2).for_each(|_| harness.press("Delete"));
    harness.open_library();
    assert_eq!((harness.listed().len(), &*harness.moves(), before), (0, "", 2));
    (0..2).for_each(|_| harness.press("Undo the deletion"));
    assert_eq!(harness.listed(), listed);
    ["Row 1", "Open"].iter().for_each(|name| harness.press(name));
    assert_eq!((&*harness.moves(), harness.game().tag("Event")), ("Aa2Aa3", Some("Adjourned")));
}

#[test]
fn what_a_search_finds_is_exported_to_one_file() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = evening(home.path());
    harness.open_library();
    harness.press("Export the list…");
    assert!(matches!(harness.get::<Dialog>(), Dialog::ChooseFile(_)));
    let (path, subject) =
        (home.path().join("evening.pgn"), Subject::Entries(harness.get::<Browser>().exporting.clone()));
    harness.send(FileRequest::SaveAs(Save { path: path.clone(), subject }));
    let file = GameFile::open(&path).unwrap();
    assert_eq!(
        (0..file.len()).map(|index| main_line(&file.game(index).unwrap())).collect::<Vec<_>>(),
        ["Bc2Cc2", "Aa2Aa3"]
    );
    harness.get_mut::<Browser>().set_query("anna".into(), SortOrder::Date);
    assert_eq!(harness.listed(), ["Anna – Black: Anna wins"]);
}

#[test]
fn a_file_of_many_games_in_the_library_folder_is_listed_and_never_cut() {
    let (home, text) =
        (tempfile::tempdir().unwrap(), "[White \"A\"] 1. Aa2Aa3 *\n\n[White \"B\"] 1. Ab2Ab3 *\n");
    let path = home.path().join("games/club.pgn");
    fs::create_dir(home.path().join("games")).unwrap();
    fs::write(&path, text).unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.open_library();
    assert!(harness.listed().len() == 2 && !harness.shows("Delete"));
    harness.press("Open");
    harness.play("Ea4Ea3");
    drop(harness);
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_file_that_was_only_looked_at_leaves_no_copy() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("theirs.pgn");
    fs::write(&path, "1. Aa2Aa3 *").unwrap();
    Harness::at_home(home.path()).send(FileRequest::Open(path));
    let mut harness = Harness::at_home(home.path());
    assert_eq!(harness.moves(), "Aa2Aa3");
    harness.start(game("four-board", None, ""));
    harness.open_library();
    assert_eq!(harness.listed(), [""; 0]);
}
