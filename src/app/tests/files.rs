//! Opening, saving, pasting and exporting, and the player's own variants.

use std::fs;
use std::time::Duration;

use bevy::prelude::{Entity, With};
use bevy::window::FileDragAndDrop;
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiContext, egui};

use super::{Harness, game, moves_played};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::persistence::{Browser, OwnVariants};
use crate::app::platform::{Job, Waker};
use crate::app::requests::{ExportKind, FileRequest, RunningExport};
use crate::app::screens::play::{MoveList, MoveListRow};
use crate::engine::SkillLevel;
use crate::notation::GameFile;
use crate::rules::{Outcome, Player};
use crate::session::{Seat, TimeControl};

const THREE_GAMES: &str =
    "[White \"A\"]\n1. Aa2Aa3 *\n\n[White \"B\"]\n1. Ab2Ab3 *\n\n[White \"C\"] ; as it came\n1. Ac2-Ac3 *\n";

fn games_in(path: &std::path::Path) -> Vec<String> {
    let file = GameFile::open(path).unwrap();
    (0..file.len()).map(|index| moves_played(&file.game(index).unwrap())).collect()
}

#[test]
fn saving_one_game_of_a_file_keeps_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pgn");
    fs::write(&path, THREE_GAMES).unwrap();
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.send(FileDragAndDrop::DroppedFile { window: harness.window, path_buf: path.clone() });
    harness.until("the list", |harness| harness.get::<Browser>().total() == 3);
    harness.press("Row 2");
    harness.press("Open");
    for mv in ["Ea4Ea3", "Aa2Aa3"] {
        harness.play(mv);
        harness.control(Control::Save);
    }
    assert_eq!(games_in(&path), ["Aa2Aa3", "Ab2Ab3 Ea4Ea3 Aa2Aa3", "Ac2Ac3"]);
    assert!(fs::read_to_string(&path).unwrap().ends_with("[White \"C\"] ; as it came\n1. Ac2-Ac3 *\n"));

    // Something else has changed the file, so the game's old place is no longer its own.
    fs::write(&path, THREE_GAMES).unwrap();
    harness.control(Control::Save);
    assert_eq!(games_in(&path), ["Aa2Aa3", "Ab2Ab3", "Ac2Ac3", "Ab2Ab3 Ea4Ea3 Aa2Aa3"]);

    fs::write(&path, b"PK\x03\x04\0\0").unwrap();
    harness.control(Control::Save);
    assert!(harness.shows("Destroy and replace") && fs::read(&path).unwrap().starts_with(b"PK"));
}

#[test]
fn adding_to_a_file_and_replacing_it_are_different_questions() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2"));
    let old = ["Aa2Aa3", "Ab2Ab3", "Ac2Ac3"];
    for (index, (answers, expected)) in [
        (&["Cancel"][..], &old[..]),
        (&["Replace the file…", "Cancel"], &old),
        (&["Add the game"], &[&old[..], &["Bc2Cc2"]].concat()),
        (&["Replace the file…", "Replace 3 games"], &["Bc2Cc2"]),
    ]
    .into_iter()
    .enumerate()
    {
        let path = folder.path().join(format!("{index}.pgn"));
        fs::write(&path, THREE_GAMES).unwrap();
        harness.save_as(&path);
        answers.iter().for_each(|answer| harness.press(answer));
        assert_eq!(games_in(&path), expected, "{answers:?}");
    }
}

#[test]
fn the_sound_part_of_a_broken_game_is_offered_and_cannot_be_saved_over_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("broken.pgn");
    fs::write(&path, "1. Aa2Aa3 Ea4Ea3\n2. Aa3Aa5 Ea3Ea2").unwrap();
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2"));
    harness.send(FileRequest::Open(path));
    assert!(
        matches!(harness.get::<Dialog>(), Dialog::Unreadable(reason, _) if reason.contains("broken.pgn:2:4"))
    );
    assert_eq!(harness.moves(), "Bc2Cc2");
    harness.press("Open it as far as move 1");
    assert_eq!((&*harness.moves(), harness.get::<CurrentGame>().source()), ("Aa2Aa3 Ea4Ea3", None));
}

