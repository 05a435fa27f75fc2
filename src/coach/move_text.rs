//! Moves as text for a player: lines in display notation, and single moves in words.

use crate::notation::{NotationStyle, cell_name, describe_node, describe_piece, display_text};
use crate::rules::{Action, Board, Game, Move, MoveType, Origin, Position, RouteSegment};

/// Returns each of `moves` in display notation, as played from the game's cursor, up to the first that is
/// illegal.
///
/// The moves are added to the game's tree, but the cursor is put back where it was.
pub(crate) fn moves_in_display_notation(
    game: &mut Game,
    moves: &[Move],
    style: NotationStyle,
) -> Vec<String> {
    let cursor = game.current();

    let mut texts = Vec::new();
    for &mv in moves {
        let before = game.position().clone();
        let Some(node) = game.try_play(mv) else {
            break;
        };
        let Some(Action::Move(played)) = game.action(node) else {
            break;
        };
        texts.push(display_text(&before, &played, style));
    }

    game.go_to(cursor);
    texts
}

/// Returns `moves` as one line with move numbers, up to the first that is illegal:
/// "4… U Cc4×Bd3 5. Ad2×Bd3 Eb5–Db3".
pub(crate) fn numbered_line(position: &Position, moves: &[Move], style: NotationStyle) -> String {
    let mut game = Game::new(position.clone());
    let nodes: Vec<_> = moves.iter().map_while(|&mv| game.try_play(mv)).collect();

    let mut texts = Vec::new();
    for node in nodes {
        let numbered_move = describe_node(&mut game, node, style);
        // A move that does not open its round is numbered "4… ", which is only needed at the start of a line.
        let is_first = texts.is_empty();
        let text = match numbered_move.split_once("… ") {
            Some((_number, bare_move)) if !is_first => bare_move,
            _ => &numbered_move,
        };
        texts.push(text.to_owned());
    }
    texts.join(" ")
}

/// Describes a move in lower case and without a full stop: "the unicorn on Da5 takes the queen on Cb4,
/// through the corners".
pub(super) fn describe_move(position: &Position, mv: Move, style: NotationStyle) -> String {
    let variant = position.variant();
    let destination = cell_name(variant, mv.to(), style);

    match mv.from() {
        Origin::Reserve(kind) => format!("the {} is placed on {destination}", variant.piece(kind).name),
        Origin::Platform(plate) => {
            format!("the {} on {} moves", variant.platform_name(), variant.board.plate(plate).name)
        }
        Origin::Cell(from) => {
            let piece = describe_piece(position, from, style);
            if mv.is(MoveType::Castling) {
                format!("{piece} castles")
            } else if position.captured_by(mv).is_some() {
                let victim = describe_piece(position, position.victim_cell(mv), style);
                match describe_capture_path(position, mv) {
                    Some(path) => format!("{piece} takes {victim}, {path}"),
                    None => format!("{piece} takes {victim}"),
                }
            } else {
                format!("{piece} goes to {destination}")
            }
        }
    }
}

/// Says how a capture gets to its victim, such as "along the diagonal", or returns `None` if there is no
/// simple phrase for it.
fn describe_capture_path(position: &Position, capture: Move) -> Option<&'static str> {
    if capture.is(MoveType::Remote) {
        return Some("from afar");
    }
    if capture.is(MoveType::EnPassant) {
        return Some("en passant");
    }

    let from = capture.from().cell()?;
    let route = position.routes(from).remove(&position.target(capture))?;
    describe_route(&position.variant().board, &route)
}

/// Says what kind of line a route follows, or returns `None` if there is no simple phrase for it.
fn describe_route(board: &Board, route: &[RouteSegment]) -> Option<&'static str> {
    let step = route.first()?.leaving;
    let is_long_step = step.iter().any(|distance| distance.abs() > 1);
    let is_bent = route.windows(2).any(|pair| pair[0].arriving != pair[1].leaving);

    // On a board with seams, where edges are glued together, a leap's route is made of single steps.
    if is_long_step || (is_bent && board.has_seams()) {
        return Some("by a leap");
    }
    if is_bent {
        return Some("by a bent path");
    }

    let dimensions = if board.levels() == 1 { 2 } else { board.move_axes() };
    let axes_changed = step.iter().filter(|&&distance| distance != 0).count();
    let [file_change, ..] = step;
    match (dimensions, axes_changed) {
        // A line that crosses a seam may be a file on one side and a rank on the other.
        (2, 1) if board.has_seams() => Some("in a straight line"),
        (2, 1) if file_change == 0 => Some("along the file"),
        (2, 1) => Some("along the rank"),
        (2, 2) => Some("along the diagonal"),
        // In space a cell is a cube, which a piece leaves through a face, an edge or a corner.
        (3, 1) => Some("through the faces"),
        (3, 2) => Some("through the edges"),
        (3, 3) => Some("through the corners"),
        _ => None,
    }
}
