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

/// From a list of pieces, or else after these moves from the start.
fn position(name: &str, pieces_or_moves: &str) -> Position {
    let variant = variant(name);
    if pieces_or_moves.starts_with("White") {
        return read_position(&variant, pieces_or_moves).unwrap();
    }
    let mut game = Game::new(Position::start(&variant));
    play_moves(&mut game, "moves", pieces_or_moves).unwrap();
    game.position().clone()
}

fn game_error(text: &str) -> String {
    match GameFile::from_text("t.pgn", text) {
        Ok(file) => file.game(0).map(drop).expect_err(text).to_string(),
        Err(error) => error.to_string(),
    }
}

/// Of a game that opens.
fn warnings(text: &str) -> Vec<String> {
    GameFile::from_text("t.pgn", text).unwrap().game_and_warnings(0, &StartOptions::default()).unwrap().1
}

fn assert_same_game(a: &Game, b: &Game) {
    assert_eq!((&a.tags, a.start()), (&b.tags, b.start()));
    assert_eq!((a.variant().id(), a.variant().choices()), (b.variant().id(), b.variant().choices()));
    let describe = |game: &Game, node: NodeId| {
        let sequels = (game.children(node).len(), game.next(node).is_some());
        (game.action(node), game.outcome_at(node), game.notes(node).clone(), sequels)
    };
    let mut pairs = vec![(Game::ROOT, Game::ROOT)];
    while let Some((left, right)) = pairs.pop() {
        assert_eq!(describe(a, left), describe(b, right));
        pairs.extend(a.children(left).iter().copied().zip(b.children(right).iter().copied()));
    }
}
