//! Deletes the player's own exhibits, and brings them back.
//!
//! Nothing is really erased: deleting only moves the file into a subfolder.

use std::io;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::history::{ExhibitChange, undo_button};
use super::own_exhibits::OwnExhibits;
use super::state::{Museum, OpenExhibit};
use crate::app::notices::Notices;
use crate::exhibits::Presentation;
use crate::storage::{describe_io_error, unused_ron_path};

/// The subfolder of the exhibits folder in which deleted exhibits are kept.
const DELETED_FOLDER: &str = "deleted";

/// Asks for an exhibit's file to be moved. The path is the one that the file has at present.
#[derive(Message, Clone)]
pub(super) enum MoveExhibit {
    /// Moves the file into the folder of deleted exhibits.
    Delete(PathBuf),
    /// Moves a deleted file back into the exhibits folder.
    Restore(PathBuf),
}

/// Carries out the requests to delete and restore exhibits.
pub(super) fn move_files(
    mut requests: MessageReader<MoveExhibit>,
    mut own_exhibits: ResMut<OwnExhibits>,
    mut museum: ResMut<Museum>,
    mut notices: ResMut<Notices>,
) {
    for request in requests.read() {
        let Some(exhibits_folder) = &own_exhibits.folder else { return };
        match request {
            MoveExhibit::Delete(path) => match move_into(path, &exhibits_folder.join(DELETED_FOLDER)) {
                Ok(moved_to) => {
                    own_exhibits.record_deleted(path);
                    own_exhibits.history.undo_stack.push(ExhibitChange::Deleted { moved_to });
                    museum.open(OpenExhibit::Timeline);
                    notices.offer("The exhibit is deleted.", undo_button());
                }
                Err(error) => notices.warn(failure_message(path, &error)),
            },
            // The folder's watcher sees the file come back, and lists it again.
            MoveExhibit::Restore(path) => {
                if let Err(error) = move_into(path, exhibits_folder) {
                    notices.warn(failure_message(path, &error));
                }
            }
        }
    }
}

/// Moves a file into `folder`, and returns its new path. The file is given a number if its name is
/// taken, whether by another file or by a built-in exhibit.
fn move_into(file: &Path, folder: &Path) -> io::Result<PathBuf> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let destination = unused_ron_path(folder, &name, Presentation::is_built_in);

    std::fs::create_dir_all(folder)?;
    std::fs::rename(file, &destination)?;
    Ok(destination)
}

/// Returns the warning for a file that could not be moved.
fn failure_message(file: &Path, error: &io::Error) -> String {
    format!("{} was not moved: {}", file.display(), describe_io_error(error))
}
