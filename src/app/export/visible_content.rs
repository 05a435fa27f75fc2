//! Describes what the current screen shows, in the same terms for every screen.
//!
//! Each screen keeps its state in resources of its own. [`VisibleContent`] looks into the right ones, so that
//! the rest of the export need not know them. A presentation is something that is shown step by step: an
//! exhibit, a lesson or an annotated game.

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

/// Why there is no step to make while the museum or the lessons show only their list.
const NOTHING_OPEN: &str = "Open an exhibit first, and go to the step that you want.";

/// Read access to whatever the current screen shows.
#[derive(SystemParam)]
pub(super) struct VisibleContent<'w> {
    /// The game of the Play screen, which need not be the visible one.
    pub current: Res<'w, CurrentGame>,
    /// The pieces and marks that are on the board, on any screen.
    pub board: Res<'w, BoardState>,
    /// How the player looks at the board.
    pub view: Res<'w, View>,
    pub settings: Res<'w, Settings>,
    screen: Res<'w, State<Screen>>,
    orbit_camera: Res<'w, OrbitCamera>,
    museum: Res<'w, Museum>,
    /// The state of the Lessons screen.
    course: Res<'w, Course>,
    training: Res<'w, Training>,
    /// The coach's review of the game on the Play screen.
    walkthrough: Res<'w, Walkthrough>,
    editor: Option<Res<'w, Editor>>,
    /// The state of the Explorer screen.
    exploration: Option<Res<'w, Exploration>>,
}

impl VisibleContent<'_> {
    /// Returns the current screen.
    pub(super) fn screen(&self) -> Screen {
        *self.screen.get()
    }

    /// Returns whether the screen shows a board. Only the museum's timeline does not.
    pub(super) fn has_board(&self) -> bool {
        self.screen() != Screen::Museum || self.museum.presenter.is_some()
    }

    /// Returns "game", "lesson" or "exhibit" for what the screen can export step by step, or `None` if it
    /// has no such thing.
    pub(super) fn presentation_noun(&self) -> Option<&'static str> {
        let has_presenter = self.presenter().is_some();
        match self.screen() {
            Screen::Play => Some("game"),
            Screen::Lessons if has_presenter => Some("lesson"),
            Screen::Museum if has_presenter => Some("exhibit"),
            _ => None,
        }
    }

    /// Returns a copy of the visible exhibit or lesson, or else the current game as a presentation.
    pub(super) fn presentation(&self) -> Presentation {
        match self.presenter() {
            Some(presenter) => presenter.presentation.clone(),
            None => Presentation::from_game(self.current.game()),
        }
    }

    /// Returns the title and other details of the visible exhibit or lesson, if there is one.
    pub(super) fn presentation_info(&self) -> Option<&PresentationInfo> {
        let presenter = self.presenter()?;
        Some(&presenter.presentation.info)
    }

    /// Returns the title of the visible exhibit or lesson, if there is one.
    pub(super) fn presentation_title(&self) -> Option<&str> {
        let info = self.presentation_info()?;
        Some(&info.title)
    }

    /// Returns the caption of the visible step of an exhibit or a lesson, if there is one.
    pub(super) fn step_caption(&self) -> Option<&str> {
        let presenter = self.presenter()?;
        Some(&presenter.step().caption)
    }

    /// Returns what the screen shows as a step for an exhibit, with the player's arrows and the camera's
    /// view. If it cannot be made into a step, returns a sentence that tells the player why.
    pub(super) fn to_step(&self) -> Result<PresentationStep, String> {
        let mut step = self.step_of_current_screen()?;
        if step.shows_position() {
            self.add_marks_from_board(&mut step);
        }
        if self.screen() == Screen::Play {
            self.add_review_explanation(&mut step);
        }
        step.camera = Some(self.view.viewpoint(self.orbit_camera.orbit));
        Ok(step)
    }

    /// Returns the presenter that is showing an exhibit or a lesson on the current screen, if there is one.
    fn presenter(&self) -> Option<&Presenter> {
        match (self.screen(), &self.course.activity) {
            (Screen::Museum, _) => self.museum.presenter.as_ref(),
            (Screen::Lessons, Some(Activity::Lesson(_, presenter))) => Some(presenter),
            _ => None,
        }
    }

    /// Returns a step with the position or the drawing of the current screen, or why there is none.
    fn step_of_current_screen(&self) -> Result<PresentationStep, &'static str> {
        if let Some(presenter) = self.presenter() {
            return Ok(presenter.step().clone());
        }

        match self.screen() {
            Screen::Play => Ok(self.step_of_current_game()),
            Screen::Editor => {
                let position = self.editor.as_ref().and_then(|editor| editor.position().ok());
                let position = position.ok_or("This position cannot be played yet.")?;
                Ok(step_at_cursor(&Game::new(position)))
            }
            Screen::Explorer => {
                let exploration = self.exploration.as_deref().ok_or("There is no board.")?;
                Ok(step_of_exploration(exploration))
            }
            Screen::Training => {
                let game = self.training.game().ok_or("This exercise has no game to show.")?;
                Ok(step_at_cursor(game))
            }
            Screen::Lessons => match &self.course.activity {
                Some(Activity::Mate(practice)) => Ok(step_at_cursor(&practice.sandbox.game)),
                _ => Err(NOTHING_OPEN),
            },
            Screen::Museum => Err(NOTHING_OPEN),
        }
    }

    /// Returns a step with the Play screen's position, the notes on it as the caption, and those of the
    /// board's aids that an exhibit can keep.
    fn step_of_current_game(&self) -> PresentationStep {
        let game = self.current.game();
        let aids = self.settings.aids;

        let mut step = step_at_cursor(game);
        step.caption = game.notes(game.current()).caption();

        // The aid `net` marks the flight cells, which are those next to the king. They explain a mate, so a
        // mate has them marked even if the aid is off.
        let is_mate = game.position().outcome().is_some() && !self.board.checks.is_empty();
        step.highlights.shows_flight_cells = aids.net || is_mate;
        step.highlights.shows_unicorn_colours = aids.unicorn_colours != UnicornColours::Off;
        step
    }

    /// Makes `step` show the moves of the selected piece, and the arrows and circles that are on the board.
    fn add_marks_from_board(&self, step: &mut PresentationStep) {
        if let Some(cell) = self.board.selected.and_then(Location::cell) {
            let has_piece = step.game().position().piece_on(cell).is_some();
            if has_piece && !step.highlights.show_moves_from.contains(&cell) {
                step.highlights.show_moves_from.push(cell);
            }
        }
        step.highlights.drawings = self.board.drawings.clone();
    }

    /// Adds the coach's arrows and explanation to `step`, if the visible move is a mistake.
    fn add_review_explanation(&self, step: &mut PresentationStep) {
        let Some(mistake) = &self.walkthrough.mistake else {
            return;
        };
        let explanation = &mistake.explanation;
        step.highlights.drawings.extend(explanation.marks.iter().filter_map(mark_to_drawing));
        step.caption = format!("{} {}", step.caption, explanation.text).trim().into();
    }
}

