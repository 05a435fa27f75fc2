//! Flat pictures of a board, and the marks that are drawn on a board.

mod caption;
mod marks;
mod picture;
mod print;
#[cfg(feature = "gui")]
pub(crate) mod raster;
mod sketch;
mod svg;
mod typeset;

pub(crate) use caption::Caption;
pub(crate) use marks::{Explanation, MOST_LINES, Mark, MoveTarget};
pub(crate) use picture::{Picture, Shape, arrow, is_under_a_piece, plate_name};
pub(crate) use print::Diagram;
pub(crate) use sketch::{Element, Sketch, SketchPart, cube_faces};
pub(crate) use svg::{STYLE, Svg, escaped};
pub(crate) use typeset::{FONT_DATABASE, FONTS, Weight, lines};
