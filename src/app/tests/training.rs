//! Tests of the Train screen's puzzles, endings and drills, and of the player's rating.

use super::harness::{Harness, computer, new_game};
use crate::app::board::{BoardInput, BoardState};
use crate::app::computer::{Computer, SolvingState};
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::persistence::StoredProgress;
use crate::app::screens::training::Training;
use crate::engine::SkillLevel;
use crate::layout::Location;
use crate::rules::{Game, Player};
use crate::training::{Drill, DrillTask};

#[test]
fn a_solved_puzzle_raises_the_rating_and_a_shown_one_lowers_it() {
    let puzzle_rating = |harness: &Harness| harness.get::<StoredProgress>().puzzle_rating.elo;

    let mut harness = Harness::with(new_game("raumschach"));
    harness.press_each(&["Train", "Hanging piece"]);
    let rating_at_start = puzzle_rating(&harness);

    // The solution is in machine form, such as `Cc1Cc5`: three letters for each of the two cells.
    let solution = puzzle_solution(&harness);
    harness.click_cells(&solution[..3]);
    harness.click_cells(&solution[3..6]);
    assert!(matches!(puzzle_state(&harness), SolvingState::Solved));
    let rating_after_solving = puzzle_rating(&harness);
    assert!(rating_after_solving > rating_at_start);

    harness.press_each(&["Next", "Solution"]);
    assert!(puzzle_rating(&harness) < rating_after_solving);
    assert_eq!(harness.main_line(), "", "the current game is untouched");
}

#[test]
fn a_shown_solution_is_played_to_its_end() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.press_each(&["Train", "Fork"]);
    let plies_of_solution = puzzle_solution(&harness).split(' ').count();
    let plies_at_end = plies_on_board(&harness) + plies_of_solution;

    harness.press("Solution");

    harness.until("the last move", |harness| plies_on_board(harness) == plies_at_end);
    assert!(matches!(puzzle_state(&harness), SolvingState::SolutionShown));
}

/// Returns the moves that solve the current puzzle, in machine form and separated by spaces.
fn puzzle_solution(harness: &Harness) -> String {
    let current = harness.get::<Training>().puzzles.current.as_ref().unwrap();
    current.puzzle.solution.clone()
}

/// Returns how far the player has got with the current puzzle.
fn puzzle_state(harness: &Harness) -> &SolvingState {
    let current = harness.get::<Training>().puzzles.current.as_ref().unwrap();
    &current.solving.state
}

#[test]
fn an_ending_is_defended_can_be_taken_back_and_counts_when_won() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.press_each(&["Train", "Endings"]);
    harness.until("a position", |harness| harness.get::<Training>().game().is_some());

    // No ending begins with a mate in one, so the first move is answered.
    play_best_move_of_ending(&mut harness);
    wait_for_defence(&mut harness);
    assert_eq!(plies_on_board(&harness), 2);

    harness.press("Take back");
    assert_eq!(training_game(&harness).current(), Game::ROOT);

    while training_game(&harness).outcome().is_none() {
        assert!(harness.get::<StoredProgress>().finished_keys.is_empty());

        let node_before = training_game(&harness).current();
        play_best_move_of_ending(&mut harness);
        assert_ne!(training_game(&harness).current(), node_before);
        wait_for_defence(&mut harness);
    }
    assert!(harness.get::<StoredProgress>().is_done("ending KQ"));
}

/// Plays the endgame table's best move on the board of the Train screen.
fn play_best_move_of_ending(harness: &mut Harness) {
    let position = training_game(harness).position();
    let mv = harness.get::<Computer>().tablebases.best_move(position).unwrap();
    let origin = Location::Cell(mv.from().cell().unwrap());
    let target = Location::Cell(mv.to());

    harness.send(BoardInput::Grab(origin));
    harness.send(BoardInput::Click(Some(target)));
}

/// Waits until the computer has replied in the ending, in which it plays Black, or the ending is over.
fn wait_for_defence(harness: &mut Harness) {
    harness.until("the defence", |harness| {
        let game = training_game(harness);
        game.position().turn() == Player::White || game.outcome().is_some()
    });
}

/// Returns the game on the board of the Train screen.
fn training_game(harness: &Harness) -> &Game {
    harness.get::<Training>().game().unwrap()
}

/// Returns how many plies have been played on the board of the Train screen.
fn plies_on_board(harness: &Harness) -> usize {
    training_game(harness).moves_latest_first().count()
}

#[test]
fn a_drill_counts_right_answers_in_a_row() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.press_each(&["Train", "Drills"]);

    answer_naming_question(&mut harness);
    answer_naming_question(&mut harness);

    let best_streaks = &harness.get::<StoredProgress>().best_streaks;
    assert_eq!(best_streaks.get(&Drill::Names), Some(&2));
}

/// Waits for the next question of the drill on the names of cells, and answers it correctly.
fn answer_naming_question(harness: &mut Harness) {
    // The board hides the names of its cells for as long as a question is open.
    harness.until("a question", |harness| harness.get::<BoardState>().hides_names);
    harness.frames(3);

    let question = harness.get::<Training>().drills.question.as_ref().unwrap();
    let DrillTask::Name { cell, offered } = &question.task else { panic!("not the first drill") };

    // A question either names a cell to be clicked, or marks one and offers names to choose from.
    if offered.is_empty() {
        let named_cell = Location::Cell(*cell);
        harness.click_location(named_cell);
    } else {
        let right_name = question.variant.board.machine_name(*cell);
        harness.press(&right_name);
    }
    harness.frames(2);
}

#[test]
fn a_lost_game_against_the_computer_is_rated_once() {
    let mut harness = Harness::with(new_game("raumschach"));
    let elo_before = harness.get::<StoredProgress>().rating("raumschach").elo;

    harness.set_seat(Player::Black, computer(SkillLevel::BEGINNER));
    harness.play("Bc2Cc2");
    harness.wait_for_first_reply();
    harness.send(GameCommand::Resign(Player::White));

    // Coming to the end of the game a second time must not rate it again.
    harness.control(Control::First);
    harness.control(Control::Last);

    let rating = harness.get::<StoredProgress>().rating("raumschach");
    assert_eq!(rating.games(), 1);
    assert_eq!(rating.losses, 1);
    assert!(rating.elo < elo_before);
}
