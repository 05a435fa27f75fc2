//! Finds, reads and writes the files of the player's own exhibits.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::script::{NEWEST_FORMAT, Outline, Script};
use super::{Presentation, built_in_exhibits};
use crate::storage::{
    Folders, describe_io_error, is_variant_file, keep_old_copy, read_at_most, write_safely,
};
use crate::text::FileEncoding;
use crate::text::excerpt;

/// The largest size of an exhibit's file, in the unit that messages give.
const MAX_MEGABYTES: usize = 1;
/// The largest size of an exhibit's file, in bytes.
const MAX_BYTES: usize = MAX_MEGABYTES * 1024 * 1024;

/// Web pages and word processors put this character between words, so pasted text may have it.
const NO_BREAK_SPACE: char = '\u{a0}';

impl Presentation {
    /// Opens a presentation by a name that the player has typed.
    ///
    /// The name is tried as the id of a built-in exhibit or lesson, then as the path of a file, and
    /// then as the id of a file in the player's folder of exhibits.
    pub(crate) fn find(name: &str) -> Result<Presentation, String> {
        if Presentation::is_built_in(name) {
            return Presentation::open_built_in(name);
        }

        // Exhibits have the same extension as variants. A name with it is a path even if no such file
        // exists, and the error then says so.
        let path = Path::new(name);
        let has_ron_extension = is_variant_file(path);
        if has_ron_extension || path.is_file() {
            return Presentation::load(path);
        }

        if let Some(own_path) = find_own_exhibit(name) {
            return Presentation::load(&own_path);
        }

        let ids: Vec<_> = built_in_exhibits().into_iter().map(|info| info.id).collect();
        Err(format!("there is no exhibit `{}`; choose from {}", excerpt(name), ids.join(", ")))
    }

    /// Opens an exhibit's file.
    ///
    /// A step whose variant has gone or changed shows a notice, and is listed in [`Presentation::faults`].
    pub(crate) fn load(path: &Path) -> Result<Presentation, String> {
        let text = read_text(path)?;
        let name = path.display().to_string();

        // The format is checked first, since the unknown fields of a newer one would be taken for faults.
        let is_too_new = Outline::parse(&text).is_some_and(|outline| outline.format > NEWEST_FORMAT);
        if is_too_new {
            return Err(format!(
                "{name}: this file needs a newer program; this one reads format {NEWEST_FORMAT}"
            ));
        }

        // Messages name the whole path, but the id is only the file's name.
        let mut presentation = Presentation::from_text_with_stand_ins(&name, &text)?;
        presentation.info.id = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(presentation)
    }
}

/// Returns the path of the exhibit with this id in the player's folder, if there is one.
fn find_own_exhibit(id: &str) -> Option<PathBuf> {
    let path = Folders::find()?.exhibits.join(format!("{id}.ron"));
    if path.is_file() { Some(path) } else { None }
}

/// Returns whether a RON file is meant as an exhibit, and not as a variant.
pub(crate) fn is_exhibit_file(path: &Path) -> bool {
    let Ok(text) = read_text(path) else {
        return false;
    };
    match Outline::parse(&text) {
        Some(outline) => outline.steps.is_some(),
        // The file has a syntax error, so the names of an exhibit's fields are the only clue.
        None => text.contains("caption") || text.contains("title:"),
    }
}

/// Reads an exhibit's file, in whichever encoding it was saved.
fn read_text(path: &Path) -> Result<String, String> {
    // One byte beyond the limit is enough to tell that the file is too large.
    let bytes = read_at_most(path, MAX_BYTES as u64 + 1)
        .map_err(|error| format!("{}: cannot be read: {}", path.display(), describe_io_error(&error)))?;
    if bytes.len() > MAX_BYTES {
        return Err(format!("{}: an exhibit may be at most {MAX_MEGABYTES} MB", path.display()));
    }

    let encoding = FileEncoding::detect(&bytes);
    let mut text = encoding.decode(&bytes).replace(NO_BREAK_SPACE, " ");
    // Not every editor ends the last line.
    text.push('\n');
    Ok(text)
}

/// Applies `change` to the exhibit at `path`, saves it, and returns it as it now is.
///
/// If the file does not exist, `change` gets an empty exhibit called `title`. If the result would not
/// open, nothing is written. Comments are not written back, so a file that was written by hand is first
/// copied to `NAME.old-1`.
pub(crate) fn rewrite_exhibit(
    path: &Path,
    title: &str,
    change: impl FnOnce(&mut Script),
) -> Result<Presentation, String> {
    let mut draft = Draft::open(path, title)?;
    change(&mut draft.script);

    let text = draft.script.to_text();
    check_can_be_opened(path, &text)?;

    draft
        .save(path, &text)
        .map_err(|error| format!("{} was not written: {}", path.display(), describe_io_error(&error)))?;
    Presentation::load(path)
}

/// Fails if a file at `path` with this text could not be opened as an exhibit.
fn check_can_be_opened(path: &Path, text: &str) -> Result<(), String> {
    if text.len() > MAX_BYTES {
        return Err(format!("an exhibit may be at most {MAX_MEGABYTES} MB"));
    }
    Presentation::from_text_with_stand_ins(&path.display().to_string(), text)?;
    Ok(())
}

/// An exhibit that has been opened in order to be changed.
struct Draft {
    /// The exhibit's script. No step depends on those before it, so any may be moved or removed.
    script: Script,
    /// Whether the file differs from what the program would write, as it does if it has comments.
    was_written_by_hand: bool,
}

impl Draft {
    /// Opens the exhibit at `path`, or starts an empty one called `title` if there is no such file.
    fn open(path: &Path, title: &str) -> Result<Draft, String> {
        if !path.exists() {
            return Ok(Draft { script: Script::new(title), was_written_by_hand: false });
        }

        let presentation = Presentation::load(path)?;
        let text = read_text(path)?;
        let mut script = Script::parse(&text)?;
        let was_written_by_hand = script.to_text().trim() != text.trim();

        script.steps = presentation.steps.iter().map(|step| step.to_standalone_script()).collect();
        Ok(Draft { script, was_written_by_hand })
    }

    /// Writes `text`, the draft's new contents, to `path`. Keeps a copy of a file that was written by hand.
    fn save(&self, path: &Path, text: &str) -> io::Result<()> {
        if self.was_written_by_hand {
            keep_old_copy(path)?;
        }
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        write_safely(path, text.as_bytes())
    }
}
