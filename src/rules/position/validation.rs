//! Turning an unchecked [`Setup`] into a playable [`Position`].
//!
//! The position is built up part by part, starting from an empty board. Each step notes its faults and
//! goes on, so that the user learns of all of them at once.

use std::sync::Arc;

use super::PositionState;
use super::make_move::Changes;
use crate::rules::board::MAX_CELLS;
use crate::rules::ids::{MAX_KINDS, MAX_PLAYERS};
use crate::rules::{
    CellSets, Elimination, EnPassantRight, Kind, Piece, Player, Position, Setup, Unplayable, Variant,
};

impl Setup {
    /// Returns the position that the setup describes, or everything that is wrong with it.
    pub(crate) fn check(&self, variant: &Arc<Variant>) -> Result<Position, Vec<Unplayable>> {
        // The other checks look up each player's rules, and an absent player has none.
        let absent_players = &Player::ALL[variant.players().len()..];
        for &player in absent_players {
            if self.mentions(player) {
                return Err(vec![Unplayable::NoSuchPlayer(player)]);
            }
        }

        let mut builder = PositionBuilder::new(self, variant);
        builder.add_pieces();
        builder.add_reserves();
        builder.add_eliminations();
        builder.check_vital_kinds();
        builder.check_kings();
        builder.add_en_passant_rights();
        builder.check_waiting_player();
        builder.finish()
    }

    /// Returns whether the setup names `player` anywhere.
    fn mentions(&self, player: Player) -> bool {
        let is_to_move = self.turn == player;
        let has_piece = self.pieces.iter().any(|(_cell, piece)| piece.owner == player);
        let has_reserve = self.reserves.iter().any(|&(owner, _kind)| owner == player);
        let has_platform = self.platforms.is_some_and(|platforms| platforms.plate_bits(player) != 0);
        let is_in_elimination = self.eliminations.iter().any(|&(eliminated, elimination)| {
            eliminated == player || elimination.caused_by() == Some(player)
        });
        is_to_move || has_piece || has_reserve || has_platform || is_in_elimination
    }

    /// Returns how many pieces of this kind the setup gives `player`, on the board and in reserve.
    fn count_pieces(&self, player: Player, kind: Kind) -> usize {
        let on_board =
            self.pieces.iter().filter(|(_cell, piece)| piece.owner == player && piece.kind == kind);
        let in_reserve = self.reserves.iter().filter(|&&entry| entry == (player, kind));
        on_board.count() + in_reserve.count()
    }
}

/// A position that is being built from a setup, and the faults that have been found so far.
struct PositionBuilder<'a> {
    setup: &'a Setup,
    variant: &'a Variant,
    position: Position,
    faults: Vec<Unplayable>,
}

