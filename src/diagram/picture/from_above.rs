//! The shapes of a diagram: a board seen from straight above, with flat symbols for the pieces.
//!
//! Where two edges of a board are glued together (a seam), the diagram repeats the cells beyond each edge as
//! dim ghost cells.
//!
//! A *plate* is a part of the board that moves as one, such as a level. A *tile* is the place where one cell,
//! ghost cell or place of a tray is drawn.

use glam::{Vec2, Vec3};

use super::{Picture, plate_name};
use crate::diagram::shape::Shape;
use crate::layout::{FRAME, Location, Tile, bases};
use crate::models::{Palette, Rgb, facets};
use crate::notation::NotationStyle;
use crate::rules::{Cell, Piece};

/// The font size of file letters and rank numbers, as a share of the frame's width.
const COORDINATE_SIZE: f32 = 0.98;
/// The font size of a level's name, in cells.
const LEVEL_NAME_SIZE: f32 = 0.55;
/// The font size of the name of a small plate that stands on another, in cells.
const SMALL_PLATE_NAME_SIZE: f32 = 0.44;
/// The font size of the name on a ghost cell, in cells.
const GHOST_NAME_SIZE: f32 = 0.38;

/// How large and how strong a piece's symbol is drawn.
#[derive(Clone, Copy)]
struct SymbolLook {
    /// In cells.
    size: f32,
    opacity: f32,
}

impl SymbolLook {
    /// A piece on its own cell, or in a tray.
    const USUAL: SymbolLook = SymbolLook { size: 0.96, opacity: 1.0 };
    /// The copy of a piece on a ghost cell.
    const GHOST: SymbolLook = SymbolLook { size: 0.8, opacity: 0.6 };
    /// In a variant with transfers, the copy of a piece on the cell of the other board that it blocks.
    const TWIN: SymbolLook = SymbolLook { size: 0.62, opacity: 0.6 };
}

impl Picture {
    /// Returns the empty board: areas for its cells and frames, followed by texts for its
    /// coordinates and names.
    ///
    /// `cell_colour` may give a cell a colour in place of the palette's.
    pub(crate) fn board_shapes(
        &self,
        palette: &Palette,
        style: NotationStyle,
        cell_colour: impl Fn(Cell) -> Option<Rgb>,
    ) -> Vec<Shape> {
        let facets = facets(&self.layout, palette, cell_colour);
        let mut shapes: Vec<Shape> = facets.iter().map(|facet| self.facet_shape(facet)).collect();
        shapes.extend(self.coordinates(palette));
        shapes.extend(self.plate_names(palette, style));
        shapes.extend(self.ghost_names(palette));
        shapes
    }

    /// Returns the file letters and rank numbers on the frames.
    fn coordinates(&self, palette: &Palette) -> Vec<Shape> {
        let size = self.cell_width() * FRAME * COORDINATE_SIZE;
        let mut shapes = Vec::new();
        for label in self.layout.coordinates(self.towards_viewer()) {
            let frame_colour = palette.frame_colour(&self.layout, label.plate);
            shapes.push(self.text_shape(label.position, size, label.text, frame_colour));
        }
        shapes
    }

    /// Returns the names that stand beside the levels.
    fn plate_names(&self, palette: &Palette, style: NotationStyle) -> Vec<Shape> {
        let base_plates = bases(&self.layout.variant);
        let mut shapes = Vec::new();
        for (plate, position) in self.layout.badges(self.towards_viewer()) {
            let stands_on_another = base_plates[plate] != plate;
            let size_in_cells = if stands_on_another { SMALL_PLATE_NAME_SIZE } else { LEVEL_NAME_SIZE };
            let name = plate_name(&self.layout, plate, style);
            shapes.push(self.text_shape(
                position,
                self.cell_width() * size_in_cells,
                name,
                palette.background,
            ));
        }
        shapes
    }

    /// Returns, for each ghost cell, the name of the cell that it repeats.
    fn ghost_names(&self, palette: &Palette) -> Vec<Shape> {
        let size = self.cell_width() * GHOST_NAME_SIZE;
        let mut shapes = Vec::new();
        for (tile, pose) in self.layout.tiles.iter().zip(&self.layout.poses) {
            if tile.is_ghost {
                let name = tile.location.cell().map(|cell| self.layout.variant.board.square_name(cell));
                shapes.push(self.text_shape(pose.centre, size, name.unwrap_or_default(), palette.background));
            }
        }
        shapes
    }

    /// Returns the direction in space of the picture's bottom edge, which counts as the viewer's side.
    fn towards_viewer(&self) -> Vec3 {
        self.projection.rotation * Vec3::NEG_Y
    }

    /// Returns a text at a point in space, in a colour that can be read on `background`.
    fn text_shape(&self, position: Vec3, size: f32, text: String, background: Rgb) -> Shape {
        Shape::Text {
            centre: self.projection.project(position),
            size,
            text,
            colour: background.contrasting(),
        }
    }

    /// Returns a symbol for each piece, and fainter copies on ghost cells and on the cells that a
    /// piece blocks for transfers.
    pub(crate) fn piece_shapes(&self, piece_at: impl Fn(Location) -> Option<Piece>) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for (index, tile) in self.layout.tiles.iter().enumerate() {
            if let Some(piece) = piece_at(tile.location) {
                let look = if tile.is_ghost { SymbolLook::GHOST } else { SymbolLook::USUAL };
                shapes.push(self.flat_symbol(index, piece, look));
            } else if let Some(twin) = self.transfer_partner(tile).and_then(&piece_at) {
                shapes.push(self.flat_symbol(index, twin, SymbolLook::TWIN));
            }
        }
        shapes
    }

    /// Returns the cell to which a piece is carried after moving to this tile, if the variant has transfers.
    fn transfer_partner(&self, tile: &Tile) -> Option<Location> {
        let partner = self.layout.variant.transfer_destination(tile.location.cell()?)?;
        Some(Location::Cell(partner))
    }

    /// Returns a piece's symbol in the middle of a tile.
    fn flat_symbol(&self, tile: usize, piece: Piece, look: SymbolLook) -> Shape {
        Shape::piece(
            &self.layout.variant,
            piece,
            self.tile_centre(tile),
            self.cell_width() * look.size,
            look.opacity,
        )
    }
}

/// Returns whether one of `pieces` is centred exactly on a position.
///
/// A ghost cell shows either its name or its piece, since the two would blur each other.
pub(crate) fn is_under_a_piece(position: Vec2, pieces: &[Shape]) -> bool {
    pieces.iter().any(|piece| matches!(piece, Shape::Symbol { centre, .. } if *centre == position))
}
