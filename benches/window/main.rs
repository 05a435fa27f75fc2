//! Benchmarks of the window. They print figures, and judge nothing.
//!
//! The first argument names the benchmark to run. `docs/performance.md` lists them, with their results.

// The benchmarks use parts that the library does not export, so its source is compiled into this program once more.
#[allow(dead_code, unused_imports)]
#[path = "../../src/lib.rs"]
mod library_source;

// The library refers to its own modules as `crate::rules` and so on, which this import makes true here too.
use library_source::*;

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
