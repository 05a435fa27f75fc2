//! The Solve drawer, which treats the position on the board as a chess problem.
//!
//! It uses the terms of problem chess. The *stipulation* is the task, such as mate in two. A *key* is a first
//! move that solves it, and a problem with several keys is *cooked*. A *try* is a first move that fails to
//! just one defence. A *dual* is a defence that can be met in more than one way.

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{self, RichText, Ui};

use super::params::PlayParams;
use crate::app::computer::{Problem, SolutionBranch};
use crate::app::game::GameCommand;
use crate::app::widgets::{ThemeColours, button, named, note, progress_bar, segmented_choice, strong_label};
use crate::engine::solver::{MAX_MOVES, ProblemKind, SolveError, check_problem};
use crate::rules::Move;
use crate::text::capitalised;

/// The kinds of problem that the player can choose from, with their labels.
const PROBLEM_KINDS: [(ProblemKind, &str); 3] =
    [(ProblemKind::Mate, "Mate"), (ProblemKind::Helpmate, "Helpmate"), (ProblemKind::Selfmate, "Selfmate")];
/// How fast dragging changes the number of moves, in moves for each point that the pointer travels.
const LENGTH_DRAG_SPEED: f64 = 0.03;

/// The height of one row of the solution, in points.
const ROW_HEIGHT: f32 = 20.0;
/// Roughly the height that the rest of the window needs above and below the solution, in points.
const HEIGHT_OF_OTHER_PARTS: f32 = 500.0;
/// The fraction of the window's spare height that the solution takes. The move list gets the rest.
const SHARE_OF_SPARE_HEIGHT: f32 = 0.85;
/// The least height of a solution that has any moves, in points.
const MIN_SOLUTION_HEIGHT: f32 = 60.0;
/// The greatest height of a solution, in points.
const MAX_SOLUTION_HEIGHT: f32 = 380.0;

/// Shows the stipulation and the solver's answer. A click on a move of the answer adds the line up to that
/// move to the game, as a variation.
pub(super) fn show_solver(ui: &mut Ui, play: &mut PlayParams) {
    if let Err(reason) = check_problem(play.current.position(), play.problem.stipulation) {
        show_error(ui, &reason);
        return;
    }

    segmented_choice(ui, &mut play.problem.stipulation.kind, &PROBLEM_KINDS);
    ui.horizontal(|ui| {
        show_length_field(ui, play);
        show_solve_or_cancel_button(ui, play);
    });

    let clicked_line = show_answer(ui, &play.problem);
    if let Some(moves) = clicked_line
        && let Some(problem_place) = play.problem.start_node
    {
        play.commands.write(GameCommand::TryLine(problem_place, moves));
    }
}

/// Shows why the solver cannot take the problem, as a sentence.
fn show_error(ui: &mut Ui, reason: &SolveError) {
    note(ui, &capitalised(&format!("{reason}.")));
}

/// Shows who starts, and a field for the number of moves.
fn show_length_field(ui: &mut Ui, play: &mut PlayParams) {
    let starter = play.current.game().variant().player_name(play.current.position().turn());
    ui.label(format!("{starter} starts; in"));

    let length = &mut play.problem.stipulation.moves;
    let field = egui::DragValue::new(length).range(1..=MAX_MOVES).speed(LENGTH_DRAG_SPEED);
    named(ui.add(field), "Length");
}

/// Shows the button that starts the solver, or the one that stops it while it runs.
fn show_solve_or_cancel_button(ui: &mut Ui, play: &mut PlayParams) {
    let is_solving = play.problem.job.is_some();
    let text = if is_solving { "Cancel" } else { "Solve it" };
    if !button(ui, text).clicked() {
        return;
    }

    if is_solving {
        // Dropping the job stops its thread.
        play.problem.job = None;
    } else {
        play.problem.start(&play.current, play.settings.notation, &play.waker);
    }
}

