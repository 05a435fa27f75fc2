//! Reading texts of piece letters, such as the row `"RN.K"` of an army or the `"QR"` of `promote_to`.

use crate::rules::board::MAX_CELLS;
use crate::rules::variant::format::{FieldReader, Node};
use crate::rules::{Kind, PieceType};

/// The character that stands for an empty cell.
const EMPTY_CELL: char = '.';

/// Reads the letters of a row of cells, with `None` for each empty cell. Gives up at the first unknown
/// letter.
pub(super) fn read_row(
    reader: &mut FieldReader,
    pieces: &[PieceType],
    node: &Node,
) -> Option<Vec<Option<Kind>>> {
    let letters = reader.read_letters(Some(node))?;
    if letters.len() > MAX_CELLS {
        reader.report(&node.location, format!("more than {MAX_CELLS} pieces"));
        return None;
    }

    let mut row = Vec::new();
    for letter in letters {
        if letter == EMPTY_CELL {
            row.push(None);
            continue;
        }
        let Some(index) = pieces.iter().position(|piece| piece.letter == letter) else {
            report_unknown_letter(reader, pieces, node, letter);
            return None;
        };
        row.push(Some(Kind(index as u8)));
    }
    Some(row)
}

/// Reads the letters of a list of pieces. Any full stop is skipped.
pub(super) fn read_kinds(reader: &mut FieldReader, pieces: &[PieceType], node: &Node) -> Option<Vec<Kind>> {
    let row = read_row(reader, pieces, node)?;
    Some(row.into_iter().flatten().collect())
}

/// Reports that no piece has this letter, and offers the letters that there are.
fn report_unknown_letter(reader: &mut FieldReader, pieces: &[PieceType], node: &Node, letter: char) {
    let known_letters: Vec<String> = pieces.iter().map(|piece| piece.letter.to_string()).collect();
    let known_letters = known_letters.iter().map(String::as_str);
    reader.report_unknown(&node.location, "piece letter", &letter.to_string(), known_letters);
}
