//! Tests that nobody loses a game: to a restart, a second window, a damaged file, a failed write or a kill.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::harness::{Harness, game_after, new_game};
use crate::app::board::{CameraAngle, View};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::notices::Notices;
use crate::app::persistence::{Storage, open_storage};
use crate::app::requests::FileRequest;
use crate::app::settings::Settings;
use crate::fixtures::{SeededRng, moves_played};
use crate::notation::GameFile;
use crate::rules::{Game, Player};
use crate::session::TimeControl;
use crate::storage::Folders;

#[test]
fn the_next_start_is_where_the_last_one_left_off() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    let time_control = TimeControl { base: Duration::from_secs(600), increment: Duration::from_secs(5) };
    harness.send(GameCommand::SetClocks(Some(time_control)));
    harness.play("Bc2Cc2 Dc4Cc4");

    // The app is closed in the middle of a variation, with a view and a set of the player's choice.
    harness.control(Control::Back);
    harness.play("Ea4Ea3 Aa2Aa3");
    harness.control(Control::Back);
    harness.control(Control::FromTop);
    harness.get_mut::<Settings>().chess_set = Some("maack".into());
    harness.frames(2);
    drop(harness);

    let harness = Harness::at_home(home.path());
    assert_eq!(harness.notices(), "");
    assert_eq!(harness.main_line(), "Bc2Cc2 Dc4Cc4");
    assert_eq!(harness.shown_moves(), "Bc2Cc2 Ea4Ea3");
    assert_eq!(harness.game().current_line().len(), 3, "the variation goes on beyond the shown position");
    assert_eq!(harness.get::<Settings>().chess_set.as_deref(), Some("maack"));
    assert_eq!(harness.get::<View>().vantage, CameraAngle::Top);

    // The clocks are stopped, and have not been reset.
    let clocks = harness.session().clocks().unwrap();
    assert_eq!(clocks.running_player(), None);
    assert_eq!(clocks.control.increment.as_secs(), 5);
    assert_ne!(clocks.time_left(Player::Black, Instant::now()), time_control.base);

    // The tags that the autosave adds to its file do not stay in the game.
    assert!(harness.game().tags.iter().all(|(name, _)| !name.starts_with("Autosave")));
}

#[test]
fn two_windows_keep_their_own_games() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Harness::at_home(home.path());
    first.play("Bc2Cc2");
    first.until("the first autosave", |_| game_files(home.path()).len() == 1);

    let mut second = Harness::at_home(home.path());
    second.play("Aa2Aa3");
    first.play("Dc4Cc4");
    drop(first);
    drop(second);

    assert_eq!(saved_games(home.path()), ["Aa2Aa3", "Bc2Cc2 Dc4Cc4"]);
}

#[test]
fn a_second_window_that_stays_blank_is_not_the_one_resumed() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Harness::at_home(home.path());
    first.play("Bc2Cc2");
    first.get::<Storage>().writer.handle().flush();

    let mut second = Harness::at_home(home.path());
    second.assert_notice("another window");

    // The blank window is the last to close.
    assert!(first.try_to_quit());
    drop(first);
    assert!(second.try_to_quit());
    drop(second);

    let next_start = Harness::at_home(home.path());
    assert_eq!(next_start.shown_moves(), "Bc2Cc2");
}

#[test]
fn damaged_files_are_set_aside_and_newer_ones_are_left_alone() {
    let damaged = UnreadableFiles {
        settings: "(version: 1, settings: (look",
        autosave: "1. Aa2Aa5",
        words_in_notice: "kept as",
        suffix_when_kept: ".damaged-1",
    };
    assert_reported_and_kept(damaged);

    let from_a_newer_version = UnreadableFiles {
        settings: "(version: 99, wings: 2)",
        autosave: "[RaumschachFormat \"99\"]\n1. Aa2Aa3 *",
        words_in_notice: "newer",
        suffix_when_kept: "",
    };
    assert_reported_and_kept(from_a_newer_version);
}

/// A settings file and an autosave that the app cannot read, and what it should do about them.
struct UnreadableFiles {
    settings: &'static str,
    autosave: &'static str,
    /// What the notice about each of the two files says.
    words_in_notice: &'static str,
    /// What is added to the name of each file. It is empty if the file keeps its name.
    suffix_when_kept: &'static str,
}

