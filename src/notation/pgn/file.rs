//! A file of games, split without playing them.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::header::{Header, StartOptions, VariantCache};
use super::lexer::{Lexer, Token};
use super::limits::{MAX_BYTES, MAX_GAMES};
use super::movetext::{Movetext, PgnReport};
use super::split::{Content, first_game};
use super::{GameSummary, PgnFault, jocly};
use crate::notation::is_fen;
use crate::notation::place::LineColumn;
use crate::rules::Game;
use crate::storage::FileEncoding;
use crate::text::excerpt;

const MAX_FAULTS_A_GAME: usize = 100;
const GAMES_WORTH_TABLES: usize = 20;

#[derive(Debug, thiserror::Error)]
#[error("{name}: {problem}")]
pub(crate) struct FileError {
    name: String,
    pub problem: FileProblem,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileProblem {
    #[error("cannot be read: {0}")]
    Unreadable(std::io::Error),
    #[error("is larger than {limit} MB, the limit for a game file", limit = MAX_BYTES >> 20)]
    TooLarge,
    #[error("has more than {MAX_GAMES} games, the limit for a game file")]
    TooManyGames,
    #[error("is not text, or it is UTF-16 without a byte-order mark")]
    NotText,
    #[error("holds no game")]
    Empty,
}

impl FileProblem {
    fn of(self, name: impl ToString) -> FileError {
        FileError { name: name.to_string(), problem: self }
    }
}

/// Shown as file, line, column, the text there, and the reason.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct GameError {
    message: String,
    /// All that was read before the fault, unless that was in the tags.
    pub partial: Option<Box<Game>>,
}

/// What there is to say of a game, each with its file, line and column.
#[derive(Debug, Default)]
pub(crate) struct GameReport {
    pub faults: Vec<String>,
    /// Of text that is passed over, or that could have been meant otherwise.
    pub warnings: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct GameFile {
    name: String,
    encoding: FileEncoding,
    text: String,
    /// Each game's bytes, and the place of the first.
    games: Vec<(Range<usize>, LineColumn)>,
    /// Words after the last game, which belong to none.
    stray: Option<(Range<usize>, LineColumn)>,
    variants: VariantCache,
}

/// A game file's bytes, unless there are too many.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let is_too_large = std::fs::File::open(path).and_then(|file| {
        let (length, limit) = (file.metadata()?.len(), MAX_BYTES as u64);
        // A pipe has no length to ask for.
        Ok(length > limit || {
            bytes.reserve(length as usize + 1);
            file.take(limit + 1).read_to_end(&mut bytes)? > MAX_BYTES
        })
    });
    match is_too_large {
        Ok(false) => Ok(bytes),
        Ok(true) => Err(FileProblem::TooLarge.of(path.display())),
        Err(error) => Err(FileProblem::Unreadable(error).of(path.display())),
    }
}

impl GameFile {
    pub(crate) fn open(path: &Path) -> Result<GameFile, FileError> {
        GameFile::from_bytes(&path.display().to_string(), &read_bytes(path)?)
    }

    pub(crate) fn from_bytes(name: &str, bytes: &[u8]) -> Result<GameFile, FileError> {
        if bytes.len() > MAX_BYTES {
            return Err(FileProblem::TooLarge.of(name));
        }
        let encoding = FileEncoding::of_user_file(bytes);
        let file = GameFile::split(name.into(), encoding.decode(bytes))?;
        Ok(GameFile { encoding, ..file })
    }

    pub(crate) fn encoding(&self) -> FileEncoding {
        self.encoding
    }

    /// Returns a warning that names the file's encoding, if that had to be guessed.
    pub(crate) fn encoding_warning(&self) -> Option<String> {
        self.encoding.warning(&self.name)
    }

    /// Takes its games' variants from this cache, and leaves them there.
    pub(crate) fn sharing(self, variants: &VariantCache) -> GameFile {
        GameFile { variants: variants.clone(), ..self }
    }

