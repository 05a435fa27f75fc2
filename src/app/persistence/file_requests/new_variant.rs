//! Writing a variant that was made in the window to the player's variants folder, and starting a game of it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::params::FileParams;
use crate::rules::{Choices, Game, Position, Variant, built_in_ids};
use crate::storage::{describe_io_error, load_variant, unused_ron_path, write_safely};

/// A variant whose file has been written and has loaded without faults.
struct CreatedVariant {
    variant: Arc<Variant>,
    path: PathBuf,
}

impl FileParams<'_> {
    /// Writes `text` to a new variant file that is named after `name`, and begins a game of that variant with
    /// the options in `choices`.
    pub(super) fn create_variant(&mut self, name: String, text: String, choices: Choices) {
        let Some(storage) = &self.storage else {
            self.notices.warn("There is no folder for variants of your own.");
            return;
        };

        let folder = storage.folders.variants.clone();
        let create = move || write_and_load(&folder, &name, &text, &choices);

        self.run_in_background(create, |files, result| match result {
            Ok(CreatedVariant { variant, path }) => {
                files.begin_game_with_same_players(Game::new(Position::start(&variant)));
                files.notices.announce(format!("Your variant is in the gallery, and in {}", path.display()));
            }
            Err(warning) => files.notices.warn(warning),
        });
    }
}

/// Writes a new variant file in `folder`, and loads it. A file that does not load is removed again. The error
/// is a warning for the player.
fn write_and_load(
    folder: &Path,
    name: &str,
    text: &str,
    choices: &Choices,
) -> Result<CreatedVariant, String> {
    // The file must not be named like a built-in variant. Another variant that gave this name as its parent
    // would get the built-in variant, which is found first.
    let is_built_in_id = |stem: &str| built_in_ids().contains(&stem);
    let path = unused_ron_path(folder, name, is_built_in_id);

    if let Err(error) = write_in_folder(folder, &path, text) {
        return Err(format!("{} was not written: {}", path.display(), describe_io_error(&error)));
    }

    let variant = load_variant(&path).and_then(|definition| definition.build(choices));
    match variant {
        Ok(variant) => Ok(CreatedVariant { variant, path }),
        Err(faults) => {
            // The faults matter more to the player than a failure to tidy up.
            let _ = std::fs::remove_file(&path);
            Err(format!("That game cannot be played, so it is not kept. {faults}"))
        }
    }
}

/// Writes the file at `path`, after creating its `folder` if need be.
fn write_in_folder(folder: &Path, path: &Path, text: &str) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    write_safely(path, text.as_bytes())
}
