//! The meshes, shadows and silhouettes of the current variant's kinds of piece.
//!
//! They are baked from the pieces' models when a variant is first shown. Since a piece always turns its
//! profile to the camera, and the light turns with the camera too, each kind has only two shadows: one
//! facing right and one facing left. All shadows are kept in one texture, the *shadow atlas*.

use std::collections::HashMap;
use std::f32::consts::PI;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::outline::with_outline;
use super::silhouette::{SlicedModel, Stance};
use crate::app::board::camera::{CurrentLayout, View};
use crate::app::board::entities::material::SceneMaterials;
use crate::app::board::entities::mesh_builder::MeshBuilder;
use crate::app::schedule::AppSet;
use crate::diagram::Silhouette;
use crate::layout::{Layout, Point, ViewProjection};
use crate::models::{PieceModel, Shadow, TriangleMesh};
use crate::rules::{Piece, Player};

/// The angle by which a piece is turned from its exact profile towards the viewer, in radians.
const TURN_TOWARDS_VIEWER: f32 = 0.2;

/// Everything that is needed to draw and to pick the current variant's pieces.
#[derive(Resource, Default)]
pub(crate) struct PieceMeshes {
    /// Identifies the board whose pieces are loaded; see [`CurrentLayout::generation`].
    generation: Option<u32>,
    /// Whether the board is seen from Black's seat.
    is_black_nearest: bool,
    /// The assets of each kind of piece, indexed by kind.
    kinds: Vec<PieceAssets>,
}

/// What is baked from one model of a piece.
#[derive(Clone)]
struct PieceAssets {
    model: PieceModel,
    plain_mesh: Handle<Mesh>,
    /// The mesh with a dark outline, which has about twice the triangles.
    outlined_mesh: Handle<Mesh>,
    slices: SlicedModel,
    /// The piece's shadows, indexed by [`Facing`].
    shadows: [Shadow; Facing::ALL.len()],
}

/// The side of the screen that a piece looks towards.
#[derive(Clone, Copy)]
enum Facing {
    Right,
    Left,
}

impl Facing {
    const ALL: [Facing; 2] = [Facing::Right, Facing::Left];

    /// Returns the rotation that makes a model, which is built facing right, look this way.
    fn rotation(self) -> Quat {
        match self {
            Facing::Right => Quat::from_rotation_y(-TURN_TOWARDS_VIEWER),
            Facing::Left => Quat::from_rotation_y(PI + TURN_TOWARDS_VIEWER),
        }
    }
}

/// The part of the shadow atlas that holds one shadow, as texture coordinates from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct AtlasRow {
    pub top: f32,
    pub bottom: f32,
}

/// Keeps [`PieceMeshes`] in step with the variant, in time for the systems that draw.
pub(crate) fn load_meshes_plugin(app: &mut App) {
    app.init_resource::<PieceMeshes>();
    app.add_systems(Update, load_piece_meshes.after(AppSet::Arrange).before(AppSet::Draw));
}

/// Notes which army is nearest, and loads the pieces' assets when another board is shown.
fn load_piece_meshes(
    current_layout: Res<CurrentLayout>,
    view: Res<View>,
    mut piece_meshes: ResMut<PieceMeshes>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: SceneMaterials,
) {
    piece_meshes.is_black_nearest = view.player() == Player::Black;
    if piece_meshes.generation == Some(current_layout.generation) {
        return;
    }
    piece_meshes.generation = Some(current_layout.generation);

    // Baking is expensive, so the last variant's assets are used again wherever the model is the same.
    let mut baked: HashMap<PieceModel, PieceAssets> =
        piece_meshes.kinds.drain(..).map(|assets| (assets.model.clone(), assets)).collect();

    let variant = &current_layout.layout.variant;
    for kind in variant.kinds() {
        let model = PieceModel::for_kind(variant, kind);
        let assets = baked.entry(model).or_insert_with_key(|model| PieceAssets::bake(model, &mut meshes));
        piece_meshes.kinds.push(assets.clone());
    }

    let shadow_atlas = images.add(piece_meshes.shadow_atlas());
    materials.set_shadow_atlas(shadow_atlas);
}

impl PieceMeshes {
    /// Returns the mesh of a piece. Only White's light wood needs the costly outline.
    pub(super) fn mesh(&self, piece: Piece) -> Mesh3d {
        let assets = &self.kinds[piece.kind.index()];
        let handle = if piece.owner == Player::White { &assets.outlined_mesh } else { &assets.plain_mesh };
        Mesh3d(handle.clone())
    }

    /// Returns the mesh of a piece without an outline.
    pub(super) fn plain_mesh(&self, piece: Piece) -> Mesh3d {
        Mesh3d(self.kinds[piece.kind.index()].plain_mesh.clone())
    }

    /// Returns the rotation about its upright axis that makes a piece face right or left.
    pub(super) fn facing_rotation(&self, piece: Piece) -> Quat {
        self.facing(piece).rotation()
    }

