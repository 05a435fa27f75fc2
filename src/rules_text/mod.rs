//! A variant's rules in words, made from its data so that they cannot disagree with it.

mod cells;
mod game;
mod pieces;

pub(crate) use game::{BEFORE_PIECES, game_rules, gluing};
pub(crate) use pieces::{movement, traits};
