//! Reading the names of pieces, levels and cells from the front of a text.

use crate::rules::{Board, Cell, Kind, LevelLabels, PlateId, Variant};
use crate::text::excerpt;

const GREEK_NAMES: [&str; 24] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu",
    "nu", "xi", "omicron", "pi", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];

/// White's and Black's symbol, the model that they show, and its usual letter.
const FIGURINES: [([char; 2], &str, char); 6] = [
    (['♔', '♚'], "king", 'K'),
    (['♕', '♛'], "queen", 'Q'),
    (['♖', '♜'], "rook", 'R'),
    (['♗', '♝'], "bishop", 'B'),
    (['♘', '♞'], "knight", 'N'),
    (['♙', '♟'], "pawn", 'P'),
];

/// Unicode's turned knights, which problemists use for it, and the emoji.
const UNICORNS: [char; 3] = ['\u{1fa22}', '\u{1fa28}', '🦄'];

/// Maack's letters, each with its model and our usual letter. Problemists use `S` in every language.
const GERMAN_LETTERS: [(char, &str, char); 5] = [
    ('D', "queen", 'Q'),
    ('T', "rook", 'R'),
    ('L', "bishop", 'B'),
    ('S', "knight", 'N'),
    ('E', "unicorn", 'U'),
];

/// Something read from the front of a text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found<'a, T> {
    pub value: T,
    pub rest: &'a str,
    /// It was read by taking a small letter for a capital, or the reverse.
    pub miscased: bool,
}

/// As much of a cell's name as was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellHint {
    pub level: Option<usize>,
    pub file: Option<char>,
    pub rank: Option<usize>,
    /// Along the fourth axis.
    pub stack: Option<usize>,
    /// The board within a stack of named boards, as in `b3W` or the `W` of `NWc5N`.
    pub plate: Option<PlateId>,
}

impl CellHint {
    pub(super) fn has_square(self) -> bool {
        self.file.is_some() && self.rank.is_some()
    }

    /// Whether it names a board but no whole square on it.
    pub(super) fn is_by_plate(self) -> bool {
        self.plate.is_some() && !self.has_square()
    }

    pub(super) fn fits(self, board: &Board, cell: Cell) -> bool {
        let place = board.place(cell);
        self.level.is_none_or(|level| level == place.level())
            && self.file.is_none_or(|file| file == board.file_letter(cell))
            && self.rank.is_none_or(|rank| rank == place.rank())
            && self.stack.is_none_or(|stack| stack == usize::from(place.at[3]))
            && self.plate.is_none_or(|plate| board.plate(plate).cells.contains(&cell))
    }

    /// The cell, if enough is given to leave no choice.
    pub(super) fn cell(self, board: &Board) -> Option<Cell> {
        let given = |part: Option<usize>, axis| part.or((board.extent(axis) == 1).then_some(0));
        let file = board.file_index(self.file?)?;
        if self.level.is_none() && board.has_plates() {
            let mut column = board.cells().filter(|&cell| self.rank.is_some() && self.fits(board, cell));
            return column.next().filter(|_| column.next().is_none());
        }
        let at = [file % board.files(), self.rank?, given(self.level, 2)?, given(self.stack, 3)?];
        board.cell(file / board.files(), at.map(|coordinate| coordinate as i32))
    }
}

/// White space, and the invisible characters that pasted text brings along.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

pub(super) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

pub(super) fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

pub(super) fn first_char(text: &str) -> Option<(char, &str)> {
    let mut chars = text.chars();
    Some((chars.next()?, chars.as_str()))
}

/// What follows `word`, whatever its case in the text.
pub(super) fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

pub(super) fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

pub(super) fn skip_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

/// The part of `text` that comes before its tail `rest`.
pub(super) fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

pub(super) fn number(text: &str) -> Option<(u32, &str)> {
    let rest = skip_digits(text);
    Some((before(text, rest).parse().ok()?, rest))
}

/// A rank's number, as an index.
fn rank<'a>(board: &Board, text: &'a str) -> Option<(usize, &'a str)> {
    let (number, rest) = number(text)?;
    Some((board.rank_index(number as usize).filter(|&index| index < board.ranks())?, rest))
}

/// The longest name of a plate that fits, in either case.
pub(super) fn plate<'a>(board: &Board, text: &'a str) -> Option<(PlateId, &'a str)> {
    let named = |plate| Some((plate, after_word(text, &board.plate(plate).name)?));
    board.plate_ids().filter_map(named).min_by_key(|(_, rest)| rest.len())
}

