//! Writing moves, for programs and for people.

use serde::{Deserialize, Serialize};

use super::names::figurine;
use super::read_move::{Resolver, wing_of};
use super::readings::Wing;
use crate::rules::{
    Cell, CheckMark, Kind, LevelLabels, Move, MoveType, Origin, PlayedMove, Position, Variant,
};

/// The player's choices of notation. The default is the variant's own display form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Style {
    pub latin_levels: bool,
    pub figurines: bool,
    pub plus_marks: bool,
    pub short: bool,
}

/// `Ac2Ac3`, `Ec4Ec5Q`, `N@Cc3` or `QL1QL3`.
pub(crate) fn machine(variant: &Variant, mv: Move) -> String {
    let to = variant.board.machine_name(mv.to());
    let mut text = match mv.from() {
        Origin::Cell(cell) => variant.board.machine_name(cell) + &to,
        Origin::Reserve(kind) => format!("{}@{to}", variant.piece(kind).letter),
        Origin::Platform(plate) => variant.board.plate(plate).name.clone() + new_plate(variant, mv),
    };
    text.extend(mv.promotion().map(|kind| variant.piece(kind).letter));
    text
}

/// The name of the plate that a platform moves to.
fn new_plate(variant: &Variant, mv: Move) -> &str {
    variant.board.plate_of(mv.to()).map_or("", |plate| &variant.board.plate(plate).name)
}

/// Whether other programs know the variant's moves as SAN: two players on one flat board.
pub(super) fn has_san(variant: &Variant) -> bool {
    let board = &variant.board;
    variant.players().len() == 2 && board.levels() * board.extent(3) * board.patches() == 1
}

/// The move as a file has it, without its mark: SAN on a flat board, and else machine form.
pub(super) fn portable(resolver: &Resolver, mv: Move) -> String {
    let variant = resolver.position.variant();
    let san = has_san(variant).then(|| san(resolver, mv)).flatten();
    // A variant's own letters may spoil it.
    san.filter(|text| resolver.resolve(text) == Ok(mv)).unwrap_or_else(|| machine(variant, mv))
}

fn san(resolver: &Resolver, mv: Move) -> Option<String> {
    let position = resolver.position;
    let (board, from) = (&position.variant().board, mv.from().cell()?);
    if let Some(wing) = wing_of(board, mv) {
        return Some(castling_text(wing));
    }
    let kind_on = |cell| position.piece_on(cell).map(|piece| piece.kind);
    let rivals: Vec<_> = (resolver.legal_moves().iter())
        .filter_map(|other| other.from().cell().filter(|_| other.to() == mv.to()))
        .filter(|&other| other != from && kind_on(other) == kind_on(from))
        .map(|other| board.place(other))
        .collect();
    let (piece, promotion) = head_and_tail(position, mv, Style::default());
    let (place, captures) = (board.place(from), position.captured_by(mv).is_some());
    let origin = if rivals.is_empty() && (piece.is_some() || !captures) {
        String::new()
    } else if rivals.iter().all(|rival| rival.file() != place.file()) {
        board.file_letter(from).into()
    } else if rivals.iter().all(|rival| rival.rank() != place.rank()) && piece.is_some() {
        board.rank_number(from).to_string()
    } else {
        board.square_name(from)
    };
    let (piece, link) = (String::from_iter(piece), if captures { "x" } else { "" });
    Some(format!("{piece}{origin}{link}{}{promotion}", board.square_name(mv.to())))
}

fn castling_text(wing: Wing) -> String {
    if wing == Wing::Short { "O-O" } else { "O-O-O" }.into()
}

/// The move with its mark, in the shortest form of this style that reads back as that move alone.
pub(crate) fn display(before: &Position, played: &PlayedMove, style: Style) -> String {
    let mv = played.mv;
    // Written out, a castling that swaps king and rook would look like the king's step.
    let swaps = mv.is(MoveType::Castling) && before.piece_on(mv.to()).is_some();
    let short = if style.short || swaps { short_forms(before, mv, style) } else { Vec::new() };
    let long = [false, true].map(|both_levels| long_form(before, mv, style, both_levels));
    let resolver = Resolver::new(before);
    let text = short.into_iter().chain(long).find(|text| resolver.resolve(text) == Ok(mv));
    text.unwrap_or_else(|| machine(before.variant(), mv)) + mark_text(played.mark, style)
}

