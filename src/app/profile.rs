//! What the program remembers without being asked.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::app::board::View;

const RECENT_FILES: usize = 12;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Profile {
    pub window: Option<(u32, u32)>,
    /// With the id of the variant that it looked at.
    pub view: Option<(String, View)>,
    pub recent_files: Vec<PathBuf>,
    /// The lessons and practice mates that are done.
    pub done: BTreeSet<String>,
    pub welcomed: bool,
    pub last_game: Option<LastGame>,
}

/// The game in hand. It is noted here, so that looking at a game does not change its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastGame {
    /// In the library's folder.
    pub file: String,
    /// Nothing for the live position.
    pub cursor: Option<String>,
}

impl Profile {
    /// Makes the same changes to this profile that have turned `before` into `after`.
    pub(crate) fn take_changes(&mut self, before: &Profile, after: &Profile) {
        if after.window != before.window {
            self.window = after.window;
        }
        if after.view != before.view {
            self.view = after.view.clone();
        }
        if after.last_game != before.last_game {
            self.last_game = after.last_game.clone();
        }
        if after.recent_files != before.recent_files {
            for path in after.recent_files.iter().rev() {
                let is_newest = after.recent_files.first() == Some(path);
                if is_newest || !before.recent_files.contains(path) {
                    self.remember_file(path);
                }
            }
            self.recent_files
                .retain(|path| after.recent_files.contains(path) || !before.recent_files.contains(path));
        }
        self.done.extend(after.done.iter().cloned());
        self.welcomed |= after.welcomed;
    }

    pub(crate) fn remember_file(&mut self, path: &Path) {
        // The settings file can hold only a name that is text.
        if path.to_str().is_some() {
            self.recent_files.retain(|known| known != path);
            self.recent_files.insert(0, path.into());
            self.recent_files.truncate(RECENT_FILES);
        }
    }
}
