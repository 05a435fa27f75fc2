//! The systems that turn the player's input into file requests, and serve the requests one after another.

use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, WindowCloseRequested};

use super::params::FileParams;
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::platform::{Job, Redraw};
use crate::app::requests::FileRequest;

/// Sends a request for each key or button that stands for one, for each file that is dropped on the window,
/// and for the window's close button.
pub(super) fn turn_input_into_requests(
    mut controls: MessageReader<Control>,
    mut drag_events: MessageReader<FileDragAndDrop>,
    mut close_events: MessageReader<WindowCloseRequested>,
    mut requests: MessageWriter<FileRequest>,
) {
    for control in controls.read() {
        let request = match control {
            Control::Save => FileRequest::SaveToSource,
            Control::Library => FileRequest::ShowLibrary,
            Control::Rematch => FileRequest::Rematch,
            Control::Quit => FileRequest::Quit,
            _ => continue,
        };
        requests.write(request);
    }

    for event in drag_events.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            requests.write(FileRequest::Open(path_buf.clone()));
        }
    }

    for _event in close_events.read() {
        requests.write(FileRequest::Quit);
    }
}

/// Queues the new requests, and serves the queue until it is empty or a request has to wait for the disk.
pub(super) fn serve_requests(
    mut requests: MessageReader<FileRequest>,
    mut files: FileParams,
    mut redraw: ResMut<Redraw>,
) {
    for request in requests.read() {
        // A second request to quit would wait behind whatever holds up the first, so it is answered at once.
        let is_repeated_quit = matches!(request, FileRequest::Quit) && files.queue.has_waiting_quit();
        if is_repeated_quit {
            files.offer_to_quit_without_waiting();
        } else {
            files.queue.waiting.push_back(request.clone());
        }
    }

    // The continuation may start another job, which keeps the queue waiting.
    if let Some(continuation) = files.queue.job.as_ref().and_then(Job::poll) {
        files.queue.job = None;
        continuation(&mut files);
        redraw.request();
    }

    while files.queue.job.is_none()
        && let Some(request) = files.queue.waiting.pop_front()
    {
        serve(&mut files, request);
    }
}

/// Carries out one request, or starts the job that will.
fn serve(files: &mut FileParams, request: FileRequest) {
    match request {
        FileRequest::Start(game) => files.begin_game(*game),
        FileRequest::PlayFrom(game) => files.begin_game_with_same_players(*game),
        FileRequest::Salvage(game) => files.show_game_without_file(*game),
        FileRequest::Swap(game) => files.replace_current_game(CurrentGame::begin(*game), None),
        FileRequest::Rematch => files.begin_rematch(),

        FileRequest::Open(path) => files.open_path(path),
        FileRequest::OpenEntry(entry) => files.open_entry(*entry),
        FileRequest::Paste(text) => files.open_pasted_text(text),
        FileRequest::FollowLetter(letter) => files.accept_differing_letter(&letter),

        FileRequest::ShowLibrary => files.show_library(),
        FileRequest::Rename(path, title) => files.rename_game(path, title),
        FileRequest::Delete(entry) => files.delete_game(*entry),
        FileRequest::RestoreDeleted => files.restore_deleted_game(),

        FileRequest::SaveToSource => files.save_to_source_file(),
        FileRequest::SaveAs(save) => files.save_or_ask(save),
        FileRequest::Write(save, placement, conversion) => files.write_games(save, placement, conversion),
        FileRequest::CreateVariant { name, text, choices } => files.create_variant(name, text, choices),

        FileRequest::Quit => files.quit(),
        FileRequest::CancelExportAndQuit => files.cancel_export_and_quit(),

        // The export plugin reads this request for itself.
        FileRequest::Export(..) => {}
    }
}
