//! Every game has a file of its own, which the window that plays it keeps locked and up to date.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use bevy::prelude::*;

use super::Store;
use crate::app::dialog::Notices;
use crate::app::play::{Desk, Place, Seat, Source};
use crate::notation::{GameFile, describe_outcome, write_game};
use crate::rules::{Action, Game, NodeId};
use crate::text::excerpt;

const LISTED: usize = 200;
/// The most thinking time that a crash can give back.
const CLOCK_INTERVAL: Duration = Duration::from_secs(2);
const LITTER_AGE: Duration = Duration::from_secs(600);
const CURSOR_TAG: &str = "AutosaveCursor";
const TITLE_TAG: &str = "AutosaveTitle";
const BLANK: &str = "-";
const SOURCE_TAG: &str = "AutosaveSource";

/// A game's autosave, held against other windows.
pub(in crate::app) struct Slot {
    path: PathBuf,
    /// The autosave itself is replaced at every change, so the lock is on a file beside it.
    _lock: Option<File>,
    /// The [`Desk::serial`] of the game that it holds, once that is on the desk.
    serial: Option<u64>,
    /// It holds nothing that would be missed.
    disposable: bool,
}

pub(in crate::app) struct RecentGame {
    pub path: PathBuf,
    pub title: String,
    pub age: Duration,
}

impl Slot {
    /// Nothing if another window holds it.
    fn claim(path: &Path) -> Option<Slot> {
        let lock = File::options().create(true).append(true).open(path.with_extension("lock")).ok();
        let taken =
            lock.as_ref().is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
        (!taken).then(|| Slot { path: path.into(), _lock: lock, serial: None, disposable: false })
    }

    fn fresh(folder: &Path) -> Option<Slot> {
        let _ = fs::create_dir_all(folder);
        let stamp = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        Slot::claim(&folder.join(format!("{stamp}-{}.pgn", std::process::id())))
    }
}

impl Store {
    /// Clears away the locks and drafts of windows that have closed or crashed.
    pub(super) fn sweep(&self) {
        for path in
            fs::read_dir(&self.folders.games).into_iter().flatten().flatten().map(|entry| entry.path())
        {
            let age = || path.metadata().ok()?.modified().ok()?.elapsed().ok();
            // A young one may belong to a window that is only about to lock it, or to rename it.
            let is_litter = path.extension().is_some_and(|ending| ending == "lock" || ending == "draft")
                && age().is_some_and(|age| age > LITTER_AGE);
            if let Some(_held) =
                is_litter.then(|| File::open(&path).ok()).flatten().filter(|file| file.try_lock().is_ok())
            {
                let _ = fs::remove_file(&path);
            }
        }
    }

    /// The newest first.
    fn autosaves(&self) -> Vec<(SystemTime, PathBuf)> {
        let paths =
            fs::read_dir(&self.folders.games).into_iter().flatten().flatten().map(|entry| entry.path());
        let games = paths.filter(|path| path.extension().is_some_and(|extension| extension == "pgn"));
        let mut dated: Vec<_> =
            games.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect();
        dated.sort_by(|a, b| b.cmp(a));
        dated
    }

    /// All but the game in hand.
    pub(in crate::app) fn recent_games(&self) -> Vec<RecentGame> {
        let others = self
            .autosaves()
            .into_iter()
            .filter(|(_, path)| self.slot.as_ref().is_none_or(|slot| slot.path != *path));
        let listed = |(time, path): (SystemTime, PathBuf)| {
            Some(RecentGame {
                title: listed_title(&GameFile::open(&path).ok()?)?,
                age: time.elapsed().unwrap_or_default(),
                path,
            })
        };
        others.take(LISTED).filter_map(listed).collect()
    }

    /// The game that was last in hand, unless another window has it.
    pub(in crate::app) fn resume_latest(&mut self, notices: &mut Notices) -> Option<Desk> {
        let (_, path) = self.autosaves().into_iter().next()?;
        let slot = Slot::claim(&path)?;
        let desk = read(&path).inspect_err(|reason| notices.warn(complaint(&path, reason))).ok()?;
        self.hold(Some(slot));
        Some(desk)
    }

    /// If another window has the game, this one goes on with a copy.
    pub(in crate::app) fn resume(&mut self, path: &Path) -> Result<Desk, String> {
        let desk = read(path)?;
        self.hold(Slot::claim(path));
        Ok(desk)
    }

    fn hold(&mut self, slot: Option<Slot>) {
        if let Some(old) = std::mem::replace(&mut self.slot, slot).filter(|old| old.disposable) {
            self.writer.remove(&old.path);
            self.writer.remove(&old.path.with_extension("lock"));
        }
    }
}

/// Nothing for a game that was left before it began.
fn listed_title(file: &GameFile) -> Option<String> {
    Some(file.tag(0, TITLE_TAG).unwrap_or_else(|| file.title(0))).filter(|title| title != BLANK)
}

