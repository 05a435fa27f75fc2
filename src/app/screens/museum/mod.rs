//! The museum: a timeline of exhibits on the history of space chess, and the viewer that shows one.
//!
//! An exhibit is a presentation: a series of steps, each with a position or a drawing and a caption.
//! Some are built in, and the player can make their own. The current game can be shown as one, too.
//!
//! Showing exhibits:
//!
//! - `state` holds the [`Museum`] resource.
//! - `playback` opens exhibits, steps through them and tells the board what to show.
//! - `panel` lays the screen out: either the `timeline`, or a `side_panel` and a `caption_bar`.
//! - `messages` bundles the messages that those panels send.
//! - `endgame_claims` draws a table that takes the board's place in some steps.
//!
//! The player's own exhibits, which are files in a folder:
//!
//! - `own_exhibits` lists them, and reads them again when they are saved.
//! - `editing` changes them, at the request of the widgets in `edit_tools`.
//! - `deleting` deletes them and brings them back.
//! - `history` records those changes, and `undo` reverses them.

mod caption_bar;
mod deleting;
mod edit_tools;
mod editing;
mod endgame_claims;
mod history;
mod messages;
mod own_exhibits;
mod panel;
mod playback;
mod side_panel;
mod state;
mod timeline;
mod undo;

pub(crate) use editing::EditExhibit;
pub(crate) use own_exhibits::OwnExhibits;
pub(crate) use state::Museum;
#[cfg(test)]
pub(crate) use state::OpenExhibit;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

/// Registers the museum's messages, resources and systems.
pub(crate) fn plugin(app: &mut App) {
    let is_visible = || in_state(Screen::Museum);

    app.add_message::<state::OpenExhibit>();
    app.add_message::<EditExhibit>();
    app.add_message::<deleting::MoveExhibit>();
    app.add_message::<history::HistoryRequest>();
    app.init_resource::<OwnExhibits>();
    app.insert_resource(Museum::new());

    // The files are served on every screen, since a step can be added to an exhibit from anywhere.
    let file_systems = (
        editing::apply_edits,
        undo::read_controls.run_if(is_visible()),
        undo::undo_and_redo,
        deleting::move_files,
        own_exhibits::reload_changed_files,
    );
    app.add_systems(Update, file_systems.chain().in_set(AppSet::HandleFiles));

    app.add_systems(Update, playback::present_current_game.in_set(AppSet::Interpret));
    let playback_systems = (playback::navigate, playback::update_museum, playback::describe_board);
    app.add_systems(Update, playback_systems.chain().in_set(AppSet::DescribeBoard).run_if(is_visible()));

    let panel_systems = (
        panel::update_lecture_mode.in_set(PanelSet::Prepare),
        (panel::show_panels, endgame_claims::show_claims).chain().in_set(PanelSet::Side),
    );
    app.add_systems(EguiPrimaryContextPass, panel_systems.run_if(is_visible()));
}
