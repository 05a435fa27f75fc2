//! Files that another window or program changes, or that came from elsewhere.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Harness, game};
use crate::app::controls::Control;
use crate::app::persistence::Storage;
use crate::app::profile::Profile;
use crate::app::requests::FileRequest;
use crate::app::settings::{Settings, Theme};

impl Harness {
    /// Waits until all that the window has queued is on the disk.
    pub(super) fn flush(&mut self) {
        self.frames(2);
        self.get::<Storage>().writer.handle().flush();
        self.frames(1);
    }

    fn library_file(&self) -> PathBuf {
        self.get::<Storage>().path_in_hand().unwrap().into()
    }
}

fn put_in_library(home: &Path, name: &str, bytes: &[u8]) -> PathBuf {
    fs::create_dir_all(home.join("games")).unwrap();
    let path = home.join("games").join(name);
    fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn two_windows_keep_each_others_changes_to_the_settings() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Harness::at_home(home.path());
    first.play("Bc2Cc2");
    first.flush();
    let mut second = Harness::at_home(home.path());

    first.get_mut::<Settings>().theme = Theme::Light;
    first.get_mut::<Settings>().aids.net = true;
    first.get_mut::<Profile>().remember_file(Path::new("first.pgn"));
    first.flush();
    second.get_mut::<Settings>().aids.hanging = true;
    second.get_mut::<Profile>().remember_file(Path::new("second.pgn"));
    second.flush();
    first.control(Control::Back);
    first.flush();

    let has_all_changes = |harness: &Harness| {
        let settings = harness.get::<Settings>();
        settings.theme == Theme::Light && settings.aids.net && settings.aids.hanging
    };
    first.until("the second window's change", has_all_changes);
    second.until("the first window's changes", has_all_changes);
    assert!(first.quits() && second.quits());
    drop((first, second));
    let next = Harness::at_home(home.path());
    assert!(has_all_changes(&next));
    assert_eq!(next.get::<Profile>().recent_files, ["second.pgn", "first.pgn"].map(PathBuf::from));
}

#[test]
fn settings_that_an_editor_damages_while_the_window_is_open_are_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.flush();
    let damaged = "(version: 1, settings: (theme: Lihgt))";
    fs::write(home.path().join("settings.ron"), damaged).unwrap();
    harness.get_mut::<Settings>().sound = false;
    harness.flush();
    assert!(harness.notices().contains("damaged at line 1"), "{}", harness.notices());
    assert_eq!(fs::read_to_string(home.path().join("settings.ron.damaged-1")).unwrap(), damaged);
}

#[test]
fn an_outside_edit_of_the_open_games_file_is_kept_beside_it() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.play("Bc2Cc2");
    harness.flush();
    let path = harness.library_file();
    let edited = fs::read_to_string(&path).unwrap().replace("Bc2Cc2", "Bc2Cc2 {From my editor.}");
    fs::write(&path, &edited).unwrap();

    harness.play("Dc4Cc4 Aa2Aa3");
    harness.flush();
    assert!(harness.notices().contains("Both versions are in the library"), "{}", harness.notices());
    assert!(fs::read_to_string(&path).unwrap().contains("Dc4Cc4"));
    let paths = harness.get::<Storage>().library.paths();
    let others: Vec<_> = paths
        .iter()
        .filter(|other| **other != path)
        .map(|other| fs::read_to_string(other).unwrap())
        .collect();
    assert_eq!(others, [edited]);
}

#[test]
fn a_library_file_with_a_stray_byte_keeps_its_names_and_its_original() {
    let home = tempfile::tempdir().unwrap();
    let original =
        ["[White \"Müller\"]\n[Variant \"chess\"]\n\n1. e4 {γ} e5 {caf".as_bytes(), b"\xe9} *\n"].concat();
    let path = put_in_library(home.path(), "mine.pgn", &original);
    let mut harness = Harness::at_home(home.path());
    assert!(harness.notices().contains("read as windows-1252"), "{}", harness.notices());
    harness.play("Nf3");
    harness.flush();
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("Müller") && text.contains("{café}") && text.contains("Nf3"), "{text}");
    assert_eq!(fs::read(path.with_added_extension("old-1")).unwrap(), original);
}

#[test]
fn a_players_own_file_stays_in_the_library_though_it_has_no_moves() {
    let home = tempfile::tempdir().unwrap();
    let pairing = b"[White \"Anna\"]\n[Black \"Ben\"]\n[Variant \"raumschach\"]\n\n*\n";
    let path = put_in_library(home.path(), "round-1.pgn", pairing);
    let mut harness = Harness::at_home(home.path());
    assert_eq!(harness.library_file(), path);
    harness.start(game("chess", None, "e4"));
    harness.flush();
    assert_eq!(fs::read(&path).unwrap(), pairing);
}

#[test]
fn saving_text_that_a_files_encoding_lacks_asks_before_converting_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pgn");
    let old = b"[White \"J\xfcrgen M\xfcller\"]\n\n1. Aa2Aa3 *\n";
    fs::write(&path, old).unwrap();
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.send(FileRequest::Open(path.clone()));
    harness.name_players(&["Jürgen Müller", "Ерванд"]);
    harness.control(Control::Save);
    harness.press("Cancel");
    assert_eq!(fs::read(&path).unwrap(), old);

    harness.control(Control::Save);
    harness.press("Convert and save");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("[White \"Jürgen Müller\"]\n[Black \"Ерванд\"]"), "{text}");
    assert_eq!(text.matches("[White ").count(), 1);
}
