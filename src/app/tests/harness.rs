//! Drives the whole app as a player would.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::input::ButtonState;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::window::{PrimaryWindow, WindowEvent, WindowResized};
use bevy::winit::WinitPlugin;

use crate::app::board::{CurrentLayout, ProjectedBoard};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::notices::Notices;
use crate::app::persistence::FileQueue;
use crate::app::platform::{Redraw, RendererPlugin, Viewport};
use crate::app::requests::{ExportKind, FileRequest, RunningExport, Save};
use crate::app::schedule::Screen;
use crate::app::startup;
use crate::app::startup::core_plugin;
use crate::app::widgets::WidgetNames;
use crate::fixtures::{main_line, moves_played};
use crate::layout::Location;
use crate::notation::{read_cell, read_move};
use crate::rules::{Game, Player};
use crate::session::{Seat, Session};
use crate::storage::Folders;

/// Only a hang takes this long, however slow the machine.
pub(crate) const PATIENCE: Duration = Duration::from_secs(300);

pub(crate) struct Harness {
    pub app: App,
    pub window: Entity,
}

impl Harness {
    pub(crate) fn with(game: Game) -> Harness {
        Harness::new(Some(game), None)
    }

    pub(crate) fn at_home(home: &Path) -> Harness {
        Harness::new(None, Some(Folders::under(home)))
    }

