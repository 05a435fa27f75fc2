//! Tests projection, platforms, freezing, forced capture, extinction and missing cells against their
//! written rules.
//!
//! Projection and platforms are tested in Tri-Dimensional Chess (`tri-d`):
//!
//! - It is *projected*: pieces move as seen from above, and may end on any level of a *column*, which is the
//!   cells of one file and rank.
//! - Its cells lie on *plates*. W, N and B are the fixed main boards, and a cell is named by its square and
//!   its plate, as in `a2W`.
//! - Its *platforms* are small "attack boards", which move between the plates QL1 to QL6 and KL1 to KL6.

use std::collections::BTreeSet;

use super::helpers::{
    assert_refused, custom_game_from_position, custom_variant, destinations, empty_board_reach,
    game_from_position, game_from_start, legal_move_names, letter_on, move_played_at, name_set,
    raumschach_with,
};
use crate::fixtures;
use crate::notation::{
    NotationStyle, describe_state, display_text, play_moves, read_move, read_position, write_position,
};
use crate::rules::Game;

/// Where the kings stand in most of the Tri-D positions.
const TRI_D_KINGS: &str = "White: K b1W. Black: K c8B.";

/// Starts a game of Tri-D with the kings and whatever else these sentences of a position describe.
fn tri_d_game(sentences: &str) -> Game {
    game_from_position("tri-d", &format!("{TRI_D_KINGS} {sentences}"))
}

/// Asserts that a typed move is refused, with a message that contains `reason`.
#[track_caller]
fn assert_illegal(game: &Game, move_text: &str, reason: &str) {
    let message = read_move(game.position(), move_text).unwrap_err().to_string();
    assert!(message.contains(reason), "{move_text}: {message}");
}

/// The two ways in which a move is shown to the player.
struct WrittenMove {
    /// With the origin, as in `a7B–a8B=N`.
    long: String,
    /// With no more of the origin than is needed, as in `a8B=N`.
    short: String,
}

/// Returns how a legal move would be shown if it were played next.
fn written_forms(game: &Game, move_text: &str) -> WrittenMove {
    let after_move = game.clone().after(move_text);
    let played = move_played_at(&after_move, after_move.current());
    WrittenMove {
        long: display_text(
            game.position(),
            &played,
            NotationStyle { short: false, ..NotationStyle::default() },
        ),
        short: display_text(
            game.position(),
            &played,
            NotationStyle { short: true, ..NotationStyle::default() },
        ),
    }
}

#[test]
fn a_piece_on_any_level_blocks_its_column() {
    let game = tri_d_game("White: R a2W. Black: P a5B.");
    assert_eq!(destinations(&game, "a2W"), name_set("Aa1 Ba1 Ba0 Ab2 Ac2 Ad2 Aa3 Ca3 Aa4 Ca4 Ca5 Ea5"));
    assert_illegal(&game, "Ra6N", "the pawn on a5B is in the way");
    assert_illegal(&game, "R a2W-a4QL2", "there is no attack board");
    assert_illegal(&game, "Kb1W-b3N", "does not move that way");

    let under_the_middle_board = tri_d_game("White: R a3W.");
    assert_illegal(&under_the_middle_board, "R a3W-a3N", "never straight up or down");
}

#[test]
fn an_attack_board_goes_with_its_one_passenger_and_never_back() {
    // White's board on QL2 carries a knight, and the one on KL3 is empty.
    let boards = "White boards: QL2, KL3. Black boards: QL6.";
    let game = tri_d_game(&format!("White: N z4QL2. {boards}"));

    // In machine form, only the moves of attack boards contain an L.
    let board_moves: BTreeSet<_> =
        legal_move_names(&game).into_iter().filter(|name| name.contains('L')).collect();
    assert_eq!(board_moves, name_set("QL2KL2 QL2QL4 KL3QL3 KL3KL1 KL3KL2 KL3KL4 KL3KL5"));
    assert_eq!(letter_on(&game.clone().after("QL2KL2"), "d4KL2"), Some('N'));

    let written = written_forms(&game, "QL2QL4");
    assert_eq!(written.long, "QL2–QL4");
    assert_eq!(written.short, "QL4");

    assert_illegal(&game, "QL2-QL3", "backward only when it is empty");
    assert_illegal(&game, "QL2-QL5", "goes only to QL1, QL3, QL4 or KL2");
    assert_illegal(&game, "QL6-QL5", "is Black's to move");
    assert_illegal(&game, "QL1-QL3", "there is no attack board on QL1");
    assert_illegal(&game, "KL2", "ambiguous");
    assert_illegal(&game_from_start("tri-d"), "QL3", "at most one piece");

    // A white passenger lets White move Black's board, but the board stays Black's.
    let seized = tri_d_game(&format!("White: N z8QL6. {boards}")).after("QL6KL6");
    assert!(write_position(seized.position()).contains("Black boards: KL6."));
}

