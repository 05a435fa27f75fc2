//! Tests of the limits on the size of a game file, of a game and of its annotations.

use super::{assert_same_game, game_error, read_game};
use crate::notation::{GameFile, TooLarge, check_limits, write_game};
use crate::rules::{Cell, Game};

/// Four moves that take the two kings of [`KINGS`] a step away and back.
const SHUFFLE: &str = "Aa1Aa2 Ee5Ee4 Aa2Aa1 Ee4Ee5 ";

/// A tag that starts a game of Raumschach with bare kings in opposite corners.
const KINGS: &str = "[Position \"White: K Aa1. Black: K Ee5.\"]\n";

/// Returns the text of a game whose variations are nested `depth` deep.
fn nested_variations(depth: usize) -> String {
    // Each step plays a move, and opens a variation in which the next step is played.
    let steps = ["Aa1Ab1 (Aa1Aa2 ", "Ee5Ed5 (Ee5Ee4 ", "Aa2Ab2 (Aa2Aa1 ", "Ee4Ed4 (Ee4Ee5 "];
    let openings: String = steps.into_iter().cycle().take(depth).collect();
    let closings = ")".repeat(depth);
    format!("{KINGS}{openings}{closings}")
}

#[test]
fn a_game_has_up_to_100_000_moves() {
    let longest = format!("{KINGS}{}", SHUFFLE.repeat(25_000));
    let game = read_game(&longest);
    assert_eq!(game.current_line().len(), 100_000);
    assert!(write_game(&game).contains("50000. Aa2Aa1"));
    assert!(read_game(&format!("{longest} {{[%out White resigns]}}")).is_closed());
    assert!(game_error(&format!("{longest} Aa1Aa2")).contains("at most 100000 moves"));
}

#[test]
fn variations_nest_up_to_200_deep() {
    let game = read_game(&nested_variations(200));
    assert_same_game(&game, &read_game(&write_game(&game)));
    assert_eq!(check_limits(&game), Ok(()));

    // Two moves from the end of the innermost variation make one more variation.
    let mut deeper = game.clone();
    let mut deepest = Game::ROOT;
    while let Some(&last_child) = game.children(deepest).last() {
        deepest = last_child;
    }
    deeper.go_to(deepest);
    for mv in deeper.position().legal_moves().into_iter().take(2) {
        deeper.go_to(deepest);
        deeper.try_play(mv);
    }
    assert_eq!(check_limits(&deeper), Err(TooLarge::Depth));
    assert!(game_error(&write_game(&deeper)).contains("at most 200 deep"));
    for depth in [201, 100_000] {
        assert!(game_error(&nested_variations(depth)).contains("at most 200 deep"));
    }
}

#[test]
fn a_file_has_up_to_64_mb() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let limit_in_bytes = 64 * 1024 * 1024;
    file.as_file().set_len(limit_in_bytes + 1).unwrap();
    assert!(GameFile::open(file.path()).unwrap_err().to_string().contains("64 MB"));
}

#[test]
fn a_game_has_up_to_1000_tags() {
    assert!(game_error(&"[Note \"x\"]\n".repeat(1001)).contains("at most 1000 tags"));
    assert!(game_error(&"[Date \"x\"]\n".repeat(1002)).contains("at most 1000 tags"));
}

#[test]
fn equal_arrows_are_one_and_a_move_has_up_to_1000() {
    let game = read_game(&format!("Ac2Ac3 {{[%cal {}]}}", "GAa1Aa2,".repeat(200_000)));
    assert_eq!(game.notes(game.current()).drawings.len(), 1);

    // Each index stands for a different green arrow between two of the cube's 125 cells.
    let board = &game.variant().board;
    let arrow = |index: u16| {
        let from = board.machine_name(Cell(index / 125));
        let to = board.machine_name(Cell(index % 125));
        format!("G{from}{to}")
    };
    let game_with_arrows = |count| {
        let arrows: Vec<_> = (0..count).map(arrow).collect();
        format!("Ac2Ac3 {{[%cal {}]}}", arrows.join(","))
    };
    let mut game = read_game(&game_with_arrows(1000));
    assert!(game_error(&game_with_arrows(1001)).contains("at most 1000 arrows"));
    assert_eq!(check_limits(&game), Ok(()));
    // Glyph 1 is `!`, and is one annotation too many.
    game.notes_mut(game.current()).glyphs.push(1);
    assert_eq!(check_limits(&game), Err(TooLarge::Annotations));
}

#[test]
fn a_short_game_compiles_no_tables_and_a_long_one_does() {
    for (shuffle_count, is_compiled) in [(10, false), (200, true)] {
        let game = read_game(&format!("{KINGS}{}", SHUFFLE.repeat(shuffle_count)));
        assert_eq!(game.variant().has_compiled_tables(), is_compiled);
    }
}
