//! The Puzzles tab, which sets one puzzle after another and records how each went.
//!
//! The puzzles are the built-in ones and the player's own mistakes from reviewed games. The stored progress
//! decides their order, and a [`Solving`] runs each one.

use std::collections::BTreeMap;

use super::command::{TrainingCommand, TrainingParams};
use crate::app::board::{BoardState, CameraCommand};
use crate::app::computer::{Solving, SolvingResult};
use crate::app::persistence::{StoredProgress, now_in_millis};
use crate::app::settings::Settings;
use crate::rules::{DEFAULT_VARIANT, Game};
use crate::training::{OpenPuzzle, ProgressEvent, Puzzle, PuzzleTheme};

/// How many puzzles are tried in search of one that opens. One of the player's own mistakes does not open
/// if the file of its variant has gone.
const MOST_TRIES_TO_OPEN: usize = 20;

/// The current puzzle, and the choice of variant and theme that the next comes from.
#[derive(Default)]
pub(crate) struct PuzzleRun {
    /// The id of the chosen variant. Empty until the tab is first shown.
    pub(super) variant_id: String,
    /// The chosen theme, or `None` for all themes.
    pub(super) theme: Option<PuzzleTheme>,
    /// `None` if there is no puzzle of the chosen variant and theme.
    pub current: Option<CurrentPuzzle>,
    /// Whether the latest puzzle to be opened changes the rating. Only the first try of a built-in one does.
    is_rated: bool,
    /// Whether the result of the latest puzzle to be opened has been recorded.
    is_recorded: bool,
    /// The ids of all the variants that have puzzles.
    pub(super) variant_ids: Vec<String>,
    /// The counts for each theme that has puzzles in the chosen variant. The key `None` is for all themes.
    pub(super) counts: BTreeMap<Option<PuzzleTheme>, PuzzleCount>,
    /// How many new events the progress had when `counts` was made, or `None` if it must be made anew.
    counted_at: Option<usize>,
}

/// The puzzle on the board.
pub(crate) struct CurrentPuzzle {
    pub puzzle: Puzzle,
    pub solving: Solving,
    /// Whether the puzzle has come back because the player missed it before.
    pub(super) is_repeat: bool,
}

/// How many puzzles there are of some kind, and how many of them the player has tried.
#[derive(Clone, Copy, Default)]
pub(super) struct PuzzleCount {
    pub tried: usize,
    pub total: usize,
}

impl PuzzleRun {
    /// Returns the game on the board, or `None` if there is no puzzle.
    pub(super) fn game(&self) -> Option<&Game> {
        self.current.as_ref().map(|current| &current.solving.sandbox.game)
    }

    /// Returns whether the latest puzzle has changed the player's rating.
    pub(super) fn has_changed_rating(&self) -> bool {
        self.is_rated && self.is_recorded
    }

    /// Opens another puzzle, or passes the command on to the current one.
    pub(super) fn apply(&mut self, command: TrainingCommand, params: &mut TrainingParams) {
        let solving = self.current.as_mut().map(|current| &mut current.solving);
        match (command, solving) {
            (TrainingCommand::ChooseTheme(theme), _) => {
                self.theme = theme;
                self.open_next_puzzle(params);
            }
            (TrainingCommand::ChooseVariant(id), _) => {
                self.variant_id = id;
                self.theme = None;
                self.counted_at = None;
                self.open_next_puzzle(params);
            }
            (TrainingCommand::Next, Some(solving)) if solving.is_over() => self.open_next_puzzle(params),
            // In an unfinished puzzle, either key takes back a wrong move.
            (TrainingCommand::Next | TrainingCommand::Back, Some(solving)) => solving.try_again(),
            (TrainingCommand::Input(input), Some(solving)) => solving.handle(input, &params.waker),
            (TrainingCommand::Hint, Some(solving)) => solving.give_hint(),
            (TrainingCommand::ShowSolution, Some(solving)) => solving.show_solution(),
            _ => {}
        }
    }

    /// Opens the first puzzle, lets the current one go on, and records its result once that is decided.
    /// Returns whether the board has changed.
    pub(super) fn update(&mut self, params: &mut TrainingParams) -> bool {
        let mut has_changed = false;

        let is_first_showing = self.variant_id.is_empty();
        if is_first_showing {
            self.variant_id = first_variant_id(params);
            self.open_next_puzzle(params);
            has_changed = true;
        }

        if let Some(current) = &mut self.current {
            has_changed |= current.solving.update();
            current.solving.wake_after_pause(&mut params.redraw);
        }
        self.record_result(params);

        // Counting goes through every puzzle, so it is done only when the progress has changed.
        let event_count = params.progress.new_log_lines.len();
        if self.counted_at != Some(event_count) {
            self.counted_at = Some(event_count);
            self.count_puzzles(&params.progress);
        }
        has_changed
    }

