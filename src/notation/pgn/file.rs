//! A file of games, split without playing them.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::header::{Given, Header, Shelf};
use super::lexer::{Lexer, Token};
use super::movetext::Movetext;
use super::{Fault, write_game};
use crate::notation::place::Place;
use crate::rules::Game;
use crate::text::excerpt;

const MAX_BYTES: usize = 64 << 20;
const MAX_GAMES: usize = 1_000_000;
const MAX_FAULTS_A_GAME: usize = 100;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("{0}: cannot be read: {1}")]
    Unreadable(String, std::io::Error),
    #[error("{0}: is larger than {limit} MB, the limit for a game file", limit = MAX_BYTES >> 20)]
    TooLarge(String),
    #[error("{0}: has more than {MAX_GAMES} games, the limit for a game file")]
    TooManyGames(String),
    #[error("{0}: is not text, so it is no game file")]
    NotText(String),
    #[error("{0}: holds no game")]
    Empty(String),
}

/// Shown as file, line, column, the text there, and the reason.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct GameError {
    message: String,
    /// All that was read before the fault, unless that was in the tags.
    pub partial: Option<Box<Game>>,
}

#[derive(Debug)]
pub(crate) struct GameFile {
    name: String,
    text: String,
    /// Each game's bytes, and the place of the first.
    games: Vec<(Range<usize>, Place)>,
    shelf: Shelf,
}

impl GameFile {
    pub(crate) fn open(path: &Path) -> Result<GameFile, FileError> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let is_too_large = std::fs::File::open(path).and_then(|file| {
            // A pipe has no length to ask for.
            let limit = MAX_BYTES as u64;
            Ok(file.metadata()?.len() > limit || file.take(limit + 1).read_to_end(&mut bytes)? > MAX_BYTES)
        });
        match is_too_large {
            Ok(false) => GameFile::split(name, crate::text::decode(&bytes)),
            Ok(true) => Err(FileError::TooLarge(name)),
            Err(error) => Err(FileError::Unreadable(name, error)),
        }
    }

    pub(crate) fn from_text(name: &str, text: &str) -> Result<GameFile, FileError> {
        if text.len() > MAX_BYTES {
            return Err(FileError::TooLarge(name.into()));
        }
        GameFile::split(name.into(), crate::text::with_plain_line_ends(text))
    }

    fn split(name: String, text: String) -> Result<GameFile, FileError> {
        if text.contains('\0') {
            return Err(FileError::NotText(name));
        }
        let mut games: Vec<(Range<usize>, Place)> = Vec::new();
        let (mut at, mut place) = (0, Place::START);
        while let Some((span, content)) = first_game(&text[at..]) {
            place = place.after(&text[at..at + span.start]);
            let span = at + span.start..at + span.end;
            match (content, games.last_mut()) {
                (Content::Comments, Some((last, _))) => last.end = span.end,
                (Content::Comments, None) | (Content::Titles, Some(_)) => {}
                _ => games.push((span.clone(), place)),
            }
            if games.len() > MAX_GAMES {
                return Err(FileError::TooManyGames(name));
            }
            (at, place) = (span.end, place.after(&text[span]));
        }
        if games.is_empty() {
            return Err(FileError::Empty(name));
        }
        Ok(GameFile { name, text, games, shelf: Shelf::default() })
    }

    /// At least 1.
    pub(crate) fn len(&self) -> usize {
        self.games.len()
    }

    fn text_of(&self, index: usize) -> &str {
        self.games.get(index).map_or("", |(span, _)| &self.text[span.clone()])
    }

    /// One line for a list: the players, the date, the variant and the result, where known.
    pub(crate) fn title(&self, index: usize) -> String {
        let text = self.text_of(index);
        let header = Header::read(text).unwrap_or_default();
        let known = |name| header.value(name).filter(|value| value.contains(char::is_alphanumeric));
        let players: Vec<_> = ["White", "Black", "Red"].into_iter().filter_map(known).map(excerpt).collect();
        let heading = || {
            let mut head = Lexer::of_game(text).take_while(|(token, _)| !matches!(token, Token::Word(_)));
            head.find_map(|(token, _)| if let Token::Title(title) = token { Some(title) } else { None })
        };
        let name = if players.is_empty() {
            known("Event").or_else(heading).map(excerpt)
        } else {
            Some(players.join(" – "))
        };
        let score = known("Result").or_else(|| {
            let scores = Lexer::of_game(text)
                .filter_map(|(token, _)| if let Token::Score(score) = token { Some(score) } else { None });
            scores.last().filter(|&score| score != "*")
        });
        let details = [known("Date"), Some(header.variant_id()), score].into_iter().flatten().map(excerpt);
        name.into_iter().chain(details).collect::<Vec<_>>().join(", ")
    }

    /// Without playing the game.
    pub(crate) fn tag(&self, index: usize, name: &str) -> Option<String> {
        Header::read(self.text_of(index)).ok()?.value(name).map(String::from)
    }

    pub(crate) fn is_from_newer_release(&self, index: usize) -> bool {
        Header::read(self.text_of(index)).is_ok_and(|header| header.check_format().is_err())
    }

    /// The game, with its cursor at the end of the main line.
    pub(crate) fn game(&self, index: usize) -> Result<Game, GameError> {
        self.game_with(index, &Given::default())
    }

    pub(crate) fn game_with(&self, index: usize, given: &Given) -> Result<Game, GameError> {
        let (game, mut faults) = self.read(index, given, 1);
        match (game, faults.pop()) {
            (Some(game), None) => Ok(game),
            (partial, fault) => {
                Err(GameError { message: fault.unwrap_or_default(), partial: partial.map(Box::new) })
            }
        }
    }

    /// Every fault of a game, as far as its main line can be followed.
    pub(crate) fn faults(&self, index: usize) -> Vec<String> {
        self.read(index, &Given::default(), MAX_FAULTS_A_GAME).1
    }

    fn read(&self, index: usize, given: &Given, most_faults: usize) -> (Option<Game>, Vec<String>) {
        let Some(&(_, place)) = self.games.get(index) else {
            return (None, vec![format!("{}: has only {} games", self.name, self.len())]);
        };
        let text = self.text_of(index);
        let show = |fault: Fault| show_fault(&self.name, text, place, &fault);
        let started = Header::read(text).and_then(|header| Ok((header.start(given, &self.shelf)?, header)));
        let (mut game, header) = match started {
            Ok(started) => started,
            Err(fault) => return (None, vec![show(fault)]),
        };
        let verdict = header.verdict(game.variant().players().len());
        let mut faults =
            Movetext::new(&mut game, Lexer::of_game(text)).play(verdict.clone().unwrap_or(None), most_faults);
        faults.extend(verdict.err());
        faults.truncate(most_faults);
        (Some(game), faults.into_iter().map(show).collect())
    }

    /// The file's text with one game replaced. An index past the last game adds one.
    pub(crate) fn with_game(&self, index: usize, game: &Game) -> String {
        let written = write_game(game);
        match self.games.get(index) {
            Some((span, _)) => {
                [&self.text[..span.start], written.trim_end(), &self.text[span.end..]].concat()
            }
            None => format!("{}\n\n{written}", self.text.trim_end()),
        }
    }
}

