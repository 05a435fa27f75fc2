//! Parses as much of a cell's name as a move gives, such as the file `b` in `Nbd2`.
//!
//! Where such a name ends is not clear from the text alone, so the parsers here return every
//! possibility and leave the choice to their caller.
//!
//! A plate is a named part of a level that is drawn as a board of its own. Tri-D chess has the plates
//! `W`, `N`, `B`, `QL1` and so on, and writes the plate after the square instead of a level: `b3W`.

use super::levels::parse_level;
use super::scan::{
    parse_number, parse_ordinal, skip_blanks, split_first_char, starts_with_digit, strip_prefix_any_case,
};
use super::{LEVEL_AXIS, Parsed, STACK_AXIS};
use crate::rules::{Board, Cell, LevelLabels, PlateId};

/// As much of a cell's name as was written. A part that was left out is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::notation) struct PartialCell {
    /// The index of the level, from 0.
    pub level: Option<usize>,
    /// The small letter of the file.
    pub file: Option<char>,
    /// The index of the rank, from 0.
    pub rank: Option<usize>,
    /// The index along the fourth axis, from 0. It is written after the square: `Cc3_2`.
    pub stack: Option<usize>,
    /// The plate, such as the `W` of `b3W` or of `NWc5N`.
    pub plate: Option<PlateId>,
}

impl PartialCell {
    /// Returns whether no part of the name is given.
    pub(in crate::notation) fn is_empty(self) -> bool {
        self == PartialCell::default()
    }

    /// Returns whether both the file and the rank are given.
    pub(in crate::notation) fn has_square(self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }

    /// Returns whether the level is given and nothing else.
    pub(in crate::notation) fn is_only_level(self) -> bool {
        let other_parts = PartialCell { level: None, ..self };
        self.level.is_some() && other_parts.is_empty()
    }

    /// Returns whether the file is given and nothing else.
    pub(in crate::notation) fn is_only_file(self) -> bool {
        let other_parts = PartialCell { file: None, ..self };
        self.file.is_some() && other_parts.is_empty()
    }

    /// Returns whether the plate is given and nothing else.
    pub(in crate::notation) fn is_only_plate(self) -> bool {
        let other_parts = PartialCell { plate: None, ..self };
        self.plate.is_some() && other_parts.is_empty()
    }

    /// Returns whether `cell` agrees with every part that is given.
    pub(in crate::notation) fn matches(self, board: &Board, cell: Cell) -> bool {
        let coordinates = board.coordinates(cell);
        self.level.is_none_or(|level| level == coordinates.level())
            && self.file.is_none_or(|file| file == board.file_letter(cell))
            && self.rank.is_none_or(|rank| rank == coordinates.rank())
            && self.stack.is_none_or(|stack| stack == usize::from(coordinates.by_axis[STACK_AXIS]))
            && self.plate.is_none_or(|plate| board.plate(plate).cells.contains(&cell))
    }

    /// Returns the cell that is named, or `None` if too little is given or there is no such cell.
    pub(in crate::notation) fn to_cell(self, board: &Board) -> Option<Cell> {
        let file = board.file_index(self.file?)?;
        let rank = self.rank?;

        // Plates cover only parts of their levels, so a square may exist on just one level.
        if self.level.is_none() && board.has_named_plates() {
            return self.only_matching_cell(board);
        }

        let level = self.level.or(implied_coordinate(board, LEVEL_AXIS))?;
        let stack = self.stack.or(implied_coordinate(board, STACK_AXIS))?;

        // A board may be glued together from several patches, and the files run on from one to the next.
        let patch = file / board.files();
        let file_in_patch = file % board.files();
        let coordinates = [file_in_patch, rank, level, stack].map(|coordinate| coordinate as i32);
        board.cell_at(patch, coordinates)
    }

