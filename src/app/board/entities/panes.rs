//! The meshes of the levels: glass, wood or card, with their frames and sides.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::material::linear;
use super::mesh::MeshBuilder;
use crate::app::board::state::BoardState;
use crate::layout::{Beyond, Border, Layout, PlateState, Point, is_sheet};
use crate::models::{Facet, Layer, LevelMaterial, Palette, RIM, Rgb, facets};
use crate::rules::mix;

const RULE_WIDTH: f32 = 0.016;
/// The bright line round the top of a frame.
const BEVEL: f32 = 0.035;
/// Cells to one tile of the grain.
const GRAIN_CELLS: f32 = 4.5;

/// Whether the levels are of glass, which hides nothing behind it.
pub(crate) fn is_translucent(layout: &Layout) -> bool {
    !is_sheet(&layout.variant) && layout.arrangement.chess_set.is_glass()
}

/// The spread as far as it changes the levels, in a few steps, since each step means new meshes.
pub(crate) fn clearing(layout: &Layout) -> f32 {
    const STEPS: f32 = 10.0;
    if is_sheet(&layout.variant) || layout.variant.board.has_plates() {
        1.0
    } else {
        (layout.arrangement.spread.min(1.0) * STEPS).round() / STEPS
    }
}

/// Of the cells, with the player's `setting`. In the cube even card must let the levels below show.
pub(crate) fn cell_opacity(layout: &Layout, setting: f32) -> f32 {
    let opacity = layout.arrangement.chess_set.opacity(clearing(layout));
    if is_translucent(layout) {
        (opacity * setting).min(0.99)
    } else if is_sheet(&layout.variant) {
        1.0
    } else {
        opacity
    }
}

fn shaded(colour: Rgb, light: f32, alpha: f32) -> LinearRgba {
    (linear(colour, 1.0) * light).with_alpha(alpha)
}

pub(crate) struct Panes<'a> {
    pub layout: &'a Layout,
    pub state: &'a BoardState,
    pub palette: Palette,
    /// Of the cells.
    pub opacity: f32,
    /// Scales that for a frame of glass, whose white letters need a dark ground.
    pub frame_share: f32,
}

