//! Tests that the opening trees fit their variants.

use crate::rules::Game;
use crate::training::openings::{OPENING_TREES, OpeningTree};

#[test]
fn every_row_of_an_opening_tree_is_reached_by_legal_moves() {
    let [computers_tree, normal_play, old_method] = &OPENING_TREES;
    let count_rows = |tree: &OpeningTree| count_moves_below(tree, &tree.new_game());

    // The computer's tree has 5, 3, 2 and 2 moves in each position at its four plies.
    assert_eq!(count_rows(computers_tree), 5 + 15 + 30 + 60);
    assert_eq!(count_rows(normal_play), 7);
    assert_eq!(count_rows(old_method), 3);
}

/// Plays every move of the tree from the game's cursor on, and returns how many there are.
fn count_moves_below(tree: &OpeningTree, game: &Game) -> usize {
    let mut count = 0;
    for book_move in tree.book_moves(game) {
        let mut continued = game.clone();
        continued.try_play(book_move.mv).unwrap();
        count += 1 + count_moves_below(tree, &continued);
    }
    count
}
