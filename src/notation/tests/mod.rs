//! Tests of reading and writing moves, positions and games, and the helpers that the tests share.
//!
//! | files | subject |
//! | --- | --- |
//! | `moves`, `spoilt` | single moves, and the refusal to guess at a mistyped one |
//! | `positions`, `fen` | positions as lists of pieces and as FEN |
//! | `files`, `saving`, `limits` | game files: reading, saving and limits of size |
//! | `chess`, `alice`, `foreign` | the forms that other programs and books use |
//! | `letters` | correspondence games sent by mail or chat |
//! | `properties`, `round_trip` | seeded random games that must read back as they were written |

mod alice;
mod chess;
mod fen;
mod files;
mod foreign;
mod letters;
mod limits;
mod moves;
mod positions;
mod properties;
mod round_trip;
mod saving;
mod spoilt;

use super::{GameFile, StartOptions, play_moves, read_position};
use crate::fixtures::{moves_played, read_game, variant};
use crate::rules::{Game, NodeId, Position};

/// Returns a position of the variant called `name`.
///
/// A text that starts with `White` is a list of pieces. Any other is a list of moves from the start.
fn position(name: &str, pieces_or_moves: &str) -> Position {
    let variant = variant(name);
    if pieces_or_moves.starts_with("White") {
        return read_position(&variant, pieces_or_moves).unwrap();
    }
    let mut game = Game::new(Position::start(&variant));
    play_moves(&mut game, "moves", pieces_or_moves).unwrap();
    game.position().clone()
}

/// Reads `text` as the file `t.pgn`, and returns the error that keeps its first game from opening.
/// Panics if the game opens.
fn game_error(text: &str) -> String {
    let file = match GameFile::from_text("t.pgn", text) {
        Ok(file) => file,
        Err(error) => return error.to_string(),
    };
    match file.game(0) {
        Ok(_) => panic!("this game should not open: {text}"),
        Err(error) => error.to_string(),
    }
}

/// Reads `text` as the file `t.pgn`, and returns the warnings about its first game, which must open.
fn warnings(text: &str) -> Vec<String> {
    let file = GameFile::from_text("t.pgn", text).unwrap();
    let (_game, warnings) = file.game_and_warnings(0, &StartOptions::default()).unwrap();
    warnings
}

/// Asserts that the game in `text` opens with exactly one warning, and returns that warning.
#[track_caller]
fn only_warning(text: &str) -> String {
    let mut warnings = warnings(text);
    assert_eq!(warnings.len(), 1, "{text}: {warnings:?}");
    warnings.remove(0)
}

/// Asserts that the game in `text` opens without a warning.
#[track_caller]
fn assert_no_warnings(text: &str) {
    let warnings = warnings(text);
    assert!(warnings.is_empty(), "{text}: {warnings:?}");
}

/// Asserts that two games have the same tags, start, variant and tree of moves, notes included.
fn assert_same_game(left: &Game, right: &Game) {
    assert_eq!(left.tags, right.tags);
    assert_eq!(left.start(), right.start());
    assert_eq!(left.variant().id(), right.variant().id());
    assert_eq!(left.variant().choices(), right.variant().choices());

    // A stack takes the place of recursion, since a line may be very long.
    let mut pairs_to_compare: Vec<(NodeId, NodeId)> = vec![(Game::ROOT, Game::ROOT)];
    while let Some((left_node, right_node)) = pairs_to_compare.pop() {
        assert_eq!(left.action(left_node), right.action(right_node));
        assert_eq!(left.outcome_at(left_node), right.outcome_at(right_node));
        assert_eq!(left.notes(left_node), right.notes(right_node));
        assert_eq!(left.next_in_line(left_node).is_some(), right.next_in_line(right_node).is_some());

        let left_children = left.children(left_node);
        let right_children = right.children(right_node);
        assert_eq!(left_children.len(), right_children.len());
        for (&left_child, &right_child) in left_children.iter().zip(right_children) {
            pairs_to_compare.push((left_child, right_child));
        }
    }
}
