//! Nobody loses a game.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use super::{Harness, SeededRng, again, game, moves_played};
use crate::app::board::{CameraAngle, View};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::notices::Notices;
use crate::app::persistence::{Storage, StoredProgress, open_storage};
use crate::app::profile::Profile;
use crate::app::requests::FileRequest;
use crate::app::settings::{Settings, Theme};
use crate::rules::Player;
use crate::session::TimeControl;
use crate::storage::Folders;

fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect()
}

/// The main line of each, in alphabetical order.
fn saved_games(home: &Path) -> Vec<String> {
    let read =
        |path: PathBuf| moves_played(&crate::notation::GameFile::open(&path).unwrap().game(0).unwrap());
    let mut saved: Vec<_> = files_in(&home.join("games"), ".pgn").into_iter().map(read).collect();
    saved.sort();
    saved
}

#[test]
fn the_next_start_is_where_the_last_one_left_off() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.send(GameCommand::SetClocks(Some(TimeControl {
        base: Duration::from_secs(600),
        increment: Duration::from_secs(5),
    })));
    harness.play("Bc2Cc2 Dc4Cc4");
    harness.control(Control::Back);
    harness.play("Ea4Ea3 Aa2Aa3");
    harness.control(Control::Back);
    harness.control(Control::FromTop);
    harness.get_mut::<Settings>().chess_set = Some("maack".into());
    harness.frames(2);
    drop(harness);

    let harness = Harness::at_home(home.path());
    assert_eq!((&*harness.moves(), &*harness.notices()), ("Bc2Cc2 Ea4Ea3", ""));
    assert_eq!((harness.game().line().len(), &*harness.main_line()), (3, "Bc2Cc2 Dc4Cc4"));
    assert_eq!(
        (harness.get::<Settings>().chess_set.as_deref(), harness.get::<View>().vantage),
        (Some("maack"), CameraAngle::Top)
    );
    let clocks = harness.session().clocks().unwrap();
    assert_eq!((clocks.running(), clocks.control.increment.as_secs()), (None, 5));
    assert_ne!(clocks.left(Player::Black, std::time::Instant::now()), Duration::from_secs(600));
    assert!(harness.game().tags.iter().all(|(name, _)| !name.starts_with("Autosave")));
}

#[test]
fn two_windows_keep_their_own_games() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Harness::at_home(home.path());
    first.play("Bc2Cc2");
    first.until("its autosave", |_| files_in(&home.path().join("games"), ".pgn").len() == 1);
    let mut second = Harness::at_home(home.path());
    second.play("Aa2Aa3");
    first.play("Dc4Cc4");
    drop((first, second));

    assert_eq!(saved_games(home.path()), ["Aa2Aa3", "Bc2Cc2 Dc4Cc4"]);
}

#[test]
fn a_second_window_that_stays_blank_is_not_the_one_resumed() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Harness::at_home(home.path());
    first.play("Bc2Cc2");
    first.get::<Storage>().writer.handle().flush();
    let mut second = Harness::at_home(home.path());
    assert!(second.notices().contains("another window") && first.quits());
    drop(first);
    assert!(second.quits());
    drop(second);
    assert_eq!(Harness::at_home(home.path()).moves(), "Bc2Cc2");
}

#[test]
fn damaged_files_are_set_aside_and_newer_ones_are_left_alone() {
    let newer = ("(version: 99, wings: 2)", "[RaumschachFormat \"99\"]\n1. Aa2Aa3 *");
    for ((settings, autosave), ending, news) in
        [(("(version: 1, settings: (look", "1. Aa2Aa5"), ".damaged-1", "kept as"), (newer, "", "newer")]
    {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("games")).unwrap();
        let files = [("settings.ron", settings), ("games/old.pgn", autosave)];
        files.iter().for_each(|(name, text)| fs::write(home.path().join(name), text).unwrap());
        let mut harness = Harness::at_home(home.path());
        assert_eq!(harness.notices().matches(news).count(), 2, "{}", harness.notices());
        harness.play("Bc2Cc2");
        drop(harness);
        for (name, text) in files {
            assert_eq!(fs::read_to_string(home.path().join(format!("{name}{ending}"))).unwrap(), text);
        }
    }
}

#[test]
fn a_failed_autosave_is_told_is_tried_again_and_makes_quitting_ask() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("games"), "in the way").unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.play("Bc2Cc2");
    harness.until("the message", |harness| harness.notices().contains("Nothing can be saved"));
    harness.play("Dc4Cc4");
    harness.start(game("chess", None, "b3"));
    assert!(!harness.quits());
    harness.press("Do not quit");
    fs::remove_file(home.path().join("games")).unwrap();
    harness.until("the good news", |harness| harness.notices() == "Everything is saved again.");
    assert_eq!(saved_games(home.path()), ["Ab2Ab3", "Bc2Cc2 Dc4Cc4"]);
    assert!(harness.quits());
}

#[test]
fn a_game_with_as_many_tags_as_are_allowed_resumes() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("tags.pgn");
    fs::write(&path, (0..1000).map(|number| format!("[T{number} \"x\"]\n")).collect::<String>() + "*")
        .unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.send(FileRequest::Open(path));
    // A game with other programs' tags and no move is ordinary chess.
    harness.play("e4");
    drop(harness);
    let harness = Harness::at_home(home.path());
    assert_eq!(
        (&*harness.moves(), &*harness.notices(), harness.game().tag("T999")),
        ("Ae2Ae4", "", Some("x"))
    );
}

