//! The aids as marks to draw on a board, and the words that go with them. The window and the printed
//! diagrams use the same marks.
//!
//! A *flight cell* is a cell that a king could step to on an empty board.

use super::flight_cells::{Flight, king_flight_cells};
use super::moves::{legal_moves_of_piece, one_move_per_cell};
use crate::diagram::{Explanation, MAX_LINES_FROM_A_PIECE, Mark};
use crate::explorer;
use crate::layout::Location;
use crate::models::{MarkColours, Rgb};
use crate::notation::{NotationStyle, describe_piece};
use crate::rules::{Cell, Player, Position, RouteSegment};
use crate::text::join_in_words;

/// The grey of the cross on a flight cell that is blocked.
const BLOCKED_COLOUR: Rgb = Rgb::hex(0x4d5560);

/// The opacity of the tint on a flight cell that is attacked, from 0 to 1.
const COVERED_TINT_OPACITY: f32 = 0.3;

/// How much black is mixed into the background of the tag on such a cell, from 0 to 1.
const COVERED_TAG_DARKENING: f32 = 0.25;

/// The most attackers whose letters are written on one flight cell.
const MAX_LETTERS_ON_A_TAG: usize = 2;

/// The most lines from one piece that are drawn as [`Mark::Line`]. More could be a tangle, so they are drawn
/// as [`Mark::Ray`], which fades out as the levels slide from the stack into the staircase.
const MAX_PLAIN_LINES: usize = 2;

/// Names the pieces on these cells: "the rook on Ae1 and the knight on Bb2".
pub(crate) fn describe_pieces(position: &Position, cells: &[Cell], style: NotationStyle) -> String {
    let descriptions = cells.iter().map(|&cell| describe_piece(position, cell, style));
    join_in_words(descriptions, "and")
}

/// Returns a ring round each piece on `sources`, and a line from it to the cell `to`. The line follows the
/// piece's route if it has one, and is straight if not.
pub(crate) fn attack_line_marks(position: &Position, sources: &[Cell], to: Cell, colour: Rgb) -> Vec<Mark> {
    let mut marks = Vec::new();
    for &from in sources {
        let line = match position.routes(from).remove(&to) {
            Some(route) => Mark::Route(route, colour),
            None => Mark::Line(from, to, colour),
        };
        marks.push(line);
        marks.push(Mark::Ring(from, colour));
    }
    marks
}

/// Returns each flight cell of the player's king, with the marks to draw on it and its explanation.
///
/// A free cell gets a dot, a blocked one a cross, and an attacked one the letters of its attackers.
pub(crate) fn flight_cell_marks(
    position: &Position,
    player: Player,
    style: NotationStyle,
    colours: MarkColours,
) -> Vec<(Cell, Vec<Mark>, Explanation)> {
    let mut marked_cells = Vec::new();
    for (cell, flight) in king_flight_cells(position, player) {
        let marks = marks_on_flight_cell(position, cell, &flight, colours);
        let text = describe_flight(position, player, &flight, style);
        let lines_from_attackers = match &flight {
            Flight::Covered(attackers) => attack_line_marks(position, attackers, cell, colours.danger),
            Flight::Free | Flight::Blocked => Vec::new(),
        };
        marked_cells.push((cell, marks, Explanation { text, marks: lines_from_attackers }));
    }
    marked_cells
}

/// Returns the marks that show whether the king can step to `cell`.
fn marks_on_flight_cell(position: &Position, cell: Cell, flight: &Flight, colours: MarkColours) -> Vec<Mark> {
    match flight {
        Flight::Free => vec![Mark::Dot(cell, colours.target)],
        Flight::Blocked => vec![Mark::Cross(cell, BLOCKED_COLOUR)],
        Flight::Covered(attackers) => {
            let tint = Mark::Tint(Location::Cell(cell), colours.danger, COVERED_TINT_OPACITY);
            let tag_colour = colours.danger.mix(Rgb::BLACK, COVERED_TAG_DARKENING);
            let tag = Mark::Tag(cell, attackers_letters(position, attackers), tag_colour);
            vec![tint, tag]
        }
    }
}

