//! Tests the pieces and variants that a player makes, by clicking targets or by setting up an army.

use std::fs;
use std::sync::Arc;

use crate::explorer::{Invention, Symmetry};
use crate::fixtures::{cell, variant};
use crate::notation::read_position;
use crate::rules::{Position, Variant, built_in_variants};
use crate::storage::load_variant;

/// Tells [`Invention::toggle_target`] that the piece repeats the clicked step along a line.
const RIDES: bool = true;
/// Tells [`Invention::toggle_target`] that the piece makes the clicked step once.
const LEAPS: bool = false;

/// Saves the text of a variant to a file, and builds the variant from that.
fn build_from_file(text: &str) -> Arc<Variant> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, text).unwrap();

    let built = load_variant(&path).and_then(|definition| definition.build(&[]));
    built.unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

#[test]
fn a_target_brings_its_images_and_a_second_click_takes_them_away() {
    let variant = variant("raumschach");
    let board = &variant.board;
    let centre = cell(&variant, "Cc3");
    let knights_leap = [centre, cell(&variant, "Cd5")];

    // A knight has 24 leaps in space. Eight of them stay on its level, and they form mirrored pairs.
    let target_counts =
        [(Symmetry::All, 24), (Symmetry::Level, 8), (Symmetry::Mirror, 2), (Symmetry::None, 1)];
    for (symmetry, target_count) in target_counts {
        let mut piece = Invention::default();

        piece.toggle_target(board, knights_leap, symmetry, LEAPS);
        assert_eq!(piece.targets(board, centre).len(), target_count);

        piece.toggle_target(board, knights_leap, symmetry, LEAPS);
        assert!(piece.is_empty());
    }
}

#[test]
fn a_piece_that_was_made_by_clicks_moves_so_in_its_variant() {
    let parent = variant("raumschach");
    let centre = cell(&parent, "Cc3");
    let rooks_step = [centre, cell(&parent, "Cc4")];
    let knights_leap = [centre, cell(&parent, "Cd5")];

    let mut piece = Invention::default();
    piece.toggle_target(&parent.board, rooks_step, Symmetry::All, RIDES);
    piece.toggle_target(&parent.board, knights_leap, Symmetry::Level, LEAPS);

    // The piece takes the unicorn's place, under a name that has to be escaped in the file.
    let awkward_name = "\"tower\" \\";
    let unicorn = parent.kind_with_letter('U').unwrap();
    let own_variant = build_from_file(&piece.variant_file(&parent, unicorn, awkward_name));

    // A rook's twelve moves, a flat knight's eight, and the seven of a king in the corner.
    let position = read_position(&own_variant, "White: K Aa1, U Cc3. Black: K Ee5.").unwrap();
    assert_eq!(position.legal_moves().len(), 12 + 8 + 7);

    let new_kind = own_variant.kind_with_letter('U').unwrap();
    assert_eq!(own_variant.piece(new_kind).name, awkward_name);
}

#[test]
fn a_copy_of_any_variant_starts_as_it_was_set_up() {
    for parent in built_in_variants() {
        // One pawn is taken away, so that the copy cannot simply inherit its parent's start.
        let mut setup = Position::start(parent).to_setup();
        let pawn_index =
            setup.pieces.iter().position(|(_cell, piece)| parent.piece(piece.kind).letter == 'P');
        if let Some(index) = pawn_index {
            setup.pieces.remove(index);
        }

        let copy = build_from_file(&parent.child_file_text("Mine", &setup).unwrap());
        let copied_setup = Position::start(&copy).to_setup();
        assert_eq!(copied_setup.pieces, setup.pieces, "{}", parent.id());
        assert_eq!(copied_setup.reserves, setup.reserves, "{}", parent.id());
        assert_eq!(copied_setup.platforms, setup.platforms, "{}", parent.id());
    }
}
