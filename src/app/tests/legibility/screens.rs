//! Walks through every screen, panel and dialog of the app, checking the texts at each stop.

use std::fs;

use super::checker::{TextChecker, assert_legible_at_every_size};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::notices::Notices;
use crate::app::persistence::Browser;
use crate::app::persistence::{Storage, open_storage};
use crate::app::profile::Profile;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::app::screens::lessons::{Course, StartActivity};
use crate::app::screens::museum::{Museum, OpenExhibit};
use crate::app::settings::Settings;
use crate::app::tests::harness::{Harness, game_after, new_game};
use crate::engine::SkillLevel;
use crate::layout::{Spread, is_sheet};
use crate::rules::{Game, Player, Variant, built_in_variants};
use crate::session::Seat;
use crate::storage::Folders;

#[test]
fn every_variant_reads_in_every_layout() {
    assert_legible_at_every_size(|checker| {
        for variant in built_in_variants() {
            check_variant(checker, variant);
        }
    });
}

/// Checks a variant's board in each of its layouts, and the two dialogs that describe the variant.
fn check_variant(checker: &mut TextChecker, variant: &Variant) {
    let id = variant.id();
    checker.harness.start(new_game(id));
    checker.check(id);

    let has_curved_surface = variant.shape.is_some();
    let has_levels = !is_sheet(variant);
    if has_curved_surface {
        checker.check_after(Control::ToggleCurved, id);
    } else if has_levels {
        for spread in Spread::ALL {
            checker.check_after(Control::Spread(spread), id);
        }
    }

    checker.check_dialog(Control::NewGame, id);
    checker.check_dialog(Control::Rules, id);
}

#[test]
fn the_first_start_and_a_mate_read() {
    assert_legible_at_every_size(|checker| {
        checker.harness.get_mut::<Profile>().welcomed = false;
        checker.check("the first start");
        checker.check_after_each_button(&["Play the computer", "Apply"], "the first start");

        checker.harness.start(game_after("chess", "f3 e5 g4 Qh4"));
        checker.check("a mate");
    });
}

#[test]
fn an_invitation_and_a_game_by_link_read() {
    assert_legible_at_every_size(|checker| {
        let home = tempfile::tempdir().unwrap();
        let (storage, ..) = open_storage(Folders::under(home.path()), &mut Notices::default());
        checker.harness.app.insert_resource(storage);
        checker.harness.get_mut::<Settings>().host_address = "127.0.0.1:0".into();

        checker.harness.start(new_game("three-torus"));
        checker.check_after(Control::PlayFriend, "by link");
        checker.check_after_each_button(
            &["By letter", "Computer", "By link", "10+5", "Start the game"],
            "by link",
        );
        checker.harness.until("the links", |app| matches!(app.get::<Dialog>(), Dialog::Links));
        checker.check("the links");
        checker.check_after_each_button(&["To the board", "Abort", "More", "Welcome"], "by link");

        // The app must let go of the folder before that is deleted.
        checker.harness.start(new_game("raumschach"));
        checker.harness.app.world_mut().remove_resource::<Storage>();
    });
}

#[test]
fn every_panel_reads() {
    assert_legible_at_every_size(|checker| {
        // A game for two, one for three, and one whose pieces begin in trays.
        check_panels_of_game(checker, game_after("raumschach", "Bc2Cc2 Dc4Cc4"));
        check_panels_of_game(checker, game_after("three-torus", "d5d7 t5t7 l5l7"));
        check_panels_of_game(checker, new_game("tabula-rasa"));

        check_explorer(checker);
    });
}

/// Starts `game`, and checks the tools of the Play panel, the menus, the dialogs and the position editor.
fn check_panels_of_game(checker: &mut TextChecker, game: Game) {
    let label = game.variant().id().to_owned();
    checker.harness.start(game);

    // A second press closes a tool or a menu again.
    checker.check_after_each_button(&["More", "Notes", "Aids", "Analysis", "Solve", "Solve", "Less"], &label);
    checker.check_after_each_button(&["Game", "Game", "View", "View", "Help", "Help"], &label);

    for dialog in [Control::Help, Control::Settings, Control::Players, Control::Library] {
        checker.check_dialog(dialog, &label);
    }
    checker.check_after(Control::Show(Screen::Editor), &label);
}

/// Checks each illustration and each topic of the Explore screen.
fn check_explorer(checker: &mut TextChecker) {
    let illustrations = ["One cell", "A leap", "Targets", "Solids", "Four colours", "Dimensions"];
    let topics = ["Reach", "Shells", "Pawns", "Distance", "Mobility", "Knight's tour", "Make a piece"];

    checker.harness.control(Control::Show(Screen::Explorer));
    checker.check_after_each_button(&illustrations, "Explore");
    checker.check_after_each_button(&topics, "Explore");
}

