//! Finds places on the table for the captured pieces.
//!
//! They stand in rows, and the rows belong to the players in turn. A `Vec2` here is x and z on the table,
//! and lengths are in cells.
//!
//! A *sheet* is a board without levels. The *spread* says how far the levels are slid apart.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::seats::seat_at_flat_sheet;
use super::{Layout, Spread, is_sheet};
use crate::rules::Player;

/// The distance from one captured piece to the next in a row.
const PIECE_SPACING: f32 = 0.72;
/// The distance from one row to the next, as a multiple of [`PIECE_SPACING`].
const ROW_SPACING_FACTOR: f32 = 1.7;
/// The number of pieces that a row holds however small the board is.
const FEWEST_IN_A_ROW: f32 = 4.0;

/// The gap between a staircase and the first row in front of it.
const STAIRCASE_GAP: f32 = 1.1;
/// The gap between a stack and the first row on its left, which leaves space for the levels' names.
const LEFT_GAP: f32 = 1.3;
/// How far behind a stack's near edge the rows on its left begin.
const LEFT_SETBACK: f32 = 0.4;
/// The gap between the board and the first row on its right.
const RIGHT_GAP: f32 = 0.5;
/// The most of the board's half depth that counts towards the length of a row beside it.
const LONGEST_HALF_DEPTH: f32 = 4.0;
/// How far a sheet is taken to reach beyond the middle of its outermost tile.
const SHEET_OVERHANG: f32 = 1.0;

/// The spread below which the levels count as standing above each other.
const UPRIGHT_SPREAD_LIMIT: f32 = 1.5;

/// Where the rows of captured pieces lie.
struct CapturedRows {
    /// The place of the first piece of the first row.
    start: Vec2,
    /// The unit direction in which a row runs.
    along: Vec2,
    /// The unit direction from one row to the next.
    across: Vec2,
    row_length: f32,
}

impl Layout {
    /// Returns a function that says where a captured piece stands, given its owner and its number among
    /// that owner's captured pieces.
    ///
    /// The pieces stand in front of a staircase, on the left of a stack, and otherwise on the right of the
    /// player who sits at `seat`.
    pub(crate) fn captured_places(&self, seat: Player) -> impl Fn(Player, usize) -> Vec3 + use<> {
        let (low, high) = self.footprint();
        let middle = low.midpoint(high);
        let half_size = (high - low) / 2.0;
        let rows = if self.is_staircase() {
            self.rows_before_staircase(middle, half_size)
        } else {
            self.rows_beside_board(middle, half_size, seat)
        };

        let height = self.table_height();
        let players = self.variant.players().len();
        let pieces_per_row = (rows.row_length / PIECE_SPACING).max(FEWEST_IN_A_ROW) as usize;
        move |owner, number| {
            let row = number / pieces_per_row * players + owner.index();
            let along_row = rows.along * PIECE_SPACING * (number % pieces_per_row) as f32;
            let to_row = rows.across * PIECE_SPACING * ROW_SPACING_FACTOR * row as f32;
            let place = rows.start + along_row + to_row;
            Vec3::new(place.x, height, place.y)
        }
    }

    /// Returns whether the board has plain levels, and their spread is nearest to that of the staircase.
    fn is_staircase(&self) -> bool {
        !is_sheet(&self.variant)
            && !self.variant.board.has_named_plates()
            && (self.arrangement.spread - Spread::Staircase.amount()).abs() < 0.5
    }

    /// Lays the rows in front of the part of a staircase that rises clear of the table.
    fn rows_before_staircase(&self, middle: Vec2, half_size: Vec2) -> CapturedRows {
        // A staircase that is turned round for Black has the rows turned with it.
        let sign = if self.arrangement.lean < 0.0 { -1.0 } else { 1.0 };
        // The rows run from a little below the middle step almost to the top.
        let start_x = -0.25 * half_size.x;
        let row_length = 1.2 * half_size.x;
        CapturedRows {
            start: middle + Vec2::new(start_x, half_size.y + STAIRCASE_GAP) * sign,
            along: Vec2::X * sign,
            across: Vec2::Y * sign,
            row_length,
        }
    }

    /// Lays the rows on one side of the board, as the player at `seat` sees it.
    fn rows_beside_board(&self, middle: Vec2, half_size: Vec2, seat: Player) -> CapturedRows {
        let yaw = if is_sheet(&self.variant) {
            seat_at_flat_sheet(&self.variant.board, seat).yaw
        } else {
            PI * seat.index() as f32
        };
        let right = Vec2::from_angle(-yaw);
        let towards_seat = right.perp();
        let half_width = self.reach_from_middle(middle, half_size, right);
        let half_depth = self.reach_from_middle(middle, half_size, towards_seat);
        let usable_half_depth = half_depth.min(LONGEST_HALF_DEPTH);

        // Seen from low down, whatever stands behind the levels seems to stand on them. So beside a stack
        // the rows keep to the near left.
        if !is_sheet(&self.variant) && self.arrangement.spread < UPRIGHT_SPREAD_LIMIT {
            return CapturedRows {
                start: middle - right * (half_width + LEFT_GAP) + towards_seat * (half_depth - LEFT_SETBACK),
                along: -towards_seat,
                across: -right,
                row_length: usable_half_depth,
            };
        }

        // The rows run towards the seat, along this share of the board's depth.
        let depth_share = 0.7;
        CapturedRows {
            start: middle + right * (half_width + RIGHT_GAP) - towards_seat * depth_share * half_depth,
            along: towards_seat,
            across: right,
            row_length: 2.0 * depth_share * usable_half_depth,
        }
    }

    /// Returns how far the set reaches in a direction, given the middle and half size of its footprint.
    fn reach_from_middle(&self, middle: Vec2, half_size: Vec2, direction: Vec2) -> f32 {
        if !is_sheet(&self.variant) {
            return half_size.dot(direction.abs());
        }
        // A sheet need not be a rectangle, so its tiles are measured one by one.
        let distances = self.poses.iter().map(|pose| (pose.centre.xz() - middle).dot(direction));
        distances.fold(0.0, f32::max) + SHEET_OVERHANG
    }
}
