//! Describes the top of a board as coloured rectangles, called facets, for any renderer to draw.
//!
//! Each facet is given in the coordinates of one tile, the place of one cell in the layout. The cell covers
//! -0.5 to 0.5 on both axes, and a frame lies beyond that. So the same facets serve a flat board and a curved
//! one.
//!
//! A *plate* is a part of the board that is drawn as one: a level, a *tray* of pieces in reserve, a movable
//! *platform*, or one player's *third* of a board for three. An edge is part of a *seam* if it is glued to
//! another edge, and part of the *rim* if it is not. Where the flat view cuts a seam open, dim *ghost cells*
//! show what lies on the other side.

use glam::Vec2;

use super::{Palette, Rgb};
use crate::layout::{Beyond, Border, Layout, Location, PlateState, SEAM_WIDTH};
use crate::rules::{Cell, Player};

/// The colour of the rim of a curved board, which is bound in brass.
pub(crate) const RIM_COLOUR: Rgb = Rgb::hex(0xd2a854);

/// The inlays that mark the two edges of each seam: brass, lapis lazuli, malachite, ivory, rosewood, ebony and
/// copper. They differ in lightness as well as in hue.
const SEAM_INLAYS: [u32; 7] = [0xc79c46, 0x3c5a8c, 0x4d8066, 0xe9dfc6, 0x7d3434, 0x2a221f, 0xb8704a];

/// Half the width of a cell, in tile coordinates.
const HALF_CELL: f32 = 0.5;

/// The width of the band in a player's colour along the border of that player's plate, in cells.
const OWNER_BAND_WIDTH: f32 = 0.07;

/// The width of the frame of a fully curved board, in cells.
const CURVED_FRAME_WIDTH: f32 = 0.1;

/// How much of the gap between a cut edge and its ghost cells is filled by the seam's coloured strip.
const SEAM_STRIP_SHARE: f32 = 0.8;

/// How much of its owner's colour is mixed into a cell of a flat three-player board.
const OWNER_TINT_WHEN_FLAT: f32 = 0.04;

/// How much more of that colour is mixed in on the curved board, where the thirds are harder to tell apart.
const EXTRA_OWNER_TINT_WHEN_CURVED: f32 = 0.2;

/// How much of the light cell colour is mixed into the dark one for a place in a tray.
const TRAY_LIGHTNESS: f32 = 0.3;

/// How far a cell fades towards the background if no platform stands there.
const VACANT_FADE: f32 = 0.86;

/// How far a cell of a diagram fades towards the background if the selected platform could be put there.
const OFFERED_FADE: f32 = 0.6;

/// How far a ghost cell, the copy of a cell beyond a seam, fades towards the background.
const GHOST_FADE: f32 = 0.58;

/// A coloured rectangle on or beside one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    /// The index of the tile in the layout.
    pub tile: usize,
    /// The corner with the lower coordinates.
    pub low: Vec2,
    /// The corner with the higher coordinates.
    pub high: Vec2,
    pub colour: Rgb,
    pub layer: Layer,
}

/// The part of the board that a facet belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Cell,
    /// A piece of the frame, or the strip that marks a seam.
    Frame,
    /// A strip in a player's colour, which lies on top of a cell or of the frame.
    Band,
}

/// Lists the facets of a board: first all the cells, and then the strips along the borders.
///
/// `cell_colour` may return a colour that replaces the usual one of a cell.
pub(crate) fn facets(
    layout: &Layout,
    palette: &Palette,
    cell_colour: impl Fn(Cell) -> Option<Rgb>,
) -> Vec<Facet> {
    let mut facets = Vec::new();
    for tile in 0..layout.tiles.len() {
        if is_shown(layout, tile) {
            facets.push(cell_facet(layout, palette, tile, &cell_colour));
        }
    }

    let frame_colours: Vec<Rgb> =
        (0..layout.plates.len()).map(|plate| palette.frame_colour(layout, plate)).collect();
    for &border in &layout.borders {
        if is_vacant(layout, border.tile) {
            continue;
        }
        let plate = layout.tiles[border.tile].plate;
        if border.beyond == Beyond::Rim {
            add_rim_facets(&mut facets, layout, border, frame_colours[plate]);
        } else {
            add_seam_facets(&mut facets, layout, border);
        }
    }
    facets
}

/// Returns whether a tile lies where a platform could stand, but none does.
fn is_vacant(layout: &Layout, tile: usize) -> bool {
    let plate = layout.tiles[tile].plate;
    layout.plates[plate].state == PlateState::Vacant
}

/// Returns whether a tile is drawn at all. A diagram shows even vacant tiles, faintly.
fn is_shown(layout: &Layout, tile: usize) -> bool {
    let is_present = layout.poses[tile].scale > 0.0;
    is_present || (is_vacant(layout, tile) && layout.arrangement.is_diagram)
}

