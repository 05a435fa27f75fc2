//! The camera orbits the board, and frames it in the space that the panels leave.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::camera::SubCameraView;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::current_layout::CurrentLayout;
use super::projected::ProjectedBoard;
use super::view::{CameraAngle, STEEPEST, View};
use crate::app::platform::{Redraw, Viewport};
use crate::app::settings::Settings;
use crate::layout::{Layout, Orbit, ViewProjection, fit_between};

/// In logical pixels, between the board and the panels.
const MARGIN: f32 = 14.0;
/// In cells.
const NAME_ROOM: f32 = 1.1;

pub(crate) fn spawn_camera(mut commands: Commands, current_layout: Res<CurrentLayout>, view: Res<View>) {
    let (layout, area) = (&current_layout.layout, Rect::new(0.0, 0.0, 100.0, 100.0));
    let orbit_camera =
        OrbitCamera { orbit: wanted_orbit(&view, layout), zoom: 1.0, pan: Vec2::ZERO, area, fit: Vec3::Z };
    commands.insert_resource(ProjectedBoard::new(layout, projection(layout, &orbit_camera), false));
    commands.insert_resource(orbit_camera);
    commands.spawn((Camera3d::default(), Tonemapping::None, DebandDither::Disabled, ClusterConfig::None));
}

/// Where the camera is now, on its way to the [`View`].
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct OrbitCamera {
    pub orbit: Orbit,
    zoom: f32,
    pan: Vec2,
    /// The part of the window that it frames the board in.
    area: Rect,
    /// The shift and the scale that keep the board clear of the cards.
    fit: Vec3,
}

pub(super) fn wanted_orbit(view: &View, layout: &Layout) -> Orbit {
    let seat = layout.seat(view.player());
    match view.vantage {
        CameraAngle::Seat => seat,
        CameraAngle::Side => Orbit { yaw: -FRAC_PI_2 + 0.3, pitch: seat.pitch.min(0.55) },
        CameraAngle::Top if crate::layout::is_sheet(&layout.variant) => Orbit { pitch: STEEPEST, ..seat },
        CameraAngle::Top => Orbit { yaw: (seat.yaw / PI).round() * PI, pitch: STEEPEST },
        CameraAngle::Free { yaw, pitch } => Orbit { yaw, pitch: pitch.clamp(-STEEPEST, STEEPEST) },
    }
}

pub(crate) fn glide(
    mut view: ResMut<View>,
    (current_layout, viewport): (Res<CurrentLayout>, Res<Viewport>),
    mut orbit_camera: ResMut<OrbitCamera>,
    mut redraw: ResMut<Redraw>,
    mut seen: Local<u32>,
) {
    let wanted = wanted_orbit(&view, &current_layout.layout);
    let mut now = *orbit_camera;
    let is_new = std::mem::replace(&mut *seen, current_layout.generation) != current_layout.generation;
    if is_new {
        now =
            OrbitCamera { orbit: wanted, zoom: view.zoom, pan: view.pan.into(), area: viewport.area, ..now };
    }
    if view.pan != [0.0; 2] && !view.close {
        // The middle of the frame stays over the board.
        let (low, high) = bounds(&current_layout.layout.hull(view.focus));
        view.pan = Vec2::from(view.pan).clamp_length_max(low.distance(high) / 2.0).into();
    }
    // A hand on the board must feel direct; a named view may take its time.
    let seconds = if matches!(view.vantage, CameraAngle::Free { .. }) { 0.15 } else { 0.5 };
    let from_yaw = wanted.yaw - ((wanted.yaw - now.orbit.yaw + PI).rem_euclid(TAU) - PI);
    // It follows the window at once, but glides along with the levels when the diagram makes way for them.
    let (from, to) = (
        if current_layout.is_changed() && current_layout.layout.arrangement.spread != view.spread {
            now.area
        } else {
            viewport.area
        },
        viewport.area,
    );
    let mut corner = |from: Vec2, to: Vec2| {
        Vec2::new(redraw.approach(from.x, to.x, 0.3), redraw.approach(from.y, to.y, 0.3))
    };
    let area = Rect { min: corner(from.min, to.min), max: corner(from.max, to.max) };
    orbit_camera.set_if_neq(OrbitCamera {
        area,
        fit: now.fit,
        orbit: Orbit {
            yaw: redraw.approach(from_yaw, wanted.yaw, seconds),
            pitch: redraw.approach(now.orbit.pitch, wanted.pitch, seconds),
        },
        zoom: redraw.approach(now.zoom, view.zoom, 0.25),
        pan: Vec2::new(
            redraw.approach(now.pan.x, view.pan[0], 0.25),
            redraw.approach(now.pan.y, view.pan[1], 0.25),
        ),
    });
}

pub(super) fn bounds(points: &[Vec3]) -> (Vec3, Vec3) {
    points.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &point| (low.min(point), high.max(point)))
}

