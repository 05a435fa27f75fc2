//! Putting games into a file's bytes. Whatever comes out of here has been read back.

use super::{GameFile, VariantCache, write_game};
use crate::rules::Game;
use crate::storage::Unencodable;

/// What messages call the file that is read back.
const NAME: &str = "the new file";

/// Why games cannot be put into a file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum SpliceError {
    /// The games would fit if the file were converted to UTF-8.
    #[error(transparent)]
    Unencodable(#[from] Unencodable),
    #[error("{0}")]
    Other(String),
}

impl From<String> for SpliceError {
    fn from(reason: String) -> SpliceError {
        SpliceError::Other(reason)
    }
}

/// The new contents of a game file.
pub(crate) struct NewFile {
    pub bytes: Vec<u8>,
    /// The same bytes, read back.
    pub file: GameFile,
}

/// Games as text, ready for a file.
#[derive(Debug, Default)]
pub(crate) struct Written {
    text: String,
    count: usize,
    /// The games' variants, so that reading them back compiles nothing.
    variants: VariantCache,
}

impl Written {
    pub(crate) fn of(game: &Game) -> Written {
        let mut written = Written::default();
        written.push(game);
        written
    }

    pub(crate) fn push(&mut self, game: &Game) {
        if self.count > 0 {
            self.text.push('\n');
        }
        self.text += &write_game(game);
        self.count += 1;
        self.variants.keep(game.variant());
    }

    /// Returns the text of a file with these games alone, and that file read back.
    pub(crate) fn alone(&self) -> Result<(&str, GameFile), String> {
        Ok((&self.text, self.read_back(self.text.as_bytes(), 0)?))
    }

    /// Puts these games in the place of one game of `file`, which was read from `bytes`. An index past
    /// the last game adds them. Every other byte stays, so they take the file's encoding and line ends.
    pub(crate) fn splice(&self, bytes: &[u8], file: &GameFile, index: usize) -> Result<NewFile, SpliceError> {
        let encoding = file.encoding();
        let encode = |text: &str| encoding.encode(&text.replace('\n', encoding.line_ending(bytes)));
        let spliced = match file.span(index) {
            Some(span) => {
                let start = encoding.offset_in_bytes(bytes, span.start);
                let end = encoding.offset_in_bytes(bytes, span.end);
                [&bytes[..start], &encode(self.text.trim_end())?, &bytes[end..]].concat()
            }
            None => {
                let separator = file.separator_after_last_game();
                [bytes, &encode(separator)?, &encode(&self.text)?].concat()
            }
        };
        let new_file = self.read_back(&spliced, index)?;
        if !self.keeps_other_games(file, &new_file, index) {
            return Err(SpliceError::Other(
                "the game would run into the one beside it, which has no result".into(),
            ));
        }
        Ok(NewFile { bytes: spliced, file: new_file })
    }

    /// Whether `new` holds all games of `old` but the one at `index`, and these games in its place.
    fn keeps_other_games(&self, old: &GameFile, new: &GameFile, index: usize) -> bool {
        let ours = index..index + self.count;
        let old_others = (0..old.len()).filter(|&other| other != index);
        let new_others = (0..new.len()).filter(|other| !ours.contains(other));
        if old_others.clone().count() + self.count != new.len() {
            return false;
        }
        // Only the ASCII is compared, since the new file's encoding may be guessed to be another.
        let ascii = |text| str::bytes(text).filter(u8::is_ascii);
        old_others.zip(new_others).all(|(old_index, new_index)| {
            let before = old.text_of(old_index);
            let after = new.text_of(new_index);
            before == after || ascii(before).eq(ascii(after))
        })
    }

    /// Reads a new file, and plays these games through, which begin at the index `first`.
    fn read_back(&self, bytes: &[u8], first: usize) -> Result<GameFile, String> {
        let file = GameFile::from_bytes(NAME, bytes).map_err(|error| error.to_string())?;
        let file = file.sharing(&self.variants);
        for index in (first..file.len()).take(self.count) {
            file.game(index).map_err(|error| error.to_string())?;
        }
        Ok(file)
    }
}
