//! Tests of the pieces on offer: the catalogue of each board, and the pieces that the player types.

use std::collections::BTreeSet;

use super::lone_reach;
use crate::explorer::bare_boards::{BareBoard, bare_boards};
use crate::explorer::catalogue::{Catalogue, Group};
use crate::explorer::shells::shell_cells;
use crate::explorer::stride::Stride;
use crate::fixtures::{cell, variant};
use crate::rules::{Definition, Variant, built_in_ids};

#[test]
fn every_board_has_a_catalogue_that_keeps_its_own_pieces() {
    let built_in_variants = built_in_ids().into_iter().map(variant);
    let bare_variants = bare_boards().map(BareBoard::variant);

    for base in built_in_variants.chain(bare_variants) {
        let id = base.id();
        let catalogue = Catalogue::new(&base, &[stride("ride 2,1")]).unwrap();

        let names = piece_names(&catalogue.variant);
        assert!(names.starts_with(&piece_names(&base)), "{id}");
        let different_names: BTreeSet<_> = names.iter().collect();
        assert_eq!(different_names.len(), catalogue.entries.len(), "{id}");

        assert_eq!(catalogue.entries.last().unwrap().group, Group::Typed);
        assert!(catalogue.entries.iter().any(|entry| entry.group == Group::Extra), "{id}");

        assert_eq!(catalogue.variant.about.name, base.about.name);
        assert_eq!(catalogue.variant.choices(), base.choices());
    }
}

#[test]
fn a_variant_with_few_letters_left_goes_without_the_extras() {
    // With Raumschach's seven pieces, these eighteen leave one letter of the alphabet.
    let mut pieces = String::new();
    for letter in "ACDEFGHIJLMOSTVWXY".chars() {
        pieces += &format!(r#""{letter}": (moves: ["rook"]),"#);
    }
    let text = format!(r#"(parent: "raumschach", pieces: {{{pieces}}})"#);
    let base = Definition::from_texts("full", &[text]).unwrap().build(&[]).unwrap();
    let typed = stride("3,1,1");

    let with_one_typed_piece = Catalogue::new(&base, &[typed]).unwrap();
    assert_eq!(with_one_typed_piece.entries.len(), 26);

    let error_with_two = Catalogue::new(&base, &[typed, typed]).unwrap_err();
    assert_eq!(error_with_two, "there is no letter left for another piece");
}

#[test]
fn typed_vectors_are_read_generously() {
    for text in ["2,1,0", "(0, -1, 2)", "1 2", "2-1-0", "Leap (±2,±1,0)", "(2,1,0) leaper"] {
        assert_eq!(stride(text).to_string(), "(2,1,0) leaper", "{text}");
    }
    assert_eq!(stride("ride 1,1,1,1").to_string(), "(1,1,1,1) rider");
}

#[test]
fn faulty_vectors_are_refused_clearly() {
    assert_refused("", "two to four numbers");
    assert_refused("1,1,1,1,1", "two to four numbers");
    assert_refused("210", "put commas");
    assert_refused("99999999999999999999,1", "more than 25");
    assert_refused("0,0,0", "goes nowhere");
    assert_refused("1.5,2", "`1.5` is not a whole number");
    assert_refused("leap ride 1,2", "choose one");
}

#[test]
fn a_typed_step_that_does_not_fit_the_board_is_refused() {
    for (id, text) in [("raumschach", "5,1,0"), ("chess", "1,1,1"), ("three-torus", "2,1,1")] {
        let error = Catalogue::new(&variant(id), &[stride(text)]).unwrap_err();
        assert!(error.contains("no room"), "{id}: {error}");
    }
}

#[test]
fn a_typed_rider_repeats_its_step() {
    // A knight has six leaps out of a corner, and each fits twice into five cells.
    let catalogue = Catalogue::new(&variant("raumschach"), &[stride("ride 2,1,0")]).unwrap();
    assert_eq!(lone_reach(&catalogue, "(2,1,0) rider", "Aa1").count(), 12);
}

#[test]
fn seen_from_above_the_explorer_offers_only_flat_steps_and_counts_whole_columns() {
    let catalogue = Catalogue::new(&variant("tri-d").with_fixed_platforms(), &[]).unwrap();
    assert_eq!(catalogue.kind_named("unicorn"), None);

    // Ranks 3 and 5 have two boards each, and so have a4 and c4.
    let cells = shell_cells(&catalogue, cell(&catalogue.variant, "b4N"));
    let neighbour_count = cells.iter().filter(|cell| cell.shell == 1).count();
    assert_eq!(neighbour_count, 6 + 6 + 4);
    assert_eq!(lone_reach(&catalogue, "king", "b4N").count(), 16);
}

/// Reads a stride that is known to be valid.
fn stride(text: &str) -> Stride {
    text.parse().expect(text)
}

/// Checks that a text is no stride, and that the message gives this reason.
fn assert_refused(text: &str, reason: &str) {
    let message = text.parse::<Stride>().expect_err(text);
    assert!(message.contains(reason), "{text}: {message}");
}

/// Returns the name of each kind of piece, in order.
fn piece_names(variant: &Variant) -> Vec<&str> {
    variant.pieces.iter().map(|piece| piece.name.as_str()).collect()
}
