//! The topic `Tour`: a knight that visits every cell once, shown leap by leap.

use super::palette::{PALE_GREEN, PALE_YELLOW};
use super::{Findings, TopicView};
use crate::diagram::Mark;
use crate::explorer::knights_tour::KnightsTour;
use crate::explorer::state::Explorer;
use crate::models::MarkColours;
use crate::rules::{Cell, Piece, Player};

/// How many of the latest leaps are drawn as lines.
const TRAIL_LENGTH: usize = 8;

/// Shows the tour as far as the animation has come: the knight, the visited cells and the latest leaps.
pub(super) fn show_knights_tour(explorer: &Explorer, view: &mut TopicView, colours: MarkColours) -> Findings {
    let Some(tour) = explorer.knights_tour() else {
        return no_tour_found();
    };
    let Some(knight) = explorer.catalogue.kind_named("knight") else {
        return no_tour_found();
    };

    // The last leap of a closed tour leads back to its first cell, which is then on the path twice.
    let leaps_made = explorer.choices.visible_steps.min(tour.leap_count());
    let path: Vec<Cell> = tour.cells.iter().copied().cycle().take(leaps_made + 1).collect();
    let knight_cell = path[leaps_made];
    view.pieces[knight_cell.index()] = Some(Piece::new(Player::White, knight));

    // The visited cells are numbered, and their colour turns from yellow to green along the tour.
    let cell_count = tour.cells.len();
    let visited_count = path.len().min(cell_count);
    view.start_colouring_cells();
    for (index, &cell) in path[..visited_count].iter().enumerate() {
        let progress = index as f32 / cell_count as f32;
        view.cell_colours[cell.index()] = Some(PALE_YELLOW.mix(PALE_GREEN, progress));
        if cell != knight_cell {
            view.marks.push(Mark::Label(cell, (index + 1).to_string()));
        }
    }

    for leap in path.windows(2).rev().take(TRAIL_LENGTH) {
        view.marks.push(Mark::Line(leap[0], leap[1], colours.route));
    }

    let mut findings = Findings::new(format!("{visited_count} of {cell_count} cells"));
    findings.add_detail(
        "The knight visits every cell once. The program found this way by search; it is not Maack's.",
    );
    findings.add_detail(describe_ending(tour));
    findings
}

/// Returns the findings for a board on which there is no tour to show.
fn no_tour_found() -> Findings {
    let mut findings = Findings::new("No tour found");
    findings.add_detail("The search finds none on this board.");
    findings
}

/// Returns a sentence that says whether the tour is closed, and if it cannot be, why.
fn describe_ending(tour: &KnightsTour) -> &'static str {
    if tour.is_closed {
        "This tour is closed: its last leap leads home."
    } else if tour.cells.len().is_multiple_of(2) {
        "This tour is open: it ends more than a leap from home."
    } else {
        "No tour here can be closed: a knight changes colour at every leap, and the number of cells is odd."
    }
}
