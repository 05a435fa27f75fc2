//! Where the names of levels, files and ranks go: always on the sides that face the viewer.

use glam::Vec3;

use super::border::outward;
use super::{FRAME, Layout, Plate, PlateState, bases, is_sheet, stack};
use crate::rules::{Cell, Side};

pub(crate) struct Label {
    pub position: Vec3,
    pub text: String,
    pub plate: usize,
}

impl Layout {
    /// Otherwise the levels are above each other, and their names stand beside them.
    pub(crate) fn badges_in_front(&self) -> bool {
        self.arrangement.spread > 1.5
    }

    /// The plates that are named, with the places of their names for a viewer in the direction `towards`.
    pub(crate) fn badges(&self, towards: Vec3) -> Vec<(usize, Vec3)> {
        if is_sheet(&self.variant) || self.board_plates() == 1 {
            return Vec::new();
        }
        if self.variant.board.has_plates() {
            return self.badges_of_offset_plates(towards);
        }
        let (near, _) = near_sides(towards);
        let left = Vec3::new(-towards.z, 0.0, towards.x).normalize_or(Vec3::NEG_X);
        let place = |plate: &Plate| {
            let half = (self.plate_size(0) / 2.0 + self.margin()) * plate.scale;
            let leftmost = Vec3::new(half.x, 0.0, half.y) * (left * 8.0).clamp(Vec3::NEG_ONE, Vec3::ONE);
            let gap = stack::BADGE * if self.arrangement.plan { 0.45 } else { 0.7 };
            plate.offset
                + if self.badges_in_front() { Vec3::Z * near * (half.y + gap) } else { leftmost + left * gap }
        };
        self.plates[..self.board_plates()].iter().map(place).enumerate().collect()
    }

    /// A satellite's name stands on the side away from its base, and a base's before it.
    fn badges_of_offset_plates(&self, towards: Vec3) -> Vec<(usize, Vec3)> {
        let ((near, side), is_flat) = (near_sides(towards), self.arrangement.spread > 2.5);
        let right = Vec3::new(towards.z, 0.0, -towards.x).normalize_or(Vec3::X);
        let place = |(index, base): (usize, usize)| {
            let (plate, half) = (&self.plates[index], self.plate_size(index) / 2.0 + self.margin());
            let away = plate.rest - self.plates[base].rest;
            let offset = match (index == base, is_flat) {
                (true, true) => Vec3::Z * near * (half.y + 0.5),
                (true, false) => Vec3::new(side * (half.x + 0.45), -0.2, 0.0),
                (false, true) if plate.state == PlateState::Vacant => Vec3::ZERO,
                (false, true) => Vec3::Z * -away.z.signum() * (half.y + 0.32),
                (false, false) => right * away.dot(right).signum() * (half.length() + 0.4),
            };
            (plate.state != PlateState::Vacant || self.arrangement.plan)
                .then_some((index, plate.offset + offset))
        };
        bases(&self.variant).into_iter().enumerate().filter_map(place).collect()
    }

    /// What a diagram must keep in view: the frames, and the names below them.
    pub(crate) fn outline_from_above(&self, yaw: f32) -> Vec<Vec3> {
        let towards = Vec3::new(yaw.sin(), 0.0, yaw.cos());
        let rims = self.borders.iter().flat_map(|&border| {
            [-0.5, 0.5].map(|along| self.point(border.tile, border.at(along, FRAME)).position)
        });
        let ghosts = self
            .tiles
            .iter()
            .zip(&self.poses)
            .filter(|(tile, _)| tile.ghost)
            .flat_map(|(_, pose)| pose.outline);
        rims.chain(ghosts)
            .chain(self.badges(towards).into_iter().map(|(_, badge)| badge + towards * 0.3))
            .collect()
    }

    /// File letters and rank numbers, on the frames.
    pub(crate) fn coordinates(&self, towards: Vec3) -> Vec<Label> {
        let board = &self.variant.board;
        let (near, left) = near_sides(towards);
        let file_side = if near > 0.0 || board.patches() > 1 { Side::Bottom } else { Side::Top };
        let rank_side = if left < 0.0 || board.patches() > 1 { Side::Left } else { Side::Right };
        let is_cut = |cell: Cell, side| board.crossing(cell, side).is_some();
        let mut labels = Vec::new();
        for cell in board.cells().filter(|cell| !self.is_curved() && self.poses[cell.index()].scale > 0.0) {
            for side in [file_side, rank_side] {
                let is_on_plate = |next: Cell| board.plate_of(next) == board.plate_of(cell);
                // The rim of a hole has no names.
                let reach = if board.has_missing_cells() { board.files().max(board.ranks()) } else { 1 };
                let mut beyond = (1..=reach as i8)
                    .filter_map(|far| board.shifted(cell, side.outward().map(|part| part * far)));
                if beyond.any(is_on_plate) || is_cut(cell, side) {
                    continue;
                }
                // In the cube the near frame is too thin to hold a letter, which then hangs over its edge.
                let hangs = side == file_side && self.is_cube();
                let overhang = if hangs { (0.45 - towards.y.abs()).max(0.0) * 1.6 } else { 0.0 };
                let at = outward(side) * (0.5 + self.margin() / 2.0 + overhang);
                let text = match side == file_side {
                    true => board.file_letter(cell).into(),
                    false => board.rank_number(cell).to_string(),
                };
                let tile = cell.index();
                labels.push(Label {
                    position: self.point(tile, at).position,
                    text,
                    plate: self.tiles[tile].plate,
                });
            }
        }
        labels
    }
}

/// The signs of z for the near side, and of x for the side that the pieces lean away from.
fn near_sides(towards: Vec3) -> (f32, f32) {
    let near = if towards.z >= 0.0 { 1.0 } else { -1.0 };
    (near, if towards.x.abs() > 0.1 { towards.x.signum() } else { -near })
}
