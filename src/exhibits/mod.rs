//! Exhibits, lessons and annotated games, as steps that the window shows one after another.

mod attempt;
mod figures;
mod file;
mod from_game;
mod plan;
mod record;
mod resolve;
mod script;
mod stand_in;
#[cfg(test)]
mod tests;
mod variants;

pub(crate) use attempt::{Attempt, AttemptVerdict};
pub(crate) use file::{is_exhibit_file, rewrite};
pub(crate) use resolve::LONGEST_CAPTION;
pub(crate) use script::ScriptStep;

use std::cell::LazyCell;
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};
use script::{Exercise, Script};
use stand_in::KeptStep;

use crate::aids;
use crate::explorer::Explorer;
use crate::illustrations::Illustration;
use crate::notation::Viewpoint;
use crate::rules::{Cell, Drawing, Game, Move, NodeId, Position};

static EXHIBITS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets/exhibits");
static LESSONS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets/lessons");

/// What a list or the timeline says of a tour. A text that does not apply is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PresentationInfo {
    pub id: String,
    pub title: String,
    pub year: String,
    pub summary: String,
    pub source: String,
    /// What our copy of the source lacks, and what is reconstructed.
    pub lost: String,
    /// The id of the variant that a lesson introduces. Those of the main course have none.
    pub teaches: String,
}

