//! The pieces, as 3D meshes and as flat symbols.
//!
//! Each piece is drawn in a RON file in `assets/pieces`, whose format `assets/pieces/README.md` describes.
//!
//! - `catalogue` reads those files.
//! - `part` puts a piece together from the shapes in `shapes`, which follow the curves of `curve`.
//! - `skin` covers a shape with triangles, `slot` cuts a slot into it, and `mesh` joins all the triangles.
//! - `occlusion` and `shadow` bake the lighting of a mesh.
//! - `symbol` draws the flat symbols.

mod catalogue;
mod curve;
mod mesh;
mod occlusion;
mod part;
mod shadow;
mod shapes;
mod skin;
mod slot;
mod symbol;
#[cfg(test)]
mod tests;

pub(crate) use mesh::TriangleMesh;
pub(crate) use shadow::Shadow;
pub(crate) use symbol::SYMBOL_CANVAS_SIZE;

use super::SymbolColours;
use crate::rules::{Kind, Variant};

/// Says which drawing shows a kind of piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PieceModel {
    /// The drawing in the file of this name, such as "unicorn".
    Named(&'static str),
    /// A pedestal that carries this capital letter, for a piece without a drawing of its own.
    Lettered(char),
}

impl PieceModel {
    /// Returns the model with this name. If there is none, returns the pedestal with `letter`.
    pub(crate) fn new(name: Option<&str>, letter: char) -> PieceModel {
        match name.and_then(catalogue::find_name) {
            Some(name) => PieceModel::Named(name),
            None => PieceModel::Lettered(letter.to_ascii_uppercase()),
        }
    }

    /// Returns the model of one of a variant's kinds of piece.
    pub(crate) fn for_kind(variant: &Variant, kind: Kind) -> PieceModel {
        let piece_type = variant.piece(kind);
        PieceModel::new(Some(&piece_type.model), piece_type.letter)
    }

    /// Builds the piece's 3D mesh.
    pub(crate) fn build_mesh(&self) -> TriangleMesh {
        let design = catalogue::design(self);
        TriangleMesh::weld(&part::assemble(&design.solid))
    }

    /// Draws the piece's flat symbol as a square image of `size` pixels a side, and returns its RGBA bytes
    /// with premultiplied alpha.
    pub(crate) fn symbol_pixels(&self, size: u32, colours: SymbolColours) -> Vec<u8> {
        symbol::rasterise(&catalogue::design(self).symbol, size, colours)
    }

    /// Returns the piece's flat symbol as SVG elements, in a square of [`SYMBOL_CANVAS_SIZE`].
    pub(crate) fn symbol_svg(&self, colours: SymbolColours) -> String {
        symbol::to_svg(&catalogue::design(self).symbol, colours)
    }
}
