//! The topic `Shells`: the cells that lie one, two or three king's steps from the piece.
//!
//! Each cell has the colour and the letter of its *owner*: the kind of piece that gets there in one move.

use super::palette::group_colour;
use super::{Findings, TopicView};
use crate::diagram::Mark;
use crate::explorer::choices::ALL_SHELLS;
use crate::explorer::shells::{ShellCell, shell_cells};
use crate::explorer::state::Explorer;
use crate::rules::Kind;
use crate::text::counted;

/// Colours the cells of the chosen shell by their owners, and counts each owner's cells.
pub(super) fn show_shells(explorer: &Explorer, view: &mut TopicView) -> Findings {
    let variant = &explorer.catalogue.variant;
    let chosen_shell = explorer.choices.shell;

    // The owners are taken from all three shells, so that each keeps its colour whichever shell is chosen.
    let mut cells = shell_cells(&explorer.catalogue, explorer.choices.piece_cell);
    let owners = owners_in_order(&cells);
    if chosen_shell != ALL_SHELLS {
        cells.retain(|cell| cell.shell == chosen_shell);
    }

    let mut findings = Findings::new(counted(cells.len(), "cell"));
    findings.add_detail(
        "Each cell round the piece belongs to the piece that gets there in one move. \
         All three shells fit on 7×7×7.",
    );

    view.start_colouring_cells();
    for (index, owner) in owners.into_iter().enumerate() {
        let owned_cells: Vec<ShellCell> = cells.iter().copied().filter(|cell| cell.owner == owner).collect();
        if owned_cells.is_empty() {
            continue;
        }

        let colour = group_colour(index);
        let label = owner_label(explorer, owner);
        for &ShellCell { cell, shell, .. } in &owned_cells {
            view.cell_colours[cell.index()] = Some(colour);
            if let Some(kind) = owner {
                view.marks.push(Mark::Label(cell, variant.piece(kind).letter.into()));
            }
            view.explain_cell(cell, format!("Shell {shell}: {label}"));
        }
        findings.add_legend_row(colour, label, owned_cells.len());
    }
    findings
}

/// Returns each owner of these cells once, ordered by the nearest shell in which it has a cell, and then as
/// in the catalogue. `None` stands for the cells that have no owner.
fn owners_in_order(cells: &[ShellCell]) -> Vec<Option<Kind>> {
    let mut sorted_cells = cells.to_vec();
    sorted_cells.sort_by_key(|cell| (cell.shell, cell.owner));

    let mut owners = Vec::new();
    for cell in sorted_cells {
        if !owners.contains(&cell.owner) {
            owners.push(cell.owner);
        }
    }
    owners
}

/// Returns what the legend calls an owner, such as "Knight (N)".
fn owner_label(explorer: &Explorer, owner: Option<Kind>) -> String {
    let Some(kind) = owner else {
        return "No piece here".into();
    };
    let letter = explorer.catalogue.variant.piece(kind).letter;
    format!("{} ({letter})", explorer.piece_title(kind))
}
