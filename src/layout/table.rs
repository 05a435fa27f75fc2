//! The table under the set, and the places on it for captured pieces.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Layout, Spread, is_sheet};
use crate::rules::Player;

/// From one captured piece to the next.
const STEP: f32 = 0.72;

/// The height that a stand of curved arms adds.
const ARMS: f32 = 0.8;

impl Layout {
    pub(crate) fn table_height(&self) -> f32 {
        let set = self.arrangement.chess_set;
        if !is_sheet(&self.variant) {
            return if self.variant.board.has_plates() {
                -set.stand.foot() - ARMS * (Spread::MOST - self.arrangement.spread).min(1.0)
            } else {
                -set.stand.foot()
            };
        }
        let lowest = self.poses.iter().map(|pose| pose.centre.y).fold(0.0, f32::min);
        lowest - set.thickness - 1.6 * self.arrangement.curve
    }

    /// The corners of what the set covers, seen from above, with no level pulled out.
    pub(crate) fn footprint(&self) -> (Vec2, Vec2) {
        let corners = self.tiles.iter().zip(&self.poses).flat_map(|(tile, pose)| {
            let pull = self.plates[tile.plate].offset - self.plates[tile.plate].rest;
            [0, 2, 4, 6].map(|corner| (pose.outline[corner] - pull).xz())
        });
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        (low - self.margin(), high + self.margin())
    }

    /// Where a player's pieces stand once they are taken, by their number: before a staircase, where
    /// it rises clear of the table, on the left of a stack, and else on the right of whoever sits at `seat`.
    pub(crate) fn captured_places(&self, seat: Player) -> impl Fn(Player, usize) -> Vec3 + use<> {
        let (low, high) = self.footprint();
        let (middle, half, height) = (low.midpoint(high), (high - low) / 2.0, self.table_height());
        let is_stair = !is_sheet(&self.variant)
            && !self.variant.board.has_plates()
            && (self.arrangement.spread - Spread::Staircase.amount()).abs() < 0.5;
        let players = self.variant.players().len();
        let (first, along, across, length) = if is_stair {
            let sign = if self.arrangement.lean < 0.0 { -1.0 } else { 1.0 };
            let first = middle + Vec2::new(-0.25 * half.x, half.y + 1.1) * sign;
            (first, Vec2::X * sign, Vec2::Y * sign, 1.2 * half.x)
        } else {
            let yaw = if is_sheet(&self.variant) {
                super::sheet::seat(&self.variant.board, seat).yaw
            } else {
                std::f32::consts::PI * seat.index() as f32
            };
            let (right, towards) = (Vec2::from_angle(-yaw), Vec2::from_angle(-yaw).perp());
            let reach = |way: Vec2| match is_sheet(&self.variant) {
                true => {
                    self.poses.iter().map(|pose| (pose.centre.xz() - middle).dot(way)).fold(0.0, f32::max)
                        + 1.0
                }
                false => half.dot(way.abs()),
            };
            let depth = reach(towards).min(4.0);
            // Seen from low down, whatever stands behind the levels seems to stand on them.
            if !is_sheet(&self.variant) && self.arrangement.spread < 1.5 {
                let first = middle - right * (reach(right) + 1.3) + towards * (reach(towards) - 0.4);
                (first, -towards, -right, depth)
            } else {
                (
                    middle + right * (reach(right) + 0.5) - towards * 0.7 * reach(towards),
                    towards,
                    right,
                    1.4 * depth,
                )
            }
        };
        let in_a_row = (length / STEP).max(4.0) as usize;
        move |owner, number| {
            let row = number / in_a_row * players + owner.index();
            let at = first + along * STEP * (number % in_a_row) as f32 + across * STEP * 1.25 * row as f32;
            Vec3::new(at.x, height, at.y)
        }
    }
}
