//! Tests of reading the notation of other programs (Zillions, Jocly, Popeye), of problem books, and of
//! Ferdinand Maack, who invented Raumschach.

use super::{
    assert_no_warnings, assert_same_game, game_error, moves_played, only_warning, position, read_game,
    variant, warnings,
};
use crate::fixtures::{game, main_line};
use crate::notation::{GameFile, describe_state, read_position, write_game, write_position};
use crate::rules::{Action, Game, Player};

#[test]
fn pieces_are_read_by_name_in_german_and_as_any_unicorn() {
    for (text, expected) in [
        ("SAb1-Ac3", "Ab1Ac3"),
        ("S Aa3", "Ab1Aa3"),
        ("D βc1–εc1", "Bc1Ec1"),
        ("D Ec1", "Bc1Ec1"),
        ("L βd1–δd3 Dc4-c3 E βb1–γc2", "Bd1Dd3 Dc4Dc3 Bb1Cc2"),
        ("♘Bb1–Cc2", "Bb1Cc2"),
        ("♘Ab1–Ac3", "Ab1Ac3"),
        ("\u{1fa22}Bb1–Cc2", "Bb1Cc2"),
        ("🦄 Bb1–Cc2", "Bb1Cc2"),
        ("1. Knight Ab1 - Ac3\n1. Pawn Dc4 - Cc4\n2. Unicorn Bb1 - Cc2", "Ab1Ac3 Dc4Cc4 Bb1Cc2"),
        ("Knight Aa3\nPawn Cc4", "Ab1Aa3 Dc4Cc4"),
        ("Ac2 → Ac3 Ec4→ Ec3 Ac3→Ac4", "Ac2Ac3 Ec4Ec3 Ac3Ac4"),
    ] {
        assert_eq!(moves_played(&read_game(text)), expected, "{text}");
    }
    // Only a unicorn reaches Dd3.
    assert!(game_error("♘Dd3").contains("no knight"));
    let promoting = Some("White: K Aa1, P Ec4, R Ca1. Black: K Ae5.");
    for text in ["Pawn Ec4 - Ec5 = Queen", "Ec5=D", "Ec5= Q", "Ec5 = Q ="] {
        assert_eq!(moves_played(&game("raumschach", promoting, text)), "Ec4Ec5Q", "{text}");
    }
    assert_eq!(moves_played(&game("raumschach", promoting, "T γa1–a5")), "Ca1Ca5");
}

#[test]
fn the_usual_signs_are_glyphs() {
    // The numbers are PGN's numeric annotation glyphs: `$1` is a good move, and `$146` a novelty.
    for (sign, glyphs) in [
        (" =", &[10][..]),
        ("=", &[10]),
        (" N", &[146]),
        (" TN", &[146]),
        ("!N", &[1, 146]),
        (" ↑", &[36]),
        (" →", &[40]),
        (" =/∞", &[44]),
        (" ⇆ ⨀", &[132, 22]),
        (" (!?)", &[5]),
        (" [] +--", &[7, 20]),
        (" D", &[201]),
        ("††", &[]),
    ] {
        let text = format!("1. Bc2-Cc2 Dc4-Cc4{sign} 2. NAb1-Ac3{sign} NEb5-Ec3*");
        let game = read_game(&text);
        assert_eq!(moves_played(&game), "Bc2Cc2 Dc4Cc4 Ab1Ac3 Eb5Ec3", "{text}");
        assert!(game.current_line()[1..3].iter().all(|&node| game.notes(node).glyphs == glyphs), "{text}");
        assert_no_warnings(&text);
    }
}

#[test]
fn a_novelty_that_could_be_a_knight_gets_a_warning() {
    for text in ["1. Bc2-Cc2 N Dc4-Cc4", "1. Bc2-Cc2N Dc4-Cc4"] {
        let game = read_game(text);
        assert_eq!(moves_played(&game), "Bc2Cc2 Dc4Cc4");
        assert_eq!(game.notes(game.current_line()[0]).glyphs, [146]);
        assert_eq!(warnings(text).len(), 1);
    }
}

