//! Where each tile falls on the screen. Picking uses this, and so does all that is drawn over the view.
//!
//! A *tile* is one square that is drawn: a cell, a ghost copy of a cell beyond a glued edge, or a place in
//! a tray.

use bevy::prelude::*;

use crate::layout::{Layout, Pose, ViewProjection, is_large};

/// How far in front of a point a cell must be to hide it, in cells. Anything nearer is the point's own
/// neighbourhood on the board.
const MIN_OCCLUDER_DISTANCE: f32 = 0.9;

/// The smallest cell, in logical pixels, on which the 3D models of the pieces can be told apart.
const MIN_CELL_SIZE_FOR_MODELS: f32 = 24.0;

/// The sine of the pitch, about 60°, above which the many kinds of pieces on a large board look much alike.
const STEEP_PITCH_SINE: f32 = 0.87;

/// The height, in cells, of the point of a full-sized piece that decides whether the piece is hidden.
const PIECE_MIDDLE_HEIGHT: f32 = 0.45;

/// A piece points away from the viewer, and so stands behind its own cell, if the cosine of the angle between
/// its axis and the direction to the viewer is below this.
const POINTING_AWAY_COSINE: f32 = -0.6;

/// The board as the camera sees it in this frame.
#[derive(Resource)]
pub(crate) struct ProjectedBoard {
    /// The projection from space to the window's logical pixels.
    pub projection: ViewProjection,
    /// Each tile on the screen, in the order of the layout's tiles.
    pub tiles: Vec<ProjectedTile>,
    /// Whether the pieces are shown as flat symbols, because their 3D models could not be told apart.
    pub has_symbols: bool,
}

/// One tile on the screen. Its points are in logical pixels.
pub(crate) struct ProjectedTile {
    pub centre: Vec2,
    /// How far the tile's centre is from the camera, along the line of sight and in cells.
    pub depth: f32,
    /// The tile's corners and the middles of its sides, in order round it.
    pub outline: [Vec2; 8],
    /// The rectangle round the outline, which rules out most points cheaply.
    bounds: Rect,
    /// Whether the tile is on the far side of a curved board.
    pub is_hidden: bool,
    /// Whether a piece on the tile is hidden by a curved board. It may stick out even if its tile is hidden.
    pub is_piece_hidden: bool,
}

impl ProjectedBoard {
    /// Projects every tile of a layout. `allows_symbols` is the player's setting that lets flat symbols stand
    /// in for the models of the pieces.
    pub(super) fn new(layout: &Layout, projection: ViewProjection, allows_symbols: bool) -> ProjectedBoard {
        let tiles = layout.poses.iter().map(|pose| ProjectedTile::new(pose, &projection)).collect();
        let has_symbols = allows_symbols && !layout.is_curved() && are_models_unclear(layout, &projection);

        let mut board = ProjectedBoard { projection, tiles, has_symbols };
        if layout.is_curved() {
            board.find_hidden_tiles(layout);
        }
        board
    }

    /// Returns the square that the flat symbol of a piece covers, given the piece's foot and scale.
    pub(crate) fn symbol_area(&self, foot: Vec3, scale: f32) -> Rect {
        /// Each size of symbol has to be rendered anew. Sizes are rounded to this many steps for each
        /// cell's width, so that nearly all symbols share one.
        const SIZE_STEPS: f32 = 8.0;

        let projection = &self.projection;
        let typical_width = projection.focal / projection.distance;
        let relative_size = projection.magnification(foot) / typical_width * scale * 0.9;
        let size = (relative_size * SIZE_STEPS).round() / SIZE_STEPS * typical_width * 0.95;

        // Seen from low down, a symbol is raised so that it stands on its cell. From high up, it lies on it.
        let sine_of_pitch = projection.towards_eye().y;
        let share_raised = 0.45 * (1.0 - sine_of_pitch.powi(2));
        let centre = projection.project(foot) - Vec2::Y * share_raised * size;
        Rect::from_center_size(centre, Vec2::splat(size))
    }

    /// Notes which tiles and pieces a curved board hides from the camera.
    fn find_hidden_tiles(&mut self, layout: &Layout) {
        let eye = self.projection.eye;
        let towards_viewer = self.projection.towards_eye();

        for (tile, pose) in layout.poses.iter().enumerate() {
            let faces_away = pose.normal.dot(eye - pose.centre) < 0.0;
            self.tiles[tile].is_hidden = faces_away || self.is_behind_a_cell(layout, pose.centre);

            let piece_middle = pose.centre + pose.normal * pose.scale * PIECE_MIDDLE_HEIGHT;
            let piece_points_away = pose.normal.dot(towards_viewer) < POINTING_AWAY_COSINE;
            self.tiles[tile].is_piece_hidden =
                piece_points_away || self.is_behind_a_cell(layout, piece_middle);
        }
    }

    /// Returns whether some cell of the board is between the camera and a point in space.
    fn is_behind_a_cell(&self, layout: &Layout, point: Vec3) -> bool {
        let screen_point = self.projection.project(point);
        let max_occluder_depth = self.projection.depth(point) - MIN_OCCLUDER_DISTANCE;

        // The first tiles are the cells themselves. Ghost cells and trays hide nothing.
        let cells = &self.tiles[..layout.variant.board.cell_count()];
        cells.iter().any(|cell| cell.depth < max_occluder_depth && cell.contains(screen_point))
    }
}

/// Returns whether the 3D models of the pieces are too small, or seen too steeply, to be told apart.
fn are_models_unclear(layout: &Layout, projection: &ViewProjection) -> bool {
    let pitch_sine = projection.towards_eye().y;
    let is_too_steep = is_large(&layout.variant) && pitch_sine > STEEP_PITCH_SINE;

    let pixels_per_cell = projection.focal / projection.distance;
    let is_too_small = pixels_per_cell < MIN_CELL_SIZE_FOR_MODELS;

    is_too_steep || is_too_small
}

impl ProjectedTile {
    /// Projects the tile that has this pose. It counts as visible until it is found to be hidden.
    fn new(pose: &Pose, projection: &ViewProjection) -> ProjectedTile {
        let centre = projection.project(pose.centre);
        let outline = pose.outline.map(|point| projection.project(point));

        let mut bounds = Rect::from_center_size(centre, Vec2::ZERO);
        for point in outline {
            bounds = bounds.union_point(point);
        }

        let depth = projection.depth(pose.centre);
        ProjectedTile { centre, depth, outline, bounds, is_hidden: false, is_piece_hidden: false }
    }

    /// Returns whether a point on the screen is within the tile's outline.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        self.bounds.contains(point) && polygon_contains(&self.outline, point)
    }
}

/// Returns whether a point is inside the polygon with these corners.
///
/// This is the even-odd rule: a ray from a point inside, here to the right, crosses an odd number of sides.
pub(crate) fn polygon_contains(corners: &[Vec2], point: Vec2) -> bool {
    let mut crossings = 0;

    for (index, start) in corners.iter().enumerate() {
        let end = corners[(index + 1) % corners.len()];

        let spans_ray = (start.y > point.y) != (end.y > point.y);
        if spans_ray {
            let crossing_x = start.x + (end.x - start.x) * (point.y - start.y) / (end.y - start.y);
            if point.x < crossing_x {
                crossings += 1;
            }
        }
    }

    crossings % 2 == 1
}
