//! Lays the museum screen out: the timeline, or an exhibit with its side panel and caption bar.
//!
//! An exhibit in full screen is a *lecture*. It has the screen to itself, with only its caption bar.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};

use super::edit_tools::TextDrafts;
use super::messages::PanelMessages;
use super::own_exhibits::OwnExhibits;
use super::state::Museum;
use super::{caption_bar, side_panel, timeline};
use crate::app::widgets::{Docking, Textures};

/// Tells the other panels whether a lecture is going on, so that they can keep out of sight.
pub(super) fn update_lecture_mode(
    museum: Res<Museum>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut docking: ResMut<Docking>,
) {
    let is_full_screen = window.mode != WindowMode::Windowed;
    docking.is_lecture = is_full_screen && museum.presenter.is_some();
}

/// Draws the timeline, or the panels round the open exhibit.
pub(super) fn show_panels(
    mut docking: ResMut<Docking>,
    mut textures: ResMut<Textures>,
    museum: Res<Museum>,
    own_exhibits: Res<OwnExhibits>,
    mut drafts: Local<TextDrafts>,
    mut messages: PanelMessages,
) {
    let Some(presenter) = &museum.presenter else {
        docking.fill_with_page(|ui| {
            timeline::show_timeline(ui, &museum, &own_exhibits, &mut textures, &mut messages)
        });
        return;
    };

    if !docking.is_lecture {
        docking.dock_side_panel(|ui| {
            side_panel::show_side_panel(ui, &museum, presenter, &own_exhibits, &mut drafts, &mut messages);
        });
    }
    caption_bar::show_caption_bar(&mut docking, &museum, presenter, &mut messages);
}