    /// Returns the cell that agrees with the given parts, or `None` if there are several or none.
    fn only_matching_cell(self, board: &Board) -> Option<Cell> {
        let mut matching = board.cells().filter(|&cell| self.matches(board, cell));
        let first = matching.next()?;
        let is_unique = matching.next().is_none();
        if is_unique { Some(first) } else { None }
    }
}

/// Returns the coordinate 0 if the board is only one cell long on `axis`, so that a name can omit it.
fn implied_coordinate(board: &Board, axis: usize) -> Option<usize> {
    if board.extent(axis) == 1 { Some(0) } else { None }
}

/// A partial cell from the front of a text, with the text that follows it.
type ParsedCell<'a> = Parsed<'a, PartialCell>;

/// Returns every way to parse a cell's name, a part of it, or none of it from the front of `text`.
///
/// The level, the file and the rank are each optional. So `Cc3` gives: nothing, the level C, the file c
/// (from the capital), the level and the file, and the whole cell.
pub(in crate::notation) fn parse_partial_cells<'a>(board: &Board, text: &'a str) -> Vec<ParsedCell<'a>> {
    let nothing = Parsed { value: PartialCell::default(), rest: text, is_miscased: false };
    let mut candidates = vec![nothing];
    add_optional_part(&mut candidates, |so_far| with_level(board, so_far));
    add_optional_part(&mut candidates, |so_far| with_file(board, so_far));
    add_optional_part(&mut candidates, |so_far| with_rank(board, so_far));
    candidates
}

/// Returns every way to parse the origin of a move from the front of `text`.
///
/// These are the results of [`parse_partial_cells`], and more for Tri-D chess. Jens Meder's notation for that
/// game tells two pieces apart by their plate, alone or after a file or a rank: `NWc5N`, `aWxb4N`.
pub(in crate::notation) fn parse_partial_origins<'a>(board: &Board, text: &'a str) -> Vec<ParsedCell<'a>> {
    let mut candidates = parse_partial_cells(board, text);
    if board.level_labels() == LevelLabels::Plates {
        add_optional_part(&mut candidates, |so_far| with_plate_of_origin(board, so_far));
    }
    candidates
}

/// Tries to continue each of the `candidates` with one more part of a name, and appends those that can
/// be continued. The shorter candidates stay, since the part is optional.
fn add_optional_part<'a>(
    candidates: &mut Vec<ParsedCell<'a>>,
    with_part: impl Fn(ParsedCell<'a>) -> Option<ParsedCell<'a>>,
) {
    let count_before = candidates.len();
    for index in 0..count_before {
        if let Some(longer) = with_part(candidates[index]) {
            candidates.push(longer);
        }
    }
}

/// Continues a name with a level, and skips any blanks after it, as in `gamma c3`.
fn with_level<'a>(board: &Board, so_far: ParsedCell<'a>) -> Option<ParsedCell<'a>> {
    let level = parse_level(board, so_far.rest)?;
    Some(Parsed {
        value: PartialCell { level: Some(level.value), ..so_far.value },
        rest: skip_blanks(level.rest),
        is_miscased: so_far.is_miscased || level.is_miscased,
    })
}

/// Continues a name with a file.
fn with_file<'a>(board: &Board, so_far: ParsedCell<'a>) -> Option<ParsedCell<'a>> {
    let file = parse_file(board, so_far.rest)?;
    Some(Parsed {
        value: PartialCell { file: Some(file.value), ..so_far.value },
        rest: file.rest,
        is_miscased: so_far.is_miscased || file.is_miscased,
    })
}

/// Continues a name with a rank, and with the stack or the plate if one follows: `3`, `3_2` or `3W`.
fn with_rank<'a>(board: &Board, so_far: ParsedCell<'a>) -> Option<ParsedCell<'a>> {
    let (rank, after_rank) = parse_rank(board, so_far.rest)?;
    let mut longer = so_far;
    longer.value.rank = Some(rank);
    longer.rest = after_rank;

    if let Some((stack, after_stack)) = parse_stack(board, after_rank) {
        longer.value.stack = Some(stack);
        longer.rest = after_stack;
    }

    // A plate that has this square is not optional: the `B` of `b8B` is never a promotion.
    Some(with_plate_of_square(board, longer).unwrap_or(longer))
}

