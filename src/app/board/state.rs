//! What the board shows, as plain data. The view is told this and knows no rules.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;

use crate::app::settings::Settings;
use crate::diagram::{Explanation, Mark, MoveTarget};
use crate::explorer::TopicView;
use crate::illustrations::Illustration;
use crate::layout::Location;
use crate::models::Rgb;
use crate::notation::Style;
use crate::rules::{Cell, Drawing, Kind, Piece, PlateId, Platforms, Player, Position, RouteSegment, Variant};

#[derive(Resource, Clone)]
pub(crate) struct BoardState {
    pub variant: Arc<Variant>,
    /// By cell.
    pub pieces: Vec<Option<Piece>>,
    pub reserves: Vec<(Player, Kind, u16)>,
    pub platforms: Platforms,
    /// The platform in hand. The selected cell is the one by which it was picked up.
    pub lifted: Option<PlateId>,
    /// The vacant plates on which a platform can be put.
    pub offered: Vec<PlateId>,
    pub frozen: Vec<Cell>,
    /// Players whose pieces stand but no longer act.
    pub out: Vec<Player>,
    /// What can be picked up.
    pub movable: Vec<Location>,
    pub selected: Option<Location>,
    pub targets: Vec<MoveTarget>,
    /// Where the selected pawn would promote.
    pub promotion_cells: Vec<Cell>,
    /// A pawn is waiting on this cell to become one of these.
    pub promotion: Option<(Cell, Vec<Piece>)>,
    /// Since the player on turn last moved, the latest first.
    pub last_moves: Vec<PastMove>,
    /// They stand beside the board, in the order in which they were taken.
    pub captured: Vec<Piece>,

    /// From each checking piece to the king that it attacks.
    pub checks: Vec<Vec<RouteSegment>>,
    pub drawings: Vec<Drawing>,
    /// By cell, in place of its own colour. May be empty.
    pub paint: Vec<Option<Rgb>>,
    /// By cell, a disc that lies on it. May be empty.
    pub discs: Vec<Option<Rgb>>,
    pub marks: Vec<Mark>,
    /// The cells are drawn as the knots of a lattice of rods.
    pub lattice: bool,
    /// Any cell will do for the pointer, so no piece or target is favoured.
    pub placing_freely: bool,
    pub explanations: HashMap<Cell, Explanation>,
    /// For the other cells, where working them all out beforehand would be too dear.
    pub explainer: Option<Arc<dyn Fn(Cell) -> Explanation + Send + Sync>>,
    /// How the last piece to move got there, if the step from the state before was that move.
    pub arrival: Option<Arrival>,
    /// A caption names the cells as the variant does, so the board must too.
    pub captioned: bool,
    /// The cells that a close-up frames.
    pub subject: Vec<Cell>,
    /// The cell under the pointer is not named.
    pub hides_names: bool,
    /// It is shown in the board's place.
    pub illustration: Option<Illustration>,
    /// Why the last try failed.
    pub refusal: Option<String>,
}

/// Marks that change more often than the board state, and must not have it rebuilt.
#[derive(Resource, Default)]
pub(crate) struct TransientMarks {
    /// Of the cell under the pointer.
    pub hover: Explanation,
    /// The computer's.
    pub advice: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub(crate) struct PastMove {
    /// Where it began, its target, and where it ended, as far as those differ.
    pub cells: Vec<Cell>,
    pub route: Vec<RouteSegment>,
    /// It captured without moving.
    pub is_remote: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    pub from: Location,
    pub to: Cell,
    /// The end of its move, from which a transfer takes it to `to`.
    pub transferred_from: Option<Cell>,
    pub route: Vec<RouteSegment>,
    /// The player carried it there, so it need not travel again.
    pub dropped: bool,
    /// The piece stays on `from`, and strikes at `to`.
    pub is_remote: bool,
}

impl BoardState {
    pub(crate) fn empty(variant: &Arc<Variant>) -> BoardState {
        BoardState {
            variant: variant.clone(),
            pieces: vec![None; variant.board.cell_count()],
            reserves: Vec::new(),
            platforms: variant.start_platforms(),
            lifted: None,
            offered: Vec::new(),
            frozen: Vec::new(),
            out: Vec::new(),
            movable: Vec::new(),
            selected: None,
            targets: Vec::new(),
            promotion_cells: Vec::new(),
            promotion: None,
            last_moves: Vec::new(),
            captured: Vec::new(),

            checks: Vec::new(),
            drawings: Vec::new(),
            paint: Vec::new(),
            discs: Vec::new(),
            marks: Vec::new(),
            lattice: false,
            placing_freely: false,
            explanations: HashMap::new(),
            explainer: None,
            arrival: None,
            captioned: false,
            subject: Vec::new(),
            hides_names: false,
            illustration: None,
            refusal: None,
        }
    }

