//! Finding the latest letter in a text, and making a game of it.

use super::mend::{after_field_name, mend, plies_of_id, starts_with_checksum};
use super::transcript::{Stretch, transcripts};
use super::{CHECKSUM_LENGTH, CLOSING, LetterError, MAX_BYTES, checksum, events, is_move_number, unescape};
use crate::notation::GameFile;
use crate::notation::pgn::{tag, write_event, write_tag};
use crate::rules::Game;

/// One of the letters in a text.
struct Candidate {
    /// The number of plies that its first word claims.
    plies: usize,
    /// The words between the opening and the closing one, without move numbers, if they match the checksum.
    words: Result<Vec<String>, LetterError>,
}

impl Candidate {
    /// A later letter wins even if it is damaged, so that an earlier one in quotation is not taken for it.
    fn rank(&self) -> (usize, bool, bool) {
        (self.plies, self.words.is_ok(), matches!(self.words, Err(LetterError::Changed)))
    }
}

pub(crate) fn has_letter(text: &str) -> bool {
    transcripts(text).iter().any(|transcript| !transcript.letters().is_empty())
}

/// Reads the latest letter in a text, which may also hold greetings and earlier letters in quotation.
pub(crate) fn read_letter(text: &str) -> Result<Game, LetterError> {
    if text.len() > MAX_BYTES {
        return Err(LetterError::TooLarge);
    }
    let transcripts = transcripts(text);
    let letters = transcripts.iter().flat_map(|transcript| transcript.letters());
    let latest = letters.filter_map(candidate).max_by_key(Candidate::rank).ok_or(LetterError::CutShort)?;
    game_of(&latest.words?)
}

/// Returns None if not even the letter's first word can be read.
fn candidate(letter: Stretch) -> Option<Candidate> {
    if let Some(words) = words_as_they_stand(letter).or_else(|| mended_words(letter)) {
        return Some(Candidate { plies: plies_of_id(words.first()?)?, words: Ok(words) });
    }
    let error = if is_closed(letter) { LetterError::Changed } else { LetterError::CutShort };
    Some(Candidate { plies: claimed_plies(letter)?, words: Err(error) })
}

fn words_as_they_stand(letter: Stretch) -> Option<Vec<String>> {
    let mut all = letter.words().filter(|word| !is_move_number(word));
    let words: Vec<_> = all.by_ref().take_while(|&word| word != CLOSING).map(String::from).collect();
    if all.next()?.starts_with(&checksum(&words)) { Some(words) } else { None }
}

fn mended_words(letter: Stretch) -> Option<Vec<String>> {
    let mended = mend(letter)?;
    if mended.rest.starts_with(&checksum(&mended.words)) { Some(mended.words) } else { None }
}

/// Whether a letter goes on as far as the end of its checksum.
fn is_closed(letter: Stretch) -> bool {
    let after_closing = letter.words().skip_while(|&word| word != CLOSING).nth(1);
    let mut tails = letter.text.split(CLOSING).skip(1);
    after_closing.is_some_and(|code| code.len() >= CHECKSUM_LENGTH) || tails.any(starts_with_checksum)
}

/// Reads the number of plies in a damaged letter, whose first word may be broken too.
fn claimed_plies(letter: Stretch) -> Option<usize> {
    const LONGEST_NAME: usize = "VariantText16".len();
    let before_first_field = letter.text.find('=').and_then(|equals| {
        let mut starts = equals.saturating_sub(LONGEST_NAME)..equals;
        let start = starts.find(|&start| after_field_name(&letter.text[start..]).is_some())?;
        plies_of_id(&letter.text[..start])
    });
    plies_of_id(letter.words().next()?).or(before_first_field)
}

fn game_of(words: &[String]) -> Result<Game, LetterError> {
    let (first, rest) = words.split_first().ok_or(LetterError::CutShort)?;
    let (id, _) = first.rsplit_once('-').ok_or(LetterError::CutShort)?;
    let mut tags = vec![(tag::LETTER_ID, id.to_owned())];
    let mut moves = Vec::new();
    for word in rest {
        match (word.split_once('='), tags.last_mut()) {
            (Some(("", more)), Some((_, value))) => *value += more,
            (Some((name, value)), _) => tags.push((name, value.into())),
            (None, _) => moves.push(as_movetext(word)),
        }
    }
    let header: String = tags.iter().map(|(name, value)| write_tag(name, &unescape(value))).collect();
    let text = format!("{header}\n1. {}", moves.join(" "));
    let file = GameFile::from_text("The letter", &text)
        .map_err(|error| LetterError::Unreadable(error.to_string()))?;
    file.game(0).map_err(|error| LetterError::Unreadable(error.to_string()))
}

/// Returns a move, or an event such as a resignation, as PGN has it.
fn as_movetext(word: &str) -> String {
    let event = events().find(|(_, event_word)| event_word == word);
    event.and_then(|(action, _)| write_event(action)).unwrap_or_else(|| unescape(word))
}