/// Continues a whole square with the name of a plate that has this square, which also gives the level.
fn with_plate_of_square<'a>(board: &Board, so_far: ParsedCell<'a>) -> Option<ParsedCell<'a>> {
    let is_square_without_level = so_far.value.has_square() && so_far.value.level.is_none();
    if board.level_labels() != LevelLabels::Plates || !is_square_without_level {
        return None;
    }

    let (plate, rest) = parse_plate(board, so_far.rest)?;
    let is_plate_miscased = !so_far.rest.starts_with(char::is_uppercase);
    // The `b` of `a3b4` is a file, and not the plate B.
    if is_plate_miscased && starts_with_digit(rest) {
        return None;
    }

    let &cell = board.plate(plate).cells.iter().find(|&&cell| so_far.value.matches(board, cell))?;
    let level = board.coordinates(cell).level();
    Some(Parsed {
        value: PartialCell { level: Some(level), plate: Some(plate), ..so_far.value },
        rest,
        is_miscased: is_plate_miscased || so_far.is_miscased,
    })
}

/// Continues less than a whole square with the name of a plate: the `W` of `NWc5N` or of `aWxb4N`.
fn with_plate_of_origin<'a>(board: &Board, so_far: ParsedCell<'a>) -> Option<ParsedCell<'a>> {
    if so_far.value.has_square() || so_far.value.level.is_some() || so_far.is_miscased {
        return None;
    }

    let (plate, rest) = parse_plate(board, so_far.rest)?;
    let is_miscased = !so_far.rest.starts_with(char::is_uppercase);
    // The `b` of `Nbc5N` is a file, and not the plate B.
    if is_miscased && parse_file(board, so_far.rest).is_some() {
        return None;
    }

    Some(Parsed { value: PartialCell { plate: Some(plate), ..so_far.value }, rest, is_miscased })
}

/// Parses the letter of one of the board's files in either case, and gives it as a small letter.
pub(in crate::notation) fn parse_file<'a>(board: &Board, text: &'a str) -> Option<Parsed<'a, char>> {
    let (written, rest) = split_first_char(text)?;
    let file = written.to_ascii_lowercase();
    let is_file = written.is_ascii_alphabetic() && board.file_index(file).is_some();
    if !is_file {
        return None;
    }
    Some(Parsed { value: file, rest, is_miscased: written != file })
}

/// Parses the number of one of the board's ranks, and returns its index and the rest of the text.
pub(super) fn parse_rank<'a>(board: &Board, text: &'a str) -> Option<(usize, &'a str)> {
    let (rank_number, rest) = parse_number(text)?;
    let rank = board.rank_index(rank_number as usize)?;
    if rank < board.ranks() { Some((rank, rest)) } else { None }
}

/// Parses the `_2` of `Cc3_2`, and returns the index of that stack and the rest of the text.
pub(super) fn parse_stack<'a>(board: &Board, text: &'a str) -> Option<(usize, &'a str)> {
    let after_underscore = text.strip_prefix('_')?;
    parse_ordinal(after_underscore, board.extent(STACK_AXIS))
}

/// Parses the name of a plate in any case, and returns the plate and the rest of the text.
///
/// If several names fit, the longest is taken.
pub(in crate::notation) fn parse_plate<'a>(board: &Board, text: &'a str) -> Option<(PlateId, &'a str)> {
    let matching_names = board.plate_ids().filter_map(|plate| {
        let rest = strip_prefix_any_case(text, &board.plate(plate).name)?;
        Some((plate, rest))
    });
    matching_names.min_by_key(|(_, rest)| rest.len())
}
