//! Tests of the Learn screen: the course of lessons, and the practice mates.

use bevy::prelude::*;

use super::harness::{Harness, new_game};
use crate::app::board::{BoardInput, BoardState};
use crate::app::computer::ExerciseState;
use crate::app::controls::Control;
use crate::app::persistence::StoredProgress;
use crate::app::profile::Profile;
use crate::app::schedule::Screen;
use crate::app::screens::lessons::{Activity, Course, StartActivity};
use crate::diagram::Mark;
use crate::engine::solver;
use crate::exhibits::TaskGoal;
use crate::layout::Location;
use crate::rules::{Cell, Move, Origin};
use crate::training::practice_mates;

#[test]
fn a_newcomer_can_click_through_the_whole_course() {
    /// More than the course needs. The limit only ends the test if a lesson is stuck.
    const MAX_ACTIONS: usize = 400;

    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.press("Learn");

    // The main course leads on to the practice mates. From there the newcomer goes back for the lessons on
    // the other games, the last of which leads to the mates again.
    let mut has_gone_back = false;
    for _ in 0..MAX_ACTIONS {
        if harness.lesson().is_none() && !has_gone_back {
            harness.press("Lessons");
            has_gone_back = true;
        }
        if harness.lesson().is_none() {
            break;
        }
        do_what_the_lesson_asks(&mut harness);
    }
    let lesson_count = harness.get::<Course>().lessons.len();
    drop(harness);

    let next_start = Harness::at_home(home.path());
    assert_eq!(next_start.get::<StoredProgress>().finished_keys.len(), lesson_count);
    assert!(next_start.get::<Profile>().welcomed);
    assert!(next_start.get::<Profile>().legacy_done.is_empty(), "progress is kept only in its log");
}

/// Takes one action towards the task of the lesson's current step, or goes on if no task is open.
fn do_what_the_lesson_asks(harness: &mut Harness) {
    let lesson = harness.lesson().unwrap();
    let open_goal = match &lesson.step().task {
        Some(task) if lesson.is_task_open() => Some(task.goal),
        _ => None,
    };

    match open_goal {
        None => harness.press("Next"),
        Some(TaskGoal::TurnCamera) => {
            harness.drag(MouseButton::Left, Vec2::new(100.0, 100.0), Vec2::new(160.0, 100.0));
        }
        Some(TaskGoal::SlideApart) => harness.press("Staircase"),
        Some(TaskGoal::Click(cell)) => harness.click_location(Location::Cell(cell)),
        // Every other goal is reached by making moves.
        Some(_) => {
            let attempt = lesson.attempt.as_ref().unwrap();
            let mv = attempt.best_move().unwrap();
            click_move(harness, mv);
        }
    }
}

#[test]
fn a_practice_mate_is_defended_and_counts_only_when_solved() {
    let mut harness = Harness::with(new_game("raumschach"));

    // The *key* of a mate in two is the first move of its solution.
    let mate_index = practice_mates().iter().position(|mate| mate.moves == 2).unwrap();
    let position = practice_mates()[mate_index].position();
    let key = solver::mating_keys(&position, 2)[0];
    let wrong_move = position.legal_moves().into_iter().find(|&mv| mv != key).unwrap();

    harness.control(Control::Show(Screen::Lessons));
    harness.send(StartActivity::Mate(mate_index));

    click_move(&mut harness, wrong_move);
    harness.until("the refutation", |harness| matches!(mate_state(harness), ExerciseState::Wrong(_)));
    assert!(harness.get::<StoredProgress>().finished_keys.is_empty());

    harness.press("Again");
    click_move(&mut harness, key);
    harness.until("the defence", |harness| mate_state(harness) == ExerciseState::LearnersTurn);

    // The third hint draws the mating move as an arrow.
    harness.repeat_control(Control::Hint, 3);
    let Mark::Arrow(from, to, ..) = harness.get::<BoardState>().marks[0] else { panic!("no arrow") };
    harness.click_location(Location::Cell(from));
    harness.click_location(Location::Cell(to));
    assert_eq!(mate_state(&harness), ExerciseState::Solved);
    assert_eq!(harness.get::<StoredProgress>().finished_keys.len(), 1);
}

/// Returns the state of the practice mate that is open. Panics if none is.
fn mate_state(harness: &Harness) -> ExerciseState<String> {
    match &harness.get::<Course>().activity {
        Some(Activity::Mate(practice)) => practice.state.clone(),
        _ => panic!("no mate is set"),
    }
}

/// Plays `mv` by clicks on the board that is shown.
fn click_move(harness: &mut Harness, mv: Move) {
    let board = harness.get::<BoardState>();
    let origin = Location::Cell(cell_to_pick_up(board, mv));

    // In a task of several moves, the piece stays selected from one to the next.
    if board.selected != Some(origin) {
        harness.click_location(origin);
    }
    harness.click_location(Location::Cell(mv.to()));

    if let Some(kind) = mv.promotion() {
        harness.send(BoardInput::Promote(kind));
    }
}

/// Returns the cell that the learner clicks to begin `mv`. A platform is picked up by any of its empty cells.
fn cell_to_pick_up(state: &BoardState, mv: Move) -> Cell {
    match mv.from() {
        Origin::Platform(plate) => {
            let cells = &state.variant.board.plate(plate).cells;
            cells.iter().copied().find(|cell| state.pieces[cell.index()].is_none()).unwrap()
        }
        origin => origin.cell().unwrap(),
    }
}
