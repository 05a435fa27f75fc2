//! The systems of the Learn screen. They pass controls and board input to the open lesson or practice mate,
//! record it when it is finished, and describe its board.

use bevy::prelude::*;

use super::course::{Activity, Course, StartActivity};
use crate::app::board::{BoardInput, BoardState, CameraCommand, PointerState, View};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::persistence::StoredProgress;
use crate::app::platform::{Redraw, Waker};
use crate::app::schedule::Screen;
use crate::app::screens::presenter::Presenter;
use crate::app::settings::Settings;
use crate::layout::Spread;
use crate::notation::Viewpoint;

/// Opens a lesson that is asked for on any screen, and changes to the Learn screen.
pub(super) fn open_requested_lesson(
    mut controls: MessageReader<Control>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut course: ResMut<Course>,
) {
    for &control in controls.read() {
        if let Control::Lesson(index) = control {
            course.open_lesson(index);
            // `ResMut` has a method of the same name, so this names the one of `NextState`.
            NextState::set_if_neq(&mut next_screen, Screen::Lessons);
        }
    }
}

/// Applies the controls to the open activity, and opens another if a control or the panel asks for one.
pub(super) fn handle_controls(
    mut requests: MessageReader<StartActivity>,
    mut controls: MessageReader<Control>,
    progress: Res<StoredProgress>,
    waker: Res<Waker>,
    pointer: Res<PointerState>,
    current: Res<CurrentGame>,
    mut course: ResMut<Course>,
    mut camera: MessageWriter<CameraCommand>,
) {
    let mut to_open = requests.read().last().copied();

    for &control in controls.read() {
        // Enter goes on, unless it is meant for the keyboard's cursor on the board or would skip a task.
        let enter_goes_on = control == Control::Press && pointer.cursor.is_none() && !course.is_task_open();
        let control = if enter_goes_on { Control::Forward } else { control };

        let next_activity = course.next_activity();
        match (control, &mut course.activity) {
            (Control::Forward, _) if next_activity.is_some() => to_open = next_activity,
            (_, Some(Activity::Lesson(_, presenter))) => control_lesson(presenter, control),
            (Control::Hint, Some(Activity::Mate(practice))) => practice.give_hint(),
            (Control::Undo, Some(Activity::Mate(practice))) => practice.restart(&waker),
            (Control::Back, Some(Activity::Mate(practice))) => {
                let previous_mate = practice.index.checked_sub(1);
                to_open = previous_mate.map(StartActivity::Mate);
            }
            _ => {}
        }
    }

    if to_open.is_none() && course.activity.is_none() {
        to_open = Some(course.first_activity(current.game().variant().id(), &progress));
    }
    match to_open {
        Some(StartActivity::Lesson(index)) => course.open_lesson(index),
        Some(StartActivity::Mate(index)) => {
            // The mates begin with the levels as a staircase. From one mate to the next, the view stays.
            if course.open_mate_index().is_none() {
                let staircase = Viewpoint { spread: Spread::Staircase.amount(), ..default() };
                camera.write(CameraCommand::Restore(staircase));
            }
            course.open_mate(index, &waker);
        }
        None => {}
    }
}

/// Applies a control that stays within the open lesson.
fn control_lesson(presenter: &mut Presenter, control: Control) {
    match control {
        Control::Hint => presenter.give_hint(),
        Control::Undo => presenter.restart_step(),
        _ => {
            presenter.navigate(control);
        }
    }
}

/// Passes the board's input to the open activity, and lets it act on its pause, its search or the view.
pub(super) fn update_activity(
    mut inputs: MessageReader<BoardInput>,
    view: Res<View>,
    settings: Res<Settings>,
    waker: Res<Waker>,
    mut course: ResMut<Course>,
    mut camera: MessageWriter<CameraCommand>,
    mut redraw: ResMut<Redraw>,
) {
    let mut has_changed = !inputs.is_empty();

    // This runs in every frame, and the board is described anew whenever the course counts as changed.
    match &mut course.bypass_change_detection().activity {
        Some(Activity::Lesson(_, presenter)) => {
            for &input in inputs.read() {
                presenter.handle(input);
            }
            has_changed |= presenter.update_task(&view, &mut redraw);
            if let Some(viewpoint) = presenter.pending_viewpoint.take() {
                camera.write(CameraCommand::Restore(viewpoint));
            }
        }
        Some(Activity::Mate(practice)) => {
            for &input in inputs.read() {
                practice.handle(input, &waker);
            }
            has_changed |= practice.update(settings.notation, &mut redraw);
        }
        None => inputs.clear(),
    }

    if has_changed {
        course.set_changed();
    }
}

/// Records the open lesson or mate as done, once the learner has finished it.
pub(super) fn record_progress(course: Res<Course>, mut progress: ResMut<StoredProgress>) {
    if course.is_changed()
        && let Some(key) = course.finished_key()
    {
        progress.mark_done(key);
    }
}

/// Describes the board of the open activity, if anything that it depends on has changed.
pub(super) fn describe_board(
    course: Res<Course>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut board: ResMut<BoardState>,
) {
    if !course.is_changed() && !screen.is_changed() && !settings.is_changed() {
        return;
    }
    match &course.activity {
        Some(Activity::Lesson(_, presenter)) => *board = presenter.describe(&settings),
        Some(Activity::Mate(practice)) => *board = practice.describe(&settings),
        None => {}
    }
}
