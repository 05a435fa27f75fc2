//! Advice, the review, training and the ladder.

use bevy_egui::EguiOutput;

use super::{Harness, game};
use crate::app::board::{BoardInput, BoardState, TransientMarks};
use crate::app::computer::{Advice, AdviceKind, Computer, Review, SolvingResult, SolvingState};
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::persistence::StoredProgress;
use crate::app::screens::play::{Sideline, Walkthrough};
use crate::app::screens::training::Training;
use crate::app::settings::Settings;
use crate::app::widgets::Docking;
use crate::diagram::Mark;
use crate::engine::SkillLevel;
use crate::layout::Location;
use crate::rules::{Game, Player};
use crate::session::Seat;
use crate::training::{Drill, DrillTask, PuzzleTheme};

/// The rook can take the queen, which nothing guards.
const QUEEN_HANGS: &str = "White: K Aa1, R Cc1, P Ae2. Black: K Ee5, Q Cc5, P Ea4.";

impl Harness {
    fn advice(&mut self) -> String {
        self.until("advice", |harness| harness.get::<Advice>().answer.is_some());
        self.frames(3);
        self.get::<Advice>().answer.clone().unwrap().text
    }

    fn against(&mut self, level: SkillLevel) {
        self.send(GameCommand::Seat(Player::Black, Seat { name: String::new(), computer: Some(level) }));
    }

    pub(super) fn review(&mut self) {
        self.control(Control::Review);
        self.until("the review", |harness| !harness.get::<Review>().is_running());
        self.frames(4);
    }

    fn puzzle_state(&self) -> &SolvingState {
        &self.get::<Training>().puzzles.current.as_ref().unwrap().solving.state
    }

    /// Returns the game on the board of the Train screen.
    fn training_game(&self) -> &Game {
        self.get::<Training>().game().unwrap()
    }

    /// Plays the endgame table's best move on the board of the Train screen.
    fn play_best_move_of_ending(&mut self) {
        let mv = self.get::<Computer>().tablebase.best_move(self.training_game().position()).unwrap();
        self.send(BoardInput::Grab(Location::Cell(mv.from().cell().unwrap())));
        self.send(BoardInput::Click(Some(Location::Cell(mv.to()))));
    }

    fn wait_for_defence_of_ending(&mut self) {
        self.until("the defence", |harness| {
            let game = harness.training_game();
            game.position().turn() == Player::White || game.outcome().is_some()
        });
    }
}

#[test]
fn a_hint_gives_the_idea_then_the_piece_and_only_then_the_move() {
    let mut harness = Harness::with(game("raumschach", Some(QUEEN_HANGS), ""));
    let steps = [(); 3].map(|()| {
        harness.control(Control::Hint);
        let text = harness.advice();
        let has_arrow = harness
            .get::<TransientMarks>()
            .advice
            .iter()
            .any(|mark| matches!(mark, Mark::Arrow(..) | Mark::Attack(..)));
        (text.contains("Cc1"), has_arrow)
    });
    assert_eq!(steps, [(false, false), (true, false), (true, true)]);
}

#[test]
fn one_key_says_what_is_threatened() {
    let mut harness = Harness::with(game("raumschach", Some(&format!("{QUEEN_HANGS} Black to move.")), ""));
    harness.control(Control::Threat);
    let text = harness.advice();
    assert!(text.contains("rook on Cc1 takes the queen"), "{text}");
}

#[test]
fn the_computer_asks_before_it_punishes_a_blunder() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.get_mut::<Settings>().asks_before_blunders = true;
    harness.against(SkillLevel::NOVICE);
    harness.play("Bc1Ec4");
    assert!(harness.advice().contains("queen"));
    assert_eq!(
        (harness.get::<Advice>().kind(), &*harness.main_line()),
        (Some(AdviceKind::Blunder), "Bc1Ec4")
    );
    harness.press("Take it back");
    assert_eq!(harness.moves(), "");
    harness.play("Bc1Ec4");
    harness.advice();
    harness.press("Play it anyway");
    harness.until("its reply", |harness| harness.game().line().len() == 2);
}

#[test]
fn a_mistake_can_be_tried_again_is_kept_with_the_game_and_comes_back_as_a_puzzle() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.start(game("raumschach", Some(QUEEN_HANGS), ""));
    harness.play("Ae2Ae3 Cc5Cc1");
    harness.review();
    assert_eq!(harness.moves(), "Ae2Ae3", "it opens at the first mistake");
    harness.press("Try again");
    harness.click_cells("Cc1 Cc5");
    let sideline = &harness.get::<Walkthrough>().sideline;
    assert!(
        matches!(sideline, Some(Sideline::Retry(solving)) if solving.result == Some(SolvingResult::Solved))
    );
    assert_eq!(harness.main_line(), "Ae2Ae3 Cc5Cc1");
    assert!(harness.quits());
    drop(harness);

    let harness = Harness::at_home(home.path());
    assert_eq!(harness.get::<Review>().moves.len(), 2);
    let own = harness
        .get::<StoredProgress>()
        .all_puzzles()
        .filter(|puzzle| puzzle.theme == PuzzleTheme::OwnMistake);
    assert_eq!(own.map(|puzzle| &*puzzle.solution).collect::<Vec<_>>(), ["Cc1Cc5"]);
}

