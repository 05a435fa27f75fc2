//! Tests that ordinary chess is read and written as standard PGN, as other programs expect it.

use std::time::Duration;

use super::{assert_no_warnings, assert_same_game, game_error, moves_played, read_game};
use crate::fixtures::{cell, game};
use crate::notation::{GameFile, describe_state, write_game};
use crate::rules::{Brush, Drawing, Game};

/// Writes the game, and returns what follows its tags as one line.
fn movetext(game: &Game) -> String {
    let written = write_game(game);
    let (_tags, moves) = written.split_once("\n\n").unwrap();
    moves.trim().replace('\n', " ")
}

#[test]
fn a_game_is_chess_by_its_tag_or_by_its_first_moves() {
    for (text, id) in [
        ("[Variant \"Standard\"]\n1. e4 *", "chess"),
        ("[Variant \"From Position\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n*", "chess"),
        ("[Event \"?\"]\n\n1. e4 e5*", "chess"),
        ("A title\n1. Nf3 d5", "chess"),
        ("1. Na3 (1. d4) Nc6", "chess"),
        ("1. b3 e5 2. Bb2", "chess"),
        ("e2-e4", "chess"),
        ("1. Na3 Dc4-c3", "raumschach"),
        ("1. Ac3", "raumschach"),
        ("1. ac2ac3", "raumschach"),
        ("1. alpha c3", "raumschach"),
        ("*", "raumschach"),
    ] {
        let summary = GameFile::from_text("t.pgn", text).unwrap().summary(0);
        assert_eq!(read_game(text).variant().id(), id, "{text}");
        assert_eq!(summary.variant, id, "{text}");
    }
    assert!(game_error("[Variant \"Atomic\"]\n1. e4").contains("unknown variant"));
}

#[test]
fn arrows_clocks_and_evaluations_are_data() {
    let lichess = "1. e4 { [%eval 0.17] [%clk 0:03:00] } { Best by test [%csl Rd5][%cal Ge2e4] } *";
    let scid =
        "1. e4 {[%draw circle,d5,red][%draw arrow,e2,e4,green] Best by test [%eval 0.17] [%clk 0:03:00]} *";
    for text in [lichess, scid] {
        let game = read_game(text);
        let drawing = |from, to, brush| Drawing {
            from: cell(game.variant(), from),
            to: cell(game.variant(), to),
            brush,
        };
        let notes = game.notes(game.current());
        assert_eq!(notes.drawings, [drawing("d5", "d5", Brush::Red), drawing("e2", "e4", Brush::Green)]);
        assert_eq!(notes.comment, "Best by test");
        assert_eq!(notes.clock, Some(Duration::from_secs(180)));
        assert_eq!(describe_state(&game), "Black to move");
        assert_no_warnings(text);
        assert_eq!(
            movetext(&game),
            "1. e4 {[%csl Rd5] [%cal Ge2e4] [%eval 0.17] [%clk 0:03:00] Best by test} *"
        );
    }

    // Raumschach has no cells e2 and e4, but the command must not be taken for a drawn game either.
    assert_eq!(read_game("Ac2Ac3 {[%draw arrow,e2,e4,green]}").outcome(), None);
}

#[test]
fn flat_chess_is_written_in_san() {
    for (position, text) in [
        (
            None,
            "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Bf5 5. gxh8=Q Qd7 6. Nf3 O-O-O 7. Bb5 (7. d3 -- 8. Nbd2) 7... Qe6+ *",
        ),
        (None, "1. f3 e5 2. g4 Qh4# 0-1"),
        // Told apart by file, by rank and by both.
        (Some("8/2k5/8/8/4Q2Q/8/8/K6Q w"), "1. Qee1 (1. Q1e1) (1. Qh4e1) *"),
        // A pinned knight is no rival.
        (Some("4r2k/8/8/8/8/8/4N3/1N2K3 w"), "1. Nc3 *"),
    ] {
        let game = game("chess", position, text);
        assert_eq!(movetext(&game), text);
        assert_same_game(&game, &read_game(&write_game(&game)));
    }
}

#[test]
fn chess_in_machine_form_still_opens() {
    let game = read_game(
        "[Variant \"chess\"]\n[RaumschachFormat \"1\"]\n\n1. Ae2Ae4 {[%cal GAg1Af3]} 1... Ae7Ae5 *",
    );
    assert_eq!(moves_played(&game), "Ae2Ae4 Ae7Ae5");
    assert_eq!(movetext(&game), "1. e4 {[%cal Gg1f3]} 1... e5 *");
}
