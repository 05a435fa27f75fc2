//! Tests promotion, placement, castling and en passant in games of two.
//!
//! A *placement*, such as `R@Cc3`, puts a piece from the player's reserve on an empty cell. In `tabula-rasa`
//! the 125 cells of the cube start empty, and both armies start in reserve. Maack and Kogbetliantz are
//! inventors of games on a cube.

use super::helpers::{
    cell_in, cell_names, custom_game_from_position, custom_variant, destinations, game_from_position,
    game_from_start, legal_move_names, letter_on, moves_starting_with, name_set, owner_on,
};
use crate::rules::Player::{Black, White};
use crate::rules::{Game, Player};

/// An *officer* is any piece but a king or a pawn.
#[test]
fn a_pawn_must_become_an_officer_of_the_starting_army() {
    assert_pawn_promotes("raumschach", "Ec4", "Ec5", "BNQRU");
    assert_pawn_promotes("five-board", "Dc5", "Ec5", "BNQRU");
    assert_pawn_promotes("four-board", "Dc3", "Dc4", "BNQR");
    assert_pawn_promotes("four-board knights=unicorn", "Dc3", "Dc4", "BQRU");
    assert_pawn_promotes("seven-board", "Gc6", "Gc7", "BGNQRU");
    assert_pawn_promotes("seven-cube", "Cc6", "Cc7", "BNR");
    assert_pawn_promotes("eight-board", "Ac7", "Ac8", "BNQR");
    assert_pawn_promotes("kogbetliantz", "Hc7", "Hc8", "ABFHNQRV");
    assert_pawn_promotes("tabula-rasa", "Ec4", "Ec5", "BNQRU");
}

/// Asserts that a white pawn that steps from `from` to `to` must promote, and has the choice of exactly
/// `expected_letters`, which are in alphabetical order.
#[track_caller]
fn assert_pawn_promotes(variant_name: &str, from: &str, to: &str, expected_letters: &str) {
    let game = game_from_position(variant_name, &format!("White: K Aa1, P {from}. Black: K Ad1."));
    let moves = legal_move_names(&game);
    let step = format!("{from}{to}");

    // A promotion is named by the step and then the letter of the new piece.
    let letters: String = moves.iter().filter_map(|name| name.strip_prefix(&step)).collect();
    assert_eq!(letters, expected_letters, "{variant_name}");
    assert!(!moves.contains(&step), "{variant_name}");

    let promoted = game.after(&format!("{step}R"));
    assert_eq!(letter_on(&promoted, to), Some('R'));
}

/// The far edge is the last rank of the last level: E5 for White and A1 for Black.
#[test]
fn in_raumschach_only_the_far_edge_promotes() {
    let game = game_from_position("raumschach", "White: K Ca1, P Dc4, P Db1. Black: K Ce5, P Ad2, P Be2.");
    let white_moves = legal_move_names(&game);
    assert!(white_moves.is_superset(&name_set("Dc4Dc5 Dc4Ec4 Db1Eb1")));

    let black_moves = legal_move_names(&game.after("Dc4Dc5"));
    assert!(black_moves.is_superset(&name_set("Ad2Ad1Q Be2Be1 Be2Ae2")));
}

#[test]
fn the_first_turn_places_the_king_and_not_beside_the_other() {
    let game = game_from_start("tabula-rasa");
    let white_moves = legal_move_names(&game);
    assert_eq!(white_moves.len(), 125);
    assert!(white_moves.iter().all(|name| name.starts_with("K@")));

    // A king in the centre bars its own cell and its 26 neighbours.
    let black_moves = legal_move_names(&game.after("K@Cc3"));
    assert_eq!(black_moves.len(), 125 - 27);
    assert!(black_moves.iter().all(|name| name.starts_with("K@")));
}

#[test]
fn placements_avoid_pieces_checks_and_promotion() {
    let game = game_from_start("tabula-rasa").after("K@Ca1 K@Cc3");
    let empty_cells = 123;

    // A piece may go on any empty cell but those from which it would check Black's king in the centre.
    // A rook would check from 12 cells, a unicorn from 16, and a knight from 24.
    assert_eq!(moves_starting_with(&game, "R@").len(), empty_cells - 12);
    assert_eq!(moves_starting_with(&game, "U@").len(), empty_cells - 16);
    assert_eq!(moves_starting_with(&game, "N@").len(), empty_cells - 24);
    assert_eq!(
        moves_starting_with(&game, "P@").len(),
        empty_cells - 5 - 5,
        "five cells check, and five promote"
    );
    assert_eq!(moves_starting_with(&game, "K@").len(), 0);

    // Black's pawns may not go where they would promote, but may go where White's would.
    let black_moves = legal_move_names(&game.after("Q@Ab1"));
    assert!(!black_moves.contains("P@Aa1"));
    assert!(black_moves.contains("P@Ee5"));
}

#[test]
fn in_check_a_placement_must_block() {
    // White's rook on Aa1 checks the king on Aa5.
    let game = game_from_start("tabula-rasa").after("K@Ee1 K@Aa5 R@Ab1 P@Ee4 Ab1Aa1");
    assert_eq!(moves_starting_with(&game, "R@"), name_set("R@Aa2 R@Aa3 R@Aa4"));
}

