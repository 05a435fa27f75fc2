//! The attack map: who attacks what in one position.
//!
//! The map serves the evaluation, static exchange evaluation and the move picker. The search keeps one for
//! each ply, and updates it from the map of the ply before, since a move changes the attacks of few pieces.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::attacked_cells::SideAttacks;
use super::evaluator::Evaluator;
use super::pawn_structure::PawnStructure;
use super::pawn_table::PawnTable;
use super::piece_values::PieceClass;
use super::players::{MAX_PLAYERS, other_player_indices, sole_opponent_index};
use super::side_map::{Occupancy, PieceInfo, SideMap};
use crate::rules::{Cell, CellSet, Kind, Move, Player, Position};

/// Every player's pieces in one position, with the cells that they attack.
#[derive(Clone)]
pub(crate) struct AttackMap<const W: usize> {
    /// Each player's part of the map, indexed by player.
    pub(super) sides: [SideMap<W>; MAX_PLAYERS],
    /// Indexed by player: what their two enemies attack together. It is kept only in a game of three.
    joint_enemy_attacks: [SideAttacks<W>; MAX_PLAYERS],
    has_three_players: bool,
    pub(super) pawn_structure: PawnStructure<W>,
    /// The cells on which any piece stands, even one of a player who is out.
    pub(super) occupied: CellSet<W>,
}

/// The cells on which a piece could be captured at a loss.
pub(crate) struct DangerCells<const W: usize> {
    /// These are unsafe for a piece that stands there already.
    pub unsafe_to_stay: CellSet<W>,
    /// These are unsafe for a piece that moves there.
    pub unsafe_to_enter: CellSet<W>,
}

impl<const W: usize> AttackMap<W> {
    /// Returns the map of an empty board.
    pub(crate) fn new() -> Self {
        AttackMap {
            sides: std::array::from_fn(|_| SideMap::empty()),
            joint_enemy_attacks: [SideAttacks::NONE; MAX_PLAYERS],
            has_three_players: false,
            pawn_structure: PawnStructure::empty(),
            occupied: CellSet::EMPTY,
        }
    }

    /// Works out the map of a position from nothing. The search uses the quicker [`AttackMap::update`].
    pub(crate) fn from_position(evaluator: &Evaluator, position: &Position) -> Self {
        let expected_nodes = 0;
        let mut pawn_table = PawnTable::new(expected_nodes);
        let mut map = AttackMap::new();
        map.update(evaluator, position, &AttackMap::new(), &mut pawn_table);
        map
    }

    /// Makes this the map of `position`, reusing what is still true of `before`.
    ///
    /// `before` is the map of an empty board. If the variant has [`Evaluator::has_local_attacks`], it may
    /// instead be the map of the position one move earlier.
    #[inline(always)]
    pub(crate) fn update(
        &mut self,
        evaluator: &Evaluator,
        position: &Position,
        before: &Self,
        pawn_table: &mut PawnTable<W>,
    ) {
        let players = position.variant().players();
        let occupied = position.occupied();
        let changed = symmetric_difference(occupied, before.occupied);
        let occupancy = Occupancy { occupied: &occupied, changed: &changed };

        // Find each player's pieces and pawns.
        let mut pawns = [CellSet::EMPTY; MAX_PLAYERS];
        let mut have_pawns_changed = false;
        for &player in players {
            let side = &mut self.sides[player.index()];
            side.cells = if position.is_out(player) { CellSet::EMPTY } else { position.cells_of(player) };

            let old_pawns = before.pawn_structure.pawns[player.index()];
            let new_pawns = &mut pawns[player.index()];
            *new_pawns = old_pawns & side.cells;
            let arrivals = side.carry_over_pieces(evaluator, position, before.side(player), occupancy);
            side.add_arrivals(evaluator, position, arrivals, &occupied, new_pawns);
            have_pawns_changed |= !symmetric_difference(*new_pawns, old_pawns).is_empty();
        }

        let pawn_structure =
            if have_pawns_changed { pawn_table.get(evaluator, &pawns) } else { &before.pawn_structure };
        self.pawn_structure = *pawn_structure;

        // Sum up what each player's pieces and pawns attack together.
        for &player in players {
            let side = &mut self.sides[player.index()];
            side.sum_attacks_and_material(evaluator, position, player, &self.pawn_structure);
            side.update_checking_cells(evaluator, player, before.side(player), occupancy);
        }

        self.occupied = occupied;
        self.has_three_players = players.len() == 3;
        if self.has_three_players {
            self.update_joint_enemy_attacks();
        }
    }

    /// Merges, for each of three players, the attacks of the other two.
    #[inline(always)]
    fn update_joint_enemy_attacks(&mut self) {
        for player in Player::ALL {
            let [first_enemy, second_enemy] = other_player_indices(player);
            let joint_attacks = &mut self.joint_enemy_attacks[player.index()];
            *joint_attacks = self.sides[first_enemy].attacks;
            joint_attacks.merge(&self.sides[second_enemy].attacks);
        }
    }

    /// Returns one player's part of the map.
    #[inline(always)]
    pub(super) fn side(&self, player: Player) -> &SideMap<W> {
        &self.sides[player.index()]
    }

