//! A player's own exhibit, as a file.

use std::path::Path;

use super::Presentation;
use super::script::{FORMAT, Outline, Script, syntax};
use crate::storage::{
    FileEncoding, Folders, describe, is_variant_file, keep_old_copy, read_start, write_safely,
};
use crate::text::excerpt;

const MOST_BYTES: usize = 1 << 20;

fn read_text(path: &Path) -> Result<String, String> {
    let bytes = read_start(path, MOST_BYTES as u64 + 1);
    match bytes.map_err(|error| format!("{}: cannot be read: {}", path.display(), describe(&error)))? {
        bytes if bytes.len() > MOST_BYTES => {
            Err(format!("{}: an exhibit may be at most {} MB", path.display(), MOST_BYTES >> 20))
        }
        // Web pages and word processors put no-break spaces between words.
        bytes => Ok(FileEncoding::of_user_file(&bytes).decode(&bytes).replace('\u{a0}', " ") + "\n"),
    }
}

/// Whether a RON file is meant as an exhibit, and not as a variant.
pub(crate) fn is_exhibit_file(path: &Path) -> bool {
    read_text(path).is_ok_and(|text| match syntax().from_str::<Outline>(&text) {
        Ok(outline) => outline.steps.is_some(),
        Err(_) => text.contains("caption") || text.contains("title:"),
    })
}

/// Returns the place at which each step begins, as `line:column`.
pub(super) fn places_of_steps(text: &str) -> Vec<String> {
    let steps = syntax().from_str::<Outline>(text).ok().and_then(|outline| outline.steps);
    let mut places = Vec::new();
    let mut line = 1;
    let mut column = 1;
    let mut counted = 0;
    for step in steps.unwrap_or_default() {
        let start = step.trim().get_ron().as_ptr().addr() - text.as_ptr().addr();
        for c in text[counted..start].chars() {
            column += 1;
            if c == '\n' {
                line += 1;
                column = 1;
            }
        }
        counted = start;
        places.push(format!("{line}:{column}"));
    }
    places
}

impl Presentation {
    /// Takes the id of a built-in exhibit or lesson, the path of a file, or the id of a file in the user's folder.
    pub(crate) fn find(name: &str) -> Result<Presentation, String> {
        let own = Folders::find()
            .map(|folders| folders.exhibits.join(format!("{name}.ron")))
            .filter(|path| path.is_file());
        match own {
            _ if super::built_in(name).is_some() => Presentation::open(name),
            _ if is_variant_file(Path::new(name)) || Path::new(name).is_file() => {
                Presentation::load(Path::new(name))
            }
            Some(path) => Presentation::load(&path),
            None => {
                let ids: Vec<_> = super::exhibits().into_iter().map(|card| card.id).collect();
                Err(format!("there is no exhibit `{}`; choose from {}", excerpt(name), ids.join(", ")))
            }
        }
    }

    /// Opens a file. A step whose variant has gone or changed gets a notice, and is listed in [`Presentation::faults`].
    pub(crate) fn load(path: &Path) -> Result<Presentation, String> {
        let text = read_text(path)?;
        let name = path.display().to_string();
        if syntax().from_str::<Outline>(&text).is_ok_and(|outline| outline.format > FORMAT) {
            return Err(format!("{name}: this file needs a newer program; this one reads format {FORMAT}"));
        }
        let mut tour = Presentation::with_stand_ins(&name, &text)?;
        tour.card.id = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(tour)
    }
}

/// Changes an exhibit's file, or begins one with this title. Each step is first made to stand alone, so that any
/// may be moved or left out. A file that was written by hand is kept beside the new one, with its comments.
pub(crate) fn rewrite(
    path: &Path,
    title: &str,
    change: impl FnOnce(&mut Script),
) -> Result<Presentation, String> {
    let fail = |error: std::io::Error| format!("{} was not written: {}", path.display(), describe(&error));
    let (mut script, mut is_by_hand) = (Script::new(title), false);
    if path.exists() {
        let (tour, text) = (Presentation::load(path)?, read_text(path)?);
        script = Script::parse(&text)?;
        is_by_hand = script.text().trim() != text.trim();
        script.steps = tour.steps.iter().map(|step| step.standing_alone()).collect();
    }
    change(&mut script);
    let text = script.text();
    if text.len() > MOST_BYTES {
        return Err(format!("an exhibit may be at most {} MB", MOST_BYTES >> 20));
    }
    Presentation::with_stand_ins(&path.display().to_string(), &text)?;
    if is_by_hand {
        keep_old_copy(path).map_err(fail)?;
    }
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| write_safely(path, text.as_bytes()))
        .map_err(fail)?;
    Presentation::load(path)
}
