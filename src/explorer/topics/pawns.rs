//! The topic `Pawns`: Maack's three rules for a pawn in space, side by side on a board of their own.
//!
//! Ferdinand Maack invented Raumschach.

use super::reach::mark_reach;
use super::{Findings, TopicView};
use crate::diagram::Mark;
use crate::explorer::bare_boards::three_pawns_catalogue;
use crate::explorer::catalogue::Group;
use crate::explorer::reach::reach;
use crate::models::{MarkColours, Rgb};
use crate::rules::{Piece, Player, Vector};
use crate::text::counted;

/// Where the pawn of one rule stands.
struct PawnPlace {
    /// The letter by which the rule is known.
    rule: char,
    /// The file, counted from 0.
    file: i32,
}

/// The places of the pawns, which are so far apart that their moves and captures do not mingle.
const PAWN_PLACES: [PawnPlace; 3] =
    [PawnPlace { rule: 'a', file: 1 }, PawnPlace { rule: 'b', file: 5 }, PawnPlace { rule: 'c', file: 9 }];

/// The middle one of the board's three ranks, counted from 0.
const MIDDLE_RANK: i32 = 1;

/// The middle one of the board's three levels, counted from 0.
const MIDDLE_LEVEL: i32 = 1;

/// The step from a pawn to the cell behind it, which bears the name of its rule.
const BACKWARD: Vector = [0, -1, 0, 0];

/// The near-black background of a rule's name.
const TAG_COLOUR: Rgb = Rgb::hex(0x1c2228);

/// Places the three pawns and marks their moves and captures. `view` must show the pawns' own board.
pub(super) fn show_pawns(view: &mut TopicView, colours: MarkColours) -> Findings {
    let catalogue = three_pawns_catalogue();
    let variant = &catalogue.variant;
    let pawn_entries = catalogue.entries.iter().filter(|entry| entry.group == Group::Pawn);

    let mut findings = Findings::new("Maack's three pawns");
    for (entry, PawnPlace { rule, file }) in pawn_entries.zip(PAWN_PLACES) {
        let only_patch = 0;
        let Some(cell) = variant.board.cell_at(only_patch, [file, MIDDLE_RANK, MIDDLE_LEVEL, 0]) else {
            continue;
        };
        let pawn = Piece::new(Player::White, entry.kind);
        view.pieces[cell.index()] = Some(pawn);

        let pawn_reach = reach(variant, &[(cell, pawn)], cell);
        mark_reach(view, &pawn_reach, colours);
        if let Some(cell_behind) = variant.board.cell_at_offset(cell, BACKWARD) {
            view.marks.push(Mark::Tag(cell_behind, format!("rule {rule}"), TAG_COLOUR));
        }

        // With no enemy on the board, the pawn's captures are all threats.
        let moves = counted(pawn_reach.moves.len(), "move");
        let captures = counted(pawn_reach.threats.len(), "capture");
        findings.add_detail(format!("Rule {rule}: {moves}, {captures}. {}", entry.note));
    }

    let no_number = "";
    findings.add_legend_row(colours.target, "Moves, dots", no_number);
    findings.add_legend_row(colours.danger, "Captures, crosses", no_number);
    findings
}
