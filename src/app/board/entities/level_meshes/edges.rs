//! The edge of a plate: its side wall and the lines on its frame, or the cord round a curved board.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{GRAIN_PERIOD, LevelMesher, brightened, raised_vertex};
use crate::app::board::entities::level_opacity::has_glass_levels;
use crate::app::board::entities::material::to_linear;
use crate::app::board::entities::mesh_builder::{MeshBuilder, Vertex};
use crate::layout::{Border, PlateState, Point};
use crate::models::{LevelMaterial, RIM_COLOUR, Rgb};

/// The width of the bright line round the top of a frame, in cells.
const BEVEL_WIDTH: f32 = 0.035;
/// The width of the light line that is inlaid round the cells of a wooden board, in cells.
const INLAID_LINE_WIDTH: f32 = 0.03;

/// How far the lines on a frame lie above it, in cells, to prevent z-fighting.
const FRAME_LINE_LIFT: f32 = 0.004;

/// The radius of the cord round a fully curved board, in cells.
const CORD_RADIUS: f32 = 0.1;
/// The number of flat faces round that cord.
const CORD_SIDES: usize = 6;

/// The opacity of the side walls of a pane of glass, through which its far edges show.
const GLASS_WALL_OPACITY: f32 = 0.85;

/// One row of vertices along a plate's side wall.
#[derive(Clone, Copy)]
struct WallRow {
    /// How far down the wall the row is, from 0 at the top to 1 at the bottom.
    depth: f32,
    /// The factor for the wall's colour in this row.
    brightness: f32,
}

/// The wall of a pane of glass. Light that is caught in the pane leaves by its edges, most of all at the
/// top and the bottom.
const GLASS_WALL: [WallRow; 4] = [
    WallRow { depth: 0.0, brightness: 0.9 },
    WallRow { depth: 0.25, brightness: 0.28 },
    WallRow { depth: 0.7, brightness: 0.5 },
    WallRow { depth: 1.0, brightness: 1.15 },
];

/// The wall of a plate of wood or card, which darkens from the top down.
const SOLID_WALL: [WallRow; 4] = [
    WallRow { depth: 0.0, brightness: 1.5 },
    WallRow { depth: 0.12, brightness: 1.0 },
    WallRow { depth: 0.8, brightness: 0.8 },
    WallRow { depth: 1.0, brightness: 0.35 },
];

/// A thin line that runs along a plate's frame. Its edges are measured outwards from the cells, in cells.
struct FrameLine {
    inner_edge: f32,
    outer_edge: f32,
    colour: Rgb,
}

