//! Finding where one game of a file ends and the next begins, without playing any move.
//!
//! A game ends with its result and the comments on that line. A game without a result ends before the next
//! game's tags or FEN. The hard case is a game that has neither moves nor a result. Then only a repeated tag
//! shows that the next game has begun:
//!
//! ```text
//! [Event "First game"]
//! [White "Anna"]
//!
//! [Event "Second game"]
//! ```

use std::collections::HashSet;
use std::ops::Range;

use super::file_error::FileProblem;
use super::lexer::{Lexer, SpannedToken, Token};
use super::limits::{MAX_GAMES, MAX_TAGS};
use super::{jocly, tag};
use crate::notation::is_fen;
use crate::notation::place::LineColumn;

/// The parts into which a file's text is split.
pub(super) struct FileSections {
    pub games: Vec<Section>,
    /// Words after the last game, which belong to no game.
    pub stray_words: Option<Section>,
}

/// A part of a file's text, such as one game.
#[derive(Debug)]
pub(super) struct Section {
    /// The bytes that the section covers in the file's decoded text.
    pub span: Range<usize>,
    /// The line and column at which the section begins.
    pub start: LineColumn,
}

/// Finds the games in a file's text. Fails if there is none, or more than a file may have.
pub(super) fn split_into_games(text: &str) -> Result<FileSections, FileProblem> {
    if jocly::is_save(text) {
        let whole_text = Section { span: 0..text.len(), start: LineColumn::START };
        return Ok(FileSections { games: vec![whole_text], stray_words: None });
    }

    let mut games: Vec<Section> = Vec::new();
    let mut stray_words = None;

    // Where the text that has not been split yet begins, in bytes and as a line and column.
    let mut offset = 0;
    let mut line_and_column = LineColumn::START;

    while let Some(chunk) = first_chunk(&text[offset..]) {
        let span = offset + chunk.span.start..offset + chunk.span.end;
        let start = line_and_column.after(&text[offset..span.start]);
        offset = span.end;
        line_and_column = start.after(&text[span.clone()]);

        let section = Section { span, start };
        match chunk.content {
            // Comments with no game after them belong to the game before them.
            Content::Comments => {
                if let Some(last_game) = games.last_mut() {
                    last_game.span.end = section.span.end;
                }
            }
            Content::Titles if !games.is_empty() => stray_words = Some(section),
            Content::Titles | Content::Game => games.push(section),
        }
        if games.len() > MAX_GAMES {
            return Err(FileProblem::TooManyGames);
        }
    }

    if games.is_empty() {
        return Err(FileProblem::Empty);
    }
    Ok(FileSections { games, stray_words })
}

/// A run of tokens that ends where a game would end. At the end of a file, it may be less than a game.
struct Chunk {
    /// The bytes from the start of the first token to the end of the last.
    span: Range<usize>,
    content: Content,
}

/// What a [`Chunk`] holds. The greatest content among its tokens decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    /// Nothing but comments and `%` lines.
    Comments,
    /// Lines of words, but no tag, position, move or result.
    Titles,
    Game,
}

impl Content {
    /// Returns the content of a chunk that has only this token.
    fn of_token(token: Token) -> Content {
        match token {
            Token::Comment(_) | Token::EscapeLine(_) => Content::Comments,
            Token::Title(_) => Content::Titles,
            _ => Content::Game,
        }
    }
}

/// Returns the first game of a text, or whatever stands in its place. Returns `None` if the text is blank.
fn first_chunk(text: &str) -> Option<Chunk> {
    let mut lexer = Lexer::for_game(text);
    let mut game = GameSoFar::default();
    let mut chunk: Option<Chunk> = None;

    while let Some(SpannedToken { token, span }) = lexer.next() {
        let gap = match &chunk {
            Some(chunk) => &text[chunk.span.end..span.start],
            None => "",
        };
        if game.ends_before(token, gap, &lexer) {
            break;
        }
        game.add(token);

        let content = Content::of_token(token);
        match &mut chunk {
            Some(chunk) => {
                chunk.span.end = span.end;
                chunk.content = chunk.content.max(content);
            }
            None => chunk = Some(Chunk { span, content }),
        }
    }
    chunk
}

