//! Short remarks on one piece where it stands, for what a picture of its steps cannot show.

use super::cells::describe_cells;
use super::directions::describe_step;
use crate::rules::{Cell, Modality, MoveRule, Piece, Variant};
use crate::text::join_in_words;

/// The index of the rank in a step.
const RANK_AXIS: usize = 1;

/// The most kinds of piece that a remark on promotion names.
const MAX_NAMED_PROMOTIONS: usize = 2;

/// The longest list of cells that a remark spells out, in characters.
const MAX_CELL_LIST_LENGTH: usize = 48;

/// Returns the remarks on `piece` on `cell`, each a sentence, with the most important first. Cells are named
/// as they are for the piece's owner.
pub(crate) fn remarks_on_piece(variant: &Variant, piece: Piece, cell: Cell) -> Vec<String> {
    let rules = variant.move_rules_from(piece, cell).collect();
    let subject = Subject { variant, piece, cell, rules };
    let remarks = [
        subject.jumps(),
        subject.cells_on_the_way(),
        subject.blockable_leaps(),
        subject.restricted_ends(),
        subject.projection(),
        subject.transfer(),
        subject.promotion(),
        subject.other_moves_elsewhere(),
        subject.first_move(),
    ];
    remarks.into_iter().flatten().collect()
}

/// The piece that the remarks are about. Each of its methods returns one remark, if that applies.
struct Subject<'a> {
    variant: &'a Variant,
    piece: Piece,
    cell: Cell,
    /// The move rules that the piece may use where it stands.
    rules: Vec<&'a MoveRule>,
}

