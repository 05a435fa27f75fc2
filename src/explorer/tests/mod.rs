//! Tests of the explorer's calculations, and the helpers that they share.
//!
//! The expected numbers are those of Ferdinand Maack, who invented Raumschach, or come from a separate
//! implementation of the rules.

mod catalogue;
mod geometry;
mod move_charts;
mod moves;
mod routes;

use std::collections::BTreeMap;

use super::bare_boards::BareBoard;
use super::catalogue::Catalogue;
use super::reach::{PieceReach, reach};
use crate::fixtures;
use crate::rules::{Piece, Player};

/// Returns the catalogue of the bare board with this name, such as `5×5×5`.
fn bare_catalogue(board_name: &str) -> Catalogue {
    let variant = BareBoard::named(board_name).unwrap().variant();
    Catalogue::new(&variant, &[]).unwrap()
}

/// Returns the catalogue of the built-in variant with this id.
fn built_in_catalogue(id: &str) -> Catalogue {
    Catalogue::new(&fixtures::variant(id), &[]).unwrap()
}

/// Returns a white piece of the kind that has this name.
fn white_piece(catalogue: &Catalogue, piece_name: &str) -> Piece {
    Piece::new(Player::White, catalogue.kind_named(piece_name).expect(piece_name))
}

/// Returns the reach of a white piece that stands alone on the board.
fn lone_reach(catalogue: &Catalogue, piece_name: &str, cell_name: &str) -> PieceReach {
    let cell = fixtures::cell(&catalogue.variant, cell_name);
    reach(&catalogue.variant, &[(cell, white_piece(catalogue, piece_name))], cell)
}

/// Returns each different item with the number of times that it occurs, in the items' rising order.
fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    counts.into_iter().collect()
}
