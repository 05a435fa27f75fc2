//! The aids as marks, for the window and for print alike.

use super::Flight;
use crate::aids;
use crate::diagram::{Explanation, MOST_LINES, Mark};
use crate::layout::Location;
use crate::models::{MarkColours, Rgb};
use crate::notation::{Style, describe_piece};
use crate::rules::{Board, Cell, Player, Position};
use crate::text::listed;

/// Maack's white, black, green and red, soft in tone; the rest serve four dimensions.
pub(crate) const CLASSES: [(u32, &str); 8] = [
    (0xf1ede2, "white"),
    (0x5d636c, "black"),
    (0x93c79a, "green"),
    (0xcf7068, "red"),
    (0x8fb4dc, "blue"),
    (0xe6d27a, "yellow"),
    (0xb79ad1, "violet"),
    (0xa98a68, "brown"),
];
const BLOCKED: Rgb = Rgb::hex(0x4d5560);

/// By cell.
pub(crate) fn class_colours(board: &Board) -> Vec<Option<Rgb>> {
    board.cells().map(|cell| Some(Rgb::hex(CLASSES[aids::colour_class(board, cell)].0))).collect()
}

pub(crate) fn pieces_on(position: &Position, cells: &[Cell], style: Style) -> String {
    listed(cells.iter().map(|&cell| describe_piece(position, cell, style)), "and")
}

pub(crate) fn lines_to(position: &Position, sources: &[Cell], to: Cell, colour: Rgb) -> Vec<Mark> {
    let line = |&from: &Cell| {
        position
            .routes(from)
            .remove(&to)
            .map_or(Mark::Line(from, to, colour), |route| Mark::Route(route, colour))
    };
    sources.iter().flat_map(|from| [line(from), Mark::Ring(*from, colour)]).collect()
}

/// Each flight cell of the king bears the letter of what covers it.
pub(crate) fn net_marks(
    position: &Position,
    player: Player,
    style: Style,
    signals: MarkColours,
) -> Vec<(Cell, Vec<Mark>, Explanation)> {
    let marked = |(cell, flight)| {
        let (mark, text, marks) = match flight {
            Flight::Free => (Mark::Dot(cell, signals.target), "The king can go here.".into(), Vec::new()),
            Flight::Blocked => (
                Mark::Cross(cell, BLOCKED),
                if position.king(player).is_some_and(|king| position.freezer_of(king).is_some()) {
                    "The king is frozen."
                } else {
                    "A piece that the king cannot take is in his way."
                }
                .into(),
                Vec::new(),
            ),
            Flight::Covered(by) => {
                let letters = by
                    .iter()
                    .take(2)
                    .filter_map(|&cell| Some(position.variant().piece(position.piece_on(cell)?.kind).letter));
                let text = format!("Covered by {}.", pieces_on(position, &by, style));
                (
                    Mark::Tag(cell, letters.collect(), signals.danger.mix(Rgb::BLACK, 0.25)),
                    text,
                    lines_to(position, &by, cell, signals.danger),
                )
            }
        };
        let wash = Mark::Tint(Location::Cell(cell), signals.danger, 0.3);
        let shown = matches!(mark, Mark::Tag(..)).then_some(wash).into_iter().chain([mark]);
        (cell, shown.collect(), Explanation { text, marks })
    };
    aids::net(position, player).into_iter().map(marked).collect()
}

/// Dots for moves and rings for captures, with the lines that lead to them, and crosses where the
/// piece could only capture.
pub(crate) fn reach_marks(position: &Position, from: Cell, colour: Rgb, signals: MarkColours) -> Vec<Mark> {
    let mut routes = position.routes(from);
    let moves = aids::one_for_each_cell(aids::moves_if_on_turn(position, from));
    let targets: Vec<_> = moves.into_iter().map(|mv| position.target(mv)).collect();
    let legs = targets
        .iter()
        .filter_map(|to| routes.remove(to)?.pop())
        .filter(|leg| !position.variant().board.same_level(leg.from, leg.to));
    let mut legs: Vec<_> = legs.collect();
    let directions = legs.iter().filter(|leg| leg.from == from).count();
    if directions > MOST_LINES || position.variant().board.is_projected() {
        legs.clear();
    }
    let line = if directions > 2 { Mark::Ray } else { Mark::Line };
    let lines = legs
        .into_iter()
        .map(|leg| line(leg.from, leg.to, if colour == signals.target { signals.route } else { colour }));
    let pieces: Vec<_> = position.pieces().collect();
    let threats = crate::explorer::reach(position.variant(), &pieces, from).threats;
    let crosses = threats
        .into_iter()
        .filter(|cell| {
            !targets.contains(cell) && position.has_cell(*cell) && position.freezer_of(from).is_none()
        })
        .map(|cell| Mark::Cross(cell, signals.danger));
    let target = |&to: &Cell| {
        if position.piece_on(to).is_some() { Mark::Ring(to, colour) } else { Mark::Dot(to, colour) }
    };
    lines.chain(crosses).chain(targets.iter().map(target)).collect()
}
