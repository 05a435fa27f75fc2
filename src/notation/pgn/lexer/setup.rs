//! Recognising a position that stands above the moves without a tag around it.
//!
//! It is a line of FEN or EPD, or a list of pieces as the program Zillions of Games writes it:
//!
//! ```text
//! 4k3/8/8/8/8/8/8/4K2R w K - 0 1
//! (White King Cc3) (White Rook Ba5 Be5) (Black King Ab2)
//! ```

use super::first_line;
use crate::notation::is_fen;
use crate::notation::names::{is_blank, skip_blanks, strip_prefix_any_case, text_before};

/// The fewest ranks with which a word counts as the board of a FEN. A title may have a slash or two as well,
/// as in `Maack/Kohtz 1912/13`.
const MIN_FEN_RANKS: usize = 4;

/// How far after a player's name the first cell of a Zillions group is looked for, in bytes.
const ZILLIONS_LOOKAHEAD_BYTES: usize = 40;

/// Returns the position with which a text begins, if there is one.
pub(super) fn leading_setup(text: &str) -> Option<&str> {
    leading_fen(text).or_else(|| leading_zillions_setup(text))
}

/// Returns the first line of a text, if that is FEN or EPD.
fn leading_fen(text: &str) -> Option<&str> {
    // The board is the first word, or the second after a label such as `FEN:`.
    let mut first_two_words = text.split(|c| is_blank(c) || c == '{').take(2);
    if !first_two_words.any(looks_like_fen_board) {
        return None;
    }

    let line = first_line(text);
    if !is_fen(line) {
        return None;
    }
    Some(line.trim_end_matches(is_blank))
}

/// Whether a word looks like the first field of a FEN: several ranks, with both pieces and empty cells.
fn looks_like_fen_board(word: &str) -> bool {
    let rank_count = word.split(['/', '|']).count();
    rank_count >= MIN_FEN_RANKS
        && word.contains(|c: char| c.is_ascii_digit())
        && word.contains(char::is_alphabetic)
}

/// Returns the groups of pieces in round brackets with which a text begins, if there is at least one.
fn leading_zillions_setup(text: &str) -> Option<&str> {
    let mut rest = text;
    while starts_with_zillions_group(skip_blanks(rest)) {
        rest = after_bracketed_group(rest);
    }

    let setup = text_before(text, rest);
    if setup.is_empty() { None } else { Some(setup) }
}

/// Whether a text begins with `(board-setup`, or with a bracket, a player, a piece and a cell:
/// `(White King Cc3`.
fn starts_with_zillions_group(text: &str) -> bool {
    let Some(inside_bracket) = text.strip_prefix('(') else { return false };
    let inside_bracket = skip_blanks(inside_bracket);
    if strip_prefix_any_case(inside_bracket, "board-setup").is_some() {
        return true;
    }

    let after_player = strip_prefix_any_case(inside_bracket, "White")
        .or_else(|| strip_prefix_any_case(inside_bracket, "Black"));
    after_player.is_some_and(is_second_word_a_cell)
}

/// Whether the second word of a text looks like a cell's name, as in `King Cc3`.
fn is_second_word_a_cell(text: &str) -> bool {
    let nearby_text = &text[..text.floor_char_boundary(ZILLIONS_LOOKAHEAD_BYTES)];
    let mut words = nearby_text.split(|c| is_blank(c) || c == '(').filter(|word| !word.is_empty());

    let Some(second_word) = words.nth(1) else { return false };
    second_word.starts_with(char::is_alphabetic) && second_word.contains(char::is_numeric)
}

/// Returns what follows the bracket that closes a text's first `(`. That is nothing if it is never closed.
fn after_bracketed_group(text: &str) -> &str {
    let mut depth = 0;
    for (offset, character) in text.char_indices() {
        if character == '(' {
            depth += 1;
        } else if character == ')' {
            depth -= 1;
            if depth == 0 {
                return &text[offset + 1..];
            }
        }
    }
    ""
}
