//! Undoes and redoes the changes to the player's own exhibits that `history` has recorded.

use bevy::prelude::*;

use super::deleting::MoveExhibit;
use super::history::{ExhibitChange, FileRewrite, HistoryRequest};
use super::own_exhibits::OwnExhibits;
use super::state::{Museum, OpenExhibit};
use crate::app::controls::Control;
use crate::app::notices::Notices;
use crate::exhibits::Presentation;
use crate::storage::{describe_io_error, write_safely};

/// Makes the Undo and Redo controls act on the player's exhibits. This runs only in the museum.
pub(super) fn read_controls(
    mut controls: MessageReader<Control>,
    mut requests: MessageWriter<HistoryRequest>,
) {
    for control in controls.read() {
        let request = match control {
            Control::Undo => HistoryRequest::Undo,
            Control::Redo => HistoryRequest::Redo,
            _ => continue,
        };
        requests.write(request);
    }
}

/// Undoes or redoes the latest change to an exhibit, however long ago it was made, and shows the result.
pub(super) fn undo_and_redo(
    mut requests: MessageReader<HistoryRequest>,
    mut file_moves: MessageWriter<MoveExhibit>,
    mut own_exhibits: ResMut<OwnExhibits>,
    mut museum: ResMut<Museum>,
    mut notices: ResMut<Notices>,
) {
    for &request in requests.read() {
        // Any Undo button on a notice is out of date once the history has moved.
        notices.withdraw_undo();

        let change = match request {
            HistoryRequest::Undo => own_exhibits.history.undo_stack.pop(),
            HistoryRequest::Redo => own_exhibits.history.redo_stack.pop().map(ExhibitChange::Rewritten),
        };
        let rewrite = match change {
            Some(ExhibitChange::Rewritten(rewrite)) => rewrite,
            Some(ExhibitChange::Deleted { moved_to }) => {
                file_moves.write(MoveExhibit::Restore(moved_to));
                continue;
            }
            None => continue,
        };

        let presentation = match restore_old_contents(&rewrite) {
            Ok(presentation) => presentation,
            Err(reason) => {
                notices.warn(reason);
                continue;
            }
        };
        show_restored(&mut museum, &rewrite, presentation.clone());
        own_exhibits.record_saved(&rewrite.path, presentation);

        // Restoring the file was a rewrite too, which the opposite request can take back.
        let reversal = rewrite.reversed();
        match request {
            HistoryRequest::Undo => {
                own_exhibits.history.redo_stack.push(reversal);
                notices.tell("The change to the exhibit is undone.");
            }
            HistoryRequest::Redo => {
                own_exhibits.history.undo_stack.push(ExhibitChange::Rewritten(reversal));
                notices.tell("The change to the exhibit is redone.");
            }
        }
    }
}

/// Gives an exhibit's file the contents that it had before a rewrite, and loads it.
///
/// Fails if the file has changed again since, so that no work from another program is lost.
fn restore_old_contents(rewrite: &FileRewrite) -> Result<Presentation, String> {
    let path = &rewrite.path;
    let explain_failure =
        |error| format!("{} was not changed: {}", path.display(), describe_io_error(&error));

    let present_contents = std::fs::read(path).map_err(explain_failure)?;
    if present_contents != rewrite.after {
        return Err(format!(
            "{} has been changed by another program, so it is left as it is.",
            path.display()
        ));
    }

    write_safely(path, &rewrite.before).map_err(explain_failure)?;
    Presentation::load(path)
}

/// Opens a restored exhibit at the step that was visible when it was edited.
fn show_restored(museum: &mut Museum, rewrite: &FileRewrite, presentation: Presentation) {
    museum.open(OpenExhibit::Own { path: rewrite.path.clone(), presentation: Box::new(presentation) });
    museum.jump_to_step(rewrite.step_index);
}
