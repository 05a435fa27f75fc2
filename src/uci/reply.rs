//! Parsing the lines that an engine sends. Unknown words before a command are skipped.

use super::line::{find_keyword, single_spaced, split_at_keyword};
use super::offered_option::OfferedOption;
use crate::engine::Score;

const REPLIES: [&str; 8] =
    ["id", "uciok", "readyok", "bestmove", "copyprotection", "registration", "info", "option"];

/// How our engine begins the message that it refuses a command.
const OUR_REFUSALS: [&str; 2] = ["setoption:", "position:"];
/// The protocol has no way to refuse a command, so other programs say it in words such as these.
const WORDS_OF_REFUSAL: [&str; 17] = [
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

#[derive(Debug, PartialEq)]
pub(super) enum EngineReply<'a> {
    Name(String),
    Option(OfferedOption),
    UciOk,
    ReadyOk,
    BestMove {
        best: &'a str,
        ponder: Option<&'a str>,
    },
    /// The score of the best line.
    Score(Score),
    CopyProtectionError,
    RegistrationError,
    /// Words for a person to read: an `info string`, or a line that is no part of the protocol.
    Message(&'a str),
    /// A line of the protocol that a match has no use for.
    Other,
}

pub(super) fn parse_reply(line: &str) -> EngineReply<'_> {
    let Some(reply) = find_keyword(line, &REPLIES) else { return EngineReply::Message(line) };
    let first_word = reply.after.split_whitespace().next().unwrap_or_default();
    match (reply.keyword, first_word) {
        ("uciok", _) => EngineReply::UciOk,
        ("readyok", _) => EngineReply::ReadyOk,
        ("id", "name") => EngineReply::Name(single_spaced(split_at_keyword(reply.after, "name").after)),
        ("option", _) => {
            OfferedOption::parse(reply.after).map_or(EngineReply::Message(line), EngineReply::Option)
        }
        ("bestmove", best) => {
            let ponder = split_at_keyword(reply.after, "ponder").after.split_whitespace().next();
            EngineReply::BestMove { best, ponder }
        }
        ("info", _) => parse_info(reply.after),
        ("copyprotection", "error") => EngineReply::CopyProtectionError,
        ("registration", "error") => EngineReply::RegistrationError,
        _ if !reply.before.is_empty() => EngineReply::Message(line),
        _ => EngineReply::Other,
    }
}

fn parse_info(text: &str) -> EngineReply<'_> {
    let message = split_at_keyword(text, "string");
    match best_score(message.before) {
        Some(score) => EngineReply::Score(score),
        None if message.after.is_empty() => EngineReply::Other,
        None => EngineReply::Message(message.after),
    }
}

/// The score in the fields of an `info` line, unless it is that of a lesser line.
fn best_score(fields: &str) -> Option<Score> {
    let rank = split_at_keyword(fields, "multipv").after.split_whitespace().next();
    if rank.is_some_and(|rank| rank != "1") {
        return None;
    }
    let mut score = split_at_keyword(fields, "score").after.split_whitespace();
    let unit = score.next()?;
    let number: i32 = score.next()?.parse().ok()?;
    match unit {
        "cp" => Some(Score::Centipawns(number)),
        "mate" if number > 0 => Some(Score::Mates(number.unsigned_abs())),
        "mate" => Some(Score::Mated(number.unsigned_abs())),
        _ => None,
    }
}

/// Whether a program's message says that it did not do what it was told. A word within a path or a
/// file's name does not count.
pub(super) fn is_refusal(message: &str) -> bool {
    if OUR_REFUSALS.iter().any(|start| message.starts_with(start)) {
        return true;
    }
    let message = message.to_lowercase();
    let words: Vec<_> = message
        .split_whitespace()
        .map(|word| word.trim_matches(['[', ']', '(', ')', ':', ',', '.', '!']))
        .collect();
    let spaced = format!(" {} ", words.join(" "));
    WORDS_OF_REFUSAL.iter().any(|refusal| spaced.contains(&format!(" {refusal} ")))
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
        for message in
            ["No such option: Foo", "ERROR: no network", "setoption: anything", "Could not open a.bin"]
        {
            assert!(is_refusal(message), "{message}");
        }
        for message in
            ["Found 0 tablebases", "NNUE evaluation using /nets/error/failed.nnue enabled", "0 errors"]
        {
            assert!(!is_refusal(message), "{message}");
        }
    }
}
