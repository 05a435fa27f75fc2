//! A file of games.
//!
//! Opening a file only decodes it and finds where each game lies, so that a large database opens quickly. A
//! game's moves are played when that game is asked for. Games are counted from 0.
//!
//! Besides PGN, a file may be a game saved by Jocly or by Zillions of Games, two programs that play variants.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use super::file_error::{FileError, FileProblem};
use super::header::{Header, StartOptions, VariantCache};
use super::jocly;
use super::lexer::{Lexer, Token};
use super::limits::MAX_FILE_BYTES;
use super::read::read_game;
use super::report::{ParsedGame, PgnFault, SourceText};
use super::split::{Section, split_into_games};
use super::summary::GameSummary;
use crate::notation::is_fen;
use crate::rules::{Game, Variant};
use crate::text::FileEncoding;
use crate::text::with_plain_line_ends;

/// The most faults that [`GameFile::report`] lists for one game.
const MAX_REPORTED_FAULTS: usize = 100;

/// The number of games beyond which a file counts as a database, for which it pays to compile the variant's
/// attack tables. Those make it quicker to check a move.
const GAMES_WORTH_ATTACK_TABLES: usize = 20;

/// The words with which a save of Zillions of Games begins.
const ZILLIONS_SIGNATURE: &str = "Zillions Save Game";

/// The text of a game file, split into its games.
#[derive(Debug)]
pub(crate) struct GameFile {
    /// What messages call the file.
    name: String,
    encoding: FileEncoding,
    /// The decoded text, with `\n` for every line ending.
    text: String,
    /// Where each game lies in `text`. There is at least one.
    games: Vec<Section>,
    /// Words after the last game, which belong to no game.
    stray_words: Option<Section>,
    variants: VariantCache,
}

/// The first fault in a game. It is shown as the file, the line, the column, the text there and the reason.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct GameError {
    message: String,
    /// The game as far as it was read before the fault, or `None` if the fault is in the tags.
    pub partial_game: Option<Box<Game>>,
}

/// The faults and warnings of a game, as messages that each give the file, the line and the column.
#[derive(Debug, Default)]
pub(crate) struct GameReport {
    pub faults: Vec<String>,
    /// Messages about text that is skipped, or that could have been meant otherwise.
    pub warnings: Vec<String>,
}

/// As much of a game as could be read, with the messages about it.
struct ReportedGame {
    game: Option<Game>,
    report: GameReport,
}

/// Opening a file.
impl GameFile {
    /// Reads the file at `path`, and finds its games.
    pub(crate) fn open(path: &Path) -> Result<GameFile, FileError> {
        let bytes = read_game_file_bytes(path)?;
        GameFile::from_bytes(&path.display().to_string(), &bytes)
    }

    /// Decodes a file's bytes, and finds its games. Messages call the file `name`.
    pub(crate) fn from_bytes(name: &str, bytes: &[u8]) -> Result<GameFile, FileError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(FileError::new(name, FileProblem::TooLarge));
        }
        let encoding = FileEncoding::detect(bytes);
        GameFile::from_decoded_text(name, encoding.decode(bytes), encoding)
    }

    /// Finds the games in a text, such as one that was pasted. Messages call the text `name`.
    pub(crate) fn from_text(name: &str, text: &str) -> Result<GameFile, FileError> {
        if text.len() > MAX_FILE_BYTES {
            return Err(FileError::new(name, FileProblem::TooLarge));
        }
        GameFile::from_decoded_text(name, with_plain_line_ends(text), FileEncoding::UTF_8)
    }

    /// Finds the games in a text whose line endings are all `\n`.
    fn from_decoded_text(name: &str, text: String, encoding: FileEncoding) -> Result<GameFile, FileError> {
        if text.contains('\0') {
            return Err(FileError::new(name, FileProblem::NotText));
        }

        let sections = split_into_games(&text).map_err(|problem| FileError::new(name, problem))?;
        Ok(GameFile {
            name: name.into(),
            encoding,
            text,
            games: sections.games,
            stray_words: sections.stray_words,
            variants: VariantCache::default(),
        })
    }

    /// Makes the file take its games' variants from this cache, and add to it those that it has to compile.
    pub(crate) fn with_variant_cache(self, variants: &VariantCache) -> GameFile {
        GameFile { variants: variants.clone(), ..self }
    }
}