/// A number from 1 to `extent`, as an index.
fn ordinal(text: &str, extent: usize) -> Option<(usize, &str)> {
    let (number, rest) = number(text)?;
    Some(((number as usize).checked_sub(1).filter(|&index| index < extent)?, rest))
}

pub(super) fn figurine(variant: &Variant, kind: Kind) -> Option<char> {
    let (symbols, ..) = FIGURINES.iter().find(|(_, model, _)| *model == variant.piece(kind).model)?;
    (figurine_kind(variant, symbols[0]) == Some(kind)).then_some(symbols[0])
}

fn figurine_kind(variant: &Variant, symbol: char) -> Option<Kind> {
    if UNICORNS.contains(&symbol) {
        return unicorn(variant);
    }
    let &(_, model, letter) = FIGURINES.iter().find(|(symbols, ..)| symbols.contains(&symbol))?;
    modelled_kind(variant, model, letter)
}

pub(super) fn unicorn(variant: &Variant) -> Option<Kind> {
    modelled_kind(variant, "unicorn", 'U')
}

fn modelled_kind(variant: &Variant, model: &str, letter: char) -> Option<Kind> {
    let modelled = variant.kinds().filter(|&kind| variant.piece(kind).model == model);
    modelled.min_by_key(|&kind| variant.piece(kind).letter != letter).or(variant.kind_lettered(letter))
}

/// The kind that is meant where no letter is given.
pub(super) fn plain_pawn(variant: &Variant) -> Option<Kind> {
    let pawns = variant.kinds().filter(|&kind| variant.piece(kind).pawn);
    pawns.min_by_key(|&kind| variant.piece(kind).letter != 'P')
}

/// A piece's whole name, as Zillions writes it. The longest that fits.
pub(super) fn named_piece<'a>(variant: &Variant, text: &'a str) -> Option<Found<'a, Kind>> {
    let named = |value: Kind| {
        let name = Some(&variant.piece(value).name).filter(|name| name.len() > 2)?;
        Some(Found { value, rest: after_word(text, name)?, miscased: false })
    };
    variant
        .kinds()
        .filter_map(named)
        .filter(|found| !starts_with_digit(found.rest))
        .min_by_key(|found| found.rest.len())
}

/// A German capital counts only where the variant has no piece of that letter.
pub(super) fn german_kind(variant: &Variant, symbol: char) -> Option<Kind> {
    let &(_, model, letter) = GERMAN_LETTERS.iter().find(|german| german.0 == symbol)?;
    modelled_kind(variant, model, letter).filter(|_| variant.kind_lettered(symbol).is_none())
}

/// A piece's name, letter or figurine, unless the letter opens a longer name of a level: `VI`, `Beta`.
pub(super) fn piece<'a>(variant: &Variant, text: &'a str) -> Option<Found<'a, Kind>> {
    if let Some(named) = named_piece(variant, text) {
        return Some(named);
    }
    let (symbol, rest) = first_char(text)?;
    if level(&variant.board, text).is_some_and(|level| level.rest.len() < rest.len()) {
        return None;
    }
    let kind = (variant.kind_lettered(symbol.to_ascii_uppercase()))
        .or_else(|| figurine_kind(variant, symbol))
        .or_else(|| german_kind(variant, symbol))?;
    Some(Found { value: kind, rest, miscased: symbol.is_ascii_lowercase() })
}

/// A level in any spelling. Where a letter is both Latin and Roman, it is Roman only on a board that is
/// labelled so. A number is a level only there too, and only before a file.
pub(super) fn level<'a>(board: &Board, text: &'a str) -> Option<Found<'a, usize>> {
    let (first, rest) = first_char(text).filter(|_| board.axes() > 2)?;
    if board.has_numbered_levels() && first.is_ascii_digit() {
        let (value, rest) = ordinal(text, board.levels()).filter(|(_, rest)| file(board, rest).is_some())?;
        return Some(Found { value, rest, miscased: false });
    }
    let on_board = |&(level, _): &(usize, &str)| level < board.levels();
    if let Some((value, rest)) =
        greek_name(text).or_else(|| Some((greek_letter(first)?, rest))).filter(on_board)
    {
        return Some(Found { value, rest, miscased: false });
    }
    let latin =
        first.is_ascii_alphabetic().then(|| (first.to_ascii_uppercase() as usize - 'A' as usize, rest));
    let roman = roman_numeral(text).filter(on_board);
    let prefers_roman =
        roman.is_some_and(|(_, after)| after.len() < rest.len() || board.level_label(0) == "I");
    let (value, rest) = if prefers_roman { roman } else { latin.filter(on_board).or(roman) }?;
    Some(Found { value, rest, miscased: first.is_ascii_lowercase() })
}

