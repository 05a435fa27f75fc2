//! Which pieces attack a cell, and which moves may give check. The answers come from the attack tables.
//!
//! Pieces need not attack symmetrically, so attackers are not found by looking outward from the
//! cell, as in orthodox engines. Each enemy piece is asked in turn.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.
//! `by_width!` runs an expression with the `W` that fits a variant.

use super::attack_tables::AttackTable;
use crate::rules::{Cell, CellSet, Move, MoveType, Origin, Piece, Player, Position, by_width};

/// A piece that would attack the enemy king on an empty board. Only such a piece can give a
/// discovered check.
struct Sniper<'a> {
    cell: Cell,
    attacks: &'a AttackTable,
}

impl Sniper<'_> {
    /// Returns whether a piece on `cell` could be in this piece's way.
    fn may_be_blocked_on(&self, cell: Cell) -> bool {
        self.attacks.has_hidden_blockers || self.attacks.pseudo_attacks_cell(self.cell, cell)
    }
}

impl Position {
    /// Returns whether the player has a king that is attacked.
    pub fn in_check(&self, player: Player) -> bool {
        let Some(king) = self.king(player) else { return false };
        self.first_attacker(king, player).is_some()
    }

    /// Returns the cells of the pieces that attack the player's king.
    pub(crate) fn checkers(&self, player: Player) -> Vec<Cell> {
        let Some(king) = self.king(player) else { return Vec::new() };
        by_width!(self.variant, W => {
            let enemies = self.active_enemies::<W>(player);
            self.attackers_among(king, enemies, self.occupied()).collect()
        })
    }

    /// Returns the cell of an enemy of `defender` that attacks `target`, or `None` if there is none.
    pub(super) fn first_attacker(&self, target: Cell, defender: Player) -> Option<Cell> {
        by_width!(self.variant, W => {
            let enemies = self.active_enemies::<W>(defender);
            self.attackers_among(target, enemies, self.occupied()).next()
        })
    }

    /// Returns those of `enemies` that attack `target` when the pieces in the way are `occupied`.
    #[inline(always)]
    pub(super) fn attackers_among<const W: usize>(
        &self,
        target: Cell,
        enemies: CellSet<W>,
        occupied: CellSet<W>,
    ) -> impl Iterator<Item = Cell> {
        enemies.into_iter().filter(move |&from| {
            let Some(piece) = self.piece_on(from) else { return false };
            self.variant.attacks_cell(piece, from, target, &occupied) && !self.is_out(piece.owner)
        })
    }

    /// Returns the cells of the pieces that can attack `player`: the opponents' that are not frozen.
    #[inline(always)]
    pub(super) fn active_enemies<const W: usize>(&self, player: Player) -> CellSet<W> {
        self.opponent_pieces(player) - self.frozen_set()
    }

    /// Returns the cells of the pieces of the other players who are still in the game.
    #[inline(always)]
    pub(super) fn opponent_pieces<const W: usize>(&self, player: Player) -> CellSet<W> {
        let mut pieces = self.occupied() - self.cells_of(player);
        // Only the first elimination matters, since a second one ends the game.
        if let Some((eliminated_player, _)) = self.state.eliminations[0] {
            pieces -= self.cells_of(eliminated_player);
        }
        pieces
    }

    /// Returns every legal move that checks the next player or ends their game, and a few that do not.
    pub(crate) fn likely_checks(&self) -> Vec<Move> {
        let variant = &*self.variant;
        // In these variants, the attack tables alone cannot rule a move out.
        if !variant.pins_suffice || variant.has_freezing || variant.pieces.iter().any(|piece| piece.is_vital)
        {
            return self.legal_moves();
        }
        let Some(enemy_king) = self.king(self.next_after(self.turn())) else {
            return Vec::new();
        };

        let snipers = self.snipers(enemy_king);
        let mut moves = self.legal_moves();
        moves.retain(|&mv| self.may_give_check(mv, enemy_king, &snipers));
        moves
    }

    /// Returns the pieces of the player to move that would attack `enemy_king` on an empty board.
    fn snipers(&self, enemy_king: Cell) -> Vec<Sniper<'_>> {
        let mut snipers = Vec::new();
        for (cell, piece) in self.pieces() {
            if piece.owner != self.turn() {
                continue;
            }
            let attacks = self.variant.attack_tables.attacks(piece);
            if attacks.pseudo_attacks_cell(cell, enemy_king) {
                snipers.push(Sniper { cell, attacks });
            }
        }
        snipers
    }

    /// Returns `false` only if `mv` is sure to give neither a direct nor a discovered check.
    #[inline]
    fn may_give_check(&self, mv: Move, enemy_king: Cell, snipers: &[Sniper]) -> bool {
        // Drops, castlings and other special moves are kept without a closer look.
        if !mv.is(MoveType::Normal) {
            return true;
        }
        let Origin::Cell(from) = mv.from() else { return true };
        let Some(mover) = self.piece_on(from) else { return true };

        let arriving_piece = Piece::new(self.turn(), mv.promotion().unwrap_or(mover.kind));
        let attacks = self.variant.attack_tables.attacks(arriving_piece);
        let may_check_directly = attacks.pseudo_attacks_cell(mv.to(), enemy_king);
        may_check_directly || snipers.iter().any(|sniper| sniper.may_be_blocked_on(from))
    }
}
