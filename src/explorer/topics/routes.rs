//! The topics `Ways` and `Rim`, in which the piece travels over a board whose edges are glued together.
//!
//! Each topic has a list of routes. The animation takes the piece along one after another, a step at a time.
//!
//! `Ways` follows the lines along which the piece rides. `Rim` follows the *rims*: the edges that are glued
//! to nothing.

use super::{Findings, TopicView};
use crate::diagram::Mark;
use crate::explorer::rider_routes::{RiderRoutes, trace_rider_routes};
use crate::explorer::rims::trace_rims;
use crate::explorer::state::Explorer;
use crate::models::{MarkColours, Rgb};
use crate::rules::{Cell, Piece, Player, RouteSegment};
use crate::text::counted;

/// The share of white that is mixed into a rim's colour for the cells along it.
const RIM_CELL_WHITENESS: f32 = 0.35;

/// Shows the routes along which the piece can ride from its cell, and numbers the forks on them.
pub(super) fn show_rider_routes(explorer: &Explorer, view: &mut TopicView, colours: MarkColours) -> Findings {
    let choices = &explorer.choices;
    let routes = rider_routes(explorer);
    let progress = draw_travelled_routes(explorer, &routes.branches, view, colours);

    // After its last route the piece returns to its own cell.
    let is_finished = choices.visible_steps >= count_steps(&routes.branches);
    let current_cell = if is_finished { choices.piece_cell } else { progress.current_cell };
    view.pieces[current_cell.index()] = Some(Piece::new(Player::White, choices.kind));

    let forks = forks_passed(&routes, choices.visible_steps);
    for (index, &fork) in forks.iter().enumerate() {
        view.marks.push(Mark::Tag(fork, (index + 1).to_string(), colours.secondary));
    }
    view.marks.push(Mark::Ring(choices.piece_cell, colours.promotion));

    let title = explorer.piece_title(choices.kind);
    let route_count = routes.branches.len();
    let mut findings = Findings::new(format!("{title}: way {} of {route_count}", progress.routes_begun));
    if route_count == 0 {
        findings.add_detail("This piece does not ride. Choose the rook, the bishop or the queen.");
    } else {
        findings.add_detail(
            "It follows each way as far as a rim, or its own track. \
             Where six cells meet, a diagonal forks, and a new way begins.",
        );
    }
    findings.add_legend_row(colours.secondary, "Forks so far, numbered", forks.len());
    findings
}

/// Shows the piece walking along each rim of the board, and colours the cells that it has entered.
pub(super) fn show_rims(explorer: &Explorer, view: &mut TopicView, colours: MarkColours) -> Findings {
    let choices = &explorer.choices;
    let rims = rims(explorer);
    let progress = draw_travelled_routes(explorer, &rims, view, colours);
    view.pieces[progress.current_cell.index()] = Some(Piece::new(Player::White, choices.kind));

    view.start_colouring_cells();
    for (index, travelled) in travelled_parts(&rims, choices.visible_steps).into_iter().enumerate() {
        let cell_colour = rim_colour(index).mix(Rgb::WHITE, RIM_CELL_WHITENESS);
        for segment in travelled {
            view.cell_colours[segment.to.index()] = Some(cell_colour);
        }
    }

    let mut findings = Findings::new(counted(rims.len(), "rim"));
    if rims.is_empty() {
        findings.add_detail("Every edge of this board is glued to another, so it has no rim.");
    } else {
        findings.add_detail("The piece walks with the rim at its side, until it is back where it began.");
    }
    for (index, rim) in rims.iter().enumerate() {
        findings.add_legend_row(rim_colour(index), format!("Rim {}", index + 1), counted(rim.len(), "step"));
    }
    findings
}

/// Returns the routes along which the chosen piece rides from the chosen cell.
pub(super) fn rider_routes(explorer: &Explorer) -> RiderRoutes {
    let variant = &explorer.catalogue.variant;
    trace_rider_routes(&variant.board, variant.piece(explorer.choices.kind), explorer.choices.piece_cell)
}

/// Returns a route along each rim of the explored board.
pub(super) fn rims(explorer: &Explorer) -> Vec<Vec<RouteSegment>> {
    trace_rims(&explorer.catalogue.variant.board)
}

/// Returns the number of steps in all these routes together.
pub(super) fn count_steps(routes: &[Vec<RouteSegment>]) -> usize {
    routes.iter().map(Vec::len).sum()
}

/// How far the piece has come along a list of routes.
struct Progress {
    /// The number of routes on which the piece has taken at least one step.
    routes_begun: usize,
    /// The cell to which the latest step led, or the chosen cell before the first step.
    current_cell: Cell,
}

/// Draws a line along the routes as far as the animation has come.
fn draw_travelled_routes(
    explorer: &Explorer,
    routes: &[Vec<RouteSegment>],
    view: &mut TopicView,
    colours: MarkColours,
) -> Progress {
    let mut progress = Progress { routes_begun: 0, current_cell: explorer.choices.piece_cell };
    let mut steps_drawn = 0;
    for travelled in travelled_parts(routes, explorer.choices.visible_steps) {
        // The route that holds the animation's current step stands out from the others.
        steps_drawn += travelled.len();
        let is_current = steps_drawn == explorer.choices.visible_steps;
        let colour = if is_current { colours.promotion } else { colours.route };
        view.marks.push(Mark::Route(travelled.to_vec(), colour));

        progress.routes_begun += 1;
        progress.current_cell = travelled[travelled.len() - 1].to;
    }
    progress
}

/// Returns what the first `step_count` steps cover: some whole routes, and perhaps the start of one more.
/// None of these parts is empty.
fn travelled_parts(routes: &[Vec<RouteSegment>], step_count: usize) -> Vec<&[RouteSegment]> {
    let mut parts = Vec::new();
    let mut steps_left = step_count;
    for route in routes {
        let length = route.len().min(steps_left);
        if length == 0 {
            break;
        }
        parts.push(&route[..length]);
        steps_left -= length;
    }
    parts
}

/// Returns the forks that the piece has left in its first `step_count` steps, each once and in that order.
fn forks_passed(routes: &RiderRoutes, step_count: usize) -> Vec<Cell> {
    let mut passed = Vec::new();
    for segment in routes.branches.iter().flatten().take(step_count) {
        if routes.forks.contains(&segment.from) && !passed.contains(&segment.from) {
            passed.push(segment.from);
        }
    }
    passed
}

/// Returns the colour of a rim, counted from 0.
fn rim_colour(rim_index: usize) -> Rgb {
    /// Okabe and Ito's palette for colour-blind readers (2008).
    const COLOURS: [u32; 7] = [0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0xcc79a7, 0x0072b2, 0xd55e00];
    Rgb::hex(COLOURS[rim_index % COLOURS.len()])
}
