//! Finds the latest correspondence letter in a text, and makes a game of it.
//!
//! A pasted mail may hold several letters, since a reply quotes the earlier ones. Each is a candidate, and
//! the one with the most plies is taken. Its words are turned into PGN, which the usual reader then reads.

use super::format::{
    CHECKSUM_LENGTH, CLOSING_WORD, OPENING_WORD, after_field_name, all_events, checksum, is_move_number,
    plies_in_id_word, starts_with_checksum, unescape,
};
use super::mend::mend;
use super::transcript::{TranscriptSlice, possible_transcripts};
use crate::notation::GameFile;
use crate::notation::pgn::{tag, write_event, write_tag};
use crate::rules::Game;

/// The greatest size of a text with a letter in it, in units of 1024 × 1024 bytes.
const MAX_MEGABYTES: usize = 4;

/// The length in bytes of the longest name that a field can have.
const LONGEST_FIELD_NAME: usize = "VariantText16".len();

/// Why no game can be read from a text that should hold a letter.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LetterError {
    #[error("the text is larger than {MAX_MEGABYTES} MB, the limit for a letter")]
    TooLarge,
    /// The letter ends before its checksum does, or there is no letter at all.
    #[error(
        "the letter is cut short. Copy all of it, from `{OPENING_WORD}` to the code after `{CLOSING_WORD}`"
    )]
    CutShort,
    /// The letter has a checksum, but its words do not match that.
    #[error(
        "the letter has been changed on its way, since its words do not match the code after \
         `{CLOSING_WORD}`. Ask for it again"
    )]
    Changed,
    /// The letter is intact, but the PGN reader has refused its game with this message.
    #[error("{0}")]
    Unreadable(String),
}

/// Returns whether a text has the opening word of a letter in it. The letter may be damaged.
pub(crate) fn has_letter(text: &str) -> bool {
    possible_transcripts(text).iter().any(|transcript| !transcript.letters().is_empty())
}

/// Reads the latest letter in a text, which may also hold greetings and quotations of earlier letters.
pub(crate) fn read_letter(text: &str) -> Result<Game, LetterError> {
    if text.len() > MAX_MEGABYTES * 1024 * 1024 {
        return Err(LetterError::TooLarge);
    }

    let transcripts = possible_transcripts(text);
    let letters = transcripts.iter().flat_map(|transcript| transcript.letters());
    let candidates = letters.filter_map(examine_letter);

    // A later letter wins even if it is damaged, so that a quoted earlier one is not taken for it.
    let latest = candidates.max_by_key(|candidate| (candidate.plies, candidate.condition));
    let Some(latest) = latest else { return Err(LetterError::CutShort) };

    match latest.condition {
        Condition::CutShort => Err(LetterError::CutShort),
        Condition::Changed => Err(LetterError::Changed),
        Condition::Intact => game_from_words(&latest.words),
    }
}

/// One of the letters in a text.
struct Candidate {
    /// The number of plies that the letter's id word claims.
    plies: usize,
    condition: Condition,
    /// The words between the opening and the closing word, without the move numbers. This is empty unless
    /// the letter is intact.
    words: Vec<String>,
}

/// How well a letter has survived its journey, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Condition {
    /// The letter ends before its checksum does.
    CutShort,
    /// The letter has a checksum, but its words do not match that.
    Changed,
    /// The words match the checksum, as they stand or after mending.
    Intact,
}

/// Finds the words and the condition of a letter. Returns `None` if not even its id word can be read.
fn examine_letter(letter: TranscriptSlice) -> Option<Candidate> {
    if let Some(words) = verified_words(letter).or_else(|| verified_mended_words(letter)) {
        let plies = plies_in_id_word(words.first()?)?;
        return Some(Candidate { plies, condition: Condition::Intact, words });
    }

    let plies = plies_of_damaged_letter(letter)?;
    let condition = if has_whole_checksum(letter) { Condition::Changed } else { Condition::CutShort };
    Some(Candidate { plies, condition, words: Vec::new() })
}

