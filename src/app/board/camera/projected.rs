//! Where each tile falls on the screen, for picking and for the marks that are drawn over the view.

use bevy::prelude::*;

use crate::layout::{Layout, Pose, ViewProjection, is_large};

/// Surfaces nearer than this to a point are its own neighbourhood, and do not hide it.
const OWN_NEIGHBOURHOOD: f32 = 0.9;
/// In pixels, for figures.
const SMALLEST_CELL: f32 = 24.0;
/// The sine of the pitch from which the many kinds of a large board look much alike.
const STEEP: f32 = 0.87;

#[derive(Resource)]
pub(crate) struct ProjectedBoard {
    pub projection: ViewProjection,
    pub tiles: Vec<ProjectedTile>,
    /// The cells are too small for figures, so the pieces are shown as flat symbols.
    pub has_symbols: bool,
}

pub(crate) struct ProjectedTile {
    pub centre: Vec2,
    pub depth: f32,
    pub outline: [Vec2; 8],
    bounds: Rect,
    /// It is on the far side of a curved board.
    pub hidden: bool,
    pub piece_hidden: bool,
}

impl ProjectedTile {
    pub(crate) fn contains(&self, place: Vec2) -> bool {
        self.bounds.contains(place) && contains(&self.outline, place)
    }
}

pub(crate) fn contains(polygon: &[Vec2], place: Vec2) -> bool {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossed = sides.filter(|&(a, b)| {
        (a.y > place.y) != (b.y > place.y) && place.x < a.x + (b.x - a.x) * (place.y - a.y) / (b.y - a.y)
    });
    crossed.count() % 2 == 1
}

impl ProjectedBoard {
    pub(crate) fn new(layout: &Layout, projection: ViewProjection, allows_symbols: bool) -> ProjectedBoard {
        let tile = |pose: &Pose| {
            let (centre, outline) =
                (projection.project(pose.centre), pose.outline.map(|point| projection.project(point)));
            let bounds =
                outline.iter().fold(Rect::from_center_size(centre, Vec2::ZERO), |all, &p| all.union_point(p));
            ProjectedTile {
                centre,
                depth: projection.depth(pose.centre),
                outline,
                bounds,
                hidden: false,
                piece_hidden: false,
            }
        };
        let is_steep = is_large(&layout.variant) && projection.towards().y > STEEP;
        let is_small = projection.focal / projection.distance < SMALLEST_CELL;
        let has_symbols = allows_symbols && !layout.is_curved() && (is_steep || is_small);
        let mut projected =
            ProjectedBoard { projection, has_symbols, tiles: layout.poses.iter().map(tile).collect() };
        for (index, pose) in layout.poses.iter().enumerate().filter(|_| layout.is_curved()) {
            let turned_away = pose.normal.dot(projection.eye - pose.centre) < 0.0;
            projected.tiles[index].hidden = turned_away || projected.hides(layout, pose.centre);
            projected.tiles[index].piece_hidden = projected
                .hides(layout, pose.centre + pose.normal * pose.scale * 0.45)
                || pose.normal.dot(projection.towards()) < -0.6;
        }
        projected
    }

    /// Whether a curved board is between the eye and a point.
    pub(crate) fn hides(&self, layout: &Layout, point: Vec3) -> bool {
        let (place, depth) =
            (self.projection.project(point), self.projection.depth(point) - OWN_NEIGHBOURHOOD);
        let cells = &self.tiles[..layout.variant.board.cell_count()];
        layout.is_curved() && cells.iter().any(|tile| tile.depth < depth && tile.contains(place))
    }
}
