//! The game in hand comes to no harm from looking back, and a match goes from game to game.

use std::time::Instant;

use super::{Harness, SeededRng, game};
use crate::app::board::View;
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::persistence::Storage;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::engine::SkillLevel;
use crate::fixtures::{main_line, read_game};
use crate::notation::write_game;
use crate::rules::Player::{Black, White};
use crate::session::{Seat, TimeControl};

const OPENING: &str = "Bc2Cc2 Dc4Cc4 Aa2Aa3 Ea4Ea3 Ab2Ab3";

impl Harness {
    fn is_live(&self) -> bool {
        self.get::<CurrentGame>().is_live()
    }

    fn back(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.control(Control::Back));
    }
}

#[test]
fn resigning_and_agreeing_while_looking_back_end_the_game_where_it_stands() {
    for (buttons, score) in [(["Resign", "White resigns"], "0-1"), (["Draw", "Draw agreed"], "1/2-1/2")] {
        let mut harness = Harness::with(game("raumschach", None, OPENING));
        harness.back(3);
        harness.expand();
        buttons.iter().for_each(|name| harness.press(name));
        let text = write_game(&harness.get::<CurrentGame>().record());
        assert!(text.contains(&format!("[Result \"{score}\"]")) && !text.contains('('), "{text}");
        assert_eq!((&*main_line(&read_game(&text)), harness.is_live()), (OPENING, true));
    }
}

#[test]
fn a_sideline_leaves_the_clocks_alone_and_there_are_four_ways_back() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.send(GameCommand::SetClocks(Some(TimeControl::of(600, 0))));
    harness.play(OPENING);
    let white = |harness: &Harness| harness.session().clocks().unwrap().left(White, Instant::now());
    let before = white(&harness);
    let ways: [fn(&mut Harness); 4] = [
        |harness| harness.press("Ab2–b3"),
        |harness| harness.press("Back to the game"),
        |harness| harness.control(Control::Last),
        |harness| harness.control(Control::Cancel),
    ];
    for way in ways {
        harness.back(3);
        harness.play("Ad2Ad3 Ed4Ed3");
        assert!(harness.shows("Back to the game"));
        way(&mut harness);
        assert!(harness.is_live() && !harness.shows("Back to the game"));
        assert_eq!(
            (&*harness.moves(), harness.session().clocks().unwrap().running(), white(&harness)),
            (OPENING, Some(Black), before)
        );
    }
}

#[test]
fn analysis_that_runs_through_the_live_position_stays_analysis() {
    let mut harness = Harness::with(game("raumschach", None, OPENING));
    harness.back(1);
    harness.click_cells("Ab2 Ab3 Eb4 Eb3");
    harness.back(1);
    harness.click_cells("Ed4 Ed3");
    (0..5).for_each(|_| harness.control(Control::Undo));
    assert_eq!((&*harness.main_line(), harness.is_live()), (OPENING, false));
    harness.control(Control::Last);
    harness.control(Control::TryMoves);
    harness.click_cells("Eb4 Eb3");
    assert_eq!((&*harness.main_line(), harness.moves()), (OPENING, format!("{OPENING} Eb4Eb3")));
}

#[test]
fn no_way_of_looking_or_trying_changes_the_game() {
    use Control::{Back, Branch, Cancel, First, Forward, Last, Redo, Replay, TryMoves, Undo};
    let (mut harness, mut rng) = (Harness::with(game("raumschach", None, OPENING)), SeededRng::new(7));
    for _ in 0..600 {
        let mv = rng.pick(&harness.game().position().legal_moves());
        match rng.below(10) {
            0..4 if !harness.is_live() => harness.send(GameCommand::Play(mv)),
            4 => harness.send(GameCommand::Line(harness.get::<CurrentGame>().place(), vec![mv])),
            5 if !harness.is_live() => harness.control(rng.pick(&[Undo, Redo])),
            _ => harness.control(rng.pick(&[
                Back,
                Back,
                Forward,
                First,
                Last,
                Branch(1),
                Branch(-1),
                Cancel,
                Replay,
                TryMoves,
            ])),
        }
        assert_eq!(harness.main_line(), OPENING);
    }
}

