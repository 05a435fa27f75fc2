//! The paths that pawns take to promotion, on a board of any shape.
//!
//! In chess a pawn has one path, up its file. In space it may have several, such as forwards and upwards. A
//! move belongs to a path if it captures nothing and leaves the pawn fewer moves from promotion.
//!
//! For a white pawn on e5 in chess, the *stop* is e6, the *front span* is e6 to e8, and the *attack span* is
//! d6 to d8 and f6 to f8.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::geometry::breadth_first_distances;
use crate::rules::{Cell, CellSet, CellSets, Mechanism, Modality, Piece, Player, Variant};

/// Where one player's pawns go on their way to promotion. Each list is indexed by the pawn's cell, and has a
/// method that reads it.
#[derive(Debug)]
pub(super) struct PawnPaths {
    /// How many moves the pawn still needs to promote.
    moves_to_promote: Vec<u8>,
    stops: Vec<Cell>,
    promotion_cells: Vec<Cell>,
    front_spans: CellSets,
    attack_spans: CellSets,
    /// A single set. It is kept in a list, since only that type leaves the width of a set to run time.
    cells_before_promotion: CellSets,
}

impl PawnPaths {
    /// Traces the paths of the player's pawns. If there are several kinds of pawn, their moves are pooled.
    pub(super) fn new<const W: usize>(variant: &Variant, player: Player) -> PawnPaths {
        let board = &variant.board;
        let pawn_kinds = variant.kinds().filter(|&kind| variant.piece(kind).is_pawn);
        let pawns: Vec<Piece> = pawn_kinds.map(|kind| Piece::new(player, kind)).collect();

        let advances: Vec<Vec<Cell>> =
            board.cells().map(|from| advances_from(variant, &pawns, from)).collect();
        let moves_to_promote = count_moves_to_promote(variant, &pawns, &advances);
        let paths = trace_paths::<W>(variant, &pawns, &advances, &moves_to_promote);
        let cells_before_promotion: CellSet<W> = board
            .cells()
            .filter(|&cell| may_promote_from(variant, &pawns, cell, moves_to_promote[cell.index()]))
            .collect();

        PawnPaths {
            moves_to_promote,
            stops: paths.iter().map(|path| path.stop).collect(),
            promotion_cells: paths.iter().map(|path| path.promotion_cell).collect(),
            front_spans: paths.iter().map(|path| path.front_span).collect(),
            attack_spans: paths.iter().map(|path| path.attack_span).collect(),
            cells_before_promotion: std::iter::once(cells_before_promotion).collect(),
        }
    }

    /// Returns the slot of a pawn on `cell` in the terms that go by distance: 0 if it is one move from
    /// promotion, 1 if it is two moves away, and so on.
    #[inline(always)]
    pub(super) fn distance_slot(&self, cell: Cell) -> usize {
        usize::from(self.moves_to_promote[cell.index()].saturating_sub(1))
    }

    /// Returns the next cell on one of the paths from `cell`, or `cell` itself if there is no path.
    #[inline(always)]
    pub(super) fn stop(&self, cell: Cell) -> Cell {
        self.stops[cell.index()]
    }

    /// Returns the last cell of the path from `cell` that leads over its stop.
    #[inline(always)]
    pub(super) fn promotion_cell(&self, cell: Cell) -> Cell {
        self.promotion_cells[cell.index()]
    }

    /// Returns the cells of all the paths from `cell`, without `cell` itself.
    #[inline(always)]
    pub(super) fn front_span<const W: usize>(&self, cell: Cell) -> CellSet<W> {
        self.front_spans.get(cell.index())
    }

    /// Returns the cells that a pawn attacks from `cell`, or from anywhere on its paths.
    #[inline(always)]
    pub(super) fn attack_span<const W: usize>(&self, cell: Cell) -> CellSet<W> {
        self.attack_spans.get(cell.index())
    }

    /// Returns the cells from which a move or a double step may promote.
    #[inline(always)]
    pub(super) fn cells_before_promotion<const W: usize>(&self) -> CellSet<W> {
        self.cells_before_promotion.get(0)
    }
}

