//! No test here looks at a clock: searches are bounded by depth or by nodes.

mod alice;
pub(crate) mod arena;
mod limits;
mod play;
mod scores;
mod tactics;
mod weights;

use std::collections::HashSet;
use std::sync::Arc;

use arena::{Contestant, EnginePlayer};

use super::{Prng, *};
use crate::fixtures::variant;
use crate::notation::{machine, play_moves, read_position};
use crate::rules::{Cell, Game, Piece, Player, Position, Setup, Variant, built_in_ids};

fn written(text: &str) -> Arc<Variant> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.ron"), text).unwrap();
    crate::storage::load_variant(&folder.path().join("mine.ron")).unwrap().build(&[]).unwrap()
}

/// The built-in ones, those of their options that bring a mechanism, and some unusual files.
pub(super) fn every_variant() -> impl Iterator<Item = Arc<Variant>> {
    let options = [
        "tabula-rasa recruit=on",
        "three-standard ending=last-standing",
        "three-klein order=anticlockwise",
        "parton-cubic compulsion=on",
    ];
    let own = [
        include_str!("../../../tests/data/variants/every-field.ron"),
        r#"(parent: "raumschach", size: (5, 14, 14))"#,
        r#"(parent: "raumschach", size: (5, 26, 26))"#,
        r#"(parent: "chess", size: (8, 4), army: {"2": None})"#,
        r#"(parent: "three-standard", options: None, goal: TakeAll, ending: LastStanding, castling: None,
            pieces: {"K": None}, army: {"1": "RNBQQBNR"})"#,
    ];
    built_in_ids().into_iter().chain(options).map(variant).chain(own.map(written))
}

fn start(name: &str) -> Game {
    Game::new(Position::start(&variant(name)))
}

#[track_caller]
fn game(name: &str, pieces: &str) -> Game {
    Game::new(read_position(&variant(name), pieces).unwrap())
}

#[track_caller]
fn after(mut game: Game, moves: &str) -> Game {
    play_moves(&mut game, "moves", moves).unwrap();
    game
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn depth(depth: u8) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn think(game: &Game, limits: Limits) -> Analysis {
    EnginePlayer::new(limits).analyse(game)
}

fn best(game: &Game, limits: Limits) -> String {
    machine(game.variant(), think(game, limits).best_move().unwrap())
}

/// A playable position with White to move, and these letters on cells by chance.
fn scattered(variant: &Arc<Variant>, white: &str, black: &str, prng: &mut Prng) -> Position {
    scattered_armies(variant, &[white, black], prng)
}

fn scattered_armies(variant: &Arc<Variant>, armies: &[&str], prng: &mut Prng) -> Position {
    loop {
        let mut setup = Setup::default();
        for (owner, letters) in Player::ALL.into_iter().zip(armies) {
            for kind in letters.chars().map(|letter| variant.kind_lettered(letter).unwrap()) {
                setup
                    .pieces
                    .push((Cell(prng.below(variant.board.cell_count()) as u16), Piece::new(owner, kind)));
            }
        }
        if let Some(position) = setup.check(variant).ok().filter(|position| position.outcome().is_none()) {
            return position;
        }
    }
}

#[track_caller]
fn assert_playable(game: &Game, analysis: &Analysis) {
    assert!(!analysis.lines.is_empty());
    for line in &analysis.lines {
        let mut game = game.clone();
        assert!(!line.moves.is_empty());
        assert!(
            line.moves.iter().all(|&mv| game.try_play(mv).is_some()),
            "{}: {line:?}",
            game.variant().id()
        );
    }
}
