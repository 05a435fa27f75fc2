//! What things look like, with no window in sight: the chessmen, as solids and as flat symbols
//! made from the drawings in `assets/pieces`, and flat pictures of whole boards.

pub(crate) mod catalogue;
mod curve;
mod occlusion;
mod part;
mod shadow;
mod shapes;
mod skin;
mod slot;
pub(crate) mod symbol;
#[cfg(test)]
mod tests;

pub(crate) use shadow::Shadow;

use glam::Vec3;

use crate::rules::{Kind, Variant};

/// What a kind of piece looks like.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PieceModel {
    /// A piece with a drawing of its own.
    Named(&'static str),
    /// A pedestal that carries a capital letter.
    Lettered(char),
}

/// The colours of one army's flat symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolColours {
    pub fill: [u8; 3],
    pub outline: [u8; 3],
    /// Lines and dots inside the figure; has to stand out against `fill`.
    pub detail: [u8; 3],
}

/// A triangle mesh measured in cells. It stands on y = 0 and faces +x.
#[derive(Clone, Debug, Default)]
pub(crate) struct TriangleMesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// 0 is the army's body colour, 1 its accent colour.
    pub accent: Vec<f32>,
    /// Counter-clockwise seen from outside.
    pub indices: Vec<u32>,
}

impl PieceModel {
    pub(crate) fn of(variant: &Variant, kind: Kind) -> PieceModel {
        PieceModel::new(Some(&variant.piece(kind).model), variant.piece(kind).letter)
    }

    /// The model of that name, or else the lettered one.
    pub(crate) fn new(model: Option<&str>, letter: char) -> PieceModel {
        match model.and_then(catalogue::find_name) {
            Some(name) => PieceModel::Named(name),
            None => PieceModel::Lettered(letter.to_ascii_uppercase()),
        }
    }

    pub(crate) fn solid(&self) -> TriangleMesh {
        skin::weld(&part::assemble(&catalogue::design(self).solid))
    }

    /// Square RGBA image, premultiplied alpha, anti-aliased, `size` pixels a side.
    pub(crate) fn symbol(&self, size: u32, inks: SymbolColours) -> Vec<u8> {
        symbol::paint(&catalogue::design(self).symbol, size, inks)
    }
}