/// What can be told without playing any move.
impl GameFile {
    /// Returns the encoding in which the file was read, and in which new text for it must be written.
    pub(crate) fn encoding(&self) -> FileEncoding {
        self.encoding
    }

    /// Returns a warning that names the file's encoding, if that had to be guessed.
    pub(crate) fn encoding_warning(&self) -> Option<String> {
        self.encoding.warning(&self.name)
    }

    /// Returns the number of games in the file, which is at least 1.
    pub(crate) fn game_count(&self) -> usize {
        self.games.len()
    }

    /// Returns the bytes that a game covers in the decoded text, or `None` if there is no such game.
    pub(super) fn game_span(&self, index: usize) -> Option<Range<usize>> {
        let section = self.games.get(index)?;
        Some(section.span.clone())
    }

    /// Returns a game's text, which is empty if there is no such game.
    pub(crate) fn game_text(&self, index: usize) -> &str {
        match self.game_span(index) {
            Some(span) => &self.text[span],
            None => "",
        }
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

    /// Returns what a list shows of a game.
    pub(crate) fn summary(&self, index: usize) -> GameSummary {
        GameSummary::from_text(self.game_text(index))
    }

    /// Whether the file is in a format that the program reads but never writes into: a save of Jocly or of
    /// Zillions, or a file of FEN.
    pub(crate) fn is_foreign(&self) -> bool {
        let first_token = Lexer::for_game(&self.text).tokens().next();
        let starts_with_fen = matches!(first_token, Some(Token::Setup(position)) if is_fen(position));
        jocly::is_save(&self.text) || self.text.starts_with(ZILLIONS_SIGNATURE) || starts_with_fen
    }

    /// Whether a game has at least one tag.
    pub(crate) fn has_tags(&self, index: usize) -> bool {
        let mut tokens = Lexer::for_game(self.game_text(index)).tokens();
        tokens.any(|token| matches!(token, Token::Tag { .. }))
    }

    /// Whether a game carries the text of a variant that is not built in.
    pub(crate) fn carries_variant(&self, index: usize) -> bool {
        let Ok(header) = Header::read(self.game_text(index)) else { return false };
        header.carries_variant()
    }

    /// Whether a game's tags give a version of the file format that this program cannot read.
    pub(crate) fn is_from_newer_release(&self, index: usize) -> bool {
        let Ok(header) = Header::read(self.game_text(index)) else { return false };
        header.check_format_version().is_err()
    }
}

/// Playing the games.
impl GameFile {
    /// Plays a game through, and returns it with its cursor at the end of the main line.
    pub(crate) fn game(&self, index: usize) -> Result<Game, GameError> {
        self.game_with_options(index, &StartOptions::default())
    }

    /// Plays a game through as [`GameFile::game`] does, with `start_options` for the tags that it lacks.
    pub(crate) fn game_with_options(
        &self,
        index: usize,
        start_options: &StartOptions,
    ) -> Result<Game, GameError> {
        let (game, _warnings) = self.game_and_warnings(index, start_options)?;
        Ok(game)
    }

    /// Plays a game through as [`GameFile::game_with_options`] does, and returns it with its warnings.
    pub(crate) fn game_and_warnings(
        &self,
        index: usize,
        start_options: &StartOptions,
    ) -> Result<(Game, Vec<String>), GameError> {
        let max_faults = 1;
        let ReportedGame { game, mut report } = self.read_and_report(index, start_options, max_faults);

        match (game, report.faults.pop()) {
            (Some(game), None) => Ok((game, report.warnings)),
            (game_so_far, fault) => {
                Err(GameError { message: fault.unwrap_or_default(), partial_game: game_so_far.map(Box::new) })
            }
        }
    }

