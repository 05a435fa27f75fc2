//! The exhibits and lessons that are compiled into the program.
//!
//! Each is a script in `assets/exhibits` or `assets/lessons`, named `NUMBER-ID.ron`. The number sets the
//! order: `03-five-board.ron` is the third exhibit, and has the id `five-board`.

use include_dir::{Dir, File, include_dir};

use super::resolve::resolve_steps;
use super::script::Script;
use super::{Presentation, PresentationInfo};
use crate::rules::Position;

/// The scripts of the museum's exhibits.
static EXHIBITS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets/exhibits");
/// The scripts of the lessons.
static LESSONS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");

/// What the picture on an exhibit's card in the museum shows.
#[derive(Clone)]
pub(crate) struct Cover {
    pub position: Position,
    /// How far the levels are slid apart, or `None` if the exhibit does not say.
    pub spread: Option<f32>,
}

/// Lists the built-in exhibits, in the order of the museum's timeline.
pub(crate) fn built_in_exhibits() -> Vec<PresentationInfo> {
    list_folder(&EXHIBITS)
}

/// Lists the lessons, in the order of the course.
pub(crate) fn built_in_lessons() -> Vec<PresentationInfo> {
    list_folder(&LESSONS)
}

impl Presentation {
    /// Returns whether a built-in exhibit or lesson has this id.
    pub(crate) fn is_built_in(id: &str) -> bool {
        script_text(id).is_some()
    }

    /// Opens the built-in exhibit or lesson with this id.
    pub(crate) fn open_built_in(id: &str) -> Result<Presentation, String> {
        let Some(text) = script_text(id) else {
            return Err(format!("there is no exhibit or lesson `{id}`"));
        };
        Presentation::from_text(id, text)
    }

    /// Returns the cover of the built-in exhibit with this id: the step that its script names for
    /// that, or else the first.
    ///
    /// This is quicker than opening the exhibit, since the steps after the cover are not played.
    pub(crate) fn cover(id: &str) -> Option<Cover> {
        let script = Script::parse(script_text(id)?).ok()?;
        let (step_number, spread) = match script.cover {
            Some((step_number, spread)) => (step_number, Some(spread)),
            None => (1, None),
        };

        let steps_up_to_cover = script.steps.get(..step_number)?;
        let resolved = resolve_steps(steps_up_to_cover).ok()?;
        let cover_step = resolved.steps.last()?;
        Some(Cover { position: cover_step.game().position().clone(), spread })
    }
}

/// Lists the scripts in a folder, in the order of their files' names.
fn list_folder(folder: &'static Dir) -> Vec<PresentationInfo> {
    let mut files: Vec<_> = folder.files().collect();
    files.sort_by_key(|file| file.path());

    let mut list = Vec::new();
    for file in files {
        if let Ok(script) = Script::parse(file_text(file)) {
            list.push(script.info(file_id(file)));
        }
    }
    list
}

/// Returns the script of the built-in exhibit or lesson with this id.
fn script_text(id: &str) -> Option<&'static str> {
    let mut files = EXHIBITS.files().chain(LESSONS.files());
    let file = files.find(|file| file_id(file) == id)?;
    Some(file_text(file))
}

/// Returns a file's name without its extension, and without the number that orders it.
fn file_id(file: &'static File) -> &'static str {
    let stem = file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    match stem.split_once('-') {
        Some((_number, id)) => id,
        None => stem,
    }
}

/// Returns a file's contents, or an empty text if they are not UTF-8.
fn file_text(file: &'static File) -> &'static str {
    file.contents_utf8().unwrap_or_default()
}
