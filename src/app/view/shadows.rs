//! The pieces' shadows. Each falls on its own level only: one on the level below, as a shadow map
//! would cast it through the glass, would be read as a piece.

use bevy::prelude::*;

use super::mesh::Builder;
use super::pieces::{self, Man};
use super::{Figures, Screen, Stage, plates};
use crate::app::Step;
use crate::app::scene::Scene;
use crate::app::store::Settings;
use crate::art::Shadow;
use crate::layout::{Layout, Point};

/// A piece this many cells from its place casts no shadow there.
const LANDING: f32 = 0.8;
/// As the camera sees it.
const AWAY_FROM_LAMP: Vec3 = Vec3::new(1.0, -0.25, -0.3);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, cast.after(pieces::place).after(plates::respawn).in_set(Step::Draw));
}

/// Those on one plate, as one mesh that is drawn right after its glass.
#[derive(Component)]
pub(super) struct Shadows {
    plate: usize,
    is_empty: bool,
}

impl Shadows {
    pub(super) fn on(plate: usize) -> Shadows {
        Shadows { plate, is_empty: true }
    }
}

fn cast(
    (scene, stage, screen): (Res<Scene>, Res<Stage>, Res<Screen>),
    (figures, settings): (Res<Figures>, Res<Settings>),
    men: Query<(&Man, Ref<Transform>)>,
    mut plates: Query<(&mut Shadows, &Mesh3d)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut gone: RemovedComponents<Man>,
) {
    if gone.read().count() == 0
        && !scene.is_changed()
        && !settings.is_changed()
        && !men.iter().any(|man| man.1.is_changed())
    {
        return;
    }
    let layout = &stage.layout;
    let mut builders: Vec<_> = layout.plates.iter().map(|_| Builder::default()).collect();
    let opacity = plates::opacity(layout, settings.look, settings.glass).sqrt();
    for (man, transform) in men.iter().filter(|_| !scene.lattice) {
        let (tile, pose) = (&layout.tiles[man.tile], &layout.poses[man.tile]);
        let away = transform.translation - pose.centre;
        let strength = opacity * (1.0 - layout.plates[tile.plate].fade) * (1.0 - away.length() / LANDING);
        if strength <= 0.0 || tile.ghost {
            continue;
        }
        // On a surface the pieces lean every way, but their shadows still fall away from the lamp.
        let right =
            (screen.lens.rotation * AWAY_FROM_LAMP).reject_from_normalized(pose.normal).normalize_or_zero();
        let picture = figures.shadow(man.piece);
        let steps = if layout.is_curved() { 4 } else { 1 };
        builders[tile.plate].patch(Rect::new(0.0, 0.0, 1.0, 1.0), steps, |share| {
            let at = (Shadow::LOW + Shadow::SIZE * share) * transform.scale.x;
            let in_picture = picture.min + picture.size() * share;
            let point = on_board(layout, man.tile, away + right * at.x + right.cross(pose.normal) * at.y);
            (point, LinearRgba::new(in_picture.x, in_picture.y, 0.0, strength))
        });
    }
    for (mut shadows, mesh) in &mut plates {
        let builder = std::mem::take(&mut builders[shadows.plate]);
        let was_empty = std::mem::replace(&mut shadows.is_empty, builder.indices.is_empty());
        if !(was_empty && shadows.is_empty) {
            builder.replace(mesh, &mut meshes);
        }
    }
}

/// The point just above the board at an offset from a tile's middle, relative to its plate.
fn on_board(layout: &Layout, tile: usize, offset: Vec3) -> Point {
    let pose = &layout.poses[tile];
    if !layout.is_curved() {
        let middle = pose.centre - layout.plates[layout.tiles[tile].plate].offset;
        return Point { position: middle + offset.with_y(0.012), normal: Vec3::Y };
    }
    let axes =
        Mat3::from_cols(pose.outline[3] - pose.outline[7], pose.outline[5] - pose.outline[1], pose.normal);
    let at = (axes.inverse() * offset).truncate();
    let point = layout.local_point(tile, if at.is_finite() { at.clamp_length_max(1.0) } else { Vec2::ZERO });
    Point { position: point.lifted(0.03), ..point }
}
