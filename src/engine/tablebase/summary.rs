//! Sums up a whole table: how often the stronger side wins, and its longest mate.

use std::sync::Arc;

use super::dtm::DtmCode;
use super::endgame::{CanonicalEndgame, PieceCells};
use super::material::Material;
use super::table::Table;
use crate::rules::{Cell, Piece, Player, Position, Setup, Variant};

/// The results in one table, for the positions in which the stronger player is to move.
///
/// The counts are for the whole cube: mirror images count separately, and so do two positions in which like
/// pieces have changed places.
#[derive(Clone, Debug)]
pub(crate) struct Summary {
    /// The player with the more valuable pieces, or White if they are level.
    pub stronger: Player,
    /// The number of legal positions.
    pub positions: u64,
    /// The number of positions that the stronger player wins.
    pub won: u64,
    /// The number of positions that the stronger player loses.
    pub lost: u64,
    /// The number of moves in the stronger player's longest mate, and a position that takes so many. It is
    /// `None` if no position is won.
    pub longest_mate: Option<(u32, Position)>,
}

impl Summary {
    /// Returns the share of the positions that are won, as text such as `99.97%`. It says `all` or `none`
    /// only if that is exact, and never rounds to 100% or to 0%.
    pub(crate) fn share_won(&self) -> String {
        if self.won == 0 {
            return "none".into();
        }
        if self.won == self.positions {
            return "all".into();
        }

        let percent = 100.0 * self.won as f64 / self.positions.max(1) as f64;
        if percent < 0.01 {
            "under 0.01%".into()
        } else if percent > 99.99 {
            "over 99.99%".into()
        } else {
            format!("{percent:.2}%")
        }
    }
}

/// Sums up the table of this material. `canonical` must be the material's ending, and `table` its table.
pub(super) fn summarise(
    variant: &Arc<Variant>,
    material: Material,
    canonical: &CanonicalEndgame,
    table: &Table,
) -> Summary {
    let stronger = material.stronger_player(variant);
    let counts = count_results(table, canonical.canonical_side(stronger.index()));

    let mut longest_mate = None;
    if let Some(win) = counts.longest_win {
        let cells = table.index.position(win.slot).cells;
        let example = set_up_position(variant, material, canonical, cells, stronger);
        longest_mate = example.map(|position| (win.code.moves_to_mate(), position));
    }
    Summary { stronger, positions: counts.positions, won: counts.won, lost: counts.lost, longest_mate }
}

/// The results for one side to move, as counted so far.
#[derive(Default)]
struct ResultCounts {
    positions: u64,
    won: u64,
    lost: u64,
    /// The first of the wins that take longest.
    longest_win: Option<Win>,
}

/// A won position in a table.
#[derive(Clone, Copy)]
struct Win {
    /// The position's index in the table.
    slot: usize,
    code: DtmCode,
}

impl ResultCounts {
    /// Counts one slot of a table, which stands for `weight` positions of the whole cube.
    fn add(&mut self, slot: usize, code: DtmCode, weight: u64) {
        if code == DtmCode::ILLEGAL {
            return;
        }
        self.positions += weight;

        if code.is_win() {
            self.won += weight;
            if self.longest_win.is_none_or(|longest| code > longest.code) {
                self.longest_win = Some(Win { slot, code });
            }
        } else if code != DtmCode::DRAW {
            self.lost += weight;
        }
    }
}

/// Counts the results of the table's positions in which this side is to move.
fn count_results(table: &Table, side: usize) -> ResultCounts {
    let index = &table.index;
    let mut counts = ResultCounts::default();

    // The positions of one slice of the table have the same side to move, and the kings on the same cells.
    for (slice_number, slice) in table.slots.chunks(index.slice_len).enumerate() {
        let first_slot = slice_number * index.slice_len;
        let first_position = index.position(first_slot);
        if first_position.turn != side {
            continue;
        }

        let weight = index.positions_per_slot(&first_position.cells);
        for (offset, &byte) in slice.iter().enumerate() {
            counts.add(first_slot + offset, DtmCode { byte }, weight);
        }
    }
    counts
}

/// Returns the variant's position in which the pieces stand on these cells, which are in the ending's
/// canonical order. Returns `None` if the rules refuse it.
fn set_up_position(
    variant: &Arc<Variant>,
    material: Material,
    canonical: &CanonicalEndgame,
    cells: PieceCells,
    turn: Player,
) -> Option<Position> {
    let given_pieces: Vec<Piece> = material.pieces(variant).collect();
    let mut setup = Setup { turn, ..Setup::default() };
    for (&given_index, cell) in canonical.given_indices.iter().zip(cells) {
        setup.pieces.push((Cell(cell as u16), given_pieces[given_index]));
    }
    setup.check(variant).ok()
}
