//! Tests that the files which version 1 of the stored formats left in a home folder still open.
//!
//! The samples are in `tests/data/home-1`, and the expected values can be read there. That version kept the
//! finished lessons in the settings file, where the present one has a log of progress.

use std::fs;
use std::time::Instant;

use tempfile::TempDir;

use super::harness::Harness;
use crate::app::board::{CameraAngle, View};
use crate::app::game::CurrentGame;
use crate::app::persistence::StoredProgress;
use crate::app::profile::Profile;
use crate::app::settings::{Settings, Theme};
use crate::rules::Player;
use crate::storage::Folders;

const OLD_SETTINGS: &str = include_str!("../../../tests/data/home-1/settings.ron");
const OLD_AUTOSAVE: &str = include_str!("../../../tests/data/home-1/games/autosave.pgn");

/// The keys under `done` in [`OLD_SETTINGS`].
const DONE_IN_VERSION_1: [&str; 2] = ["lesson rook", "mate corner-1a"];

#[test]
fn the_files_of_version_1_open_whole() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("games")).unwrap();
    fs::write(home.path().join("settings.ron"), OLD_SETTINGS).unwrap();
    fs::write(home.path().join("games/1.pgn"), OLD_AUTOSAVE).unwrap();

    let harness = Harness::at_home(home.path());
    assert_eq!(harness.notices(), "");

    // The game was left in a variation, and came from the third game of a file.
    assert_eq!(harness.main_line(), "Bc2Cc2 Dc4Cc4");
    assert_eq!(harness.shown_moves(), "Bc2Cc2 Ea4Ea3");
    assert!(!harness.is_live());
    let source = harness.get::<CurrentGame>().source().unwrap();
    assert_eq!(source.index, 2);
    let clocks = harness.session().clocks().unwrap();
    assert_eq!(clocks.time_left_text(Player::Black, Instant::now()), "4:41");

    let settings = harness.get::<Settings>();
    assert_eq!(settings.chess_set.as_deref(), Some("kogbetliantz"));
    assert_eq!(settings.theme, Theme::Light);
    assert_eq!(settings.glass, 0.5);
    assert!(settings.notation.figurines);
    assert!(settings.aids.hanging);

    assert!(harness.get::<Profile>().legacy_done.contains("lesson rook"));
    assert_eq!(harness.get::<View>().vantage, CameraAngle::Free { yaw: 0.5, pitch: 0.25 });
}

#[test]
fn what_old_settings_have_as_done_goes_into_the_log_of_progress_once() {
    let home = home_with_old_settings();
    let folders = Folders::under(home.path());

    // The first start writes a line for each key, and the second adds none.
    for _ in 0..2 {
        let harness = Harness::at_home(home.path());
        assert_old_progress_counts(&harness);
        drop(harness);

        let log = fs::read_to_string(&folders.progress).unwrap();
        assert_eq!(log.lines().count(), DONE_IN_VERSION_1.len(), "{log}");
    }

    // From then on, the log is enough.
    fs::remove_file(&folders.settings).unwrap();
    let harness = Harness::at_home(home.path());
    assert_old_progress_counts(&harness);
}

#[test]
fn settings_that_are_saved_again_keep_what_they_had_as_done() {
    let home = home_with_old_settings();
    let mut harness = Harness::at_home(home.path());
    harness.get_mut::<Settings>().theme = Theme::Dark;
    harness.frames(2);
    drop(harness);

    // Without the log, as if writing it had failed, the keys can come only from the settings.
    fs::remove_file(Folders::under(home.path()).progress).unwrap();
    let harness = Harness::at_home(home.path());
    assert_eq!(harness.get::<Settings>().theme, Theme::Dark);
    assert_old_progress_counts(&harness);
}

/// Returns a home folder with the settings file of version 1, and no log of progress.
fn home_with_old_settings() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(Folders::under(home.path()).settings, OLD_SETTINGS).unwrap();
    home
}

/// Checks that the app counts as done exactly what the old settings do.
fn assert_old_progress_counts(harness: &Harness) {
    let done: Vec<_> = harness.get::<StoredProgress>().finished_keys.iter().collect();
    assert_eq!(done, DONE_IN_VERSION_1);
}
