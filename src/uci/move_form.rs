//! Writing and reading moves in the protocol.
//!
//! Ordinary chess uses the usual UCI form, such as `e2e4`. Every other variant uses the project's machine
//! form, such as `Ac2Ac3`, whose cell names include the level.

use std::collections::HashMap;

use super::DEFAULT_VARIANT;
use crate::notation::machine_text;
use crate::rules::{Move, Position, Variant};

/// A notation for moves in the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveForm {
    /// The form that every chess program knows, such as `e7e8q`.
    Plain,
    /// The form that serves every variant, such as `Ac2Ac3`. See [`machine`].
    Machine,
}

impl MoveForm {
    /// Returns the form that goes with a value of the option `UCI_Variant`.
    pub(crate) fn for_variant_option(value: &str) -> MoveForm {
        if value == DEFAULT_VARIANT { MoveForm::Plain } else { MoveForm::Machine }
    }

    /// Writes a move in this form. A move that starts from no cell, such as a drop, is always written
    /// in machine form.
    pub(crate) fn write(self, variant: &Variant, mv: Move) -> String {
        if self == MoveForm::Plain
            && let Some(from) = mv.from().cell()
        {
            let mut text = variant.board.square_name(from);
            text += &variant.board.square_name(mv.to());
            if let Some(kind) = mv.promotion() {
                text.push(variant.piece(kind).letter.to_ascii_lowercase());
            }
            return text;
        }
        machine_text(variant, mv)
    }

    /// Returns the legal move that `text` names, ignoring case. Machine form is always understood.
    pub(crate) fn read(self, position: &Position, text: &str) -> Option<Move> {
        let legal_moves = position.legal_moves();
        for form in [self, MoveForm::Machine] {
            for &mv in &legal_moves {
                let name = form.write(position.variant(), mv);
                if name.eq_ignore_ascii_case(text) {
                    return Some(mv);
                }
            }
        }
        None
    }

    /// Indexes the legal moves by the names that [`MoveForm::read`] takes, for reading many at once.
    pub(super) fn legal_moves_by_name(self, position: &Position) -> MovesByName {
        let legal_moves = position.legal_moves();
        let mut moves = HashMap::new();
        for form in [self, MoveForm::Machine] {
            for &mv in &legal_moves {
                let name = form.write(position.variant(), mv).to_ascii_lowercase();
                moves.entry(name).or_insert(mv);
            }
        }
        MovesByName { moves }
    }
}

/// The legal moves of a position, to be looked up by name.
pub(super) struct MovesByName {
    /// The keys are in lower case.
    moves: HashMap<String, Move>,
}

impl MovesByName {
    /// Returns the legal move of this name, ignoring case.
    pub(super) fn find(&self, name: &str) -> Option<Move> {
        self.moves.get(&name.to_ascii_lowercase()).copied()
    }
}
