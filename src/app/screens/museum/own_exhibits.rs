//! The player's own exhibits: read again when saved, and changed from the window.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::state::{ExhibitId, Museum, OpenExhibit};
use crate::app::notices::{NoticeAction, Notices};
use crate::app::persistence::{Storage, WatchedFiles, ron_files};
use crate::app::platform::{Redraw, Waker};
use crate::app::screens::presenter::Presenter;
use crate::exhibits::{Presentation, PresentationInfo, ScriptStep, rewrite};
use crate::storage::{describe, encoding_warning, free_path};
use crate::text::counted;

#[derive(Clone)]
pub(crate) struct OwnExhibit {
    pub path: PathBuf,
    pub tour: Result<Presentation, String>,
    /// As it was read, so that only a change is news.
    bytes: Vec<u8>,
}

#[derive(Resource, Default)]
pub(crate) struct OwnExhibits {
    pub all: Vec<OwnExhibit>,
    pub folder: Option<PathBuf>,
    /// The one that was last added to.
    pub latest: Option<PathBuf>,
    /// The changes that Ctrl+Z can undo, with the latest last.
    pub undo: Vec<ExhibitChange>,
    /// The changes that Ctrl+Y can make again, each as the rewriting that undid it.
    pub redo: Vec<Rewritten>,
    files: WatchedFiles<Vec<OwnExhibit>>,
}

impl OwnExhibits {
    /// Lists an exhibit whose file the window has just written.
    pub(crate) fn put(&mut self, path: &Path, tour: Presentation) {
        self.all.retain(|old| old.path != path);
        self.all.push(OwnExhibit { bytes: bytes_of(path), path: path.into(), tour: Ok(tour) });
        self.all.sort_by(|a, b| a.path.cmp(&b.path));
        self.latest = Some(path.into());
    }
}

/// A change that the window has made to an exhibit.
pub(crate) enum ExhibitChange {
    Rewritten(Rewritten),
    /// The exhibit's file was moved to this path, in the folder `deleted`.
    Deleted(PathBuf),
}

/// An exhibit's file before and after an edit.
pub(crate) struct Rewritten {
    pub path: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// The index of the step that was visible at the time.
    pub step: usize,
}

#[derive(Message, Clone)]
pub(crate) enum EditExhibit {
    /// With the title of a new exhibit. Here and below, the card is that of the exhibit that lends the step.
    Begin(String, ScriptStep, Option<PresentationInfo>),
    /// Before the step of this index, or at the end.
    Insert(PathBuf, usize, ScriptStep, Option<PresentationInfo>),
    Swap(PathBuf, usize, usize),
    Remove(PathBuf, usize),
    Caption(PathBuf, usize, String),
    Title(PathBuf, String),
}

/// Undoes the latest change to an exhibit, or makes it again.
#[derive(Message, Clone, Copy, PartialEq)]
pub(crate) enum ExhibitHistory {
    Undo,
    Redo,
}

/// Deleting only moves a file to the folder `deleted`.
#[derive(Message, Clone)]
pub(crate) enum MoveExhibit {
    Delete(PathBuf),
    Restore(PathBuf),
}

fn bytes_of(path: &Path) -> Vec<u8> {
    crate::storage::read_start(path, 1 << 21).unwrap_or_default()
}

/// If it is the one on show, that goes to `index`, or else stays at its step.
fn refresh(museum: &mut ResMut<Museum>, path: &Path, tour: &Presentation, index: Option<usize>) {
    if museum.shown == Some(ExhibitId::Own(path.into())) {
        let mut presenter = Presenter::new(tour.clone());
        presenter.go_to(index.or(museum.exhibit.as_ref().map(|old| old.index)).unwrap_or(0));
        presenter.camera = presenter.step().camera;
        museum.exhibit = Some(presenter);
    }
}

pub(crate) fn reload(
    (mut own, mut museum, mut notices): (ResMut<OwnExhibits>, ResMut<Museum>, ResMut<Notices>),
    (storage, waker, mut redraw): (Option<Res<Storage>>, Res<Waker>, ResMut<Redraw>),
) {
    let OwnExhibits { all, folder, files, .. } = own.bypass_change_detection();
    if let Some(wanted) =
        storage.as_ref().filter(|_| folder.is_none()).map(|storage| &storage.folders.exhibits)
    {
        let _ = std::fs::create_dir_all(wanted);
        files.watch(folder.insert(dunce::canonicalize(wanted).unwrap_or(wanted.clone())), &waker);
    }
    let reader = || {
        let (folder, known) = (folder.clone(), all.clone());
        let read = move |path: PathBuf| {
            let bytes = bytes_of(&path);
            // An exhibit with a fault is read again, since a variant that it lacked may have come back.
            let is_sound = |old: &OwnExhibit| old.tour.as_ref().is_ok_and(|tour| tour.faults.is_empty());
            let same = known.iter().find(|old| old.path == path && old.bytes == bytes && is_sound(old));
            same.cloned().unwrap_or_else(|| OwnExhibit { tour: Presentation::load(&path), path, bytes })
        };
        move || ron_files(folder.as_deref(), Vec::new()).map(read).collect()
    };
    let Some((fresh, is_news)) = files.poll(&waker, &mut redraw, reader) else { return };
    for new in &fresh {
        let old = all.iter().find(|old| old.path == new.path);
        if old.is_some_and(|old| old.bytes == new.bytes) || !is_news {
            continue;
        }
        old.and_then(|old| old.tour.as_ref().err()).inspect(|fault| notices.withdraw(fault));
        if let Some(warning) = encoding_warning(&new.path) {
            notices.warn(warning);
        }
        match &new.tour {
            Ok(tour) => refresh(&mut museum, &new.path, tour, None),
            Err(fault) => notices.warn(fault),
        }
    }
    *all = fresh;
    redraw.request();
}

