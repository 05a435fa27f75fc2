//! The mesh of the soft shadows that the board, its levels and its trays cast on the table.
//!
//! No light is traced. Each shadow is a black rounded rectangle with a blurred edge, which is fainter,
//! softer and farther to one side the higher its caster is.
//!
//! A *plate* is a part of the board that moves as one, such as a level or a tray.

use bevy::prelude::*;

use super::rounded_rect::RoundedRect;
use crate::app::board::entities::mesh_builder::{MeshBuilder, Vertex};
use crate::layout::{Layout, PlateState, Point, is_sheet};
use crate::models::Backdrop;

/// How far a shadow falls to the side, along x and z, for each cell of its caster's height.
const OFFSET_PER_HEIGHT: Vec2 = Vec2::new(0.1, 0.06);
/// The height, in cells, beyond which a shadow falls no farther to the side.
const MAX_OFFSET_HEIGHT: f32 = 8.0;
/// How far even the shadow of something that lies on the table falls to the side, in cells.
const MIN_OFFSET: f32 = 0.08;
/// How far a shadow lies above the table, in cells, to prevent z-fighting.
const LIFT: f32 = 0.01;

/// The opacity of the shadow of wood or card that lies on the table.
const SOLID_DARKNESS: f32 = 0.8;
/// The opacity of the shadow of a glass level that lies on the table.
const GLASS_DARKNESS: f32 = 0.7;
/// The horizontal distance, in cells, up to which one level counts as straight above another.
const STACKED_TOLERANCE: f32 = 0.5;

/// Something that casts a shadow on the table.
struct Caster {
    /// The caster's shape from above.
    shape: RoundedRect,
    /// The caster's height above the table, in cells.
    height: f32,
    /// The opacity that the shadow would have if the caster lay on the table.
    darkness: f32,
}

/// One ring of vertices round a shadow.
#[derive(Clone, Copy)]
struct ShadowRing {
    /// How far the ring lies outside the caster's outline, in cells. It is negative inside the outline.
    margin: f32,
    /// The share of the shadow's opacity that is left there.
    strength: f32,
}

/// Returns one mesh with the shadows of the whole board.
pub(super) fn board_shadow_mesh(layout: &Layout, backdrop: Backdrop) -> MeshBuilder {
    let table_height = layout.table_height();
    let mut builder = MeshBuilder::default();

    // A sheet, which is a flat or curved board without levels, casts one shadow for all its plates.
    // That leaves only the trays, which follow the board's own plates.
    let mut first_separate_plate = 0;
    if is_sheet(&layout.variant) {
        add_shadow(&mut builder, &sheet_caster(layout), table_height, backdrop);
        first_separate_plate = layout.board_plate_count();
    }

    for plate in first_separate_plate..layout.plates.len() {
        if let Some(caster) = plate_caster(layout, plate, table_height) {
            add_shadow(&mut builder, &caster, table_height, backdrop);
        }
    }
    builder
}

/// Returns the caster that stands for the whole of a flat or curved board.
fn sheet_caster(layout: &Layout) -> Caster {
    let (low, high) = layout.footprint();
    let half_size = (high - low) / 2.0;
    let rectangle =
        RoundedRect { centre: low.midpoint(high), half_size, corner_radius: 0.1, corner_segments: 4 };

    // A board of three or more patches is no rectangle, so it gets a smaller, rounder and softer shadow.
    let is_round = layout.variant.board.patches() > 2;
    let shape = if is_round {
        RoundedRect { half_size: half_size - 0.4, corner_radius: 0.9 * half_size.min_element(), ..rectangle }
    } else {
        rectangle
    };
    // A sheet is given a nominal height in cells, which grows as it curls and so softens its shadow.
    let height_when_flat = if is_round { 1.5 } else { 0.6 };
    let height = height_when_flat + 4.0 * layout.arrangement.curve;

    // A flat board that has ghost cells, or whose parts are slid apart, does not fill its footprint.
    let has_ghost_cells = layout.tiles.iter().any(|tile| tile.is_ghost);
    let is_in_one_piece = !has_ghost_cells && layout.arrangement.spread == 0.0;
    let darkness = if is_in_one_piece || layout.is_curved() { SOLID_DARKNESS } else { 0.0 };

    Caster { shape, height, darkness }
}

/// Returns the caster for one level or tray, or `None` if it casts no shadow of its own.
fn plate_caster(layout: &Layout, index: usize, table_height: f32) -> Option<Caster> {
    let plate = &layout.plates[index];
    let is_empty_place = matches!(plate.state, PlateState::Vacant | PlateState::Offered);
    if is_empty_place {
        return None;
    }

    // Levels that are straight above each other share the shadow of the lowest.
    let centre = plate.rest.xz();
    let is_stacked = index > 0 && layout.plates[index - 1].rest.xz().distance(centre) <= STACKED_TOLERANCE;
    if is_stacked {
        return None;
    }

    let half_size = (layout.plate_size(index) / 2.0 + layout.margin()) * plate.scale;
    let full_darkness = if layout.arrangement.chess_set.is_glass() { GLASS_DARKNESS } else { SOLID_DARKNESS };
    Some(Caster {
        shape: RoundedRect { centre, half_size, corner_radius: 0.1, corner_segments: 2 },
        height: plate.rest.y - table_height,
        darkness: full_darkness * (1.0 - plate.fade),
    })
}

/// Adds the shadow of one caster to the mesh.
fn add_shadow(builder: &mut MeshBuilder, caster: &Caster, table_height: f32, backdrop: Backdrop) {
    // The higher the caster, the softer and fainter its shadow, and the farther it falls to the side.
    let blur_width = (0.2 + 0.25 * caster.height).min(1.6);
    let opacity = caster.darkness * backdrop.contrast.sqrt() / (1.0 + 0.08 * caster.height);
    let offset = OFFSET_PER_HEIGHT * caster.height.min(MAX_OFFSET_HEIGHT);
    let shape = RoundedRect { centre: caster.shape.centre + offset + MIN_OFFSET, ..caster.shape };

    // The shadow is even from its middle to the blurred edge, and fades to nothing across that.
    let rings = [
        ShadowRing { margin: -shape.half_size.min_element(), strength: 1.0 },
        ShadowRing { margin: -blur_width, strength: 1.0 },
        ShadowRing { margin: 0.2 * blur_width, strength: 0.35 },
        ShadowRing { margin: blur_width, strength: 0.0 },
    ];

    let vertex = |ring: ShadowRing, place: Vec2| Vertex {
        point: Point { position: Vec3::new(place.x, table_height + LIFT, place.y), normal: Vec3::Y },
        colour: LinearRgba::BLACK.with_alpha(opacity * ring.strength),
    };
    let ring_vertices = |ring: ShadowRing| shape.outline(ring.margin).map(move |place| vertex(ring, place));
    builder.add_grid(shape.outline_len(), rings.into_iter().flat_map(ring_vertices));
}
