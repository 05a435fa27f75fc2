//! Animated drawings that show why the pieces move as they do. They need no board.
//!
//! An [`Illustration`] says which drawing is meant, and [`Illustration::sketch`] builds one frame of it as a
//! small scene in space. A *rider* repeats its step in a line, as a rook does, and a *leaper* makes a single
//! jump, as a knight does. Most drawings follow Ferdinand Maack, who invented Raumschach.
//!
//! | file | job |
//! | --- | --- |
//! | `illustration` | the kinds of drawing, their limits, and what is said of each |
//! | `exits` | a cell, and the faces, edges or corners through which a rider leaves it |
//! | `steps` | a leap, taken apart into steps from cell to cell |
//! | `targets` | a leaper's targets, plane by plane |
//! | `solid` | the solid whose corners are a leaper's targets |
//! | `lattices` | the unicorn's four colours, drawn apart |
//! | `dimensions` | the cells round a piece, from a line to a tesseract |
//! | `chart`, `notice` | a bar chart, and a plain text |
//! | `frame`, `geometry`, `cell_parts`, `leaps`, `colour_classes` | what several drawings share |

mod cell_parts;
mod chart;
mod colour_classes;
mod dimensions;
mod exits;
mod frame;
mod geometry;
mod illustration;
mod lattices;
mod leaps;
mod notice;
mod solid;
mod steps;
mod targets;
#[cfg(test)]
mod tests;

pub(crate) use illustration::Illustration;
pub(crate) use leaps::{Leap, MAACKS_LEAPERS};