#[test]
fn going_on_from_an_earlier_position_keeps_the_old_line_and_can_be_undone() {
    let mut harness = Harness::with(game("raumschach", None, OPENING));
    harness.back(4);
    harness.press("Continue from here");
    assert_eq!((&*harness.main_line(), harness.is_live()), ("Bc2Cc2", true));
    harness.expand();
    harness.press("Undo");
    assert_eq!(harness.main_line(), OPENING);
    harness.control(Control::Redo);
    harness.play("Eb4Eb3");
    assert!(
        write_game(harness.game()).contains("1. Bc2Cc2 Eb4Eb3 (1... Dc4Cc4 2. Aa2Aa3 Ea4Ea3 3. Ab2Ab3) *")
    );
}

#[test]
fn undo_asks_before_it_touches_a_finished_game() {
    let mut harness = Harness::with(read_game(&format!("{OPENING} 1-0")));
    let before = write_game(harness.game());
    (0..2).for_each(|_| harness.control(Control::Undo));
    assert!(matches!(harness.get::<Dialog>(), Dialog::Reopen(_)));
    harness.press("Keep the result");
    assert_eq!(write_game(harness.game()), before);
    harness.click_cells("Eb4 Eb3");
    assert_eq!(
        (harness.moves(), &*harness.ending()),
        (format!("{OPENING} Eb4Eb3"), "White wins: the recorded result")
    );
}

#[test]
fn a_match_goes_on_after_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.control(Control::Players);
    ["5+3", "Apply"].iter().for_each(|name| harness.press(name));
    harness.name_players(&["Anna", "Ben"]);
    harness.play("Bc2Cc2");
    harness.expand();
    ["Resign", "Ben resigns"].iter().for_each(|name| harness.press(name));
    assert_eq!(harness.ending(), "Anna wins: Ben resigns");
    harness.press("Rematch");
    drop(harness);

    let harness = Harness::at_home(home.path());
    let (session, today) = (harness.session(), crate::session::local_time().strftime("%Y.").to_string());
    let seats = [White, Black]
        .map(|player| format!("{} {}", Seat::of(harness.game(), player).name, session.points(player)));
    assert_eq!(
        (seats, session.arrangements().time_control),
        (["Ben 0", "Anna 1"].map(String::from), Some(TimeControl::of(5, 3)))
    );
    assert!(harness.game().tag("Date").unwrap().starts_with(&today));
}

#[test]
fn playing_from_a_position_keeps_the_players_and_seats_the_one_human() {
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2"));
    harness.send(GameCommand::Seat(White, Seat { name: "Hal".into(), computer: Some(SkillLevel::CLUB) }));
    harness.send(GameCommand::Seat(Black, Seat { name: "Anna".into(), computer: None }));
    harness.send(GameCommand::SetClocks(Some(TimeControl::of(600, 5))));
    let before = harness.session().arrangements();
    harness.control(Control::Show(Screen::Editor));
    harness.press("Play from here");
    assert_eq!(
        (harness.session().arrangements(), &*harness.main_line(), harness.get::<View>().player()),
        (before, "", Black)
    );
}

#[test]
fn undo_reverses_take_back_and_leaves_older_analysis_alone() {
    let mut harness = Harness::with(game("raumschach", None, OPENING));
    harness.back(2);
    harness.play("Ed4Ed3");
    harness.control(Control::Last);
    harness.play("Eb4Eb3");
    let before = write_game(harness.game());
    harness.press("Take back");
    assert_eq!(harness.main_line(), OPENING);
    harness.control(Control::Undo);
    assert_eq!(write_game(harness.game()), before);
}

#[test]
fn a_rematch_from_an_earlier_game_follows_the_latest() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.name_players(&["Anna", "Ben"]);
    for _ in 0..3 {
        harness.play("Bc2Cc2");
        harness.expand();
        ["Resign", "Ben resigns", "Rematch"].iter().for_each(|name| harness.press(name));
    }
    let first = harness.get::<Storage>().library.paths().pop().unwrap();
    harness.send(FileRequest::Open(first));
    assert_eq!(harness.session().game_number(), 1);
    harness.press("Rematch");
    assert_eq!((harness.session().game_number(), &*harness.session().match_score()), (4, "Anna: 3,  Ben: 0"));
}

#[test]
fn the_computer_does_not_inherit_a_name() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.name_players(&["Anna", "Ben"]);
    harness.control(Control::Players);
    ["Black's seat", &format!("Computer: Novice ({})", crate::engine::SkillLevel::NOVICE.rating()), "Apply"]
        .iter()
        .for_each(|name| harness.press(name));
    assert_eq!(
        [White, Black].map(|player| Seat::of(harness.game(), player).title(player.name())),
        ["Anna", "Computer"]
    );
}