/// Returns a letter for each piece in the player's reserve, in alphabetical order: `"PPQ"`.
fn reserve_letters(game: &Game, player: Player) -> String {
    let mut letters = Vec::new();
    for (kind, count) in game.position().reserve(player) {
        let letter = game.variant().piece(kind).letter;
        letters.extend(std::iter::repeat_n(letter, usize::from(count)));
    }
    letters.sort();
    letters.into_iter().collect()
}

#[test]
fn a_placement_uses_up_the_piece() {
    let game = game_from_start("tabula-rasa");
    assert_eq!(reserve_letters(&game, Black), "BBKNNPPPPPQRRUU");

    let game = game.after("K@Aa1 K@Ee5 Q@Ab1 R@Ed5");
    assert_eq!(reserve_letters(&game, White), "BBNNPPPPPRRUU");
    assert_eq!(moves_starting_with(&game, "Q@"), name_set(""));
}

/// A *recruit* is a captured piece that joins its captor's reserve. A promoted pawn does not turn back.
#[test]
fn a_recruit_changes_sides_as_the_kind_that_it_is_now() {
    let position_text = "White: K Aa1, P Ec4. Black: K Dc5.";
    let promotion_and_capture = "Ec4Ec5Q Dc5Ec5";

    let with_recruitment =
        game_from_position("tabula-rasa recruit=on", position_text).after(promotion_and_capture);
    assert_eq!(reserve_letters(&with_recruitment, White), "");
    assert_eq!(reserve_letters(&with_recruitment, Black), "Q");

    let queen_placed = with_recruitment.after("Aa1Ab1 Q@Cc5");
    assert_eq!(owner_on(&queen_placed, "Cc5"), Black);

    let without_recruitment = game_from_position("tabula-rasa", position_text).after(promotion_and_capture);
    assert_eq!(reserve_letters(&without_recruitment, Black), "");
}

#[test]
fn the_cubes_of_maack_have_no_double_step_or_castling() {
    let game = game_from_position("eight-board", "White: K Ae1, R Ah1, P Aa2. Black: K Ae8.");
    assert_eq!(destinations(&game, "Aa2"), name_set("Aa3 Ba2"));
    assert!(!destinations(&game, "Ae1").contains("Ag1"));
}

#[test]
fn kogbetliantz_castles_on_the_fourth_floor_only() {
    let game = game_from_position("kogbetliantz", "White: K De1, R Da1, R Dh1, R Ea1, R Eh1. Black: K De8.");
    // The king has 17 neighbours, and castles with the two rooks on level D but not with those on level E.
    assert_eq!(destinations(&game, "De1").len(), 17 + 2);

    let castled_short = game.clone().after("De1Dg1");
    assert_eq!(letter_on(&castled_short, "Df1"), Some('R'));
    assert_eq!(letter_on(&castled_short, "Dg1"), Some('K'));
    assert_eq!(letter_on(&castled_short, "Dh1"), None);

    let castled_long = game.clone().after("De1Dc1");
    assert_eq!(letter_on(&castled_long, "Dd1"), Some('R'));
    assert_eq!(letter_on(&castled_long, "Dc1"), Some('K'));
    assert_eq!(letter_on(&castled_long, "Da1"), None);

    // The route, along which the move is animated, takes the king there one cell at a time.
    let routes_by_target = game.position().routes(cell_in(&game, "De1"));
    let long_castling_route = &routes_by_target[&cell_in(&game, "Dc1")];
    let cells_entered = long_castling_route.iter().map(|segment| segment.to);
    assert_eq!(cell_names(game.variant(), cells_entered), name_set("Dd1 Dc1"));
}

#[test]
fn any_pawn_that_attacks_the_skipped_cell_takes_en_passant_but_only_at_once() {
    // The double step skips Ca2, which Black's pawns attack from the levels above and below.
    let position_text = "White: K De1, P Ca1. Black: K De8, P Db3, P Ba3.";
    let game = game_from_position("kogbetliantz", position_text).after("Ca1Ca3");
    for capture in ["Db3Ca2", "Ba3Ca2"] {
        let after_capture = game.clone().after(capture);
        assert_eq!(letter_on(&after_capture, "Ca3"), None);
    }

    let one_move_later = game.after("De8De7 De1De2");
    assert_eq!(destinations(&one_move_later, "Db3"), name_set("Db2"));
}

#[test]
fn a_pawn_that_has_moved_steps_once_even_from_a_starting_cell() {
    // In this game pawns start on both Ca1 and Ca2.
    let game =
        game_from_position("kogbetliantz", "White: K De1, P Ca1. Black: K De8.").after("Ca1Ca2 De8De7");
    assert_eq!(destinations(&game, "Ca2"), name_set("Ca3"));
}

#[test]
fn a_pawn_that_may_not_take_en_passant_can_still_step_there() {
    // These pawns also move diagonally without capturing, so d4e3 can be either en passant or a plain step.
    let variant =
        custom_variant(r#"(parent: "chess", pieces: {"P": (moves: [(steps: [(0, 1), (1, 1), (-1, 1)])])})"#);
    let line = "e2e4 d4e3";

    let may_take = custom_game_from_position(&variant, "White: K e1, P e2. Black: K a4, P d4.");
    assert_eq!(letter_on(&may_take.after(line), "Ae4"), None);

    // Taking would empty the fourth rank between the rook and the king.
    let may_not_take = custom_game_from_position(&variant, "White: K e1, R h4, P e2. Black: K a4, P d4.");
    assert_eq!(letter_on(&may_not_take.after(line), "Ae4"), Some('P'));
}
