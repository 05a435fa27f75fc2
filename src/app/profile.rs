//! What the program remembers without being asked, such as the window's size and the recent files.
//!
//! The profile is stored in the settings file, beside the settings that the player chooses.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::app::board::View;

/// How many recent files are remembered.
const MAX_RECENT_FILES: usize = 12;

/// How many recent variants are remembered.
const MAX_RECENT_VARIANTS: usize = 3;

/// What the next start restores, apart from the settings and the games themselves.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Profile {
    /// The window's width and height, in logical pixels.
    pub window: Option<(u32, u32)>,
    /// The id of the variant that was last on the Play screen, and the view of its board.
    pub view: Option<(String, View)>,
    /// The game files that were last opened or saved, the newest first.
    pub recent_files: Vec<PathBuf>,
    /// The ids of the variants in which games were last begun, the newest first.
    pub recent_variants: Vec<String>,
    /// The keys of the finished lessons and mates that older releases have stored here.
    ///
    /// Progress belongs in `StoredProgress`, into which these keys are copied at every start. None is added
    /// here, and none is removed, so they are safe even if the log of progress cannot be written.
    #[serde(rename = "done")]
    pub legacy_done: BTreeSet<String>,
    /// Whether the player has got past the welcome that the first start shows.
    pub welcomed: bool,
    /// The game to resume.
    pub last_game: Option<LastGame>,
}

/// Which game was current, and which of its positions was visible.
///
/// This is kept in the profile so that looking through a game does not change the game's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastGame {
    /// The name of the game's file in the library's folder.
    pub file: String,
    /// Names the visible position, or is `None` if that was the live position.
    pub cursor: Option<String>,
}

impl Profile {
    /// Makes the same changes to this profile that have turned `before` into `after`.
    ///
    /// This merges one window's changes into the profile on disk, which other windows may have changed too.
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
        if after.recent_variants != before.recent_variants {
            self.recent_variants = after.recent_variants.clone();
        }
        if after.recent_files != before.recent_files {
            self.merge_recent_files(&before.recent_files, &after.recent_files);
        }

        // What either profile has achieved stays achieved.
        self.legacy_done.extend(after.legacy_done.iter().cloned());
        self.welcomed |= after.welcomed;
    }

    /// Puts `path` at the top of the recent files.
    pub(crate) fn remember_file(&mut self, path: &Path) {
        // The settings file is text, so it cannot hold a path that is not valid Unicode.
        if path.to_str().is_none() {
            return;
        }
        self.recent_files.retain(|known| known != path);
        self.recent_files.insert(0, path.into());
        self.recent_files.truncate(MAX_RECENT_FILES);
    }

    /// Puts a variant at the top of the recent variants.
    pub(crate) fn remember_variant(&mut self, id: &str) {
        self.recent_variants.retain(|known| known != id);
        self.recent_variants.insert(0, id.into());
        self.recent_variants.truncate(MAX_RECENT_VARIANTS);
    }

    /// Adds the files that were used between the lists `before` and `after`, and removes those that left.
    fn merge_recent_files(&mut self, before: &[PathBuf], after: &[PathBuf]) {
        // The oldest goes first, since each is put at the top.
        for path in after.iter().rev() {
            let is_newest = after.first() == Some(path);
            let was_added = !before.contains(path);
            if is_newest || was_added {
                self.remember_file(path);
            }
        }

        let was_removed = |path: &PathBuf| before.contains(path) && !after.contains(path);
        self.recent_files.retain(|path| !was_removed(path));
    }
}

/// Notes that the player has found their way into the program, so that the welcome is not shown again.
pub(crate) fn end_welcome(mut profile: ResMut<Profile>) {
    profile.welcomed = true;
}