#[test]
fn the_files_of_version_1_open_whole() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("games")).unwrap();
    fs::write(home.path().join("settings.ron"), include_str!("../../../tests/data/home-1/settings.ron"))
        .unwrap();
    fs::write(home.path().join("games/1.pgn"), include_str!("../../../tests/data/home-1/games/autosave.pgn"))
        .unwrap();
    let harness = Harness::at_home(home.path());
    let (settings, profile, current) =
        (harness.get::<Settings>(), harness.get::<Profile>(), harness.get::<CurrentGame>());
    assert_eq!((&*harness.notices(), &*harness.moves()), ("", "Bc2Cc2 Ea4Ea3"));
    assert_eq!((&*harness.main_line(), current.is_live()), ("Bc2Cc2 Dc4Cc4", false));
    assert_eq!(
        (settings.chess_set.as_deref(), settings.theme, settings.glass),
        (Some("kogbetliantz"), Theme::Light, 0.5)
    );
    assert!(
        settings.notation.figurines && settings.aids.hanging && profile.legacy_done.contains("lesson rook")
    );
    assert_eq!(harness.get::<View>().vantage, CameraAngle::Free { yaw: 0.5, pitch: 0.25 });
    assert_eq!(current.source().map(|source| source.index), Some(2));
    assert_eq!(current.session.clocks().unwrap().face(Player::Black, std::time::Instant::now()), "4:41");
}

/// The keys under `done` in `tests/data/home-1/settings.ron`.
const DONE_IN_VERSION_1: [&str; 2] = ["lesson rook", "mate corner-1a"];

/// Returns a home folder with the settings file of version 1, and no log of progress.
fn home_with_old_settings() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    let settings = include_str!("../../../tests/data/home-1/settings.ron");
    fs::write(Folders::under(home.path()).settings, settings).unwrap();
    home
}

fn assert_old_progress_counts(harness: &Harness) {
    let done: Vec<_> = harness.get::<StoredProgress>().done.iter().collect();
    assert_eq!(done, DONE_IN_VERSION_1);
}

#[test]
fn what_old_settings_have_as_done_goes_into_the_log_of_progress_once() {
    let home = home_with_old_settings();
    let folders = Folders::under(home.path());

    for _ in 0..2 {
        assert_old_progress_counts(&Harness::at_home(home.path()));
        let log = fs::read_to_string(&folders.progress).unwrap();
        assert_eq!(log.lines().count(), DONE_IN_VERSION_1.len(), "{log}");
    }

    // From then on, the log is enough.
    fs::remove_file(&folders.settings).unwrap();
    assert_old_progress_counts(&Harness::at_home(home.path()));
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

#[test]
fn a_kill_at_any_moment_of_an_autosave_loses_no_game() {
    const HOME: &str = "RAUMSCHACH_TEST_VICTIM";
    const MARK: &str = "saving now";
    let mut whole = game("raumschach", None, "");
    SeededRng::new(3).wander(&mut whole, 300);
    let script = moves_played(&whole);
    if let Some(home) = std::env::var_os(HOME) {
        let mut harness = Harness::at_home(Path::new(&home));
        println!("{MARK}");
        // One move more each time, and then comments without end, so that there is always a save under way.
        script[harness.moves().len()..].split_whitespace().take(1).for_each(|mv| harness.play(mv));
        for count in 0..20_000 {
            harness.send(GameCommand::Comment(
                crate::rules::Game::ROOT,
                format!("{count} {}", "long ".repeat(9_000)),
            ));
        }
        return;
    }
    let (home, mut rng, mut before) = (tempfile::tempdir().unwrap(), SeededRng::new(4), String::new());
    Harness::at_home(home.path()).play(&script[..6]);
    for _ in 0..100 {
        let mut victim =
            again("a_kill_at_any_moment", HOME, home.path()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(MARK)));
        std::thread::sleep(Duration::from_millis(rng.below(80) as u64));
        victim.kill().unwrap();
        victim.wait().unwrap();
        let mut notices = Notices::default();
        let (mut storage, _, profile) = open_storage(Folders::under(home.path()), &mut notices);
        let current = storage.resume(&profile, &mut notices);
        let moves = moves_played(current.expect("the game comes back").game());
        assert!(notices.0.is_empty() && script.starts_with(&moves) && moves.starts_with(&before), "{moves}");
        before = moves;
    }
    assert!(before.split(' ').count() > 1, "no victim lived to save");
}

#[test]
fn a_pasted_game_cannot_choose_its_own_file() {
    let home = tempfile::tempdir().unwrap();
    let tag = r#"[AutosaveSource "(path:\"other.txt\",index:0,fingerprint:0)"]"#;
    Harness::at_home(home.path()).send(FileRequest::Paste(format!("{tag}\n{tag}\n1. Aa2Aa3 *")));
    let harness = Harness::at_home(home.path());
    assert_eq!((&*harness.moves(), harness.get::<CurrentGame>().source()), ("Aa2Aa3", None));
}

#[test]
fn old_locks_and_drafts_are_cleared_away_unless_a_window_holds_them() {
    let home = tempfile::tempdir().unwrap();
    let games = home.path().join("games");
    std::fs::create_dir(&games).unwrap();
    let names = [
        "closed.lock",
        ".raumschach-crashed.draft",
        "open.lock",
        "notes.txt",
        "notes.draft",
        ".raumschach-young.draft",
    ];
    let files = names.map(|name| std::fs::File::create(games.join(name)).unwrap());
    files[..5].iter().for_each(|file| file.set_modified(std::time::UNIX_EPOCH).unwrap());
    files[2].lock().unwrap();
    drop(Harness::at_home(home.path()));
    assert_eq!(names.map(|name| games.join(name).exists()), [false, false, true, true, true, true]);
}
