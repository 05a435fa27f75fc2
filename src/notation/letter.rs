//! A game as a letter: a few lines of plain words that come through a mail or chat program whole.
//!
//! Such programs break lines, quote them, renumber lists, and take signs for markup. So only the
//! words count, they hold nothing but letters, digits and `%+=.,-`, and a checksum closes them.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::names::is_dash;
use super::pgn::{rule_tags, tag, write_event, write_tag};
use super::{GameFile, machine};
use crate::rules::{Action, Elimination, Game, Player};
use crate::text::wrapped_whole;

const OPENING: &str = "Raumschach-letter";
const CLOSING: &str = "end";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b',').remove(b'-').remove(b' ');
/// Leaves room for a few signs of quoting in a line of 78.
const WIDTH: usize = 68;
const MAX_BYTES: usize = 4 << 20;
/// What the opponent is told of a game besides its rules. Comments and variations are private.
const SHARED_TAGS: [&str; 7] = [tag::EVENT, tag::DATE, tag::ROUND, "White", "Black", "Red", tag::MATCH_SCORE];

#[derive(Debug, thiserror::Error)]
pub(crate) enum LetterError {
    #[error("the text is larger than {} MB, the limit for a letter", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the letter is cut short. Copy all of it, from `{OPENING}` to the code after `{CLOSING}`")]
    CutShort,
    #[error(
        "the letter has been changed on its way, since its words do not match the code after `{CLOSING}`. Ask for it again"
    )]
    Changed,
    #[error("{0}")]
    Unreadable(String),
}

fn escape(text: &str) -> String {
    utf8_percent_encode(text, ESCAPED).to_string().replace(' ', "+")
}

fn unescape(word: &str) -> String {
    percent_decode_str(&word.replace('+', " ")).decode_utf8_lossy().into()
}

fn checksum(words: &[String]) -> String {
    format!("{:08x}", crc32fast::hash(words.join(" ").as_bytes()))
}

/// A checksum that ends a sentence is too long to be one.
fn is_move_number(word: &str) -> bool {
    word.strip_suffix(['.', ')'])
        .is_some_and(|digits| digits.len() < 8 && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Every action but a move, with its word.
fn events() -> impl Iterator<Item = (Action, String)> {
    let of = |player: Player| {
        [
            (Action::Retire(player, Elimination::Resigned), "resigns"),
            (Action::Retire(player, Elimination::OutOfTime), "out-of-time"),
            (Action::Award(player), "wins"),
        ]
        .map(|(action, word)| (action, format!("{}-{word}", player.name())))
    };
    Player::ALL.into_iter().flat_map(of).chain([(Action::AgreeDraw, "draw-agreed".into())])
}

/// The main line of a game that has a [`tag::LETTER_ID`].
pub(crate) fn write_letter(game: &Game) -> String {
    let (id, plies) = (game.tag(tag::LETTER_ID).unwrap_or_default(), game.main_line().count());
    let mut words = vec![OPENING.into(), format!("{}-{plies}", escape(id))];
    let shared = SHARED_TAGS.into_iter().filter_map(|name| Some((name.into(), game.tag(name)?.into())));
    let shared = shared.filter(|(_, value): &(String, String)| tag::is_known(value));
    for (name, value) in shared.chain(rule_tags(game)) {
        let field = format!("{name}={}", escape(&value));
        // A long field goes on in words that have no name before their `=`.
        let parts = field.as_bytes().chunks(WIDTH - 1).map(String::from_utf8_lossy);
        words.extend(parts.enumerate().map(|(index, part)| format!("{}{part}", &"="[..index.min(1)])));
    }
    let mut round = None;
    for action in game.main_line().filter_map(|node| game.action(node)) {
        if let Action::Move(played) = action {
            let number = Some(format!("{}.", played.round)).filter(|number| is_move_number(number));
            words.extend(number.filter(|_| round.replace(played.round) != round));
            words.push(escape(&machine(game.variant(), played.mv)));
        } else if let Action::NullMove(..) = action {
            words.push("Z0".into());
        } else {
            words.extend(events().find(|event| event.0 == action).map(|event| event.1));
        }
    }
    let counted: Vec<_> = words[1..].iter().filter(|word| !is_move_number(word)).cloned().collect();
    words.extend([CLOSING.into(), checksum(&counted)]);
    wrapped_whole(&words.join(" "), WIDTH).join("\n") + "\n"
}

/// Without what a mail or chat program may have added: signs of quoting and of markup, and unseen characters.
fn words(text: &str) -> impl Iterator<Item = String> {
    let plain = |word: &str| {
        let letters = word.chars().map(|c| if is_dash(c) { '-' } else { c });
        letters.filter(|c| c.is_ascii_graphic() && !"><|`*_\"'\\".contains(*c)).collect::<String>()
    };
    text.split_whitespace().map(plain).filter(|word| !word.is_empty() && !is_move_number(word))
}

pub(crate) fn has_letter(text: &str) -> bool {
    words(text).any(|word| word.ends_with(OPENING))
}

/// The latest letter in a text, which may also hold greetings and earlier letters in quotation.
pub(crate) fn read_letter(text: &str) -> Result<Game, LetterError> {
    if text.len() > MAX_BYTES {
        return Err(LetterError::TooLarge);
    }
    let words: Vec<_> = words(text).collect();
    let letters = words.split(|word| word.ends_with(OPENING)).skip(1).filter_map(|letter| {
        let (id, plies) = letter.first()?.rsplit_once('-')?;
        Some((plies.parse::<usize>().ok()?, id, whole(letter)))
    });
    let (_, id, letter) =
        letters.max_by_key(|letter| (letter.0, letter.2.is_ok())).ok_or(LetterError::CutShort)?;
    let (mut tags, mut moves) = (vec![(tag::LETTER_ID.to_owned(), id.to_owned())], Vec::new());
    for word in &letter?[1..] {
        match (word.split_once('='), tags.last_mut()) {
            (Some(("", more)), Some((_, value))) => *value += more,
            (Some((name, value)), _) => tags.push((name.into(), value.into())),
            (None, _) => {
                let event = events().find(|event| event.1 == *word).and_then(|event| write_event(event.0));
                moves.push(event.unwrap_or_else(|| unescape(word)));
            }
        }
    }
    let tags: String = tags.iter().map(|(name, value)| write_tag(name, &unescape(value))).collect();
    let text = format!("{tags}\n1. {}", moves.join(" "));
    let file = GameFile::from_text("The letter", &text)
        .map_err(|error| LetterError::Unreadable(error.to_string()))?;
    file.game(0).map_err(|error| LetterError::Unreadable(error.to_string()))
}

/// The words up to the closing one, if they match their checksum.
fn whole(letter: &[String]) -> Result<&[String], LetterError> {
    let end = letter.iter().position(|word| word == CLOSING).ok_or(LetterError::CutShort)?;
    let (given, wanted) = (letter.get(end + 1).ok_or(LetterError::CutShort)?, checksum(&letter[..end]));
    match given.starts_with(&wanted) {
        true => Ok(&letter[..end]),
        false if wanted.starts_with(given.as_str()) => Err(LetterError::CutShort),
        false => Err(LetterError::Changed),
    }
}
