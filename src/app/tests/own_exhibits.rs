//! Tests of the player's own exhibits, such as a teacher's talk, which are built and edited in the window.
//!
//! An exhibit is a presentation in the museum: a file of steps, each with a caption and something to show.

use std::fs;
use std::path::PathBuf;

use super::harness::Harness;
use crate::app::controls::Control;
use crate::app::notices::Notices;
use crate::app::requests::ExportKind;
use crate::app::schedule::Screen;
use crate::app::screens::museum::OwnExhibits;
use crate::exhibits::Presentation;
use crate::fixtures::game;

#[test]
fn a_talk_is_made_of_what_is_shown_on_any_screen_and_can_be_reordered_and_exported() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.play("Bc2Cc2");

    // The step from the game shows a position, and the one from the explorer does not.
    for screen in [Screen::Play, Screen::Explorer] {
        harness.control(Control::Show(screen));
        add_step(&mut harness);
    }
    assert_eq!(which_steps_show_a_position(&harness), [true, false]);
    assert_eq!(own_exhibit(&harness).unwrap().steps[0].moves, "1. Bc2–Cc2");

    open_own_exhibit(&mut harness);
    harness.press("Later");
    assert_eq!(which_steps_show_a_position(&harness), [false, true]);

    let page_path = home.path().join("talk.html");
    harness.export(ExportKind::WebPage, &page_path);
    let page = fs::read_to_string(page_path).unwrap();
    assert_eq!(page.matches("<section ").count(), 2);
}

#[test]
fn the_museum_follows_a_file_as_it_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    let folder = harness.get::<OwnExhibits>().folder.as_ref().unwrap();
    let path = folder.join("talk.ron");

    for title in ["Draft", "Talk"] {
        let text = format!(r#"(title: "{title}", steps: [(caption: "", illustration: Lattices)])"#);
        fs::write(&path, text).unwrap();
        harness.until(title, |harness| own_exhibit(harness).is_some_and(|talk| talk.info.title == title));
    }
}

#[test]
fn a_deleted_exhibit_is_kept_and_comes_back_by_undo() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    add_step(&mut harness);
    let path = path_of_own_exhibit(&harness);
    let contents = fs::read(&path).unwrap();

    open_own_exhibit(&mut harness);
    harness.press("Delete exhibit");
    harness.until("the exhibit's deletion", |harness| own_exhibit(harness).is_none());

    let folder_of_deleted_files = path.with_file_name("deleted");
    let kept_copy = folder_of_deleted_files.join(path.file_name().unwrap());
    assert_eq!(fs::read(kept_copy).unwrap(), contents);

    harness.press("Undo");
    harness.until("the exhibit's return", |harness| own_exhibit(harness).is_some());
    assert_eq!(fs::read(path).unwrap(), contents);
}

#[test]
fn a_borrowed_step_brings_its_source_and_doubts_along_once() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.control(Control::Show(Screen::Museum));
    harness.press("exhibit seven-board");

    // The same step of a built-in exhibit is borrowed twice.
    add_step(&mut harness);
    add_step(&mut harness);

    let info = &own_exhibit(&harness).unwrap().info;
    assert_eq!(info.source, "In “The Seven-Board”: Ferdinand Maack, Raumschach, 1919.");
    assert_eq!(info.caveats.matches("The setup is reconstructed").count(), 1);
}

#[test]
fn a_step_from_the_review_keeps_the_coachs_words_and_arrow() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());

    // White moves a pawn instead of taking the queen, and the queen then takes the rook.
    let position = "White: K Aa1, R Cc1, P Ae2. Black: K Ee5, Q Cc5.";
    harness.start(game("raumschach", Some(position), "Ae2Ae3 Cc5Cc1"));
    harness.review_and_show_first_mistake();
    add_step(&mut harness);

    let step = &own_exhibit(&harness).unwrap().steps[0];
    assert!(step.caption.contains("rook"), "{}", step.caption);

    let queen = harness.cell("Cc5");
    let rook = harness.cell("Cc1");
    assert!(step.highlights.drawings.iter().any(|arrow| arrow.from == queen && arrow.to == rook));
}

#[test]
fn a_removed_step_returns_by_undo_after_its_notice_has_gone() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    for mv in ["Bc2Cc2", "Dc4Cc4"] {
        harness.play(mv);
        add_step(&mut harness);
    }
    let path = path_of_own_exhibit(&harness);
    let with_both_steps = fs::read(&path).unwrap();

    open_own_exhibit(&mut harness);
    harness.press("Remove");
    *harness.get_mut::<Notices>() = Notices::default();
    assert_eq!(step_count(&harness), 1);

    harness.control(Control::Undo);
    assert_eq!(fs::read(&path).unwrap(), with_both_steps);
    harness.until("both steps", |harness| step_count(harness) == 2);

    harness.control(Control::Redo);
    harness.until("one step", |harness| step_count(harness) == 1);

    // Undo must not throw away what a text editor has saved since.
    let edited = fs::read_to_string(&path).unwrap() + "// My note.\n";
    fs::write(&path, &edited).unwrap();
    harness.control(Control::Undo);
    assert_eq!(fs::read_to_string(&path).unwrap(), edited);
}

/// Adds what is shown to the player's own exhibit, which is created if there is none.
fn add_step(harness: &mut Harness) {
    harness.control(Control::AddToExhibit);
    harness.press("Add the step");
}

/// Goes to the museum, and clicks the card of the player's own exhibit.
fn open_own_exhibit(harness: &mut Harness) {
    harness.control(Control::Show(Screen::Museum));
    let card_name = format!("exhibit {}", own_exhibit(harness).unwrap().info.id);
    harness.press(&card_name);
}

/// Returns the player's first exhibit, or `None` if there is none or its file cannot be loaded.
fn own_exhibit(harness: &Harness) -> Option<&Presentation> {
    let file = harness.get::<OwnExhibits>().files.first()?;
    file.presentation.as_ref().ok()
}

fn path_of_own_exhibit(harness: &Harness) -> PathBuf {
    harness.get::<OwnExhibits>().files[0].path.clone()
}

fn step_count(harness: &Harness) -> usize {
    own_exhibit(harness).unwrap().steps.len()
}

/// Returns, for each step of the player's exhibit, whether it shows a position of a game.
fn which_steps_show_a_position(harness: &Harness) -> Vec<bool> {
    let steps = &own_exhibit(harness).unwrap().steps;
    steps.iter().map(|step| step.shows_position()).collect()
}
