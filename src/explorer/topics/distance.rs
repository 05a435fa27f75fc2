//! The topic `Distance`: how many moves the piece needs to get to each cell.

use super::palette::{PALETTE, group_colour};
use super::{Findings, TopicView};
use crate::diagram::{Explanation, Mark};
use crate::explorer::distances::{Distances, distances};
use crate::explorer::state::Explorer;
use crate::models::{MarkColours, Rgb};
use crate::rules::Cell;
use crate::text::counted;

/// The weight of the arrows along a shortest path, where 1 is that of the thickest arrow.
const PATH_ARROW_WEIGHT: f32 = 0.8;

/// Colours and labels each cell by its distance from the piece. Pointing at a cell shows a shortest path.
pub(super) fn show_distances(explorer: &Explorer, view: &mut TopicView, colours: MarkColours) -> Findings {
    let variant = &explorer.catalogue.variant;
    let pieces = explorer.pieces_on_board(explorer.choices.kind);
    let distances = distances(variant, &pieces, explorer.choices.piece_cell);

    view.start_colouring_cells();
    for cell in variant.board.cells() {
        let moves = match distances.moves_to(cell) {
            // The cells that the piece never reaches stay as they are, and so does its own.
            None | Some(0) => continue,
            Some(moves) => moves,
        };
        view.cell_colours[cell.index()] = Some(distance_colour(moves));
        view.marks.push(Mark::Label(cell, moves.to_string()));

        let arrows = path_arrows(&distances.path_to(cell), colours.selected);
        view.explanations.insert(cell, Explanation { text: moves_text(moves), marks: arrows });
    }
    describe_distances(explorer, &distances)
}

/// Says how far the farthest cell is, and how many cells lie at each distance.
fn describe_distances(explorer: &Explorer, distances: &Distances) -> Findings {
    let farthest = distances.move_counts.iter().flatten().copied().max().unwrap_or(0);
    let title = explorer.piece_title(explorer.choices.kind);
    let mut findings = Findings::new(format!("{title}: up to {}", moves_text(farthest)));
    findings.is_stuck = farthest == 0 && explorer.choices.blockers.is_empty();

    let unreached_cells = distances.move_counts.iter().filter(|moves| moves.is_none()).count();
    let coverage = if unreached_cells == 0 {
        "reaches every cell".to_owned()
    } else {
        format!("never reaches {}", counted(unreached_cells, "cell"))
    };
    findings.add_detail(format!("It {coverage}. Point at a cell to see a shortest way there."));

    // The legend stops where the colours would begin to repeat.
    let last_row = farthest.min(PALETTE.len() as u16);
    for moves in 1..=last_row {
        let cell_count = distances.move_counts.iter().filter(|&&needed| needed == Some(moves)).count();
        findings.add_legend_row(distance_colour(moves), moves_text(moves), cell_count);
    }
    findings
}

/// Returns an arrow from each cell of a path to the next.
fn path_arrows(path: &[Cell], colour: Rgb) -> Vec<Mark> {
    path.windows(2).map(|pair| Mark::Arrow(pair[0], pair[1], colour, PATH_ARROW_WEIGHT)).collect()
}

/// Returns the colour of the cells that are this many moves away, which must be at least one.
fn distance_colour(moves: u16) -> Rgb {
    group_colour(usize::from(moves) - 1)
}

/// Returns a distance in words, such as "2 moves".
fn moves_text(moves: u16) -> String {
    counted(moves.into(), "move")
}
