//! Quitting, which asks first if anything would be lost.

use std::time::Duration;

use bevy::prelude::AppExit;

use super::params::FileParams;
use crate::app::dialog::Dialog;
use crate::text::counted;

impl FileParams<'_> {
    pub(crate) fn quit(&mut self) {
        if let Some((path, _)) = &self.export.0 {
            *self.dialog = Dialog::QuitDuringExport(path.clone());
            return;
        }
        let writer = self.storage.as_mut().map(|storage| {
            storage.save(&self.current, Duration::ZERO);
            storage.writer.handle().clone()
        });
        self.in_background(
            move || writer.map(|writer| writer.flush()),
            |files, _| match files.loss() {
                Some(loss) => *files.dialog = Dialog::Unsaved(loss),
                None => _ = files.exit.write(AppExit::Success),
            },
        );
    }

    fn loss(&self) -> Option<String> {
        let current = &*self.current;
        let is_in_a_file = self.queue.saved == Some((current.serial, current.session.revision()));
        let unsaved = self.storage.as_ref().and_then(|storage| storage.unsaved_games(current, is_in_a_file));
        let failed_save = self.queue.failed_save.as_ref().filter(|failed| failed.0 == current.serial);
        match (unsaved, failed_save) {
            (Some((count, reason)), _) => Some(format!(
                "The latest moves of {} could not be written to the library: {reason}. They are lost if you quit now.",
                counted(count, "game")
            )),
            _ if self.storage.is_none()
                && !is_in_a_file
                && !current.session.is_blank()
                && !current.is_untouched_copy() =>
            {
                Some("There is no folder for a library, so the game in hand is lost if you quit now.".into())
            }
            (None, Some((_, warning))) => Some(format!("{warning} The game is kept in the library.")),
            (None, None) => None,
        }
    }

    /// The player has asked to quit again, while the first request still waits.
    pub(crate) fn warn_of_stuck_file(&mut self) {
        *self.dialog =
            Dialog::Unsaved("A file is still being read or written, and may be left unfinished.".into());
    }
}
