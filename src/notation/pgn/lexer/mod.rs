//! Cutting a game's text into tokens, before any position is looked at.
//!
//! `1. e4 {Best} (1. d4) *` becomes a move number, a word, a comment, an opening bracket, a move number, a
//! word, a closing bracket and a score. Lexing never fails: text that makes no sense is a
//! [`Token::Malformed`].
//!
//! A [`Lexer`] is cheap to clone, and readers look ahead by running a clone.
//!
//! This file decides which kind of token comes next. The others each find the end of one kind:
//!
//! - `comments`: comments in braces, and the offer of a draw.
//! - `setup`: a position above the moves.
//! - `tags`: tags, and the characters that they are made of.
//! - `title`: a line of words above the moves.
//! - `words`: moves, their parts, and glyphs.

mod comments;
mod setup;
mod tags;
mod title;
mod words;

pub(super) use tags::{is_double_quote, is_tag_name_char, starts_like_tag};

use std::ops::Range;

use comments::{scan_braced_comment, scan_draw_offer};
use setup::leading_setup;
use tags::scan_tag;
use title::leading_title;
use words::{leading_bracketed_glyph, scan_word_or_bracket};

use crate::notation::marks::after_move_number;
use crate::notation::names::is_blank;
use crate::notation::score::leading_score;
use crate::rules::Board;