    /// Describes the board for the view, or returns `None` if there is no puzzle.
    pub(super) fn describe(&self, settings: &Settings) -> Option<BoardState> {
        self.current.as_ref().map(|current| current.solving.describe(settings))
    }

    /// Replaces the current puzzle by the next of the chosen variant and theme, if there is one.
    fn open_next_puzzle(&mut self, params: &mut TrainingParams) {
        let previous_id = self.current.take().map(|previous| previous.puzzle.id());
        let progress = &params.progress;

        let mut candidates = progress.next_puzzles(|puzzle| self.is_chosen_kind(puzzle), now_in_millis());
        // The previous puzzle goes to the end, and the others keep their order.
        candidates.sort_by_key(|puzzle| Some(puzzle.id()) == previous_id);

        let opened = candidates
            .into_iter()
            .take(MOST_TRIES_TO_OPEN)
            .find_map(|puzzle| CurrentPuzzle::open(puzzle, progress));
        let Some(opened) = opened else { return };

        params.camera.write(CameraCommand::TurnToPlayerIfNeeded(opened.solving.player()));
        self.is_rated = !progress.has_tried(&opened.puzzle) && !is_own_mistake(&opened.puzzle);
        self.is_recorded = false;
        self.current = Some(opened);
    }

    /// Returns whether a puzzle is of the chosen variant and theme.
    fn is_chosen_kind(&self, puzzle: &Puzzle) -> bool {
        puzzle.variant == self.variant_id && self.theme.is_none_or(|theme| theme == puzzle.theme)
    }

    /// Records the current puzzle's result, if that is decided and has not been recorded yet.
    fn record_result(&mut self, params: &mut TrainingParams) {
        let Some(CurrentPuzzle { puzzle, solving, .. }) = &self.current else { return };
        let Some(result) = solving.result else { return };
        if self.is_recorded {
            return;
        }
        self.is_recorded = true;

        // Without a grade, the result does not change the rating.
        let grade = if is_own_mistake(puzzle) { None } else { Some(puzzle.grade) };
        let solved = result == SolvingResult::Solved;
        params.progress.record(ProgressEvent::Puzzle { id: puzzle.id(), grade, solved });
    }

    /// Counts the chosen variant's puzzles by theme, and notes every variant that has puzzles.
    fn count_puzzles(&mut self, progress: &StoredProgress) {
        self.counts.clear();
        for puzzle in progress.all_puzzles() {
            if !self.variant_ids.contains(&puzzle.variant) {
                self.variant_ids.push(puzzle.variant.clone());
            }
            if puzzle.variant != self.variant_id {
                continue;
            }

            // A puzzle counts for all themes together, and for its own.
            for theme in [None, Some(puzzle.theme)] {
                let count = self.counts.entry(theme).or_default();
                count.total += 1;
                if progress.has_tried(puzzle) {
                    count.tried += 1;
                }
            }
        }
    }
}

impl CurrentPuzzle {
    /// Sets up a puzzle. Returns `None` if its variant has gone or changed.
    fn open(puzzle: &Puzzle, progress: &StoredProgress) -> Option<CurrentPuzzle> {
        let OpenPuzzle { game, line, solution_plies } = puzzle.open()?;
        // A built-in puzzle has one solution, but in place of a mistake any good move will do.
        let accepts_any_good_move = is_own_mistake(puzzle);

        Some(CurrentPuzzle {
            puzzle: puzzle.clone(),
            solving: Solving::new(game, line, solution_plies, accepts_any_good_move),
            is_repeat: progress.has_tried(puzzle) && progress.is_due(puzzle, now_in_millis()),
        })
    }
}

/// Returns whether a puzzle was made from a mistake in one of the player's games.
pub(super) fn is_own_mistake(puzzle: &Puzzle) -> bool {
    puzzle.theme == PuzzleTheme::OwnMistake
}

/// Returns the id of the variant to begin with: the current game's if that has puzzles, or else the default.
fn first_variant_id(params: &TrainingParams) -> String {
    let current_id = params.current.game().variant().id();
    let has_puzzles = params.progress.all_puzzles().any(|puzzle| puzzle.variant == current_id);
    let id = if has_puzzles { current_id } else { DEFAULT_VARIANT };
    id.to_owned()
}
