//! Working out a player's ways to castle from the starting position.
//!
//! On each side of the king, the partner is the farthest rook on the king's rank. Cells on that rank
//! are given as *distances* from the king towards the rook. On the queen's side in chess, the rook
//! starts at distance 4, the king ends at 2, and the rook ends at 1.

use super::Castle;
use crate::rules::variant::Army;
use crate::rules::{Board, Cell, Kind, Player};

/// The distance at which the king ends, unless the variant names a file.
const USUAL_KING_END: i8 = 2;

/// The distance at which the rook ends, unless the variant names a file.
const USUAL_ROOK_END: i8 = 1;

impl Castle {
    /// Returns a castle for each side of the king that has a rook, and cells for both pieces to end on.
    ///
    /// - `kinds` is `[king_kind, rook_kind]`.
    /// - `end_files` is for the side of the higher files, and then for that of the lower. Each may
    ///   give the files on which the pieces end, as `[king_file, rook_file]`.
    pub(in crate::rules) fn find_all(
        board: &Board,
        owner: Player,
        army: &Army,
        kinds: [Kind; 2],
        end_files: [Option<[usize; 2]>; 2],
    ) -> Vec<Castle> {
        let [king_kind, rook_kind] = kinds;
        let Some(&(king, _)) = army.start.iter().find(|&&(_cell, kind)| kind == king_kind) else {
            return Vec::new();
        };

        let [higher_end_files, lower_end_files] = end_files;
        let higher_side = CastlingSide { board, king, file_step: 1, end_files: higher_end_files };
        let lower_side = CastlingSide { board, king, file_step: -1, end_files: lower_end_files };

        let sides = [higher_side, lower_side];
        sides.iter().filter_map(|side| side.find_castle(owner, army, rook_kind)).collect()
    }
}

/// The king's rank on one side of the king.
struct CastlingSide<'a> {
    board: &'a Board,
    /// The cell on which the king starts.
    king: Cell,
    /// 1 for the side of the higher files, and -1 for that of the lower.
    file_step: i8,
    /// The files on which the pieces end, as `[king_file, rook_file]`, if the variant names them.
    end_files: Option<[usize; 2]>,
}

/// How many files from the king's start the pieces start and end. The rook's side counts as positive.
struct Distances {
    rook_start: i8,
    king_end: i8,
    rook_end: i8,
}

impl CastlingSide<'_> {
    /// Returns the castle on this side, or `None` if there is no rook or no cell for a piece to end on.
    fn find_castle(&self, owner: Player, army: &Army, rook_kind: Kind) -> Option<Castle> {
        let rook_start = self.distance_of_farthest(rook_kind, army)?;
        let distances = self.distances(rook_start)?;
        // The king must move towards its rook.
        if distances.king_end <= 0 {
            return None;
        }

        Some(Castle {
            owner,
            king: self.king,
            rook: self.cell_at(distances.rook_start)?,
            king_end: self.cell_at(distances.king_end)?,
            rook_end: self.cell_at(distances.rook_end)?,
            must_be_empty: self.cells_that_must_be_empty(&distances),
            crossed_by_king: (1..distances.king_end).filter_map(|distance| self.cell_at(distance)).collect(),
        })
    }

    /// Returns the distance of the farthest piece of `kind` that `army` starts with on this side.
    fn distance_of_farthest(&self, kind: Kind, army: &Army) -> Option<i8> {
        let file_count = self.board.files() as i8;
        for distance in (1..file_count).rev() {
            if let Some(cell) = self.cell_at(distance)
                && army.start.contains(&(cell, kind))
            {
                return Some(distance);
            }
        }
        None
    }

    /// Returns where the pieces start and end when the rook starts at distance `rook_start`.
    ///
    /// Returns `None` if the variant names no files, and the rook is too near for the usual distances.
    fn distances(&self, rook_start: i8) -> Option<Distances> {
        match self.end_files {
            Some([king_file, rook_file]) => Some(Distances {
                rook_start,
                king_end: self.distance_of_file(king_file),
                rook_end: self.distance_of_file(rook_file),
            }),
            None if rook_start > USUAL_KING_END => {
                Some(Distances { rook_start, king_end: USUAL_KING_END, rook_end: USUAL_ROOK_END })
            }
            None => None,
        }
    }

    /// Returns the cells that king and rook pass or end on, except those on which they start.
    fn cells_that_must_be_empty(&self, distances: &Distances) -> Vec<Cell> {
        let &Distances { rook_start, king_end, rook_end } = distances;
        // The rook may end behind the king's start, at a negative distance.
        let nearest = rook_end.min(1);
        let farthest = rook_start.max(king_end).max(rook_end);

        let mut cells = Vec::new();
        for distance in nearest..=farthest {
            let is_start_of_piece = distance == 0 || distance == rook_start;
            if is_start_of_piece {
                continue;
            }
            if let Some(cell) = self.cell_at(distance) {
                cells.push(cell);
            }

            // On a projected board pieces move as seen from above, so a cell can be passed only if its
            // whole column is empty.
            let is_only_passed = distance > 0 && distance != king_end && distance != rook_end;
            if is_only_passed {
                cells.extend(self.column_at(distance));
            }
        }
        cells
    }

    /// Returns the cell at `distance` from the king, or `None` if the board has none there.
    fn cell_at(&self, distance: i8) -> Option<Cell> {
        self.board.cell_at_offset(self.king, [self.file_step * distance, 0, 0, 0])
    }

    /// Returns the column at a positive `distance` from the king. It is empty unless the board is
    /// projected.
    fn column_at(&self, distance: i8) -> &[Cell] {
        let step = [self.file_step, 0, 0, 0];
        self.board.column_at(self.king, step, distance as u16).unwrap_or_default()
    }

    /// Returns the distance of `file` from the king. It is negative on the king's other side.
    fn distance_of_file(&self, file: usize) -> i8 {
        let king_file = self.board.coordinates(self.king).file();
        self.file_step * (file as i8 - king_file as i8)
    }
}
