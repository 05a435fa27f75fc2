//! Saving games to a file that the player names, and asking them before anything in that file can be lost.
//!
//! A save takes two steps, each on another thread. [`FileParams::save_or_ask`] looks at what the file holds,
//! and [`FileParams::write_games`] writes it. If the player has to be asked in between, the dialog requests
//! the second step.

use std::path::Path;

use super::params::{FailedSave, FileParams, GameVersion};
use crate::app::dialog::{Dialog, FilePurpose};
use crate::app::notices::NoticeAction;
use crate::app::requests::{FileRequest, Save, SaveSubject};
use crate::library::{
    self, EncodingChange, Library, Lock, NewContents, Placement, SaveTarget, Saved, SourceFile,
    check_overwrite,
};
use crate::notation::{SpliceError, VariantCache, WrittenGames};
use crate::rules::Game;
use crate::text::counted;

/// How a save goes on, given what its file holds already.
enum SavePlan {
    /// Nothing can be lost, so the games are written to this place in the file.
    Write(Placement),
    /// The file holds this, and the player must say whether to add to it or to replace it.
    AskPlayer(SaveTarget),
}

impl FileParams<'_> {
    /// Saves the current game to the file that it was opened from or last saved to. If it has no such file,
    /// this asks the player to choose one.
    pub(super) fn save_to_source_file(&mut self) {
        let Some(source) = self.current.source() else {
            *self.dialog = Dialog::ChooseFile(FilePurpose::Save);
            return;
        };
        let save = Save::of_current_game(self.current.serial, source.path.clone());
        self.save_or_ask(save);
    }

    /// Carries out a save if nothing can be lost by it, and otherwise asks the player what to do.
    pub(super) fn save_or_ask(&mut self, mut save: Save) {
        if let Ok(absolute_path) = std::path::absolute(&save.path) {
            save.path = absolute_path;
        }

        let path = save.path.clone();
        let source = match save.subject {
            SaveSubject::CurrentGame(_) => self.current.source().cloned(),
            SaveSubject::Entries(_) => None,
        };

        let make_plan = move || plan_save(&path, source);
        self.run_in_background(make_plan, move |files, plan| match plan {
            SavePlan::Write(placement) => files.write_games(save, placement, EncodingChange::Refused),
            SavePlan::AskPlayer(target) => {
                *files.dialog = Dialog::Occupied { save, target, is_replacing: false };
            }
        });
    }

    /// Carries out a save without asking about what the file holds, and tells the player how it has gone.
    pub(super) fn write_games(&mut self, save: Save, placement: Placement, conversion: EncodingChange) {
        // Another game may have been opened since the save was requested.
        let version = self.current_version();
        if let SaveSubject::CurrentGame(requested_serial) = save.subject
            && requested_serial != version.serial
        {
            self.notices.tell("That game is no longer open. It is in the library.");
            return;
        }

        let task = WriteTask {
            save: save.clone(),
            placement: placement.clone(),
            conversion,
            current_game: self.current.record(),
            library: self.library(),
        };
        let write = move || task.run();
        self.run_in_background(write, move |files, result| match result {
            Ok(saved) => files.report_saved(&save, saved, version),
            Err(SpliceError::Unencodable(obstacle)) => {
                *files.dialog = Dialog::ConvertToUtf8 { save, placement, obstacle };
            }
            Err(SpliceError::Other(reason)) => files.report_not_saved(save, &reason),
        });
    }

    /// Tells the player that a save has succeeded. `version` is that of the current game when it was copied.
    fn report_saved(&mut self, save: &Save, saved: Saved, version: GameVersion) {
        let news = describe_saved(save, &saved);
        self.profile.remember_file(&save.path);

        // Games that were saved from the list are reported in its status bar.
        if matches!(save.subject, SaveSubject::Entries(_)) {
            self.browser.news = Some(news);
            return;
        }

        if let Some(earlier_failure) = self.queue.failed_save.take() {
            self.notices.withdraw(&earlier_failure.warning);
        }
        if saved.is_beside_changed_version {
            self.notices.announce(format!("{news}, since another program has changed the game there."));
        } else {
            self.notices.tell(news);
        }

        self.queue.last_saved_version = Some(version);
        self.current.mark_saved_to(saved.source);
    }

    /// Tells the player that a save has failed. For the current game, the notice offers to try again.
    fn report_not_saved(&mut self, save: Save, reason: &str) {
        let warning = format!("{} was not saved: {reason}.", save.path.display());

        // Games that were saved from the list are reported in its status bar.
        if matches!(save.subject, SaveSubject::Entries(_)) {
            self.browser.error = Some(warning);
            return;
        }

        self.queue.failed_save = Some(FailedSave { serial: self.current.serial, warning: warning.clone() });
        self.notices.offer(warning, NoticeAction::retry(FileRequest::SaveAs(save)));
    }
}

