//! A game as a letter: a few lines of plain words that come through a mail or chat program whole.
//!
//! Such programs break lines, quote them, renumber lists, and take signs for markup. So only the
//! words count, they hold nothing but letters, digits and `%+=.,-`, and a checksum closes them.

mod mend;
mod read;
mod transcript;

pub(crate) use read::{has_letter, read_letter};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::machine;
use super::pgn::{rule_tags, tag};
use crate::rules::{Action, Elimination, Game, Player};
use crate::text::wrapped_whole;

const OPENING: &str = "Raumschach-letter";
const CLOSING: &str = "end";
const NULL_MOVE: &str = "Z0";
const CHECKSUM_LENGTH: usize = 8;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b',').remove(b'-').remove(b' ');
/// Leaves room for a few signs of quoting in a line of 78.
const WIDTH: usize = 68;
/// A longer field goes on in words that start with `=`, and have this many characters after that.
const FIELD_PART: usize = WIDTH - 1;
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

/// Whether a word is a move number. A checksum that ends a sentence is too long to be one.
fn is_move_number(word: &str) -> bool {
    let Some(digits) = word.strip_suffix(['.', ')']) else { return false };
    digits.len() < CHECKSUM_LENGTH && digits.bytes().all(|byte| byte.is_ascii_digit())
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

/// Writes the main line of a game that has a [`tag::LETTER_ID`].
pub(crate) fn write_letter(game: &Game) -> String {
    let id = escape(game.tag(tag::LETTER_ID).unwrap_or_default());
    let plies = game.main_line().count();
    let mut words = vec![format!("{id}-{plies}")];
    words.extend(field_words(game));
    words.extend(move_words(game));
    let counted: Vec<_> = words.iter().filter(|word| !is_move_number(word)).cloned().collect();
    let text = format!("{OPENING} {} {CLOSING} {}", words.join(" "), checksum(&counted));
    wrapped_whole(&text, WIDTH).join("\n") + "\n"
}

fn field_words(game: &Game) -> Vec<String> {
    let mut tags = Vec::new();
    for name in SHARED_TAGS {
        if let Some(value) = tag::known(game, name) {
            tags.push((name.to_owned(), value.to_owned()));
        }
    }
    tags.extend(rule_tags(game));
    let mut words = Vec::new();
    for (name, value) in tags {
        let field = format!("{name}={}", escape(&value));
        let mut parts = field.as_bytes().chunks(FIELD_PART).map(String::from_utf8_lossy);
        words.extend(parts.next().map(String::from));
        words.extend(parts.map(|part| format!("={part}")));
    }
    words
}

fn move_words(game: &Game) -> Vec<String> {
    let mut words = Vec::new();
    let mut round = None;
    for action in game.main_line().filter_map(|node| game.action(node)) {
        match action {
            Action::Move(played) => {
                let number = format!("{}.", played.round);
                if round != Some(played.round) && is_move_number(&number) {
                    words.push(number);
                }
                round = Some(played.round);
                words.push(escape(&machine(game.variant(), played.mv)));
            }
            Action::NullMove(..) => words.push(NULL_MOVE.into()),
            _ => words.extend(events().find(|(event, _)| *event == action).map(|(_, word)| word)),
        }
    }
    words
}
