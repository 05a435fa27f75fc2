//! The state machine that turns clicks and drags into moves.
//!
//! A move takes two inputs. `Grab` selects a piece, and then a `Click` or a `Drop` on one of its targets
//! completes the move. If several promotions lead to that target, the piece stays selected until a third
//! input, `Promote`, chooses among them.
//!
//! A *platform*, which is a small movable board, is selected and moved in the same way as a piece.

use super::history::find_arrival;
use super::movable::{Movable, accepts_moves, legal_moves_from, list_movables};
use crate::app::board::input::BoardInput;
use crate::app::board::state::Arrival;
use crate::layout::Location;
use crate::rules::{Cell, Game, IllegalMove, Move, Origin, Position};

/// How far the player has got with making a move in the position at a game's cursor.
#[derive(Default)]
pub(crate) struct Interaction {
    /// The piece or the platform that the player has picked up.
    pub(super) selected: Option<Movable>,
    /// The moves among which the promotion picker is choosing. It is empty while the picker is closed.
    pub(super) promotion_choices: Vec<Move>,
    /// The cell of a piece that was clicked but cannot be picked up, and so shows its reach instead.
    pub(super) inspected: Option<Cell>,
    /// Why the move that the last input attempted is illegal.
    pub(super) refusal: Option<IllegalMove>,
    /// The move that has just been made, which the board is to animate.
    pub(super) arrival: Option<Arrival>,
    /// Whether the player dragged the piece to its target, rather than clicking on the target.
    was_dragged: bool,
}

impl Interaction {
    /// Updates the selection with an input, and returns the move that it completes, if it does.
    ///
    /// The caller decides whether to play that move. Storing a drawing is left to the caller too.
    pub(crate) fn handle(&mut self, game: &Game, input: BoardInput) -> Option<Move> {
        // Only the selection outlasts an input. Everything else was the answer to the input before.
        let promotion_choices = std::mem::take(&mut self.promotion_choices);
        let previously_inspected = self.inspected.take();
        self.refusal = None;
        self.arrival = None;

        if !input.is_valid_for(game.variant()) {
            return None;
        }
        let was_picker_open = !promotion_choices.is_empty();
        let selected_location = self.selected.map(|selected| selected.location);

        match input {
            BoardInput::Grab(location) => {
                self.refusal = self.why_cannot_castle_onto(game.position(), location);
                self.select(game, location);
                None
            }
            BoardInput::Click(Some(Location::Cell(cell))) if !was_picker_open => {
                self.click_cell(game, cell, previously_inspected)
            }
            // A piece that is dropped where it was picked up stays selected.
            BoardInput::Drop(location) if location == selected_location => None,
            BoardInput::Drop(Some(Location::Cell(cell))) if !was_picker_open => self.drop_on_cell(game, cell),
            // The input was off the board, on a tray, or beside the open promotion picker.
            BoardInput::Click(_) | BoardInput::Drop(_) => {
                self.selected = None;
                None
            }
            BoardInput::Promote(kind) => {
                promotion_choices.into_iter().find(|mv| mv.promotion() == Some(kind))
            }
            BoardInput::Draw(_) => None,
        }
    }

    /// Selects what the player to move can pick up at `location`, or nothing if there is no such thing.
    pub(crate) fn select(&mut self, game: &Game, location: Location) {
        self.selected = list_movables(game).into_iter().find(|movable| movable.location == location);
    }

    /// Starts afresh after the game's cursor has left `position_before`. If a single move led from there to
    /// the new position, it will be animated.
    pub(crate) fn follow_cursor(&mut self, game: &Game, position_before: &Position) {
        let arrival = find_arrival(game, position_before, self.was_dragged);
        self.clear();
        self.arrival = arrival;
    }

    /// Returns whether a piece or a platform is selected, or a piece is showing its reach.
    pub(crate) fn has_selection(&self) -> bool {
        self.selected.is_some() || self.inspected.is_some()
    }

    /// Forgets the selection, and everything else that earlier inputs have left.
    pub(crate) fn clear(&mut self) {
        *self = Interaction::default();
    }

    /// Handles a click on a cell. It completes a move if it can, and otherwise toggles the inspection of a
    /// piece that the player cannot pick up.
    fn click_cell(&mut self, game: &Game, cell: Cell, previously_inspected: Option<Cell>) -> Option<Move> {
        self.was_dragged = false;

        let completed_move = self.aim_at(game, cell);
        if completed_move.is_some() || self.is_choosing_promotion() {
            return completed_move;
        }

        if has_immovable_piece(game, cell) {
            if previously_inspected != Some(cell) {
                self.inspected = Some(cell);
            }
            // The player probably meant to inspect the piece rather than to capture it. So only a reason
            // that goes beyond "it does not move like that" is worth showing as an error.
            if matches!(self.refusal, Some(IllegalMove::NotItsMove(_))) {
                self.refusal = None;
            }
        }
        None
    }

