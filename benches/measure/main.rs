//! Benchmarks of the move generator and of the engine's play. They print figures, and judge nothing.
//!
//! The first argument names the benchmark to run. `docs/performance.md` lists them, with their results.

// The benchmarks use parts that the library does not export, so its source is compiled into this program once more.
#[allow(dead_code, unused_imports)]
#[path = "../../src/lib.rs"]
mod library_source;

// The library refers to its own modules as `crate::rules` and so on, which this import makes true here too.
use library_source::*;

mod greedy_players;
mod perft;

fn main() {
    // Cargo adds the flag `--bench` to the arguments.
    let name = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    match name.as_deref().unwrap_or_default() {
        "perft_against_cozy_chess" => perft::perft_against_cozy_chess(),
        "against_greedy_players" => greedy_players::against_greedy_players(),
        _ => println!("name one of the benchmarks in docs/performance.md"),
    }
}

/// Reads a setting from the environment variable `name`. Returns `None` if that is not set.
fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    let text = std::env::var(name).ok()?;
    let value = text.parse().unwrap_or_else(|_| panic!("{name} cannot be `{text}`"));
    Some(value)
}