/// The paths from one cell, while they are being traced.
#[derive(Clone, Copy)]
struct PathsFromCell<const W: usize> {
    stop: Cell,
    promotion_cell: Cell,
    front_span: CellSet<W>,
    attack_span: CellSet<W>,
}

impl<const W: usize> PathsFromCell<W> {
    /// Returns the paths of a pawn that cannot advance from `cell`.
    fn ending_on(variant: &Variant, pawns: &[Piece], cell: Cell) -> Self {
        let mut attack_span = CellSet::EMPTY;
        for &pawn in pawns {
            attack_span |= variant.attacks(pawn, cell, &CellSet::ALL);
        }
        PathsFromCell { stop: cell, promotion_cell: cell, front_span: CellSet::EMPTY, attack_span }
    }

    /// Adds the paths that lead over `next`, and go on from there as `onward` does.
    fn extend_over(&mut self, next: Cell, onward: Self) {
        self.stop = next;
        self.promotion_cell = onward.promotion_cell;
        self.front_span |= onward.front_span.with(next);
        self.attack_span |= onward.attack_span;
    }
}

/// Returns the cells to which any of the pawns moves from `from` on an empty board, without capturing.
fn advances_from(variant: &Variant, pawns: &[Piece], from: Cell) -> Vec<Cell> {
    pawns.iter().flat_map(|&pawn| variant.reach(pawn, from, Modality::Move)).collect()
}

/// Returns how many moves a pawn needs to promote from each cell, by walking back from the promotion zone.
fn count_moves_to_promote(variant: &Variant, pawns: &[Piece], advances: &[Vec<Cell>]) -> Vec<u8> {
    let board = &variant.board;
    let mut steps_back = vec![Vec::new(); board.cell_count()];
    for from in board.cells() {
        for to in &advances[from.index()] {
            steps_back[to.index()].push(from);
        }
    }

    let is_promotion_cell = |&cell: &Cell| pawns.iter().any(|&pawn| variant.is_in_promotion_zone(pawn, cell));
    let promotion_zone = board.cells().filter(is_promotion_cell).collect();
    breadth_first_distances(&steps_back, promotion_zone)
}

/// Returns the paths from each cell, indexed by cell.
fn trace_paths<const W: usize>(
    variant: &Variant,
    pawns: &[Piece],
    advances: &[Vec<Cell>],
    moves_to_promote: &[u8],
) -> Vec<PathsFromCell<W>> {
    let mut cells: Vec<Cell> = variant.board.cells().collect();
    let mut paths: Vec<_> =
        cells.iter().map(|&cell| PathsFromCell::ending_on(variant, pawns, cell)).collect();

    // A cell's paths are made of those of the cells ahead, so the cells nearest to promotion come first.
    cells.sort_by_key(|cell| moves_to_promote[cell.index()]);
    for cell in cells {
        for &next in &advances[cell.index()] {
            let is_progress = moves_to_promote[next.index()] < moves_to_promote[cell.index()];
            if is_progress {
                let onward = paths[next.index()];
                paths[cell.index()].extend_over(next, onward);
            }
        }
    }
    paths
}

/// Whether a pawn on `cell`, which is `moves_to_promote` ordinary moves from promotion, may get there in one.
fn may_promote_from(variant: &Variant, pawns: &[Piece], cell: Cell, moves_to_promote: u8) -> bool {
    if moves_to_promote <= 1 {
        return true;
    }
    let is_start_cell =
        pawns.iter().any(|pawn| variant.never_moved_piece(pawn.owner, pawn.kind, cell).unmoved);
    if !is_start_cell {
        return false;
    }
    // A double step covers two moves, and a special first move may cover any distance.
    moves_to_promote == 2 || pawns.iter().any(|&pawn| has_special_first_move(variant, pawn))
}

/// Whether a piece has a move that depends on whether it has moved before.
fn has_special_first_move(variant: &Variant, piece: Piece) -> bool {
    variant.piece(piece.kind).mechanisms().any(|mechanism| mechanism == Mechanism::FirstMove)
}
