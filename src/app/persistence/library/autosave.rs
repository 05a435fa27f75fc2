//! The autosave: keeping the current game's file in the library up to date, without the player asking.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::app::game::CurrentGame;
use crate::app::persistence::storage::{AutosaveSlot, LastSave, Storage};
use crate::app::profile::{LastGame, Profile};
use crate::library::{Lock, encode_cursor};

/// How often a game is saved merely because its clocks are running. This is the most thinking time that a
/// crash can give back to a player.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// Saves the current game if it has changed, and notes in the profile that the next start should resume it.
pub(crate) fn autosave_current_game(
    mut storage: ResMut<Storage>,
    current: Res<CurrentGame>,
    mut profile: ResMut<Profile>,
    exits: MessageReader<AppExit>,
) {
    let is_closing = !exits.is_empty();
    if is_closing {
        storage.autosave_now(&current);
    } else {
        storage.autosave_if_due(&current, CLOCK_SAVE_INTERVAL);
    }

    if !current.is_changed() {
        return;
    }

    // This window may have begun an empty game only because another window has the last game open. The next
    // start must then resume the other window's game.
    let is_unused_stand_in = storage.is_game_a_stand_in && current.session.is_blank();
    if !is_unused_stand_in {
        profile.last_game = describe_for_resuming(&storage, &current);
    }
}

/// Returns what the profile needs to find the current game and its shown position again. Returns `None` if
/// the game has no file, or if the file's name is not valid Unicode.
fn describe_for_resuming(storage: &Storage, current: &CurrentGame) -> Option<LastGame> {
    let path = storage.current_game_path()?;
    let file_name = path.file_name()?.to_str()?;

    let shows_live_position = current.game().current() == current.session.live();
    let cursor = if shows_live_position { None } else { Some(encode_cursor(current.game())) };
    Some(LastGame { file: file_name.into(), cursor })
}

/// The games whose latest moves could not be written to the library.
pub(crate) struct UnsavedGames {
    pub count: usize,
    /// Why one of them could not be written.
    pub reason: String,
}

impl Storage {
    /// Queues the current game to be written, unless its file is up to date, clock readings and all.
    pub(crate) fn autosave_now(&mut self, current: &CurrentGame) {
        self.autosave_if_due(current, Duration::ZERO);
    }

    /// Queues the current game to be written if it has changed, or if its clocks are running and the last
    /// save is at least `clock_interval` old. A game that has no file in the library gets one.
    fn autosave_if_due(&mut self, current: &CurrentGame, clock_interval: Duration) {
        if self.autosave_slot.is_none() {
            self.autosave_slot = self.library.claim_new_autosave().map(AutosaveSlot::empty);
        }
        let Some(slot) = &mut self.autosave_slot else {
            return;
        };

        if is_save_due(slot, current, clock_interval) {
            slot.last_save = Some(LastSave { revision: current.revision(), time: Instant::now() });
            self.library.store(&slot.lock, current.autosave());
        }
    }

    /// Saves a game for the last time as it stops being the current one, and makes ready for the next.
    ///
    /// `next_lock` holds the next game's file, if that game comes from the library.
    pub(crate) fn switch_game(&mut self, old_game: &CurrentGame, next_lock: Option<Lock>) {
        self.autosave_now(old_game);
        self.is_game_a_stand_in = false;

        let old_slot = self.autosave_slot.take();
        self.autosave_slot = next_lock.map(AutosaveSlot::up_to_date);

        if let Some(old_slot) = old_slot
            && is_disposable(old_game)
        {
            self.library.discard(old_slot.lock);
        }
    }

    /// Returns the games that the player would miss and that could not be written, if there are any.
    ///
    /// The current game does not count if `is_current_saved_elsewhere`, in a file of the player's own.
    pub(crate) fn unsaved_games(
        &self,
        current: &CurrentGame,
        is_current_saved_elsewhere: bool,
    ) -> Option<UnsavedGames> {
        let mut failures = self.writer.handle().failures();
        failures.retain(|failure| failure.path != self.folders.settings);

        let would_miss_current = !is_current_saved_elsewhere && !is_disposable(current);
        if !would_miss_current && let Some(current_path) = self.current_game_path() {
            failures.retain(|failure| failure.path != current_path);
        }

        let count = failures.len();
        let last_failure = failures.pop()?;
        Some(UnsavedGames { count, reason: last_failure.reason })
    }
}

/// Returns whether a game's file needs writing: it is empty, or the game has changed, or the clocks are
/// running and their readings in the file are at least `clock_interval` old.
fn is_save_due(slot: &AutosaveSlot, current: &CurrentGame, clock_interval: Duration) -> bool {
    let Some(last_save) = slot.last_save else {
        return true;
    };
    if last_save.revision != current.revision() {
        return true;
    }

    let are_clocks_running = current.session.clocks().is_some_and(|clocks| clocks.running_player().is_some());
    are_clocks_running && last_save.time.elapsed() >= clock_interval
}

/// Returns whether nobody would miss a game from the library, because it is empty or is an unchanged copy of
/// a game in one of the player's own files.
fn is_disposable(game: &CurrentGame) -> bool {
    game.session.is_blank() || game.is_untouched_copy()
}
