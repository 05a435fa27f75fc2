//! Benchmarks of the window. They print figures and judge nothing; `docs/performance.md` has the commands.
//!
//! The library does not export the app, so its modules are compiled into this program once more.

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

mod cost;
mod frame_rate;

const MEASUREMENTS: [(&str, fn()); 4] = [
    ("cost_of_a_frame", cost::cost_of_a_frame),
    ("change_of_variant", cost::change_of_variant),
    ("a_library_of_ten_thousand_games", cost::a_library_of_ten_thousand_games),
    ("frames_a_second", frame_rate::frames_a_second),
];

fn main() {
    match MEASUREMENTS.iter().find(|(name, _)| std::env::args().any(|argument| argument == *name)) {
        Some((_, measure)) => measure(),
        None => println!("name one of: {}", MEASUREMENTS.map(|(name, _)| name).join(", ")),
    }
}
