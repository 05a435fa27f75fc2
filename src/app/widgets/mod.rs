//! The parts that the egui panels are made of, and the sharing of the window among those panels.
//!
//! Sizes in this folder are in egui's points, unless they say otherwise. A point is one logical pixel times
//! the zoom factor of the interface.
//!
//! | file | job |
//! | --- | --- |
//! | `docking` | places panels and floating cards, and tracks the space that they leave |
//! | `pass` | begins and ends each egui pass, and hands the space that is left to the board |
//! | `zoom` | sets the size of the interface |
//! | `theme`, `style` | the colours of the two themes, and egui's style made from them |
//! | `fonts`, `system_fonts` | the built-in fonts, and the system's for letters that those lack |
//! | `bidi` | puts right-to-left text in order |
//! | `buttons`, `control_buttons` | buttons, and those that send a `Control` |
//! | `texts`, `text_batch` | headings, notes and other text; many short labels at once |
//! | `containers`, `modal` | cards, footers and rows; the frame of a dialog |
//! | `stepped_slider`, `chess_sets` | a slider with named stops; the choice of a chess set |
//! | `icons`, `textures` | line icons; piece symbols and thumbnails |
//! | `qr_code` | a link as a QR code |
//! | `names` | the names by which screen readers and tests find widgets |

mod bidi;
mod buttons;
mod chess_sets;
mod containers;
mod control_buttons;
mod docking;
mod fonts;
mod icons;
mod modal;
mod names;
mod pass;
mod qr_code;
mod stepped_slider;
mod style;
mod system_fonts;
mod text_batch;
pub(crate) mod texts;
mod textures;
mod theme;
mod zoom;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub(crate) use buttons::{
    blank_button, button, button_enabled_if, checkbox, destructive_button, icon_button,
    is_clicked_or_entered, list_row, primary_button, segmented_choice, toggle_button,
};
pub(crate) use chess_sets::{OWN_SET_LABEL, chess_set_options};
pub(crate) use containers::{
    card, edit_resource, footer, right_to_left_row, scrolling_menu, task_card, vertical_scroll_area,
};
pub(crate) use control_buttons::{bind_to_control, control_tooltip, format_shortcut, menu_item};
pub(crate) use docking::{CARD_MARGIN, Docking, PanelMode, shows_board};
pub(crate) use fonts::{BODY_FONT_SIZE, bold, regular};
pub(crate) use icons::Icon;
pub(crate) use modal::{faded_modal, modal};
pub(crate) use names::{WidgetNames, named, with_spoken_label};
pub(crate) use qr_code::QrPicture;
pub(crate) use stepped_slider::stepped_slider;
pub(crate) use text_batch::TextBatch;
pub(crate) use texts::{
    heading, note, paint_paragraphs, paint_truncated_line, progress_bar, provenance_note, section_heading,
    strong_label, teaching_text, text_field,
};
pub(crate) use textures::{Textures, emblem_background};
pub(crate) use theme::{ALARM_COLOUR, CORNER_RADIUS, ThemeColours, rgb_to_color32};
pub(crate) use zoom::largest_zoom;

use crate::app::dialog::Dialog;
use crate::app::platform::PendingScreenshot;
use crate::app::schedule::PanelSet;

/// Adds the systems that begin and end the egui pass, and says when each stage of the pass runs.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Docking>();
    app.add_plugins((system_fonts::plugin, bidi::plugin));
    app.add_systems(Startup, init_textures);
    add_run_conditions(app);

    app.add_systems(EguiPrimaryContextPass, pass::begin_pass.in_set(PanelSet::Begin));
    app.add_systems(EguiPrimaryContextPass, style::apply_theme.in_set(PanelSet::Prepare));
    app.add_systems(EguiPrimaryContextPass, zoom::apply_zoom.run_if(is_ready).in_set(PanelSet::End));
    app.add_systems(EguiPrimaryContextPass, pass::end_pass.in_set(PanelSet::End));
}

/// Gives the stages of the egui pass their run conditions. A stage runs only if all of its conditions hold.
fn add_run_conditions(app: &mut App) {
    use PanelSet::{BelowBoard, Cards, Cover, Dialogs, OverBoard, Prepare, Prompts, Side, TopBar};

    let all_but_begin_and_end =
        (Prepare, TopBar, Side, Cover, BelowBoard, OverBoard, Prompts, Cards, Dialogs);
    app.configure_sets(EguiPrimaryContextPass, all_but_begin_and_end.run_if(is_ready));

    // An exported picture keeps only what is painted on the board itself.
    let hidden_in_exports = (TopBar, Side, Cover, BelowBoard, Prompts, Cards, Dialogs);
    app.configure_sets(EguiPrimaryContextPass, hidden_in_exports.run_if(is_not_exporting));

    app.configure_sets(EguiPrimaryContextPass, TopBar.run_if(shows_bars));
    app.configure_sets(EguiPrimaryContextPass, BelowBoard.run_if(shows_board.and_then(shows_bars)));
    app.configure_sets(EguiPrimaryContextPass, (OverBoard, Prompts).run_if(shows_board));
    app.configure_sets(EguiPrimaryContextPass, Cards.run_if(has_no_dialog));
}

/// Creates the [`Textures`]. This waits for `Startup`, since the window's `Waker` is added after this plugin.
fn init_textures(world: &mut World) {
    world.init_resource::<Textures>();
}

/// Run condition: the fonts are loaded and the window is large enough for panels.
fn is_ready(docking: Res<Docking>) -> bool {
    docking.is_ready
}

/// Run condition: the top bar and the board's own panels are shown, as they are outside a lecture.
fn shows_bars(docking: Res<Docking>) -> bool {
    !docking.is_lecture
}

/// Run condition: the window is not being used to draw a part of an exported picture.
fn is_not_exporting(screenshot: Res<PendingScreenshot>) -> bool {
    !screenshot.is_exporting()
}

/// Run condition: no dialog is open.
fn has_no_dialog(dialog: Res<Dialog>) -> bool {
    !dialog.is_open()
}
