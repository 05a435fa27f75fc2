//! Resolves the `show` list of a step. Most entries become highlights on the board, but `Sums` becomes
//! a chart, which is shown as the step's illustration.

use super::read_occupied_cell;
use crate::exhibits::Highlights;
use crate::exhibits::script::{ScriptStep, Show};
use crate::explorer::empty_board_sum;
use crate::illustrations::Illustration;
use crate::notation::{read_cell, read_piece};
use crate::rules::{Brush, Drawing, Position, Variant};

/// The most pieces that are read from `Sums`. This only bounds the work: a chart with so many bars is
/// refused afterwards.
const MAX_SUMMED_PIECES: usize = 26;

/// Returns the highlights that a `show` list asks for in `position`.
pub(super) fn resolve_highlights(shows: &[Show], position: &Position) -> Result<Highlights, String> {
    let variant = position.variant();
    let mut highlights = Highlights::default();
    for show in shows {
        match show {
            Show::Mark(cell_names) => {
                for name in cell_names.split_whitespace() {
                    highlights.drawings.push(read_circle(variant, name)?);
                }
            }
            Show::Arrow(from, to) => highlights.drawings.push(read_arrow(variant, from, to, Brush::Green)?),
            Show::Threat(from, to) => highlights.drawings.push(read_arrow(variant, from, to, Brush::Red)?),
            Show::Reach(cell_name) => {
                highlights.show_moves_from.push(read_occupied_cell(position, cell_name)?)
            }
            Show::Net => highlights.shows_flight_cells = true,
            Show::FourColours => highlights.shows_unicorn_colours = true,
            Show::EndgameTable => highlights.shows_endgame_table = true,
            // `resolve_illustration` makes the chart.
            Show::Sums(_) => {}
        }
    }
    Ok(highlights)
}

/// Returns a circle round the cell with this name, which is a drawing that ends where it starts.
fn read_circle(variant: &Variant, cell_name: &str) -> Result<Drawing, String> {
    let cell = read_cell(variant, cell_name)?;
    Ok(Drawing { from: cell, to: cell, brush: Brush::Yellow })
}

/// Returns an arrow between the cells with these names.
fn read_arrow(variant: &Variant, from_name: &str, to_name: &str, brush: Brush) -> Result<Drawing, String> {
    let from = read_cell(variant, from_name)?;
    let to = read_cell(variant, to_name)?;
    Ok(Drawing { from, to, brush })
}

/// Returns the step's own illustration, or else the chart that its `show` list asks for, if any.
pub(super) fn resolve_illustration(
    script_step: &ScriptStep,
    variant: &Variant,
) -> Result<Option<Illustration>, String> {
    let chart = resolve_chart(&script_step.show, variant)?;
    let Some(illustration) = script_step.illustration.clone().or(chart) else {
        return Ok(None);
    };
    illustration.validate()?;
    Ok(Some(illustration))
}

/// Returns the chart for the first `Sums` in a `show` list, or `None` if the list has none.
fn resolve_chart(shows: &[Show], variant: &Variant) -> Result<Option<Illustration>, String> {
    for show in shows {
        if let Show::Sums(piece_letters) = show {
            return Ok(Some(mobility_chart(variant, piece_letters)?));
        }
    }
    Ok(None)
}

/// Returns a chart with a bar for each piece in a list such as `R B N`. A bar shows the piece's moves,
/// summed over all cells of the empty board.
fn mobility_chart(variant: &Variant, piece_letters: &str) -> Result<Illustration, String> {
    let mut bars = Vec::new();
    for letter in piece_letters.split_whitespace().take(MAX_SUMMED_PIECES) {
        let kind = read_piece(variant, letter)?;
        let label = variant.piece(kind).name.clone();
        let move_count = empty_board_sum(variant, kind) as u32;
        bars.push((label, move_count));
    }
    Ok(Illustration::Chart(bars))
}