/// Starts the app on the files and plays a move. Checks that both files are reported, and neither is lost.
fn assert_reported_and_kept(unreadable: UnreadableFiles) {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("games")).unwrap();
    let files = [("settings.ron", unreadable.settings), ("games/old.pgn", unreadable.autosave)];
    for (name, text) in files {
        fs::write(home.path().join(name), text).unwrap();
    }

    let mut harness = Harness::at_home(home.path());
    let notices = harness.notices();
    assert_eq!(notices.matches(unreadable.words_in_notice).count(), 2, "{notices}");
    harness.play("Bc2Cc2");
    drop(harness);

    for (name, text) in files {
        let kept_file = home.path().join(format!("{name}{}", unreadable.suffix_when_kept));
        assert_eq!(fs::read_to_string(kept_file).unwrap(), text);
    }
}

#[test]
fn a_failed_autosave_is_told_is_tried_again_and_makes_quitting_ask() {
    // A file stands where the library's folder should be.
    let home = tempfile::tempdir().unwrap();
    let obstacle = home.path().join("games");
    fs::write(&obstacle, "in the way").unwrap();

    let mut harness = Harness::at_home(home.path());
    harness.play("Bc2Cc2");
    harness.until("the warning", |harness| harness.notices().contains("Nothing can be saved"));

    harness.play("Dc4Cc4");
    harness.start(game_after("chess", "b3"));
    assert!(!harness.try_to_quit());
    harness.press("Do not quit");

    // Once the obstacle is gone, both games are saved.
    fs::remove_file(&obstacle).unwrap();
    harness.until("the good news", |harness| harness.notices() == "Everything is saved again.");
    assert_eq!(saved_games(home.path()), ["Ab2Ab3", "Bc2Cc2 Dc4Cc4"]);
    assert!(harness.try_to_quit());
}

#[test]
fn a_game_with_as_many_tags_as_are_allowed_resumes() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("tags.pgn");
    let tags: String = (0..1000).map(|number| format!("[T{number} \"x\"]\n")).collect();
    fs::write(&path, format!("{tags}*")).unwrap();

    // A game with other programs' tags and no move is ordinary chess.
    let mut harness = Harness::at_home(home.path());
    harness.send(FileRequest::Open(path));
    harness.play("e4");
    drop(harness);

    let harness = Harness::at_home(home.path());
    assert_eq!(harness.shown_moves(), "Ae2Ae4");
    assert_eq!(harness.notices(), "");
    assert_eq!(harness.game().tag("T999"), Some("x"));
}

#[test]
fn a_pasted_game_cannot_choose_its_own_file() {
    // With this tag, an autosave remembers the file to which "Save" writes the game.
    let source_tag = r#"[AutosaveSource "(path:\"other.txt\",index:0,fingerprint:0)"]"#;
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.send(FileRequest::Paste(format!("{source_tag}\n{source_tag}\n1. Aa2Aa3 *")));
    drop(harness);

    let harness = Harness::at_home(home.path());
    assert_eq!(harness.shown_moves(), "Aa2Aa3");
    assert_eq!(harness.get::<CurrentGame>().source(), None);
}

#[test]
fn old_locks_and_drafts_are_cleared_away_unless_a_window_holds_them() {
    let home = tempfile::tempdir().unwrap();
    let library = home.path().join("games");
    fs::create_dir(&library).unwrap();

    // These are left over from windows that have closed or crashed. A draft is a half-written file.
    create_old_file(&library.join("closed.lock"));
    create_old_file(&library.join(".raumschach-crashed.draft"));

    // These may be in use by another window.
    let lock_of_open_window = create_old_file(&library.join("open.lock"));
    lock_of_open_window.lock().unwrap();
    File::create(library.join(".raumschach-young.draft")).unwrap();

    // These are the player's own.
    create_old_file(&library.join("notes.txt"));
    create_old_file(&library.join("notes.draft"));

    let harness = Harness::at_home(home.path());
    drop(harness);

    for name in ["closed.lock", ".raumschach-crashed.draft"] {
        assert!(!library.join(name).exists(), "{name} should be gone");
    }
    for name in ["open.lock", ".raumschach-young.draft", "notes.txt", "notes.draft"] {
        assert!(library.join(name).exists(), "{name} should be kept");
    }
}

