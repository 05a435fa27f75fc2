//! Builds the six curved boards at their built-in sizes, and samples their cells.
//!
//! A *third* is one player's part of a board for three.

use crate::layout::Point;
use crate::layout::surface::Surface;
use crate::rules::SurfaceShape;

/// The number of files in a third.
pub(super) const FILES: usize = 8;

/// The number of White's third.
pub(super) const WHITE: usize = 0;
/// The number of Black's third.
pub(super) const BLACK: usize = 1;
/// The number of Red's third.
pub(super) const RED: usize = 2;

/// Every shape that a board can have.
pub(super) const SHAPES: [SurfaceShape; 6] = [
    SurfaceShape::Dome,
    SurfaceShape::Hub,
    SurfaceShape::Pretzel { twisted: false, slit: true },
    SurfaceShape::Pretzel { twisted: true, slit: true },
    SurfaceShape::Pretzel { twisted: false, slit: false },
    SurfaceShape::Pretzel { twisted: true, slit: false },
];

/// A surface, with what it was built from.
pub(super) struct CurvedBoard {
    pub shape: SurfaceShape,
    /// The number of ranks in a third.
    pub ranks: usize,
    pub surface: Surface,
}

/// A cell of a curved board. Each number counts from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BoardCell {
    pub third: usize,
    pub file: usize,
    pub rank: usize,
}

/// Builds a board of each shape.
pub(super) fn all_boards() -> [CurvedBoard; 6] {
    SHAPES.map(|shape| {
        let ranks = match shape {
            SurfaceShape::Dome | SurfaceShape::Hub => 4,
            SurfaceShape::Pretzel { .. } => 7,
        };
        let surface = Surface::new(shape, FILES, ranks);
        CurvedBoard { shape, ranks, surface }
    })
}

impl CurvedBoard {
    /// Returns every cell, third by third.
    pub(super) fn cells(&self) -> Vec<BoardCell> {
        let mut cells = Vec::new();
        for third in [WHITE, BLACK, RED] {
            for rank in 0..self.ranks {
                for file in 0..FILES {
                    cells.push(BoardCell { third, file, rank });
                }
            }
        }
        cells
    }

    /// Returns the middle of a cell, where a piece stands.
    pub(super) fn centre(&self, cell: BoardCell) -> Point {
        self.surface.point(cell.third, cell.file as f32 + 0.5, cell.rank as f32 + 0.5)
    }

    /// Cuts a cell into `steps` by `steps` quads, each with its corners anticlockwise.
    pub(super) fn quads(&self, cell: BoardCell, steps: usize) -> Vec<[Point; 4]> {
        let corner = |column: usize, row: usize| {
            let file = (cell.file * steps + column) as f32 / steps as f32;
            let rank = (cell.rank * steps + row) as f32 / steps as f32;
            self.surface.point(cell.third, file, rank)
        };

        let mut quads = Vec::new();
        for row in 0..steps {
            for column in 0..steps {
                quads.push([
                    corner(column, row),
                    corner(column + 1, row),
                    corner(column + 1, row + 1),
                    corner(column, row + 1),
                ]);
            }
        }
        quads
    }
}