fn greek_letter(letter: char) -> Option<usize> {
    let letter = match letter {
        'ϑ' => 'θ',
        'ϵ' | 'ɛ' => 'ε',
        'ϐ' | 'ß' => 'β',
        _ => letter.to_lowercase().next()?,
    };
    LevelLabels::GREEK.chars().position(|greek| greek == letter)
}

/// Before a digit, the name's last letter would be a file instead, as in `Pi3`.
pub(super) fn greek_name(text: &str) -> Option<(usize, &str)> {
    let named = |(level, name): (usize, &&str)| Some((level, after_word(text, name)?));
    GREEK_NAMES.iter().enumerate().find_map(named).filter(|(_, rest)| !starts_with_digit(rest))
}

pub(super) fn roman_numeral(text: &str) -> Option<(usize, &str)> {
    const LONGEST: usize = "XVIII".len();
    let digits = if text.starts_with(char::is_uppercase) { b"IVX" } else { b"ivx" };
    let run = text.bytes().take(LONGEST + 1).take_while(|byte| digits.contains(byte)).count();
    let ends_in_file = run > 1 && starts_with_digit(&text[run..]);
    let (numeral, rest) = text.split_at(run - usize::from(ends_in_file));
    let spells = |&level: &usize| LevelLabels::Roman.label(level).eq_ignore_ascii_case(numeral);
    Some(((0..26).take_while(|_| run > 0).find(spells)?, rest))
}

pub(super) fn file<'a>(board: &Board, text: &'a str) -> Option<Found<'a, char>> {
    let (letter, rest) = first_char(text).filter(|(letter, _)| letter.is_ascii_alphabetic())?;
    let value = letter.to_ascii_lowercase();
    let on_board = board.file_index(value).is_some();
    on_board.then_some(Found { value, rest, miscased: letter != value })
}

/// Every way to read a cell's name, or a part of it or none of it, from the front of a text.
pub(super) fn hints<'a>(board: &Board, text: &'a str) -> Vec<Found<'a, CellHint>> {
    let mut hints = vec![Found { value: CellHint::default(), rest: text, miscased: false }];
    if let Some(Found { value, rest, miscased }) = level(board, text) {
        let value = CellHint { level: Some(value), ..CellHint::default() };
        hints.push(Found { value, rest: skip_blanks(rest), miscased });
    }
    for index in 0..hints.len() {
        let hint = hints[index];
        hints.extend(file(board, hint.rest).map(|file| Found {
            value: CellHint { file: Some(file.value), ..hint.value },
            rest: file.rest,
            miscased: hint.miscased || file.miscased,
        }));
    }
    for index in 0..hints.len() {
        let hint = hints[index];
        let Some((rank, rest)) = rank(board, hint.rest) else { continue };
        let stack = rest.strip_prefix('_').and_then(|rest| ordinal(rest, board.extent(3)));
        let value = CellHint { rank: Some(rank), stack: stack.map(|(stack, _)| stack), ..hint.value };
        let whole = Found { value, rest: stack.map_or(rest, |(_, rest)| rest), ..hint };
        hints.push(on_plate(board, whole).unwrap_or(whole));
    }
    hints
}

/// Takes a plate's name after a square of that plate as its level: the `B` of `b8B` is no promotion.
fn on_plate<'a>(board: &Board, hint: Found<'a, CellHint>) -> Option<Found<'a, CellHint>> {
    let is_open =
        board.level_labels() == LevelLabels::Plates && hint.value.has_square() && hint.value.level.is_none();
    let (plate, rest) = plate(board, Some(hint.rest).filter(|_| is_open)?)?;
    // The `b` of `a3b4` is a file.
    let miscased = !hint.rest.starts_with(char::is_uppercase);
    if miscased && starts_with_digit(rest) {
        return None;
    }
    let &cell = board.plate(plate).cells.iter().find(|&&cell| hint.value.fits(board, cell))?;
    Some(Found {
        value: CellHint { level: Some(board.place(cell).level()), plate: Some(plate), ..hint.value },
        rest,
        miscased: miscased || hint.miscased,
    })
}