/// Returns the facet that covers a tile.
fn cell_facet(
    layout: &Layout,
    palette: &Palette,
    index: usize,
    cell_colour: &impl Fn(Cell) -> Option<Rgb>,
) -> Facet {
    let tile = &layout.tiles[index];
    let mut colour = match tile.location {
        Location::Cell(cell) => cell_colour(cell).unwrap_or_else(|| palette.usual_cell_colour(layout, cell)),
        Location::Reserve(..) => palette.dark.mix(palette.light, TRAY_LIGHTNESS),
    };

    match layout.plates[tile.plate].state {
        PlateState::Vacant => colour = colour.mix(palette.background, VACANT_FADE),
        PlateState::Offered if layout.arrangement.is_diagram => {
            colour = colour.mix(palette.background, OFFERED_FADE)
        }
        _ => {}
    }

    let mut half_size = HALF_CELL;
    if tile.is_ghost {
        colour = colour.mix(palette.background, GHOST_FADE);
        // Ghost cells shrink away as the board curls up, since the real cells then meet.
        half_size *= layout.flatness();
    }
    Facet {
        tile: index,
        low: Vec2::splat(-half_size),
        high: Vec2::splat(half_size),
        colour,
        layer: Layer::Cell,
    }
}

/// Adds the piece of frame beside one outer side of a tile, and the band in its owner's colour on that frame.
fn add_rim_facets(facets: &mut Vec<Facet>, layout: &Layout, border: Border, frame_colour: Rgb) {
    let flatness = layout.flatness();

    // Only one end of each piece is extended round a corner, so that no two pieces overlap there.
    let [_, end] = layout.rim_span(border);
    let frame = Strip { end, inner: 0.0, outer: layout.frame_width() };
    // On a curved board the rim is what shows the form, so it has one bright colour all along.
    let colour = frame_colour.mix(RIM_COLOUR, 1.0 - flatness);
    facets.push(frame.facet(border, colour, Layer::Frame));

    // A diagram needs no band, since there the whole frame has the owner's colour.
    let is_flat_3d_view = !layout.arrangement.is_diagram && flatness == 1.0;
    if is_flat_3d_view && let Some(colour) = owner_colour(layout, border.tile) {
        let band = Strip { end: HALF_CELL, inner: 0.0, outer: OWNER_BAND_WIDTH };
        facets.push(band.facet(border, colour, Layer::Band));
    }
}

/// Adds the strips along one side of a tile that is glued to another: the seam's colour outside it, if the
/// flat view cuts the board there, and the owner's band inside it.
fn add_seam_facets(facets: &mut Vec<Facet>, layout: &Layout, border: Border) {
    let flatness = layout.flatness();
    if let Beyond::Cut { seam } = border.beyond
        && flatness > 0.0
    {
        let strip = Strip { end: HALF_CELL, inner: 0.0, outer: SEAM_WIDTH * flatness * SEAM_STRIP_SHARE };
        let inlay = Rgb::hex(SEAM_INLAYS[seam % SEAM_INLAYS.len()]);
        facets.push(strip.facet(border, inlay, Layer::Frame));
    }

    if let Some(colour) = owner_colour(layout, border.tile) {
        let band = Strip { end: HALF_CELL, inner: -OWNER_BAND_WIDTH, outer: 0.0 };
        facets.push(band.facet(border, colour, Layer::Band));
    }
}

/// A rectangle along one side of a tile. It starts at the side's first corner.
struct Strip {
    /// Where the strip ends along the side. The side's second corner is at 0.5.
    end: f32,
    /// How far the strip's inner edge lies outside the tile. It is negative for a strip on the tile.
    inner: f32,
    /// How far the strip's outer edge lies outside the tile.
    outer: f32,
}

impl Strip {
    fn facet(&self, border: Border, colour: Rgb, layer: Layer) -> Facet {
        let first_corner = border.tile_coordinates(-HALF_CELL, self.inner);
        let opposite_corner = border.tile_coordinates(self.end, self.outer);
        let low = first_corner.min(opposite_corner);
        let high = first_corner.max(opposite_corner);
        Facet { tile: border.tile, low, high, colour, layer }
    }
}

/// Returns the player to whom a plate belongs, if it is a tray or one third of a three-player board.
fn plate_owner(layout: &Layout, plate: usize) -> Option<Player> {
    // The trays come after the plates of the board, in the order of the players.
    if let Some(tray) = plate.checked_sub(layout.board_plate_count()) {
        return Some(Player::ALL[tray]);
    }
    if layout.variant.board.patches() > 1 {
        return Some(Player::ALL[plate]);
    }
    None
}

