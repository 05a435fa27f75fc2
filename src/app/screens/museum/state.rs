//! The museum's state: the built-in exhibits, and which exhibit is open.

use std::path::{Path, PathBuf};
use std::time::Instant;

use bevy::prelude::*;

use crate::app::platform::Job;
use crate::app::screens::presenter::Presenter;
use crate::exhibits::{Cover, Presentation, PresentationInfo, built_in_exhibits};

/// What the museum screen shows: the timeline, or one open exhibit.
#[derive(Resource, Default)]
pub(crate) struct Museum {
    /// The title, year and summary of each built-in exhibit, in the order of the timeline.
    pub built_in: Vec<PresentationInfo>,
    /// The picture of each built-in exhibit, in the same order. The list grows as they are worked out.
    pub(super) covers: Vec<Option<Cover>>,
    /// The background job that works out the covers. It starts on the first visit to the screen.
    pub(super) cover_job: Option<Job<Vec<Option<Cover>>>>,
    /// The open exhibit and its current step, or `None` while the timeline is shown.
    pub presenter: Option<Presenter>,
    /// Which exhibit is open. `None` on the timeline, and while a game is shown as an exhibit.
    pub(super) exhibit_id: Option<ExhibitId>,
    /// When the next step is due if the exhibit is playing by itself, or `None` if it is paused.
    pub(super) next_step_at: Option<Instant>,
}

/// Identifies an exhibit.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum ExhibitId {
    /// A built-in exhibit, by its index in the timeline.
    BuiltIn(usize),
    /// One of the player's own exhibits, by the path of its file.
    Own(PathBuf),
}

/// Asks the museum to open an exhibit, or to go back to the timeline.
#[derive(Message, Clone, Debug)]
pub(crate) enum OpenExhibit {
    Timeline,
    /// A built-in exhibit, by its index in the timeline.
    BuiltIn(usize),
    /// One of the player's own exhibits, which has already been read from its file.
    Own {
        path: PathBuf,
        presentation: Box<Presentation>,
    },
}

impl Museum {
    /// Returns a museum that shows the timeline.
    pub(super) fn new() -> Museum {
        Museum { built_in: built_in_exhibits(), ..Museum::default() }
    }

    /// Opens an exhibit, paused at its first step, or shows the timeline.
    pub(super) fn open(&mut self, request: OpenExhibit) {
        self.next_step_at = None;
        match request {
            OpenExhibit::Timeline => {
                self.exhibit_id = None;
                self.presenter = None;
            }
            OpenExhibit::BuiltIn(index) => {
                let presentation = Presentation::open_built_in(&self.built_in[index].id).ok();
                self.exhibit_id = Some(ExhibitId::BuiltIn(index));
                self.presenter = presentation.map(Presenter::new);
            }
            OpenExhibit::Own { path, presentation } => {
                self.exhibit_id = Some(ExhibitId::Own(path));
                self.presenter = Some(Presenter::new(*presentation));
            }
        }
    }

    /// Jumps to a step of the open exhibit, and sets the camera as that step says.
    ///
    /// Ordinary stepping may keep the player's own view. This is for an exhibit whose file has just
    /// changed, where the step's camera may be the very thing that is new.
    pub(super) fn jump_to_step(&mut self, index: usize) {
        if let Some(presenter) = &mut self.presenter {
            presenter.go_to(index);
            presenter.pending_viewpoint = presenter.step().camera;
        }
    }

    /// Returns the index of the open exhibit's current step, or 0 if no exhibit is open.
    pub(super) fn current_step_index(&self) -> usize {
        self.presenter.as_ref().map_or(0, |presenter| presenter.step_index)
    }

    /// Returns the index of the built-in exhibit that follows the open one. Returns `None` if the
    /// open exhibit is the last, or is not built in.
    pub(super) fn next_exhibit_index(&self) -> Option<usize> {
        match self.exhibit_id {
            Some(ExhibitId::BuiltIn(index)) if index + 1 < self.built_in.len() => Some(index + 1),
            _ => None,
        }
    }

    /// Returns the file of the open exhibit, if that is one of the player's own.
    pub(super) fn own_exhibit_path(&self) -> Option<&Path> {
        match &self.exhibit_id {
            Some(ExhibitId::Own(path)) => Some(path),
            _ => None,
        }
    }

    /// Returns whether the open exhibit is playing by itself.
    pub(super) fn is_playing(&self) -> bool {
        self.next_step_at.is_some()
    }
}
