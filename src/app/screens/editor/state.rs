//! The position that is being edited, and the changes that can be made to it.
//!
//! The editor works on a [`Setup`], an unchecked copy of a position. So the current game stays as
//! it is, and the board may pass through states that could not be played.
//!
//! Some variants have *platforms*: small boards that the players move about. Each place where one
//! can stand is a *plate* of the board, whose cells exist only while a platform stands there.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::requests::FileRequest;
use crate::layout::Location;
use crate::rules::{Cell, Kind, Piece, PlateId, Platforms, Player, Position, Setup, Variant};

/// The state of the position editor. It is replaced each time that the screen opens.
#[derive(Resource)]
pub(crate) struct Editor {
    pub variant: Arc<Variant>,
    /// The position as it is edited so far, which may not be playable.
    pub setup: Setup,
    pub(super) tool: Tool,
    /// The name of the new variant that will start from this setup, or `None` if the player is only
    /// setting up a position.
    pub(super) new_variant_name: Option<String>,
    /// Whether this editor was filled in before its screen opened, so that opening must keep it.
    pub(super) is_prepared_in_advance: bool,
    /// Where the player has picked up a piece or a platform.
    pub(super) selected: Option<Location>,
    /// Every state of the setup so far, for undo. The last one is the present state.
    pub(super) history: Vec<Setup>,
}

/// What a click on the board does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    /// Picks up a piece or a platform, and puts it down elsewhere.
    Move,
    /// Places this piece, or removes it if it is there already.
    Place(Piece),
    /// Removes whatever piece is there.
    Remove,
    /// Places a platform of this player, or removes it if it is there already.
    Platform(Player),
}

impl Editor {
    /// Starts editing a copy of `position`.
    pub(super) fn new(position: &Position) -> Editor {
        Editor {
            variant: position.variant().clone(),
            setup: position.to_setup(),
            tool: Tool::Move,
            new_variant_name: None,
            is_prepared_in_advance: false,
            selected: None,
            history: vec![position.to_setup()],
        }
    }

    /// Returns the edited position, or the reasons why it cannot be played.
    pub(crate) fn position(&self) -> Result<Position, Vec<String>> {
        match self.setup.check(&self.variant) {
            Ok(position) => Ok(position),
            Err(faults) => Err(faults.iter().map(|fault| fault.explain(&self.variant)).collect()),
        }
    }

    /// Returns the request to save and play a new variant that starts from the edited position, or
    /// the reasons why there can be no such variant.
    pub(super) fn new_variant_request(&self, name: &str) -> Result<FileRequest, Vec<String>> {
        // A variant must start from a position that can be played.
        self.position()?;

        let name = name.trim();
        if name.is_empty() {
            return Err(vec!["the variant needs a name".to_owned()]);
        }

        let text = self.variant.child_file_text(name, &self.setup).map_err(|reason| vec![reason])?;
        Ok(FileRequest::CreateVariant { name: name.into(), text, choices: Vec::new() })
    }

    /// Goes back to the setup as it was before the latest change, if there was one. The edits do not
    /// fill `history` themselves: the system `record_history` notes each new setup.
    pub(super) fn undo(&mut self) {
        let [.., previous, _present] = self.history.as_slice() else { return };
        self.setup = previous.clone();
        self.selected = None;
        self.history.pop();
    }

    /// Sets the player to move. No en passant capture survives that.
    pub(super) fn set_turn(&mut self, player: Player) {
        self.setup.turn = player;
        self.setup.en_passant_rights.clear();
    }

    /// Resets whatever depends on the moves that led to the original position: the en passant
    /// rights and the move counters. They no longer hold once a piece has been touched.
    fn forget_earlier_moves(&mut self) {
        self.setup.en_passant_rights.clear();
        // Some variants forbid castling in the first rounds, so start in a round that allows it.
        self.setup.round = self.variant.game_rules.first_castling_round;
        self.setup.quiet_turns = 0;
    }
}

// Editing the pieces.
impl Editor {
    /// Returns how many pieces of a kind a player has in reserve, waiting to be dropped on the board.
    pub(super) fn reserve_count(&self, owner: Player, kind: Kind) -> u16 {
        let matching = self.setup.reserves.iter().filter(|&&entry| entry == (owner, kind));
        matching.count() as u16
    }

    /// Removes the piece on a cell, or one piece from a reserve, and returns it if there was one.
    pub(super) fn remove_piece(&mut self, location: Location) -> Option<Piece> {
        self.forget_earlier_moves();
        match location {
            Location::Cell(cell) => {
                let index = self.setup.pieces.iter().position(|&(occupied, _)| occupied == cell)?;
                let (_, piece) = self.setup.pieces.remove(index);
                Some(piece)
            }
            Location::Reserve(owner, kind) => {
                let index = self.setup.reserves.iter().position(|&entry| entry == (owner, kind))?;
                self.setup.reserves.remove(index);
                Some(Piece::new(owner, kind))
            }
        }
    }

