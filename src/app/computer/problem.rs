//! Runs the exact solver on a position of the current game, and writes its solution out as a tree of moves.
//!
//! The words are those of chess composition. A *stipulation* is the task, such as "mate in two". A *key* is
//! a first move that fulfils it, and a *try* is one that fails to a single defence, its *refutation*. A
//! *dual* is a defence that can be met in more than one way.

use bevy::prelude::*;

use crate::app::game::{CurrentGame, GameNode};
use crate::app::platform::{Job, Waker, Worker};
use crate::app::schedule::AppSet;
use crate::coach::moves_in_display_notation;
use crate::engine::solver::{ProblemKind, Solution, SolutionLine, SolveError, Stipulation, Try, solve};
use crate::notation::NotationStyle;
use crate::rules::{Game, Move};

pub(super) fn plugin(app: &mut App) {
    let mate_in_two = Stipulation { kind: ProblemKind::Mate, moves: 2 };
    app.insert_resource(Problem { stipulation: mate_in_two, start_node: None, job: None, answer: None });
    app.add_systems(Update, collect_answer.in_set(AppSet::DescribeBoard));
}

/// The problem that the player has set the solver, and its answer.
#[derive(Resource)]
pub(crate) struct Problem {
    /// The task for the next run of the solver.
    pub stipulation: Stipulation,
    /// The position that the job or the answer belongs to.
    pub start_node: Option<GameNode>,
    /// The solver while it runs. Dropping the job cancels it.
    pub job: Option<Job<Result<SolvedProblem, SolveError>>>,
    pub answer: Option<Result<SolvedProblem, SolveError>>,
}

/// A problem's solution, written out for the panel.
pub(crate) struct SolvedProblem {
    /// Every first move that works, with the play that follows it.
    pub keys: Vec<SolutionBranch>,
    /// Every first move that fails to a single defence, with that defence as its only continuation.
    pub tries: Vec<SolutionBranch>,
    /// False if there was too much play to list, so that some lines stop short.
    pub is_complete: bool,
}

/// A move of a solution, with the tree of moves that follow it.
pub(crate) struct SolutionBranch {
    pub mv: Move,
    /// The move with its number, in display notation.
    pub text: String,
    /// Whether this move, or one that follows it, is a defence that can be met in more than one way.
    pub has_dual: bool,
    /// The moves that can come next.
    pub continuations: Vec<SolutionBranch>,
}

impl Problem {
    /// Starts the solver on the visible position, and drops any earlier job or answer.
    pub(crate) fn start(&mut self, current: &CurrentGame, style: NotationStyle, waker: &Waker) {
        let position = current.position().clone();
        let stipulation = self.stipulation;
        let job = Job::start(waker, move |worker: &Worker<_>| {
            let report_progress = |done, total| worker.report_progress(done, total);
            let solution = solve(&position, stipulation, &worker.stop, report_progress)?;

            let mut writer = SolutionWriter { game: Game::new(position), style, kind: stipulation.kind };
            Ok(writer.write_solution(&solution))
        });

        self.start_node = Some(current.shown_node());
        self.job = Some(job);
        self.answer = None;
    }
}

/// Takes the answer from the solver once it has finished. Both are dropped when another game is opened.
fn collect_answer(current: Res<CurrentGame>, mut problem: ResMut<Problem>) {
    let is_from_another_game = problem.start_node.is_some_and(|node| node.serial != current.serial);
    if is_from_another_game {
        problem.start_node = None;
        problem.job = None;
        problem.answer = None;
    }

    if let Some(answer) = problem.job.as_ref().and_then(Job::poll) {
        problem.job = None;
        problem.answer = Some(answer);
    }
}

/// Writes the solver's moves in display notation.
struct SolutionWriter {
    /// Its cursor follows the walk through the tree, since how a move is written depends on the position.
    game: Game,
    style: NotationStyle,
    kind: ProblemKind,
}

impl SolutionWriter {
    fn write_solution(&mut self, solution: &Solution) -> SolvedProblem {
        let keys = solution.keys.iter().map(|key| self.write_branch(key, 0)).collect();
        let tries = solution.tries.iter().map(|tried| self.write_try(tried)).collect();
        SolvedProblem { keys, tries, is_complete: solution.is_complete }
    }

    /// Writes a try with a question mark, and its refutation below it with an exclamation mark.
    fn write_try(&mut self, tried: &Try) -> SolutionBranch {
        let written = moves_in_display_notation(&mut self.game, &[tried.mv, tried.refutation], self.style);
        let refutation = SolutionBranch {
            mv: tried.refutation,
            text: format!("1… {}!", written[1]),
            has_dual: false,
            continuations: Vec::new(),
        };
        SolutionBranch {
            mv: tried.mv,
            text: format!("1. {}?", written[0]),
            has_dual: false,
            continuations: vec![refutation],
        }
    }

    /// Writes a move and everything that follows it. `ply` counts from 0, which is the key.
    fn write_branch(&mut self, line: &SolutionLine, ply: usize) -> SolutionBranch {
        let written_move = moves_in_display_notation(&mut self.game, &[line.mv], self.style).concat();

        let parent = self.game.current();
        self.game.try_play(line.mv);
        let children: Vec<_> = line.next.iter().map(|child| self.write_branch(child, ply + 1)).collect();
        self.game.go_to(parent);

        // In a helpmate both sides work together, so the second player's moves are no defences.
        let is_second_players_move = ply % 2 == 1;
        let is_dual = is_second_players_move && children.len() > 1 && self.kind != ProblemKind::Helpmate;
        let has_dual = is_dual || children.iter().any(|child| child.has_dual);

        let move_number = ply / 2 + 1;
        let dots = if is_second_players_move { "…" } else { "." };
        let mut text = format!("{move_number}{dots} {written_move}");
        if ply == 0 {
            text += &format!("  (in {})", line.mate_in);
        }
        SolutionBranch { mv: line.mv, text, has_dual, continuations: children }
    }
}
