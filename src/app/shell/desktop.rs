//! The controls that need the window system: the clipboard, the full screen and the title.

use bevy::prelude::*;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowMode};
use bevy_egui::EguiClipboard;

use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::notation::{write_game, write_position};
use crate::session::covering_line;
use crate::text::excerpt;

pub(crate) fn serve(
    mut controls: MessageReader<Control>,
    (mut current, screen, mut clipboard): (ResMut<CurrentGame>, Res<State<Screen>>, ResMut<EguiClipboard>),
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    (mut requests, settings): (MessageWriter<FileRequest>, Res<Settings>),
    mut notices: ResMut<Notices>,
) {
    for control in controls.read() {
        match control {
            Control::CopyLetter => {
                let letter = current.session.letter(std::time::Instant::now());
                clipboard
                    .set_text(&format!("{}\n\n{letter}", covering_line(&current.session, settings.notation)));
                notices.announce(
                    "The letter is on the clipboard. Send it by mail or chat, and paste the answer here.",
                );
            }
            Control::CopyGame => {
                clipboard.set_text(&write_game(&current.record()));
                notices.tell("The game is on the clipboard.");
            }
            Control::CopyPosition => {
                clipboard.set_text(&write_position(current.position()));
                notices.tell("The position is on the clipboard.");
            }
            Control::Paste => match clipboard.get_text().filter(|text| !text.trim().is_empty()) {
                Some(text) => drop(requests.write(FileRequest::Paste(text))),
                None => notices.tell("The clipboard holds no text."),
            },
            Control::FullScreen if window.mode == WindowMode::Windowed => {
                window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
            }
            Control::Cancel if *screen.get() == Screen::Museum => window.mode = WindowMode::Windowed,
            Control::FullScreen => window.mode = WindowMode::Windowed,
            _ => {}
        }
    }
}

pub(crate) fn set_title(current: Res<CurrentGame>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    const PROGRAM: &str = "Raumschach";
    let file = current.source().and_then(|source| source.path.file_name()).map(|name| name.to_string_lossy());
    let subject = excerpt(file.as_deref().unwrap_or(&current.game().variant().about.name));
    let title = if subject == PROGRAM { subject } else { format!("{subject} – {PROGRAM}") };
    if window.title != title {
        window.title = title;
    }
}
