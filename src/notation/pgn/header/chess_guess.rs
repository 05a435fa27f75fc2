//! Guessing from its moves whether a game is ordinary chess, where no tag names the variant.
//!
//! The alternative is Raumschach, whose cube has the levels A to E, the files a to e and the ranks 1 to 5.

use crate::notation::names::strip_prefix_any_case;
use crate::notation::pgn::lexer::{Lexer, Token};

/// The number of words that are looked at: enough for two moves in the longest form, `Knight Ab1 - Ac3`.
const OPENING_WORDS: usize = 8;

/// The ways to name a knight or a pawn, the only pieces that can make the first move of ordinary chess.
const FIRST_MOVERS: [&str; 7] = ["Knight", "Pawn", "N", "S", "P", "♘", "♙"];

/// Whether nothing in a game's text could be a move.
pub(super) fn has_no_move(text: &str) -> bool {
    for token in Lexer::for_game(text).tokens() {
        if let Token::Word(words) | Token::Title(words) = token
            && has_letter_before_digit(words)
        {
            return false;
        }
    }
    true
}

/// Whether a letter stands directly before a digit, as in the name of any cell.
fn has_letter_before_digit(text: &str) -> bool {
    text.match_indices(char::is_numeric).any(|(offset, _digit)| text[..offset].ends_with(char::is_alphabetic))
}

/// Whether a game's moves open as only those of a flat board do, such as with `e4`, `Nf3` or `e2-e4`.
pub(super) fn opens_like_chess(text: &str) -> bool {
    let moves = opening_moves(text);
    let Some(first_move) = moves.first() else { return false };

    let first_move = without_piece_name(first_move);
    let starts_with_square = matches!(first_move.as_bytes(), [b'a'..=b'h', b'1'..=b'8', ..]);
    if !starts_with_square || names_level(first_move) {
        return false;
    }

    // No first move of a pawn or knight in the cube ends on the fourth rank, or beyond the e-file.
    let is_impossible_in_cube = first_move.contains(['4', 'f', 'g', 'h']);
    if is_impossible_in_cube {
        return true;
    }

    // A move such as `e3` is possible in both games, so the reply decides.
    match moves.get(1) {
        Some(reply) => !names_level(reply),
        None => true,
    }
}

/// Returns the first few moves of a game's main line, as nearly as that is possible without a board.
///
/// A move may have spaces in it, so words are joined up to the next one with a digit: `N f3` becomes `Nf3`.
fn opening_moves(text: &str) -> Vec<String> {
    let words = opening_words(text);
    let words_by_move = words.split_inclusive(|word| word.contains(char::is_numeric));
    words_by_move.map(|words_of_move| words_of_move.concat()).collect()
}

/// Returns the first [`OPENING_WORDS`] words of a game's main line, apart from glyphs such as `$14`.
fn opening_words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut variation_depth = 0;

    for token in Lexer::for_game(text).tokens() {
        match token {
            Token::OpenBracket => variation_depth += 1,
            Token::CloseBracket => variation_depth -= 1,
            Token::Word(word) if variation_depth == 0 && !word.starts_with('$') => words.push(word),
            _ => {}
        }
        if words.len() == OPENING_WORDS {
            break;
        }
    }
    words
}

/// Returns a first move without the knight's or pawn's name, letter or figurine at its start.
fn without_piece_name(first_move: &str) -> &str {
    let after_name = FIRST_MOVERS.iter().find_map(|name| strip_prefix_any_case(first_move, name));
    after_name.unwrap_or(first_move)
}

/// Whether a move has the Latin or Greek letter of one of the cube's levels in it.
fn names_level(move_text: &str) -> bool {
    move_text.contains(|c| matches!(c, 'A'..='E' | 'α'..='ε'))
}
