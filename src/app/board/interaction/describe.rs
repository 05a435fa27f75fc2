//! Builds the [`BoardState`] that shows a game's position together with the player's selection.
//!
//! A *platform* is a small board that a player can move, and a *plate* is a place where one can stand.

use std::collections::HashMap;

use super::history::recent_moves;
use super::movable::{Movable, accepts_moves, legal_moves_from, list_movables};
use super::rule_marks;
use super::selection::Interaction;
use crate::aids::{one_move_per_cell, reach_marks};
use crate::app::board::state::BoardState;
use crate::diagram::{Mark, MoveTarget};
use crate::layout::Location;
use crate::models::MarkColours;
use crate::notation::{NotationStyle, explain_illegal_move};
use crate::rules::{Board, Cell, Game, IllegalMove, Move, Origin, Piece, PlateId, Position};

/// The opacity of the tint on the cell of a piece that is showing its reach.
const INSPECTED_TINT_OPACITY: f32 = 0.6;

impl Interaction {
    /// Returns everything that the board needs to draw the position at the game's cursor and this selection.
    pub(crate) fn describe(&self, game: &Game, style: NotationStyle, colours: MarkColours) -> BoardState {
        let position = game.position();

        let mut state = BoardState::from_position(position);
        state.movable = self.movable_locations(game);
        state.drawings = game.notes(game.current()).drawings.clone();
        state.inspected = self.inspected;
        state.arrival = self.arrival.clone();
        state.last_moves = recent_moves(game);
        state.captured = captured_pieces(game);
        rule_marks::explain_frozen_pieces(&mut state, position, style);

        if let Some(cell) = self.inspected {
            show_reach(&mut state, position, cell, colours);
        }
        if let Some(reason) = self.refusal {
            show_refusal(&mut state, position, reason, style, colours);
        }

        if let Some(selected) = self.selected {
            show_selection(&mut state, game, selected, style, colours);
            self.show_promotion(&mut state, position, selected.origin);
        } else if accepts_moves(game) {
            rule_marks::mark_forced_captures(&mut state, position, colours);
            rule_marks::explain_platforms(&mut state, position, colours);
        }
        state
    }

    /// Returns the locations at which a press picks something up.
    fn movable_locations(&self, game: &Game) -> Vec<Location> {
        let mut movables = list_movables(game);

        // While a piece is selected, a click on a platform aims the piece at that cell.
        let is_piece_selected = self.selected.is_some_and(|selected| !selected.is_platform());
        if is_piece_selected {
            movables.retain(|movable| !movable.is_platform());
        }

        movables.into_iter().map(|movable| movable.location).collect()
    }

    /// Shows where the piece at `origin` would promote, and the promotion picker if that is open.
    fn show_promotion(&self, state: &mut BoardState, position: &Position, origin: Origin) {
        let Some(piece) = position.moving_piece(origin) else {
            return;
        };

        if matches!(origin, Origin::Cell(_)) {
            let promotes_on = |&cell: &Cell| position.has_cell(cell) && position.promotes_on(piece, cell);
            state.promotion_cells = position.variant().board.cells().filter(promotes_on).collect();
        }

        // All the choices have the same target, so any of them says where the picker belongs.
        if let Some(&first_choice) = self.promotion_choices.first() {
            let kinds = self.promotion_choices.iter().filter_map(|mv| mv.promotion());
            let pieces = kinds.map(|kind| Piece::new(piece.owner, kind)).collect();
            state.promotion = Some((position.target(first_choice), pieces));
        }
    }
}

/// Returns the pieces captured up to the game's cursor, in order and without their first-move rights.
fn captured_pieces(game: &Game) -> Vec<Piece> {
    let captures = game.captures().into_iter();
    captures.map(|(_captor, piece)| Piece::new(piece.owner, piece.kind)).collect()
}

/// Marks where the piece on `cell` could go if it were its turn, in a colour that no real target has.
fn show_reach(state: &mut BoardState, position: &Position, cell: Cell, colours: MarkColours) {
    state.marks.extend(reach_marks(position, cell, colours.secondary, colours));
    state.marks.push(Mark::Tint(Location::Cell(cell), colours.secondary, INSPECTED_TINT_OPACITY));
}

/// Says why a move is illegal, and highlights the other piece that is to blame, if there is one.
fn show_refusal(
    state: &mut BoardState,
    position: &Position,
    reason: IllegalMove,
    style: NotationStyle,
    colours: MarkColours,
) {
    state.refusal = Some(explain_illegal_move(position, reason, style));
    if let Some(culprit) = reason.culprit() {
        rule_marks::mark_culprit(state, culprit, colours);
    }
}

/// Shows the selected piece or platform with its targets, or the unusual rule that keeps it from moving.
fn show_selection(
    state: &mut BoardState,
    game: &Game,
    selected: Movable,
    style: NotationStyle,
    colours: MarkColours,
) {
    let position = game.position();
    state.selected = Some(selected.location);

    if let Origin::Cell(cell) = selected.origin
        && let Some(freezer) = position.freezer_of(cell)
    {
        show_refusal(state, position, IllegalMove::Frozen(freezer), style, colours);
    }

    // The promotions on one cell share a single target.
    let moves = one_move_per_cell(legal_moves_from(game, selected.origin));
    if let Origin::Platform(plate) = selected.origin {
        show_platform_targets(state, &position.variant().board, plate, &moves);
    } else {
        state.targets = piece_targets(position, selected.origin, &moves);
    }

    if state.targets.is_empty() && position.must_capture() {
        show_duty_to_capture(state, position, style, colours);
    }

    // A king may castle onto its own rook. A press there must make that move, and not pick up the rook.
    let is_target = |cell: Cell| state.targets.iter().any(|target| target.cell == cell);
    state.movable.retain(|location| !location.cell().is_some_and(is_target));
}

/// Returns a target for each of `moves`, which are those of the piece at `origin`.
fn piece_targets(position: &Position, origin: Origin, moves: &[Move]) -> Vec<MoveTarget> {
    let mut routes = match origin.cell() {
        Some(cell) => position.routes(cell),
        None => HashMap::new(),
    };

    let mut targets = Vec::with_capacity(moves.len());
    for &mv in moves {
        let cell = position.target(mv);
        targets.push(MoveTarget {
            cell,
            landing: mv.to(),
            is_capture: position.captured_by(mv).is_some(),
            is_hazard: false,
            route: routes.remove(&cell).unwrap_or_default(),
        });
    }
    targets
}

/// Lifts the platform that stands on `plate`, and offers the plates that `moves` take it to. Every cell of
/// those plates is a target.
fn show_platform_targets(state: &mut BoardState, board: &Board, plate: PlateId, moves: &[Move]) {
    state.selected_platform = Some(plate);
    state.target_plates = moves.iter().filter_map(|mv| board.plate_of(mv.to())).collect();

    for &target_plate in &state.target_plates {
        for &cell in &board.plate(target_plate).cells {
            let target =
                MoveTarget { cell, landing: cell, is_capture: false, is_hazard: false, route: Vec::new() };
            state.targets.push(target);
        }
    }
}

/// Says that another piece must capture, and marks the captures that the player can choose from.
fn show_duty_to_capture(
    state: &mut BoardState,
    position: &Position,
    style: NotationStyle,
    colours: MarkColours,
) {
    // While a capture is forced, every legal move is a capture.
    let capturer = position.legal_moves().first().and_then(|mv| mv.from().cell());
    state.refusal =
        capturer.map(|cell| explain_illegal_move(position, IllegalMove::MustCapture(cell), style));

    rule_marks::mark_forced_captures(state, position, colours);
}
