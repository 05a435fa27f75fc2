//! Putting games into the bytes of a new or an existing file.
//!
//! The new contents are always read back before they are returned, so that the program never saves a file
//! that it could not open again.

use super::file::GameFile;
use super::header::VariantCache;
use super::write::write_game;
use crate::rules::Game;
use crate::text::Unencodable;

/// What messages call the file that is read back.
const NEW_FILE_NAME: &str = "the new file";

/// One or more games as PGN, ready to be put into a file.
#[derive(Debug, Default)]
pub(crate) struct WrittenGames {
    /// The games, with an empty line between each two.
    text: String,
    game_count: usize,
    /// The games' variants, so that reading the games back need not compile them again.
    variants: VariantCache,
}

/// The new contents of a game file.
pub(crate) struct NewFile {
    pub bytes: Vec<u8>,
    /// The file as it was read back from `bytes`.
    pub file: GameFile,
}

/// Why games cannot be put into a file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum SpliceError {
    /// The file's encoding lacks a character. The games would fit if the file were converted to UTF-8.
    #[error(transparent)]
    Unencodable(#[from] Unencodable),
    /// Any other reason, in words for the user.
    #[error("{0}")]
    Other(String),
}

impl From<String> for SpliceError {
    fn from(reason: String) -> SpliceError {
        SpliceError::Other(reason)
    }
}

impl WrittenGames {
    /// Writes a single game.
    pub(crate) fn from_game(game: &Game) -> WrittenGames {
        let mut written = WrittenGames::default();
        written.push(game);
        written
    }

    /// Writes one more game after the others.
    pub(crate) fn push(&mut self, game: &Game) {
        if self.game_count > 0 {
            self.text.push('\n');
        }
        self.text += &write_game(game);
        self.game_count += 1;
        self.variants.insert(game.variant());
    }

    /// Returns the text of a file that holds only these games, and that file as it was read back.
    pub(crate) fn to_whole_file(&self) -> Result<(&str, GameFile), String> {
        let first_index = 0;
        let file = self.read_back(self.text.as_bytes(), first_index)?;
        Ok((&self.text, file))
    }

    /// Replaces the game at `index` of `file` with these games. An index past the last game appends them.
    ///
    /// `bytes` are the bytes from which `file` was read. All that lie outside the replaced game are kept, so
    /// the new games take the file's encoding and line endings.
    pub(crate) fn splice(&self, bytes: &[u8], file: &GameFile, index: usize) -> Result<NewFile, SpliceError> {
        let new_bytes = self.splice_bytes(bytes, file, index)?;

        let new_file = self.read_back(&new_bytes, index)?;
        if !self.are_other_games_unchanged(file, &new_file, index) {
            let reason = "the game would run into the one beside it, which has no result";
            return Err(SpliceError::Other(reason.into()));
        }
        Ok(NewFile { bytes: new_bytes, file: new_file })
    }

    /// Returns the file's `bytes` with these games in place of the game at `index`, or after the last game.
    fn splice_bytes(&self, bytes: &[u8], file: &GameFile, index: usize) -> Result<Vec<u8>, Unencodable> {
        let encoding = file.encoding();
        let line_ending = encoding.line_ending(bytes);
        let encode = |text: &str| encoding.encode(&text.replace('\n', line_ending));

        let Some(replaced_span) = file.game_span(index) else {
            let separator = encode(file.separator_after_last_game())?;
            let new_games = encode(&self.text)?;
            return Ok([bytes, &separator, &new_games].concat());
        };

        let start = encoding.offset_in_bytes(bytes, replaced_span.start);
        let end = encoding.offset_in_bytes(bytes, replaced_span.end);

        // A game's span ends with its last token, so the line end after it is there already.
        let new_games = encode(self.text.trim_end())?;
        Ok([&bytes[..start], &new_games, &bytes[end..]].concat())
    }

    /// Reads the bytes of a new file, and plays these games through, which begin there at `first_index`.
    fn read_back(&self, bytes: &[u8], first_index: usize) -> Result<GameFile, String> {
        let file = GameFile::from_bytes(NEW_FILE_NAME, bytes).map_err(|error| error.to_string())?;
        let file = file.with_variant_cache(&self.variants);

        for index in (first_index..file.game_count()).take(self.game_count) {
            file.game(index).map_err(|error| error.to_string())?;
        }
        Ok(file)
    }

    /// Whether `new_file` holds every game of `old_file` but the one at `index`, and these
    /// games in its place.
    fn are_other_games_unchanged(&self, old_file: &GameFile, new_file: &GameFile, index: usize) -> bool {
        let kept_in_old_file = (0..old_file.game_count()).filter(|&old_index| old_index != index);
        let kept_count = kept_in_old_file.clone().count();
        if kept_count + self.game_count != new_file.game_count() {
            return false;
        }

        let inserted = index..index + self.game_count;
        let kept_in_new_file = (0..new_file.game_count()).filter(|new_index| !inserted.contains(new_index));
        for (old_index, new_index) in kept_in_old_file.zip(kept_in_new_file) {
            // Only the ASCII is compared, since the new file's encoding may be guessed to be another.
            if !has_same_ascii(old_file.game_text(old_index), new_file.game_text(new_index)) {
                return false;
            }
        }
        true
    }
}

/// Whether two texts are equal once every character beyond ASCII is left out of both.
fn has_same_ascii(first: &str, second: &str) -> bool {
    // Most texts are simply equal, and that is much quicker to test.
    if first == second {
        return true;
    }
    let first_ascii = first.bytes().filter(u8::is_ascii);
    let second_ascii = second.bytes().filter(u8::is_ascii);
    first_ascii.eq(second_ascii)
}
