//! The backdrop, the table, and the shade that the set casts on it.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::material::{Finish, Paints, Pass, linear};
use super::mesh::{MeshBuilder, rebuildable};
use super::shadows::Shadows;
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::platform::PendingScreenshot;
use crate::app::settings::Settings;
use crate::layout::{Layout, PlateState, Point, is_sheet};
use crate::models::Backdrop;

/// In cells: how far the table reaches beyond the set, and its thickness.
const OVERHANG: Vec2 = Vec2::new(5.0, 4.0);
const THICKNESS: f32 = 0.55;
/// How far the shade of a level falls aside, for each cell of its height.
const FALL: Vec2 = Vec2::new(0.1, 0.06);

#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) enum BackdropPart {
    Backdrop,
    Table,
    Shade,
    Shadows,
}

pub(crate) fn spawn(mut commands: Commands, mut paints: Paints, mut meshes: ResMut<Assets<Mesh>>) {
    let mut part = |part, material| (part, rebuildable(&mut meshes, material));
    commands.spawn(part(BackdropPart::Backdrop, paints.get(Finish::Backdrop, Pass::Backdrop)));
    commands.spawn(part(BackdropPart::Table, paints.behind_pieces(Finish::Wood, Pass::Opaque)));
    commands.spawn(part(BackdropPart::Shade, paints.behind_pieces(Finish::Unlit, Pass::OnTable)));
    commands
        .spawn((part(BackdropPart::Shadows, paints.get(Finish::Shadow, Pass::OnTable)), Shadows::on(None)));
}

