//! The meshes, silhouettes and shadows of the variant's pieces.

use std::collections::HashMap;
use std::f32::consts::PI;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::material::Paints;
use super::mesh::MeshBuilder;
use crate::app::board::camera::{CurrentLayout, View};
use crate::app::schedule::AppSet;
use crate::layout::{KING_HEIGHT, Pose, ViewProjection};
use crate::models::{PieceModel, Shadow, TriangleMesh};
use crate::rules::{Kind, Piece, Player};

const SLICES: usize = 12;
/// In cells.
const OUTLINE: f32 = 0.011;
/// Places to a cell, within which two vertices of the outline count as one.
const WELD: f32 = 36.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PieceMeshes>().add_systems(Update, load.after(AppSet::Arrange).before(AppSet::Draw));
}

#[derive(Resource, Default)]
pub(crate) struct PieceMeshes {
    generation: Option<u32>,
    /// Black sits nearest. The near army always faces right, away from the pawns behind it.
    is_reversed: bool,
    /// By kind.
    kinds: Vec<(PieceModel, PieceAssets)>,
}

#[derive(Clone)]
struct PieceAssets {
    /// Plain, and with an outline.
    meshes: [Handle<Mesh>; 2],
    /// The radius at each height, from the foot to a king's top.
    profile: [f32; SLICES],
    /// By [`turns`].
    shadows: [Shadow; 2],
}

fn load(
    (current_layout, view): (Res<CurrentLayout>, Res<View>),
    mut piece_meshes: ResMut<PieceMeshes>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut paints: Paints,
) {
    piece_meshes.is_reversed = view.player() == Player::Black;
    if piece_meshes.generation == Some(current_layout.generation) {
        return;
    }
    let mut known: HashMap<_, _> = piece_meshes.kinds.drain(..).collect();
    let variant = &current_layout.layout.variant;
    let kinds = variant.kinds().map(|kind| {
        let figure = PieceModel::of(variant, kind);
        let model = known.entry(figure.clone()).or_insert_with(|| model(&figure, &mut meshes));
        (figure, model.clone())
    });
    (piece_meshes.generation, piece_meshes.kinds) = (Some(current_layout.generation), kinds.collect());
    paints.set_shadows(images.add(piece_meshes.shadows()));
}

/// From its profile a little towards the viewer: to the right, and to the left.
fn turns() -> [Quat; 2] {
    [-0.2, PI + 0.2].map(Quat::from_rotation_y)
}

fn model(figure: &PieceModel, meshes: &mut Assets<Mesh>) -> PieceAssets {
    let solid = figure.solid();
    let height = solid.positions.iter().fold(0.0, |most: f32, point| most.max(point.y));
    let slice = |y: f32| ((y / KING_HEIGHT * SLICES as f32) as usize).min(SLICES - 1);
    // A long smooth stem has no vertices of its own.
    let mut profile = std::array::from_fn(|index| if index <= slice(height) { 0.14 } else { 0.0f32 });
    for point in &solid.positions {
        profile[slice(point.y)] = profile[slice(point.y)].max(point.xz().length().min(0.33));
    }
    let shadows = turns().map(|turn| Shadow::of(&solid, turn));
    // The grain of turned wood runs up the piece.
    let grain =
        |at: Vec3| 0.5 + 0.5 * (at.x * 47.0 + at.z * 29.0 + at.y * 4.0).sin() * (at.z * 17.0 + 1.0).cos();
    let colour = |((&accent, light), &at)| [accent, light, grain(at), 1.0];
    let colours = solid.accent.iter().zip(solid.ambient_light()).zip(&solid.positions).map(colour).collect();
    let TriangleMesh { positions, normals, indices, .. } = solid;
    let builder = MeshBuilder { positions, normals, colours, indices, ..default() };
    PieceAssets {
        meshes: [builder.clone(), outlined(builder)].map(|builder| meshes.add(builder.build())),
        profile,
        shadows,
    }
}

