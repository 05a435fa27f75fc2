//! Which pieces attack and defend a cell.
//!
//! Legality plays no part here. A pinned piece counts as an attacker, since it still keeps a king away.
//!
//! Some questions are asked with one piece *lifted* off the board, so that lines pass through its cell.

use crate::rules::{Cell, Modality, Piece, Player, Position};

/// The cells of the pieces that attack a cell, and of those that defend it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contest {
    pub attackers: Vec<Cell>,
    pub defenders: Vec<Cell>,
}

/// Returns the pieces that attack and defend `cell`.
///
/// The defenders belong to the owner of the piece on the cell, or to the player to move if it is empty. If
/// `arriving_from` is given, the answer is as if the piece that stands there had moved to `cell`.
pub(crate) fn attackers_and_defenders(
    position: &Position,
    cell: Cell,
    arriving_from: Option<Cell>,
) -> Contest {
    let defending_side = match position.piece_on(arriving_from.unwrap_or(cell)) {
        Some(piece) => piece.owner,
        None => position.turn(),
    };

    // In a variant with transfers, a piece that captures here passes on to another cell. It has to be taken
    // back where it ends, so that is the cell which a defender must cover.
    let is_occupied = position.piece_on(cell).is_some();
    let recapture_cell = if is_occupied { position.variant().after_transfer(cell) } else { cell };

    let mut attackers = Vec::new();
    let mut defenders = Vec::new();
    for attacks in attacks_of_all_pieces(position, arriving_from) {
        let is_the_contested_piece = attacks.from == cell || Some(attacks.from) == arriving_from;
        if is_the_contested_piece {
            continue;
        }
        if attacks.owner == defending_side {
            if attacks.covers(recapture_cell) {
                defenders.push(attacks.from);
            }
        } else if attacks.covers(cell) {
            attackers.push(attacks.from);
        }
    }
    Contest { attackers, defenders }
}

/// Returns how many of the player's pieces could capture on each cell, indexed by [`Cell::index`].
pub(crate) fn attack_counts(position: &Position, player: Player) -> Vec<u16> {
    let mut counts = vec![0; position.variant().board.cell_count()];
    for attacks in attacks_of_all_pieces(position, None) {
        if attacks.owner != player {
            continue;
        }
        for cell in attacks.cells {
            counts[cell.index()] += 1;
        }
    }
    counts
}

/// The cells on which one piece could capture, whatever stands on them.
pub(super) struct PieceAttacks {
    /// The cell of the attacking piece.
    pub from: Cell,
    /// The owner of the attacking piece.
    pub owner: Player,
    cells: Vec<Cell>,
}

impl PieceAttacks {
    /// Works out the attacks of the piece on `from`, with the cell `lifted` counted as empty.
    fn new(position: &Position, piece: Piece, from: Cell, lifted: Option<Cell>) -> PieceAttacks {
        let piece_on = |cell| piece_unless_lifted(position, cell, lifted);
        let mut cells = position.variant().sight(piece, from, Modality::Capture, piece_on);
        // The cells of a movable platform are missing while the platform is elsewhere.
        cells.retain(|&cell| position.has_cell(cell));
        PieceAttacks { from, owner: piece.owner, cells }
    }

    /// Returns whether the piece could capture on `cell`.
    pub(super) fn covers(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }
}

/// Returns the attacks of every piece that can act, which means that it is not frozen and that its owner is
/// still in the game. The piece on `lifted` blocks no line, but its own attacks are listed.
pub(super) fn attacks_of_all_pieces(
    position: &Position,
    lifted: Option<Cell>,
) -> impl Iterator<Item = PieceAttacks> {
    let frozen_cells = position.frozen_cells();
    position
        .pieces()
        .filter(move |(cell, piece)| !position.is_out(piece.owner) && !frozen_cells.contains(cell))
        .map(move |(cell, piece)| PieceAttacks::new(position, piece, cell, lifted))
}

/// Returns the piece on `cell`, as if the one on `lifted` had been taken off the board.
pub(crate) fn piece_unless_lifted(position: &Position, cell: Cell, lifted: Option<Cell>) -> Option<Piece> {
    if Some(cell) == lifted {
        return None;
    }
    position.piece_on(cell)
}
