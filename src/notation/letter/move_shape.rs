//! Recognises a move of a correspondence letter by its shape alone.
//!
//! A damaged letter must be cut into words before its variant is known, so the move reader cannot help.
//! Each `after_…` function here returns what follows its part at the front of a text, or `None` if the
//! text does not start with that part.

/// The `@` of a placement, percent-encoded.
const ESCAPED_AT_SIGN: &str = "%40";

/// The `_` before a cell's fourth coordinate, percent-encoded.
const ESCAPED_UNDERSCORE: &str = "%5F";

/// Returns whether a word has the shape of a move in machine form, percent-encoded: `Ec4Ec5Q`, `l2l4`,
/// `QL1QL3` or `N%40Cc3`.
pub(super) fn has_shape_of_move(word: &str) -> bool {
    match after_origin_and_destination(word) {
        Some(rest) => rest.is_empty() || is_promotion(rest),
        None => after_placement(word).is_some_and(str::is_empty),
    }
}

/// Skips two cells with levels, two squares of a flat board, or the two plates of a platform's move.
fn after_origin_and_destination(text: &str) -> Option<&str> {
    let after_two_cells = after_cell(text).and_then(after_cell);
    after_two_cells
        .or_else(|| after_square(text).and_then(after_square))
        .or_else(|| after_plate(text).and_then(after_plate))
}

/// Returns whether `text` is a single capital, the letter of the piece to which a pawn promotes.
fn is_promotion(text: &str) -> bool {
    after_capital(text).is_some_and(str::is_empty)
}

/// Skips the placement of a piece from the reserve: `N%40Cc3` or `N%40c3`.
fn after_placement(text: &str) -> Option<&str> {
    let after_piece = after_capital(text)?;
    let destination = after_piece.strip_prefix(ESCAPED_AT_SIGN)?;
    after_cell(destination).or_else(|| after_square(destination))
}

/// Skips a level and a square, and on a board with four axes also the stack: `Cc3` or `Cc3%5F2`.
fn after_cell(text: &str) -> Option<&str> {
    let after_level = after_capital(text)?;
    let rest = after_square(after_level)?;
    match rest.strip_prefix(ESCAPED_UNDERSCORE) {
        Some(stack) => after_number(stack),
        None => Some(rest),
    }
}

/// Skips a file and a rank: `c3`.
fn after_square(text: &str) -> Option<&str> {
    let after_file = text.strip_prefix(|c: char| c.is_ascii_lowercase())?;
    after_number(after_file)
}

/// Skips the name of a place where a platform can stand, which is some capitals and a number: `QL1`.
fn after_plate(text: &str) -> Option<&str> {
    let after_first_capital = after_capital(text)?;
    let after_capitals = after_first_capital.trim_start_matches(|c: char| c.is_ascii_uppercase());
    after_number(after_capitals)
}

/// Skips one capital letter.
fn after_capital(text: &str) -> Option<&str> {
    text.strip_prefix(|c: char| c.is_ascii_uppercase())
}

/// Skips a number of one or two digits.
fn after_number(text: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after_first_digit = text.strip_prefix(is_digit)?;
    Some(after_first_digit.strip_prefix(is_digit).unwrap_or(after_first_digit))
}
