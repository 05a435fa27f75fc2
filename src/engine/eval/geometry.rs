//! What a board's shape says about its cells: how far apart they are, and how central.
//!
//! On a plain lattice both follow from the coordinates. A *glued* board is made of several patches, or has
//! seams that join its edges, so there they are found by walking from cell to neighbouring cell.
//!
//! A *patch* is one flat grid of cells, such as a player's third of a board for three.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use std::sync::OnceLock;

use super::pawn_paths::PawnPaths;
use super::terms::PieceTerm;
use crate::rules::{Board, Cell, CellSet, CellSets, Piece, Player, Variant};

/// The centrality of the centre of the board. That of a corner is its negative.
pub(super) const MAX_CENTRALITY: i32 = 16;

/// The distance of a cell that is at least this many steps away, or cannot be reached at all.
const UNREACHABLE: u8 = 99;

/// The number of coordinates of a cell: its file, rank and level, and one in a fourth dimension.
pub(super) const AXES: usize = 4;
const FILE_AXIS: usize = 0;
const RANK_AXIS: usize = 1;
const LEVEL_AXIS: usize = 2;

/// The tables that the evaluation derives from the shape of one variant's board.
#[derive(Debug)]
pub(crate) struct BoardGeometry {
    /// Indexed by cell: its coordinates within its patch.
    coordinates: Vec<[u8; AXES]>,
    /// Indexed by cell: the cells around it. It is `None` unless the board is glued.
    neighbours: Option<Vec<Vec<Cell>>>,
    /// The distance from each cell to each other. Rows are filled as needed, since a large board has millions
    /// of pairs.
    distances: Vec<OnceLock<Vec<u8>>>,
    /// About the longest distance between two cells.
    pub(super) diameter: i32,
    /// Indexed by cell: how central it is, up to plus or minus [`MAX_CENTRALITY`].
    pub(super) centrality: Vec<i8>,
    /// Indexed by cell: the cells that a king there reaches in one move or two.
    within_two_king_moves: CellSets,
    /// The paths of each player's pawns, indexed by player.
    pawn_paths: Vec<PawnPaths>,
}

/// The slots of the terms for a cell's file, rank and level. On a large board, several neighbouring lines
/// form one *band*, and share a slot. A field is `None` where the axis tells nothing about a cell.
#[derive(Default)]
pub(super) struct Bands {
    pub file: Option<usize>,
    pub rank: Option<usize>,
    pub level: Option<usize>,
}

impl BoardGeometry {
    pub(super) fn new<const W: usize>(variant: &Variant) -> BoardGeometry {
        let board = &variant.board;
        let mut geometry = BoardGeometry {
            coordinates: board.cells().map(|cell| board.coordinates(cell).by_axis).collect(),
            neighbours: neighbours_if_glued(board),
            distances: board.cells().map(|_| OnceLock::new()).collect(),
            within_two_king_moves: cells_within_two_king_moves::<W>(variant),
            pawn_paths: variant
                .players()
                .iter()
                .map(|&player| PawnPaths::new::<W>(variant, player))
                .collect(),
            // These two are measured below, with the help of the fields above.
            diameter: 0,
            centrality: Vec::new(),
        };

        let first_corner = Cell(0);
        geometry.diameter =
            board.cells().map(|cell| geometry.distance(first_corner, cell)).max().unwrap_or(0);
        geometry.centrality = geometry.measure_centrality(board);
        geometry
    }

    /// Returns the distance between two cells, in steps of a king that can move in every direction.
    #[inline(always)]
    pub(crate) fn distance(&self, from: Cell, to: Cell) -> i32 {
        i32::from(self.distances_from(from)[to.index()])
    }

    /// Returns the distance from one cell to every cell, indexed by cell.
    #[inline(always)]
    pub(super) fn distances_from(&self, from: Cell) -> &[u8] {
        self.distances[from.index()].get_or_init(|| self.measure_distances_from(from))
    }

    /// Returns the cells that a king on `cell` reaches in one move or two.
    #[inline(always)]
    pub(super) fn within_two_king_moves<const W: usize>(&self, cell: Cell) -> CellSet<W> {
        self.within_two_king_moves.get(cell.index())
    }

    /// Returns the paths that the player's pawns take to promotion.
    #[inline(always)]
    pub(super) fn pawn_paths(&self, player: Player) -> &PawnPaths {
        &self.pawn_paths[player.index()]
    }

    /// Returns the cells from which a pawn of this player may promote without capturing.
    #[inline(always)]
    pub(crate) fn cells_before_promotion<const W: usize>(&self, player: Player) -> CellSet<W> {
        self.pawn_paths(player).cells_before_promotion()
    }

    /// Returns the bands of a cell's file, rank and level, as `player` sees them.
    pub(super) fn bands(&self, variant: &Variant, player: Player, cell: Cell) -> Bands {
        let board = &variant.board;
        // Coordinates within one of several patches say nothing about the whole board.
        if board.patches() != 1 {
            return Bands::default();
        }
        let coordinates = self.coordinates[cell.index()];
        let facing = variant.army(player).facing[cell.index()];

        // The two wings are alike, so files are counted from the nearer edge.
        let file = usize::from(coordinates[FILE_AXIS]);
        let file_from_edge = file.min(board.files() - 1 - file);

        // Ranks and levels are counted from the player's own side.
        let from_own_side = |axis: usize| {
            let coordinate = usize::from(coordinates[axis]);
            if facing.reverses(axis) { board.extent(axis) - 1 - coordinate } else { coordinate }
        };

        Bands {
            file: band_of_line(file_from_edge, board.files().div_ceil(2), PieceTerm::File),
            rank: band_of_line(from_own_side(RANK_AXIS), board.ranks(), PieceTerm::Rank),
            level: band_of_line(from_own_side(LEVEL_AXIS), board.levels(), PieceTerm::Level),
        }
    }

