//! Undoing and redoing the changes to the player's own exhibits.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::own_exhibits::{ExhibitChange, ExhibitHistory, MoveExhibit, OwnExhibits, Rewritten};
use super::state::{Museum, OpenExhibit};
use crate::app::controls::Control;
use crate::app::notices::Notices;
use crate::exhibits::Presentation;
use crate::storage::{describe, write_safely};

/// In the museum, the Undo and Redo controls act on the player's exhibits.
pub(crate) fn read_controls(
    mut controls: MessageReader<Control>,
    mut requests: MessageWriter<ExhibitHistory>,
) {
    for control in controls.read() {
        match control {
            Control::Undo => _ = requests.write(ExhibitHistory::Undo),
            Control::Redo => _ = requests.write(ExhibitHistory::Redo),
            _ => {}
        }
    }
}

/// Undoes or redoes the latest change to an exhibit, however long ago it was made, and shows the result.
pub(crate) fn undo_and_redo(
    mut requests: MessageReader<ExhibitHistory>,
    mut moves: MessageWriter<MoveExhibit>,
    mut own: ResMut<OwnExhibits>,
    mut museum: ResMut<Museum>,
    mut notices: ResMut<Notices>,
) {
    for &request in requests.read() {
        let (change, news) = match request {
            ExhibitHistory::Undo => (own.undo.pop(), "The change to the exhibit is undone."),
            ExhibitHistory::Redo => {
                (own.redo.pop().map(ExhibitChange::Rewritten), "The change to the exhibit is made again.")
            }
        };
        notices.withdraw_undo();
        let rewritten = match change {
            Some(ExhibitChange::Rewritten(rewritten)) => rewritten,
            Some(ExhibitChange::Deleted(kept)) => {
                moves.write(MoveExhibit::Restore(kept));
                continue;
            }
            None => continue,
        };
        match restore(&rewritten) {
            Ok(tour) => {
                show(&mut museum, rewritten.path.clone(), tour.clone(), rewritten.step);
                own.put(&rewritten.path, tour);
                let reversal = Rewritten { before: rewritten.after, after: rewritten.before, ..rewritten };
                if request == ExhibitHistory::Undo {
                    own.redo.push(reversal);
                } else {
                    own.undo.push(ExhibitChange::Rewritten(reversal));
                }
                notices.tell(news);
            }
            Err(reason) => notices.warn(reason),
        }
    }
}

/// Gives an exhibit's file the bytes that it had before a change, unless it has changed again since.
fn restore(change: &Rewritten) -> Result<Presentation, String> {
    let path: &Path = &change.path;
    let failed = |error| format!("{} was not changed: {}", path.display(), describe(&error));
    if std::fs::read(path).map_err(failed)? != change.after {
        return Err(format!(
            "{} has been changed by another program, so it is left as it is.",
            path.display()
        ));
    }
    write_safely(path, &change.before).map_err(failed)?;
    Presentation::load(path)
}

fn show(museum: &mut Museum, path: PathBuf, tour: Presentation, step: usize) {
    museum.open(OpenExhibit::Own(path, Box::new(tour)));
    if let Some(presenter) = &mut museum.exhibit {
        presenter.go_to(step);
        presenter.camera = presenter.step().camera;
    }
}