    pub(crate) fn new(game: Option<Game>, folders: Option<Folders>) -> Harness {
        let mut app = App::new();
        startup::insert_stored_state(&mut app, game, folders).unwrap();
        let no_renderer = RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        };
        let engine = startup::engine((1920, 1080).into())
            .disable::<RendererPlugin>()
            .add_after::<RendererPlugin>(no_renderer)
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>();
        app.add_plugins((engine, core_plugin));
        app.finish();
        app.cleanup();
        app.world_mut().resource_mut::<Redraw>().fixed_step = Some(f32::INFINITY);
        let window =
            app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        let mut harness = Harness { app, window };
        harness.frames(6);
        harness
    }

    pub(crate) fn get<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    pub(crate) fn get_mut<T: Resource<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> Mut<'_, T> {
        self.app.world_mut().resource_mut()
    }

    /// Those that pass while a file is being read or written do not count.
    pub(crate) fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.app.update();
            let start = Instant::now();
            while self.get::<FileQueue>().is_busy() {
                assert!(start.elapsed() < PATIENCE, "still waiting for a file");
                std::thread::sleep(Duration::from_millis(1));
                self.app.update();
            }
        }
    }

    pub(crate) fn until(&mut self, what: &str, holds: impl Fn(&Harness) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "still waiting for {what}");
            std::thread::sleep(Duration::from_millis(10));
            self.frames(1);
        }
    }

    pub(crate) fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.frames(2);
    }

    pub(crate) fn control(&mut self, control: Control) {
        self.send(control);
    }

    pub(crate) fn start(&mut self, game: Game) {
        self.send(FileRequest::Start(Box::new(game)));
        self.frames(2);
    }

    pub(crate) fn screen(&self) -> Screen {
        *self.get::<State<Screen>>().get()
    }

    pub(crate) fn game(&self) -> &Game {
        self.get::<CurrentGame>().game()
    }

    pub(crate) fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            let mv = read_move(self.game().position(), text).unwrap();
            self.send(GameCommand::Play(mv));
        }
    }

    /// Those that lead to the position on show, in machine form.
    pub(crate) fn moves(&self) -> String {
        moves_played(self.game())
    }

    pub(crate) fn main_line(&self) -> String {
        main_line(self.game())
    }

    pub(crate) fn session(&self) -> &Session {
        &self.get::<CurrentGame>().session
    }

    /// "Anna wins: Ben resigns", or nothing while the game goes on.
    pub(crate) fn ending(&self) -> String {
        self.session().ending().map(|(headline, reason)| format!("{headline}: {reason}")).unwrap_or_default()
    }

    pub(crate) fn name_players(&mut self, names: &[&str]) {
        for (player, name) in Player::ALL.into_iter().zip(names) {
            self.send(GameCommand::Seat(player, Seat { name: name.to_string(), computer: None }));
        }
    }

    pub(crate) fn save_as(&mut self, path: &Path) {
        self.send(FileRequest::SaveAs(Save::in_hand(self.get::<CurrentGame>().serial, path.into())));
    }

    pub(crate) fn export(&mut self, kind: ExportKind, path: &Path) {
        self.send(FileRequest::Export(kind, path.into()));
        self.until("the export", |harness| harness.get::<RunningExport>().0.is_none());
    }

    /// Asks to quit, and says whether it does so without a question.
    pub(crate) fn quits(&mut self) -> bool {
        self.app.world_mut().write_message(Control::Quit);
        self.frames(1);
        self.app.should_exit().is_some()
    }

    pub(crate) fn shows(&mut self, name: &str) -> bool {
        self.frames(2);
        self.widget_names().iter().any(|widget| widget.0 == name)
    }

    pub(crate) fn notices(&self) -> String {
        self.get::<Notices>().0.iter().map(|notice| &*notice.text).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn resize(&mut self, width: f32, height: f32) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution.set(width, height);
        self.send(WindowResized { window: self.window, width, height });
        self.frames(3);
    }

    pub(crate) fn point_at(&mut self, position: Vec2) {
        let moved = CursorMoved { window: self.window, position, delta: None };
        self.app.world_mut().write_message(moved.clone());
        self.app.world_mut().write_message(WindowEvent::CursorMoved(moved));
    }

    pub(crate) fn button(&mut self, button: MouseButton, state: ButtonState) {
        let input = bevy::input::mouse::MouseButtonInput { button, state, window: self.window };
        self.app.world_mut().write_message(input);
        self.app.world_mut().write_message(WindowEvent::MouseButtonInput(input));
    }

    pub(crate) fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) {
        self.point_at(from);
        self.button(button, ButtonState::Pressed);
        self.point_at(to);
        self.button(button, ButtonState::Released);
        self.frames(2);
    }

    pub(crate) fn click(&mut self, place: Vec2) {
        self.drag(MouseButton::Left, place, place);
    }

    pub(crate) fn location(&self, cell: &str) -> Location {
        Location::Cell(read_cell(&self.get::<CurrentLayout>().layout.variant, cell).unwrap())
    }

    pub(crate) fn place_of(&self, location: Location) -> Vec2 {
        let tile = self.get::<CurrentLayout>().layout.tiles_of(location).next().unwrap();
        self.get::<ProjectedBoard>().tiles[tile].centre
    }

    pub(crate) fn click_cells(&mut self, cells: &str) {
        cells.split(' ').for_each(|cell| self.click(self.place_of(self.location(cell))));
    }

    /// The named widgets of a fresh frame.
    pub(crate) fn widget_names(&mut self) -> Vec<(String, Vec2)> {
        let ctx = self.get::<Viewport>().panels.clone().unwrap();
        WidgetNames::take(&ctx);
        self.frames(1);
        WidgetNames::take(&ctx)
            .into_iter()
            .map(|(name, at)| (name, Vec2::new(at.x, at.y) * ctx.zoom_factor()))
            .collect()
    }

    pub(crate) fn widget(&mut self, name: &str) -> Vec2 {
        self.frames(2);
        self.widget_names()
            .into_iter()
            .rfind(|widget| widget.0 == name)
            .unwrap_or_else(|| panic!("no `{name}` on screen"))
            .1
    }

    /// Opens the panel's other tools, unless they are open.
    pub(crate) fn expand(&mut self) {
        if self.shows("More") {
            self.press("More");
        }
    }

    pub(crate) fn press(&mut self, name: &str) {
        let place = self.widget(name);
        self.click(place);
        self.frames(1);
    }
}

/// This test program again, to run one test in a process of its own.
pub(crate) fn again(test: &str, variable: &str, value: impl AsRef<std::ffi::OsStr>) -> std::process::Command {
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args([test, "--include-ignored", "--nocapture"]).env(variable, value);
    command
}