#[test]
fn an_ending_in_words_never_changes_the_result() {
    for (text, state) in [
        ("1. Bc2-Cc2 Dc4-Cc4 2. Resigns 0-1", "Black wins: White resigns"),
        ("1. Bc2-Cc2 resigns", "White wins: Black resigns"),
        ("1. Bc2-Cc2 Resigns 0-1", "Black wins: White resigns"),
        ("[Result \"0-1\"] 1. Bc2-Cc2 Resigns", "Black wins: White resigns"),
        ("1. Bc2-Cc2 White resigns.", "Black wins: White resigns"),
        ("1. Bc2-Cc2 Draw", "Draw: agreed by the players"),
    ] {
        assert_eq!(describe_state(&read_game(text)), state, "{text}");
    }
    assert!(game_error("1. Bc2-Cc2 Black resigns 0-1").contains("ended otherwise"));
}

#[test]
fn a_null_move_passes_the_turn_in_a_variation() {
    for null in ["--", "Z0"] {
        let text = format!("1. Bc2-Cc2 Dc4-Cc4 (1... {null} {{the threat}} 2. Cc2-Dc2) 2. Ab1-Ac3 *");
        let game = read_game(&text);
        let pass = game.variations(game.current_line()[0])[0];
        // The 1 is the move number.
        assert_eq!(game.action(pass), Some(Action::NullMove(Player::Black, 1)));
        assert_eq!(game.children(pass).len(), 1);
        assert_eq!(main_line(&game), "Bc2Cc2 Dc4Cc4 Ab1Ac3");
        assert_no_warnings(&text);
        assert!(write_game(&game).contains("(1... -- {the threat} 2. Cc2Dc2)"));
        assert_same_game(&game, &read_game(&write_game(&game)));
    }
    assert!(game_error("1. e4 f5 2. Qh5+ g6 (2... --)").contains("null move cannot be made in check"));
}

#[test]
fn a_file_in_the_manner_of_raumschach_org_opens() {
    let text = "[Variant \"Raumschach-Normal-Form\"]\n[Result \"*\"]\n\n1. ♙Bc2–Cc2 ♟Dc4–Cc4 2. ♘Bb1–Ca2 ♞Eb5–Ec3†† *";
    assert_eq!(moves_played(&read_game(text)), "Bc2Cc2 Dc4Cc4 Bb1Ca2 Eb5Ec3");
    let stalemate = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w\"]\n1. ♕f1–f7≡ ½–½";
    assert_eq!(describe_state(&read_game(stalemate)), "Draw: stalemate");
    assert_no_warnings(stalemate);
}

#[test]
fn zillions_names_its_game_and_may_set_up_pieces() {
    let save = |name| {
        format!(
            "Zillions Save Game File Version 0.02 HC\nRulesFile=Raumschach.zrf\nVariantName={name}\n\
             ( White King Cc3 )\n( White Rook Ca1 Ce1 )\n( Black King Ab2 )\n1. Rook Ca1 - Ca5\n1. King Ab2 - Aa2\n"
        )
    };
    let game = read_game(&save("Raumschach"));
    assert_eq!(moves_played(&game), "Ca1Ca5 Ab2Aa2");
    assert_eq!(game.start().pieces().count(), 4);
    assert!(game_error(&save("Shogi")).contains("3:13: `Shogi`: this is another game"));
    assert!(GameFile::from_text("t.zsg", &save("Raumschach")).unwrap().is_foreign());
}

