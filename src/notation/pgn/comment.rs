//! Comments, and the commands in them that stand for drawings, cameras, clocks and events.

use std::time::Duration;

use super::camera::{Viewpoint, read_camera, write_camera};
use super::clock::{read_clock, write_clock};
use super::escape::{escape_comment, unescape_comment};
use crate::notation::names::{
    after_word, before, first_char, is_blank, portable_cell, portable_name, skip_blanks,
};
use crate::rules::{Action, Board, Brush, Drawing, Elimination, Notes, Player};

/// Ends the main line where no variation can, since there is no move for one to replace.
pub(super) const ANALYSIS_FOLLOWS: &str = "{[%analysis]}";
const BRUSHES: [(char, Brush); 4] =
    [('G', Brush::Green), ('R', Brush::Red), ('B', Brush::Blue), ('Y', Brush::Yellow)];
/// Scid takes Tk's names, such as `skyBlue` and `yellow2`, and draws in red by default.
const SCID_COLOURS: [(&str, Brush); 5] = [
    ("green", Brush::Green),
    ("blue", Brush::Blue),
    ("cyan", Brush::Blue),
    ("yellow", Brush::Yellow),
    ("orange", Brush::Yellow),
];

pub(super) enum CommentPart {
    Text(String),
    Drawings(Vec<Drawing>),
    Camera(Viewpoint),
    Clock(Duration),
    /// Its arguments, which the coach reads.
    Review(String),
    AnalysisFollows,
    /// Another program's command, whole.
    Foreign(String),
    /// Anything but a move.
    Event(Action),
}

/// The name of the command at the front of a text, and what follows.
fn command(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix("[%")?;
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    (rest.len() < text.len()).then(|| (before(text, rest), rest))
}

pub(super) fn starts_command(text: &str) -> bool {
    command(text).is_some()
}

/// Whether the text opens with something that a reader would take for more than words.
pub(super) fn is_read_as_command(board: &Board, text: &str) -> bool {
    !matches!(read_command(board, text), Ok(None))
}

pub(super) fn read_comment(board: &Board, text: &str) -> Result<Vec<CommentPart>, String> {
    let mut parts = Vec::new();
    let mut unread = 0;
    for (at, _) in text.match_indices("[%") {
        if let Some((part, after)) = read_command(board, &text[at..])? {
            parts.extend(prose(&text[unread..at]));
            parts.push(part);
            unread = text.len() - after.len();
        }
    }
    parts.extend(prose(&text[unread..]));
    Ok(parts)
}

/// Adds what has been read to a move's notes. The first clock reading counts, and any other is kept as a
/// command that we do not use.
pub(super) fn add_notes(notes: &mut Notes, mut more: Notes) {
    if notes.clock.is_some() {
        more.foreign_commands.extend(more.clock.take().map(write_clock));
    }
    notes.append(more);
}

fn prose(text: &str) -> Option<CommentPart> {
    let text = text.trim_matches(is_blank);
    if text.is_empty() {
        return None;
    }
    Some(CommentPart::Text(unescape_comment(text)))
}

/// The command at the front of a text, and what follows. A drawing, camera or clock that makes no sense
/// does the game no harm, so it is no command and stays as text.
fn read_command<'a>(board: &Board, text: &'a str) -> Result<Option<(CommentPart, &'a str)>, String> {
    let Some((name, rest)) = command(text) else { return Ok(None) };
    let arguments = rest.split(['[', ']']).next().unwrap_or_default();
    let after = rest[arguments.len()..].strip_prefix(']');
    let is_bare = arguments.chars().all(is_blank);
    let part = match &*name.to_ascii_lowercase() {
        "cal" | "csl" => drawings(board, arguments).map(CommentPart::Drawings),
        "cam" => read_camera(board.levels(), arguments).map(CommentPart::Camera),
        "clk" => read_clock(arguments).map(CommentPart::Clock),
        Notes::REVIEW => on_one_line(arguments).map(|line| CommentPart::Review(line.trim().into())),
        "analysis" => arguments.is_empty().then_some(CommentPart::AnalysisFollows),
        "draw" | "mark" | "arrow" if !is_bare => match scid_drawing(board, arguments) {
            Some(drawing) => Some(CommentPart::Drawings(vec![drawing])),
            None => foreign(name, arguments),
        },
        "draw" | "out" | "wins" if after.is_none() => return Err(format!("`[%{name}` has no `]`")),
        name @ ("draw" | "out" | "wins") => Some(CommentPart::Event(event(name, arguments)?)),
        _ => foreign(name, arguments),
    };
    Ok(part.zip(after))
}

fn drawings(board: &Board, list: &str) -> Option<Vec<Drawing>> {
    let drawing = |text: &str| {
        let (letter, rest) = first_char(text)?;
        let &(_, brush) = BRUSHES.iter().find(|(known, _)| *known == letter)?;
        let (from, rest) = portable_cell(board, rest)?;
        let (to, rest) = portable_cell(board, rest).unwrap_or((from, rest));
        rest.is_empty().then_some(Drawing { from, to, brush })
    };
    list.split(|c| c == ',' || is_blank(c)).filter(|text| !text.is_empty()).map(drawing).collect()
}

