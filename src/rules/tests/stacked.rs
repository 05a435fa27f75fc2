//! Tests the games of several stacked boards (Alice, Dragonchess, Tri-D, Millennium and Parton's cubic chess)
//! against reference move counts and published games.
//!
//! `tests/data/reference/README.md` says where the tables come from.
//!
//! A *score* here is the written record of a game's moves. Meder wrote the rules of Tri-D that we follow.

use super::helpers::reference_counts::{ReferencePosition, ReferenceStart, assert_perft, table_rows};
use super::helpers::{drawn_by, game_from_start, move_played_at, parse_position, won_by_mate};
use crate::fixtures;
use crate::notation::{NotationStyle, display_text, play_moves, write_position};
use crate::rules::Player::{Black, White};
use crate::rules::{Draw, Game, Outcome};

/// The move counts from the starting positions.
const STARTS_TABLE: &str = include_str!("../../../tests/data/reference/stacked-perft.tsv");

/// The move counts from positions that arose in play.
const POSITIONS_TABLE: &str = include_str!("../../../tests/data/reference/stacked-positions.tsv");

/// Real games, with their players and sources.
const GAMES_TABLE: &str = include_str!("../../../tests/data/reference/stacked-games.tsv");

/// Move 11 of Meder's sample game of Tri-D, as published. Black's reply fits two pawns.
const AMBIGUOUS_MOVE: &str = "11. Nd4W a5B";

/// [`AMBIGUOUS_MOVE`] with one of the two pawns named.
const DISAMBIGUATED_MOVE: &str = "11. Nd4W a6N–a5B";

#[test]
fn the_starts_match_the_reference() {
    let rows = ReferenceStart::read_table(STARTS_TABLE);
    assert_eq!(rows.len(), 8);

    for row in rows {
        assert_perft(&row.position(), &row.perft_counts, row.variant_name);
    }
}

#[test]
fn positions_from_play_match_the_reference_and_read_back() {
    let rows = ReferencePosition::read_table(POSITIONS_TABLE);
    assert_eq!(rows.len(), 181);

    // Each variant is loaded once for all its rows.
    for rows_of_one_variant in rows.chunk_by(|a, b| a.variant_name == b.variant_name) {
        let start = game_from_start(rows_of_one_variant[0].variant_name);
        for row in rows_of_one_variant {
            let game = start.clone().after(row.line);
            assert_position_matches_row(&game, row);
        }
    }
}

/// Asserts that the game's position has the row's counts and outcome, and survives being written and read.
fn assert_position_matches_row(game: &Game, row: &ReferencePosition) {
    let label = row.label();
    assert_perft(game.position(), &row.perft_counts, &label);

    let read_back = parse_position(game.variant(), &write_position(game.position()));
    assert_eq!(&read_back, game.position(), "{label}");

    match row.feature {
        "mate" | "king-taken" => assert!(matches!(game.outcome(), Some(Outcome::Win { .. })), "{label}"),
        "stalemate" => assert_eq!(game.outcome(), drawn_by(Draw::Stalemate), "{label}"),
        _ => {}
    }
}

/// The columns of a row of [`GAMES_TABLE`] that the tests use.
struct PublishedGame {
    variant_name: &'static str,
    /// `1-0`, `0-1`, or `*` for an unfinished game. Every finished game in the table ends in mate.
    result: &'static str,
    /// The moves in machine form: `Ae2Be4 Ad7Bd6 …`.
    machine_moves: &'static str,
    /// The moves as they were published: `1. e4 d6 …`.
    score: &'static str,
}

/// Reads [`GAMES_TABLE`].
fn published_games() -> Vec<PublishedGame> {
    table_rows(GAMES_TABLE)
        .map(|fields| PublishedGame {
            variant_name: fields[0],
            result: fields[2],
            machine_moves: fields[5],
            score: fields[6],
        })
        .collect()
}

#[test]
fn published_scores_are_read_and_written_in_their_own_style() {
    let published_games = published_games();
    assert_eq!(published_games.len(), 4);

    for published in published_games {
        let score = published.score.replace(AMBIGUOUS_MOVE, DISAMBIGUATED_MOVE);
        let mut game = game_from_start(published.variant_name);
        play_moves(&mut game, "moves", &score).unwrap();
        assert_eq!(fixtures::main_line(&game), published.machine_moves);

        let expected_outcome = match published.result {
            "1-0" => won_by_mate(White, Black),
            "0-1" => won_by_mate(Black, White),
            _ => None,
        };
        assert_eq!(game.outcome(), expected_outcome);

        assert_moves_are_written_as_in_score(&mut game, &score);
    }

    // A score may also write a capture with ×, and leave out the sign for mate.
    let mut alice = game_from_start("alice");
    play_moves(&mut alice, "moves", "1. e4 d6 2. Bc4 Q×d2 3. Bb5").unwrap();
}

/// Asserts that the short notation writes each move of the game as the score does, apart from typography.
fn assert_moves_are_written_as_in_score(game: &mut Game, score: &str) {
    let style = NotationStyle { short: true, plus_marks: true, ..NotationStyle::default() };
    let is_move_number = |word: &str| word.ends_with('.');
    let published_moves = score.split(' ').filter(|word| !is_move_number(word));

    for (node, published_move) in game.current_line().into_iter().zip(published_moves) {
        let played = move_played_at(game, node);
        let parent = game.parent(node).unwrap();
        let position_before = game.position_at(parent);

        let expected = published_move.replace('x', "×").replace("0-0", "O-O");
        assert_eq!(display_text(&position_before, &played, style), expected);
    }
}

#[test]
fn the_move_that_fits_two_pawns_is_not_guessed() {
    let published = published_games().into_iter().find(|game| game.variant_name == "tri-d").unwrap();
    let mut game = game_from_start("tri-d");
    let message = play_moves(&mut game, "moves", published.score).unwrap_err();

    assert!(message.contains("move 11 is ambiguous"), "{message}");
    assert!(message.contains("Ca6Ea5"), "{message}");
    assert!(message.contains("Ea6Ea5"), "{message}");
}
