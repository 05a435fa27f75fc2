//! Writes and reads letters. A letter is a whole correspondence game in a few lines of plain words, which
//! a player sends to the opponent by mail or chat after each move:
//!
//! ```text
//! Raumschach-letter 4be0c1a97d-3 White=Anna Black=J%C3%BCrgen+K.
//! Variant=raumschach 1. Bc2Cc2 Dc4Cc4 2. Ab1Bb3 end a337c8db
//! ```
//!
//! After the opening word come the game's id with its number of plies, then fields with the game's tags,
//! then the main line in machine form, and last the closing word and a checksum.
//!
//! Mail and chat programs break lines, quote them, renumber lists, and take signs for markup. So only the
//! words count, they hold nothing but letters, digits and `%+=.,-`, and the checksum leaves out the move
//! numbers.
//!
//! | file | job |
//! | --- | --- |
//! | `format` | defines the words of a letter, their escapes and the checksum |
//! | `write` | writes a game as a letter |
//! | `read` | finds the latest letter in a text, and makes a game of it |
//! | `transcript` | clears a text of quoting and markup |
//! | `mend` | finds the words again if white space has been added or lost |
//! | `move_shape` | recognises a move by its shape alone, for `mend` |

mod format;
mod mend;
mod move_shape;
mod read;
mod transcript;
mod write;

pub(crate) use read::{has_letter, read_letter};
pub(crate) use write::write_letter;
