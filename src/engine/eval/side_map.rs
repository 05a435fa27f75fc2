//! One player's part of the attack map, and the steps in which [`super::AttackMap::update`] renews it.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::attacked_cells::{AttackedCells, SideAttacks};
use super::evaluator::Evaluator;
use super::pawn_structure::PawnStructure;
use super::piece_values::{PAWN_VALUE, PieceClass};
use crate::rules::{Cell, CellSet, Piece, Player, Position};

/// One player's pieces, attacks and material. It is empty once the player is out.
#[derive(Clone)]
pub(super) struct SideMap<const W: usize> {
    /// The cells of all the player's pieces, pawns included.
    pub cells: CellSet<W>,
    /// The pieces that are not part of the pawn structure, in no fixed order.
    pub pieces: Vec<PieceInfo<W>>,
    pub attacks: SideAttacks<W>,
    /// The cells on which the player could recapture if an enemy captured there. They differ from the
    /// attacked cells only under a transfer, where the captor is taken back on the cell that it passes to.
    pub guarded: AttackedCells<W>,
    /// The cell of the player's only piece of the king's class, whether or not that piece is royal.
    pub king: Option<Cell>,
    /// The cells that the king attacks.
    pub king_zone: CellSet<W>,
    /// Indexed by kind: the cells from which such a piece would attack the king, supposing that it moves the
    /// same way back. The list is empty if there is no king.
    pub checking_cells: Vec<CellSet<W>>,
    /// The value of the player's pieces on the board and in reserve, in centipawns.
    pub material: i32,
    /// The officers' part of `material`.
    pub non_pawn_material: i32,
    /// Whether the player has a piece of [`PieceClass::Major`], on the board or in reserve.
    pub has_major_piece: bool,
}

/// A piece on the board that is not part of the pawn structure, with the cells that it attacks.
#[derive(Clone, Copy)]
pub(crate) struct PieceInfo<const W: usize> {
    pub attacks: CellSet<W>,
    pub cell: Cell,
    pub piece: Piece,
    pub class: PieceClass,
}

/// Which cells are occupied, and how that differs from the map that is being updated from.
#[derive(Clone, Copy)]
pub(super) struct Occupancy<'a, const W: usize> {
    pub occupied: &'a CellSet<W>,
    /// The cells that have been filled or emptied.
    pub changed: &'a CellSet<W>,
}

impl<const W: usize> SideMap<W> {
    /// Returns the side of a player who has no pieces.
    pub(super) fn empty() -> Self {
        SideMap {
            cells: CellSet::EMPTY,
            pieces: Vec::new(),
            attacks: SideAttacks::NONE,
            guarded: AttackedCells::NONE,
            king: None,
            king_zone: CellSet::EMPTY,
            checking_cells: Vec::new(),
            material: 0,
            non_pawn_material: 0,
            has_major_piece: false,
        }
    }

    /// Copies the pieces of `before` that still stand where they stood, and renews their attacks if need be.
    /// Returns the cells on which the player's other pieces have arrived.
    ///
    /// `self.cells` must be up to date already.
    #[inline(always)]
    pub(super) fn carry_over_pieces(
        &mut self,
        evaluator: &Evaluator,
        position: &Position,
        before: &Self,
        occupancy: Occupancy<'_, W>,
    ) -> CellSet<W> {
        let variant = &*evaluator.variant;
        let mut arrivals = self.cells - before.cells;

        self.pieces.clear();
        if !self.cells.is_empty() {
            self.pieces.extend_from_slice(&before.pieces);
        }

        let mut index = 0;
        while let Some(info) = self.pieces.get_mut(index) {
            let has_left = position.piece_on(info.cell) != Some(info.piece);
            if has_left {
                // In castling, another of the player's pieces may have taken its place.
                if self.cells.contains(info.cell) {
                    arrivals = arrivals.with(info.cell);
                }
                // This moves the last piece to `index`, so the index stays as it is.
                self.pieces.swap_remove(index);
                continue;
            }
            if evaluator.kind(info.piece.kind).are_attacks_stale(&info.attacks, occupancy.changed) {
                info.attacks = variant.attacks(info.piece, info.cell, occupancy.occupied);
            }
            index += 1;
        }
        arrivals
    }

