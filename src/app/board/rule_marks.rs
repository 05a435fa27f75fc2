//! Marks for the rules that a chess player does not expect: frozen pieces, forced captures and platforms.

use super::state::BoardState;
use crate::diagram::{Explanation, Mark};
use crate::layout::Location;
use crate::models::{MarkColours, Rgb};
use crate::notation::{Style, describe_piece};
use crate::rules::{Cell, Position};

/// More arrows than this would be a tangle, and the rings still show.
const MOST_ARROWS: usize = 8;

/// The piece that is the reason for a refusal.
pub(crate) fn culprit(cell: Cell, signals: MarkColours) -> [Mark; 2] {
    [Mark::Tint(Location::Cell(cell), signals.danger, 0.6), Mark::Ring(cell, signals.danger)]
}

pub(crate) fn frozen(state: &mut BoardState, position: &Position, style: Style) {
    for (cell, by) in state.frozen.iter().filter_map(|&cell| Some((cell, position.freezer_of(cell)?))) {
        let text =
            format!("Frozen by {}: it neither moves nor attacks.", describe_piece(position, by, style));
        let marks = vec![Mark::Line(by, cell, Rgb::ICE), Mark::Ring(by, Rgb::ICE)];
        state.explanations.insert(cell, Explanation { text, marks });
    }
}

pub(crate) fn forced_captures(state: &mut BoardState, position: &Position, signals: MarkColours) {
    let moves = if position.must_capture() { position.legal_moves() } else { Vec::new() };
    let mut captures: Vec<_> =
        moves.iter().filter_map(|&mv| Some((mv.from().cell()?, position.target(mv)))).collect();
    captures.dedup();
    for own in captures.chunk_by(|a, b| a.0 == b.0) {
        let (from, mut routes) = (own[0].0, position.routes(own[0].0));
        state.marks.push(Mark::Tint(Location::Cell(from), signals.selected, 0.55));
        for &(_, to) in own {
            state.marks.push(Mark::Capture(to, signals.target));
            let route = routes.remove(&to).filter(|_| captures.len() <= MOST_ARROWS);
            state.marks.extend(route.map(|route| Mark::Attack(route, signals.route)));
        }
    }
}

/// What the pointer is told on the empty cells of a platform.
pub(crate) fn platforms(state: &mut BoardState, position: &Position, signals: MarkColours) {
    let variant = position.variant();
    for plate in position.platforms().plates() {
        let (cells, name) = (&variant.board.plate(plate).cells, variant.platform_name());
        let explanation = match position.platform_mover(plate) {
            Some(mover) if mover == position.turn() => Explanation {
                text: format!("Click or drag to move this {name}."),
                marks: cells
                    .iter()
                    .map(|&cell| Mark::Tint(Location::Cell(cell), signals.selected, 0.4))
                    .collect(),
            },
            Some(mover) => Explanation {
                text: format!("This {name} moves in {}'s turn.", variant.player_name(mover)),
                marks: Vec::new(),
            },
            None => Explanation {
                text: format!("This {name} can move once it holds at most one piece."),
                marks: Vec::new(),
            },
        };
        let empty = cells.iter().filter(|&&cell| position.piece_on(cell).is_none());
        state.explanations.extend(empty.map(|&cell| (cell, explanation.clone())));
    }
}
