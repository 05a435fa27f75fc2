//! Marks and explanations for the rules that a chess player does not expect: frozen pieces, forced captures,
//! and platforms, which are small boards that move like pieces.

use crate::app::board::state::BoardState;
use crate::diagram::{Explanation, Mark};
use crate::layout::Location;
use crate::models::{MarkColours, Rgb};
use crate::notation::{NotationStyle, describe_piece};
use crate::rules::{Cell, PlateId, Position};

/// The most forced captures that are shown with arrows. More would be a tangle, and the rings round the
/// victims show in any case.
const MAX_CAPTURE_ARROWS: usize = 8;

/// The opacity of the tint under a piece that makes a move illegal.
const CULPRIT_TINT_OPACITY: f32 = 0.6;

/// The opacity of the tint under a piece that has a forced capture.
const CAPTURER_TINT_OPACITY: f32 = 0.55;

/// The opacity of the tint on a hovered platform that the player can move.
const PLATFORM_TINT_OPACITY: f32 = 0.4;

/// A capture by a piece on the board.
#[derive(Clone, Copy, PartialEq)]
struct Capture {
    from: Cell,
    target: Cell,
}

/// Highlights the piece on `cell` as the reason why a move is illegal.
pub(super) fn mark_culprit(state: &mut BoardState, cell: Cell, colours: MarkColours) {
    state.marks.push(Mark::Tint(Location::Cell(cell), colours.danger, CULPRIT_TINT_OPACITY));
    state.marks.push(Mark::Ring(cell, colours.danger));
}

/// Gives each frozen piece an explanation that names and highlights the piece that freezes it.
pub(super) fn explain_frozen_pieces(state: &mut BoardState, position: &Position, style: NotationStyle) {
    for &cell in &state.frozen {
        let Some(freezer) = position.freezer_of(cell) else {
            continue;
        };

        let freezer_name = describe_piece(position, freezer, style);
        let explanation = Explanation {
            text: format!("Frozen by {freezer_name}: it neither moves nor attacks."),
            marks: vec![Mark::Line(freezer, cell, Rgb::ICE), Mark::Ring(freezer, Rgb::ICE)],
        };
        state.explanations.insert(cell, explanation);
    }
}

/// If the player to move must capture, marks each piece that can do so and each of its victims.
pub(super) fn mark_forced_captures(state: &mut BoardState, position: &Position, colours: MarkColours) {
    let captures = forced_captures(position);
    let shows_arrows = captures.len() <= MAX_CAPTURE_ARROWS;

    for captures_by_one_piece in captures.chunk_by(|a, b| a.from == b.from) {
        let capturer = captures_by_one_piece[0].from;
        state.marks.push(Mark::Tint(Location::Cell(capturer), colours.selected, CAPTURER_TINT_OPACITY));

        let mut routes = position.routes(capturer);
        for capture in captures_by_one_piece {
            state.marks.push(Mark::Capture(capture.target, colours.target));
            if shows_arrows && let Some(route) = routes.remove(&capture.target) {
                state.marks.push(Mark::Attack(route, colours.route));
            }
        }
    }
}

/// Returns the captures of which the player to move must make one, or none if they are free not to capture.
fn forced_captures(position: &Position) -> Vec<Capture> {
    if !position.must_capture() {
        return Vec::new();
    }

    // While a capture is forced, every legal move is a capture.
    let mut captures = Vec::new();
    for mv in position.legal_moves() {
        if let Some(from) = mv.from().cell() {
            captures.push(Capture { from, target: position.target(mv) });
        }
    }

    // A capture that promotes is listed once for each choice of piece.
    captures.dedup();
    captures
}

/// Gives the empty cells of each platform an explanation of who can move it.
pub(super) fn explain_platforms(state: &mut BoardState, position: &Position, colours: MarkColours) {
    for plate in position.platforms().plates() {
        let explanation = platform_explanation(position, plate, colours);

        for &cell in &position.variant().board.plate(plate).cells {
            if position.piece_on(cell).is_none() {
                state.explanations.insert(cell, explanation.clone());
            }
        }
    }
}

/// Returns the explanation of the platform on `plate`. It highlights the platform if that can be moved now.
fn platform_explanation(position: &Position, plate: PlateId, colours: MarkColours) -> Explanation {
    let variant = position.variant();
    let platform_name = variant.platform_name();

    let Some(mover) = position.platform_mover(plate) else {
        let text = format!("This {platform_name} can move once it holds at most one piece.");
        return Explanation { text, marks: Vec::new() };
    };
    if mover != position.turn() {
        let text = format!("This {platform_name} moves in {}'s turn.", variant.player_name(mover));
        return Explanation { text, marks: Vec::new() };
    }

    let tint = |&cell: &Cell| Mark::Tint(Location::Cell(cell), colours.selected, PLATFORM_TINT_OPACITY);
    Explanation {
        text: format!("Click or drag to move this {platform_name}."),
        marks: variant.board.plate(plate).cells.iter().map(tint).collect(),
    }
}
