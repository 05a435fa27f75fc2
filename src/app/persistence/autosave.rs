//! Keeping the game in hand in the library, and finding it there at the next start.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::storage::{AutosaveSlot, Storage};
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::profile::{LastGame, Profile};
use crate::library::{Autosave, Lock, find_cursor, name_cursor};
use crate::notation::GameFile;

/// The most thinking time that a crash can give back.
const CLOCK_INTERVAL: Duration = Duration::from_secs(2);

/// Nobody would miss it from the library.
fn is_disposable(current: &CurrentGame) -> bool {
    current.session.is_blank() || current.is_untouched_copy()
}

impl Storage {
    pub(crate) fn path_in_hand(&self) -> Option<&Path> {
        self.slot.as_ref().map(|slot| &*slot.lock.path)
    }

    /// The game that was last in hand, unless another window has it.
    pub(crate) fn resume(&mut self, profile: &Profile, notices: &mut Notices) -> Option<CurrentGame> {
        let last = profile.last_game.as_ref().and_then(|last| {
            Some((self.library.own_path(&self.library.folder.join(&last.file))?, &last.cursor))
        });
        let path = last.as_ref().map(|last| last.0.clone()).or_else(|| self.library.last_written())?;
        let Some(lock) = self.library.claim(&path) else {
            self.stands_in = true;
            notices.announce("The last game is open in another window, so this is a new one.");
            return None;
        };
        let read = match GameFile::open(&path) {
            // Somebody has put a file of his own here, which an autosave would cut to one game.
            Ok(file) if file.len() > 1 => return None,
            Ok(file) => {
                if let Some(warning) = file.encoding_warning() {
                    notices.warn(warning);
                }
                Autosave::read(&path, &file).map_err(|error| error.to_string())
            }
            Err(error) => Err(error.to_string()),
        };
        let mut autosave = read.inspect_err(|reason| notices.warn(complaint(&path, reason))).ok()?;
        let game = &mut autosave.game;
        if let Some((_, cursor)) = last {
            game.go_to(
                cursor.as_ref().and_then(|cursor| find_cursor(game, cursor)).unwrap_or(game.main_line_end()),
            );
        }
        let mut current = CurrentGame::new(autosave);
        if lock.is_on_autosave() && current.session.is_blank() && current.source().is_none() {
            current.session.set_date(crate::session::local_time());
        }
        self.slot = Some(AutosaveSlot { lock, saved: Some((0, Instant::now())) });
        Some(current)
    }

    /// Puts one game away, and makes ready for the next. `lock` holds the next one's autosave, if it has one.
    pub(crate) fn change_game(&mut self, old: &CurrentGame, lock: Option<Lock>) {
        self.save(old, Duration::ZERO);
        self.stands_in = false;
        let next = lock.map(|lock| AutosaveSlot { lock, saved: Some((0, Instant::now())) });
        if let Some(slot) = std::mem::replace(&mut self.slot, next).filter(|_| is_disposable(old)) {
            self.library.discard(slot.lock);
        }
    }

    /// If the game has changed, or its clocks have run for this long.
    pub(crate) fn save(&mut self, current: &CurrentGame, interval: Duration) {
        if self.slot.is_none() {
            self.slot = self.library.claim_fresh().map(|lock| AutosaveSlot { lock, saved: None });
        }
        let Some(slot) = &mut self.slot else { return };
        let clocks_run = current.session.clocks().is_some_and(|clocks| clocks.running().is_some());
        if slot.saved.is_none_or(|(revision, when)| {
            revision != current.revision() || clocks_run && when.elapsed() >= interval
        }) {
            slot.saved = Some((current.revision(), Instant::now()));
            self.library.store(&slot.lock, current.autosave());
        }
    }

    /// How many games that somebody would miss could not be written, with a reason.
    pub(crate) fn unsaved_games(
        &self,
        current: &CurrentGame,
        is_in_hand_safe: bool,
    ) -> Option<(usize, String)> {
        let mut failures = self.writer.handle().failures();
        let is_spared =
            |path: &Path| Some(path) == self.path_in_hand() && (is_in_hand_safe || is_disposable(current));
        failures.retain(|failure| failure.path != self.folders.settings && !is_spared(&failure.path));
        Some((failures.len(), failures.pop()?.reason))
    }
}

/// Sets the file aside, unless a newer release wrote it and will want it back.
fn complaint(path: &Path, reason: &str) -> String {
    let is_newer = GameFile::open(path).is_ok_and(|file| file.is_from_newer_release(0));
    match (!is_newer).then(|| crate::storage::set_aside(path).ok()).flatten() {
        Some(kept) => format!("The last game cannot be resumed. It is kept as {}.\n{reason}", kept.display()),
        None => format!("The last game cannot be resumed.\n{reason}"),
    }
}

pub(crate) fn save(
    mut storage: ResMut<Storage>,
    current: Res<CurrentGame>,
    mut profile: ResMut<Profile>,
    exits: MessageReader<AppExit>,
) {
    storage.save(&current, if exits.is_empty() { CLOCK_INTERVAL } else { Duration::ZERO });
    if current.is_changed() && !(storage.stands_in && current.session.is_blank()) {
        let cursor =
            (current.game().current() != current.session.live()).then(|| name_cursor(current.game()));
        let file = storage.path_in_hand().and_then(|path| path.file_name()?.to_str());
        profile.last_game = file.map(|file| LastGame { file: file.into(), cursor });
    }
}
