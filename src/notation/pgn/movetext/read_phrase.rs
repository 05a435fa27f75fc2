//! Finding where a move ends in a list of moves, with the help of the legal moves.
//!
//! The look of the words does not always tell. `e2 e4` is one move and `e4 e5` is two, and the `Q` of
//! `e8 Q` may be a promotion or the start of the next move. So a phrase is tried shorter and longer
//! against the position.

use super::phrase::{Phrase, could_be_origin};
use crate::notation::read_move::{MoveError, Resolver, read_move};
use crate::notation::readings::read_machine_form;
use crate::rules::{Move, Position};

/// The words that are taken as one move, and what they mean in the position.
pub(super) struct MovePhrase<'a> {
    pub phrase: Phrase<'a>,
    /// The legal move that the words spell, or the reason why they spell none.
    pub resolved: Result<Move, MoveError>,
}

impl<'a> MovePhrase<'a> {
    /// Matches a phrase against the legal moves.
    fn resolve(resolver: &Resolver, phrase: Phrase<'a>) -> MovePhrase<'a> {
        let resolved = resolver.resolve(phrase.text());
        MovePhrase { phrase, resolved }
    }

    /// Whether the words do not even have the form of a move, as opposed to being illegal or ambiguous.
    pub(super) fn is_malformed(&self) -> bool {
        matches!(self.resolved, Err(MoveError::Malformed(_)))
    }
}

/// Reads the move that begins with `first_word`.
pub(super) fn read_move_phrase<'a>(resolver: &Resolver, first_word: Phrase<'a>) -> MovePhrase<'a> {
    // A legal move in machine form, as the program itself writes it, is always a single word.
    if is_in_machine_form(resolver.position, first_word.text())
        && let Ok(mv) = resolver.resolve(first_word.text())
    {
        return MovePhrase { phrase: first_word, resolved: Ok(mv) };
    }

    let phrase = first_word.clone().completed(resolver.position);
    let candidate = MovePhrase::resolve(resolver, phrase);

    if candidate.is_malformed()
        && let Some(shorter) = longest_legal_prefix(resolver, first_word, candidate.phrase.span.end)
    {
        return shorter;
    }
    if let Some(longer) = join_with_next_phrase(resolver, &candidate) {
        return longer;
    }
    with_separate_promotion(resolver, candidate)
}

/// Whether a word is in machine form, such as `Bc1Ec1`, apart from any sign of check or mate.
fn is_in_machine_form(position: &Position, word: &str) -> bool {
    let without_marks = word.trim_end_matches(['+', '#']);
    read_machine_form(position.variant(), without_marks).is_some()
}

/// Returns the longest phrase from `first_word` on that ends before the offset `end` and is a legal move.
///
/// If a good move is followed by nonsense, this makes the error point at the nonsense alone.
fn longest_legal_prefix<'a>(
    resolver: &Resolver,
    first_word: Phrase<'a>,
    end: usize,
) -> Option<MovePhrase<'a>> {
    let mut longest = None;

    let mut prefix = first_word;
    while prefix.span.end < end {
        if !could_be_origin(resolver.position, prefix.text())
            && let Ok(mv) = resolver.resolve(prefix.text())
        {
            longest = Some(MovePhrase { phrase: prefix.clone(), resolved: Ok(mv) });
        }

        let Some(next_word) = prefix.next_word() else { break };
        prefix = prefix.extended_through(next_word);
    }
    longest
}

/// Reads `first_half` and the phrase after it as one move, as in `e2 e4` or `N2 Ec4`.
///
/// Returns `None` if `first_half` is better read by itself.
fn join_with_next_phrase<'a>(resolver: &Resolver, first_half: &MovePhrase<'a>) -> Option<MovePhrase<'a>> {
    let position = resolver.position;
    let is_origin = could_be_origin(position, first_half.phrase.text());
    if !is_origin && !first_half.is_malformed() {
        return None;
    }

    let second_half = first_half.phrase.next_move_word()?.completed(position);
    let joined = MovePhrase::resolve(resolver, first_half.phrase.extended_through(second_half));

    let prefers_joined = match (&first_half.resolved, &joined.resolved) {
        // Both readings are legal moves, and the reader never guesses.
        (&Ok(short_move), &Ok(long_move)) => {
            let ambiguity = resolver.ambiguity_error(&[short_move, long_move]);
            return Some(MovePhrase { phrase: joined.phrase, resolved: Err(ambiguity) });
        }
        (Ok(_), Err(_)) => false,
        (Err(_), Ok(_)) => true,
        // Neither is legal. The error is about both halves only if they look like an origin and
        // its destination.
        (Err(_), Err(_)) => is_origin && !joined.is_malformed(),
    };
    if !prefers_joined {
        return None;
    }
    Some(with_separate_promotion(resolver, joined))
}

/// Extends a move by a promotion that stands apart from it, as in `e8 = Q` or `e8 Q`, if one follows.
fn with_separate_promotion<'a>(resolver: &Resolver, move_phrase: MovePhrase<'a>) -> MovePhrase<'a> {
    read_separate_promotion(resolver, &move_phrase).unwrap_or(move_phrase)
}

/// Returns a move together with the promotion in the words after it, or `None` if they are no promotion.
fn read_separate_promotion<'a>(resolver: &Resolver, move_phrase: &MovePhrase<'a>) -> Option<MovePhrase<'a>> {
    // A promotion without its piece is ambiguous, unless there is only one piece to choose. After any other
    // move, `=` is the glyph for an equal position.
    let may_be_promotion = match &move_phrase.resolved {
        Ok(mv) => mv.promotion().is_some(),
        Err(error) => matches!(error, MoveError::Ambiguous(_)),
    };
    if !may_be_promotion {
        return None;
    }

    let phrase = &move_phrase.phrase;
    let before_letter = match phrase.next_word() {
        Some(next_word) if next_word.text() == "=" => phrase.extended_through(next_word),
        _ => phrase.clone(),
    };
    let has_equals_sign = before_letter.text().ends_with('=');

    // Without the sign, a letter is taken only by a move that is incomplete without it.
    if !has_equals_sign && move_phrase.resolved.is_ok() {
        return None;
    }

    let letter = before_letter.next_move_word()?;
    let with_letter = phrase.extended_through(letter.clone());
    let mv = resolver.resolve(with_letter.text()).ok()?;
    let is_promotion = mv.promotion().is_some();
    if !is_promotion {
        return None;
    }

    // The `Q` of `e8 Q h4` may belong to the opponent's reply instead.
    if !has_equals_sign && begins_legal_reply(resolver.position, mv, letter) {
        return None;
    }
    Some(MovePhrase { phrase: with_letter, resolved: Ok(mv) })
}

/// Whether `word` begins a move that is legal once `mv` has been played in `position`.
fn begins_legal_reply(position: &Position, mv: Move, word: Phrase) -> bool {
    let mut position_after = position.clone();
    position_after.play_unchecked(mv);

    let reply = word.completed(position);
    read_move(&position_after, reply.text()).is_ok()
}
