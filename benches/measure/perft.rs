//! Compares the speed of move generation with the `cozy-chess` crate.
//!
//! A shared machine's speed varies, so each of our counts is paired with one of theirs, and the ratio is reported.

use std::time::{Duration, UNIX_EPOCH};

use crate::fixtures::variant;
use crate::rules::Position;
use crate::setting;

/// The number of pairs of counts for each variant. The median pair is reported.
const ROUNDS: usize = 5;

const COZY_CHESS_DEPTH: u32 = 6;

/// Each variant, with its options, and a depth at which its count takes about a second.
const VARIANTS_AND_DEPTHS: [(&str, u32); 10] = [
    ("raumschach", 5),
    ("kogbetliantz", 3),
    ("three-torus", 5),
    ("chess", 6),
    ("alice", 5),
    ("tri-d", 5),
    ("dragon", 4),
    ("millennium", 4),
    ("parton-cubic", 4),
    ("parton-cubic compulsion=on", 5),
];

/// One timed perft.
struct Count {
    leaves: u64,
    millions_per_second: f64,
}

/// One count of ours, with the count of `cozy-chess` that ran just before it.
struct Round {
    ours: Count,
    theirs: Count,
}

impl Round {
    fn speed_ratio(&self) -> f64 {
        self.ours.millions_per_second / self.theirs.millions_per_second
    }
}

/// Prints a line for each variant. The environment can set `VARIANTS` to a list such as `chess,alice`.
pub(crate) fn perft_against_cozy_chess() {
    let wanted_names: Option<String> = setting("VARIANTS");
    for (name, depth) in VARIANTS_AND_DEPTHS {
        let is_wanted =
            wanted_names.as_ref().is_none_or(|names| names.split(',').any(|wanted| wanted == name));
        if is_wanted {
            compare(name, depth);
        }
    }
}

fn compare(variant_name: &str, depth: u32) {
    let mut position = Position::start(&variant(variant_name));
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let theirs = time_count(|| cozy_perft(&cozy_chess::Board::default(), COZY_CHESS_DEPTH));
        let ours = time_count(|| position.perft(depth));
        rounds.push(Round { ours, theirs });
    }
    rounds.sort_by(|first, second| first.speed_ratio().total_cmp(&second.speed_ratio()));

    let median = &rounds[ROUNDS / 2];
    println!(
        "{variant_name} {depth}: {} leaves, {:.0} M/s against {:.0}: {:.2} ({:.2} to {:.2})",
        median.ours.leaves,
        median.ours.millions_per_second,
        median.theirs.millions_per_second,
        median.speed_ratio(),
        rounds[0].speed_ratio(),
        rounds[ROUNDS - 1].speed_ratio(),
    );
}

fn time_count(count_leaves: impl FnOnce() -> u64) -> Count {
    let start = processor_time();
    let leaves = count_leaves();
    let seconds = (processor_time() - start).as_secs_f64();
    Count { leaves, millions_per_second: leaves as f64 / seconds / 1e6 }
}

/// Returns the time that this thread has spent on a processor, so that other programs do not count. Only Linux
/// reports that, so elsewhere this is the time on the clock.
fn processor_time() -> Duration {
    let statistics = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let first_number = statistics.split(' ').next().unwrap_or_default();
    match first_number.parse() {
        Ok(nanoseconds) => Duration::from_nanos(nanoseconds),
        Err(_) => UNIX_EPOCH.elapsed().unwrap(),
    }
}

/// Perft with `cozy-chess`. Like ours, it counts the moves of the last ply without playing them.
fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                leaves += cozy_perft(&next, depth - 1);
            }
        }
        // Returning `true` would stop the generation.
        false
    });
    leaves
}
