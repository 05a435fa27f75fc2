//! Plates side by side, in rows.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3};

use super::{Layout, is_sheet, plate_count, plate_of};
use crate::rules::{Cell, Position, Variant};

/// The size of a level with few pieces, which can still be read.
const IDLE_SCALE: f32 = 0.52;

/// A staircase of so many wide levels would make the pieces specks.
pub(crate) fn is_large(variant: &Variant) -> bool {
    !is_sheet(variant)
        && !variant.board.has_plates()
        && variant.board.levels() * (variant.board.files() + 1) > 42
}

/// By plate. On a large board the levels in play take the room from those with at most half their
/// share of the pieces. So a piece that strays to one of those does not make the board shift.
pub(crate) fn level_scales(variant: &Variant, occupied: impl Iterator<Item = Cell>) -> Vec<f32> {
    if !is_large(variant) || variant.has_reserves() {
        return Vec::new();
    }
    let mut counts = vec![0; plate_count(variant)];
    occupied.for_each(|cell| counts[plate_of(&variant.board, cell)] += 1);
    let total: usize = counts.iter().sum();
    counts.iter().map(|count| if 2 * count * counts.len() > total { 1.0 } else { IDLE_SCALE }).collect()
}

pub(super) struct Rows {
    /// Of a plate at full size, and between two.
    pub size: Vec2,
    pub gap: Vec2,
    /// How much the camera shortens the depth.
    pub squash: f32,
    pub boards: usize,
    pub trays: usize,
}

impl Rows {
    /// By plate.
    pub(super) fn offsets(&self, layout: &Layout) -> Vec<Vec3> {
        let (variant, arrangement) = (&layout.variant, &layout.arrangement);
        let (levels, stacks) = (variant.board.levels(), variant.board.extent(3));
        // By the start of the game, so that the rows do not regroup as it goes on.
        let at_start = match arrangement.scales.is_empty() {
            true => Vec::new(),
            false => level_scales(variant, Position::start(variant).pieces().map(|(cell, _)| cell)),
        };
        let fit = |columns: usize| {
            let (_, extent) = self.arrange(layout, columns, &at_start);
            (arrangement.aspect / extent.x).min(1.0 / (extent.y * self.squash))
        };
        let whole_rows =
            (1..=self.boards + self.trays).filter(|columns| stacks == 1 || columns % levels == 0);
        let columns = whole_rows.rev().max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
        // Black has the first level at his left too. But plates whose ranks run on from one to the next turn as one.
        let half_turns = if arrangement.for_black { 1.0 } else { -arrangement.lean.min(0.0) };
        let turn = Quat::from_rotation_y(if variant.board.has_plates() { 0.0 } else { PI * half_turns });
        let (centres, _) = self.arrange(layout, columns, &arrangement.scales);
        centres
            .iter()
            .map(|&centre| centre - centres[0])
            .map(|at| turn * Vec3::new(at.x, 0.0, -at.y))
            .collect()
    }

    /// The middle of each plate, and the extent of them all.
    fn arrange(&self, layout: &Layout, columns: usize, scales: &[f32]) -> (Vec<Vec2>, Vec2) {
        let (boards, is_one_stack) = (self.boards, layout.variant.board.extent(3) == 1);
        let slot = |plate: usize| {
            // White's tray comes before the levels, and the others after them.
            let place = match self.trays > 0 && is_one_stack {
                true if plate == boards => 0,
                true if plate < boards => plate + 1,
                _ => plate,
            };
            let (column, row) = (place % columns, place / columns);
            // Every other row runs back, which keeps neighbours together. A diagram reads as print does.
            let runs_back = row % 2 == 1 && is_one_stack && !layout.arrangement.plan;
            [if runs_back { columns - 1 - column } else { column }, row]
        };
        let slots: Vec<_> = (0..boards + self.trays).map(slot).collect();
        let edges = [0, 1].map(|axis| {
            let mut widths = vec![0.0f32; slots.iter().map(|slot| slot[axis] + 1).max().unwrap_or(0)];
            for (plate, slot) in slots.iter().enumerate() {
                let width = self.size[axis] * scales.get(plate).unwrap_or(&1.0) + self.gap[axis];
                widths[slot[axis]] = widths[slot[axis]].max(width);
            }
            (0..=widths.len()).map(|count| widths[..count].iter().sum()).collect::<Vec<f32>>()
        });
        let middle = |slot: &[usize; 2]| {
            Vec2::from([0, 1].map(|axis| edges[axis][slot[axis]].midpoint(edges[axis][slot[axis] + 1])))
        };
        let extent = Vec2::from([0, 1].map(|axis| edges[axis][edges[axis].len() - 1]));
        (slots.iter().map(middle).collect(), extent)
    }
}
