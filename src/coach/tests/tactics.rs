//! Tests that the textbook tactics of ordinary chess are recognised and described.

use super::{chess_position, read_line};
use crate::coach::Tactic;
use crate::engine::Score;
use crate::notation::NotationStyle;

/// Checks the description of the tactic in a line that wins.
#[track_caller]
fn assert_described(fen: &str, moves: &str, expected: &str) {
    let position = chess_position(fen);
    let line = read_line(&position, Score::Centipawns(500), moves);
    let description = Tactic::find(&position, &line).map(|tactic| tactic.describe(NotationStyle::default()));
    assert_eq!(description.as_deref(), Some(expected));
}

/// Checks that no tactic is found in a line that leads to an equal game.
#[track_caller]
fn assert_no_tactic(fen: &str, moves: &str) {
    let position = chess_position(fen);
    let line = read_line(&position, Score::Centipawns(0), moves);
    assert!(Tactic::find(&position, &line).is_none(), "{moves}");
}

#[test]
fn the_textbook_tactics_are_named() {
    assert_described(
        "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1",
        "Nc7 Kd7 Nxa8",
        "the knight on d5 goes to c7, and forks the king on e8 and the rook on a8",
    );
    assert_described(
        "4q3/8/8/4k3/8/8/7K/R7 w - - 0 1",
        "Re1 Kd6 Rxe8",
        "the rook on a1 goes to e1, and skewers the king on e5 and, behind it, the queen on e8",
    );
    assert_described(
        "4k3/8/2q5/8/P7/8/8/4KB2 w - - 0 1",
        "Bb5 Kd8 Bxc6",
        "the bishop on f1 goes to b5, and pins the queen on c6 to the king on e8",
    );
    assert_described(
        "4k3/8/q7/8/4N3/8/8/4R1K1 w - - 0 1",
        "Nc5 Kf8 Nxa6",
        "the knight on e4 goes to c5, so that the rook on e1 attacks the king on e8",
    );
    assert_described(
        "4k3/4n3/8/3r4/8/1B6/8/4R1K1 w - - 0 1",
        "Bxd5",
        "the bishop on b3 takes the rook on d5, along the diagonal; \
         the knight on e7 cannot take back, since the rook on e1 pins it to the king",
    );
    assert_described(
        "4k3/8/4p3/3r4/8/2N5/8/6K1 w - - 0 1",
        "Nxd5 exd5",
        "the knight on c3 takes the rook on d5, by a leap, and the rook is worth more than the knight",
    );
    assert_described(
        "8/8/P7/8/8/8/8/K6k w - - 0 1",
        "a7 Kg2 a8=Q",
        "the pawn on a6 goes to a7, on its way to promote on a8",
    );
}

#[test]
fn a_fork_that_wins_nothing_and_an_even_exchange_are_no_reasons() {
    // The knight forks the king and the rook, but the bishop takes it.
    assert_no_tactic("r2bk3/8/8/3N4/8/8/7P/4K3 w - - 0 1", "Nc7 Bxc7");
    // A knight is given for a knight.
    assert_no_tactic("4k3/8/4p3/3n4/8/2N5/7P/6K1 w - - 0 1", "Nxd5 exd5");
}