/// Adds a slightly larger skin, turned inside out, of which only a rim shows round the piece. It
/// keeps a white pawn apart from the white officer in front of it.
fn outlined(mut body: MeshBuilder) -> MeshBuilder {
    // Vertices that share a place move together, or the skin would tear at every crisp edge.
    let mut corners: HashMap<IVec3, u32> = HashMap::new();
    let (mut places, mut outwards) = (Vec::new(), Vec::new());
    let corner = |(&place, &normal): (&Vec3, &Vec3)| {
        let corner = *corners.entry((place * WELD).round().as_ivec3()).or_insert_with(|| {
            places.push(place);
            outwards.push(Vec3::ZERO);
            places.len() as u32 - 1
        });
        outwards[corner as usize] += normal;
        corner
    };
    let welded: Vec<_> = body.positions.iter().zip(&body.normals).map(corner).collect();
    let first = body.positions.len() as u32;
    let turned = body.indices.chunks(3).map(|face| [0, 2, 1].map(|end| first + welded[face[end] as usize]));
    let skin: Vec<_> = turned.filter(|[a, b, c]| a != b && b != c && c != a).flatten().collect();
    for (place, outward) in places.into_iter().zip(outwards) {
        let grown = place + outward.normalize_or_zero() * OUTLINE;
        body.positions.push(grown.with_y(grown.y.max(0.02)));
        body.normals.push(Vec3::Y);
        body.colours.push([0.0; 4]);
    }
    body.indices.extend(skin);
    body
}

impl PieceMeshes {
    /// Only light wood needs the outline, which doubles the triangles.
    pub(crate) fn mesh(&self, piece: Piece) -> Handle<Mesh> {
        self.kinds[piece.kind.index()].1.meshes[usize::from(piece.owner == Player::White)].clone()
    }

    /// An index into [`turns`]. A letter must not be seen from behind.
    fn facing(&self, piece: Piece) -> usize {
        usize::from(
            (piece.owner == Player::Black) != self.is_reversed
                && !matches!(self.kinds[piece.kind.index()].0, PieceModel::Lettered(_)),
        )
    }

    pub(crate) fn turn(&self, piece: Piece) -> Quat {
        turns()[self.facing(piece)]
    }

    /// All of them, one below another.
    fn shadows(&self) -> Image {
        let pixels: Vec<_> = self
            .kinds
            .iter()
            .flat_map(|kind| &kind.1.shadows)
            .flat_map(|shadow| shadow.0.iter().copied())
            .collect();
        let size = Extent3d {
            width: Shadow::WIDTH as u32,
            height: (pixels.len() / Shadow::WIDTH) as u32,
            ..default()
        };
        Image::new(size, TextureDimension::D2, pixels, TextureFormat::R8Unorm, RenderAssetUsages::default())
    }

    /// Its top and bottom in that picture, from 0 to 1.
    pub(crate) fn shadow(&self, piece: Piece) -> (f32, f32) {
        let (row, rows) =
            ((2 * piece.kind.index() + self.facing(piece)) as f32, 2.0 * self.kinds.len() as f32);
        (row / rows, (row + 1.0) / rows)
    }

    /// Whether a piece in this pose covers a place on the screen.
    pub(crate) fn covers(&self, kind: Kind, pose: &Pose, projection: &ViewProjection, place: Vec2) -> bool {
        let unit = projection.magnification(pose.centre) * pose.scale;
        let foot = projection.project(pose.centre);
        let Some((_, model)) = self.kinds.get(kind.index()).filter(|_| foot.distance(place) < unit * 1.5)
        else {
            return false;
        };
        let rise =
            (projection.project(pose.centre + pose.normal * pose.scale * KING_HEIGHT) - foot) / SLICES as f32;
        let (up, squash) = (rise.normalize_or(Vec2::Y), pose.normal.dot(projection.towards()).abs());
        model.profile.iter().zip(0..).filter(|&(&radius, _)| radius > 0.0).any(|(radius, slice)| {
            let offset = place - foot - rise * (slice as f32 + 0.5);
            let half = Vec2::new(radius * unit, radius * unit * squash + rise.length() / 2.0);
            (Vec2::new(offset.perp_dot(up), offset.dot(up)) / half).length_squared() <= 1.0
        })
    }
}
