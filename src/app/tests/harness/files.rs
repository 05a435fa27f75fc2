//! The harness's methods for saving, exporting, the library and quitting.

use std::path::Path;
use std::time::Duration;

use super::Harness;
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::persistence::{Browser, Storage};
use crate::app::platform::{Job, Waker};
use crate::app::requests::{ExportKind, ExportTask, FileRequest, RunningExport, Save};

// Saving and quitting.
impl Harness {
    /// Saves the current game as if `path` had been chosen in the file chooser. If the file exists, the app
    /// may ask what to do, and the test then answers with [`Harness::press`].
    pub(crate) fn save_as(&mut self, path: &Path) {
        let serial = self.get::<CurrentGame>().serial;
        self.send(FileRequest::SaveAs(Save::of_current_game(serial, path.into())));
    }

    /// Waits until the app has written every change so far to its autosave, settings and log of progress.
    pub(crate) fn flush_to_disk(&mut self) {
        self.frames(2);
        self.get::<Storage>().writer.handle().flush();
        self.frames(1);
    }

    /// Asks the app to quit, and returns whether it does so without asking a question first.
    #[must_use]
    pub(crate) fn try_to_quit(&mut self) -> bool {
        self.queue(Control::Quit);
        self.frames(1);
        self.app.should_exit().is_some()
    }
}

// Exporting.
impl Harness {
    /// Exports what is shown to `path`, and waits until the export has finished or failed.
    pub(crate) fn export(&mut self, kind: ExportKind, path: &Path) {
        self.send(FileRequest::Export(kind, path.into()));
        self.until("the export", |harness| !harness.is_exporting());
    }

    /// Returns whether an export is under way.
    pub(crate) fn is_exporting(&self) -> bool {
        let export = &self.get::<RunningExport>().task;
        export.is_some()
    }

    /// Makes the app believe that it is exporting to `file_name`, until the export is cancelled. Nothing is
    /// written, and no frame runs.
    pub(crate) fn start_endless_export(&mut self, file_name: &str) {
        let job = Job::start(self.get::<Waker>(), |worker| {
            while !worker.is_stopped() {
                std::thread::sleep(Duration::from_millis(5));
            }
            Ok(())
        });
        self.get_mut::<RunningExport>().task = Some(ExportTask { path: file_name.into(), job });
    }
}

// The library.
impl Harness {
    /// Opens the library's dialog, and waits until it lists every game.
    pub(crate) fn open_library(&mut self) {
        self.control(Control::Library);
        self.until("the list of games", |harness| !harness.get::<Browser>().is_scanning());
    }

    /// Returns the name and result of each listed game, such as "Anna – Black: Anna wins".
    pub(crate) fn listed_games(&self) -> Vec<String> {
        let rows = self.get::<Browser>().rows();
        rows.map(|entry| format!("{}: {}", entry.name(), entry.result)).collect()
    }
}
