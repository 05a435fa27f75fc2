//! Cutting a game's text into tokens, before any position is looked at.

use std::ops::Range;

use super::title::leading_title;
use crate::notation::is_fen;
use crate::notation::marks::{after_move_number, signed_glyph};
use crate::notation::names::{after_word, before, first_char, is_blank, skip_blanks};
use crate::notation::score::{leading_score, without_joined_score};
use crate::rules::Board;

/// How a score sheet records the offer of a draw (FIDE, appendix C). It is kept as a comment.
const DRAW_OFFER: &str = "(=)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// The value is still escaped, and `value_at` is its offset.
    Tag {
        name: &'a str,
        value: &'a str,
        value_at: usize,
    },
    Title(&'a str),
    /// A position above the moves: a line of FEN or EPD, or Zillions' `(White King Cc3) (Black King Ab2)`.
    Setup(&'a str),
    Comment(&'a str),
    /// A line that PGN reserves for other programs, without the `%` in its first column.
    Escape(&'a str),
    Number,
    /// A move, a part of one, or a mark.
    Word(&'a str),
    Open,
    Close,
    Score(&'a str),
    Broken(&'static str),
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    at: usize,
    /// No move has come yet, so a line may be a title.
    in_head: bool,
    /// In a bare list of moves, `;` parts them and opens no comment.
    is_list: bool,
    /// The variant, once known, writes cells like `2e4`.
    numbered_levels: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn of_game(text: &'a str) -> Lexer<'a> {
        Lexer { text, at: 0, in_head: true, is_list: false, numbered_levels: false }
    }

    pub(super) fn of_moves(text: &'a str) -> Lexer<'a> {
        Lexer { text, at: 0, in_head: false, is_list: true, numbered_levels: false }
    }

    pub(super) fn on(self, board: &Board) -> Lexer<'a> {
        Lexer { numbered_levels: board.has_numbered_levels(), ..self }
    }

    pub(super) fn in_head(&self) -> bool {
        self.in_head
    }

    /// Where the last token ended.
    pub(super) fn offset(&self) -> usize {
        self.at
    }

    /// Goes on after the given offset, as if a word had ended there.
    pub(super) fn skip_to(&mut self, offset: usize) {
        self.at = offset;
        self.in_head = false;
    }

    /// Skips separators, and returns what follows them.
    fn skip_gaps(&mut self) -> &'a str {
        let is_separator = |c| is_blank(c) || c == ',' || (c == ';' && self.is_list);
        let rest = self.text[self.at..].trim_start_matches(is_separator);
        self.at = self.text.len() - rest.len();
        rest
    }

    fn is_in_first_column(&self) -> bool {
        self.at == 0 || self.text[..self.at].ends_with('\n')
    }

    /// The token at the front of `text`, and its length.
    fn token(&self, text: &'a str) -> (Token<'a>, usize) {
        if text.starts_with('{') {
            braced_comment(text)
        } else if text.starts_with(';') {
            (Token::Comment(&line(text)[1..]), line(text).len())
        } else if text.starts_with('%') && self.is_in_first_column() {
            (Token::Escape(&line(text)[1..]), line(text).len())
        } else if let Some(rest) = after_draw_offer(text) {
            (Token::Comment(DRAW_OFFER), text.len() - rest.len())
        } else if let Some(sign) = bracketed_glyph(text) {
            (Token::Word(sign), sign.len())
        } else if text.starts_with('[') {
            tag(text, self.at)
                .unwrap_or_else(|| (Token::Broken("a tag looks like `[Name \"value\"]`"), line(text).len()))
        } else if text.starts_with('}') {
            (Token::Broken("this closes no comment"), 1)
        } else if let Some(score) = leading_score(text) {
            (Token::Score(score), score.len() + usize::from(text[score.len()..].starts_with('.')))
        } else if self.in_head
            && let Some(setup) = leading_fen(text).or_else(|| leading_setup(text))
        {
            (Token::Setup(setup), setup.len())
        } else if self.in_head
            && let Some(title) = leading_title(text)
        {
            (Token::Title(title), title.len())
        } else if let Some(rest) = after_move_number(text, self.numbered_levels) {
            (Token::Number, text.len() - rest.len())
        } else {
            match without_joined_score(word(text)) {
                "" if text.starts_with('(') => (Token::Open, 1),
                "" => (Token::Close, 1),
                word => (Token::Word(word), word.len()),
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (Token<'a>, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.skip_gaps();
        if text.is_empty() {
            return None;
        }
        let (token, length) = self.token(text);
        if matches!(token, Token::Number | Token::Word(_) | Token::Open | Token::Close | Token::Score(_)) {
            self.in_head = false;
        }
        self.at += length;
        Some((token, self.at - length..self.at))
    }
}

impl Token<'_> {
    /// Whether the token is a comment or a `%` line, either of which may stand anywhere.
    pub(super) fn is_aside(self) -> bool {
        matches!(self, Token::Comment(_) | Token::Escape(_))
    }
}

fn line(text: &str) -> &str {
    text.split('\n').next().unwrap_or(text)
}

fn word(text: &str) -> &str {
    let mut rest = after_word(text, "e. p.").unwrap_or(text);
    loop {
        rest = rest
            .trim_start_matches(|c| !is_blank(c) && !matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | ','));
        match after_aside(rest) {
            Some(after) => rest = after,
            None => return before(text, rest),
        }
    }
}

fn after_draw_offer(text: &str) -> Option<&str> {
    let inner = skip_blanks(text.strip_prefix('(')?);
    skip_blanks(inner.strip_prefix('=')?).strip_prefix(')')
}

/// The rest of the line, if that is FEN or EPD. A title may have slashes too, as in `Maack/Kohtz 1912/13`.
fn leading_fen(text: &str) -> Option<&str> {
    const FEWEST_RANKS: usize = 4;
    let is_placement = |word: &str| {
        word.split(['/', '|']).count() >= FEWEST_RANKS
            && word.contains(|c: char| c.is_ascii_digit())
            && word.contains(char::is_alphabetic)
    };
    // The first word may be the label `FEN:`.
    let mut first_words = text.split(|c| is_blank(c) || c == '{').take(2);
    if first_words.any(is_placement) && is_fen(line(text)) {
        return Some(line(text).trim_end_matches(is_blank));
    }
    None
}

/// A glyph that looks like a tag or a variation: `[]`, `(!?)`.
fn bracketed_glyph(text: &str) -> Option<&str> {
    let (_, rest) = Some(text).filter(|text| text.starts_with(['[', '('])).and_then(signed_glyph)?;
    Some(before(text, rest))
}

/// Groups in round brackets, each of which opens with a player, a piece and a cell.
fn leading_setup(text: &str) -> Option<&str> {
    const LOOK_AHEAD: usize = 40;
    let opens = |text: &str| {
        let inner = text.strip_prefix('(').map(skip_blanks).unwrap_or_default();
        let has_cell = |rest: &str| {
            let mut words = rest.split(|c| is_blank(c) || c == '(').filter(|word| !word.is_empty());
            words
                .nth(1)
                .is_some_and(|cell| cell.starts_with(char::is_alphabetic) && cell.contains(char::is_numeric))
        };
        let pieces = ["White", "Black"].iter().find_map(|player| after_word(inner, player));
        after_word(inner, "board-setup").is_some()
            || pieces.is_some_and(|rest| has_cell(&rest[..rest.floor_char_boundary(LOOK_AHEAD)]))
    };
    let mut rest = text;
    while opens(skip_blanks(rest)) {
        let mut depth = 0;
        let closes = |c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ')' && depth == 0
        };
        rest = rest.split_once(closes).map_or("", |(_, after)| after);
    }
    Some(before(text, rest)).filter(|setup| !setup.is_empty())
}

/// What follows `(Q)`, `(!)` or `(e.p.)`, which are no variations.
fn after_aside(text: &str) -> Option<&str> {
    let (inner, rest) = first_char(text.strip_prefix('(')?)?;
    let is_piece = inner.is_alphabetic() || matches!(inner, '♔'..='♟');
    (rest.strip_prefix(')').filter(|_| is_piece))
        .or_else(|| after_word(text, "(e.p.)"))
        .or_else(|| Some(signed_glyph(text)?.1))
}

/// A comment that is left open ends at the next game's tags, rather than swallowing that game. It counts
/// as open if no `}` comes between such a tag and the next `{`.
fn braced_comment(text: &str) -> (Token<'_>, usize) {
    const UNCLOSED: Token = Token::Broken("this comment has no `}`");
    let mut first_tag = None;
    for (at, stop) in text.match_indices(['{', '}', '\n']) {
        match (stop, first_tag) {
            ("}", _) => return (Token::Comment(&text[1..at]), at + 1),
            ("{", Some(tag)) => return (UNCLOSED, tag),
            ("\n", None) if opens_tag(&text[at + 1..]) => first_tag = Some(at),
            _ => {}
        }
    }
    (UNCLOSED, first_tag.unwrap_or(text.len()))
}

pub(super) fn opens_tag(text: &str) -> bool {
    tag_opening(text).is_some()
}

pub(super) fn is_double_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '«' | '»')
}

fn is_single_quote(c: char) -> bool {
    matches!(c, '\'' | '‘' | '’' | '‚')
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.' | '+' | '#' | '=' | ':')
}

/// A tag's name, its opening quote, and what follows.
fn tag_opening(text: &str) -> Option<(&str, char, &str)> {
    let text = skip_blanks(text.strip_prefix('[')?);
    let rest = text.trim_start_matches(is_name_char);
    let (quote, value) = first_char(skip_blanks(rest))?;
    let name = before(text, rest).trim_end_matches([':', '=']);
    (!name.is_empty() && (is_double_quote(quote) || is_single_quote(quote))).then_some((name, quote, value))
}

/// The value ends at a quote before `]`, so that quotes which nobody escaped do no harm. It may run
/// over lines, but not into a blank one or another tag.
fn tag(text: &str, offset: usize) -> Option<(Token<'_>, usize)> {
    let (name, quote, value) = tag_opening(text)?;
    let closes = if is_double_quote(quote) { is_double_quote } else { is_single_quote };
    let (mut rest, mut has_wrapped) = (value, false);
    loop {
        let (c, after) = first_char(rest)?;
        if closes(c)
            && let Some(end) = skip_blanks(after).strip_prefix(']')
        {
            let value_at = offset + text.len() - value.len();
            return Some((Token::Tag { name, value: before(value, rest), value_at }, text.len() - end.len()));
        } else if has_wrapped && c == '[' || c == '\n' && after.starts_with('\n') {
            return None;
        }
        has_wrapped |= c == '\n';
        // In `"C:\games\"]` the last backslash escapes nothing, or the tag would have no end.
        let escapes = c == '\\' && !after.starts_with("\"]\n");
        rest = after.strip_prefix(['"', '\\']).filter(|_| escapes).unwrap_or(after);
    }
}
