//! The curved surfaces on which the three-player boards are shown.
//!
//! Every shape but the `ribbons` is an implicit surface with threefold symmetry about the y axis (`model`). White's
//! grid is sketched on it (`net`) and evened out (`relax`); the other thirds are turned copies.

mod bands;
mod clearance;
mod dome;
mod hub;
mod model;
mod net;
mod patch;
mod pretzel;
mod relax;
mod ribbons;
#[cfg(test)]
mod tests;

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use model::ImplicitSurface;
use net::{COLUMNS, Net};

use crate::rules::SurfaceShape;

/// A board's shape in space: centred on the origin, y up, a typical cell about 1 wide.
pub(crate) struct Surface {
    /// Nothing for the ribbons.
    relaxed: Option<(&'static dyn ImplicitSurface, Net)>,
    files: f32,
    ranks: f32,
    /// Keeps the cells' size on a board with more or fewer of them than the net has.
    size: f32,
    piece_scale: f32,
}

impl Surface {
    /// The surface for three thirds of `files` by `ranks` cells.
    pub(crate) fn new(shape: SurfaceShape, files: usize, ranks: usize) -> Surface {
        let model: Option<&dyn ImplicitSurface> = match shape {
            SurfaceShape::Dome => Some(&dome::Dome),
            SurfaceShape::Hub => Some(&hub::Hub),
            SurfaceShape::Pretzel { twisted, slit } => match (twisted, slit) {
                (false, false) => Some(&pretzel::PLAIN),
                (true, false) => Some(&pretzel::TWISTED),
                (false, true) => Some(&bands::Bands),
                (true, true) => None,
            },
        };
        let relaxed = model.map(|model| {
            let mut net = Net::sketch(model);
            relax::relax(&mut net, model);
            (model, net)
        });
        let rows = relaxed.as_ref().map_or(ribbons::ROWS, |(_, net)| net.gluing.rows);
        let mut surface = Surface {
            size: ((files * ranks) as f32 / (COLUMNS * rows) as f32).sqrt(),
            relaxed,
            files: files as f32,
            ranks: ranks as f32,
            piece_scale: 1.0,
        };
        let stands: Vec<_> = (0..3)
            .flat_map(|third| (0..files * ranks).map(move |i| (third, i % files, i / files)))
            .map(|(third, file, rank)| surface.point(third, file as f32 + 0.5, rank as f32 + 0.5))
            .collect();
        surface.piece_scale = clearance::largest_scale(&stands);
        surface
    }

    /// Position and unit normal (the side on which pieces stand) at `file` in `0..=files` and
    /// `rank` in `0..=ranks`. Thirds: 0 White, 1 Black, 2 Red.
    pub(crate) fn point(&self, third: usize, file: f32, rank: f32) -> (Vec3, Vec3) {
        let (file, rank) = (file / self.files, rank / self.ranks);
        let (position, normal) = match &self.relaxed {
            Some((model, net)) => {
                let position = model.project(patch::interpolate(net, file, rank));
                (position, model.normal(position))
            }
            None => ribbons::point(file, rank),
        };
        (turn_to(third) * position * self.size, turn_to(third) * normal)
    }

    /// Unit direction in which a third moves when the thirds slide apart.
    pub(crate) fn apart(&self, third: usize) -> Vec3 {
        // Each third fills about a wedge round the axis, so the way straight out is free.
        turn_to(third) * Vec3::Z
    }

    /// Largest scale, at most 1, at which pieces on all cells stand clear of each other.
    pub(super) fn piece_scale(&self) -> f32 {
        self.piece_scale
    }

    /// Unit direction from the centre towards a camera at that player's seat.
    pub(crate) fn seat(&self, third: usize) -> Vec3 {
        turn_to(third) * self.relaxed.as_ref().map_or(ribbons::SEAT, |(model, _)| model.seat()).normalize()
    }
}

/// The rotation that carries White's third onto another.
fn turn_to(third: usize) -> Quat {
    Quat::from_rotation_y(third as f32 * TAU / 3.0)
}