    /// Returns the side of the player's opponent. Of two opponents, it is the one with more material.
    #[inline(always)]
    pub(super) fn main_enemy(&self, player: Player) -> &SideMap<W> {
        let [first_index, second_index] = other_player_indices(player);
        let first = &self.sides[first_index];
        let second = &self.sides[second_index];
        // A bare king has no material, but must still rank above a player who is absent or out.
        let strength = |side: &SideMap<W>| (!side.cells.is_empty(), side.material);
        if strength(first) >= strength(second) { first } else { second }
    }

    /// Returns what all the enemies of `player` attack.
    #[inline(always)]
    pub(super) fn attacks_against(&self, player: Player) -> &SideAttacks<W> {
        if self.has_three_players {
            &self.joint_enemy_attacks[player.index()]
        } else {
            &self.sides[sole_opponent_index(player)].attacks
        }
    }

    /// Whether any enemy of `defender` attacks the cell.
    #[inline(always)]
    pub(crate) fn is_attacked(&self, cell: Cell, defender: Player) -> bool {
        self.attacks_against(defender).once.contains(cell)
    }

    /// Whether the player has any piece besides pawns and a king, on the board or in reserve.
    #[inline(always)]
    pub(crate) fn has_officers(&self, player: Player) -> bool {
        self.side(player).non_pawn_material > 0
    }

    /// Returns the player's pieces on the board, except for those in the pawn structure.
    #[inline(always)]
    pub(crate) fn pieces(&self, player: Player) -> &[PieceInfo<W>] {
        &self.side(player).pieces
    }

    /// Returns the cells of the player's pawns in the pawn structure.
    #[inline(always)]
    pub(crate) fn pawns(&self, player: Player) -> CellSet<W> {
        self.pawn_structure.pawns[player.index()]
    }

    /// Returns the cells that the player's pawns in the pawn structure attack.
    #[inline(always)]
    pub(crate) fn pawn_attacks(&self, player: Player) -> CellSet<W> {
        self.pawn_structure.attacks[player.index()].once
    }

    /// Returns a hash of the cells of all the pawns.
    #[inline(always)]
    pub(crate) fn pawn_key(&self) -> u64 {
        self.pawn_structure.key
    }

    /// Returns the cells from which a piece of this kind would check the king of `defender`.
    ///
    /// The cells are found by looking outwards from the king, so they are only a guess for a piece that
    /// does not move the same way back.
    #[inline(always)]
    pub(crate) fn checking_cells(&self, defender: Player, kind: Kind) -> CellSet<W> {
        // The list is empty if the defender has no king.
        let by_kind = &self.side(defender).checking_cells;
        by_kind.get(kind.index()).copied().unwrap_or(CellSet::EMPTY)
    }

    /// Returns the cells where one of the player's pieces of this class could be captured at a loss.
    #[inline(always)]
    pub(crate) fn danger_cells(&self, player: Player, class: PieceClass) -> DangerCells<W> {
        let enemy_attacks = self.attacks_against(player);
        let outranked = enemy_attacks.by_cheaper_class[class.index()];
        let guarded = &self.side(player).guarded;
        // Any piece but a pawn guards its target itself before it moves, so the target needs a second guard.
        let guarded_after_move = if class == PieceClass::Pawn { &guarded.once } else { &guarded.twice };

        let unsafe_to_stay = outranked | (enemy_attacks.once - guarded.once);
        let unsafe_to_enter = outranked | (enemy_attacks.once - *guarded_after_move);
        DangerCells { unsafe_to_stay, unsafe_to_enter }
    }

    /// Whether a pseudo-legal move leaves the mover's king safe.
    ///
    /// The mover must not be in check, and the variant must have [`Evaluator::has_plain_moves`].
    #[inline(always)]
    pub(crate) fn is_legal(&self, position: &Position, mv: Move) -> bool {
        let mover = position.turn();
        let (Some(king), Some(from)) = (position.king(mover), mv.from().cell()) else {
            return true;
        };
        if from == king {
            return !self.is_attacked(mv.to(), mover);
        }
        // Only a piece that is attacked can be pinned.
        if !self.is_attacked(from, mover) {
            return true;
        }
        !self.uncovers_king(position, from, mv.to(), king)
    }

    /// Whether moving a piece of the player to move opens an enemy's line to their king.
    fn uncovers_king(&self, position: &Position, from: Cell, to: Cell, king: Cell) -> bool {
        let variant = position.variant();
        let occupied_after = self.occupied.without(from).with(to);
        for enemy_index in other_player_indices(position.turn()) {
            for enemy in &self.sides[enemy_index].pieces {
                // An enemy on `to` is captured by the move.
                let may_pin = enemy.attacks.contains(from) && enemy.cell != to;
                if may_pin && variant.attacks_cell(enemy.piece, enemy.cell, king, &occupied_after) {
                    return true;
                }
            }
        }
        false
    }
}

/// Returns the cells that are in just one of two sets.
#[inline(always)]
fn symmetric_difference<const W: usize>(first: CellSet<W>, second: CellSet<W>) -> CellSet<W> {
    (first - second) | (second - first)
}
