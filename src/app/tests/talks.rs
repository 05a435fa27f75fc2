//! A teacher builds an exhibit in the window.

use std::fs;

use super::{Harness, game};
use crate::app::controls::Control;
use crate::app::notices::Notices;
use crate::app::platform::Viewport;
use crate::app::requests::ExportKind;
use crate::app::schedule::Screen;
use crate::app::screens::museum::OwnExhibits;
use crate::exhibits::Presentation;

impl Harness {
    fn own_exhibit(&self) -> Option<&Presentation> {
        self.get::<OwnExhibits>().all.first()?.tour.as_ref().ok()
    }
}

#[test]
fn a_talk_is_made_of_what_is_on_show_in_any_room_and_can_be_reordered_and_exported() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.play("Bc2Cc2");
    for screen in [Screen::Play, Screen::Explorer] {
        harness.control(Control::Show(screen));
        harness.control(Control::AddToExhibit);
        harness.press("Add the step");
    }
    let positions = |harness: &Harness| {
        harness.own_exhibit().unwrap().steps.iter().map(|step| step.shows_position()).collect::<Vec<_>>()
    };
    assert_eq!(positions(&harness), [true, false]);
    assert_eq!(harness.own_exhibit().unwrap().steps[0].moves, "1. Bc2–Cc2");
    harness.control(Control::Show(Screen::Museum));
    harness.press(&format!("exhibit {}", harness.own_exhibit().unwrap().card.id));
    harness.press("Later");
    assert_eq!(positions(&harness), [false, true]);
    let page = home.path().join("talk.html");
    harness.export(ExportKind::WebPage, &page);
    assert_eq!(fs::read_to_string(page).unwrap().matches("<section ").count(), 2);
}

#[test]
fn the_museum_follows_a_file_as_it_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    let path = harness.get::<OwnExhibits>().folder.as_ref().unwrap().join("talk.ron");
    for title in ["Draft", "Talk"] {
        fs::write(&path, format!("(title: \"{title}\", steps: [(caption: \"\", illustration: Lattices)])"))
            .unwrap();
        harness.until(title, |harness| harness.own_exhibit().is_some_and(|tour| tour.card.title == title));
    }
}

#[test]
fn a_deleted_exhibit_is_kept_and_comes_back_by_undo() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.control(Control::AddToExhibit);
    harness.press("Add the step");
    let path = harness.get::<OwnExhibits>().all[0].path.clone();
    let text = fs::read(&path).unwrap();
    harness.control(Control::Show(Screen::Museum));
    harness.press(&format!("exhibit {}", harness.own_exhibit().unwrap().card.id));
    harness.press("Delete exhibit");
    harness.until("its deletion", |harness| harness.own_exhibit().is_none());
    assert_eq!(fs::read(path.with_file_name("deleted").join(path.file_name().unwrap())).unwrap(), text);
    harness.press("Undo");
    harness.until("its return", |harness| harness.own_exhibit().is_some());
    assert_eq!(fs::read(path).unwrap(), text);
}

#[test]
fn a_close_up_fills_the_frame_with_its_subject_until_the_player_zooms() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.control(Control::Show(Screen::Museum));
    harness.press("exhibit eight-board");
    let spacing = |harness: &mut Harness, step: usize| {
        harness.control(Control::Step(step));
        harness.frames(5);
        let [queen, pawn] = ["αd1", "βe1"].map(|cell| harness.place_of(harness.location(cell)));
        assert!([queen, pawn].iter().all(|&place| harness.get::<Viewport>().area.contains(place)));
        queen.distance(pawn)
    };
    let (whole, close) = (spacing(&mut harness, 2), spacing(&mut harness, 3));
    assert!(close > 2.0 * whole, "{close} against {whole}");
    harness.control(Control::Zoom(-1));
    assert!(spacing(&mut harness, 3) < 0.9 * close);
}

#[test]
fn a_borrowed_step_brings_its_source_and_doubts_along_once() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.control(Control::Show(Screen::Museum));
    harness.press("exhibit seven-board");
    for _ in 0..2 {
        harness.control(Control::AddToExhibit);
        harness.press("Add the step");
    }
    let card = &harness.own_exhibit().unwrap().card;
    assert_eq!(card.source, "In “The Seven-Board”: Ferdinand Maack, Raumschach, 1919.");
    assert_eq!(card.lost.matches("The setup is reconstructed").count(), 1);
}

#[test]
fn a_step_from_the_review_keeps_the_coachs_words_and_arrow() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.start(game(
        "raumschach",
        Some("White: K Aa1, R Cc1, P Ae2. Black: K Ee5, Q Cc5."),
        "Ae2Ae3 Cc5Cc1",
    ));
    harness.review();
    harness.control(Control::AddToExhibit);
    harness.press("Add the step");
    let step = &harness.own_exhibit().unwrap().steps[0];
    let ends = ["Cc5", "Cc1"].map(|name| harness.location(name).cell().unwrap());
    assert!(step.caption.contains("rook"), "{}", step.caption);
    assert!(step.highlights.drawings.iter().any(|drawing| [drawing.from, drawing.to] == ends));
}

#[test]
fn a_removed_step_returns_by_undo_after_its_notice_has_gone() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    for mv in ["Bc2Cc2", "Dc4Cc4"] {
        harness.play(mv);
        harness.control(Control::AddToExhibit);
        harness.press("Add the step");
    }
    let path = harness.get::<OwnExhibits>().all[0].path.clone();
    let whole = fs::read(&path).unwrap();
    harness.control(Control::Show(Screen::Museum));
    harness.press(&format!("exhibit {}", harness.own_exhibit().unwrap().card.id));
    harness.press("Remove");
    harness.get_mut::<Notices>().0.clear();
    let steps = |harness: &Harness| harness.own_exhibit().unwrap().steps.len();
    assert_eq!(steps(&harness), 1);

    harness.control(Control::Undo);
    assert_eq!(fs::read(&path).unwrap(), whole);
    harness.until("both steps", |harness| steps(harness) == 2);
    harness.control(Control::Redo);
    harness.until("one step", |harness| steps(harness) == 1);

    // What an editor has saved since is not undone with it.
    let edited = fs::read_to_string(&path).unwrap() + "// My note.\n";
    fs::write(&path, &edited).unwrap();
    harness.control(Control::Undo);
    assert_eq!(fs::read_to_string(&path).unwrap(), edited);
}
