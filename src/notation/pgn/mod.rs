//! Reading and writing game files in Portable Game Notation (PGN). `docs/notation.md` describes the format.
//!
//! A game has a *header* of tags, and then its *movetext*: moves, comments, variations and the result.
//!
//! ```text
//! [White "Müller"]
//! [Variant "five-board"]
//!
//! 1. Cc1Cc2 $1 {Opens the way up} (1. Cb1Cb2) 1... Cc5Cc4 2. Bc1Ec1+ 1-0
//! ```
//!
//! A *glyph* is an annotator's sign, such as `$1` or `!?`, and a *mark* is a sign of check or mate. An
//! *event* is anything in a game's tree but a move, such as a resignation. A *fault* is an error in a file.
//!
//! Reading begins at [`GameFile`], and uses these modules:
//!
//! - `file` holds a file's text and hands out its games, and `file_error` says why a file is refused.
//! - `split` finds where each game begins and ends, and `summary` describes a game without playing it.
//! - `lexer` cuts a game's text into tokens.
//! - `read` reads one game: `header` sets up its first position, and `movetext` plays its moves.
//! - `result_forms` reads results that are no plain score, and `jocly` reads the program Jocly's saves.
//! - `report` collects faults and warnings, and turns them into messages.
//!
//! Writing begins at [`write_game`] in `write`, and `splice` puts written games into an existing file.
//!
//! Reading and writing share `tag` for the names of tags, `comment` for the commands within comments,
//! `escape` for the characters that PGN cannot hold, and `limits` for the most that a file may have.

mod comment;
mod escape;
mod file;
mod file_error;
mod header;
mod jocly;
mod lexer;
mod limits;
mod movetext;
mod read;
mod report;
mod result_forms;
mod splice;
mod split;
mod summary;
pub(crate) mod tag;
mod write;

pub(crate) use comment::Viewpoint;
pub(super) use comment::write_event;
pub(crate) use file::{GameError, GameFile, GameReport, read_game_file_bytes};
pub(crate) use file_error::FileError;
pub(crate) use header::{StartOptions, VariantCache};
pub(crate) use limits::{MAX_COMMENT_CHARS, TooLarge, check_changed_notes, check_limits};
pub(crate) use read::play_moves;
pub(crate) use splice::{NewFile, SpliceError, WrittenGames};
pub(crate) use summary::GameSummary;
pub(super) use write::{rule_tags, write_tag};
pub(crate) use write::{score_of_line, with_autosave_source, write_game};