#[test]
fn a_solved_puzzle_raises_the_rating_and_a_shown_one_lowers_it() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    ["Train", "Hanging piece"].into_iter().for_each(|name| harness.press(name));
    let rating = |harness: &Harness| harness.get::<StoredProgress>().puzzle_rating.elo;
    let (first, solution) = (
        rating(&harness),
        harness.get::<Training>().puzzles.current.as_ref().unwrap().puzzle.solution.clone(),
    );
    harness.click_cells(&format!("{} {}", &solution[..3], &solution[3..6]));
    assert!(matches!(harness.puzzle_state(), SolvingState::Solved));
    let second = rating(&harness);
    ["Next", "Solution"].into_iter().for_each(|name| harness.press(name));
    assert!(first < second && rating(&harness) < second);
    assert_eq!(harness.main_line(), "", "the game in hand is untouched");
}

#[test]
fn a_shown_solution_is_played_to_its_end() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.press("Train");
    harness.press("Fork");
    let plies_on_board = |harness: &Harness| harness.training_game().last_moves().count();
    let puzzle = &harness.get::<Training>().puzzles.current.as_ref().unwrap().puzzle;
    let plies_at_end = plies_on_board(&harness) + puzzle.solution.split(' ').count();

    harness.press("Solution");
    harness.until("the last move", |harness| plies_on_board(harness) == plies_at_end);
    assert!(matches!(harness.puzzle_state(), SolvingState::SolutionShown));
}

#[test]
fn an_ending_is_defended_can_be_taken_back_and_counts_when_won() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.press("Train");
    harness.press("Endings");
    harness.until("a position", |harness| harness.get::<Training>().game().is_some());

    // No ending begins with a mate in one, so the first move is answered.
    harness.play_best_move_of_ending();
    harness.wait_for_defence_of_ending();
    assert_eq!(harness.training_game().last_moves().count(), 2);
    harness.press("Take back");
    assert_eq!(harness.training_game().current(), Game::ROOT);

    while harness.training_game().outcome().is_none() {
        assert!(harness.get::<StoredProgress>().done.is_empty());
        let node_before = harness.training_game().current();
        harness.play_best_move_of_ending();
        assert_ne!(harness.training_game().current(), node_before);
        harness.wait_for_defence_of_ending();
    }
    assert!(harness.get::<StoredProgress>().is_done("ending KQ"));
}

#[test]
fn a_drill_counts_right_answers_in_a_row() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    ["Train", "Drills"].into_iter().for_each(|name| harness.press(name));
    for _ in 0..2 {
        let is_asking = |harness: &Harness| harness.get::<BoardState>().hides_names;
        harness.until("a question", is_asking);
        harness.frames(3);
        let question = harness.get::<Training>().drills.question.as_ref().unwrap();
        let DrillTask::Name { cell, offered } = &question.task else { panic!("not the first drill") };
        match offered.is_empty() {
            true => harness.click(harness.place_of(Location::Cell(*cell))),
            false => harness.press(&question.variant.board.machine_name(*cell)),
        }
        harness.frames(2);
    }
    assert_eq!(harness.get::<StoredProgress>().best_streaks.get(&Drill::Names), Some(&2));
}

#[test]
fn a_lost_game_against_the_computer_is_rated_once() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let before = harness.get::<StoredProgress>().rating("raumschach").elo;
    harness.against(SkillLevel::BEGINNER);
    harness.play("Bc2Cc2");
    harness.until("its reply", |harness| harness.game().line().len() == 2);
    harness.send(GameCommand::Resign(Player::White));
    harness.control(Control::First);
    harness.control(Control::Last);
    let after = harness.get::<StoredProgress>().rating("raumschach");
    assert_eq!((after.games(), after.losses, after.elo < before), (1, 1, true));
}

#[test]
fn a_screen_reader_is_told_the_position_the_last_move_and_the_buttons() {
    let mut harness = Harness::with(game("raumschach", Some(QUEEN_HANGS), ""));
    harness.play("Cc1Cc5");
    harness.get::<Docking>().ctx.enable_accesskit();
    harness.frames(2);
    let world = harness.app.world_mut();
    let tree =
        world.query::<&EguiOutput>().single(world).unwrap().platform_output.accesskit_update.clone().unwrap();
    let texts: Vec<_> = tree.nodes.iter().filter_map(|(_, node)| node.label().or(node.value())).collect();
    for wanted in ["Last move: White rook, Cc1 to Cc5", "Black king on Ee5", "Staircase", "Hint"] {
        assert!(texts.iter().any(|text| text.contains(wanted)), "{wanted} is not among {texts:?}");
    }
}
