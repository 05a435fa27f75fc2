//! The `bench` command, which measures the search in every built-in variant.
//!
//! The search has one thread, a fresh hash table and no clock. So the node counts are a fingerprint of the
//! engine: they change only when its play does, and a mere speed-up must keep them.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::failure::{Failure, bad_input};
use crate::engine::{Engine, Limits};
use crate::rules::{Definition, Game, Position, built_in_ids};

/// How many plies the engine plays against itself in each variant.
const PLIES_PER_VARIANT: usize = 6;

/// How much work some searches were.
#[derive(Default)]
struct Measurement {
    /// The number of positions searched.
    nodes: u64,
    time: Duration,
}

/// Searches each variant's first plies to `depth`, and prints a table of the node counts and speeds.
pub(super) fn run(depth: u8, out: &mut impl Write) -> Result<(), Failure> {
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let mut variant_ids = built_in_ids();
    variant_ids.sort_unstable();

    writeln!(out, "{:<20}{:>12}{:>12}", "variant", "nodes", "a second")?;
    let mut total = Measurement::default();
    for id in variant_ids {
        let measurement = measure_self_play(new_game(id)?, &limits);
        print_row(id, &measurement, out)?;
        total.nodes += measurement.nodes;
        total.time += measurement.time;
    }
    print_row("total", &total, out)?;
    Ok(())
}

/// Starts a game of a built-in variant, with its default options.
fn new_game(variant_id: &str) -> Result<Game, Failure> {
    let definition = Definition::built_in(variant_id).map_err(bad_input)?;
    let variant = definition.build(&[]).map_err(bad_input)?;
    Ok(Game::new(Position::start(&variant)))
}

/// Lets a fresh engine play the first plies of a game for all sides, and measures its searches.
fn measure_self_play(mut game: Game, limits: &Limits) -> Measurement {
    let mut engine = Engine::new();
    let never_stop = AtomicBool::new(false);

    let started = Instant::now();
    let mut nodes = 0;
    for _ in 0..PLIES_PER_VARIANT {
        let analysis = engine.think(&game, limits, &never_stop, |_progress| {});
        nodes += analysis.nodes;
        if let Some(best_move) = analysis.best_move() {
            game.try_play(best_move);
        }
    }
    Measurement { nodes, time: started.elapsed() }
}

/// Prints one row of the table, and flushes it, since the next may take long.
fn print_row(name: &str, measurement: &Measurement, out: &mut impl Write) -> io::Result<()> {
    let nodes = measurement.nodes;
    let nodes_per_second = nodes as f64 / measurement.time.as_secs_f64();
    writeln!(out, "{name:<20}{nodes:>12}{nodes_per_second:>12.0}")?;
    out.flush()
}
