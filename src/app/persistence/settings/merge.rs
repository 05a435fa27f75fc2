//! Merging one window's changes into the settings file, on the writer's thread.
//!
//! This is a three-way merge, as in version control. *Ours* is what the window has now, *base* is what it had
//! when it last read or wrote the file, and *theirs* is what the file holds. Wherever ours differs from the
//! base, the window has made a change, and ours is written. Everywhere else theirs stays.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use super::stored::{ReadError, StoredSettings};
use crate::app::profile::Profile;
use crate::app::settings::Settings;
use crate::library::{PendingWrite, WriteOutcome};
use crate::storage::{describe_io_error, rename_as_damaged};

/// A write that puts one window's changes into the settings file, and keeps those that others have made.
pub(super) struct SettingsUpdate {
    /// The window's present settings and profile.
    pub ours: StoredSettings,
    /// The window's settings and profile when it last read or wrote the file. Successive updates share this,
    /// and each one that succeeds advances it.
    pub base: Arc<Mutex<StoredSettings>>,
    /// Whether the next start is to resume this window's game, view and size, because the window is closing.
    pub is_to_be_resumed: bool,
}

impl PendingWrite for SettingsUpdate {
    fn carry_out(&self, path: &Path) -> WriteOutcome {
        let base = self.lock_base().clone();
        let remark = self.update_file(path, &base).map_err(|error| describe_io_error(&error))?;
        *self.lock_base() = self.ours.clone();
        Ok(remark)
    }
}

impl SettingsUpdate {
    fn lock_base(&self) -> MutexGuard<'_, StoredSettings> {
        self.base.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Merges the changes since `base` into the file, and returns a remark for the player if there is one.
    fn update_file(&self, path: &Path, base: &StoredSettings) -> io::Result<Option<String>> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;

        // The lock keeps another window from writing between this read and this write. Windows cannot lock a
        // folder, so a failure is ignored, and that moment is unguarded there.
        let _folder_lock = lock_folder(folder);

        match StoredSettings::read(path) {
            Ok(theirs) => {
                let merged = self.merge(base, &theirs)?;
                if merged != theirs {
                    merged.write(path)?;
                }
                Ok(None)
            }
            Err(ReadError::Missing) => {
                self.ours.write(path)?;
                Ok(None)
            }
            Err(ReadError::Damaged { line }) => {
                let kept_at = rename_as_damaged(path)?;
                self.ours.write(path)?;
                Ok(Some(format!(
                    "The settings file was changed, and is damaged at line {line}. It is kept as {}.",
                    kept_at.display()
                )))
            }
            // The newer release would lose whatever this one does not understand.
            Err(ReadError::FromNewerRelease) => Ok(None),
            Err(ReadError::Unreadable(error)) => Err(error),
        }
    }

    /// Returns `theirs` with the changes that this window has made since `base`.
    fn merge(&self, base: &StoredSettings, theirs: &StoredSettings) -> io::Result<StoredSettings> {
        let settings = merge_settings(&base.settings, &self.ours.settings, &theirs.settings)?;
        let profile = self.merge_profile(&base.profile, &theirs.profile);
        Ok(StoredSettings::new(settings, profile))
    }

    /// Returns `theirs` with the changes that this window has made to its profile since `base`.
    fn merge_profile(&self, base: &Profile, theirs: &Profile) -> Profile {
        let ours = &self.ours.profile;
        let mut merged = theirs.clone();
        merged.take_changes(base, ours);

        if self.is_to_be_resumed {
            merged.window = ours.window;
            merged.view = ours.view.clone();
            merged.last_game = ours.last_game.clone();
        }
        merged
    }
}

/// Waits for an exclusive lock on a folder. The lock lasts until the returned handle is dropped.
fn lock_folder(folder: &Path) -> io::Result<File> {
    let handle = File::open(folder)?;
    handle.lock()?;
    Ok(handle)
}

/// Merges settings field by field. They pass through JSON values, so that no field has to be named here.
fn merge_settings(base: &Settings, ours: &Settings, theirs: &Settings) -> serde_json::Result<Settings> {
    let base = serde_json::to_value(base)?;
    let ours = serde_json::to_value(ours)?;
    let theirs = serde_json::to_value(theirs)?;
    serde_json::from_value(merge_values(&base, &ours, theirs))
}

/// Returns our value if it differs from `base`, and else theirs. Objects are merged field by field.
fn merge_values(base: &Value, ours: &Value, theirs: Value) -> Value {
    if ours == base {
        return theirs;
    }
    let (Value::Object(our_fields), Value::Object(mut merged_fields)) = (ours, theirs) else {
        return ours.clone();
    };

    // `merged_fields` starts out as their fields, so any that only they have is kept.
    for (name, our_value) in our_fields {
        let their_value = merged_fields.remove(name).unwrap_or_else(|| our_value.clone());
        let merged_value = merge_values(&base[name], our_value, their_value);
        merged_fields.insert(name.clone(), merged_value);
    }
    Value::Object(merged_fields)
}
