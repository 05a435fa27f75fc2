//! How each kind of piece moves, in words. Cells and directions are given as White sees them.
//!
//! A piece has a list of move rules. Rules that differ only in their directions share a sentence, which is
//! put together from these parts:
//!
//! | start | subject | verb | distance | directions | further clauses |
//! | --- | --- | --- | --- | --- | --- |
//! | On level A | it | goes | one step | diagonally | , ending on level A |
//! | | It | goes | by a leap of | (2, 1, 0) | , over anything between |

use super::cells::describe_cells;
use super::directions::{describe_directions, describe_step, join_directions};
use crate::rules::{Kind, Modality, MoveRule, Player, Variant, When};
use crate::text::{capitalised, join_in_words};

/// Returns one sentence for each manner in which a kind of piece moves.
pub(crate) fn describe_moves(variant: &Variant, kind: Kind) -> Vec<String> {
    let groups = group_rules(variant, &variant.piece(kind).move_rules);
    groups.iter().map(write_sentence).collect()
}

/// Returns a sentence for each special property of a kind of piece, apart from its moves.
pub(crate) fn describe_traits(variant: &Variant, kind: Kind) -> Vec<String> {
    let piece = variant.piece(kind);
    let mut sentences = Vec::new();
    if piece.is_royal {
        sentences.push("It may not be left under attack.".into());
    }
    if piece.is_vital {
        sentences.push("Whoever has none left has lost.".into());
    }

    let frozen_steps = join_in_words(piece.freeze_offsets.iter().copied().map(describe_step), "or");
    if !frozen_steps.is_empty() {
        sentences.push(format!(
            "It freezes an enemy that stands one step {frozen_steps}. \
             A frozen piece neither moves nor attacks, but it blocks and can be taken."
        ));
    }
    sentences
}

/// Move rules that have the same manner, and so share a sentence.
struct RuleGroup {
    manner: Manner,
    /// The words for the directions of all the rules, in order.
    directions: Vec<String>,
    /// Whether the group's first rule is a *jump*: it has no directions, but goes straight to certain cells.
    is_jump: bool,
}

/// Everything that a sentence says about a move rule, apart from its directions.
#[derive(PartialEq)]
struct Manner {
    /// How often the step may be repeated.
    range: u16,
    /// Whether that range spans the whole board.
    is_unlimited: bool,
    /// Whether the rule moves, captures or does both.
    modality: Modality,
    /// Whether the rule holds before the piece's first move, after it, or always.
    when: When,
    /// Whether some step goes beyond the neighbouring cells.
    is_leap: bool,
    /// Whether a leap needs the cells that it passes to be empty.
    is_blockable: bool,
    /// Whether the rule lists its steps one by one, rather than taking every rotation of one step.
    lists_each_step: bool,
    /// The words that open the sentence if the move starts only on certain cells. Otherwise it is empty.
    start_clause: String,
    /// The clauses that close the sentence. It is empty if there are none.
    closing_clauses: String,
}

impl Manner {
    fn of_rule(variant: &Variant, rule: &MoveRule) -> Manner {
        Manner {
            range: rule.range,
            is_unlimited: variant.is_unlimited(rule),
            modality: rule.modality,
            when: rule.when,
            is_leap: rule.vectors.iter().flatten().any(|length| length.abs() > 1),
            is_blockable: rule.is_blockable,
            lists_each_step: rule.has_listed_steps,
            start_clause: start_clause(variant, rule),
            closing_clauses: closing_clauses(variant, rule),
        }
    }
}

/// Sorts move rules into groups of the same manner, in the order in which the manners first occur.
fn group_rules(variant: &Variant, rules: &[MoveRule]) -> Vec<RuleGroup> {
    let mut groups: Vec<RuleGroup> = Vec::new();
    for rule in rules {
        let manner = Manner::of_rule(variant, rule);
        let directions = describe_directions(rule, &variant.board);
        match groups.iter_mut().find(|group| group.manner == manner) {
            Some(group) => group.directions.extend(directions),
            None => groups.push(RuleGroup { manner, directions, is_jump: rule.is_jump }),
        }
    }
    groups
}

/// Writes the sentence for a group of rules.
fn write_sentence(group: &RuleGroup) -> String {
    let manner = &group.manner;
    let subject = match manner.when {
        When::Always => "it",
        When::Unmoved => "before its first move it",
        When::Moved => "once it has moved it",
    };
    let verb = match manner.modality {
        Modality::Both => "goes",
        Modality::Move => "moves, without capturing,",
        Modality::Capture => "captures, and only captures,",
    };
    // The cells to which a jump goes follow in the closing clauses.
    let path = if group.is_jump { "straight to".to_owned() } else { describe_path(group) };

    capitalised(&format!("{}{subject} {verb} {path}{}.", manner.start_clause, manner.closing_clauses))
}

/// Says how far and in which directions the rules of a group lead, such as "any distance diagonally".
fn describe_path(group: &RuleGroup) -> String {
    let manner = &group.manner;
    let distance = describe_distance(manner);

    // Single steps, such as "forward and up", are hard to tell apart in a longer list with commas.
    let directions = if manner.lists_each_step && group.directions.len() > 2 {
        group.directions.join("; ")
    } else {
        join_directions(&group.directions)
    };

    let obstacles = if !manner.is_leap {
        ""
    } else if manner.is_blockable {
        ", if the cells on the way are empty"
    } else {
        ", over anything between"
    };
    format!("{distance} {directions}{obstacles}")
}

/// Says how often the step is taken, in words that the directions can follow.
fn describe_distance(manner: &Manner) -> String {
    let Manner { range, is_unlimited, .. } = *manner;
    if manner.is_leap {
        match range {
            1 => "by a leap of".into(),
            _ if is_unlimited => "by any number of like leaps of".into(),
            _ => format!("by up to {range} like leaps of"),
        }
    } else {
        match range {
            1 => "one step".into(),
            _ if is_unlimited => "any distance".into(),
            _ => format!("up to {range} steps"),
        }
    }
}

/// Returns words such as "on level A " for a rule that holds only on certain cells, or else an empty text.
fn start_clause(variant: &Variant, rule: &MoveRule) -> String {
    if rule.from.is_none() {
        return String::new();
    }
    let white = variant.army(Player::White);
    let cells = describe_cells(&variant.board, |cell| white.is_within(&rule.from, cell));
    format!("on {cells} ")
}

/// Returns the clauses that say where a move must end, which cells it needs empty, and whether the piece
/// captures without moving. Each begins with its own comma or space.
fn closing_clauses(variant: &Variant, rule: &MoveRule) -> String {
    let mut clauses = String::new();

    if rule.to.is_some() {
        let white = variant.army(Player::White);
        let cells = describe_cells(&variant.board, |cell| white.is_within(&rule.to, cell));
        if rule.is_jump {
            clauses += &format!(" any of {cells} (for {})", white.name);
        } else {
            clauses += &format!(", ending on {cells}");
        }
    }

    let steps_to_empty_cells = join_in_words(rule.via.iter().copied().map(describe_step), "and");
    if !steps_to_empty_cells.is_empty() {
        clauses += &format!(", by way of an empty cell one step {steps_to_empty_cells}");
    }

    if rule.is_remote {
        clauses += ", and stays where it is";
    }
    clauses
}
