//! The egui panels round the board, and what is drawn over it.

mod bridge;
mod canvas;
mod diagram;
mod dialogs;
mod editor;
mod explorer;
mod game;
mod icons;
mod keys;
mod labels;
mod learn;
mod lettering;
mod museum;
mod notices;
mod prompts;
mod textures;
mod theme;
mod top_bar;
mod view_bar;
mod welcome;
mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

pub(super) use widgets::Landmarks;

use super::dialog::Dialog;
use super::input::{Pointing, Reach};
use super::pace::Pace;
use super::{Mode, in_mode};
use theme::Tones;

pub(super) fn plugin(app: &mut App) {
    let sides = (
        game::panel.run_if(in_mode(Mode::Play)),
        editor::panel.run_if(in_mode(Mode::Edit)),
        explorer::panel.run_if(in_mode(Mode::Explore).and_then(resource_exists::<super::explorer::Explorer>)),
        learn::panel.run_if(in_mode(Mode::Learn)),
        (museum::panels, museum::table).chain().run_if(in_mode(Mode::Museum)),
    );
    let below = (diagram::panel, view_bar::bar).chain().run_if(shows_board.and_then(is_at_desk));
    let over = (labels::draw, prompts::hover, prompts::refusal).chain().run_if(shows_board);
    let cards = (
        prompts::promotion.run_if(shows_board),
        game::banner.run_if(in_mode(Mode::Play)),
        welcome::offer,
        notices::show,
    );
    let above = (cards.chain().run_if(|dialog: Res<Dialog>| !dialog.is_open()), dialogs::systems()).chain();
    let frame =
        (theme::apply, keys::read, top_bar::bar.run_if(is_at_desk), sides.chain(), below, over, above)
            .chain();
    app.add_plugins((EguiPlugin::default(), bridge::plugin))
        .init_resource::<Chrome>()
        .init_resource::<textures::Textures>()
        .add_systems(Update, keys::serve.in_set(super::Step::ReadInput))
        .add_systems(
            EguiPrimaryContextPass,
            (begin, frame.run_if(|chrome: Res<Chrome>| chrome.ready), end).chain(),
        );
}

/// The panels' context, and the room that those shown so far have left.
#[derive(Resource)]
struct Chrome {
    ctx: egui::Context,
    free: egui::Rect,
    /// Fonts take effect a frame after they are set, and a window of no size has no room for anything.
    ready: bool,
    /// Something else fills the board's place.
    is_covered: bool,
    /// An exhibit has the whole screen.
    is_lecture: bool,
}

impl Default for Chrome {
    fn default() -> Chrome {
        Chrome {
            ctx: egui::Context::default(),
            free: egui::Rect::ZERO,
            ready: false,
            is_covered: false,
            is_lecture: false,
        }
    }
}

impl Chrome {
    fn root(&self, name: &str) -> egui::Ui {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(self.free);
        let mut ui = egui::Ui::new(self.ctx.clone(), egui::Id::new(name), builder);
        ui.set_clip_rect(self.free);
        ui
    }

    /// Shows a panel at one edge of the free room, and takes its share away.
    fn dock(&mut self, name: &str, panel: egui::Panel, contents: impl FnOnce(&mut egui::Ui)) {
        let mut root = self.root(name);
        panel.resizable(false).show_separator_line(false).show(&mut root, contents);
        self.free = root.available_rect_before_wrap();
    }

    /// Draws in the board's place. A drag there still turns the camera.
    fn cover(&mut self, contents: impl FnOnce(&mut egui::Ui)) {
        contents(&mut self.root("cover"));
        self.is_covered = true;
    }

    /// Takes all the room that is left.
    fn page(&mut self, contents: impl FnOnce(&mut egui::Ui)) {
        let frame = egui::Frame::new().fill(Tones::of(&self.ctx).panel).inner_margin(egui::vec2(24.0, 14.0));
        self.cover(|ui| drop(egui::CentralPanel::default().frame(frame).show(ui, contents)));
        self.free = egui::Rect::from_pos(self.free.left_bottom());
    }

    /// The panel on the right, which every mode has.
    fn side(&mut self, contents: impl FnOnce(&mut egui::Ui)) {
        let width = (self.free.width() * 0.2).clamp(300.0, 360.0).round();
        let frame = egui::Frame::new().fill(Tones::of(&self.ctx).panel).inner_margin(12);
        self.dock("side", egui::Panel::right("side panel").exact_size(width).frame(frame), contents);
    }
}

fn shows_board(chrome: Res<Chrome>) -> bool {
    chrome.free.size().min_elem() > 60.0 && !chrome.is_covered
}

fn is_at_desk(chrome: Res<Chrome>) -> bool {
    !chrome.is_lecture
}

fn begin(
    mut contexts: EguiContexts,
    (mode, museum): (Res<Mode>, Res<super::tours::Museum>),
    window: Single<&Window, With<bevy::window::PrimaryWindow>>,
    mut chrome: ResMut<Chrome>,
    mut pace: ResMut<Pace>,
) -> Result {
    let ctx = contexts.ctx_mut()?.clone();
    let is_new = ctx != chrome.ctx;
    if is_new {
        theme::install_fonts(&ctx);
        pace.redraw();
    }
    let is_lecture = *mode == Mode::Museum
        && museum.exhibit.is_some()
        && window.mode != bevy::window::WindowMode::Windowed;
    let ready = !is_new && ctx.content_rect().size().min_elem() > 200.0;
    *chrome = Chrome { free: ctx.content_rect(), ready, is_covered: false, is_lecture, ctx };
    Ok(())
}

fn end(
    chrome: Res<Chrome>,
    dialog: Res<Dialog>,
    (mut reach, mut pointing): (ResMut<Reach>, ResMut<Pointing>),
    mut pace: ResMut<Pace>,
) {
    if pointing.in_diagram.is_some() && (chrome.is_covered || chrome.is_lecture) {
        pointing.in_diagram = None;
    }
    let [min, max] = [chrome.free.min, chrome.free.max]
        .map(|corner| Vec2::new(corner.x, corner.y) * chrome.ctx.zoom_factor());
    let area = Rect { min, max: max.max(min + 1.0) };
    if area != reach.area {
        pace.redraw();
    }
    let blocked = dialog.is_open() || egui::Popup::is_any_open(&chrome.ctx);
    *reach = Reach { area, panels: Some(chrome.ctx.clone()), blocked };
}