#[test]
fn joclys_saves_open_if_they_are_of_raumschach() {
    // Jocly numbers the cells from 0 to 124. `f` is a move's origin, `t` its target and `pr` its promotion.
    let save = |game, moves| format!(r#"{{"game": "{game}", "playedMoves": [{moves}]}}"#);
    assert_eq!(moves_played(&read_game(&save("raumschach", r#"{"f": 32, "t": 57}"#))), "Bc2Cc2");
    assert_eq!(read_game(&format!("```json\n{}\n```\n", save("raumschach", ""))).main_line().count(), 0);
    // The pawn from Ba2 takes on Db4 and Ea4, and then the knight on Eb5.
    let pawn_advance = [(30, 55), (94, 69), (55, 60), (69, 44), (60, 85), (93, 68), (85, 115), (68, 63)]
        .map(|(from, to)| format!(r#"{{"f": {from}, "t": {to}, "c": null}}"#))
        .join(",");
    for (number, letter) in (1..).zip("QRBUN".chars()) {
        let moves = format!(r#"{pawn_advance}, {{"f": 115, "t": 121, "pr": {number}}}"#);
        let game = read_game(&format!(r#"{{"playedMoves": [{moves}]}}"#));
        assert!(moves_played(&game).ends_with(&format!("Ea4Eb5{letter}")));
    }
    for (text, expected) in [
        (save("3dchess", ""), "1:10: `\"3dchess\"`: this is Jocly's save of another game"),
        (
            save("raumschach", r#"{"f": 32, "t": 82}"#),
            "1:40: `{\"f\": 32, \"t\": 82}`: White's move 1, Bc2Dc2, is illegal",
        ),
        (save("raumschach", r#"{"f": 32, "t": 125}"#), "from 0 to 124"),
        (save("raumschach", "{"), "this save of Jocly's is damaged"),
        (r#"{"initialBoard": "5/5", "playedMoves": []}"#.into(), "positions are not read"),
        ("[JoclyGame \"3dchess\"]\n1. Ac2-Ac3".into(), "1:13: `3dchess`: this is another game"),
    ] {
        let message = game_error(&text);
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(read_game("[JoclyGame \"raumschach\"]\n1. Ac2-Ac3").main_line().count(), 1);
    assert_eq!(read_game("{\"Quoted\" words} *").notes(Game::ROOT).comment, "\"Quoted\" words");
}

#[test]
fn lists_of_pieces_are_read_as_popeye_zillions_and_books_give_them() {
    let rooks = "White: K Cc3, R Ba5, R Be5, P Bc2. Black: K Ab2. White to move.";
    for text in [
        "White KCc3 RBa5Be5 PBc2 Black KAb2",
        "Pieces white KCc3 RBa5Be5 Bc2 black KAb2",
        "Steine Weiss KCc3 TBa5Be5 BBc2 Schwarz KAb2",
        "Weiß: K γc3, T βa5, T βe5, βc2 (4). Schwarz: K αb2 (1). Weiß am Zuge.",
        "(White King Cc3) (White Rook Ba5) (White Rook Be5) (White Pawn Bc2) (Black King Ab2)",
        "(board-setup (White (King Cc3) (Rook Ba5 Be5) (Pawn Bc2)) (Black (King Ab2)))",
        "White: king Cc3, rooks Ba5, Be5, pawn Bc2. Black: king on Ab2. (4+1)",
    ] {
        let read =
            read_position(&variant("raumschach"), text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(write_position(&read), rooks, "{text}");
    }
    let three = position("raumschach", "White KCc3 RBa5Be5Be1 SAe1 Black KAb2");
    assert_eq!(
        write_position(&three),
        "White: K Cc3, R Be1, R Ba5, R Be5, N Ae1. Black: K Ab2. White to move."
    );
    let flat = position("chess", "White Ke1 Ra1h1Bc1 Pa2b2 Black Ke8");
    assert_eq!(
        write_position(&flat),
        "White: K e1, R a1, R h1, B c1, P a2, P b2. Black: K e8. White to move."
    );
    for (text, reason) in [
        ("White: KCc3, QBb4 (3). Black: KAb1", "gives White 2 pieces, not 3"),
        ("White: KCc3. Black: KAb1 (1+2)", "gives Black 1 piece, not 2"),
        ("White: King Cc3, Rook Ba5, Be5. Black: King Ab2", "a pawn or another rook"),
        ("White: KCc3 TBa5 QBe5 BBc2. Black: KAb1", "a pawn or a bishop"),
    ] {
        let message = read_position(&variant("raumschach"), text).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_missing_move_and_a_capture_of_nothing_are_warned_of() {
    for (text, expected) in [
        ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 d6 5. Nc3 Nf6 6. h3 7. O-O", "but Black is to move"),
        ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 Nf6 5. Nc3 (5... O-O) d6", "but White is to move"),
        ("1. Nf3 e5 2. Nxd4", "takes nothing"),
        ("1. QBc1xDc3", "takes nothing"),
    ] {
        let warning = only_warning(text);
        assert!(warning.contains(expected), "{text}: {warning}");
    }
    for text in ["1. e4 1. e5 2. Nf3 2. Nc6", "31. e4 31... d5 32. exd5 (32. e5 c5 33. c3) 32... Qxd5"] {
        assert_no_warnings(text);
    }
}

#[test]
fn a_list_whose_letters_could_mean_two_things_is_refused() {
    for (text, reason) in [
        ("Weiß: Kc1, Ta4, h4, Sb3, Ba2, b2 (6). Schwarz: Ke8 (1)", "h4 is a pawn or another rook"),
        ("White: Ke1, Ra4,h4, Pa2,b2. Black: Ke8", "h4 is a pawn or another rook"),
        ("White Ke1 Dd1 Bc4 Black Ke8", "mixes German and English"),
        ("White Ke1 Na4 Sb1 Black Ke8", "nightrider"),
    ] {
        let error = read_position(&variant("chess"), text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}