impl<'a> PositionBuilder<'a> {
    /// Begins with an empty board that has the setup's turn, move counters and platforms.
    fn new(setup: &'a Setup, variant: &'a Arc<Variant>) -> PositionBuilder<'a> {
        let state = PositionState {
            turn: setup.turn,
            round: setup.round.max(1),
            quiet_turns: setup.quiet_turns,
            reserves: [[0; MAX_KINDS]; MAX_PLAYERS],
            en_passant_rights: [None; MAX_PLAYERS],
            eliminations: [None; MAX_PLAYERS],
            kings: [None; MAX_PLAYERS],
            platforms: setup.platforms.unwrap_or(variant.start_platforms()),
            cells_hash: 0,
        };
        let position = Position {
            variant: Arc::clone(variant),
            cells: vec![None; variant.board.cell_count()],
            occupancy: CellSets::new(MAX_PLAYERS, variant.cell_set_width()),
            state,
        };
        PositionBuilder { setup, variant, position, faults: Vec::new() }
    }

    /// Puts the setup's pieces on the board.
    fn add_pieces(&mut self) {
        for &(cell, piece) in &self.setup.pieces {
            // A piece can be unmoved only on a cell where the game starts such a piece.
            let unmoved =
                piece.unmoved && self.variant.never_moved_piece(piece.owner, piece.kind, cell).unmoved;
            let displaced = self.position.set_cell(cell, Some(Piece { unmoved, ..piece }));

            if displaced.is_some() {
                self.faults.push(Unplayable::TwoPiecesOnCell(cell));
            } else if !self.position.has_cell(cell) {
                self.faults.push(Unplayable::VacantCell(cell));
            } else if self.position.promotes_on(piece, cell) {
                self.faults.push(Unplayable::PawnOnPromotion(cell));
            }
        }

        // Nothing here is ever undone, so the log of changes is thrown away.
        self.position.clear_lost_castling_rights(&mut Changes::default());
    }

    /// Fills each player's reserve.
    fn add_reserves(&mut self) {
        for &player in self.variant.players() {
            let entries = self.setup.reserves.iter().filter(|&&(owner, _kind)| owner == player);
            let kinds: Vec<Kind> = entries.map(|&(_owner, kind)| kind).collect();

            let is_too_large = kinds.len() > MAX_CELLS;
            let is_forbidden = !kinds.is_empty() && !self.variant.has_reserves();
            if is_too_large || is_forbidden {
                self.faults.push(Unplayable::BadReserve(player));
                continue;
            }

            for kind in kinds {
                self.position.state.reserves[player.index()][kind.index()] += 1;
            }
        }
    }

    /// Marks the players who are out of the game.
    fn add_eliminations(&mut self) {
        for (index, &(player, elimination)) in self.setup.eliminations.iter().enumerate() {
            let players_out = index + 1;
            let leaves_someone_in = players_out < self.variant.players().len();
            if leaves_someone_in && self.is_possible_elimination(player, elimination) {
                self.position.state.eliminations[index] = Some((player, elimination));
            } else {
                self.faults.push(Unplayable::BadElimination(player));
            }
        }
    }

    /// Returns whether `player` can be the next to have gone out, for this reason.
    fn is_possible_elimination(&self, player: Player, elimination: Elimination) -> bool {
        let position = &self.position;

        // In a game of two, an extinction is the only elimination that the setup may record.
        let is_possible_reason = match elimination {
            Elimination::Extinct { kind, .. } => {
                self.variant.piece(kind).is_vital && !position.has_piece_of_kind(player, kind)
            }
            _ => position.is_game_of_three(),
        };
        if !is_possible_reason {
            return false;
        }

        // A player goes out only once, and their king then leaves the board.
        if position.is_out(player) || position.king(player).is_some() {
            return false;
        }

        // The credit must go to another player, who was still in the game.
        match elimination.caused_by() {
            Some(opponent) => opponent != player && !position.is_out(opponent),
            None => true,
        }
    }

    /// Checks that each remaining player has every *vital* kind: one whose complete loss loses the game.
    fn check_vital_kinds(&mut self) {
        let vital_kinds = self.variant.kinds().filter(|&kind| self.variant.piece(kind).is_vital);
        for kind in vital_kinds {
            for player in self.position.remaining_players() {
                if !self.position.has_piece_of_kind(player, kind) {
                    self.faults.push(Unplayable::LacksKind(player, kind));
                }
            }
        }
    }

    /// Checks that each remaining player has exactly one king, if the variant has kings.
    fn check_kings(&mut self) {
        let Some(king_kind) = self.variant.king() else { return };
        for player in self.position.remaining_players() {
            match self.setup.count_pieces(player, king_kind) {
                0 => self.faults.push(Unplayable::NoKing(player)),
                1 => {}
                _ => self.faults.push(Unplayable::SeveralKings(player)),
            }
        }
    }

    /// Notes the double steps that may still be answered en passant.
    fn add_en_passant_rights(&mut self) {
        for &claimed in &self.setup.en_passant_rights {
            if let Some(pawn) = self.position.piece_on(claimed.pawn)
                && self.may_have_just_double_stepped(pawn.owner)
                && let Some(right) = self.find_double_step(pawn, claimed)
            {
                self.position.state.en_passant_rights[pawn.owner.index()] = Some(right);
            } else {
                self.faults.push(Unplayable::BadEnPassant(claimed));
            }
        }
    }

    /// Returns whether a double step by `player` can be open to a capture en passant. The right lapses
    /// when their turn comes again, so they cannot be to move, and cannot have two such rights.
    fn may_have_just_double_stepped(&self, player: Player) -> bool {
        let has_right_already = self.position.state.en_passant_rights[player.index()].is_some();
        self.variant.game_rules.has_en_passant && player != self.position.turn() && !has_right_already
    }

    /// Returns the double step by which `pawn` can have come from a starting cell as `claimed` says, or
    /// `None` if there is none.
    ///
    /// The result is the right as play would record it. On a projected board, `claimed` may name another
    /// cell of the skipped column.
    fn find_double_step(&self, pawn: Piece, claimed: EnPassantRight) -> Option<EnPassantRight> {
        let variant = self.variant;
        for &(start_cell, kind) in &variant.army(pawn.owner).start {
            if kind != pawn.kind {
                continue;
            }
            for &double_step in &variant.attack_tables.double_steps[start_cell.index()] {
                let mut skipped_cells = variant.board.cells_passed_with(double_step.skipped);
                if double_step.pawn == claimed.pawn && skipped_cells.any(|cell| cell == claimed.skipped) {
                    return Some(double_step);
                }
            }
        }
        None
    }

    /// Checks that, in a game of two, the player who has just moved is not in check. In a game of three,
    /// a player can be in check while another is to move.
    fn check_waiting_player(&mut self) {
        // Looking for a check makes sense only in a position that is sound otherwise.
        if !self.faults.is_empty() || self.position.is_game_of_three() {
            return;
        }

        let waiting_player = self.variant.next_after(self.setup.turn);
        if self.position.in_check(waiting_player) {
            self.faults.push(Unplayable::WaitingInCheck(waiting_player));
        }
    }

    /// Returns the finished position, or the faults if there are any.
    fn finish(mut self) -> Result<Position, Vec<Unplayable>> {
        if !self.faults.is_empty() {
            return Err(self.faults);
        }

        // The setup may give the turn to a player who is out, or who has no move.
        self.position.settle_turn(&mut Changes::default());
        Ok(self.position)
    }
}
