//! The rules of *platforms* in words: small boards that players move, like Tri-D chess's attack boards.
//!
//! Each place in which a platform can stand is one of the board's named *plates*.

use super::cells::describe_cells;
use crate::rules::{Cell, PlateId, Player, Variant};
use crate::text::join_in_words;

/// Returns the paragraphs on moving platforms, or none if the variant has no platforms.
pub(super) fn describe_platforms(variant: &Variant) -> Vec<String> {
    if !variant.has_platforms() {
        return Vec::new();
    }
    let platform = variant.platform_name();

    let who_may_move = format!(
        "Instead of a piece, a player may move one {platform} that holds at most one piece. \
         Pick it up by an empty cell. It is moved by its passenger's side, or by its owner if it is empty; \
         its frame has the owner's colour."
    );
    let passenger = "With a passenger it may not go backward. \
        The passenger keeps its place on it, and counts as moved.";
    let destinations = format!("It goes to a free place, and nothing blocks it: {}.", list_moves(variant));

    let mut paragraphs = vec![who_may_move, passenger.into(), destinations];
    if let Some(deferred_promotion) = describe_deferred_promotion(variant) {
        paragraphs.push(deferred_promotion);
    }
    paragraphs
}

/// Says where a platform can go from each plate, in the form "A to B or C; B to A".
fn list_moves(variant: &Variant) -> String {
    let plate_name = |plate: PlateId| variant.board.plate(plate).name.clone();

    let mut phrases = Vec::new();
    for from in variant.movable_plates() {
        let destinations = variant.platform_moves(from);
        if !destinations.is_empty() {
            let destination_names = destinations.iter().copied().map(plate_name);
            phrases.push(format!("{} to {}", plate_name(from), join_in_words(destination_names, "or")));
        }
    }
    phrases.join("; ")
}

/// Says on which of White's cells a promotion waits for a platform to leave, or returns `None` if on none.
fn describe_deferred_promotion(variant: &Variant) -> Option<String> {
    let deferred_cells: Vec<Cell> = variant.deferred_cells(Player::White).collect();
    let cells = describe_cells(&variant.board, |cell| deferred_cells.contains(&cell));
    if cells.is_empty() {
        return None;
    }

    let white = variant.player_name(Player::White);
    let platform = variant.platform_name();
    Some(format!(
        "A promotion on {cells} (for {white}) waits while any {platform} stands over that square. \
         When that leaves, the piece becomes the strongest of its choices at once."
    ))
}
