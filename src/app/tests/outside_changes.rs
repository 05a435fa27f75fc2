//! Tests of files that another window or program changes, or that came from elsewhere.

use std::fs;
use std::path::{Path, PathBuf};

use super::harness::{Harness, game_after, new_game};
use crate::app::controls::Control;
use crate::app::persistence::Storage;
use crate::app::profile::Profile;
use crate::app::requests::FileRequest;
use crate::app::settings::{Settings, Theme};

#[test]
fn two_windows_keep_each_others_changes_to_the_settings() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Harness::at_home(home.path());
    first.play("Bc2Cc2");
    first.flush_to_disk();
    let mut second = Harness::at_home(home.path());

    first.get_mut::<Settings>().theme = Theme::Light;
    first.get_mut::<Settings>().aids.net = true;
    first.get_mut::<Profile>().remember_file(Path::new("first.pgn"));
    first.flush_to_disk();

    second.get_mut::<Settings>().aids.hanging = true;
    second.get_mut::<Profile>().remember_file(Path::new("second.pgn"));
    second.flush_to_disk();

    // The first window goes on working, and must not undo what the second has written.
    first.control(Control::Back);
    first.flush_to_disk();

    let has_all_changes = |harness: &Harness| {
        let settings = harness.get::<Settings>();
        settings.theme == Theme::Light && settings.aids.net && settings.aids.hanging
    };
    first.until("the second window's change", has_all_changes);
    second.until("the first window's changes", has_all_changes);

    assert!(first.try_to_quit());
    assert!(second.try_to_quit());
    drop(first);
    drop(second);

    let next_start = Harness::at_home(home.path());
    assert!(has_all_changes(&next_start));
    assert_eq!(next_start.get::<Profile>().recent_files, ["second.pgn", "first.pgn"].map(PathBuf::from));
}

#[test]
fn settings_that_an_editor_damages_while_the_window_is_open_are_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.flush_to_disk();

    let misspelt_theme = "(version: 1, settings: (theme: Lihgt))";
    fs::write(home.path().join("settings.ron"), misspelt_theme).unwrap();

    // Any change makes the app write its settings again.
    harness.get_mut::<Settings>().sound = false;
    harness.flush_to_disk();

    harness.assert_notice("damaged at line 1");
    let kept_copy = home.path().join("settings.ron.damaged-1");
    assert_eq!(fs::read_to_string(kept_copy).unwrap(), misspelt_theme);
}

#[test]
fn an_outside_edit_of_the_open_games_file_is_kept_beside_it() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.play("Bc2Cc2");
    harness.flush_to_disk();

    let path = file_of_current_game(&harness);
    let edited = fs::read_to_string(&path).unwrap().replace("Bc2Cc2", "Bc2Cc2 {From my editor.}");
    fs::write(&path, &edited).unwrap();

    harness.play("Dc4Cc4 Aa2Aa3");
    harness.flush_to_disk();
    harness.assert_notice("Both versions are in the library");
    assert!(fs::read_to_string(&path).unwrap().contains("Dc4Cc4"));

    let mut other_paths = harness.get::<Storage>().library.paths();
    other_paths.retain(|other| *other != path);
    let other_texts: Vec<_> = other_paths.iter().map(|other| fs::read_to_string(other).unwrap()).collect();
    assert_eq!(other_texts, [edited]);
}

#[test]
fn a_library_file_with_a_stray_byte_keeps_its_names_and_its_original() {
    // The file is UTF-8, except that the "é" of "café" is the single byte that Windows-1252 has for it.
    let utf8_part = "[White \"Müller\"]\n[Variant \"chess\"]\n\n1. e4 {γ} e5 {caf";
    let original = [utf8_part.as_bytes(), b"\xe9} *\n"].concat();
    let home = tempfile::tempdir().unwrap();
    let path = put_in_library(home.path(), "mine.pgn", &original);

    let mut harness = Harness::at_home(home.path());
    harness.assert_notice("read as windows-1252");
    harness.play("Nf3");
    harness.flush_to_disk();

    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("Müller"), "{text}");
    assert!(text.contains("{café}"), "{text}");
    assert!(text.contains("Nf3"), "{text}");
    assert_eq!(fs::read(path.with_added_extension("old-1")).unwrap(), original);
}

#[test]
fn a_players_own_file_stays_in_the_library_though_it_has_no_moves() {
    let home = tempfile::tempdir().unwrap();
    let only_tags = b"[White \"Anna\"]\n[Black \"Ben\"]\n[Variant \"raumschach\"]\n\n*\n";
    let path = put_in_library(home.path(), "round-1.pgn", only_tags);

    let mut harness = Harness::at_home(home.path());
    assert_eq!(file_of_current_game(&harness), path);

    harness.start(game_after("chess", "e4"));
    harness.flush_to_disk();
    assert_eq!(fs::read(&path).unwrap(), only_tags);
}

#[test]
fn saving_text_that_a_files_encoding_lacks_asks_before_converting_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pgn");
    let in_windows_1252 = b"[White \"J\xfcrgen M\xfcller\"]\n\n1. Aa2Aa3 *\n";
    fs::write(&path, in_windows_1252).unwrap();

    // That encoding has no Cyrillic letters.
    let mut harness = Harness::with(new_game("raumschach"));
    harness.send(FileRequest::Open(path.clone()));
    harness.name_players(&["Jürgen Müller", "Ерванд"]);

    harness.control(Control::Save);
    harness.press("Cancel");
    assert_eq!(fs::read(&path).unwrap(), in_windows_1252);

    harness.control(Control::Save);
    harness.press("Convert and save");
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.contains("[White \"Jürgen Müller\"]\n[Black \"Ерванд\"]"), "{text}");
    assert_eq!(text.matches("[White ").count(), 1);
}

/// Writes a file into the library's folder, as the player might with a file manager, and returns its path.
fn put_in_library(home: &Path, file_name: &str, contents: &[u8]) -> PathBuf {
    let library = home.join("games");
    fs::create_dir_all(&library).unwrap();

    let path = library.join(file_name);
    fs::write(&path, contents).unwrap();
    path
}

/// Returns the file in the library to which the current game is autosaved.
fn file_of_current_game(harness: &Harness) -> PathBuf {
    harness.get::<Storage>().current_game_path().unwrap().into()
}