/// Shows the solver's progress, its error or its solution. If the player clicks on a move of the solution,
/// returns the line that ends with that move.
fn show_answer(ui: &mut Ui, problem: &Problem) -> Option<Vec<Move>> {
    if let Some(job) = &problem.job {
        progress_bar(ui, job.progress(), "Searching");
        return None;
    }
    let solution = match problem.answer.as_ref()? {
        Ok(solution) => solution,
        Err(reason) => {
            show_error(ui, reason);
            return None;
        }
    };

    let has_moves = !solution.keys.is_empty() || !solution.tries.is_empty();
    let height = if has_moves { solution_height(ui) } else { ROW_HEIGHT };
    let scroll_area = egui::ScrollArea::both()
        .id_salt("solution")
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);

    let mut tree = SolutionTree::default();
    scroll_area.show(ui, |ui| {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().indent = 14.0;

        strong_label(ui, &describe_key_count(solution.keys.len()));
        tree.show_branches(ui, &solution.keys);
        if !solution.is_complete {
            note(ui, "There are too many lines to list them all to the end.");
        }
        if !solution.tries.is_empty() {
            strong_label(ui, "Tries, each with its one refutation");
            tree.show_branches(ui, &solution.tries);
        }
    });
    tree.clicked_line
}

/// Returns the height for a solution that has moves, which grows with the window.
fn solution_height(ui: &Ui) -> f32 {
    let spare_height = ui.ctx().content_rect().height() - HEIGHT_OF_OTHER_PARTS;
    (spare_height * SHARE_OF_SPARE_HEIGHT).clamp(MIN_SOLUTION_HEIGHT, MAX_SOLUTION_HEIGHT)
}

/// Returns the heading of a solution with this many keys.
fn describe_key_count(key_count: usize) -> String {
    match key_count {
        0 => "No solution".into(),
        1 => "One key".into(),
        _ => format!("{key_count} keys: the problem is cooked"),
    }
}

/// Shows the moves of a solution as a collapsible tree, by recursion.
#[derive(Default)]
struct SolutionTree {
    /// The moves from the problem's position up to and including the move that is being shown.
    path: Vec<Move>,
    /// The path to the move that the player has clicked on in this frame, if any.
    clicked_line: Option<Vec<Move>>,
}

impl SolutionTree {
    /// Shows the moves that can follow the current path, each with its continuations below it.
    fn show_branches(&mut self, ui: &mut Ui, branches: &[SolutionBranch]) {
        let is_only_branch = branches.len() == 1;
        for branch in branches {
            self.path.push(branch.mv);
            if branch.continuations.is_empty() {
                self.show_leaf(ui, branch);
            } else {
                self.show_collapsible(ui, branch, is_only_branch);
            }
            self.path.pop();
        }
    }

    /// Shows the last move of a line, indented as if it had an arrow like the other moves.
    fn show_leaf(&mut self, ui: &mut Ui, branch: &SolutionBranch) {
        ui.horizontal(|ui| {
            ui.add_space(ui.spacing().indent);
            self.show_move(ui, branch);
        });
    }

    /// Shows a move with an arrow that opens its continuations.
    ///
    /// It starts open if it has no siblings, or if it is not a first move and has only one continuation.
    fn show_collapsible(&mut self, ui: &mut Ui, branch: &SolutionBranch, is_only_branch: bool) {
        let is_first_move = self.path.len() == 1;
        let has_one_continuation = branch.continuations.len() == 1;
        let starts_open = is_only_branch || (has_one_continuation && !is_first_move);

        let id = ui.id().with(&self.path);
        let state = CollapsingState::load_with_default_open(ui.ctx(), id, starts_open);
        let header = state.show_header(ui, |ui| self.show_move(ui, branch));
        header.body(|ui| self.show_branches(ui, &branch.continuations));
    }

    /// Shows a move as a button, with a label if it allows a dual or leads to one.
    fn show_move(&mut self, ui: &mut Ui, branch: &SolutionBranch) {
        let is_selected = false;
        let button = egui::Button::selectable(is_selected, RichText::new(&branch.text).size(13.0)).small();
        if named(ui.add(button), &branch.text).clicked() {
            self.clicked_line = Some(self.path.clone());
        }

        if branch.has_dual {
            ui.label(RichText::new("dual").size(11.0).color(ThemeColours::of(ui.ctx()).caution));
        }
    }
}
