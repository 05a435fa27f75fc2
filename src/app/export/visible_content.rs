//! What the screen on show has, whichever that is.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::board::{BoardState, OrbitCamera, View};
use crate::app::game::CurrentGame;
use crate::app::schedule::Screen;
use crate::app::screens::editor::Editor;
use crate::app::screens::explorer::Exploration;
use crate::app::screens::lessons::{Activity, Course};
use crate::app::screens::museum::Museum;
use crate::app::screens::play::Walkthrough;
use crate::app::screens::presenter::Presenter;
use crate::app::screens::training::Training;
use crate::app::settings::{Settings, UnicornColours};
use crate::diagram::Mark;
use crate::exhibits::{Presentation, PresentationInfo, PresentationStep};
use crate::layout::Location;
use crate::rules::{Brush, Drawing, Game, Position};

#[derive(SystemParam)]
pub(crate) struct VisibleContent<'w> {
    pub screen: Res<'w, State<Screen>>,
    pub current: Res<'w, CurrentGame>,
    pub state: Res<'w, BoardState>,
    pub view: Res<'w, View>,
    pub settings: Res<'w, Settings>,
    orbit_camera: Res<'w, OrbitCamera>,
    museum: Res<'w, Museum>,
    course: Res<'w, Course>,
    training: Res<'w, Training>,
    walkthrough: Res<'w, Walkthrough>,
    editor: Option<Res<'w, Editor>>,
    exploration: Option<Res<'w, Exploration>>,
}

impl VisibleContent<'_> {
    fn presenter(&self) -> Option<&Presenter> {
        match (self.screen.get(), &self.course.activity) {
            (Screen::Museum, _) => self.museum.exhibit.as_ref(),
            (Screen::Lessons, Some(Activity::Lesson(_, presenter))) => Some(presenter),
            _ => None,
        }
    }

    /// The timeline has none.
    pub(crate) fn has_board(&self) -> bool {
        *self.screen.get() != Screen::Museum || self.museum.exhibit.is_some()
    }

    /// What has steps to export: an exhibit, a lesson or the game.
    pub(crate) fn steps_name(&self) -> Option<&'static str> {
        match (self.screen.get(), self.presenter()) {
            (Screen::Play, _) => Some("game"),
            (Screen::Lessons, Some(_)) => Some("lesson"),
            (_, presenter) => presenter.map(|_| "exhibit"),
        }
    }

    pub(crate) fn tour(&self) -> Presentation {
        self.presenter()
            .map_or_else(|| Presentation::from_game(self.current.game()), |presenter| presenter.tour.clone())
    }

    pub(crate) fn card(&self) -> Option<&PresentationInfo> {
        Some(&self.presenter()?.tour.card)
    }

    pub(crate) fn title(&self) -> Option<&str> {
        Some(&self.card()?.title)
    }

    pub(crate) fn caption(&self) -> Option<&str> {
        Some(&self.presenter()?.step().caption)
    }

    /// As a step of an exhibit, seen as it is now.
    pub(crate) fn step(&self) -> Result<PresentationStep, String> {
        let of_game = |game: &Game| PresentationStep::at(&Arc::new(game.clone()), game.current());
        let mut step = match (self.screen.get(), self.presenter(), &self.course.activity) {
            (_, Some(presenter), _) => presenter.step().clone(),
            (Screen::Play, ..) => {
                let (game, aids) = (self.current.game(), self.settings.aids);
                let mut step = of_game(game);
                step.caption = game.notes(game.current()).caption();
                step.highlights.net =
                    aids.net || game.position().outcome().is_some() && !self.state.checks.is_empty();
                step.highlights.four_colours = aids.unicorn_colours != UnicornColours::Off;
                step
            }
            (Screen::Editor, ..) => {
                let position = self.editor.as_ref().and_then(|editor| editor.position().ok());
                of_game(&Game::new(position.ok_or("This position cannot be played yet.")?))
            }
            (Screen::Explorer, ..) => {
                let Exploration { explorer, illustration } =
                    self.exploration.as_deref().ok_or("There is no board.")?;
                let mut step = of_game(&Game::new(Position::start(&explorer.source)));
                let mut explorer = explorer.clone();
                // A way that is still being travelled is kept whole; one that the player has paused, as it is.
                if std::mem::take(&mut explorer.choices.touring) {
                    explorer.choices.steps = explorer.step_count();
                }
                step.explorer = illustration.is_none().then(|| Arc::new(explorer));
                step.caption = illustration.as_ref().map_or("", |own| own.explanation()).into();
                step.illustration = illustration.clone();
                step
            }
            (Screen::Lessons, _, Some(Activity::Mate(practice))) => of_game(&practice.table.game),
            (Screen::Training, ..) => {
                of_game(self.training.game().ok_or("This exercise has no game to show.")?)
            }
            _ => return Err("Open an exhibit first, and go to the step that you want.".into()),
        };
        if step.shows_position() {
            let held = self
                .state
                .selected
                .and_then(Location::cell)
                .filter(|cell| step.game().position().piece_on(*cell).is_some());
            step.highlights.reach.extend(held.filter(|cell| !step.highlights.reach.contains(cell)));
            step.highlights.drawings = self.state.drawings.clone();
        }
        if let Some(fault) = self.walkthrough.fault.as_ref().filter(|_| *self.screen.get() == Screen::Play) {
            step.highlights.drawings.extend(fault.explanation.marks.iter().filter_map(as_drawing));
            step.caption = format!("{} {}", step.caption, fault.explanation.text).trim().into();
        }
        step.camera = Some(self.view.camera(self.orbit_camera.orbit));
        Ok(step)
    }
}

/// The coach's marks, as far as an exhibit can keep them.
fn as_drawing(mark: &Mark) -> Option<Drawing> {
    let (from, to) = match *mark {
        Mark::Arrow(from, to, ..) => (from, to),
        Mark::Attack(ref route, _) => (route.first()?.from, route.last()?.to),
        Mark::Capture(cell, _) => (cell, cell),
        _ => return None,
    };
    Some(Drawing { from, to, brush: Brush::Red })
}