    /// Adds each piece on the cells of `arrivals`: to `pawns` if it is part of the pawn structure, and
    /// otherwise to the list of pieces.
    #[inline(always)]
    pub(super) fn add_arrivals(
        &mut self,
        evaluator: &Evaluator,
        position: &Position,
        arrivals: CellSet<W>,
        occupied: &CellSet<W>,
        pawns: &mut CellSet<W>,
    ) {
        let variant = &*evaluator.variant;
        for cell in arrivals {
            let Some(piece) = position.piece_on(cell) else {
                continue;
            };
            if Some(piece.kind) == evaluator.pawn_kind {
                *pawns = pawns.with(cell);
            } else {
                let attacks = variant.attacks(piece, cell, occupied);
                let class = evaluator.kind(piece.kind).class;
                self.pieces.push(PieceInfo { attacks, cell, piece, class });
            }
        }
    }

    /// Works out the side's attacks, king and material, in one pass over its list of pieces.
    #[inline(always)]
    pub(super) fn sum_attacks_and_material(
        &mut self,
        evaluator: &Evaluator,
        position: &Position,
        player: Player,
        pawn_structure: &PawnStructure<W>,
    ) {
        let variant = &*evaluator.variant;
        let frozen = position.frozen_set::<W>();
        let vacant = position.vacant_cells();

        let mut attacked = pawn_structure.attacks[player.index()];
        let mut attacks_by_class = [CellSet::EMPTY; PieceClass::COUNT];
        attacks_by_class[PieceClass::Pawn.index()] = attacked.once;
        let mut material_by_class = [0; PieceClass::COUNT];
        self.king = None;

        for info in &mut self.pieces {
            if !evaluator.has_local_attacks {
                // A frozen piece attacks nothing, and no piece attacks a cell that its platform has left.
                info.attacks =
                    if frozen.contains(info.cell) { CellSet::EMPTY } else { info.attacks - vacant };
            }
            attacks_by_class[info.class.index()] |= info.attacks;
            attacked.add(info.attacks);
            material_by_class[info.class.index()] += evaluator.kind(info.piece.kind).value;
            if info.class == PieceClass::King {
                self.king = Some(info.cell);
            }
        }

        if evaluator.has_reserves && !position.is_out(player) {
            for (kind, count) in position.reserve(player) {
                let kind = evaluator.kind(kind);
                material_by_class[kind.class.index()] += i32::from(count) * kind.value;
            }
        }

        self.attacks.set(&attacked, &attacks_by_class);
        self.guarded = AttackedCells {
            once: variant.all_before_transfer(attacked.once),
            twice: variant.all_before_transfer(attacked.twice),
        };
        self.king_zone = attacks_by_class[PieceClass::King.index()];
        self.set_material(material_by_class, pawn_structure.pawns[player.index()].len());
    }

    /// Sets the material from that of the pieces outside the pawn structure, and the number of pawns in it.
    #[inline(always)]
    fn set_material(&mut self, material_by_class: [i32; PieceClass::COUNT], pawn_count: u32) {
        let [other_pawns, minor, medium, major, _king] = material_by_class;
        self.non_pawn_material = minor + medium + major;
        self.has_major_piece = major > 0;
        self.material = self.non_pawn_material + other_pawns + PAWN_VALUE * pawn_count as i32;
    }

    /// Finds the cells from which each kind of piece would check the king, by placing such a piece on the
    /// king's cell and taking its attacks. `self.king` must be up to date already.
    #[inline(always)]
    pub(super) fn update_checking_cells(
        &mut self,
        evaluator: &Evaluator,
        player: Player,
        before: &Self,
        occupancy: Occupancy<'_, W>,
    ) {
        self.checking_cells.clear();
        let Some(king) = self.king else {
            return;
        };

        let has_king_moved = before.king != self.king;
        if has_king_moved {
            self.checking_cells.resize(evaluator.kinds.len(), CellSet::EMPTY);
        } else {
            self.checking_cells.extend_from_slice(&before.checking_cells);
        }

        for (cells, kind) in self.checking_cells.iter_mut().zip(&evaluator.kinds) {
            if !kind.gives_checks {
                continue;
            }
            if has_king_moved || kind.are_attacks_stale(cells, occupancy.changed) {
                *cells = evaluator.variant.attacks(Piece::new(player, kind.kind), king, occupancy.occupied);
            }
        }
    }
}
