//! The topic `Mobility`: a heat map of how many cells the piece would reach from each cell.

use super::{Findings, TopicView};
use crate::diagram::Mark;
use crate::explorer::mobility::mobility_by_cell;
use crate::explorer::state::Explorer;
use crate::models::Rgb;
use crate::text::counted;

/// The cream colour of the cells from which the piece has the fewest moves.
const COLD_COLOUR: Rgb = Rgb::hex(0xfdf3d0);

/// The orange colour of the cells from which the piece has the most moves.
const HOT_COLOUR: Rgb = Rgb::hex(0xee7440);

/// Colours each cell by the piece's mobility there, and writes that number on the empty cells.
pub(super) fn show_mobility(explorer: &Explorer, view: &mut TopicView) -> Findings {
    let variant = &explorer.catalogue.variant;
    let choices = &explorer.choices;
    let counts = mobility_by_cell(variant, &explorer.pieces_on_board(choices.kind), choices.piece_cell);
    let scale = HeatScale::spanning(&counts);

    view.start_colouring_cells();
    for (cell, &count) in variant.board.cells().zip(&counts) {
        view.cell_colours[cell.index()] = Some(scale.colour(count));
        if view.pieces[cell.index()].is_none() {
            view.marks.push(Mark::Label(cell, count.to_string()));
        }
        view.explain_cell(cell, format!("{} from here", counted(count, "cell")));
    }

    let sum: usize = counts.iter().sum();
    let mut findings = Findings::new(format!("{}: {sum} in all", explorer.piece_title(choices.kind)));
    findings.add_detail(
        "Each cell says how many the piece reaches from there. \
         Maack summed them too, but warned against judging a piece by that alone.",
    );
    findings.add_legend_row(scale.colour(scale.fewest), "Fewest", scale.fewest);
    findings.add_legend_row(scale.colour(scale.most), "Most", scale.most);
    findings
}

/// The range of counts over which the colours of the heat map are spread.
struct HeatScale {
    fewest: usize,
    most: usize,
}

impl HeatScale {
    /// Returns the scale that runs from the smallest of these counts to the largest.
    fn spanning(counts: &[usize]) -> HeatScale {
        let fewest = counts.iter().copied().min().unwrap_or(0);
        let most = counts.iter().copied().max().unwrap_or(0);
        HeatScale { fewest, most }
    }

    /// Returns the colour of a count within the scale. If all counts are equal, it is the cold one.
    fn colour(&self, count: usize) -> Rgb {
        let span = (self.most - self.fewest).max(1);
        let heat = (count - self.fewest) as f32 / span as f32;
        COLD_COLOUR.mix(HOT_COLOUR, heat)
    }
}