#[test]
fn a_pawn_waits_under_an_attack_board_and_promotes_when_that_leaves() {
    let waiting = tri_d_game("White: P a7B.").after("a8B");
    assert_eq!(letter_on(&waiting, "a8B"), Some('P'));
    // Black may not move the board away, since the new queen would give check along the rank.
    assert_illegal(&waiting, "QL6QL5", "leaves the king");

    let king_off_the_rank = game_from_position("tri-d", "White: K b1W, P a8B. Black: K d6B. Black to move.");
    let uncovered = king_off_the_rank.after("QL6QL5");
    assert_eq!(letter_on(&uncovered, "a8B"), Some('Q'));

    // With no board overhead the pawn promotes at once, so the move has to name a piece.
    let nothing_overhead = tri_d_game("White: P a7B. White boards: QL1. Black boards: KL6.");
    assert_illegal(&nothing_overhead, "a8B", "ambiguous");
    let written = written_forms(&nothing_overhead, "a8B=N");
    assert_eq!(written.long, "a7B–a8B=N");
    assert_eq!(written.short, "a8B=N");
}

#[test]
fn castling_waits_for_the_second_move_and_swaps_king_and_rook() {
    let start = game_from_start("tri-d");
    assert_illegal(&start, "O-O", "barred before move 2");

    let castled = start.after("b3W b6B 0-0");
    assert_eq!(letter_on(&castled, "d0KL1"), Some('R'));
    assert_eq!(letter_on(&castled, "e0KL1"), Some('K'));
    assert!(castled.captures().is_empty());
}

#[test]
fn a_position_names_only_cells_that_are_there() {
    let tri_d = fixtures::variant("tri-d");
    let error_message = |sentences: &str| {
        let position_text = format!("{TRI_D_KINGS} {sentences}");
        read_position(&tri_d, &position_text).unwrap_err().to_string()
    };

    assert!(error_message("White: R z2QL3.").contains("z2QL3, where there is no board"));
    assert!(error_message("White boards: QL1. Black boards: QL1.").contains("given twice"));
    assert!(error_message("White boards: W.").contains("expected QL1, QL2"));
    assert!(error_message("White: R b4.").contains("a cell is a square and its board"));
}

/// In Dragonchess the players are Gold and Scarlet, and the levels are 1 to 3. The basilisk (B) freezes the
/// enemy piece above it, and the oliphant (O) moves as a rook.
#[test]
fn a_frozen_piece_neither_moves_nor_checks() {
    let game = game_from_position("dragon", "Gold: K 2a1, B 1h1, O 2c5. Scarlet: K 2l8, O 2h1, B 1c5.");
    // Scarlet's oliphant would give check along the first rank if it were not frozen.
    assert_eq!(describe_state(&game), "Gold to move");
    assert_illegal(&game, "O2c6", "the basilisk on 1c5 freezes it");
    assert_illegal(&game, "B1h2", "leaves the king to the oliphant on 2h1");
}

/// The dragon's letter is R.
#[test]
fn the_dragon_captures_without_moving() {
    let game = game_from_position("dragon", "Gold: K 2a1, R 3g4. Scarlet: K 2l8, W 2g5.");
    let written = written_forms(&game, "Cg4Bg5");
    assert_eq!(written.long, "R 3g4×2g5");
    assert_eq!(written.short, "R×2g5");

    let game = game.after("Rx2g5");
    assert_eq!(letter_on(&game, "3g4"), Some('R'));
    assert_eq!(letter_on(&game, "2g5"), None);
}

/// Millennium Chess numbers its levels, so a level could be mistaken for a move number.
#[test]
fn a_number_before_a_square_is_its_level() {
    let start = game_from_start("millennium");
    for move_text in ["2e3", "1. 2e3", "1.2e3", "1e2-2e3", "P2e3", "Ae2Be3"] {
        let mut game = start.clone();
        play_moves(&mut game, "moves", move_text).unwrap();
        assert_eq!(fixtures::main_line(&game), "Ae2Be3", "{move_text}");
    }

    assert_illegal(&start, "e3", "ambiguous");
    assert_illegal(&start, "N1g3", "no knight");
}