#[derive(Clone)]
pub(crate) struct Cover {
    pub position: Position,
    pub spread: Option<f32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Presentation {
    pub card: PresentationInfo,
    /// At least one. Steps in the same variant share one `Arc` of it.
    pub steps: Vec<PresentationStep>,
    /// Where and why steps cannot be shown, since a variant in the user's folder has gone or changed.
    pub faults: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct PresentationStep {
    pub caption: String,
    /// The moves that this step plays, in display form; empty if it plays none.
    pub moves: String,
    /// Nothing leaves the view as it is.
    pub camera: Option<Viewpoint>,
    pub highlights: Highlights,
    pub task: Option<LessonTask>,
    /// Either is shown in place of the position.
    pub illustration: Option<Illustration>,
    pub explorer: Option<Arc<Explorer>>,
    /// The task as it is written.
    exercise: Option<Exercise>,
    /// What the file says, if this only stands in for a step that cannot be played through.
    kept: Option<KeptStep>,
    /// Shared, so that the steps of a long game do not each hold a copy.
    game: Arc<Game>,
    node: NodeId,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Highlights {
    /// Arrows, and marked cells as circles.
    pub drawings: Vec<Drawing>,
    /// Show the reach of the pieces on these cells.
    pub reach: Vec<Cell>,
    /// Show the net around the king of the player on turn.
    pub net: bool,
    pub four_colours: bool,
    /// Show Maack's endgame claims beside what the tables compute.
    pub endgame_table: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LessonTask {
    pub aim: TaskGoal,
    pub hint: String,
    pub praise: String,
}

/// Where an aim names a `piece`, only the piece that starts on that cell moves, and nobody replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TaskGoal {
    /// The window judges this one and the next.
    TurnCamera,
    SlideApart,
    Click(Cell),
    TakeAll {
        piece: Cell,
    },
    Visit {
        piece: Cell,
        target: Cell,
    },
    Promote {
        piece: Cell,
    },
    Play(Move),
    Check,
    Escape,
    Mate,
}

/// In the order of the timeline.
pub(crate) fn exhibits() -> Vec<PresentationInfo> {
    cards(&EXHIBITS)
}

/// In the order of the course.
pub(crate) fn lessons() -> Vec<PresentationInfo> {
    cards(&LESSONS)
}

fn cards(folder: &'static Dir) -> Vec<PresentationInfo> {
    let mut files: Vec<_> = folder.files().collect();
    files.sort_by_key(|file| file.path());
    let card = |file| Some(Script::parse(file_text(file)).ok()?.card(file_id(file)));
    files.into_iter().filter_map(card).collect()
}

/// The file's name without the number that orders it.
fn file_id(file: &'static File) -> &'static str {
    let stem = file.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    stem.split_once('-').map_or(stem, |(_, id)| id)
}

fn file_text(file: &'static File) -> &'static str {
    file.contents_utf8().unwrap_or_default()
}

fn built_in(id: &str) -> Option<&'static str> {
    EXHIBITS.files().chain(LESSONS.files()).find(|file| file_id(file) == id).map(file_text)
}

impl Presentation {
    pub(crate) fn is_built_in(id: &str) -> bool {
        built_in(id).is_some()
    }

    /// A built-in exhibit or lesson.
    pub(crate) fn open(id: &str) -> Result<Presentation, String> {
        Presentation::from_text(
            id,
            built_in(id).ok_or_else(|| format!("there is no exhibit or lesson `{id}`"))?,
        )
    }

    /// The position on its card and the spread of that, if it names one, without the work of playing it through.
    pub(crate) fn cover(id: &str) -> Option<Cover> {
        let script = Script::parse(built_in(id)?).ok()?;
        let (step, spread) = script.cover.unzip();
        let steps = resolve::steps(script.steps.get(..step.unwrap_or(1))?).ok()?.steps;
        Some(Cover { position: steps.last()?.game().position().clone(), spread })
    }

    /// Empty if the step only keeps the caption of the one before.
    pub(crate) fn new_caption(&self, index: usize) -> &str {
        let caption = &self.steps[index].caption;
        if index > 0 && self.steps[index - 1].caption == *caption { "" } else { caption }
    }

    /// Refuses a text with any fault.
    pub(crate) fn from_text(id: &str, text: &str) -> Result<Presentation, String> {
        let tour = Presentation::with_stand_ins(id, text)?;
        match tour.faults.first() {
            Some(fault) => Err(fault.clone()),
            None => Ok(tour),
        }
    }

    /// Opens a text even if some steps lack their variant. A notice stands in for each of those.
    fn with_stand_ins(id: &str, text: &str) -> Result<Presentation, String> {
        let script = Script::parse(text).map_err(|why| format!("{id}:{why}"))?;
        let places = LazyCell::new(|| file::places_of_steps(text));
        let describe = |fault: resolve::StepFault| {
            let place = places.get(fault.index).map(|place| format!(":{place}")).unwrap_or_default();
            format!("{id}{place}: step {}: {}", fault.index + 1, fault.reason)
        };
        let resolved = resolve::steps(&script.steps).map_err(describe)?;
        if resolved.steps.is_empty() {
            return Err(format!("{id}: there are no steps"));
        }
        let faults = resolved.faults.into_iter().map(describe).collect();
        Ok(Presentation { card: script.card(id), steps: resolved.steps, faults })
    }
}

impl PresentationStep {
    /// The cells that it highlights, or else those of all the pieces.
    pub(crate) fn subject(&self) -> Vec<Cell> {
        let (game, highlights) = (self.game(), &self.highlights);
        let position = game.position();
        let mut cells: Vec<_> =
            highlights.drawings.iter().flat_map(|drawing| [drawing.from, drawing.to]).collect();
        for &from in &highlights.reach {
            let targets = aids::moves_if_on_turn(position, from).into_iter().map(|mv| position.target(mv));
            cells.extend(targets.chain([from]));
        }
        if highlights.net {
            cells.extend(aids::net(position, position.turn()).into_iter().map(|flight| flight.0));
        }
        if cells.is_empty() {
            cells.extend(position.pieces().map(|(cell, _)| cell));
        }
        cells
    }

    /// The position at a node, and nothing more.
    pub(crate) fn at(game: &Arc<Game>, node: NodeId) -> PresentationStep {
        PresentationStep {
            caption: String::new(),
            moves: String::new(),
            camera: None,
            highlights: Highlights::default(),
            task: None,
            illustration: None,
            explorer: None,
            exercise: None,
            kept: None,
            game: game.clone(),
            node,
        }
    }

    /// Whether a game can go on from what it shows.
    pub(crate) fn shows_position(&self) -> bool {
        self.illustration.is_none() && self.explorer.is_none()
    }

    /// A game of its own, with the cursor at the position to show.
    pub(crate) fn game(&self) -> Game {
        let mut game = Game::clone(&self.game);
        game.go_to(self.node);
        game
    }
}