impl LevelMesher<'_> {
    /// Adds the stretch of a plate's side wall that hangs from the outer edge of the frame at one rim.
    pub(super) fn add_wall(&self, builder: &mut MeshBuilder, rim: Border) {
        let layout = self.layout;
        let top_corner =
            |along| layout.local_point(rim.tile, rim.tile_coordinates(along, layout.frame_width()));
        let [start, end] = layout.rim_span(rim).map(top_corner);
        let direction = (end.position - start.position).normalize_or_zero();

        let base_colour = self.wall_colour(rim.tile);
        let full_opacity = if has_glass_levels(layout) { GLASS_WALL_OPACITY } else { 1.0 };
        let opacity = full_opacity * self.plate_visibility(rim.tile).powi(2);
        // The walls at the front and back are brighter than those on the left and right.
        let wall_brightness = 0.65 + 0.35 * direction.x.abs();
        // Plates grow thinner as the levels close up.
        let thickness = self.chess_set.thickness * (0.35 + 0.65 * self.separation);

        let row_vertices = |row: WallRow| {
            let colour = brightened(base_colour, row.brightness * wall_brightness, opacity);
            [start, end].map(|corner| raised_vertex(corner, -row.depth * thickness, colour))
        };
        let rows = if self.chess_set.is_glass() { GLASS_WALL } else { SOLID_WALL };
        let first_vertex = builder.vertex_count();
        let vertices_per_row = 2;
        builder.add_grid(vertices_per_row, rows.into_iter().flat_map(row_vertices));

        // Glass keeps texture coordinates of zero, which leaves its walls without a reflection.
        if !self.chess_set.is_glass() {
            builder.project_uvs(first_vertex, |position| {
                Vec2::new(position.dot(direction), position.y) / GRAIN_PERIOD
            });
        }
    }

    /// Adds one rim's stretch of the cord round a curved board, which shows its edge from either side.
    pub(super) fn add_cord(&self, builder: &mut MeshBuilder, rim: Border) {
        let steps = self.subdivisions(rim.tile);
        let circles = (0..=steps).flat_map(|step| {
            let along = step as f32 / steps as f32 - 0.5;
            self.cord_circle(rim, along)
        });
        builder.add_grid(CORD_SIDES + 1, circles);
    }

    /// Returns a closed circle of vertices round the cord, at a point `along` the rim from -0.5 to 0.5.
    fn cord_circle(&self, rim: Border, along: f32) -> [Vertex; CORD_SIDES + 1] {
        let edge = self.layout.local_point(rim.tile, rim.tile_coordinates(along, 0.0));
        let just_outside = self.layout.local_point(rim.tile, rim.tile_coordinates(along, 0.1));
        let outward = (just_outside.position - edge.position).normalize_or_zero();
        // The cord swells from nothing as the board starts to curl.
        let radius = CORD_RADIUS * (1.0 - self.layout.flatness());

        std::array::from_fn(|side| {
            let direction = Vec2::from_angle(-TAU * side as f32 / CORD_SIDES as f32);
            let normal = outward * direction.x + edge.normal * direction.y;
            let point = Point { position: edge.position + normal * radius, normal };
            Vertex { point, colour: to_linear(RIM_COLOUR, 1.0) }
        })
    }

    /// Adds the lines on the frame at one rim: the bevel, and on wood a line inlaid round the cells.
    pub(super) fn add_frame_lines(&self, builder: &mut MeshBuilder, rim: Border) {
        // On a board of several patches, a band in each player's colour takes the inlaid line's place.
        let is_single_patch = self.layout.variant.board.patches() == 1;
        if self.chess_set.cells == LevelMaterial::Wood && is_single_patch {
            let colour = self.chess_set.light.mix(Rgb::WHITE, 0.2);
            let inlaid_line = FrameLine { inner_edge: 0.0, outer_edge: INLAID_LINE_WIDTH, colour };
            self.add_frame_line(builder, rim, inlaid_line);
        }

        let frame_width = self.layout.frame_width();
        let colour = self.bevel_colour(rim.tile);
        let bevel = FrameLine { inner_edge: frame_width - BEVEL_WIDTH, outer_edge: frame_width, colour };
        self.add_frame_line(builder, rim, bevel);
    }

    fn add_frame_line(&self, builder: &mut MeshBuilder, rim: Border, line: FrameLine) {
        // At a corner of the plate, the line goes on only until it meets the line along the next side.
        let reach = 0.5 + line.outer_edge;
        let [start, end] = self.layout.rim_span(rim).map(|along| along.clamp(-reach, reach));

        let area = Rect::from_corners(
            rim.tile_coordinates(start, line.inner_edge),
            rim.tile_coordinates(end, line.outer_edge),
        );
        let colour = to_linear(line.colour, self.plate_visibility(rim.tile).powi(2));
        self.add_rectangle(builder, rim.tile, area, colour, FRAME_LINE_LIFT);
    }

    /// Returns the colour of the side walls of a tile's plate.
    fn wall_colour(&self, tile: usize) -> Rgb {
        if let PlateState::Platform(owner) = self.plate(tile).state {
            return Rgb::army(&self.layout.variant, owner).mix(Rgb::WHITE, 0.2);
        }
        // If the variant colours its cells itself, the walls take up the darker of those colours.
        match self.palette.variant_dark_colour(self.layout, self.plate_index(tile)) {
            Some(dark_cell_colour) if self.chess_set.is_glass() => dark_cell_colour.mix(Rgb::WHITE, 0.3),
            Some(dark_cell_colour) => dark_cell_colour.mix(Rgb::BLACK, 0.3),
            None => self.chess_set.edge,
        }
    }

    /// Returns the colour of the bright line round the frame of a tile's plate.
    fn bevel_colour(&self, tile: usize) -> Rgb {
        if self.chess_set.is_glass() {
            self.wall_colour(tile).mix(Rgb::WHITE, 0.45)
        } else {
            let frame_colour = self.palette.frame_colour(self.layout, self.plate_index(tile));
            frame_colour.mix(self.chess_set.light, 0.3)
        }
    }
}
