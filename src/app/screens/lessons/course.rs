//! The course: which lesson or practice mate is open, and which comes next.
//!
//! The lessons of the main course teach Raumschach, and lead on to the practice mates. After them in the
//! list come lessons that each introduce another game.

use bevy::prelude::*;

use super::practice::MatePractice;
use crate::app::persistence::StoredProgress;
use crate::app::platform::Waker;
use crate::app::screens::presenter::Presenter;
use crate::exhibits::{Presentation, PresentationInfo};
use crate::training::{PracticeMate, practice_mates};

/// The list of lessons, and what the learner is working on.
#[derive(Resource)]
pub(crate) struct Course {
    /// Every lesson, in the order of the course.
    pub lessons: Vec<PresentationInfo>,
    /// `None` until the screen is first shown.
    pub activity: Option<Activity>,
}

/// The lesson or practice mate that is open.
pub(crate) enum Activity {
    /// A lesson, with its index in [`Course::lessons`].
    Lesson(usize, Box<Presenter>),
    Mate(Box<MatePractice>),
}

/// Asks for a lesson or a practice mate to be opened.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) enum StartActivity {
    /// The lesson with this index in [`Course::lessons`].
    Lesson(usize),
    /// The mate with this index in [`practice_mates`].
    Mate(usize),
}

impl Course {
    /// Opens the lesson with this index at its first step.
    pub(super) fn open_lesson(&mut self, index: usize) {
        self.activity = match Presentation::open_built_in(&self.lessons[index].id) {
            Ok(lesson) => Some(Activity::Lesson(index, Box::new(Presenter::new(lesson)))),
            Err(_) => None,
        };
    }

    /// Opens the practice mate with this index.
    pub(super) fn open_mate(&mut self, index: usize, waker: &Waker) {
        self.activity = Some(Activity::Mate(Box::new(MatePractice::new(index, waker))));
    }

    /// Returns the index of the open lesson, if a lesson is open.
    pub(super) fn open_lesson_index(&self) -> Option<usize> {
        match self.activity {
            Some(Activity::Lesson(index, _)) => Some(index),
            _ => None,
        }
    }

    /// Returns the index of the open practice mate, if a mate is open.
    pub(super) fn open_mate_index(&self) -> Option<usize> {
        match &self.activity {
            Some(Activity::Mate(practice)) => Some(practice.index),
            _ => None,
        }
    }

    /// Returns whether the learner has a task that is not solved yet.
    pub(super) fn is_task_open(&self) -> bool {
        match &self.activity {
            Some(Activity::Lesson(_, presenter)) => presenter.is_task_open(),
            Some(Activity::Mate(practice)) => !practice.is_solved(),
            None => false,
        }
    }

    /// Returns the key under which the open lesson or mate counts as done, if the learner has finished it.
    pub(super) fn finished_key(&self) -> Option<String> {
        match self.activity.as_ref()? {
            Activity::Lesson(index, presenter) if presenter.is_complete() => {
                Some(lesson_key(&self.lessons[*index]))
            }
            Activity::Mate(practice) if practice.is_solved() => Some(mate_key(practice.mate())),
            _ => None,
        }
    }

    /// Returns what a step forward opens, or `None` if that step stays within the open lesson.
    pub(super) fn next_activity(&self) -> Option<StartActivity> {
        match self.activity.as_ref()? {
            Activity::Lesson(index, presenter) if presenter.is_at_end() => Some(self.after_lesson(*index)),
            Activity::Lesson(..) => None,
            Activity::Mate(practice) => {
                Some(StartActivity::Mate((practice.index + 1) % practice_mates().len()))
            }
        }
    }

    /// Returns what to open when the screen is first shown, while the current game is of this variant.
    ///
    /// That is the variant's own lesson if it has one that is not done. Otherwise it is the first lesson that
    /// is not done or, once the main course is finished, the first such mate.
    pub(super) fn first_activity(&self, variant_id: &str, progress: &StoredProgress) -> StartActivity {
        let is_done = |lesson: &PresentationInfo| progress.is_done(&lesson_key(lesson));

        let variants_lesson =
            self.lessons.iter().position(|lesson| lesson.taught_variant == variant_id && !is_done(lesson));
        if let Some(index) = variants_lesson {
            return StartActivity::Lesson(index);
        }

        let has_finished_main_course =
            self.lessons.iter().filter(|lesson| is_in_main_course(lesson)).all(is_done);
        if has_finished_main_course {
            first_unfinished_mate(progress)
        } else {
            self.first_unfinished_lesson(progress)
        }
    }

    /// Returns the first lesson that is not done, or the very first if all are.
    pub(super) fn first_unfinished_lesson(&self, progress: &StoredProgress) -> StartActivity {
        let unfinished = self.lessons.iter().position(|lesson| !progress.is_done(&lesson_key(lesson)));
        StartActivity::Lesson(unfinished.unwrap_or(0))
    }

    /// Returns what follows the lesson with this index. The first mate follows both the last lesson of the
    /// main course and the last lesson on another game.
    fn after_lesson(&self, index: usize) -> StartActivity {
        let lesson = &self.lessons[index];
        match self.lessons.get(index + 1) {
            Some(next) if is_in_main_course(next) == is_in_main_course(lesson) => {
                StartActivity::Lesson(index + 1)
            }
            _ => StartActivity::Mate(0),
        }
    }
}

/// Returns the first practice mate that is not done, or the very first if all are.
pub(super) fn first_unfinished_mate(progress: &StoredProgress) -> StartActivity {
    let unfinished = practice_mates().iter().position(|mate| !progress.is_done(&mate_key(mate)));
    StartActivity::Mate(unfinished.unwrap_or(0))
}

/// Returns whether a lesson belongs to the main course, rather than introducing another game.
pub(super) fn is_in_main_course(lesson: &PresentationInfo) -> bool {
    lesson.taught_variant.is_empty()
}

/// Returns the key under which the stored progress knows a lesson.
pub(super) fn lesson_key(lesson: &PresentationInfo) -> String {
    format!("lesson {}", lesson.id)
}

/// Returns the key under which the stored progress knows a practice mate.
pub(super) fn mate_key(mate: &PracticeMate) -> String {
    format!("mate {}", mate.id)
}
