//! Measurements that take minutes. `docs/performance.md` says how to run them.
//!
//! The library does not export the engine, so its modules are compiled into this program once more.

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

mod jocly;
mod matches;
mod perft;

const MEASUREMENTS: [(&str, fn()); 3] = [
    ("perft_against_cozy_chess", perft::perft_against_cozy_chess),
    ("against_jocly", jocly::against_jocly),
    ("against_greedy_players", matches::against_greedy_players),
];

fn main() {
    match MEASUREMENTS.iter().find(|(name, _)| std::env::args().any(|argument| argument == *name)) {
        Some((_, measure)) => measure(),
        None => println!("name one of: {}", MEASUREMENTS.map(|(name, _)| name).join(", ")),
    }
}

/// A setting from the environment.
fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} cannot be `{text}`")))
}
