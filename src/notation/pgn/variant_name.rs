//! Which built-in variant a game is of, by another program's name for it or by its first moves.

use super::lexer::{Lexer, Token};
use crate::notation::names::after_word;
use crate::rules::{DEFAULT_VARIANT, built_in_ids, built_in_variants};

pub(super) const ORDINARY_CHESS: &str = "chess";

/// As lichess, Scid, python-chess and Jocly call it.
const NAMES_OF_CHESS: [&str; 6] =
    ["Standard", "From Position", "Normal", "Classical", "Orthodox", "classic-chess"];

/// The built-in variant that has this id, or that this or another program shows by this name.
pub(super) fn built_in_id(name: &str) -> Option<&'static str> {
    let wanted = letters_of(name);
    let is_named = |known: &str| letters_of(known) == wanted;
    // A path is never a variant's name, though it may have the same letters.
    if name.contains(['/', '\\']) && after_word(name, DEFAULT_VARIANT).is_none() {
        return None;
    }
    if let Some(id) = built_in_ids().into_iter().find(|id| is_named(id) || is_named(&format!("{id} chess"))) {
        return Some(id);
    }
    if NAMES_OF_CHESS.into_iter().any(is_named) {
        return Some(ORDINARY_CHESS);
    }
    if name.is_empty() || after_word(name, DEFAULT_VARIANT).is_some() {
        return Some(DEFAULT_VARIANT);
    }
    // This comes last, since it builds every variant.
    let shown = built_in_variants().iter().find(|variant| {
        let title = &variant.about.name;
        let without_inventor = title.split_once("'s ").map_or(title.as_str(), |(_, rest)| rest);
        is_named(title) || is_named(without_inventor) || is_named(&format!("{title} {}", variant.size_name()))
    });
    shown.map(|variant| variant.id())
}

/// A name without what people write in different ways: case, spaces, hyphens and apostrophes.
fn letters_of(name: &str) -> String {
    let plain = name.replace('×', "x").to_lowercase();
    plain.replace(|c: char| !c.is_alphanumeric(), "")
}

/// Whether nothing in a game's text could be a move, which has a letter before a digit.
pub(super) fn has_no_move(text: &str) -> bool {
    let names_cell = |word: &str| {
        word.match_indices(char::is_numeric).any(|(at, _)| word[..at].ends_with(char::is_alphabetic))
    };
    !Lexer::of_game(text)
        .any(|(token, _)| matches!(token, Token::Word(word) | Token::Title(word) if names_cell(word)))
}

/// Whether the moves open as only those of a flat board do: `e4`, `Nf3` or `e2-e4`, and a reply without a level.
pub(super) fn opens_like_chess(text: &str) -> bool {
    /// Two moves as Zillions writes them.
    const WORDS: usize = 8;
    let mut depth = 0;
    let main_line = Lexer::of_game(text).filter_map(|(token, _)| {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            Token::Word(word) if depth == 0 && !is_numbered_glyph(word) => return Some(word),
            _ => {}
        }
        None
    });
    let words: Vec<_> = main_line.take(WORDS).collect();
    let mut moves = words.split_inclusive(|word| word.contains(char::is_numeric)).map(<[_]>::concat);
    let Some(first) = moves.next() else { return false };
    let pieces = ["Knight", "Pawn", "N", "S", "P", "♘", "♙"];
    let first = pieces.iter().find_map(|piece| after_word(&first, piece)).unwrap_or(&first);
    let names_level = |text: &str| text.contains(|c| matches!(c, 'A'..='E' | 'α'..='ε'));
    // No pawn's or knight's first move in the cube ends on the fourth rank, or beyond the e-file.
    let is_decisive = first.contains(['4', 'f', 'g', 'h']);
    matches!(first.as_bytes(), [b'a'..=b'h', b'1'..=b'8', ..])
        && !names_level(first)
        && (is_decisive || moves.next().is_none_or(|reply| !names_level(&reply)))
}

fn is_numbered_glyph(word: &str) -> bool {
    word.starts_with('$')
}
