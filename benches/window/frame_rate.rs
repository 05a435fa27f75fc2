//! Compares the frame rate of the real window with that of a bare Bevy scene. This needs a display.

use std::process::Command;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::LogPlugin;
use bevy::prelude::*;

use crate::app::board::View;
use crate::app::platform::Redraw;
use crate::app::startup;
use crate::fixtures::game;
use crate::frame_cost::{TOGETHER, fly_round_board};

/// The environment variable that tells a child process which scene to show: `ours` or `bare`.
const SCENE_VARIABLE: &str = "RAUMSCHACH_BENCH_SCENE";

const WINDOW_SIZE: (u32, u32) = (1280, 720);
const SECONDS_PER_TURN: f32 = 10.0;

/// Frames are counted between these times, so that starting up is left out.
const FIRST_COUNTED_SECOND: f32 = 5.0;
const LAST_COUNTED_SECOND: f32 = 15.0;

/// Measures each scene twice, in turn. Each run has a process of its own, since a process can have only one event loop.
pub(crate) fn frames_a_second() {
    match std::env::var(SCENE_VARIABLE) {
        Ok(scene) => measure_scene(scene),
        Err(_) => {
            for scene in ["bare", "ours", "bare", "ours"] {
                measure_in_child_process(scene);
            }
        }
    }
}

fn measure_in_child_process(scene: &str) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("frames_a_second").env(SCENE_VARIABLE, scene);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    for line in String::from_utf8_lossy(&output.stdout).lines() {
        if line.contains("scene:") {
            println!("{line}");
        }
    }
}

/// The scene that this process shows, and the times of its frames so far, in seconds.
#[derive(Resource)]
struct FrameLog {
    scene: String,
    times: Vec<f32>,
}

fn measure_scene(scene: String) {
    let mut app = App::new();
    if scene == "ours" {
        startup::insert_stored_state(&mut app, Some(game("raumschach", None, "")), None).unwrap();
        startup::open_window(&mut app, startup::bevy_plugins(WINDOW_SIZE.into())).unwrap();
        app.add_systems(PreUpdate, turn_our_view);
    } else {
        let window = Window { resolution: WINDOW_SIZE.into(), ..default() };
        let window_plugin = WindowPlugin { primary_window: Some(window), ..default() };
        app.add_plugins(DefaultPlugins.set(window_plugin).disable::<LogPlugin>());
        app.add_systems(Startup, spawn_bare_scene);
        app.add_systems(Update, turn_bare_camera);
    }
    app.insert_resource(FrameLog { scene, times: Vec::new() });
    app.add_systems(Last, count_frames);
    assert!(app.run().is_success());
}

/// Notes the time of each frame. At the end, it prints the frame rate and quits.
fn count_frames(time: Res<Time<Real>>, mut log: ResMut<FrameLog>, mut exit: MessageWriter<AppExit>) {
    let now = time.elapsed_secs();
    if now > FIRST_COUNTED_SECOND {
        log.times.push(now);
    }
    if let [first, .., last] = log.times[..]
        && last > LAST_COUNTED_SECOND
    {
        let frames_per_second = (log.times.len() - 1) as f32 / (last - first);
        println!("{} scene: {frames_per_second:.1} frames a second", log.scene);
        log.times.clear();
        exit.write(AppExit::Success);
    }
}

fn turn_our_view(time: Res<Time<Real>>, mut view: ResMut<View>, mut redraw: ResMut<Redraw>) {
    fly_round_board(&mut view, time.elapsed_secs() / SECONDS_PER_TURN, TOGETHER);
    redraw.keep_moving();
}

fn turn_bare_camera(time: Res<Time<Real>>, mut camera: Single<&mut Transform, With<Camera>>) {
    let angle = std::f32::consts::TAU * time.elapsed_secs() / SECONDS_PER_TURN;
    let eye = Quat::from_rotation_y(angle) * Vec3::new(0.0, 7.0, 14.0);
    **camera = Transform::from_translation(eye).looking_at(Vec3::ZERO, Vec3::Y);
}

/// Spawns five levels of plain glass cells, with a capsule for each piece of Raumschach.
fn spawn_bare_scene(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((Camera3d::default(), Msaa::Off, Tonemapping::None));
    let light_pose = Transform::from_xyz(1.0, 2.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((DirectionalLight::default(), light_pose));

    let cell_mesh = Mesh3d(meshes.add(Cuboid::new(0.98, 0.04, 0.98)));
    let piece_mesh = Mesh3d(meshes.add(Capsule3d::new(0.2, 0.4)));
    let glass = MeshMaterial3d(materials.add(Color::srgba(0.7, 0.8, 0.9, 0.35)));
    let opaque = MeshMaterial3d(materials.add(Color::srgb(0.7, 0.8, 0.9)));

    let start = game("raumschach", None, "");
    let board = &start.variant().board;
    for cell in board.cells() {
        // The middle cell, at (2, 2, 2), goes to the origin.
        let [file, rank, level, _] =
            board.coordinates(cell).by_axis.map(|coordinate| f32::from(coordinate) - 2.0);
        let centre = Vec3::new(file, level * 2.0, -rank);
        commands.spawn((cell_mesh.clone(), glass.clone(), Transform::from_translation(centre)));

        if start.position().piece_on(cell).is_some() {
            let piece_pose = Transform::from_translation(centre + Vec3::Y * 0.42);
            commands.spawn((piece_mesh.clone(), opaque.clone(), piece_pose));
        }
    }
}
