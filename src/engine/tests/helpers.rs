//! What the engine's tests share: variants, games and positions to search, and short ways to search them.

use std::path::Path;
use std::sync::Arc;

use super::arena::EnginePlayer;
use crate::engine::eval::Evaluator;
use crate::engine::{Analysis, Limits, Prng};
use crate::fixtures::variant;
use crate::notation::{machine_text, play_moves, read_position};
use crate::rules::{Cell, Game, Piece, Player, Position, Setup, Variant, built_in_ids};
use crate::storage::load_variant;

/// Returns the built-in variants, those of their options that bring a new mechanism, and some unusual files.
pub(in crate::engine) fn every_variant() -> impl Iterator<Item = Arc<Variant>> {
    let names_with_options = [
        "tabula-rasa recruit=on",
        "three-standard ending=last-standing",
        "three-klein order=anticlockwise",
        "parton-cubic compulsion=on",
    ];
    let unusual_files = [
        include_str!("../../../tests/data/variants/every-field.ron"),
        r#"(parent: "raumschach", size: (5, 14, 14))"#,
        r#"(parent: "raumschach", size: (5, 26, 26))"#,
        r#"(parent: "chess", size: (8, 4), army: {"2": None})"#,
        r#"(parent: "three-standard", options: None, goal: TakeAll, ending: LastStanding, castling: None,
            pieces: {"K": None}, army: {"1": "RNBQQBNR"})"#,
    ];
    let names = built_in_ids().into_iter().chain(names_with_options);
    names.map(variant).chain(unusual_files.map(variant_from_text))
}

/// Builds the variant that a file with this text defines.
pub(super) fn variant_from_text(text: &str) -> Arc<Variant> {
    let folder = tempfile::tempdir().unwrap();
    write_and_load_variant(&folder.path().join("mine.ron"), text)
}

/// Writes a variant's file to `path`, and builds the variant with its default options.
pub(super) fn write_and_load_variant(path: &Path, text: &str) -> Arc<Variant> {
    std::fs::write(path, text).unwrap();
    load_variant(path).unwrap().build(&[]).unwrap()
}

/// Returns a game at the start position of a built-in variant.
pub(super) fn new_game(variant_name: &str) -> Game {
    Game::new(Position::start(&variant(variant_name)))
}

/// Returns a game that begins with these pieces, written as in `White: K a1, R b3. Black: K e5.`
#[track_caller]
pub(super) fn game_from_position(variant_name: &str, pieces: &str) -> Game {
    Game::new(read_position(&variant(variant_name), pieces).unwrap())
}

/// Plays a list of moves, and returns the game.
#[track_caller]
pub(super) fn after_moves(mut game: Game, moves: &str) -> Game {
    play_moves(&mut game, "moves", moves).unwrap();
    game
}

/// Returns a playable position with White to move, and the pieces on random cells.
///
/// `armies` has the letters of each player's pieces, as in `["KQ", "K"]`.
pub(super) fn random_position(variant: &Arc<Variant>, armies: &[&str], prng: &mut Prng) -> Position {
    loop {
        let setup = random_setup(variant, armies, prng);
        if let Ok(position) = setup.check(variant)
            && position.outcome().is_none()
        {
            return position;
        }
    }
}

/// Puts each piece on a random cell, whether or not the result is a legal position.
fn random_setup(variant: &Variant, armies: &[&str], prng: &mut Prng) -> Setup {
    let mut setup = Setup::default();
    for (owner, letters) in Player::ALL.into_iter().zip(armies) {
        for letter in letters.chars() {
            let kind = variant.kind_with_letter(letter).unwrap();
            let cell = Cell(prng.below(variant.board.cell_count()) as u16);
            setup.pieces.push((cell, Piece::new(owner, kind)));
        }
    }
    setup
}

/// Returns the limits of a search at full strength that visits this many nodes.
pub(super) fn node_limit(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// Returns the limits of a search at full strength to this depth.
pub(super) fn depth_limit(plies: u8) -> Limits {
    Limits { depth: Some(plies), ..Limits::default() }
}

/// Analyses the game with a fresh engine.
pub(super) fn analyse(game: &Game, limits: Limits) -> Analysis {
    EnginePlayer::new(limits).analyse(game)
}

/// Returns the move that a fresh engine plays, in machine form such as `Ac2Ac3`.
pub(super) fn best_move_text(game: &Game, limits: Limits) -> String {
    let best_move = analyse(game, limits).best_move().unwrap();
    machine_text(game.variant(), best_move)
}

/// Returns what the piece with this letter is worth in exchanges, in centipawns.
pub(super) fn piece_value(evaluator: &Evaluator, letter: char) -> i32 {
    let kind = evaluator.variant().kind_with_letter(letter).unwrap();
    evaluator.kind(kind).value
}

/// Asserts that the analysis has a line, that each line has a move, and that all the moves are legal.
#[track_caller]
pub(super) fn assert_playable(game: &Game, analysis: &Analysis) {
    assert!(!analysis.lines.is_empty());
    for line in &analysis.lines {
        assert!(!line.moves.is_empty());
        let mut game = game.clone();
        for &mv in &line.moves {
            let is_legal = game.try_play(mv).is_some();
            assert!(is_legal, "{}: {line:?}", game.variant().id());
        }
    }
}
