//! What things look like, with no window in sight: the chessmen, as solids and as flat symbols
//! made from the drawings in `assets/pieces`, and flat pictures of whole boards.

mod arms;
pub(crate) mod caption;
mod catalogue;
mod chess_set;
mod cleft;
mod curve;
pub(crate) mod diagram;
mod facets;
pub(crate) mod layout;
mod marks;
pub(crate) mod noise;
mod occlusion;
mod palette;
mod part;
pub(crate) mod picture;
#[cfg(feature = "gui")]
pub(crate) mod raster;
mod shadow;
mod shapes;
pub(crate) mod sketch;
mod stand;
mod surface;
pub(crate) mod svg;
mod symbol;
#[cfg(test)]
mod tests;
pub(crate) mod typeset;

use glam::Vec3;

pub(crate) use chess_set::{ChessSet, Stand, Substance};
pub(crate) use facets::{Facet, Layer, RIM, facets};
pub(crate) use marks::{Explanation, MOST_LINES, Mark, MoveTarget};
pub(crate) use palette::{Palette, Rgb, Room, Signals};
pub(crate) use shadow::Shadow;
pub(crate) use stand::{Bar, stand};

use crate::rules::{Kind, Variant};

/// Regular, bold, and the figurines.
pub(crate) const FONTS: [&[u8]; 3] = [
    include_bytes!("../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
    include_bytes!("../../assets/fonts/DejaVuSans-figurines.ttf"),
];

/// What a kind of piece looks like.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Figure {
    /// A piece with a drawing of its own.
    Named(&'static str),
    /// A pedestal that carries a capital letter.
    Lettered(char),
}

/// The colours of one army's flat symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Inks {
    pub fill: [u8; 3],
    pub outline: [u8; 3],
    /// Lines and dots inside the figure; has to stand out against `fill`.
    pub detail: [u8; 3],
}

/// A triangle mesh measured in cells. It stands on y = 0 and faces +x.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solid {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// 0 is the army's body colour, 1 its accent colour.
    pub accent: Vec<f32>,
    /// Counter-clockwise seen from outside.
    pub indices: Vec<u32>,
}

impl Figure {
    pub(crate) fn of(variant: &Variant, kind: Kind) -> Figure {
        Figure::new(Some(&variant.piece(kind).model), variant.piece(kind).letter)
    }

    /// The model of that name, or else the lettered one.
    pub(crate) fn new(model: Option<&str>, letter: char) -> Figure {
        match model.and_then(catalogue::find_name) {
            Some(name) => Figure::Named(name),
            None => Figure::Lettered(letter.to_ascii_uppercase()),
        }
    }

    pub(crate) fn solid(&self) -> Solid {
        surface::weld(&part::assemble(&catalogue::design(self).solid))
    }

    /// Square RGBA image, premultiplied alpha, anti-aliased, `size` pixels a side.
    pub(crate) fn symbol(&self, size: u32, inks: Inks) -> Vec<u8> {
        symbol::paint(&catalogue::design(self).symbol, size, inks)
    }
}
