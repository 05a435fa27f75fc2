//! Keeps Bevy's camera entity and the [`ProjectedBoard`] in step with the [`OrbitCamera`].
//!
//! Both are set from the same [`ViewProjection`], so what egui draws over the board and what the pointer
//! picks line up with the 3D picture.

use bevy::camera::SubCameraView;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::current_layout::CurrentLayout;
use super::orbit::OrbitCamera;
use super::projected::ProjectedBoard;
use super::view::View;
use crate::app::settings::Settings;
use crate::layout::ViewProjection;

/// The distance to the board, divided by this, is the distance to the near clipping plane.
const NEAR_PLANE_DIVISOR: f32 = 20.0;

/// The far clipping plane is this many times as far away as the board, plus [`FAR_PLANE_MARGIN`].
const FAR_PLANE_FACTOR: f32 = 4.0;

/// The extra distance to the far clipping plane, in cells.
const FAR_PLANE_MARGIN: f32 = 100.0;

/// The size of the window in both of its units. A change of the display's scale may alter only one of them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct WindowSize {
    logical: Vec2,
    physical: UVec2,
}

/// Spawns the camera entity, and creates the [`OrbitCamera`] and the [`ProjectedBoard`].
pub(super) fn spawn_camera(mut commands: Commands, current_layout: Res<CurrentLayout>, view: Res<View>) {
    let layout = &current_layout.layout;
    let orbit_camera = OrbitCamera::new(view.target_orbit(layout));

    // This projection is only a placeholder, which `update_camera` replaces in the first frame.
    let allows_symbols = false;
    commands.insert_resource(ProjectedBoard::new(layout, orbit_camera.projection(layout), allows_symbols));
    commands.insert_resource(orbit_camera);

    // The board's own shader does all the lighting, so Bevy's tone mapping and light clusters are not needed.
    commands.spawn((Camera3d::default(), Tonemapping::None, DebandDither::Disabled, ClusterConfig::None));
}

/// Aims the camera entity and projects the board anew, if anything that they depend on has changed.
pub(super) fn update_camera(
    current_layout: Res<CurrentLayout>,
    orbit_camera: Res<OrbitCamera>,
    settings: Res<Settings>,
    window: Single<&Window, With<PrimaryWindow>>,
    camera_entity: Single<(&mut Camera, &mut Transform, &mut Projection)>,
    mut projected: ResMut<ProjectedBoard>,
    mut previous_window_size: Local<WindowSize>,
) {
    // A minimised window may have no size at all.
    let window_size = WindowSize { logical: window.size().max(Vec2::ONE), physical: window.physical_size() };
    let is_resized = window_size != *previous_window_size;
    *previous_window_size = window_size;

    let is_outdated =
        is_resized || current_layout.is_changed() || orbit_camera.is_changed() || settings.is_changed();
    if !is_outdated {
        return;
    }

    let layout = &current_layout.layout;
    let projection = orbit_camera.projection(layout);

    let (mut camera, mut transform, mut lens) = camera_entity.into_inner();
    *transform = Transform::from_translation(projection.eye).with_rotation(projection.rotation);
    *lens = Projection::Perspective(perspective(&projection, window_size.logical.y));
    camera.sub_camera_view = Some(off_centre_view(&projection, window_size, window.scale_factor()));

    *projected = ProjectedBoard::new(layout, projection, settings.symbols);
}

/// Returns the perspective that magnifies as `projection` does, in a window of this logical height.
fn perspective(projection: &ViewProjection, window_height: f32) -> PerspectiveProjection {
    let half_field_of_view = (window_height / 2.0 / projection.focal).atan();
    PerspectiveProjection {
        fov: 2.0 * half_field_of_view,
        near: projection.distance.max(1.0) / NEAR_PLANE_DIVISOR,
        far: projection.distance * FAR_PLANE_FACTOR + FAR_PLANE_MARGIN,
        ..default()
    }
}

/// Returns the shift of the picture that moves the line of sight to the middle of the board's frame.
///
/// One camera draws both the board and the panels, so it must cover the whole window, although the board
/// is framed in only a part of it.
fn off_centre_view(projection: &ViewProjection, window_size: WindowSize, scale_factor: f32) -> SubCameraView {
    let size = window_size.physical.max(UVec2::ONE);
    let logical_offset = window_size.logical / 2.0 - projection.centre;
    SubCameraView { full_size: size, offset: logical_offset * scale_factor, size }
}
