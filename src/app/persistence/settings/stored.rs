//! The format of the settings file, which is RON with a version number.

use std::io::{self, ErrorKind};
use std::path::Path;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use crate::app::profile::Profile;
use crate::app::settings::Settings;
use crate::storage::{read_at_most, write_safely};
use crate::text::decode_own_file;

/// The version of the format that this release writes, and the newest that it reads.
const FORMAT_VERSION: u32 = 1;

/// The most bytes that are read of the file: 1 MB, which is far more than any real one has.
const MAX_BYTES: u64 = 1 << 20;

/// All that the settings file holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Stored")]
pub(super) struct StoredSettings {
    version: u32,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default, rename = "memory")]
    pub profile: Profile,
}

/// The one field that a settings file of any version has.
#[derive(Deserialize)]
#[serde(rename = "Stored")]
struct VersionOnly {
    version: u32,
}

/// The reason why the settings file gives no settings.
pub(super) enum ReadError {
    Missing,
    Unreadable(io::Error),
    FromNewerRelease,
    /// The text cannot be parsed from this line on.
    Damaged {
        line: usize,
    },
}

impl StoredSettings {
    pub(super) fn new(settings: Settings, profile: Profile) -> StoredSettings {
        StoredSettings { version: FORMAT_VERSION, settings, profile }
    }

    /// Reads the file. Any setting that is out of range is brought within its limits.
    pub(super) fn read(path: &Path) -> Result<StoredSettings, ReadError> {
        let text = match read_at_most(path, MAX_BYTES) {
            Ok(bytes) => decode_own_file(&bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => return Err(ReadError::Missing),
            Err(error) => return Err(ReadError::Unreadable(error)),
        };

        // The version is read by itself first, so that a newer format is not mistaken for damage.
        if let Ok(header) = ron::from_str::<VersionOnly>(&text)
            && header.version > FORMAT_VERSION
        {
            return Err(ReadError::FromNewerRelease);
        }

        match ron::from_str::<StoredSettings>(&text) {
            Ok(stored) => Ok(StoredSettings::new(stored.settings.within_limits(), stored.profile)),
            Err(error) => Err(ReadError::Damaged { line: error.span.start.line }),
        }
    }

    /// Replaces the whole file.
    pub(super) fn write(&self, path: &Path) -> io::Result<()> {
        let text = ron::ser::to_string_pretty(self, PrettyConfig::default()).map_err(io::Error::other)?;
        write_safely(path, format!("{text}\n").as_bytes())
    }
}

impl Default for StoredSettings {
    fn default() -> StoredSettings {
        StoredSettings::new(Settings::default(), Profile::default())
    }
}