    pub(crate) fn with_pieces(variant: &Arc<Variant>, pieces: &[(Cell, Piece)]) -> BoardState {
        let mut state = BoardState::empty(variant);
        for &(cell, piece) in pieces {
            state.pieces[cell.index()] = Some(piece);
        }
        state
    }

    pub(crate) fn of(position: &Position) -> BoardState {
        let variant = position.variant();

        let checks = |player: Player| {
            let route = move |checker| position.routes(checker).remove(&position.king(player)?);
            position.checkers(player).into_iter().filter_map(route)
        };
        BoardState {
            pieces: variant.board.cells().map(|cell| position.piece_on(cell)).collect(),
            reserves: position.reserves(),
            platforms: position.platforms(),
            frozen: position.frozen_cells(),
            out: position.eliminations().map(|(player, _)| player).collect(),
            checks: position.players_in().flat_map(checks).collect(),
            ..BoardState::empty(variant)
        }
    }

    /// Without its first-move rights, which make no difference to the eye.
    pub(crate) fn piece_at(&self, location: Location) -> Option<Piece> {
        match location {
            Location::Cell(cell) => {
                self.pieces.get(cell.index())?.map(|piece| Piece::new(piece.owner, piece.kind))
            }
            Location::Reserve(owner, kind) => (self.held(owner, kind) > 0).then_some(Piece::new(owner, kind)),
        }
    }

    pub(crate) fn has_cell(&self, cell: Cell) -> bool {
        self.platforms.have(&self.variant, cell)
    }

    pub(crate) fn held(&self, owner: Player, kind: Kind) -> u16 {
        self.reserves.iter().find(|held| (held.0, held.1) == (owner, kind)).map_or(0, |held| held.2)
    }

    pub(crate) fn target(&self, location: Location) -> Option<&MoveTarget> {
        let find = |end: fn(&MoveTarget) -> Cell| {
            self.targets.iter().find(|target| Location::Cell(end(target)) == location)
        };
        find(|target| target.cell).or_else(|| find(|target| target.landing))
    }

    pub(crate) fn style(&self, settings: &Settings) -> Style {
        Style { latin_levels: settings.notation.latin_levels && !self.captioned, ..settings.notation }
    }

    pub(crate) fn explain(&self, cell: Cell) -> Option<Explanation> {
        self.explanations.get(&cell).cloned().or_else(|| Some(self.explainer.as_ref()?(cell)))
    }

    pub(crate) fn paint_of(&self, cell: Cell) -> Option<Rgb> {
        *self.paint.get(cell.index())?
    }

    pub(crate) fn checked_kings(&self) -> impl Iterator<Item = Cell> {
        self.checks.iter().filter_map(|route| Some(route.last()?.to))
    }
}

impl From<TopicView> for BoardState {
    fn from(view: TopicView) -> BoardState {
        let TopicView { variant, pieces, paint, marks, targets, explanations, lattice, .. } = view;
        BoardState { pieces, paint, marks, targets, explanations, lattice, ..BoardState::empty(&variant) }
    }
}
