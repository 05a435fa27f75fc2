//! Reading a game of Raumschach that Jocly, a collection of board games for the browser, has saved as JSON.
//!
//! This is the save of the game `1. Bc2Cc2`:
//!
//! ```text
//! {"game": "raumschach", "playedMoves": [{"f": 32, "t": 57}]}
//! ```

use serde::Deserialize;
use serde_json::value::RawValue;

use super::header::{Header, StartOptions, VariantCache};
use super::limits::TreeSize;
use super::report::{ParsedGame, PgnFault, PgnReport};
use crate::notation::names::{is_blank, skip_blanks};
use crate::notation::read_move;
use crate::rules::{Board, Cell, DEFAULT_VARIANT, Game};

/// The letters of the pieces that a pawn can become, in the order in which Jocly numbers them from 1.
const PROMOTION_LETTERS: [char; 5] = ['Q', 'R', 'B', 'U', 'N'];

/// The JSON for an empty string.
const EMPTY_JSON_STRING: &str = r#""""#;

/// The fields of a save that matter here. They stay unparsed slices of the text, so that a fault
/// can point at one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JoclySave<'a> {
    /// The name of the game that was played.
    #[serde(borrow)]
    game: Option<&'a RawValue>,
    /// The first position. It is missing or empty for the usual start.
    initial_board: Option<&'a RawValue>,
    /// A [`JoclyMove`] for each move.
    played_moves: Vec<&'a RawValue>,
}

/// One move of a save. Jocly numbers a cell as this program does: 25 × level + 5 × rank + file.
#[derive(Deserialize)]
struct JoclyMove {
    #[serde(rename = "f")]
    from: u16,
    #[serde(rename = "t")]
    to: u16,
    /// The piece that a pawn becomes, as its place in [`PROMOTION_LETTERS`] counted from 1.
    #[serde(rename = "pr")]
    promotion: Option<usize>,
}

/// Whether a text is a save of Jocly's rather than PGN.
pub(super) fn is_save(text: &str) -> bool {
    let Some((before_brace, after_brace)) = text.split_once('{') else { return false };

    // After a tag or a move, a brace opens a comment.
    let follows_tag_or_move = before_brace.contains(|c: char| c == '[' || c.is_numeric());
    if follows_tag_or_move {
        return false;
    }

    // A comment may open with a quotation mark too, but it hardly has this key in it.
    skip_blanks(after_brace).starts_with('"') && after_brace.contains("\"playedMoves\"")
}

/// Reads a save, and plays its moves up to the first faulty one, which is then in the report.
///
/// Fails if the game cannot even be started.
pub(super) fn read_save(
    text: &str,
    start_options: &StartOptions,
    variants: &VariantCache,
) -> Result<ParsedGame, PgnFault> {
    let save = parse_save(text)?;
    check_start_options(start_options)?;
    let mut game = Header::default().start_game(start_options, variants)?;

    let mut report = PgnReport::default();
    for (index, raw_move) in save.played_moves.iter().enumerate() {
        let move_count = index + 1;
        if let Err(reason) = play_move(&mut game, raw_move, move_count) {
            report.faults.push(fault_in_value(text, raw_move, reason));
            break;
        }
    }
    Ok(ParsedGame { game: Some(game), report })
}

/// Parses a save's JSON, and checks that it is a game of Raumschach from the usual start.
fn parse_save(text: &str) -> Result<JoclySave<'_>, PgnFault> {
    // A chat program puts JSON into a Markdown code fence: backticks, and the word `json`.
    let json = text.trim_matches(|c| is_blank(c) || c == '`').trim_start_matches("json");
    let save: JoclySave = serde_json::from_str(json)
        .map_err(|error| PgnFault::in_whole_game(format!("this save of Jocly's is damaged: {error}")))?;

    if let Some(game_name) = save.game
        && game_name.get().trim_matches('"') != DEFAULT_VARIANT
    {
        let reason = "this is Jocly's save of another game than Raumschach";
        return Err(fault_in_value(text, game_name, reason));
    }

    if let Some(initial_board) = save.initial_board
        && initial_board.get() != EMPTY_JSON_STRING
    {
        let reason = "Jocly's positions are not read, only its games from the usual start";
        return Err(fault_in_value(text, initial_board, reason));
    }

    Ok(save)
}

/// Fails if the caller asks for another variant than Raumschach, or for another first position.
fn check_start_options(start_options: &StartOptions) -> Result<(), PgnFault> {
    let asks_for_other_variant =
        start_options.definition.as_ref().is_some_and(|definition| definition.id() != DEFAULT_VARIANT);
    if asks_for_other_variant || start_options.position.is_some() {
        let reason = "Jocly's save is read as Raumschach from its start, and as nothing else";
        return Err(PgnFault::in_whole_game(reason));
    }
    Ok(())
}

/// Plays one move of a save, or says why it cannot. `move_count` counts the game's moves with this one.
fn play_move(game: &mut Game, raw_move: &RawValue, move_count: usize) -> Result<(), String> {
    TreeSize::with_moves(move_count).check().map_err(|reason| reason.to_string())?;

    let position = game.position();
    let Some(move_text) = to_machine_form(&position.variant().board, raw_move) else {
        return Err("expected the cells `f` and `t` from 0 to 124, and any promotion `pr` from 1 to 5".into());
    };

    let mv = read_move(position, &move_text).map_err(|error| {
        let player = position.turn().name();
        let move_number = position.round();
        format!("{player}'s move {move_number}, {move_text}, is {error}")
    })?;

    match game.try_play(mv) {
        Some(_node) => Ok(()),
        None => Err("the game is over".into()),
    }
}

/// Turns a move such as `{"f": 32, "t": 57}` into `Bc2Cc2`. Returns `None` if the move is malformed.
fn to_machine_form(board: &Board, raw_move: &RawValue) -> Option<String> {
    let jocly_move: JoclyMove = serde_json::from_str(raw_move.get()).ok()?;

    let mut text = cell_name(board, jocly_move.from)?;
    text += &cell_name(board, jocly_move.to)?;
    if let Some(piece_number) = jocly_move.promotion {
        let index = piece_number.checked_sub(1)?;
        text.push(*PROMOTION_LETTERS.get(index)?);
    }
    Some(text)
}

/// Returns the name of the cell with this number, or `None` if the board has no such cell.
fn cell_name(board: &Board, cell_number: u16) -> Option<String> {
    if usize::from(cell_number) >= board.cell_count() {
        return None;
    }
    Some(board.machine_name(Cell(cell_number)))
}

/// Returns a fault that points at a JSON value, which must have been parsed from `text`.
fn fault_in_value(text: &str, value: &RawValue, reason: impl ToString) -> PgnFault {
    // The value is a slice of the text, so the difference of their addresses is its offset.
    let value_text = value.get();
    let start = value_text.as_ptr().addr() - text.as_ptr().addr();
    let span = start..start + value_text.len();
    PgnFault::new(&span, reason)
}
