//! Tests of the server and the client over real connections.

use std::io::{Read, Write};
use std::time::Duration;

use super::fuzzing::{mutate, random_request};
use super::running_server::{RunningServer, wait_for};
use super::test_room::{TestRoom, new_game};
use crate::engine::SkillLevel;
use crate::fixtures::{SeededRng, main_line, read_game};
use crate::notation::{read_move, write_game};
use crate::online::client::{Connection, ConnectionState, fetch_game};
use crate::online::protocol::{GAME_PATH, INVITATION_PATH, Presence, Request, Update, to_json};
use crate::online::token::{RoomId, Token};
use crate::online::{GameLink, ServerLink};
use crate::rules::{Game, Player};
use crate::session::Seat;

const FIRST_MOVE: &str = r#"{"type":"move","revision":0,"text":"Ae2Ae4"}"#;

fn get(server: &RunningServer, path: &str) -> String {
    let mut stream = server.connect_plainly();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

/// Returns a game that carries its own variant, whose text ends in a comment of so many bytes.
fn game_of_own_variant(padding: usize) -> Game {
    let text = format!("(name: \\\"Mine\\\", parent: \\\"chess\\\") // {}", "x".repeat(padding));
    let pgn = format!("[Variant \"mine\"]\n[VariantText1 \"{text}\"]\n\n*");
    read_game(&pgn)
}

fn game_against_computer() -> Game {
    let mut game = new_game("chess", None);
    Seat { name: String::new(), computer: Some(SkillLevel::BEGINNER) }.write_tags(&mut game, Player::Black);
    game
}

#[test]
fn only_the_key_starts_a_game_unless_the_server_is_open() {
    for is_open in [false, true] {
        let mut server = RunningServer::with(|options| options.is_open = is_open);
        for key in [None, Some(Token::random())] {
            server.link = ServerLink { key, ..server.link };
            assert_eq!(server.invite(&new_game("chess", None)).is_ok(), is_open);
        }
    }
}

#[test]
fn a_wrong_token_and_an_unknown_room_get_the_same_answer_and_a_preview_takes_no_seat() {
    let server = RunningServer::start();
    let links = server.invite(&new_game("chess", None)).unwrap();

    let wrong_token = GameLink { token: Token::random(), ..links[0].clone() };
    let wrong_room = GameLink { room: RoomId::random(), ..links[0].clone() };
    for link in [wrong_token, wrong_room] {
        assert_eq!(server.join(&link).farewell(), "this server has no game with that link");
    }

    assert!(get(&server, &format!("/g/{}", links[0].room.as_str())).starts_with("HTTP/1.1 200"));
    assert!(get(&server, "/health").ends_with("\r\n\r\nok\n"));
    assert_eq!(fetch_game(&links[2]).unwrap().status.presence, [Presence::Invited; 2]);
}

#[test]
fn a_message_beyond_a_limit_ends_the_connection_with_the_reason() {
    let server = RunningServer::start();
    let links = server.invite(&new_game("chess", None)).unwrap();

    for (path, greeting, reason) in [
        (GAME_PATH, r#"{"version":2,"seat":[]}"#.into(), "the server needs an update"),
        (GAME_PATH, "hello".into(), "malformed"),
        (GAME_PATH, "[".repeat(2000), "malformed"),
        (GAME_PATH, "x".repeat(2049), "at most 2 kB"),
        (INVITATION_PATH, format!(r#"{{"version":1,"game":{}"#, "[".repeat(100_000)), "malformed"),
    ] {
        let mut client = server.connect(path);
        client.send(&greeting);
        let farewell = client.farewell();
        assert!(farewell.contains(reason), "{farewell}");
    }

    let mut flooding = server.join(&links[0]);
    (0..2000).for_each(|_| flooding.send(r#"{"type":"ping"}"#));
    assert!(flooding.farewell().contains("50 messages a second"));

    let refusal = server.invite(&game_of_own_variant(300_000)).unwrap_err();
    assert!(refusal.contains("at most 256 kB"), "{refusal}");
}

#[test]
fn a_client_gets_its_game_even_while_the_room_is_leaving_memory() {
    let server = RunningServer::start();
    let links = server.invite(&new_game("chess", None)).unwrap();

    // The room leaves memory whenever its only client has gone, which is just when another one comes.
    std::thread::scope(|scope| {
        for _client in 0..2 {
            scope.spawn(|| {
                (0..150).for_each(|_| assert!(server.join(&links[2]).game().contains("[Variant \"chess\"]")))
            });
        }
    });
}

#[test]
fn a_silent_connection_is_ended() {
    let server = RunningServer::with(|options| options.capacity.patience = Duration::from_millis(500));
    let mut without_headers = server.connect_plainly();
    assert_eq!(server.connect(GAME_PATH).farewell(), "the connection was silent for too long");
    assert_eq!(without_headers.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_full_server_says_what_it_is_full_of_and_has_space_again_when_players_leave() {
    let server = RunningServer::with(|options| {
        options.capacity.connections = 3;
        options.capacity.rooms = 3;
        options.capacity.rooms_with_computer = 1;
        options.capacity.rooms_with_own_variant = 1;
    });

    let mut clients = Vec::new();
    let mut last_links = Vec::new();
    for (game, excess) in [
        (game_against_computer(), "against the computer"),
        (game_of_own_variant(0), "own variants"),
        (new_game("chess", None), "too many games going on"),
    ] {
        last_links = server.invite(&game).unwrap();
        let mut client = server.join(&last_links[0]);
        client.game();
        clients.push(client);

        let refusal = server.invite(&game).unwrap_err();
        assert!(refusal.contains(excess), "{refusal}");
    }
    assert_eq!(server.join(&last_links[1]).farewell(), "this server has too many connections");

    clients.clear();
    wait_for("space", || server.invite(&game_against_computer()).ok());
}

#[test]
fn a_watcher_who_reads_nothing_is_dropped_and_holds_up_nobody() {
    let server = RunningServer::start();
    let links = server.invite(&game_of_own_variant(200_000)).unwrap();
    let mut watcher = server.join(&links[2]);
    watcher.game();

    // Each new name sends the whole game, with its long variant, to everybody.
    let [_black, mut white] = [Player::Black, Player::White].map(|side| {
        let mut player = server.join(&links[side.index()]);
        player.game();
        for number in 0..60 {
            player.send(&to_json(&Request::Name { side, name: format!("{} {number}", side.name()) }));
            assert!(player.game().contains(&format!("{} {number}", side.name())));
        }
        player
    });
    white.send(FIRST_MOVE);
    assert_eq!(white.next_move(), "Ae2Ae4");

    let seen_move = watcher.read_until(|update| matches!(update, Update::Moved { .. }).then_some(()));
    assert_eq!(seen_move, None);
}

#[test]
fn the_servers_computer_answers() {
    let server = RunningServer::start();
    let links = server.invite(&game_against_computer()).unwrap();
    assert_eq!(links.len(), 2, "one seat, and watching");

    let mut white = server.join(&links[0]);
    white.send(FIRST_MOVE);
    assert_eq!(white.next_move(), "Ae2Ae4");
    let reply = white.next_move();
    assert_eq!(main_line(&fetch_game(&links[1]).unwrap().game), format!("Ae2Ae4 {reply}"));
}

#[test]
fn a_move_that_is_made_while_the_server_is_down_arrives_when_it_is_back() {
    let mut server = RunningServer::start();
    let links = server.invite(&new_game("chess", None)).unwrap();
    let white = Connection::open(links[0].clone(), || {});
    let copy = wait_for("the game", || white.take_news().game);

    server.stop();
    wait_for("the loss", || {
        white.take_news().state.filter(|state| matches!(state, ConnectionState::Retrying(_)))
    });
    white.send(Request::Move(copy.request_move(read_move(copy.game.position(), "Ae2Ae4").unwrap())));
    white.send(Request::Resign { side: Player::White });
    let refusal = wait_for("the refusal", || white.take_news().refusals.pop());
    assert!(refusal.contains("no connection"), "{refusal}");

    server.resume();
    let copy =
        wait_for("the move", || white.take_news().game.filter(|copy| main_line(&copy.game) == "Ae2Ae4"));
    assert!(!copy.is_over());
}

#[test]
fn fuzzed_messages_get_an_answer_and_leave_another_game_alone() {
    let server = RunningServer::start();
    let links = server.invite(&new_game("chess", None)).unwrap();
    let other_links = server.invite(&new_game("chess", None)).unwrap();
    let invitation = to_json(&serde_json::json!({
        "version": 1,
        "key": server.link.key,
        "game": write_game(&game_of_own_variant(0)),
        "shared_sides": ["White"],
    }));

    let model = TestRoom::chess(None);
    let mut random = SeededRng::new(11);
    for _ in 0..150 {
        let mut player = server.join(&links[random.below(links.len())]);
        player.game();
        player.send(&mutate(&to_json(&random_request(&model, &mut random)), &mut random));
        player.send(r#"{"type":"ping"}"#);
        let answer =
            player.read_until(|update| matches!(update, Update::Pong | Update::Closed { .. }).then_some(()));
        assert_eq!(answer, Some(()));

        let mut host = server.connect(INVITATION_PATH);
        host.send(&mutate(&invitation, &mut random));
        let answer = host.read_until(Some).unwrap();
        assert!(!format!("{answer:?}").contains("the server cannot read"), "a panic: {answer:?}");
    }

    let mut white = server.join(&other_links[0]);
    white.send(FIRST_MOVE);
    assert_eq!(white.next_move(), "Ae2Ae4");
}
