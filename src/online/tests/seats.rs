//! Tests of who may do what in a room, and of what an invitation may hold.

use std::time::Instant;

use super::test_room::{BLACK, TestRoom, WATCHER, WHITE, invitation, new_game};
use crate::fixtures::read_game;
use crate::notation::write_game;
use crate::online::protocol::{OfferKind, Presence, Request, Update};
use crate::online::room::{ClientId, Input, Room};
use crate::online::token::Token;
use crate::rules::Player::{Black, White};

fn open(pgn: &str) -> Result<Room, String> {
    let game = read_game(pgn);
    Room::new(&invitation(&[]), game, Instant::now())
}

#[test]
fn a_watcher_and_a_stranger_can_change_nothing() {
    let mut room = TestRoom::chess(None);
    room.ask(WHITE, Request::Offer { kind: OfferKind::Draw }).unwrap();
    let stranger = ClientId(9);
    let answers = room.handle(Input::Join(stranger, Token::random())).messages;
    assert!(matches!(answers[..], [(_, Update::Closed { may_retry: false, .. })]), "{answers:?}");

    let before = room.room.to_stored(room.now);
    for client in [WATCHER, stranger] {
        assert!(room.send_move(client, "Ae2Ae4", None).is_err());
        for request in [
            Request::Resign { side: White },
            Request::Accept { kind: OfferKind::Draw },
            Request::Offer { kind: OfferKind::Draw },
            Request::Decline,
            Request::Abort,
            Request::Claim { side: Black },
            Request::Name { side: White, name: "Mallory".into() },
        ] {
            assert!(room.ask(client, request).is_err());
        }
    }
    let after = room.room.to_stored(room.now);
    assert_eq!((after.state, after.pgn), (before.state, before.pgn));
}

#[test]
fn a_seat_plays_only_legal_moves_of_its_own_side() {
    let mut room = TestRoom::chess(None);
    assert_eq!(room.send_move(BLACK, "Ae2Ae4", None), Err("it is not your turn".into()));
    assert_eq!(room.send_move(WHITE, "Ae2Ae5", None), Err("`Ae2Ae5` is not a legal move".into()));
    assert!(room.ask(BLACK, Request::Resign { side: White }).is_err());
    assert_eq!(room.moves(), "");
}

#[test]
fn a_name_stays_one_short_line_of_text_through_the_store() {
    let mut room = TestRoom::chess(None);
    let name = "\u{1b}[2J\u{202e}A\"]\n[Result \"0-1\"] {x} ".to_owned() + &"z".repeat(100);
    room.ask(WHITE, Request::Name { side: White, name }).unwrap();
    room.restart();

    assert_eq!(room.name_of(White), "[2JA\"] [Result \"0-1\"] {x} ".to_owned() + &"z".repeat(14));
    assert_eq!(room.ending(), "");
}

#[test]
fn a_seat_that_sends_too_many_names_must_wait_and_hinders_nobody_else() {
    let mut room = TestRoom::chess(None);
    let rename = |room: &mut TestRoom| room.ask(WHITE, Request::Name { side: White, name: "Anna".into() });
    assert_eq!((0..100).filter(|_| rename(&mut room).is_ok()).count(), 60);
    assert_eq!(room.ask(BLACK, Request::Offer { kind: OfferKind::Draw }), Ok(()));

    room.wait_millis(1000);
    assert_eq!(rename(&mut room), Ok(()));
}

#[test]
fn a_fifth_connection_to_a_seat_ends_the_oldest_and_a_watcher_beyond_the_limit_is_turned_away() {
    let mut room = TestRoom::chess(None);
    let mut closed_clients = Vec::new();
    let white_token = room.tokens[0].1.clone();
    let watch_token = room.tokens[2].1.clone();
    let joins = (10..14).map(|id| (id, &white_token)).chain((100..300).map(|id| (id, &watch_token)));
    for (id, token) in joins {
        for (clients, update) in room.handle(Input::Join(ClientId(id), token.clone())).messages {
            if matches!(update, Update::Closed { .. }) {
                closed_clients.extend(clients);
            }
        }
    }

    assert_eq!(closed_clients, [WHITE, ClientId(299)]);
    assert_eq!(room.status().watchers, 200);
    assert_eq!(room.status().presence, [Presence::Connected; 2]);
}

#[test]
fn an_invitation_keeps_its_moves_and_names_and_loses_its_notes() {
    let pgn =
        "[Event \"Secret\"]\n[White \"Anna\"]\n[Variant \"chess\"]\n\n1. e4 {My plan} (1. d4) 1... e5 *";
    let room = open(pgn).unwrap();

    let written = write_game(room.session().game());
    assert!(written.contains("[White \"Anna\"]") && written.ends_with("1. e4 e5 *\n"), "{written}");
    assert!(!written.contains("Secret"));
    assert!(room.status(Instant::now()).may_abort, "nobody has moved since the invitation");
}

#[test]
fn an_invitation_to_a_game_that_cannot_be_played_is_refused() {
    let endless_clock = write_game(&new_game("chess", Some((601, 0))));
    for (pgn, reason) in [
        ("[Variant \"chess\"]\n\n1. f3 e5 2. g4 Qh4# 0-1", "over already"),
        ("[Variant \"chess\"]\n\n1. e4 1-0", "a result"),
        ("[Variant \"chess\"]\n[WhiteLevel \"6\"]\n[BlackLevel \"6\"]\n\n*", "a person must play"),
        (&endless_clock, "600 minutes"),
    ] {
        let refusal = open(pgn).err().unwrap();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
