//! Says how low the table under the chess set is, and how much of it the set covers.

use glam::{Vec2, Vec3Swizzles};

use super::{Layout, Spread, is_sheet};

/// The height that a stand of curved arms adds under a board of named plates, in cells.
const ARMS_HEIGHT: f32 = 1.0;

/// How far a fully curled board floats above the table, in cells.
const CURLED_CLEARANCE: f32 = 1.6;

impl Layout {
    /// Returns the y of the table top, which is below 0.
    pub(crate) fn table_height(&self) -> f32 {
        let chess_set = self.arrangement.chess_set;
        if is_sheet(&self.variant) {
            let lowest_tile = self.poses.iter().map(|pose| pose.centre.y).fold(0.0, f32::min);
            return lowest_tile - chess_set.thickness - CURLED_CLEARANCE * self.arrangement.curve;
        }

        let under_foot = -chess_set.stand.lowest_level_height();
        if !self.variant.board.has_named_plates() {
            return under_foot;
        }
        // The arms shrink away between the staircase and side by side.
        let arms_share = (Spread::MAX - self.arrangement.spread).min(1.0);
        under_foot - ARMS_HEIGHT * arms_share
    }

    /// Returns the lowest and the highest x and z of what the set covers, with no level pulled out.
    pub(crate) fn footprint(&self) -> (Vec2, Vec2) {
        let mut low = Vec2::MAX;
        let mut high = Vec2::MIN;
        for (tile, pose) in self.tiles.iter().zip(&self.poses) {
            let plate = &self.plates[tile.plate];
            let pull = plate.offset - plate.rest;
            for corner in pose.corners() {
                let at_rest = (corner - pull).xz();
                low = low.min(at_rest);
                high = high.max(at_rest);
            }
        }
        (low - self.margin(), high + self.margin())
    }
}
