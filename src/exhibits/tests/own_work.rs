//! Pieces, variants and exhibits that a player makes.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use crate::exhibits::{Presentation, PresentationStep, exhibits, lessons, rewrite};
use crate::explorer::{Invention, Symmetry};
use crate::fixtures::{cell, variant};
use crate::notation::{read_position, write_position};
use crate::rules::{Position, Variant, built_in_variants};

const SAMPLE: &str = include_str!("../../../tests/data/exhibits/format-1.ron");

fn built(text: &str) -> Arc<Variant> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, text).unwrap();
    let variant = crate::storage::load_variant(&path).and_then(|definition| definition.build(&[]));
    variant.unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

fn loaded(bytes: impl AsRef<[u8]>) -> Result<Presentation, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.ron");
    fs::write(&path, bytes).unwrap();
    Presentation::load(&path)
}

fn as_shown(step: &PresentationStep) -> String {
    let explorer =
        step.explorer.as_ref().map(|explorer| explorer.view(crate::models::MarkColours::USUAL).1.headline);
    let position = step.shows_position().then(|| (write_position(step.game().position()), &step.highlights));
    format!("{:?}", (&step.caption, position, &step.illustration, explorer, &step.task))
}

fn all_shown(tour: &Presentation) -> Vec<String> {
    tour.steps.iter().map(as_shown).collect()
}

#[test]
fn a_target_brings_its_images_and_a_second_click_takes_them_away() {
    let variant = variant("raumschach");
    let (board, step) = (&variant.board, ["Cc3", "Cd5"].map(|name| cell(&variant, name)));
    for (symmetry, count) in
        [(Symmetry::All, 24), (Symmetry::Level, 8), (Symmetry::Mirror, 2), (Symmetry::None, 1)]
    {
        let mut piece = Invention::default();
        piece.toggle(board, step, symmetry, false);
        assert_eq!(piece.targets(board, step[0]).len(), count);
        piece.toggle(board, step, symmetry, false);
        assert!(piece.is_empty());
    }
}

#[test]
fn a_piece_that_was_made_by_clicks_moves_so_in_its_variant() {
    let parent = variant("raumschach");
    let mut piece = Invention::default();
    let step = |to| ["Cc3", to].map(|name| cell(&parent, name));
    piece.toggle(&parent.board, step("Cc4"), Symmetry::All, true);
    piece.toggle(&parent.board, step("Cd5"), Symmetry::Level, false);
    let mine = built(&piece.variant_file(&parent, parent.kind_lettered('U').unwrap(), "\"tower\" \\"));
    let position = read_position(&mine, "White: K Aa1, U Cc3. Black: K Ee5.").unwrap();
    // A rook's twelve, a flat knight's eight, and the seven of a king in the corner.
    assert_eq!(position.legal_moves().len(), 12 + 8 + 7);
    assert_eq!(mine.piece(mine.kind_lettered('U').unwrap()).name, "\"tower\" \\");
}

#[test]
fn a_copy_of_any_variant_starts_as_it_was_set_up() {
    for parent in built_in_variants() {
        let mut setup = Position::start(parent).to_setup();
        let pawn = setup.pieces.iter().position(|(_, piece)| parent.piece(piece.kind).letter == 'P');
        pawn.map(|index| setup.pieces.remove(index));
        let copy = built(&parent.copy_file("Mine", &setup).unwrap());
        let copied = Position::start(&copy).to_setup();
        assert_eq!((copied.pieces, copied.reserves), (setup.pieces, setup.reserves), "{}", parent.id());
        assert_eq!(copied.platforms, setup.platforms);
    }
}

#[test]
fn any_step_of_ours_can_be_borrowed_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    for card in exhibits().into_iter().chain(lessons()) {
        let mut tour = Presentation::open(&card.id).unwrap();
        tour.steps.reverse();
        let steps = tour.steps.iter().map(|step| step.standing_alone());
        let mine = rewrite(&folder.path().join(format!("{}.ron", card.id)), "Mine", |script| {
            script.steps.extend(steps)
        });
        for (mine, ours) in mine.unwrap().steps.iter().zip(&tour.steps) {
            assert_eq!(as_shown(mine), as_shown(ours), "{}", card.id);
        }
    }
}

#[test]
fn the_sample_of_format_one_opens_however_it_was_saved() {
    let tour = loaded(SAMPLE).unwrap();
    assert_eq!((&*tour.card.title, tour.steps.len()), ("The unicorn", 5));
    assert_eq!(tour.steps[0].caption, "From the centre it has 16 moves.");
    let utf16: Vec<_> = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [format!("\u{feff}{SAMPLE}"), SAMPLE.replace('\n', "\r\n"), SAMPLE.replace("    ", "\u{a0}\t")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(all_shown(&loaded(bytes).unwrap()), all_shown(&tour));
    }
}

#[test]
fn a_faulty_exhibit_is_refused_with_the_place_and_the_cause() {
    let many = format!("(title: \"\", steps: [{}])", "(caption: \"\", illustration: Lattices),".repeat(1001));
    for (text, expected) in [
        (SAMPLE.replace("γc3–δd4", "γc3–δd5"), "talk.ron:14:9: step 2"),
        (SAMPLE.replace("illustration: Exits", "picture: Exits"), "talk.ron:15:"),
        (SAMPLE.replace("format: 1", "format: 3"), "needs a newer program"),
        (SAMPLE.replace("(2, 1, 0)", "(9, 1, 0)"), "1 to 4 cells"),
        (SAMPLE.to_owned() + &" ".repeat(1 << 20), "at most 1 MB"),
        ("(title: \"\", steps: [])".into(), "no steps"),
        (many, "1000"),
    ] {
        let fault = loaded(text).unwrap_err();
        assert!(fault.contains(expected), "{expected}: {fault}");
    }
}

#[test]
fn changing_a_file_that_was_written_by_hand_keeps_a_copy_and_a_refused_change_keeps_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.ron");
    let text = |path: &Path| fs::read_to_string(path).unwrap();
    fs::write(&path, SAMPLE).unwrap();
    assert!(rewrite(&path, "", |script| script.steps.clear()).is_err());
    assert_eq!(text(&path), SAMPLE);
    for _ in 0..2 {
        rewrite(&path, "", |script| script.steps.swap(0, 1)).unwrap();
    }
    assert_eq!(all_shown(&Presentation::load(&path).unwrap()), all_shown(&loaded(SAMPLE).unwrap()));
    assert_eq!(text(&folder.path().join("talk.ron.old-1")), SAMPLE);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