/// Every way to read a move's origin from the front of a text. Besides what [`hints`] takes, Meder
/// tells two pieces apart by the name of a board, alone or after a file or a rank: `NWc5N`, `aWxb4N`.
pub(super) fn origin_hints<'a>(board: &Board, text: &'a str) -> Vec<Found<'a, CellHint>> {
    let mut origins = hints(board, text);
    if board.level_labels() != LevelLabels::Plates {
        return origins;
    }
    let with_plates: Vec<_> = origins.iter().filter_map(|&hint| with_plate(board, hint)).collect();
    origins.extend(with_plates);
    origins
}

/// Adds the name of a board that follows less than a whole square.
fn with_plate<'a>(board: &Board, hint: Found<'a, CellHint>) -> Option<Found<'a, CellHint>> {
    if hint.value.has_square() || hint.value.level.is_some() || hint.miscased {
        return None;
    }
    let (plate, rest) = plate(board, hint.rest)?;
    let miscased = !hint.rest.starts_with(char::is_uppercase);
    // The `b` of `Nbc5N` is a file.
    if miscased && file(board, hint.rest).is_some() {
        return None;
    }
    Some(Found { value: CellHint { plate: Some(plate), ..hint.value }, rest, miscased })
}

/// A whole cell's name in any spelling.
pub(super) fn cell<'a>(board: &Board, text: &'a str) -> Option<(Cell, &'a str)> {
    hints(board, text).into_iter().find_map(|hint| Some((hint.value.cell(board)?, hint.rest)))
}

/// A cell's name in machine form exactly.
pub(super) fn machine_cell<'a>(board: &Board, text: &'a str) -> Option<(Cell, &'a str)> {
    let mut hint = CellHint::default();
    let mut rest = text;
    if board.axes() > 2 {
        let (letter, after) = first_char(rest).filter(|(letter, _)| letter.is_ascii_uppercase())?;
        (hint.level, rest) = (Some(letter as usize - 'A' as usize), after);
    }
    let file = file(board, rest).filter(|file| !file.miscased)?;
    let (rank, after) = rank(board, file.rest)?;
    (hint.file, hint.rank, rest) = (Some(file.value), Some(rank), after);
    if board.axes() > 3 {
        let (stack, after) = ordinal(rest.strip_prefix('_')?, board.extent(3))?;
        (hint.stack, rest) = (Some(stack), after);
    }
    Some((hint.cell(board)?, rest))
}

/// A cell's name for other programs, which know no level on a flat board.
pub(super) fn portable_name(board: &Board, cell: Cell) -> String {
    if board.levels() == 1 { board.square_name(cell) } else { board.machine_name(cell) }
}

/// A cell's name in machine form or as [`portable_name`] gives it.
pub(super) fn portable_cell<'a>(board: &Board, text: &'a str) -> Option<(Cell, &'a str)> {
    machine_cell(board, text).or_else(|| cell(board, text).filter(|_| board.levels() == 1))
}

/// A hint for a message about a name that is no cell's.
pub(super) fn range_of_cells(board: &Board) -> String {
    let last = Cell(board.cell_count() as u16 - 1);
    if board.level_labels() == LevelLabels::Plates {
        let middle = board.display_name(board.middle());
        let plates: Vec<_> = board.plate_ids().map(|plate| board.plate(plate).name.as_str()).collect();
        return format!(
            "a cell is a square and its board, like {middle}, and the boards are {}",
            plates.join(" ")
        );
    }
    format!("the cells run from {} to {}", board.display_name(Cell(0)), board.display_name(last))
}

/// A text that is one cell's name and nothing else.
pub(crate) fn read_cell(variant: &Variant, text: &str) -> Result<Cell, String> {
    let (board, text) = (&variant.board, text.trim_matches(is_blank));
    let whole = |(cell, rest): (Cell, &str)| rest.is_empty().then_some(cell);
    (machine_cell(board, text).and_then(whole))
        .or_else(|| cell(board, text).and_then(whole))
        .ok_or_else(|| format!("`{}` is not a cell: {}", excerpt(text), range_of_cells(board)))
}

/// A text that is one piece's letter, figurine or name and nothing else.
pub(crate) fn read_piece(variant: &Variant, text: &str) -> Result<Kind, String> {
    let text = text.trim_matches(is_blank);
    let lettered = piece(variant, text).filter(|found| found.rest.is_empty()).map(|found| found.value);
    let named = || variant.kinds().find(|&kind| variant.piece(kind).name.eq_ignore_ascii_case(text));
    lettered.or_else(named).ok_or_else(|| {
        let known: Vec<_> = variant.pieces.iter().map(|p| format!("{} ({})", p.letter, p.name)).collect();
        format!("`{}` is not a piece: choose from {}", excerpt(text), known.join(", "))
    })
}
