//! How a record says that its game has ended, beyond the usual scores: in words, or by a forfeit.

use std::ops::Range;

use crate::notation::names::{after_word, before, is_blank};
use crate::notation::score::{Recorded, forfeit_winner, read_score};
use crate::rules::{Player, Variant};

const WINS: [&str; 4] = ["wins", "win", "won", "gewinnt"];
const LOSES: [&str; 5] = ["loses", "lost", "forfeits", "forfeited", "verliert"];
const DRAWN: [&str; 5] = ["game drawn", "draw agreed", "draw", "drawn", "remis"];
/// The words that open a reason, as in `wins on time` or `drawn by repetition`.
const REASON_OPENERS: [&str; 3] = ["by", "on", "durch"];
const GERMAN_NAMES: [(&str, Player); 3] =
    [("Weiß", Player::White), ("Weiss", Player::White), ("Schwarz", Player::Black)];

/// What a game's `Result` tag says.
#[derive(Clone, Debug)]
pub(super) struct ResultTag {
    pub verdict: Recorded,
    pub span: Range<usize>,
    /// The tag's value, if that is none of the usual scores and must be saved as it stands.
    pub unusual: Option<String>,
}

impl ResultTag {
    pub(super) fn read(value: &str, span: Range<usize>, variant: &Variant) -> ResultTag {
        let players = variant.players().len();
        if let Ok(verdict) = read_score(value, players) {
            return ResultTag { verdict, span, unusual: None };
        }
        let value = value.trim_matches(is_blank);
        let verdict = match (result_in_words(value, variant), forfeit_winner(value)) {
            (Some(words), _) => words.verdict,
            (None, Some(winner)) if players == 2 => Recorded::Win(winner),
            _ => Recorded::Open,
        };
        ResultTag { verdict, span, unusual: Some(value.into()) }
    }
}

/// A result such as `White wins`, `Black lost on time` or `Draw agreed`.
pub(super) struct ResultInWords<'a> {
    pub verdict: Recorded,
    /// All of its words.
    pub text: &'a str,
    pub gives_reason: bool,
}

/// The result in words at the front of a text, if there is one.
pub(super) fn result_in_words<'a>(text: &'a str, variant: &Variant) -> Option<ResultInWords<'a>> {
    let (verdict, mut rest) = match after_any(text, &DRAWN) {
        Some(rest) => (Recorded::Draw, rest),
        None => decision(text, variant)?,
    };
    let reason = after_any(rest, &REASON_OPENERS);
    if let Some(reason) = reason {
        rest = reason.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    }
    rest = rest.trim_start_matches(['.', '!']);
    Some(ResultInWords { verdict, text: before(text, rest).trim_end(), gives_reason: reason.is_some() })
}

/// A player's name with a verb of winning or losing, and what follows.
fn decision<'a>(text: &'a str, variant: &Variant) -> Option<(Recorded, &'a str)> {
    let (player, rest) = leading_player(text, variant)?;
    if let Some(rest) = after_any(rest, &WINS) {
        return Some((Recorded::Win(player), rest));
    }
    // Among three, one player's loss does not say who has won.
    if variant.players().len() > 2 {
        return None;
    }
    Some((Recorded::Win(variant.next_after(player)), after_any(rest, &LOSES)?))
}

fn leading_player<'a>(text: &'a str, variant: &Variant) -> Option<(Player, &'a str)> {
    let names = |&player: &Player| [(player.name(), player), (variant.player_name(player), player)];
    let mut known = variant.players().iter().flat_map(names).chain(GERMAN_NAMES);
    known.find_map(|(name, player)| Some((player, after_any(text, &[name])?)))
}

/// What follows the first of these words that the text opens with, after any spaces.
fn after_any<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = text.trim_start_matches(' ');
    let mut rests = words.iter().filter_map(|word| after_word(text, word));
    rests.find(|rest| !rest.starts_with(char::is_alphanumeric))
}
