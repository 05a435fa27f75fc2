//! Tests Alice Chess, and the `transfer` field that it is made with.
//!
//! Alice Chess has two levels, A and B. A piece moves to a *target* on its own level, and is then transferred
//! to the same square of the other level, which must be empty.

use super::helpers::{assert_refused, cell_in, game_from_position, game_from_start};
use crate::notation::read_move;
use crate::rules::{Edits, IllegalMove, Origin};

#[test]
fn a_piece_captures_on_the_level_that_it_leaves() {
    let game = game_from_start("alice").after("e4 d6 Bc4");
    let position = game.position();
    let origin = cell_in(&game, "Ad8");
    let target = cell_in(&game, "Ad2");
    let destination = cell_in(&game, "Bd2");
    let expected_edits = Edits {
        remove: Some(target),
        relocate: [Some((origin, destination)), None],
        place: None,
        shift: None,
    };

    // These are five ways to write the same capture.
    for move_text in ["Ad8Bd2", "Q Ad8×Bd2", "Q Ad8×d2", "Ad8-Ad2", "Qxd2"] {
        let mv = read_move(position, move_text).unwrap();
        assert_eq!(position.target(mv), target);
        assert_eq!(mv.to(), destination);
        assert_eq!(position.edits(mv), expected_edits);
    }
}

#[test]
fn a_refused_move_says_why() {
    let game = game_from_position("alice", "White: K Ae1, R Aa1, N Ag1. Black: K Ae8, R Ad8, R Bf8, N Ba4.");
    let cell = |name| cell_in(&game, name);
    let why_illegal = |from, to| game.position().why_illegal(Origin::Cell(cell(from)), cell(to));

    assert_eq!(why_illegal("Aa1", "Aa4"), Some(IllegalMove::TransferBlocked(cell("Ba4"))));
    assert_eq!(why_illegal("Aa1", "Aa5"), None);
    assert_eq!(why_illegal("Ae1", "Ad1"), Some(IllegalMove::UnsafeBeforeTransfer(cell("Ad8"))));
    assert_eq!(why_illegal("Ae1", "Af1"), Some(IllegalMove::UnsafeAfterTransfer(cell("Bf8"))));

    for move_text in ["Ra4", "Aa1Ba4"] {
        let message = read_move(game.position(), move_text).unwrap_err().to_string();
        assert!(message.contains("the knight on Ba4"));
    }
}

#[test]
fn a_transfer_must_be_a_permutation() {
    // The fields start on line 2, where the expected faults point.
    let alice_with = |fields: &str| format!("(parent: \"alice\",\n{fields})");

    assert_refused(
        &alice_with(r#"transfer: {"B": None}"#),
        "mine.ron:2:11: moves to two cells would end on Ba1",
    );
    assert_refused(&alice_with(r#"transfer: {"B": "A1"}"#), "mine.ron:2:12: 64 cells cannot pass on to 8");
    assert_refused(&alice_with(r#"transfer: {"Ba1": "Aa1"}"#), "mine.ron:2:12: Ba1 passes on twice");
    assert_refused(&alice_with("en_passant: true"), "neither `patches` nor `en_passant`");
}