    /// Puts a piece on a cell, in place of whatever stands there, or adds it to a reserve.
    pub(super) fn put_piece(&mut self, location: Location, piece: Piece) {
        // An eliminated player is back in the game once they get a piece that they cannot do without.
        let is_essential = Some(piece.kind) == self.variant.king() || self.variant.piece(piece.kind).is_vital;
        if is_essential {
            self.setup.eliminations.retain(|&(eliminated, _)| eliminated != piece.owner);
        }

        match location {
            Location::Cell(cell) => {
                self.remove_piece(location);
                // On one of its starting cells, the piece gets its first-move rights.
                let placed = self.variant.never_moved_piece(piece.owner, piece.kind, cell);
                self.setup.pieces.push((cell, placed));
            }
            // The pieces on the board stay as they are, so the en passant rights and the counters are kept.
            Location::Reserve(reserve_owner, _) => self.setup.reserves.push((reserve_owner, piece.kind)),
        }
    }

    /// Puts a piece at `location`, or clears the cell if just such a piece stands there already.
    pub(super) fn toggle_piece(&mut self, location: Location, piece: Piece) {
        let removed = match location {
            Location::Cell(_) => self.remove_piece(location),
            Location::Reserve(..) => None,
        };
        let was_there = removed.is_some_and(|old| old.owner == piece.owner && old.kind == piece.kind);
        if !was_there {
            self.put_piece(location, piece);
        }
    }

    /// Moves the selected piece to `destination`, and ends the selection.
    ///
    /// Without a destination, the piece has been dragged off the board and is removed.
    pub(super) fn move_selected_piece(&mut self, destination: Option<Location>) {
        let Some(origin) = self.selected.take() else { return };
        if destination == Some(origin) {
            return;
        }
        let Some(piece) = self.remove_piece(origin) else { return };
        if let Some(destination) = destination {
            self.put_piece(destination, piece);
        }
    }
}

// Editing the platforms.
impl Editor {
    /// Returns where the platforms stand in the edited position.
    pub(super) fn platforms(&self) -> Platforms {
        self.setup.platforms.unwrap_or(self.variant.start_platforms())
    }

    /// Returns whether a cell exists just now. The cells of a vacant plate do not.
    pub(super) fn has_cell(&self, cell: Cell) -> bool {
        self.platforms().has_cell(&self.variant, cell)
    }

    /// Returns the plate of the platform that the player has picked up, if any.
    ///
    /// A platform is picked up by selecting one of its empty cells.
    pub(super) fn selected_platform(&self) -> Option<PlateId> {
        let cell = self.selected?.cell()?;
        let has_piece = self.setup.pieces.iter().any(|&(occupied, _)| occupied == cell);
        if has_piece {
            return None;
        }
        self.variant.movable_plate_of(cell)
    }

    /// Returns the plates to which the platform on `origin` can be moved: the vacant ones of its size.
    pub(super) fn platform_destinations(&self, origin: PlateId) -> Vec<PlateId> {
        let platforms = self.platforms();
        let is_vacant = |plate| platforms.owner(plate).is_none();
        let cell_count = |plate| self.variant.board.plate(plate).cells.len();

        let plates = self.variant.movable_plates();
        plates.filter(|&plate| is_vacant(plate) && cell_count(plate) == cell_count(origin)).collect()
    }

    /// Puts a platform of `owner` on a plate. If that player has one there already, removes it
    /// together with the pieces on it.
    pub(super) fn toggle_platform(&mut self, plate: PlateId, owner: Player) {
        let mut platforms = self.platforms();
        if platforms.owner(plate) == Some(owner) {
            platforms.set(plate, None);
        } else {
            platforms.set(plate, Some(owner));
        }

        self.setup.pieces.retain(|&(cell, _)| platforms.has_cell(&self.variant, cell));
        self.setup.platforms = Some(platforms);
        self.forget_earlier_moves();
    }

    /// Moves the platform on `origin`, with its pieces, to the plate that contains `target`, if it
    /// can stand there. The selection ends either way.
    pub(super) fn move_platform(&mut self, origin: PlateId, target: Cell) {
        self.selected = None;
        let Some(destination) = self.variant.board.plate_of(target) else { return };
        if !self.platform_destinations(origin).contains(&destination) {
            return;
        }

        let mut platforms = self.platforms();
        platforms.set(destination, platforms.owner(origin));
        platforms.set(origin, None);
        self.setup.platforms = Some(platforms);

        for (cell, _) in &mut self.setup.pieces {
            if self.variant.board.plate_of(*cell) == Some(origin)
                && let Some(new_cell) = self.variant.cell_after_platform_move(*cell, destination)
            {
                *cell = new_cell;
            }
        }
        self.forget_earlier_moves();
    }
}