#[test]
fn a_failed_save_says_so_can_be_tried_again_and_makes_quitting_ask() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(folder.path());
    harness.play("Bc2Cc2");
    let path = folder.path().join("missing/game.pgn");
    harness.save_as(&path);
    assert!(harness.notices().contains("was not saved"));
    assert_eq!((&*harness.moves(), harness.get::<CurrentGame>().source()), ("Bc2Cc2", None));
    harness.control(Control::Quit);
    harness.press("Do not quit");
    fs::create_dir(path.parent().unwrap()).unwrap();
    harness.press("Try again");
    assert_eq!(games_in(&path), ["Bc2Cc2"]);
    assert!(harness.quits());
}

#[test]
fn a_paste_is_a_position_or_a_game_of_the_variant_in_hand_unless_it_names_another() {
    let mut harness = Harness::with(game("four-board", None, ""));
    let state = |harness: &Harness| {
        (harness.game().variant().id().to_owned(), harness.game().position().pieces().count())
    };
    harness.send(FileRequest::Paste("White: K αa1, Q βb2. Black: K δd3.".into()));
    assert_eq!(state(&harness), ("four-board".into(), 3));
    harness.send(FileRequest::Paste("White: K αa1, Q βz9. Black: K δd3.".into()));
    assert!(matches!(harness.get::<Dialog>(), Dialog::Unreadable(reason, None) if reason.contains("z9")));
    harness.send(FileRequest::Paste("[Variant \"three-standard\"]\r\n1. e2–e4".into()));
    assert_eq!((state(&harness), &*harness.moves()), (("three-standard".into(), 48), "e2e4"));
    harness.send(FileRequest::Paste("1. d2-d3".into()));
    assert_eq!((state(&harness), &*harness.moves()), (("three-standard".into(), 48), "d2d3"));
    harness.send(FileRequest::Paste("4k3/8/8/8/8/8/8/4K2R w K - 0 1".into()));
    assert_eq!(state(&harness), ("chess".into(), 3));
    harness.start(game("raumschach", None, ""));
    harness.send(FileRequest::Paste("1. e4 e5".into()));
    assert_eq!((state(&harness), &*harness.moves()), (("chess".into(), 32), "Ae2Ae4 Ae7Ae5"));
}

#[test]
fn the_exported_diagram_is_that_of_the_position_on_show() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = Harness::with(game("raumschach", None, "Bc1Ec4"));
    let mut pieces_exported = |control| {
        harness.control(control);
        harness.export(ExportKind::Diagram, &folder.path().join("out.svg"));
        fs::read_to_string(folder.path().join("out.svg")).unwrap().matches("<use ").count()
    };
    assert_eq!([pieces_exported(Control::Last), pieces_exported(Control::First)], [39, 40]);
}

#[test]
fn the_exported_diagram_has_the_marks_of_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = Harness::with(game("raumschach", Some("White: K Aa1, R Cc3. Black: K Ee5."), ""));
    let circles = |harness: &mut Harness| {
        harness.export(ExportKind::Diagram, &folder.path().join("out.svg"));
        fs::read_to_string(folder.path().join("out.svg")).unwrap().matches("<circle ").count()
    };
    let before = circles(&mut harness);
    harness.click_cells("Cc3");
    // Two cells in each of a rook's six directions.
    assert_eq!(circles(&mut harness) - before, 12);
}