/// Returns a step that shows `game` at its cursor, which is the move that the player is looking at.
fn step_at_cursor(game: &Game) -> PresentationStep {
    PresentationStep::at_node(&Arc::new(game.clone()), game.current())
}

/// Returns a step with the Explorer screen's illustration if it shows one, and otherwise with its board.
fn step_of_exploration(exploration: &Exploration) -> PresentationStep {
    // Every step has a game, even one that shows something else in its place.
    let starting_position = Position::start(&exploration.explorer.source_variant);
    let mut step = step_at_cursor(&Game::new(starting_position));
    step.illustration = exploration.illustration.clone();

    if let Some(illustration) = &exploration.illustration {
        step.caption = illustration.explanation().into();
        step.explorer = None;
        return step;
    }

    // A route that is still being animated is kept whole. One that the player has paused is kept as it is.
    let mut explorer = exploration.explorer.clone();
    if explorer.choices.is_playing {
        explorer.choices.is_playing = false;
        explorer.choices.visible_steps = explorer.step_count();
    }
    step.caption = String::new();
    step.explorer = Some(Arc::new(explorer));
    step
}

/// Returns one of the coach's marks as a red arrow or circle, which is all that an exhibit can keep.
/// Returns `None` for a mark that is neither.
fn mark_to_drawing(mark: &Mark) -> Option<Drawing> {
    let red_drawing = |from, to| Drawing { from, to, brush: Brush::Red };
    match mark {
        Mark::Arrow(from, to, ..) => Some(red_drawing(*from, *to)),
        Mark::Attack(route, _) => Some(red_drawing(route.first()?.from, route.last()?.to)),
        // A drawing from a cell to itself is a circle.
        Mark::Capture(cell, _) => Some(red_drawing(*cell, *cell)),
        _ => None,
    }
}
