//! Places the plates of a board of named plates, which need not lie right above each other.
//!
//! In the cube and the stack every plate lies over its own files and ranks. In the staircase and side by
//! side, each satellite lies flat beside its base (see `satellites`). All lengths are in cells.
//!
//! *Named plates* are small boards that the variant lists one by one, as Tri-Dimensional Chess does. A
//! *satellite* is a small plate that stands over a larger one, its *base*. The *spread* says how far the
//! levels are slid apart, and its *stops* are the cube, the stack, the staircase and side by side.

use glam::{Vec2, Vec3};

use super::badges::BADGE_SPACE;
use super::rows::Rows;
use super::satellites::Groups;
use super::seats::rows_pitch;
use super::spread::blend_stops;
use super::stack::{self, PULL_LIFT};
use super::trays::tray_size;
use super::{Layout, Plate, PlateState, Spread, bases, tray_count};
use crate::rules::PlateId;

/// The height from one level to the next in the cube.
const CUBE_RISE: f32 = 1.55;
/// The height from one level to the next in the stack.
const STACK_RISE: f32 = 2.0;
/// The height from one level to the next in the staircase.
const STAIRCASE_RISE: f32 = 0.6;
/// How much longer a satellite's post is in the stack, so that the pieces under it show.
const POST_EXTENSION: f32 = 0.62;

/// The gap between two steps of the staircase, seen from above.
const STEP_GAP: f32 = 0.3;
/// The gap between two trays.
const TRAY_GAP: f32 = 1.0;
/// How much more than the board's width a plate moves when it is fully pulled out.
const PULL_GAP: f32 = 1.4;

/// The gaps between the columns and between the rows of groups side by side. A row's gap holds its names.
const ROWS_GAP: Vec2 = Vec2::new(0.6, BADGE_SPACE + 0.4);
/// The gaps between the groups of a diagram.
const DIAGRAM_ROWS_GAP: Vec2 = Vec2::new(0.4, 0.9);

/// The largest size of the pieces on such a board.
const LARGEST_PIECE_SCALE: f32 = 0.98;

/// Places the board's plates, and then the trays.
pub(super) fn place_plates(layout: &Layout) -> Vec<Plate> {
    let arrangement = &layout.arrangement;
    let spacing = PlateSpacing::new(layout);
    let full_pull = blend_stops(arrangement.spread, |stop| spacing.full_pull(stop), Vec3::lerp);

    let plate_count = layout.board_plate_count() + tray_count(&layout.variant);
    let mut plates = Vec::with_capacity(plate_count);
    for plate in 0..plate_count {
        let rest = blend_stops(arrangement.spread, |stop| spacing.offset(stop, plate), Vec3::lerp);
        let offset = rest + full_pull * arrangement.pull(plate);
        plates.push(Plate { offset, rest, state: plate_state(layout, plate), ..Plate::default() });
    }
    plates
}

/// Returns the size of the pieces, which grow as the cube opens into the stack.
pub(super) fn piece_scale(layout: &Layout) -> f32 {
    stack::piece_scale(layout).min(LARGEST_PIECE_SCALE)
}

/// Returns whether a plate is fixed, holds a platform, or is an empty place for one.
fn plate_state(layout: &Layout, plate: usize) -> PlateState {
    let id = PlateId(plate as u8);
    let is_tray = plate >= layout.board_plate_count();
    if is_tray || !layout.variant.is_movable(id) {
        return PlateState::Fixed;
    }
    match layout.arrangement.platforms.owner(id) {
        Some(owner) => PlateState::Platform(owner),
        None if layout.arrangement.offered.contains(&id) => PlateState::Offered,
        None => PlateState::Vacant,
    }
}

/// The distances between the plates of one layout, at every stop of the spread.
struct PlateSpacing {
    groups: Groups,
    /// The files and ranks of the whole board.
    board_size: Vec2,
    /// The width and depth of a tray with its frame.
    tray_size: Vec2,
    /// The distance from one group of the staircase to the next, towards the higher ranks.
    stair_run: f32,
    /// The offset of each group, and then of each tray, when they lie side by side.
    side_by_side: Vec<Vec3>,
}

