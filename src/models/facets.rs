//! A board as coloured rectangles in its tiles' own coordinates, for any renderer to draw.

use glam::Vec2;

use super::colours::{Palette, Rgb};
use crate::layout::{Beyond, Border, Layout, Location, PlateState, SEAM_WIDTH};
use crate::rules::{Cell, Player};

/// The band of its owner's colour just inside a third's border.
const BAND: f32 = 0.07;
const LIP: f32 = 0.1;
pub(crate) const RIM: Rgb = Rgb::hex(0x4fdcc8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Cell,
    Frame,
    /// Lies on top of a cell.
    Band,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    pub tile: usize,
    pub low: Vec2,
    pub high: Vec2,
    pub colour: Rgb,
    pub layer: Layer,
}

impl Palette {
    /// A tray or a platform is framed in its owner's colour, and in a diagram so is a third of a shared board.
    pub(crate) fn frame_of(&self, layout: &Layout, plate: usize) -> Rgb {
        let owner = match layout.plates[plate].state {
            PlateState::Platform(owner) => Some(owner),
            PlateState::Offered if layout.arrangement.plan => return self.ground,
            _ => owner(layout, plate).filter(|_| layout.arrangement.plan || plate >= layout.board_plates()),
        };
        let own = || self.darkest_of(layout, plate).map(|dark| dark.mix(Rgb::BLACK, 0.5));
        owner.map(|player| Rgb::army(&layout.variant, player)).or_else(own).unwrap_or(self.frame)
    }

    /// The darker of the variant's own colours at the start of a plate, which its frame and sides take up.
    pub(crate) fn darkest_of(&self, layout: &Layout, plate: usize) -> Option<Rgb> {
        let variant =
            Some(&layout.variant).filter(|variant| self.own_colours && !variant.cell_colours.is_empty())?;
        let is_first =
            |cell: &Cell| layout.tiles[cell.index()].plate == plate && variant.board.is_dark(*cell);
        self.own_colour(layout, variant.board.cells().find(is_first)?)
    }

    fn own_colour(&self, layout: &Layout, cell: Cell) -> Option<Rgb> {
        layout.variant.cell_colours.get(cell.index()).filter(|_| self.own_colours)?.map(Rgb::hex)
    }
}

fn owner(layout: &Layout, plate: usize) -> Option<Player> {
    let tray = plate.checked_sub(layout.board_plates());
    tray.or((layout.variant.board.patches() > 1).then_some(plate)).map(|seat| Player::ALL[seat])
}

/// `paint` may give a cell a colour of its own.
pub(crate) fn facets(layout: &Layout, palette: &Palette, paint: impl Fn(Cell) -> Option<Rgb>) -> Vec<Facet> {
    let flatness = layout.flatness();
    let (mut facets, army) = (Vec::new(), |player| Rgb::army(&layout.variant, player));
    let frames: Vec<_> = (0..layout.plates.len()).map(|plate| palette.frame_of(layout, plate)).collect();
    let is_vacant = |tile: usize| layout.plates[layout.tiles[tile].plate].state == PlateState::Vacant;
    // A diagram shows faintly where a platform could stand.
    let is_shown = |tile: usize| layout.poses[tile].scale > 0.0 || is_vacant(tile) && layout.arrangement.plan;
    for (index, tile) in layout.tiles.iter().enumerate().filter(|&(index, _)| is_shown(index)) {
        let colour = match tile.location {
            Location::Cell(cell) => paint(cell).unwrap_or_else(|| {
                let plain = if layout.variant.board.is_dark(cell) { palette.dark } else { palette.light };
                let plain = palette.own_colour(layout, cell).unwrap_or(plain);
                let third = owner(layout, layout.tiles[cell.index()].plate);
                third.map_or(plain, |player| plain.mix(army(player), 0.04 + 0.2 * layout.arrangement.curve))
            }),
            Location::Reserve(..) => palette.dark.mix(palette.light, 0.3),
        };
        let colour = match layout.plates[tile.plate].state {
            PlateState::Vacant => colour.mix(palette.ground, 0.86),
            PlateState::Offered if layout.arrangement.plan => colour.mix(palette.ground, 0.6),
            _ => colour,
        };
        let (colour, half) =
            if tile.ghost { (colour.mix(palette.ground, 0.58), 0.5 * flatness) } else { (colour, 0.5) };
        facets.push(Facet {
            tile: index,
            low: Vec2::splat(-half),
            high: Vec2::splat(half),
            colour,
            layer: Layer::Cell,
        });
    }
    for &border in layout.borders.iter().filter(|border| !is_vacant(border.tile)) {
        let plate = layout.tiles[border.tile].plate;
        let mut strip = |along: [f32; 2], out: [f32; 2], colour: Rgb, layer: Layer| {
            let [a, b] = [0, 1].map(|end| border.at(along[end], out[end]));
            facets.push(Facet { tile: border.tile, low: a.min(b), high: a.max(b), colour, layer });
        };
        match border.beyond {
            Beyond::Rim => {
                let width = layout.frame_width();
                let (end, colour) = (layout.rim_span(border)[1], frames[plate]);
                // On a surface the rim is what shows its form, so it is one colour all along.
                strip([-0.5, end], [0.0, width], colour.mix(RIM, 1.0 - flatness), Layer::Frame);
                if let Some(player) =
                    owner(layout, plate).filter(|_| !layout.arrangement.plan && flatness == 1.0)
                {
                    strip([-0.5, 0.5], [0.0, BAND], army(player), Layer::Band);
                }
                continue;
            }
            Beyond::Cut { seam } if flatness > 0.0 => {
                strip([-0.5, 0.5], [0.0, SEAM_WIDTH * flatness * 0.8], Rgb::seam(seam), Layer::Frame);
            }
            Beyond::Cut { .. } | Beyond::Neighbour => {}
        }
        if let Some(player) = owner(layout, plate) {
            strip([-0.5, 0.5], [-BAND, 0.0], army(player), Layer::Band);
        }
    }
    facets
}

impl Layout {
    /// A curved board has only a narrow lip.
    pub(crate) fn frame_width(&self) -> f32 {
        LIP + (self.margin() - LIP) * self.flatness()
    }

    /// The ends of a rim's outer edge, which is longer where it turns a corner.
    pub(crate) fn rim_span(&self, border: Border) -> [f32; 2] {
        // Borders are listed tile by tile.
        let first = self.borders.partition_point(|other| other.tile < border.tile);
        [-0.5, 0.5].map(|end: f32| {
            let mut same_tile = self.borders[first..].iter().take_while(|other| other.tile == border.tile);
            let turns = same_tile
                .any(|other| other.beyond == Beyond::Rim && other.at(0.0, 0.0) == border.at(end, -0.5));
            end + if turns { self.frame_width().copysign(end) } else { 0.0 }
        })
    }
}
