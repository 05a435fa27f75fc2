//! Reading one game from its text, or a bare list of moves into a game that exists already.

use super::header::{Header, StartOptions, VariantCache};
use super::jocly;
use super::lexer::Lexer;
use super::movetext::MovetextReader;
use super::report::{ParsedGame, PgnFault, SourceText};
use crate::notation::place::LineColumn;
use crate::rules::Game;
use crate::text::with_plain_line_ends;

/// Reads one game, in PGN or as Jocly saves it. Reading stops once `max_faults` faults have been found.
pub(super) fn read_game(
    text: &str,
    start_options: &StartOptions,
    variants: &VariantCache,
    max_faults: usize,
) -> ParsedGame {
    let parsed = if jocly::is_save(text) {
        jocly::read_save(text, start_options, variants)
    } else {
        read_pgn(text, start_options, variants, max_faults)
    };
    parsed.unwrap_or_else(ParsedGame::failed)
}

/// Reads one game in PGN.
///
/// A fault in the header is returned as an error, since there is no game without a first position. Faults
/// among the moves are in the report.
fn read_pgn(
    text: &str,
    start_options: &StartOptions,
    variants: &VariantCache,
    max_faults: usize,
) -> Result<ParsedGame, PgnFault> {
    let header = Header::read(text)?;
    let mut game = header.start_game(start_options, variants)?;

    let result_tag = header.result_tag(game.variant());
    let reader = MovetextReader::new(&mut game, Lexer::for_game(text), result_tag);
    let mut report = reader.read(max_faults);
    report.faults.truncate(max_faults);

    // The tags stand above the moves, so a warning about them comes first.
    if let Some(warning) = header.position_warning(game.start(), start_options) {
        report.warnings.insert(0, warning);
    }

    Ok(ParsedGame { game: Some(game), report })
}

/// Plays a bare list of moves, such as `1. e4 e5; Nf3`, from the game's cursor.
///
/// Returns the warnings, or else the first fault, as messages in which `name` stands for the text.
pub(crate) fn play_moves(game: &mut Game, name: &str, text: &str) -> Result<Vec<String>, String> {
    let text = with_plain_line_ends(text);

    let result_tag = None;
    let max_faults = 1;
    let reader = MovetextReader::new(game, Lexer::for_move_list(&text), result_tag);
    let report = reader.read(max_faults);

    let source = SourceText { file_name: name, text: &text, start: LineColumn::START };
    if let Some(fault) = report.faults.first() {
        return Err(source.describe_fault(fault));
    }
    Ok(report.warnings.iter().map(|warning| source.describe_warning(warning)).collect())
}