/// The smallest meaningful part of a game's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A tag, such as `[Event "Club night"]`.
    Tag {
        name: &'a str,
        /// The text between the quotes, still escaped.
        value: &'a str,
        /// Where the value begins, in bytes from the start of the lexer's text.
        value_offset: usize,
    },
    /// A line of words above the moves, such as `Maack against Kohtz, 1912`.
    Title(&'a str),
    /// A position above the moves: a line of FEN or EPD, or a list from the program Zillions, `(White King
    /// Cc3) (Black King Ab2)`.
    Setup(&'a str),
    /// The text between `{` and `}`, or from a `;` to the end of its line.
    Comment(&'a str),
    /// A line that PGN reserves for other programs, without the `%` in its first column.
    EscapeLine(&'a str),
    /// A move number, such as `12.` or `12...`.
    MoveNumber,
    /// A move, a part of a move that has spaces in it, a glyph, or any other word among the moves.
    Word(&'a str),
    /// The `(` that opens a variation.
    OpenBracket,
    /// The `)` that closes a variation.
    CloseBracket,
    /// A result in numbers, such as `1-0`, or the `*` of an unfinished game.
    Score(&'a str),
    /// Text that is no token, with the reason in words for the user.
    Malformed(&'static str),
}

impl Token<'_> {
    /// Whether the token is a comment or a `%` line, either of which may stand anywhere.
    pub(super) fn is_comment_or_escape_line(self) -> bool {
        matches!(self, Token::Comment(_) | Token::EscapeLine(_))
    }

    /// Whether the token shows that the header is over and the moves have begun.
    fn ends_header(self) -> bool {
        matches!(
            self,
            Token::MoveNumber | Token::Word(_) | Token::OpenBracket | Token::CloseBracket | Token::Score(_)
        )
    }
}

/// A token with the bytes that it covers in the lexer's text.
pub(super) struct SpannedToken<'a> {
    pub token: Token<'a>,
    pub span: Range<usize>,
}

/// A token that has been found at the start of a text.
struct Scanned<'a> {
    token: Token<'a>,
    /// The number of bytes that the token covers, with delimiters such as the braces of a comment.
    length: usize,
}

/// An iterator over the tokens of a game, or of a bare list of moves.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    /// Where the last token ended, in bytes.
    offset: usize,
    /// Whether the moves have yet to begin, so that a line may be a title or a position.
    is_in_header: bool,
    /// Whether the text is a bare list of moves, in which `;` separates moves and opens no comment.
    is_move_list: bool,
    /// Whether the variant writes cells like `2e4`, whose digit is a level and no move number.
    has_numbered_levels: bool,
}

impl<'a> Lexer<'a> {
    /// Returns a lexer for a whole game, which may have tags, a title or a position above its moves.
    pub(super) fn for_game(text: &'a str) -> Lexer<'a> {
        Lexer { text, offset: 0, is_in_header: true, is_move_list: false, has_numbered_levels: false }
    }

    /// Returns a lexer for a bare list of moves, such as `e4; e5; Nf3`.
    pub(super) fn for_move_list(text: &'a str) -> Lexer<'a> {
        Lexer { text, offset: 0, is_in_header: false, is_move_list: true, has_numbered_levels: false }
    }

    /// Adapts the lexer to the way in which this board's cells are named.
    pub(super) fn with_board(self, board: &Board) -> Lexer<'a> {
        Lexer { has_numbered_levels: board.has_numbered_levels(), ..self }
    }

    /// Returns the remaining tokens without their spans.
    pub(super) fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        self.map(|spanned| spanned.token)
    }

    /// Returns the next token without its span.
    pub(super) fn next_token(&mut self) -> Option<Token<'a>> {
        self.next().map(|spanned| spanned.token)
    }

    /// Returns the whole text, to which all spans and offsets refer.
    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    /// Returns the offset at which the last token ended.
    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    /// Whether the moves have yet to begin.
    pub(super) fn is_in_header(&self) -> bool {
        self.is_in_header
    }

    /// Continues at `offset`, as if a word among the moves had ended there.
    pub(super) fn skip_to(&mut self, offset: usize) {
        self.offset = offset;
        self.is_in_header = false;
    }

    /// Moves past the blanks and other separators before the next token.
    fn skip_separators(&mut self) {
        let is_separator = |c| is_blank(c) || c == ',' || (c == ';' && self.is_move_list);
        let rest = self.text[self.offset..].trim_start_matches(is_separator);
        self.offset = self.text.len() - rest.len();
    }

    /// Finds the token with which `rest`, the text from the lexer's offset on, begins.
    fn scan_token(&self, rest: &'a str) -> Scanned<'a> {
        if let Some(scanned) = self.scan_by_punctuation(rest) {
            return scanned;
        }
        if let Some(scanned) = scan_score(rest) {
            return scanned;
        }

        if self.is_in_header {
            if let Some(setup) = leading_setup(rest) {
                return Scanned { token: Token::Setup(setup), length: setup.len() };
            }
            if let Some(title) = leading_title(rest) {
                return Scanned { token: Token::Title(title), length: title.len() };
            }
        }

        if let Some(after_number) = after_move_number(rest, self.has_numbered_levels) {
            return Scanned { token: Token::MoveNumber, length: rest.len() - after_number.len() };
        }
        scan_word_or_bracket(rest)
    }

    /// Finds a token that can be recognised by its opening punctuation, such as a comment or a tag.
    fn scan_by_punctuation(&self, rest: &'a str) -> Option<Scanned<'a>> {
        if rest.starts_with('{') {
            return Some(scan_braced_comment(rest));
        }
        if rest.starts_with('}') {
            return Some(Scanned { token: Token::Malformed("this closes no comment"), length: 1 });
        }
        if rest.starts_with(';') {
            let line = first_line(rest);
            return Some(Scanned { token: Token::Comment(&line[1..]), length: line.len() });
        }
        if rest.starts_with('%') && self.is_in_first_column() {
            let line = first_line(rest);
            return Some(Scanned { token: Token::EscapeLine(&line[1..]), length: line.len() });
        }

        // `(=)`, `(!?)` and `[]` only look like variations and tags, so they are tried before those.
        if let Some(draw_offer) = scan_draw_offer(rest) {
            return Some(draw_offer);
        }
        if let Some(glyph) = leading_bracketed_glyph(rest) {
            return Some(Scanned { token: Token::Word(glyph), length: glyph.len() });
        }

        if rest.starts_with('[') {
            return Some(scan_tag(rest, self.offset));
        }
        None
    }

    /// Whether the lexer stands at the start of a line.
    fn is_in_first_column(&self) -> bool {
        self.offset == 0 || self.text[..self.offset].ends_with('\n')
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = SpannedToken<'a>;

    fn next(&mut self) -> Option<SpannedToken<'a>> {
        self.skip_separators();
        let start = self.offset;
        let rest = &self.text[start..];
        if rest.is_empty() {
            return None;
        }

        let Scanned { token, length } = self.scan_token(rest);
        self.offset += length;
        if token.ends_header() {
            self.is_in_header = false;
        }
        Some(SpannedToken { token, span: start..self.offset })
    }
}

/// Finds the score with which a text begins. A full stop after it, as in `1-0.`, is skipped with it.
fn scan_score(text: &str) -> Option<Scanned<'_>> {
    let score = leading_score(text)?;

    let mut length = score.len();
    if text[length..].starts_with('.') {
        length += 1;
    }
    Some(Scanned { token: Token::Score(score), length })
}

/// Returns the text up to its first line break, or all of it if there is none.
fn first_line(text: &str) -> &str {
    match text.split_once('\n') {
        Some((line, _rest)) => line,
        None => text,
    }
}
