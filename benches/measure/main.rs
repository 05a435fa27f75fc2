//! Benchmarks of the move generator and of the engine's play. They print figures, and judge nothing.
//!
//! The first argument names the benchmark to run. `docs/performance.md` lists them, with their results.

// The library does not export what is measured here, so these modules of it are compiled into this program once
// more. Most of their code is unused here.
#![allow(dead_code, unused_imports)]

#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/fixtures.rs"]
mod fixtures;
#[path = "../../src/notation/mod.rs"]
mod notation;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/storage/mod.rs"]
mod storage;
#[path = "../../src/text/mod.rs"]
mod text;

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
