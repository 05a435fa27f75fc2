//! What the pieces, boards and stands look like, as plain geometry and colours.
//!
//! Nothing here knows a renderer. The 3D view makes meshes from this data, and the diagrams flatten it.
//!
//! - `piece` builds each piece's 3D mesh and flat symbol from the files in `assets/pieces`.
//! - `chess_set` reads the materials and measures of the boards from `assets/sets`.
//! - `facets` describes the top of a board as coloured rectangles.
//! - `stand` describes the posts, rods or arms that hold the levels up.
//! - `rgb` is the type of a colour, and `colours` has the colour schemes.
//! - `textures` generates the grain of wood and card.

mod chess_set;
mod colours;
mod embedded;
mod facets;
mod piece;
mod rgb;
mod stand;
mod textures;

pub(crate) use chess_set::{ChessSet, LevelMaterial, Stand};
pub(crate) use colours::{Backdrop, MarkColours, Palette, SymbolColours};
pub(crate) use facets::{Facet, Layer, RIM_COLOUR, facets};
pub(crate) use piece::{PieceModel, SYMBOL_CANVAS_SIZE, Shadow, TriangleMesh};
pub(crate) use rgb::Rgb;
pub(crate) use stand::{Bar, StandBars, stand};
pub(crate) use textures::{GRAIN_SIZE, grain_texture};
