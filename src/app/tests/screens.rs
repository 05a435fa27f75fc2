//! The explorer, the aids, the course and the museum.

use bevy::prelude::*;

use super::{Harness, game};
use crate::app::board::{BoardInput, BoardState, PointerState, TransientMarks, View};
use crate::app::computer::ExerciseState;
use crate::app::controls::Control;
use crate::app::persistence::StoredProgress;
use crate::app::profile::Profile;
use crate::app::schedule::Screen;
use crate::app::screens::explorer::CurrentFindings;
use crate::app::screens::lessons::{Activity, Course, StartActivity};
use crate::app::screens::museum::{Museum, OpenExhibit};
use crate::app::screens::presenter::Presenter;
use crate::app::settings::Settings;
use crate::diagram::Mark;
use crate::exhibits::TaskGoal;
use crate::layout::{Location, Spread};
use crate::rules::Origin;

#[test]
fn the_reach_follows_the_piece_and_the_game_in_hand_is_untouched() {
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2"));
    let reached = |harness: &Harness| harness.get::<BoardState>().targets.len();
    ["Explore", "Reach"].into_iter().for_each(|name| harness.press(name));
    assert_eq!((reached(&harness), &*harness.get::<CurrentFindings>().0.headline), (16, "Unicorn: 16 cells"));
    harness.press("Adds friend");
    harness.click_cells("Dd4");
    assert_eq!(reached(&harness), 14);
    harness.click_cells("Cc3");
    harness.point_at(harness.place_of(harness.location("Aa1")));
    harness.frames(3);
    assert_eq!(reached(&harness), 2, "Bb2 and Cc3, before the button is pressed again");
    harness.control(Control::Spread(Spread::Cube));
    harness.press("Play");
    assert_eq!((&*harness.moves(), harness.get::<View>()), ("Bc2Cc2", &View::default()));
    assert_eq!(harness.get::<BoardState>().pieces.iter().flatten().count(), 40);
}

#[test]
fn the_net_says_why_it_is_mate() {
    let mut harness =
        Harness::with(game("five-board", Some("White: K γc3, Q βc3. Black: K αc3. Black to move."), ""));
    let covered =
        harness.get::<BoardState>().marks.iter().filter(|mark| matches!(mark, Mark::Tag(..))).count();
    assert_eq!(covered, 17, "a king in the middle of a face has 17 neighbours");
    harness.get_mut::<Settings>().aids.attackers = true;
    harness.point_at(harness.place_of(harness.location("Bc3")));
    harness.frames(3);
    assert_eq!(harness.get::<TransientMarks>().hover.text, "Covered by the king on γc3.");
}

impl Harness {
    pub(super) fn lesson(&self) -> Option<&Presenter> {
        match &self.get::<Course>().activity {
            Some(Activity::Lesson(_, presenter)) => Some(presenter),
            _ => None,
        }
    }

    fn click_move(&mut self, mv: crate::rules::Move) {
        let state = self.get::<BoardState>();
        let from = Location::Cell(match mv.from() {
            Origin::Platform(plate) => *state
                .variant
                .board
                .plate(plate)
                .cells
                .iter()
                .find(|cell| state.pieces[cell.index()].is_none())
                .unwrap(),
            origin => origin.cell().unwrap(),
        });
        if self.get::<BoardState>().selected != Some(from) {
            self.click(self.place_of(from));
        }
        self.click(self.place_of(Location::Cell(mv.to())));
        mv.promotion().inspect(|&kind| self.send(BoardInput::Promote(kind)));
    }

    fn mate_state(&self) -> ExerciseState<String> {
        let Some(Activity::Mate(practice)) = &self.get::<Course>().activity else { panic!("no mate is set") };
        practice.state.clone()
    }
}

#[test]
fn a_newcomer_can_click_through_the_whole_course() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.press("Learn");
    let mut has_other_games_left = true;
    for _ in 0..400 {
        // The main course leads to the mates, and so does the last of the other games.
        if harness.lesson().is_none() && std::mem::take(&mut has_other_games_left) {
            harness.press("Lessons");
        }
        let Some(lesson) = harness.lesson() else { break };
        match lesson.step().task.as_ref().map(|task| task.aim).filter(|_| lesson.is_task_open()) {
            Some(TaskGoal::TurnCamera) => {
                harness.drag(MouseButton::Left, Vec2::new(100.0, 100.0), Vec2::new(160.0, 100.0))
            }
            Some(TaskGoal::SlideApart) => harness.press("Staircase"),
            Some(TaskGoal::Click(cell)) => harness.click(harness.place_of(Location::Cell(cell))),
            Some(_) => harness.click_move(lesson.attempt.as_ref().unwrap().best_move().unwrap()),
            None => harness.press("Next"),
        }
    }
    let lessons = harness.get::<Course>().lessons.len();
    drop(harness);
    let next_start = Harness::at_home(home.path());
    assert_eq!(next_start.get::<StoredProgress>().done.len(), lessons);
    assert!(next_start.get::<Profile>().welcomed);
    assert!(next_start.get::<Profile>().legacy_done.is_empty(), "progress is kept only in its log");
}

