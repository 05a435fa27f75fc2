//! Scores of Alice Chess, in the forms in which they are published.

use super::{game_error, moves_played, read_game};

/// The tag line that makes a game one of Alice Chess, where each move ends on the other of two boards.
const TAG: &str = "[Variant \"Alice Chess\"]\n";

#[test]
fn a_level_after_a_move_is_the_one_where_it_ends() {
    for score in ["1. e4 d5 2. Be2", "1. e2-e4/B d7-d5/B 2. Bf1-e2/B", "1. e4(B) d5(B) 2. Be2(B)"] {
        assert_eq!(moves_played(&read_game(&format!("{TAG}{score}"))), "Ae2Be4 Ad7Bd5 Af1Be2", "{score}");
    }
    assert!(game_error(&format!("{TAG}1. e4/A")).contains("ends on Be4"));
}

#[test]
fn the_error_for_an_illegal_move_speaks_of_the_piece_that_the_text_meant() {
    for (score, reason) in [
        ("1. Bb4", "no bishop"),
        ("1. e4 d5 2. Be2 Nf6 3. Bb5 c6", "leaves the king to the bishop on Ab5"),
        ("1. e4 e6 2. Nf3 Bc5 3. h3 Bb4 4. d3", "leaves the king to the bishop on Ab4"),
    ] {
        let error = game_error(&format!("{TAG}{score}"));
        assert!(error.contains(reason), "{score}: {error}");
    }
}
