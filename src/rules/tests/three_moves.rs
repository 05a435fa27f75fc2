//! Tests how pieces move on the three-player boards.
//!
//! Each player has a third of the board: White the files a to h, Black i to p, and Red q to x. The thirds are
//! glued together along *seams*. On the standard board each has four ranks, and at rank 4 the files run on
//! into a neighbour's: a to d into x to u, e to h into l to i, and m to p into t to q. Six cells meet in the
//! centre: d4, e4, l4, m4, t4 and u4.
//!
//! The order of play is White, Red, Black.

use std::collections::BTreeSet;

use super::helpers::{
    destinations, empty_board_reach, game_from_position, legal_move_names, letter_on, moves_starting_with,
    name_set, with_changed_setup,
};
use crate::fixtures;
use crate::rules::Player::White;
use crate::rules::{Elimination, Game};

/// The variant that is played on the familiar hexagon of 96 cells.
const STANDARD: &str = "three-standard";

/// Returns the cells that the piece with this letter reaches from `from` on the empty standard board.
fn standard_reach(letter: char, from: &str) -> BTreeSet<String> {
    empty_board_reach(&fixtures::variant(STANDARD), letter, from)
}

#[test]
fn a_rook_goes_straight_across_a_seam() {
    assert_eq!(standard_reach('R', "d1"), name_set("a1 b1 c1 e1 f1 g1 h1 d2 d3 d4 u4 u3 u2 u1"));
}

#[test]
fn a_king_beside_the_centre_never_reaches_the_opposite_cell() {
    // The cell opposite d4 is m4.
    assert_eq!(standard_reach('K', "d4"), name_set("c3 d3 e3 c4 e4 u4 v4 l4 t4"));
}

#[test]
fn a_knight_beside_the_centre_has_ten_cells() {
    assert_eq!(standard_reach('N', "d4"), name_set("c2 e2 b3 f3 w4 v3 t3 s4 k4 l3"));
}

#[test]
fn a_piece_on_one_branch_of_a_fork_does_not_block_the_other() {
    // At the centre the long diagonal forks, from d4 to both l4 and t4.
    assert_eq!(standard_reach('B', "a1"), name_set("b2 c3 d4 l4 k3 j2 i1 t4 s3 r2 q1"));

    let knight_on_one_branch =
        game_from_position(STANDARD, "White: K e1, B a1. Black: K m1, N l4. Red: K u1.");
    assert_eq!(destinations(&knight_on_one_branch, "a1"), name_set("b2 c3 d4 l4 t4 s3 r2 q1"));
}

#[test]
fn a_ray_round_a_ring_gives_each_cell_once_and_never_its_own() {
    // On this board every rank is a ring, so the rook reaches each cell of its rank from both sides.
    let position_text = "White: K e1, R a2, N a1, P a3. Black: K m1. Red: K u1.";
    let game = game_from_position("three-closed-ranks", position_text);
    assert_eq!(destinations(&game, "a2"), name_set("b2 c2 d2 e2 f2 g2 h2"));

    let distinct_moves = legal_move_names(&game);
    assert_eq!(game.position().legal_moves().len(), distinct_moves.len());
}

#[test]
fn a_pawn_beside_the_centre_has_three_captures() {
    let position_text = "White: K e1, P d4. Black: K m1, P l4, P m4. Red: K u1, P t4, P v4.";
    let game = game_from_position(STANDARD, position_text);
    // The step to u4 is the one move that does not capture.
    assert_eq!(destinations(&game, "d4"), name_set("u4 v4 l4 t4"));
}

#[test]
fn a_pawn_heads_for_another_thirds_officers_and_promotes_there() {
    let game = game_from_position(STANDARD, "White: K e1, P i2, P j4. Black: K m1. Red: K u1.");
    assert_eq!(destinations(&game, "j4"), name_set("j3"));
    assert_eq!(moves_starting_with(&game, "i2"), name_set("i2i1Q i2i1R i2i1B i2i1N"));
}

/// With seven ranks, the officers start on rank 4, and each third is glued to the others at both ends.
#[test]
fn on_seven_ranks_pawns_head_both_ways() {
    let position_text = "White: K e4, P a3, P a5, P h1, P h7, P i3, P q5. Black: K m4. Red: K u4.";
    let game = game_from_position("three-closed-files", position_text);

    // In their own third, pawns head away from rank 4.
    assert_eq!(destinations(&game, "a3"), name_set("a2 a1"));
    assert_eq!(destinations(&game, "a5"), name_set("a6 a7"));
    assert_eq!(destinations(&game, "h1"), name_set("i1"));
    assert_eq!(destinations(&game, "h7"), name_set("i7"));

    // In another third they head towards rank 4, and promote there.
    assert!(legal_move_names(&game).is_superset(&name_set("i3i4Q q5q4Q")));

    let twisted = game_from_position("three-twisted", position_text);
    assert_eq!(destinations(&twisted, "h1"), name_set("q1"));
}

