//! Benchmarks of `raumschach serve`, on loopback and bounded in time. They print figures, and judge nothing.
//!
//! They run the real binary, and speak to it only as `docs/protocol.md` says. The first argument names the
//! benchmark to run. `docs/performance.md` lists them, with their results.

mod kills;
mod many_games;
mod player;
mod server_process;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    // Cargo adds the flag `--bench` to the arguments.
    let name = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    match name.as_deref().unwrap_or_default() {
        "many_games" => many_games::many_games().await,
        "kills" => kills::kills().await,
        _ => println!("name one of the benchmarks in docs/performance.md"),
    }
}
