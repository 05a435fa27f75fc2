//! The museum: the timeline, or one exhibit, which may be a game of the player's own.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};

use crate::app::board::{BoardInput, BoardState, CameraCommand};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::platform::{Job, Redraw, Waker};
use crate::app::schedule::Screen;
use crate::app::screens::presenter::Presenter;
use crate::app::settings::Settings;
use crate::app::widgets::Docking;
use crate::exhibits::{Cover, Presentation, PresentationInfo};

#[derive(Resource, Default)]
pub(crate) struct Museum {
    pub cards: Vec<PresentationInfo>,
    /// The picture of each, once that has been worked out.
    pub covers: Vec<Option<Cover>>,
    pub loading: Option<Job<Vec<Option<Cover>>>>,
    pub exhibit: Option<Presenter>,
    /// Nothing for a game.
    pub shown: Option<ExhibitId>,
    /// Set while the exhibit plays by itself.
    pub next_step_at: Option<Instant>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ExhibitId {
    BuiltIn(usize),
    Own(PathBuf),
}

#[derive(Message, Clone, Debug)]
pub(crate) enum OpenExhibit {
    Timeline,
    Exhibit(usize),
    Own(PathBuf, Box<Presentation>),
}

impl Museum {
    /// Where the last step leads.
    pub(crate) fn onward(&self) -> OpenExhibit {
        match self.shown {
            Some(ExhibitId::BuiltIn(index)) if index + 1 < self.cards.len() => {
                OpenExhibit::Exhibit(index + 1)
            }
            _ => OpenExhibit::Timeline,
        }
    }

    pub(super) fn open(&mut self, visit: OpenExhibit) {
        let (shown, tour) = match visit {
            OpenExhibit::Timeline => (None, None),
            OpenExhibit::Exhibit(index) => {
                (Some(ExhibitId::BuiltIn(index)), Presentation::open(&self.cards[index].id).ok())
            }
            OpenExhibit::Own(path, tour) => (Some(ExhibitId::Own(path)), Some(*tour)),
        };
        (self.shown, self.exhibit, self.next_step_at) = (shown, tour.map(Presenter::new), None);
    }
}

/// Time to take in the board, and to read the caption aloud.
fn reading_time(presenter: &Presenter) -> Duration {
    let words = presenter.tour.new_caption(presenter.index).split_whitespace().count() as u32;
    Duration::from_millis(1800) + Duration::from_millis(380) * words
}

/// From any screen.
pub(crate) fn present_game(
    mut controls: MessageReader<Control>,
    current: Res<CurrentGame>,
    mut next: ResMut<NextState<Screen>>,
    mut museum: ResMut<Museum>,
) {
    if controls.read().filter(|&&control| control == Control::Present).count() > 0 {
        museum.open(OpenExhibit::Timeline);
        museum.exhibit = Some(Presenter::new(Presentation::from_game(current.game())));
        (*next).set_if_neq(Screen::Museum);
    }
}

/// An exhibit in a full screen has it to itself.
pub(crate) fn start_lecture(
    museum: Res<Museum>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut docking: ResMut<Docking>,
) {
    docking.is_lecture = museum.exhibit.is_some() && window.mode != WindowMode::Windowed;
}

pub(crate) fn visit(
    (mut visits, mut controls): (MessageReader<OpenExhibit>, MessageReader<Control>),
    mut museum: ResMut<Museum>,
) {
    visits.read().for_each(|visit| museum.open(visit.clone()));
    for &control in controls.read() {
        let is_at_end = museum.exhibit.as_ref().is_some_and(Presenter::is_at_end);
        if let (Control::Forward, true, onward @ OpenExhibit::Exhibit(_)) =
            (control, is_at_end, museum.onward())
        {
            museum.open(onward);
            continue;
        }
        let Museum { exhibit: Some(exhibit), next_step_at, .. } = &mut *museum else { continue };
        if control == Control::Replay && next_step_at.is_none() {
            if exhibit.is_at_end() {
                exhibit.go_to(0);
            }
            *next_step_at = Some(Instant::now() + reading_time(exhibit) / 2);
        } else if control == Control::Replay || exhibit.navigate(control) {
            *next_step_at = None;
        }
    }
}

pub(crate) fn run(
    mut inputs: MessageReader<BoardInput>,
    waker: Res<Waker>,
    mut museum: ResMut<Museum>,
    mut camera: MessageWriter<CameraCommand>,
    mut redraw: ResMut<Redraw>,
) {
    let Museum { cards, covers, loading, exhibit, next_step_at, .. } = museum.bypass_change_detection();
    let job = loading.get_or_insert_with(|| {
        let cards = cards.clone();
        Job::start(&waker, move |worker| {
            let mut covers = Vec::new();
            for card in cards {
                covers.push(Presentation::cover(&card.id));
                worker.send(covers.clone());
            }
            covers
        })
    });
    if let Some((positions, _)) = job.poll() {
        *covers = positions;
    }
    let Some(exhibit) = exhibit else { return };
    let mut changed = inputs.read().map(|&input| exhibit.handle(input)).count() > 0;
    if next_step_at.is_some_and(|due| due <= Instant::now()) {
        exhibit.go_to(exhibit.index + 1);
        (*next_step_at, changed) =
            ((!exhibit.is_at_end()).then(|| Instant::now() + reading_time(exhibit)), true);
    }
    next_step_at.inspect(|due| redraw.wake_after(due.saturating_duration_since(Instant::now())));
    camera.write_batch(exhibit.camera.take().map(CameraCommand::Restore));
    if changed {
        museum.set_changed();
    }
}

pub(crate) fn describe(
    (museum, screen, settings): (Res<Museum>, Res<State<Screen>>, Res<Settings>),
    mut state: ResMut<BoardState>,
) {
    if let Some(exhibit) = museum
        .exhibit
        .as_ref()
        .filter(|_| museum.is_changed() || screen.is_changed() || settings.is_changed())
    {
        *state = exhibit.describe(&settings);
    }
}
