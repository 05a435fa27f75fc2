//! The reasons for which a game file is refused as a whole, before any of its games is read.

use super::limits::{BYTES_PER_MEGABYTE, MAX_FILE_BYTES, MAX_GAMES};

/// The error for a file that cannot be opened as a game file. It is shown with the file's name.
#[derive(Debug, thiserror::Error)]
#[error("{file_name}: {problem}")]
pub(crate) struct FileError {
    file_name: String,
    pub problem: FileProblem,
}

impl FileError {
    /// Returns the error for a problem with the file that messages call `file_name`.
    pub(super) fn new(file_name: impl ToString, problem: FileProblem) -> FileError {
        FileError { file_name: file_name.to_string(), problem }
    }
}

/// What is wrong with a file. Each message is a sentence without its subject, which is the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileProblem {
    #[error("cannot be read: {0}")]
    Unreadable(std::io::Error),
    #[error(
        "is larger than {megabytes} MB, the limit for a game file",
        megabytes = MAX_FILE_BYTES / BYTES_PER_MEGABYTE
    )]
    TooLarge,
    #[error("has more than {MAX_GAMES} games, the limit for a game file")]
    TooManyGames,
    #[error("is not text, or it is UTF-16 without a byte-order mark")]
    NotText,
    #[error("holds no game")]
    Empty,
}
