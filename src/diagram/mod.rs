//! Flat pictures: boards, the marks on them, and small sketches of solids. Nothing here uses Bevy.
//!
//! Whatever is drawn first becomes a list of [`Shape`]s. Three renderers translate that list: `svg_shapes`
//! for print, `raster` for thumbnails, and `app::board::overlay::ShapePainter` for the window.
//!
//! | module | job |
//! | --- | --- |
//! | `shape` | the list's items: polygons, circles, lines, texts and piece symbols |
//! | `picture` | the shapes of a board and its pieces, from above or in perspective |
//! | `marks` | the kinds of [`Mark`], and the shapes of each |
//! | `canvas` | where a board's tiles fall on the screen or the page, for placing marks |
//! | `silhouette` | the area that a piece covers, so that a mark can find it or keep clear of it |
//! | `sketch` | the shapes of a small drawing in space |
//! | `print` | a whole diagram for print: board, pieces, marks and caption |
//! | `svg`, `svg_shapes` | an SVG drawing, and the SVG element for each shape |
//! | `caption`, `typeset` | the text below a drawing, and the breaking of text into lines |
//! | `raster` | a picture as pixels |

mod canvas;
mod caption;
mod marks;
mod picture;
mod print;
#[cfg(feature = "gui")]
pub(crate) mod raster;
mod shape;
mod silhouette;
mod sketch;
mod svg;
mod svg_shapes;
mod typeset;

pub(crate) use canvas::{Canvas, Medium, direction};
pub(crate) use caption::Caption;
pub(crate) use marks::{
    Explanation, MAX_LINES_FROM_A_PIECE, Mark, MarkContext, MarkLayer, MoveTarget, brightened_for_glass,
    layer_shapes, mark_shapes, step_line, straight_line, warning_sign,
};
pub(crate) use picture::{Picture, is_under_a_piece, plate_name};
pub(crate) use print::Diagram;
pub(crate) use shape::{DASH_LENGTH, Rgba, Shape, Stroke, ball_outline_colour, tag_extent};
pub(crate) use silhouette::{Ellipse, Silhouette};
#[cfg(test)]
pub(crate) use sketch::Element;
pub(crate) use sketch::{Sketch, SketchPart, cube_face_corners, cube_faces};
pub(crate) use svg::{STYLE, Svg, escape_xml};
pub(crate) use typeset::{FONT_DATABASE, FONTS, Weight, wrap_lines};
