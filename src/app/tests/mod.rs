//! The whole app, panels included, with neither a window nor a renderer.

mod clicks;
mod computer;
mod endurance;
mod files;
mod framing;
mod keyboard;
mod legibility;
mod rooms;
mod smoothness;
mod storage;
mod study;

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::window::{PrimaryWindow, WindowEvent, WindowResized};
use bevy::winit::WinitPlugin;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::controls::Control;
use super::dialog::Notices;
use super::files::Request;
use super::input::Viewport;
use super::pace::Pace;
use super::play::{Command, Desk};
use super::ui::Landmarks;
use super::view::{Screen, Stage};
use super::{core_plugin, startup};
use crate::disk::Folders;
use crate::fixtures::moves_played;
use crate::layout::Spot;
use crate::notation::{Given, play_moves, read_cell, read_move};
use crate::rules::{Game, Recipe};

/// Only a hang takes this long, however slow the machine.
const PATIENCE: Duration = Duration::from_secs(300);

fn game(variant: &str, position: Option<&str>, moves: &str) -> Game {
    let given = Given {
        recipe: Some(Recipe::open(variant).unwrap()),
        options: Vec::new(),
        position: position.map(String::from),
    };
    let mut game = given.start().unwrap();
    play_moves(&mut game, "moves", moves).unwrap();
    game
}

struct Dice(TestRng);

impl Dice {
    fn new(seed: u8) -> Dice {
        Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Plays on at random, but never into the end of the game.
    fn wander(&mut self, game: &mut Game, plies: usize) {
        for _ in 0..plies {
            let mut moves = game.position().legal_moves();
            while !moves.is_empty() {
                game.try_play(moves.swap_remove(self.below(moves.len())));
                match game.outcome() {
                    Some(_) => game.take_back(),
                    None => break,
                }
            }
        }
    }
}

struct Sitter {
    app: App,
    window: Entity,
}

impl Sitter {
    fn with(game: Game) -> Sitter {
        Sitter::new(Some(game), None)
    }

    fn at_home(home: &Path) -> Sitter {
        Sitter::new(None, Some(Folders::under(home)))
    }

    fn new(game: Option<Game>, folders: Option<Folders>) -> Sitter {
        let mut app = App::new();
        startup::furnish(&mut app, game, folders).unwrap();
        let no_renderer = RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        };
        let engine = startup::engine((1920, 1080).into())
            .set(no_renderer)
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>();
        app.add_plugins((engine, core_plugin));
        app.finish();
        app.cleanup();
        app.world_mut().resource_mut::<Pace>().instant = true;
        let window =
            app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        let mut sitter = Sitter { app, window };
        sitter.frames(6);
        sitter
    }

    fn get<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    fn get_mut<T: Resource<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> Mut<'_, T> {
        self.app.world_mut().resource_mut()
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.app.update());
    }

    fn until(&mut self, what: &str, holds: impl Fn(&Sitter) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "still waiting for {what}");
            std::thread::sleep(Duration::from_millis(10));
            self.frames(1);
        }
    }

    fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.frames(2);
    }

    fn control(&mut self, control: Control) {
        self.send(control);
    }

    fn start(&mut self, game: Game) {
        self.send(Request::Start(Box::new(game)));
        self.frames(2);
    }

    fn game(&self) -> &Game {
        self.get::<Desk>().game()
    }

    fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            let mv = read_move(self.game().position(), text).unwrap();
            self.send(Command::Play(mv));
        }
    }

    /// Those that lead to the position on show, in machine form.
    fn moves(&self) -> String {
        moves_played(self.game())
    }

    fn notices(&self) -> String {
        self.get::<Notices>().0.iter().map(|notice| &*notice.text).collect::<Vec<_>>().join("\n")
    }

    fn resize(&mut self, width: f32, height: f32) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(width, height);
        self.send(WindowResized { window: self.window, width, height });
        self.frames(3);
    }

    fn point_at(&mut self, position: Vec2) {
        let moved = CursorMoved { window: self.window, position, delta: None };
        self.app.world_mut().write_message(moved.clone());
        self.app.world_mut().write_message(WindowEvent::CursorMoved(moved));
    }

    fn button(&mut self, button: MouseButton, state: ButtonState) {
        let input = bevy::input::mouse::MouseButtonInput { button, state, window: self.window };
        self.app.world_mut().write_message(input);
        self.app.world_mut().write_message(WindowEvent::MouseButtonInput(input));
    }

    fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) {
        self.point_at(from);
        self.button(button, ButtonState::Pressed);
        self.point_at(to);
        self.button(button, ButtonState::Released);
        self.frames(2);
    }

    fn click(&mut self, place: Vec2) {
        self.drag(MouseButton::Left, place, place);
    }

    fn spot(&self, cell: &str) -> Spot {
        Spot::Cell(read_cell(&self.get::<Stage>().layout.variant, cell).unwrap())
    }

    fn place_of(&self, spot: Spot) -> Vec2 {
        let tile = self.get::<Stage>().layout.tiles_of(spot).next().unwrap();
        self.get::<Screen>().tiles[tile].centre
    }

    fn click_cells(&mut self, cells: &str) {
        cells.split(' ').for_each(|cell| self.click(self.place_of(self.spot(cell))));
    }

    /// The named widgets of a fresh frame.
    fn landmarks(&mut self) -> Vec<(String, Vec2)> {
        let ctx = self.get::<Viewport>().panels.clone().unwrap();
        Landmarks::take(&ctx);
        self.frames(1);
        Landmarks::take(&ctx)
            .into_iter()
            .map(|(name, at)| (name, Vec2::new(at.x, at.y) * ctx.zoom_factor()))
            .collect()
    }

    fn landmark(&mut self, name: &str) -> Vec2 {
        self.frames(2);
        self.landmarks()
            .into_iter()
            .rfind(|landmark| landmark.0 == name)
            .unwrap_or_else(|| panic!("no `{name}` on screen"))
            .1
    }

    fn press(&mut self, name: &str) {
        let place = self.landmark(name);
        self.click(place);
        self.frames(1);
    }
}

/// This test program again, to run one test in a process of its own.
fn again(test: &str, variable: &str, value: impl AsRef<std::ffi::OsStr>) -> std::process::Command {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args([test, "--include-ignored", "--nocapture"]).env(variable, value);
    command
}
