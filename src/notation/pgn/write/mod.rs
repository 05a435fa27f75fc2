//! Writing a game as PGN, with its whole tree of variations.
//!
//! - `header` writes the tags.
//! - `movetext` writes the moves, the comments and the variations.
//! - `child_groups` decides which continuations need a variation that repeats the move before them.
//! - `lines` breaks the movetext into lines.

mod child_groups;
mod header;
mod lines;
mod movetext;

pub(super) use child_groups::ChildGroups;
pub(in crate::notation) use header::{rule_tags, write_tag};

use header::write_header;
use movetext::write_movetext;

use super::tag;
use crate::notation::score::{score_text, score_text_with_eliminations};
use crate::rules::{Game, NodeId, Outcome};

/// Returns a game as PGN. The tags of [`tag::AUTOSAVE_ONLY`] are left out, since they mean nothing on another
/// computer.
pub(crate) fn write_game(game: &Game) -> String {
    let main_line_end = game.main_line_end();
    let final_score = score_of_line(game, main_line_end);

    // A file's unusual result, such as `0-0` for a double forfeit, holds until the game's end is changed.
    let result_tag_value = match &game.unusual_result {
        Some(unusual_result) if unusual_result.end == main_line_end => &unusual_result.text,
        _ => &final_score,
    };

    let escape_lines: String = game.escape_lines.iter().map(|line| format!("%{line}\n")).collect();
    let header = write_header(game, result_tag_value);
    let movetext = write_movetext(game, main_line_end, &final_score);
    format!("{escape_lines}{header}\n{movetext}")
}

/// Adds a tag to `written`, a game from [`write_game`]. By this tag an autosave finds the player's own file.
///
/// The tag goes just above the `Variant` tag, which every written game has.
pub(crate) fn with_autosave_source(written: &str, source: &str) -> String {
    const VARIANT_LINE_START: &str = "\n[Variant ";

    let source_tag = write_tag(tag::AUTOSAVE_SOURCE, source);
    let replacement = format!("\n{}{VARIANT_LINE_START}", source_tag.trim_end());
    written.replacen(VARIANT_LINE_START, &replacement, 1)
}

/// Returns the score of the line that ends at the node `end`, such as `1-0`, or `*` if the game
/// goes on there.
pub(crate) fn score_of_line(game: &Game, end: NodeId) -> String {
    let outcome = game.outcome_at(end);
    let player_count = game.variant().players().len();

    let is_draw_among_three = player_count > 2 && matches!(outcome, Some(Outcome::Draw(_)));
    if !is_draw_among_three {
        return score_text(outcome, player_count);
    }

    // A player who is out has no share in the draw, and only the final position shows who that is.
    let mut game_at_end = game.clone();
    game_at_end.go_to(end);
    score_text_with_eliminations(outcome, player_count, |player| game_at_end.position().is_out(player))
}
