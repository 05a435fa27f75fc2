//! One step of a presentation: a caption, with a position, an illustration or a topic of the explorer.

use std::sync::Arc;

use super::script::ScriptTask;
use super::stand_in::UnresolvedStep;
use super::task::LessonTask;
use crate::aids;
use crate::explorer::Explorer;
use crate::illustrations::Illustration;
use crate::notation::Viewpoint;
use crate::rules::{Cell, Drawing, Game, NodeId};

/// Everything that is shown at one step of a presentation.
#[derive(Clone, Debug)]
pub(crate) struct PresentationStep {
    pub caption: String,
    /// The moves that this step plays, as they are displayed: `1. Ac2–c3`. Empty if it plays none.
    pub moves: String,
    /// The view of the board, or `None` to leave the view as it is.
    pub camera: Option<Viewpoint>,
    pub highlights: Highlights,
    /// What the learner must do at this step, if anything.
    pub task: Option<LessonTask>,
    /// A drawing that is shown in place of the position.
    pub illustration: Option<Illustration>,
    /// A topic of the explorer that is shown in place of the position.
    pub explorer: Option<Arc<Explorer>>,
    /// The task as the script has it, so that the step can be written to a file again.
    pub(super) script_task: Option<ScriptTask>,
    /// What the script says, if this step only stands in for one that cannot be played through.
    pub(super) stands_in_for: Option<UnresolvedStep>,
    /// The game that holds the position. It is shared, so that the steps of a long game do not each
    /// hold a copy.
    pub(super) shared_game: Arc<Game>,
    /// The node of `shared_game` whose position the step shows.
    pub(super) node: NodeId,
}

/// What a step points out on or beside its board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Highlights {
    /// Arrows, and circles round single cells.
    pub drawings: Vec<Drawing>,
    /// The cells of the pieces whose moves are shown.
    pub show_moves_from: Vec<Cell>,
    /// Whether to mark the flight cells of the king of the player to move.
    pub shows_flight_cells: bool,
    /// Whether to give the cells Maack's four colours. A unicorn never leaves its colour.
    pub shows_unicorn_colours: bool,
    /// Whether to show Maack's claims about endgames beside what the tablebases compute.
    pub shows_endgame_table: bool,
}

impl PresentationStep {
    /// Returns a step that shows the position at `node` of `game`, and nothing more.
    pub(crate) fn at_node(game: &Arc<Game>, node: NodeId) -> PresentationStep {
        PresentationStep {
            caption: String::new(),
            moves: String::new(),
            camera: None,
            highlights: Highlights::default(),
            task: None,
            illustration: None,
            explorer: None,
            script_task: None,
            stands_in_for: None,
            shared_game: game.clone(),
            node,
        }
    }

    /// Returns a copy of the step's game, with the cursor at the position to show.
    pub(crate) fn game(&self) -> Game {
        let mut game = Game::clone(&self.shared_game);
        game.go_to(self.node);
        game
    }

    /// Returns whether the step shows its position, from which a game can go on, and not an
    /// illustration or the explorer.
    pub(crate) fn shows_position(&self) -> bool {
        self.illustration.is_none() && self.explorer.is_none()
    }

    /// Returns the cells that the step highlights, or the cells of all pieces if it highlights none.
    /// A close view zooms in on these cells.
    pub(crate) fn cells_of_interest(&self) -> Vec<Cell> {
        let game = self.game();
        let position = game.position();

        let mut cells = Vec::new();
        for drawing in &self.highlights.drawings {
            cells.push(drawing.from);
            cells.push(drawing.to);
        }
        for &from in &self.highlights.show_moves_from {
            for mv in aids::legal_moves_of_piece(position, from) {
                cells.push(position.target(mv));
            }
            cells.push(from);
        }
        if self.highlights.shows_flight_cells {
            for (flight_cell, _state) in aids::king_flight_cells(position, position.turn()) {
                cells.push(flight_cell);
            }
        }

        if cells.is_empty() {
            cells.extend(position.pieces().map(|(cell, _piece)| cell));
        }
        cells
    }
}
