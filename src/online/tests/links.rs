//! Tests of reading links as people paste them.

use crate::online::link::{GameLink, LinkError, ServerLink, links_in};

const LINK: &str = "https://club.example/chess/g/0123456789abcdef#00112233445566778899aabbccddeeff";

#[test]
fn a_link_is_read_whatever_a_chat_has_put_round_it() {
    let capitals = "HTTPS://club.example/chess/g/0123456789ABCDEF/#00112233445566778899AABBCCDDEEFF";
    let with_query = LINK.replace('#', "?from=chat#");
    for text in [
        format!(" {LINK}\r\n"),
        format!("<{LINK}>"),
        format!("({LINK})."),
        format!("“{LINK}”"),
        capitals.into(),
        with_query,
    ] {
        assert_eq!(text.parse::<GameLink>().unwrap().to_string(), LINK, "{text}");
    }
    assert_eq!(links_in(&format!("Black {LINK}\nSee you!")), [LINK]);
}

#[test]
fn the_socket_lies_under_the_links_own_address() {
    let link: GameLink = LINK.parse().unwrap();
    assert_eq!(link.origin.socket_url("/socket/game"), "wss://club.example/chess/socket/game");

    let server: ServerLink = "http://[::1]:1908".parse().unwrap();
    assert_eq!(server.origin.socket_url("/socket/game"), "ws://[::1]:1908/socket/game");
    assert_eq!(server.key, None);
}

#[test]
fn a_faulty_link_is_refused_with_its_fault() {
    let (without_secret, _) = LINK.split_once('#').unwrap();
    for (text, fault) in [
        (&LINK[..LINK.len() - 1], LinkError::BadSecret),
        (without_secret, LinkError::BadSecret),
        (&LINK.replace("/g/", "/"), LinkError::NoRoom),
        (&LINK.replace("https", "ftp"), LinkError::Malformed),
        (&LINK.replace("club.example", "club.example@other.example"), LinkError::Malformed),
        ("", LinkError::Malformed),
    ] {
        assert_eq!(text.parse::<GameLink>(), Err(fault), "{text}");
    }
    assert_eq!(LINK.parse::<ServerLink>(), Err(LinkError::NotAServer));
}

#[test]
fn debugging_output_hides_the_secret() {
    let link: GameLink = LINK.parse().unwrap();
    assert!(!format!("{link:?}").contains("00112233"));
}
