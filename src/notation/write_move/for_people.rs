//! Writes moves in display form, which is long (`Q βc1–εc1†`) or short (`Q εc1†`).
//!
//! No rule here decides when a form is unambiguous. Instead the forms are tried from the shortest to the
//! longest, and the first one that the reader turns back into the same move is taken.

use super::parts::{
    castling_text, cell_name, destination_plate_name, mark_text, mover_symbol, piece_symbol, promotion_text,
};
use super::{NotationStyle, machine_text};
use crate::notation::read_move::{Resolver, castling_wing};
use crate::rules::{Cell, LevelLabels, Move, MoveType, Origin, PlayedMove, Position, Variant};

/// Writes a move with its check mark, in the shortest form of `style` that means that move alone.
///
/// `before` is the position in which the move was played.
pub(crate) fn display_text(before: &Position, played: &PlayedMove, style: NotationStyle) -> String {
    let mv = played.mv;

    // In the long form, a castling that swaps king and rook would look like a step of the king.
    let swaps_king_and_rook = mv.is(MoveType::Castling) && before.piece_on(mv.to()).is_some();
    let mut forms =
        if style.short || swaps_king_and_rook { short_forms(before, mv, style) } else { Vec::new() };
    forms.push(long_form(before, mv, style, DestinationLevel::OnlyIfDifferent));
    forms.push(long_form(before, mv, style, DestinationLevel::Always));

    let resolver = Resolver::new(before);
    let unambiguous_form = forms.into_iter().find(|form| resolver.resolve(form) == Ok(mv));
    let text = unambiguous_form.unwrap_or_else(|| machine_text(before.variant(), mv));
    text + mark_text(played.mark, style)
}

/// When the long form gives the level of a move's destination.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::notation) enum DestinationLevel {
    /// A move within one level names it only once: `βb2–b3`.
    OnlyIfDifferent,
    /// Both cells are named in full: `βb2–βb3`.
    Always,
}

/// Writes a move with its whole origin, and without a check mark: `Q γd2×δd3`, `N@γc3` or `QL1–QL3`.
pub(in crate::notation) fn long_form(
    position: &Position,
    mv: Move,
    style: NotationStyle,
    destination_level: DestinationLevel,
) -> String {
    let variant = position.variant();
    let promotion = promotion_text(variant, mv, style);
    match mv.from() {
        Origin::Cell(from) => {
            let piece = match mover_symbol(position, mv, style) {
                Some(symbol) => format!("{symbol} "),
                None => String::new(),
            };
            let origin = cell_name(variant, from, style);
            let separator = if position.captured_by(mv).is_some() { '×' } else { '–' };
            let destination = long_destination(variant, from, mv.to(), style, destination_level);
            format!("{piece}{origin}{separator}{destination}{promotion}")
        }
        Origin::Reserve(kind) => {
            let piece = piece_symbol(variant, kind, style);
            let destination = cell_name(variant, mv.to(), style);
            format!("{piece}@{destination}")
        }
        Origin::Platform(plate) => {
            let origin = &variant.board.plate(plate).name;
            let destination = destination_plate_name(variant, mv);
            format!("{origin}–{destination}{promotion}")
        }
    }
}

/// Returns the name of the cell `to` as the long form writes it after the origin `from`.
fn long_destination(
    variant: &Variant,
    from: Cell,
    to: Cell,
    style: NotationStyle,
    destination_level: DestinationLevel,
) -> String {
    let omits_level = destination_level == DestinationLevel::OnlyIfDifferent
        && !has_joined_labels(variant, style)
        && variant.board.are_on_same_level(from, to);
    if omits_level { variant.board.square_name(to) } else { cell_name(variant, to, style) }
}

/// Returns whether levels are written as in `2g3` or `b4N`. Such a label is part of every cell's name,
/// and needs no space before it.
fn has_joined_labels(variant: &Variant, style: NotationStyle) -> bool {
    !style.latin_levels && matches!(variant.board.level_labels(), LevelLabels::Numbers | LevelLabels::Plates)
}

/// Returns the short forms of a move, the shortest first. They may be ambiguous.
fn short_forms(position: &Position, mv: Move, style: NotationStyle) -> Vec<String> {
    let variant = position.variant();
    if let Some(wing) = castling_wing(&variant.board, mv) {
        return vec![castling_text(wing).into()];
    }
    match mv.from() {
        Origin::Cell(from) => short_forms_from_cell(position, mv, from, style),
        // A placement such as `N@γc3` has nothing that could be left out.
        Origin::Reserve(_) => Vec::new(),
        Origin::Platform(_) => {
            let destination = destination_plate_name(variant, mv);
            let promotion = promotion_text(variant, mv, style);
            vec![format!("{destination}{promotion}")]
        }
    }
}

/// Returns the short forms of a piece's move from the cell `from`, as in chess: `Nd2`, `Nbd2` and `N1d2`
/// for a knight, or just `e4` or `d×e6` for a pawn.
fn short_forms_from_cell(position: &Position, mv: Move, from: Cell, style: NotationStyle) -> Vec<String> {
    let variant = position.variant();
    let board = &variant.board;
    let file = board.file_letter(from);
    let rank = board.rank_number(from);
    let is_capture = position.captured_by(mv).is_some();

    // A game with a transfer, such as Alice Chess, is published without levels.
    let shows_level = board.levels() > 1 && !variant.has_transfer();
    let destination =
        if shows_level { cell_name(variant, mv.to(), style) } else { board.square_name(position.target(mv)) };
    let ending = destination + &promotion_text(variant, mv, style);

    let Some(piece) = mover_symbol(position, mv, style) else {
        let pawn_form = if is_capture { format!("{file}×{ending}") } else { ending };
        return vec![pawn_form];
    };
    if is_capture {
        return vec![
            format!("{piece}×{ending}"),
            format!("{piece}{file}×{ending}"),
            format!("{piece}{rank}×{ending}"),
        ];
    }

    // A space keeps a letter apart from the label of a level. After a rank there is none, because in a
    // list of moves it would look like the end of the move.
    let space = if shows_level && !has_joined_labels(variant, style) { " " } else { "" };
    vec![
        format!("{piece}{space}{ending}"),
        format!("{piece}{file}{space}{ending}"),
        format!("{piece}{rank}{ending}"),
    ]
}