/// `arrow,e2,e4,green`, `circle,d5,red` or `e4`.
fn scid_drawing(board: &Board, arguments: &str) -> Option<Drawing> {
    let cell =
        |word: &str| portable_cell(board, word).filter(|(_, rest)| rest.is_empty()).map(|found| found.0);
    let mut words = arguments.split(|c| c == ',' || is_blank(c)).filter(|word| !word.is_empty()).peekable();
    words.next_if(|word| ["arrow", "circle", "disk", "full", "square"].contains(word));
    let from = cell(words.next()?)?;
    let to = words.next_if(|word| cell(word).is_some()).and_then(cell).unwrap_or(from);
    let colour = words.next_if(|word| word.len() > 2 && !word.starts_with(char::is_uppercase));
    let colour = colour.unwrap_or_default().to_lowercase();
    let brush =
        SCID_COLOURS.iter().find(|(name, _)| colour.contains(name)).map_or(Brush::Red, |known| known.1);
    words.next().is_none().then_some(Drawing { from, to, brush })
}

/// Nothing if it could not stand in a comment as it is.
fn on_one_line(arguments: &str) -> Option<String> {
    Some(arguments.replace(char::is_whitespace, " "))
        .filter(|line| !line.contains(|c: char| c == '}' || c.is_control()))
}

fn foreign(name: &str, arguments: &str) -> Option<CommentPart> {
    Some(CommentPart::Foreign(format!("[%{name}{}]", on_one_line(arguments)?)))
}

fn event(name: &str, arguments: &str) -> Result<Action, String> {
    let named =
        |player: Player| Some((player, after_word(skip_blanks(arguments), player.name())?.to_lowercase()));
    match (name, Player::ALL.into_iter().find_map(named)) {
        ("draw", _) => Ok(Action::AgreeDraw),
        ("wins", Some((player, _))) => Ok(Action::Award(player)),
        ("out", Some((player, why))) if why.contains("time") || why.contains("flag") => {
            Ok(Action::Retire(player, Elimination::OutOfTime))
        }
        ("out", Some((player, why))) if why.contains("resign") => {
            Ok(Action::Retire(player, Elimination::Resigned))
        }
        ("out", _) => Err("expected a player and a reason: `[%out Red resigns]` or `[%out Red time]`".into()),
        _ => Err("expected a player: `[%wins White]`".into()),
    }
}

/// The comment that stands for an action, unless it is a move.
pub(in crate::notation) fn write_event(action: Action) -> Option<String> {
    Some(match action {
        Action::Move(_) | Action::NullMove(..) => return None,
        Action::Retire(player, Elimination::OutOfTime) => format!("{{[%out {} time]}}", player.name()),
        Action::Retire(player, _) => format!("{{[%out {} resigns]}}", player.name()),
        Action::AgreeDraw => "{[%draw]}".into(),
        Action::Award(player) => format!("{{[%wins {}]}}", player.name()),
    })
}

/// The commands and the text in braces, unless there are none.
pub(super) fn write_comment(board: &Board, notes: &Notes) -> Option<String> {
    let is_circle = |drawing: &Drawing| drawing.from == drawing.to;
    let entry = |drawing: &Drawing| {
        let letter = BRUSHES.iter().find(|(_, brush)| *brush == drawing.brush).map_or('G', |entry| entry.0);
        let to = if is_circle(drawing) { String::new() } else { portable_name(board, drawing.to) };
        format!("{letter}{}{to}", portable_name(board, drawing.from))
    };
    let command = |run: &[Drawing]| {
        let name = if is_circle(&run[0]) { "csl" } else { "cal" };
        format!("[%{name} {}]", run.iter().map(entry).collect::<Vec<_>>().join(","))
    };
    let mut parts: Vec<_> =
        notes.drawings.chunk_by(|a, b| is_circle(a) == is_circle(b)).map(command).collect();
    parts.extend(notes.camera().map(|camera| format!("[%cam{}]", write_camera(board.levels(), camera))));
    parts.extend(notes.review.iter().map(|review| format!("[%{} {review}]", Notes::REVIEW)));
    // The reading that counts must be the first.
    let commands = &notes.foreign_commands;
    let before_clock = commands.iter().take_while(|command| !command.starts_with("[%clk ")).count();
    parts.extend_from_slice(&commands[..before_clock]);
    parts.extend(notes.clock.map(write_clock));
    parts.extend_from_slice(&commands[before_clock..]);
    let words = escape_comment(board, &notes.comment);
    if !words.is_empty() {
        parts.push(words);
    }
    (!parts.is_empty()).then(|| format!("{{{}}}", parts.join(" ")))
}
