//! Finds what lies beyond the edges of a sheet's patches, and puts ghost cells beyond every seam that the
//! flat picture cuts open.
//!
//! On a cylinder, for instance, the a-file is glued to the h-file. A ghost of h1 then lies left of a1.
//!
//! A *sheet* is a board without levels, made of flat grids called *patches*. A *seam* is a line along which
//! two edges of the board are glued together. A *ghost* is a dim copy of the cell that lies across it.

use glam::Vec2;

use super::border::outward;
use super::sheet::{flat_position, patch_of};
use super::tile::extrapolate;
use super::{Beyond, Border, Location, SEAM_WIDTH, Tile};
use crate::rules::{Board, Cell, Side};

/// Two glued sides that are nearer than this in the flat picture, in cells, lie against each other.
const TOUCHING_DISTANCE: f32 = 0.01;

/// The borders of a sheet's patches, and the ghosts beyond them.
#[derive(Default)]
pub(super) struct SheetEdges {
    pub borders: Vec<Border>,
    pub ghosts: Vec<Tile>,
    /// The two edges of each cut seam found so far, sorted. A seam's number is its index here.
    cut_seams: Vec<[PatchEdge; 2]>,
}

/// One of the four edges of a patch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PatchEdge {
    patch: usize,
    /// The step in files and ranks that leaves the patch by this edge.
    outward: [i32; 2],
}

impl PatchEdge {
    /// Returns the edge on which a cell's side lies, given the side's middle in tile coordinates.
    fn new(board: &Board, cell: Cell, side_middle: Vec2) -> PatchEdge {
        PatchEdge { patch: patch_of(board, cell), outward: (side_middle * 2.0).as_ivec2().to_array() }
    }
}

/// Makes a border for every side of a cell that has no neighbour in its own patch, and the ghosts.
pub(super) fn trace_edges(board: &Board) -> SheetEdges {
    let mut edges = SheetEdges::default();
    for cell in board.cells() {
        for side in Side::ALL {
            if board.cell_at_offset(cell, side.outward()).is_none() {
                let beyond = edges.explore_beyond(board, cell, side);
                edges.borders.push(Border { tile: cell.index(), side, beyond });
            }
        }
    }
    edges
}

impl SheetEdges {
    /// Returns what lies beyond an outer side of a cell, and adds a ghost if that is a cut seam.
    fn explore_beyond(&mut self, board: &Board, cell: Cell, side: Side) -> Beyond {
        let Some(crossing) = board.crossing(cell, side) else {
            return Beyond::Rim;
        };

        // A step across the seam leaves `cell` at `exit`, and enters the other cell at `entry`.
        let exit = outward(side) / 2.0;
        let [file_step, rank_step, ..] = crossing.turn(side.outward());
        let entry = Vec2::new(file_step.into(), rank_step.into()) / -2.0;
        let distance = flat_position(board, cell, exit).distance(flat_position(board, crossing.to, entry));
        if distance < TOUCHING_DISTANCE {
            return Beyond::Neighbour;
        }

        self.ghosts.push(ghost_tile(board, cell, side, crossing.to));
        let glued_edges = [PatchEdge::new(board, cell, exit), PatchEdge::new(board, crossing.to, entry)];
        Beyond::Cut { seam: self.number_seam(glued_edges) }
    }

    /// Returns the number of the seam between two edges, and gives it the next free one if it has none.
    fn number_seam(&mut self, mut edges: [PatchEdge; 2]) -> usize {
        // Sorting makes the seam look the same from both of its sides.
        edges.sort_unstable();
        if let Some(number) = self.cut_seams.iter().position(|&known| known == edges) {
            return number;
        }
        self.cut_seams.push(edges);
        self.cut_seams.len() - 1
    }
}

/// Makes a ghost of the cell `original`, lying beyond a side of `cell`.
fn ghost_tile(board: &Board, cell: Cell, side: Side, original: Cell) -> Tile {
    let centre = outward(side) * (1.0 + SEAM_WIDTH);
    let position_in_cell = |at: Vec2| flat_position(board, cell, at);
    let position_in_ghost = |at: Vec2| extrapolate(centre + at, position_in_cell);

    // A ghost never curls, so one square is enough for its grid.
    let steps = 1;
    let tile = Tile::new(Location::Cell(original), patch_of(board, cell), steps, position_in_ghost);
    Tile { is_ghost: true, ..tile }
}