fn title(game: &Game) -> String {
    let (variant, end) = (game.variant(), game.main_line_end());
    let names: Vec<_> = variant.order.iter().map(|&player| Seat::of(game, player).title(player)).collect();
    let progress = match (game.outcome_at(end), game.action(end)) {
        (Some(outcome), _) => describe_outcome(outcome, names.len()),
        (None, Some(Action::Move(played))) => format!("at move {}", played.round),
        (None, _) => "a position".into(),
    };
    format!("{}: {}, {progress}", excerpt(&variant.about.name), names.join(" – "))
}

/// Sets the file aside, unless a newer release wrote it and will want it back.
fn complaint(path: &Path, reason: &str) -> String {
    let is_newer = GameFile::open(path).is_ok_and(|file| file.is_from_newer_release(0));
    match (!is_newer).then(|| crate::disk::set_aside(path).ok()).flatten() {
        Some(kept) => format!("The last game cannot be resumed. It is kept as {}.\n{reason}", kept.display()),
        None => format!("The last game cannot be resumed.\n{reason}"),
    }
}

fn strip_own_tags(game: &mut Game) {
    game.tags.retain(|(name, _)| {
        ![CURSOR_TAG, TITLE_TAG, SOURCE_TAG].iter().any(|own| own.eq_ignore_ascii_case(name))
    });
}

fn read(path: &Path) -> Result<Desk, String> {
    let mut game = GameFile::open(path)
        .map_err(|error| error.to_string())?
        .game(0)
        .map_err(|error| error.to_string())?;
    let cursor = game.tag(CURSOR_TAG).and_then(|text| find_node(&game, text));
    let source = game.tag(SOURCE_TAG).and_then(|text| ron::from_str::<Source>(text).ok());
    strip_own_tags(&mut game);
    game.go_to(cursor.unwrap_or(game.current()));
    Ok(Desk::new(game, source))
}

/// The cursor's depth, and each place where its way leaves the main line: `12 5:1`.
fn name_cursor(game: &Game) -> String {
    let mut way: Vec<_> = game.ancestry(game.current()).collect();
    way.reverse();
    let turnings = way.windows(2).enumerate().filter_map(|(depth, pair)| {
        let branch = game.children(pair[0]).iter().position(|&child| child == pair[1])?;
        (branch > 0).then(|| format!(" {depth}:{branch}"))
    });
    (way.len() - 1).to_string() + &turnings.collect::<String>()
}

fn find_node(game: &Game, text: &str) -> Option<NodeId> {
    let mut words = text.split(' ');
    let length: usize = words.next()?.parse().ok()?;
    let turning = |word: &str| {
        word.split_once(':').and_then(|(depth, branch)| depth.parse().ok().zip(branch.parse().ok()))
    };
    let turnings: std::collections::HashMap<usize, usize> = words.map(turning).collect::<Option<_>>()?;
    (0..length).try_fold(Game::ROOT, |node, depth| {
        game.children(node).get(*turnings.get(&depth).unwrap_or(&0)).copied()
    })
}

pub(super) fn save(
    mut store: ResMut<Store>,
    desk: Res<Desk>,
    exits: MessageReader<AppExit>,
    mut saved: Local<Option<(Place, u64, Instant)>>,
) {
    let clocks_run = desk.clocks.as_ref().is_some_and(|clocks| clocks.running().is_some());
    let is_current = |(place, edition, when): (_, _, Instant)| {
        (place, edition) == (desk.place(), desk.edition)
            && !(clocks_run && (when.elapsed() >= CLOCK_INTERVAL || !exits.is_empty()))
    };
    if saved.is_some_and(is_current) {
        return;
    }
    *saved = Some((desk.place(), desk.edition, Instant::now()));
    if store.slot.as_mut().is_none_or(|slot| *slot.serial.get_or_insert(desk.serial) != desk.serial) {
        let fresh = Slot::fresh(&store.folders.games);
        store.hold(fresh.map(|slot| Slot {
            serial: Some(desk.serial),
            disposable: desk.source.is_some(),
            ..slot
        }));
    }
    let Store { slot: Some(slot), writer, .. } = &mut *store else { return };
    slot.disposable = desk.is_blank() || slot.disposable && desk.edition == 0;
    let (mut game, source, is_blank) = (desk.record(), desk.source.clone(), desk.is_blank());
    writer.write(&slot.path, move || {
        // A game from elsewhere must not say where it is to be saved.
        strip_own_tags(&mut game);
        game.set_tag(TITLE_TAG, &if is_blank { BLANK.into() } else { title(&game) });
        game.set_tag(CURSOR_TAG, &name_cursor(&game));
        game.set_tag(SOURCE_TAG, &source.and_then(|source| ron::to_string(&source).ok()).unwrap_or_default());
        write_game(&game)
    });
}
