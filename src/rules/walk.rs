//! A piece's moves, walked step by step. This defines what the tables hold, explains refusals, and
//! covers the rare cases that the tables leave out.

use std::convert::Infallible;

use super::steps::{Flow, Hop};
use super::{Cell, Gait, Kind, Move, Origin, Passant, Piece, Position, Purpose, Role, Special, Variant};

impl Variant {
    pub(super) fn gaits(&self, piece: Piece) -> impl Iterator<Item = &Gait> {
        self.piece(piece.kind).gaits.iter().filter(move |gait| gait.open_to(piece))
    }

    /// Visits each step of a gait, up to and including the first piece on each ray.
    #[inline]
    pub(super) fn travel(
        &self,
        piece: Piece,
        from: Cell,
        gait: &Gait,
        piece_on: impl Fn(Cell) -> Option<Piece>,
        mut visit: impl FnMut(Hop, Hop),
    ) {
        for &direction in gait.directions(self.army(piece.owner).facing[from.index()]) {
            if gait.blockable && self.leap_blocker(from, self.steps.vector(direction), &piece_on).is_some() {
                continue;
            }
            let _ =
                self.steps.ray::<Infallible>(Hop { cell: from, direction }, gait.range, |before, hop, _| {
                    visit(before, hop);
                    if piece_on(hop.cell).is_none() { Flow::Pass } else { Flow::Stop }
                });
        }
    }

    /// Visits the double steps that are open to a piece.
    pub(super) fn double_steps(
        &self,
        piece: Piece,
        from: Cell,
        piece_on: impl Fn(Cell) -> Option<Piece>,
        mut visit: impl FnMut(Passant),
    ) {
        if !(self.laws.double_step && piece.unmoved && self.piece(piece.kind).role == Role::Pawn) {
            return;
        }
        let facing = self.army(piece.owner).facing[from.index()];
        for gait in self.gaits(piece).filter(|gait| gait.purpose != Purpose::Capture && gait.range == 1) {
            for &direction in gait.directions(facing) {
                let _ = self.steps.ray::<Infallible>(
                    Hop { cell: from, direction },
                    2,
                    |before, hop, distance| {
                        if piece_on(hop.cell).is_some() {
                            return Flow::Stop;
                        }
                        if distance == 2 {
                            visit(Passant { skipped: before.cell, pawn: hop.cell });
                        }
                        Flow::Pass
                    },
                );
            }
        }
    }
}

impl Position {
    pub(super) fn must_place_king(&self) -> bool {
        self.king(self.turn()).is_none() && self.variant.king().is_some()
    }

    /// `taken` remembers the last origin that reached each cell: several routes are one move.
    pub(super) fn push_piece_moves(
        &self,
        from: Cell,
        piece: Piece,
        taken: &mut [Option<Cell>],
        moves: &mut Vec<Move>,
    ) {
        let variant = &*self.variant;
        let is_pawn = variant.piece(piece.kind).role == Role::Pawn;
        let mut push = |to: Cell, special: Special| {
            if taken[to.index()].replace(from) == Some(from) {
                return;
            }
            let mv = Move { special, ..Move::plain(Origin::Cell(from), to) };
            if is_pawn && variant.promotes(piece, to) {
                moves.extend(variant.promotions.iter().map(|&kind| Move { promotion: Some(kind), ..mv }));
            } else {
                moves.push(mv);
            }
        };
        let piece_on = |cell| self.piece_on(cell);
        if is_pawn {
            for passant in self.state.passants.into_iter().flatten().filter(|p| piece_on(p.skipped).is_none())
            {
                let special = Special::EnPassant { victim: passant.pawn };
                // A pawn that can also step there does that if taking would expose its king.
                let steps_instead = || {
                    let taking = Move { special, ..Move::plain(Origin::Cell(from), passant.skipped) };
                    variant.reach(piece, from, Purpose::Move).contains(&passant.skipped)
                        && self.exposes_king_to(taking).is_some()
                };
                for gait in variant.gaits(piece).filter(|gait| gait.purpose != Purpose::Move) {
                    variant.travel(piece, from, gait, piece_on, |_, hop| {
                        if hop.cell == passant.skipped && !steps_instead() {
                            push(hop.cell, special);
                        }
                    });
                }
            }
        }
        for gait in variant.gaits(piece) {
            variant.travel(piece, from, gait, piece_on, |_, hop| {
                let allowed = match piece_on(hop.cell) {
                    None => gait.purpose != Purpose::Capture,
                    Some(other) => gait.purpose != Purpose::Move && other.owner != piece.owner,
                };
                if allowed {
                    push(hop.cell, Special::None);
                }
            });
        }
        variant.double_steps(piece, from, piece_on, |step| {
            push(step.pawn, Special::DoubleStep { skipped: step.skipped });
        });
    }

    pub(super) fn placement_checks(&self, kind: Kind, on: Cell) -> bool {
        let piece = Piece::new(self.turn(), kind);
        let is_enemy_king =
            |cell| self.state.kings.contains(&Some(cell)) && self.king(self.turn()) != Some(cell);
        let mut checks = false;
        for gait in self.variant.gaits(piece).filter(|gait| gait.purpose != Purpose::Move) {
            self.variant.travel(
                piece,
                on,
                gait,
                |cell| self.piece_on(cell),
                |_, hop| checks |= is_enemy_king(hop.cell),
            );
        }
        checks
    }

    /// The cell of a piece that would attack the mover's king after this move.
    pub(super) fn exposes_king_to(&self, mv: Move) -> Option<Cell> {
        let mover = self.mover(mv.from)?;
        let is_king = self.variant.piece(mover.kind).role == Role::King;
        let king = if is_king { mv.to } else { self.king(mover.owner)? };
        let (also_left, also_filled) = match mv.special {
            Special::EnPassant { victim } => (Some(victim), None),
            Special::Castle { rook_from, rook_to } => (Some(rook_from), Some(rook_to)),
            Special::None | Special::DoubleStep { .. } => (None, None),
        };
        self.attacker(king, mover.owner, |cell| {
            if cell == mv.to || Some(cell) == also_filled {
                Some(mover)
            } else if Origin::Cell(cell) == mv.from || Some(cell) == also_left {
                None
            } else {
                self.piece_on(cell)
            }
        })
    }
}
