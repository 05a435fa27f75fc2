//! Reading results that are not one of the usual scores: words such as `White wins`, and forfeits
//! such as `+/-`.
//!
//! The usual scores, such as `1-0`, are read by [`read_score`].

use std::ops::Range;

use crate::notation::names::{is_blank, strip_prefix_any_case, text_before};
use crate::notation::score::{RecordedResult, forfeit_winner, read_score};
use crate::rules::{Player, Variant};

/// The verbs that say that the player named before them has won, in English and German.
const VERBS_OF_WINNING: [&str; 4] = ["wins", "win", "won", "gewinnt"];

/// The verbs that say that the player named before them has lost, in English and German.
const VERBS_OF_LOSING: [&str; 5] = ["loses", "lost", "forfeits", "forfeited", "verliert"];

/// The phrases for a draw, in English and German. The first match counts, so `draw agreed` precedes `draw`.
const DRAW_PHRASES: [&str; 5] = ["game drawn", "draw agreed", "draw", "drawn", "remis"];

/// The words that open a reason, as in `wins on time` or `drawn by repetition`.
const REASON_OPENERS: [&str; 3] = ["by", "on", "durch"];

/// The German names of the players.
const GERMAN_NAMES: [(&str, Player); 3] =
    [("Weiß", Player::White), ("Weiss", Player::White), ("Schwarz", Player::Black)];

/// What a game's `Result` tag says.
#[derive(Clone, Debug)]
pub(super) struct ResultTag {
    /// Who has won, if anyone. It is [`RecordedResult::Open`] for a value that names no winner and no draw.
    pub verdict: RecordedResult,
    /// Where the tag's value stands in the game's text.
    pub span: Range<usize>,
    /// The tag's value, if that is none of the usual scores and so must be saved as it stands.
    pub unusual_text: Option<String>,
}

impl ResultTag {
    /// Interprets the value of a `Result` tag, which stands at `span`. Every value is accepted.
    pub(super) fn read(value: &str, span: Range<usize>, variant: &Variant) -> ResultTag {
        if let Ok(verdict) = read_score(value, variant.players().len()) {
            return ResultTag { verdict, span, unusual_text: None };
        }

        let value = value.trim_matches(is_blank);
        let verdict = read_unusual_result(value, variant);
        ResultTag { verdict, span, unusual_text: Some(value.into()) }
    }
}

/// Interprets a result that is none of the usual scores, such as `Black lost on time` or `1-0 ff`.
fn read_unusual_result(text: &str, variant: &Variant) -> RecordedResult {
    if let Some(result) = leading_result_in_words(text, variant) {
        return result.verdict;
    }
    if variant.players().len() == 2
        && let Some(winner) = forfeit_winner(text)
    {
        return RecordedResult::Win(winner);
    }
    RecordedResult::Open
}

/// A result such as `White wins`, `Black lost on time` or `Draw agreed`.
pub(super) struct ResultInWords<'a> {
    /// Who has won, if anyone.
    pub verdict: RecordedResult,
    /// All of the result's words, with the reason and any full stop or exclamation mark.
    pub text: &'a str,
    /// Whether the words give a reason, such as `on time`.
    pub has_reason: bool,
}

/// Reads the result in words with which a text begins, if there is one.
pub(super) fn leading_result_in_words<'a>(text: &'a str, variant: &Variant) -> Option<ResultInWords<'a>> {
    let (verdict, mut rest) = read_verdict(text, variant)?;

    let mut has_reason = false;
    if let Some(reason) = after_any_phrase(rest, &REASON_OPENERS) {
        has_reason = true;
        rest = reason.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    }
    rest = rest.trim_start_matches(['.', '!']);

    let words = text_before(text, rest).trim_end();
    Some(ResultInWords { verdict, text: words, has_reason })
}

/// Reads `Draw`, `White wins`, `Black lost` or the like. Returns the verdict and the text after those words.
fn read_verdict<'a>(text: &'a str, variant: &Variant) -> Option<(RecordedResult, &'a str)> {
    if let Some(rest) = after_any_phrase(text, &DRAW_PHRASES) {
        return Some((RecordedResult::Draw, rest));
    }

    let (player, after_name) = read_player(text, variant)?;
    if let Some(rest) = after_any_phrase(after_name, &VERBS_OF_WINNING) {
        return Some((RecordedResult::Win(player), rest));
    }

    // Among three players, one player's loss does not say who has won.
    if variant.players().len() > 2 {
        return None;
    }
    let rest = after_any_phrase(after_name, &VERBS_OF_LOSING)?;
    let opponent = variant.next_after(player);
    Some((RecordedResult::Win(opponent), rest))
}

/// Reads a player's name: the usual one, the variant's own, such as `Gold`, or the German one. Returns the
/// player and the text after the name.
fn read_player<'a>(text: &'a str, variant: &Variant) -> Option<(Player, &'a str)> {
    for &player in variant.players() {
        let names = [player.name(), variant.player_name(player)];
        if let Some(rest) = after_any_phrase(text, &names) {
            return Some((player, rest));
        }
    }

    for (name, player) in GERMAN_NAMES {
        if let Some(rest) = after_any_phrase(text, &[name]) {
            return Some((player, rest));
        }
    }
    None
}

/// Returns what follows the first of `phrases` with which the text begins, or `None` if there is
/// no such phrase.
///
/// Spaces before the phrase and its case are ignored. It must be whole words, so `win` is not
/// found in `wins`.
fn after_any_phrase<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    let text = text.trim_start_matches(' ');
    for phrase in phrases {
        if let Some(rest) = strip_prefix_any_case(text, phrase)
            && !rest.starts_with(char::is_alphanumeric)
        {
            return Some(rest);
        }
    }
    None
}
