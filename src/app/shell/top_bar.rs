//! The bar along the top of the window: the logo and a tab for each screen at the left, and the
//! Game, View and Help menus at the right.

use bevy::prelude::{MessageWriter, Res, ResMut, State};
use bevy_egui::egui::containers::menu::MenuButton;
use bevy_egui::egui::{self, Button, Ui, vec2};

use crate::app::board::{CameraCommand, CurrentLayout, LEVEL_HELP, handle_level_click};
use crate::app::controls::Control;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, Icon, ThemeColours, bind_to_control, blank_button, checkbox, chess_set_options, edit_resource,
    menu_item, named, right_to_left_row, scrolling_menu, toggle_button,
};
use crate::diagram::plate_name;
use crate::layout::{Layout, bases, is_sheet};

/// The height of the bar, in points.
const BAR_HEIGHT: f32 = 40.0;

/// The height of a menu item, in points. The longest menu then fits below the bar in a window that
/// is 720 points high.
const MENU_ITEM_HEIGHT: f32 = 26.0;

/// The height of a menu item in a lower window, in points. The longest menu then fits in 600 points.
const COMPACT_MENU_ITEM_HEIGHT: f32 = 21.0;

/// The space above and below the text of a menu item, at the least, in points.
const MENU_ITEM_PADDING: f32 = 2.0;

/// In a window that is lower than this many points, the menus are compact.
const MIN_HEIGHT_FOR_FULL_MENUS: f32 = 720.0;

/// The screens that have a tab, from left to right.
const TABS: [Screen; 5] = [Screen::Play, Screen::Explorer, Screen::Lessons, Screen::Museum, Screen::Training];

/// Draws the top bar.
pub(super) fn show_top_bar(
    mut docking: ResMut<Docking>,
    screen: Res<State<Screen>>,
    mut settings: ResMut<Settings>,
    current_layout: Res<CurrentLayout>,
    mut controls: MessageWriter<Control>,
    mut camera: MessageWriter<CameraCommand>,
) {
    let colours = ThemeColours::of(&docking.ctx);
    let frame = egui::Frame::new().fill(colours.bar).inner_margin(vec2(12.0, 6.0));
    let panel = egui::Panel::top("top bar").exact_size(BAR_HEIGHT).frame(frame);

    let mut empty_middle = egui::Rect::ZERO;
    docking.dock("top", panel, |ui| {
        ui.horizontal(|ui| {
            show_logo(ui, &mut controls);
            show_tabs(ui, *screen.get(), &mut controls);

            // The menus are laid out from the right edge, so the rightmost comes first.
            right_to_left_row(ui, |ui| {
                show_menu(ui, "Help", |ui| show_items(ui, &[Control::Rules, Control::Help], &mut controls));
                show_menu(ui, "View", |ui| {
                    show_level_submenu(ui, &current_layout.layout, &settings, &mut camera);
                    edit_resource(&mut settings, |settings| show_view_items(ui, settings, &mut controls));
                });
                show_menu(ui, "Game", |ui| show_game_items(ui, &mut controls));
                empty_middle = ui.available_rect_before_wrap();
            });
        });
    });

    // Later systems put widgets of their own between the tabs and the menus.
    docking.top_bar_gap = empty_middle;
}

/// Draws the program's logo, which leads back to the welcome.
fn show_logo(ui: &mut Ui, controls: &mut MessageWriter<Control>) {
    let is_selected = false;
    let (button, _) = blank_button(ui, vec2(26.0, 28.0), is_selected);
    Icon::LEVELS.paint(ui.painter(), button.rect.center(), 18.0, ThemeColours::of(ui.ctx()).link);
    bind_to_control(button, Control::Welcome, controls);
}

/// Draws the tabs that switch between the screens.
fn show_tabs(ui: &mut Ui, current_screen: Screen, controls: &mut MessageWriter<Control>) {
    // The position editor has no tab of its own, and counts as a part of Play.
    let selected_tab = if current_screen == Screen::Editor { Screen::Play } else { current_screen };

    for tab in TABS {
        let control = Control::Show(tab);
        let response = toggle_button(ui, tab == selected_tab, control.name());
        bind_to_control(response, control, controls);
    }
}