/// Looks at the file at `path`, and decides how a save to it goes on. `source` is the place from which the
/// game to be saved was opened, if it has one.
fn plan_save(path: &Path, source: Option<SourceFile>) -> SavePlan {
    let Err(occupied) = check_overwrite(path, NewContents::GameAfterAsking) else {
        return SavePlan::Write(Placement::Add);
    };

    // A game may go back to its own place in its own file without a question.
    let holds_games = matches!(occupied.target, SaveTarget::Games(_));
    if holds_games
        && let Some(source) = source
        && source.is_in(path)
    {
        return SavePlan::Write(Placement::Update(source));
    }
    SavePlan::AskPlayer(occupied.target)
}

/// Says what has been saved where, such as "Saved as game 3 of 5 in club.pgn".
fn describe_saved(save: &Save, saved: &Saved) -> String {
    let path = save.path.display();
    let games_saved = save.game_count();
    let games_in_file = saved.games_in_file;

    if games_saved != 1 {
        format!("Saved {} in {path}", counted(games_saved, "game"))
    } else if games_in_file == 1 {
        format!("Saved as {path}")
    } else {
        let game_number = saved.source.index + 1;
        format!("Saved as game {game_number} of {games_in_file} in {path}")
    }
}

/// All that another thread needs to write a save.
struct WriteTask {
    save: Save,
    placement: Placement,
    conversion: EncodingChange,
    /// A copy of the current game, which is written unless the save is of games from the list.
    current_game: Game,
    library: Option<Library>,
}

impl WriteTask {
    /// Writes the games into the file.
    fn run(&self) -> Result<Saved, SpliceError> {
        let _lock = self.lock_file_if_in_library()?;
        let games = self.games_as_text()?;
        library::save(&self.save.path, &games, &self.placement, self.conversion)
    }

    /// Locks the file that is saved to, if it belongs to the library.
    ///
    /// This fails if a window has that file's game open, since its autosave would overwrite what is added.
    fn lock_file_if_in_library(&self) -> Result<Option<Lock>, String> {
        let Some(library) = &self.library else {
            return Ok(None);
        };
        let Some(path_in_library) = library.path_in_library(&self.save.path) else {
            return Ok(None);
        };
        let lock = library.claim_if_up_to_date(&path_in_library)?;
        Ok(Some(lock))
    }

    /// Returns the games that are to be saved as PGN, or the reason why one of them cannot be read.
    fn games_as_text(&self) -> Result<WrittenGames, String> {
        let entries = match &self.save.subject {
            SaveSubject::CurrentGame(_) => return Ok(WrittenGames::from_game(&self.current_game)),
            SaveSubject::Entries(entries) => entries,
        };

        let variants = VariantCache::default();
        let mut written = WrittenGames::default();
        for entry in entries.iter() {
            let game = entry.game(self.library.as_ref(), &variants)?;
            written.push(&game);
        }
        Ok(written)
    }
}
