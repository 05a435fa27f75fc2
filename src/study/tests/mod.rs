mod aids;
mod content;
mod explorer;
mod illustrations;
mod own_variants;
mod own_work;
mod tours;

use crate::fixtures::{cell, variant};
use crate::notation::read_position;
use crate::rules::{Cell, Definition, Position, Variant};

fn position(id: &str, text: &str) -> Position {
    read_position(&variant(id), text).unwrap()
}

/// In machine form and in alphabetical order.
fn names(variant: &Variant, cells: &[Cell]) -> String {
    let mut names: Vec<_> = cells.iter().map(|&cell| variant.board.machine_name(cell)).collect();
    names.sort();
    names.join(" ")
}
