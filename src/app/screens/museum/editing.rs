//! Edits the player's own exhibits. Each edit rewrites the exhibit's file at once, and can be undone.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::history::{ExhibitChange, FileRewrite, undo_button};
use super::own_exhibits::{OwnExhibits, read_bytes, refresh_if_open};
use super::state::Museum;
use crate::app::notices::Notices;
use crate::exhibits::{Presentation, PresentationInfo, ScriptStep, rewrite_exhibit};
use crate::storage::unused_ron_path;
use crate::text::counted;

/// The title of the exhibit that is begun when an edit finds that its file has gone.
const FALLBACK_TITLE: &str = "My exhibit";

/// Asks for a change to one of the player's own exhibits.
///
/// A step that is added may be borrowed from another presentation. That *lender* comes with the
/// step, so that the exhibit can credit its sources.
#[derive(Message, Clone)]
pub(crate) enum EditExhibit {
    /// Creates an exhibit. Holds its title, its first step, and the step's lender if it has one.
    Create(String, ScriptStep, Option<PresentationInfo>),
    /// Adds a step. Holds the exhibit's path, the index that the step gets, the step, and its lender
    /// if it has one. An index beyond the end puts the step last.
    InsertStep(PathBuf, usize, ScriptStep, Option<PresentationInfo>),
    /// Exchanges the steps at two indices. The view follows the step at `from` to its new place.
    SwapSteps { path: PathBuf, from: usize, to: usize },
    /// Removes the step at `index`.
    RemoveStep { path: PathBuf, index: usize },
    /// Replaces the caption of the step at `index`.
    SetCaption { path: PathBuf, index: usize, caption: String },
    /// Replaces the exhibit's title. Its file keeps its name.
    SetTitle { path: PathBuf, title: String },
}

impl EditExhibit {
    /// Returns the file that this edit writes. A new exhibit gets an unused name in `folder`.
    fn target_path(&self, folder: &Path) -> PathBuf {
        match self {
            EditExhibit::Create(title, ..) => unused_ron_path(folder, title, Presentation::is_built_in),
            EditExhibit::InsertStep(path, ..)
            | EditExhibit::SwapSteps { path, .. }
            | EditExhibit::RemoveStep { path, .. }
            | EditExhibit::SetCaption { path, .. }
            | EditExhibit::SetTitle { path, .. } => path.clone(),
        }
    }

    /// Returns the title that the exhibit gets if its file does not exist yet.
    fn title_for_new_file(&self) -> &str {
        match self {
            EditExhibit::Create(title, ..) => title,
            _ => FALLBACK_TITLE,
        }
    }

    /// Returns the presentation from which this edit borrows a step, if it does.
    fn lender(&self) -> Option<&PresentationInfo> {
        match self {
            EditExhibit::Create(.., lender) | EditExhibit::InsertStep(.., lender) => lender.as_ref(),
            _ => None,
        }
    }

    /// Makes this edit's change to an exhibit's steps. Returns the new index of the step that it
    /// has moved, if it is a swap.
    ///
    /// An edit of a step that does not exist is ignored. That can happen if another program has
    /// changed the file in the meantime.
    fn apply_to_steps(&self, steps: &mut Vec<ScriptStep>) -> Option<usize> {
        let step_count = steps.len();
        match self {
            EditExhibit::Create(_title, step, _lender) => steps.push(step.clone()),
            EditExhibit::InsertStep(_path, index, step, _lender) => {
                steps.insert(step_count.min(*index), step.clone());
            }
            EditExhibit::SwapSteps { from, to, .. } if *from < step_count && *to < step_count => {
                steps.swap(*from, *to);
                return Some(*to);
            }
            EditExhibit::RemoveStep { index, .. } if *index < step_count => {
                steps.remove(*index);
            }
            EditExhibit::SetCaption { index, caption, .. } if *index < step_count => {
                steps[*index].set_caption(caption);
            }
            _ => {}
        }
        None
    }
}

/// Carries out the requested edits, and stops at the first that fails.
pub(super) fn apply_edits(
    mut edits: MessageReader<EditExhibit>,
    mut own_exhibits: ResMut<OwnExhibits>,
    mut museum: ResMut<Museum>,
    mut notices: ResMut<Notices>,
) {
    for edit in edits.read() {
        let Some(folder) = &own_exhibits.folder else {
            notices.warn("There is no folder for exhibits of your own.");
            return;
        };
        let path = edit.target_path(folder);
        let before = read_bytes(&path);
        let step_index = museum.current_step_index();

        let EditedExhibit { presentation, moved_step_index } = match edit_file(&path, edit) {
            Ok(edited) => edited,
            Err(reason) => {
                notices.warn(reason);
                return;
            }
        };
        refresh_if_open(&mut museum, &path, &presentation, moved_step_index.unwrap_or(step_index));
        announce_edit(edit, &presentation, &mut notices);
        own_exhibits.record_saved(&path, presentation);

        // A new exhibit has no earlier contents to go back to. The player deletes it instead.
        own_exhibits.history.redo_stack.clear();
        let is_new_file = before.is_empty();
        if !is_new_file {
            let after = read_bytes(&path);
            let change = ExhibitChange::Rewritten(FileRewrite { path, before, after, step_index });
            own_exhibits.history.undo_stack.push(change);
        }
    }
}

/// An exhibit as it is after an edit.
struct EditedExhibit {
    presentation: Presentation,
    /// The new index of the step that the edit has moved, if it has moved one.
    moved_step_index: Option<usize>,
}

/// Applies an edit to the file at `path`, which is created if it does not exist.
fn edit_file(path: &Path, edit: &EditExhibit) -> Result<EditedExhibit, String> {
    let mut moved_step_index = None;
    let presentation = rewrite_exhibit(path, edit.title_for_new_file(), |script| {
        if let Some(lender) = edit.lender() {
            script.credit(lender);
        }
        if let EditExhibit::SetTitle { title, .. } = edit {
            script.title = title.clone();
        }
        moved_step_index = edit.apply_to_steps(&mut script.steps);
    })?;
    Ok(EditedExhibit { presentation, moved_step_index })
}

/// Tells the player that a step has been added or removed. Other edits need no notice.
fn announce_edit(edit: &EditExhibit, presentation: &Presentation, notices: &mut Notices) {
    // The Undo button of an earlier notice would undo this edit, and not the one that it names.
    notices.withdraw_undo();

    match edit {
        EditExhibit::RemoveStep { .. } => notices.offer("The step is removed.", undo_button()),
        EditExhibit::Create(..) | EditExhibit::InsertStep(..) => {
            let title = &presentation.info.title;
            let steps = counted(presentation.steps.len(), "step");
            notices.tell(format!("{title} has {steps} now. It is in the Museum."));
        }
        _ => {}
    }
}
