//! Parsing the lines that an engine is sent. Nothing here needs a board.
//!
//! As the specification asks, an unknown word is skipped and the rest of the line still counts.

use super::go::GoArguments;
use super::line::{MAX_LINE, ProtocolLine, find_keyword, single_spaced, split_at_keyword};

const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// A command to the engine. The two that can be malformed hold the reason if they are.
#[derive(Debug)]
pub(super) enum UciCommand<'a> {
    Uci,
    IsReady,
    SetOption(Result<OptionArguments<'a>, String>),
    NewGame,
    Position(Result<PositionArguments<'a>, String>),
    Go(Box<GoArguments<'a>>),
    Stop,
    PonderHit,
    Quit,
    /// A line without a command, or a command that asks nothing of this engine.
    Ignored,
}

#[derive(Debug)]
pub(super) struct OptionArguments<'a> {
    pub name: String,
    /// The rest of the line as it was sent, since a path may hold any white space. Empty for a button.
    pub value: &'a str,
}

#[derive(Debug)]
pub(super) struct PositionArguments<'a> {
    /// FEN or a list of pieces, or None for the variant's start.
    pub start: Option<&'a str>,
    pub moves: Vec<&'a str>,
}

/// Finds the command in a line, and adds the words that mean nothing to `skipped`.
pub(super) fn parse<'a>(line: &'a ProtocolLine, skipped: &mut Vec<&'a str>) -> UciCommand<'a> {
    let Some(command) = find_keyword(&line.text, &COMMANDS) else {
        skipped.extend(line.text.split_whitespace());
        return UciCommand::Ignored;
    };
    skipped.extend(command.before.split_whitespace());
    let too_long = || format!("the line is longer than {MAX_LINE} bytes");
    match command.keyword {
        "uci" => UciCommand::Uci,
        "isready" => UciCommand::IsReady,
        "setoption" if line.is_cut => UciCommand::SetOption(Err(too_long())),
        "setoption" => UciCommand::SetOption(parse_option(command.after, skipped)),
        "ucinewgame" => UciCommand::NewGame,
        "position" if line.is_cut => UciCommand::Position(Err(too_long())),
        "position" => UciCommand::Position(parse_position(command.after, skipped)),
        "go" => UciCommand::Go(Box::new(GoArguments::parse(command.after, skipped))),
        "stop" => UciCommand::Stop,
        "ponderhit" => UciCommand::PonderHit,
        "quit" => UciCommand::Quit,
        _ => UciCommand::Ignored,
    }
}

fn parse_option<'a>(text: &'a str, skipped: &mut Vec<&'a str>) -> Result<OptionArguments<'a>, String> {
    let name = find_keyword(text, &["name"]).ok_or("expected `name NAME value VALUE`")?;
    skipped.extend(name.before.split_whitespace());
    let value = split_at_keyword(name.after, "value");
    Ok(OptionArguments { name: single_spaced(value.before), value: value.after })
}

/// Every word after `moves` is taken for a move: to skip a mistyped one would give another position.
fn parse_position<'a>(text: &'a str, skipped: &mut Vec<&'a str>) -> Result<PositionArguments<'a>, String> {
    const EXPECTED: &str = "expected `startpos` or `fen FEN`, and then `moves MOVE...`";
    let moves = split_at_keyword(text, "moves");
    let origin = find_keyword(moves.before, &["startpos", "fen"]).ok_or(EXPECTED)?;
    skipped.extend(origin.before.split_whitespace());
    let start = if origin.keyword == "startpos" {
        skipped.extend(origin.after.split_whitespace());
        None
    } else if origin.after.is_empty() {
        return Err(EXPECTED.into());
    } else {
        Some(without_words_after_fen(origin.after, skipped))
    };
    Ok(PositionArguments { start, moves: moves.after.split_whitespace().collect() })
}

/// Skips whatever follows the last of FEN's six fields, which is the move number.
fn without_words_after_fen<'a>(text: &'a str, skipped: &mut Vec<&'a str>) -> &'a str {
    const FEN_FIELDS: usize = 6;
    let Some(last_field) = text.split_whitespace().nth(FEN_FIELDS - 1) else { return text };
    if !crate::notation::is_fen(text) || last_field.parse::<u32>().is_err() {
        return text;
    }
    let mut rest = text;
    for field in text.split_whitespace().take(FEN_FIELDS) {
        rest = &rest.trim_start()[field.len()..];
    }
    skipped.extend(rest.split_whitespace());
    &text[..text.len() - rest.len()]
}
