//! Seeded fuzzing of the messages in both directions.

use super::test_room::{BLACK, TestRoom, WHITE, new_game};
use crate::fixtures::SeededRng;
use crate::notation::{VariantCache, machine_text};
use crate::online::client::RemoteGame;
use crate::online::link::{GameLink, ServerLink};
use crate::online::protocol::{MoveRequest, OfferKind, Request, Update, to_json};
use crate::online::room::{ClientId, Input};
use crate::rules::Player;
use crate::session::Session;

/// What a mutation may put into a message.
const INSERTS: [&str; 14] = [
    "Red",
    "Black",
    "18446744073709551615",
    "-1",
    "1e999",
    "null",
    "[]",
    "{",
    "\"",
    "\\u0000",
    "\\n",
    "\\ud800",
    "💥",
    "0",
];

/// Replaces one word of a text with something odd, or deletes or repeats a stretch of it.
pub(super) fn mutate(text: &str, random: &mut SeededRng) -> String {
    let characters: Vec<char> = text.chars().collect();
    let start = random.below(characters.len());
    let word_length = characters[start..].iter().take_while(|character| character.is_alphanumeric()).count();
    let end = (start + word_length.max(random.below(3))).min(characters.len());

    let stretch: String = characters[start..end].iter().collect();
    let middle = match random.below(4) {
        0 => String::new(),
        1 => stretch.repeat(2),
        _ => random.pick(&INSERTS).into(),
    };
    characters[..start]
        .iter()
        .copied()
        .chain(middle.chars())
        .chain(characters[end..].iter().copied())
        .collect()
}

/// Returns a well-formed request of any kind. Half of them are legal moves.
pub(super) fn random_request(room: &TestRoom, random: &mut SeededRng) -> Request {
    let position = room.room.session().live_position();
    let moves = position.legal_moves();
    if random.below(2) == 0 && !moves.is_empty() {
        let text = machine_text(position.variant(), random.pick(&moves));
        let thought_ms = random.pick(&[None, Some(0), Some(u64::MAX)]);
        return Request::Move(MoveRequest { revision: room.room.revision(), text, thought_ms });
    }

    let side = random.pick(&Player::ALL);
    let kind = random.pick(&[OfferKind::Draw, OfferKind::TakeBack, OfferKind::Rematch]);
    let name = random.pick(&INSERTS).into();
    let requests = [
        Request::Offer { kind },
        Request::Offer { kind },
        Request::Accept { kind },
        Request::Decline,
        Request::Abort,
        Request::Resign { side },
        Request::Claim { side },
        Request::Name { side, name },
    ];
    random.pick(&requests)
}

#[test]
fn after_any_requests_the_store_holds_the_room() {
    for (seed, variant) in (1..).zip(["chess", "three-standard", "four-board"]) {
        let mut random = SeededRng::new(seed);
        let mut room = TestRoom::with(new_game(variant, Some((1, 1))), &[]);

        for step in 0..3000 {
            let client = ClientId(random.below(5) as u64);
            let mut text = to_json(&random_request(&room, &mut random));
            if random.below(3) == 0 {
                text = mutate(&text, &mut random);
            }
            if let Ok(request) = serde_json::from_str(&text) {
                room.handle(Input::Request(client, request));
            }
            if random.below(100) == 0 {
                room.handle(Input::Leave(client));
            }
            room.wait_millis(random.pick(&[0, 0, 0, 100, 4000]));

            if step % 150 == 149 {
                let describe = |room: &TestRoom| {
                    (room.moves(), room.ending(), room.room.revision(), room.status().offer)
                };
                let before = describe(&room);
                room.restart();
                assert_eq!(describe(&room), before, "{variant}, step {step}");
                room.connect_everybody();
            }
        }
        assert!(room.room.session().game_number() > 2, "{variant}: the requests should reach rematches");
    }
}

#[test]
fn a_client_refuses_a_damaged_update_or_is_left_with_a_playable_game() {
    let mut room = TestRoom::chess(Some((1, 0)));
    room.play("Ae2Ae4 Ae7Ae5");
    room.ask(WHITE, Request::Offer { kind: OfferKind::Draw }).unwrap();
    let (_, game_update) = room.connect(BLACK).messages.remove(0);
    let knight_move = MoveRequest { revision: room.room.revision(), text: "Ag1Af3".into(), thought_ms: None };
    let (_, move_update) = room.handle(Input::Request(WHITE, Request::Move(knight_move))).messages.remove(0);

    let variants = VariantCache::default();
    let mut random = SeededRng::new(7);
    let mut accepted_count = 0;
    for round in 0..3000 {
        let mut texts = [to_json(&game_update), to_json(&move_update)];
        texts[round % 2] = mutate(&texts[round % 2], &mut random);

        let [Ok(Update::Game { pgn, sides, status }), Ok(Update::Moved { text, status: next_status })] =
            texts.map(|text| serde_json::from_str(&text))
        else {
            continue;
        };
        let Ok(mut copy) = RemoteGame::read(&pgn, sides, status, None, &variants) else { continue };
        if copy.add_move(&text, next_status).is_ok() {
            let mut session = Session::new(copy.game.clone());
            session.set_clock_readings(&copy.clock_readings(), copy.status.running, copy.received_at);
            assert!(session.has_main_line_of(&copy.game));
            assert!(copy.sides.iter().all(|side| copy.game.variant().players().contains(side)));
            accepted_count += 1;
        }
    }
    assert!((100..2000).contains(&accepted_count), "{accepted_count}");
}

#[test]
fn a_server_cannot_tie_its_game_to_the_users_own_files_or_letters() {
    let room = TestRoom::chess(None);
    let pgn = "[AutosaveSource \"/etc/passwd\"]\n[LetterId \"0123456789\"]\n[MatchId \"0123456789\"]\n\
        [White \"\u{1b}[2JEve\"]\n[Variant \"chess\"]\n\n1. e4 {A comment} *";
    let copy = RemoteGame::read(pgn, Vec::new(), room.status(), None, &VariantCache::default()).unwrap();

    let names: Vec<&str> = copy.game.tags.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["White", "Mode"]);
    assert!(!copy.game.tag("White").unwrap().contains('\u{1b}'));
    assert!(copy.game.notes(copy.game.current()).is_unannotated());
}

#[test]
fn a_damaged_link_is_refused_or_reads_back_as_it_is_written() {
    let link = "https://club.example:8443/chess/g/0123456789abcdef#00112233445566778899aabbccddeeff";
    let mut random = SeededRng::new(3);
    for _ in 0..5000 {
        let text = mutate(&mutate(link, &mut random), &mut random);
        if let Ok(game_link) = text.parse::<GameLink>() {
            assert_eq!(game_link.to_string().parse(), Ok(game_link), "{text}");
        }
        if let Ok(server_link) = text.parse::<ServerLink>() {
            assert_eq!(server_link.to_string().parse(), Ok(server_link), "{text}");
        }
    }
}