#[test]
fn a_match_its_questions_and_its_library_read() {
    /// A game with many tags, a game against the computer, and a game with an illegal move.
    const VARIED_GAMES: &str = concat!(
        "[Event \"Club night\"] [Variant \"three-torus\"] [Date \"2026.09.30\"] [Round \"4\"] d5d7 0-1-0\n",
        "[White \"Ferdinand\"] [BlackLevel \"4\"] Bc2Cc2 *\n",
        "1. Aa2Aa5",
    );

    assert_legible_at_every_size(|checker| {
        let folder = tempfile::tempdir().unwrap();
        let file_of_games = folder.path().join("games.pgn");
        let binary_file = folder.path().join("binary.pgn");
        fs::write(&file_of_games, VARIED_GAMES).unwrap();
        fs::write(&binary_file, "\0").unwrap();

        check_match(checker);

        // The questions before saving over a file.
        checker.harness.save_as(&file_of_games);
        checker.check("saving");
        checker.check_after_each_button(&["Replace the file…", "Cancel"], "saving");

        checker.harness.save_as(&binary_file);
        checker.check("saving");
        checker.check_after_each_button(&["Cancel"], "saving");

        // The list of a file's games, with the details of each.
        checker.harness.send(FileRequest::Open(file_of_games));
        checker.harness.until("the previews", |harness| preview_count(harness) == 3);
        checker.check_after_each_button(&["Row 1", "Row 2", "Row 3"], "a file");
    });
}

/// Checks a game with clocks against the computer, from its setup to the rematch.
fn check_match(checker: &mut TextChecker) {
    let label = "a match";
    checker.harness.name_players(&["Ferdinand"]);
    checker.harness.set_seat(Player::Black, Seat { name: "Ervand".into(), computer: Some(SkillLevel::CLUB) });

    checker.harness.control(Control::Players);
    checker.check_after_each_button(&["15+10", "Apply"], label);
    checker.check_after_each_button(&["More", "Draw", "Play on"], label);
    checker.check_after_each_button(&["Resign", "Ferdinand resigns"], label);
    checker.check_after_each_button(&["Take back", "Keep the result"], label);

    // A move is tried in the finished game.
    checker.check_after(Control::First, label);
    checker.harness.play("Bc2Cc2");
    checker.check_after_each_button(&["Analysis", "Back to the end", "Rematch"], label);
}

/// Returns the number of listed games whose previews, which are made on another thread, are ready.
fn preview_count(harness: &Harness) -> usize {
    let browser = harness.get::<Browser>();
    browser.rows().filter(|entry| browser.preview(entry).is_some()).count()
}

#[test]
fn every_lesson_and_exhibit_reads() {
    assert_legible_at_every_size(|checker| {
        checker.harness.control(Control::Show(Screen::Lessons));
        let lessons = checker.harness.get::<Course>().lessons.clone();
        for (index, lesson) in lessons.iter().enumerate() {
            checker.harness.send(StartActivity::Lesson(index));
            check_open_lesson(checker, &lesson.id);
        }

        checker.check_after_each_button(&["Fifty practice mates", "Museum"], "Learn");

        let exhibits = checker.harness.get::<Museum>().built_in.clone();
        for (index, exhibit) in exhibits.iter().enumerate() {
            checker.harness.send(OpenExhibit::BuiltIn(index));
            check_open_exhibit(checker, &exhibit.id);
        }
    });
}

/// Checks each step of the lesson that is open, with its hint shown.
fn check_open_lesson(checker: &mut TextChecker, label: &str) {
    let step_count = checker.harness.lesson().unwrap().presentation.steps.len();
    for step in 0..step_count {
        checker.harness.control(Control::Step(step));
        checker.check_after(Control::Hint, &format!("{label} {step}"));
    }
}

/// Checks each step of the exhibit that is open.
fn check_open_exhibit(checker: &mut TextChecker, label: &str) {
    /// The number of letters at the start of a caption by which it is recognised in a fault.
    const CAPTION_START_LENGTH: usize = 12;

    let steps = checker.harness.exhibit().unwrap().presentation.steps.clone();
    for step in 0..steps.len() {
        checker.check_after(Control::Step(step), label);
    }

    // The list of steps has space for only the first words of each caption, so those may be cut short.
    for step in &steps {
        let caption_start: String = step.caption.chars().take(CAPTION_START_LENGTH).collect();
        let is_excused = |fault: &str| fault.ends_with("cut short") && fault.contains(&caption_start);
        checker.faults.retain(|fault| !is_excused(fault));
    }
}

#[test]
fn the_coach_and_every_exercise_read() {
    let review_buttons = ["Try again", "Give a hint", "Answer", "Back to the review", "Refutation"];
    let training_buttons = ["Train", "Hint", "Solution", "Drills", "Ladder", "Openings", "Endings"];

    assert_legible_at_every_size(|checker| {
        // White throws the queen away, which gives the review a mistake to show.
        checker.harness.start(game_after("raumschach", "Bc1Ec4 Ec5Ec4"));
        checker.harness.run_review();

        checker.check_after_each_button(&review_buttons, "the review");
        checker.check_after_each_button(&training_buttons, "Train");
    });
}
