//! Tests the less common fields of a piece: regions, jumps, cells on the way, remote captures and traits.
//!
//! Most tests use the sample `tests/data/variants/more-fields.ron`, which has three levels of 12 by 8 cells.
//! Its sylph (S), dragon (D), elemental (E) and warrior (W) follow those of Gygax's Dragonchess, and the
//! expected moves are worked out from its rules.

use super::helpers::{
    MORE_FIELDS, assert_refused, cell_in, custom_game_from_position, custom_game_from_start, custom_variant,
    destinations, last_check_mark, legal_move_names, letter_on, moves_starting_with, name_set,
    raumschach_with,
};
use crate::rules::Player::White;
use crate::rules::{CheckMark, Game, IllegalMove, Origin};

/// Starts a game of the sample variant from a position.
fn sample_game(position_text: &str) -> Game {
    custom_game_from_position(&custom_variant(MORE_FIELDS), position_text)
}

/// On level C a sylph moves much as a pawn does. From level B it can only go back up: straight, or by a jump
/// to any of the sylphs' starting cells.
#[test]
fn a_rule_applies_only_in_its_region_and_a_jump_has_fixed_targets() {
    let game = sample_game("White: K Al1, S Cd4, S Bc2, S Ce2. Black: K Al8, S Bd4.");
    assert_eq!(destinations(&game, "Cd4"), name_set("Cc5 Ce5 Bd4"));
    assert_eq!(destinations(&game, "Bc2"), name_set("Ca2 Cc2 Cg2 Ci2 Ck2"));

    // Cc2 is both straight up and a starting cell, but the move there must be listed only once.
    let distinct_moves = legal_move_names(&game);
    assert_eq!(game.position().legal_moves().len(), distinct_moves.len());

    let black_to_move = game.after("Bc2Ck2");
    assert_eq!(destinations(&black_to_move, "Bd4"), name_set("Ca7 Cc7 Ce7 Cg7 Ci7 Ck7"));
}

/// The sample's rook may end its move only on file d or rank 8.
#[test]
fn a_ride_passes_cells_where_it_may_not_end_and_pins_through_them() {
    let open_board = sample_game("White: K Al1, R Ba4. Black: K Al8.");
    assert_eq!(destinations(&open_board, "Ba4"), name_set("Bd4 Ba8"));

    let pinned_queen = sample_game("White: K Al1, R Ba4. Black: K Bd4, Q Bb4. Black to move.");
    assert_eq!(destinations(&pinned_queen, "Bb4"), name_set("Ba4 Bc4"));
}

/// The sample's elemental steps down and then sideways, so it passes the cell below it.
#[test]
fn a_cell_on_the_way_must_be_empty() {
    let free = sample_game("White: K Al1, E Bd4. Black: K Al8.");
    assert_eq!(destinations(&free, "Bd4"), name_set("Ac4 Ae4 Ad3 Ad5"));

    let blocked = sample_game("White: K Al1, E Bd4, S Ad4. Black: K Ad5.");
    assert_eq!(destinations(&blocked, "Bd4"), name_set(""));

    let elemental = Origin::Cell(cell_in(&blocked, "Bd4"));
    let reason = blocked.position().why_illegal(elemental, cell_in(&blocked, "Ac4"));
    assert_eq!(reason, Some(IllegalMove::Blocked(cell_in(&blocked, "Ad4"))));
}

/// Without moving, the dragon captures on the cell below it and on the four cells beside that.
#[test]
fn a_remote_capture_leaves_the_piece_where_it_is_and_gives_check() {
    let after_capture = sample_game("White: K Al1, D Cg4. Black: K Bh6, S Bg5.").after("Cg4Bg5");
    assert_eq!(letter_on(&after_capture, "Cg4"), Some('D'));
    assert_eq!(letter_on(&after_capture, "Bg5"), None);

    let after_approach = sample_game("White: K Al1, D Cg4. Black: K Bh6.").after("Cg4Ch5");
    assert_eq!(last_check_mark(&after_approach), Some(CheckMark::Check));

    // No piece takes the victim's place, so the queen behind the victim would reach the king.
    let victim_shields_king = sample_game("White: K Bg1, D Cg4. Black: K Al8, S Bg5, Q Bg8.");
    assert!(!legal_move_names(&victim_shields_king).contains("Cg4Bg5"));
}