/// Returns the letters of the first few pieces on these cells, such as "RN".
fn attackers_letters(position: &Position, attackers: &[Cell]) -> String {
    let mut letters = String::new();
    for &cell in attackers.iter().take(MAX_LETTERS_ON_A_TAG) {
        if let Some(piece) = position.piece_on(cell) {
            letters.push(position.variant().piece(piece.kind).letter);
        }
    }
    letters
}

/// Says in a sentence why the player's king can or cannot step to a cell.
fn describe_flight(position: &Position, player: Player, flight: &Flight, style: NotationStyle) -> String {
    match flight {
        Flight::Free => "The king can go here.".into(),
        Flight::Blocked => {
            let is_frozen = position.king(player).is_some_and(|king| position.freezer_of(king).is_some());
            if is_frozen {
                "The king is frozen.".into()
            } else {
                "A piece that the king cannot take is in his way.".into()
            }
        }
        Flight::Covered(attackers) => format!("Covered by {}.", describe_pieces(position, attackers, style)),
    }
}

/// Returns the marks that show where the piece on `from` can go, whoever is to move.
///
/// Moves get dots and captures get rings, in `colour`, and lines lead to the targets on other levels. An
/// empty cell on which the piece could only capture gets a cross.
pub(crate) fn reach_marks(position: &Position, from: Cell, colour: Rgb, colours: MarkColours) -> Vec<Mark> {
    let moves = one_move_per_cell(legal_moves_of_piece(position, from));
    let targets: Vec<Cell> = moves.into_iter().map(|mv| position.target(mv)).collect();

    // Targets in the usual colour get lines in the colour of routes, which is visible between the levels.
    let line_colour = if colour == colours.target { colours.route } else { colour };
    let mut marks = lines_between_levels(position, from, &targets, line_colour);

    for cell in capture_only_cells(position, from, &targets) {
        marks.push(Mark::Cross(cell, colours.danger));
    }

    for target in targets {
        let is_capture = position.piece_on(target).is_some();
        let mark = if is_capture { Mark::Ring(target, colour) } else { Mark::Dot(target, colour) };
        marks.push(mark);
    }
    marks
}

/// Returns the lines that lead from the piece on `from` to its targets on other levels.
///
/// There are none if there would be too many, or if the board is projected, so that a move is defined by how
/// it looks from above and follows no line in space.
fn lines_between_levels(position: &Position, from: Cell, targets: &[Cell], colour: Rgb) -> Vec<Mark> {
    let segments = last_segments_between_levels(position, from, targets);
    let direction_count = segments.iter().filter(|segment| segment.from == from).count();
    if direction_count > MAX_LINES_FROM_A_PIECE || position.variant().board.is_projected() {
        return Vec::new();
    }

    let line_mark = if direction_count > MAX_PLAIN_LINES { Mark::Ray } else { Mark::Line };
    segments.iter().map(|segment| line_mark(segment.from, segment.to, colour)).collect()
}

/// Returns the last segment of the route to each target, if that segment changes level.
///
/// The cells that a piece slides over are targets too, so the last segments together make up its lines.
fn last_segments_between_levels(position: &Position, from: Cell, targets: &[Cell]) -> Vec<RouteSegment> {
    let board = &position.variant().board;
    let mut routes = position.routes(from);

    let mut segments = Vec::new();
    for target in targets {
        if let Some(mut route) = routes.remove(target)
            && let Some(last_segment) = route.pop()
            && !board.are_on_same_level(last_segment.from, last_segment.to)
        {
            segments.push(last_segment);
        }
    }
    segments
}

/// Returns the empty cells on which the piece on `from` could capture but to which it cannot move, like
/// those diagonally ahead of a pawn. `targets` are the cells that it can move to.
fn capture_only_cells(position: &Position, from: Cell, targets: &[Cell]) -> Vec<Cell> {
    let pieces: Vec<_> = position.pieces().collect();
    let mut cells = explorer::reach(position.variant(), &pieces, from).threats;
    cells.retain(|&cell| {
        let is_frozen = position.freezer_of(from).is_some();
        !targets.contains(&cell) && position.has_cell(cell) && !is_frozen
    });
    cells
}
