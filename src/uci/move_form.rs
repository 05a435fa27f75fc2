//! Moves as the protocol writes them.

use std::collections::HashMap;

use super::FIRST_VARIANT;
use crate::notation::machine;
use crate::rules::{Move, Position, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveForm {
    /// `e7e8q`, which every chess program knows.
    Plain,
    Machine,
}

impl MoveForm {
    /// The form that goes with a value of `UCI_Variant`.
    pub(crate) fn for_option(value: &str) -> MoveForm {
        if value == FIRST_VARIANT { MoveForm::Plain } else { MoveForm::Machine }
    }

    pub(crate) fn write(self, variant: &Variant, mv: Move) -> String {
        match (self, mv.from().cell()) {
            (MoveForm::Plain, Some(from)) => {
                let mut text = variant.board.square_name(from) + &variant.board.square_name(mv.to());
                text.extend(mv.promotion().map(|kind| variant.piece(kind).letter.to_ascii_lowercase()));
                text
            }
            _ => machine(variant, mv),
        }
    }

    /// The legal move of this name, in either case. Machine form is always understood.
    pub(crate) fn read(self, position: &Position, text: &str) -> Option<Move> {
        let legal = position.legal_moves();
        let is_named = |form: MoveForm, mv| form.write(position.variant(), mv).eq_ignore_ascii_case(text);
        let named = |form| legal.iter().copied().find(|&mv| is_named(form, mv));
        named(self).or_else(|| named(MoveForm::Machine))
    }

    /// The legal moves under the names that [`MoveForm::read`] takes, for reading many at once.
    pub(super) fn legal_moves(self, position: &Position) -> MovesByName {
        let legal = position.legal_moves();
        let mut moves = HashMap::new();
        for form in [self, MoveForm::Machine] {
            for &mv in &legal {
                let name = form.write(position.variant(), mv).to_ascii_lowercase();
                moves.entry(name).or_insert(mv);
            }
        }
        MovesByName(moves)
    }
}

/// The legal moves of a position, by their names in lower case.
pub(super) struct MovesByName(HashMap<String, Move>);

impl MovesByName {
    pub(super) fn find(&self, name: &str) -> Option<Move> {
        self.0.get(&name.to_ascii_lowercase()).copied()
    }
}
