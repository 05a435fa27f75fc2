//! The topic `Make`: the targets of the piece that the player is designing.

use super::{Findings, TopicView};
use crate::diagram::Mark;
use crate::explorer::state::Explorer;
use crate::models::MarkColours;
use crate::text::counted;

/// Puts a dot on each cell to which the invented piece rides, and a diamond on each to which it leaps.
pub(super) fn show_invention(explorer: &Explorer, view: &mut TopicView, colours: MarkColours) -> Findings {
    let invention = &explorer.choices.invention;
    let targets = invention.targets(&explorer.base_variant.board, explorer.choices.piece_cell);

    let mut ride_count = 0;
    let mut leap_count = 0;
    for target in &targets {
        if invention.rides.contains(&target.step) {
            view.marks.push(Mark::Dot(target.cell, colours.target));
            ride_count += 1;
        } else {
            view.marks.push(Mark::Diamond(target.cell, colours.secondary));
            leap_count += 1;
        }
    }

    let mut findings = Findings::new(format!("Your piece: {}", counted(targets.len(), "cell")));
    findings.add_detail("Click a cell to make it a target, and again to take it away.");
    findings.add_legend_row(colours.secondary, "Leaps, diamonds", leap_count);
    findings.add_legend_row(colours.target, "Rides, dots", ride_count);
    findings
}
