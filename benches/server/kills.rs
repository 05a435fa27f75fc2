//! Whether a move that the server has acknowledged is ever lost when the server is killed in full flow.

use std::time::Duration;

use raumschach::Game;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::player::{Room, random_moves};
use crate::server_process::{ServerProcess, store_folder};

const KILL_COUNT: u64 = 100;

/// The games that are played at once.
const GAME_COUNT: usize = 20;

/// The length of a game. It is within the number of messages that a connection may send at once.
const MOVES_PER_GAME: usize = 150;

/// One game, and how many of its moves the server has acknowledged.
struct Table {
    room: Room,
    moves: Vec<String>,
    acknowledged: usize,
}

pub(crate) async fn kills() {
    let folder = store_folder();
    let mut tables: Vec<Table> = Vec::new();
    let mut seed = 0;
    let mut new_moves = 0;
    let mut lost_moves = 0;
    let mut interruptions = 0;

    // The last life of the server only shows what the last kill has left.
    for life in 0..=KILL_COUNT {
        let server = ServerProcess::start(folder.path());
        let mut unfinished_tables = Vec::new();
        for table in tables {
            lost_moves += count_lost_moves(&table, &server.address).await;
            unfinished_tables.extend((table.acknowledged < MOVES_PER_GAME).then_some(table));
        }
        if life == KILL_COUNT {
            break;
        }
        while unfinished_tables.len() < GAME_COUNT {
            seed += 1;
            let moves = random_moves(seed, MOVES_PER_GAME);
            unfinished_tables.push(Table { room: Room::open(&server).await, moves, acknowledged: 0 });
        }

        let mut games = JoinSet::new();
        for table in unfinished_tables {
            games.spawn(play_until_cut_off(table, server.address.clone()));
        }
        sleep(Duration::from_millis(60 + life * 37 % 100)).await;
        drop(server);

        tables = Vec::new();
        for (table, moves) in games.join_all().await {
            new_moves += moves;
            interruptions += usize::from(table.acknowledged < MOVES_PER_GAME);
            tables.push(table);
        }
    }
    println!(
        "{KILL_COUNT} kills cut off {interruptions} games; of {new_moves} acknowledged moves, {lost_moves} were lost"
    );
}

/// Returns how many acknowledged moves of a game are missing from the server's copy.
async fn count_lost_moves(table: &Table, address: &str) -> usize {
    let (_players, game) = table.room.join(address).await.unwrap();
    let stored = stored_moves(&game);
    let kept = stored.iter().zip(&table.moves).take_while(|(stored, played)| stored == played).count();
    table.acknowledged.saturating_sub(kept)
}

/// Plays as fast as the server allows. Returns the table, and how many more moves were acknowledged.
async fn play_until_cut_off(mut table: Table, address: String) -> (Table, usize) {
    let mut new_moves = 0;
    let playing = async {
        let (mut players, game) = table.room.join(&address).await?;
        // A move may have been stored just before a kill, and never acknowledged.
        table.acknowledged = stored_moves(&game).len();

        for ply in table.acknowledged..MOVES_PER_GAME {
            players[ply % 2].send_move(ply, &table.moves[ply]).await?;
            players[ply % 2].receive("moved").await?;
            table.acknowledged = ply + 1;
            new_moves += 1;
            players[1 - ply % 2].receive("moved").await?;
        }
        Some(())
    };
    playing.await;
    (table, new_moves)
}

fn stored_moves(game: &Game) -> Vec<String> {
    game.moves().into_iter().map(|mv| game.variant().move_name(mv)).collect()
}
