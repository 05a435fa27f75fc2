//! Benchmarks of the window. They print figures, and judge nothing.
//!
//! The first argument names the benchmark to run. `docs/performance.md` lists them, with their results.

// The library does not export what is measured here, so these modules of it are compiled into this program once
// more. Most of their code is unused here.
#![allow(dead_code, unused_imports)]

#[path = "../../src/aids/mod.rs"]
mod aids;
#[path = "../../src/app/mod.rs"]
mod app;
#[path = "../../src/coach/mod.rs"]
mod coach;
#[path = "../../src/diagram/mod.rs"]
mod diagram;
#[path = "../../src/engine/mod.rs"]
mod engine;
#[path = "../../src/exhibits/mod.rs"]
mod exhibits;
#[path = "../../src/explorer/mod.rs"]
mod explorer;
#[path = "../../src/export/mod.rs"]
mod export;
#[path = "../../src/fixtures.rs"]
mod fixtures;
#[path = "../../src/illustrations/mod.rs"]
mod illustrations;
#[path = "../../src/layout/mod.rs"]
mod layout;
#[path = "../../src/library/mod.rs"]
mod library;
#[path = "../../src/models/mod.rs"]
mod models;
#[path = "../../src/notation/mod.rs"]
mod notation;
#[path = "../../src/online/mod.rs"]
mod online;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/rules_text/mod.rs"]
mod rules_text;
#[path = "../../src/session/mod.rs"]
mod session;
#[path = "../../src/storage/mod.rs"]
mod storage;
#[path = "../../src/text/mod.rs"]
mod text;
#[path = "../../src/training/mod.rs"]
mod training;

mod frame_cost;
mod frame_rate;
mod large_library;
mod stopwatch;

fn main() {
    // Cargo adds the flag `--bench` to the arguments.
    let name = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    match name.as_deref().unwrap_or_default() {
        "cost_of_a_frame" => frame_cost::cost_of_a_frame(),
        "change_of_variant" => frame_cost::change_of_variant(),
        "a_library_of_ten_thousand_games" => large_library::a_library_of_ten_thousand_games(),
        "frames_a_second" => frame_rate::frames_a_second(),
        _ => println!("name one of the benchmarks in docs/performance.md"),
    }
}