/// A piece's `role` (king, officer or pawn) only presets its traits, such as `royal` and `double_step`.
#[test]
fn traits_override_the_role() {
    // The warrior has a double step that the pawn lacks, and the king is an officer that is royal.
    let start = custom_game_from_start(&custom_variant(MORE_FIELDS));
    assert_eq!(destinations(&start, "Ba2"), name_set("Ba3 Ba4"));
    assert_eq!(destinations(&start, "Bb2"), name_set("Bb3 Cb2"));
    assert_eq!(start.position().king(White), Some(cell_in(&start, "Bg1")));

    // The warrior promotes only to an elemental, and the knight promotes to a queen on level C.
    let game = sample_game("White: K Al1, W Ba7, W Bb3, N Aa1. Black: K Al8.");
    assert_eq!(moves_starting_with(&game, "Ba7"), name_set("Ba7Ba8E"));
    assert_eq!(moves_starting_with(&game, "Aa1"), name_set("Aa1Ab3 Aa1Ac2 Aa1Ba3 Aa1Bc1 Aa1Ca2Q Aa1Cb1Q"));

    // The knight's move restarts the fifty-move count, and the warrior's does not, although it is a pawn.
    let after_warrior_move = game.clone().after("Bb3Bb4");
    assert_eq!(after_warrior_move.position().quiet_turns(), 1);
    let after_knight_move = game.after("Aa1Ab3");
    assert_eq!(after_knight_move.position().quiet_turns(), 0);
}

#[test]
fn contradictions_are_refused_where_they_stand() {
    assert_piece_refused(r#"moves: [(leap: (1, 0), from: "F")]"#, "mine.ron:2:31: `F` is off the board");
    assert_piece_refused(r#"moves: [(jump: "A1", range: 2)]"#, "mine.ron:2:10: a `jump` takes no `range`");
    assert_piece_refused("moves: [(leap: (2, 1), via: [(1, 0)])]", "mine.ron:2:10: `via` needs `steps`");
    assert_piece_refused(
        "moves: [(steps: [(1, 0)], via: [(1, 0)])]",
        "mine.ron:2:10: `via` names the cells on the way",
    );
    assert_piece_refused(
        "moves: [(leap: (1, 0), remote: true, only: Move)]",
        "mine.ron:2:10: a `remote` move only captures",
    );
    assert_piece_refused(
        r#"promote_to: "U""#,
        "mine.ron:2:14: a pawn cannot promote to a king or a pawn, or to another",
    );
    assert_piece_refused("royal: true", "only one kind of piece");
    assert_piece_refused("royal: true, double_step: true", "a royal piece cannot");

    assert_refused(r#"(parent: "cylinder", pieces: {"N": (moves: [(jump: "3")])})"#, "without `seams`");
}

/// Asserts that giving Raumschach's unicorn these fields is refused with `fault`. They stand on line 2.
#[track_caller]
fn assert_piece_refused(piece_fields: &str, fault: &str) {
    let text = raumschach_with(&format!("pieces: {{\"U\":\n({piece_fields})}}"));
    assert_refused(&text, fault);
}

#[test]
fn a_blockable_leap_that_is_taken_twice_can_be_blocked_on_either_leg() {
    // This pawn leaps two ranks, so its double step goes from a2 over a4 to a6.
    let variant = custom_variant(
        r#"(parent: "chess", en_passant: false, pieces: {
            "P": (moves: [(steps: [(0, 2)], blockable: true)]),
        })"#,
    );
    let destinations_with_knight_on = |knight_cell: &str| {
        let position_text = format!("White: K e1, P a2, N {knight_cell}. Black: K e8.");
        destinations(&custom_game_from_position(&variant, &position_text), "Aa2")
    };

    assert_eq!(destinations_with_knight_on("h5"), name_set("Aa4 Aa6"));
    assert_eq!(destinations_with_knight_on("a3"), name_set(""));
    assert_eq!(destinations_with_knight_on("a4"), name_set(""));
    assert_eq!(destinations_with_knight_on("a5"), name_set("Aa4"));
}
