//! Writing a variant that was made in the window, and starting it.

use super::params::FileParams;
use crate::rules::{Choices, Game, Position, built_in_ids};
use crate::storage::{describe, free_path, load_variant, write_safely};

impl FileParams<'_> {
    pub(crate) fn create_variant(&mut self, name: String, text: String, choices: Choices) {
        let Some(folder) = self.storage.as_ref().map(|storage| storage.folders.variants.clone()) else {
            return self.notices.warn("There is no folder for variants of your own.");
        };
        let work = move || {
            // A built-in parent is found before a file of its name.
            let path = free_path(&folder, &name, |stem| built_in_ids().contains(&stem));
            let written =
                std::fs::create_dir_all(&folder).and_then(|()| write_safely(&path, text.as_bytes()));
            written.map_err(|error| format!("{} was not written: {}", path.display(), describe(&error)))?;
            let variant = load_variant(&path).and_then(|definition| definition.build(&choices));
            variant.map(|variant| (variant, path.clone())).map_err(|faults| {
                let _ = std::fs::remove_file(&path);
                format!("That game cannot be played, so it is not kept. {faults}")
            })
        };
        self.in_background(work, |files, created| match created {
            Ok((variant, path)) => {
                files.play_from(Game::new(Position::start(&variant)));
                files.notices.announce(format!("Your variant is in the gallery, and in {}", path.display()));
            }
            Err(reason) => files.notices.warn(reason),
        });
    }
}
