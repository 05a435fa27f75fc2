//! Places the badges, which show the names of levels, on the sides that face the viewer.
//!
//! All lengths are in cells.
//!
//! A *plate* is a part of the board that moves as one, such as a level. *Named plates* are small boards that
//! the variant lists one by one, as Tri-Dimensional Chess does. A *satellite* is a small plate that stands
//! over a larger one, its *base*. The *spread* says how far the levels are slid apart.

use glam::Vec3;

use super::{Layout, Plate, PlateState, bases, is_sheet};

/// The space that is kept free for a badge beside a level or in front of it.
pub(super) const BADGE_SPACE: f32 = 1.0;
/// The distance from a level's frame to the middle of its badge.
const LEVEL_BADGE_GAP: f32 = BADGE_SPACE * 0.7;
/// The distance from a level's corner to the middle of a badge that sits on it.
const CORNER_BADGE_GAP: f32 = 0.2;
/// The distance from a level's frame to the middle of its badge in a diagram.
const DIAGRAM_BADGE_GAP: f32 = BADGE_SPACE * 0.5;

/// The distance from a base's frame to its badge, when the plates lie flat.
const FLAT_BASE_GAP: f32 = 0.5;
/// The distance from a base's frame to its badge, when the plates are raised.
const RAISED_BASE_GAP: f32 = 0.45;
/// How far below a raised base its badge hangs.
const RAISED_BASE_DROP: f32 = 0.2;
/// The distance from a satellite's frame to its badge, when the plates lie flat.
const FLAT_SATELLITE_GAP: f32 = 0.32;
/// The distance from the circle round a satellite to its badge, when the plates are raised.
const RAISED_SATELLITE_GAP: f32 = 0.4;

/// The spread beyond which the levels are no longer above each other.
const IN_FRONT_SPREAD: f32 = 1.5;
/// The spread beyond which named plates count as lying flat on the table.
const FLAT_SPREAD: f32 = 2.5;

/// How quickly a badge slides from one corner of its level to the next as the camera goes round.
const CORNER_SNAP: f32 = 8.0;
/// A viewer whose direction has no larger x than this looks straight along the files.
const HEAD_ON_LIMIT: f32 = 0.1;

/// The two sides of a plate on which labels can be read, each as the sign of an axis: 1 or -1.
#[derive(Clone, Copy)]
pub(super) struct NearSides {
    /// The side that the pieces seem to lean away from, or the viewer's left if they look head-on.
    pub x_sign: f32,
    /// The end that is nearer to the viewer.
    pub z_sign: f32,
}

impl NearSides {
    pub(super) fn new(towards_viewer: Vec3) -> NearSides {
        let z_sign = if towards_viewer.z >= 0.0 { 1.0 } else { -1.0 };
        let x_sign = if towards_viewer.x.abs() > HEAD_ON_LIMIT { towards_viewer.x.signum() } else { -z_sign };
        NearSides { x_sign, z_sign }
    }
}

impl Layout {
    /// Returns whether the badges stand in front of their levels. Otherwise they stand beside them.
    pub(crate) fn badges_in_front(&self) -> bool {
        self.arrangement.spread > IN_FRONT_SPREAD && !self.is_tower()
    }

    /// Returns whether each badge sits on its level's near left corner. That is so once the levels have slid
    /// out of a tower, and leave no space between them.
    pub(crate) fn badges_on_corners(&self) -> bool {
        self.arrangement.spread > IN_FRONT_SPREAD && self.is_tower()
    }

    /// Returns the index of each plate that has a badge, with the badge's position.
    pub(crate) fn badges(&self, towards_viewer: Vec3) -> Vec<(usize, Vec3)> {
        if is_sheet(&self.variant) || self.board_plate_count() == 1 {
            return Vec::new();
        }
        if self.variant.board.has_named_plates() {
            return self.badges_of_named_plates(towards_viewer);
        }

        let levels = &self.plates[..self.board_plate_count()];
        let positions =
            levels.iter().map(|level| level.offset + self.level_badge_offset(level, towards_viewer));
        positions.enumerate().collect()
    }

    /// Returns the offset from the middle of a level to its badge.
    fn level_badge_offset(&self, level: &Plate, towards_viewer: Vec3) -> Vec3 {
        // All levels have the size of the first.
        let half_size = (self.plate_size(0) / 2.0 + self.margin()) * level.scale;
        let gap = if self.arrangement.is_diagram { DIAGRAM_BADGE_GAP } else { LEVEL_BADGE_GAP };
        if self.badges_in_front() {
            return Vec3::Z * NearSides::new(towards_viewer).z_sign * (half_size.y + gap);
        }

        if self.badges_on_corners() {
            let z_sign = NearSides::new(towards_viewer).z_sign;
            return Vec3::new(-half_size.x - CORNER_BADGE_GAP, 0.0, half_size.y) * z_sign;
        }

        let left = Vec3::new(-towards_viewer.z, 0.0, towards_viewer.x).normalize_or(Vec3::NEG_X);
        // This is the sign of `left` on each axis, softened so that the badge does not jump.
        let corner_signs = (left * CORNER_SNAP).clamp(Vec3::NEG_ONE, Vec3::ONE);
        let leftmost_corner = Vec3::new(half_size.x, 0.0, half_size.y) * corner_signs;
        leftmost_corner + left * gap
    }

    /// Returns the badges of a board of named plates. Only a diagram names the vacant plates.
    fn badges_of_named_plates(&self, towards_viewer: Vec3) -> Vec<(usize, Vec3)> {
        let mut badges = Vec::new();
        for (index, base) in bases(&self.variant).into_iter().enumerate() {
            let plate = &self.plates[index];
            if plate.state == PlateState::Vacant && !self.arrangement.is_diagram {
                continue;
            }
            let offset = if index == base {
                self.base_badge_offset(base, towards_viewer)
            } else {
                self.satellite_badge_offset(index, base, towards_viewer)
            };
            badges.push((index, plate.offset + offset));
        }
        badges
    }

    /// Returns the offset from the middle of a base to its badge: in front if it lies flat, else beside it.
    fn base_badge_offset(&self, base: usize, towards_viewer: Vec3) -> Vec3 {
        let near = NearSides::new(towards_viewer);
        let half_size = self.plate_size(base) / 2.0 + self.margin();
        if self.arrangement.spread > FLAT_SPREAD {
            Vec3::Z * near.z_sign * (half_size.y + FLAT_BASE_GAP)
        } else {
            Vec3::new(near.x_sign * (half_size.x + RAISED_BASE_GAP), -RAISED_BASE_DROP, 0.0)
        }
    }

    /// Returns the offset from the middle of a satellite to its badge.
    fn satellite_badge_offset(&self, satellite: usize, base: usize, towards_viewer: Vec3) -> Vec3 {
        let plate = &self.plates[satellite];
        let half_size = self.plate_size(satellite) / 2.0 + self.margin();
        let from_base = plate.rest - self.plates[base].rest;
        let is_flat = self.arrangement.spread > FLAT_SPREAD;

        if !is_flat {
            // The badge stands to the viewer's left or right, whichever is away from the base.
            let right = Vec3::new(towards_viewer.z, 0.0, -towards_viewer.x).normalize_or(Vec3::X);
            right * from_base.dot(right).signum() * (half_size.length() + RAISED_SATELLITE_GAP)
        } else if plate.state == PlateState::Vacant {
            Vec3::ZERO
        } else {
            // The badge stands at the end that is nearer to the base's middle rank.
            Vec3::Z * -from_base.z.signum() * (half_size.y + FLAT_SATELLITE_GAP)
        }
    }
}