#[test]
fn a_practice_mate_is_defended_and_counts_only_when_solved() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let (number, mate) =
        crate::training::mates().iter().enumerate().find(|(_, mate)| mate.moves == 2).unwrap();
    let key = crate::engine::solver::keys(&mate.position(), 2)[0];
    harness.control(Control::Show(Screen::Lessons));
    harness.send(StartActivity::Mate(number));
    harness.click_move(mate.position().legal_moves().into_iter().find(|&mv| mv != key).unwrap());
    harness.until("the refutation", |harness| matches!(harness.mate_state(), ExerciseState::Wrong(_)));
    assert!(harness.get::<StoredProgress>().done.is_empty());

    harness.press("Again");
    harness.click_move(key);
    harness.until("the defence", |harness| harness.mate_state() == ExerciseState::Open);
    (0..3).for_each(|_| harness.control(Control::Hint));
    let Mark::Arrow(from, to, ..) = harness.get::<BoardState>().marks[0] else { panic!("no arrow") };
    [from, to].into_iter().for_each(|cell| harness.click(harness.place_of(Location::Cell(cell))));
    assert_eq!(harness.mate_state(), ExerciseState::Solved);
    assert_eq!(harness.get::<StoredProgress>().done.len(), 1);
}

#[test]
fn every_step_of_every_exhibit_shows_and_can_be_played_from() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    for index in 0..harness.get::<Museum>().cards.len() {
        harness.control(Control::Show(Screen::Museum));
        harness.send(OpenExhibit::Exhibit(index));
        for step in harness.get::<Museum>().exhibit.as_ref().unwrap().tour.steps.clone() {
            let shown: Vec<_> = step
                .game()
                .variant()
                .board
                .cells()
                .map(|cell| step.game().position().piece_on(cell))
                .collect();
            assert_eq!(harness.shows("Play from here"), step.shows_position());
            if step.shows_position() {
                assert_eq!(harness.get::<BoardState>().pieces, shown);
                harness.press("Play from here");
                assert_eq!(
                    (harness.screen(), harness.game().position()),
                    (Screen::Play, step.game().position())
                );
            }
            harness.control(Control::Show(Screen::Museum));
            harness.control(Control::Forward);
        }
    }
}

#[test]
fn a_game_of_ones_own_is_shown_from_the_views_kept_with_it() {
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2"));
    harness.control(Control::Spread(Spread::Stack));
    harness.control(Control::Focus(2));
    harness.expand();
    harness.press("Notes");
    harness.press("Keep this view");
    let kept = *harness.get::<View>();
    harness.control(Control::Present);
    assert_ne!(harness.get::<View>(), &kept);
    harness.control(Control::Forward);
    assert_eq!((harness.screen(), harness.get::<View>()), (Screen::Museum, &kept));
}

#[test]
fn the_giraffe_that_is_stuck_in_the_middle_is_offered_a_larger_board() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    ["Explore", "Reach", "Giraffe"].into_iter().for_each(|name| harness.press(name));
    assert_eq!(harness.get::<CurrentFindings>().0.headline, "Giraffe: 0 cells");
    harness.press("Show it on 7×7×7");
    assert_eq!(harness.get::<CurrentFindings>().0.headline, "Giraffe: 72 cells");
}

#[test]
fn an_exhibit_shows_where_a_pawn_captures_and_forgets_a_resting_pointer() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.control(Control::Show(Screen::Museum));
    harness.send(OpenExhibit::Exhibit(
        harness.get::<Museum>().cards.iter().position(|card| card.id == "kogbetliantz").unwrap(),
    ));
    harness.control(Control::Last);
    harness.frames(3);
    assert_eq!(
        harness.get::<BoardState>().marks.iter().filter(|mark| matches!(mark, Mark::Cross(..))).count(),
        8
    );
    harness.point_at(harness.place_of(harness.location("IVd4")));
    harness.frames(3);
    assert_eq!(harness.get::<PointerState>().hover(), Some(harness.location("IVd4")));
    harness.control(Control::Back);
    assert_eq!(harness.get::<PointerState>().hover(), None);
}

#[test]
fn tabs_keep_their_places_under_the_pointer_and_when_chosen() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let (place, neighbour) = (harness.widget("Train"), harness.widget("Learn"));
    harness.point_at(neighbour);
    harness.frames(3);
    assert_eq!(harness.widget("Train"), place);
    harness.press("Train");
    assert_eq!(harness.widget("Learn"), neighbour);
}

#[test]
fn the_click_that_opens_an_exhibit_points_at_no_cell() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.control(Control::Show(Screen::Museum));
    let card = harness.widget("exhibit variations");
    harness.click(card);
    harness.frames(5);
    assert_eq!(harness.get::<PointerState>().hover(), None);
    harness.point_at(card + Vec2::X);
    harness.frames(3);
    assert!(harness.get::<PointerState>().hover().is_some(), "a cell lies where the card was");
}