    pub(crate) fn from_text(name: &str, text: &str) -> Result<GameFile, FileError> {
        if text.len() > MAX_BYTES {
            return Err(FileProblem::TooLarge.of(name));
        }
        GameFile::split(name.into(), crate::text::with_plain_line_ends(text))
    }

    fn split(name: String, text: String) -> Result<GameFile, FileError> {
        if text.contains('\0') {
            return Err(FileProblem::NotText.of(name));
        }
        let mut games: Vec<(Range<usize>, LineColumn)> = Vec::new();
        let (mut at, mut place, mut stray) = (0, LineColumn::START, None);
        if jocly::is_save(&text) {
            games.push((0..text.len(), place));
            at = text.len();
        }
        while let Some((span, content)) = first_game(&text[at..]) {
            place = place.after(&text[at..at + span.start]);
            let span = at + span.start..at + span.end;
            match (content, games.last_mut()) {
                (Content::Comments, Some((last, _))) => last.end = span.end,
                (Content::Comments, None) => {}
                (Content::Titles, Some(_)) => stray = Some((span.clone(), place)),
                _ => games.push((span.clone(), place)),
            }
            if games.len() > MAX_GAMES {
                return Err(FileProblem::TooManyGames.of(name));
            }
            (at, place) = (span.end, place.after(&text[span]));
        }
        if games.is_empty() {
            return Err(FileProblem::Empty.of(name));
        }
        let encoding = FileEncoding::UTF_8;
        Ok(GameFile { name, encoding, text, games, stray, variants: VariantCache::default() })
    }

    /// At least 1.
    pub(crate) fn len(&self) -> usize {
        self.games.len()
    }

    /// Of a game, in the decoded text.
    pub(super) fn span(&self, index: usize) -> Option<Range<usize>> {
        Some(self.games.get(index)?.0.clone())
    }

    pub(crate) fn text_of(&self, index: usize) -> &str {
        self.span(index).map_or("", |span| &self.text[span])
    }