    /// Lists a game's warnings and all of its faults, as far as its main line can be followed.
    pub(crate) fn report(&self, index: usize, start_options: &StartOptions) -> GameReport {
        self.read_and_report(index, start_options, MAX_REPORTED_FAULTS).report
    }

    /// Plays a game through until `max_faults` faults have been found, and writes the messages about it.
    fn read_and_report(&self, index: usize, start_options: &StartOptions, max_faults: usize) -> ReportedGame {
        let Some(section) = self.games.get(index) else {
            let fault = format!("{}: has only {} games", self.name, self.game_count());
            let report = GameReport { faults: vec![fault], warnings: Vec::new() };
            return ReportedGame { game: None, report };
        };

        let source = self.source_text(section);
        let ParsedGame { game, report } = read_game(source.text, start_options, &self.variants, max_faults);

        // Attack tables speed up the games that follow, but only if those have the same variant. The games of
        // a database share a built-in variant, whereas each game may carry a different one of its own.
        if index >= GAMES_WORTH_ATTACK_TABLES
            && let Some(game) = &game
            && is_built_in(game.variant())
        {
            game.variant().compile_tables();
        }

        let faults = report.faults.iter().map(|fault| source.describe_fault(fault)).collect();
        let mut warnings: Vec<String> =
            report.warnings.iter().map(|warning| source.describe_warning(warning)).collect();
        if let Some(warning) = self.warning_about_following_text(index) {
            warnings.push(warning);
        }
        ReportedGame { game, report: GameReport { faults, warnings } }
    }

    /// Returns a warning about text after a game's result, if its writer may have meant it as
    /// part of the game.
    ///
    /// Such text is either words after the last game, or moves on the line of the result: `1. e4 1-0 e5`.
    fn warning_about_following_text(&self, index: usize) -> Option<String> {
        let Some(next_game) = self.games.get(index + 1) else {
            let stray_words = self.stray_words.as_ref()?;
            let reason = "this follows the last result, and belongs to no game";
            return Some(self.warning_about_section(stray_words, reason));
        };

        let game_end = self.game_span(index)?.end;
        let starts_on_new_line = self.text[game_end..next_game.span.start].contains('\n');
        if starts_on_new_line || self.has_tags(index + 1) {
            return None;
        }
        Some(self.warning_about_section(next_game, "this follows a result, so it is another game"))
    }

    /// Returns the message for a warning about the whole of a section.
    fn warning_about_section(&self, section: &Section, reason: &str) -> String {
        let source = self.source_text(section);
        let whole_text = 0..source.text.len();
        source.describe_warning(&PgnFault::new(&whole_text, reason))
    }

    /// Returns a section's text, with what messages need to say where it is.
    fn source_text(&self, section: &Section) -> SourceText<'_> {
        SourceText { file_name: &self.name, text: &self.text[section.span.clone()], start: section.start }
    }
}

/// Whether a variant ships with the program, rather than coming from a user's files.
fn is_built_in(variant: &Variant) -> bool {
    variant.definition.user_texts().next().is_none()
}

/// Reads the bytes of a game file. Fails if there are more than a game file may have.
pub(crate) fn read_game_file_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    match read_unless_too_large(path) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => Err(FileError::new(path.display(), FileProblem::TooLarge)),
        Err(error) => Err(FileError::new(path.display(), FileProblem::Unreadable(error))),
    }
}

/// Returns a file's bytes, or `None` if there are more than [`MAX_FILE_BYTES`].
fn read_unless_too_large(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let limit = MAX_FILE_BYTES as u64;

    let file = File::open(path)?;
    let stated_length = file.metadata()?.len();
    if stated_length > limit {
        return Ok(None);
    }

    // A pipe states no length, so the only way to find it too large is to read one byte past the limit.
    let mut bytes = Vec::with_capacity(stated_length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Ok(None);
    }
    Ok(Some(bytes))
}
