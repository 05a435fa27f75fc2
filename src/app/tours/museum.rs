//! The museum: the timeline, or one exhibit, which may be a game of the player's own.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::Presenter;
use crate::app::controls::Control;
use crate::app::input::Touch;
use crate::app::job::Job;
use crate::app::pace::{Pace, Waker};
use crate::app::play::Desk;
use crate::app::scene::Scene;
use crate::app::store::Settings;
use crate::app::view::Direction;
use crate::app::{Mode, Step, in_mode};
use crate::rules::Position;
use crate::study::tour::{Card, Tour, exhibits};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Visit>()
        .insert_resource(Museum {
            cards: exhibits(),
            covers: Vec::new(),
            loading: None,
            exhibit: None,
            next_step_at: None,
        })
        .add_systems(Update, (visit, run).chain().in_set(Step::ApplyCommands))
        .add_systems(Update, describe.run_if(in_mode(Mode::Museum)).in_set(Step::DescribeScene));
}

#[derive(Resource)]
pub(in crate::app) struct Museum {
    pub cards: Vec<Card>,
    /// The first position of each, once that has been worked out.
    pub covers: Vec<Option<Position>>,
    loading: Option<Job<Vec<Option<Position>>>>,
    pub exhibit: Option<Presenter>,
    /// Set while the exhibit plays by itself.
    pub next_step_at: Option<Instant>,
}

#[derive(Message, Clone, Copy, Debug)]
pub(in crate::app) enum Visit {
    Timeline,
    Exhibit(usize),
}

/// Time to take in the board, and to read the caption aloud.
fn reading_time(presenter: &Presenter) -> Duration {
    let words = presenter.step().caption.split_whitespace().count() as u32;
    Duration::from_millis(1800) + Duration::from_millis(380) * words
}

fn visit(
    (mut visits, mut controls): (MessageReader<Visit>, MessageReader<Control>),
    desk: Res<Desk>,
    mut mode: ResMut<Mode>,
    mut museum: ResMut<Museum>,
) {
    for &visit in visits.read() {
        let tour =
            if let Visit::Exhibit(index) = visit { Tour::open(&museum.cards[index].id).ok() } else { None };
        (museum.exhibit, museum.next_step_at) = (tour.map(Presenter::new), None);
    }
    for &control in controls.read() {
        if control == Control::Present {
            (museum.exhibit, museum.next_step_at) =
                (Some(Presenter::new(Tour::from_game(desk.game()))), None);
            *mode = Mode::Museum;
        }
        if *mode != Mode::Museum {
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

fn run(
    mut touches: MessageReader<Touch>,
    (mode, waker): (Res<Mode>, Res<Waker>),
    mut museum: ResMut<Museum>,
    mut directions: MessageWriter<Direction>,
    mut pace: ResMut<Pace>,
) {
    if *mode != Mode::Museum {
        return touches.clear();
    }
    let Museum { cards, covers, loading, exhibit, next_step_at } = museum.bypass_change_detection();
    let job = loading.get_or_insert_with(|| {
        let cards = cards.clone();
        Job::start(&waker, move |worker| {
            let mut covers = Vec::new();
            for card in cards {
                covers.push(Tour::cover(&card.id));
                worker.tell(covers.clone());
            }
            covers
        })
    });
    if let Some((positions, _)) = job.news() {
        *covers = positions;
    }
    let Some(exhibit) = exhibit else { return touches.clear() };
    let mut changed = touches.read().map(|&touch| exhibit.touch(touch)).count() > 0;
    if next_step_at.is_some_and(|due| due <= Instant::now()) {
        exhibit.go_to(exhibit.index + 1);
        (*next_step_at, changed) =
            ((!exhibit.is_at_end()).then(|| Instant::now() + reading_time(exhibit)), true);
    }
    next_step_at.inspect(|due| pace.wake_after(due.saturating_duration_since(Instant::now())));
    directions.write_batch(exhibit.camera.take().map(Direction));
    if changed {
        museum.set_changed();
    }
}

fn describe((museum, mode, settings): (Res<Museum>, Res<Mode>, Res<Settings>), mut scene: ResMut<Scene>) {
    if let Some(exhibit) =
        museum.exhibit.as_ref().filter(|_| museum.is_changed() || mode.is_changed() || settings.is_changed())
    {
        *scene = exhibit.scene(&settings);
    }
}
