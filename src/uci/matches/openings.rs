//! Openings by chance, since a deterministic program would play one game over and over.

use std::sync::atomic::AtomicBool;

use crate::engine::{Engine, Limits, Score};
use crate::rules::{Action, Game, mix};

/// In centipawns: the most that an opening may change the score of the position that it starts from.
const MAX_SWING: i32 = 100;
const ATTEMPTS: u64 = 50;
const JUDGING_NODES: u64 = 2000;

/// The moves that lead to a game's cursor, as a new game. It has none of the tags, comments and
/// variations, and no resignation or recorded result.
pub(crate) fn bare_game(game: &Game) -> Game {
    let actions: Vec<_> = game.ancestry(game.current()).filter_map(|node| game.action(node)).collect();
    let mut bare = Game::new(game.start().clone());
    for &action in actions.iter().rev() {
        if matches!(action, Action::Move(_) | Action::NullMove(..)) {
            bare.enact(action);
        }
    }
    bare
}

/// Plays on by `plies` random moves that a short search finds harmless, or by the least harmful
/// that were tried. Nothing if all of them ended the game.
pub(crate) fn random_opening(engine: &mut Engine, start: &Game, plies: u32, seed: u64) -> Option<Game> {
    let limits = Limits { nodes: Some(JUDGING_NODES), ..Limits::default() };
    let mut lead = |game: &Game| {
        engine.new_game();
        let score = engine.think(game, &limits, &AtomicBool::new(false), |_| {}).score();
        match if game.position().turn() == start.position().turn() { score } else { -score } {
            Score::Centipawns(lead) => lead,
            Score::Mates(_) => i16::MAX.into(),
            Score::Mated(_) => i16::MIN.into(),
        }
    };
    let (before, mut best) = (lead(start), None);
    for attempt in 0..ATTEMPTS {
        let Some(game) = random_moves(start.clone(), plies, mix(seed) ^ attempt) else { continue };
        let swing = (lead(&game) - before).abs();
        if swing <= MAX_SWING {
            return Some(game);
        }
        best = best.filter(|&(least, _)| least <= swing).or(Some((swing, game)));
    }
    best.map(|(_, game)| game)
}

fn random_moves(mut game: Game, plies: u32, mut random: u64) -> Option<Game> {
    for _ in 0..plies {
        random = mix(random.wrapping_add(1));
        let moves = game.position().legal_moves();
        game.try_play(moves[random.checked_rem(moves.len() as u64)? as usize]);
    }
    game.outcome().is_none().then_some(game)
}
