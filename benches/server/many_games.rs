//! How long a move takes to reach the opponent while a server runs many games at once.

use std::time::Duration;

use serde_json::json;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::player::{Player, Room, random_moves};
use crate::server_process::{ServerProcess, store_folder};

const GAME_COUNT: u32 = 2000;

/// The time from one move of a game to the next.
const MOVE_INTERVAL: Duration = Duration::from_secs(2);

/// The moves of each game, which take a minute.
const MOVES_PER_GAME: usize = 30;

pub(crate) async fn many_games() {
    let folder = store_folder();
    let server = ServerProcess::start(folder.path());
    let mut rooms = Vec::new();
    for _ in 0..GAME_COUNT {
        rooms.push(Room::open(&server).await);
    }
    let lines: Vec<_> = (0..rooms.len()).map(|seed| random_moves(seed, MOVES_PER_GAME)).collect();

    let mut tables = Vec::new();
    for room in &rooms {
        let (players, _game) = room.join(&server.address).await.expect("is `ulimit -n` at least 5000?");
        tables.push(players);
    }

    // The games' moves are spread evenly over the interval.
    let start = Instant::now();
    let mut games = JoinSet::new();
    for ((number, players), moves) in (0..).zip(tables).zip(lines) {
        games.spawn(play(players, moves, start + MOVE_INTERVAL * number / GAME_COUNT));
    }
    let mut delays: Vec<Duration> = games.join_all().await.into_iter().flatten().collect();
    delays.sort();

    let percentile = |share: f64| delays[((delays.len() - 1) as f64 * share) as usize].as_secs_f64() * 1000.0;
    println!("{GAME_COUNT} games, {} moves in {:.0} s", delays.len(), start.elapsed().as_secs_f64());
    println!(
        "relayed in {:.1} ms at the median, {:.1} ms for 99%, {:.1} ms at most",
        percentile(0.5),
        percentile(0.99),
        percentile(1.0)
    );
    if let Some(megabytes) = server.peak_megabytes() {
        println!("the server used at most {megabytes} MB");
    }
}

/// Plays one game, and returns the time from sending each move to its arrival at the opponent.
async fn play(mut players: [Player; 2], moves: Vec<String>, first_move_at: Instant) -> Vec<Duration> {
    let mut delays = Vec::new();
    for (ply, text) in moves.iter().enumerate() {
        sleep_until(first_move_at + MOVE_INTERVAL * ply as u32).await;
        let [mover, opponent] = &mut players;

        let sent_at = Instant::now();
        mover.send_move(ply, text).await.unwrap();
        opponent.receive("moved").await.unwrap();
        delays.push(sent_at.elapsed());

        // A real client pings about as often, and that is a part of the load.
        mover.receive("moved").await.unwrap();
        for player in &mut players {
            player.send(json!({ "type": "ping" })).await.unwrap();
        }
        players.reverse();
    }
    delays
}