pub(crate) fn rebuild(
    (current_layout, projected, settings): (Res<CurrentLayout>, Res<ProjectedBoard>, Res<Settings>),
    (screenshot, window): (Res<PendingScreenshot>, Single<&Window, With<PrimaryWindow>>),
    mut parts: Query<(&BackdropPart, &Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (layout, room) = (&current_layout.layout, settings.room());
    let ground = screenshot.tile.and_then(|tile| tile.ground);
    for (&part, mesh, mut visibility) in &mut parts {
        // From below, the table would be in the way.
        let has_table = ground.is_none() && projected.projection.eye.y > layout.table_height() + 1.0;
        let is_shown = part == BackdropPart::Backdrop || has_table;
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
        match part {
            BackdropPart::Backdrop if settings.is_changed() || screenshot.is_changed() => {
                let whole = Rect::from_corners(Vec2::ZERO, window.size().max(Vec2::ONE));
                let room = ground.map_or(room, |ground| Backdrop { glow: ground, shade: ground, ..room });
                backdrop(room, whole, screenshot.tile.map_or(whole, |tile| tile.picture))
            }
            BackdropPart::Table if settings.is_changed() || current_layout.is_changed() => {
                table(layout, room)
            }
            BackdropPart::Shade if settings.is_changed() || current_layout.is_changed() => {
                shade(layout, room)
            }
            _ => continue,
        }
        .replace(mesh, &mut meshes);
    }
}

/// In clip space, at the far plane. Its light is spread over the picture, of which the window may show a part.
fn backdrop(room: Backdrop, window: Rect, picture: Rect) -> MeshBuilder {
    let mut builder = MeshBuilder::default();
    builder.patch(Rect::new(-1.0, -1.0, 1.0, 1.0), 10, |at| {
        let flip = Vec2::new(1.0, -1.0);
        let within = (window.center() + at * flip * window.half_size() - picture.center())
            / picture.half_size()
            * flip;
        let glow = (-((within - Vec2::new(0.35, 0.45)) / Vec2::new(1.05, 0.95)).length_squared()).exp();
        let colour = linear(room.shade, 1.0).mix(&linear(room.glow, 1.0), glow * glow.sqrt());
        (Point { position: at.extend(0.0), normal: Vec3::Z }, colour)
    });
    builder
}

/// A rectangle with round corners, seen from above.
#[derive(Clone, Copy)]
struct Rounded {
    centre: Vec2,
    half: Vec2,
    radius: f32,
    /// The sides of a corner. Long thin triangles are slow in software, so there are few.
    steps: usize,
}

impl Rounded {
    /// Larger by `grow` all round. The last point is the first again.
    fn outline(self, grow: f32) -> impl Iterator<Item = Vec2> {
        let radius = (self.radius + grow).max(0.0);
        let inner = (self.half + grow - radius).max(Vec2::ZERO);
        (0..=4 * (self.steps + 1)).map(move |index| {
            let (corner, step) = (index / (self.steps + 1), index % (self.steps + 1));
            let turned = |share: f32| Vec2::from_angle((corner as f32 + share) * FRAC_PI_2);
            self.centre + inner * turned(0.5).signum() + turned(step as f32 / self.steps as f32) * radius
        })
    }
}

fn add_rings(builder: &mut MeshBuilder, shape: Rounded, rings: impl Iterator<Item = (Vec3, LinearRgba)>) {
    let vertex = |(position, colour)| (Point { position, normal: Vec3::Y }, colour);
    builder.strips(4 * (shape.steps + 1) + 1, rings.map(vertex));
}

fn table(layout: &Layout, room: Backdrop) -> MeshBuilder {
    let ((low, high), height) = (layout.footprint(), layout.table_height());
    let half = (high - low) / 2.0 + OVERHANG;
    let top = Rounded { centre: low.midpoint(high), half, radius: 0.92 * half.min_element(), steps: 12 };
    let wood = linear(room.table, 1.0);
    // How far in from the edge, how far down, and how bright. The lamp hangs over the middle.
    let edge = [(0.0, THICKNESS, 0.1), (0.0, 0.12, 0.3), (0.06, 0.0, 0.95), (0.16, 0.0, 0.5)];
    let pool = [(0.5, 0.9), (1.0, 1.08)].map(|(share, light)| (share * half.min_element(), 0.0, light));
    let ring = |(inwards, down, light): (f32, f32, f32)| {
        top.outline(-inwards).map(move |at| {
            let aside = ((at - top.centre) / half).x;
            (
                Vec3::new(at.x, height - down, at.y),
                (wood * (light * (1.0 - 0.45 * aside * aside)).powf(room.contrast)).with_alpha(1.0),
            )
        })
    };
    let mut builder = MeshBuilder::default();
    let uv = |at: Vec3| Vec2::new(at.x / 17.0, (at.z + at.y) / 8.0);
    builder.mapped(uv, |builder| add_rings(builder, top, edge.into_iter().chain(pool).flat_map(ring)));
    builder
}

fn shade(layout: &Layout, room: Backdrop) -> MeshBuilder {
    let (mut builder, table) = (MeshBuilder::default(), layout.table_height());
    let mut cast = |area: Rounded, height: f32, darkness: f32| {
        let (blur, darkness) =
            ((0.2 + 0.25 * height).min(1.6), darkness * room.contrast.sqrt() / (1.0 + 0.08 * height));
        let area = Rounded { centre: area.centre + FALL * height.min(8.0) + 0.08, ..area };
        let rings = [(-area.half.min_element(), 1.0), (-blur, 1.0), (0.2 * blur, 0.35), (blur, 0.0)];
        let ring = |(grow, share): (f32, f32)| {
            area.outline(grow).map(move |at| {
                (Vec3::new(at.x, table + 0.01, at.y), LinearRgba::BLACK.with_alpha(darkness * share))
            })
        };
        add_rings(&mut builder, area, rings.into_iter().flat_map(ring));
    };
    if is_sheet(&layout.variant) {
        let (low, high) = layout.footprint();
        let (is_round, half) = (layout.variant.board.patches() > 2, (high - low) / 2.0);
        let radius = if is_round { 0.9 * half.min_element() } else { 0.1 };
        let is_whole = !layout.tiles.iter().any(|tile| tile.ghost) && layout.arrangement.spread == 0.0;
        let height = if is_round { 1.5 } else { 0.6 } + 4.0 * layout.arrangement.curve;
        let darkness = if is_whole || layout.is_curved() { 0.8 } else { 0.0 };
        cast(
            Rounded { centre: low.midpoint(high), half: half - f32::from(is_round) * 0.4, radius, steps: 4 },
            height,
            darkness,
        );
    }
    let darkness = if layout.arrangement.chess_set.is_glass() { 0.7 } else { 0.8 };
    let first = if is_sheet(&layout.variant) { layout.board_plates() } else { 0 };
    for (index, plate) in layout
        .plates
        .iter()
        .enumerate()
        .skip(first)
        .filter(|(_, plate)| !matches!(plate.state, PlateState::Vacant | PlateState::Offered))
    {
        // Levels that are right above each other cast one shade.
        if index == 0 || layout.plates[index - 1].rest.xz().distance(plate.rest.xz()) > 0.5 {
            let half = (layout.plate_size(index) / 2.0 + layout.margin()) * plate.scale;
            cast(
                Rounded { centre: plate.rest.xz(), half, radius: 0.1, steps: 2 },
                plate.rest.y - table,
                darkness * (1.0 - plate.fade),
            );
        }
    }
    builder
}
