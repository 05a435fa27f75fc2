//! The controls that need the window system: the clipboard, the full screen and quitting.

use bevy::prelude::*;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowMode};
use bevy_egui::EguiClipboard;

use crate::app::controls::Control;
use crate::app::dialog::Notices;
use crate::app::files::Request;
use crate::app::play::Desk;
use crate::notation::{write_game, write_position};

pub(super) fn serve(
    mut controls: MessageReader<Control>,
    (desk, mode, mut clipboard): (Res<Desk>, Res<crate::app::Mode>, ResMut<EguiClipboard>),
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    (mut requests, mut exit): (MessageWriter<Request>, MessageWriter<AppExit>),
    mut notices: ResMut<Notices>,
) {
    for control in controls.read() {
        match control {
            Control::Quit => _ = exit.write(AppExit::Success),
            Control::CopyGame => {
                clipboard.set_text(&write_game(&desk.record()));
                notices.tell("The game is on the clipboard.");
            }
            Control::CopyPosition => {
                clipboard.set_text(&write_position(desk.table.position()));
                notices.tell("The position is on the clipboard.");
            }
            Control::Paste => match clipboard.get_text().filter(|text| !text.trim().is_empty()) {
                Some(text) => drop(requests.write(Request::Paste(text))),
                None => notices.tell("The clipboard holds no text."),
            },
            Control::FullScreen if window.mode == WindowMode::Windowed => {
                window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
            }
            Control::Cancel if *mode == crate::app::Mode::Museum => window.mode = WindowMode::Windowed,
            Control::FullScreen => window.mode = WindowMode::Windowed,
            _ => {}
        }
    }
}
