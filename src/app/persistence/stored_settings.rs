//! The contents of the settings file, and merging one window's changes into it.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::app::profile::Profile;
use crate::app::settings::Settings;
use crate::library::{PendingWrite, WriteOutcome};
use crate::storage::{decode_own_file, describe, read_start, set_aside, write_safely};

const VERSION: u32 = 1;

const MAX_BYTES: u64 = 1 << 20;

/// All that the settings file holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stored {
    version: u32,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default, rename = "memory")]
    pub profile: Profile,
}

/// The one field that a settings file of any version has.
#[derive(Deserialize)]
#[serde(rename = "Stored")]
struct Versioned {
    version: u32,
}

/// Why the settings file gives no settings.
pub(crate) enum Unusable {
    Missing,
    Unreadable(io::Error),
    FromNewerRelease,
    Damaged { line: usize },
}

impl Stored {
    pub(crate) fn new(settings: Settings, profile: Profile) -> Stored {
        Stored { version: VERSION, settings, profile }
    }

    pub(crate) fn read(path: &Path) -> Result<Stored, Unusable> {
        let text = match read_start(path, MAX_BYTES) {
            Ok(bytes) => decode_own_file(&bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => return Err(Unusable::Missing),
            Err(error) => return Err(Unusable::Unreadable(error)),
        };
        if ron::from_str::<Versioned>(&text).is_ok_and(|file| file.version > VERSION) {
            return Err(Unusable::FromNewerRelease);
        }
        match ron::from_str::<Stored>(&text) {
            Ok(stored) => Ok(Stored::new(stored.settings.within_limits(), stored.profile)),
            Err(error) => Err(Unusable::Damaged { line: error.span.start.line }),
        }
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let text = ron::ser::to_string_pretty(self, Default::default()).map_err(io::Error::other)?;
        write_safely(path, format!("{text}\n").as_bytes())
    }
}

/// Writes one window's changes into the settings file, and keeps those that others have made.
pub(crate) struct SettingsUpdate {
    /// The window's settings and profile now.
    pub ours: Stored,
    /// What they were when the window last read or wrote the file. The difference is what it has changed.
    pub base: Arc<Mutex<Stored>>,
    /// The window is closing, so the next start is to resume its game, view and size.
    pub is_to_be_resumed: bool,
}

impl PendingWrite for SettingsUpdate {
    fn carry_out(&self, path: &Path) -> WriteOutcome {
        let base = self.base.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let remark = self.update_file(path, &base).map_err(|error| describe(&error))?;
        *self.base.lock().unwrap_or_else(PoisonError::into_inner) = self.ours.clone();
        Ok(remark)
    }
}

impl SettingsUpdate {
    /// Merges the changes since `base` into the file, and returns a remark for the player if there is one.
    fn update_file(&self, path: &Path, base: &Stored) -> io::Result<Option<String>> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        // This keeps another window from writing between our read and our write. Windows cannot lock a
        // folder, and has that moment unguarded.
        let _lock = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));
        let mut remark = None;
        match Stored::read(path) {
            Ok(theirs) => {
                let merged = self.merged(base, &theirs)?;
                if merged != theirs {
                    merged.write(path)?;
                }
            }
            Err(Unusable::Missing) => self.ours.write(path)?,
            Err(Unusable::Damaged { line }) => {
                let kept = set_aside(path)?;
                self.ours.write(path)?;
                remark = Some(format!(
                    "The settings file was changed, and is damaged at line {line}. It is kept as {}.",
                    kept.display()
                ));
            }
            Err(Unusable::FromNewerRelease) => {}
            Err(Unusable::Unreadable(error)) => return Err(error),
        }
        Ok(remark)
    }

    fn merged(&self, base: &Stored, theirs: &Stored) -> io::Result<Stored> {
        let settings = merge_values(
            &serde_json::to_value(&base.settings)?,
            &serde_json::to_value(&self.ours.settings)?,
            serde_json::to_value(&theirs.settings)?,
        );
        let ours = &self.ours.profile;
        let mut profile = theirs.profile.clone();
        profile.take_changes(&base.profile, ours);
        if self.is_to_be_resumed {
            profile.window = ours.window;
            profile.view = ours.view.clone();
            profile.last_game = ours.last_game.clone();
        }
        Ok(Stored::new(serde_json::from_value(settings)?, profile))
    }
}

/// A three-way merge, field by field: our value where it differs from `base`, and else theirs.
fn merge_values(base: &Value, ours: &Value, theirs: Value) -> Value {
    if ours == base {
        return theirs;
    }
    let (Value::Object(our_fields), Value::Object(mut fields)) = (ours, theirs) else {
        return ours.clone();
    };
    for (name, our_value) in our_fields {
        let their_value = fields.remove(name).unwrap_or_else(|| our_value.clone());
        fields.insert(name.clone(), merge_values(&base[name], our_value, their_value));
    }
    Value::Object(fields)
}
