//! The real window against a bare scene. This needs a display.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::LogPlugin;
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

use crate::app::board::{CameraAngle, View};
use crate::app::controls::Control;
use crate::app::persistence::Browser;
use crate::app::platform::Redraw;
use crate::app::requests::FileRequest;
use crate::app::schedule::AppSet;
use crate::app::settings::Settings;
use crate::app::startup;
use crate::app::tests::harness::Harness;
use crate::cost::fly;
use crate::fixtures::{SeededRng, game};
use crate::layout::Location;
use crate::library::SortOrder;
use crate::notation::write_game;
use crate::rules::{Game, Position, built_in_variants};
use crate::session::Session;

/// Each scene gets a process of its own, since a process can have only one event loop.
pub(crate) fn frames_a_second() {
    const SCENE: &str = "RAUMSCHACH_BENCH_SCENE";
    let Ok(scene) = std::env::var(SCENE) else {
        for scene in ["bare", "ours", "bare", "ours"] {
            let output = std::process::Command::new(std::env::current_exe().unwrap())
                .arg("frames_a_second")
                .env(SCENE, scene)
                .output()
                .unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            String::from_utf8_lossy(&output.stdout)
                .lines()
                .filter(|line| line.contains("scene:"))
                .for_each(|line| println!("{line}"));
        }
        return;
    };
    let mut app = App::new();
    if scene == "ours" {
        startup::insert_stored_state(&mut app, Some(game("raumschach", None, "")), None).unwrap();
        startup::open(&mut app, startup::engine((1280, 720).into())).unwrap();
        app.add_systems(
            PreUpdate,
            |time: Res<Time<Real>>, mut view: ResMut<View>, mut redraw: ResMut<Redraw>| {
                fly(&mut view, time.elapsed_secs() / 10.0, 0.0);
                redraw.keep_moving();
            },
        );
    } else {
        let window = WindowPlugin {
            primary_window: Some(Window { resolution: (1280, 720).into(), ..default() }),
            ..default()
        };
        app.add_plugins(DefaultPlugins.set(window).disable::<LogPlugin>()).add_systems(Startup, bare_scene);
        app.add_systems(Update, |time: Res<Time<Real>>, mut camera: Single<&mut Transform, With<Camera>>| {
            let eye = Quat::from_rotation_y(time.elapsed_secs() * 0.63) * Vec3::new(0.0, 7.0, 14.0);
            **camera = Transform::from_translation(eye).looking_at(Vec3::ZERO, Vec3::Y);
        });
    }
    app.add_systems(
        Last,
        move |time: Res<Time<Real>>, mut exit: MessageWriter<AppExit>, mut frames: Local<Vec<f32>>| {
            frames.extend(Some(time.elapsed_secs()).filter(|&seconds| seconds > 5.0));
            if let [first, .., last] = frames[..]
                && last > 15.0
            {
                println!("{scene} scene: {:.1} frames a second", (frames.len() - 1) as f32 / (last - first));
                frames.clear();
                exit.write(AppExit::Success);
            }
        },
    );
    assert!(app.run().is_success());
}

/// Five levels of plain glass cells, with a capsule for each piece.
fn bare_scene(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((Camera3d::default(), Msaa::Off, Tonemapping::None));
    commands.spawn((
        DirectionalLight::default(),
        Transform::from_xyz(1.0, 2.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let (cell, capsule) = (meshes.add(Cuboid::new(0.98, 0.04, 0.98)), meshes.add(Capsule3d::new(0.2, 0.4)));
    let [glass, body] = [0.35, 1.0].map(|alpha| materials.add(Color::srgba(0.7, 0.8, 0.9, alpha)));
    let start = game("raumschach", None, "");
    for each in start.variant().board.cells() {
        let [file, rank, level, _] = start.variant().board.place(each).at.map(|at| f32::from(at) - 2.0);
        let place = Vec3::new(file, level * 2.0, -rank);
        commands.spawn((
            Mesh3d(cell.clone()),
            MeshMaterial3d(glass.clone()),
            Transform::from_translation(place),
        ));
        if start.position().piece_on(each).is_some() {
            commands.spawn((
                Mesh3d(capsule.clone()),
                MeshMaterial3d(body.clone()),
                Transform::from_translation(place + Vec3::Y * 0.42),
            ));
        }
    }
}
