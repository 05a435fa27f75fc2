//! Variant files: from RON text, through parents and options, to a checked [`super::Variant`].

mod about;
mod armies;
mod board;
mod compile;
mod fault;
mod home;
mod pieces;
mod reader;
mod recipe;
mod regions;
mod syntax;
mod tree;

pub(crate) use fault::Faults;
pub(crate) use home::built_in_ids;
pub(crate) use recipe::{Choices, Recipe, built_in_variants};