/// Draws a button in the bar that opens a menu with the given contents.
fn show_menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let title = Button::new(name).frame_when_inactive(false);
    let (response, _) = MenuButton::from_button(title).ui(ui, |ui| {
        ui.set_min_width(290.0);
        let is_compact = ui.ctx().content_rect().height() < MIN_HEIGHT_FOR_FULL_MENUS;
        let spacing = ui.spacing_mut();
        spacing.item_spacing.y = 0.0;
        spacing.button_padding = vec2(8.0, MENU_ITEM_PADDING);
        spacing.interact_size.y = if is_compact { COMPACT_MENU_ITEM_HEIGHT } else { MENU_ITEM_HEIGHT };
        scrolling_menu(ui, contents);
    });
    named(response, name);
}

/// Draws a menu item that opens a further menu with the given contents.
fn show_submenu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let submenu = ui.menu_button(name, |ui| scrolling_menu(ui, contents));
    named(submenu.response, name);
}

/// Draws a menu item for each of `items`, which sends that control when it is clicked.
fn show_items(ui: &mut Ui, items: &[Control], controls: &mut MessageWriter<Control>) {
    for &control in items {
        menu_item(ui, control, controls);
    }
}

/// Draws the contents of the Game menu.
fn show_game_items(ui: &mut Ui, controls: &mut MessageWriter<Control>) {
    let starting = [
        Control::NewGame,
        Control::PlayFriend,
        Control::Rematch,
        Control::Players,
        Control::Show(Screen::Editor),
    ];
    show_items(ui, &starting, controls);
    ui.separator();

    let playing = [Control::Undo, Control::Redo, Control::TryMoves, Control::OfferDraw, Control::Resign];
    show_items(ui, &playing, controls);
    ui.separator();

    let coaching = [Control::Hint, Control::Threat, Control::Review];
    show_items(ui, &coaching, controls);
    ui.separator();

    let files = [Control::Library, Control::Open, Control::Save, Control::SaveAs];
    show_items(ui, &files, controls);
    ui.separator();

    let correspondence = [Control::CopyLetter, Control::Paste];
    show_items(ui, &correspondence, controls);
    let copying = [Control::CopyGame, Control::CopyPosition, Control::CopyFen];
    show_submenu(ui, "Copy", |ui| show_items(ui, &copying, controls));
    ui.separator();

    let sharing = [Control::Export, Control::PresentGame, Control::AddToExhibit];
    show_items(ui, &sharing, controls);
    ui.separator();

    menu_item(ui, Control::Quit, controls);
}

/// Draws the part of the View menu that is the same for every board.
fn show_view_items(ui: &mut Ui, settings: &mut Settings, controls: &mut MessageWriter<Control>) {
    let views = [
        Control::NextSeat,
        Control::FromSide,
        Control::FromTop,
        Control::ResetView,
        Control::Diagram,
        Control::FullScreen,
    ];
    show_items(ui, &views, controls);
    ui.separator();

    checkbox(ui, &mut settings.turn_to_mover, "Turn to the player to move");
    ui.separator();

    show_submenu(ui, "Set", |ui| {
        chess_set_options(ui, &mut settings.chess_set);
    });
    menu_item(ui, Control::Settings, controls);
}

/// Draws the submenu in which one level is focused or pulled out, if the board has several levels.
fn show_level_submenu(
    ui: &mut Ui,
    layout: &Layout,
    settings: &Settings,
    camera: &mut MessageWriter<CameraCommand>,
) {
    let has_levels = !is_sheet(&layout.variant) && layout.board_plate_count() != 1;
    if !has_levels {
        return;
    }
    show_submenu(ui, "One level", |ui| show_level_buttons(ui, layout, settings, camera));
}

/// Draws a button for each level of the board, with the highest at the top.
///
/// A *plate* is one flat piece of the board. A plate that is mounted on a larger one, such as the
/// place of a movable platform, belongs to that plate's level and gets no button.
fn show_level_buttons(
    ui: &mut Ui,
    layout: &Layout,
    settings: &Settings,
    camera: &mut MessageWriter<CameraCommand>,
) {
    let base_of_plate = bases(&layout.variant);
    for plate in (0..layout.board_plate_count()).rev() {
        let is_mounted_on_another = base_of_plate[plate] != plate;
        if is_mounted_on_another {
            continue;
        }

        // The label follows the player's notation, but scripts find the button by its number.
        let mut label = format!("Level {}", plate_name(layout, plate, settings.notation));
        let board = &layout.variant.board;
        if !board.has_named_plates()
            && let Some(name) = board.level_name(plate % board.levels())
        {
            label += &format!(" ({name})");
        }
        let widget_name = format!("Level {}", plate + 1);
        let response = named(ui.button(label), &widget_name).on_hover_text(LEVEL_HELP);
        handle_level_click(&response, plate, camera);
    }
}
