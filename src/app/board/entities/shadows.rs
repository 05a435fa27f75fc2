//! Lays the pieces' shadows on the plates and on the table.
//!
//! A shadow is a small baked image on a quad at the piece's foot, and falls on the piece's own level only.
//! A shadow map would cast it through the glass onto the level below, where it would be read as a piece.
//!
//! All four vertices of a quad are put at the foot. `shadow.wgsl` spreads them out, away from a light that
//! turns with the camera, so the meshes need not change while the board is turned.
//!
//! A *plate* is a part of the board that moves as one, such as a level or a tray.

use std::collections::HashMap;

use bevy::prelude::*;

use super::level_opacity::cell_opacity;
use super::material::{BoardMaterial, Finish, Pass, SceneMaterials};
use super::mesh_builder::{MeshBuilder, Vertex};
use super::pieces::{AtlasRow, BoardPiece, PieceMeshes, PiecePose};
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::layout::{Layout, Point};

/// The distance from its resting place, in cells, at which a moving piece's shadow has faded to nothing.
const FADE_DISTANCE: f32 = 1.1;
/// How far a shadow lies above a flat plate, in cells, to prevent z-fighting.
const LIFT_ON_FLAT_PLATE: f32 = 0.012;
/// How far a shadow lies above a curved board, in cells. The shadow is flat, and so needs more space.
const LIFT_ON_CURVED_BOARD: f32 = 0.03;
/// How far a shadow lies above the table, in cells.
const LIFT_ON_TABLE: f32 = 0.02;

/// All the shadows on one surface, as a single mesh that is drawn right after that surface.
#[derive(Component)]
pub(super) struct Shadows {
    surface: ShadowSurface,
    /// The mesh as it was last built, which tells whether it has to be replaced.
    last_built: MeshBuilder,
}

impl Shadows {
    /// Returns the component for a surface that has no shadows yet.
    pub(super) fn on(surface: ShadowSurface) -> Shadows {
        Shadows { surface, last_built: MeshBuilder::default() }
    }
}

/// Something that shadows fall on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ShadowSurface {
    /// The plate with this index in the layout.
    Plate(usize),
    /// The table, where the captured pieces stand.
    Table,
}

/// Where the shadow of one piece lies, and how dark it is.
struct PieceShadow {
    surface: ShadowSurface,
    /// The point under the piece, in the space of the surface's mesh. The length of its normal is the
    /// piece's scale, which is how the shader learns the shadow's size.
    foot: Point,
    /// The shadow's opacity. At 0 or below there is no shadow.
    strength: f32,
}

