//! Parsing the lines that an engine is sent. Nothing here needs a board.
//!
//! As the specification asks, an unknown word is skipped and the rest of the line still counts:
//! `joho isready` means `isready`. The parsing functions add such words to their `skipped` parameter,
//! so that the server can report them.

use super::go::GoArguments;
use super::line::{MAX_LINE_BYTES, ProtocolLine, collapse_white_space, find_keyword, split_at_keyword};
use crate::notation::is_fen;

/// Every command of the specification, including those that this engine ignores.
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

/// The number of fields in a complete FEN. The last is the move number.
const FEN_FIELDS: usize = 6;

/// A command to the engine.
#[derive(Debug)]
pub(super) enum UciCommand<'a> {
    Uci,
    IsReady,
    /// `setoption`, with its arguments or the reason why they are malformed.
    SetOption(Result<OptionArguments<'a>, String>),
    NewGame,
    /// `position`, with its arguments or the reason why they are malformed.
    Position(Result<PositionArguments<'a>, String>),
    Go(Box<GoArguments<'a>>),
    Stop,
    /// The opponent has played the move that the engine is pondering on.
    PonderHit,
    Quit,
    /// A line without a command, or a command that asks nothing of this engine.
    Ignored,
}

/// The arguments of `setoption name NAME value VALUE`.
#[derive(Debug)]
pub(super) struct OptionArguments<'a> {
    /// The option's name, with single spaces between its words.
    pub name: String,
    /// The rest of the line as it was sent, since a path may hold any white space. Empty for a button.
    pub value: &'a str,
}

/// The arguments of `position startpos moves MOVE...` or `position fen FEN moves MOVE...`.
#[derive(Debug)]
pub(super) struct PositionArguments<'a> {
    /// The starting position as FEN or as a list of pieces, or `None` for the variant's own.
    pub start: Option<&'a str>,
    /// The moves that were played from the starting position.
    pub moves: Vec<&'a str>,
}

/// Finds the command in a line, and adds the words that mean nothing to `skipped`.
pub(super) fn parse_command<'a>(line: &'a ProtocolLine, skipped: &mut Vec<&'a str>) -> UciCommand<'a> {
    let Some(command) = find_keyword(&line.text, &COMMANDS) else {
        skipped.extend(line.text.split_whitespace());
        return UciCommand::Ignored;
    };
    skipped.extend(command.before.split_whitespace());

    // Part of a value or of a list of moves would mean something else than the whole.
    let too_long = || format!("the line is longer than {MAX_LINE_BYTES} bytes");
    match command.keyword {
        "uci" => UciCommand::Uci,
        "isready" => UciCommand::IsReady,
        "setoption" if line.is_truncated => UciCommand::SetOption(Err(too_long())),
        "setoption" => UciCommand::SetOption(parse_option(command.after, skipped)),
        "ucinewgame" => UciCommand::NewGame,
        "position" if line.is_truncated => UciCommand::Position(Err(too_long())),
        "position" => UciCommand::Position(parse_position(command.after, skipped)),
        "go" => UciCommand::Go(Box::new(GoArguments::parse(command.after, skipped))),
        "stop" => UciCommand::Stop,
        "ponderhit" => UciCommand::PonderHit,
        "quit" => UciCommand::Quit,
        _ => UciCommand::Ignored,
    }
}

/// Parses what follows the word `setoption`.
fn parse_option<'a>(text: &'a str, skipped: &mut Vec<&'a str>) -> Result<OptionArguments<'a>, String> {
    let at_name = find_keyword(text, &["name"]).ok_or("expected `name NAME value VALUE`")?;
    skipped.extend(at_name.before.split_whitespace());

    let at_value = split_at_keyword(at_name.after, "value");
    Ok(OptionArguments { name: collapse_white_space(at_value.before), value: at_value.after })
}

/// Parses what follows the word `position`.
///
/// Every word after `moves` is taken for a move: to skip a mistyped one would give another position.
fn parse_position<'a>(text: &'a str, skipped: &mut Vec<&'a str>) -> Result<PositionArguments<'a>, String> {
    const EXPECTED: &str = "expected `startpos` or `fen FEN`, and then `moves MOVE...`";

    let at_moves = split_at_keyword(text, "moves");
    let at_start = find_keyword(at_moves.before, &["startpos", "fen"]).ok_or(EXPECTED)?;
    skipped.extend(at_start.before.split_whitespace());

    let start = if at_start.keyword == "startpos" {
        skipped.extend(at_start.after.split_whitespace());
        None
    } else if at_start.after.is_empty() {
        return Err(EXPECTED.into());
    } else {
        Some(strip_words_after_fen(at_start.after, skipped))
    };
    let moves = at_moves.after.split_whitespace().collect();
    Ok(PositionArguments { start, moves })
}

/// Cuts off whatever follows a complete FEN. Any other text, such as a list of pieces, is returned whole.
fn strip_words_after_fen<'a>(text: &'a str, skipped: &mut Vec<&'a str>) -> &'a str {
    let Some(move_number) = text.split_whitespace().nth(FEN_FIELDS - 1) else {
        return text;
    };
    if !is_fen(text) || move_number.parse::<u32>().is_err() {
        return text;
    }

    // Step over the fields one by one, since any amount of white space may lie between them.
    let mut rest = text;
    for field in text.split_whitespace().take(FEN_FIELDS) {
        rest = &rest.trim_start()[field.len()..];
    }
    skipped.extend(rest.split_whitespace());

    let fen_length = text.len() - rest.len();
    &text[..fen_length]
}