/// Creates an empty file that seems to date from 1970.
fn create_old_file(path: &Path) -> File {
    let file = File::create(path).unwrap();
    file.set_modified(UNIX_EPOCH).unwrap();
    file
}

/// The environment variable that makes the kill test act as the victim. It holds the victim's home folder.
const VICTIM_HOME: &str = "RAUMSCHACH_TEST_VICTIM";

/// What the victim prints once its app has started.
const VICTIM_IS_READY: &str = "saving now";

/// Starts a *victim* process a hundred times, and kills it while it saves. Each victim tries to add one move
/// to the same game. The victim is this test program again, running only this test.
#[test]
fn a_kill_at_any_moment_of_an_autosave_loses_no_game() {
    // The seed gives the test and all its victims the same moves.
    let mut whole_game = new_game("raumschach");
    SeededRng::new(3).play_random_moves(&mut whole_game, 300);
    let all_moves = moves_played(&whole_game);

    if let Some(home) = std::env::var_os(VICTIM_HOME) {
        keep_saving(Path::new(&home), &all_moves);
        return;
    }

    // With one move saved, there is a game to resume even if the first victim saves nothing.
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    let first_move = all_moves.split(' ').next().unwrap();
    harness.play(first_move);
    drop(harness);

    let mut rng = SeededRng::new(4);
    let mut moves_before = String::new();
    for _ in 0..100 {
        let lifetime = Duration::from_millis(rng.below(80) as u64);
        start_and_kill_victim(home.path(), lifetime);

        let moves = moves_of_resumed_game(home.path());
        assert!(all_moves.starts_with(&moves), "a wrong move was saved: {moves}");
        assert!(moves.starts_with(&moves_before), "a move was lost: {moves}");
        moves_before = moves;
    }
    assert!(moves_before.split(' ').count() > 1, "no victim lived to save");
}

/// Acts as the victim: plays the next of `all_moves`, and then changes a long comment over and over, so that
/// there is always a save under way.
fn keep_saving(home: &Path, all_moves: &str) {
    let mut harness = Harness::at_home(home);
    println!("{VICTIM_IS_READY}");

    let remaining_moves = &all_moves[harness.shown_moves().len()..];
    if let Some(next_move) = remaining_moves.split_whitespace().next() {
        harness.play(next_move);
    }

    for count in 0..20_000 {
        let long_comment = format!("{count} {}", "long ".repeat(9_000));
        harness.send(GameCommand::SetComment(Game::ROOT, long_comment));
    }
}

/// Starts a victim on `home`, and kills it once its app has run for `lifetime`.
fn start_and_kill_victim(home: &Path, lifetime: Duration) {
    let this_program = std::env::current_exe().unwrap();
    let mut victim = Command::new(this_program)
        .args(["a_kill_at_any_moment", "--include-ignored", "--nocapture"])
        .env(VICTIM_HOME, home)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();

    let mut output = BufReader::new(victim.stdout.take().unwrap()).lines();
    let has_started = output.any(|line| line.unwrap().contains(VICTIM_IS_READY));
    assert!(has_started);

    std::thread::sleep(lifetime);
    victim.kill().unwrap();
    victim.wait().unwrap();
}

/// Returns the moves of the game that the next start would resume, and checks that it would report no damage.
fn moves_of_resumed_game(home: &Path) -> String {
    let mut notices = Notices::default();
    let (mut storage, _settings, profile) = open_storage(Folders::under(home), &mut notices);
    let resumed = storage.resume_last_game(&profile, &mut notices).expect("the game comes back");
    let moves = moves_played(resumed.game());

    let Notices(reported) = notices;
    assert!(reported.is_empty(), "{moves}");
    moves
}

/// Returns the paths of the games in the library.
fn game_files(home: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.join("games")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.to_string_lossy().ends_with(".pgn")).collect()
}

/// Returns the moves of each game in the library, in alphabetical order.
fn saved_games(home: &Path) -> Vec<String> {
    let mut games = Vec::new();
    for path in game_files(home) {
        let game = GameFile::open(&path).unwrap().game(0).unwrap();
        games.push(moves_played(&game));
    }
    games.sort();
    games
}
