//! The course: the lessons, then the practice mates, and what of them is done.

use std::time::Instant;

use bevy::prelude::*;

use super::practice::{Practice, Standing};
use crate::app::board::{BoardInput, BoardState, CameraCommand, PointerState, View};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::persistence::StoredProgress;
use crate::app::platform::{Redraw, Waker};
use crate::app::profile::Profile;
use crate::app::schedule::Screen;
use crate::app::screens::presenter::Presenter;
use crate::app::settings::Settings;
use crate::exhibits::{AttemptVerdict, Presentation, PresentationInfo};
use crate::layout::Spread;
use crate::notation::Viewpoint;
use crate::training::{ProgressEvent, mates};

#[derive(Resource)]
pub(crate) struct Course {
    pub lessons: Vec<PresentationInfo>,
    pub activity: Option<Activity>,
}

pub(crate) enum Activity {
    Lesson(usize, Box<Presenter>),
    Mate(Box<Practice>),
}

#[derive(Message, Clone, Copy, Debug)]
pub(crate) enum StartActivity {
    Lesson(usize),
    Mate(usize),
}

/// How [`Profile::done`] names them.
pub(crate) fn lesson_key(card: &PresentationInfo) -> String {
    format!("lesson {}", card.id)
}

pub(crate) fn mate_key(number: usize) -> String {
    format!("mate {}", mates()[number].id)
}

impl Course {
    /// Among the mates, or else among the lessons; the very first, once all are done.
    pub(crate) fn first_undone(&self, profile: &Profile, among_mates: bool) -> StartActivity {
        let lesson = self.lessons.iter().position(|card| !profile.done.contains(&lesson_key(card)));
        let mate = (0..mates().len()).find(|&number| !profile.done.contains(&mate_key(number)));
        if among_mates {
            StartActivity::Mate(mate.unwrap_or(0))
        } else {
            StartActivity::Lesson(lesson.unwrap_or(0))
        }
    }

    fn open_lesson(&mut self, index: usize) {
        let tour = Presentation::open(&self.lessons[index].id).ok();
        self.activity = tour.map(|tour| Activity::Lesson(index, Box::new(Presenter::new(tour))));
    }

    fn is_task_open(&self) -> bool {
        match &self.activity {
            Some(Activity::Lesson(_, presenter)) => presenter.is_task_open(),
            Some(Activity::Mate(practice)) => practice.standing != Standing::Solved,
            None => false,
        }
    }

    /// What a step forward leads to, if it leads out of the lesson or mate in hand.
    pub(crate) fn next(&self) -> Option<StartActivity> {
        match self.activity.as_ref()? {
            Activity::Lesson(_, presenter) if !presenter.is_at_end() => None,
            // The main course leads to the mates, and not on to the other games.
            Activity::Lesson(index, _)
                if self.lessons.get(index + 1).is_some_and(|next| {
                    next.teaches.is_empty() == self.lessons[*index].teaches.is_empty()
                }) =>
            {
                Some(StartActivity::Lesson(index + 1))
            }
            Activity::Lesson(..) => Some(StartActivity::Mate(0)),
            Activity::Mate(practice) => Some(StartActivity::Mate((practice.number + 1) % mates().len())),
        }
    }
}

/// From any screen.
pub(crate) fn take_lesson(
    mut controls: MessageReader<Control>,
    mut next: ResMut<NextState<Screen>>,
    mut course: ResMut<Course>,
) {
    for &control in controls.read() {
        if let Control::Lesson(index) = control {
            course.open_lesson(index);
            (*next).set_if_neq(Screen::Lessons);
        }
    }
}