pub(crate) fn cell_name(variant: &Variant, cell: Cell, style: Style) -> String {
    match variant.board.levels() > 1 && style.latin_levels {
        true => variant.board.machine_name(cell),
        false => variant.board.display_name(cell),
    }
}

pub(super) fn mark_text(mark: Option<CheckMark>, style: Style) -> &'static str {
    match (mark, style.plus_marks) {
        (None, _) => "",
        (Some(CheckMark::Check), false) => "†",
        (Some(CheckMark::BoardMate), false) => "††",
        (Some(CheckMark::Mate), false) => "†††",
        (Some(CheckMark::Check | CheckMark::BoardMate), true) => "+",
        (Some(CheckMark::Mate), true) => "#",
    }
}

fn symbol(variant: &Variant, kind: Kind, style: Style) -> char {
    figurine(variant, kind).filter(|_| style.figurines).unwrap_or(variant.piece(kind).letter)
}

/// The mover's symbol, which a pawn goes without, and the promotion.
fn head_and_tail(position: &Position, mv: Move, style: Style) -> (Option<char>, String) {
    let variant = position.variant();
    let officer = position.mover(mv.from()).filter(|piece| !variant.piece(piece.kind).pawn);
    let promotion = mv.promotion().map(|kind| format!("={}", symbol(variant, kind, style)));
    (officer.map(|piece| symbol(variant, piece.kind, style)), promotion.unwrap_or_default())
}

pub(super) fn long_form(position: &Position, mv: Move, style: Style, both_levels: bool) -> String {
    let variant = position.variant();
    let name = |cell| cell_name(variant, cell, style);
    let from = match mv.from() {
        Origin::Cell(cell) => cell,
        Origin::Platform(plate) => {
            let promotion = head_and_tail(position, mv, style).1;
            return format!("{}–{}{promotion}", variant.board.plate(plate).name, new_plate(variant, mv));
        }
        Origin::Reserve(kind) => return format!("{}@{}", symbol(variant, kind, style), name(mv.to())),
    };
    let (piece, promotion) = head_and_tail(position, mv, style);
    let piece = piece.map(|symbol| format!("{symbol} ")).unwrap_or_default();
    let link = if position.captured_by(mv).is_some() { '×' } else { '–' };
    let stays = !both_levels && !joins_labels(variant, style) && variant.board.same_level(from, mv.to());
    let to = if stays { variant.board.square_name(mv.to()) } else { name(mv.to()) };
    format!("{piece}{}{link}{to}{promotion}", name(from))
}

/// Whether a level's label is part of every cell's name, and needs no space before it.
fn joins_labels(variant: &Variant, style: Style) -> bool {
    !style.latin_levels && matches!(variant.board.level_labels(), LevelLabels::Numbers | LevelLabels::Plates)
}

/// The forms of chess, with more and more of the origin.
fn short_forms(position: &Position, mv: Move, style: Style) -> Vec<String> {
    let variant = position.variant();
    let board = &variant.board;
    let from = match mv.from() {
        Origin::Cell(from) => from,
        Origin::Reserve(_) => return Vec::new(),
        Origin::Platform(_) => {
            return vec![new_plate(variant, mv).to_owned() + &head_and_tail(position, mv, style).1];
        }
    };
    if let Some(wing) = wing_of(board, mv) {
        return vec![castling_text(wing)];
    }
    let (piece, promotion) = head_and_tail(position, mv, style);
    let (file, rank) = (board.file_letter(from).to_string(), board.rank_number(from).to_string());
    let captures = position.captured_by(mv).is_some();
    let hints = match piece {
        Some(_) => vec![String::new(), file, rank],
        None if captures => vec![file],
        None => vec![String::new()],
    };
    // Scores of a game with a transfer leave the levels out.
    let has_level = board.levels() > 1 && !variant.has_transfer();
    let to =
        if has_level { cell_name(variant, mv.to(), style) } else { board.square_name(position.target(mv)) };
    // A space keeps a letter apart from the label of a level. After a rank it would end the move.
    let link = |hint: &str| match piece {
        _ if captures => "×",
        Some(_)
            if has_level
                && !joins_labels(variant, style)
                && !hint.ends_with(|c: char| c.is_ascii_digit()) =>
        {
            " "
        }
        _ => "",
    };
    let piece = piece.map(String::from).unwrap_or_default();
    hints.iter().map(|hint| format!("{piece}{hint}{}{to}{promotion}", link(hint))).collect()
}