#[test]
fn under_compulsion_a_capture_is_forced_and_taking_the_king_wins() {
    let variant = fixtures::variant("parton-cubic compulsion=on");
    let game = custom_game_from_position(&variant, "White: K Aa1, R Cc1. Black: K Cc6, P Af5.");
    assert_eq!(legal_move_names(&game), name_set("Cc1Cc6"));
    assert_illegal(&game, "Aa1Aa2", "a player who can capture must, and the rook on Cc1 can");
    assert_eq!(describe_state(&game.after("Cc1Cc6")), "White wins: Black's king is taken");

    let without_black_king = read_position(&variant, "White: K Aa1. Black: R Cc6.");
    assert!(without_black_king.unwrap_err().to_string().contains("Black has no king"));
}

/// The field `extinction` makes a kind *vital*: a player who has no piece of that kind left has lost.
#[test]
fn promoting_the_last_of_a_vital_kind_loses() {
    let vital_pawns = custom_variant(r#"(parent: "chess", extinction: "P")"#);
    let game = custom_game_from_position(&vital_pawns, "White: K e1, P a7. Black: K h7, P h6.").after("a8=Q");
    assert_eq!(describe_state(&game), "Black wins: White has no pawn left");
}

#[test]
fn a_ride_stops_at_a_missing_cell_and_a_leap_crosses_it() {
    let without_centre = custom_variant(r#"(parent: "chess", missing: "d-e4-5")"#);
    assert_eq!(without_centre.board.cell_count(), 60);
    assert_eq!(empty_board_reach(&without_centre, 'B', "c3"), name_set("Aa1 Ab2 Ad2 Ae1 Ab4 Aa5"));
    assert_eq!(empty_board_reach(&without_centre, 'N', "d3"), name_set("Ab2 Ab4 Ac1 Ac5 Ae1 Af2 Af4"));
}

#[test]
fn combinations_that_cannot_work_are_refused_with_the_reason() {
    // Missing cells and the names of cells
    assert_refused(&raumschach_with(r#"missing: "Aa1""#), "a piece on Aa1, which the board lacks");
    assert_refused(&raumschach_with(r#"missing: "C""#), "must leave a cell on every level");
    assert_refused(&raumschach_with("levels: Plates"), "needs `plates`");
    assert_refused(&raumschach_with(r#"file_letters: "abcda""#), "5 different small letters");

    // Extinction
    assert_refused(&raumschach_with(r#"extinction: "K""#), "royal: false");
    assert_refused(&raumschach_with(r#"extinction: "Z""#), "no piece has the letter `Z`");

    // Players' names and colours
    assert_refused(&raumschach_with(r#"white: (name: "Black")"#), "already means another player");
    assert_refused(&raumschach_with(r#"white: (name: "<b>")"#), "one word");
    assert_refused(&raumschach_with(r#"colours: {"A": ("red", 0)}"#), "expected a colour");

    // Projection
    assert_refused(r#"(parent: "three-standard", project: true)"#, "without `seams`");
    assert_refused(r#"(parent: "flat", size: (8, 8), project: true)"#, "with levels");

    // Plates
    let tri_d_with = |fields: &str| format!(r#"(parent: "tri-d", {fields})"#);
    assert_refused(&tri_d_with(r#"plates: {"X": "Aa1"}"#), "Aa1 lies on two plates");
    assert_refused(&tri_d_with(r#"plates: {"X": "Az9 Cz9"}"#), "a single level");
    assert_refused(&tri_d_with(r#"plates: {"x": "Az9"}"#), "a capital first");

    // Platforms
    assert_refused(&raumschach_with(r#"platforms: (moves: {})"#), "there are none");
    assert_refused(&tri_d_with(r#"platforms: (moves: {"QL1": "W"})"#), "of its own shape");
    assert_refused(&tri_d_with(r#"platforms: (white: "QL7")"#), "unknown plate `QL7`");
    assert_refused(&tri_d_with(r#"platforms: (white: "N")"#), "N is fixed");
    assert_refused(&tri_d_with(r#"platforms: (white: "QL6")"#), "two platforms start as QL6");
    assert_refused(&tri_d_with(r#"platforms: (white: "QL1")"#), "where there is no board");
    assert_refused(
        &tri_d_with(r#"en_passant: false, transfer: {"Ab3": "Cb3", "Cb3": "Ab3"}"#),
        "do not go with `transfer`",
    );

    // Castling
    assert_refused(&tri_d_with(r#"castling: (down: "b d")"#), "cells of these files");
}