/// The cards are few and seldom change, so the board is fitted anew only when something has.
pub(crate) fn avoid_cards(
    (current_layout, viewport): (Res<CurrentLayout>, Res<Viewport>),
    mut orbit_camera: ResMut<OrbitCamera>,
    mut redraw: ResMut<Redraw>,
    mut seen: Local<(Option<u32>, Vec<Rect>)>,
    mut wanted: Local<Vec3>,
) {
    let before = std::mem::replace(&mut *seen, (Some(current_layout.generation), viewport.cards.clone()));
    if before != *seen || current_layout.is_changed() || orbit_camera.is_changed() {
        let (hull, area) = (hull(&current_layout.layout, orbit_camera.orbit), orbit_camera.area);
        let room = area.size() - 2.0 * MARGIN;
        let framing = ViewProjection::framing(&hull, orbit_camera.orbit, Vec2::ZERO, room);
        let points: Vec<_> = hull.iter().map(|&point| framing.project(point)).collect();
        let cards: Vec<_> =
            viewport.cards.iter().map(|card| [card.min - area.center(), card.max - area.center()]).collect();
        *wanted = fit_between(&points, room, &cards);
    }
    // In hundreds of pixels, so that the glide ends within one.
    let (now, unit) = (orbit_camera.fit, Vec3::new(100.0, 100.0, 1.0));
    let glide =
        |axis: usize| redraw.approach(now[axis] / unit[axis], wanted[axis] / unit[axis], 0.4) * unit[axis];
    let fit = if before.0 == seen.0 { Vec3::from([0, 1, 2].map(glide)) } else { *wanted };
    orbit_camera.set_if_neq(OrbitCamera { fit, ..*orbit_camera });
}

/// What must be in the frame.
pub(super) fn hull(layout: &Layout, orbit: Orbit) -> Vec<Vec3> {
    // As the other plates fade, their part of the frame shrinks into the one with the focus.
    let mut hulls: Vec<_> = (0..layout.plates.len()).map(|plate| layout.hull(Some(plate))).collect();
    // Beside a level, its name and its count of targets reach out to the viewer's left.
    let beyond = if layout.badges_in_front() { Vec3::NEG_Y * 0.25 } else { Vec3::NEG_X * NAME_ROOM };
    for (plate, badge) in layout.badges(orbit.rotation() * Vec3::Z) {
        hulls[plate].push(badge + orbit.rotation() * beyond);
        if layout.variant.board.has_plates() {
            hulls[plate].extend([-0.5, 0.5].map(|side| badge + orbit.rotation() * Vec3::X * side));
        }
    }
    let clearest = (0..hulls.len()).min_by(|&a, &b| layout.plates[a].fade.total_cmp(&layout.plates[b].fade));
    let (low, high) = bounds(&hulls[clearest.unwrap_or(0)]);
    let least = layout.plates[clearest.unwrap_or(0)].fade;
    let shrunk = hulls.iter().zip(&layout.plates).flat_map(|(hull, plate)| {
        hull.iter().map(move |point| point.lerp(low.midpoint(high), plate.fade - least))
    });
    shrunk.collect()
}

fn projection(layout: &Layout, orbit_camera: &OrbitCamera) -> ViewProjection {
    let OrbitCamera { orbit, zoom, pan, area, fit } = *orbit_camera;
    ViewProjection::framing(
        &hull(layout, orbit),
        orbit,
        area.center() + fit.truncate(),
        area.size() - 2.0 * MARGIN,
    )
    .adjusted(zoom * fit.z, pan)
}

pub(crate) fn frame(
    (current_layout, orbit_camera, settings): (Res<CurrentLayout>, Res<OrbitCamera>, Res<Settings>),
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&mut Camera, &mut Transform, &mut Projection)>,
    mut projected: ResMut<ProjectedBoard>,
    mut framed: Local<(Vec2, UVec2)>,
) {
    let size = window.size().max(Vec2::ONE);
    if std::mem::replace(&mut *framed, (size, window.physical_size())) == *framed
        && !current_layout.is_changed()
        && !orbit_camera.is_changed()
        && !settings.is_changed()
    {
        return;
    }
    let projection = projection(&current_layout.layout, &orbit_camera);
    let (mut camera, mut transform, mut bevy_projection) = camera.into_inner();
    *transform = Transform::from_translation(projection.eye).with_rotation(projection.rotation);
    *bevy_projection = Projection::Perspective(PerspectiveProjection {
        fov: 2.0 * (size.y / 2.0 / projection.focal).atan(),
        near: projection.distance.max(1.0) / 20.0,
        far: projection.distance * 4.0 + 100.0,
        ..default()
    });
    // One camera serves the board and the panels, so its line of sight is shifted off centre.
    let pixels = window.physical_size().max(UVec2::ONE);
    let offset = (size / 2.0 - projection.centre) * window.scale_factor();
    camera.sub_camera_view = Some(SubCameraView { full_size: pixels, offset, size: pixels });
    *projected = ProjectedBoard::new(&current_layout.layout, projection, settings.symbols);
}
