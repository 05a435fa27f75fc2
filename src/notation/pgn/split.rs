//! Finding where one game of a file ends and the next begins.

use std::collections::HashSet;
use std::ops::Range;

use super::lexer::{Lexer, Token};
use super::limits::MAX_TAGS;
use super::tag;
use crate::notation::is_fen;

/// The most that a stretch of text holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    Comments,
    Titles,
    Game,
}

/// A game ends with its result and the comments on that line, or else before the next game's tags or FEN.
pub(super) fn first_game(text: &str) -> Option<(Range<usize>, Content)> {
    let mut lexer = Lexer::of_game(text);
    let mut game: Option<Range<usize>> = None;
    let mut content = Content::Comments;
    let mut head = Head::default();
    let mut depth = 0usize;
    let mut is_over = false;
    while let Some((token, span)) = lexer.next() {
        let gap = game.as_ref().map_or("", |game| &text[game.end..span.start]);
        let is_of_next_game = match token {
            Token::Comment(_) => is_over && gap.contains('\n'),
            _ if is_over => true,
            Token::Tag { name, .. } => !lexer.in_head() || head.is_ended_by_tag(name, gap, &lexer),
            Token::Setup(position) => head.has_position && is_fen(position),
            _ => false,
        };
        if is_of_next_game {
            break;
        }
        head.add(token);
        content = content.max(match token {
            Token::Comment(_) | Token::Escape(_) => Content::Comments,
            Token::Title(_) => Content::Titles,
            _ => Content::Game,
        });
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Score(_) => is_over = depth == 0,
            _ => {}
        }
        let start = game.map_or(span.start, |game| game.start);
        game = Some(start..span.end);
    }
    Some((game?, content))
}

/// What a game has had before its moves. A game may have no moves, and then only a repeated tag shows
/// that the next one has begun.
#[derive(Default)]
struct Head {
    /// In lower case.
    tag_names: HashSet<String>,
    has_position: bool,
    /// A comment or a title has come since the last tag.
    is_interrupted: bool,
    has_repeated_event: bool,
}

impl Head {
    fn add(&mut self, token: Token) {
        match token {
            Token::Tag { name, .. } => {
                self.has_repeated_event |= self.repeats_event(name);
                // A game with more is refused when it is read.
                if self.tag_names.len() <= MAX_TAGS {
                    self.tag_names.insert(name.to_ascii_lowercase());
                }
                self.is_interrupted = false;
            }
            Token::Setup(_) => self.has_position = true,
            Token::Escape(_) => {}
            _ => self.is_interrupted = true,
        }
    }

    fn has_tag(&self, name: &str) -> bool {
        self.tag_names.contains(&name.to_ascii_lowercase())
    }

    fn repeats_event(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case(tag::EVENT) && self.has_tag(name)
    }

    /// Whether this tag opens the next game. `gap` is the space before it, and `lexer` stands after it.
    fn is_ended_by_tag(&self, name: &str, gap: &str, lexer: &Lexer) -> bool {
        if self.tag_names.is_empty() {
            return false;
        }
        let mut paragraph = std::iter::once(name).chain(adjoining_tags(lexer.clone()));
        if self.is_interrupted || has_blank_line(gap) {
            return paragraph.any(|name| self.has_tag(name));
        }
        // Within one paragraph a tag may be given twice, so it takes a second `Event` and one more repeated tag.
        self.repeats_event(name)
            && !self.has_repeated_event
            && paragraph.skip(1).any(|name| self.has_tag(name))
    }
}

fn has_blank_line(gap: &str) -> bool {
    gap.matches('\n').count() > 1
}

/// The names of the tags that come next, up to a blank line or anything else.
fn adjoining_tags<'a>(lexer: Lexer<'a>) -> impl Iterator<Item = &'a str> {
    let text = lexer.text;
    let mut last_end = lexer.offset();
    lexer.map_while(move |(token, span)| {
        let is_adjoining = !has_blank_line(&text[last_end..span.start]);
        last_end = span.end;
        match token {
            Token::Tag { name, .. } if is_adjoining => Some(name),
            _ => None,
        }
    })
}
