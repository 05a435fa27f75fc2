//! What the pieces, boards and stands look like, as plain geometry and colours.

mod chess_set;
mod colours;
mod facets;
pub(crate) mod piece;
mod stand;
mod stand_arms;
mod textures;

pub(crate) use chess_set::{ChessSet, LevelMaterial, Stand};
pub(crate) use colours::{Backdrop, MarkColours, Palette, Rgb};
pub(crate) use facets::{Facet, Layer, RIM, facets};
pub(crate) use piece::{PieceModel, Shadow, SymbolColours, TriangleMesh};
pub(crate) use stand::{Bar, stand};
pub(crate) use textures::{GRAIN_SIZE, grain};