pub(crate) fn edit(
    mut edits: MessageReader<EditExhibit>,
    (mut own, mut museum, mut notices): (ResMut<OwnExhibits>, ResMut<Museum>, ResMut<Notices>),
) {
    for edit in edits.read().cloned() {
        let Some(folder) = own.folder.clone() else {
            return notices.warn("There is no folder for exhibits of your own.");
        };
        let (path, title) = match &edit {
            EditExhibit::Begin(title, ..) => {
                (free_path(&folder, title, Presentation::is_built_in), title.clone())
            }
            EditExhibit::Insert(path, ..)
            | EditExhibit::Swap(path, ..)
            | EditExhibit::Remove(path, _)
            | EditExhibit::Title(path, _)
            | EditExhibit::Caption(path, ..) => (path.clone(), "My exhibit".into()),
        };
        let mut index = None;
        let is_removal = matches!(edit, EditExhibit::Remove(..));
        let before = bytes_of(&path);
        let step = museum.exhibit.as_ref().map_or(0, |presenter| presenter.index);
        let is_addition = matches!(edit, EditExhibit::Begin(..) | EditExhibit::Insert(..));
        let rewritten = rewrite(&path, &title, |script| {
            let count = script.steps.len();
            if let EditExhibit::Begin(.., Some(lender)) | EditExhibit::Insert(.., Some(lender)) = &edit {
                script.credit(lender);
            }
            match edit {
                EditExhibit::Begin(_, step, _) => script.steps.push(step),
                EditExhibit::Insert(_, at, step, _) => script.steps.insert(at.min(count), step),
                EditExhibit::Swap(_, from, to) if from.max(to) < count => {
                    script.steps.swap(from, *index.insert(to))
                }
                EditExhibit::Remove(_, at) if at < count => drop(script.steps.remove(at)),
                EditExhibit::Caption(_, at, text) if at < count => script.steps[at].set_caption(&text),
                EditExhibit::Title(_, title) => script.title = title,
                _ => {}
            }
        });
        let tour = match rewritten {
            Ok(tour) => tour,
            Err(reason) => return notices.warn(reason),
        };
        refresh(&mut museum, &path, &tour, index);
        notices.withdraw_undo();
        if is_removal {
            notices.offer("The step is removed.", NoticeAction::undo("Undo", ExhibitHistory::Undo));
        } else if is_addition {
            notices.tell(format!(
                "{} has {} now. It is in the Museum.",
                tour.card.title,
                counted(tour.steps.len(), "step")
            ));
        }
        own.put(&path, tour);
        own.redo.clear();
        // A new exhibit is taken back by deleting it.
        if !before.is_empty() {
            let after = bytes_of(&path);
            own.undo.push(ExhibitChange::Rewritten(Rewritten { path, before, after, step }));
        }
    }
}

pub(crate) fn move_file(
    mut moves: MessageReader<MoveExhibit>,
    (mut own, mut museum, mut notices): (ResMut<OwnExhibits>, ResMut<Museum>, ResMut<Notices>),
) {
    for wish in moves.read() {
        let Some(home) = own.folder.clone() else { return };
        let (from, folder) = match wish {
            MoveExhibit::Delete(path) => (path, home.join("deleted")),
            MoveExhibit::Restore(path) => (path, home),
        };
        let to = free_path(
            &folder,
            &from.file_stem().unwrap_or_default().to_string_lossy(),
            Presentation::is_built_in,
        );
        match (std::fs::create_dir_all(folder).and_then(|()| std::fs::rename(from, &to)), wish) {
            (Err(error), _) => {
                notices.warn(format!("{} was not moved: {}", from.display(), describe(&error)))
            }
            (Ok(()), MoveExhibit::Delete(_)) => {
                own.all.retain(|old| old.path != *from);
                own.latest.take_if(|latest| latest == from);
                museum.open(OpenExhibit::Timeline);
                own.undo.push(ExhibitChange::Deleted(to));
                notices.offer("The exhibit is deleted.", NoticeAction::undo("Undo", ExhibitHistory::Undo));
            }
            (Ok(()), MoveExhibit::Restore(_)) => {}
        }
    }
}
