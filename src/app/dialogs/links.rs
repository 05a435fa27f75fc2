//! The dialog of a game by link: a link and a QR code for each other seat and for watching, and the player's name.

use std::collections::HashMap;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{Key, Label, RichText, Ui, vec2};

use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand, RemoteSeat};
use crate::app::online::{Online, SharedLink};
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, QrPicture, ThemeColours, button, card, is_clicked_or_entered, modal, named, note,
    primary_button, right_to_left_row, strong_label, text_field,
};
use crate::online::clean_name;
use crate::online::client::ConnectionState;
use crate::online::limits::MAX_NAME_CHARS;
use crate::online::protocol::{Presence, Request};
use crate::session::Seat;
use crate::text::capitalised;

/// The width of one link's column, in points.
const COLUMN_WIDTH: f32 = 280.0;

/// The least width of the dialog, in points.
const MIN_WIDTH: f32 = 460.0;

/// The height of all in the dialog that is no QR code, in points.
const HEIGHT_ROUND_CODES: f32 = 390.0;

/// The least side of a QR code, in points.
const MIN_CODE_SIDE: f32 = 90.0;

/// What the dialog remembers while it is open.
#[derive(Default)]
pub(super) struct LinksState {
    /// The name in the field, or `None` while the dialog is closed.
    name: Option<String>,
    has_name_had_focus: bool,
    codes: HashMap<String, Option<QrPicture>>,
    /// The link that was last copied.
    copied: String,
}

/// Shows the dialog while it is open. The name is sent when it closes.
pub(super) fn show(
    docking: Res<Docking>,
    current: Res<CurrentGame>,
    online: Res<Online>,
    mut dialog: ResMut<Dialog>,
    mut settings: ResMut<Settings>,
    mut commands: MessageWriter<GameCommand>,
    mut state: Local<LinksState>,
) {
    let is_open = matches!(*dialog, Dialog::Links);
    let shown_seat = if is_open { current.remote.as_ref() } else { None };
    let Some(remote) = shown_seat else {
        if let Some(name) = std::mem::take(&mut *state).name {
            send_name(&clean_name(&name), &current, &mut settings, &mut commands);
        }
        if is_open {
            *dialog = Dialog::None;
        }
        return;
    };

    let links = online.shared_links(current.game().variant());
    let size = vec2((COLUMN_WIDTH * links.len() as f32).max(MIN_WIDTH), 0.0);
    let title = if links.is_empty() { "Your seat" } else { "Invite your friends" };
    let should_close = modal(&docking.ctx, title, size, |ui| {
        if !links.is_empty() {
            ui.columns(links.len(), |columns| {
                for (column, link) in columns.iter_mut().zip(&links) {
                    card(column, |ui| show_link(ui, link, &current, remote, &mut state));
                }
            });
        }
        note(ui, &describe_connection(&online, remote));
        ui.add_space(4.0);
        right_to_left_row(ui, |ui| show_bottom_row(ui, &current, &online, remote, &mut state))
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

/// Shows whom a link is for, its QR code, its text, and a button that copies it.
fn show_link(
    ui: &mut Ui,
    link: &SharedLink,
    current: &CurrentGame,
    remote: &RemoteSeat,
    state: &mut LinksState,
) {
    let colours = ThemeColours::of(ui.ctx());
    let presence = link.side.zip(remote.status()).map(|(side, status)| status.presence_of(side));
    let watchers = remote.status().map_or(0, |status| status.watchers);
    let (remark, remark_colour) = match presence {
        Some(Presence::Invited) => ("Has not joined yet".into(), colours.caution),
        Some(Presence::Connected) => ("Connected".into(), colours.good),
        Some(_) => ("Away".into(), colours.weak),
        None if watchers > 0 => (format!("{watchers} watching"), colours.good),
        None => ("Cannot move".into(), colours.weak),
    };
    let title = match link.side {
        Some(side) => format!("For {}", current.game().variant().player_name(side)),
        None => "For watching".into(),
    };

    ui.vertical_centered(|ui| {
        strong_label(ui, &title);
        ui.label(RichText::new(remark).size(13.0).color(remark_colour));

        let free_height = ui.ctx().content_rect().height() - HEIGHT_ROUND_CODES;
        if free_height >= MIN_CODE_SIDE
            && let Some(code) =
                state.codes.entry(link.text.clone()).or_insert_with(|| QrPicture::new(&link.text))
        {
            code.show(ui, ui.available_width().min(free_height));
        }
        ui.add(Label::new(RichText::new(&link.text).size(12.0).weak()).wrap().selectable(true));

        let label = if state.copied == link.text { "Copied" } else { "Copy the link" };
        let copy_button =
            if presence == Some(Presence::Invited) { primary_button(ui, label) } else { button(ui, label) };
        if named(copy_button, &format!("Copy {}", link.side.map_or("Watch", |side| side.name()))).clicked() {
            ui.ctx().copy_text(link.text.clone());
            state.copied.clone_from(&link.text);
        }
    });
}

/// Adds the name field and the buttons to a right-to-left row. Returns whether the dialog is to close.
fn show_bottom_row(
    ui: &mut Ui,
    current: &CurrentGame,
    online: &Online,
    remote: &RemoteSeat,
    state: &mut LinksState,
) -> bool {
    let mut is_done = is_clicked_or_entered(&button(ui, "To the board"));

    if let Some(own_link) = online.own_link() {
        let label = if state.copied == own_link { "Copied" } else { "Copy my link" };
        if button(ui, label).on_hover_text("With it you can go on at another computer.").clicked() {
            ui.ctx().copy_text(own_link.clone());
            state.copied = own_link;
        }
    }
    if let [side] = remote.sides[..] {
        let name = state.name.get_or_insert_with(|| Seat::from_tags(current.game(), side).name);
        let field = named(ui.add(text_field(name, "Your name", MAX_NAME_CHARS)), "Name");

        // A dialog takes the keyboard only once it is shown, so the field asks until it has got it.
        state.has_name_had_focus |= field.has_focus() || !name.is_empty();
        if !state.has_name_had_focus {
            field.request_focus();
        }
        is_done |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    }
    is_done
}

/// Says where the game is kept, and who can reach it.
fn describe_connection(online: &Online, remote: &RemoteSeat) -> String {
    if let ConnectionState::Retrying(reason) | ConnectionState::Ended(reason) = &remote.connection {
        return format!("{}.", capitalised(reason));
    }
    let text = match online.hosted_at() {
        Some(address) if address.ip().is_loopback() => {
            "This window hosts the game, but on no network: only other windows on this computer can join."
        }
        Some(_) => {
            "This window hosts the game, for as long as the game is open here. Friends on the same network paste \
             their link into Raumschach. Friends elsewhere need a server: see New game."
        }
        None => "The other players see your name. Whoever has a seat's link can play that seat.",
    };
    text.into()
}

/// Gives the player's side a new name, which later games by link start with too.
fn send_name(
    name: &str,
    current: &CurrentGame,
    settings: &mut ResMut<Settings>,
    commands: &mut MessageWriter<GameCommand>,
) {
    if let Some(remote) = &current.remote
        && let [side] = remote.sides[..]
        && Seat::from_tags(current.game(), side).name != name
    {
        settings.player_name = name.into();
        commands.write(GameCommand::Ask(Request::Name { side, name: name.into() }));
    }
}
