//! Lists the points that a camera must keep in view to show a board.
//!
//! A *plate* is a part of the board that moves as one, such as a level. A *sheet* is a board without levels.
//! A *tile* is one drawn square.

use glam::{Vec2, Vec3};

use super::stack::FULL_PIECE_SCALE;
use super::{FRAME, KING_HEIGHT, Layout, Plate, bases, is_sheet};

/// The space kept in view beyond the frame of a sheet, in cells.
const SHEET_PADDING: f32 = 0.1;

/// A plate that is lower than this, in cells, stands on the table and is framed together with its foot.
const ON_TABLE_HEIGHT: f32 = 0.3;

/// How far inside a plate's edge the head of a king in the corner ends, in cells.
const HEAD_INSET: f32 = 0.35;

/// The space kept in view in front of a level's name in a diagram, in cells.
const BADGE_PADDING: f32 = 0.3;

/// The directions from the middle of a plate to its corners.
const CORNER_SIGNS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(-1.0, 1.0)];

impl Layout {
    /// Returns the points that a camera must keep in view to show the whole board, or else `only_plate`
    /// with its satellites.
    pub(crate) fn hull(&self, only_plate: Option<usize>) -> Vec<Vec3> {
        if is_sheet(&self.variant) {
            return self.sheet_hull(only_plate);
        }

        let bases = bases(&self.variant);
        let mut points = Vec::new();
        for plate in 0..self.plates.len() {
            let is_wanted = only_plate.is_none_or(|only| only == plate || bases.get(plate) == Some(&only));
            if is_wanted {
                self.add_plate_hull(plate, &mut points);
            }
        }
        points
    }

    /// Returns the four corners of the top of a level or a tray with its frame, in order round it.
    pub(crate) fn frame_corners(&self, plate: usize) -> [Vec3; 4] {
        let Plate { offset, scale, .. } = self.plates[plate];
        let half_size = (self.plate_size(plate) / 2.0 + self.margin()) * scale;
        CORNER_SIGNS.map(|signs| offset + Vec3::new(signs.x * half_size.x, 0.0, signs.y * half_size.y))
    }

    /// Returns the corners of each visible tile of a sheet, and the top of a king on it.
    fn sheet_hull(&self, only_plate: Option<usize>) -> Vec<Vec3> {
        // Any cell may lie at the edge, so each is enlarged to take in a frame.
        let framed_size = 1.0 + 2.0 * (self.frame_width() + SHEET_PADDING);

        let mut points = Vec::new();
        for (tile, pose) in self.tiles.iter().zip(&self.poses) {
            let is_wanted = only_plate.is_none_or(|only| only == tile.plate);
            if is_wanted && pose.scale > 0.0 {
                let size = if tile.is_ghost { 1.0 } else { framed_size };
                points.extend(pose.corners().map(|corner| pose.centre.lerp(corner, size)));
                points.push(pose.centre + pose.normal * pose.scale * KING_HEIGHT);
            }
        }
        points
    }

    /// Adds three points for each corner of a level or tray: the top and the bottom of the frame, and the
    /// head of a king that stands there.
    fn add_plate_hull(&self, plate: usize, points: &mut Vec<Vec3>) {
        let Plate { offset, scale, .. } = self.plates[plate];
        let half_size = self.plate_size(plate) / 2.0;
        let margin = self.margin();
        let is_on_table = offset.y < ON_TABLE_HEIGHT;
        let thickness = if is_on_table { -self.table_height() } else { self.arrangement.chess_set.thickness };
        let in_space = |at: Vec2, height: f32| offset + Vec3::new(at.x, height, at.y) * scale;

        for signs in CORNER_SIGNS {
            let frame_corner = signs * (half_size + margin);
            let head = signs * (half_size - HEAD_INSET);
            points.push(in_space(frame_corner, 0.0));
            points.push(in_space(frame_corner, -thickness));
            points.push(in_space(head, KING_HEIGHT * FULL_PIECE_SCALE));
        }
    }

    /// Returns the points that a diagram must keep in view: the frames, the ghosts, and the levels' names.
    ///
    /// `yaw` is the side from which the diagram is read, in radians.
    pub(crate) fn outline_from_above(&self, yaw: f32) -> Vec<Vec3> {
        let mut points = Vec::new();
        for border in &self.borders {
            for end in [-0.5, 0.5] {
                points.push(self.point(border.tile, border.tile_coordinates(end, FRAME)).position);
            }
        }

        for (tile, pose) in self.tiles.iter().zip(&self.poses) {
            if tile.is_ghost {
                points.extend(pose.outline);
            }
        }

        let towards_viewer = Vec3::new(yaw.sin(), 0.0, yaw.cos());
        for (_plate, badge) in self.badges(towards_viewer) {
            points.push(badge + towards_viewer * BADGE_PADDING);
        }
        points
    }
}
