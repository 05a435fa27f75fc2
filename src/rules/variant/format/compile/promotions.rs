//! Reading `promote_to`: the kinds that each piece may promote to.
//!
//! A piece may have its own `promote_to`. Any other piece that promotes uses the variant's, which by default
//! is every officer of the starting armies and reserves.

use std::cmp::Reverse;

use super::Context;
use super::piece_letters::read_kinds;
use crate::rules::variant::Army;
use crate::rules::variant::format::{FieldReader, Node};
use crate::rules::{Kind, PieceType};

/// The kinds that pieces may promote to. Every list has the most valuable kind first.
pub(super) struct Promotions {
    /// Every kind that some piece may promote to. If no piece promotes, this is the variant's common list.
    pub all: Vec<Kind>,
    /// For each kind of piece, the kinds that it may promote to.
    by_piece: Vec<Vec<Kind>>,
}

impl Promotions {
    /// Gives each piece its promotions. If there is nothing to promote to, clears the armies' promotion
    /// zones.
    pub(super) fn apply_to(&self, pieces: &mut [PieceType], armies: &mut [Army]) {
        for (piece, kinds) in pieces.iter_mut().zip(&self.by_piece) {
            piece.promotions = kinds.clone();
        }
        if self.all.is_empty() {
            for army in armies {
                army.is_promotion_cell.fill(false);
            }
        }
    }
}

/// Reads the promotions of all pieces.
pub(super) fn read_promotions(reader: &mut FieldReader, context: Context, armies: &[Army]) -> Promotions {
    let common = match context.rules.get("promote_to") {
        Some(field) => read_promotion_list(reader, context, field),
        None => default_promotions(context, armies),
    };

    let mut by_piece = Vec::new();
    for piece in context.pieces {
        let kinds = match piece_field(context.rules, piece, "promote_to") {
            Some(field) => read_promotion_list(reader, context, field),
            None if can_promote(context.rules, piece) => common.clone(),
            None => Vec::new(),
        };
        by_piece.push(kinds);
    }

    let any_piece_promotes = context.pieces.iter().any(|piece| can_promote(context.rules, piece));
    let all =
        if any_piece_promotes { most_valuable_first(context.pieces, by_piece.concat()) } else { common };
    Promotions { all, by_piece }
}

/// Reads the letters of one `promote_to` field.
fn read_promotion_list(reader: &mut FieldReader, context: Context, field: &Node) -> Vec<Kind> {
    let kinds = read_kinds(reader, context.pieces, field).unwrap_or_default();
    if !kinds.iter().all(|&kind| can_be_promoted_to(context, kind)) {
        let reason = "a pawn cannot promote to a king or a pawn, or to another piece that promotes";
        reader.report(&field.location, reason);
    }
    most_valuable_first(context.pieces, kinds)
}

/// Returns the kinds in the starting armies and reserves that a piece can promote to.
fn default_promotions(context: Context, armies: &[Army]) -> Vec<Kind> {
    let mut kinds = Vec::new();
    for army in armies {
        kinds.extend(army.start.iter().map(|&(_, kind)| kind));
        kinds.extend(&army.reserve);
    }
    kinds.retain(|&kind| can_be_promoted_to(context, kind));
    most_valuable_first(context.pieces, kinds)
}

/// Returns whether a piece promotes: it is a pawn, or its table says where or to what it does.
fn can_promote(rules: &Node, piece: &PieceType) -> bool {
    piece.is_pawn
        || piece_field(rules, piece, "promote_to").is_some()
        || piece_field(rules, piece, "promote_on").is_some()
}

/// Returns whether a promotion may end in this kind: it is not royal, and does not itself promote.
fn can_be_promoted_to(context: Context, kind: Kind) -> bool {
    let piece = &context.pieces[kind.index()];
    !piece.is_royal && !can_promote(context.rules, piece)
}

/// Returns a field of the table that defines `piece`.
fn piece_field<'a>(rules: &'a Node, piece: &PieceType, key: &str) -> Option<&'a Node> {
    let piece_table = rules.get("pieces")?.get(&piece.letter.to_string())?;
    piece_table.get(key)
}

/// Sorts kinds by falling value, and drops the duplicates. Kinds of equal value are in the order of `pieces`.
fn most_valuable_first(pieces: &[PieceType], mut kinds: Vec<Kind>) -> Vec<Kind> {
    kinds.sort_by_key(|&kind| (Reverse(pieces[kind.index()].value), kind));
    kinds.dedup();
    kinds
}
