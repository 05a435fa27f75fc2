//! Finds the point of a curved board that lies at any file and rank.
//!
//! A *third* is one player's part of a board for three. Only White's third is worked out, and the others are
//! turned copies of it.

use glam::Vec3;

use super::gluing::{COLUMNS, rotation_to_third};
use super::implicit::ImplicitSurface;
use super::net::Net;
use super::{bands, clearance, dome, hub, interpolation, pretzel, relax, ribbons};
use crate::layout::Point;
use crate::rules::SurfaceShape;

/// A board's shape in space: centred on the origin, y up, a typical cell about 1 wide.
///
/// Its thirds are numbered as the players are: 0 White, 1 Black, 2 Red.
pub(in crate::layout) struct Surface {
    geometry: Geometry,
    /// The number of files in a third.
    files: f32,
    /// The number of ranks in a third.
    ranks: f32,
    /// The factor that keeps the cells' size on a board with more or fewer cells than the shape is made for.
    enlargement: f32,
    piece_scale: f32,
}

/// How the points of White's third are found.
enum Geometry {
    /// By interpolating in a net of cell corners that has been evened out on an implicit surface.
    Relaxed { shape: &'static dyn ImplicitSurface, net: Net },
    /// By the formula of the twisted ribbons.
    Ribbons,
}

impl Geometry {
    fn new(shape: SurfaceShape) -> Geometry {
        let shape: &dyn ImplicitSurface = match shape {
            SurfaceShape::Dome => &dome::Dome,
            SurfaceShape::Hub => &hub::Hub,
            SurfaceShape::Pretzel { twisted: false, slit: false } => &pretzel::PLAIN,
            SurfaceShape::Pretzel { twisted: true, slit: false } => &pretzel::TWISTED,
            SurfaceShape::Pretzel { twisted: false, slit: true } => &bands::Bands,
            SurfaceShape::Pretzel { twisted: true, slit: true } => return Geometry::Ribbons,
        };
        let mut net = Net::sketch(shape);
        relax::relax(&mut net, shape);
        Geometry::Relaxed { shape, net }
    }

    /// Returns the number of ranks that the shape is made for.
    fn rows(&self) -> usize {
        match self {
            Geometry::Relaxed { net, .. } => net.gluing.rows,
            Geometry::Ribbons => ribbons::ROWS,
        }
    }

    /// Returns the point of White's third at these shares, from 0 to 1, of its files and ranks.
    fn point(&self, file_share: f32, rank_share: f32) -> Point {
        match self {
            Geometry::Relaxed { shape, net } => {
                let near_surface = interpolation::interpolate(net, file_share, rank_share);
                let position = shape.project(near_surface);
                Point { position, normal: shape.normal(position) }
            }
            Geometry::Ribbons => ribbons::point(file_share, rank_share),
        }
    }
}

impl Surface {
    /// Builds the surface for three thirds of `files` by `ranks` cells.
    pub(in crate::layout) fn new(shape: SurfaceShape, files: usize, ranks: usize) -> Surface {
        let geometry = Geometry::new(shape);
        let area_ratio = (files * ranks) as f32 / (COLUMNS * geometry.rows()) as f32;
        let mut surface = Surface {
            geometry,
            files: files as f32,
            ranks: ranks as f32,
            enlargement: area_ratio.sqrt(),
            piece_scale: 1.0,
        };

        let mut cell_centres = Vec::new();
        for third in 0..3 {
            for rank in 0..ranks {
                for file in 0..files {
                    cell_centres.push(surface.point(third, file as f32 + 0.5, rank as f32 + 0.5));
                }
            }
        }
        surface.piece_scale = clearance::largest_piece_scale(&cell_centres);
        surface
    }

    /// Returns the point of a third at `file` in `0..=files` and `rank` in `0..=ranks`.
    pub(in crate::layout) fn point(&self, third: usize, file: f32, rank: f32) -> Point {
        let on_whites_third = self.geometry.point(file / self.files, rank / self.ranks);
        let rotation = rotation_to_third(third);
        Point {
            position: rotation * on_whites_third.position * self.enlargement,
            normal: rotation * on_whites_third.normal,
        }
    }

    /// Returns the unit direction in which a third moves when the thirds slide apart.
    pub(in crate::layout) fn slide_direction(&self, third: usize) -> Vec3 {
        // Each third fills about a wedge round the axis, so the path straight out is free.
        rotation_to_third(third) * Vec3::Z
    }

    /// Returns the largest scale, at most 1, at which pieces on all cells stand clear of each other.
    pub(in crate::layout) fn piece_scale(&self) -> f32 {
        self.piece_scale
    }

    /// Returns the unit direction from the centre towards the seat of the player who owns a third.
    pub(in crate::layout) fn seat(&self, third: usize) -> Vec3 {
        let whites_seat = match &self.geometry {
            Geometry::Relaxed { shape, .. } => shape.seat(),
            Geometry::Ribbons => ribbons::SEAT,
        };
        rotation_to_third(third) * whites_seat.normalize()
    }
}
