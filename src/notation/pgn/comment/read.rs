//! Splitting a comment into its commands and its words.
//!
//! A drawing, camera or clock that makes no sense, such as `[%clk 9:58]`, does the game no harm. So it
//! counts as no command, and stays among the words. Only a malformed event is a fault, since it would
//! change the game.

use std::time::Duration;

use super::camera::{Viewpoint, read_camera};
use super::clock::{read_clock, write_clock};
use super::drawing::{read_drawings, read_scid_drawing};
use super::event::EventCommand;
use crate::notation::names::{is_blank, text_before};
use crate::notation::pgn::escape::unescape_comment;
use crate::rules::{Action, Board, Drawing, Notes};

/// The characters with which every command begins.
const COMMAND_START: &str = "[%";

/// One command of a comment, or the words between two commands.
pub(in crate::notation::pgn) enum CommentPart {
    /// Words for people, with their escapes restored.
    Text(String),
    /// Arrows or circles, such as `[%cal Ge2e4]`.
    Drawings(Vec<Drawing>),
    /// A view of the board, such as `[%cam spread=2]`.
    Camera(Viewpoint),
    /// The time that the mover has left, such as `[%clk 0:03:00]`.
    Clock(Duration),
    /// The arguments of a `[%review]` command, which the coach interprets.
    Review(String),
    /// The command `[%analysis]`: the game ends here, and the moves that follow are analysis.
    AnalysisFollows,
    /// Another program's command with its brackets, such as `[%eval 0.17]`. It is kept, but not interpreted.
    ForeignCommand(String),
    /// Any action but a move, such as `[%out Red resigns]`.
    Event(Action),
}

/// A command that has been read from the start of a text.
struct ParsedCommand<'a> {
    part: CommentPart,
    /// The text after the command's `]`.
    rest: &'a str,
}

/// Splits the text between a comment's braces into its parts. Fails if the comment has a malformed event.
pub(in crate::notation::pgn) fn read_comment(board: &Board, text: &str) -> Result<Vec<CommentPart>, String> {
    let mut parts = Vec::new();
    let mut words_start = 0;

    for (command_start, _) in text.match_indices(COMMAND_START) {
        let Some(command) = read_command(board, &text[command_start..])? else { continue };
        push_words(&mut parts, &text[words_start..command_start]);
        parts.push(command.part);
        words_start = text.len() - command.rest.len();
    }

    push_words(&mut parts, &text[words_start..]);
    Ok(parts)
}

/// Adds the words that stand between two commands, unless there are only blanks.
fn push_words(parts: &mut Vec<CommentPart>, text: &str) {
    let words = text.trim_matches(is_blank);
    if !words.is_empty() {
        parts.push(CommentPart::Text(unescape_comment(words)));
    }
}

/// Adds notes that have just been read to those that a move has already.
///
/// A move's first clock reading is the one that counts. Any later one is kept like another program's command.
pub(in crate::notation::pgn) fn merge_notes(notes: &mut Notes, mut new_notes: Notes) {
    if notes.clock.is_some()
        && let Some(later_reading) = new_notes.clock.take()
    {
        new_notes.foreign_commands.push(write_clock(later_reading));
    }
    notes.append(new_notes);
}

/// Whether a text begins with `[%` and a name, whatever follows that.
pub(in crate::notation::pgn) fn starts_like_command(text: &str) -> bool {
    read_command_name(text).is_some()
}

/// Whether [`read_comment`] would take the start of a text for more than words: for a command,
/// or for a fault.
pub(in crate::notation::pgn) fn is_read_as_command(board: &Board, text: &str) -> bool {
    match read_command(board, text) {
        Ok(command) => command.is_some(),
        Err(_malformed_event) => true,
    }
}

/// Reads the command with which a text begins. Returns `None` if what stands there counts as words.
fn read_command<'a>(board: &Board, text: &'a str) -> Result<Option<ParsedCommand<'a>>, String> {
    let Some((name, after_name)) = read_command_name(text) else { return Ok(None) };

    // The arguments end at the next bracket. If that is a `[`, the command was never closed.
    let arguments_length = after_name.find(['[', ']']).unwrap_or(after_name.len());
    let (arguments, after_arguments) = after_name.split_at(arguments_length);
    let event_command = EventCommand::recognise(name, arguments);

    let Some(rest) = after_arguments.strip_prefix(']') else {
        if event_command.is_some() {
            return Err(format!("`[%{name}` has no `]`"));
        }
        return Ok(None);
    };

    let part = match event_command {
        Some(event_command) => Some(CommentPart::Event(event_command.read_arguments(arguments)?)),
        None => interpret_command(board, name, arguments),
    };
    Ok(part.map(|part| ParsedCommand { part, rest }))
}

/// Reads the `[%name` with which a text begins. Returns the name and the text after it.
fn read_command_name(text: &str) -> Option<(&str, &str)> {
    let from_name = text.strip_prefix(COMMAND_START)?;
    let after_name = from_name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');

    let name = text_before(from_name, after_name);
    if name.is_empty() {
        return None;
    }
    Some((name, after_name))
}

/// Interprets any command but an event. Returns `None` if its arguments make no sense.
fn interpret_command(board: &Board, name: &str, arguments: &str) -> Option<CommentPart> {
    match name.to_ascii_lowercase().as_str() {
        "cal" | "csl" => read_drawings(board, arguments).map(CommentPart::Drawings),
        "cam" => read_camera(board.levels(), arguments).map(CommentPart::Camera),
        "clk" => read_clock(arguments).map(CommentPart::Clock),
        Notes::REVIEW_COMMAND => {
            let review = join_lines(arguments)?;
            Some(CommentPart::Review(review.trim().into()))
        }
        "analysis" if arguments.is_empty() => Some(CommentPart::AnalysisFollows),
        "analysis" => None,
        // These are the drawing commands of the program Scid. Any but an arrow or a circle is kept as it
        // stands.
        "draw" | "mark" | "arrow" => match read_scid_drawing(board, arguments) {
            Some(drawing) => Some(CommentPart::Drawings(vec![drawing])),
            None => keep_foreign_command(name, arguments),
        },
        _ => keep_foreign_command(name, arguments),
    }
}

/// Returns another program's command as it will be saved, or `None` if it could not be saved as it stands.
fn keep_foreign_command(name: &str, arguments: &str) -> Option<CommentPart> {
    let arguments = join_lines(arguments)?;
    Some(CommentPart::ForeignCommand(format!("[%{name}{arguments}]")))
}

/// Returns a command's arguments with a plain space for each line break or other white space.
///
/// Returns `None` if they have a character that could not stand in a comment without being escaped.
fn join_lines(arguments: &str) -> Option<String> {
    let line = arguments.replace(char::is_whitespace, " ");
    if line.contains(|c: char| c == '}' || c.is_control()) {
        return None;
    }
    Some(line)
}
