//! Tests of exporting from the window: what the picture shows, and what an export must not destroy.

use std::fs;
use std::path::Path;

use super::files::THREE_GAMES;
use super::harness::{Harness, game_after, game_from, new_game};
use crate::app::controls::Control;
use crate::app::requests::ExportKind;

/// How each piece begins in an exported SVG diagram.
const SVG_PIECE: &str = "<use ";

/// How each circle begins in an exported SVG diagram. The dot on a target is one.
const SVG_CIRCLE: &str = "<circle ";

#[test]
fn the_exported_diagram_is_that_of_the_shown_position() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = Harness::with(game_after("raumschach", "Bc1Ec4"));

    // The game's one move captures a pawn, which leaves 39 of the 40 pieces.
    harness.control(Control::Last);
    let after_capture = export_svg(&mut harness, folder.path());
    assert_eq!(after_capture.matches(SVG_PIECE).count(), 39);

    harness.control(Control::First);
    let at_start = export_svg(&mut harness, folder.path());
    assert_eq!(at_start.matches(SVG_PIECE).count(), 40);
}

#[test]
fn the_exported_diagram_has_the_marks_of_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = Harness::with(game_from("raumschach", "White: K Aa1, R Cc3. Black: K Ee5."));
    let circles_before = export_svg(&mut harness, folder.path()).matches(SVG_CIRCLE).count();

    harness.click_cells("Cc3");

    // The selected rook has two targets in each of its six directions.
    let circles_after = export_svg(&mut harness, folder.path()).matches(SVG_CIRCLE).count();
    assert_eq!(circles_after - circles_before, 12);
}

/// Exports the flat diagram to a file in `folder`, and returns its SVG text.
fn export_svg(harness: &mut Harness, folder: &Path) -> String {
    let path = folder.join("out.svg");
    harness.export(ExportKind::Diagram, &path);
    fs::read_to_string(path).unwrap()
}

#[test]
fn no_export_from_the_window_replaces_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club");
    fs::write(&path, THREE_GAMES).unwrap();
    let mut harness = Harness::with(new_game("raumschach"));

    harness.export(ExportKind::Diagram, &path);

    harness.assert_notice("3 games, which would be lost");
    assert_eq!(fs::read_to_string(&path).unwrap(), THREE_GAMES);
}

#[test]
fn quitting_during_an_export_asks_first() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.start_endless_export("talk.pdf");

    assert!(!harness.try_to_quit());
    harness.press("Go on exporting");
    assert!(harness.is_exporting());

    assert!(!harness.try_to_quit());
    harness.press("Cancel it and quit");
    assert!(!harness.is_exporting());
}
