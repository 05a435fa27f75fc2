mod aids;
mod content;
mod explorer;
mod tours;

use std::sync::Arc;

use crate::notation::{read_cell, read_position};
use crate::rules::{Cell, Position, Recipe, Variant};

fn variant(id: &str) -> Arc<Variant> {
    Recipe::open(id).unwrap().build(&[]).unwrap()
}

fn position(id: &str, text: &str) -> Position {
    read_position(&variant(id), text).unwrap()
}

fn cell(variant: &Variant, name: &str) -> Cell {
    read_cell(variant, name).unwrap()
}

/// In machine form and in alphabetical order.
fn names(variant: &Variant, cells: &[Cell]) -> String {
    let mut names: Vec<_> = cells.iter().map(|&cell| variant.board.machine_name(cell)).collect();
    names.sort();
    names.join(" ")
}