/// Returns a game in which White has just played e2e4, between Red's pawn on d4 and Black's on f4.
///
/// Red is to move, and has knights that can go to e3 and to e4.
fn game_after_double_step() -> Game {
    let position_text = "White: K a1, P e2. Black: K m1, P f4. Red: K u1, P d4, N g3, N g4.";
    game_from_position(STANDARD, position_text).after("e2e4")
}

#[test]
fn en_passant_is_open_to_both_opponents() {
    let red_takes = game_after_double_step().after("d4e3");
    assert_eq!(letter_on(&red_takes, "e4"), None);

    let black_takes = game_after_double_step().after("u1v1 f4e3");
    assert_eq!(letter_on(&black_takes, "e4"), None);
}

#[test]
fn en_passant_lapses_when_the_owners_turn_comes_round() {
    let red_to_move = game_after_double_step().after("u1v1 m1n1 a1b1");
    assert_eq!(destinations(&red_to_move, "d4"), name_set("d3"));

    let black_to_move = red_to_move.after("v1u1");
    assert_eq!(destinations(&black_to_move, "f4"), name_set("f3 g3"));
}

#[test]
fn en_passant_lapses_with_the_turn_of_an_owner_who_is_out() {
    let mut game = game_after_double_step();
    game.retire(White, Elimination::Resigned).unwrap();
    assert_eq!(destinations(&game, "d4"), name_set("d3 e3"));

    let one_round_later = game.after("u1v1 m1n1");
    assert_eq!(destinations(&one_round_later, "d4"), name_set("d3"));
}

#[test]
fn en_passant_needs_the_skipped_cell_empty_and_the_pawn_still_there() {
    // Red puts a knight on the skipped cell. Black's capture there takes the knight, and not the pawn.
    let skipped_cell_filled = game_after_double_step().after("g4e3 f4e3");
    assert_eq!(letter_on(&skipped_cell_filled, "e4"), Some('P'));

    let pawn_taken = game_after_double_step().after("g3e4");
    assert_eq!(destinations(&pawn_taken, "f4"), name_set("f3"));
}

/// Positions with the same key count as the same for the rule of repetition.
#[test]
fn an_en_passant_that_was_let_go_by_makes_no_new_position() {
    let red_can_take =
        game_from_position(STANDARD, "White: K a1, P e2. Black: K m1. Red: K u1, P d4.").after("e2e4");
    assert_ne!(red_can_take.position().key(), key_without_en_passant(&red_can_take));

    // The right lasts until White's turn, but Black has no pawn to use it with.
    let red_has_declined = red_can_take.after("u1v1");
    assert_eq!(red_has_declined.position().key(), key_without_en_passant(&red_has_declined));
}

/// Returns the key that the game's position would have if no pawn had just made a double step.
fn key_without_en_passant(game: &Game) -> u64 {
    let without_rights = with_changed_setup(game, |setup| setup.en_passant_rights.clear());
    without_rights.position().key()
}

#[test]
fn each_player_castles_within_his_own_third() {
    let position_text = "White: K e1, R h1. Black: K m1, R p1. Red: K u1, R x1.";
    let all_castled = game_from_position(STANDARD, position_text).after("e1g1 u1w1 m1o1");
    assert_eq!(letter_on(&all_castled, "f1"), Some('R'));
    assert_eq!(letter_on(&all_castled, "v1"), Some('R'));
    assert_eq!(letter_on(&all_castled, "n1"), Some('R'));

    let on_rank_four =
        game_from_position("three-torus", "White: K e4, R a4. Black: K m2. Red: K u2.").after("e4c4");
    assert_eq!(letter_on(&on_rank_four, "d4"), Some('R'));
}

#[test]
fn both_opponents_attacks_forbid_castling() {
    assert_eq!(castling_destinations("o2", "r2"), name_set("c1 g1"));
    assert_eq!(castling_destinations("k2", "r2"), name_set("c1"), "Black attacks f1");
    assert_eq!(castling_destinations("o2", "u2"), name_set("g1"), "Red attacks d1");
    assert_eq!(castling_destinations("l2", "r2"), name_set(""), "Black gives check");
    assert_eq!(castling_destinations("o2", "e3"), name_set(""), "Red gives check");
}

/// Returns those of c1 and g1 to which White's king can castle, with the opponents' rooks on these cells.
fn castling_destinations(black_rook: &str, red_rook: &str) -> BTreeSet<String> {
    let position_text =
        format!("White: K e1, R a1, R h1. Black: K m1, R {black_rook}. Red: K t1, R {red_rook}.");
    let king_destinations = destinations(&game_from_position(STANDARD, &position_text), "e1");
    king_destinations.intersection(&name_set("c1 g1")).cloned().collect()
}

#[test]
fn the_king_never_castles_across_a_seam() {
    // The knight blocks the direct path to the rook, but the path round the ring, over h1, is free.
    let game = game_from_position("three-closed-ranks", "White: K e1, R a1, N b1. Black: K m1. Red: K u1.");
    assert_eq!(destinations(&game, "e1"), name_set("d1 f1 d2 e2 f2"));
}
