//! The solver at work on a position of the game in hand.

use bevy::prelude::*;

use crate::app::game::{CurrentGame, GameNode};
use crate::app::platform::{Job, Waker, Worker};
use crate::app::schedule::AppSet;
use crate::coach::in_words;
use crate::engine::solver::{ProblemKind, Solution, SolutionLine, SolveError, Stipulation, solve};
use crate::notation::Style;
use crate::rules::{Game, Move};

pub(crate) fn plugin(app: &mut App) {
    let stipulation = Stipulation { kind: ProblemKind::Mate, moves: 2 };
    app.insert_resource(Problem { stipulation, place: None, job: None, answer: None })
        .add_systems(Update, collect.in_set(AppSet::DescribeBoard));
}

#[derive(Resource)]
pub(crate) struct Problem {
    pub stipulation: Stipulation,
    /// Where the answer belongs.
    pub place: Option<GameNode>,
    pub job: Option<Job<Result<SolvedProblem, SolveError>>>,
    pub answer: Option<Result<SolvedProblem, SolveError>>,
}

pub(crate) struct SolvedProblem {
    pub keys: Vec<SolutionBranch>,
    /// Each with its refutation below it.
    pub tries: Vec<SolutionBranch>,
    pub complete: bool,
}

/// A move of the solution in words.
pub(crate) struct SolutionBranch {
    pub mv: Move,
    pub text: String,
    /// A defence that can be met in more than one way, or one with such a defence below it.
    pub has_dual: bool,
    pub next: Vec<SolutionBranch>,
}

impl Problem {
    pub(crate) fn start(&mut self, current: &CurrentGame, style: Style, waker: &Waker) {
        let (position, stipulation) = (current.position().clone(), self.stipulation);
        let job = Job::start(waker, move |worker: &Worker<_>| {
            let solution =
                solve(&position, stipulation, &worker.stop, |done, total| worker.advance(done, total))?;
            Ok(SolutionWriter { game: Game::new(position), style, kind: stipulation.kind }.answer(&solution))
        });
        (self.place, self.job, self.answer) = (Some(current.place()), Some(job), None);
    }
}

struct SolutionWriter {
    game: Game,
    style: Style,
    kind: ProblemKind,
}

impl SolutionWriter {
    fn answer(&mut self, solution: &Solution) -> SolvedProblem {
        let keys = solution.keys.iter().map(|key| self.branch(key, 0)).collect();
        let tries = solution.tries.iter().map(|tried| {
            let words = in_words(&mut self.game, &[tried.mv, tried.refutation], self.style);
            let refutation = SolutionBranch {
                mv: tried.refutation,
                text: format!("1… {}!", words[1]),
                has_dual: false,
                next: Vec::new(),
            };
            SolutionBranch {
                mv: tried.mv,
                text: format!("1. {}?", words[0]),
                has_dual: false,
                next: vec![refutation],
            }
        });
        SolvedProblem { keys, tries: tries.collect(), complete: solution.complete }
    }

    fn branch(&mut self, line: &SolutionLine, ply: usize) -> SolutionBranch {
        let (word, parent) = (in_words(&mut self.game, &[line.mv], self.style).concat(), self.game.current());
        self.game.try_play(line.mv);
        let next: Vec<_> = line.next.iter().map(|next| self.branch(next, ply + 1)).collect();
        self.game.go_to(parent);
        let is_dual = ply % 2 == 1 && next.len() > 1 && self.kind != ProblemKind::Helpmate;
        let length = if ply == 0 { format!("  (in {})", line.mate_in) } else { String::new() };
        let text = format!("{}{} {word}{length}", ply / 2 + 1, if ply.is_multiple_of(2) { "." } else { "…" });
        SolutionBranch { mv: line.mv, text, has_dual: is_dual || next.iter().any(|next| next.has_dual), next }
    }
}

fn collect(current: Res<CurrentGame>, mut problem: ResMut<Problem>) {
    if problem.place.is_some_and(|place| place.serial != current.serial) {
        (problem.place, problem.job, problem.answer) = (None, None, None);
    }
    if let Some((answer, _)) = problem.job.as_ref().and_then(Job::poll) {
        (problem.job, problem.answer) = (None, Some(answer));
    }
}
