//! Castling, along the king's own rank and never across a seam.

use crate::rules::position::make_move::Changes;
use crate::rules::variant::Army;
use crate::rules::{
    Board, Cell, IllegalMove, Kind, Modality, Move, MoveType, Piece, Player, Position, RouteSegment, Variant,
    When,
};

#[derive(Debug)]
pub(in crate::rules) struct Castle {
    owner: Player,
    pub king: Cell,
    pub rook: Cell,
    king_end: Cell,
    rook_end: Cell,
    /// The cells that must be empty, and those among them that the king crosses.
    between: Vec<Cell>,
    crossed: Vec<Cell>,
}

impl Castle {
    /// One for each `rook` that starts on its king's rank with room for both to land. `ends` may give the
    /// files on which king and rook end: towards the higher files, and towards the lower.
    pub(in crate::rules) fn find(
        board: &Board,
        owner: Player,
        army: &Army,
        [king, rook]: [Kind; 2],
        ends: [Option<[usize; 2]>; 2],
    ) -> Vec<Castle> {
        let Some(&(king, _)) = army.start.iter().find(|&&(_, kind)| kind == king) else {
            return Vec::new();
        };
        let file = |cell| board.place(cell).file() as i8;
        let towards = |(sign, ends): (i8, Option<[usize; 2]>)| {
            let at = |distance: i8| board.shifted(king, [sign * distance, 0, 0, 0]);
            let is_rook =
                |&distance: &i8| at(distance).is_some_and(|cell| army.start.contains(&(cell, rook)));
            let far =
                (1..board.files() as i8).rev().find(is_rook).filter(|&far| far > 2 || ends.is_some())?;
            let [king_end, rook_end] =
                ends.map_or([2, 1], |ends| ends.map(|end| sign * (end as i8 - file(king))));
            let passed = |distance| {
                let column = board.column_at(king, [sign, 0, 0, 0], distance as u16).unwrap_or_default();
                let is_passed = ![0, far, king_end, rook_end].contains(&distance) && distance > 0;
                at(distance).into_iter().chain(column.iter().copied().filter(move |_| is_passed))
            };
            let span = rook_end.min(1)..=far.max(king_end).max(rook_end);
            Some(Castle {
                owner,
                king,
                rook: at(far)?,
                king_end: at(king_end).filter(|_| king_end > 0)?,
                rook_end: at(rook_end)?,
                between: span.filter(|distance| ![0, far].contains(distance)).flat_map(passed).collect(),
                crossed: (1..king_end).filter_map(at).collect(),
            })
        };
        [1, -1].into_iter().zip(ends).filter_map(towards).collect()
    }

    pub(in crate::rules) fn target(&self) -> Cell {
        self.king_end
    }

    pub(super) fn as_move(&self, variant: &Variant) -> Move {
        Move::new(self.king, variant.after_transfer(self.target()), MoveType::Castling)
    }

    /// The king's steps.
    pub(in crate::rules) fn route(&self) -> Vec<RouteSegment> {
        let along = [if self.rook > self.king { 1 } else { -1 }, 0, 0, 0];
        let cells = [&[self.king], &self.crossed[..], &[self.king_end]].concat();
        cells
            .windows(2)
            .map(|pair| RouteSegment { from: pair[0], leaving: along, to: pair[1], arriving: along })
            .collect()
    }
}

impl Variant {
    /// For each castling, its player and the first cells of its king and its rook.
    pub(crate) fn castling_cells(&self) -> impl Iterator<Item = (Player, [Cell; 2])> {
        self.castles.iter().map(|castle| (castle.owner, [castle.king, castle.rook]))
    }

    /// For each of the player's castlings, the king's first cell, and those where king and rook end.
    pub(crate) fn castling_moves(&self, player: Player) -> impl Iterator<Item = [Cell; 3]> {
        self.castles
            .iter()
            .filter(move |castle| castle.owner == player)
            .map(|castle| [castle.king, castle.king_end, castle.rook_end])
    }
}