/// Rebuilds the shadows' meshes when a piece, the board or the camera has changed.
pub(super) fn rebuild_shadows(
    state: Res<BoardState>,
    current_layout: Res<CurrentLayout>,
    projected: Res<ProjectedBoard>,
    piece_meshes: Res<PieceMeshes>,
    settings: Res<Settings>,
    pieces: Query<(Option<&BoardPiece>, Ref<PiecePose>)>,
    mut surfaces: Query<(&mut Shadows, &Mesh3d, &mut MeshMaterial3d<BoardMaterial>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: SceneMaterials,
    mut removed_pieces: RemovedComponents<PiecePose>,
) {
    // Counting reads all the removals, so that none is left for the next frame.
    let was_piece_removed = removed_pieces.read().count() > 0;
    let needs_rebuild = was_piece_removed
        || state.is_changed()
        || projected.is_changed()
        || pieces.iter().any(|(_, pose)| pose.is_changed());
    if !needs_rebuild {
        return;
    }

    // A lattice has no surface for shadows, and flat symbols cast none.
    let has_shadows = !state.lattice && !projected.has_symbols;
    let mut builders = if has_shadows {
        build_shadow_meshes(&pieces, &current_layout.layout, &piece_meshes, &settings)
    } else {
        HashMap::new()
    };

    for (mut shadows, mesh, mut material) in &mut surfaces {
        // The table outlives the board, so it has to fetch the material with the current shadow atlas.
        if shadows.surface == ShadowSurface::Table {
            material.set_if_neq(materials.get(Finish::Shadow, Pass::OnTable));
        }

        let builder = builders.remove(&shadows.surface).unwrap_or_default();
        if builder != shadows.last_built {
            shadows.last_built = builder.clone();
            builder.build_into(mesh, &mut meshes);
        }
    }
}

/// Returns a mesh for each surface on which a piece casts a shadow.
fn build_shadow_meshes(
    pieces: &Query<(Option<&BoardPiece>, Ref<PiecePose>)>,
    layout: &Layout,
    piece_meshes: &PieceMeshes,
    settings: &Settings,
) -> HashMap<ShadowSurface, MeshBuilder> {
    let table_height = layout.table_height();
    // The clearer the cells are, the fainter the shadows on them.
    let strength_on_cells = cell_opacity(layout, settings.glass).cbrt();

    let mut builders: HashMap<ShadowSurface, MeshBuilder> = HashMap::new();
    for (board_piece, pose) in pieces {
        let shadow = match board_piece {
            Some(board_piece) if layout.tiles[board_piece.tile].is_ghost => continue,
            Some(board_piece) => shadow_on_plate(layout, board_piece.tile, &pose, strength_on_cells),
            None => shadow_on_table(table_height, &pose),
        };
        if shadow.strength > 0.0 {
            let builder = builders.entry(shadow.surface).or_default();
            add_shadow_quad(builder, &shadow, piece_meshes.shadow_atlas_row(pose.piece));
        }
    }
    builders
}

/// Returns the shadow of a piece that stands on `tile` or is on its way there.
///
/// `full_strength` is the strength of the shadow of a piece at rest on a plate that has not faded.
fn shadow_on_plate(layout: &Layout, tile: usize, piece_pose: &PiecePose, full_strength: f32) -> PieceShadow {
    let plate_index = layout.tiles[tile].plate;
    let plate = &layout.plates[plate_index];
    let tile_pose = &layout.poses[tile];

    let lift = if layout.is_curved() { LIFT_ON_CURVED_BOARD } else { LIFT_ON_FLAT_PLATE };
    let tile_centre = layout.local_point(tile, Vec2::ZERO).lifted(lift);

    // The shadow follows the piece across the plate, but not into the air.
    let displacement = piece_pose.position - tile_pose.centre;
    let displacement_along_plate = displacement.reject_from_normalized(tile_pose.normal);
    let foot = Point {
        position: tile_centre + displacement_along_plate / plate.scale,
        normal: tile_pose.normal * piece_pose.scale / plate.scale,
    };

    let nearness = 1.0 - displacement.length() / FADE_DISTANCE;
    let strength = full_strength * (1.0 - plate.fade) * nearness;
    PieceShadow { surface: ShadowSurface::Plate(plate_index), foot, strength }
}

/// Returns the shadow of a captured piece that stands on the table or is on its way there.
fn shadow_on_table(table_height: f32, piece_pose: &PiecePose) -> PieceShadow {
    let foot = Point {
        position: piece_pose.position.with_y(table_height + LIFT_ON_TABLE),
        normal: Vec3::Y * piece_pose.scale,
    };
    let height_above_table = piece_pose.position.y - table_height;
    let strength = 1.0 - height_above_table / FADE_DISTANCE;
    PieceShadow { surface: ShadowSurface::Table, foot, strength }
}

/// Adds the quad of one shadow, with the data that `shadow.wgsl` needs packed into the vertex colours.
///
/// Red and green say which corner a vertex is, blue is its v coordinate in the atlas, and alpha is the
/// shadow's strength.
fn add_shadow_quad(builder: &mut MeshBuilder, shadow: &PieceShadow, atlas_row: AtlasRow) {
    let unit_square = Rect::new(0.0, 0.0, 1.0, 1.0);
    let subdivisions = 1;
    builder.add_rectangle(unit_square, subdivisions, |corner| {
        let atlas_v = atlas_row.top.lerp(atlas_row.bottom, corner.y);
        Vertex { point: shadow.foot, colour: LinearRgba::new(corner.x, corner.y, atlas_v, shadow.strength) }
    });
}