/// Returns the colour of the player to whom the plate of this tile belongs, if it belongs to one.
fn owner_colour(layout: &Layout, tile: usize) -> Option<Rgb> {
    let owner = plate_owner(layout, layout.tiles[tile].plate)?;
    Some(Rgb::army(&layout.variant, owner))
}

impl Palette {
    /// Returns the colour of a plate's frame.
    ///
    /// A platform or a tray is framed in its owner's colour. In a diagram, so is each third of a three-player
    /// board.
    pub(crate) fn frame_colour(&self, layout: &Layout, plate: usize) -> Rgb {
        /// How much black is mixed into a variant's own dark cell colour to make the frame.
        const FRAME_DARKNESS: f32 = 0.5;

        let is_diagram = layout.arrangement.is_diagram;
        let is_tray = plate >= layout.board_plate_count();
        let owner = match layout.plates[plate].state {
            PlateState::Platform(owner) => Some(owner),
            PlateState::Offered if is_diagram => return self.background,
            _ if is_diagram || is_tray => plate_owner(layout, plate),
            _ => None,
        };
        if let Some(owner) = owner {
            return Rgb::army(&layout.variant, owner);
        }
        match self.variant_dark_colour(layout, plate) {
            Some(dark) => dark.mix(Rgb::BLACK, FRAME_DARKNESS),
            None => self.frame,
        }
    }

    /// Returns the colour that the variant gives the first dark cell of a plate, from which the plate's frame
    /// and sides take theirs. Returns `None` if the variant gives none, or if this palette ignores it.
    pub(crate) fn variant_dark_colour(&self, layout: &Layout, plate: usize) -> Option<Rgb> {
        if !self.uses_variant_colours || layout.variant.cell_colours.is_empty() {
            return None;
        }
        let board = &layout.variant.board;
        let is_dark_cell_of_plate =
            |&cell: &Cell| layout.tiles[cell.index()].plate == plate && board.is_dark(cell);
        let first_dark_cell = board.cells().find(is_dark_cell_of_plate)?;
        self.variant_cell_colour(layout, first_dark_cell)
    }

    /// Returns the colour of an unmarked cell. On a three-player board it is tinted in the colour of its
    /// third.
    fn usual_cell_colour(&self, layout: &Layout, cell: Cell) -> Rgb {
        let chequered = if layout.variant.board.is_dark(cell) { self.dark } else { self.light };
        let colour = self.variant_cell_colour(layout, cell).unwrap_or(chequered);

        // The tile of a cell has the same index as the cell.
        let Some(owner_colour) = owner_colour(layout, cell.index()) else {
            return colour;
        };
        let tint = OWNER_TINT_WHEN_FLAT + EXTRA_OWNER_TINT_WHEN_CURVED * layout.arrangement.curve;
        colour.mix(owner_colour, tint)
    }

    /// Returns the colour that the variant's file gives a cell, unless this palette ignores such colours.
    fn variant_cell_colour(&self, layout: &Layout, cell: Cell) -> Option<Rgb> {
        if !self.uses_variant_colours {
            return None;
        }
        let code = layout.variant.cell_colours.get(cell.index())?;
        code.map(Rgb::hex)
    }
}

impl Layout {
    /// Returns the width of the frame round each plate, in cells. It narrows as the board curls up.
    pub(crate) fn frame_width(&self) -> f32 {
        CURVED_FRAME_WIDTH + (self.margin() - CURVED_FRAME_WIDTH) * self.flatness()
    }

    /// Returns where the outer edge of the frame begins and ends along one side of a tile.
    ///
    /// The side itself runs from -0.5 to 0.5. The edge is longer by the frame's width wherever it turns a
    /// corner.
    pub(crate) fn rim_span(&self, border: Border) -> [f32; 2] {
        [-HALF_CELL, HALF_CELL].map(|end| {
            let overhang =
                if self.rim_turns_corner(border, end) { self.frame_width().copysign(end) } else { 0.0 };
            end + overhang
        })
    }

    /// Returns whether the side of the tile that meets `border` at `end` is part of the rim too.
    fn rim_turns_corner(&self, border: Border, end: f32) -> bool {
        let middle_of_adjoining_side = border.tile_coordinates(end, -HALF_CELL);

        // The borders are sorted by tile.
        let first = self.borders.partition_point(|other| other.tile < border.tile);
        let mut borders_of_tile = self.borders[first..].iter().take_while(|other| other.tile == border.tile);
        borders_of_tile.any(|other| {
            other.beyond == Beyond::Rim && other.tile_coordinates(0.0, 0.0) == middle_of_adjoining_side
        })
    }
}
