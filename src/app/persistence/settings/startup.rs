//! Loading the settings file when the program starts, and telling the player if it cannot be used.

use std::path::Path;

use super::stored::{ReadError, StoredSettings};
use crate::app::notices::Notices;
use crate::app::persistence::storage::Storage;
use crate::app::profile::Profile;
use crate::app::settings::Settings;
use crate::storage::{Folders, rename_as_damaged};

/// Opens the player's folders, and returns them with the stored settings and profile. If the settings file
/// cannot be used, these are the defaults, and a notice says why.
pub(crate) fn open_storage(folders: Folders, notices: &mut Notices) -> (Storage, Settings, Profile) {
    let stored = load_settings(&folders.settings, notices);
    let is_settings_file_usable = stored.is_some();
    let storage = Storage::new(folders, is_settings_file_usable);

    let stored = stored.unwrap_or_default();
    (storage, stored.settings, stored.profile)
}

/// Reads the settings file. Returns `None` if it is there but must be neither used nor replaced.
fn load_settings(path: &Path, notices: &mut Notices) -> Option<StoredSettings> {
    let name = path.display();
    match StoredSettings::read(path) {
        Ok(stored) => Some(stored),
        Err(ReadError::Missing) => Some(StoredSettings::default()),
        Err(ReadError::Unreadable(error)) => {
            notices.warn(format!("{name} cannot be read: {error}. The settings are the defaults."));
            None
        }
        Err(ReadError::FromNewerRelease) => {
            notices.warn(format!(
                "{name} is from a newer Raumschach, so it is left alone and no settings are kept."
            ));
            None
        }
        Err(ReadError::Damaged { line }) => match rename_as_damaged(path) {
            Ok(new_path) => {
                notices.warn(describe_damage(line, &new_path));
                Some(StoredSettings::default())
            }
            // The damaged file is still in its place, and writing the settings would destroy it.
            Err(_) => {
                notices.warn(describe_damage(line, path));
                None
            }
        },
    }
}

/// Returns the warning about a settings file that is damaged at `line`, and is kept at `kept_at`.
fn describe_damage(line: usize, kept_at: &Path) -> String {
    let kept_at = kept_at.display();
    format!(
        "The settings were damaged at line {line}, so these are the defaults. The file is kept as {kept_at}."
    )
}
