//! Tests of what the server and the window keep on the disk.

use std::path::Path;

use rusqlite::Connection;

use super::running_server::RunningServer;
use super::test_room::new_game;
use crate::fixtures::main_line;
use crate::online::GameLink;
use crate::online::client::{SeatFolder, fetch_game};
use crate::online::protocol::OfferKind;
use crate::online::server::{Server, ServerOptions};
use crate::rules::Player;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/online");

fn run_sql(options: &ServerOptions, sql: &str) {
    Connection::open(options.folder.join("games.sqlite")).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_store_and_a_seat_of_format_1_open_whole() {
    let samples = Path::new(SAMPLES);
    let server = RunningServer::with(|options| {
        run_sql(options, &std::fs::read_to_string(samples.join("store-1.sql")).unwrap())
    });
    let seat = SeatFolder::new(samples).read("seatformat").unwrap();
    assert_eq!(server.link.key.as_ref().unwrap().reveal(), "00000000000000000000000000000001");
    assert_eq!(seat.unsent_move.unwrap().text, "Ab8Ac6");

    let copy = fetch_game(&GameLink { origin: server.link.origin.clone(), ..seat.link }).unwrap();
    assert_eq!(main_line(&copy.game), "Ae2Ae4 Ae7Ae5 Ag1Af3");
    assert_eq!(copy.game.tag("White"), Some("Anna"));
    assert_eq!(copy.sides, [Player::Black]);
    assert_eq!(copy.status.revision, 3);
    assert_eq!(copy.status.clocks_ms[0], 295_500);
    assert_eq!(copy.offer_to_answer().unwrap().kind, OfferKind::Draw);
}

#[test]
fn a_store_that_is_in_use_or_too_new_is_refused() {
    let mut server = RunningServer::start();
    let mut options = server.options.clone();
    options.address.set_port(0);
    let refusal = |options: &ServerOptions| Server::start(options.clone()).err().unwrap().to_string();
    assert!(refusal(&options).ends_with("another server is using these games"));

    server.stop();
    run_sql(&options, "PRAGMA user_version = 2");
    assert!(refusal(&options).contains("need a newer program"));
}

#[test]
fn a_finished_game_is_kept_for_ninety_days_and_an_unfinished_one_for_a_year() {
    let mut server = RunningServer::start();
    let cases = [(true, 89, true), (true, 91, false), (false, 364, true), (false, 366, false)];
    let links = cases.map(|_| server.invite(&new_game("chess", None)).unwrap().remove(0));

    server.stop();
    for ((is_over, days, _), link) in cases.iter().zip(&links) {
        let id = link.room.as_str();
        let update = format!(
            "UPDATE rooms SET is_over = {is_over}, stored_at = unixepoch() - {days} * 86400 WHERE id = '{id}'"
        );
        run_sql(&server.options, &update);
    }
    server.resume();
    server.invite(&new_game("chess", None)).unwrap();

    for ((_, days, is_kept), link) in cases.iter().zip(&links) {
        assert_eq!(fetch_game(link).is_ok(), *is_kept, "after {days} days");
    }
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_secrets() {
    use std::os::unix::fs::PermissionsExt;

    let server = RunningServer::start();
    let seats = server.options.folder.join("seats");
    SeatFolder::new(&seats).set_server_link(&server.link.to_string()).unwrap();

    for path in
        [seats, server.options.folder.join("games.sqlite"), server.options.folder.join("games.sqlite-wal")]
    {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn a_games_tag_cannot_lead_out_of_the_folder_of_seats() {
    let inner_folder = Path::new(SAMPLES).join("..").join("games");
    assert!(SeatFolder::new(&inner_folder).read("../online/seatformat").is_none());
}