/// What has been seen of a game so far, as far as that decides where the game ends.
#[derive(Default)]
struct GameSoFar {
    /// The names of the game's tags, in lower case.
    tag_names: HashSet<String>,
    /// Whether the game has had a position outside any tag, such as a line of FEN.
    has_setup: bool,
    /// Whether something else, such as a comment or a title, has come since the last tag.
    are_tags_interrupted: bool,
    /// Whether the game has had more than one `Event` tag.
    has_repeated_event: bool,
    /// The number of variations that are open.
    variation_depth: usize,
    /// Whether the main line has had its result.
    has_result: bool,
}

impl GameSoFar {
    /// Records a token that belongs to the game.
    fn add(&mut self, token: Token) {
        match token {
            Token::Tag { name, .. } => self.add_tag(name),
            Token::Setup(_) => self.has_setup = true,
            Token::EscapeLine(_) => {}
            _ => self.are_tags_interrupted = true,
        }

        match token {
            Token::OpenBracket => self.variation_depth += 1,
            Token::CloseBracket => self.variation_depth = self.variation_depth.saturating_sub(1),
            Token::Score(_) => self.has_result = self.variation_depth == 0,
            _ => {}
        }
    }

    /// Records a tag that belongs to the game.
    fn add_tag(&mut self, name: &str) {
        if self.is_repeated_event(name) {
            self.has_repeated_event = true;
        }

        // A game with more tags is refused when it is read, so there is no need to remember them all.
        if self.tag_names.len() <= MAX_TAGS {
            self.tag_names.insert(name.to_ascii_lowercase());
        }
        self.are_tags_interrupted = false;
    }

    /// Whether `token` belongs to the next game.
    ///
    /// `gap` is the space before the token, and `lexer` stands just after it.
    fn ends_before(&self, token: Token, gap: &str, lexer: &Lexer) -> bool {
        if self.has_result {
            let is_comment_beside_result = matches!(token, Token::Comment(_)) && !gap.contains('\n');
            return !is_comment_beside_result;
        }

        match token {
            Token::Tag { name, .. } => !lexer.is_in_header() || self.header_ends_before(name, gap, lexer),
            Token::Setup(position) => self.has_setup && is_fen(position),
            _ => false,
        }
    }

    /// Whether the tag called `name` opens the next game, although this game has had no move.
    ///
    /// `gap` is the space before the tag, and `lexer` stands just after it.
    fn header_ends_before(&self, name: &str, gap: &str, lexer: &Lexer) -> bool {
        if self.tag_names.is_empty() {
            return false;
        }

        let starts_new_paragraph = self.are_tags_interrupted || has_blank_line(gap);
        if starts_new_paragraph {
            return self.has_tag(name) || self.is_tag_repeated_in_rest_of_paragraph(lexer);
        }

        // Within one paragraph a tag may be given twice, so it takes a second `Event` and one more repeated
        // tag to make a new game.
        let is_second_event = self.is_repeated_event(name) && !self.has_repeated_event;
        is_second_event && self.is_tag_repeated_in_rest_of_paragraph(lexer)
    }

    /// Whether one of the tags that come next has a name that this game has had already.
    ///
    /// The search ends at a blank line, or at anything that is no tag.
    fn is_tag_repeated_in_rest_of_paragraph(&self, lexer: &Lexer) -> bool {
        let text = lexer.text();
        let mut previous_end = lexer.offset();

        for SpannedToken { token, span } in lexer.clone() {
            let Token::Tag { name, .. } = token else { return false };
            if has_blank_line(&text[previous_end..span.start]) {
                return false;
            }
            if self.has_tag(name) {
                return true;
            }
            previous_end = span.end;
        }
        false
    }

    /// Whether the game has had a tag of this name, in any case.
    fn has_tag(&self, name: &str) -> bool {
        self.tag_names.contains(&name.to_ascii_lowercase())
    }

    /// Whether `name` is `Event`, and the game has had that tag already.
    fn is_repeated_event(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case(tag::EVENT) && self.has_tag(name)
    }
}

/// Whether the space between two tokens has an empty line in it.
fn has_blank_line(gap: &str) -> bool {
    gap.matches('\n').count() > 1
}