impl Subject<'_> {
    /// Says to which cells the piece can go straight from anywhere.
    fn jumps(&self) -> Option<String> {
        let jumps: Vec<&MoveRule> = self.rules.iter().copied().filter(|rule| rule.is_jump).collect();
        let cells = self.name_cells(|cell| jumps.iter().any(|rule| self.may_end_on(rule, cell)))?;

        let is_always = |modality| jumps.iter().all(|rule| rule.modality == modality);
        let verb = if is_always(Modality::Move) {
            "Also jumps, without capturing, to"
        } else if jumps.iter().all(|rule| rule.is_remote) {
            "Also captures from afar on"
        } else if is_always(Modality::Capture) {
            "Also captures on"
        } else {
            "Also jumps to"
        };
        Some(format!("{verb} {cells}."))
    }

    /// Says which cells some moves need to be empty.
    fn cells_on_the_way(&self) -> Option<String> {
        let facing = self.variant.army(self.piece.owner).facing[self.cell.index()];
        let rules: Vec<&MoveRule> = self.rules.iter().copied().filter(|rule| !rule.via.is_empty()).collect();
        if rules.is_empty() {
            return None;
        }

        let mut directions = Vec::new();
        for &via in rules.iter().flat_map(|rule| &rule.via) {
            // Forward is the owner's forward, but up is up for every player.
            let [files, ranks, levels, stacks] = facing.orient(via);
            let turn = if facing.reverses(RANK_AXIS) { -1 } else { 1 };
            let direction = describe_step([files * turn, ranks * turn, levels, stacks]);
            if !directions.contains(&direction) {
                directions.push(direction);
            }
        }

        let mut steps = rules.iter().flat_map(|rule| &rule.vectors);
        let always_changes_level = steps.all(|&[_, _, levels, _]| levels != 0);
        let start = if always_changes_level { "Changes level" } else { "Some moves go" };
        Some(format!("{start} by way of an empty cell: one step {}.", join_in_words(directions, "or")))
    }

    fn blockable_leaps(&self) -> Option<String> {
        let is_blockable = self.rules.iter().any(|rule| rule.is_blockable);
        is_blockable.then(|| "A piece in between blocks its leap.".into())
    }

    /// Says where some steps must end. A picture shows that by itself if they are bound to whole levels.
    fn restricted_ends(&self) -> Option<String> {
        let board = &self.variant.board;
        let splits_a_level = |rule: &MoveRule| {
            let mut neighbours = board.cells().zip(board.cells().skip(1));
            neighbours.any(|(first, second)| {
                board.are_on_same_level(first, second)
                    && self.may_end_on(rule, first) != self.may_end_on(rule, second)
            })
        };
        let rule =
            self.rules.iter().find(|rule| rule.to.is_some() && !rule.is_jump && splits_a_level(rule))?;
        let cells = self.name_cells(|cell| self.may_end_on(rule, cell))?;
        Some(format!("Some moves end only on {cells}."))
    }

    fn projection(&self) -> Option<String> {
        let is_projected = self.variant.board.is_projected();
        is_projected.then(|| "Ends on any level of a square. A piece on any level blocks the way.".into())
    }

    /// Says where the piece passes on to after its move.
    fn transfer(&self) -> Option<String> {
        let variant = self.variant;
        let board = &variant.board;
        let targets = variant.reach(self.piece, self.cell, Modality::Both);
        let first_end = targets.iter().find_map(|&target| variant.transfer_destination(target))?;

        let passes_straight_on = |&target: &Cell| {
            let end = variant.after_transfer(target);
            let keeps_its_square = board.square_name(end) == board.square_name(target);
            end != target && keeps_its_square && board.are_on_same_level(end, first_end)
        };
        if targets.iter().all(passes_straight_on) {
            let level = board.level_label(board.coordinates(first_end).level());
            return Some(format!("Then passes to the same square of level {level}, which must be empty."));
        }
        Some("Some cells pass it on to another, which must be empty.".into())
    }

    /// Says where the piece is promoted, and to what if there is little choice.
    fn promotion(&self) -> Option<String> {
        let variant = self.variant;
        let cells = self.name_cells(|cell| variant.is_in_promotion_zone(self.piece, cell))?;
        let promotions = &variant.piece(self.piece.kind).promotions;
        if promotions.len() > MAX_NAMED_PROMOTIONS {
            return Some(format!("Promotes on {cells}."));
        }
        let names = promotions.iter().map(|&kind| variant.piece(kind).name.clone());
        Some(format!("Promotes to {} on {cells}.", join_in_words(names, "or")))
    }

    /// Warns that the piece has other moves on other cells: it has a rule that does not hold here, or it
    /// can go where one of its present rules does not hold.
    fn other_moves_elsewhere(&self) -> Option<String> {
        let variant = self.variant;
        let army = variant.army(self.piece.owner);
        let mut all_rules = variant.piece(self.piece.kind).move_rules.iter();
        let has_rule_for_elsewhere = all_rules.any(|rule| !army.is_within(&rule.from, self.cell));

        let moving_rules = self.rules.iter().filter(|rule| !rule.is_remote);
        let mut targets = moving_rules.flat_map(|rule| variant.reach_by_rule(self.piece, self.cell, rule));
        let can_lose_a_rule =
            targets.any(|target| self.rules.iter().any(|rule| !army.is_within(&rule.from, target)));

        (has_rule_for_elsewhere || can_lose_a_rule).then(|| "Moves differently elsewhere.".into())
    }

    /// Says what the piece can do only before it has moved.
    fn first_move(&self) -> Option<String> {
        if !self.piece.unmoved {
            return None;
        }
        let piece_type = self.variant.piece(self.piece.kind);
        let moved_piece = Piece { unmoved: false, ..self.piece };

        if piece_type.has_double_step {
            Some("Takes two steps only on its first move.".into())
        } else if self.rules.iter().any(|rule| !rule.is_available_to(moved_piece)) {
            Some("Some of these are only for its first move.".into())
        } else if piece_type.is_royal && self.variant.has_castling() {
            Some("Has not moved, and so may still castle.".into())
        } else {
            None
        }
    }

    fn may_end_on(&self, rule: &MoveRule, cell: Cell) -> bool {
        self.variant.army(self.piece.owner).is_within(&rule.to, cell)
    }

    /// Names a set of cells, or only counts them if the list would be long. Returns `None` if it is empty.
    fn name_cells(&self, is_included: impl Fn(Cell) -> bool) -> Option<String> {
        let board = &self.variant.board;
        let list = describe_cells(board, &is_included);
        if list.chars().count() > MAX_CELL_LIST_LENGTH {
            let count = board.cells().filter(|&cell| is_included(cell)).count();
            return Some(format!("any of {count} cells"));
        }
        Some(list).filter(|list| !list.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures;
    use crate::rules::Player::{self, Black, White};

    /// Returns the remarks on the piece with this letter on the named cell, as one text.
    fn remarks(variant_id: &str, owner: Player, letter: char, cell_name: &str) -> String {
        let variant = fixtures::variant(variant_id);
        let piece = Piece::new(owner, variant.kind_with_letter(letter).unwrap());
        remarks_on_piece(&variant, piece, fixtures::cell(&variant, cell_name)).join(" ")
    }

    #[test]
    fn the_remarks_give_the_rules_of_dragonchess_that_a_picture_cannot_show() {
        let sylph =
            "Also jumps, without capturing, to 3a7, 3c7, 3e7, 3g7, 3i7 or 3k7. Moves differently elsewhere.";
        assert_eq!(remarks("dragon", Black, 'S', "Bd4"), sylph);

        let elemental = "Changes level by way of an empty cell: one step down. Moves differently elsewhere.";
        assert_eq!(remarks("dragon", Black, 'E', "Bd4"), elemental);

        assert_eq!(remarks("dragon", Black, 'W', "Bd7"), "Promotes to hero on 2a1–l1.");

        // The dragon never leaves the sky, and the oliphant never leaves the ground.
        assert_eq!(remarks("dragon", White, 'R', "Cg1"), "");
        assert_eq!(remarks("dragon", White, 'O', "Ba1"), "");
    }

    #[test]
    fn the_remarks_give_the_rules_that_change_every_move() {
        let alice = "Then passes to the same square of level B, which must be empty.";
        assert_eq!(remarks("alice", White, 'N', "Ab1"), alice);
        assert!(remarks("tri-d", White, 'N', "Aa1").starts_with("Ends on any level"));
    }
}