/// Plays a bare list of moves from the cursor. `name` stands for the text in a message.
pub(crate) fn play_moves(game: &mut Game, name: &str, text: &str) -> Result<(), String> {
    let text = crate::text::with_plain_line_ends(text);
    let faults = Movetext::new(game, Lexer::of_moves(&text)).play(None, 1);
    faults.first().map_or(Ok(()), |fault| Err(show_fault(name, &text, Place::START, fault)))
}

fn show_fault(name: &str, text: &str, start: Place, fault: &Fault) -> String {
    if fault.span.is_empty() {
        return format!("{name}:{start}: {}", fault.reason);
    }
    let place = start.after(&text[..fault.span.start]);
    format!("{name}:{place}: `{}`: {}", excerpt(&text[fault.span.clone()]), fault.reason)
}

/// The most that a stretch of text holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Content {
    Comments,
    Titles,
    Game,
}

/// A game ends with its result and the comments on that line, or else before the next game's tags.
fn first_game(text: &str) -> Option<(Range<usize>, Content)> {
    let mut lexer = Lexer::of_game(text);
    let mut game: Option<Range<usize>> = None;
    let (mut content, mut depth, mut is_over) = (Content::Comments, 0usize, false);
    while let Some((token, span)) = lexer.next() {
        let starts_line = || game.as_ref().is_some_and(|game| text[game.end..span.start].contains('\n'));
        match token {
            Token::Comment(_) if !(is_over && starts_line()) => {}
            _ if is_over => break,
            Token::Tag { .. } if !lexer.in_head() => break,
            Token::Title(_) => content = content.max(Content::Titles),
            _ => content = Content::Game,
        }
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Score(_) => is_over = depth == 0,
            _ => {}
        }
        game = Some(game.map_or(span.start, |game| game.start)..span.end);
    }
    Some((game?, content))
}
