//! Saving to a file that the player names, and asking him before anything in it can be lost.

use super::params::FileParams;
use crate::app::dialog::Dialog;
use crate::app::notices::NoticeAction;
use crate::app::requests::{FileRequest, Save, Subject};
use crate::library::{
    EncodingChange, Library, NewContents, Placement, SaveTarget, Saved, check_overwrite, save,
};
use crate::notation::{SpliceError, VariantCache, Written};
use crate::rules::Game;
use crate::text::counted;

fn written(subject: &Subject, in_hand: &Game, library: Option<&Library>) -> Result<Written, String> {
    let Subject::Entries(entries) = subject else { return Ok(Written::of(in_hand)) };
    let (mut written, variants) = (Written::default(), VariantCache::default());
    for entry in entries.iter() {
        written.push(&entry.game(library, &variants)?);
    }
    Ok(written)
}

impl FileParams<'_> {
    pub(crate) fn save_as(&mut self, save: Save) {
        let save = Save { path: std::path::absolute(&save.path).unwrap_or(save.path), ..save };
        let source = self.current.source().filter(|_| matches!(save.subject, Subject::InHand(_))).cloned();
        let path = save.path.clone();
        let look = move || {
            let verdict = check_overwrite(&path, NewContents::GameAfterAsking);
            let old_place = source.filter(|source| source.is_in(&path));
            (verdict.map_err(|occupied| occupied.target), old_place)
        };
        self.in_background(look, |files, found| match found {
            (Ok(()), _) => files.write(save, Placement::Add, EncodingChange::Refused),
            (Err(SaveTarget::Games(_)), Some(source)) => {
                files.write(save, Placement::Update(source), EncodingChange::Refused)
            }
            (Err(target), _) => *files.dialog = Dialog::Occupied { save, target, is_replacing: false },
        });
    }

    pub(crate) fn write(&mut self, request: Save, placement: Placement, conversion: EncodingChange) {
        let (serial, revision) = (self.current.serial, self.current.session.revision());
        if matches!(request.subject, Subject::InHand(wanted) if wanted != serial) {
            return self.notices.tell("That game is no longer in hand. It is in the library.");
        }
        let (game, library, Save { path, subject }) =
            (self.current.record(), self.library(), request.clone());
        let wanted_placement = placement.clone();
        let work = move || {
            // A window that has a game of the library in hand would write over whatever is added to its file.
            let own = library.as_ref().and_then(|library| Some((library, library.own_path(&path)?)));
            let _lock = own.map(|(library, path)| library.claim_written(&path)).transpose()?;
            save(&path, &written(&subject, &game, library.as_ref())?, &placement, conversion)
        };
        self.in_background(work, move |files, result| match result {
            Ok(saved) => files.saved(&request, saved, revision),
            Err(SpliceError::Unencodable(obstacle)) => {
                *files.dialog =
                    Dialog::ConvertToUtf8 { save: request, placement: wanted_placement, obstacle };
            }
            Err(SpliceError::Other(reason)) => files.not_saved(request, &reason),
        });
    }

    fn saved(&mut self, save: &Save, saved: Saved, revision: u64) {
        let Saved { source, games_in_file: games, is_beside_changed_version } = saved;
        let path = save.path.display();
        let news = match save.count() {
            1 if games == 1 => format!("Saved as {path}"),
            1 => format!("Saved as game {} of {games} in {path}", source.index + 1),
            count => format!("Saved {} in {path}", counted(count, "game")),
        };
        self.profile.remember_file(&save.path);
        if matches!(save.subject, Subject::Entries(_)) {
            return self.browser.news = Some(news);
        }
        if let Some((_, warning)) = self.queue.failed_save.take() {
            self.notices.withdraw(&warning);
        }
        if is_beside_changed_version {
            self.notices.announce(format!("{news}, since another program has changed the game there."));
        } else {
            self.notices.tell(news);
        }
        self.queue.saved = Some((self.current.serial, revision));
        self.current.saved_as(source);
    }

    fn not_saved(&mut self, save: Save, reason: &str) {
        let warning = format!("{} was not saved: {reason}.", save.path.display());
        if matches!(save.subject, Subject::Entries(_)) {
            return self.browser.fault = Some(warning);
        }
        self.queue.failed_save = Some((self.current.serial, warning.clone()));
        self.notices.offer(warning, NoticeAction::retry(FileRequest::SaveAs(save)));
    }
}