    /// Handles the end of a drag on a cell, and returns the move that this completes.
    fn drop_on_cell(&mut self, game: &Game, cell: Cell) -> Option<Move> {
        let completed_move = self.aim_at(game, cell);
        self.was_dragged = completed_move.is_some() || self.is_choosing_promotion();
        completed_move
    }

    /// Returns whether the promotion picker is open.
    fn is_choosing_promotion(&self) -> bool {
        !self.promotion_choices.is_empty()
    }

    /// Tries to move the selection to a cell, and returns the move if exactly one leads there.
    ///
    /// If none does, this notes the reason. If several do, it opens the promotion picker, and only then does
    /// the piece stay selected.
    fn aim_at(&mut self, game: &Game, cell: Cell) -> Option<Move> {
        let selected = self.selected.take()?;
        let moves = moves_meant_by(game, selected.origin, cell);

        match moves[..] {
            [only_move] => Some(only_move),
            [] => {
                self.refusal = why_cannot_move(game, selected.origin, cell);
                None
            }
            _ => {
                self.selected = Some(selected);
                self.promotion_choices = moves;
                None
            }
        }
    }

    /// Returns why the selected king cannot castle, if `grabbed` is where castling would put it.
    ///
    /// On some boards a king castles onto its own rook's cell. When that is illegal, pressing on the cell
    /// picks up the rook instead, and the player must still be told why the king did not move.
    fn why_cannot_castle_onto(&self, position: &Position, grabbed: Location) -> Option<IllegalMove> {
        let origin = self.selected?.origin;
        let cell = grabbed.cell()?;

        for [king_start, king_end, _rook_end] in position.variant().castling_moves(position.turn()) {
            if origin == Origin::Cell(king_start) && cell == king_end {
                return position.why_illegal(origin, cell);
            }
        }
        None
    }
}

/// Returns whether a cell holds a piece that cannot be picked up: an opponent's, or any once play has ended.
fn has_immovable_piece(game: &Game, cell: Cell) -> bool {
    let position = game.position();
    let Some(piece) = position.piece_on(cell) else {
        return false;
    };
    piece.owner != position.turn() || !accepts_moves(game)
}

/// Returns the legal moves from `origin` that a click on `clicked` can mean.
///
/// Where pieces are transferred to another board after moving, as in Alice chess, the player may click either
/// a move's target or the cell that it ends on. If a cell is the target of one move and the end of another,
/// it means the first, because that is the move whose dot it bears.
fn moves_meant_by(game: &Game, origin: Origin, clicked: Cell) -> Vec<Move> {
    let position = game.position();
    let mut moves = legal_moves_from(game, origin);

    let is_a_target = moves.iter().any(|&mv| position.aims_at(mv, clicked));
    if is_a_target {
        moves.retain(|&mv| position.aims_at(mv, clicked));
    } else {
        moves.retain(|&mv| mv.to() == clicked);
    }
    moves
}

/// Returns why no legal move leads from `origin` to the clicked cell, or `None` if the player has only put
/// the piece or the platform back.
fn why_cannot_move(game: &Game, origin: Origin, clicked: Cell) -> Option<IllegalMove> {
    let position = game.position();
    let variant = game.variant();

    let is_put_back = match origin {
        Origin::Cell(cell) => cell == clicked,
        Origin::Platform(plate) => variant.board.plate_of(clicked) == Some(plate),
        Origin::Reserve(_) => false,
    };
    if is_put_back {
        return None;
    }

    // Where pieces are transferred, a click on the other level means the move that would end there.
    // In all other variants, `before_transfer` returns the cell as it is.
    let is_on_other_level = origin.cell().is_some_and(|from| !variant.board.are_on_same_level(from, clicked));
    let target = if is_on_other_level { variant.before_transfer(clicked) } else { clicked };

    match position.why_illegal(origin, target) {
        // To the player this looks like a capture, but the victim is on the other board.
        Some(IllegalMove::CapturesButCannotMove(_)) if position.piece_on(clicked).is_some() => {
            Some(IllegalMove::TransferBlocked(clicked))
        }
        reason => reason,
    }
}
