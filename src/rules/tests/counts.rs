//! Compares move counts with those of separate implementations.
//!
//! The counts are *perft* counts: the number of legal sequences of one, two, three… moves from a position.
//! `tests/data/reference/README.md` says where the tables come from.

use super::helpers::reference_counts::{ReferencePosition, ReferenceStart, assert_perft};
use super::helpers::{game_from_start, parse_position};
use crate::fixtures;
use crate::rules::{Elimination, MoveType, Outcome, Position};

/// The counts from the starting positions of the cubic and the three-player games.
const STARTS_TABLE: &str = include_str!("../../../tests/data/reference/perft.tsv");

/// The counts from positions that arose in those games.
const POSITIONS_TABLE: &str = include_str!("../../../tests/data/reference/positions.tsv");

#[test]
fn cubic_starts_match_the_reference() {
    // The reference's rows for two players are those of the games on a cube or a stack.
    let rows_checked = check_starts_with_player_count(2);
    assert_eq!(rows_checked, 53);
}

#[test]
fn three_player_starts_match_the_reference() {
    let rows_checked = check_starts_with_player_count(3);
    assert_eq!(rows_checked, 7);
}

/// Checks the rows of [`STARTS_TABLE`] whose variant has this many players, and returns how many there were.
fn check_starts_with_player_count(player_count: usize) -> usize {
    let mut rows_checked = 0;
    for row in ReferenceStart::read_table(STARTS_TABLE) {
        let start = row.position();
        if start.variant().players().len() == player_count {
            assert_perft(&start, &row.perft_counts, row.variant_name);
            rows_checked += 1;
        }
    }
    rows_checked
}

#[test]
fn positions_from_play_match_the_reference() {
    let rows = ReferencePosition::read_table(POSITIONS_TABLE);
    assert_eq!(rows.len(), 160);

    for row in rows {
        let label = row.label();
        let game = game_from_start(row.variant_name).after(row.line);
        assert_perft(game.position(), &row.perft_counts, &label);
        assert!(has_feature(game.position(), row.feature), "{label}");
    }
}

/// Returns whether a position shows the feature that its row in [`POSITIONS_TABLE`] names.
fn has_feature(position: &Position, feature: &str) -> bool {
    let moves = position.legal_moves();
    let mut opponents = position.remaining_players().filter(|&player| player != position.turn());
    let elimination = match position.outcome() {
        Some(Outcome::Win { elimination, .. }) => Some(elimination),
        _ => None,
    };
    let can_take_king_of = |opponent| moves.iter().any(|mv| position.king(opponent) == Some(mv.to()));

    match feature {
        "middle" => !moves.is_empty(),
        "check" => position.in_check(position.turn()),
        "mate" => matches!(elimination, Some(Elimination::Mated { .. })),
        "king-taken" => matches!(elimination, Some(Elimination::KingTaken { .. })),
        "promotion" => moves.iter().any(|mv| mv.promotion().is_some()),
        "castling" => moves.iter().any(|mv| mv.is(MoveType::Castling)),
        "en-passant" => moves.iter().any(|mv| mv.is(MoveType::EnPassant)),
        "other-king-attacked" => opponents.any(|opponent| position.in_check(opponent)),
        "king-can-be-taken" => opponents.any(can_take_king_of),
        other => panic!("unknown kind of row: {other}"),
    }
}

#[test]
fn chess_has_its_published_counts() {
    let chess = fixtures::variant("chess");
    assert_perft(&Position::start(&chess), &[20, 400, 8902, 197_281, 4_865_609], "chess");

    // "Kiwipete" is a well-known test position for move generators, full of castlings, pins and captures.
    let kiwipete = "White: K e1, Q f3, R a1, R h1, B d2, B e2, N c3, N e5,
            P a2, P b2, P c2, P d5, P e4, P f2, P g2, P h2.
        Black: K e8, Q e7, R a8, R h8, B a6, B g7, N b6, N f6,
            P a7, P b4, P c7, P d7, P e6, P f7, P g6, P h3.";
    assert_perft(&parse_position(&chess, kiwipete), &[48, 2039, 97_862], "Kiwipete");
}

/// The counts are those of jmsader's engine, 3dChessEngine.
#[test]
fn the_pawn_with_four_captures_matches_the_reference() {
    let start = Position::start(&fixtures::variant("raumschach pawn-captures=four"));
    assert_perft(&start, &[61, 3608, 236_511, 15_491_601], "four captures");
}
