//! Random openings, without which a deterministic program would play the same game over and over.
//!
//! An opening is a few random moves. A short search judges it, so that neither side starts with a game
//! that the random moves have already decided.

use std::sync::atomic::AtomicBool;

use crate::engine::{Engine, Limits, Score};
use crate::rules::{Action, Game, Player, splitmix64};

/// The most that a fair opening may change the score of the position that it starts from, in centipawns.
const MAX_SWING: i32 = 100;
/// How many random openings are tried before settling for the fairest of them.
const ATTEMPTS: u64 = 50;
/// The number of nodes in the search that judges an opening.
const JUDGING_NODES: u64 = 2000;

/// An opening that was tried and found unfair.
struct Candidate {
    game: Game,
    /// How much the opening changes the score, in centipawns and in either direction.
    swing: i32,
}

/// Returns `start` continued by `plies` random moves that keep the score about the same.
///
/// If no attempt is fair enough, returns the fairest. Returns `None` if every attempt ended the game.
pub(crate) fn random_opening(engine: &mut Engine, start: &Game, plies: u32, seed: u64) -> Option<Game> {
    let player = start.position().turn();
    let lead_at_start = estimate_lead(engine, start, player);

    let mut fairest: Option<Candidate> = None;
    for attempt in 0..ATTEMPTS {
        let attempt_seed = splitmix64(seed) ^ attempt;
        let Some(game) = play_random_moves(start.clone(), plies, attempt_seed) else {
            continue;
        };

        let swing = (estimate_lead(engine, &game, player) - lead_at_start).abs();
        if swing <= MAX_SWING {
            return Some(game);
        }
        if fairest.as_ref().is_none_or(|fairest| swing < fairest.swing) {
            fairest = Some(Candidate { game, swing });
        }
    }
    fairest.map(|candidate| candidate.game)
}

/// Returns a player's lead in centipawns, by a short search. A mate counts as a very large lead.
fn estimate_lead(engine: &mut Engine, game: &Game, player: Player) -> i32 {
    let limits = Limits { nodes: Some(JUDGING_NODES), ..Limits::default() };
    let never_stop = AtomicBool::new(false);
    engine.new_game();
    let score_for_mover = engine.think(game, &limits, &never_stop, |_| {}).score();

    let score = if game.position().turn() == player { score_for_mover } else { -score_for_mover };
    match score {
        Score::Centipawns(lead) => lead,
        Score::Mates(_) => i16::MAX.into(),
        Score::Mated(_) => i16::MIN.into(),
    }
}

/// Plays `plies` random legal moves. Returns `None` if the game ends.
fn play_random_moves(mut game: Game, plies: u32, seed: u64) -> Option<Game> {
    let mut random = seed;
    for _ in 0..plies {
        let moves = game.position().legal_moves();
        if moves.is_empty() {
            return None;
        }
        random = splitmix64(random.wrapping_add(1));
        let index = random % moves.len() as u64;
        game.try_play(moves[index as usize]);
    }

    if game.outcome().is_some() {
        return None;
    }
    Some(game)
}

/// Returns a new game of just the moves that lead to a game's current position.
///
/// The new game has none of the tags, comments and variations, and no resignation or recorded result.
pub(crate) fn bare_game(game: &Game) -> Game {
    let actions_from_last: Vec<_> =
        game.ancestry(game.current()).filter_map(|node| game.action(node)).collect();

    let mut bare = Game::new(game.start().clone());
    for &action in actions_from_last.iter().rev() {
        if matches!(action, Action::Move(_) | Action::NullMove(..)) {
            bare.apply_action(action);
        }
    }
    bare
}