impl Position {
    fn has_right(&self, castle: &Castle) -> bool {
        [castle.king, castle.rook].iter().all(|&cell| self.piece_on(cell).is_some_and(|piece| piece.unmoved))
    }

    pub(super) fn castles_of_turn(&self) -> impl Iterator<Item = &Castle> {
        self.variant.castles.iter().filter(|castle| castle.owner == self.turn())
    }

    /// From and to.
    #[cold]
    pub(in crate::rules) fn castling_rook(&self, mv: Move) -> Option<(Cell, Cell)> {
        let castle = self.castles_of_turn().find(|castle| castle.as_move(&self.variant) == mv)?;
        Some((castle.rook, self.variant.after_transfer(castle.rook_end)))
    }

    /// What forbids a castling, apart from an attack on the cell where the king lands.
    pub(super) fn castling_obstacle(&self, castle: &Castle) -> Option<IllegalMove> {
        if !self.has_right(castle) {
            return Some(IllegalMove::CastlingRightLost);
        }
        if let Some(&cell) = castle.between.iter().find(|&&cell| self.piece_on(cell).is_some()) {
            return Some(IllegalMove::Blocked(cell));
        }
        if self.round() < self.variant.game_rules.castling_from {
            return Some(IllegalMove::CastlingTooEarly);
        }
        if let Some(cell) = [castle.king_end, castle.rook_end].into_iter().find(|&cell| !self.has_cell(cell))
        {
            return Some(IllegalMove::VacantCell(cell));
        }
        if let Some(freezer) = self.freezer_of(castle.king).or_else(|| self.freezer_of(castle.rook)) {
            return Some(IllegalMove::Frozen(freezer));
        }
        let mut way = [&castle.king].into_iter().chain(&castle.crossed).filter(|&&cell| self.has_cell(cell));
        way.find_map(|&cell| self.attacker(cell, castle.owner)).map(IllegalMove::CastlingUnderAttack)
    }

    /// The legal ones.
    pub(in crate::rules) fn castlings(&self) -> impl Iterator<Item = Move> {
        // Mostly a piece is in the way, and that is the quickest to see.
        let clear = self
            .castles_of_turn()
            .filter(|castle| castle.between.iter().all(|&cell| self.piece_on(cell).is_none()));
        let open = clear.filter(|castle| self.castling_obstacle(castle).is_none());
        open.filter_map(|castle| {
            let (castling, king) = (castle.as_move(&self.variant), self.piece_on(castle.king)?);
            // A king that can go there by an ordinary move does that: a move's name is its cells.
            let mut walks = false;
            for rule in self.variant.move_rules(king).filter(|rule| rule.modality != Modality::Capture) {
                let piece_on = |cell| self.piece_on(cell);
                self.variant
                    .walk_rule(king, castle.king, rule, piece_on, |to| walks |= to == castle.target());
            }
            walks &= castle.target() != castle.rook;
            (!walks && self.test_move(castling).is_ok()).then_some(castling)
        })
    }

    /// Forgets that a king or rook is unmoved once it has no partner left to castle with.
    pub(in crate::rules) fn drop_lost_castling_rights(&mut self, changes: &mut Changes) {
        for index in 0..self.variant.castles.len() {
            let castle = &self.variant.castles[index];
            for cell in [castle.king, castle.rook] {
                let Some(piece) = self.piece_on(cell).filter(|piece| piece.unmoved) else { continue };
                let uses =
                    |castle: &Castle| [castle.king, castle.rook].contains(&cell) && self.has_right(castle);
                let needed = self.variant.castles.iter().any(uses)
                    || self.variant.piece(piece.kind).double_step
                    || self.variant.piece(piece.kind).move_rules.iter().any(|rule| rule.when != When::Always);
                if !needed {
                    self.change(cell, Some(Piece::new(piece.owner, piece.kind)), changes);
                }
            }
        }
    }
}
