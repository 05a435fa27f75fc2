//! The bar along the top: the screens of the program, and the menus.

use bevy::prelude::{MessageWriter, Res, ResMut, State};
use bevy_egui::egui::{self, Button, Sense, Ui, vec2};

use crate::app::board::{CameraCommand, CurrentLayout, LEVEL_HELP, work_level};
use crate::app::controls::Control;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, Icon, ThemeColours, check, choose_set, edit, from_right, menu_item, named, toggle, wire,
};
use crate::diagram::plate_name;
use crate::layout::{bases, is_sheet};

/// A group with a name is a menu of its own.
const GAME_MENU: [(Option<&str>, &[Control]); 8] = [
    (None, &[Control::NewGame, Control::Rematch, Control::Players, Control::Show(Screen::Editor)]),
    (None, &[Control::Undo, Control::Redo, Control::TryMoves, Control::OfferDraw, Control::Resign]),
    (None, &[Control::Hint, Control::Threat, Control::Review]),
    (None, &[Control::Library, Control::Open, Control::Save, Control::SaveAs]),
    (None, &[Control::CopyLetter, Control::Paste]),
    (Some("Copy"), &[Control::CopyGame, Control::CopyPosition, Control::CopyFen]),
    (None, &[Control::Export, Control::Present, Control::AddToExhibit]),
    (None, &[Control::Quit]),
];

pub(crate) fn bar(
    mut docking: ResMut<Docking>,
    screen: Res<State<Screen>>,
    mut settings: ResMut<Settings>,
    current_layout: Res<CurrentLayout>,
    (mut controls, mut camera): (MessageWriter<Control>, MessageWriter<CameraCommand>),
) {
    let colours = ThemeColours::of(&docking.ctx);
    let frame = egui::Frame::new().fill(colours.bar).inner_margin(vec2(12.0, 6.0));
    let mut gap = egui::Rect::ZERO;
    docking.dock("top", egui::Panel::top("top bar").exact_size(40.0).frame(frame), |ui| {
        ui.horizontal(|ui| {
            let (logo, _) = ui.allocate_exact_size(vec2(26.0, 28.0), Sense::hover());
            Icon::LEVELS.paint(ui.painter(), logo.center(), 18.0, colours.link);
            for wanted in [Screen::Play, Screen::Explorer, Screen::Lessons, Screen::Museum, Screen::Training]
            {
                let is_here =
                    *screen.get() == wanted || (*screen.get(), wanted) == (Screen::Editor, Screen::Play);
                wire(toggle(ui, is_here, Control::Show(wanted).name()), Control::Show(wanted), &mut controls);
            }
            from_right(ui, |ui| {
                menu(ui, "Help", |ui| {
                    [Control::Rules, Control::Help]
                        .into_iter()
                        .for_each(|control| menu_item(ui, control, &mut controls))
                });
                menu(ui, "View", |ui| {
                    levels(ui, &current_layout, &settings, &mut camera);
                    edit(&mut settings, |settings| view_menu(ui, settings, &mut controls));
                });
                menu(ui, "Game", |ui| game_menu(ui, &mut controls));
                gap = ui.available_rect_before_wrap();
            });
        });
    });
    docking.bar_gap = gap;
}

fn menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let button = Button::new(name).frame_when_inactive(false);
    let (response, _) = egui::containers::menu::MenuButton::from_button(button).ui(ui, |ui| {
        ui.set_min_width(290.0);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (0.0, 8.0);
        // The longest menu fits below the bar in a window 720 high.
        ui.spacing_mut().interact_size.y = 27.0;
        contents(ui);
    });
    named(response, name);
}

fn game_menu(ui: &mut Ui, controls: &mut MessageWriter<Control>) {
    for (index, (name, group)) in GAME_MENU.into_iter().enumerate() {
        let mut items = |ui: &mut Ui| group.iter().for_each(|&control| menu_item(ui, control, controls));
        match name {
            Some(name) => drop(named(ui.menu_button(name, items).response, name)),
            None if index == 0 => items(ui),
            None => {
                ui.separator();
                items(ui);
            }
        }
    }
}

fn view_menu(ui: &mut Ui, settings: &mut Settings, controls: &mut MessageWriter<Control>) {
    for control in [
        Control::NextSeat,
        Control::FromSide,
        Control::FromTop,
        Control::ResetView,
        Control::Diagram,
        Control::FullScreen,
    ] {
        menu_item(ui, control, controls);
    }
    ui.separator();
    check(ui, &mut settings.turn_to_mover, "Turn to the player on move");
    ui.separator();
    named(ui.menu_button("Set", |ui| choose_set(ui, &mut settings.chess_set)).response, "Set");
    menu_item(ui, Control::Settings, controls);
}

fn levels(
    ui: &mut Ui,
    current_layout: &CurrentLayout,
    settings: &Settings,
    camera: &mut MessageWriter<CameraCommand>,
) {
    let layout = &current_layout.layout;
    if is_sheet(&layout.variant) || layout.board_plates() == 1 {
        return;
    }
    let list = |ui: &mut Ui| {
        let bases = bases(&layout.variant);
        for plate in (0..layout.board_plates()).rev().filter(|&plate| bases[plate] == plate) {
            let response = ui.button(format!("Level {}", plate_name(layout, plate, settings.notation)));
            work_level(
                &named(response, &format!("Level {}", plate + 1)).on_hover_text(LEVEL_HELP),
                plate,
                camera,
            );
        }
    };
    named(
        ui.menu_button("One level", |ui| egui::ScrollArea::vertical().show(ui, list)).response,
        "One level",
    );
}
