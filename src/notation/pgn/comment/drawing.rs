//! The commands for arrows and circles on the board.
//!
//! The program writes the form that lichess uses. `[%cal Ge2e4,Rd2d4]` is a green arrow and a red one, and
//! `[%csl Bd5]` is a blue circle. The form of the chess database Scid, such as `[%draw arrow,e2,e4,green]`,
//! is only read.
//!
//! A [`Brush`] is one of the four colours in which a player can draw.

use super::split_arguments;
use crate::notation::names::{parse_portable_cell, portable_cell_name, split_first_char};
use crate::rules::{Board, Brush, Cell, Drawing};

/// The shapes that may open one of Scid's drawings. The number of cells decides between arrow and circle.
const SCID_SHAPES: [&str; 5] = ["arrow", "circle", "disk", "full", "square"];

/// The fewest bytes in a word that is taken for the name of one of Scid's colours, as in `red`.
const MIN_COLOUR_NAME_BYTES: usize = 3;

/// The brush for each word that may be part of a colour's name. Scid takes the names of the Tk toolkit, such
/// as `skyBlue` and `yellow2`.
const SCID_COLOURS: [(&str, Brush); 5] = [
    ("green", Brush::Green),
    ("blue", Brush::Blue),
    ("cyan", Brush::Blue),
    ("yellow", Brush::Yellow),
    ("orange", Brush::Yellow),
];

/// The colour in which Scid draws by default. It also stands in for the colours that have no brush here.
const SCID_DEFAULT_BRUSH: Brush = Brush::Red;

/// Reads the arguments of `[%cal]` or `[%csl]`, such as `Ge2e4,Rd5`. Returns `None` if any is malformed.
pub(super) fn read_drawings(board: &Board, arguments: &str) -> Option<Vec<Drawing>> {
    split_arguments(arguments).map(|entry| read_drawing(board, entry)).collect()
}

/// Reads a colour's letter with two cells for an arrow, as in `Ge2e4`, or with one for a circle, as in `Rd5`.
fn read_drawing(board: &Board, entry: &str) -> Option<Drawing> {
    let (letter, cells) = split_first_char(entry)?;
    let brush = brush_from_letter(letter)?;

    let (from, after_first_cell) = parse_portable_cell(board, cells)?;
    let to = if after_first_cell.is_empty() { from } else { read_whole_cell(board, after_first_cell)? };
    Some(Drawing { from, to, brush })
}

/// Reads the arguments of one of Scid's drawings: `arrow,e2,e4,green`, `circle,d5,red` or just `e4`.
///
/// Only the first cell is required. Returns `None` if there is anything besides a shape, cells and a colour.
pub(super) fn read_scid_drawing(board: &Board, arguments: &str) -> Option<Drawing> {
    let mut words = split_arguments(arguments).peekable();

    if words.peek().is_some_and(|word| SCID_SHAPES.contains(word)) {
        words.next();
    }

    let from = read_whole_cell(board, words.next()?)?;
    let mut to = from;
    if let Some(word) = words.peek()
        && let Some(second_cell) = read_whole_cell(board, word)
    {
        to = second_cell;
        words.next();
    }

    let brush = match words.next_if(|word| is_colour_name(word)) {
        Some(colour_name) => brush_from_scid_colour(colour_name),
        None => SCID_DEFAULT_BRUSH,
    };

    let has_more_words = words.next().is_some();
    if has_more_words {
        return None;
    }
    Some(Drawing { from, to, brush })
}

/// Reads a word that is a cell's name and nothing more.
fn read_whole_cell(board: &Board, word: &str) -> Option<Cell> {
    let (cell, rest) = parse_portable_cell(board, word)?;
    if rest.is_empty() { Some(cell) } else { None }
}

/// Whether a word of Scid's may be a colour, rather than a symbol or the name of a cell.
fn is_colour_name(word: &str) -> bool {
    word.len() >= MIN_COLOUR_NAME_BYTES && !word.starts_with(char::is_uppercase)
}

/// Returns the brush that is nearest to one of Scid's colours.
fn brush_from_scid_colour(colour_name: &str) -> Brush {
    let colour_name = colour_name.to_lowercase();
    for (colour_word, brush) in SCID_COLOURS {
        if colour_name.contains(colour_word) {
            return brush;
        }
    }
    SCID_DEFAULT_BRUSH
}

/// Returns the commands for a move's drawings.
///
/// The drawings keep their order, so each run of arrows and each run of circles gets a command of its own.
pub(super) fn write_drawings(board: &Board, drawings: &[Drawing]) -> Vec<String> {
    let mut commands = Vec::new();
    for run in drawings.chunk_by(|first, second| is_circle(first) == is_circle(second)) {
        let command_name = if is_circle(&run[0]) { "csl" } else { "cal" };
        let entries: Vec<String> = run.iter().map(|drawing| write_drawing(board, drawing)).collect();
        commands.push(format!("[%{command_name} {}]", entries.join(",")));
    }
    commands
}

/// Returns one entry of a command, such as `Ge2e4` for an arrow or `Rd5` for a circle.
fn write_drawing(board: &Board, drawing: &Drawing) -> String {
    let mut entry = String::from(brush_letter(drawing.brush));
    entry += &portable_cell_name(board, drawing.from);
    if !is_circle(drawing) {
        entry += &portable_cell_name(board, drawing.to);
    }
    entry
}

/// Whether a drawing is a circle round one cell, rather than an arrow between two.
fn is_circle(drawing: &Drawing) -> bool {
    drawing.from == drawing.to
}

/// Returns the letter that stands for a brush in a command.
fn brush_letter(brush: Brush) -> char {
    match brush {
        Brush::Green => 'G',
        Brush::Red => 'R',
        Brush::Blue => 'B',
        Brush::Yellow => 'Y',
    }
}

/// Returns the brush that a letter stands for in a command, or `None` if it stands for no brush.
fn brush_from_letter(letter: char) -> Option<Brush> {
    match letter {
        'G' => Some(Brush::Green),
        'R' => Some(Brush::Red),
        'B' => Some(Brush::Blue),
        'Y' => Some(Brush::Yellow),
        _ => None,
    }
}
