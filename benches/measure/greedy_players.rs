//! Plays the engine against a greedy player, who wins at once if it can and otherwise takes the most valuable piece.

use std::time::Duration;

use crate::engine::tests::arena::{EnginePlayer, Greedy, play_series};
use crate::engine::{Limits, Prng};
use crate::fixtures::variant;
use crate::rules::built_in_ids;
use crate::setting;

const TIME_PER_MOVE: Duration = Duration::from_millis(100);
const DEFAULT_GAMES: usize = 12;

/// Prints the engine's record in each variant.
///
/// The environment can set `VARIANTS` to a list such as `chess,three-torus ending=last-standing`, `GAMES` to the
/// number of games in each, and `NODES` to a limit for each move.
pub(crate) fn against_greedy_players() {
    let variant_names = setting("VARIANTS").unwrap_or_else(|| built_in_ids().join(","));
    let games = setting("GAMES").unwrap_or(DEFAULT_GAMES);
    let limits = Limits { time: Some(TIME_PER_MOVE), nodes: setting("NODES"), ..Limits::default() };

    let new_engine = |seed| EnginePlayer::new(Limits { seed, ..limits.clone() });
    let new_greedy_player = |seed| Greedy(Prng(seed));
    for name in variant_names.split(',') {
        let record = play_series(&variant(name), games, new_engine, new_greedy_player);
        println!("{name:<20}{record}");
    }
}