pub(crate) fn start_activity(
    (mut wishes, mut controls): (MessageReader<StartActivity>, MessageReader<Control>),
    (profile, waker, pointer, current): (Res<Profile>, Res<Waker>, Res<PointerState>, Res<CurrentGame>),
    mut course: ResMut<Course>,
    mut camera: MessageWriter<CameraCommand>,
) {
    let mut wanted = wishes.read().last().copied();
    for &control in controls.read() {
        let next = course.next();
        let goes_on = control == Control::Press && pointer.cursor.is_none() && !course.is_task_open();
        let control = if goes_on { Control::Forward } else { control };
        match (control, &mut course.activity) {
            (Control::Forward, _) if next.is_some() => wanted = next,
            (Control::Hint, Some(Activity::Lesson(_, presenter))) => {
                presenter.hints = presenter.hints.saturating_add(1)
            }
            (Control::Hint, Some(Activity::Mate(practice))) => {
                practice.hints = practice.hints.saturating_add(1)
            }
            (Control::Undo, Some(Activity::Lesson(_, presenter))) => presenter.start_afresh(),
            (Control::Undo, Some(Activity::Mate(practice))) => {
                **practice = Practice::new(practice.number, &waker)
            }
            (Control::Back, Some(Activity::Mate(practice))) => {
                wanted = practice.number.checked_sub(1).map(StartActivity::Mate)
            }
            (_, Some(Activity::Lesson(_, presenter))) => drop(presenter.navigate(control)),
            _ => {}
        }
    }
    let has_learnt = || {
        course
            .lessons
            .iter()
            .filter(|card| card.teaches.is_empty())
            .all(|card| profile.done.contains(&lesson_key(card)))
    };
    let first = || {
        let is_due = |card: &PresentationInfo| {
            card.teaches == current.game().variant().id() && !profile.done.contains(&lesson_key(card))
        };
        course
            .lessons
            .iter()
            .position(is_due)
            .map_or_else(|| course.first_undone(&profile, has_learnt()), StartActivity::Lesson)
    };
    match wanted.or_else(|| course.activity.is_none().then(first)) {
        Some(StartActivity::Lesson(index)) => course.open_lesson(index),
        Some(StartActivity::Mate(number)) => {
            if !matches!(course.activity, Some(Activity::Mate(_))) {
                camera.write(CameraCommand::Restore(Viewpoint {
                    spread: Spread::Staircase.amount(),
                    ..default()
                }));
            }
            course.activity = Some(Activity::Mate(Box::new(Practice::new(number, &waker))));
        }
        None => {}
    }
}

pub(crate) fn handle_input(
    mut inputs: MessageReader<BoardInput>,
    (view, settings, waker): (Res<View>, Res<Settings>, Res<Waker>),
    mut course: ResMut<Course>,
    mut camera: MessageWriter<CameraCommand>,
    mut redraw: ResMut<Redraw>,
) {
    let inputs: Vec<_> = inputs.read().copied().collect();
    let mut changed = !inputs.is_empty();
    match &mut course.bypass_change_detection().activity {
        Some(Activity::Lesson(_, presenter)) => {
            inputs.into_iter().for_each(|input| presenter.handle(input));
            match presenter.undo_at.map(|due| due.checked_duration_since(Instant::now())) {
                Some(Some(wait)) => redraw.wake_after(wait),
                Some(None) => {
                    presenter.start_afresh();
                    changed = true;
                }
                None => {}
            }
            let is_met = presenter.is_met_by(&view);
            if let Some(attempt) = presenter.attempt.as_mut().filter(|_| is_met) {
                (attempt.verdict, changed) = (AttemptVerdict::Done, true);
            }
            camera.write_batch(presenter.camera.take().map(CameraCommand::Restore));
        }
        Some(Activity::Mate(practice)) => {
            inputs.into_iter().for_each(|input| practice.handle(input, &waker));
            if practice.is_search_done() {
                practice.collect_search(settings.notation);
                changed = true;
            }
        }
        None => {}
    }
    if changed {
        course.set_changed();
    }
}

pub(crate) fn record_progress(
    course: Res<Course>,
    mut profile: ResMut<Profile>,
    mut progress: ResMut<StoredProgress>,
) {
    let key = match course.activity.as_ref().filter(|_| course.is_changed()) {
        Some(Activity::Lesson(index, presenter)) if presenter.is_complete() => {
            lesson_key(&course.lessons[*index])
        }
        Some(Activity::Mate(practice)) if practice.standing == Standing::Solved => mate_key(practice.number),
        _ => return,
    };
    progress.record(ProgressEvent::Done { key: key.clone() });
    profile.done.insert(key);
}

/// The settings may have lost a tick to another window.
pub(crate) fn recall_progress(progress: Res<StoredProgress>, mut profile: ResMut<Profile>) {
    profile.welcomed = true;
    profile.done.extend(progress.done.iter().cloned());
}

pub(crate) fn describe(
    (course, screen, settings): (Res<Course>, Res<State<Screen>>, Res<Settings>),
    mut state: ResMut<BoardState>,
) {
    match course
        .activity
        .as_ref()
        .filter(|_| course.is_changed() || screen.is_changed() || settings.is_changed())
    {
        Some(Activity::Lesson(_, presenter)) => *state = presenter.describe(&settings),
        Some(Activity::Mate(practice)) => *state = practice.describe(&settings),
        None => {}
    }
}