#[test]
fn a_variant_of_ones_own_is_read_again_when_saved_and_never_disturbs_a_game() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    let path = home.path().join("variants/mine.ron");
    let name_in_hand = |harness: &Harness| harness.game().variant().about.name.clone();
    fs::write(&path, r#"(parent: "raumschach", name: "One")"#).unwrap();
    harness.until("the gallery", |harness| harness.get::<OwnVariants>().own.iter().any(|own| own.1.is_ok()));
    harness.send(FileRequest::Open(path.clone()));
    fs::write(&path, r#"(parent: "raumschach", name: "Two")"#).unwrap();
    harness.until("the new rules", |harness| name_in_hand(harness) == "Two");

    harness.play("Bc2Cc2");
    fs::write(&path, r#"(parent: "raumschach", nmae: "Three")"#).unwrap();
    harness.until("the fault", |harness| harness.notices().contains("nmae"));
    fs::write(&path, r#"(parent: "raumschach", name: "Four")"#).unwrap();
    harness.until("the news", |harness| {
        harness.notices().contains("Four has changed") && !harness.notices().contains("nmae")
    });
    assert_eq!((&*name_in_hand(&harness), &*harness.moves()), ("Two", "Bc2Cc2"));
}

#[test]
fn no_export_from_the_window_replaces_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club");
    fs::write(&path, THREE_GAMES).unwrap();
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.export(ExportKind::Diagram, &path);
    assert!(harness.notices().contains("3 games, which would be lost"), "{}", harness.notices());
    assert_eq!(fs::read_to_string(&path).unwrap(), THREE_GAMES);
}

#[test]
fn quitting_during_an_export_asks_first() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let endless = Job::start(harness.get::<Waker>(), |worker| {
        while !worker.is_stopped() {
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    });
    harness.get_mut::<RunningExport>().0 = Some(("talk.pdf".into(), endless));
    assert!(!harness.quits());
    harness.press("Go on exporting");
    assert!(harness.get::<RunningExport>().0.is_some());

    assert!(!harness.quits());
    harness.press("Cancel it and quit");
    assert!(harness.get::<RunningExport>().0.is_none());
}

#[test]
fn a_typed_name_stays_when_its_seat_changes_hands_and_an_inherited_one_follows_its_bearer() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.name_players(&["Anna"]);
    harness.send(GameCommand::Seat(
        Player::Black,
        Seat { name: String::new(), computer: Some(SkillLevel::NOVICE) },
    ));
    let novice = format!("Computer: Novice ({})", SkillLevel::NOVICE.rating());
    harness.control(Control::NewGame);
    harness.press("Black's name");
    harness.type_text("Ben");
    for (seat, occupant) in [("Black's seat", "Human"), ("White's seat", &novice), ("White's seat", "Human")]
    {
        harness.press(seat);
        harness.press(occupant);
    }
    harness.press("Start the game");
    let seats = harness.session().arrangements().seats;
    assert_eq!(seats[0], Seat { name: "Anna".into(), computer: None });
    assert_eq!(seats[1], Seat { name: "Ben".into(), computer: None });
}

#[test]
fn a_paste_that_is_too_long_for_a_comment_is_refused_in_words() {
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2"));
    harness.expand();
    harness.press("Notes");
    harness.press("Comment");
    harness.type_text("Good");
    let context = harness
        .app
        .world_mut()
        .query_filtered::<Entity, With<EguiContext>>()
        .single(harness.app.world())
        .unwrap();
    harness.send(EguiInputEvent { context, event: egui::Event::Paste("word ".repeat(1_600_000)) });
    harness.frames(2);
    assert!(harness.notices().contains("comment"), "{}", harness.notices());
    harness.type_text("!");
    assert!(harness.game().notes(harness.game().current()).comment.starts_with("Good"));
    assert_eq!(harness.game().notes(harness.game().current()).comment.len(), 5);
}

#[test]
fn a_comment_before_a_variation_is_listed_before_its_move() {
    let mut harness = Harness::with(game("chess", None, ""));
    harness.send(FileRequest::Paste("1. e4 ({Many prefer} 1. d4 {nowadays}) *".into()));
    let rows = harness.get::<MoveList>().rows.iter().map(|row| match row {
        MoveListRow::Comment { text, .. } => text.as_str(),
        _ => "a move",
    });
    assert_eq!(rows.collect::<Vec<_>>(), ["a move", "Many prefer", "a move", "nowadays"]);
}

#[test]
fn a_flag_that_falls_against_a_bare_king_draws() {
    let mut harness = Harness::with(game("chess", Some("8/8/8/3k4/8/8/3K4/R7 b - - 0 1"), ""));
    let one_second = TimeControl { base: Duration::from_secs(1), increment: Duration::ZERO };
    harness.send(GameCommand::SetClocks(Some(one_second)));
    harness.play("Ke5");
    harness.until("the flag", |harness| harness.session().outcome().is_some());
    assert!(matches!(harness.session().outcome(), Some(Outcome::Draw(_))), "{}", harness.ending());
}
