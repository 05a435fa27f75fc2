//! Parsing the lines that an engine sends. Unknown words before a reply's keyword are skipped.

use super::line::{collapse_white_space, find_keyword, split_at_keyword, word_after};
use super::offered_option::OfferedOption;
use crate::engine::Score;

/// The keywords with which an engine's replies begin.
const REPLY_KEYWORDS: [&str; 8] =
    ["id", "uciok", "readyok", "bestmove", "copyprotection", "registration", "info", "option"];

/// How our own engine begins a message that refuses a command.
const OWN_REFUSAL_PREFIXES: [&str; 2] = ["setoption:", "position:"];
/// Phrases with which other programs refuse a command. The protocol has no reply for that.
const REFUSAL_PHRASES: [&str; 17] = [
    "error",
    "failed",
    "invalid",
    "illegal",
    "refused",
    "rejected",
    "unsupported",
    "cannot",
    "could not",
    "unable to",
    "no such",
    "not found",
    "not supported",
    "out of range",
    "unknown option",
    "unknown value",
    "unknown variant",
];
/// The punctuation that is ignored around a word when looking for [`REFUSAL_PHRASES`].
const PUNCTUATION: [char; 8] = ['[', ']', '(', ')', ':', ',', '.', '!'];

/// A line from an engine.
#[derive(Debug, PartialEq)]
pub(super) enum EngineReply<'a> {
    /// The engine's name, from `id name`.
    Name(String),
    /// The announcement of an option.
    Option(OfferedOption),
    UciOk,
    ReadyOk,
    /// The answer to `go`.
    BestMove {
        best: &'a str,
        /// The reply that the engine expects.
        ponder: Option<&'a str>,
    },
    /// The score of the best line, from an `info` line.
    Score(Score),
    /// The engine's copy protection has failed, so it will not work properly.
    CopyProtectionError,
    /// The engine wants to be registered, which the client may put off.
    RegistrationError,
    /// Words for a person to read: an `info string`, or a line that is no part of the protocol.
    Message(&'a str),
    /// A line of the protocol that a match has no use for.
    Other,
}

/// Parses one line from an engine.
pub(super) fn parse_reply(line: &str) -> EngineReply<'_> {
    let Some(reply) = find_keyword(line, &REPLY_KEYWORDS) else {
        return EngineReply::Message(line);
    };
    let arguments = reply.after;
    let first_argument = arguments.split_whitespace().next().unwrap_or_default();

    match reply.keyword {
        "uciok" => EngineReply::UciOk,
        "readyok" => EngineReply::ReadyOk,
        "id" if first_argument == "name" => {
            let name = split_at_keyword(arguments, "name").after;
            EngineReply::Name(collapse_white_space(name))
        }
        "option" => match OfferedOption::parse(arguments) {
            Some(option) => EngineReply::Option(option),
            None => EngineReply::Message(line),
        },
        "bestmove" => EngineReply::BestMove { best: first_argument, ponder: word_after(arguments, "ponder") },
        "info" => parse_info(arguments),
        "copyprotection" if first_argument == "error" => EngineReply::CopyProtectionError,
        "registration" if first_argument == "error" => EngineReply::RegistrationError,
        // A sentence that only happens to contain a keyword.
        _ if !reply.before.is_empty() => EngineReply::Message(line),
        _ => EngineReply::Other,
    }
}

/// Parses what follows the word `info`: fields such as `depth 2`, and then perhaps `string MESSAGE`.
fn parse_info(text: &str) -> EngineReply<'_> {
    let at_string = split_at_keyword(text, "string");
    let fields = at_string.before;
    let message = at_string.after;

    match parse_score_of_best_line(fields) {
        Some(score) => EngineReply::Score(score),
        None if message.is_empty() => EngineReply::Other,
        None => EngineReply::Message(message),
    }
}

/// Returns the score in the fields of an `info` line, or `None` if there is none or `multipv` shows that
/// it is not the best line's.
fn parse_score_of_best_line(fields: &str) -> Option<Score> {
    let rank = word_after(fields, "multipv");
    if rank.is_some_and(|rank| rank != "1") {
        return None;
    }

    let mut words = split_at_keyword(fields, "score").after.split_whitespace();
    let unit = words.next()?;
    let number: i32 = words.next()?.parse().ok()?;
    match unit {
        "cp" => Some(Score::Centipawns(number)),
        "mate" if number > 0 => Some(Score::Mates(number.unsigned_abs())),
        "mate" => Some(Score::Mated(number.unsigned_abs())),
        _ => None,
    }
}

/// Returns whether a program's message says that it did not do what it was told.
///
/// Only whole words count, so a word within a path or a file's name does not.
pub(super) fn is_refusal(message: &str) -> bool {
    if OWN_REFUSAL_PREFIXES.iter().any(|prefix| message.starts_with(prefix)) {
        return true;
    }

    let message = message.to_lowercase();
    let words: Vec<_> = message.split_whitespace().map(|word| word.trim_matches(PUNCTUATION)).collect();
    // With a space on either side of every word, a search for " error " finds only the whole word.
    let padded = format!(" {} ", words.join(" "));
    REFUSAL_PHRASES.iter().any(|phrase| padded.contains(&format!(" {phrase} ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_read_past_unknown_words_and_any_white_space() {
        for (line, expected) in [
            ("joho readyok", EngineReply::ReadyOk),
            ("id\tname  Shredder\tX.Y", EngineReply::Name("Shredder X.Y".into())),
            ("bestmove\tg1f3 joho ponder d8f6", EngineReply::BestMove { best: "g1f3", ponder: Some("d8f6") }),
            ("info\tdepth 2 score\tcp -214 pv e2e4", EngineReply::Score(Score::Centipawns(-214))),
            ("info multipv 1 score mate -3", EngineReply::Score(Score::Mated(3))),
            ("info multipv 2 score cp 5", EngineReply::Other),
            ("info string bestmove score cp 5", EngineReply::Message("bestmove score cp 5")),
            ("Unknown option Foo", EngineReply::Message("Unknown option Foo")),
        ] {
            assert_eq!(parse_reply(line), expected, "{line}");
        }
    }

    #[test]
    fn a_refusal_is_told_from_other_messages() {
        let refusals =
            ["No such option: Foo", "ERROR: no network", "setoption: anything", "Could not open a.bin"];
        for message in refusals {
            assert!(is_refusal(message), "{message}");
        }

        let other_messages =
            ["Found 0 tablebases", "NNUE evaluation using /nets/error/failed.nnue enabled", "0 errors"];
        for message in other_messages {
            assert!(!is_refusal(message), "{message}");
        }
    }
}
