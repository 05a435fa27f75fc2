//! Everything that needs the window system: the clipboard, full screen and the window's title.

use std::time::Instant;

use bevy::prelude::*;
use bevy::window::{MonitorSelection, PrimaryWindow, WindowMode};
use bevy_egui::EguiClipboard;

use crate::app::controls::Control;
use crate::app::game::{CurrentGame, RemoteSeat};
use crate::app::notices::Notices;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::notation::{write_game, write_position};
use crate::session::letter_introduction;
use crate::text::excerpt;

/// The program's name, as it appears in the window's title.
const PROGRAM_NAME: &str = "Raumschach";

/// Carries out the controls that copy, paste, and enter or leave full screen.
pub(super) fn handle_controls(
    mut controls: MessageReader<Control>,
    mut current: ResMut<CurrentGame>,
    screen: Res<State<Screen>>,
    mut clipboard: ResMut<EguiClipboard>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut requests: MessageWriter<FileRequest>,
    settings: Res<Settings>,
    mut notices: ResMut<Notices>,
) {
    for control in controls.read() {
        match control {
            Control::CopyLetter => {
                clipboard.set_text(&message_for_opponent(&mut current, &settings));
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
            Control::Paste => match clipboard.get_text() {
                Some(text) if !text.trim().is_empty() => {
                    requests.write(FileRequest::Paste(text));
                }
                _ => notices.tell("The clipboard holds no text."),
            },
            Control::FullScreen => toggle_full_screen(&mut window),
            // In the museum, Escape ends a full-screen talk.
            Control::Cancel if *screen.get() == Screen::Museum => window.mode = WindowMode::Windowed,
            _ => {}
        }
    }
}

/// Returns the message that carries a correspondence game to the opponent: a summary for them to
/// read, and then the *letter*, which is the game in a form that they can paste into the program.
///
/// Writing a letter changes the game: it stops the clocks, and gives the game an id if it has none.
fn message_for_opponent(current: &mut CurrentGame, settings: &Settings) -> String {
    let letter = current.session.compose_letter(Instant::now());
    let summary = letter_introduction(&current.session, settings.notation);
    format!("{summary}\n\n{letter}")
}

/// Switches between a normal window and full screen on the current monitor.
fn toggle_full_screen(window: &mut Window) {
    if window.mode == WindowMode::Windowed {
        window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    } else {
        window.mode = WindowMode::Windowed;
    }
}

/// Keeps the window's title in step with the current game.
pub(super) fn update_title(current: Res<CurrentGame>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mut title = window_title(&current);
    if current.remote.as_ref().is_some_and(RemoteSeat::is_own_turn) {
        title = format!("Your move – {title}");
    }
    if window.title != title {
        window.title = title;
    }
}

/// Returns a title such as `club.pgn – Raumschach`. A game without a file goes by its variant's name.
fn window_title(current: &CurrentGame) -> String {
    let file_name = current.source().and_then(|source| source.path.file_name());
    let game_name = match file_name {
        Some(file_name) => excerpt(&file_name.to_string_lossy()),
        None => excerpt(&current.game().variant().about.name),
    };

    // One variant has the same name as the program, and the title should not say it twice.
    if game_name == PROGRAM_NAME {
        return game_name;
    }
    format!("{game_name} – {PROGRAM_NAME}")
}
