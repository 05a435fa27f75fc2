//! Opens exhibits, steps through them by hand or on a timer, and tells the board what to show.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::state::{Museum, OpenExhibit};
use crate::app::board::{BoardInput, BoardState, CameraCommand};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::platform::{Job, Redraw, Waker};
use crate::app::schedule::Screen;
use crate::app::screens::presenter::Presenter;
use crate::app::settings::Settings;
use crate::exhibits::{Cover, Presentation, PresentationInfo};

/// The time that a playing exhibit allows for looking at the board at each step.
const TIME_TO_LOOK: Duration = Duration::from_millis(1800);

/// The time that a playing exhibit allows for reading one word of a caption aloud.
const TIME_PER_WORD: Duration = Duration::from_millis(380);

/// Shows the current game as an exhibit when the player asks for that. This runs on every screen.
pub(super) fn present_current_game(
    mut controls: MessageReader<Control>,
    current: Res<CurrentGame>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut museum: ResMut<Museum>,
) {
    let request_count = controls.read().filter(|&&control| control == Control::PresentGame).count();
    if request_count == 0 {
        return;
    }

    // Going to the timeline first closes and stops whichever exhibit is open.
    museum.open(OpenExhibit::Timeline);
    museum.presenter = Some(Presenter::new(Presentation::from_game(current.game())));

    // Called by its path, because `ResMut` has a different method of the same name.
    NextState::set_if_neq(&mut next_screen, Screen::Museum);
}

/// Opens the exhibits that are asked for, and carries out the controls that step, play and pause.
pub(super) fn navigate(
    mut open_requests: MessageReader<OpenExhibit>,
    mut controls: MessageReader<Control>,
    mut museum: ResMut<Museum>,
) {
    for request in open_requests.read() {
        museum.open(request.clone());
    }
    for &control in controls.read() {
        apply_control(&mut museum, control);
    }
}

/// Applies one control to the open exhibit, if there is one.
fn apply_control(museum: &mut Museum, control: Control) {
    let next_exhibit_index = museum.next_exhibit_index();
    let is_playing = museum.is_playing();
    let Some(presenter) = &mut museum.presenter else { return };

    match control {
        // Forward from the last step leads on to the next exhibit.
        Control::Forward
            if presenter.is_at_end()
                && let Some(index) = next_exhibit_index =>
        {
            museum.open(OpenExhibit::BuiltIn(index));
        }
        Control::Replay if is_playing => museum.next_step_at = None,
        Control::Replay => {
            if presenter.is_at_end() {
                presenter.go_to(0);
            }
            // The first wait is halved, so that playing gets under way soon.
            museum.next_step_at = Some(Instant::now() + reading_time(presenter) / 2);
        }
        // Stepping by hand pauses the exhibit.
        _ => {
            let is_stepping_control = presenter.navigate(control);
            if is_stepping_control {
                museum.next_step_at = None;
            }
        }
    }
}

/// Returns how long a playing exhibit stays at its current step. A caption that is carried over
/// from the step before is not read again.
fn reading_time(presenter: &Presenter) -> Duration {
    let caption = presenter.presentation.caption_if_changed(presenter.step_index);
    let word_count = caption.split_whitespace().count() as u32;
    TIME_TO_LOOK + TIME_PER_WORD * word_count
}

/// Does the museum's work of each frame: collects the timeline's covers, passes board input to the
/// open exhibit, advances that if it is playing, and moves the camera as its step asks.
pub(super) fn update_museum(
    mut inputs: MessageReader<BoardInput>,
    waker: Res<Waker>,
    mut museum: ResMut<Museum>,
    mut camera: MessageWriter<CameraCommand>,
    mut redraw: ResMut<Redraw>,
) {
    // A change to the museum has the board described again, so only those that affect the board count.
    let untracked = museum.bypass_change_detection();
    let mut has_board_changed = false;

    collect_covers(untracked, &waker);
    let Some(presenter) = &mut untracked.presenter else { return };

    for &input in inputs.read() {
        presenter.handle(input);
        has_board_changed = true;
    }

    let is_step_due = untracked.next_step_at.is_some_and(|due| due <= Instant::now());
    if is_step_due {
        presenter.go_to(presenter.step_index + 1);
        untracked.next_step_at = time_of_next_step(presenter);
        has_board_changed = true;
    }
    if let Some(due) = untracked.next_step_at {
        redraw.wake_after(due.saturating_duration_since(Instant::now()));
    }

    if let Some(viewpoint) = presenter.pending_viewpoint.take() {
        camera.write(CameraCommand::Restore(viewpoint));
    }
    if has_board_changed {
        museum.set_changed();
    }
}

/// Returns when a playing exhibit leaves the step that it has just reached, or `None` at its last.
fn time_of_next_step(presenter: &Presenter) -> Option<Instant> {
    if presenter.is_at_end() {
        return None;
    }
    Some(Instant::now() + reading_time(presenter))
}

/// Collects the covers (the pictures on the timeline's cards) that the background job has finished. The first
/// call starts that job.
fn collect_covers(museum: &mut Museum, waker: &Waker) {
    let job = museum.cover_job.get_or_insert_with(|| start_cover_job(museum.built_in.clone(), waker));
    if let Some(covers) = job.poll() {
        museum.covers = covers;
    }
}

/// Starts working out the cover of each built-in exhibit on another thread. The job reports the
/// list so far after each one, so that the timeline fills in gradually.
fn start_cover_job(exhibits: Vec<PresentationInfo>, waker: &Waker) -> Job<Vec<Option<Cover>>> {
    Job::start(waker, move |worker| {
        let mut covers = Vec::new();
        for info in exhibits {
            covers.push(Presentation::cover(&info.id));
            worker.send(covers.clone());
        }
        covers
    })
}

/// Rewrites the [`BoardState`] from the open exhibit, whenever the screen has just opened or
/// something that the board depends on has changed.
pub(super) fn describe_board(
    museum: Res<Museum>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut board_state: ResMut<BoardState>,
) {
    let Some(presenter) = &museum.presenter else { return };
    if museum.is_changed() || screen.is_changed() || settings.is_changed() {
        *board_state = presenter.describe(&settings);
    }
}
