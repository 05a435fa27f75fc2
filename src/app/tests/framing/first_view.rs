//! Tests of the view in which Raumschach first opens, with its five levels as a staircase.

use std::collections::HashSet;

use bevy::prelude::*;

use super::measures::{assert_no_level_hides_another, share_filled_by_board};
use crate::app::board::{BoardPiece, ProjectedBoard, polygon_contains};
use crate::app::controls::Control;
use crate::app::tests::harness::{Harness, new_game};
use crate::layout::ViewProjection;
use crate::models::{PieceModel, TriangleMesh};

#[test]
fn the_first_view_is_large_and_clear() {
    let mut harness = Harness::with(new_game("raumschach"));

    let king_height = smallest_king_in_pixels(&harness);
    assert!(king_height >= 60.0, "{king_height}");

    let coverage = share_of_window_covered_by_levels(&harness);
    println!("the boards cover {:.1}% of the window", 100.0 * coverage);
    assert!(coverage >= 0.2, "{coverage}");

    for (width, height) in [(1920.0, 1080.0), (1280.0, 720.0)] {
        harness.resize(width, height);

        let share = share_filled_by_board(&harness);
        assert!(share.min_element() > 0.8, "{share} at {width}");
        assert_no_level_hides_another(&harness);
    }
}

/// Returns how tall a king is on the screen, from its foot to its top, on the cell where it looks smallest.
fn smallest_king_in_pixels(harness: &Harness) -> f32 {
    let mesh = PieceModel::Named("king").build_mesh();
    let model_height = mesh.positions.iter().map(|point| point.y).fold(0.0, f32::max);
    let projection = &harness.get::<ProjectedBoard>().projection;

    let mut smallest = f32::MAX;
    for pose in &harness.layout().poses {
        let foot = projection.project(pose.centre);
        let top = projection.project(pose.centre + pose.normal * model_height * pose.scale);

        // On the screen, y grows downwards.
        smallest = smallest.min(foot.y - top.y);
    }
    smallest
}

/// Returns the share of the window that the levels and their frames cover, by sampling a grid of points.
fn share_of_window_covered_by_levels(harness: &Harness) -> f32 {
    /// The distance between samples, in pixels. The grid spans the harness's window of 1920×1080.
    const SPACING: f32 = 10.0;
    const COLUMNS: usize = 192;
    const ROWS: usize = 108;

    let outlines = outlines_of_levels(harness);
    let mut covered_samples = 0;
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let sample = Vec2::new(column as f32, row as f32) * SPACING;
            if outlines.iter().any(|outline| polygon_contains(outline, sample)) {
                covered_samples += 1;
            }
        }
    }
    covered_samples as f32 / (COLUMNS * ROWS) as f32
}

/// Returns the four corners on the screen of each level, with its frame.
fn outlines_of_levels(harness: &Harness) -> Vec<[Vec2; 4]> {
    let layout = harness.layout();
    let projection = &harness.get::<ProjectedBoard>().projection;

    // A level is five cells wide.
    let half_width = 2.5 + layout.margin();
    let corners = [
        Vec3::new(-half_width, 0.0, -half_width),
        Vec3::new(half_width, 0.0, -half_width),
        Vec3::new(half_width, 0.0, half_width),
        Vec3::new(-half_width, 0.0, half_width),
    ];

    let mut outlines = Vec::new();
    for level in &layout.plates {
        outlines.push(corners.map(|corner| projection.project(level.offset + corner)));
    }
    outlines
}

#[test]
fn straight_moves_are_straight_in_the_first_view() {
    let harness = Harness::with(new_game("raumschach"));

    for line in [["Aa1", "Cc3", "Ee5"], ["Ae1", "Ce1", "Ee1"], ["Ae5", "Cc5", "Ea5"]] {
        let [start, middle, end] = line.map(|cell| harness.place_of_cell(cell));

        let direction = (end - start).normalize();
        let pixels_off_the_line = (middle - start).perp_dot(direction).abs();
        assert!(pixels_off_the_line < 0.5, "{line:?}");
    }
}

#[test]
fn at_the_start_no_piece_hides_a_third_of_another() {
    let mut harness = Harness::with(new_game("raumschach"));

    for seat in ["White", "Black"] {
        let silhouettes = silhouettes_of_pieces(&mut harness);
        assert_eq!(silhouettes.len(), 40);

        let hidden_shares = silhouettes.iter().map(|piece| piece.share_hidden_by(&silhouettes));
        let largest_share = hidden_shares.fold(0.0, f32::max);
        println!("from {seat}'s seat at most {:.0}% of a piece is hidden", 100.0 * largest_share);

        // Some pieces do overlap, so a share of zero would mean that the measurement is broken.
        assert!(largest_share > 0.0, "{largest_share} from {seat}'s seat");
        assert!(largest_share < 1.0 / 3.0, "{largest_share} from {seat}'s seat");

        harness.control(Control::NextSeat);
    }
}

/// Returns the silhouette of each piece on the board.
fn silhouettes_of_pieces(harness: &mut Harness) -> Vec<Silhouette> {
    let mut pieces = harness.app.world_mut().query::<(&BoardPiece, &GlobalTransform)>();
    let variant = &harness.layout().variant;
    let projection = &harness.get::<ProjectedBoard>().projection;

    let mut silhouettes = Vec::new();
    for (board_piece, transform) in pieces.iter(harness.app.world()) {
        let mesh = PieceModel::for_kind(variant, board_piece.piece.kind).build_mesh();
        silhouettes.push(Silhouette::new(&mesh, transform, projection));
    }
    silhouettes
}

/// The part of the screen that a piece would cover if nothing stood in front of it.
struct Silhouette {
    /// The distance of the piece's foot from the camera, in cells.
    depth: f32,
    pixels: HashSet<IVec2>,
}

impl Silhouette {
    /// Rasterises a piece's mesh, triangle by triangle.
    fn new(mesh: &TriangleMesh, transform: &GlobalTransform, projection: &ViewProjection) -> Silhouette {
        let project_vertex =
            |index: usize| projection.project(transform.transform_point(mesh.positions[index]));

        let mut pixels = HashSet::new();
        let (triangles, _remainder) = mesh.indices.as_chunks::<3>();
        for triangle in triangles {
            let corners = triangle.map(|index| project_vertex(index as usize));
            pixels.extend(pixels_in_triangle(corners));
        }

        Silhouette { depth: projection.depth(transform.translation()), pixels }
    }

    /// Returns the share of this silhouette, from 0 to 1, that those nearer to the camera cover.
    fn share_hidden_by(&self, all: &[Silhouette]) -> f32 {
        let nearer: Vec<&Silhouette> = all.iter().filter(|other| other.depth < self.depth).collect();
        let is_hidden = |pixel: &IVec2| nearer.iter().any(|other| other.pixels.contains(pixel));

        let hidden_count = self.pixels.iter().filter(|pixel| is_hidden(pixel)).count();
        hidden_count as f32 / self.pixels.len() as f32
    }
}

/// Returns the pixels inside a triangle on the screen.
fn pixels_in_triangle(corners: [Vec2; 3]) -> Vec<IVec2> {
    let bounds = corners.into_iter().fold(Rect::EMPTY, |bounds, corner| bounds.union_point(corner));
    let bounds = bounds.as_irect();

    let mut pixels = Vec::new();
    for x in bounds.min.x..=bounds.max.x {
        for y in bounds.min.y..=bounds.max.y {
            let pixel = IVec2::new(x, y);
            if polygon_contains(&corners, pixel.as_vec2()) {
                pixels.push(pixel);
            }
        }
    }
    pixels
}