    /// Returns the line ends that must follow the file's text, to leave an empty line before a new game.
    pub(crate) fn separator_after_last_game(&self) -> &'static str {
        if self.text.ends_with("\n\n") {
            ""
        } else if self.text.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        }
    }

    /// Without playing the game.
    pub(crate) fn summary(&self, index: usize) -> GameSummary {
        GameSummary::of(self.text_of(index))
    }

    /// Whether it is in a form that we read but never write into.
    pub(crate) fn is_foreign(&self) -> bool {
        let opens_with_position =
            matches!(Lexer::of_game(&self.text).next(), Some((Token::Setup(line), _)) if is_fen(line));
        jocly::is_save(&self.text) || self.text.starts_with("Zillions Save Game") || opens_with_position
    }

    pub(crate) fn has_tags(&self, index: usize) -> bool {
        Lexer::of_game(self.text_of(index)).any(|(token, _)| matches!(token, Token::Tag { .. }))
    }

    pub(crate) fn is_from_newer_release(&self, index: usize) -> bool {
        Header::read(self.text_of(index)).is_ok_and(|header| header.check_format().is_err())
    }

    /// The game, with its cursor at the end of the main line.
    pub(crate) fn game(&self, index: usize) -> Result<Game, GameError> {
        self.game_with(index, &StartOptions::default())
    }

    pub(crate) fn game_with(&self, index: usize, given: &StartOptions) -> Result<Game, GameError> {
        Ok(self.game_and_warnings(index, given)?.0)
    }

    pub(crate) fn game_and_warnings(
        &self,
        index: usize,
        given: &StartOptions,
    ) -> Result<(Game, Vec<String>), GameError> {
        let (game, mut report) = self.read(index, given, 1);
        match (game, report.faults.pop()) {
            (Some(game), None) => Ok((game, report.warnings)),
            (partial, fault) => {
                Err(GameError { message: fault.unwrap_or_default(), partial: partial.map(Box::new) })
            }
        }
    }

    /// With every fault of a game, as far as its main line can be followed.
    pub(crate) fn report(&self, index: usize, given: &StartOptions) -> GameReport {
        self.read(index, given, MAX_FAULTS_A_GAME).1
    }

    fn read(&self, index: usize, given: &StartOptions, most_faults: usize) -> (Option<Game>, GameReport) {
        let Some(&(_, place)) = self.games.get(index) else {
            let faults = vec![format!("{}: has only {} games", self.name, self.len())];
            return (None, GameReport { faults, warnings: Vec::new() });
        };
        let text = self.text_of(index);
        let (game, PgnReport { faults, warnings }) = self.play(text, given, most_faults);
        // The games of a database share a variant, whereas each may carry one of its own.
        let is_built_in = |game: &&Game| game.variant().definition.own_texts().next().is_none();
        if let Some(game) = game.as_ref().filter(|_| index >= GAMES_WORTH_TABLES).filter(is_built_in) {
            game.variant().compile_tables();
        }
        let faults = faults.iter().map(|fault| show_fault(&self.name, text, place, fault)).collect();
        let mut warnings: Vec<_> =
            warnings.iter().map(|fault| show_warning(&self.name, text, place, fault)).collect();
        warnings.extend(self.warn_of_sequel(index));
        (game, GameReport { faults, warnings })
    }

    /// Of text after a game's result that its writer may have taken for a part of it.
    fn warn_of_sequel(&self, index: usize) -> Option<String> {
        let ((span, place), reason) = match self.games.get(index + 1) {
            None => (self.stray.as_ref()?, "this follows the last result, and belongs to no game"),
            Some(next) if self.text[self.span(index)?.end..next.0.start].contains('\n') => return None,
            Some(_) if self.has_tags(index + 1) => return None,
            Some(next) => (next, "this follows a result, so it is another game"),
        };
        let text = &self.text[span.clone()];
        Some(show_warning(&self.name, text, *place, &PgnFault::new(&(0..text.len()), reason)))
    }

    fn play(&self, text: &str, given: &StartOptions, most_faults: usize) -> (Option<Game>, PgnReport) {
        let failed =
            |fault: Option<PgnFault>| PgnReport { faults: Vec::from_iter(fault), warnings: Vec::new() };
        if jocly::is_save(text) {
            let (game, fault) = jocly::read(text, given, &self.variants);
            return (game, failed(fault));
        }
        let started =
            Header::read(text).and_then(|header| Ok((header.start(given, &self.variants)?, header)));
        let (mut game, header) = match started {
            Ok(started) => started,
            Err(fault) => return (None, failed(Some(fault))),
        };
        let result_tag = header.result_tag(game.variant());
        let mut report = Movetext::new(&mut game, Lexer::of_game(text)).play(result_tag, most_faults);
        report.faults.truncate(most_faults);
        report.warnings.splice(..0, header.warning(game.start(), given));
        (Some(game), report)
    }
}

/// Plays a bare list of moves from the cursor, and gives the warnings. `name` stands for the text in a message.
pub(crate) fn play_moves(game: &mut Game, name: &str, text: &str) -> Result<Vec<String>, String> {
    let text = crate::text::with_plain_line_ends(text);
    let report = Movetext::new(game, Lexer::of_moves(&text)).play(None, 1);
    match report.faults.first() {
        Some(fault) => Err(show_fault(name, &text, LineColumn::START, fault)),
        None => Ok(report
            .warnings
            .iter()
            .map(|fault| show_warning(name, &text, LineColumn::START, fault))
            .collect()),
    }
}

fn show_warning(name: &str, text: &str, start: LineColumn, warning: &PgnFault) -> String {
    show_fault(name, text, start, &PgnFault::new(&warning.span, format!("warning: {}", warning.reason)))
}

fn show_fault(name: &str, text: &str, start: LineColumn, fault: &PgnFault) -> String {
    if fault.span.is_empty() {
        return format!("{name}:{start}: {}", fault.reason);
    }
    let place = start.after(&text[..fault.span.start]);
    format!("{name}:{place}: `{}`: {}", excerpt(&text[fault.span.clone()]), fault.reason)
}