    /// Works out one row of `distances`.
    fn measure_distances_from(&self, from: Cell) -> Vec<u8> {
        if let Some(neighbours) = &self.neighbours {
            return breadth_first_distances(neighbours, vec![from]);
        }
        let origin = self.coordinates[from.index()];
        self.coordinates.iter().map(|&other| chebyshev_distance(origin, other)).collect()
    }

    /// Works out every cell's centrality, by scaling its remoteness to lie around zero.
    fn measure_centrality(&self, board: &Board) -> Vec<i8> {
        let remoteness: Vec<i32> = board.cells().map(|cell| self.remoteness(board, cell)).collect();
        let least = remoteness.iter().copied().min().unwrap_or(0);
        let most = remoteness.iter().copied().max().unwrap_or(0);
        // On a board with no rim the cells differ little, and that little must not be magnified.
        let range = (most - least).max(most / 4).max(1);

        let to_centrality = |value: i32| (MAX_CENTRALITY * (most + least - 2 * value) / range) as i8;
        remoteness.into_iter().map(to_centrality).collect()
    }

    /// Returns a number that is the larger, the farther a cell lies from the centre.
    fn remoteness(&self, board: &Board, cell: Cell) -> i32 {
        // A glued board has no obvious centre, but a central cell is near to all the others.
        if self.neighbours.is_some() {
            return board.cells().map(|other| self.distance(cell, other)).sum();
        }

        let mut squared_distance = 0;
        for (axis, &coordinate) in self.coordinates[cell.index()].iter().enumerate() {
            // The centre may lie between two cells, so the offset from it is measured in half cells.
            let offset = 2 * i32::from(coordinate) + 1 - board.extent(axis) as i32;
            squared_distance += offset.pow(2);
        }
        squared_distance
    }
}

/// Shares out `line_count` files, ranks or levels evenly among the slots of `term`, and returns the slot of
/// `line`. Returns `None` if there is only one line.
fn band_of_line(line: usize, line_count: usize, term: PieceTerm) -> Option<usize> {
    if line_count <= 1 {
        return None;
    }
    let band_count = term.slot_count().min(line_count);
    Some(line * band_count / line_count)
}

/// Returns the neighbours of every cell of a glued board, or `None` for a plain lattice.
fn neighbours_if_glued(board: &Board) -> Option<Vec<Vec<Cell>>> {
    let is_glued = board.has_seams() || board.patches() > 1;
    if !is_glued {
        return None;
    }
    Some(board.cells().map(|cell| neighbours_on_level(board, cell)).collect())
}

/// Returns the cells that lie one step from `cell` along a file, a rank or a diagonal of its level.
fn neighbours_on_level(board: &Board, cell: Cell) -> Vec<Cell> {
    let mut neighbours = Vec::new();
    for rank_step in -1..=1 {
        for file_step in -1..=1 {
            if file_step == 0 && rank_step == 0 {
                continue;
            }
            // A diagonal step has two ends where more than four cells meet.
            let ends = board.step(cell, [file_step, rank_step, 0, 0]);
            for (end, _direction) in ends.into_iter().flatten() {
                neighbours.push(end);
            }
        }
    }
    neighbours
}

/// Returns, for each cell, the cells that the variant's king reaches from there in one move or two. The sets
/// are empty if there is no king.
fn cells_within_two_king_moves<const W: usize>(variant: &Variant) -> CellSets {
    let king_kind = variant.king().or(variant.sole_vital_kind());
    // With every cell occupied, even a king that slides gets no farther than one step.
    let king_attacks = |cell| match king_kind {
        Some(kind) => variant.attacks(Piece::new(Player::White, kind), cell, &CellSet::ALL),
        None => CellSet::EMPTY,
    };
    let one_move: Vec<CellSet<W>> = variant.board.cells().map(king_attacks).collect();

    let mut two_moves = one_move.clone();
    for cell in variant.board.cells() {
        for next in one_move[cell.index()] {
            two_moves[cell.index()] |= one_move[next.index()];
        }
    }
    two_moves.into_iter().collect()
}

/// Returns the largest difference between two points along any one axis.
fn chebyshev_distance(from: [u8; AXES], to: [u8; AXES]) -> u8 {
    let mut distance = 0;
    for (from, to) in from.into_iter().zip(to) {
        distance = from.abs_diff(to).max(distance);
    }
    distance
}

/// Returns, indexed by cell, the number of steps from the nearest of `starts`, by a breadth-first search.
///
/// `links` lists for each cell the cells that are one step from it.
pub(super) fn breadth_first_distances(links: &[Vec<Cell>], starts: Vec<Cell>) -> Vec<u8> {
    let mut distances = vec![UNREACHABLE; links.len()];
    let mut frontier = starts;
    for distance in 0..UNREACHABLE {
        let mut next_frontier = Vec::new();
        for cell in frontier {
            let is_new = distances[cell.index()] == UNREACHABLE;
            if is_new {
                distances[cell.index()] = distance;
                next_frontier.extend_from_slice(&links[cell.index()]);
            }
        }
        frontier = next_frontier;
    }
    distances
}
