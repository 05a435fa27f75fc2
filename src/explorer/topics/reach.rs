//! The topic `Reach`: the cells to which the piece can go in one move, perhaps compared with a second piece.

use std::collections::HashSet;

use super::{Findings, TopicView};
use crate::diagram::{Mark, MoveTarget};
use crate::explorer::convex_hull::hull_edges;
use crate::explorer::reach::{PieceReach, reach};
use crate::explorer::state::Explorer;
use crate::models::MarkColours;
use crate::rules::{Cell, Kind};
use crate::rules_text;
use crate::text::counted;

/// Marks the piece's moves and captures, and adds whatever else the player has switched on.
pub(super) fn show_reach(explorer: &Explorer, view: &mut TopicView, colours: MarkColours) -> Findings {
    let choices = &explorer.choices;
    let piece_reach = reach_of_kind(explorer, choices.kind);
    mark_reach(view, &piece_reach, colours);
    let mut findings = describe_reach(explorer, &piece_reach, colours);

    if let Some(compared_kind) = choices.compared_kind {
        add_comparison(explorer, compared_kind, view, &mut findings, colours);
    }
    if choices.shows_cubes {
        add_cubes(choices.piece_cell, view, colours);
    }
    if choices.shows_solid {
        add_solid(&piece_reach.moves, view, &mut findings, colours);
    }
    findings
}

/// Shows a piece's moves and captures as targets, and puts a cross where it could only capture.
pub(super) fn mark_reach(view: &mut TopicView, reach: &PieceReach, colours: MarkColours) {
    for &cell in &reach.moves {
        view.targets.push(quiet_target(reach, cell));
    }
    for &cell in &reach.captures {
        view.targets.push(MoveTarget { is_capture: true, ..quiet_target(reach, cell) });
    }
    for &cell in &reach.threats {
        view.marks.push(Mark::Cross(cell, colours.danger));
    }
}

/// Returns the target of a move to `cell` that captures nothing, with the route that leads there.
fn quiet_target(reach: &PieceReach, cell: Cell) -> MoveTarget {
    let route = reach.routes.get(&cell).cloned().unwrap_or_default();
    MoveTarget { cell, landing: cell, is_capture: false, is_hazard: false, route }
}

/// Returns the reach that a piece of this kind has on the chosen cell, among the blockers.
fn reach_of_kind(explorer: &Explorer, kind: Kind) -> PieceReach {
    reach(&explorer.catalogue.variant, &explorer.pieces_on_board(kind), explorer.choices.piece_cell)
}

/// Says how the chosen piece moves, and how many cells it reaches.
fn describe_reach(explorer: &Explorer, reach: &PieceReach, colours: MarkColours) -> Findings {
    let variant = &explorer.catalogue.variant;
    let kind = explorer.choices.kind;
    let title = explorer.piece_title(kind);

    let mut findings = Findings::new(format!("{title}: {}", counted(reach.count(), "cell")));
    findings.details = rules_text::describe_moves(variant, kind);

    // Most notes only repeat how the piece moves. Those that mention Maack tell its history.
    let note = &explorer.catalogue.entries[kind.index()].note;
    if note.contains("Maack") {
        findings.add_detail(note);
    }

    let directions: HashSet<_> =
        variant.piece(kind).move_rules.iter().flat_map(|rule| &rule.vectors).collect();
    findings.add_detail(format!("That makes {}.", counted(directions.len(), "direction")));

    findings.is_stuck = reach.count() == 0 && explorer.choices.blockers.is_empty();
    if findings.is_stuck {
        findings.add_detail("From here they all lead off the board. Click another cell.");
    }

    findings.add_legend_row(colours.target, format!("{title}, dots"), reach.count());
    if !reach.threats.is_empty() {
        findings.add_legend_row(colours.danger, "Could capture, crosses", reach.threats.len());
    }
    findings
}

/// Puts a diamond on each cell that a second piece would reach, and counts those that both pieces reach.
///
/// The first piece's targets must be in the view already.
fn add_comparison(
    explorer: &Explorer,
    compared_kind: Kind,
    view: &mut TopicView,
    findings: &mut Findings,
    colours: MarkColours,
) {
    let compared_reach = reach_of_kind(explorer, compared_kind);

    let mut shared_cells = 0;
    for &cell in compared_reach.moves.iter().chain(&compared_reach.captures) {
        view.marks.push(Mark::Diamond(cell, colours.secondary));
        if view.targets.iter().any(|target| target.cell == cell) {
            shared_cells += 1;
        }
    }

    let meaning = format!("{}, diamonds", explorer.piece_title(compared_kind));
    findings.add_legend_row(colours.secondary, meaning, compared_reach.count());
    findings.add_detail(format!("The two have {} in common.", counted(shared_cells, "cell")));
}

/// Draws each target as a cube, and the piece's own cell as a cube of another colour.
fn add_cubes(piece_cell: Cell, view: &mut TopicView, colours: MarkColours) {
    for target in &view.targets {
        view.marks.push(Mark::Cube(target.cell, colours.route));
    }
    view.marks.push(Mark::Cube(piece_cell, colours.promotion));
}

/// Draws the edges of the solid that these cells span.
fn add_solid(cells: &[Cell], view: &mut TopicView, findings: &mut Findings, colours: MarkColours) {
    let edges = hull_edges(&view.variant.board, cells);
    for &(start, end) in &edges {
        view.marks.push(Mark::Line(start, end, colours.promotion));
    }

    // The lines from the piece to its targets would be tangled up with the edges.
    for target in &mut view.targets {
        target.route.clear();
    }
    findings.add_legend_row(colours.promotion, "Edges of the solid", edges.len());
}