impl PlateSpacing {
    fn new(layout: &Layout) -> PlateSpacing {
        let variant = &layout.variant;
        let is_diagram = layout.arrangement.is_diagram;
        let groups = Groups::new(variant, layout.margin());
        let trays = tray_count(variant);
        let tray_size = tray_size(variant) + 2.0 * layout.margin();

        let rows = Rows {
            panel_size: if trays > 0 { groups.largest_size.max(tray_size) } else { groups.largest_size },
            gap: if is_diagram { DIAGRAM_ROWS_GAP } else { ROWS_GAP },
            foreshortening: if is_diagram { 1.0 } else { rows_pitch(variant).to_radians().sin() },
            board_panels: groups.count(),
            trays,
        };
        PlateSpacing {
            board_size: stack::level_size(&variant.board),
            tray_size,
            stair_run: groups.largest_depth() + 2.0 * layout.margin() + STEP_GAP,
            side_by_side: rows.offsets(layout),
            groups,
        }
    }

    /// Returns where a plate or a tray rests at one stop of the spread.
    fn offset(&self, stop: Spread, plate: usize) -> Vec3 {
        let groups = &self.groups;
        let first_tray = groups.bases.len();
        if plate >= first_tray {
            return self.tray_offset(stop, plate - first_tray);
        }

        let bounds = groups.bounds[plate];
        let from_board_centre = bounds.centre() - self.board_size / 2.0;
        match stop {
            Spread::Cube => in_space(from_board_centre, bounds.level as f32 * CUBE_RISE),
            Spread::Stack => {
                let extension = if groups.is_base(plate) { 0.0 } else { POST_EXTENSION };
                in_space(from_board_centre, bounds.level as f32 * STACK_RISE + extension)
            }
            Spread::Staircase => self.staircase_offset(plate),
            Spread::SideBySide => {
                self.side_by_side[groups.group_of(plate)] + in_space(groups.flat_offsets[plate], 0.0)
            }
        }
    }

    /// Returns where a plate rests in the staircase, each step of which is one flat group.
    fn staircase_offset(&self, plate: usize) -> Vec3 {
        let groups = &self.groups;
        let base = groups.bounds[groups.bases[plate]];
        let middle_step = (groups.count() - 1) as f32 / 2.0;
        let steps_from_middle = groups.group_of(plate) as f32 - middle_step;

        let base_position =
            Vec2::new(base.centre().x - self.board_size.x / 2.0, steps_from_middle * self.stair_run);
        in_space(groups.flat_offsets[plate] + base_position, base.level as f32 * STAIRCASE_RISE)
    }

    /// Returns where a tray rests: in the rows, or else on White's right, one tray behind the other.
    fn tray_offset(&self, stop: Spread, tray: usize) -> Vec3 {
        if stop == Spread::SideBySide {
            return self.side_by_side[self.groups.count() + tray];
        }
        let to_the_right = (self.board_size.x + self.tray_size.x) / 2.0 + 2.0 * BADGE_SPACE;
        let away_from_white = (tray as f32 - 0.5) * (self.tray_size.y + TRAY_GAP);
        in_space(Vec2::new(to_the_right, away_from_white), 0.0)
    }

    /// Returns how a plate moves when it is fully pulled out.
    fn full_pull(&self, stop: Spread) -> Vec3 {
        match stop {
            Spread::SideBySide => Vec3::Y * PULL_LIFT,
            _ => Vec3::X * (self.board_size.x + PULL_GAP),
        }
    }
}

/// Converts files, ranks and a height to a position in space.
fn in_space(files_and_ranks: Vec2, height: f32) -> Vec3 {
    Vec3::new(files_and_ranks.x, height, -files_and_ranks.y)
}

impl Layout {
    /// Returns where a satellite's post stands: on its base, or on the table once it has slid aside.
    pub(crate) fn foot_of_post(&self, plate: usize) -> Vec3 {
        let base = bases(&self.variant)[plate];
        let satellite_position = self.plates[plate].rest;
        let base_position = self.plates[base].rest;

        let base_half_width = self.plate_size(base).x / 2.0 + self.margin();
        let is_beside_base = (satellite_position - base_position).x.abs() > base_half_width;
        let height = if is_beside_base { self.table_height() } else { base_position.y };
        satellite_position.with_y(height)
    }
}
