//! Tests of the sentences on the page of rules, which are worked out from each variant's definition.

use super::harness::{new_game, own_variant};
use crate::fixtures;
use crate::rules::Variant;
use crate::rules_text;

#[test]
fn the_rules_page_words_each_kind_of_move() {
    let raumschach = new_game("raumschach").variant().clone();
    let three_player = new_game("three-standard").variant().clone();

    let unicorn = movement(&raumschach, 'U').join(" ");
    assert_eq!(unicorn, "It goes any distance through a cell's 8 corners.");

    let king = movement(&raumschach, 'K').join(" ");
    assert_eq!(king, "It goes one step through a cell's 6 faces, 12 edges or 8 corners.");

    let knight = movement(&raumschach, 'N').join(" ");
    assert_eq!(knight, "It goes by a leap of (2, 1, 0), over anything between.");

    let pawn = movement(&raumschach, 'P').join(" ");
    assert!(pawn.starts_with("It moves, without capturing, one step forward or up."), "{pawn}");

    let flat_bishop = movement(&three_player, 'B').join(" ");
    assert_eq!(flat_bishop, "It goes any distance diagonally.");

    // Raumschach's rules say where the pawns promote, and leave out what the variant lacks.
    let rules = game_rules_as_text(&raumschach);
    assert!(rules.contains("White on Ea5–e5; Black on Aa1–e1"), "{rules}");
    assert!(!rules.contains("Castling"), "{rules}");

    // There is a sentence for each pair of edges that are glued together.
    assert_eq!(rules_text::describe_seams(&three_player).len(), 3);
}

#[test]
fn the_rules_describe_the_moves_of_alice_chess_as_flat_ones() {
    // Alice chess has two levels, but a piece changes level only by the transfer that follows its move.
    let alice = fixtures::variant("alice");
    assert_eq!(movement(&alice, 'Q'), ["It goes any distance along a file or rank or diagonally."]);
}

#[test]
fn the_rules_say_where_a_piece_passes_on_to() {
    let between_levels = own_variant(r#"(parent: "alice")"#);
    let rules = game_rules_as_text(&between_levels);
    assert!(rules.contains("on from level A to level B and from level B to level A."), "{rules}");

    let between_cells =
        own_variant(r#"(parent: "chess", en_passant: false, transfer: {"a4": "h5", "h5": "a4"})"#);
    let rules = game_rules_as_text(&between_cells);
    assert!(rules.contains("on from a4 to h5 and from h5 to a4."), "{rules}");
}

/// Returns the sentences on how the piece with this letter moves.
fn movement(variant: &Variant, letter: char) -> Vec<String> {
    let kind = variant.kind_with_letter(letter).unwrap();
    rules_text::describe_moves(variant, kind)
}

/// Returns all the paragraphs on the game as a whole, joined and without their headings.
fn game_rules_as_text(variant: &Variant) -> String {
    let sections = rules_text::describe_game(variant);
    sections.into_iter().flat_map(|(_heading, paragraphs)| paragraphs).collect()
}