impl Panes<'_> {
    /// By plate. Nothing within a mesh is sorted, so the sides come first.
    pub(crate) fn build(&self) -> Vec<MeshBuilder> {
        let layout = self.layout;
        let mut builders: Vec<_> = layout.plates.iter().map(|_| MeshBuilder::default()).collect();
        if self.state.lattice {
            return builders;
        }
        let plate = |tile: usize| layout.tiles[tile].plate;
        let rims = || {
            layout.borders.iter().filter(|border| {
                border.beyond == Beyond::Rim && !layout.is_curved() && layout.poses[border.tile].scale > 0.0
            })
        };
        rims().for_each(|&rim| self.side(&mut builders[plate(rim.tile)], rim));
        for facet in facets(layout, &self.palette, |cell| self.state.paint_of(cell)) {
            self.facet(&mut builders[plate(facet.tile)], facet);
        }
        rims().for_each(|&rim| self.lines(&mut builders[plate(rim.tile)], rim));
        for &rim in layout.borders.iter().filter(|border| border.beyond == Beyond::Rim && layout.is_curved())
        {
            self.cord(&mut builders[plate(rim.tile)], rim);
        }
        builders
    }

    /// Round the rim of a curved board, where it shows from either side.
    fn cord(&self, builder: &mut MeshBuilder, rim: Border) {
        const SIDES: usize = 6;
        let (steps, radius) = (self.steps(rim.tile), 0.1 * (1.0 - self.layout.flatness()));
        let ring = |step: usize| {
            let [edge, beyond] = [0.0, 0.1]
                .map(|out| self.layout.local_point(rim.tile, rim.at(step as f32 / steps as f32 - 0.5, out)));
            let outward = (beyond.position - edge.position).normalize_or_zero();
            (0..=SIDES).map(move |side| {
                let way = Vec2::from_angle(-TAU * side as f32 / SIDES as f32);
                let normal = outward * way.x + edge.normal * way.y;
                (Point { position: edge.position + normal * radius, normal }, linear(RIM, 1.0))
            })
        };
        builder.strips(SIDES + 1, (0..=steps).flat_map(ring));
    }

    fn presence(&self, tile: usize) -> f32 {
        let plate = &self.layout.plates[self.layout.tiles[tile].plate];
        (1.0 - 0.96 * plate.fade) * if plate.state == PlateState::Offered { 0.42 } else { 1.0 }
    }

    fn edge(&self, tile: usize) -> Rgb {
        let (plate, set) = (self.layout.tiles[tile].plate, self.layout.arrangement.chess_set);
        match self.layout.plates[plate].state {
            PlateState::Platform(owner) => Rgb::army(&self.layout.variant, owner).mix(Rgb::WHITE, 0.2),
            _ => {
                self.palette.darkest_of(self.layout, plate).map_or(set.edge, |dark| dark.mix(Rgb::BLACK, 0.3))
            }
        }
    }

    /// In the cube a rim takes its level's colour.
    fn rim_colour(&self, tile: usize, usual: Rgb) -> Rgb {
        let plate = self.layout.tiles[tile].plate;
        let closeness =
            if plate < self.layout.board_plates() { 1.0 - clearing(self.layout) / 0.7 } else { 0.0 };
        usual.mix(Rgb::level(plate), closeness.max(0.0))
    }

    fn side(&self, builder: &mut MeshBuilder, rim: Border) {
        let (layout, set) = (self.layout, self.layout.arrangement.chess_set);
        let ends = layout
            .rim_span(rim)
            .map(|along| layout.local_point(rim.tile, rim.at(along, layout.frame_width())));
        let along = (ends[1].position - ends[0].position).normalize_or_zero();
        let (colour, alpha) =
            (self.rim_colour(rim.tile, self.edge(rim.tile)), self.presence(rim.tile).powi(2));
        let thickness = set.thickness * (0.35 + 0.65 * clearing(layout));
        // Light that is caught in a pane leaves by its edges, most of all at the top and the bottom.
        let rows = if set.is_glass() {
            [(0.0, 1.0), (0.3, 0.3), (0.8, 0.16), (1.0, 0.7)]
        } else {
            [(0.0, 1.5), (0.12, 1.0), (0.8, 0.8), (1.0, 0.35)]
        };
        let vertices = rows.into_iter().flat_map(|(down, light)| {
            let colour = shaded(colour, light * (0.65 + 0.35 * along.x.abs()), alpha);
            ends.map(|end| (Point { position: end.lifted(-down * thickness), ..end }, colour))
        });
        let uv =
            |at: Vec3| if set.is_glass() { Vec2::ZERO } else { Vec2::new(at.dot(along), at.y) / GRAIN_CELLS };
        builder.mapped(uv, |builder| builder.strips(2, vertices));
    }

    /// The bevel of the frame, and in wood a line inlaid round the cells.
    fn lines(&self, builder: &mut MeshBuilder, rim: Border) {
        let (set, width) = (self.layout.arrangement.chess_set, self.layout.frame_width());
        let frame = self.palette.frame_of(self.layout, self.layout.tiles[rim.tile].plate);
        let bevel =
            if set.is_glass() { self.edge(rim.tile).mix(Rgb::WHITE, 0.5) } else { frame.mix(set.light, 0.3) };
        let inlay = (set.cells == LevelMaterial::Wood && self.layout.variant.board.patches() == 1)
            .then_some((0.0, 0.03, set.light.mix(Rgb::WHITE, 0.2)));
        for (inner, outer, colour) in
            inlay.into_iter().chain([(width - BEVEL, width, self.rim_colour(rim.tile, bevel))])
        {
            let [start, end] = self.layout.rim_span(rim).map(|end| end.clamp(-0.5 - outer, 0.5 + outer));
            let area = Rect::from_corners(rim.at(start, inner), rim.at(end, outer));
            self.patch(builder, rim.tile, area, linear(colour, self.presence(rim.tile).powi(2)), 0.004);
        }
    }

    fn facet(&self, builder: &mut MeshBuilder, facet: Facet) {
        let (set, area) = (self.layout.arrangement.chess_set, Rect::from_corners(facet.low, facet.high));
        let cell = self.layout.tiles[facet.tile].location.cell();
        let is_painted = cell.is_some_and(|cell| self.state.paint_of(cell).is_some());
        let is_owned =
            matches!(self.layout.plates[self.layout.tiles[facet.tile].plate].state, PlateState::Platform(_));
        let frame_opacity = if is_translucent(self.layout) && !set.ruled && !is_owned {
            (self.frame_share * self.opacity).min(1.0)
        } else {
            self.opacity.max(clearing(self.layout))
        };
        let (colour, alpha, lift) = match facet.layer {
            Layer::Cell if is_painted => (facet.colour, self.opacity.max(0.5).sqrt(), 0.0),
            Layer::Cell => {
                (self.rim_colour(facet.tile, facet.colour).mix(facet.colour, 0.6), self.opacity, 0.0)
            }
            Layer::Frame => (self.rim_colour(facet.tile, facet.colour), frame_opacity, 0.0),
            Layer::Band => (facet.colour, 1.0, 0.01),
        };
        // Each square of an inlay is cut from another part of the veneer.
        let chance = (mix(facet.tile as u64 + 1) >> 48) as f32 / 65536.0;
        let is_inlay = set.cells == LevelMaterial::Wood && facet.layer == Layer::Cell;
        let light = if is_inlay { 0.94 + 0.12 * chance } else { 1.0 };
        let first = builder.positions.len();
        self.patch(builder, facet.tile, area, shaded(colour, light, alpha * self.presence(facet.tile)), lift);
        if is_inlay || self.layout.is_curved() && !set.is_glass() {
            let is_dark = cell.is_some_and(|cell| self.layout.variant.board.is_dark(cell));
            let places = crate::layout::grid(self.steps(facet.tile)).map(|at| at * area.size());
            builder.uvs.truncate(first);
            builder.uvs.extend(
                places.map(
                    |at| if is_dark { at.yx() } else { at } / GRAIN_CELLS + chance * Vec2::new(7.0, 1.0),
                ),
            );
        }
        if facet.layer == Layer::Cell && (set.ruled || is_inlay || is_painted || clearing(self.layout) < 0.55)
        {
            let (inner, ink) = (
                area.inflate(-RULE_WIDTH * if is_inlay { 0.5 } else { 1.0 }),
                colour.mix(Rgb::hex(0x1b1a18), if set.ruled { 0.7 } else { 0.45 }),
            );
            for (low, high) in [(area.min, inner.min), (inner.max, area.max)] {
                for line in [
                    Rect::new(low.x, area.min.y, high.x, area.max.y),
                    Rect::new(area.min.x, low.y, area.max.x, high.y),
                ] {
                    let ink = if is_painted { ink } else { self.rim_colour(facet.tile, ink) };
                    let colour = linear(ink, alpha.sqrt() * self.presence(facet.tile));
                    if !self.layout.is_curved() || is_painted {
                        self.patch(builder, facet.tile, line, colour, 0.006);
                    }
                }
            }
        }
    }

    fn steps(&self, tile: usize) -> usize {
        if self.layout.is_curved() { self.layout.tiles[tile].steps } else { 1 }
    }

    fn patch(&self, builder: &mut MeshBuilder, tile: usize, area: Rect, colour: LinearRgba, lift: f32) {
        let (layout, size) = (self.layout, self.layout.plate_size(0).max_element());
        let uv = |at: Vec3| match layout.arrangement.chess_set.cells {
            // The scale of the sheen, and its strength.
            LevelMaterial::Glass { .. } => Vec2::new(5.0 / size, 1.0),
            LevelMaterial::Wood if area.height() > area.width() => at.zx() / GRAIN_CELLS,
            LevelMaterial::Wood | LevelMaterial::Card => at.xz() / GRAIN_CELLS,
        };
        builder.mapped(uv, |builder| {
            builder.patch(area, self.steps(tile), |at| {
                let point = layout.local_point(tile, at);
                (Point { position: point.lifted(lift), ..point }, colour)
            })
        });
    }
}
