//! Where one piece can go among others that are placed freely and stand still.
//!
//! Each function studies the piece that `pieces` has on `from`, and finds nothing if there is none.

use std::collections::{BTreeSet, HashMap, VecDeque};

use crate::rules::{Cell, Kind, Modality, Piece, Player, RouteSegment, Variant};

#[derive(Clone, Debug, Default)]
pub(crate) struct PieceReach {
    /// Empty cells that it can move to.
    pub moves: Vec<Cell>,
    /// Enemies that it can take.
    pub captures: Vec<Cell>,
    /// Empty cells on which it could only capture, as a pawn does.
    pub threats: Vec<Cell>,
    /// A shortest way to each of those.
    pub routes: HashMap<Cell, Vec<RouteSegment>>,
}

impl PieceReach {
    pub(crate) fn count(&self) -> usize {
        self.moves.len() + self.captures.len()
    }
}

/// The board with the studied piece lifted off it.
struct Surroundings<'a> {
    variant: &'a Variant,
    cells: Vec<Option<Piece>>,
}

impl<'a> Surroundings<'a> {
    fn new(variant: &'a Variant, pieces: &[(Cell, Piece)], from: Cell) -> (Self, Option<Piece>) {
        let mut cells = vec![None; variant.board.cell_count()];
        // What is left over from another board or catalogue is passed over.
        let belongs = |piece: Piece| {
            piece.kind.index() < variant.pieces.len() && variant.players().contains(&piece.owner)
        };
        for &(cell, piece) in pieces.iter().filter(|entry| belongs(entry.1)) {
            if let Some(slot) = cells.get_mut(cell.index()) {
                *slot = Some(piece);
            }
        }
        let lifted = cells.get_mut(from.index()).and_then(Option::take);
        (Surroundings { variant, cells }, lifted)
    }

    fn on(&self, cell: Cell) -> Option<Piece> {
        self.cells[cell.index()]
    }

    /// All but the routes.
    fn reach(&self, piece: Piece, from: Cell) -> PieceReach {
        let sight = |modality| self.variant.sight(piece, from, modality, |cell| self.on(cell));
        let mut reach = PieceReach { moves: sight(Modality::Move), ..PieceReach::default() };
        reach.moves.retain(|&cell| self.on(cell).is_none());
        for cell in sight(Modality::Capture) {
            match self.on(cell) {
                Some(other) if other.owner == piece.owner => {}
                Some(_) => reach.captures.push(cell),
                None if reach.moves.binary_search(&cell).is_err() => reach.threats.push(cell),
                None => {}
            }
        }
        reach
    }
}

pub(crate) fn reach(variant: &Variant, pieces: &[(Cell, Piece)], from: Cell) -> PieceReach {
    let (around, Some(piece)) = Surroundings::new(variant, pieces, from) else {
        return PieceReach::default();
    };
    PieceReach {
        routes: variant.open_routes(piece, from, |cell| around.on(cell)),
        ..around.reach(piece, from)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Distances {
    /// By cell: the fewest moves that lead there, if any do. A pawn does not promote on the way.
    pub moves: Vec<Option<u16>>,
    previous: Vec<Option<Cell>>,
}

impl Distances {
    /// The cells of a shortest path with both its ends; empty if there is none.
    pub(crate) fn path(&self, to: Cell) -> Vec<Cell> {
        let end = self.moves.get(to.index()).copied().flatten().map(|_| to);
        let mut path: Vec<_> = std::iter::successors(end, |cell| self.previous[cell.index()]).collect();
        path.reverse();
        path
    }
}

pub(crate) fn distances(variant: &Variant, pieces: &[(Cell, Piece)], from: Cell) -> Distances {
    let count = variant.board.cell_count();
    let mut found = Distances { moves: vec![None; count], previous: vec![None; count] };
    let (around, Some(piece)) = Surroundings::new(variant, pieces, from) else { return found };
    found.moves[from.index()] = Some(0);
    let mut waiting = VecDeque::from([(from, 0)]);
    while let Some((here, moves)) = waiting.pop_front() {
        let reach = around.reach(Piece { unmoved: piece.unmoved && moves == 0, ..piece }, here);
        for to in reach.moves.into_iter().chain(reach.captures) {
            if found.moves[to.index()].is_none() {
                found.moves[to.index()] = Some(moves + 1);
                found.previous[to.index()] = Some(here);
                waiting.push_back((to, moves + 1));
            }
        }
    }
    found
}

#[derive(Clone, Debug)]
pub(crate) struct Mobility {
    /// By cell: the moves and captures that the piece would have there; 0 under another piece.
    pub counts: Vec<usize>,
    pub sum: usize,
}

pub(crate) fn mobility(variant: &Variant, pieces: &[(Cell, Piece)], from: Cell) -> Mobility {
    let (around, piece) = Surroundings::new(variant, pieces, from);
    let count = |cell| match piece.filter(|_| around.on(cell).is_none()) {
        Some(piece) => around.reach(Piece::new(piece.owner, piece.kind), cell).count(),
        None => 0,
    };
    let counts: Vec<_> = variant.board.cells().map(count).collect();
    Mobility { sum: counts.iter().sum(), counts }
}

/// The levels that a piece gets to from the middle of those on which it starts or is promoted, in rising order.
pub(crate) fn levels_of(variant: &Variant, piece: Piece) -> Vec<usize> {
    let (board, army) = (&variant.board, variant.army(piece.owner));
    let becomes = |kind: Kind| kind == piece.kind || variant.piece(kind).promotions.contains(&piece.kind);
    let level = |cell| board.place(cell).level();
    let mut waiting: Vec<_> =
        army.start.iter().filter(|start| becomes(start.1)).map(|start| level(start.0)).collect();
    let mut levels = BTreeSet::new();
    while let Some(next) = waiting.pop() {
        let middle = board.shifted(board.middle(), [0, 0, next as i8 - level(board.middle()) as i8, 0]);
        if let Some(from) = middle.filter(|_| levels.insert(next)) {
            let rules = variant.piece(piece.kind).move_rules.iter().filter(|rule| !rule.remote);
            waiting.extend(rules.flat_map(|rule| variant.reach_by(piece, from, rule)).map(level));
        }
    }
    levels.into_iter().collect()
}

/// As in Maack's table.
pub(crate) fn empty_board_sum(variant: &Variant, kind: Kind) -> usize {
    mobility(variant, &[(Cell(0), Piece::new(Player::White, kind))], Cell(0)).sum
}
