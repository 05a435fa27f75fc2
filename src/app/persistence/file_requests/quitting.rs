//! Quitting the program, which asks the player first if anything would be lost.

use bevy::prelude::AppExit;

use super::params::FileParams;
use crate::app::dialog::Dialog;
use crate::app::persistence::library::UnsavedGames;
use crate::app::requests::ExportTask;
use crate::text::counted;

impl FileParams<'_> {
    /// Saves the current game, waits for every write to be tried, and quits unless something would be lost.
    pub(super) fn quit(&mut self) {
        if let Some(ExportTask { path: export_path, .. }) = &self.running_export.task {
            *self.dialog = Dialog::QuitDuringExport(export_path.clone());
            return;
        }

        if let Some(storage) = &mut self.storage {
            storage.autosave_now(&self.current);
        }

        let writer = self.storage.as_ref().map(|storage| storage.writer.handle().clone());
        let wait_for_writes = move || {
            if let Some(writer) = writer {
                writer.flush();
            }
        };
        self.run_in_background(wait_for_writes, |files, ()| files.exit_or_ask());
    }

    /// Gives up the export that is running, and quits.
    pub(super) fn cancel_export_and_quit(&mut self) {
        // Dropping the export's job stops it.
        self.running_export.task = None;
        self.quit();
    }

    /// Asks whether to quit at once. This answers a player who asks to quit again while their first request
    /// still waits for a file.
    pub(super) fn offer_to_quit_without_waiting(&mut self) {
        let possible_loss = "A file is still being read or written, and may be left unfinished.";
        *self.dialog = Dialog::Unsaved(possible_loss.into());
    }

    /// Ends the program, or asks the player first if anything would be lost.
    fn exit_or_ask(&mut self) {
        if let Some(loss) = self.describe_loss() {
            *self.dialog = Dialog::Unsaved(loss);
            return;
        }
        self.exits.write(AppExit::Success);
    }

    /// Says what would be lost by quitting, or returns `None` if everything is saved.
    fn describe_loss(&self) -> Option<String> {
        if let Some(loss) = self.describe_loss_from_library() {
            return Some(loss);
        }

        // No game would be lost, but the player may be counting on a file that was never written.
        if let Some(failed_save) = &self.queue.failed_save
            && failed_save.serial == self.current.serial
        {
            return Some(format!("{} The game is kept in the library.", failed_save.warning));
        }
        None
    }

    /// Says which games would be lost because they are not in the library, or returns `None` if none would.
    fn describe_loss_from_library(&self) -> Option<String> {
        let current = &*self.current;
        let is_saved_in_own_file = self.queue.last_saved_version == Some(self.current_version());

        let Some(storage) = &self.storage else {
            if is_saved_in_own_file || current.session.is_blank() || current.is_untouched_copy() {
                return None;
            }
            let loss = "There is no folder for a library, so the current game is lost if you quit now.";
            return Some(loss.into());
        };

        let UnsavedGames { count, reason } = storage.unsaved_games(current, is_saved_in_own_file)?;
        let games = counted(count, "game");
        Some(format!(
            "The latest moves of {games} could not be written to the library: {reason}. \
             They are lost if you quit now."
        ))
    }
}
