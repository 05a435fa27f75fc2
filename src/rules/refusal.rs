//! Why a move that a player tried is not legal.

use super::{Cell, Kind, Move, Origin, Piece, Position, Purpose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    GameOver,
    NoPiece(Cell),
    NotOnTurn(Piece),
    NotItsMove(Piece),
    /// The piece on this cell is in the way.
    Blocked(Cell),
    /// The piece on this cell stands on the target, and cannot be taken by its own side or by a placement.
    Occupied(Cell),
    MovesButCannotCapture(Piece),
    CapturesButCannotMove(Piece),
    /// The piece on this cell would attack the king.
    LeavesKingTo(Cell),
    CastlingRightLost,
    /// The piece on this cell attacks the king, or the cell that it would cross.
    CastlingUnderAttack(Cell),
    NotInReserve(Kind),
    KingFirst,
    PlacementChecks,
    PlacementPromotes,
}

impl Position {
    /// What forbids the move, or nothing if it is legal (with some promotion, if it promotes).
    pub(crate) fn refusal(&self, from: Origin, to: Cell) -> Option<Refusal> {
        let legal = self.legal_moves();
        if legal.iter().any(|mv| mv.from == from && mv.to == to) {
            return None;
        }
        if legal.is_empty() {
            return Some(Refusal::GameOver);
        }
        let tried = match from {
            Origin::Cell(from) => self.try_move(from, to),
            Origin::Reserve(kind) => self.try_placement(kind, to),
        };
        tried.map_or_else(Some, |mv| self.exposes_king_to(mv).map(Refusal::LeavesKingTo))
    }

    fn try_move(&self, from: Cell, to: Cell) -> Result<Move, Refusal> {
        let piece = self.piece_on(from).ok_or(Refusal::NoPiece(from))?;
        if piece.owner != self.turn() {
            return Err(Refusal::NotOnTurn(piece));
        }
        if self.must_place_king() {
            return Err(Refusal::KingFirst);
        }
        let mut moves = Vec::new();
        self.push_piece_moves(from, piece, &mut vec![None; self.cells.len()], &mut moves);
        if let Some(&mv) = moves.iter().find(|mv| mv.to == to) {
            return Ok(mv);
        }
        if let Some(castle) =
            self.castles_of_turn().find(|castle| castle.king == from && castle.as_move().to == to)
            && self.king(piece.owner) == Some(from)
        {
            return self.castling_obstacle(castle).map_or(Ok(castle.as_move()), Err);
        }
        let reaches = |purpose| self.variant.reach(piece, from, purpose).contains(&to);
        Err(match self.piece_on(to) {
            _ if !reaches(Purpose::Both) => Refusal::NotItsMove(piece),
            Some(other) if other.owner == piece.owner => Refusal::Occupied(to),
            Some(_) if !reaches(Purpose::Capture) => Refusal::MovesButCannotCapture(piece),
            None if !reaches(Purpose::Move) => Refusal::CapturesButCannotMove(piece),
            _ => self.blocker(piece, from, to).map_or(Refusal::NotItsMove(piece), Refusal::Blocked),
        })
    }

    /// The first piece on the shortest way that an empty board would offer.
    fn blocker(&self, piece: Piece, from: Cell, to: Cell) -> Option<Cell> {
        let mut skipped = None;
        self.variant.double_steps(
            piece,
            from,
            |_| None,
            |step| {
                skipped = skipped.or((step.pawn == to).then_some(step.skipped));
            },
        );
        let route = self.variant.routes(piece, from, |_| None).remove(&to).unwrap_or_default();
        let passed = route.iter().map(|leg| leg.to).filter(|&cell| cell != to);
        passed
            .chain(skipped)
            .find(|&cell| self.piece_on(cell).is_some())
            .or_else(|| self.variant.leap_blocker(from, route.first()?.leaving, |cell| self.piece_on(cell)))
    }

    fn try_placement(&self, kind: Kind, to: Cell) -> Result<Move, Refusal> {
        if !self.reserve(self.turn()).any(|(held, _)| held == kind) {
            Err(Refusal::NotInReserve(kind))
        } else if self.must_place_king() && self.variant.king() != Some(kind) {
            Err(Refusal::KingFirst)
        } else if self.piece_on(to).is_some() {
            Err(Refusal::Occupied(to))
        } else if self.variant.promotes(Piece::new(self.turn(), kind), to) {
            Err(Refusal::PlacementPromotes)
        } else if self.placement_checks(kind, to) {
            Err(Refusal::PlacementChecks)
        } else {
            Ok(Move::plain(Origin::Reserve(kind), to))
        }
    }
}