    /// Returns where a piece's shadow is in the shadow atlas.
    pub(crate) fn shadow_atlas_row(&self, piece: Piece) -> AtlasRow {
        let rows_per_kind = Facing::ALL.len();
        let row_count = (rows_per_kind * self.kinds.len()) as f32;
        let row = (rows_per_kind * piece.kind.index() + self.facing(piece) as usize) as f32;
        AtlasRow { top: row / row_count, bottom: (row + 1.0) / row_count }
    }

    /// Returns the area that a piece covers, in the projection's pixels times `units_per_pixel`.
    pub(crate) fn silhouette(
        &self,
        piece: Piece,
        stance: Stance,
        projection: &ViewProjection,
        units_per_pixel: f32,
    ) -> Silhouette {
        let facing = match self.facing(piece) {
            Facing::Right => 1.0,
            Facing::Left => -1.0,
        };
        self.kinds[piece.kind.index()].slices.silhouette(stance, facing, projection, units_per_pixel)
    }

    /// Returns whether a piece that rests on a tile covers a pixel of the screen.
    pub(crate) fn covers(
        &self,
        piece: Piece,
        layout: &Layout,
        tile: usize,
        projection: &ViewProjection,
        pixel: Vec2,
    ) -> bool {
        /// The distance from a piece's foot, in cells, beyond which no piece can cover anything.
        const MAX_REACH: f32 = 1.5;

        let pose = &layout.poses[tile];
        let reach = MAX_REACH * pose.scale * projection.magnification(pose.centre);
        let is_within_reach = projection.project(pose.centre).distance(pixel) < reach;
        // In the frame in which another board is chosen, its pieces are not loaded yet.
        let is_loaded = piece.kind.index() < self.kinds.len();
        if !is_within_reach || !is_loaded {
            return false;
        }
        let stance =
            Stance { tile, foot: Point { position: pose.centre, normal: pose.normal }, scale: pose.scale };
        let units_per_pixel = 1.0;
        self.silhouette(piece, stance, projection, units_per_pixel).contains(pixel)
    }

    /// Returns the way that a piece looks. The near army always faces right, away from the pawns behind it.
    fn facing(&self, piece: Piece) -> Facing {
        // A piece that is modelled as a letter must not be seen from behind.
        if matches!(self.kinds[piece.kind.index()].model, PieceModel::Lettered(_)) {
            return Facing::Right;
        }
        let is_black = piece.owner == Player::Black;
        if is_black == self.is_black_nearest { Facing::Right } else { Facing::Left }
    }

    /// Returns a greyscale image with the shadows of all kinds of piece, one below another.
    fn shadow_atlas(&self) -> Image {
        let mut pixels = Vec::new();
        for assets in &self.kinds {
            for Shadow { darkness: shadow_pixels } in &assets.shadows {
                pixels.extend_from_slice(shadow_pixels);
            }
        }

        let height = pixels.len() / Shadow::WIDTH;
        let size = Extent3d { width: Shadow::WIDTH as u32, height: height as u32, ..default() };
        Image::new(size, TextureDimension::D2, pixels, TextureFormat::R8Unorm, RenderAssetUsages::default())
    }
}

impl PieceAssets {
    /// Builds a model's meshes, slices and shadows, and adds the meshes to `meshes`.
    fn bake(model: &PieceModel, meshes: &mut Assets<Mesh>) -> PieceAssets {
        let triangles = model.build_mesh();
        let slices = SlicedModel::new(&triangles);
        let shadows = Facing::ALL.map(|facing| Shadow::cast(&triangles, facing.rotation()));

        let colours = vertex_shading(&triangles);
        let TriangleMesh { positions, normals, indices, .. } = triangles;
        let body = MeshBuilder { positions, normals, colours, indices, ..default() };
        let plain_mesh = meshes.add(body.clone().build());
        let outlined_mesh = meshes.add(with_outline(body).build());

        PieceAssets { model: model.clone(), plain_mesh, outlined_mesh, slices, shadows }
    }
}

/// Returns the data that the piece shader reads from the four channels of each vertex's colour.
///
/// They are the share of the accent colour, the ambient light that reaches the vertex, the wood grain, and
/// 1 to say that the vertex belongs to the body rather than the outline.
fn vertex_shading(triangles: &TriangleMesh) -> Vec<[f32; 4]> {
    let ambient_light = triangles.ambient_light();
    let shading = |(vertex, &position): (usize, &Vec3)| {
        [triangles.accent[vertex], ambient_light[vertex], wood_grain(position), 1.0]
    };
    triangles.positions.iter().enumerate().map(shading).collect()
}

/// Returns the lightness of the wood at a point of a piece, from 0 to 1.
///
/// The grain of turned wood runs up the piece, so the waves are short across it and long along it.
fn wood_grain(point: Vec3) -> f32 {
    let fine_streaks = (point.x * 47.0 + point.z * 29.0 + point.y * 4.0).sin();
    let broad_bands = (point.z * 17.0 + 1.0).cos();
    0.5 + 0.5 * fine_streaks * broad_bands
}
