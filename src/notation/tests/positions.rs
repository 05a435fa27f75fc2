//! Tests of reading and writing a position as a list of pieces, such as `White: K Aa1. Black: K Ee5.`

use super::{position, variant};
use crate::notation::{read_move, read_position, write_position};

#[test]
fn separators_are_optional() {
    let variant = variant("five-board");
    for text in [
        "White: K γc3, Q βc3, P αa2. Black: K αc3. Black to move.",
        "White K γc3 Q βc3 αa2 Black K αc3 Black to move",
        "white: kcc3; qbc3; aa2 — black: kac3 – black to play",
        "Black to move\r\nBlack:\n♚ alpha c3\nWhite:\n♔ IIIc3\n♕\u{a0}B c3\n♙ Aa2\n",
        "WHITE:KCc3QBc3PAa2.BLACK:KAc3.(Black's move)",
    ] {
        let read = read_position(&variant, text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(write_position(&read), "White: K γc3, Q βc3, P αa2. Black: K αc3. Black to move.");
    }
}

#[test]
fn a_lone_b_before_a_square_is_a_level_where_there_are_levels() {
    let cube = position("raumschach", "White: K Aa1, Bc3, BBd3. Black: K Ee5.");
    assert_eq!(write_position(&cube), "White: K Aa1, B Bd3, P Bc3. Black: K Ee5. White to move.");
    let flat = position("chess", "White: Ka1, Bc3, b3. Black: Kh7.");
    assert_eq!(write_position(&flat), "White: K a1, B c3, P b3. Black: K h7. White to move.");
}

#[test]
fn a_piece_at_home_is_unmoved_unless_the_text_says_otherwise() {
    let fresh = position("chess", "White: K e1, R h1, e2. Black: K e8.");
    let moved = position("chess", "White: K e1, R h1 (moved), e2 moved. Black: K e8.");
    for text in ["O-O", "e4"] {
        assert!(read_move(&fresh, text).is_ok(), "{text}");
        assert!(read_move(&moved, text).is_err(), "{text}");
    }
    assert_eq!(write_position(&fresh), "White: K e1, R h1, P e2. Black: K e8. White to move.");
}

#[test]
fn the_rest_of_the_state_is_written_as_it_is_read() {
    for (name, text) in [
        ("chess", "White: K a1, P e5. Black: K h8, P d5. En passant over d6 to d5. Move 12. White to move."),
        ("tabula-rasa", "White: K αa1. White in reserve: 2 R. Black in reserve: K, 5 P. Black to move."),
        (
            "three-standard ending=last-standing",
            "White: K a1, Q d1. Black: K i1. Red: R q1. Red is out: mated by Black. Quiet turns 7. Black to move.",
        ),
    ] {
        assert_eq!(write_position(&position(name, text)), text);
    }
    let inferred = position("chess", "White: K a1, e5. Black: K h8, d5. e.p. d6");
    assert!(read_move(&inferred, "exd6 e.p.").is_ok());
}

#[test]
fn what_cannot_be_played_is_refused_with_the_reason() {
    let variant = variant("raumschach");
    for (text, reason) in [
        ("White: K Aa1, Q Aa1. Black: K Ee5.", "two pieces stand on Aa1"),
        ("White: K Aa1, R Ee1. Black: K Ee5.", "Black is in check but not to move"),
        ("White: K Aa1. Black: Q Ee4.", "Black has no king"),
        ("", "White has no king"),
        ("White: K Aa1. Black: K Ee5. Red: K Cc3", "Red does not play"),
        ("White: K Aa1.\nBlack: K Ee6.", "2:8: `K Ee6`"),
        ("White: K Aa1, Z Cc3. Black: K Ee5.", "1:15: `Z Cc3`"),
        ("K Aa1", "expected `White:`"),
        ("White: K Aa1. Black: K Ee5. White to move. Black to move.", "already"),
        ("White: K Aa1. Black: K Ee5. White in reserve: 4000000000 Q", "at most"),
        ("White: K Aa1. Black: K Ee5. Move 99999999999", "expected a number"),
        (&"White: ".repeat(50_000), "at most 256 KB"),
    ] {
        let message = read_position(&variant, text).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}
