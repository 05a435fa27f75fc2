//! The *seams* of a board in words: the lines along which its outer edges are glued together.
//!
//! A glued board is made of one or more *patches*, which are flat rectangles of cells.

use crate::rules::{Board, Cell, Side, Variant};

/// Two cells that are neighbours across a seam.
#[derive(Clone, Copy)]
struct GluedPair {
    /// The cell with the lower number.
    near: Cell,
    far: Cell,
}

/// Returns a phrase such as "a1–a8 joins h1–h8" for each pair of edges that are glued together.
pub(crate) fn describe_seams(variant: &Variant) -> Vec<String> {
    let board = &variant.board;
    let mut phrases = Vec::new();
    for side in Side::ALL {
        let pairs = glued_pairs(board, side);
        for seam in pairs.chunk_by(|&pair, &next| join_same_patches(board, pair, next)) {
            phrases.push(describe_seam(board, seam));
        }
    }
    phrases
}

/// Returns each cell that is glued to another by this side of its patch, with that other cell.
fn glued_pairs(board: &Board, side: Side) -> Vec<GluedPair> {
    let mut pairs = Vec::new();
    for cell in board.cells() {
        let is_at_edge_of_patch = board.cell_at_offset(cell, side.outward()).is_none();
        if !is_at_edge_of_patch {
            continue;
        }
        let Some(crossing) = board.crossing(cell, side) else { continue };

        // A seam can be crossed from both sides, but is described only once.
        if cell < crossing.to {
            pairs.push(GluedPair { near: cell, far: crossing.to });
        }
    }
    pairs
}

/// Returns whether two pairs lead from the same patch to the same patch, and so count as one seam.
fn join_same_patches(board: &Board, first: GluedPair, second: GluedPair) -> bool {
    let patch = |cell: Cell| board.coordinates(cell).patch;
    patch(first.near) == patch(second.near) && patch(first.far) == patch(second.far)
}

/// Names the two edges of a seam by the cells at their ends. `seam` holds its pairs in order, at least one.
fn describe_seam(board: &Board, seam: &[GluedPair]) -> String {
    let first = seam[0];
    let last = seam[seam.len() - 1];
    let near_edge = format!("{}–{}", board.display_name(first.near), board.display_name(last.near));
    let far_edge = format!("{}–{}", board.display_name(first.far), board.display_name(last.far));
    format!("{near_edge} joins {far_edge}")
}
