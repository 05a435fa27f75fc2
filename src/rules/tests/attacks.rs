//! Compares the compiled attack tables with the reference walker, in every variant and in random files.
//!
//! The walker follows a piece's move rules step by step, and is the definition of attack. The tables are its
//! fast form, so the two must agree in every position. These tests try the positions of random games.

use std::collections::HashSet;
use std::sync::Arc;

use super::helpers::{every_variant, legal_moves_by_walker, random_variant_file, try_load};
use crate::fixtures::{self, SeededRng};
use crate::rules::{Cell, Modality, Move, Piece, Player, Position, Variant, by_width};

#[test]
fn the_tables_match_the_walker_in_every_variant() {
    let max_plies = 40;
    let mut rng = SeededRng::new(1);
    for variant in every_variant() {
        play_and_compare(&variant, variant.id(), max_plies, &mut rng);
    }
}

#[test]
fn the_tables_match_the_walker_in_random_variant_files() {
    let file_count = 850;
    let max_plies = 100;
    let mut rng = SeededRng::new(2);

    let mut playable_count = 0;
    for _ in 0..file_count {
        let text = random_variant_file(&mut rng);
        // Some files contradict themselves, or start with a king in check.
        let Ok(variant) = try_load(&text) else {
            continue;
        };
        play_and_compare(&variant, &text, max_plies, &mut rng);
        playable_count += 1;
    }
    assert!(playable_count >= 170, "only {playable_count} files were playable");
}

/// Plays a random game, and compares the tables with the walker in every fourth position.
///
/// `label` names the variant on failure.
fn play_and_compare(variant: &Arc<Variant>, label: &str, max_plies: usize, rng: &mut SeededRng) {
    let uncompiled_variant = variant.definition.build(&variant.choices()).unwrap();
    assert!(variant.has_compiled_tables());
    assert!(!uncompiled_variant.has_compiled_tables());

    let mut position = Position::start(variant);
    for ply in 0..max_plies {
        let moves = position.legal_moves();
        if moves.is_empty() {
            return;
        }

        if ply % 4 == 3 {
            by_width!(variant, W => assert_piece_tables_match_the_walker::<W>(&position, label));
            assert_checkers_match_the_walker(&position, label);

            let move_set: HashSet<Move> = moves.iter().copied().collect();
            assert_eq!(move_set, legal_moves_by_walker(&position), "{label}");

            let uncompiled_position = Position { variant: uncompiled_variant.clone(), ..position.clone() };
            assert_eq!(uncompiled_position.legal_moves(), moves, "{label}");

            assert_likely_checks_miss_no_check(&position, &moves, label);
        }
        position.play_unchecked(rng.pick(&moves));
    }
}

/// Asserts that the tables give every piece the attacks and the quiet moves that the walker gives it.
///
/// `W` is the number of 64-bit words in the variant's sets of cells.
fn assert_piece_tables_match_the_walker<const W: usize>(position: &Position, label: &str) {
    let variant = position.variant();
    let occupied = position.occupied::<W>();
    for (from, piece) in position.pieces() {
        let attacks: Vec<Cell> = variant.attacks(piece, from, &occupied).into_iter().collect();
        assert_eq!(attacks, walked_cells(position, piece, from, Modality::Capture), "{label}");

        // The tables keep double steps apart from the quiet moves, so ask about a piece that has none left.
        let moved_piece = Piece::new(piece.owner, piece.kind);
        let quiet_moves: Vec<Cell> = variant.quiet_moves(moved_piece, from, &occupied).into_iter().collect();
        assert_eq!(quiet_moves, walked_cells(position, moved_piece, from, Modality::Move), "{label}");
    }
}

/// Asserts that, for each king, the tables and the walker find the same pieces giving check.
fn assert_checkers_match_the_walker(position: &Position, label: &str) {
    for player in position.remaining_players() {
        if let Some(king_cell) = position.king(player) {
            assert_eq!(position.checkers(player), checkers_by_walker(position, player, king_cell), "{label}");
        }
    }
}

/// Returns the cells of the enemy pieces that attack the player's king, according to the walker.
fn checkers_by_walker(position: &Position, player: Player, king_cell: Cell) -> Vec<Cell> {
    let mut checkers = Vec::new();
    for (from, piece) in position.pieces() {
        let is_active_enemy =
            piece.owner != player && !position.is_out(piece.owner) && position.freezer_of(from).is_none();
        if is_active_enemy && walked_cells(position, piece, from, Modality::Capture).contains(&king_cell) {
            checkers.push(from);
        }
    }
    checkers
}

/// Returns the cells along a piece's moves or captures in this position, according to the walker.
fn walked_cells(position: &Position, piece: Piece, from: Cell, modality: Modality) -> Vec<Cell> {
    position.variant().sight(piece, from, modality, |cell| position.piece_on(cell))
}

/// Asserts that, in a game of two, no legal move outside [`Position::likely_checks`] gives check.
fn assert_likely_checks_miss_no_check(position: &Position, legal_moves: &[Move], label: &str) {
    let likely_checks = position.likely_checks();
    let opponent = position.next_after(position.turn());
    let is_game_of_two = position.variant().players().len() == 2;

    for &mv in legal_moves {
        if is_game_of_two && !likely_checks.contains(&mv) {
            assert!(!fixtures::position_after_move(position, mv).in_check(opponent), "{label}: {mv:?}");
        }
    }
}