/// Returns a letter's words as its white space parts them, if those match the checksum.
fn verified_words(letter: TranscriptSlice) -> Option<Vec<String>> {
    let mut unread_words = letter.words().filter(|word| !is_move_number(word));
    let mut words = Vec::new();
    for word in unread_words.by_ref() {
        if word == CLOSING_WORD {
            break;
        }
        words.push(word.to_owned());
    }

    // Punctuation or other text may be joined to the end of the checksum.
    let after_closing = unread_words.next()?;
    if after_closing.starts_with(&checksum(&words)) { Some(words) } else { None }
}

/// Returns a letter's words as [`mend`] restores them, if those match the checksum.
fn verified_mended_words(letter: TranscriptSlice) -> Option<Vec<String>> {
    let mended = mend(letter)?;
    if mended.after_closing.starts_with(&checksum(&mended.words)) { Some(mended.words) } else { None }
}

/// Returns whether a letter goes on as far as the end of its checksum, whether or not that is right.
fn has_whole_checksum(letter: TranscriptSlice) -> bool {
    let word_after_closing = letter.words().skip_while(|&word| word != CLOSING_WORD).nth(1);
    if word_after_closing.is_some_and(|code| code.len() >= CHECKSUM_LENGTH) {
        return true;
    }

    // The white space round the closing word may be damaged too, so look in the text without any.
    let mut texts_after_closing = letter.text.split(CLOSING_WORD).skip(1);
    texts_after_closing.any(starts_with_checksum)
}

/// Reads the number of plies from the id word of a damaged letter, even if that word is broken too.
fn plies_of_damaged_letter(letter: TranscriptSlice) -> Option<usize> {
    let first_word = letter.words().next()?;
    if let Some(plies) = plies_in_id_word(first_word) {
        return Some(plies);
    }

    // Whatever the white space says, the id word ends where the name of the first field starts.
    let first_equals = letter.text.find('=')?;
    let earliest_start = first_equals.saturating_sub(LONGEST_FIELD_NAME);
    let field_start =
        (earliest_start..first_equals).find(|&start| after_field_name(&letter.text[start..]).is_some())?;
    plies_in_id_word(&letter.text[..field_start])
}

/// A tag of the game, as a letter has it.
struct Field<'a> {
    name: &'a str,
    escaped_value: String,
}

/// Makes a game of the words of an intact letter.
fn game_from_words(words: &[String]) -> Result<Game, LetterError> {
    let pgn = pgn_from_words(words).ok_or(LetterError::CutShort)?;
    let file = GameFile::from_text("The letter", &pgn)
        .map_err(|error| LetterError::Unreadable(error.to_string()))?;
    file.game(0).map_err(|error| LetterError::Unreadable(error.to_string()))
}

/// Rewrites a letter's words as a game in PGN. Returns `None` if they do not start with an id word.
fn pgn_from_words(words: &[String]) -> Option<String> {
    let (id_word, other_words) = words.split_first()?;
    let (id, _plies) = id_word.rsplit_once('-')?;

    let mut fields = vec![Field { name: tag::LETTER_ID, escaped_value: id.to_owned() }];
    let mut moves = Vec::new();
    for word in other_words {
        if let Some(continuation) = word.strip_prefix('=') {
            let last_field = fields.last_mut()?;
            last_field.escaped_value += continuation;
        } else if let Some((name, value)) = word.split_once('=') {
            fields.push(Field { name, escaped_value: value.to_owned() });
        } else {
            moves.push(word_as_pgn(word));
        }
    }

    let mut header = String::new();
    for field in &fields {
        header += &write_tag(field.name, &unescape(&field.escaped_value));
    }
    Some(format!("{header}\n1. {}", moves.join(" ")))
}

/// Returns a move, or an event such as a resignation, as PGN writes it.
fn word_as_pgn(word: &str) -> String {
    if let Some(event) = all_events().find(|event| event.word == word)
        && let Some(comment) = write_event(event.action)
    {
        return comment;
    }
    unescape(word)
}
